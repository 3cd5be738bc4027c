//! An HTML page as lines and table rows.

use super::elements::{BLOCKS, Elements};
use crate::diagnostic::{LineCounter, Place};
use crate::markup::html::{self, Kind, Tag, Token};
use crate::privacy::{self, Secret, hidden_html};
use crate::read::schedule::listing::{Line, LineKind, Span};
use crate::read::schedule::syntax::cell::Cell;
use crate::read::schedule::syntax::table::html as table;
use crate::read::schedule::syntax::table::row::Row;
use crate::read::schedule::when::{date_in_line, years};
use crate::text::{fold, is_among, listed, pattern, vocabulary};

/// What these hold is not part of the page's text.
const UNSEEN: &str = "script style title nav footer noscript svg select";

/// Elements that may each hold one value of a card.
const INLINE_BOXES: &str = "span time small b strong i em";

/// The spaces by which each list indents its items in Markdown.
const LIST_INDENT: usize = 2;
const DEEPEST_INDENT: usize = 20;

/// A line above a table is its label only if it has fewer bytes than this.
const LABEL_BYTES: usize = 40;

#[derive(Default)]
pub struct Page {
    pub lines: Vec<Line>,
    /// The tables' rows, and the headings between them.
    pub rows: Vec<Row>,
    /// Where each table stands.
    pub tables: Vec<Span>,
    /// Where each hidden element stands.
    pub hidden: Vec<Span>,
    pub title: Option<String>,
    /// Whether it names a site generator that made it.
    pub is_generated: bool,
}

struct Reader<'a> {
    source: &'a str,
    counter: LineCounter<'a>,
    page: Page,
    /// Where the page begins, below any front matter.
    page_start: usize,
    /// The source of the line that is being gathered, and where it started.
    pending: String,
    start: usize,
    kind: LineKind,
    /// How many lists are open.
    list_depth: usize,
    is_preformatted: bool,
    elements: Elements,
    /// The name of the element that the last token closed, if it closed one.
    just_closed: Option<String>,
}

/// `start` is where the page begins, below any front matter.
pub fn read(source: &str, start: usize) -> Page {
    let hidden = hidden_html::spans(source);
    let source = &hidden_html::blanked_at(source, &hidden);
    let mut tokens = html::tokens(source);
    tokens.retain(|token| token.span.end > start);
    let counter = LineCounter::new(source.as_bytes(), Place::file("").at_line(1));
    let mut reader = Reader {
        just_closed: None,
        source,
        counter,
        page: Page { hidden, ..Page::default() },
        page_start: start,
        pending: String::new(),
        start,
        kind: LineKind::Text,
        list_depth: 0,
        is_preformatted: false,
        elements: Elements::default(),
    };
    let mut at = 0;
    while at < tokens.len() {
        at += reader.step(&tokens[at..]);
    }
    reader.end_line(source.len());
    reader.page
}

impl Reader<'_> {
    /// Reads the first token, or the element that it opens. Returns how many tokens that took.
    fn step(&mut self, tokens: &[Token]) -> usize {
        let token = &tokens[0];
        let closed = if let Kind::End(name) = &token.kind { Some(name.clone()) } else { None };
        // A style sets `<span>17 March</span><b>Tides</b>` apart. Editors cut words only into like elements.
        if let (Some(before), Kind::Start(tag)) =
            (std::mem::replace(&mut self.just_closed, closed), &token.kind)
            && before != tag.name
            && is_among(&before, INLINE_BOXES)
            && is_among(&tag.name, INLINE_BOXES)
        {
            self.pending.push(' ');
        }
        if self.pending.trim().is_empty()
            && let Some(length) = boxed_label_length(tokens)
        {
            self.pending += &self.source[token.span.start..tokens[length - 1].span.end];
            self.pending += ": ";
            return length;
        }
        if let Some(length) = data_table_length(tokens)
            && !table::spreads_entries(self.source, &tokens[..length])
        {
            self.add_table(&tokens[..length]);
            return length;
        }
        match &token.kind {
            Kind::Start(tag) if tag.name == "meta" => {
                self.page.is_generated |= names_generator(tag)
            }
            Kind::Start(tag) if is_among(&tag.name, UNSEEN) && !tag.is_self_closing => {
                if tag.name == "title"
                    && let Some(next) = tokens.get(1)
                    && let Kind::Text(title) = &next.kind
                {
                    self.page.title.get_or_insert(Cell::plain(title).text());
                }
                return html::element_length(tokens, &tag.name);
            }
            Kind::Start(tag) if is_among(&tag.name, BLOCKS) => {
                self.end_line(token.span.start);
                self.open(&tag.name);
                self.is_preformatted |= tag.name == "pre";
                self.elements.follow(&token.kind);
            }
            Kind::End(name) if is_among(name, BLOCKS) => {
                self.end_line(token.span.end);
                self.close(name);
                self.elements.follow(&token.kind);
            }
            _ => self.add_text(token),
        }
        1
    }

    /// In `<pre>`, a line that starts with a date is a row. Its first wide gaps part the date, who and what.
    fn add_text(&mut self, token: &Token) {
        let typed = &self.source[token.span.start.max(self.page_start)..token.span.end];
        if !self.is_preformatted || !matches!(token.kind, Kind::Text(_)) {
            self.pending += typed;
            return;
        }
        let gap = pattern!(r"[ \t]{3,}|\t");
        for line in typed.split_inclusive('\n') {
            if gap.is_match(line.trim()) && date_in_line::leading(&Cell::plain(line)).is_some() {
                self.pending += &format!("<br>{}", gap.replacen(line.trim_start(), 2, " | "));
            } else {
                self.pending += line;
            }
        }
    }

    /// `tokens` are those of one whole table.
    fn add_table(&mut self, tokens: &[Token]) {
        let span = tokens[0].span.start..tokens[tokens.len() - 1].span.end;
        self.end_line(span.start);
        self.page.rows.append(&mut table::rows(self.source, tokens, &mut self.counter));
        self.page.tables.push(span);
    }

    fn open(&mut self, name: &str) {
        if is_among(name, "ul ol") {
            self.list_depth += 1;
        }
        if let Some(level) = name.strip_prefix('h').and_then(|level| level.parse().ok()) {
            self.kind = LineKind::Heading(level);
        } else if name == "li" {
            self.kind = LineKind::Item;
        }
    }

    fn close(&mut self, name: &str) {
        self.is_preformatted &= name != "pre";
        if is_among(name, "ul ol") {
            self.list_depth = self.list_depth.saturating_sub(1);
        }
        if name == "li" || name.starts_with('h') {
            self.kind = LineKind::Text;
        }
    }

    /// Makes a line of what was gathered up to the offset `end`, if that says anything.
    fn end_line(&mut self, end: usize) {
        let cell = Cell::html(&std::mem::take(&mut self.pending));
        let span = self.start..end;
        self.start = end;
        if cell.is_empty() {
            return;
        }
        let kind = std::mem::replace(&mut self.kind, LineKind::Text);
        let number = self.counter.place(span.start).line;

        // Any line ends a table, but only a heading or a label names the next.
        let text = cell.text();
        let heads_table = matches!(kind, LineKind::Heading(_)) || is_label(&text);
        self.page.rows.push(Row::heading(number, span.start, if heads_table { &text } else { "" }));

        let mut indent = LIST_INDENT * self.list_depth;
        if kind == LineKind::Item {
            indent = indent.saturating_sub(LIST_INDENT);
        }
        let margin = " ".repeat(indent.min(DEEPEST_INDENT));
        let markdown = format!("{margin}{}{}", markdown_mark(kind), cell.to_markdown());
        let mut line = Line {
            kind,
            cell,
            number,
            span,
            indent,
            starts_block: true,
            markdown,
            ..Line::default()
        };
        self.elements.place(&mut line);
        self.page.lines.extend(line.split());
    }
}

