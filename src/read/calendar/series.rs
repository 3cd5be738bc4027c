//! Expands the events that share a UID into meetings.

use std::sync::Arc;

use ical::recur::instant::{IcalRecurInstant, IcalRecurTimeline};
use ical::recur::set::IcalRecurOverride;
use ical::recur::{IcalRecurDateTime, IcalRecurRule};
use ical::tz::IcalTz;
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

use super::agenda;
use super::event::{Event, parameter};
use crate::limits;
use crate::model::{Agenda, Claims, Meeting, Origin, Secret, Status, When, Withheld};
use crate::phrase::status;
use crate::read::input::Options;
use crate::text::is_among;

const DAY: i64 = 86_400;

pub fn read(events: &[Event], zones: &[IcalTz], options: &Options, claims: &mut Claims) {
    let is_override = |event: &Event| event.properties.raw("RECURRENCE-ID").is_some();
    let is_hidden =
        |event: &Event| event.properties.is_private() && !options.publish.private_events;
    let master =
        events.iter().filter(|event| !is_override(event)).max_by_key(|event| sequence(event));
    for event in events {
        let secrets = if is_hidden(event) {
            vec![Secret::PrivateEvent]
        } else {
            agenda::secrets(event, options)
        };
        for what in secrets {
            claims.withheld.push(Withheld { place: event.place.clone(), what });
        }
    }
    let Some(first) = master.or(events.first()).filter(|event| !is_hidden(event)) else { return };
    let uid = first.properties.raw("UID");
    // Some tools give all their events one UID; revisions of one event would differ in SEQUENCE.
    let rivals =
        events.iter().filter(|event| !is_override(event) && sequence(event) == sequence(first));
    if events.len() > 1 && rivals.count() == events.len() {
        let before = claims.meetings.len();
        events.chunks(1).for_each(|event| read(event, zones, options, claims));
        for meeting in &mut claims.meetings[before..] {
            meeting.origin = Origin::Calendar { uid: None, sequence: 0 };
        }
        return;
    }
    events.iter().for_each(|event| check(event, zones, claims));
    let components: Vec<_> = events.iter().map(|event| event.component.clone()).collect();
    let timeline = match &uid {
        Some(uid) if events.len() > 1 || is_override(first) => {
            IcalRecurTimeline::of_uid(&components, uid, zones)
        }
        _ => IcalRecurTimeline::of_component(&first.component, zones),
    };
    let Some(occurrences) = expand(&timeline, first, options, claims) else { return };
    let set = timeline.set();
    let recurs = !set.rules.is_empty() || !set.dates.is_empty() || events.iter().any(is_override);
    let mut overrides: Vec<(IcalRecurOverride, &Event)> = events
        .iter()
        .filter_map(|event| {
            Some((IcalRecurOverride::of_component(&event.component, &set.zone, zones)?, event))
        })
        .collect();
    overrides.sort_by_key(|(over, event)| (over.id.seconds(), sequence(event)));
    let usual = Arc::new(agenda::read(first, options));
    for mut occurrence in occurrences {
        // `ical` swaps an end that lies before the start, but it is the end that is wrong.
        if !occurrence.over
            && occurrence.start < occurrence.id_instant
            && occurrence.end == occurrence.id_instant
        {
            occurrence.start = occurrence.end;
        }
        let applies = |(over, _): &&(IcalRecurOverride, &Event)| {
            over.id == occurrence.id
                || over.this_and_future && over.id.seconds() < occurrence.id.seconds()
        };
        let changed = overrides.iter().rfind(applies).map(|(_, event)| *event);
        let event = changed.unwrap_or(first);
        let Some(start) = when(&occurrence, occurrence.start).filter(|_| !is_hidden(event)) else {
            continue;
        };
        let is_cancelled = |event: &Event| {
            event.properties.raw("STATUS").is_some_and(|s| is_among(&s, "CANCELLED CANCELED"))
                || event
                    .properties
                    .text("SUMMARY")
                    .is_some_and(|title| status::says_cancelled(&title))
        };
        let uid = uid.as_ref().map(|uid| {
            if recurs { format!("{}-{uid}", stamp(occurrence.id)) } else { uid.clone() }
        });
        claims.meetings.push(Meeting {
            place: event.place.clone(),
            origin: Origin::Calendar { uid, sequence: sequence(event) },
            start,
            end: when(&occurrence, occurrence.end).filter(|_| occurrence.end > occurrence.start),
            status: if is_cancelled(event) || is_cancelled(first) {
                Status::Cancelled
            } else {
                Status::Scheduled
            },
            agenda: changed.map_or_else(
                || usual.clone(),
                |event| Arc::new(changed_agenda(event, &usual, options)),
            ),
        });
    }
}

