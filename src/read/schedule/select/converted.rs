//! What becomes of the old listings once `convert` has copied them into a table.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;

use super::family::Family;
use super::judge;
use super::verdict::Objection;
use crate::diagnostic::Diagnostic;
use crate::model::{Shape, Status};
use crate::read::input::Options;
use crate::read::schedule::draft::{Draft, Understood};
use crate::read::schedule::listing::Purpose;
use crate::read::schedule::when::dates::{self, Evidence};
use crate::text::fold;

/// Days. An old entry that the table lacks was dropped on purpose, unless it is as recent as this.
const RECENT: i32 = 31;

/// The table that `convert` wrote. It is empty if there is none.
#[derive(Default)]
pub struct NewTable {
    /// Each day, and whether it is more than an open slot.
    days: BTreeMap<Date, bool>,
    /// The [`subject`] of each row.
    subjects: BTreeSet<String>,
}

impl NewTable {
    pub fn new(families: &[Family], options: &Options) -> Self {
        let mut table = Self::default();
        if options.converted.is_empty() {
            return table;
        }
        for family in families.iter().filter(|family| options.names(&family.path)) {
            for draft in family.drafts() {
                if let Some(day) = draft.date.typed.as_ref().and_then(|date| date.complete()) {
                    *table.days.entry(day).or_default() |= draft.status != Status::Open;
                }
                table.subjects.extend(subject(draft));
            }
        }
        table
    }

    /// A listing beside the converted one, such as the news, has none of the table's days. It stays on its page.
    pub fn replaces(&self, listing: &Understood, options: &Options) -> bool {
        let has_day = |draft: &Draft| self.days.keys().any(|day| draft.date.could_be(*day));
        listing.purpose == Purpose::Schedule
            && !listing.is_named
            && options.converted.iter().any(|path| path.covers(&listing.place.file))
            && !matches!(judge::objection(listing), Some(Objection::News | Objection::Surroundings))
            && (!matches!(listing.shape, Shape::List | Shape::Headings)
                || listing.drafts.iter().take(10).any(has_day))
    }

    /// A note at the first talk that somebody seems to have added to an `old` listing since.
    pub fn note(&self, old: &Family, options: &Options) -> Option<Diagnostic> {
        let settled = dates::settle(&old.dates(), &Evidence::default(), options).ok()?;
        for (draft, day) in old.drafts().zip(&settled.days) {
            let Some(day) = day.date() else { continue };
            let is_recent = (options.today - day).get_days() <= RECENT;
            if is_recent && draft.status == Status::Scheduled && !self.has(draft, day) {
                return Some(draft.place().says(
                    format!("this talk on {day} is not on the site: since `convert`, this file gives no sessions"),
                    "unless it was dropped, move it into the table that `schedule` names in site.toml",
                ));
            }
        }
        None
    }

    /// Whether a row has this talk, on its `day` or on another.
    fn has(&self, draft: &Draft, day: Date) -> bool {
        self.days.get(&day) == Some(&true)
            || subject(draft).is_some_and(|subject| self.subjects.contains(&subject))
    }
}

/// The letters of its first paper's title, or of its own.
fn subject(draft: &Draft) -> Option<String> {
    let of_paper = draft.agenda.papers.first().map(|paper| paper.title_key.clone());
    let key = of_paper.unwrap_or_else(|| fold::title_key(&draft.agenda.title));
    (!key.is_empty()).then_some(key)
}
