//! An HTML page as lines and table rows.

use crate::diagnostic::{LineCounter, Place};
use crate::markup::html::{self, Kind, Tag, Token};
use crate::read::schedule::cell::Cell;
use crate::read::schedule::listing::{Line, LineKind, Span};
use crate::read::schedule::table::html as table;
use crate::read::schedule::table::row::Row;
use crate::read::schedule::years;
use crate::text::{is_among, pattern};

const BLOCKS: &str = "p div li ul ol dl dd h1 h2 h3 h4 h5 h6 tr td th table section article main header aside \
    blockquote details summary figure hr body center pre dt";

/// What these hold is not part of the page's text.
const UNSEEN: &str = "script style title nav footer template noscript svg select button";

#[derive(Default)]
pub struct Page {
    pub lines: Vec<Line>,
    /// The tables' rows, and the headings between them.
    pub rows: Vec<Row>,
    pub tables: Vec<Span>,
    pub title: Option<String>,
    /// Whether it names a site generator that made it.
    pub is_generated: bool,
}

struct Reader<'a> {
    source: &'a str,
    counter: LineCounter<'a>,
    page: Page,
    /// The source of the line that is being gathered, and where it started.
    pending: String,
    start: usize,
    kind: LineKind,
    lists: usize,
}

/// `start` is where the page begins, below any front matter.
pub fn read(source: &str, start: usize) -> Page {
    let mut tokens = html::tokens(source);
    tokens.retain(|token| token.span.end > start);
    let counter = LineCounter::new(source.as_bytes(), Place::file("").at_line(1));
    let mut reader = Reader {
        source,
        counter,
        page: Page::default(),
        pending: String::new(),
        start,
        kind: LineKind::Text,
        lists: 0,
    };
    let mut at = 0;
    while at < tokens.len() {
        at += reader.step(&tokens[at..], start);
    }
    reader.end_line(source.len());
    reader.page
}

impl Reader<'_> {
    /// Reads the first token, or the element that it opens. Returns how many tokens that took.
    fn step(&mut self, tokens: &[Token], page_start: usize) -> usize {
        let token = &tokens[0];
        match &token.kind {
            Kind::Start(tag) if tag.name == "meta" => {
                let generators = pattern!(
                    r"(?i)jekyll|hugo|quarto|mkdocs|pandoc|org.mode|sphinx|hexo|docusaurus|zola"
                );
                self.page.is_generated |= tag.attribute("name") == Some("generator")
                    && generators.is_match(tag.attribute("content").unwrap_or_default());
            }
            Kind::Start(tag) if is_unseen(tag) => {
                if let (true, Some(Kind::Text(title))) =
                    (tag.name == "title", tokens.get(1).map(|next| &next.kind))
                {
                    self.page.title.get_or_insert(Cell::plain(title).text());
                }
                return element_length(tokens, &tag.name);
            }
            Kind::Start(tag) if tag.name == "table" && data_table_length(tokens).is_some() => {
                let length = data_table_length(tokens).unwrap_or(1);
                self.end_line(token.span.start);
                self.page.rows.append(&mut table::rows(
                    self.source,
                    &tokens[..length],
                    &mut self.counter,
                ));
                self.page.tables.push(token.span.start..tokens[length - 1].span.end);
                return length;
            }
            Kind::Start(tag) if is_among(&tag.name, BLOCKS) => {
                self.end_line(token.span.start);
                self.open(&tag.name);
            }
            Kind::End(name) if is_among(name, BLOCKS) => {
                self.end_line(token.span.end);
                self.lists = self.lists.saturating_sub(usize::from(is_among(name, "ul ol")));
                if name == "li" || name.starts_with('h') {
                    self.kind = LineKind::Text;
                }
            }
            _ => self.pending += &self.source[token.span.start.max(page_start)..token.span.end],
        }
        1
    }

    fn open(&mut self, name: &str) {
        self.lists += usize::from(is_among(name, "ul ol"));
        if let Some(level) = name.strip_prefix('h').and_then(|level| level.parse().ok()) {
            self.kind = LineKind::Heading(level);
        } else if name == "li" {
            self.kind = LineKind::Item;
        }
    }

    fn end_line(&mut self, end: usize) {
        let cell = Cell::html(&std::mem::take(&mut self.pending));
        let span = std::mem::replace(&mut self.start, end)..end;
        if cell.is_empty() {
            return;
        }
        let kind = std::mem::replace(&mut self.kind, LineKind::Text);
        let number = self.counter.place(span.start).line;
        let indent = (2 * self.lists).saturating_sub(if kind == LineKind::Item { 2 } else { 0 });
        let mark = match kind {
            LineKind::Heading(level) => format!("{} ", "#".repeat(level.clamp(1, 6))),
            LineKind::Item => "- ".to_owned(),
            _ => String::new(),
        };
        let heading = if mark.starts_with('#') || is_label(&cell.text()) {
            cell.text()
        } else {
            String::new()
        };
        self.page.rows.push(Row::heading(number, span.start, &heading));
        let markdown = format!("{}{mark}{}", " ".repeat(indent.min(20)), cell.to_markdown());
        self.page.lines.extend(
            Line { kind, cell, number, span, indent, starts_block: true, markdown }.split(),
        );
    }
}

/// Whether a line may head a table as a heading would. A year in it has to be a term's.
fn is_label(text: &str) -> bool {
    text.len() < 40 && (years::of_term(text).is_none() || years::is_term_line(text))
}

fn is_unseen(tag: &Tag) -> bool {
    let is_hidden = tag.attribute("hidden").is_some() && is_among(&tag.name, BLOCKS);
    // A whole block that is styled away is a closed tab or fold, which a script opens.
    let is_styled_away = is_among(&tag.name, "li p") && tag.is_styled_away();
    !tag.is_self_closing && (is_among(&tag.name, UNSEEN) || is_hidden || is_styled_away)
}

/// How many tokens the element takes that the first one opens. One that is never closed takes all.
fn element_length(tokens: &[Token], name: &str) -> usize {
    let mut depth = 0;
    for (at, token) in tokens.iter().enumerate() {
        match &token.kind {
            Kind::Start(tag) if tag.name == name => depth += 1,
            Kind::End(closed) if closed == name => depth -= 1,
            _ => {}
        }
        if depth == 0 {
            return at + 1;
        }
    }
    tokens.len()
}

/// As [`element_length`], but `None` for a table that lays out a page: it holds tables or top headings.
fn data_table_length(tokens: &[Token]) -> Option<usize> {
    for (at, token) in tokens.iter().enumerate().skip(1) {
        match &token.kind {
            Kind::Start(tag) if pattern!("^(?:table|h[12])$").is_match(&tag.name) => return None,
            Kind::End(name) if name == "table" => return Some(at + 1),
            _ => {}
        }
    }
    Some(tokens.len())
}
