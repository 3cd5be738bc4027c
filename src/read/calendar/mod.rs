//! iCalendar and vCalendar 1.0. `ical` does the syntax, the zones and the rules.

pub mod agenda;
pub mod event;
pub mod foreign;
mod overrides;
mod series;
pub mod syntax;
mod warnings;
mod zones;

use std::collections::BTreeMap;

use ical::tree::cst::IcalCst;

use super::input::Options;
use super::schedule::values::event_text;
use crate::diagnostic::{LineCounter, Place};
use crate::model::Claims;
use event::{Event, Properties};
use syntax::{components, is_event, isolate};

/// For how many years past the horizon a zone's rules are worked out.
const ZONE_YEARS: i32 = 30;

/// Reads one calendar, from the lines that hold it.
pub fn read(bytes: &[u8], place: &Place, options: &Options, claims: &mut Claims) {
    let bytes = from_first_component(bytes);
    let (source, event_starts) = isolate(bytes, place, claims);
    let mut lines = LineCounter::new(bytes, place.clone());
    let mut places = event_starts.into_iter().map(|start| lines.place(start));
    let last_zone_year = i32::from(options.horizon.year()) + ZONE_YEARS;
    for calendar in &IcalCst::parse_recovering(&source).calendars {
        let mut decoded = calendar.decode();
        let mut zones = zones::of_calendar(calendar, &mut decoded, last_zone_year);
        warnings::check_calendar(calendar, place, claims);
        let is_legacy = Properties(calendar).raw("VERSION").is_some_and(|version| version == "1.0");
        let mut events = Vec::new();
        for (source, component) in components(calendar).zip(decoded.components) {
            if is_event(source) {
                let place = places.next().unwrap_or_else(|| place.clone());
                events.push(Event { properties: Properties(source), component, place, is_legacy });
            }
        }
        if let Some(zone) = zones::usual(calendar, &events) {
            claims.zones.insert(place.file.clone(), zone);
        }
        let first = claims.meetings.len();
        for events in by_uid(events) {
            if let Some(zone) = zones::prefixed(&events[0], &zones, last_zone_year) {
                zones.push(zone);
            }
            series::read(&events, &zones, options, claims);
        }
        event_text::part_titles(&mut claims.meetings[first..], options);
        event_text::read_by_stencils(&mut claims.meetings[first..], options);
    }
}

/// Without whatever stands before the calendar on its first line.
fn from_first_component(bytes: &[u8]) -> &[u8] {
    let opening = b"BEGIN:V";
    let start = bytes.windows(opening.len()).position(|word| word.eq_ignore_ascii_case(opening));
    &bytes[start.unwrap_or(0)..]
}

/// The events that share a UID, in its order. Those without one come first, each alone.
fn by_uid(events: Vec<Event>) -> Vec<Vec<Event>> {
    let mut groups = Vec::new();
    let mut with_uid: BTreeMap<String, Vec<Event>> = BTreeMap::new();
    for event in events {
        match event.properties.raw("UID") {
            Some(uid) => with_uid.entry(uid).or_default().push(event),
            None => groups.push(vec![event]),
        }
    }
    groups.extend(with_uid.into_values());
    groups
}
