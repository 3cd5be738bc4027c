//! The labels of what is private, be they headers, keys, headings, or the words before a colon.

use super::policy::Secret;
use crate::text::vocabulary::{self, Vocabulary};
use crate::text::{is_among, listed, pattern};

pub(super) static EMAIL: Vocabulary = Vocabulary::new("private.email");

static PHONE: Vocabulary = Vocabulary::new("private.phone");

static PASSWORD: Vocabulary = Vocabulary::new("private.password");

pub(super) static ABSENCE: Vocabulary = Vocabulary::new("private.absence");

pub(super) static ATTENDANCE: Vocabulary = Vocabulary::new("private.attendance");

/// These may head a meeting's attendance, a group's members, or the subjects of a study.
pub(super) static PRESENCE: Vocabulary = Vocabulary::new("private.presence");

pub(super) static GRADES: Vocabulary = Vocabulary::new("private.grades");

/// These are grades where people get them, and not where papers or models do.
pub(super) static SCORES: Vocabulary = Vocabulary::new("private.scores");

static PERSONAL: Vocabulary = Vocabulary::new("private.personal");

static INTERNAL: Vocabulary = Vocabulary::new("private.internal");

/// Those for whom a note may be meant alone.
static ORGANISERS: Vocabulary = Vocabulary::new("private.organisers");

static REMARKS: Vocabulary = Vocabulary::new("private.remarks");

/// Words that add nothing to a private label: "Final grade", "In attendance".
static FILLER: Vocabulary = Vocabulary::new("private.filler");

/// What a header keeps private, going by any one of its words: "Speaker's phone".
pub fn secret_in(label: &str) -> Option<Secret> {
    let words = vocabulary::folded(label);
    if PASSWORD.is_in(&words) {
        Some(Secret::Password)
    } else if EMAIL.is_in(&words) || PHONE.is_in(&words) {
        Some(Secret::Contact)
    } else if ABSENCE.is_in(&words) || ATTENDANCE.is_in(&words) || PRESENCE.is_in(&words) {
        Some(Secret::Attendees)
    } else if GRADES.is_in(&words) {
        Some(Secret::Grades)
    } else if is_personal(&words) || INTERNAL.is_in(&words) || is_for_organisers(&words) {
        Some(Secret::Line(label.to_owned()))
    } else {
        None
    }
}

/// Whether one folded word is a private label by itself.
pub fn is_private_word(word: &str) -> bool {
    secret_in(word).is_some()
}

/// Whether folded words ask who came or who did not: "Not present", "Who was there".
pub(super) fn asks_who_came(words: &str) -> bool {
    listed!("private.who_came").has(words)
}

/// Whether folded words say how people took part: "In person", "Joined on Zoom". The same words
/// may stand before a place.
pub(super) fn tells_how_they_came(words: &str) -> bool {
    let ways = pattern!(
        r"(?x)^(?:(?:also|and|joined|joining|came|arrived|dialled|dialed|left|people|members|participants|present)\ ?)*
        (?:(?:in|on|via|by|over|at|from)\ (?:the\ |a\ )?)?
        (?:person|room|class|lab|office|home|site|onsite|campus|online|offline|remote(?:ly)?|virtual(?:ly)?|physical(?:ly)?
          |zoom|teams|call|phone|video|in|late|early|joined|present|people|visitors|missing
          |vor\ ort|prasenz|(?:en\ )?(?:presentiel|distanciel|ligne|linea)|presencial|remoto|线上|线下|现场|オンライン|対面|現地|온라인|오프라인|대면)$"
    );
    // Alone, these head where the group meets.
    ways.is_match(words) && !is_among(words, "room class lab office home site campus video in")
}

/// "Birthday", "Student ID", "Home address"
pub(super) fn is_personal(words: &str) -> bool {
    PERSONAL.is_in(words)
}

/// Whether folded words say "private" or "for organisers", in any language.
pub fn says_internal(words: &str) -> bool {
    INTERNAL.is_in(words) || vocabulary::is_unspaced(words) && ORGANISERS.is_in(words)
}

/// "Admin notes", "Notes for organisers", "Do not publish". `words` are folded.
pub fn is_for_organisers(words: &str) -> bool {
    let forbids = pattern!(
        r"\b(?:(?:not|wont|never) (?:for |be |to be )?(?:made )?(?:publi|shar)\w+|dont (?:publish|share)|not for the (?:web ?)?site)\b"
    );
    ORGANISERS.is_in(words) && REMARKS.is_in(words) || forbids.is_match(words)
}

/// Whether a label says that what follows is internal, and says nothing else: "Private note",
/// but not "Internal validity".
pub fn is_internal(words: &str) -> bool {
    let says_so = INTERNAL.is_in(words) || is_for_organisers(words);
    let lists = [&INTERNAL, &ORGANISERS, &REMARKS];
    says_so && (has_only(words, &lists) || words.starts_with("not ") || words.starts_with("do"))
}

/// Whether a label is one of these words, and says nothing else: "Final grade", but not
/// "Tumour grade".
pub(super) fn is_just(words: &str, list: &Vocabulary) -> bool {
    list.is_in(words) && has_only(words, &[list])
}

fn has_only(words: &str, lists: &[&Vocabulary]) -> bool {
    /// Characters. A longer run of Chinese or Japanese is a sentence.
    const LONGEST_UNSPACED: usize = 6;
    for word in words.split(' ') {
        let is_listed = lists.iter().any(|list| list.is_in(word));
        let is_sentence = vocabulary::is_unspaced(word) && word.chars().count() > LONGEST_UNSPACED;
        if is_sentence || !(is_listed || FILLER.has(word) || vocabulary::is_number(word)) {
            return false;
        }
    }
    true
}

/// Whether a header is one of a class's register. `words` are folded.
pub fn is_of_register(words: &str) -> bool {
    gives_marks(words) || ATTENDANCE.is_in(words) || ABSENCE.is_in(words) || words == "present"
}

/// Whether a header says that people get marks: "Grade", "Score". `words` are folded.
pub fn gives_marks(words: &str) -> bool {
    GRADES.is_in(words) || listed!("private.points").is_in(words)
}

/// Whether a header may stand above what someone wrote for a few: "Ida's notes". `words` are folded.
pub fn may_head_remarks(words: &str) -> bool {
    REMARKS.is_in(words) || SCORES.is_in(words) || asks_who_came(words)
}
