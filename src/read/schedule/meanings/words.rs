//! The words that schedules are recognised by. `text/vocabularies.txt` lists them.

pub use crate::phrase::presenters::PRESENTER;
use crate::text::vocabulary::Vocabulary;
use crate::text::{is_among, listed};

pub static DATE: Vocabulary = Vocabulary::new("schedule.date");

pub static TIME: Vocabulary = Vocabulary::new("schedule.time");

/// Words that mark the time at which a meeting ends.
pub static END: Vocabulary = Vocabulary::new("schedule.end");

/// Words that call papers suggestions: "ideas", "backlog".
pub static SUGGESTED: Vocabulary = Vocabulary::new("lists.suggested");

pub static PROPOSER: Vocabulary = Vocabulary::new("schedule.proposer");

pub static VOTES: Vocabulary = Vocabulary::new("schedule.votes");

/// Labels of why a paper is suggested.
pub static REASON: Vocabulary = Vocabulary::new("schedule.reason");

pub static TITLE: Vocabulary = Vocabulary::new("schedule.title");

pub static PAPER: Vocabulary = Vocabulary::new("schedule.paper");

pub static LINK: Vocabulary = Vocabulary::new("schedule.link");

pub static ROOM: Vocabulary = Vocabulary::new("schedule.room");

pub static SLIDES: Vocabulary = Vocabulary::new("schedule.slides");

pub static RECORDING: Vocabulary = Vocabulary::new("schedule.recording");

/// Words for a video call, in a label or on a link.
pub static CALL: Vocabulary = Vocabulary::new("schedule.call");

pub static NOTES: Vocabulary = Vocabulary::new("schedule.notes");

/// Words that leave "Notes" the public notes. With any other, they may be someone's own.
pub static OF_PUBLIC_NOTES: Vocabulary = Vocabulary::new("schedule.of_public_notes");

pub static ABSTRACT: Vocabulary = Vocabulary::new("schedule.abstract");

pub static TOPICS: Vocabulary = Vocabulary::new("schedule.topics");

pub static AUTHORS: Vocabulary = Vocabulary::new("schedule.authors");

pub static AFFILIATION: Vocabulary = Vocabulary::new("schedule.affiliation");

/// Labels of what a session has no place for, though they may hold a known word: "Date added".
pub static BESIDE_THE_POINT: Vocabulary = Vocabulary::new("schedule.beside_the_point");

/// Keys that steer a site generator or number the entries. Leaving them out needs no note.
pub static MACHINERY: Vocabulary = Vocabulary::new("schedule.machinery");

/// Words that add nothing to a label: "Talk title", "Presented by", "Link to the paper".
pub static FILLER: Vocabulary = Vocabulary::new("schedule.filler");

/// Labels and headings under which a session's lines are about something else.
pub static ASIDE: Vocabulary = Vocabulary::new("schedule.aside");

/// Link words that say that a paper is linked, but not which.
pub static PAPER_LINK: Vocabulary = Vocabulary::new("schedule.paper_link");

/// Link words that say nothing at all.
pub static BARE_LINK: Vocabulary = Vocabulary::new("schedule.bare_link");

/// Link words for what goes with a paper or a talk.
pub static OTHER_LINK: Vocabulary = Vocabulary::new("schedule.other_link");

/// Words that count meetings: "Week 3", "Episode 12".
pub static COUNTER: Vocabulary = Vocabulary::new("schedule.counter");

/// Words in a heading or a path that speak for a schedule.
pub static MEETINGS: Vocabulary = Vocabulary::new("schedule.meetings");

/// Words in a heading or a path under which dated entries are no meetings.
pub static NOT_MEETINGS: Vocabulary = Vocabulary::new("schedule.not_meetings");

/// Labels of lists that are no schedules, unless they also say what was read.
pub static NOT_A_SESSION: Vocabulary = Vocabulary::new("schedule.not_a_session");

/// Words that any entry could have, and that are no title and no name.
pub static GENERIC: [&Vocabulary; 14] = [
    &MEETINGS,
    &COUNTER,
    &NOTES,
    &SLIDES,
    &ABSTRACT,
    &PAPER_LINK,
    &BARE_LINK,
    &OTHER_LINK,
    &RECORDING,
    &CALL,
    &ROOM,
    &TITLE,
    &AUTHORS,
    &OF_ANY_MEETING,
];

static OF_ANY_MEETING: Vocabulary = Vocabulary::new("schedule.of_any_meeting");

/// Words of affiliations.
pub static INSTITUTION: Vocabulary = Vocabulary::new("schedule.institution");

/// Words of the places where papers appear.
pub static PRINTING: Vocabulary = Vocabulary::new("schedule.printing");

/// Whether folded words name a reading group or a seminar. In paths they are often run together.
pub fn is_of_group(words: &str) -> bool {
    listed!("schedule.groups").is_inside(words)
        || words.split(' ').any(|word| is_among(word, "jc lecture lectura"))
}

/// The words of a link to a file that the group made for a meeting.
pub static HANDOUT: Vocabulary = Vocabulary::new("schedule.handout");
