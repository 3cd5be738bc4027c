//! Reads one file, whatever it holds.

use super::detect::{self, Layout};
use super::input::{Input, Options};
use super::records::bibtex::{self, Macros};
use super::records::opening::{self, Opening};
use super::records::{arxiv, json, nbib, ris};
use super::role::Role;
use super::schedule::table;
use super::source::Source;
use super::{calendar, document, unread};
use crate::diagnostic::{LineCounter, Outcome};
use crate::model::{Claims, Format};
use crate::text::extend_unique;

#[derive(Default)]
pub struct Reading {
    pub claims: Claims,
    pub bibtex: bibtex::Shared,
    pub roles: Vec<Role>,
}

/// Reads a file with no help from others.
pub fn read_alone(input: &Input, options: &Options) -> Outcome<Claims> {
    read(input, options, &Macros::new()).map(|reading| reading.claims)
}

pub fn read(input: &Input, options: &Options, macros: &Macros) -> Outcome<Reading> {
    let mut reading = Reading::default();
    let Reading { claims, roles, .. } = &mut reading;
    let source = Source::new(input);
    let mut is_input = false;
    match detect::layout(&source, options) {
        Layout::Workbook => {
            is_input = true;
            roles.extend(table::read_workbook(input, options, claims)?);
        }
        Layout::Delimited(delimiter) => {
            roles.extend(table::read_delimited(input, &source.text, delimiter, options, claims)?);
        }
        Layout::Markdown => {
            roles.push(Role::Markdown);
            roles.extend(document::read(input, &source.text, options, claims)?);
        }
        Layout::Documents => is_input = read_documents(&source, options, macros, &mut reading),
        Layout::Other => {}
    }
    let looks_like_input = is_input || input.is_named || detect::is_named_like_input(&input.name);
    if looks_like_input && reading.roles.is_empty() && reading.claims.warnings.is_empty() {
        reading.claims.warnings.push(unread::nothing_found(&source));
    }
    Ok(reading)
}

/// Reads records and calendars that follow one another. Returns whether any looked like input.
fn read_documents(
    source: &Source,
    options: &Options,
    macros: &Macros,
    reading: &mut Reading,
) -> bool {
    let Reading { claims, roles, .. } = reading;
    let (input, text) = (source.input, &*source.text);
    let mut lines = LineCounter::new(text.as_bytes(), input.place().at_line(1));
    let mut bibtex = bibtex::Reader::new(macros);
    let mut json = json::Reader::new(input.is_named || detect::is_named_like_input(&input.name));
    let mut is_input = false;
    let mut at = 0;
    while let Some((start, opening)) = opening::next(text, at) {
        claims.warnings.extend(unread::stray(&text[at..start], &lines.place(at)));
        let (rest, place) = (&text[start..], lines.place(start));
        let (before, warned) = (claims.records.len(), claims.warnings.len());
        let length = match opening {
            Opening::Bibtex => bibtex.entry(rest, place, claims),
            Opening::Json => json.value(rest, &place, claims),
            Opening::Ris => ris::read(rest, place, claims),
            Opening::Nbib => nbib::read(rest, place, claims),
            Opening::Atom => arxiv::read(rest, &place, claims),
            Opening::Calendar => {
                extend_unique(roles, [Role::Calendar]);
                let length = calendar::syntax::length(rest);
                calendar::read(&source.saved_lines(start..start + length), &place, options, claims);
                length
            }
        };
        is_input |= !matches!(opening, Opening::Json | Opening::Atom);
        if opening == Opening::Json
            && !json.is_recovering()
            && (before, warned) == (claims.records.len(), claims.warnings.len())
        {
            claims.warnings.extend(unread::stray(&rest[..length], &lines.place(start)));
        }
        extend_unique(
            roles,
            claims.records[before..].iter().map(|record| Role::Records(record.format)),
        );
        at = text.ceil_char_boundary(start + length.max(1));
    }
    claims.warnings.extend(unread::stray(&text[at..], &lines.place(at)));
    if !bibtex.is_empty() {
        extend_unique(roles, [Role::Records(Format::Bibtex)]);
    }
    reading.bibtex = bibtex.finish(&mut reading.claims);
    is_input
}
