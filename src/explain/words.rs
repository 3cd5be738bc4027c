//! The words in which `explain` gives meanings and reasons.

use crate::model::Shape;
use crate::privacy::Secret;
use crate::read::Skipped;
use crate::read::meaning::{FormPart, Meaning};
use crate::read::schedule::decided::Reason;
use crate::read::schedule::draft::Basis;
use crate::read::schedule::select::account::EntryAccount;
use crate::text::shorten;

/// As a string in `site.toml`.
pub fn quoted(text: &str) -> String {
    toml::Value::from(text).to_string()
}

pub fn shape(shape: Shape) -> &'static str {
    match shape {
        Shape::Table => "a table",
        Shape::Data => "dated data",
        Shape::Headings => "dated headings",
        Shape::List => "a dated list",
        Shape::Post => "a dated page",
        Shape::Slides => "a dated file",
    }
}

pub fn column(column: Meaning) -> &'static str {
    match column {
        Meaning::Date => "the date",
        Meaning::Time => "the time",
        Meaning::Year => "the date's year",
        Meaning::Presenter => "the presenter",
        Meaning::Proposer => "who suggested it",
        Meaning::Host => "the host",
        Meaning::Affiliation => "the presenter's affiliation",
        Meaning::HomePage => "the presenter's home page",
        Meaning::Title => "the title",
        Meaning::Paper => "the paper",
        Meaning::Link => "the paper's link",
        Meaning::Pmid => "the paper's PMID",
        Meaning::Room => "the room",
        Meaning::Join => "the video call; only its link is published",
        Meaning::Slides => "the slides",
        Meaning::Recording => "the recording",
        Meaning::Notes | Meaning::Remark => "notes",
        Meaning::Description => "the abstract",
        Meaning::Topics => "topics",
        Meaning::Status => "whether it takes place; only a cancellation or a break is published",
        Meaning::Id => "the session's id",
        Meaning::Mark => "whether the entry is published",
        Meaning::Authors => "the paper's authors",
        Meaning::Venue => "where the paper appeared, unless it names a room",
        Meaning::Published => "the paper's year",
        Meaning::Votes => "a suggestion's votes",
        Meaning::Reason => "why it is suggested; not published for a session",
        Meaning::Form(FormPart::Choice) => "the papers that get a vote",
        Meaning::Form(FormPart::Voter) => "who voted, so that no one counts twice; not published",
        Meaning::Form(FormPart::Stamp) => "when the form was filled in; not published",
        Meaning::Show => "shown under this label",
        Meaning::Ignore | Meaning::Unknown => "not published",
    }
}

/// `term` is the nearest text that names a year.
pub fn year(reason: Reason, term: &str) -> String {
    let term = shorten(term.trim(), 50);
    match reason {
        Reason::Label => format!("the header “{term}”"),
        Reason::Heading => format!("the heading “{term}”"),
        Reason::FrontMatter => "the front matter".to_owned(),
        Reason::Path => format!("“{term}” in the path"),
        Reason::Prose => "the words on the page or the site's title, as a guess. To change, put the year in a heading".to_owned(),
        Reason::Neighbour => "the dates around them".to_owned(),
        Reason::Weekday => {
            "the day of the week, as a guess. To change, put the year in a heading".to_owned()
        }
        Reason::OtherFiles => {
            "the site's other files, as a guess. To change, put the year in a heading".to_owned()
        }
        Reason::Setting => "`year` in `schedules`".to_owned(),
        Reason::Correction => "a correction".to_owned(),
        Reason::Content | Reason::Default => "the dates themselves".to_owned(),
    }
}

/// Why day and month were read in the order that they were.
pub fn order(reason: Reason) -> &'static str {
    match reason {
        Reason::Setting => "as `date_order` says",
        Reason::Correction => "as a correction shows",
        Reason::Label => "as the header or `schedules` says",
        Reason::Content => "since some dates allow nothing else",
        Reason::Weekday => "going by the days of the week",
        Reason::OtherFiles => "as in the site's other files",
        _ => "for want of any sign",
    }
}

pub fn is_left_out(column: Meaning) -> bool {
    matches!(column, Meaning::Ignore | Meaning::Unknown)
}

/// Why an entry has its title and its presenters. Empty if it has neither.
pub fn roles(entry: &EntryAccount) -> String {
    let agenda = &entry.agenda;
    let has =
        [!agenda.title.is_empty() || !agenda.papers.is_empty(), !agenda.presenters.is_empty()];
    let mut reasons = Vec::new();
    for ((role, basis), _) in
        ["Title", "Presenter"].into_iter().zip(&entry.bases).zip(has).filter(|(_, has)| *has)
    {
        let why = match basis {
            Basis::Label => "by its label",
            Basis::Credit => "it follows words such as “led by”",
            Basis::Habit => "many entries have it in the same place",
            Basis::Look => "guessed from its words",
            Basis::Taught(_) => "a corrected entry has it in the same place",
        };
        reasons.push(format!("{role}: {why}."));
    }
    reasons.join(" ")
}

/// What it is, and how to publish it.
pub fn secret(secret: &Secret) -> (String, String) {
    match secret {
        Secret::Contact => switch("e-mail addresses or phone numbers", "emails"),
        Secret::Password => switch("passwords", "meeting_passwords"),
        Secret::Invitation => switch("a call's invitation", "meeting_passwords"),
        Secret::PrivateEvent => switch("private events", "private_events"),
        Secret::Affair => switch("leave or one-to-ones", "private_events"),
        Secret::Attendees => switch("attendees", "attendees"),
        Secret::Grades => switch("grades", "grades"),
        Secret::OfHiddenTalk => (
            "what it has of a talk that is hidden or dropped".to_owned(),
            "if it is about another talk, put a word of that talk's title into its name".to_owned(),
        ),
        Secret::HiddenRow => switch("rows that are hidden in their sheet", "hidden_rows"),
        Secret::Entry => (
            "entries marked as drafts or as private".to_owned(),
            "take that mark off them".to_owned(),
        ),
        Secret::Line(label) => (
            format!("what stands under {}", quoted(label)),
            format!("{} = \"show\" under [columns]", quoted(label)),
        ),
    }
}

pub fn skipped(why: Skipped) -> &'static str {
    match why {
        Skipped::PrivatePath => {
            "Not read: its path marks it as private or as a draft. To read it, name it in `sources`."
        }
        Skipped::PrivateText => {
            "Not read: its front matter or its first lines mark it as private or as a draft."
        }
        Skipped::OldSite => {
            "Not read: the old site's settings leave it out. To read it, name it in `schedules` or `sources`."
        }
        Skipped::Leftover => "Not read: it is a duplicate that a merge or a sync left behind.",
        Skipped::Pointer => "Not published: it is a Git LFS pointer. Run `git lfs pull`.",
    }
}

/// A secret that this key under `[publish]` switches on.
fn switch(what: &str, key: &str) -> (String, String) {
    (what.to_owned(), format!("{key} = true under [publish]"))
}

/// " from line 4", " from lines 4, 7", or nothing for the file as a whole.
pub fn at_lines(lines: &[usize]) -> String {
    let numbers: Vec<String> =
        lines.iter().filter(|line| **line > 0).map(usize::to_string).collect();
    match numbers.len() {
        0 => String::new(),
        1 => format!(" from line {}", numbers[0]),
        _ => format!(" from lines {}", numbers.join(", ")),
    }
}