fn changed_agenda(event: &Event, usual: &Agenda, options: &Options) -> Agenda {
    let agenda = agenda::read(event, options);
    if agenda.title.is_empty() { Agenda { title: usual.title.clone(), ..agenda } } else { agenda }
}

fn sequence(event: &Event) -> u32 {
    event.properties.raw("SEQUENCE").and_then(|number| number.parse().ok()).unwrap_or(0)
}

/// `None`, with a warning, if there are too many.
fn expand(
    timeline: &IcalRecurTimeline,
    event: &Event,
    options: &Options,
    claims: &mut Claims,
) -> Option<Vec<IcalRecurInstant>> {
    let seconds = |date: Date| date.duration_since(jiff::civil::date(1970, 1, 1)).as_secs();
    let is_endless = timeline.set().rules.iter().any(|rule| {
        // Outlook ends an endless series in a far-off year.
        rule.count.is_none()
            && rule.until.is_none_or(|until| until.year > i32::from(options.horizon.year()) + 10)
    });
    let last = if is_endless { options.horizon } else { jiff::civil::date(9000, 1, 1) };
    // The window is in the site's zone, so it is widened here and applied exactly later.
    let from =
        options.from.map_or(seconds(jiff::civil::date(1, 1, 1)), |from| seconds(from) - 2 * DAY);
    let to = options.to.map_or(seconds(last) + DAY, |to| seconds(to) + 2 * DAY);
    let room = limits::SERIES_OCCURRENCES
        .min(limits::CALENDAR_OCCURRENCES.saturating_sub(claims.meetings.len()));
    let occurrences: Vec<_> = timeline.expand(from, to).take(room + 1).collect();
    if occurrences.len() > room {
        let cause = format!(
            "this event repeats past the limit of {} occurrences a series and {} a file; it is \
                left out",
            limits::SERIES_OCCURRENCES,
            limits::CALENDAR_OCCURRENCES
        );
        claims.warn(&event.place, cause, "make it repeat less often, or give it an end");
        return None;
    }
    Some(occurrences)
}

fn when(occurrence: &IcalRecurInstant, seconds: i64) -> Option<When> {
    let instant = Timestamp::from_second(seconds).ok()?;
    let as_written = TimeZone::UTC.to_datetime(instant);
    Some(match (occurrence.date, occurrence.floating) {
        (true, _) => When::Day(as_written.date()),
        (_, true) => When::Local(as_written),
        _ => When::Instant(instant),
    })
}

fn stamp(time: IcalRecurDateTime) -> String {
    format!("{:04}{:02}{:02}T{:02}{:02}", time.year, time.month, time.day, time.hour, time.minute)
}

/// Warns of all that `ical` would pass over in silence.
fn check(event: &Event, zones: &[IcalTz], claims: &mut Claims) {
    let properties = event.properties;
    if properties.raw("DTSTART").is_none() {
        claims.warn(&event.place, "this event has no start, and is left out", "give it a DTSTART");
    }
    for line in ["DTSTART", "DTEND", "EXDATE", "RDATE", "RECURRENCE-ID"]
        .into_iter()
        .flat_map(|name| properties.lines(name))
    {
        let (name, value) = (line.name.get(), line.raw_value_str());
        let mut dates =
            value.split([',', ';']).filter_map(|period| period.split('/').next()).map(str::trim);
        if let Some(date) =
            dates.find(|date| !date.is_empty() && IcalRecurDateTime::parse(date).is_err())
        {
            let outcome = if name == "DTSTART" { "the event is left out" } else { "it is ignored" };
            claims.warn(
                &event.place,
                format!("{name} `{date}` is not a date; {outcome}"),
                "write it as 20270316T150000Z",
            );
        }
        let is_known = |zone: &String| {
            zones.iter().any(|known| known.id == *zone || known.id.replace('\\', "") == *zone)
        };
        if let Some(zone) = parameter(line, "TZID")
            .filter(|zone| name == "DTSTART" && !is_known(zone) && !value.ends_with('Z'))
        {
            let cause =
                format!("the time zone `{zone}` is unknown; the site's zone is used instead");
            claims.warn(
                &event.place,
                cause,
                "name a zone such as Europe/Berlin, or export the calendar with its zones",
            );
        }
    }
    for line in properties.lines("RRULE") {
        let rule = line.raw_value_str();
        if !rule.trim().is_empty()
            && IcalRecurRule::parse(rule.trim()).ok().is_none_or(|rule| rule.scale.is_some())
        {
            let cause =
                format!("the rule `{rule}` is not supported, so occurrences may be missing");
            let remedy = if event.is_legacy {
                "export the calendar as iCalendar (.ics)"
            } else {
                "correct the RRULE, or list the dates"
            };
            claims.warn(&event.place, cause, remedy);
        }
    }
}
