//! Pins the title and the presenter of a corrected entry, for all entries that are written like it.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::finding::Found;
use super::stencils;
use crate::config::Correction;
use crate::diagnostic::Place;
use crate::ident::SitePath;
use crate::model::Agenda;
use crate::phrase::name_likeness::{self, Likeness};
use crate::phrase::presenters;
use crate::read::input::Options;
use crate::read::lessons::{Example, Stencil, Taught};
use crate::read::schedule::draft::Understood;
use crate::read::schedule::grid::learning;
use crate::read::schedule::grid::roles::{PRESENTER, TITLE};
use crate::read::schedule::listing::Around;
use crate::read::schedule::select::family;
use crate::text::tally::FEW;
use crate::text::{extension, fold};

/// A stencil that was held back, since the pins should find its words.
pub struct Reserve {
    /// That of the corrected entry.
    place: Place,
    role: usize,
    words: String,
    stencil: Stencil,
}

pub fn learn(
    correction: &Correction,
    found: &Found,
    listings: &[&Understood],
    taught: &mut Taught,
    options: &Options,
) -> Vec<Reserve> {
    let mut reserves = Vec::new();
    let alike = listings_like(found, listings);
    let files = files_of(&alike);
    let mut examples = files
        .iter()
        .filter_map(|file| taught.get(file))
        .flat_map(|lessons| lessons.examples.values());
    let has_emptied = examples.any(|example| example.takes_presenters_away);
    let own = taught.entry(found.listing.place.file.clone()).or_default();
    let options = options.for_file(&found.listing.place.file, Some(own));
    let agenda = &found.draft.agenda;
    // An entry that is moved still has the year that an earlier correction gave it.
    let day = match own.examples.get(&found.source.entry.line) {
        Some(earlier) if !found.draft.date.could_be(correction.day()) => earlier.day,
        _ => correction.day(),
    };
    let mut example = Example {
        day,
        confirms: [correction.only_confirms(); 2],
        takes_presenters_away: correction.presenters.as_ref().is_some_and(Vec::is_empty)
            && !agenda.presenters.is_empty(),
        teaches: false,
        was_passed_over: found.day.is_none(),
    };
    let mut pins = own.pins.clone();
    let name = correction.presenters.iter().flatten().next();
    let name = name.map_or("", |name| presenters::without_honorific(name));
    for (role, words) in words_by_role(correction) {
        example.confirms[role] = has_role(agenda, role, words);
        // One meeting may well have no presenter. If two have none, what was read as one is none.
        let is_own_matter = words.is_empty()
            && !(role == PRESENTER && example.takes_presenters_away && has_emptied);
        if is_own_matter || only_shortens(agenda, role, words, correction) {
            continue;
        }
        example.teaches = true;
        let column = learning::pin(found.source, role, words, &mut pins[role], &options);
        if example.confirms[role] {
            continue;
        }
        pins[role].columns.extend(column);
        if let Some(stencil) =
            stencils::learn(words, role, name, &found.source.around, &others(found, &alike))
        {
            let stencil = Stencil { only_fills: column.is_some(), ..stencil };
            pins[role].stencils.insert(0, stencil.clone());
            if stencil.only_fills {
                let place = found.draft.place().clone();
                reserves.push(Reserve { place, role, words: words.to_owned(), stencil });
            }
        }
    }
    own.examples.insert(found.source.entry.line, example);
    if pins != own.pins {
        for file in files {
            taught.entry(file).or_default().pins.clone_from(&pins);
        }
    }
    reserves
}

/// Where the pins did not even mend the corrected entry, its stencil stands over them. `listings`
/// were read with the pins. Tells whether anything changed.
pub fn call_up(reserves: &[Reserve], listings: &[&Understood], taught: &mut Taught) -> bool {
    let mut has_changed = false;
    for Reserve { place, role, words, stencil } in reserves {
        let own = listings.iter().filter(|listing| listing.place.file == place.file);
        let mut drafts =
            own.flat_map(|listing| &listing.drafts).filter(|draft| draft.place() == place);
        if drafts.any(|draft| has_role(&draft.agenda, *role, words)) {
            continue;
        }
        for lessons in taught.values_mut() {
            for same in lessons.pins[*role].stencils.iter_mut().filter(|other| *other == stencil) {
                same.only_fills = false;
                has_changed = true;
            }
        }
    }
    has_changed
}

