//! Times of day as people type them.

use jiff::civil::Time;
use jiff::tz::{Offset, TimeZone};
use regex::Captures;

use crate::text::{fold, pattern, vocabulary};

/// A time, or a range of times.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TypedTime {
    pub start: Time,
    /// Before `start` if it is after midnight.
    pub end: Option<Time>,
}

/// The first time or range in a text. A bare number is not enough.
pub fn find(text: &str) -> Option<TypedTime> {
    let text = pattern!(r"(?i)\b(?:12 )?(?:noon|midday)\b").replace_all(text, "12pm");
    let text = with_usual_signs(&text);
    // An offset and a room have numbers of their own.
    let other_numbers = pattern!(
        r"(?ix) \(?(?:UTC|GMT)\ ?[-+−–]\ ?[0-9:.]+\)? | (:[0-9]{2}:[0-9]{2})(?:[+-][0-9]{2}:?[0-9]{2}|\ [+-](?:0[0-9]|1[01]):?[0-9]{2})$
        | \b(?:room|rm|raum|salle|sala|aula|hall|zaal|building|sections?|chapters?|ch)\b\.?\ ?[a-z]?[0-9][0-9.-]*[a-z]?\b"
    );
    let text = other_numbers.replace_all(&text, "$1");
    // "16:00", "14h30" or "2–3:30 pm". Each end has an hour, minutes and a half of the day.
    let range = pattern!(
        r"(?ix) \b(?<h1>[0-9]{1,2}) (?:[:.h](?<m1>[0-9]{2})(?::[0-9]{2})?)? \s*(?<p1>[ap]\.?m\b\.?|hs?\b|uhr\b)?
        (?: \s*(?:-|–|—|to|~|→)\s* (?<h2>[0-9]{1,2}) (?:[:.h](?<m2>[0-9]{2}))? \s*(?<p2>[ap]\.?m\b|h\b|uhr\b)? )?"
    );
    let found = range.captures_iter(&text).find(is_more_than_numbers)?;
    let first =
        Clock { hour: &found["h1"], minute: group(&found, "m1"), half: group(&found, "p1") };
    let Some(hour) = group(&found, "h2") else {
        return Some(TypedTime { start: first.time(first.half)?, end: None });
    };
    let last = Clock { hour, minute: group(&found, "m2"), half: group(&found, "p2") };
    read_range(&first, &last)
}

/// "14 h 30" as "14h30", and "下午3点半" or "오후 3:30" as "3:30pm".
fn with_usual_signs(text: &str) -> String {
    let text = pattern!(r"([0-9]) ?h ([0-9]{2})\b").replace_all(text, "${1}h$2");
    if !vocabulary::is_unspaced(&text) {
        return text.into_owned();
    }
    let clock = pattern!(
        r"(?x) (?: (?<am>上午|早上|午前|오전) | (?<pm>下午|晚上?|中午|午後|夜|오후|저녁) )? \s* (?<hour>[0-9]{1,2})
          (?: [:：](?<minute>[0-9]{2}) | \ ?[点點時时시] (?: \ ?(?<told>[0-9]{1,2})[分분]? | \ ?(?<half>半|반) | (?<long>[間间간]) )? )"
    );
    let usual = |found: &Captures| {
        let minute = group(found, "minute")
            .or(group(found, "told"))
            .or(group(found, "half").and(Some("30")));
        let half = group(found, "am").and(Some("am")).or(group(found, "pm").and(Some("pm")));
        match group(found, "long") {
            // "2時間" is how long it takes.
            Some(_) => String::new(),
            None => format!(
                " {}:{:0>2}{} ",
                &found["hour"],
                minute.unwrap_or("0"),
                half.unwrap_or_default()
            ),
        }
    };
    clock.replace_all(&text, usual).replace(['～', '〜'], "~")
}

/// As [`find`], for a text that is meant to be a time. There "12-1" are hours, and "4p" is "4pm".
pub fn stated(text: &str) -> Option<TypedTime> {
    let hours = pattern!(r"^\s*([0-9]{1,2})(\s*[-–]\s*[0-9]{1,2})\s*$");
    let text = pattern!(r"([0-9][ap])(?-u:\b)").replace_all(text, "${1}m");
    find(&hours.replace(&text, "$1:00$2"))
}

/// Whether a match has minutes or a word such as "pm", which "3" and "1-3" lack.
fn is_more_than_numbers(found: &Captures) -> bool {
    ["m1", "p1", "m2", "p2"].iter().any(|name| found.name(name).is_some())
}

fn group<'a>(found: &Captures<'a>, name: &str) -> Option<&'a str> {
    Some(found.name(name)?.as_str())
}

/// One end of a range, as it is typed.
struct Clock<'a> {
    hour: &'a str,
    minute: Option<&'a str>,
    /// "am" or "pm"; or "h" or "Uhr", which say that the day has 24 hours.
    half: Option<&'a str>,
}

