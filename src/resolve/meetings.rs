//! Decides which rows and events are one session.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use jiff::civil::Date;
use jiff::tz::TimeZone;

use super::listings::{self, COMPARISONS, SAME_TIME};
use super::paper_of::PaperOf;
use crate::model::{Agenda, Meeting, Origin, Status, When};
use crate::phrase::presenters;
use crate::text::{fold, listed};

/// Keeps one copy of each event: the latest revision, where calendars overlap.
pub fn without_repeats(meetings: Vec<Meeting>) -> Vec<Meeting> {
    let (mut events, mut rows): (Vec<_>, Vec<_>) =
        meetings.into_iter().partition(Meeting::is_event);
    events.sort_by_cached_key(|event| {
        let richness = event.agenda.description.len();
        (identity(event), Reverse((event.origin.clone(), event.start, event.status, richness)))
    });
    events.dedup_by(|a, b| identity(a) == identity(b) && is_revision(a, b));
    rows.append(&mut events);
    rows
}

/// An event's UID, or else its words and its time.
fn identity(event: &Meeting) -> (String, Option<When>) {
    match &event.origin {
        Origin::Calendar { uid: Some(uid), .. } => (uid.clone(), None),
        _ => (format!("{}\n{:?}", event.agenda.title, event.agenda.location), Some(event.start)),
    }
}

/// Hand-made calendars number their events from 1, so a UID alone does not make two the same.
fn is_revision(a: &Meeting, b: &Meeting) -> bool {
    a.origin != b.origin || a.start == b.start || a.agenda.title == b.agenda.title
}

/// The meetings of each session: its rows in their order, then at most one event.
pub fn group(meetings: Vec<Meeting>, zone: &TimeZone, paper_of: &PaperOf) -> Vec<Vec<Meeting>> {
    let mut days: BTreeMap<Date, (Vec<Meeting>, Vec<Meeting>)> = BTreeMap::new();
    for meeting in meetings {
        let (rows, events) = days.entry(meeting.start.day(zone)).or_default();
        if meeting.is_event() {
            events.push(meeting);
        } else {
            rows.push(meeting);
        }
    }
    let mut sessions = Vec::new();
    for (rows, events) in days.into_values() {
        let mut groups = listings::group(rows, zone, paper_of);
        let pairs = pairs(&groups, &events, zone, paper_of);
        let mut events: Vec<Option<Meeting>> = events.into_iter().map(Some).collect();
        for Pair { group, event, .. } in pairs {
            if !groups[group].iter().any(Meeting::is_event) {
                groups[group].extend(events[event].take());
            }
        }
        share_only_event(&mut groups, &events);
        sessions.append(&mut groups);
        sessions.extend(events.into_iter().flatten().map(|event| vec![event]));
    }
    sessions
}

/// A day's only event, if it names no talk, gives its time and room to all the talks of one listing.
/// `events` are those of the day, less the ones that have joined a group.
fn share_only_event(groups: &mut [Vec<Meeting>], events: &[Option<Meeting>]) {
    let joined = groups.iter().find(|group| group.iter().any(Meeting::is_event));
    let ([None], Some([row, .., event])) = (events, joined.map(Vec::as_slice)) else { return };
    let names_talk = !event.agenda.presenters.is_empty()
        || !event.agenda.papers.is_empty()
        || !row.agenda.title.is_empty() && event.agenda.title.contains(&row.agenda.title);
    if !is_plain(event) || names_talk || event.status != Status::Scheduled {
        return;
    }
    let file = row.place.file.clone();
    // Only one session can have its UID.
    let origin = Origin::Calendar { uid: None, sequence: 0 };
    let agenda = Arc::new(Agenda { location: event.agenda.location.clone(), ..Agenda::default() });
    let copy = Meeting { origin, agenda, ..event.clone() };
    for group in groups.iter_mut().filter(|group| group[0].place.file == file) {
        let is_talk = group[0].status == Status::Scheduled;
        if is_talk
            && group.iter().all(|entry| matches!(entry.start, When::Day(_)) && !entry.is_event())
        {
            group.push(copy.clone());
        }
    }
}

/// Whether an event is called as any of the group's meetings may be.
fn is_plain(event: &Meeting) -> bool {
    let title = &event.agenda.title;
    title.is_empty() || listed!("events.of_group").is_inside(&fold::words(title))
}

/// A group of rows and an event of its day, by their positions, that could be one meeting.
struct Pair {
    score: usize,
    group: usize,
    event: usize,
}

/// Likeliest first.
fn pairs(
    groups: &[Vec<Meeting>],
    events: &[Meeting],
    zone: &TimeZone,
    paper_of: &PaperOf,
) -> Vec<Pair> {
    // With nothing in common, only the day's one event will do, and only if it sounds like a meeting.
    let is_only_event = matches!(events, [event] if is_plain(event));
    let mut pairs = Vec::new();
    for (group, rows) in groups.iter().enumerate().take(COMPARISONS) {
        for (at, event) in events.iter().enumerate().take(COMPARISONS) {
            if let Some(score) = agreement(rows, event, zone, paper_of)
                && (score > 0 || is_only_event)
            {
                pairs.push(Pair { score, group, event: at });
            }
        }
    }
    pairs.sort_by_key(|pair| Reverse(pair.score));
    pairs
}

/// How much speaks for rows and an event of one day being one meeting. `None` if they cannot be.
fn agreement(
    rows: &[Meeting],
    event: &Meeting,
    zone: &TimeZone,
    paper_of: &PaperOf,
) -> Option<usize> {
    let first = &rows[0];
    let papers = paper_of.all(rows.iter().flat_map(|row| &row.agenda.papers));
    let their_papers = paper_of.all(&event.agenda.papers);
    let words = format!(
        " {} ",
        fold::words(&format!(
            "{} {} {}",
            event.agenda.title,
            event.agenda.presenters.join(" "),
            event.agenda.description
        ))
    );
    let is_mentioned =
        |text: &String| !text.is_empty() && words.contains(&format!(" {} ", fold::words(text)));
    let shares_subject = papers.iter().any(|paper| their_papers.contains(paper))
        || rows.iter().any(|row| is_mentioned(&row.agenda.title));
    let is_short_for = |other: &String| {
        first.agenda.presenters.iter().any(|name| presenters::could_be(name, other))
    };
    let shares_presenter = first.agenda.presenters.iter().any(is_mentioned)
        || event.agenda.presenters.iter().any(is_short_for);
    let is_same_time = match (first.start.zoned(zone), event.start.zoned(zone)) {
        (Some(a), Some(b)) => Some(a.duration_until(&b).abs() <= SAME_TIME),
        _ => None,
    };
    let has_other_presenter = !first.agenda.presenters.is_empty()
        && !event.agenda.presenters.is_empty()
        && !shares_presenter;
    let has_other_paper = !papers.is_empty() && !their_papers.is_empty() && !shares_subject;
    // A whole-day entry, such as a deadline, is no meeting unless it says so.
    let is_whole_day = matches!(event.start, When::Day(_)) && first.status != Status::Break;
    let mut score = listings::score(shares_subject, shares_presenter);
    if is_same_time == Some(true) {
        score += listings::STRONG;
    }
    let is_contradicted =
        is_same_time == Some(false) || has_other_presenter || has_other_paper || is_whole_day;
    let is_outweighed = score >= listings::STRONG || is_whole_day && shares_presenter;
    if is_contradicted && !is_outweighed { None } else { Some(score) }
}
