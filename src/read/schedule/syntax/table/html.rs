//! HTML tables, in a page or inside Markdown.

use std::ops::Range;

use super::row::{Row, RowKind};
use crate::diagnostic::{LineCounter, Place};
use crate::markup::html::{self, Kind, Tag, Token};
use crate::phrase::dates;
use crate::privacy::hidden_html;
use crate::read::schedule::syntax::cell::{Cell, Definitions};
use crate::text::{pattern, squeeze, starts_with_any_case};

/// The most rows or columns that one cell may span.
const WIDEST_SPAN: usize = 50;

/// How far before a table the elements around it may open.
const WRAPPER_BYTES: usize = 1024;

/// A cell as it is written, before it is spread over the rows and columns that it spans.
struct Written {
    cell: Cell,
    rows: usize,
    columns: usize,
}

/// A cell that reaches down into later rows.
#[derive(Default)]
struct Hanging {
    cell: Cell,
    rows_left: usize,
}

/// The rows of the table that opens at `start` of a Markdown text, and where it stands.
pub fn in_markdown(text: &str, start: usize, line: usize) -> Option<(Vec<Row>, Range<usize>)> {
    let rest = &text[start..];
    // Wrappers such as `<div class="wide">` may come first.
    let opening = pattern!(r"(?i)^\s*(?:<(?:div|center|figure)\b[^<>]*>\s*)*")
        .find(&rest[..rest.floor_char_boundary(WRAPPER_BYTES)])?;
    if !starts_with_any_case(&rest[opening.end()..], "<table") {
        return None;
    }
    let length = pattern!(r"(?i)</table>").find(rest).map_or(rest.len(), |end| end.end());
    // The wrappers end after the table, and were judged with the whole text.
    let (wrappers, table) = rest[..length].split_at(opening.end());
    let source = &format!("{wrappers}{}", hidden_html::blanked(table));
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
    // Each chunk runs up to the next opening tag, since closing tags may be left out.
    for row in tokens.chunk_by(|_, next| opened(next, &["tr", "thead"]).is_none()) {
        let mut written = Vec::new();
        for cell in row.chunk_by(|_, next| opened(next, &["td", "th"]).is_none()) {
            if let Some(tag) = opened(&cell[0], &["td", "th"]) {
                let rows = spanned(tag, "rowspan");
                let columns = spanned(tag, "colspan");
                let mut cell = content(source, &cell[1..]);
                cell.is_struck |=
                    tag.is_struck() || opened(&row[0], &["tr"]).is_some_and(Tag::is_struck);
                written.push(Written { cell, rows, columns });
            }
        }
        if written.is_empty() {
            continue;
        }
        let span = row[0].span.start..row[row.len() - 1].span.end;
        let cells = spread(written, &mut hanging);
        rows.push(Row {
            line: lines.place(span.start).line,
            span,
            typed_cells: cells.len(),
            after_strays: Vec::new(),
            cells,
            kind: if rows.is_empty() { RowKind::First } else { RowKind::Plain },
            is_hidden: false,
        });
    }
    rows
}

