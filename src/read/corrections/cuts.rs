//! Looks for a meeting that is no entry yet: first for the files that have its words, and then in
//! those for the date beside them.

use std::sync::Arc;

use jiff::civil::Date;

use super::finding;
use crate::config::Correction;
use crate::limits;
use crate::phrase::dates;
use crate::read::file::Reading;
use crate::read::input::Input;
use crate::read::lessons::{DateRule, Taught};
use crate::read::meaning::Meaning;
use crate::read::role::Role;
use crate::read::schedule::cut::taught;
use crate::read::schedule::listing::Strip;
use crate::read::schedule::select::{family, judge};
use crate::read::source::Source;
use crate::text::{extension, fold, is_among, pattern};

/// So many strips may lie between a meeting's words and its date.
const REACH: usize = 12;
/// Words that stand in more files tell nothing.
const MOST_FILES: usize = 20;

/// The inputs with their readings.
pub struct Files<'a> {
    pub inputs: &'a [Input],
    pub readings: &'a [Arc<Reading>],
}

impl Files<'_> {
    /// The places of those that may be looked into. Nothing is learnt from what is private, or from records.
    fn open(&self) -> Vec<usize> {
        let mut open = Vec::new();
        for (at, (input, reading)) in self.inputs.iter().zip(self.readings).enumerate() {
            let is_text =
                reading.roles.iter().all(|role| matches!(role, Role::Markdown | Role::OtherTable));
            let is_private = reading.found.listings.iter().any(|listing| {
                listing.has_private || judge::is_register(listing) || judge::gives_marks(listing)
            });
            if is_text && !is_private && input.bytes.len() <= limits::LISTING_BYTES {
                open.push(at);
            }
        }
        open
    }

    /// Has the files in which a correction's words stand read as text.
    pub fn ask_for(&self, correction: &Correction, taught: &mut Taught) {
        let Some(words) = finding::words_of(correction).into_iter().next() else { return };
        let open = self.open().into_iter().map(|at| &self.inputs[at]);
        for input in open
            .filter(|input| fold::compact(&Source::new(input).text).contains(&words))
            .take(MOST_FILES)
        {
            taught.entry(input.name.clone()).or_default().is_asked_for = true;
        }
    }

    /// Learns the rule for dates from the file in which the words and the day stand closest.
    pub fn learn(&self, correction: &Correction, taught: &mut Taught) {
        let open = self.open();
        let mut found = Vec::new();
        for &at in &open {
            let (name, strips) = (&self.inputs[at].name, &self.readings[at].found.strips);
            // A data file knows its entries, and which of them are drafts. Only the date's key is missing.
            if is_among(extension(name), "yml yaml json toml")
                && rule_beside_words(strips, correction).is_some()
                && let Some(key) = key_of_day(strips, correction.day())
            {
                taught.entry(name.clone()).or_default().labels.insert(key, Meaning::Date);
                return;
            }
            if let Some((distance, rule)) = rule_beside_words(strips, correction)
                && !taught::has_mark(strips)
            {
                let dates =
                    strips.iter().filter(|strip| taught::date_in(strip, &rule).is_some()).count();
                // A page may have been made from one of the others.
                found.push((
                    (extension(&self.inputs[at].name) == "html", distance, usize::MAX - dates),
                    at,
                    dates,
                    rule,
                ));
            }
        }
        let Some((_, own, dates, rule)) = found.into_iter().min_by_key(|(rank, ..)| *rank) else {
            return;
        };
        let name = &self.inputs[own].name;
        for at in open {
            // A file with one meeting has the others beside it.
            let other = &self.inputs[at].name;
            let is_sibling = dates == 1
                && extension(other) == extension(name)
                && family::folder_key(other) == family::folder_key(name);
            if at == own
                || is_sibling
                    && self.readings[at].found.own_entry.is_none()
                    && !taught::has_mark(&self.readings[at].found.strips)
            {
                let lessons = taught.entry(other.clone()).or_default();
                lessons.is_asked_for |= at == own;
                lessons.date_rules.push(rule.clone());
            }
        }
    }
}

/// The rule for the date that is nearest to a correction's first words, and how far that is.
fn rule_beside_words(strips: &[Strip], correction: &Correction) -> Option<(usize, DateRule)> {
    let words = finding::words_of(correction).into_iter().next()?;
    let mut best: Option<(usize, DateRule)> = None;
    for (at, _) in strips
        .iter()
        .enumerate()
        .filter(|(_, strip)| fold::compact(&strip.cell.lines()).contains(&words))
    {
        for (other, strip) in
            strips.iter().enumerate().take(at + REACH + 1).skip(at.saturating_sub(REACH))
        {
            let distance = other.abs_diff(at);
            if best.as_ref().is_none_or(|(least, _)| distance < *least) {
                best =
                    taught::rule_for(strip, correction.day()).map(|rule| (distance, rule)).or(best);
            }
        }
    }
    best
}

/// The "on" of `on: 2027-01-12`.
fn key_of_day(strips: &[Strip], day: Date) -> Option<String> {
    let pair = pattern!(r#"(\w+)["']? ?[:=] ?["']?([^"'{}]+)"#);
    for strip in strips {
        for found in pair.captures_iter(&strip.cell.text()) {
            if dates::find(&found[2]).is_some_and(|date| date.order_for(day).is_some()) {
                return Some(found[1].to_owned());
            }
        }
    }
    None
}
