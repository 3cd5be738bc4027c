//! What a shape cuts a file into. Nothing here has a meaning yet.

use std::ops::Range;
use std::sync::Arc;

use super::decided::Decided;
use super::syntax::cell::Cell;
use crate::model::Shape;
use crate::privacy::Secret;
use crate::read::meaning::Meaning;

/// Where something stands in a file's text.
pub type Span = Range<usize>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Schedule,
    Suggestions,
    /// Papers without dates.
    Readings,
}

/// A run of entries that belong together, such as one table or one list.
#[derive(Clone, Debug)]
pub struct Listing {
    pub shape: Shape,
    pub purpose: Purpose,
    pub line: usize,
    /// The headings or keys that it stands under, the nearest first.
    pub headings: Vec<String>,
    /// The headers of its date and time columns, which may name an order, a year or a zone.
    pub date_header: String,
    /// The line of the first row whose empty date was taken from the row above.
    pub first_filled: Option<usize>,
    pub entries: Vec<Entry>,
    /// What must leave the page if it is read, besides its entries.
    pub consumed: Vec<Span>,
}

impl Listing {
    pub fn new(shape: Shape, headings: Vec<String>, entries: Vec<Entry>) -> Self {
        Self {
            shape,
            purpose: Purpose::Schedule,
            line: entries.first().map_or(0, |entry| entry.line),
            headings,
            date_header: String::new(),
            first_filled: None,
            entries,
            consumed: Vec::new(),
        }
    }
}

/// One row, item, section or post.
#[derive(Clone, Debug, Default)]
pub struct Entry {
    pub line: usize,
    pub span: Span,
    /// The last heading above it that names a year.
    pub term: String,
    pub fields: Vec<Field>,
    /// The lines below it. Some hold more fields, and the rest are its notes.
    pub body: Vec<Line>,
    /// The kinds of private words that were taken out of it.
    pub secrets: Vec<Secret>,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub label: Label,
    pub value: Cell,
}

impl Field {
    pub fn keyed(key: &str, value: Cell) -> Self {
        Self { label: Label::Key(key.to_owned()), value }
    }
}

#[derive(Clone, Debug)]
pub enum Label {
    /// A table's header. Its meaning is known already: that is how the table was found.
    Header(Arc<str>, Decided<Meaning>),
    /// A key in a data file or in front matter.
    Key(String),
    /// The date that the entry starts with.
    Date,
    /// A post's own date, which counts only if the post states no other.
    Posted,
    /// Some other date that a post has, named by where: "text" or "path".
    Mention(String),
    /// The day of a post's meeting, going by where its neighbours have theirs.
    Likely,
    /// The rest of the entry's own line, which may hold a title, a presenter, or both.
    Headline,
    /// A post's title, which holds no presenter unless it says so.
    Title,
    /// The words in its file's name, which are its title only if it has no other.
    FileName,
}

/// A line of a page, whatever syntax the page is in.
#[derive(Clone, Debug, Default)]
pub struct Line {
    pub kind: LineKind,
    pub cell: Cell,
    pub number: usize,
    pub span: Span,
    /// How far its text or its bullet is indented.
    pub indent: usize,
    /// Whether an empty line stands above it.
    pub starts_block: bool,
    /// The HTML element that it stands in, with its class: "div.speaker".
    pub element: String,
    /// How many HTML elements it stands in.
    pub nesting: usize,
    /// How many HTML elements stay open between the line above and this one.
    pub depth: usize,
    /// What the lines in its place mean in the rest of its listing, if it has no label.
    pub role: Option<Meaning>,
    /// Whether it has an unknown label that most entries have, and is surely not their title.
    pub is_other_field: bool,
    /// The line as Markdown, for when it stays in a session's notes.
    pub markdown: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum LineKind {
    /// With its level, 1 being the highest.
    Heading(usize),
    Item,
    #[default]
    Text,
    Quote,
    Rule,
    /// Code, or a table that is no schedule. It is never looked into.
    Opaque,
}

impl Line {
    /// One line for each piece between its `<br>` tags.
    pub fn split(self) -> Vec<Self> {
        let mut cells = self.cell.split_lines();
        cells.retain(|cell| !cell.is_empty());
        if cells.len() < 2 {
            return vec![Self { cell: cells.pop().unwrap_or_default(), ..self }];
        }
        let mut lines = Vec::new();
        for cell in cells {
            let mut line = Self {
                markdown: cell.to_markdown() + "  ",
                cell,
                span: self.span.clone(),
                element: self.element.clone(),
                ..self
            };
            if !lines.is_empty() {
                line.kind = LineKind::Text;
                line.starts_block = false;
                line.depth = self.nesting.max(self.depth + usize::from(!self.element.is_empty()));
            }
            lines.push(line);
        }
        lines
    }

    /// The same line with other words.
    pub fn with_cell(&self, cell: Cell) -> Self {
        let margin = " ".repeat(self.indent);
        let bullet = if self.kind == LineKind::Item { "- " } else { "" };
        let markdown = format!("{margin}{bullet}{}", cell.to_markdown());
        Self { cell, markdown, span: self.span.clone(), element: self.element.clone(), ..*self }
    }

    /// Its level, if it is a heading.
    pub fn level(&self) -> Option<usize> {
        if let LineKind::Heading(level) = self.kind { Some(level) } else { None }
    }
}

/// One of the texts of [a file that is laid out flat](super::syntax::strips).
#[derive(Clone, Debug)]
pub struct Strip {
    pub line: usize,
    pub offset: usize,
    /// The same for texts that are set in the same way: "row", or a heading of one level.
    pub kind: String,
    pub cell: Cell,
}

/// The strips of one entry, and those above it.
#[derive(Clone, Debug, Default)]
pub struct Around {
    pub strips: Arc<[Strip]>,
    pub above: Range<usize>,
    pub own: Range<usize>,
}

impl Around {
    /// For each of a listing's entries.
    pub fn of_each(listing: &Listing, strips: &Arc<[Strip]>) -> Vec<Self> {
        /// Strips that lie further from an entry's start are not about it.
        const ABOVE: usize = 12;
        const BELOW: usize = 150;
        let first_of = |entry: &Entry| {
            strips.partition_point(|strip| {
                strip.line < entry.line
                    || strip.line == entry.line && strip.offset < entry.span.start
            })
        };
        let mut all: Vec<Self> = Vec::new();
        for (at, entry) in listing.entries.iter().enumerate() {
            let start = if listing.shape.is_file_each() { 0 } else { first_of(entry) };
            let next =
                if listing.shape.is_file_each() { None } else { listing.entries.get(at + 1) };
            let next = next.map_or(strips.len(), first_of).clamp(start, start + BELOW);
            let inside = strips[start..next]
                .iter()
                .take_while(|strip| entry.span.is_empty() || strip.offset < entry.span.end);
            let floor =
                all.last().map_or(1, |last| last.own.start + 1).max(start.saturating_sub(ABOVE));
            all.push(Self {
                strips: strips.clone(),
                above: floor.min(start)..start,
                own: start..start + inside.count(),
            });
        }
        all
    }

    /// The places of the strips on one side, the nearest first.
    pub fn side(&self, is_above: bool) -> Vec<usize> {
        if is_above { self.above.clone().rev().collect() } else { self.own.clone().collect() }
    }
}
