//! Where the tables of a Markdown text stand, with their rows and cells.

use std::ops::Range;

use super::html::{self, Kind};
use crate::text::pattern;

pub struct Table {
    pub span: Range<usize>,
    /// At least one. The rule below a Markdown header counts as a row.
    pub rows: Vec<Row>,
    /// Whether a cell spans several rows or columns.
    pub has_merged_cells: bool,
}

pub struct Row {
    pub span: Range<usize>,
    pub cells: Vec<Cell>,
}

pub struct Cell {
    /// With its tags, or with the bar after it.
    pub whole: Range<usize>,
    pub content: Range<usize>,
}

/// The tables with bars and those in HTML, in the order of the text.
pub fn find_all(text: &str) -> Vec<Table> {
    let mut tables = Vec::new();
    if text.contains('|') {
        tables = with_bars(text);
    }
    for found in pattern!(r"(?is)<table\b.*?(?:</table>|$)").find_iter(text) {
        tables.extend(in_html(found.as_str(), found.start()));
    }
    tables.sort_by_key(|table| table.span.start);
    tables
}

fn with_bars(text: &str) -> Vec<Table> {
    let mut tables: Vec<Table> = Vec::new();
    let mut is_open = false;
    let mut start = 0;
    let mut lines = text.split_inclusive('\n').peekable();
    while let Some(line) = lines.next() {
        let span = start..start + line.len();
        start = span.end;
        if !line.contains('|') {
            // People go on with a table's rows after an empty line.
            is_open &=
                line.trim().is_empty() && lines.peek().is_some_and(|next| next.starts_with('|'));
            continue;
        }
        let is_header = lines.peek().is_some_and(|next| is_rule(next.trim()));
        if is_header || !is_open && line.starts_with('|') {
            tables.push(Table { span: span.clone(), rows: Vec::new(), has_merged_cells: false });
            is_open = true;
        }
        if is_open && let Some(table) = tables.last_mut() {
            table.span.end = span.end;
            table.rows.push(row_with_bars(line, span));
        }
    }
    tables
}

fn row_with_bars(line: &str, span: Range<usize>) -> Row {
    let mut cells = Vec::new();
    for cell in cell_spans(line) {
        let bar = usize::from(line[cell.end..].starts_with('|'));
        let content = span.start + cell.start..span.start + cell.end;
        cells.push(Cell { whole: content.start..content.end + bar, content });
    }
    Row { span, cells }
}

/// `source` starts at `offset` of the text. A row or a cell runs up to the next, since closing tags
/// may be left out.
fn in_html(source: &str, offset: usize) -> Option<Table> {
    let span = offset..offset + source.len();
    let mut table = Table { span, rows: Vec::new(), has_merged_cells: false };
    let mut is_in_cell = false;
    for token in html::tokens(source) {
        let span = offset + token.span.start..offset + token.span.end;
        match (&token.kind, table.rows.last_mut()) {
            (Kind::Start(tag), _) if tag.name == "tr" => {
                table.rows.push(Row { span, cells: Vec::new() });
                is_in_cell = false;
            }
            (Kind::Start(tag), Some(row)) if tag.name == "td" || tag.name == "th" => {
                table.has_merged_cells |=
                    tag.attribute("colspan").or(tag.attribute("rowspan")).is_some();
                row.span.end = span.end;
                row.cells.push(Cell { content: span.end..span.end, whole: span });
                is_in_cell = true;
            }
            (Kind::End(name), _) if matches!(&**name, "tr" | "thead" | "tbody" | "table") => {
                is_in_cell = false
            }
            (kind, Some(row)) if is_in_cell => {
                is_in_cell = !matches!(kind, Kind::End(name) if name == "td" || name == "th");
                row.span.end = span.end;
                let cell = row.cells.last_mut()?;
                cell.whole.end = span.end;
                cell.content.end = if is_in_cell { span.end } else { span.start };
            }
            _ => {}
        }
    }
    if table.rows.is_empty() { None } else { Some(table) }
}

/// "| --- | :-: |", below a header.
pub fn is_rule(line: &str) -> bool {
    line.contains('|') && pattern!(r"^[> ]*\|?(?:\s*:?[-–—]+:?\s*(?:\||$))+$").is_match(line)
}

/// Where each cell's source stands in a row's line.
pub fn cell_spans(line: &str) -> Vec<Range<usize>> {
    let line = line.trim_end();
    let mut spans = Vec::new();
    let mut start = 0;
    // A page's title, pasted as a link's words, often has a bar: "[Tides | Sea Letters](…)".
    let mut links = pattern!(r"\[[^\[\]]*\]\([^\s|]*\)").find_iter(line).peekable();
    for (at, _) in line.match_indices('|').filter(|(at, _)| !line[..*at].ends_with('\\')) {
        // Passes the links that end before this bar.
        while links.next_if(|link| link.end() <= at).is_some() {}
        if links.peek().is_some_and(|link| link.start() < at) {
            continue;
        }
        // A row's opening bar has no cell before it.
        if start > 0 || !line[..at].trim().is_empty() {
            spans.push(start..at);
        }
        start = at + 1;
    }
    if start < line.len() {
        spans.push(start..line.len());
    }
    spans
}
