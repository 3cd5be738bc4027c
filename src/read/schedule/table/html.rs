//! HTML tables, in a page or inside Markdown.

use std::ops::Range;

use super::row::{Row, RowKind};
use crate::diagnostic::{LineCounter, Place};
use crate::markup::html::{self, Kind, Tag, Token};
use crate::read::schedule::cell::{Cell, Definitions};
use crate::text::{pattern, squeeze, starts_with_any_case};

/// The most rows or columns that one cell may span.
const SPAN: usize = 50;

/// A cell as it is written, before it is spread over the rows and columns that it spans.
struct Written {
    cell: Cell,
    rows: usize,
    columns: usize,
}

/// The rows of the table that opens at `start` of a Markdown text, and where it stands.
pub fn in_markdown(text: &str, start: usize, line: usize) -> Option<(Vec<Row>, Range<usize>)> {
    let rest = &text[start..];
    let opening = pattern!(r"(?i)^\s*(?:<(?:div|center|figure)\b[^<>]*>\s*)*").find(rest)?;
    if !starts_with_any_case(&rest[opening.end()..], "<table") {
        return None;
    }
    let length = pattern!(r"(?i)</table>").find(rest).map_or(rest.len(), |end| end.end());
    let source = &rest[..length];
    let mut lines = LineCounter::new(source.as_bytes(), Place::file("").at_line(line));
    let mut rows = rows(source, &html::tokens(source), &mut lines);
    for row in &mut rows {
        row.span = start + row.span.start..start + row.span.end;
    }
    Some((rows, start..start + length))
}

/// The rows of one table, whose tokens are from `source`.
pub fn rows(source: &str, tokens: &[Token], lines: &mut LineCounter) -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    let mut hanging = Vec::new();
    for row in tokens.chunk_by(|_, next| opened(next, &["tr", "thead"]).is_none()) {
        let mut written = Vec::new();
        for cell in row.chunk_by(|_, next| opened(next, &["td", "th"]).is_none()) {
            if let Some(tag) = opened(&cell[0], &["td", "th"]) {
                let (rows, columns) = (span(tag, "rowspan"), span(tag, "colspan"));
                written.push(Written { cell: content(source, &cell[1..]), rows, columns });
            }
        }
        if written.is_empty() {
            continue;
        }
        let span = row[0].span.start..row[row.len() - 1].span.end;
        rows.push(Row {
            line: lines.place(span.start).line,
            span,
            cells: spread(written, &mut hanging),
            kind: if rows.is_empty() { RowKind::First } else { RowKind::Plain },
        });
    }
    rows
}

fn opened<'a>(token: &'a Token, names: &[&str]) -> Option<&'a Tag> {
    match &token.kind {
        Kind::Start(tag) if names.contains(&tag.name.as_str()) => Some(tag),
        _ => None,
    }
}

fn span(tag: &Tag, name: &str) -> usize {
    tag.attribute(name).and_then(|count| count.parse().ok()).unwrap_or(1).clamp(1, SPAN)
}

/// People type Markdown into the cells of HTML tables too.
fn content(source: &str, tokens: &[Token]) -> Cell {
    let is_end = |token: &Token| matches!(&token.kind, Kind::End(name) if matches!(name.as_str(), "td" | "th" | "tr"));
    let tokens = &tokens[..tokens.iter().position(is_end).unwrap_or(tokens.len())];
    let (Some(first), Some(last)) = (tokens.first(), tokens.last()) else { return Cell::default() };
    let typed = &source[first.span.start..last.span.end];
    if pattern!(r"\]\(|\*\*|~~|^\s*[*_`]|<(?:https?:|\S+@)").is_match(typed) {
        return Cell::markdown(&squeeze(typed), &Definitions::default());
    }
    Cell::html(typed)
}

/// One cell for each column. `hanging` holds, by column, the cells that reach down into later
/// rows, with the number of rows that each has left.
fn spread(written: Vec<Written>, hanging: &mut Vec<(Cell, usize)>) -> Vec<Cell> {
    let mut cells = Vec::new();
    for own in written {
        take_hanging(&mut cells, hanging);
        if own.rows > 1 {
            hanging.resize_with(hanging.len().max(cells.len() + 1), Default::default);
            hanging[cells.len()] = (own.cell.clone(), own.rows - 1);
        }
        cells.push(own.cell);
        cells.resize_with(cells.len() + own.columns - 1, Cell::default);
    }
    take_hanging(&mut cells, hanging);
    cells
}

fn take_hanging(cells: &mut Vec<Cell>, hanging: &mut [(Cell, usize)]) {
    while let Some((cell, rows_left @ 1..)) = hanging.get_mut(cells.len()) {
        *rows_left -= 1;
        cells.push(cell.clone());
    }
}
