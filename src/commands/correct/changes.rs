//! Says in words how a site's sessions differ from what they were.

use std::collections::BTreeMap;

use crate::diagnostic::{Place, counted};
use crate::explain::summary;
use crate::model::{Catalog, Session};
use crate::pipeline::Run;
use crate::text::tally;

/// How many of the changed sessions are shown.
const SHOWN: usize = 5;

/// A line for each kind of change, some of the sessions, and how sure the site is now.
pub fn between(before: Option<&Run>, after: &Run) -> Vec<String> {
    let nothing = Catalog::default();
    let (old, new) = (before.map_or(&nothing, |run| &run.site.catalog), &after.site.catalog);
    let (pairs, gone) = paired(old, new);
    let mut kinds = Vec::new();
    let mut added = Vec::new();
    let mut changed = Vec::new();
    for (earlier, session) in pairs {
        let count = kinds.len() + added.len();
        match earlier {
            Some(earlier) => kinds.extend(differences((old, earlier), (new, session))),
            None => added.push(session),
        }
        if kinds.len() + added.len() > count {
            changed.push(session);
        }
    }
    let mut lines = Vec::new();
    if !added.is_empty() {
        lines.push(format!(
            "{}: {}.",
            counted(added.len(), "new session"),
            summary::origins_of(after, &added)
        ));
    }
    let with_text = added
        .iter()
        .filter(|session| !session.notes.is_empty() || !session.remarks.is_empty())
        .count();
    if with_text > 0 {
        lines.push(format!(
            "The other words of {} are published too, as notes.",
            counted(with_text, "new session")
        ));
    }
    for (kind, count) in tally::counts(kinds) {
        lines.push(format!(
            "{} now {} {kind}.",
            counted(count, "session"),
            if count == 1 { "has" } else { "have" }
        ));
    }
    if !gone.is_empty()
        && let Some(before) = before
    {
        let verb = if gone.len() == 1 { "is" } else { "are" };
        lines.push(format!(
            "{} {verb} gone: {}.",
            counted(gone.len(), "session"),
            summary::origins_of(before, &gone)
        ));
    }
    if lines.is_empty() {
        lines.push("No session changes: this confirms how your files were read.".to_owned());
    }
    for session in changed.iter().take(SHOWN) {
        lines.push(format!("  {}", summary::session(new, session)));
    }
    if changed.len() > SHOWN {
        lines.push(format!("  and {} more", changed.len() - SHOWN));
    }
    lines.push(summary::sureness(new));
    lines
}

/// Whether two runs have the same sessions.
pub fn are_none(before: &Run, after: &Run) -> bool {
    let (old, new) = (&before.site.catalog, &after.site.catalog);
    old.sessions.len() == new.sessions.len()
        && old
            .sessions
            .iter()
            .zip(&new.sessions)
            .all(|(was, is)| differences((old, was), (new, is)).is_empty())
}

/// Each new session with the old one of its entry or else of its day, and the old ones that are left.
fn paired<'a>(
    old: &'a Catalog,
    new: &'a Catalog,
) -> (Vec<(Option<&'a Session>, &'a Session)>, Vec<&'a Session>) {
    let mut by_place: BTreeMap<&Place, Vec<&Session>> = BTreeMap::new();
    for session in &old.sessions {
        by_place.entry(&session.places[0]).or_default().push(session);
    }
    let mut pairs: Vec<_> = new.sessions.iter().map(|session| (None, session)).collect();
    // The events of a series share their place, so those that keep their day come first.
    for needs_day in [true, false] {
        for (earlier, session) in pairs.iter_mut().filter(|(earlier, _)| earlier.is_none()) {
            if let Some(list) = by_place.get_mut(&session.places[0])
                && let Some(at) = list.iter().position(|old| !needs_day || old.date == session.date)
            {
                *earlier = Some(list.remove(at));
            }
        }
    }
    let mut left: Vec<&Session> = by_place.into_values().flatten().collect();
    for (earlier, session) in pairs.iter_mut().filter(|(earlier, _)| earlier.is_none()) {
        *earlier =
            left.iter().position(|old| old.date == session.date).map(|at| left.swap_remove(at));
    }
    (pairs, left)
}

/// What a session has now, each as the end of "It now has".
fn differences(
    (old, earlier): (&Catalog, &Session),
    (new, session): (&Catalog, &Session),
) -> Vec<&'static str> {
    let mut found = Vec::new();
    let names = [old.presenter_names(earlier).join(", "), new.presenter_names(session).join(", ")];
    let titles = [earlier.title.to_string(), session.title.to_string()];
    let rooms = [earlier, session].map(|session| session.room().unwrap_or_default().to_owned());
    let times = [earlier, session].map(|session| {
        [&session.start, &session.end]
            .into_iter()
            .flatten()
            .map(|at| at.time().to_string())
            .collect()
    });
    let papers = [(old, earlier), (new, session)].map(|(catalog, session)| {
        session
            .papers
            .iter()
            .map(|id| catalog[*id].work.reference().unwrap_or_else(|| "?".to_owned()))
            .collect()
    });
    for ([was, is], [gained, changed, lost]) in [
        (titles, ["a title", "another title", "no title"]),
        (names, ["a presenter", "other presenters", "no presenter"]),
        (rooms, ["a room", "another room", "no room"]),
        (times, ["a time", "another time", "no time"]),
        (papers, ["a paper", "other papers", "no paper"]),
    ] {
        if was != is {
            found.push(if was.is_empty() {
                gained
            } else if is.is_empty() {
                lost
            } else {
                changed
            });
        }
    }
    if earlier.date != session.date {
        found.push("another date");
    }
    if earlier.status != session.status {
        found.push("another status");
    }
    found
}
