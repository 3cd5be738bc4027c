//! HTML elements that a browser does not show, in a page, in Markdown, in a cell and in a calendar's text.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;

use regex::Regex;

use crate::markup::html::{self, Tag};
use crate::text::{fold, is_among, listed, pattern, spaces_for};

/// Only these may be a closed tab or fold.
const BOXES: &str =
    "div section article aside main body html details blockquote pre ul ol dl table tbody";
/// These end with the paragraph or the cell that they stand in.
const INLINE: &str = "span a b i em strong small font sup sub";
/// The end of one of these also ends whatever was left open in it.
const PARENTS: &str =
    "div section article aside main body nav header footer ul ol dl li table tr td th";

/// Finds what is hidden in one text. The default serves Markdown, which has few tabs and folds.
#[derive(Default)]
pub struct Finder {
    /// The classes of the elements that no style hides.
    shown_classes: BTreeSet<String>,
    has_script: bool,
}

/// Where a hidden element ends.
pub enum End {
    /// So many bytes after its start.
    At(usize),
    /// Nothing ends it.
    Missing,
}

impl Finder {
    fn of_page(text: &str) -> Self {
        let mut shown_classes = BTreeSet::new();
        if hiding_style().is_match(text) {
            for tag in html::tags(text).iter().filter(|tag| !has_hiding_style(tag)) {
                shown_classes.extend(tag.attribute("class").map(str::to_owned));
            }
        }
        Self { shown_classes, has_script: text.contains("<script") || text.contains("onclick") }
    }

    /// If `rest` starts with a hidden element, where that ends. `opening` is its first tag.
    pub fn end_of_hidden(&self, opening: &str, rest: &str) -> Option<End> {
        let tag = html::tags(opening).into_iter().next()?;
        let is_marked = tag.name == "template" || tag.attribute("hidden").is_some();
        let is_styled_away = has_hiding_style(&tag) || has_hiding_class(&tag);
        if !is_marked && (!is_styled_away || self.is_named_fold(&tag)) || is_prose(&tag) {
            return None;
        }
        match length_of_element(&tag, rest) {
            Some(length) if !is_marked && self.is_fold_of_entries(&tag, &rest[..length]) => None,
            Some(length) => Some(End::At(length)),
            None if is_usual(&tag.name) => Some(End::Missing),
            // "The <template> element", "Prompts such as <your hidden state>"
            None => None,
        }
    }

    /// Whether a styled-away element is called a fold, or a script can name it and so open it.
    fn is_named_fold(&self, tag: &Tag) -> bool {
        let class = tag.attribute("class").unwrap_or_default();
        let is_card = self.is_card(tag);
        let has_id = tag.attribute("id").is_some();
        if !is_card && listed!("html.folds").is_in(&fold::words(class)) {
            true
        } else if is_among(&tag.name, BOXES) {
            has_id || !class.is_empty() && !is_card && !has_hiding_class(tag)
        } else {
            has_id && self.has_script && tag.name == "span"
        }
    }

    /// One card that is hidden among shown ones of its class is no fold.
    fn is_card(&self, tag: &Tag) -> bool {
        let class = tag.attribute("class").unwrap_or_default();
        has_hiding_style(tag) && self.shown_classes.contains(class)
    }

    /// Whether a styled-away box holds several items, as "Past talks" does, and something could open it.
    fn is_fold_of_entries(&self, tag: &Tag, element: &str) -> bool {
        let class = tag.attribute("class").unwrap_or_default();
        let has_handle = tag.attributes.len() > 1 || class.contains(' ');
        is_among(&tag.name, BOXES)
            && !self.is_card(tag)
            && (has_handle || self.has_script || is_among(&tag.name, "html body main"))
            && pattern!(r"(?i-u)<(?:li|tr|dt|h[1-6])\b|</p>\s*<p\b").is_match(element)
    }
}

/// HTML with spaces in place of its hidden elements. Every offset and line number stays.
pub fn blanked(source: &str) -> Cow<'_, str> {
    blanked_at(source, &spans(source))
}

/// As [`blanked`], where its [`spans`] are known.
pub fn blanked_at<'a>(source: &'a str, spans: &[Range<usize>]) -> Cow<'a, str> {
    let mut visible = Cow::Borrowed(source);
    for span in spans {
        visible.to_mut().replace_range(span.clone(), &spaces_for(&source[span.clone()]));
    }
    visible
}

/// Where the hidden elements of a page stand.
pub fn spans(source: &str) -> Vec<Range<usize>> {
    // Most tags need no parsing to tell that they hide nothing.
    let may_hide = pattern!(r"(?i-u)hid|none|<template");
    let mut spans = Vec::new();
    if !source.contains('<') || !may_hide.is_match(source) {
        return spans;
    }
    let finder = Finder::of_page(source);
    let mut at = 0;
    while let Some(found) = tag_or_comment().find_at(source, at) {
        at = found.end();
        if !may_hide.is_match(found.as_str()) {
            continue;
        }
        match finder.end_of_hidden(found.as_str(), &source[found.start()..]) {
            Some(End::At(length)) => at = found.start() + length,
            Some(End::Missing) => at = source.len(),
            None => continue,
        }
        spans.push(found.start()..at);
    }
    spans
}

fn hiding_style() -> &'static Regex {
    pattern!(r"(?i)(?:^|[^-])(?:display\s*:\s*none|visibility\s*:\s*hidden)")
}

fn has_hiding_style(tag: &Tag) -> bool {
    hiding_style().is_match(tag.attribute("style").unwrap_or_default())
}

