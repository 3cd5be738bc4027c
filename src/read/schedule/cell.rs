//! A cell of a table: its words, its links, and what is struck out.

use pulldown_cmark::{BrokenLink, CowStr, Event, Options, Parser, Tag, TagEnd};
use rustc_hash::FxHashMap;

use crate::text::html::{self, Kind};
use crate::text::markup::{self, Effect};
use crate::text::{links, pattern, squeeze};

/// Link definitions of a Markdown file, by lower-case label.
pub type Definitions = FxHashMap<String, String>;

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
            definitions
                .get(&link.reference.to_lowercase())
                .map(|url| (CowStr::from(url.clone()), CowStr::from("")))
        };
        // The leading entity keeps "1. x" and "# x" from being read as blocks.
        let source = format!("&#32;{}", source.trim());
        let options = Options::ENABLE_STRIKETHROUGH | Options::ENABLE_MATH;
        let mut parts: Vec<(Part, bool)> = vec![(Part::default(), false)];
        for event in Parser::new_with_broken_link_callback(&source, options, Some(defined)) {
            let Some((part, is_struck)) = parts.last_mut() else { break };
            let (link, is_struck) = (part.link.clone(), *is_struck);
            let mut next = None;
            match event {
                Event::Text(text) | Event::Code(text) => part.text.push_str(&text),
                Event::InlineMath(tex) | Event::DisplayMath(tex) => {
                    part.text.push_str(&format!("${tex}$"))
                }
                Event::Start(Tag::Link { dest_url, .. }) => {
                    next = Some((Some(dest_url.into_string()), is_struck))
                }
                Event::End(TagEnd::Link) => next = Some((None, is_struck)),
                Event::Start(Tag::Strikethrough) => next = Some((link, true)),
                Event::End(TagEnd::Strikethrough) => next = Some((link, false)),
                Event::InlineHtml(html) => {
                    match markup::tag(&html).map(|tag| (tag.effect, tag.closing)) {
                        Some((Effect::Link, _)) => {
                            next = Some((html::attribute(&html, "href"), is_struck))
                        }
                        Some((Effect::Strike, closing)) => next = Some((link, !closing)),
                        Some((Effect::LineBreak | Effect::Paragraph, _)) => part.text.push('\n'),
                        None if !pattern!(r"(?i)^<(?:!--|img\b|/?(?:details|summary)\b)")
                            .is_match(&html) =>
                        {
                            part.text.push_str(&html)
                        }
                        _ => {}
                    }
                }
                _ => {}
            }
            parts.extend(
                next.map(|(link, is_struck)| (Part { text: String::new(), link }, is_struck)),
            );
        }
        Self::from_parts(parts)
    }

    /// From a piece of an HTML page.
    pub fn html(source: &str) -> Self {
        let mut parts = vec![(Part::default(), false)];
        for token in html::tokens(source) {
            let Some((part, is_struck)) = parts.last_mut() else { break };
            let (mut link, mut is_struck) = (part.link.clone(), *is_struck);
            match (&token.kind, markup::effect_of(&token.kind)) {
                (Kind::Text(text), _) => {
                    part.text.push_str(&pattern!(r"\s+").replace_all(text, " "))
                }
                (_, Some(Effect::LineBreak | Effect::Paragraph | Effect::Heading)) => {
                    part.text.push('\n')
                }
                (Kind::Start(tag), Some(Effect::Link)) => {
                    link = tag.attribute("href").map(str::to_owned)
                }
                (Kind::End(_), Some(Effect::Link)) => link = None,
                (kind, Some(Effect::Strike)) => is_struck = matches!(kind, Kind::Start(_)),
                _ => {}
            }
            if matches!(markup::effect_of(&token.kind), Some(Effect::Link | Effect::Strike)) {
                parts.push((Part { text: String::new(), link }, is_struck));
            }
        }
        Self::from_parts(parts)
    }

    pub fn from_parts(mut parts: Vec<(Part, bool)>) -> Self {
        let says_something = |part: &Part| part.text.contains(char::is_alphanumeric);
        let mut worded = parts.iter().filter(|(part, _)| says_something(part)).peekable();
        let is_struck = worded.peek().is_some() && worded.all(|(_, is_struck)| *is_struck);
        let notes_cancellation = parts
            .iter()
            .any(|(part, struck)| !struck && crate::text::status::says_cancelled(&part.text));
        parts.retain(|(_, struck)| !struck || is_struck || notes_cancellation);
        let mut cell = Self { parts: Vec::new(), is_struck };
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
}
