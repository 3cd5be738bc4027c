//! Warns of a talk that a calendar and a listing have on different days.

use std::collections::BTreeMap;

use crate::diagnostic::Diagnostic;
use crate::model::{Meeting, Session, Status};
use crate::text::fold;
use crate::text::tally::counts;

/// Days. A talk that goes on in the next week is further from its first part.
const NEAR: i32 = 5;
/// A title with fewer letters may be that of many meetings.
const TELLING: usize = 12;

/// The sessions are in the order of their days, each with its entries. There is one warning for all.
pub fn warning(sessions: &[(Session, Vec<Meeting>)]) -> Option<Diagnostic> {
    if !sessions.iter().any(|(_, entries)| entries[0].is_event()) {
        return None;
    }
    let times = counts(sessions.iter().map(|(session, _)| fold::title_key(&session.title)));
    let mut last: BTreeMap<String, (&Session, &Meeting)> = BTreeMap::new();
    for (session, entries) in sessions.iter().filter(|(one, _)| one.status == Status::Scheduled) {
        let key = fold::title_key(&session.title);
        let has_both = entries[0].is_event() != entries[entries.len() - 1].is_event();
        if key.len() < TELLING || times[&key] != 2 || has_both {
            continue;
        }
        let entry = &entries[0];
        if let Some((earlier, other)) = last.insert(key, (session, entry))
            && other.is_event() != entry.is_event()
            && (1..=NEAR).contains(&(session.date - earlier.date).get_days())
        {
            return Some(entry.place.says(
                format!(
                    "this talk is on {}, but {} has it on {}; both are published",
                    session.date, other.place, earlier.date
                ),
                "if it has moved, change the old date; if it has not, set `timezone` in site.toml to the group's zone",
            ));
        }
    }
    None
}
