//! From files to claims. `detect` tells what a file holds, and `file` hands it to its reader.

pub mod calendar;
mod data;
pub mod detect;
mod document;
mod file;
mod front_matter;
mod gather;
mod input;
mod left_out;
pub mod old_site;
#[cfg(test)]
mod properties;
mod reading_lists;
pub mod records;
mod role;
pub mod schedule;
pub mod source;
mod unread;
mod xml;

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

pub use file::read_alone;
pub use gather::Read;
pub use input::{Input, Options, REMOTE_FOLDER, is_at_or_below};
pub use role::{FileUse, Role};

use crate::diagnostic::Outcome;
use file::Reading;
use records::bibtex::Macros;

/// The readings of the last run, by content.
#[derive(Default)]
pub struct Cache {
    options: Option<Options>,
    readings: FxHashMap<u64, Arc<Reading>>,
}

/// Macros may be defined by way of macros from yet another file.
const MACRO_ROUNDS: usize = 3;

pub fn read_all(inputs: &[Input], options: &Options, cache: &mut Cache) -> Outcome<Read> {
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
            (key, known.unwrap_or_else(|| Arc::new(file::read(input, options, macros))))
        };
        let round: Vec<_> = inputs.par_iter().zip(&borrowed).map(read).collect();
        used.extend(round.iter().cloned());
        readings = round.into_iter().map(|(_, reading)| reading).collect();
        if !lend_macros(&readings, &mut borrowed) {
            break;
        }
    }
    cache.readings = used;
    gather::gather(inputs, &readings, options)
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
