//! Finds where a listing parts its values with no more than a space or a hyphen.
//!
//! By itself, "Ida Marn Tides of a sea" could be one title. Where most entries start with two
//! words like these, they are names.

use super::layout::Word;
use super::looks::Look;
use crate::phrase::presenters::PRESENTING;
use crate::text::tally::{FEW, commonest, counts, share};
use crate::text::wrapping::NEVER_LAST;

/// This share of a slot's values must have a seam.
const MOST: f32 = 0.7;
/// With more of them, hyphens only stand for spaces.
const MOST_HYPHENS: usize = 3;

/// A value's text, and its words.
pub type Words<'a> = (&'a str, &'a [Word]);

/// How the values of one slot are parted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Seam {
    /// At each hyphen before a capital, as in `Marn-Tides of a sea.pdf`.
    Hyphens,
    /// After a name of so many words, with which a value starts.
    AfterName(usize),
    /// Before one with which it ends.
    BeforeName(usize),
}

impl Seam {
    /// The seam that most of these values have, if they have one.
    pub fn of(values: &[Words]) -> Option<Self> {
        if values.len() <= FEW {
            return None;
        }
        // The words of a slug have hyphens too, but few slugs have equally many.
        let hyphens = values.iter().map(|value| Self::Hyphens.places(*value).len());
        let (usual, seen) = commonest(hyphens)?;
        if (1..=MOST_HYPHENS).contains(&usual) && share(seen, values.len()) >= MOST {
            return Some(Self::Hyphens);
        }
        [Self::AfterName(2), Self::BeforeName(2), Self::AfterName(1), Self::BeforeName(1)]
            .into_iter()
            .find(|seam| seam.parts_names_from(values))
    }

    /// The numbers of the words before which it lies.
    pub fn places(self, (text, words): Words) -> Vec<usize> {
        let mut places = Vec::new();
        for at in 1..words.len() {
            let (before, word) = (&words[at - 1], &words[at]);
            let gap = &text[before.span.end..word.span.start];
            let is_capital = text[word.span.clone()]
                .starts_with(|c: char| c.is_alphabetic() && !c.is_lowercase());
            let is_seam = match self {
                Self::Hyphens => gap == "-" && is_capital,
                Self::AfterName(length) => is_name(&words[..at], length) && is_capital,
                // "Tides in Python" ends with no presenter.
                Self::BeforeName(length) => {
                    is_name(&words[at..], length)
                        && !NEVER_LAST.has(&text[before.span.clone()].to_lowercase())
                }
            };
            if is_seam && word.marks_before.is_empty() && (self == Self::Hyphens || gap == " ") {
                places.push(at);
            }
        }
        places
    }

    /// Whether most values have this seam, mostly beside a word that is no more of the name.
    fn parts_names_from(self, values: &[Words]) -> bool {
        let mut names = Vec::new();
        let mut plain_seams = 0;
        for &(text, words) in values {
            let Some(&at) = self.places((text, words)).first() else { continue };
            let (own, other) =
                if matches!(self, Self::AfterName(_)) { (at - 1, at) } else { (at, at - 1) };
            names.push(&text[words[own].span.clone()]);
            let look = words[other].look;
            let is_plain = !look.is_in_name() && look != Look::Capitals
                || self == Self::AfterName(2) && goes_on(text, words.get(at + 1));
            plain_seams += usize::from(is_plain);
        }
        let turns = counts(&names);
        // Many titles start or end with one word that looks like a name, but not with the same few.
        let take_turns = turns.values().filter(|count| **count > 1).count() > 1;
        share(names.len(), values.len()) >= MOST
            && 2 * plain_seams >= names.len()
            && turns.len() >= FEW
            && (take_turns || matches!(self, Self::AfterName(2) | Self::BeforeName(2)))
    }
}

/// Whether a title goes on with the `next` word, as in "Ida Marn Reefs at night". A third name would
/// end at a mark or at "presents".
fn goes_on(text: &str, next: Option<&Word>) -> bool {
    next.is_some_and(|next| {
        next.marks_before.is_empty() && !PRESENTING.has(&text[next.span.clone()])
    })
}

/// Whether words are a name of this `length`, in which a word such as "van" does not count.
fn is_name(words: &[Word], length: usize) -> bool {
    match words {
        [only] => length == 1 && only.look == Look::Name,
        [first, between @ .., last] => {
            length == 2
                && [first.look, last.look] == [Look::Name; 2]
                && between.iter().all(|word| word.look == Look::Particle)
                && words[1..].iter().all(|word| word.marks_before.is_empty())
        }
        [] => false,
    }
}
