//! The site's time zone, where `site.toml` sets none. It tells on which day an evening meeting is.

use std::collections::BTreeSet;

use jiff::tz::TimeZone;

use crate::model::{Claims, When};
use crate::read::input::Options;
use crate::text::extend_unique;

/// The zone that the settings name, or else the sessions, or else the unknown one. `listed` are the
/// zones that the listings name.
pub fn of_site(listed: &[TimeZone], claims: &Claims, options: &Options) -> TimeZone {
    if !options.zone.is_unknown() {
        return options.zone.clone();
    }
    let named = if listed.is_empty() { of_calendars(claims) } else { listed.to_vec() };
    match &named[..] {
        [zone] if zone.iana_name().is_some() => zone.clone(),
        _ => TimeZone::unknown(),
    }
}

/// A calendar of guests' talks may be from elsewhere. So where listings have times without a zone, a
/// calendar's zone counts only if it puts an event at one of those times.
fn of_calendars(claims: &Claims) -> Vec<TimeZone> {
    if claims.zones.is_empty() {
        return Vec::new();
    }
    let mut typed = BTreeSet::new();
    for meeting in claims.meetings.iter().filter(|meeting| !meeting.is_event()) {
        if let When::Local(time) = meeting.start {
            typed.insert(time);
        }
    }
    let mut zones = Vec::new();
    for meeting in &claims.meetings {
        if let (When::Instant(start), Some(zone)) =
            (meeting.start, claims.zones.get(&meeting.place.file))
            && (typed.is_empty() || typed.contains(&zone.to_datetime(start)))
        {
            extend_unique(&mut zones, [zone.clone()]);
        }
    }
    zones
}
