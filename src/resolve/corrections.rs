//! Makes each corrected session what `[[sessions]]` says, whatever its entries were read as.

use std::sync::Arc;

use jiff::civil::Date;
use jiff::tz::TimeZone;

use super::hidden::Hidden;
use super::leading::Preferred;
use super::paper_of::PaperOf;
use super::partners::Partners;
use super::{meetings, sessions};
use crate::config::{self, Correction, Dropped, StatedStatus};
use crate::diagnostic::{Diagnostic, Outcome, Place};
use crate::markup::inline::{self, Dialect};
use crate::model::{Format, Meeting, Origin, Record, Status, When, Work};
use crate::text::{filled, fold};

/// Returns a warning for each correction that fits no session, or several.
pub fn apply(
    meetings: &mut Vec<Meeting>,
    corrections: &[Correction],
    zone: &TimeZone,
    hidden: &mut Hidden,
) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    let mut preferred = Preferred::default();
    let mut partners = Partners::default();
    for correction in corrections {
        let day = correction.day_as_read();
        let of_day = meetings.extract_if(.., |meeting| meeting.start.day(zone) == day).collect();
        let mut sessions = meetings::group(of_day, zone, &PaperOf::default());
        let chosen = choose(&sessions, correction, day).map(|at| sessions.remove(at));
        meetings.extend(sessions.into_iter().flatten());
        match (chosen, correction.drop) {
            (Ok(mut entries), Dropped::Nothing) => {
                preferred.learn(&entries, correction);
                partners.learn(&entries, correction);
                for entry in &mut entries {
                    correct(entry, correction, zone);
                }
                meetings.append(&mut entries);
            }
            (Ok(entries), Dropped::Session) => {
                for entry in &entries {
                    hidden.add_dropped(entry, day);
                }
            }
            // The readers have dropped any listing that was clearly meant, but no calendar.
            (Ok(mut entries), Dropped::Listing) => {
                if let [event] = &entries[..]
                    && event.is_event()
                {
                    meetings.retain(|other| other.place.file != event.place.file);
                    continue;
                }
                warnings.push(place_of(correction).says(
                    format!("several listings have the session on {day}, so none is dropped"),
                    "say which is meant, with the name of its file: which = \"FILE\"",
                ));
                meetings.append(&mut entries);
            }
            (Err(warning), _) => warnings.push(warning),
        }
    }
    preferred.rank(meetings);
    partners.leave_out(meetings);
    warnings
}

fn place_of(correction: &Correction) -> Place {
    Place::file(config::FILE).at_line(correction.line)
}

fn is_meant(meeting: &Meeting, correction: &Correction) -> bool {
    let Some(all) = &correction.which else { return true };
    all.is_empty()
        || all.iter().any(|which| {
            // One id may be the start of another, so it must be whole.
            matches!(&meeting.origin, Origin::Listing { id: Some(id), .. } if id == which)
                || letters_of(meeting).contains(&fold::compact(which))
        })
}

/// Whether a meeting still has most words of a `which`, as after a small edit.
fn is_nearly_meant(meeting: &Meeting, correction: &Correction) -> bool {
    let own =
        fold::words(&format!("{} {}", meeting.agenda.title, meeting.agenda.presenters.join(" ")));
    correction.which.iter().flatten().map(|which| fold::words(which)).any(|which| {
        let kept = which.split(' ').filter(|word| own.split(' ').any(|other| other == *word));
        2 * kept.count() > which.split(' ').count()
    })
}

/// All that a meeting is known by: its title, its presenters, its papers, its time and its file.
fn letters_of(meeting: &Meeting) -> String {
    let agenda = &meeting.agenda;
    let mut words =
        vec![agenda.title.clone(), agenda.presenters.concat(), meeting.place.file.to_string()];
    words.extend(agenda.papers.iter().map(|paper| paper.work.label()));
    if let When::Local(start) = meeting.start {
        words.push(start.strftime("%H:%M").to_string());
    }
    words.iter().map(|words| fold::compact(words)).collect::<Vec<_>>().join(" ")
}

/// Which of a day's sessions is meant: the only one, or the one that has most of the correction's words.
fn choose(sessions: &[Vec<Meeting>], correction: &Correction, day: Date) -> Outcome<usize> {
    let mut words: Vec<String> = correction
        .title
        .iter()
        .chain(correction.presenters.iter().flatten())
        .map(|words| fold::compact(words))
        .collect();
    words.retain(|words| !words.is_empty());
    let mut ranked = Vec::new();
    for (at, entries) in sessions.iter().enumerate() {
        let has_which = entries.iter().any(|entry| is_meant(entry, correction));
        // Its entry still has those words if a later correction has given them another role.
        let is_found = entries.iter().any(|entry| Some(&entry.place) == correction.entry.as_ref());
        if has_which || is_found || entries.iter().any(|entry| is_nearly_meant(entry, correction)) {
            let letters: String = entries.iter().map(letters_of).collect();
            let held: usize = words
                .iter()
                .filter(|words| letters.contains(words.as_str()))
                .map(String::len)
                .sum();
            ranked.push(((has_which, held, is_found, entries[0].status != Status::Break), at));
        }
    }
    ranked.sort_unstable();
    let place = place_of(correction);
    match (&ranked[..], &correction.which) {
        ([.., (second, _), (first, _)], _) if first == second => Err(place.says(
            format!("this correction fits several sessions on {day}, and is not applied"),
            "say which is meant, with words of its title or presenter: which = \"WORDS\"",
        )),
        ([.., (_, at)], _) => Ok(*at),
        ([], which) => Err(place.says(
            format!(
                "this correction is not used: there is no session on {day}{}",
                which
                    .as_ref()
                    .map(|which| format!(" with `{}`", which.join("` or `")))
                    .unwrap_or_default()
            ),
            "correct its date, or delete it if the files are right now",
        )),
    }
}

