//! HTML elements that a browser does not show, in a page, in Markdown and in a calendar's text.

use std::borrow::Cow;
use std::collections::BTreeSet;

use regex::Regex;

use crate::markup::html::{self, Tag};
use crate::text::{is_among, pattern};

const BLOCKS: &str = "div section span p li tr td th ul ol table details";

/// Finds what is hidden in one text.
pub struct Finder {
    /// The classes of the elements that no style hides.
    shown_classes: BTreeSet<String>,
}

/// Where a hidden element ends.
pub enum End {
    /// So many bytes after its start.
    At(usize),
    /// Its end tag is missing.
    Missing,
}

impl Finder {
    pub fn new(text: &str) -> Self {
        let mut shown_classes = BTreeSet::new();
        if hiding_style().is_match(text) {
            for tag in html::tags(text).iter().filter(|tag| !has_hiding_style(tag)) {
                shown_classes.extend(tag.attribute("class").map(str::to_owned));
            }
        }
        Self { shown_classes }
    }

    /// If `rest` starts with a hidden element, where that ends. `opening` is its first tag.
    pub fn end_of_hidden(&self, opening: &str, rest: &str) -> Option<End> {
        let tag = html::tags(opening).into_iter().next().filter(|tag| self.is_hidden(tag))?;
        let length = if tag.lacks_end_tag() {
            Some(opening.len())
        } else if is_among(&tag.name, "p li dt dd tbody tr td th") {
            length_without_end_tag(&tag.name, rest)
        } else {
            length_to_end_tag(&tag.name, rest)
        };
        match length {
            Some(length) => Some(End::At(length)),
            None if is_among(&tag.name, BLOCKS) => Some(End::Missing),
            // It may be words: "for k<n the hidden layer, and for k>n".
            None => None,
        }
    }

    fn is_hidden(&self, tag: &Tag) -> bool {
        if tag.name == "template" || tag.attribute("hidden").is_some() {
            return true;
        }
        (has_hiding_style(tag) || has_hiding_class(tag)) && !self.may_be_opened(tag)
    }

    /// Whether a styled-away element may be a closed tab or fold, which a script opens.
    fn may_be_opened(&self, tag: &Tag) -> bool {
        if is_among(&tag.name, "p li tr span") {
            return false;
        }
        if is_among(&tag.name, "html body main") || tag.attribute("id").is_some() {
            return true;
        }
        if has_hiding_class(tag) {
            return tag.attributes.iter().any(|(name, _)| name.starts_with("data-"));
        }
        // One card that is hidden among shown ones of its class is no tab.
        tag.attribute("class").is_some_and(|class| !self.shown_classes.contains(class))
    }
}

/// HTML with spaces in place of its hidden elements. Every offset and line number stays.
pub fn blanked(source: &str) -> Cow<'_, str> {
    if !source.contains('<') {
        return source.into();
    }
    let finder = Finder::new(source);
    let mut visible = String::new();
    let mut at = 0;
    // Most tags need no parsing to tell that they hide nothing.
    let may_hide = pattern!(r"(?i-u)hid|none|invisible|^<template");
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
        visible += &source[visible.len()..found.start()];
        for byte in source[found.start()..at].bytes() {
            visible.push(if byte == b'\n' { '\n' } else { ' ' });
        }
    }
    visible += &source[visible.len()..];
    visible.into()
}

fn hiding_style() -> &'static Regex {
    pattern!(r"(?i-u)display\s*:\s*none|visibility\s*:\s*hidden")
}

fn has_hiding_style(tag: &Tag) -> bool {
    hiding_style().is_match(tag.attribute("style").unwrap_or_default())
}

/// By the classes of the usual frameworks. "hidden md:block" hides only on a small screen.
fn has_hiding_class(tag: &Tag) -> bool {
    let classes = tag.attribute("class").unwrap_or_default();
    classes
        .split_whitespace()
        .any(|class| is_among(class, "hidden hide d-none is-hidden invisible"))
        && !pattern!(r"(?:sm|md|lg|xl)[:-](?:block|flex|grid|inline|table)").is_match(classes)
}

/// A tag's groups are its slash and its name. A comment or a script has none, and holds no tags.
fn tag_or_comment() -> &'static Regex {
    pattern!(
        r#"(?sx) <!--.*?--> | (?i-u:<script).*?(?i-u:</script>)
        | <(/?)([[:alnum:]-]+) (?: =\s*"[^"]*" | =\s*'[^']*' | [^<>] )* >"#
    )
}

/// The length of the element that `rest` starts with. Others of its name may lie in it.
fn length_to_end_tag(name: &str, rest: &str) -> Option<usize> {
    let mut depth = 0;
    for found in tag_or_comment().captures_iter(rest) {
        if found.get(2).is_some_and(|other| other.as_str().eq_ignore_ascii_case(name)) {
            depth += if found[1].is_empty() { 1 } else { -1 };
        }
        if depth == 0 {
            return Some(found.get_match().end());
        }
    }
    None
}

/// The same for an item, a row or a cell. Its end tag may be left out: it then ends where the next
/// one starts, or where its list or table ends.
fn length_without_end_tag(name: &str, rest: &str) -> Option<usize> {
    let fellows = match name {
        "td" | "th" => "td th tr",
        "dt" | "dd" => "dt dd",
        other => other,
    };
    let mut open_inside = 0;
    for found in tag_or_comment().captures_iter(rest).skip(1) {
        let Some(other) = found.get(2).map(|other| other.as_str().to_lowercase()) else { continue };
        let (tag, is_end) = (found.get_match(), !found[1].is_empty());
        if is_among(&other, "ul ol dl table div section") {
            open_inside += if is_end { -1 } else { 1 };
        }
        if open_inside == 0 && is_end && other == name {
            return Some(tag.end());
        }
        if open_inside < 0 || open_inside == 0 && is_among(&other, fellows) {
            return Some(tag.start());
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_browser_hides_goes_and_the_rest_stays_in_its_place() {
        for source in [
            "<div class='note hidden'>hush</div>shown",
            "<div style='display: none'><div>a</div>hush é</div>shown",
            "<b style='VISIBILITY:hidden' title='a>b'>hush</b>shown",
            "<div hidden><!-- </div> -->hush</div>shown",
            "<ul><li hidden>a<ul><li>hush</ul>hush<li>shown</ul>",
            "<ul><li hidden>hush</ul>shown",
            "<table><tr hidden><td>hush<tr><td hidden>hush<td>shown</table>",
            "<div class=talk style='display:none'>hush</div><div class=talk>shown</div>",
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