/// By the classes of the usual frameworks. "hidden md:block" hides only on a small screen.
fn has_hiding_class(tag: &Tag) -> bool {
    let classes = tag.attribute("class").unwrap_or_default();
    let shows = pattern!(r"(?::|d-[a-z]+-)(?:block|flex|grid|inline|table|contents)|show");
    classes.split_whitespace().any(|class| is_among(class, "hidden hide d-none is-hidden"))
        && !shows.is_match(classes)
}

/// In "for n<p with hidden causes, and for n>p", the words only look like a tag and its attributes.
fn is_prose(tag: &Tag) -> bool {
    tag.attributes.len() > 2 && tag.attributes.iter().all(|(_, value)| value.is_empty())
}

/// A tag's groups are its slash and its name. A comment, a script or a style has none, and holds no tags.
fn tag_or_comment() -> &'static Regex {
    pattern!(
        r#"(?sx) <!--.*?(?:--!?>|$) | (?i-u:<(?:script|style)[\s>]).*?(?:(?i-u:</(?:script|style)>)|$)
        | <(/?)([[:alnum:]-]+) (?: =\s*"(?:[^"<]*|[^"\n]*)" | =\s*'[^'<]*' | [^<>] )* >"#
    )
}

/// The length of the element that `rest` starts with. Without its end tag, it ends where the next
/// item, row or cell starts, or where its parent ends.
fn length_of_element(own: &Tag, rest: &str) -> Option<usize> {
    let mut tags = tag_or_comment().captures_iter(rest);
    let opening = tags.next()?.get_match();
    if own.lacks_end_tag() {
        return Some(opening.end());
    }
    let next_ones = match own.name.as_str() {
        "li" | "tr" | "tbody" | "option" => &own.name,
        "p" => "p div ul ol table h1 h2 h3",
        "dt" | "dd" => "dt dd",
        "td" | "th" => "td th tr",
        name if is_among(name, INLINE) => "td th tr li",
        _ => "",
    };
    // The parents, and the elements of its own name, that are open in it.
    let mut inside: Vec<String> = Vec::new();
    // Where it ends, unless its own end tag still comes.
    let mut implied_end = None;
    for found in tags {
        let Some(name) = found.get(2).map(|name| name.as_str().to_lowercase()) else { continue };
        let tag = found.get_match();
        let is_in_inner_list = || inside.iter().any(|open| is_among(open, "ul ol dl table"));
        let is_parent = is_among(&name, PARENTS) || name == "p" && is_among(&own.name, INLINE);
        if found[1].is_empty() {
            if is_among(&name, next_ones) && !is_in_inner_list() {
                implied_end.get_or_insert(tag.start());
            }
            if name == own.name && implied_end.is_some() {
                break;
            } else if name == own.name || is_among(&name, PARENTS) {
                inside.push(name);
            }
        } else if let Some(at) = inside.iter().rposition(|open| *open == name) {
            inside.truncate(at);
        } else if name == own.name {
            return Some(tag.end());
        } else if is_parent && is_usual(&own.name) && !is_in_inner_list() {
            implied_end.get_or_insert(tag.start());
        }
    }
    implied_end
}

/// Whether a name is surely that of an element, even where no end tag shows it.
fn is_usual(name: &str) -> bool {
    [BOXES, INLINE, PARENTS, "p dt dd"].iter().any(|names| is_among(name, names))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_browser_hides_goes_and_the_rest_stays_in_its_place() {
        for source in [
            "<div class='note hidden'>hush</div>shown",
            "<div style='display: none'><div>a</div>hush é</div>shown",
            "<b style='DISPLAY:none' title='a>b'>hush</b>shown",
            "<span style='visibility: hidden'>hush</span>shown",
            "<div hidden><!-- </div> -->hush</div>shown",
            "<ul><li hidden>a<ul><li>hush</ul>hush<li>shown</ul>",
            "<ul><li hidden>hush</ul>shown",
            "<table><tr hidden><td>hush<tr><td hidden>hush<td>shown</table>",
            "<div class=talk style='display:none'>hush</div><div class=talk>shown</div>",
            "<p><span class='icon hidden'>hush</p>shown",
            "<nav><ul hidden><li>hush</nav>shown",
            "<td><b hidden>hush<td>shown",
            "<td class=who style='display:none'>hush</td>shown",
            "<div class=hidden data-x=1>hush</div>shown",
            "<div style='display:none'><ul><li>hush</ul></div>shown",
            "<button onclick=a()></button><div style='display:none'><ul><li>shown</ul></div>",
            "<div class='tab hidden'><table><tr><td>shown</table></div>",
            "<div style='--bar-display:none'>shown</div>",
            "For n<p with hidden causes, and for n>p, it is shown",
            "<div hidden><ul><li>a</li></li><li>hush</ul></div>shown",
            "<p hidden title=\"a < b\">hush</p>shown",
            "<p hidden><ul><li>hush</ul></p>shown",
            "<p hidden>hush<h2>shown</h2><p>a</p>",
            "<embed src=a.mid hidden=true>shown",
            "Prompts such as <your hidden state> are shown",
            "<div class='abstract hidden'>shown</div>",
            "<a onclick=a()></a><span id=a1 style='display:none'>shown</span>",
            "shown<section hidden>hush",
            "<div class='hidden md:block'>shown</div>",
            "<div class='tab hidden' id=past>shown</div>",
            "<div class=abstract style='display:none'>shown</div>",
            "<script>a = '<div hidden>'</script><!-- <div hidden> -->shown",
        ] {
            let visible = blanked(source);
            assert!(!visible.contains("hush"), "{source}");
            assert_eq!(visible.find("shown"), source.find("shown"), "{source}");
        }
    }
}