fn correct(meeting: &mut Meeting, correction: &Correction, zone: &TimeZone) {
    let agenda = Arc::make_mut(&mut meeting.agenda);
    if let Some(papers) = &correction.papers {
        let place = Place::file(config::FILE);
        // A session that was called after its paper keeps that name.
        if let ([old], true) = (&agenda.papers[..], agenda.title.is_empty())
            && papers.iter().all(|paper| Work::from_reference(paper).is_some())
            && !papers.iter().any(|paper| is_same_paper(old, &pointer_to(paper, &place)))
        {
            agenda.title = old.work.title.plain().to_owned();
        }
        let mut named = Vec::new();
        for paper in papers {
            let pointer = pointer_to(paper, &place);
            // One that was read already keeps its authors, its year and its link.
            let known = agenda.papers.iter().find(|known| is_same_paper(known, &pointer));
            named.push(known.cloned().unwrap_or(Arc::new(pointer)));
        }
        agenda.papers = named;
    }
    if let Some(title) = &correction.title {
        let is_shown = agenda.title == *title
            || agenda.title.is_empty()
                && matches!(&agenda.papers[..], [only] if only.work.label() == *title);
        if title.trim().is_empty() {
            agenda.title.clear();
        } else if !is_shown {
            agenda.set_title(title.trim());
        }
    }
    if let Some(names) = &correction.presenters {
        agenda.set_presenters(names.clone());
    }
    if let Some(room) = &correction.room {
        agenda.location = filled(room);
    }
    let is_filled =
        !(agenda.title.is_empty() && agenda.presenters.is_empty() && agenda.papers.is_empty());
    let names_talk = correction.names_talk() || correction.papers.is_some();
    meeting.status = match (correction.status, meeting.status) {
        (Some(StatedStatus::Scheduled), _) => Status::Scheduled,
        (Some(StatedStatus::Open), _) => Status::Open,
        (Some(StatedStatus::Cancelled), _) => Status::Cancelled,
        (Some(StatedStatus::Break), _) => Status::Break,
        (None, Status::Open | Status::Break) if is_filled && names_talk => Status::Scheduled,
        (None, status) => status,
    };
    if correction.status.is_some() {
        agenda.cancelling_title = None;
    }
    set_start(meeting, correction, zone);
}

fn is_same_paper(known: &Record, pointer: &Record) -> bool {
    let (known, named) = (&known.work, &pointer.work);
    known.shares_id_with(named)
        || named.url.is_some() && known.url == named.url
        || !named.title.is_empty() && known.title.plain() == named.title.plain()
}

/// A paper by its link or identifier, or else by its title or its BibTeX key.
fn pointer_to(paper: &str, place: &Place) -> Record {
    if let Some(key) = paper.strip_prefix('@') {
        let mut work = Work::default();
        work.extras.cited_as = Some(key.to_owned());
        return Record::new(place.clone(), Some(key.to_owned()), Format::Link, work);
    }
    let titled = || Work { title: inline::line(paper, Dialect::Markup), ..Work::default() };
    Record::new(
        place.clone(),
        None,
        Format::Link,
        Work::from_reference(paper).unwrap_or_else(titled),
    )
}

/// A meeting that only changes its day keeps its hours.
fn set_start(meeting: &mut Meeting, correction: &Correction, zone: &TimeZone) {
    let day = correction.day();
    if let Some(hours) = &correction.time {
        let (start, end) = (hours.0.start, hours.0.end);
        let further_days = further_days(meeting, zone);
        meeting.start = When::Local(day.to_datetime(start));
        let last_day =
            if end.is_some_and(|end| end < start) { day.tomorrow().unwrap_or(day) } else { day };
        meeting.end = match (further_days.map(|days| day.saturating_add(days)), end) {
            (Some(last_day), None) => last_day.tomorrow().ok().map(When::Day),
            (last, end) => end.map(|end| When::Local(last.unwrap_or(last_day).to_datetime(end))),
        };
    } else if meeting.start.day(zone) != day {
        let days = day - meeting.start.day(zone);
        meeting.start = later(meeting.start, days, zone);
        meeting.end = meeting.end.map(|end| later(end, days, zone));
    }
}

/// From the first day of a meeting to its last, if it takes several.
fn further_days(meeting: &Meeting, zone: &TimeZone) -> Option<jiff::Span> {
    let first = meeting.start.day(zone);
    Some(sessions::last_day(meeting, first, zone)? - first)
}

fn later(when: When, days: jiff::Span, zone: &TimeZone) -> When {
    match when {
        When::Day(day) => When::Day(day.saturating_add(days)),
        When::Local(time) => When::Local(time.saturating_add(days)),
        When::Instant(instant) => {
            When::Instant(instant.to_zoned_datetime(zone.clone()).saturating_add(days).timestamp())
        }
    }
}
