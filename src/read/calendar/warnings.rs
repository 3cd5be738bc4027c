//! Warns of all that `ical` would pass over in silence.

use ical::recur::{IcalRecurDateTime, IcalRecurRule};
use ical::tree::cst::IcalCst;
use ical::tree::line::IcalLine;
use ical::tz::IcalTz;

use super::event::{Event, Properties, parameter};
use super::syntax::components;
use crate::diagnostic::Place;
use crate::model::Claims;

/// The properties whose values are dates.
const DATED: [&str; 5] = ["DTSTART", "DTEND", "EXDATE", "RDATE", "RECURRENCE-ID"];

/// vCalendar 1.0 gives a whole file's offset as its TZ, which matters unless all times are in UTC.
pub fn check_calendar(calendar: &IcalCst, place: &Place, claims: &mut Claims) {
    if Properties(calendar).raw("TZ").is_some() && components(calendar).any(has_local_start) {
        claims.warn(
            place,
            "this file's own TZ is not read; its times are taken in the site's zone",
            "export the calendar as iCalendar (.ics)",
        );
    }
}

fn has_local_start(component: &IcalCst) -> bool {
    Properties(component).raw("DTSTART").is_some_and(|start| !start.ends_with('Z'))
}

pub fn check_event(event: &Event, zones: &[IcalTz], claims: &mut Claims) {
    if event.properties.raw("DTSTART").is_none() {
        claims.warn(&event.place, "this event has no start, and is left out", "give it a DTSTART");
    }
    for name in DATED {
        for line in event.properties.lines(name) {
            check_dates(name, line, &event.place, claims);
        }
    }
    // Only the start's zone is checked, so that an event gets one such warning.
    for line in event.properties.lines("DTSTART") {
        check_zone(line, zones, &event.place, claims);
    }
    for line in event.properties.lines("RRULE") {
        check_rule(line, event, claims);
    }
}

/// Warns of the first value in a line that is no date. Of a period, "start/end", only the start is checked.
fn check_dates(name: &str, line: &IcalLine, place: &Place, claims: &mut Claims) {
    for period in line.raw_value_str().split([',', ';']) {
        let date = period.split('/').next().unwrap_or_default().trim();
        if !date.is_empty() && IcalRecurDateTime::parse(date).is_err() {
            let outcome = if name == "DTSTART" { "the event is left out" } else { "it is ignored" };
            let cause = format!("{name} `{date}` is not a date; {outcome}");
            claims.warn(place, cause, "write it as 20270316T150000Z");
            return;
        }
    }
}

fn check_zone(line: &IcalLine, zones: &[IcalTz], place: &Place, claims: &mut Claims) {
    if line.raw_value_str().ends_with('Z') {
        return;
    }
    let Some(zone) = parameter(line, "TZID") else { return };
    let is_known = zones.iter().any(|known| known.id == zone || known.id.replace('\\', "") == zone);
    if !is_known {
        let cause = format!("the time zone `{zone}` is unknown; the site's zone is used instead");
        let remedy = "name a zone such as Europe/Berlin, or export the calendar with its zones";
        claims.warn(place, cause, remedy);
    }
}

fn check_rule(line: &IcalLine, event: &Event, claims: &mut Claims) {
    let rule = line.raw_value_str();
    let is_supported = IcalRecurRule::parse(rule.trim()).is_ok_and(|rule| rule.scale.is_none());
    if is_supported || rule.trim().is_empty() {
        return;
    }
    let cause = format!("the rule `{rule}` is not supported, so occurrences may be missing");
    let remedy = if event.is_legacy {
        "export the calendar as iCalendar (.ics)"
    } else {
        "correct the RRULE, or list the dates"
    };
    claims.warn(&event.place, cause, remedy);
}
