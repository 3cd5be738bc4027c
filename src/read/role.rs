//! What a file was taken for.

use jiff::civil::Date;

use super::input::{Skipped, is_home_page, is_named_like_records};
use crate::ident::SitePath;
use crate::model::{Format, Shape};

/// One thing that a file was taken for. A file may have several.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Markdown,
    Skipped(Skipped),
    /// A roster, a grade sheet or the like. No link publishes it.
    Register,
    /// It could not be parsed, and so might be a draft.
    Unreadable,
    Records(Format),
    Calendar,
    Schedule(Shape),
    Suggestions,
    /// A table of papers that has no sessions.
    Library,
    ReadingList,
    OtherTable,
}

impl Role {
    /// What `check --list` calls it. Markdown is listed by where it is published instead.
    pub fn name(self) -> Option<&'static str> {
        match self {
            Self::Markdown => None,
            Self::Skipped(Skipped::Leftover) => Some("left over, not published"),
            Self::Skipped(Skipped::Pointer) => Some("Git LFS pointer, not published"),
            Self::Skipped(Skipped::OldSite) => Some("left out of the old site, not published"),
            Self::Skipped(_) => Some("private or draft, not published"),
            Self::Register => Some("list of people, not published"),
            Self::Unreadable => Some("unreadable, not published"),
            Self::Records(format) => Some(format.name()),
            Self::Calendar => Some("calendar"),
            Self::Schedule(Shape::Table) => Some("schedule table"),
            Self::Schedule(Shape::Data) => Some("schedule as data"),
            Self::Schedule(Shape::Headings) => Some("schedule under headings"),
            Self::Schedule(Shape::List) => Some("schedule as a list"),
            Self::Schedule(Shape::Post) => Some("one session"),
            Self::Schedule(Shape::Slides) => Some("a session's file"),
            Self::OtherTable => Some("table that is no schedule, not published"),
            Self::ReadingList => Some("reading list"),
            Self::Suggestions => Some("table of suggestions"),
            Self::Library => Some("table of papers"),
        }
    }
}

/// What was made of one file.
pub struct FileUse {
    pub name: SitePath,
    pub roles: Vec<Role>,
    /// Whether it does not parse, or only in part.
    pub is_broken: bool,
    /// The lines that have a date and are part of no entry.
    pub stray_lines: Vec<usize>,
    /// The day of its latest entry or event.
    pub last_day: Option<Date>,
}

impl FileUse {
    pub fn has_schedule_table(&self) -> bool {
        self.roles.contains(&Role::Schedule(Shape::Table))
    }

    /// Whether it has a schedule of a shape that had to be judged by its looks.
    pub fn has_guessed_schedule(&self) -> bool {
        self.roles
            .iter()
            .any(|role| matches!(role, Role::Schedule(shape) if *shape != Shape::Table))
    }

    pub fn has_schedule(&self) -> bool {
        self.roles.iter().any(|role| matches!(role, Role::Schedule(_) | Role::Calendar))
    }

    /// Whether it gave anything, or is Markdown that was written for the site.
    pub fn is_used(&self) -> bool {
        self.roles.iter().any(|role| match role {
            Role::Markdown => self.name.starts_with("content/") || is_home_page(&self.name),
            Role::Skipped(_) | Role::Register | Role::Unreadable | Role::OtherTable => false,
            _ => true,
        })
    }

    /// Whether it may hold private fields, and so is never published as a file.
    pub fn holds_data(&self) -> bool {
        if self.roles.contains(&Role::Unreadable) || self.roles.contains(&Role::Register) {
            return true;
        }
        match self.roles.first() {
            Some(role) => {
                !matches!(role, Role::Markdown | Role::ReadingList | Role::Schedule(Shape::Slides))
            }
            None => is_named_like_records(&self.name),
        }
    }
}
