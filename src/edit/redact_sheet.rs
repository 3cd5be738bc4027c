//! A copy of a downloaded sheet that holds only what may be published.

use std::collections::BTreeMap;
use std::io::Cursor;

use crate::privacy::Policy;
use crate::read::meaning::{FormPart, Meaning};
use crate::read::schedule::cut::tables;
use crate::read::schedule::syntax::cell::Cell;
use crate::read::schedule::syntax::table::header::Header;
use crate::read::schedule::syntax::table::row::Row;
use crate::read::schedule::syntax::table::{delimited, sections, workbook};
use crate::read::schedule::values::keys;
use crate::read::{Options, detect};
use crate::text::encoding;

/// The sheet as CSV. `None` if it is no schedule.
pub fn redact(rows: &[Row], options: &Options) -> Option<String> {
    let sections = sections::find(rows, options);
    if sections.is_empty() {
        return None;
    }
    let mut redactor = Redactor { policy: &options.policy, voters: BTreeMap::new() };
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    for section in &sections {
        let header = &section.header;
        if !section.term.is_empty() {
            writer.write_record([redactor.policy.scrub(&section.term)]).ok()?;
        }
        writer.write_record(redactor.record(&section.header_row.cells, header, true)).ok()?;
        for (row, cells) in section.rows.iter().zip(tables::trusted_cells(section)) {
            let is_marked = keys::sort(tables::fields(section, cells.clone()), options).is_hidden;
            if !is_marked && !row.is_withheld(options) {
                writer.write_record(redactor.record(&cells, header, false)).ok()?;
            }
        }
    }
    String::from_utf8(writer.into_inner().ok()?).ok()
}

/// `None` for what is neither a workbook nor CSV, such as a page that asks to sign in.
pub fn rows(bytes: &[u8], options: &Options) -> Option<Vec<Row>> {
    if detect::is_workbook(Cursor::new(bytes)) {
        return workbook::rows(bytes).ok();
    }
    let text = encoding::text_of_table(bytes);
    if detect::is_html(&text) {
        return None;
    }
    delimited::rows(&text, delimited::delimiter(&text, true, options)?)
}

struct Redactor<'a> {
    policy: &'a Policy,
    /// The number that each voter got. It tells them apart as well as a name does.
    voters: BTreeMap<String, usize>,
}

impl Redactor<'_> {
    /// A row's fields, without those of the columns that have no meaning.
    fn record(&mut self, cells: &[Cell], header: &Header, is_header: bool) -> Vec<String> {
        let mut record = Vec::new();
        for (at, (cell, column)) in cells.iter().zip(&header.columns).enumerate() {
            let is_further_voter =
                *column == Meaning::Form(FormPart::Voter) && header.position(*column) != Some(at);
            if *column != Meaning::Ignore && !is_further_voter {
                record.push(self.field(cell, *column, is_header));
            }
        }
        record
    }

    fn field(&mut self, cell: &Cell, column: Meaning, is_header: bool) -> String {
        match column {
            // The question that made a name secret is left out, so the header must say so.
            Meaning::Form(FormPart::Voter) if is_header => "Username".to_owned(),
            Meaning::Form(FormPart::Voter) if !cell.is_empty() => {
                let next = self.voters.len() + 1;
                self.voters.entry(cell.text()).or_insert(next).to_string()
            }
            Meaning::Form(FormPart::Stamp) if !is_header => String::new(),
            Meaning::Title | Meaning::Paper | Meaning::Form(FormPart::Choice) => {
                self.policy.scrub_title(&cell.to_typed())
            }
            // Beside a call's link stand its id and its passcode, often with no label.
            Meaning::Join if !is_header => self.policy.scrub(&cell.only_links().to_typed()),
            _ if is_header => self.policy.scrub_title(&cell.to_typed()),
            _ => self.policy.scrub(&cell.to_typed()),
        }
    }
}
