//! Gives a tab that was downloaded as CSV the links that only its workbook has.
//!
//! A workbook does not say which of its tabs an address names, and its others may be private. So all
//! text comes from the CSV, and a link only from the tab that has the same words in the same places.

use std::collections::BTreeMap;

use crate::read::schedule::cell::Cell;
use crate::read::schedule::table::row::Row;
use crate::read::schedule::table::workbook;
use crate::text::encoding;

/// Linked cells as they would be typed, by line and column from 0.
type Links = BTreeMap<(usize, usize), String>;

/// What one tab has in common with the CSV.
#[derive(Default, PartialEq)]
struct Likeness {
    /// How many of its cells the CSV has too.
    agreeing: usize,
    links: Links,
}

/// The CSV with its links. `Err` holds the cause.
pub fn add(csv: &[u8], workbook: &[u8]) -> Result<Vec<u8>, String> {
    let text = encoding::text_of(csv);
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(text.as_bytes());
    let mut lines: Vec<Vec<String>> = Vec::new();
    for record in reader.records() {
        lines.push(record.map_err(|error| error.to_string())?.iter().map(str::to_owned).collect());
    }
    let rows = workbook::rows(workbook)
        .map_err(|cause| format!("its workbook cannot be read ({cause})"))?;
    let Some(links) = links_of_same_tab(&rows, &lines) else {
        return Err("no one tab of its workbook is the same as its CSV".to_owned());
    };
    if links.is_empty() {
        return Ok(csv.to_vec());
    }
    for ((line, column), typed) in links {
        lines[line][column] = typed;
    }
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    for line in lines {
        writer.write_record(line).map_err(|error| error.to_string())?;
    }
    writer.into_inner().map_err(|error| error.to_string())
}

/// `None` if no tab is like the CSV, or if those most like it differ in their links.
fn links_of_same_tab(rows: &[Row], lines: &[Vec<String>]) -> Option<Links> {
    // Each tab follows a heading, which has no line.
    let mut tabs: Vec<Likeness> =
        rows.split(|row| row.line == 0).map(|tab| compare(tab, lines)).collect();
    let best = tabs.iter().map(|tab| tab.agreeing).max().unwrap_or(0);
    tabs.retain(|tab| tab.agreeing == best);
    tabs.dedup();
    if best == 0 || tabs.len() != 1 {
        return None;
    }
    Some(tabs.remove(0).links)
}

/// A tab has nothing in common with a CSV that lacks one of its linked cells.
fn compare(tab: &[Row], lines: &[Vec<String>]) -> Likeness {
    let mut likeness = Likeness::default();
    for row in tab {
        for (column, cell) in row.cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
            let field = lines.get(row.line - 1).and_then(|line| line.get(column));
            let plain = field.map(|field| Cell::typed(field)).unwrap_or_default();
            let agrees = !plain.is_empty() && plain.text() == cell.text();
            if agrees {
                likeness.agreeing += 1;
            }
            if cell.links().next().is_some() && plain.links().next().is_none() {
                if !agrees {
                    return Likeness::default();
                }
                likeness.links.insert((row.line - 1, column), cell.to_typed());
            }
        }
    }
    likeness
}
