//! Lets entries inherit by `crossref` and `xdata`, also from other files.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::shared::Shared;
use crate::model::{Claims, Format, Kind, Record, Work};

/// The longest chain of parents that is followed, which also ends cycles.
const GENERATIONS: usize = 4;
/// The most parents that are followed in one generation.
const MOST_PARENTS: usize = 16;

/// Completes each record from its parents, and moves the volumes among those to `claims.parents`.
pub fn inherit<'a>(files: impl Iterator<Item = &'a Shared> + Clone, claims: &mut Claims) {
    let heirs = files.clone().flat_map(|file| &file.heirs);
    let parent_keys: FxHashMap<_, _> =
        heirs.map(|(record, keys)| (Arc::as_ptr(record), keys.as_slice())).collect();
    if parent_keys.is_empty() {
        return;
    }
    let records = std::mem::take(&mut claims.records);
    let mut family =
        Family { parent_keys, by_key: FxHashMap::default(), lending: FxHashSet::default() };
    for record in records.iter().chain(files.flat_map(|file| &file.lenders)) {
        if record.format == Format::Bibtex
            && let Some(key) = &record.key
        {
            family.by_key.entry(key.to_lowercase()).or_default().push(record);
        }
    }
    let mut completed = Vec::with_capacity(records.len());
    for record in &records {
        completed.push(family.completed(record, claims));
    }
    (claims.parents, claims.records) =
        completed.into_iter().partition(|record| family.is_lending_volume(record));
}

/// Which entries inherit from which. All keys are in lower case.
struct Family<'a> {
    /// The keys that each heir names. An heir is known by its address, since keys may repeat.
    parent_keys: FxHashMap<*const Record, &'a [String]>,
    by_key: FxHashMap<String, Vec<&'a Arc<Record>>>,
    /// The keys of the entries that were inherited from so far.
    lending: FxHashSet<String>,
}

impl<'a> Family<'a> {
    /// The record with the fields of its parents, their parents, and so on.
    fn completed(&mut self, record: &'a Arc<Record>, claims: &mut Claims) -> Arc<Record> {
        let mut work: Option<Work> = None;
        let mut generation = vec![record];
        for _ in 0..GENERATIONS {
            generation = self.parents(&generation, record, claims);
            for parent in &generation {
                take_fields(work.get_or_insert_with(|| Work::clone(&record.work)), &parent.work);
            }
        }
        match work {
            Some(work) => {
                Arc::new(Record::new(record.place.clone(), record.key.clone(), record.format, work))
            }
            None => record.clone(),
        }
    }

    /// The generation above `heirs` in the ancestry of `record`, which is warned of any that is missing.
    fn parents(
        &mut self,
        heirs: &[&Arc<Record>],
        record: &Record,
        claims: &mut Claims,
    ) -> Vec<&'a Arc<Record>> {
        let mut parents = Vec::new();
        let keys = heirs.iter().filter_map(|heir| self.parent_keys.get(&Arc::as_ptr(heir)));
        for key in keys.copied().flatten().take(MOST_PARENTS) {
            if let Some(namesakes) = self.by_key.get(key) {
                parents.extend(nearest(namesakes, record));
                self.lending.insert(key.clone());
            } else {
                let cause =
                    format!("the entry `{key}`, which this one inherits from, is in no input");
                let remedy = "add the file that holds it, or fill in the missing fields";
                claims.warn(&record.place, cause, remedy);
            }
        }
        parents
    }

    /// Whether a record is there for the papers in it, and is no paper itself.
    fn is_lending_volume(&self, record: &Record) -> bool {
        let work = &record.work;
        let is_volume =
            work.kind == Kind::Proceedings || work.authors.is_empty() && work.kind != Kind::Article;
        is_volume
            && record.key.as_ref().is_some_and(|key| self.lending.contains(&key.to_lowercase()))
    }
}

/// Of the entries with one key, one in the heir's own file if there is any. Content settles ties.
fn nearest<'a>(namesakes: &[&'a Arc<Record>], heir: &Record) -> Option<&'a Arc<Record>> {
    namesakes
        .iter()
        .copied()
        .min_by_key(|parent| (parent.place.file != heir.place.file, parent.fingerprint))
}

/// Identifiers are not inherited: a volume's DOI is not its papers'.
fn take_fields(heir: &mut Work, parent: &Work) {
    let is_volume =
        parent.authors.is_empty() || matches!(parent.kind, Kind::Book | Kind::Proceedings);
    let volume_title =
        (is_volume && !parent.title.is_empty()).then(|| parent.title.plain().to_owned());
    heir.fill_from(&Work {
        venue: parent.venue.clone().or(volume_title),
        event: parent.event.clone(),
        year: parent.year,
        volume: parent.volume.clone(),
        issue: parent.issue.clone(),
        publisher: parent.publisher.clone(),
        ..Work::default()
    });
    if heir.authors.is_empty() && matches!(parent.kind, Kind::Book | Kind::Other) {
        heir.authors.clone_from(&parent.authors);
    }
}