impl Clock<'_> {
    /// The time that it means in this half of the day, which need not be its own.
    fn time(&self, half: Option<&str>) -> Option<Time> {
        let typed: i8 = self.hour.parse().ok()?;
        let hour = match half.and_then(|half| half.chars().next()) {
            Some('a' | 'A') if typed <= 12 => typed % 12,
            Some('p' | 'P') if typed <= 12 => typed % 12 + 12,
            // Nobody meets at 4:30 in the morning; who does writes 04:30.
            None if (1..=6).contains(&typed) && self.hour.len() == 1 => typed + 12,
            _ => typed,
        };
        let minute = match self.minute {
            Some(minute) => minute.parse().ok()?,
            None => 0,
        };
        Time::new(hour, minute, 0, 0).ok()
    }
}

/// The hour from which a meeting may last past midnight.
const EVENING: i8 = 18;
/// The hour from which an end such as "1:00" is taken to be after midnight.
const LATE_EVENING: i8 = 20;
/// The hour before which such a meeting ends.
const MORNING: i8 = 6;

/// Settles the halves of the day, so that the end follows the start. An end that cannot is dropped.
fn read_range(first: &Clock, last: &Clock) -> Option<TypedTime> {
    let mut start = first.time(first.half.or(last.half))?;
    let Some(mut end) = last.time(last.half) else {
        return Some(TypedTime { start, end: None });
    };
    if end < start {
        if last.half.is_none() {
            end = end_after(start, last).unwrap_or(end);
        } else if first.half.is_none() {
            // In "11-1pm" the half of the day is the end's alone.
            start = first.time(Some("am"))?;
        }
    }
    let is_overnight = start.hour() >= EVENING && end.hour() < MORNING;
    let end = if end > start || is_overnight { Some(end) } else { None };
    Some(TypedTime { start, end })
}

/// Reads an end that names no half of the day as one later that day, or else in the night.
fn end_after(start: Time, last: &Clock) -> Option<Time> {
    // "6:30-8:00"
    if let Some(later) = last.time(Some("pm"))
        && later > start
    {
        return Some(later);
    }
    // "23:00-1:00" ends in the night, though 1:00 alone is in the afternoon.
    let at_night = last.time(Some("am"))?;
    if start.hour() >= LATE_EVENING && at_night.hour() < MORNING { Some(at_night) } else { None }
}

/// Abbreviations name the place, since people write "EST" in July too.
const ZONES: [(&str, &str); 14] = [
    ("UTC GMT", "UTC"),
    ("ET EST EDT", "America/New_York"),
    ("CT CDT", "America/Chicago"),
    ("MT MST MDT", "America/Denver"),
    ("PT PST PDT", "America/Los_Angeles"),
    ("CET CEST MEZ MESZ", "Europe/Berlin"),
    ("BST", "Europe/London"),
    ("EET EEST", "Europe/Helsinki"),
    ("MSK", "Europe/Moscow"),
    ("JST KST", "Asia/Tokyo"),
    ("SGT HKT", "Asia/Singapore"),
    ("AEST AEDT", "Australia/Sydney"),
    ("NZST NZDT", "Pacific/Auckland"),
    ("BRT", "America/Sao_Paulo"),
];

/// Zones by their names in words, each before any name that is part of it.
const NAMED_ZONES: [(&str, &str); 15] = [
    ("central european", "Europe/Berlin"),
    ("eastern european", "Europe/Helsinki"),
    ("western european", "Europe/Lisbon"),
    ("australian eastern", "Australia/Sydney"),
    ("australian central", "Australia/Adelaide"),
    ("eastern", "America/New_York"),
    ("central", "America/Chicago"),
    ("mountain", "America/Denver"),
    ("pacific", "America/Los_Angeles"),
    ("uk", "Europe/London"),
    ("british", "Europe/London"),
    ("london", "Europe/London"),
    ("beijing", "Asia/Shanghai"),
    ("china", "Asia/Shanghai"),
    ("india", "Asia/Kolkata"),
];

/// The zones that have an abbreviation or a name here.
pub fn usual_zones() -> Vec<TimeZone> {
    let names = ZONES.iter().chain(&NAMED_ZONES);
    names.filter_map(|(_, name)| TimeZone::get(name).ok()).collect()
}

/// "Central European Time", "4pm Eastern" or "Berlin time", but not "Central Library".
fn named_zone(text: &str) -> Option<TimeZone> {
    let words = fold::words(text);
    // What may follow the name: nothing, " standard time" or " us".
    let ending = pattern!(r"^(?:$| (?:(?:standard|daylight|summer) )?time\b| us$)");
    for (name, zone) in NAMED_ZONES {
        for (at, _) in words.match_indices(name) {
            let starts_word = at == 0 || words[..at].ends_with(' ');
            if starts_word && ending.is_match(&words[at + name.len()..]) {
                return TimeZone::get(zone).ok();
            }
        }
    }
    // "new york time" as "new_york"
    let city = pattern!(r"((?:new |los |hong |sao )?[a-z]+) time\b").captures(&words)?[1]
        .replace(' ', "_");
    let regions = ["Europe", "America", "Asia", "Australia", "Africa"];
    regions.iter().find_map(|region| TimeZone::get(&format!("{region}/{city}")).ok())
}