/// The title and the first presenter, as far as a correction gives them.
pub fn words_by_role(correction: &Correction) -> Vec<(usize, &str)> {
    let mut words = Vec::from_iter(correction.title.as_deref().map(|title| (TITLE, title)));
    if let Some(names) = &correction.presenters {
        words.push((
            PRESENTER,
            names.first().map_or("", |name| presenters::without_honorific(name)),
        ));
    }
    words
}

/// "Tides" for "Tides at night", or "Ida" or "Marn" for "Ida Marn", is a change of mind and shows no pattern.
pub fn only_shortens(agenda: &Agenda, role: usize, words: &str, correction: &Correction) -> bool {
    let rest_of = |read: &str| {
        read.strip_prefix(words)?
            .strip_prefix(' ')
            .filter(|rest| rest.starts_with(char::is_alphabetic))
            .map(fold::compact)
    };
    if role == PRESENTER {
        return agenda.presenters.iter().any(|name| {
            let is_family_name = name.rsplit_once(' ').is_some_and(|(_, last)| last == words);
            (rest_of(name).is_some() || is_family_name)
                && name_likeness::of_presenters(name) == Likeness::Likely
        });
    }
    let has_name = |rest: &String| {
        correction.presenters.iter().flatten().any(|name| rest.contains(&fold::compact(name)))
    };
    rest_of(&agenda.title).is_some_and(|rest| !has_name(&rest))
}

/// Whether these words were read in this role. Empty words stand for none.
pub fn has_role(agenda: &Agenda, role: usize, words: &str) -> bool {
    let is_named = |name: &String| {
        fold::compact(presenters::without_honorific(name))
            == fold::compact(presenters::without_honorific(words))
    };
    match (role, words) {
        (TITLE, "") => agenda.title.is_empty(),
        (TITLE, _) => agenda.is_called(words),
        (_, "") => agenda.presenters.is_empty(),
        _ => agenda.presenters.iter().any(is_named),
    }
}

/// The listings whose entries are read together with this one, or are written as those are.
pub fn listings_like<'a>(found: &Found, listings: &[&'a Understood]) -> Vec<&'a Understood> {
    let (own, mapping) = (found.listing, &found.source.mapping);
    let mut alike = Vec::new();
    // The posts of a folder share their mapping, which need not be compared again for each.
    let mut last = (mapping, true);
    for &listing in listings
        .iter()
        .filter(|listing| listing.shape == own.shape && listing.is_taught == own.is_taught)
    {
        let Some(source) = listing.drafts.iter().find_map(|draft| draft.source.as_ref()) else {
            continue;
        };
        if !Arc::ptr_eq(&source.mapping, last.0) {
            last = (
                &source.mapping,
                Arc::ptr_eq(&source.mapping, mapping)
                    || learning::are_alike(mapping, &source.mapping),
            );
        }
        // A file or a folder with one or two entries has too few to show how it is written.
        let sizes = [source.mapping.entries, mapping.entries].map(|entries| entries < FEW);
        let is_small =
            if own.shape.is_file_each() { sizes.contains(&true) } else { sizes == [true; 2] };
        let is_small_sibling = is_small && lies_like(&listing.place.file, &own.place.file);
        if last.1 || is_small_sibling || own.is_taught || listing.place.file == own.place.file {
            alike.push(listing);
        }
    }
    alike
}

/// Whether two files are of one kind, and their paths differ only in their last two parts.
fn lies_like(one: &str, other: &str) -> bool {
    let above = |file: &str| family::without_term(file.rsplitn(3, '/').nth(2).unwrap_or_default());
    extension(one) == extension(other)
        && one.contains('/')
        && other.contains('/')
        && above(one) == above(other)
}

pub fn files_of(listings: &[&Understood]) -> BTreeSet<SitePath> {
    listings.iter().map(|listing| listing.place.file.clone()).collect()
}

/// Some of the other dated entries of these listings, spread over all.
fn others<'a>(found: &Found, listings: &[&'a Understood]) -> Vec<&'a Around> {
    const SAMPLE: usize = 40;
    let drafts = listings.iter().flat_map(|listing| &listing.drafts);
    let others =
        drafts.filter(|draft| draft.date.typed.is_some() && !std::ptr::eq(*draft, found.draft));
    let all: Vec<&Around> =
        others.filter_map(|draft| Some(&draft.source.as_ref()?.around)).collect();
    all.iter().step_by(all.len().div_ceil(SAMPLE).max(1)).copied().collect()
}