/// Whether a table has no header, and spreads each entry over several rows: the date, and beside or
/// below it one value a row. Or each row is a card: one cell with several lines, and perhaps a photo.
/// Its cells are then read as the lines of a page.
pub fn spreads_entries(source: &str, tokens: &[Token]) -> bool {
    /// So many rows show it.
    const SAMPLE: usize = 8;
    let mut rows: Vec<Vec<String>> = Vec::new();
    for row in tokens.chunk_by(|_, next| opened(next, &["tr"]).is_none()).take(SAMPLE + 1) {
        let cells = row.chunk_by(|_, next| opened(next, &["td", "th"]).is_none());
        let cells = cells.filter(|cell| opened(&cell[0], &["td", "th"]).is_some());
        let texts = cells.map(|cell| content(source, &cell[1..]).lines());
        rows.push(
            texts.map(|text| text.trim().to_owned()).filter(|text| !text.is_empty()).collect(),
        );
    }
    rows.retain(|row| !row.is_empty());
    let is_dated = |row: &Vec<String>| {
        dates::earliest(&row[0]).is_some_and(|date| !date.order_is_open || date.year.is_some())
    };
    let is_card = |row: &Vec<String>| row.len() == 1 && row[0].contains('\n') && is_dated(row);
    if rows.first().is_some_and(is_card) && rows.iter().all(|row| row.len() == 1) {
        return true;
    }
    let (dated, others): (Vec<_>, Vec<_>) = rows.iter().partition(|row| is_dated(row));
    let is_labelled = |row: &&Vec<String>| row.len() == 2 && row[0].ends_with([':', '：']);
    let first_cell = tokens.iter().find_map(|token| opened(token, &["td", "th"]));
    let spans_rows = first_cell.is_some_and(|tag| spanned(tag, "rowspan") > 1);
    // All of a line is published, so a row must have no cell to spare.
    rows.first().is_some_and(is_dated)
        && dated.len() >= 2
        && dated.iter().all(|row| row.len() <= 2)
        && others.len() >= dated.len()
        && others.iter().all(|row| is_labelled(row) || spans_rows && row.len() == 1)
}

/// The tag, if the token opens an element with one of these names.
fn opened<'a>(token: &'a Token, names: &[&str]) -> Option<&'a Tag> {
    match &token.kind {
        Kind::Start(tag) if names.contains(&tag.name.as_str()) => Some(tag),
        _ => None,
    }
}

/// How many rows or columns a cell takes, by the attribute of this name.
fn spanned(tag: &Tag, name: &str) -> usize {
    tag.attribute(name).and_then(|count| count.parse().ok()).unwrap_or(1).clamp(1, WIDEST_SPAN)
}

/// People type Markdown into the cells of HTML tables too.
fn content(source: &str, tokens: &[Token]) -> Cell {
    let tokens = &tokens[..tokens.iter().position(ends_cell).unwrap_or(tokens.len())];
    let (Some(first), Some(last)) = (tokens.first(), tokens.last()) else { return Cell::default() };
    let typed = &source[first.span.start..last.span.end];
    // A link, "**", "~~", a leading "*", "_" or "`", or "<https://…>"
    if pattern!(r"\]\(|\*\*|~~|^\s*[*_`]|<(?:https?:|\S+@)").is_match(typed) {
        return Cell::markdown(&squeeze(typed), &Definitions::default());
    }
    Cell::html(typed)
}

fn ends_cell(token: &Token) -> bool {
    matches!(&token.kind, Kind::End(name) if matches!(name.as_str(), "td" | "th" | "tr"))
}

/// One cell for each column. `hanging` is by column, and is kept from row to row.
fn spread(written: Vec<Written>, hanging: &mut Vec<Hanging>) -> Vec<Cell> {
    let mut cells = Vec::new();
    for own in written {
        take_hanging(&mut cells, hanging);
        if own.rows > 1 {
            hanging.resize_with(hanging.len().max(cells.len() + own.columns), Default::default);
            for column in &mut hanging[cells.len()..cells.len() + own.columns] {
                *column = Hanging { cell: Cell::default(), rows_left: own.rows - 1 };
            }
            hanging[cells.len()].cell = own.cell.clone();
        }
        cells.push(own.cell);
        cells.resize_with(cells.len() + own.columns - 1, Cell::default);
    }
    take_hanging(&mut cells, hanging);
    cells
}

/// Fills the next columns for as long as a cell from above reaches into them.
fn take_hanging(cells: &mut Vec<Cell>, hanging: &mut [Hanging]) {
    while let Some(above) = hanging.get_mut(cells.len())
        && above.rows_left > 0
    {
        above.rows_left -= 1;
        cells.push(above.cell.clone());
    }
}
