//! BibTeX and BibLaTeX.

mod crossref;
mod fields;
mod shared;

use std::collections::BTreeSet;
use std::sync::Arc;

use rayon::prelude::*;

pub use crossref::inherit;
pub use shared::{Macros, Shared};

use super::bibtex_syntax::{self, Fault, Token};
use super::opening::{self, Opening};
use crate::diagnostic::Place;
use crate::limits;
use crate::model::{Claims, Format, Record, Work};
use crate::phrase::dates;
use fields::Entry;

pub struct Reader<'a> {
    borrowed: &'a Macros,
    shared: Shared,
    waiting: Vec<Entry>,
    records: Vec<Arc<Record>>,
    /// The undefined macros that have had their warning.
    warned: BTreeSet<String>,
    expanded: usize,
    entries: usize,
}

/// How many entries are converted at a time, in parallel.
const BATCH: usize = 2048;

impl<'a> Reader<'a> {
    pub fn new(borrowed: &'a Macros) -> Self {
        Self {
            borrowed,
            shared: Shared::default(),
            waiting: Vec::new(),
            records: Vec::new(),
            warned: BTreeSet::new(),
            expanded: 0,
            entries: 0,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.entries == 0
    }

    /// Reads the entry that the text starts with, and returns its length.
    pub fn entry(&mut self, text: &str, place: Place, claims: &mut Claims) -> usize {
        self.entries += 1;
        let (parsed, mut length) = bibtex_syntax::entry(text);
        if parsed.fault.is_some() {
            length = next_document(&text[..text.floor_char_boundary(length)]);
        }
        let key = parsed.key.trim().to_owned();
        let mut entry = Entry { place, kind: parsed.kind, key, fields: Vec::new() };
        let mut fault = parsed.fault;
        for (name, tokens) in parsed.fields {
            let is_needed = entry.kind == "string" || fields::is_read(&name);
            match is_needed.then(|| self.expand(&name, &tokens, &entry.place, claims)) {
                Some(Some(value)) if entry.kind == "string" => {
                    drop(self.shared.macros.insert(name, value))
                }
                Some(Some(value)) => entry.fields.push((name, value)),
                Some(None) => fault = Some(Fault::TooLong),
                None => {}
            }
        }
        // What was read before a slip of syntax is sound, if it is enough to know the paper by.
        let is_kept =
            fault.as_ref().is_none_or(|fault| fault.is_slip() && entry.get("title").is_some());
        if let Some(fault) = fault {
            let outcome =
                if is_kept { "some of its fields may be missing" } else { "it is left out" };
            let name = if entry.key.is_empty() {
                format!("@{}", entry.kind)
            } else {
                format!("`{}`", entry.key)
            };
            claims.warn(
                &entry.place,
                format!("the entry {name} {}; {outcome}", fault.cause()),
                fault.remedy(),
            );
        }
        if is_kept && !matches!(entry.kind.as_str(), "string" | "comment" | "preamble" | "set") {
            self.waiting.push(entry);
        }
        if self.waiting.len() == BATCH {
            self.convert();
        }
        length
    }

    /// `None` if the value grows past the limits.
    fn expand(
        &mut self,
        field: &str,
        tokens: &[Token],
        place: &Place,
        claims: &mut Claims,
    ) -> Option<String> {
        let mut value = String::new();
        for token in tokens {
            let name = match token {
                Token::Text(text) => {
                    value.push_str(text);
                    continue;
                }
                Token::Macro(name) => *name,
            };
            let key = name.to_lowercase();
            let known = self.shared.macros.get(&key).or_else(|| self.borrowed.get(&key));
            value.push_str(known.map_or(name, String::as_str));
            self.expanded += known.map_or(0, String::len);
            if known.is_some()
                && (value.len() > limits::MACRO_BYTES || self.expanded > limits::EXPANSION_BYTES)
            {
                return None;
            }
            if known.is_some() || dates::month(&key).is_some() {
                continue;
            }
            self.shared.undefined.insert(key.clone());
            if !fields::is_extra(field) && self.warned.insert(key) {
                let cause = format!(
                    "the macro `{name}` in `{field}` is not defined; its name stands in for it"
                );
                claims.warn(
                    place,
                    cause,
                    "define it with @string in any input file, or put the value in braces",
                );
            }
        }
        Some(value)
    }

    fn convert(&mut self) {
        let convert = |entry: Entry| {
            let parents = ["crossref", "xdata"].iter().filter_map(|name| entry.get(name));
            let parents: Vec<_> = parents
                .flat_map(|keys| keys.split(','))
                .map(|key| key.trim().to_lowercase())
                .collect();
            let key = Some(entry.key.clone()).filter(|key| !key.is_empty());
            let record =
                Record::new(entry.place.clone(), key, Format::Bibtex, fields::work(&entry));
            (Arc::new(record), parents, entry.kind == "xdata")
        };
        for (record, parents, is_lender) in
            self.waiting.par_drain(..).map(convert).collect::<Vec<_>>()
        {
            if !parents.is_empty() {
                self.shared.heirs.push((record.clone(), parents));
            }
            if is_lender { &mut self.shared.lenders } else { &mut self.records }.push(record);
        }
    }

    pub fn finish(mut self, claims: &mut Claims) -> Shared {
        self.convert();
        claims.records.append(&mut self.records);
        self.shared
    }
}

/// Where to go on inside a broken entry: at the next document of any format.
fn next_document(text: &str) -> usize {
    let mut from = text.find('\n').unwrap_or(text.len());
    while let Some((start, opening)) = opening::next(text, from) {
        if opening != Opening::Json || text[..start].ends_with('\n') {
            return start;
        }
        from = start + 1;
    }
    text.len()
}

/// The work of BibTeX fields that arrive already split, as BibBase has them.
pub fn work_of(place: &Place, kind: &str, fields: Vec<(String, String)>) -> Work {
    fields::work(&Entry { place: place.clone(), kind: kind.to_owned(), key: String::new(), fields })
}
