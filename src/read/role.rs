//! What a file was taken for.

use std::sync::Arc;

use jiff::civil::Date;

use super::input::is_named_like_records;
use crate::model::Format;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Markdown,
    Draft,
    Records(Format),
    Calendar,
    ScheduleTable,
    Suggestions,
    Library,
}

impl Role {
    /// What `check --list` calls it. Markdown is listed by where it is published instead.
    pub fn name(self) -> Option<&'static str> {
        match self {
            Self::Markdown => None,
            Self::Draft => Some("draft, not published"),
            Self::Records(format) => Some(format.name()),
            Self::Calendar => Some("calendar"),
            Self::ScheduleTable => Some("schedule table"),
            Self::Suggestions => Some("table of suggestions"),
            Self::Library => Some("table of papers"),
        }
    }
}

/// What was made of one file.
pub struct FileUse {
    pub name: Arc<str>,
    pub roles: Vec<Role>,
    /// Of its latest row or event.
    pub last_day: Option<Date>,
}

impl FileUse {
    pub fn has_schedule_table(&self) -> bool {
        self.roles.contains(&Role::ScheduleTable)
    }

    /// Whether it may hold private fields, and so is never published as a file.
    pub fn holds_data(&self) -> bool {
        match self.roles.first() {
            Some(role) => *role != Role::Markdown,
            None => is_named_like_records(&self.name),
        }
    }
}
