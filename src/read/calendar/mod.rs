//! iCalendar and vCalendar 1.0. `ical` does the syntax, the zones and the rules.

mod agenda;
mod event;
mod redact;
mod series;

use std::collections::BTreeMap;

use ical::tree::cst::{IcalCst, IcalItem};
use ical::tz::IcalTz;

pub use redact::redact;

use super::Options;
use crate::diagnostic::{LineCounter, Place};
use crate::model::Claims;
use crate::text::{pattern, starts_with_any_case};
use event::{Event, Properties};

/// The length of the calendar that the text starts with. It ends at the next one, if not before.
pub fn length(text: &str) -> usize {
    let mut length = 0;
    for line in text.split_inclusive('\n') {
        if starts_with_any_case(line, "END:VCALENDAR") {
            return length + "END:VCALENDAR".len();
        }
        if length > 0 && starts_with_any_case(line, "BEGIN:VCALENDAR") {
            break;
        }
        length += line.len();
    }
    length
}

/// Reads one calendar, from the lines that hold it.
pub fn read(bytes: &[u8], place: &Place, options: &Options, claims: &mut Claims) {
    let opens = |word: &[u8]| word.eq_ignore_ascii_case(b"BEGIN:V");
    let bytes = &bytes[bytes.windows(7).position(opens).unwrap_or(0)..];
    let (source, event_starts) = isolate(bytes, place, claims);
    let mut lines = LineCounter::new(bytes, place.clone());
    let mut places = event_starts.into_iter().map(|start| lines.place(start));
    let last_zone_year = i32::from(options.horizon.year()) + 30;
    for calendar in &IcalCst::parse_recovering(&source).calendars {
        let mut decoded = calendar.decode();
        let mut zones = ical::tzdb::zones(&decoded.components, last_zone_year);
        if let Some(zone) =
            IcalTz::x_wr_timezone(&decoded).and_then(|name| ical::tzdb::zone(name, last_zone_year))
        {
            // Only a series needs it, to keep its hour; floating times stay in the site's zone.
            zones.push(zone);
            let mut told = decoded.clone();
            IcalTz::apply_x_wr_timezone(&mut told, &zones);
            for ((source, old), new) in
                components(calendar).zip(&mut decoded.components).zip(told.components)
            {
                if Properties(source).raw("DTSTART").is_some_and(|start| start.ends_with('Z')) {
                    *old = new;
                }
            }
        }
        let is_legacy = Properties(calendar).raw("VERSION").is_some_and(|version| version == "1.0");
        if Properties(calendar).raw("TZ").is_some()
            && components(calendar).any(|event| {
                Properties(event).raw("DTSTART").is_some_and(|start| !start.ends_with('Z'))
            })
        {
            claims.warn(
                place,
                "this file's own TZ is not read; its times are taken in the site's zone",
                "export the calendar as iCalendar (.ics)",
            );
        }
        let mut by_uid: BTreeMap<String, Vec<Event>> = BTreeMap::new();
        let mut groups = Vec::new();
        for (source, component) in
            components(calendar).zip(decoded.components).filter(|(source, _)| is_event(source))
        {
            let place = places.next().unwrap_or_else(|| place.clone());
            let event = Event { properties: Properties(source), component, place, is_legacy };
            match event.properties.raw("UID") {
                Some(uid) => by_uid.entry(uid).or_default().push(event),
                None => groups.push(vec![event]),
            }
        }
        for events in groups.into_iter().chain(by_uid.into_values()) {
            zones.extend(prefixed_zone(&events[0], &zones, last_zone_year));
            series::read(&events, &zones, options, claims);
        }
    }
}

fn components<'a>(parent: &'a IcalCst<'a>) -> impl Iterator<Item = &'a IcalCst<'a>> {
    parent.items.iter().filter_map(|item| match item {
        IcalItem::Component(child) => Some(&**child),
        _ => None,
    })
}

fn is_named(component: &IcalCst, name: &str) -> bool {
    component
        .begin
        .as_ref()
        .is_some_and(|line| line.raw_value_str().trim().eq_ignore_ascii_case(name))
}

fn is_event(component: &IcalCst) -> bool {
    is_named(component, "VEVENT")
}

/// One calendar with every event closed, and where its events start in `bytes`.
fn isolate(bytes: &[u8], place: &Place, claims: &mut Claims) -> (Vec<u8>, Vec<usize>) {
    let mut source = b"BEGIN:VCALENDAR\r\n".to_vec();
    let mut starts = Vec::new();
    let mut open_event: Option<(usize, usize)> = None;
    let mut length = 0;
    for (number, line) in bytes.split_inclusive(|byte| *byte == b'\n').enumerate() {
        let starts_with = |word: &str| {
            line.get(..word.len()).is_some_and(|head| head.eq_ignore_ascii_case(word.as_bytes()))
        };
        let (opens, ends) = (starts_with("BEGIN:VCALENDAR"), starts_with("END:VCALENDAR"));
        if (starts_with("BEGIN:VEVENT") || ends) && open_event.is_some() {
            source.extend_from_slice(b"END:VEVENT\r\n");
        }
        if ends || opens && number > 0 {
            open_event.take_if(|_| ends);
            break;
        }
        if starts_with("BEGIN:VEVENT") {
            starts.push(length);
            open_event = Some((source.len(), number));
        } else if starts_with("END:VEVENT") {
            open_event = None;
        }
        if !opens {
            let is_folded = matches!(bytes.get(length + line.len()), Some(b' ' | b'\t'));
            let content = line.strip_suffix(b"\n").unwrap_or(line);
            // A zone's name may be in any encoding, but a folded line may end inside a character.
            let names_zone = memchr::memmem::find(content, b"TZID").is_some();
            let content = if is_folded { content } else { content.trim_ascii_end() };
            if starts_with("RRULE") {
                // A last day without a time includes that day's meeting.
                source.extend(
                    pattern!(r"(UNTIL=[0-9]{8})(;|$)")
                        .replace(&String::from_utf8_lossy(content), "${1}T235959$2")
                        .bytes(),
                );
            } else if names_zone {
                source.extend(String::from_utf8_lossy(content).bytes());
            } else {
                source.extend_from_slice(content);
            }
            source.extend_from_slice(b"\r\n");
        }
        length += line.len();
    }
    if let Some((offset, number)) = open_event {
        source.truncate(offset);
        starts.pop();
        claims.warn(
            &place.below(number),
            "the calendar breaks off inside this event",
            "export the calendar again",
        );
    }
    source.extend_from_slice(b"END:VCALENDAR\r\n");
    (source, starts)
}

/// Some programs put a path before a zone's name: "/mozilla.org/20050126_1/America/New_York".
fn prefixed_zone(event: &Event, known: &[IcalTz], through: i32) -> Option<IcalTz> {
    let id = event::parameter(event.properties.lines("DTSTART").next()?, "TZID")
        .filter(|id| known.iter().all(|zone| zone.id != *id))?;
    let zone =
        id.match_indices('/').find_map(|(at, _)| ical::tzdb::zone(&id[at + 1..], through))?;
    Some(IcalTz { id, ..zone })
}
