//! CSV and its relatives.

use std::cmp::Reverse;

use percent_encoding::percent_decode_str;

use super::header::Holds;
use super::row::Row;
use super::sections;
use crate::diagnostic::{LineCounter, Place};
use crate::limits;
use crate::read::input::Options;
use crate::read::schedule::syntax::cell::Cell;
use crate::text::pattern;
use crate::text::tally::FEW;

/// A header is looked for down to this line.
const LAST_HEADER_LINE: usize = 50;

/// The most pieces that one quoted cell is put together from.
const MOST_PIECES: usize = 50;

/// The delimiter under which the text has the earliest known header, or of equals the widest.
/// A line of prose may well hold a comma and the word "paper", so unless the file `is_called_table`,
/// a header without dates must open it.
pub fn delimiter(head: &str, is_called_table: bool, options: &Options) -> Option<u8> {
    let mut candidates = Vec::new();
    for delimiter in [b'|', b';', b'\t', b','] {
        // A table of one column has no comma, and is read as if it had.
        if delimiter != b',' && !head.as_bytes().contains(&delimiter) {
            continue;
        }
        let mut rows = rows(head, delimiter).unwrap_or_default();
        // Some rows below a header show whether it is one.
        rows.truncate(2 * LAST_HEADER_LINE);
        if let Some(section) = sections::find(&rows, options).first()
            && section.header_row.line <= LAST_HEADER_LINE
            && (is_called_table
                || section.header.holds != Holds::Suggestions
                || section.header_row.line <= FEW)
        {
            let merit = (Reverse(section.header_row.line), section.header_row.filled().count());
            candidates.push((merit, delimiter));
        }
    }
    let (_, best) = candidates.into_iter().max()?;
    Some(best)
}

/// Without blank rows, and without the columns right of the last value. `None` for too many cells.
pub fn rows(text: &str, delimiter: u8) -> Option<Vec<Row>> {
    // Without a quote that is never closed, its row ends with its line.
    let mut text = text.to_owned();
    for at in unclosed_quotes(&text, delimiter) {
        text.replace_range(at..=at, " ");
    }
    let text = text.as_str();
    let width = width(text, delimiter)?;
    let mut reader = reader(text, delimiter);
    let mut lines = LineCounter::new(text.as_bytes(), Place::file("").at_line(1));
    let mut rows = Vec::new();
    let mut record = csv::StringRecord::new();
    let mut start = 0;
    while reader.read_record(&mut record).unwrap_or(false) {
        let end = usize::try_from(reader.position().byte()).unwrap_or(text.len());
        if filled_width(&record) > 0 {
            // The reader passes over empty lines, which are no part of the row.
            start += text[start..end].len() - text[start..end].trim_start_matches('\n').len();
            let blank_at_end = record.len().saturating_sub(width);
            record.truncate(width);
            let cells: Vec<Cell> =
                rejoined(&record, delimiter).iter().map(|field| cell(field)).collect();
            let is_rejoined = cells.len() < record.len();
            rows.push(Row {
                line: lines.place(start).line,
                span: start..end,
                typed_cells: cells.len() + blank_at_end,
                after_strays: if is_rejoined { Vec::new() } else { after_strays(&record) },
                cells,
                ..Row::default()
            });
        }
        start = end;
    }
    Some(rows)
}

/// In `a,b, c,d` the comma before "c" is one of prose, since the others have no space.
fn after_strays(record: &csv::StringRecord) -> Vec<usize> {
    let mut filled: Vec<usize> = (1..record.len()).collect();
    filled.retain(|at| !record[*at].trim().is_empty());
    let mut spaced = filled.clone();
    spaced.retain(|at| record[*at].starts_with(' '));
    if spaced.len() < filled.len() { spaced } else { Vec::new() }
}

fn reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes())
}

/// How many fields there are up to the last that is not blank.
fn filled_width(record: &csv::StringRecord) -> usize {
    record.len() - record.iter().rev().take_while(|field| field.trim().is_empty()).count()
}

