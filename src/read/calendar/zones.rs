//! The time zones that a calendar defines or names. Each has its rules up to the year `through`.

use ical::ical::Ical;
use ical::tree::cst::IcalCst;
use ical::tz::IcalTz;
use ical::tzdb;
use jiff::tz::TimeZone;

use super::event::{Event, Properties, parameter};
use super::syntax::components;
use crate::text::tally::commonest;

/// If the calendar names a zone for all its events, those in UTC are moved into it, in `decoded`.
pub fn of_calendar(calendar: &IcalCst, decoded: &mut Ical, through: i32) -> Vec<IcalTz> {
    let mut zones = tzdb::zones(&decoded.components, through);
    complete(&mut zones, through);
    if let Some(name) = IcalTz::x_wr_timezone(decoded)
        && let Some(zone) = tzdb::zone(name, through)
    {
        zones.push(zone);
        move_out_of_utc(calendar, decoded, &zones);
    }
    zones
}

/// Only a series needs the calendar's zone, to keep its hour; floating times stay in the site's zone.
fn move_out_of_utc(calendar: &IcalCst, decoded: &mut Ical, zones: &[IcalTz]) {
    let mut moved = decoded.clone();
    IcalTz::apply_x_wr_timezone(&mut moved, zones);
    let old_and_new = decoded.components.iter_mut().zip(moved.components);
    for (source, (old, new)) in components(calendar).zip(old_and_new) {
        if Properties(source).raw("DTSTART").is_some_and(|start| start.ends_with('Z')) {
            *old = new;
        }
    }
}

/// A VTIMEZONE with a name and no rules is the zone of that name, or else an unknown one.
fn complete(zones: &mut Vec<IcalTz>, through: i32) {
    for zone in zones.iter_mut().filter(|zone| zone.observances.is_empty()) {
        if let Some(known) = tzdb::zone(&zone.id, through) {
            *zone = known;
        }
    }
    zones.retain(|zone| !zone.observances.is_empty());
}

/// Some programs put a path before a zone's name: "/mozilla.org/20050126_1/America/New_York".
pub fn prefixed(event: &Event, known: &[IcalTz], through: i32) -> Option<IcalTz> {
    let id = parameter(event.properties.lines("DTSTART").next()?, "TZID")?;
    if known.iter().any(|zone| zone.id == id) {
        return None;
    }
    let zone = id.match_indices('/').find_map(|(at, _)| tzdb::zone(&id[at + 1..], through))?;
    Some(IcalTz { id, ..zone })
}

/// The zone of most of a calendar's events that have a time. Those in UTC are in the calendar's own.
pub fn usual(calendar: &IcalCst, events: &[Event]) -> Option<TimeZone> {
    let own = Properties(calendar).raw("X-WR-TIMEZONE");
    let mut names = Vec::new();
    for start in events.iter().flat_map(|event| event.properties.lines("DTSTART")) {
        let value = start.raw_value_str();
        if value.trim_end().ends_with('Z') {
            names.push(own.clone());
        } else if value.contains('T') {
            names.push(parameter(start, "TZID"));
        }
    }
    let (name, count) = commonest(names.iter().flatten())?;
    // A program that knows no zone writes UTC.
    let is_place = name.contains('/') && !name.starts_with("Etc/");
    if is_place && 2 * count > names.len() { TimeZone::get(name).ok() } else { None }
}