/// The zone that a text names beside a time. `Err` holds a name that could mean several.
pub fn zone(text: &str) -> Result<Option<TimeZone>, String> {
    let text = text.trim_start_matches(|c: char| !c.is_alphanumeric());
    // In "9am (5pm UTC)" the zone is the second time's.
    let text = pattern!(r"[(/] ?[0-9]").split(text).next().unwrap_or(text);
    // "UTC+2", "GMT - 05:30", or the end of "16:00:00+01:00"
    let offset =
        pattern!(r"(?i)(?:(?:UTC|GMT) ?|:[0-9]{2}:[0-9]{2})([-+−–]) ?([0-9]{1,2}):?([0-9]{2})?\b");
    if let Some(found) = offset.captures(text) {
        return match fixed_zone(&found) {
            Some(zone) => Ok(Some(zone)),
            None => Err(found[0].to_owned()),
        };
    }
    if pattern!(r":[0-9]{2}Z$").is_match(text) {
        return Ok(Some(TimeZone::UTC));
    }
    for word in text.split(|c: char| !c.is_ascii_alphabetic() && c != '/' && c != '_') {
        if let Some(zone) = zone_of_word(word) {
            return Ok(Some(zone));
        }
        if matches!(word, "CST" | "IST" | "AST") {
            return Err(word.to_owned());
        }
    }
    Ok(named_zone(text))
}

/// What an ambiguous name such as "CST" means to a group in the zone `home`, if that is clear.
pub fn zone_meant_in(home: &TimeZone, name: &str) -> Option<TimeZone> {
    // Ireland says "IST" only in summer, and Chicago says "CST" only in winter.
    for month in [1, 7] {
        let day =
            home.to_zoned_datetime(jiff::civil::date(2025, month, 15).at(12, 0, 0, 0)).ok()?;
        if day.strftime("%Z").to_string() == name {
            return Some(home.clone());
        }
    }
    match (name, home.iana_name()?.split_once('/')?.0) {
        ("CST", "America" | "US" | "Canada") => TimeZone::get("America/Chicago").ok(),
        ("CST", "Asia") => TimeZone::get("Asia/Shanghai").ok(),
        _ => None,
    }
}

/// The zone of an offset whose groups are its sign, hours and minutes. `None` if it is too large.
fn fixed_zone(found: &Captures) -> Option<TimeZone> {
    let hours: i32 = found[2].parse().ok()?;
    let minutes: i32 = match found.get(3) {
        Some(minutes) => minutes.as_str().parse().ok()?,
        None => 0,
    };
    let sign = if &found[1] == "+" { 1 } else { -1 };
    let offset = Offset::from_seconds(sign * (hours * 3600 + minutes * 60)).ok()?;
    Some(TimeZone::fixed(offset))
}

/// The zone of "CET" or "Europe/Berlin".
fn zone_of_word(word: &str) -> Option<TimeZone> {
    for (abbreviations, zone) in ZONES {
        for short in abbreviations.split(' ') {
            // Two letters count only in capitals, since "et" is a word too.
            if short == word || short.len() > 2 && short.eq_ignore_ascii_case(word) {
                return TimeZone::get(zone).ok();
            }
        }
    }
    if word.contains('/') { TimeZone::get(word).ok() } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_and_ranges() {
        for (text, expected) in [
            ("16:00", "16:00"),
            ("4:30 pm", "16:30"),
            ("4:30", "16:30"),
            ("12 a.m.", "00:00"),
            ("14h30", "14:30"),
            ("Hall 8, noon", "12:00"),
            ("6:30-8:00", "18:30 20:00"),
            ("23:00-1:00", "23:00 01:00"),
            ("10pm - 12:30am", "22:00 00:30"),
            ("Room 3.21, 4:00 PM (GMT+1) → 5:00 PM", "16:00 17:00"),
            ("11-1pm", "11:00 13:00"),
            ("2–3:30 PM (UTC+2)", "14:00 15:30"),
        ] {
            let time = find(text).unwrap();
            let shown: Vec<_> = [Some(time.start), time.end]
                .iter()
                .flatten()
                .map(|t| t.strftime("%H:%M").to_string())
                .collect();
            assert_eq!(shown.join(" "), expected, "{text}");
        }
        assert_eq!(find("Hall 4"), None);
        assert_eq!(find("25:00"), None);
        assert_eq!(find("(Room 3.21)"), None);
    }

    #[test]
    fn zones_in_words_and_offsets() {
        let winter = jiff::civil::date(2027, 1, 5).at(12, 0, 0, 0);
        for (text, utc) in [
            ("Central European Time", Some(11)),
            ("4pm Central", Some(18)),
            ("Central Library, 4pm Central time", Some(18)),
            ("Eastern Standard Time", Some(17)),
            ("(Tokyo time)", Some(3)),
            ("(UTC + 1)", Some(11)),
            ("UTC−5", Some(17)),
            ("16:00 (Central Library)", None),
            ("4pm, London Road 7", None),
        ] {
            let hour = |zone: TimeZone| {
                TimeZone::UTC.to_datetime(zone.to_timestamp(winter).unwrap()).hour()
            };
            assert_eq!(zone(text).unwrap().map(hour), utc, "{text}");
        }
    }
}
