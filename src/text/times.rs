//! Times of day as people type them.

use jiff::civil::Time;
use jiff::tz::{Offset, TimeZone};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TypedTime {
    pub start: Time,
    pub end: Option<Time>,
}

/// The first time or range in a text. A bare number is not enough.
pub fn find(text: &str) -> Option<TypedTime> {
    let text = pattern!(r"(?i)\b(?:12 )?(?:noon|midday)\b").replace_all(text, "12pm");
    let text =
        pattern!(r"(?i)(?:UTC|GMT) ?[+-][0-9:]+|(:[0-9]{2}:[0-9]{2})[+-][0-9]{2}:?[0-9]{2}$")
            .replace(&text, "$1");
    let range = pattern!(
        r"(?ix) \b(?<h1>[0-9]{1,2}) (?:[:.h](?<m1>[0-9]{2})(?::[0-9]{2})?)? \s*(?<p1>[ap]\.?m\b\.?|h\b|uhr\b)?
        (?: \s*(?:-|–|—|to|~)\s* (?<h2>[0-9]{1,2}) (?:[:.h](?<m2>[0-9]{2}))? \s*(?<p2>[ap]\.?m\b|h\b|uhr\b)? )?"
    );
    let marked = |found: &regex::Captures| {
        ["m1", "p1", "m2", "p2"].iter().any(|part| found.name(part).is_some())
    };
    let found = range.captures_iter(&text).find(marked)?;
    let part = |name: &str| found.name(name).map(|part| part.as_str());
    let mut end = part("h2").and_then(|hour| clock(hour, part("m2"), part("p2")));
    let mut start = clock(&found["h1"], part("m1"), part("p1").or(part("p2")))?;
    // In "11-1pm" the half of the day is the end's alone.
    match (end.is_some_and(|end| end < start), part("p1"), part("p2")) {
        (true, None, Some(_)) => start = clock(&found["h1"], part("m1"), Some("am"))?,
        (true, _, None) => end = part("h2").and_then(|hour| clock(hour, part("m2"), Some("pm"))),
        _ => {}
    }
    Some(TypedTime { start, end: end.filter(|end| *end > start) })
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
const ZONES: [(&str, &str); 13] = [
    ("UTC GMT", "UTC"),
    ("ET EST EDT Eastern", "America/New_York"),
    ("CT CDT Central", "America/Chicago"),
    ("MT MST MDT", "America/Denver"),
    ("PT PST PDT Pacific", "America/Los_Angeles"),
    ("CET CEST MEZ MESZ", "Europe/Berlin"),
    ("BST UK London", "Europe/London"),
    ("EET EEST", "Europe/Helsinki"),
    ("MSK", "Europe/Moscow"),
    ("Beijing", "Asia/Shanghai"),
    ("JST KST", "Asia/Tokyo"),
    ("SGT HKT", "Asia/Singapore"),
    ("AEST AEDT", "Australia/Sydney"),
];

/// The zone that a text names beside a time. `Err` holds a name that could mean several.
pub fn zone(text: &str) -> Result<Option<TimeZone>, String> {
    // In "9am (5pm UTC)" the zone is the second time's.
    let text = pattern!(r"[(/] ?[0-9]").split(text).next().unwrap_or(text);
    let offset = pattern!(r"(?:(?:UTC|GMT) ?|:[0-9]{2}:[0-9]{2})([+-])([0-9]{1,2}):?([0-9]{2})?\b");
    if let Some(found) = offset.captures(text) {
        let number =
            |at: usize| found.get(at).and_then(|n| n.as_str().parse::<i32>().ok()).unwrap_or(0);
        let seconds = (number(2) * 3600 + number(3) * 60) * if &found[1] == "-" { -1 } else { 1 };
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
    Ok(None)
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
    }
}
