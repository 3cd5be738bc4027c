//! Learns what a label means from the words that stand under it.

use std::sync::Arc;

use super::finding::{self, Found};
use super::roles;
use crate::config::Correction;
use crate::model::Shape;
use crate::privacy;
use crate::read::input::Options;
use crate::read::lessons::Taught;
use crate::read::meaning::{FormPart, Meaning};
use crate::read::schedule::draft::Understood;
use crate::read::schedule::grid::roles::{PRESENTER, TITLE};
use crate::read::schedule::listing::{Entry, Label};
use crate::read::schedule::meanings::labels;
use crate::read::schedule::values::labelled_lines;
use crate::text::fold;

/// A value of an entry that has a label.
struct Labelled {
    label: String,
    meaning: Option<Meaning>,
    letters: String,
}

pub fn learn(
    correction: &Correction,
    found: &[Found],
    listings: &[&Understood],
    taught: &mut Taught,
    options: &Options,
) {
    let names = correction.presenters.as_ref().map(|names| names.concat());
    let first_name = correction.presenters.iter().flatten().next();
    for found in found {
        let values = values_of(&found.source.entry, options);
        let agenda = &found.draft.agenda;
        let others = others_of(found, listings, options);
        let mut learnt = Vec::new();
        if let Some(title) =
            correction.title.as_ref().filter(|title| !roles::has_role(agenda, TITLE, title))
        {
            learnt.extend(relabel(&values, &others, title, title.len(), Meaning::Title));
        }
        if let (Some(name), Some(all)) = (first_name, &names)
            && !roles::has_role(agenda, PRESENTER, name)
            && !values.iter().any(|value| has_title_and_name(value, correction, name))
        {
            learnt.extend(relabel(&values, &others, name, all.len(), Meaning::Presenter));
        }
        // Beside a known label, no column is judged by its values. So one that was needs its label now.
        if !learnt.is_empty() {
            let read = [
                (Meaning::Title, agenda.title.clone()),
                (Meaning::Presenter, agenda.presenters.concat()),
            ];
            for (role, words) in read {
                if learnt.iter().all(|(_, meaning)| *meaning != role) {
                    let mut kept = relabel(&values, &others, &words, words.len(), role);
                    kept.retain(|(label, meaning)| {
                        *meaning == role && learnt.iter().all(|(other, _)| other != label)
                    });
                    learnt.append(&mut kept);
                }
            }
        }
        // Where two labels swap their meanings, neither is only shown.
        learnt.sort_by_key(|(_, meaning)| *meaning != Meaning::Show);
        let mut date_field = None;
        if found.listing.shape == Shape::Post && !found.draft.date.could_be(correction.day()) {
            date_field = finding::field_with_day(&found.source.entry, correction.day());
        }
        if learnt.is_empty() && date_field.is_none() {
            continue;
        }
        for file in roles::files_of(&roles::listings_like(found, listings)) {
            let lessons = taught.entry(file).or_default();
            lessons.labels.extend(learnt.iter().cloned());
            lessons.date_field = date_field.cloned().or(lessons.date_field.take());
        }
    }
}

/// In "Title: Ida Marn Tides", the label is right, and only its value has to be cut.
fn has_title_and_name(value: &Labelled, correction: &Correction, name: &str) -> bool {
    let title = fold::compact(correction.title.as_deref().unwrap_or_default());
    matches!(value.meaning, Some(Meaning::Title | Meaning::Paper))
        && !title.is_empty()
        && value.letters.replacen(&title, "", 1).contains(&fold::compact(name))
        && value.letters.contains(&title)
}

/// The label under which these words stand gets the role, and a label that had it is only shown.
/// So many bytes of the value are `wanted`.
fn relabel(
    values: &[Labelled],
    others: &[Vec<Labelled>],
    words: &str,
    wanted: usize,
    role: Meaning,
) -> Vec<(String, Meaning)> {
    let has_role = |value: &&Labelled| {
        value.meaning == Some(role)
            || role == Meaning::Title && value.meaning == Some(Meaning::Paper)
    };
    let letters = fold::compact(words);
    let mut holders: Vec<&Labelled> =
        values.iter().filter(|value| value.letters.contains(&letters)).collect();
    if letters.is_empty() || holders.iter().any(has_role) {
        return Vec::new();
    }
    // All of a value is published once its label has a role, so little else may stand in it.
    holders
        .retain(|value| value.letters.len() <= wanted * if role == Meaning::Title { 2 } else { 4 });
    // One of a post's tags may be its presenter, but the others are not.
    holders.retain(|value| value.meaning != Some(Meaning::Topics) || value.letters.len() <= wanted);
    let Some(holder) = holders.iter().min_by_key(|value| value.letters.len()) else {
        return Vec::new();
    };
    let has = |entry: &[Labelled], label: &str| {
        entry.iter().any(|value| value.label == label && !value.letters.is_empty())
    };
    // In "Ida Marn: Tides" the name looks like a label, but most entries have another.
    if 3 * others.iter().filter(|entry| has(entry, &holder.label)).count() <= others.len() {
        return Vec::new();
    }
    let mut learnt = vec![(holder.label.clone(), role)];
    for rival in values.iter().filter(|value| value.meaning == Some(role)) {
        // An entry that has only the old label must not lose its title or its presenter.
        if others.iter().all(|entry| has(entry, &holder.label) || !has(entry, &rival.label)) {
            learnt.push((rival.label.clone(), Meaning::Show));
        }
    }
    learnt
}

/// The labelled values of the entries that are read together with this one.
fn others_of(found: &Found, listings: &[&Understood], options: &Options) -> Vec<Vec<Labelled>> {
    /// More entries would change nothing.
    const SAMPLE: usize = 200;
    let sources = listings
        .iter()
        .flat_map(|listing| &listing.drafts)
        .filter_map(|draft| draft.source.as_ref());
    let together = sources.filter(|source| Arc::ptr_eq(&source.mapping, &found.source.mapping));
    together.take(SAMPLE).map(|source| values_of(&source.entry, options)).collect()
}

/// Those whose label may be given a role. A private one may not, and nor may one that `[columns]` maps.
fn values_of(entry: &Entry, options: &Options) -> Vec<Labelled> {
    let mut values = Vec::new();
    for field in &entry.fields {
        let (label, meaning) = match &field.label {
            Label::Header(header, meaning) => (header.to_string(), Some(meaning.value)),
            Label::Key(key) => {
                (key.clone(), labels::of_key(key, options).map(|meaning| meaning.value))
            }
            _ => continue,
        };
        values.push(Labelled { label, meaning, letters: fold::compact(&field.value.lines()) });
    }
    for line in &entry.body {
        if let Some((label, value)) = labelled_lines::cut_label(&line.cell, false, options) {
            let meaning =
                labelled_lines::meaning_of(&label, &value, options).map(|meaning| meaning.value);
            values.push(Labelled { label, meaning, letters: fold::compact(&value.lines()) });
        }
    }
    values.retain(|Labelled { label, meaning, .. }| {
        let is_private =
            privacy::labels::secret_in(label).is_some() || labels::is_private(label, options);
        let is_fixed = labels::mapped(label, options).is_some()
            || matches!(
                meaning,
                Some(Meaning::Date | Meaning::Form(FormPart::Voter) | Meaning::Mark)
            );
        !label.is_empty() && !is_private && !is_fixed
    });
    values
}
