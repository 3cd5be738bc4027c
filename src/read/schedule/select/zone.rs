//! The site's time zone, where `site.toml` sets none. It tells on which day an evening meeting is.

use jiff::tz::TimeZone;

use crate::model::Claims;
use crate::read::input::Options;
use crate::text::extend_unique;
use crate::text::tally::FEW;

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

/// Beside other sessions, one or two events may be a guest's invitation from elsewhere.
fn of_calendars(claims: &Claims) -> Vec<TimeZone> {
    let mut zones = Vec::new();
    let mut events = 0;
    for meeting in claims.meetings.iter().filter(|meeting| meeting.is_event()) {
        if let Some(zone) = claims.zones.get(&meeting.place.file) {
            events += 1;
            extend_unique(&mut zones, [zone.clone()]);
        }
    }
    if events >= FEW || events == claims.meetings.len() { zones } else { Vec::new() }
}
