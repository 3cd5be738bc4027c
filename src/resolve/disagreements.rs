//! Warns where a calendar and a listing disagree about a talk, and both are published.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;

use crate::diagnostic::Diagnostic;
use crate::model::{Meeting, Session, Status};
use crate::text::fold;
use crate::text::tally::{FEW, commonest, counts};

/// Days. A talk that goes on in the next week is further from its first part.
const NEAR: i32 = 5;
/// A title with fewer letters may be that of many meetings.
const TELLING: usize = 12;

/// The sessions are in the order of their days, each with its entries. There is one warning of each kind.
pub fn warnings(sessions: &[(Session, Vec<Meeting>)]) -> Vec<Diagnostic> {
    if !sessions.iter().any(|(_, entries)| entries[0].is_event()) {
        return Vec::new();
    }
    let moved = on_two_days(sessions).or_else(|| moved_from_series(sessions));
    moved.into_iter().chain(on_day_off(sessions)).collect()
}

/// A talk without an event, close to an event of the group's series that has no talk.
fn moved_from_series(sessions: &[(Session, Vec<Meeting>)]) -> Option<Diagnostic> {
    let mut joined = Vec::new();
    let mut alone = Vec::new();
    let mut last_joined = Date::MIN;
    for (session, entries) in sessions.iter().filter(|(one, _)| one.status == Status::Scheduled) {
        match &entries[..] {
            [_, .., event] if event.is_event() => {
                joined.push(&event.agenda.title);
                last_joined = session.date;
            }
            _ => alone.push((session, &entries[0])),
        }
    }
    let (series, _) = commonest(joined).filter(|(_, count)| *count >= FEW)?;
    // Further ahead, the series has not been given its talks yet.
    alone.retain(|(session, _)| session.date < last_joined);
    let is_of_series = |entry: &Meeting| entry.is_event() && entry.agenda.title == *series;
    for pair in alone.windows(2) {
        let ((early, one), (late, other)) = (pair[0], pair[1]);
        let (talk, event) = if one.is_event() { (other, one) } else { (one, other) };
        if !talk.is_event()
            && is_of_series(event)
            && (1..=NEAR).contains(&(late.date - early.date).get_days())
        {
            return Some(talk.place.says(
                format!("this talk and an event in {} are published as two sessions, on {} and {}", event.place, early.date, late.date),
                "if the meeting has moved, move it in both; if there are two, give the event an entry too",
            ));
        }
    }
    None
}

/// An event at the group's usual hour, on a day that a listing calls off without naming a talk.
fn on_day_off(sessions: &[(Session, Vec<Meeting>)]) -> Option<Diagnostic> {
    let hour_of = |session: &Session| session.start.as_ref().map(|start| start.time());
    let mut usual_hours = BTreeSet::new();
    let mut days_off = BTreeMap::new();
    for (session, entries) in sessions.iter().filter(|(_, entries)| !entries[0].is_event()) {
        let is_unnamed = session.papers.is_empty() && entries[0].agenda.presenters.is_empty();
        if entries.iter().any(Meeting::is_event) {
            usual_hours.extend(hour_of(session));
        } else if matches!(session.status, Status::Break | Status::Cancelled) && is_unnamed {
            days_off.insert(session.date, &entries[0].place);
        }
    }
    for (session, entries) in sessions.iter().filter(|(_, entries)| entries[0].is_event()) {
        if let Some(place) = days_off.get(&session.date)
            && session.status == Status::Scheduled
            && hour_of(session).is_some_and(|hour| usual_hours.contains(&hour))
        {
            return Some(entries[0].place.says(
                format!("this event is published, though {place} calls off {}", session.date),
                "cancel it in the calendar too, or change that entry",
            ));
        }
    }
    None
}

fn on_two_days(sessions: &[(Session, Vec<Meeting>)]) -> Option<Diagnostic> {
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
