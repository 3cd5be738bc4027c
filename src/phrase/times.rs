//! Times of day as people type them.

use jiff::civil::Time;
use jiff::tz::{Offset, TimeZone};

use crate::text::{fold, pattern};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TypedTime {
    pub start: Time,
    /// Before `start` if it is after midnight.
    pub end: Option<Time>,
}

/// The first time or range in a text. A bare number is not enough.
pub fn find(text: &str) -> Option<TypedTime> {
    let text = pattern!(r"(?i)\b(?:12 )?(?:noon|midday)\b").replace_all(text, "12pm");
    // An offset and a room have numbers of their own.
    let other_numbers = pattern!(
        r"(?ix) \(?(?:UTC|GMT)\ ?[-+−–]\ ?[0-9:.]+\)? | (:[0-9]{2}:[0-9]{2})[+-][0-9]{2}:?[0-9]{2}$
        | \b(?:room|rm|raum|salle|sala|aula|hall|zaal|building|sections?|chapters?|ch)\b\.?\ ?[a-z]?[0-9][0-9.-]*[a-z]?\b"
    );
    let text = other_numbers.replace_all(&text, "$1");
    let range = pattern!(
        r"(?ix) \b(?<h1>[0-9]{1,2}) (?:[:.h](?<m1>[0-9]{2})(?::[0-9]{2})?)? \s*(?<p1>[ap]\.?m\b\.?|h\b|uhr\b)?
        (?: \s*(?:-|–|—|to|~|→)\s* (?<h2>[0-9]{1,2}) (?:[:.h](?<m2>[0-9]{2}))? \s*(?<p2>[ap]\.?m\b|h\b|uhr\b)? )?"
    );
    let marked = |found: &regex::Captures| {
        ["m1", "p1", "m2", "p2"].iter().any(|part| found.name(part).is_some())
    };
    let found = range.captures_iter(&text).find(marked)?;
    let part = |name: &str| found.name(name).map(|part| part.as_str());
    let mut end = part("h2").and_then(|hour| clock(hour, part("m2"), part("p2")));
    let mut start = clock(&found["h1"], part("m1"), part("p1").or(part("p2")))?;
    // "23:00-1:00" ends in the night, though 1:00 alone is in the afternoon.
    if start.hour() >= 20 && part("p2").is_none() && end.is_some_and(|end| end < start) {
        end = part("h2")
            .and_then(|hour| clock(hour, part("m2"), Some("am")))
            .filter(|end| end.hour() < 6)
            .or(end);
    }
    // In "11-1pm" the half of the day is the end's alone.
    match (end.is_some_and(|end| end < start), part("p1"), part("p2")) {
        (true, None, Some(_)) => start = clock(&found["h1"], part("m1"), Some("am"))?,
        (true, _, None) => {
            let later = part("h2").and_then(|hour| clock(hour, part("m2"), Some("pm")));
            end = later.filter(|later| *later > start).or(end);
        }
        _ => {}
    }
    Some(TypedTime { start, end: end.filter(|end| *end > start || is_overnight(start, *end)) })
}

fn is_overnight(start: Time, end: Time) -> bool {
    start.hour() >= 18 && end.hour() < 6
}

fn clock(hour: &str, minute: Option<&str>, half: Option<&str>) -> Option<Time> {
    let typed: i8 = hour.parse().ok()?;
    let hour = match half.and_then(|half| half.chars().next()) {
        Some('a' | 'A') if typed <= 12 => typed % 12,
        Some('p' | 'P') if typed <= 12 => typed % 12 + 12,
        // Nobody meets at 4:30 in the morning; who does writes 04:30.
        None if (1..=6).contains(&typed) && hour.len() == 1 => typed + 12,
        _ => typed,
    };
    Time::new(hour, minute.map_or(Some(0), |minute| minute.parse().ok())?, 0, 0).ok()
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

/// "Central European Time", "4pm Eastern" or "Berlin time", but not "Central Library".
fn named_zone(text: &str) -> Option<TimeZone> {
    let words = fold::words(text);
    let ending = pattern!(r"^(?:$| (?:(?:standard|daylight|summer) )?time\b| us$)");
    for (name, zone) in NAMED_ZONES {
        if let Some(at) = format!(" {words}").find(&format!(" {name}"))
            && ending.is_match(&words[at + name.len()..])
        {
            return TimeZone::get(zone).ok();
        }
    }
    let city = pattern!(r"((?:new |los |hong |sao )?[a-z]+) time\b").captures(&words)?[1]
        .replace(' ', "_");
    let regions = ["Europe", "America", "Asia", "Australia", "Africa"];
    regions.iter().find_map(|region| TimeZone::get(&format!("{region}/{city}")).ok())
}

/// The zone that a text names beside a time. `Err` holds a name that could mean several.
pub fn zone(text: &str) -> Result<Option<TimeZone>, String> {
    // In "9am (5pm UTC)" the zone is the second time's.
    let text = pattern!(r"[(/] ?[0-9]").split(text).next().unwrap_or(text);
    let offset =
        pattern!(r"(?i)(?:(?:UTC|GMT) ?|:[0-9]{2}:[0-9]{2})([-+−–]) ?([0-9]{1,2}):?([0-9]{2})?\b");
    if let Some(found) = offset.captures(text) {
        let number =
            |at: usize| found.get(at).and_then(|n| n.as_str().parse::<i32>().ok()).unwrap_or(0);
        let seconds = (number(2) * 3600 + number(3) * 60) * if &found[1] == "+" { 1 } else { -1 };
        return Offset::from_seconds(seconds)
            .map(|offset| Some(TimeZone::fixed(offset)))
            .map_err(|_| found[0].into());
    }
    if pattern!(r":[0-9]{2}Z$").is_match(text) {
        return Ok(Some(TimeZone::UTC));
    }
    for word in text.split(|c: char| !c.is_ascii_alphabetic() && c != '/' && c != '_') {
        let listed = ZONES.iter().find(|(names, _)| {
            names
                .split(' ')
                .any(|name| name == word || name.len() > 2 && name.eq_ignore_ascii_case(word))
        });
        let name = listed.map(|(_, name)| *name).or(word.contains('/').then_some(word));
        if let Some(zone) = name.and_then(|name| TimeZone::get(name).ok()) {
            return Ok(Some(zone));
        }
        if matches!(word, "CST" | "IST" | "AST") {
            return Err(word.to_owned());
        }
    }
    Ok(named_zone(text))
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
