//! Cuts a file's rows into runs that share a header and a term.

use super::header::{Header, Holds};
use super::row::{Row, RowKind};
use crate::config::Column;
use crate::phrase::dates;
use crate::read::input::Options;
use crate::read::schedule::years;
use crate::text::pattern;

pub struct Section<'a> {
    pub header: Header,
    pub header_row: &'a Row,
    /// The last heading or banner above it that names a year.
    pub term: String,
    /// The nearest heading above it.
    pub heading: String,
    pub rows: Vec<&'a Row>,
}

pub fn find<'a>(rows: &'a [Row], options: &Options) -> Vec<Section<'a>> {
    let mut sections: Vec<Section> = Vec::new();
    let (mut term, mut heading) = (String::new(), String::new());
    // Whether the last table was a section, and whether nothing has ended it since.
    let (mut is_last_table, mut is_open) = (false, false);
    for (index, row) in rows.iter().enumerate() {
        is_last_table &= row.kind != RowKind::First;
        is_open =
            row.kind == RowKind::Plain && is_open || row.kind == RowKind::Resumed && is_last_table;
        let Some(first) = row.filled().next() else { continue };
        let open = sections.last().filter(|_| is_open);
        let header = Header::read(row, &rows[index + 1..], options)
            .filter(|header| replaces(header, row, open));
        if let Some(header) = header {
            sections.push(Section {
                header,
                header_row: row,
                term: term.clone(),
                heading: heading.clone(),
                rows: Vec::new(),
            });
            (is_last_table, is_open) = (true, true);
        } else if open.is_some_and(|section| starts_other_table(row, &section.header)) {
            (is_last_table, is_open) = (false, false);
        } else if let Some(open) = open.filter(|section| !is_banner(row, &section.header)) {
            let next = (open.term != term).then(|| Section {
                header: open.header.clone(),
                header_row: open.header_row,
                term: term.clone(),
                heading: heading.clone(),
                rows: Vec::new(),
            });
            sections.extend(next);
            if let Some(section) = sections.last_mut() {
                section.rows.push(row);
            }
        } else {
            // Outside a schedule, only a title row counts: other tables have years of their own.
            let text = row
                .filled()
                .map(crate::read::schedule::cell::Cell::text)
                .collect::<Vec<_>>()
                .join(" ");
            let is_title = open.is_some()
                || sections.is_empty() && index < 5
                || row.filled().all(|cell| cell == first);
            if is_title && years::starts_term(&text, &term) {
                term.clone_from(&text);
            }
            if row.kind == RowKind::Heading {
                heading = text;
            }
        }
    }
    sections
}

/// A header of something else, such as the members' addresses below a schedule.
fn starts_other_table(row: &Row, header: &Header) -> bool {
    let is_header_word = pattern!(
        r"(?i)^(?:(?:first |last |full )?name|members?|e-?mail(?: address)?|phone(?: number)?|address|contact|role|affiliation|total)$"
    );
    let words = row.filled().filter(|cell| is_header_word.is_match(&cell.text())).count();
    let has_date = header
        .position(Column::Date)
        .and_then(|at| dates::find(&row.cells.get(at)?.text()))
        .is_some();
    header.holds != Holds::Library
        && header.position(Column::Stamp).is_none()
        && !has_date
        && row.filled().count() >= 2
        && 2 * words >= row.filled().count()
}

/// Inside a table, a row of data may hold a header's words: "Ida | Reading time".
fn replaces(header: &Header, row: &Row, open: Option<&Section>) -> bool {
    let known = header.telling_columns();
    let is_terse = row.filled().all(|cell| {
        cell.text().split(' ').count() <= 4 && cell.parts.iter().all(|part| part.link.is_none())
    });
    match open {
        _ if row.kind == RowKind::First || header.position(Column::Stamp).is_some() => true,
        None => known >= 2 || header.holds == Holds::Library,
        Some(open) => {
            open.header.holds != Holds::Library
                && known >= 2
                && is_terse
                && 2 * known > row.filled().count()
        }
    }
}

/// A row with one thing to say, which is neither a date nor a paper: "Summer break", "Fall 2025".
fn is_banner(row: &Row, header: &Header) -> bool {
    let mut filled = row.cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty());
    let Some((at, cell)) = filled.next().filter(|_| header.holds != Holds::Library) else {
        return false;
    };
    let text = cell.text();
    let is_date = dates::find(&text).is_some() || dates::from_serial(&text).is_some();
    let is_mapped =
        |at: usize| header.columns.get(at).is_some_and(|column| *column != Column::Ignore);
    filled.all(|(other, _)| !is_mapped(other) && header.columns.get(at) == Some(&Column::Date))
        && match header.columns.get(at) {
            _ if years::is_term(&text) => true,
            Some(Column::Date) => !is_date || text.split(' ').count() > 6,
            Some(Column::Paper | Column::Title | Column::Link | Column::Pmid | Column::Choice) => {
                false
            }
            _ => true,
        }
}
