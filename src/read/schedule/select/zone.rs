//! The site's time zone, where `site.toml` sets none. It tells on which day an evening meeting is.

use std::collections::BTreeSet;

use jiff::tz::TimeZone;

use crate::model::{Claims, When};
use crate::phrase::times;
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
        _ if !has_floating_time(claims, options) => {
            with_all_offsets(&named).unwrap_or(TimeZone::unknown())
        }
        _ => TimeZone::unknown(),
    }
}

/// Whether any meeting has a time without a zone, which a guess from others' offsets could make wrong.
fn has_floating_time(claims: &Claims, options: &Options) -> bool {
    claims.meetings.iter().any(|meeting| match meeting.start {
        When::Instant(_) => false,
        When::Local(_) => true,
        When::Day(_) => options.has_usual_time,
    })
}

/// A zone whose clock shows the times as they were typed, such as "18:00-07:00" in summer and
/// "18:00-08:00" in winter. In UTC, those meetings would be on the next day.
fn with_all_offsets(named: &[TimeZone]) -> Option<TimeZone> {
    let typed: BTreeSet<i32> = named.iter().flat_map(offsets).collect();
    let mut candidates = named.to_vec();
    // The names of these zones have the opposite sign.
    candidates.extend(TimeZone::get(&format!("Etc/GMT{:+}", -typed.first()? / 3600)));
    candidates.extend(times::usual_zones());
    candidates.into_iter().find(|zone| zone.iana_name().is_some() && offsets(zone) == typed)
}

/// In seconds, in January and in July.
fn offsets(zone: &TimeZone) -> BTreeSet<i32> {
    let mut offsets = BTreeSet::new();
    for month in [1, 7] {
        let noon = zone.to_zoned_datetime(jiff::civil::date(2025, month, 15).at(12, 0, 0, 0));
        offsets.extend(noon.map(|noon| noon.offset().seconds()));
    }
    offsets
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
