//! Finds where a listing parts its values with no more than a space or a hyphen.
//!
//! By itself, "Ida Marn Tides of a sea" could be one title. Where most entries start with two
//! words like these, they are names.

use super::layout::{Mark, Word};
use super::looks::Look;
use crate::phrase::presenters::PRESENTING;
use crate::text::tally::{FEW, counts, share};
use crate::text::wrapping::NEVER_LAST;

/// This share of a slot's values must have a seam.
const MOST: f32 = 0.7;

/// A value's text, and its words.
pub type Words<'a> = (&'a str, &'a [Word]);

/// How the values of one slot are parted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Seam {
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
        [Self::AfterName(2), Self::BeforeName(2), Self::AfterName(1), Self::BeforeName(1)]
            .into_iter()
            .find(|seam| seam.parts_names_from(values))
    }

    /// The number of the word before which it lies, if a value has it.
    pub fn place(self, (text, words): Words) -> Option<usize> {
        for at in 1..words.len() {
            let (before, word) = (&words[at - 1], &words[at]);
            let is_seam = match self {
                Self::AfterName(length) => {
                    is_name(&words[..at], length)
                        && text[word.span.clone()]
                            .starts_with(|c: char| c.is_alphabetic() && !c.is_lowercase())
                }
                // "Tides in Python" ends with no presenter.
                Self::BeforeName(length) => {
                    is_name(&words[at..], length)
                        && !NEVER_LAST.has(&text[before.span.clone()].to_lowercase())
                }
            };
            if !is_seam || !word.marks_before.is_empty() {
                continue;
            }
            let gap = &text[before.span.end..word.span.start];
            // A file's name has hyphens there. Beside another mark, a hyphen is part of a word.
            if gap == " " || gap == "-" && !words.iter().any(follows_separator) {
                return Some(at);
            }
        }
        None
    }

    /// Whether most values have this seam, mostly beside a word that is no more of the name.
    fn parts_names_from(self, values: &[Words]) -> bool {
        let mut names = Vec::new();
        let mut plain_seams = 0;
        for &(text, words) in values {
            let Some(at) = self.place((text, words)) else { continue };
            let (own, other) =
                if matches!(self, Self::AfterName(_)) { (at - 1, at) } else { (at, at - 1) };
            names.push(&text[words[own].span.clone()]);
            let look = words[other].look;
            let is_plain = !look.is_in_name() && look != Look::Capitals
                || self == Self::AfterName(2) && goes_on(text, words.get(at + 1));
            plain_seams += usize::from(is_plain);
        }
        let turns = counts(&names);
        // Many titles start or end with words that look like a name, but not with the same few.
        let recurring = turns.values().filter(|count| **count > 1).count();
        let needed = match self {
            Self::AfterName(2) => 0,
            Self::BeforeName(2) => 1,
            _ => 2,
        };
        share(names.len(), values.len()) >= MOST
            && 2 * plain_seams >= names.len()
            && turns.len() >= FEW
            && recurring >= needed
    }
}

fn follows_separator(word: &Word) -> bool {
    let separators = [Mark::Dash, Mark::Opening, Mark::Bar, Mark::Underscore];
    word.marks_before.iter().any(|mark| separators.contains(mark))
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