/// How many tokens a label takes that only a style sets off from its value:
/// `<span>Speaker</span><span>Ida Marn</span>`.
fn boxed_label_length(tokens: &[Token]) -> Option<usize> {
    const LENGTH: usize = 3;
    let is_space = |kind: &&Kind| matches!(kind, Kind::Text(text) if text.trim().is_empty());
    let mut kinds = tokens.iter().map(|token| &token.kind);
    let (Kind::Start(tag), Kind::Text(label), Kind::End(_)) =
        (kinds.next()?, kinds.next()?, kinds.next()?)
    else {
        return None;
    };
    let mut rest = kinds.skip_while(is_space);
    let (Kind::Start(next), Kind::Text(value)) = (rest.next()?, rest.next()?) else { return None };
    if tag.name != "span" || next.name != "span" || label.ends_with([':', '：', ' ']) {
        return None;
    }
    let words = vocabulary::folded(label);
    let secret = privacy::labels::secret_in(label);
    let is_label = is_among(&words, "speaker speakers presenter presenters title")
        || words.split(' ').count() <= 2 && secret.is_some();
    // An editor may cut a word in two, and then the second part goes on in small letters.
    let is_value = value
        .starts_with(|first: char| first.is_alphanumeric() && !first.is_lowercase())
        || secret == Some(Secret::Password) && value.starts_with(char::is_alphabetic);
    (is_label && is_value).then_some(LENGTH)
}

/// What a line of this kind starts with in Markdown.
fn markdown_mark(kind: LineKind) -> String {
    match kind {
        LineKind::Heading(level) => format!("{} ", "#".repeat(level.clamp(1, 6))),
        LineKind::Item => "- ".to_owned(),
        _ => String::new(),
    }
}

/// For `<meta name="generator" content="Jekyll v4">`.
fn names_generator(meta: &Tag) -> bool {
    let generators = listed!("html.generators");
    meta.attribute("name") == Some("generator")
        && generators.is_inside(&fold::words(meta.attribute("content").unwrap_or_default()))
}

/// Whether a line may head a table as a heading would. A year in it has to be a term's.
fn is_label(text: &str) -> bool {
    years::opens_with_term(text)
        || text.len() < LABEL_BYTES && (years::of_term(text).is_none() || years::is_term_line(text))
}

/// As [`html::element_length`], if the first token opens a table. `None` too for a table that
/// lays out a page: it holds tables or top headings.
fn data_table_length(tokens: &[Token]) -> Option<usize> {
    let Kind::Start(first) = &tokens[0].kind else { return None };
    if first.name != "table" {
        return None;
    }
    for (at, token) in tokens.iter().enumerate().skip(1) {
        match &token.kind {
            Kind::Start(tag) if matches!(tag.name.as_str(), "table" | "h1" | "h2") => return None,
            Kind::End(name) if name == "table" => return Some(at + 1),
            _ => {}
        }
    }
    Some(tokens.len())
}
