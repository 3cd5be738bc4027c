//! The value of a field: its words, its links, and what is struck out.

use std::ops::Range;

use pulldown_cmark::{BrokenLink, CowStr, Event, Options, Parser, Tag, TagEnd};
use rustc_hash::FxHashMap;

use crate::text::html::{self, Kind};
use crate::text::markup::{self, Effect};
use crate::text::rich::Style;
use crate::text::{links, pattern, squeeze, templating};

/// Link definitions of a Markdown file, by lower-case label.
pub type Definitions = FxHashMap<String, String>;

pub fn definitions(markdown: &str) -> Definitions {
    if !markdown.contains("]:") {
        return Definitions::default();
    }
    let parser = Parser::new(markdown);
    parser
        .reference_definitions()
        .iter()
        .map(|(label, link)| (label.to_lowercase(), link.dest.to_string()))
        .collect()
}

/// A run of text, or the words of one link. A bare address has no words.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Part {
    pub text: String,
    pub link: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cell {
    pub parts: Vec<Part>,
    /// All of it is struck out. Where only some is, that part is dropped as replaced.
    pub is_struck: bool,
    /// The words of each run in bold or italics.
    pub emphasised: Vec<String>,
}

impl Cell {
    pub fn plain(text: &str) -> Self {
        Self::from_parts(vec![(Part { text: text.to_owned(), link: None }, false)])
    }

    pub fn linked(text: &str, link: &str) -> Self {
        Self::from_parts(vec![(Part { text: text.to_owned(), link: Some(link.to_owned()) }, false)])
    }

