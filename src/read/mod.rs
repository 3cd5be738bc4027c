//! From bytes to claims: one module a format, told apart by `detect`.

pub mod arxiv;
mod bibtex;
pub mod calendar;
pub mod detect;
mod file;
mod front_matter;
pub mod highwire;
mod json;
mod markdown;
mod nbib;
#[cfg(test)]
mod properties;
mod ris;
pub mod table;
mod tagged;
mod unread;
mod xml;

use std::collections::BTreeMap;
use std::sync::Arc;

use jiff::civil::Date;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

pub use file::{MARKDOWN, read_alone};

use crate::config::{Column, Config, Publish};
use crate::diagnostic::{Outcome, Place};
use crate::model::Claims;
use crate::text::dates::Order;
use bibtex::Macros;
use file::Reading;

/// A file to read.
#[derive(Clone)]
pub struct Input {
    /// Its path from the site's root, with forward slashes.
    pub name: Arc<str>,
    pub bytes: Arc<Vec<u8>>,
    /// Named by the user, not found by a scan.
    pub is_named: bool,
    /// Of all the above.
    pub digest: u64,
}

impl Input {
    pub fn new(name: &str, bytes: Arc<Vec<u8>>, is_named: bool) -> Self {
        let seed = crate::text::fold::stable_hash(name) ^ u64::from(is_named);
        Self {
            digest: xxhash_rust::xxh3::xxh3_64_with_seed(&bytes, seed),
            name: name.into(),
            bytes,
            is_named,
        }
    }

    fn place(&self) -> Place {
        Place::file(self.name.clone())
    }
}

/// All that readers depend on besides a file's name and bytes.
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    pub date_order: Option<Order>,
    pub columns: BTreeMap<String, Column>,
    pub publish: Publish,
    /// Where endless series stop.
    pub horizon: Date,
    /// Occurrences outside `from..to` are not needed.
    pub from: Option<Date>,
    pub to: Option<Date>,
}

impl Options {
    pub fn new(config: &Config, today: Date) -> Self {
        Self {
            date_order: config.date_order,
            columns: config.columns.clone(),
            publish: config.publish,
            horizon: today.saturating_add(jiff::Span::new().days(config.horizon_days)),
            from: None,
            to: None,
        }
    }
}

/// What was made of one file, for `check --list`.
pub struct FileUse {
    pub name: Arc<str>,
    pub formats: Vec<&'static str>,
    /// Of its latest row or event.
    pub last_day: Option<Date>,
}

impl FileUse {
    pub fn has_schedule(&self) -> bool {
        self.formats.contains(&table::SCHEDULE)
    }

    /// Whether it may hold private fields, and so is never published as a file.
    pub fn holds_data(&self) -> bool {
        self.formats.first().is_some_and(|format| *format != file::MARKDOWN)
            || self.formats.is_empty() && detect::is_named_like_records(&self.name)
    }
}

/// The readings of the last run, by content.
#[derive(Default)]
pub struct Cache {
    options: Option<Options>,
    readings: FxHashMap<u64, Arc<Reading>>,
}

/// Macros may be defined by way of macros from yet another file.
const MACRO_ROUNDS: usize = 3;

pub fn read_all(
    inputs: &[Input],
    options: &Options,
    cache: &mut Cache,
) -> Outcome<(Claims, Vec<FileUse>)> {
    if cache.options.as_ref() != Some(options) {
        *cache = Cache { options: Some(options.clone()), ..Cache::default() };
    }
    let mut used = FxHashMap::default();
    let mut borrowed = vec![Macros::new(); inputs.len()];
    let mut readings = Vec::new();
    for _ in 0..=MACRO_ROUNDS {
        let read = |(input, macros): (&Input, &Macros)| {
            let key = cache_key(input, macros);
            let known = used.get(&key).or_else(|| cache.readings.get(&key)).cloned();
            known
                .map_or_else(|| file::read(input, options, macros).map(Arc::new), Ok)
                .map(|found| (key, found))
        };
        let round: Vec<Outcome<_>> = inputs.par_iter().zip(&borrowed).map(read).collect();
        let round = round.into_iter().collect::<Outcome<Vec<_>>>()?;
        used.extend(round.iter().cloned());
        readings = round.into_iter().map(|(_, reading)| reading).collect();
        if !lend_macros(&readings, &mut borrowed) {
            break;
        }
    }
    cache.readings = used;
    let uses = inputs.iter().zip(&readings).map(|(input, reading)| FileUse {
        name: input.name.clone(),
        formats: reading.formats.clone(),
        last_day: reading
            .claims
            .meetings
            .iter()
            .map(|meeting| meeting.start.day(&jiff::tz::TimeZone::UTC))
            .max(),
    });
    Ok((gather(&readings), uses.collect()))
}

fn cache_key(input: &Input, macros: &Macros) -> u64 {
    use std::hash::{Hash, Hasher};
    let mut hasher = xxhash_rust::xxh3::Xxh3Default::new();
    (input.digest, macros).hash(&mut hasher);
    hasher.finish()
}

/// Gives each file the macros it lacks and another defines. Returns whether any changed.
fn lend_macros(readings: &[Arc<Reading>], borrowed: &mut [Macros]) -> bool {
    let mut changed = false;
    for (reading, macros) in readings.iter().zip(borrowed) {
        let wanted: Vec<String> =
            reading.bibtex.undefined.iter().chain(macros.keys()).cloned().collect();
        for name in wanted {
            if let Some(value) = readings.iter().find_map(|other| other.bibtex.macros.get(&name)) {
                changed |= macros.insert(name, value.clone()).as_ref() != Some(value);
            }
        }
    }
    changed
}

fn gather(readings: &[Arc<Reading>]) -> Claims {
    let mut all = Claims::default();
    for Reading { claims, .. } in readings.iter().map(Arc::as_ref) {
        all.records.extend_from_slice(&claims.records);
        all.meetings.extend_from_slice(&claims.meetings);
        all.proposals.extend_from_slice(&claims.proposals);
        all.documents.extend_from_slice(&claims.documents);
        all.warnings.extend_from_slice(&claims.warnings);
    }
    bibtex::inherit(readings.iter().map(|reading| &reading.bibtex), &mut all);
    all
}
