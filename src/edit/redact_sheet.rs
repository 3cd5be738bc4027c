//! A copy of a downloaded sheet that holds only what may be published.

use std::collections::BTreeMap;
use std::io::Cursor;

use crate::config::Column;
use crate::read::schedule::cell::Cell;
use crate::read::schedule::table::header::Header;
use crate::read::schedule::table::row::Row;
use crate::read::schedule::table::{delimited, sections, workbook};
use crate::read::{Options, detect};
use crate::text::privacy::Allowed;
use crate::text::{encoding, fold, is_among};

/// The sheet as CSV. `None` if it is no schedule.
pub fn redact(bytes: &[u8], options: &Options) -> Option<String> {
    let rows = rows(bytes, options)?;
    let sections = sections::find(&rows, options);
    if sections.is_empty() {
        return None;
    }
    let mut redactor = Redactor { allowed: options.publish.allowed(), voters: BTreeMap::new() };
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    for section in &sections {
        let header = &section.header;
        if !section.term.is_empty() {
            writer.write_record([redactor.allowed.scrub(&section.term)]).ok()?;
        }
        if !is_hidden(section.header_row, header, options) {
            writer.write_record(redactor.record(section.header_row, header, true)).ok()?;
        }
        for row in &section.rows {
            if !is_hidden(row, header, options) {
                writer.write_record(redactor.record(row, header, false)).ok()?;
            }
        }
    }
    String::from_utf8(writer.into_inner().ok()?).ok()
}

/// `None` for what is neither a workbook nor CSV, such as a page that asks to sign in.
fn rows(bytes: &[u8], options: &Options) -> Option<Vec<Row>> {
    if detect::is_workbook(Cursor::new(bytes)) {
        return workbook::rows(bytes).ok();
    }
    let text = encoding::text_of(bytes);
    if detect::is_html(&text) {
        return None;
    }
    delimited::rows(&text, delimited::delimiter(&text, options)?)
}

/// Whether a row is left out for the mark in its Private column.
fn is_hidden(row: &Row, header: &Header, options: &Options) -> bool {
    let mark = header.position(Column::Private).and_then(|at| row.cells.get(at));
    mark.is_some_and(|cell| is_among(&cell.text(), "true yes x 1"))
        && !options.publish.private_events
}

struct Redactor {
    allowed: Allowed,
    /// The number that each voter got. It tells them apart as well as a name does.
    voters: BTreeMap<String, usize>,
}

impl Redactor {
    /// A row's fields, without those of the columns that have no meaning.
    fn record(&mut self, row: &Row, header: &Header, is_header: bool) -> Vec<String> {
        let mut record = Vec::new();
        for (cell, column) in row.cells.iter().zip(&header.columns) {
            if *column != Column::Ignore {
                let field = self.field(cell, *column, is_header);
                // The question that made a name secret is left out, so the header must say so.
                let is_bare_voter =
                    *column == Column::Voter && header.position(Column::Choice).is_none();
                record.push(if is_header && is_bare_voter { "Username".to_owned() } else { field });
            }
        }
        record
    }

    fn field(&mut self, cell: &Cell, column: Column, is_header: bool) -> String {
        match column {
            Column::Voter if !is_header && !cell.is_empty() => {
                let next = self.voters.len() + 1;
                self.voters.entry(fold::compact(&cell.text())).or_insert(next).to_string()
            }
            Column::Stamp if !is_header => String::new(),
            Column::Title | Column::Paper | Column::Choice => {
                self.allowed.scrub_title(&cell.to_typed())
            }
            // Beside a call's link stand its id and its passcode, often with no label.
            Column::Join if !is_header => self.allowed.scrub(&cell.only_links().to_typed()),
            _ => self.allowed.scrub(&cell.to_typed()),
        }
    }
}
