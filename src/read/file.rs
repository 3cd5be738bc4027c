//! Reads one file, whatever it holds.

use super::bibtex::{self, Macros};
use super::detect::{self, Layout, Opening};
use super::{Input, Options, arxiv, calendar, json, markdown, nbib, ris, table, unread};
use crate::diagnostic::{LineCounter, Outcome};
use crate::model::Claims;
use crate::text::{encoding, extend_unique};

pub const MARKDOWN: &str = "Markdown";

#[derive(Default)]
pub struct Reading {
    pub claims: Claims,
    pub bibtex: bibtex::Shared,
    pub formats: Vec<&'static str>,
}

/// Reads a file with no help from others.
pub fn read_alone(input: &Input, options: &Options) -> Outcome<Claims> {
    read(input, options, &Macros::new()).map(|reading| reading.claims)
}

pub fn read(input: &Input, options: &Options, macros: &Macros) -> Outcome<Reading> {
    let mut reading = Reading::default();
    let Reading { claims, formats, .. } = &mut reading;
    let bytes = encoding::normalise(&input.bytes);
    let mut is_input = false;
    match detect::layout(&input.name, &input.bytes, &bytes, options) {
        Layout::Workbook => {
            is_input = true;
            formats.extend(table::read_workbook(input, options, claims)?);
        }
        Layout::Delimited(delimiter) => {
            formats.extend(table::read_delimited(
                input,
                &encoding::decode(&bytes),
                delimiter,
                options,
                claims,
            )?);
        }
        Layout::Markdown => {
            formats.push(MARKDOWN);
            formats.extend(markdown::read(input, &encoding::decode(&bytes), options, claims)?);
        }
        Layout::Documents => {
            is_input = read_documents(input, &bytes, options, macros, &mut reading)
        }
        Layout::Other => {}
    }
    let looks_like_input = is_input || input.is_named || detect::is_named_like_input(&input.name);
    if looks_like_input && reading.formats.is_empty() && reading.claims.warnings.is_empty() {
        reading.claims.warnings.push(unread::nothing_found(input, &bytes));
    }
    Ok(reading)
}

/// Reads records and calendars that follow one another. Returns whether any looked like input.
fn read_documents(
    input: &Input,
    bytes: &[u8],
    options: &Options,
    macros: &Macros,
    reading: &mut Reading,
) -> bool {
    let Reading { claims, formats, .. } = reading;
    let mut lines = LineCounter::new(bytes, input.place().at_line(1));
    let mut bibtex = bibtex::Reader::new(macros);
    let mut json = json::Reader::new(input.is_named || detect::is_named_like_input(&input.name));
    let mut is_input = false;
    let mut at = 0;
    while let Some((start, opening)) = detect::next_opening(bytes, at) {
        claims.warnings.extend(unread::stray(&bytes[at..start], &lines.place(at)));
        let (rest, place) = (&bytes[start..], lines.place(start));
        let (before, warned) = (claims.records.len(), claims.warnings.len());
        let length = match opening {
            Opening::Bibtex => bibtex.entry(rest, place, claims),
            Opening::Json => json.value(rest, &place, claims),
            Opening::Ris => ris::read(rest, place, claims),
            Opening::Nbib => nbib::read(rest, place, claims),
            Opening::Atom => arxiv::read(rest, &place, claims),
            Opening::Calendar => {
                extend_unique(formats, ["calendar"]);
                calendar::read(rest, &place, options, claims)
            }
        };
        is_input |= !matches!(opening, Opening::Json | Opening::Atom);
        if opening == Opening::Json
            && !json.is_recovering()
            && (before, warned) == (claims.records.len(), claims.warnings.len())
        {
            claims.warnings.extend(unread::stray(&rest[..length], &lines.place(start)));
        }
        extend_unique(formats, claims.records[before..].iter().map(|record| record.format.name()));
        at = start + length.max(1);
    }
    claims.warnings.extend(unread::stray(&bytes[at.min(bytes.len())..], &lines.place(at)));
    if !bibtex.is_empty() {
        extend_unique(formats, ["BibTeX"]);
    }
    reading.bibtex = bibtex.finish(&mut reading.claims);
    is_input
}
