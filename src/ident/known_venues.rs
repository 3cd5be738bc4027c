//! The well-known venues that `known_venues.txt` lists, and finding one by a name.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::text::{fold, is_among};

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct KnownVenue {
    pub name: &'static str,
    pub short: Option<&'static str>,
    /// Other names, and TeX macros such as `\apj`.
    pub aliases: Vec<&'static str>,
    pub is_meeting: bool,
}

impl KnownVenue {
    /// Every name that it is printed under, which its macros are not.
    pub fn names(&self) -> Vec<&'static str> {
        let mut names = vec![self.name];
        names.extend(self.short);
        names.extend(self.aliases.iter().filter(|alias| !alias.starts_with('\\')));
        names
    }
}

/// Words that the name of a journal, or of a meeting, may have or lack.
const JOURNAL_FILLER: &str = fold::SMALL_WORDS;
const MEETING_FILLER: &str = "the of on in for and proceedings proc annual international intl int acm ieee cvf usenix sigplan sigact sigops sigsac sigsoft signll";

static ALL: LazyLock<Vec<KnownVenue>> = LazyLock::new(|| parse(include_str!("known_venues.txt")));

/// By whether it is a meeting, and by the [`words`] of each of its names.
static BY_NAME: LazyLock<FxHashMap<(bool, Vec<String>), &KnownVenue>> = LazyLock::new(|| {
    let mut by_name = FxHashMap::default();
    for venue in ALL.iter() {
        for name in venue.names() {
            by_name.insert((venue.is_meeting, words(name, venue.is_meeting)), venue);
        }
    }
    by_name
});

/// Reads rows of "short | name | alias; alias". Those under "[meetings]" are meetings.
fn parse(list: &'static str) -> Vec<KnownVenue> {
    let mut venues = Vec::new();
    let mut is_meeting = false;
    for line in list.lines() {
        if line.starts_with('[') {
            is_meeting = line == "[meetings]";
        }
        let cells: Vec<&str> = line.split('|').map(str::trim).collect();
        if let [short, name, aliases] = cells[..]
            && !line.starts_with('#')
        {
            let short = if short.is_empty() { None } else { Some(short) };
            let aliases = aliases.split("; ").filter(|alias| !alias.is_empty()).collect();
            venues.push(KnownVenue { name, short, aliases, is_meeting });
        }
    }
    venues
}

/// The folded words that tell a name from others.
fn words(name: &str, is_meeting: bool) -> Vec<String> {
    let filler = if is_meeting { MEETING_FILLER } else { JOURNAL_FILLER };
    let mut words = Vec::new();
    for word in fold::words(&name.replace('&', " and ")).split(' ') {
        match word {
            "conf" => words.push("conference".to_owned()),
            "symp" => words.push("symposium".to_owned()),
            _ if is_among(word, filler) => {}
            _ => words.push(word.to_owned()),
        }
    }
    words
}

/// The venue that has just this name, without a year or a number.
pub fn named(name: &str) -> Option<&'static KnownVenue> {
    let journal = BY_NAME.get(&(false, words(name, false)));
    journal.or_else(|| BY_NAME.get(&(true, words(name, true)))).copied()
}

/// The venue that has this name, whole or abbreviated.
pub fn find(name: &str) -> Option<&'static KnownVenue> {
    named(name).or_else(|| abbreviated(name))
}

/// The one venue whose name this abbreviates word by word: "Phys. Rev. Lett."
fn abbreviated(name: &str) -> Option<&'static KnownVenue> {
    let mut found = None;
    let as_journal = words(name, false);
    let as_meeting = words(name, true);
    for ((is_meeting, full), venue) in BY_NAME.iter() {
        if abbreviates(if *is_meeting { &as_meeting } else { &as_journal }, full) {
            if found.is_some_and(|other| other != *venue) {
                return None;
            }
            found = Some(*venue);
        }
    }
    found
}

/// Whether each word of `short` is that of `full`, or its start.
fn abbreviates(short: &[String], full: &[String]) -> bool {
    if short.len() < 2 || short.len() != full.len() {
        return false;
    }
    for (part, whole) in short.iter().zip(full) {
        // The "A" of "Phys Rev A" is whole, and "Letter" is no short form of "Letters".
        let is_clipped =
            part.len() > 1 && part.len() + 2 <= whole.len() || part == "j" || part == "r";
        if part != whole && !(is_clipped && whole.starts_with(part)) {
            return false;
        }
    }
    true
}

/// The journal that a macro such as `\apj` stands for.
pub fn of_macro(command: &str) -> Option<&'static KnownVenue> {
    ALL.iter().find(|venue| venue.aliases.contains(&command))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_listed_name_leads_to_its_own_venue() {
        for venue in ALL.iter() {
            for name in venue.names() {
                assert_eq!(named(name), Some(venue), "{name}");
            }
        }
        let lines = include_str!("known_venues.txt").lines();
        let rows = lines.filter(|line| !line.is_empty() && !line.starts_with(['#', '[']));
        assert_eq!(rows.count(), ALL.len());
    }

    #[test]
    fn abbreviations_are_read_word_by_word() {
        for (short, full) in [
            ("Phys. Rev. Lett.", Some("Physical Review Letters")),
            ("Phys Rev A", Some("Physical Review A")),
            ("J Neurosci", Some("The Journal of Neuroscience")),
            ("Int. Conf. Mach. Learn.", Some("International Conference on Machine Learning")),
            ("Cell Res", None),
        ] {
            assert_eq!(abbreviated(short).map(|venue| venue.name), full, "{short}");
        }
    }
}
