//! Makes a cell of Markdown, of HTML, or of what was typed into a spreadsheet.

use std::borrow::Cow;

use pulldown_cmark::{BrokenLink, CowStr, Event, Options, Parser, Tag, TagEnd};

use super::cell::{Cell, Definitions, Part};
use crate::ident::links;
use crate::markup::dialects;
use crate::markup::html::{self, Kind};
use crate::markup::rich::Style;
use crate::markup::tags::{self, Effect};
use crate::markup::templating;
use crate::privacy::hidden_html;
use crate::text::{is_among, pattern, squeeze};

impl Cell {
    /// From a spreadsheet, where "*" and "_" are themselves, but links and tags get pasted.
    pub fn typed(text: &str) -> Self {
        if let Some(found) =
            pattern!(r#"(?i)^=HYPERLINK\("([^"]*)"(?:\s*[,;]\s*"(.*)")?\)$"#).captures(text)
        {
            return Self::linked(found.get(2).map_or("", |words| words.as_str()), &found[1]);
        }
        let text: &str = &hidden_html::blanked(text);
        if tags::are_in(text)
            || text.contains("{{%")
            || text.contains("{{<")
            || text.contains("](")
            || text.contains("~~")
        {
            return Self::markdown(&text.replace('\n', "<br>"), &Definitions::default());
        }
        // The apostrophe that keeps a spreadsheet from running a formula.
        if let Some(rest) = text.strip_prefix('\'')
            && rest.starts_with(['=', '+', '-', '@', '\''])
        {
            return Self::plain(rest);
        }
        Self::plain(text)
    }

    /// From one line of Markdown. Images are left out.
    pub fn markdown(source: &str, definitions: &Definitions) -> Self {
        let defined = |link: BrokenLink| {
            let url = definitions.get(&link.reference.to_lowercase())?;
            Some((CowStr::from(url.clone()), CowStr::from("")))
        };
        // Markdown would take the "__" of URL Defense's addresses for bold.
        let source = &without_url_defense(source);
        let source = &dialects::prose_as_usual(source);
        let source = &dialects::with_emojis(source, true);
        // The last link may lack its closing bracket.
        let source = &pattern!(r"(\]\(https?://[^\s()]+)\s*$").replace(source, "$1)");
        // The leading entity keeps "1. x" and "# x" from being read as blocks.
        let source =
            format!("&#32;{}", without_wiki_links(&templating::without_liquid(source)).trim());
        let options = Options::ENABLE_STRIKETHROUGH | Options::ENABLE_MATH;
        let mut cell = Builder::default();
        let mut is_in_image = false;
        for event in Parser::new_with_broken_link_callback(&source, options, Some(defined)) {
            match event {
                Event::Start(Tag::Image { .. }) => is_in_image = true,
                Event::End(TagEnd::Image) => is_in_image = false,
                _ if is_in_image => {}
                Event::Text(text) | Event::Code(text) => cell.write(&text),
                Event::InlineMath(tex) | Event::DisplayMath(tex) => cell.write(&formula(&tex)),
                Event::Start(Tag::Link { dest_url, .. }) => {
                    cell.set_link(Some(dest_url.into_string()))
                }
                Event::End(TagEnd::Link) => cell.set_link(None),
                Event::Start(Tag::Strikethrough) => cell.set_struck(true),
                Event::End(TagEnd::Strikethrough) => cell.set_struck(false),
                Event::Start(Tag::Emphasis | Tag::Strong) => cell.set_emphasis(true),
                Event::End(TagEnd::Emphasis | TagEnd::Strong) => cell.set_emphasis(false),
                Event::InlineHtml(tag) if is_text(&tag) => cell.write(&tag),
                Event::InlineHtml(tag) => cell.write_html(&tag),
                _ => {}
            }
        }
        cell.finish()
    }

    /// From a piece of an HTML page.
    pub fn html(source: &str) -> Self {
        let mut cell = Builder::default();
        cell.write_html(&templating::without_liquid(source));
        cell.finish()
    }
}

/// A formula between its dollar signs. "$13^{th}$" is only a way to type "13th".
fn formula(tex: &str) -> String {
    match pattern!(r"^([0-9]*)\^\{(st|nd|rd|th)\}$").captures(tex) {
        Some(ordinal) => format!("{}{}", &ordinal[1], &ordinal[2]),
        None => format!("${tex}$"),
    }
}

/// "[[Tides]]" and "[[notes/tides|Tides]]" as "Tides". "[[paper]](…)" is a link with brackets in its words.
fn without_wiki_links(source: &str) -> Cow<'_, str> {
    pattern!(r"(^|[^!])\[\[(?:[^\[\]|]*\|)?([^\[\]|]+)\]\]($|[^(\[])").replace_all(source, "$1$2$3")
}