/// The columns that are in use. `None` if the rows that are in use have too many cells in them.
fn width(text: &str, delimiter: u8) -> Option<usize> {
    let mut reader = reader(text, delimiter);
    let mut record = csv::StringRecord::new();
    let mut lengths = Vec::new();
    let mut widest = 0;
    while reader.read_record(&mut record).unwrap_or(false) && lengths.len() <= limits::TABLE_ROWS {
        let filled = filled_width(&record);
        if filled > 0 {
            lengths.push(record.len());
            widest = widest.max(filled);
        }
    }
    let cells: usize = lengths.iter().map(|length| widest.min(*length)).sum();
    if cells > limits::CSV_CELLS || lengths.len() > limits::TABLE_ROWS {
        None
    } else {
        Some(widest)
    }
}

fn cell(field: &str) -> Cell {
    if field.is_empty() {
        Cell::default()
    } else if field.contains("notion.so/") || field.contains(".md") {
        Cell::typed(&without_relations(field))
    } else {
        Cell::typed(field)
    }
}

/// Notion's export gives what comes from another table as the path of a private page, after its
/// name or in its place: "People%20<id>/Ida%20Marn%20<id>.md".
fn without_relations(field: &str) -> String {
    let after_name =
        pattern!(r" \((?:https://www\.notion\.so/[^\s()]+\?pvs=21|\S+%20[0-9a-f]{32}\.md)\)");
    let alone = pattern!(r"(?:\S*/)?([^\s/]+)%20[0-9a-f]{32}\.md");
    let name =
        |found: &regex::Captures| percent_decode_str(&found[1]).decode_utf8_lossy().into_owned();
    alone.replace_all(&after_name.replace_all(field, ""), name).into_owned()
}

/// In `a, "b, c"` the space hides the quote from a CSV reader, which then splits the cell.
fn rejoined(record: &csv::StringRecord, delimiter: u8) -> Vec<String> {
    let fields: Vec<&str> = record.iter().collect();
    let mut cells = Vec::with_capacity(fields.len());
    let mut at = 0;
    while at < fields.len() {
        if let Some(last) = closing_field(&fields[at..]) {
            let joined = fields[at..=at + last].join(&char::from(delimiter).to_string());
            let quoted = joined.trim();
            cells.push(quoted[1..quoted.len() - 1].replace("\"\"", "\""));
            at += last + 1;
        } else {
            cells.push(fields[at].trim().to_owned());
            at += 1;
        }
    }
    cells
}

/// If the first field opens a quote after a space: the index of the field that closes it.
fn closing_field(fields: &[&str]) -> Option<usize> {
    let first = fields[0];
    if !first.starts_with(' ') || !first.trim_start().starts_with('"') {
        return None;
    }
    // One quote cannot both open and close.
    let start = if first.trim() == "\"" { 1 } else { 0 };
    (start..fields.len().min(MOST_PIECES)).find(|at| fields[*at].trim_end().ends_with('"'))
}

/// Where each quote stands that opens a cell and is not closed. It would take in the cells and the
/// rows after it, up to some other cell's quote.
pub fn unclosed_quotes(text: &str, delimiter: u8) -> Vec<usize> {
    let bytes = text.as_bytes();
    let ends_cell = |byte: &u8| *byte == delimiter || *byte == b'\n';
    let starts_cell = |at: usize| at == 0 || ends_cell(&bytes[at - 1]);
    let mut unclosed = Vec::new();
    let mut open = None;
    let mut quotes = memchr::memchr_iter(b'"', bytes).peekable();
    while let Some(at) = quotes.next() {
        let Some(start) = open else {
            open = starts_cell(at).then_some(at);
            continue;
        };
        if quotes.next_if_eq(&(at + 1)).is_some() {
            // A doubled quote stands for one.
            continue;
        }
        open = None;
        let is_last = bytes[at + 1..].iter().find(|byte| **byte != b' ').is_none_or(ends_cell);
        // In `"Tides" by Marn`, it closes though the cell goes on.
        if !is_last && (starts_cell(at) || bytes[start..at].contains(&b'\n')) {
            unclosed.push(start);
            open = starts_cell(at).then_some(at);
        }
    }
    unclosed.extend(open);
    unclosed
}

/// The delimiter under which a text with no known header has a column of meeting days.
pub fn delimiter_by_values(head: &str, options: &Options) -> Option<u8> {
    [b'\t', b';', b','].into_iter().find(|delimiter| {
        !sections::find_any(&rows(head, *delimiter).unwrap_or_default(), options).is_empty()
    })
}
