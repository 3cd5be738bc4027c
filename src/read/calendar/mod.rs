//! iCalendar and vCalendar 1.0. `ical` does the syntax, the zones and the rules.

pub mod agenda;
pub mod event;
mod series;
pub mod syntax;

use std::collections::BTreeMap;

use ical::tree::cst::IcalCst;
use ical::tz::IcalTz;

use super::input::Options;
use crate::diagnostic::{LineCounter, Place};
use crate::model::Claims;
use event::{Event, Properties};
use syntax::{components, is_event, isolate};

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
        complete_zones(&mut zones, last_zone_year);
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

/// A VTIMEZONE with a name and no rules is the zone of that name, or else an unknown one.
fn complete_zones(zones: &mut Vec<IcalTz>, through: i32) {
    for zone in zones.iter_mut().filter(|zone| zone.observances.is_empty()) {
        if let Some(known) = ical::tzdb::zone(&zone.id, through) {
            *zone = known;
        }
    }
    zones.retain(|zone| !zone.observances.is_empty());
}

/// Some programs put a path before a zone's name: "/mozilla.org/20050126_1/America/New_York".
fn prefixed_zone(event: &Event, known: &[IcalTz], through: i32) -> Option<IcalTz> {
    let id = event::parameter(event.properties.lines("DTSTART").next()?, "TZID")
        .filter(|id| known.iter().all(|zone| zone.id != *id))?;
    let zone =
        id.match_indices('/').find_map(|(at, _)| ical::tzdb::zone(&id[at + 1..], through))?;
    Some(IcalTz { id, ..zone })
}
