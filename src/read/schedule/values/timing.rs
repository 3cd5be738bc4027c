//! The time of day that an entry states.

use jiff::civil::{Date, Time};
use jiff::tz::TimeZone;

use super::facts::Facts;
use super::keys;
use crate::diagnostic::{Diagnostic, Place};
use crate::model::When;
use crate::phrase::times::{self, TypedTime};
use crate::phrase::{dates, status};
use crate::read::meaning::Meaning;
use crate::read::schedule::meanings::words;
use crate::text::{pattern, vocabulary};

/// The default is that of an entry without a time, which lasts all day.
#[derive(Clone, Debug, Default)]
pub struct Timing {
    time: Option<TypedTime>,
    pub zone: Option<TimeZone>,
}

impl Timing {
    pub fn has_time(&self) -> bool {
        self.time.is_some()
    }

    /// `aside` is what stands beside the date, and `header` what stands above it.
    pub fn read(
        facts: &Facts,
        aside: &str,
        header: &str,
        site_zone: &TimeZone,
        place: &Place,
        warnings: &mut Vec<Diagnostic>,
    ) -> Self {
        let stated = as_range(facts, aside);
        // Of "15:00, moved to 16:00", the later words count.
        let now = pattern!(r"(?i)\b(?:(?:moved|changed) to|now)\b")
            .split(&stated)
            .last()
            .unwrap_or_default();
        if stated.contains("->") || stated.contains("=>") {
            let cause = format!("`{stated}` may be a range or a change; the first time is used");
            warnings.push(place.says(cause, "write a range as 15:00-17:00, or only the new time"));
        }
        let Some(time) =
            time_in(now).or_else(|| time_in(&stated)).or_else(|| time_beside_date(aside))
        else {
            if stated.contains(|c: char| matches!(c, '1'..='9')) && dates::find(&stated).is_none() {
                let cause = format!("`{stated}` is not a time, and is ignored");
                warnings.push(place.says(cause, "write it as 16:00 or 4pm"));
            }
            return Self::default();
        };
        Self {
            time: Some(time),
            zone: first_zone([&stated, aside, header], site_zone, place, warnings),
        }
    }

    /// The start and the end, which may be after midnight.
    pub fn on(&self, date: Date) -> (When, Option<When>) {
        let Some(time) = self.time else { return (When::Day(date), None) };
        let is_overnight = time.end.is_some_and(|end| end < time.start);
        let last_day = if is_overnight { date.tomorrow().unwrap_or(date) } else { date };
        (self.at(date, time.start), time.end.map(|end| self.at(last_day, end)))
    }

    /// The end of a meeting that lasts until `last_day`. Without a time, that is the day after.
    pub fn end_on(&self, last_day: Date) -> Option<When> {
        match self.time.and_then(|time| time.end) {
            Some(end) => Some(self.at(last_day, end)),
            None => last_day.tomorrow().ok().map(When::Day),
        }
    }

    fn at(&self, date: Date, time: Time) -> When {
        let local = date.to_datetime(time);
        match self.zone.as_ref().map(|zone| zone.to_timestamp(local)) {
            Some(Ok(instant)) => When::Instant(instant),
            _ => When::Local(local),
        }
    }
}

/// The start and the end as one text, whichever of their labels came first.
fn as_range(facts: &Facts, aside: &str) -> String {
    let mut parts: Vec<String> = Vec::new();
    let mut end = None;
    for fact in facts.of(&[Meaning::Time]) {
        let text = fact.value.text();
        let has_start = parts.iter().any(|part| time_in(part).is_some());
        // "Time (CET)" beside "Time (UTC)"
        let is_repeat = has_start && matches!(times::zone(&fact.label), Ok(Some(_)));
        if names_end(&fact.label) && time_in(&text).is_none_or(|time| time.end.is_none()) {
            end = Some(text).filter(|text| time_in(text).is_some() && !keys::holds_date(text));
        } else if !status::is_placeholder(&text) && !is_repeat {
            parts.push(text);
        }
    }
    if end.is_some() && parts.iter().all(|part| time_in(part).is_none()) {
        // The start stands beside the date, or else nowhere.
        let Some(start) = time_beside_date(aside) else { return parts.join("-") };
        parts.insert(0, start.start.strftime("%H:%M").to_string());
    }
    parts.extend(end);
    parts.join("-")
}

/// "End", "endTime" or "Time until", but not "Start/End" or "Time (ends 5pm)".
fn names_end(label: &str) -> bool {
    let words = vocabulary::folded(label);
    words::END.is_in(&words)
        && words.split(' ').all(|word| words::END.has(word) || words::TIME.has(word))
}

/// The zone in the first of the texts that names one. There is none if that name is ambiguous,
/// and the site's zone does not settle it.
fn first_zone(
    texts: [&str; 3],
    site_zone: &TimeZone,
    place: &Place,
    warnings: &mut Vec<Diagnostic>,
) -> Option<TimeZone> {
    for text in texts {
        match times::zone(text) {
            Ok(None) => {}
            Ok(zone) => return zone,
            Err(name) => {
                if let Some(zone) = times::zone_meant_in(site_zone, &name) {
                    return Some(zone);
                }
                let cause = format!("`{name}` could mean several time zones, and is ignored");
                let remedy = "leave it out and set `timezone` in site.toml, or write it as UTC+8";
                warnings.push(place.says(cause, remedy));
                return None;
            }
        }
    }
    None
}

/// Beside a date, only what plainly is a time counts.
fn time_beside_date(aside: &str) -> Option<TypedTime> {
    times::find(aside).and(time_in(aside))
}

/// Spreadsheets give a date without a time as midnight.
fn time_in(text: &str) -> Option<TypedTime> {
    times::stated(text).filter(|time| time.start != Time::midnight())
}
