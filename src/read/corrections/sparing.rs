//! Keeps a lesson from the entries that did not share the corrected mistake.
//!
//! If a correction cut a title short, other titles may become shorter too. None may grow, or give
//! way to other words: the correction does not show that they were wrong in that way.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::ident::SitePath;
use crate::model::{Agenda, Shape};
use crate::phrase::{common_words, dates, name_likeness};
use crate::read::file::Reading;
use crate::read::gather;
use crate::read::input::Options;
use crate::read::lessons::Taught;
use crate::read::schedule::draft::Draft;
use crate::read::schedule::grid::roles::{PRESENTER, TITLE};
use crate::read::schedule::values::titles;
use crate::text::fold;
use crate::text::tally::{FEW, counts};
use crate::text::wrapping::ends_in_small_word;

/// An entry, by its file, its first line and its listing's shape.
type Key = (SitePath, usize, Shape);

/// The title and the presenters of some entries.
type Values = BTreeMap<Key, [Value; 2]>;

/// What the pins did to one role of an entry.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Change {
    Nothing,
    Fills,
    Empties,
    Shortens,
    Lengthens,
    /// It leaves words that cannot be the role's: "The rise of" or "SEA 2021" as a title, or "Others" as a presenter.
    Spoils,
    /// With the slot that the old words stood in.
    Replaces(Option<u64>),
}

/// What was read in one role of an entry.
struct Value {
    letters: String,
    slot: Option<u64>,
    is_unfit: bool,
}

/// Compares the readings `before` and `after` the pins, and notes in `taught` the entries to spare.
pub fn spare(
    before: &[Arc<Reading>],
    after: &[Arc<Reading>],
    taught: &mut Taught,
    options: &Options,
) {
    let (mut old, new) = (values(before, taught, options), values(after, taught, options));
    forget_recurring_titles(&mut old, &new);
    for role in [TITLE, PRESENTER] {
        let mut changes = Vec::new();
        for (key, was) in &old {
            changes
                .extend(new.get(key).map(|now| (key, &was[role], change(&was[role], &now[role]))));
        }
        let mut shown = BTreeSet::from([Change::Nothing]);
        for ((file, line, _), _, change) in &changes {
            if taught[file].is_taught_by(*line, role) {
                shown.insert(*change);
            }
        }
        if shown.len() > 1 {
            // Whatever was wrong, words are better than none.
            shown.insert(Change::Fills);
        } else {
            // Nothing was wrong, so nothing may change, not even a second paper.
            shown.clear();
        }
        shown.retain(|change| !is_exception(*change, &changes));
        for ((file, line, _), _, change) in changes {
            if let Some(lessons) = taught.get_mut(file)
                && !shown.contains(&change)
                && !lessons.is_taught_by(*line, role)
            {
                lessons.spared.insert((*line, role));
            }
        }
    }
}

/// A title that many entries had is their series' name. So one that gives way was as good as none.
fn forget_recurring_titles(old: &mut Values, new: &Values) {
    let times = counts(old.values().map(|value| value[TITLE].letters.clone()));
    for (key, [title, _]) in old {
        let gives_way = new.get(key).is_some_and(|now| now[TITLE].letters != title.letters);
        if gives_way && times[&title.letters] >= FEW {
            title.letters.clear();
        }
    }
}

/// A slot that was the wrong one is wrong in most entries. If the pins find other words in only a
/// few, the corrected entry had a line too many, or the like.
fn is_exception(change: Change, changes: &[(&Key, &Value, Change)]) -> bool {
    let Change::Replaces(slot) = change else { return false };
    let (mut all, mut changed) = (0, 0);
    for (_, old, change) in changes {
        if old.slot == slot && !old.letters.is_empty() {
            all += 1;
            changed += usize::from(*change != Change::Nothing);
        }
    }
    2 * changed < all
}

fn change(old: &Value, new: &Value) -> Change {
    if old.letters == new.letters {
        Change::Nothing
    } else if new.is_unfit && !old.is_unfit {
        Change::Spoils
    } else if old.letters.is_empty() {
        Change::Fills
    } else if new.letters.is_empty() {
        Change::Empties
    } else if old.letters.contains(&new.letters) {
        Change::Shortens
    } else if new.letters.contains(&old.letters) {
        Change::Lengthens
    } else {
        Change::Replaces(old.slot)
    }
}

/// Those of each entry in the files about which something was `taught`.
fn values(readings: &[Arc<Reading>], taught: &Taught, options: &Options) -> Values {
    let of_folders = gather::of_folders(readings, options);
    let mut values = BTreeMap::new();
    for listing in gather::listings(readings, &of_folders) {
        let file = &listing.place.file;
        if !taught.contains_key(file) {
            continue;
        }
        for draft in &listing.drafts {
            if let Some(source) = &draft.source {
                let value = [TITLE, PRESENTER].map(|role| Value {
                    letters: letters(draft, role),
                    slot: draft.certainty.slots[role],
                    is_unfit: is_unfit(&draft.agenda, role),
                });
                values.insert((file.clone(), source.entry.line, listing.shape), value);
            }
        }
    }
    values
}

fn is_unfit(agenda: &Agenda, role: usize) -> bool {
    if role == TITLE {
        let title = &agenda.title;
        let is_venue = title.split(' ').count() <= 2 && dates::year_in(title).is_some();
        return ends_in_small_word(title) || is_venue;
    }
    agenda.presenters.iter().any(|name| {
        name_likeness::is_ordinary(&fold::words(name)) && !common_words::is_given_name(name)
    })
}

/// A session without a title of its own is called after its first paper.
fn letters(draft: &Draft, role: usize) -> String {
    let agenda = &draft.agenda;
    if role == PRESENTER {
        return fold::compact(&agenda.presenters.concat());
    }
    if !titles::is_generic(&agenda.title) {
        return fold::compact(&agenda.title);
    }
    agenda.papers.first().map(|paper| fold::compact(paper.work.title.plain())).unwrap_or_default()
}
