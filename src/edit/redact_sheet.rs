//! A copy of a downloaded sheet that holds only what may be published.

use std::collections::BTreeMap;
use std::io::Cursor;

use crate::config::Column;
use crate::read::schedule::table::delimited::{delimiter, rows};
use crate::read::schedule::table::{sections, workbook};
use crate::read::{Options, detect};
use crate::text::{encoding, fold, is_among};

/// The sheet as CSV. `None` if it is no schedule.
pub fn redact(bytes: &[u8], options: &Options) -> Option<String> {
    let rows = if detect::is_workbook(Cursor::new(bytes)) {
        workbook::rows(bytes).ok()?
    } else {
        let text = encoding::text_of(bytes);
        rows(&text, delimiter(&text, options).filter(|_| !detect::is_html(&text))?)
    };
    let sections = sections::find(&rows, options);
    let allowed = options.publish.allowed();
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    let mut voters = BTreeMap::new();
    for section in &sections {
        if !section.term.is_empty() {
            writer.write_record([allowed.scrub(&section.term)]).ok()?;
        }
        for row in std::iter::once(&section.header_row).chain(&section.rows) {
            let is_private =
                section.header.position(Column::Private).and_then(|at| row.cells.get(at));
            if is_private.is_some_and(|cell| is_among(&cell.text(), "true yes x 1"))
                && !options.publish.private_events
            {
                continue;
            }
            let cells = row
                .cells
                .iter()
                .zip(&section.header.columns)
                .filter(|(_, column)| **column != Column::Ignore);
            let mut record = Vec::new();
            for (cell, column) in cells {
                let is_header = std::ptr::eq(*row, section.header_row);
                record.push(match column {
                    // A number tells voters apart as well as a name does.
                    Column::Voter if !is_header && !cell.is_empty() => {
                        let next = voters.len() + 1;
                        voters.entry(fold::compact(&cell.text())).or_insert(next).to_string()
                    }
                    Column::Stamp if !is_header => String::new(),
                    Column::Title | Column::Paper | Column::Choice => {
                        allowed.scrub_title(&cell.to_typed())
                    }
                    // Beside a call's link stand its id and its passcode, often with no label.
                    Column::Join if !is_header => allowed.scrub(&cell.only_links().to_typed()),
                    _ => allowed.scrub(&cell.to_typed()),
                });
            }
            writer.write_record(record).ok()?;
        }
    }
    String::from_utf8(writer.into_inner().ok()?).ok().filter(|_| !sections.is_empty())
}
