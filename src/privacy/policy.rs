//! The kinds of secret, and which of them `site.toml` lets out.

use crate::text::fold;

/// What stands for a secret in a sentence, unless the site has its own word.
const STAND_IN: &str = "[withheld]";

/// A kind of thing that is kept off the site.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Secret {
    Contact,
    Password,
    /// The block that a conferencing tool adds to an event.
    Invitation,
    PrivateEvent,
    /// An entry or an event that is someone's leave or one-to-one.
    Affair,
    Attendees,
    Grades,
    /// An entry that is marked as a draft, as hidden or as private.
    Entry,
    /// What another file has of such an entry's talk, or of a dropped one.
    OfHiddenTalk,
    /// A row that its spreadsheet does not show.
    HiddenRow,
    /// A line or a column with this label.
    Line(String),
}

/// What a text is. That decides what is looked for in it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// What is said of one meeting or one paper.
    Notes,
    /// A README, the text around a schedule, or an abstract. It may state a rule for attendance.
    Page,
    /// A page that was written for the site. It may also give an address to write to.
    HandWritten,
    Title,
    Address,
}

/// What `site.toml` allows. By default that is nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Policy {
    /// E-mail addresses and phone numbers.
    pub contacts: bool,
    pub passwords: bool,
    pub attendees: bool,
    pub grades: bool,
    /// The labels that `[columns]` maps to "ignore", as [`fold::terms`] spells them.
    pub ignored: Vec<String>,
    /// Those that it gives any other meaning.
    pub mapped: Vec<String>,
    pub own_stand_in: Option<String>,
}

impl Policy {
    pub fn stand_in(&self) -> &str {
        self.own_stand_in.as_deref().unwrap_or(STAND_IN)
    }

    /// Whether a sifted text has no words left but the stand-in.
    pub fn is_spent(&self, sifted: &str) -> bool {
        !sifted.replace(self.stand_in(), "").contains(char::is_alphanumeric)
    }

    pub fn withholds(&self, secret: &Secret) -> bool {
        match secret {
            Secret::Contact => !self.contacts,
            Secret::Password | Secret::Invitation => !self.passwords,
            Secret::Attendees => !self.attendees,
            Secret::Grades => !self.grades,
            Secret::PrivateEvent
            | Secret::Affair
            | Secret::Entry
            | Secret::OfHiddenTalk
            | Secret::HiddenRow
            | Secret::Line(_) => true,
        }
    }

    /// Whether `[columns]` says that what stands under a label is meant for the site.
    pub fn maps(&self, label: &str) -> bool {
        self.mapped.contains(&fold::terms(label))
    }

    pub(super) fn ignores(&self, label: &str) -> bool {
        self.ignored.contains(&fold::terms(label))
    }
}