fn without_url_defense(source: &str) -> Cow<'_, str> {
    if !source.contains("/v3/__") {
        return source.into();
    }
    let unwrapped = |found: &regex::Captures| links::web(&found[0]).unwrap_or_default();
    pattern!(r"https://urldefense[^\s$]+\$").replace_all(source, unwrapped)
}

/// What is no known tag is text: "List<T>".
fn is_text(tag: &str) -> bool {
    tags::tag(tag).is_none()
        && !pattern!(r"(?i)^<(?:!--|img\b|/?(?:details|summary|a|d[ldt])\b)").is_match(tag)
}

/// Gathers a cell from the events of Markdown or HTML.
#[derive(Default)]
struct Builder {
    /// Each with whether it is struck out.
    done: Vec<(Part, bool)>,
    /// The part that is being written.
    part: Part,
    is_struck: bool,
    /// The name of the open element whose style strikes it.
    struck_by: Option<String>,
    /// How many runs in bold or italics are open.
    emphasis: usize,
    emphasised: Vec<String>,
}

impl Builder {
    fn write(&mut self, text: &str) {
        self.part.text.push_str(text);
        if self.emphasis > 0
            && let Some(run) = self.emphasised.last_mut()
        {
            run.push_str(text);
        }
    }

    fn write_html(&mut self, source: &str) {
        let tokens = html::tokens(source);
        let mut hidden_until = 0;
        for (at, token) in tokens.iter().enumerate() {
            if let Kind::Start(tag) = &token.kind
                && at >= hidden_until
                && is_among(&tag.name, "script style")
                && !tag.is_self_closing
            {
                hidden_until = at + html::element_length(&tokens[at..], &tag.name);
            }
            if at < hidden_until {
                continue;
            }
            let is_start = matches!(token.kind, Kind::Start(_));
            self.follow_style(&token.kind);
            match (&token.kind, tags::effect_of(&token.kind)) {
                (Kind::Text(text), _) => self.write(&pattern!(r"\s+").replace_all(text, " ")),
                (_, Some(Effect::LineBreak | Effect::Paragraph | Effect::Heading)) => {
                    self.write("\n")
                }
                (Kind::Start(tag), _) if is_among(&tag.name, "details dd dt td") => {
                    self.write("\n")
                }
                (Kind::End(name), _) if name == "summary" => self.write("\n"),
                (Kind::Start(tag), Some(Effect::Link)) => {
                    self.set_link(tag.attribute("href").map(str::to_owned))
                }
                (_, Some(Effect::Link)) => self.set_link(None),
                (_, Some(Effect::Strike)) => self.set_struck(is_start),
                (_, Some(Effect::Style(Style::Bold | Style::Italic))) => {
                    self.set_emphasis(is_start)
                }
                _ => {}
            }
        }
    }

    /// Strikes the text of an element whose style says so.
    fn follow_style(&mut self, token: &Kind) {
        match token {
            Kind::Start(tag) if tag.is_struck() => {
                self.struck_by = Some(tag.name.clone());
                self.set_struck(true);
            }
            Kind::End(name) if self.struck_by.as_ref() == Some(name) => {
                self.struck_by = None;
                self.set_struck(false);
            }
            _ => {}
        }
    }

    /// Ends the current part, and starts one with this link.
    fn set_link(&mut self, link: Option<String>) {
        let part = std::mem::replace(&mut self.part, Part { text: String::new(), link });
        self.done.push((part, self.is_struck));
    }

    fn set_struck(&mut self, is_struck: bool) {
        self.set_link(self.part.link.clone());
        self.is_struck = is_struck;
    }

    fn set_emphasis(&mut self, is_on: bool) {
        if is_on && self.emphasis == 0 {
            self.emphasised.push(String::new());
        }
        self.emphasis = if is_on { self.emphasis + 1 } else { self.emphasis.saturating_sub(1) };
    }

    fn finish(mut self) -> Cell {
        self.set_link(None);
        let emphasised =
            self.emphasised.iter().map(|run| squeeze(run)).filter(|run| !run.is_empty()).collect();
        Cell { emphasised, ..Cell::from_parts(self.done) }
    }
}
