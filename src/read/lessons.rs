//! What the corrections in `site.toml` have taught about one file.
//!
//! Nothing here is stored. It is learnt again at every run, so it outlasts any edit of the file.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;
use regex::Regex;

use crate::ident::SitePath;
use crate::read::meaning::Meaning;

/// The lessons about each file that has any.
pub type Taught = BTreeMap<SitePath, Lessons>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lessons {
    /// Whether it is read as text, whatever its ending or its folder.
    pub is_asked_for: bool,
    /// How to find the entries that no shape found.
    pub date_rules: Vec<DateRule>,
    /// What labels mean, as `[columns]` could have said.
    pub labels: BTreeMap<String, Meaning>,
    /// The key or mention that has a post's meeting day.
    pub date_field: Option<String>,
    /// For the title and for the presenter.
    pub pins: [Pins; 2],
    /// The line and the role of each entry that the pins must leave as it was read.
    pub spared: BTreeSet<(usize, usize)>,
    /// By the line at which their entries start.
    pub examples: BTreeMap<usize, Example>,
    /// The lines of the listings that gave meetings without any correction. No lesson may cost them that.
    pub kept: BTreeSet<usize>,
    /// The lines of the listings that are no schedule.
    pub dropped: Vec<usize>,
}

impl Lessons {
    /// Whether the entry that starts at a line was wrong in a role, and the pins were learnt from it.
    pub fn is_taught_by(&self, line: usize, role: usize) -> bool {
        self.examples.get(&line).is_some_and(|example| example.teaches && !example.confirms[role])
    }

    /// The pins that hold for the entry that starts at a line.
    pub fn pins_at(&self, line: usize) -> [&Pins; 2] {
        static NONE: Pins =
            Pins { weights: BTreeMap::new(), columns: BTreeSet::new(), stencils: Vec::new() };
        [0, 1]
            .map(|role| if self.spared.contains(&(line, role)) { &NONE } else { &self.pins[role] })
    }
}

/// Where corrections have shown one role to stand.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pins {
    /// What each trait of a span adds to its score, by the trait's digest.
    pub weights: BTreeMap<u64, f32>,
    /// The digests of the columns that have the role, whatever a label or a citation says.
    pub columns: BTreeSet<u64>,
    /// The latest first.
    pub stencils: Vec<Stencil>,
}

/// An entry that a correction speaks of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Example {
    pub day: Date,
    /// Whether it agrees with the title that was read, and with the presenters.
    pub confirms: [bool; 2],
    /// Whether other entries learn from it where a title or a presenter stands.
    pub teaches: bool,
    /// Whether it says that nobody presents, though someone was read to.
    pub takes_presenters_away: bool,
    /// Whether it gave no meeting without the correction.
    pub was_passed_over: bool,
}

/// How the dates of entries are told from the rest of a file.
#[derive(Clone, Debug, PartialEq)]
pub struct DateRule {
    /// That of the strips in which they stand.
    pub kind: String,
    /// The word or the mark before them. It is empty where they open their strip.
    pub lead: String,
    /// A format such as "%y%m%d", if they are only digits.
    pub digits: Option<&'static str>,
}

/// Finds a role by the text around it, where it is in no value of an entry.
#[derive(Clone, Debug)]
pub struct Stencil {
    /// Whether it stands above its entry.
    pub is_above: bool,
    /// That of its strip.
    pub kind: String,
    /// The letters of the strip before, if those are what tells it.
    pub follows: Option<String>,
    /// Its group `words` has the words. Its group `name`, if it has one, must look like a name.
    pub pattern: Regex,
    /// How many strips that fit come before the right one.
    pub skipped: usize,
    /// Whether it counts only for entries that would else lack the role.
    pub only_fills: bool,
}

/// Only for telling whether anything was learnt.
impl PartialEq for Stencil {
    fn eq(&self, other: &Self) -> bool {
        format!("{self:?}") == format!("{other:?}")
    }
}
