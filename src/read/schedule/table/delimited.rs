//! CSV and its relatives.

use super::row::Row;
use super::sections;
use crate::diagnostic::{LineCounter, Place};
use crate::read::input::Options;
use crate::read::schedule::cell::Cell;
use crate::text::pattern;

/// The delimiter under which the text has the earliest known header, or of equals the widest.
pub fn delimiter(head: &str, options: &Options) -> Option<u8> {
    let merit = |delimiter: u8| {
        let rows = rows(head, delimiter);
        let header = sections::find(&rows, options).first()?.header_row;
        (header.line <= 50)
            .then(|| (std::cmp::Reverse(header.line), header.filled().count(), delimiter))
    };
    [b'|', b';', b'\t', b','].into_iter().filter_map(merit).max().map(|(.., delimiter)| delimiter)
}

pub fn rows(text: &str, delimiter: u8) -> Vec<Row> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut lines = LineCounter::new(text.as_bytes(), Place::file("").at_line(1));
    let (mut rows, mut record) = (Vec::new(), csv::StringRecord::new());
    let mut start = 0;
    while reader.read_record(&mut record).unwrap_or(false) {
        let end = usize::try_from(reader.position().byte()).unwrap_or(text.len());
        start += text[start..end].len() - text[start..end].trim_start_matches('\n').len();
        let cells = rejoined(&record, delimiter).iter().map(|field| cell(field)).collect();
        rows.push(Row { line: lines.place(start).line, span: start..end, cells, ..Row::default() });
        start = end;
    }
    rows
}

/// Notion's export puts the address of a private page after each name that comes from another table.
fn cell(field: &str) -> Cell {
    if !field.contains("notion.so/") {
        return Cell::typed(field);
    }
    Cell::typed(&pattern!(r" \(https://www\.notion\.so/[^\s()]+\?pvs=21\)").replace_all(field, ""))
}

/// In `a, "b, c"` the space hides the quote from a CSV reader, which then splits the cell.
fn rejoined(record: &csv::StringRecord, delimiter: u8) -> Vec<String> {
    let fields: Vec<&str> = record.iter().collect();
    let mut cells = Vec::with_capacity(fields.len());
    let mut at = 0;
    while at < fields.len() {
        let is_quoted = fields[at].starts_with(' ') && fields[at].trim_start().starts_with('"');
        let closes = |end: &usize| {
            fields[*end].trim_end().ends_with('"') && (*end > at || fields[at].trim().len() > 1)
        };
        let end = (at..fields.len().min(at + 50)).find(|end| is_quoted && closes(end));
        let joined = fields[at..=end.unwrap_or(at)].join(&char::from(delimiter).to_string());
        let joined = joined.trim();
        cells.push(if end.is_some() {
            joined[1..joined.len() - 1].replace("\"\"", "\"")
        } else {
            joined.to_owned()
        });
        at = end.unwrap_or(at) + 1;
    }
    cells
}

/// The line of a row whose open quote took in the rest of the file.
pub fn unclosed_quote(text: &str, rows: &[Row]) -> Option<usize> {
    let is_runaway = |row: &&Row| {
        let source = &text[row.span.clone()];
        source.trim_end().contains('\n') && source.matches('"').count() % 2 == 1
    };
    rows.iter().find(is_runaway).map(|row| row.line)
}