    /// From a spreadsheet, where "*" and "_" are themselves, but links and tags get pasted.
    pub fn typed(text: &str) -> Self {
        if let Some(found) =
            pattern!(r#"(?i)^=HYPERLINK\("([^"]*)"(?:\s*[,;]\s*"(.*)")?\)$"#).captures(text)
        {
            return Self::linked(found.get(2).map_or("", |words| words.as_str()), &found[1]);
        }
        let has_tags = text.match_indices('<').any(|(at, _)| markup::tag(&text[at..]).is_some());
        if has_tags || text.contains("](") || text.contains("~~") {
            return Self::markdown(&text.replace('\n', "<br>"), &Definitions::default());
        }
        // The apostrophe that keeps a spreadsheet from running a formula.
        Self::plain(
            text.strip_prefix('\'')
                .filter(|rest| rest.starts_with(['=', '+', '-', '@', '\'']))
                .unwrap_or(text),
        )
    }

    pub fn markdown(source: &str, definitions: &Definitions) -> Self {
        let defined = |link: BrokenLink| {
            let url = definitions.get(&link.reference.to_lowercase())?;
            Some((CowStr::from(url.clone()), CowStr::from("")))
        };
        // The leading entity keeps "1. x" and "# x" from being read as blocks.
        let source = format!("&#32;{}", templating::without_liquid(source).trim());
        let options = Options::ENABLE_STRIKETHROUGH | Options::ENABLE_MATH;
        let mut cell = Builder::default();
        let mut is_in_image = false;
        for event in Parser::new_with_broken_link_callback(&source, options, Some(defined)) {
            match event {
                Event::Start(Tag::Image { .. }) => is_in_image = true,
                Event::End(TagEnd::Image) => is_in_image = false,
                _ if is_in_image => {}
                Event::Text(text) | Event::Code(text) => cell.write(&text),
                Event::InlineMath(tex) | Event::DisplayMath(tex) => cell.write(&format!("${tex}$")),
                Event::Start(Tag::Link { dest_url, .. }) => {
                    cell.set_link(Some(dest_url.into_string()))
                }
                Event::End(TagEnd::Link) => cell.set_link(None),
                Event::Start(Tag::Strikethrough) => cell.set_struck(true),
                Event::End(TagEnd::Strikethrough) => cell.set_struck(false),
                Event::Start(Tag::Emphasis | Tag::Strong) => cell.set_emphasis(true),
                Event::End(TagEnd::Emphasis | TagEnd::Strong) => cell.set_emphasis(false),
                // What is no known tag is text: "List<T>".
                Event::InlineHtml(tag)
                    if markup::tag(&tag).is_none()
                        && !pattern!(r"(?i)^<(?:!--|img\b|/?(?:details|summary|a)\b)")
                            .is_match(&tag) =>
                {
                    cell.write(&tag)
                }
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

    pub fn from_parts(mut parts: Vec<(Part, bool)>) -> Self {
        let says_something = |part: &Part| part.text.contains(char::is_alphanumeric);
        let mut worded = parts.iter().filter(|(part, _)| says_something(part)).peekable();
        let is_struck = worded.peek().is_some() && worded.all(|(_, is_struck)| *is_struck);
        let notes_cancellation = parts
            .iter()
            .any(|(part, struck)| !struck && crate::text::status::says_cancelled(&part.text));
        parts.retain(|(_, struck)| !struck || is_struck || notes_cancellation);
        let mut cell = Self { is_struck, ..Self::default() };
        for (part, _) in parts {
            match part.link {
                None => cell.push_text(&part.text),
                Some(link) => {
                    let is_bare = links::web(&part.text).is_some();
                    cell.parts.push(Part {
                        text: if is_bare { String::new() } else { part.text },
                        link: Some(link),
                    });
                }
            }
        }
        cell
    }

    fn push_text(&mut self, text: &str) {
        let text = text.replace(['\u{200b}', '\u{feff}'], "");
        let mut done = 0;
        for (start, address) in links::find_all(&text) {
            self.parts.push(Part { text: text[done..start].to_owned(), link: None });
            self.parts.push(Part { text: String::new(), link: Some(address.to_owned()) });
            done = start + address.len();
        }
        self.parts.push(Part { text: text[done..].to_owned(), link: None });
        self.parts.retain(|part| part.link.is_some() || !part.text.is_empty());
    }

    /// Its words, with their line breaks.
    pub fn lines(&self) -> String {
        self.parts.iter().map(|part| part.text.as_str()).collect()
    }

    pub fn text(&self) -> String {
        squeeze(&self.lines())
    }

    /// Its words, each link followed by its address.
    pub fn with_addresses(&self) -> String {
        let spell = |part: &Part| match part.link.as_deref().and_then(links::web) {
            Some(address) => format!("{} {address}", part.text),
            None => part.text.clone(),
        };
        self.parts.iter().map(spell).collect::<String>().trim().to_owned()
    }

    /// A form that [`Cell::typed`] reads back.
    pub fn to_typed(&self) -> String {
        let spell = |part: &Part| match &part.link {
            Some(link) if part.text.is_empty() && links::web(link).is_some() => link.clone(),
            Some(link) => format!("[{}](<{link}>)", part.text),
            None => part.text.clone(),
        };
        let text = self.parts.iter().map(spell).collect::<String>();
        if self.is_struck { format!("~~{}~~", text.trim()) } else { text.trim().to_owned() }
    }

    pub fn is_empty(&self) -> bool {
        self.parts.iter().all(|part| part.link.is_none() && part.text.trim().is_empty())
    }

    /// The words and the address of each link.
    pub fn links(&self) -> impl Iterator<Item = (&str, &str)> {
        self.parts.iter().filter_map(|part| Some((part.text.as_str(), part.link.as_deref()?)))
    }

    pub fn starts_with_link(&self) -> bool {
        self.parts
            .iter()
            .find(|part| part.text.contains(char::is_alphanumeric))
            .is_some_and(|part| part.link.is_some())
    }

    pub fn only_links(&self) -> Self {
        Self {
            parts: self.parts.iter().filter(|part| part.link.is_some()).cloned().collect(),
            ..Self::default()
        }
    }

    /// With `words` on each link that has none.
    pub fn named(mut self, words: &str) -> Self {
        for part in self.parts.iter_mut().filter(|part| part.link.is_some() && part.text.is_empty())
        {
            words.clone_into(&mut part.text);
        }
        self
    }

    pub fn is_all_emphasised(&self) -> bool {
        let letters = |text: &str| text.chars().filter(|c| c.is_alphabetic()).count();
        !self.emphasised.is_empty() && letters(&self.emphasised.concat()) >= letters(&self.lines())
    }

    pub fn append(&mut self, other: &Self) {
        self.parts.push(Part { text: " ".to_owned(), link: None });
        self.parts.extend(other.parts.iter().cloned());
    }

    pub fn append_line(&mut self, other: &Self) {
        if !self.parts.is_empty() {
            self.parts.push(Part { text: "\n".to_owned(), link: None });
        }
        self.parts.extend(other.parts.iter().cloned());
    }

    /// As Markdown that shows the same words and links.
    pub fn to_markdown(&self) -> String {
        let mut markdown = String::new();
        for Part { text, link } in &self.parts {
            markdown += &match link {
                Some(link) if text.is_empty() => {
                    links::web(link).map(|url| format!("<{url}>")).unwrap_or_default()
                }
                Some(link) => format!(
                    "[{}](<{}>)",
                    markup::as_markdown(text),
                    link.replace(['<', '>', '\n'], "")
                ),
                None => markup::as_markdown(text),
            };
        }
        squeeze(&markdown)
    }
}

/// Cutting a cell. Offsets are into [`Cell::lines`].
impl Cell {
    /// Each part with where its words stand.
    fn spans(&self) -> Vec<(&Part, Range<usize>)> {
        let mut spans = Vec::new();
        let mut start = 0;
        for part in &self.parts {
            spans.push((part, start..start + part.text.len()));
            start += part.text.len();
        }
        spans
    }

    pub fn is_inside_link(&self, at: usize) -> bool {
        self.spans()
            .iter()
            .any(|(part, span)| part.link.is_some() && span.start < at && at < span.end)
    }

    /// A bare address goes with the words before it.
    pub fn slice(&self, range: Range<usize>) -> Self {
        let mut parts = Vec::new();
        for (part, span) in self.spans() {
            let (start, end) = (span.start.max(range.start), span.end.min(range.end));
            if start < end {
                parts.push(Part {
                    text: part.text[start - span.start..end - span.start].to_owned(),
                    link: part.link.clone(),
                });
            } else if span.is_empty()
                && (range.start < span.start || span.start == 0 && range.start == 0)
                && span.start <= range.end
            {
                parts.push(part.clone());
            }
        }
        self.with_parts(parts)
    }

    /// A link that loses all its words stays, as a bare address.
    pub fn without(&self, range: Range<usize>) -> Self {
        let mut parts = Vec::new();
        for (part, span) in self.spans() {
            let mut part = part.clone();
            let (start, end) = (span.start.max(range.start), span.end.min(range.end));
            if start < end {
                part.text.replace_range(
                    start - span.start..end - span.start,
                    if range.start > 0 { " " } else { "" },
                );
            }
            parts.push(part);
        }
        self.with_parts(parts)
    }

    /// As [`Cell::without`], but a link on the name, which leads to a home page, goes too.
    pub fn without_name(&self, range: Range<usize>, names: Range<usize>) -> Self {
        let mut cell = self.without(range);
        for ((_, span), part) in self.spans().into_iter().zip(&mut cell.parts) {
            if !span.is_empty() && names.start <= span.start && span.end <= names.end {
                part.link = None;
            }
        }
        cell
    }

    /// One cell for each line. A link is never cut.
    pub fn split_lines(&self) -> Vec<Self> {
        let mut lines = Vec::new();
        let mut line = Vec::new();
        for part in &self.parts {
            if part.link.is_some() {
                line.push(part.clone());
                continue;
            }
            for (index, piece) in part.text.split('\n').enumerate() {
                if index > 0 {
                    lines.push(self.with_parts(std::mem::take(&mut line)));
                }
                line.push(Part { text: piece.to_owned(), link: None });
            }
        }
        lines.push(self.with_parts(line));
        lines
    }

    /// Some of its parts, with the emphasis that they still have.
    fn with_parts(&self, parts: Vec<Part>) -> Self {
        let mut cell = Self { parts, is_struck: self.is_struck, emphasised: Vec::new() };
        let text = if self.emphasised.is_empty() { String::new() } else { cell.text() };
        for run in &self.emphasised {
            if text.contains(run.as_str()) {
                cell.emphasised.push(run.clone());
            } else if !text.is_empty() && run.contains(&text) {
                cell.emphasised.push(text.clone());
            }
        }
        cell
    }
}

/// Gathers a cell from the events of Markdown or HTML.
#[derive(Default)]
struct Builder {
    /// Each with whether it is struck out.
    done: Vec<(Part, bool)>,
    part: Part,
    is_struck: bool,
    emphasis: usize,
    emphasised: Vec<String>,
}

impl Builder {
    fn write(&mut self, text: &str) {
        self.part.text.push_str(text);
        if let Some(run) = self.emphasised.last_mut().filter(|_| self.emphasis > 0) {
            run.push_str(text);
        }
    }

    fn write_html(&mut self, source: &str) {
        for token in html::tokens(source) {
            let is_start = matches!(token.kind, Kind::Start(_));
            match (&token.kind, markup::effect_of(&token.kind)) {
                (Kind::Text(text), _) => self.write(&pattern!(r"\s+").replace_all(text, " ")),
                (_, Some(Effect::LineBreak | Effect::Paragraph)) => self.write("\n"),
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
