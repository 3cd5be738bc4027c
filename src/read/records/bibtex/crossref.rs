//! Lets entries inherit by `crossref` and `xdata`, also from other files.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::shared::Shared;
use crate::model::{Claims, Format, Kind, Record, Work};

/// The longest chain of parents that is followed, which also ends cycles.
const GENERATIONS: usize = 4;

pub fn inherit<'a>(files: impl Iterator<Item = &'a Shared> + Clone, claims: &mut Claims) {
    let heirs = files.clone().flat_map(|file| &file.heirs);
    let parent_keys: FxHashMap<_, _> =
        heirs.map(|(record, keys)| (Arc::as_ptr(record), keys)).collect();
    if parent_keys.is_empty() {
        return;
    }
    let records = std::mem::take(&mut claims.records);
    let mut by_key: FxHashMap<String, Vec<&Arc<Record>>> = FxHashMap::default();
    for record in records.iter().chain(files.flat_map(|file| &file.lenders)) {
        if let Some(key) = record.key.as_ref().filter(|_| record.format == Format::Bibtex) {
            by_key.entry(key.to_lowercase()).or_default().push(record);
        }
    }
    let mut lending = FxHashSet::default();
    let mut completed = Vec::with_capacity(records.len());
    for record in &records {
        let mut work: Option<Work> = None;
        let mut generation = vec![record];
        for _ in 0..GENERATIONS {
            let keys = std::mem::take(&mut generation)
                .into_iter()
                .filter_map(|heir| parent_keys.get(&Arc::as_ptr(heir)));
            for key in keys.flat_map(|keys| keys.iter()).take(16) {
                let Some(named) = by_key.get(key) else {
                    let cause =
                        format!("the entry `{key}`, which this one inherits from, is in no input");
                    claims.warn(
                        &record.place,
                        cause,
                        "add the file that holds it, or fill in the missing fields",
                    );
                    continue;
                };
                let nearest = |parent: &&&Arc<Record>| {
                    (parent.place.file != record.place.file, parent.fingerprint)
                };
                if let Some(&parent) = named.iter().min_by_key(nearest) {
                    take_fields(
                        work.get_or_insert_with(|| Work::clone(&record.work)),
                        &parent.work,
                    );
                    generation.push(parent);
                }
                lending.insert(key.clone());
            }
        }
        let complete = |work| {
            Arc::new(Record::new(record.place.clone(), record.key.clone(), record.format, work))
        };
        completed.push(work.map_or_else(|| record.clone(), complete));
    }
    (claims.parents, claims.records) = completed.into_iter().partition(|record| {
        let is_volume = record.work.authors.is_empty() && record.work.kind != Kind::Article
            || record.work.kind == Kind::Proceedings;
        is_volume && record.key.as_ref().is_some_and(|key| lending.contains(&key.to_lowercase()))
    });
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
