//! Finds a title or a presenter by the text around it, as a correction has shown it.

use super::roles::TITLE;
use crate::phrase::name_likeness::{self, Likeness};
use crate::phrase::{dates, presenters, status};
use crate::read::lessons::{Pins, Stencil};
use crate::read::schedule::listing::Around;
use crate::read::schedule::syntax::cell::Cell;
use crate::read::schedule::values::titles;
use crate::text::{fold, vocabulary};

/// The words that the latest stencil of a role shows of an entry, which may `lack` that role so far.
pub fn shown(pins: &Pins, role: usize, around: &Around, lacks: bool) -> Option<Cell> {
    let fitting = pins.stencils.iter().filter(|stencil| lacks || !stencil.only_fills);
    fitting
        .filter_map(|stencil| read(stencil, around))
        .find(|cell| may_have_role(&titles::tidy(&cell.text()), role))
}

/// The words that a stencil shows of an entry, with their links.
pub fn read(stencil: &Stencil, around: &Around) -> Option<Cell> {
    let mut fitting =
        around.side(stencil.is_above).into_iter().filter_map(|at| words_at(stencil, around, at));
    fitting.nth(stencil.skipped)
}

pub fn words_at(stencil: &Stencil, around: &Around, at: usize) -> Option<Cell> {
    let strip = &around.strips[at];
    let before = around.strips[..at].last();
    let follows = |letters: &String| {
        before.is_some_and(|before| fold::compact(&before.cell.lines()) == *letters)
    };
    if strip.kind != stencil.kind || !stencil.follows.as_ref().is_none_or(follows) {
        return None;
    }
    let text = strip.cell.lines();
    let found = stencil.pattern.captures(&text)?;
    if let Some(name) = found.name("name").map(|name| name.as_str()) {
        let least = if name.contains(' ') { Likeness::Likely } else { Likeness::Possible };
        if name_likeness::of_name(name) < least {
            return None;
        }
    }
    Some(strip.cell.slice(found.name("words")?.range()))
}

/// Whether words could have a role at all.
pub fn may_have_role(words: &str, role: usize) -> bool {
    /// Bytes.
    const LONGEST: [usize; 2] = [300, 80];
    let is_date = dates::earliest(words).is_some_and(|date| 2 * date.span.len() > words.len());
    if words.len() > LONGEST[role]
        || is_date
        || !words.contains(char::is_alphabetic)
        || status::says_it_is_off(words)
        || titles::is_generic(words)
    {
        return false;
    }
    if role == TITLE {
        return titles::could_be_title(words);
    }
    let names = presenters::split(words);
    let is_sentence = |name: &String| vocabulary::is_unspaced(name) && name.chars().count() > 8;
    !names.is_empty()
        && !names.iter().any(is_sentence)
        && names
            .iter()
            .all(|name| !name.contains(' ') || name_likeness::of_presenters(name) != Likeness::No)
}
