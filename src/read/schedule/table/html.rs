//! HTML tables inside Markdown.

use std::ops::Range;

use super::row::{Row, RowKind};
use crate::diagnostic::{LineCounter, Place};
use crate::read::schedule::cell::{Cell, Definitions};
use crate::text::{markup, pattern, squeeze};

/// The most rows or columns that one cell may span.
const SPAN: usize = 50;

/// The rows of the table that opens at `start`, and where it stands.
pub fn table(text: &str, start: usize, line: usize) -> Option<(Vec<Row>, Range<usize>)> {
    let source = pattern!(r"(?is)^\s*<table\b.*?(?:</table>|$)").find(&text[start..])?.as_str();
    let mut lines = LineCounter::new(source.as_bytes(), Place::file("").at_line(line));
    let starts: Vec<usize> =
        pattern!(r"(?i)<tr\b").find_iter(source).map(|tag| tag.start()).collect();
    let mut rows: Vec<Row> = Vec::new();
    // Cells that reach down into later rows: their column, and for how many more rows.
    let mut hanging: Vec<(usize, usize, Cell)> = Vec::new();
    for (index, &from) in starts.iter().enumerate() {
        let to = starts.get(index + 1).copied().unwrap_or(source.len());
        let mut above = std::mem::take(&mut hanging).into_iter().peekable();
        let mut cells = Vec::new();
        let cell_tag = pattern!(r"(?i)<t[dh]\b[^>]*>");
        let tags: Vec<_> = cell_tag.find_iter(&source[from..to]).collect();
        let contents = cell_tag.split(&source[from..to]).skip(1);
        for own in tags.iter().zip(contents).map(Some).chain([None]) {
            while let Some((column, rest, cell)) =
                above.next_if(|(column, ..)| *column <= cells.len())
            {
                hanging.extend((rest > 1).then(|| (column, rest - 1, cell.clone())));
                cells.push(cell);
            }
            let Some((tag, content)) = own else { break };
            let span = |name: &str| {
                markup::attribute(tag.as_str(), name)
                    .and_then(|count| count.parse().ok())
                    .unwrap_or(1)
                    .clamp(1, SPAN)
            };
            let content = pattern!(r"(?i)</t[dhr]>").split(content).next().unwrap_or_default();
            let cell = Cell::markdown(&squeeze(content), &Definitions::default());
            hanging.extend(
                (span("rowspan") > 1).then(|| (cells.len(), span("rowspan") - 1, cell.clone())),
            );
            cells.push(cell);
            cells.resize_with(cells.len() + span("colspan") - 1, Cell::default);
        }
        let kind = if rows.is_empty() { RowKind::First } else { RowKind::Plain };
        rows.push(Row {
            line: lines.place(from).line,
            span: start + from..start + to,
            cells,
            kind,
        });
    }
    Some((rows, start..start + source.len()))
}
