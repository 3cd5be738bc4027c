//! The value of a field: its words, its links, and what is struck out.

use pulldown_cmark::Parser;
use rustc_hash::FxHashMap;

use crate::ident::links;
use crate::markup::tags;
use crate::phrase::status;
use crate::read::meaning::Meaning;
use crate::text::squeeze;

/// Link definitions of a Markdown file, by lower-case label.
pub type Definitions = FxHashMap<String, String>;

/// Collects the lines such as `[tides]: https://example.org/tides`.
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

impl Part {
    pub fn has_words(&self) -> bool {
        self.text.contains(char::is_alphanumeric)
    }
}

/// Text with its links, whatever syntax it was written in.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cell {
    pub parts: Vec<Part>,
    /// All of it is struck out. Where only some is, that part is dropped as replaced.
    pub is_struck: bool,
    /// The parts that were dropped so.
    pub replaced: Vec<Part>,
    /// Its words are known to be a title, and no more.
    pub is_title: bool,
    /// The words of each run in bold or italics.
    pub emphasised: Vec<String>,
    /// If it holds a paper: the words that stood around the title, which may name authors and venue.
    /// Each has the meaning of its label, if it had one.
    pub bylines: Vec<(Option<Meaning>, String)>,
}

impl Cell {
    pub fn plain(text: &str) -> Self {
        Self::from_parts(vec![(Part { text: text.to_owned(), link: None }, false)])
    }

    pub fn linked(text: &str, link: &str) -> Self {
        Self::from_parts(vec![(Part { text: text.to_owned(), link: Some(link.to_owned()) }, false)])
    }

    /// Each part comes with whether it is struck out.
    pub fn from_parts(parts: Vec<(Part, bool)>) -> Self {
        let mut worded = parts.iter().filter(|(part, _)| part.has_words()).peekable();
        let is_struck = worded.peek().is_some() && worded.all(|(_, is_struck)| *is_struck);
        let notes_cancellation = parts.iter().any(|(_, struck)| *struck)
            && parts.iter().any(|(part, struck)| !struck && status::says_cancelled(&part.text));
        let mut cell = Self { is_struck, ..Self::default() };
        let mut follows_struck = false;
        for (mut part, struck) in parts {
            if struck && !is_struck && !notes_cancellation {
                cell.replaced.push(part);
                continue;
            }
            // Without its strike, "~~Reefs~~ cancelled" would read as one title.
            let starts_with_word = part.text.trim_start().starts_with(char::is_alphabetic);
            if follows_struck && !struck && starts_with_word && status::says_cancelled(&part.text) {
                part.text.insert_str(0, " - ");
            }
            // The same goes for "Cancelled ~~Reefs~~".
            if struck
                && !follows_struck
                && notes_cancellation
                && cell.parts.len() == 1
                && status::is_label_of_cancelling(&cell.text().to_lowercase())
            {
                part.text.insert_str(0, " - ");
            }
            follows_struck = struck || follows_struck && !part.has_words();
            part.text = part.text.replace(['\u{a0}', '\u{202f}', '\u{3000}'], " ");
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

    /// Adds text, in which each bare address becomes a link.
    fn push_text(&mut self, text: &str) {
        let text = text.replace(['\u{200b}', '\u{feff}'], "");
        let mut done = 0;
        for (start, address) in links::find_all(&text) {
            self.push_plain(&text[done..start]);
            self.parts.push(Part { text: String::new(), link: Some(address.to_owned()) });
            done = start + address.len();
        }
        self.push_plain(&text[done..]);
    }

    fn push_plain(&mut self, text: &str) {
        if !text.is_empty() {
            self.parts.push(Part { text: text.to_owned(), link: None });
        }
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
        let mut text = String::new();
        for part in &self.parts {
            text.push_str(&part.text);
            if let Some(address) = part.link.as_deref().and_then(links::web) {
                text.push(' ');
                text.push_str(&address);
            }
        }
        text.trim().to_owned()
    }

    /// A form that [`Cell::typed`] reads back.
    pub fn to_typed(&self) -> String {
        let mut text = String::new();
        for part in &self.parts {
            match &part.link {
                Some(link) if part.text.is_empty() && links::web(link).is_some() => text += link,
                Some(link) => text += &format!("[{}](<{link}>)", part.text),
                None => text += &part.text,
            }
        }
        if self.is_struck { format!("~~{}~~", text.trim()) } else { text.trim().to_owned() }
    }

    pub fn is_empty(&self) -> bool {
        self.parts.iter().all(|part| part.link.is_none() && part.text.trim().is_empty())
    }

    /// The words and the address of each link.
    pub fn links(&self) -> impl Iterator<Item = (&str, &str)> {
        self.parts.iter().filter_map(|part| Some((part.text.as_str(), part.link.as_deref()?)))
    }

    pub fn has_link(&self) -> bool {
        self.parts.iter().any(|part| part.link.is_some())
    }

    pub fn starts_with_link(&self) -> bool {
        self.parts.iter().find(|part| part.has_words()).is_some_and(|part| part.link.is_some())
    }

    pub fn only_links(&self) -> Self {
        Self {
            parts: self.parts.iter().filter(|part| part.link.is_some()).cloned().collect(),
            ..Self::default()
        }
    }

    /// With `words` on each link that has none.
    pub fn named(mut self, words: &str) -> Self {
        for part in &mut self.parts {
            if part.link.is_some() && part.text.is_empty() {
                words.clone_into(&mut part.text);
            }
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
                    tags::as_markdown(text),
                    link.replace(['<', '>', '\n'], "")
                ),
                None => tags::as_markdown(text),
            };
        }
        squeeze(&markdown)
    }
}
