//! The parts of a byline.

use crate::phrase::names::Name;

/// The punctuation that may stand between the parts.
pub const MARKS: &[char] = &[
    ' ', '.', ',', ';', ':', '(', ')', '[', ']', '-', '–', '—', '|', '*', '_', '"', '”', '’', '@',
];

/// What the words beside a title say of the paper.
#[derive(Debug, Default, PartialEq)]
pub struct Byline {
    pub authors: Vec<Name>,
    pub et_al: bool,
    pub year: Option<i16>,
    pub venue: Option<String>,
    /// Whether the venue is a conference or a workshop.
    pub is_meeting: bool,
    pub publisher: Option<String>,
    pub volume: Option<String>,
    pub issue: Option<String>,
    pub pages: Option<String>,
    /// Whether some of the words were not understood.
    pub has_leftover: bool,
}

impl Byline {
    pub fn is_empty(&self) -> bool {
        self.authors.is_empty()
            && self.year.is_none()
            && self.venue.is_none()
            && self.publisher.is_none()
    }

    /// Whether it says something, and all its words were understood.
    pub fn is_whole(&self) -> bool {
        !self.is_empty() && !self.has_leftover
    }
}
