//! Whether one printed name can be a shorter form of another.

use super::evidence::OF_TWO_SYLLABLES;
use crate::model::{Mention, is_initial};

/// A clipped name has at least this many letters, and lacks at least as many.
const CLIPPED: usize = 3;
/// With a family name no longer than this, a clipped given name is too little to go by.
const SHORT_FAMILY: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// "O. Brell" or "Odo Brell" for "Odo T. Brell".
    Abbreviation,
    /// Only a shared co-author makes it likely: "Alex" for "Alexander" (not "Daniel" for
    /// "Daniela"), "H.-Z. Lin" or "Lin Haizhou" for "Haizhou Lin".
    Loose,
}

pub fn of(short: &Mention, full: &Mention) -> Option<Fit> {
    let suffixes_differ = !short.name.suffix.is_empty() && short.name.suffix != full.name.suffix;
    if short.fullness().letters >= full.fullness().letters || suffixes_differ {
        return None;
    }
    let parts = given_words(short);
    let wholes = given_words(full);
    let (part, middles) = parts.split_first()?;
    let (whole, whole_middles) = wholes.split_first()?;
    if let ([second], []) = (middles, whole_middles)
        && are_syllables(part, second, whole)
    {
        return Some(Fit::Loose);
    }
    // "Wei" is not short for "Wei-Jun", nor "Wei Li" for "Wei Jun Li".
    let is_hyphenated = full.name.given.split(' ').next().is_some_and(|given| given.contains('-'));
    let is_in_two_words = OF_TWO_SYLLABLES.has(full.last_word())
        && whole_middles.first().is_some_and(|second| !is_initial(second));
    let drops_half = (is_hyphenated || is_in_two_words) && !is_initial(part) && middles.is_empty();
    let mut left = whole_middles.iter();
    let middles_fit = middles.iter().all(|part| left.any(|whole| stands_for(part, whole)));
    let is_clipped =
        part.len() >= CLIPPED && whole.len() >= part.len() + CLIPPED && whole.starts_with(part);
    if !middles_fit || drops_half {
        None
    } else if stands_for(part, whole) {
        Some(Fit::Abbreviation)
    } else if is_clipped && full.last_word().len() > SHORT_FAMILY {
        Some(Fit::Loose)
    } else {
        None
    }
}

/// All but the last word.
fn given_words(name: &Mention) -> Vec<&str> {
    let mut words: Vec<&str> = name.words().split(' ').collect();
    words.pop();
    words
}

fn stands_for(part: &str, whole: &str) -> bool {
    part == whole || is_initial(part) && whole.starts_with(part)
}

/// Whether two initials can be those of one word's two syllables.
fn are_syllables(first: &str, second: &str, whole: &str) -> bool {
    let Some(rest) = whole.strip_prefix(first) else { return false };
    let inner = rest.get(1..rest.len().saturating_sub(1)).unwrap_or_default();
    is_initial(first) && is_initial(second) && inner.contains(second)
}

/// The spelling of a name of two parts, had they been printed the other way round.
pub fn reversed_spelling(name: &Mention) -> Option<String> {
    let (given, family) = name.words().rsplit_once(' ')?;
    if name.name.is_family_first() {
        return Some(format!("{given}{family}"));
    }
    if name.name.given.contains(' ') || given.split(' ').any(is_initial) || given == family {
        return None;
    }
    Some(format!("{family}{}", given.replace(' ', "")))
}
