//! The years of dates that have none: from their term and their neighbours.

use std::borrow::Cow;

use super::words;
use crate::phrase::dates;
use crate::phrase::name_likeness::{self, Likeness};
use crate::text::{pattern, vocabulary};

/// A row's month and day, and its year if it states one.
pub type Day = ((i8, i8), Option<i16>);

/// The year that a heading, a banner or a file's name gives: "Fall 2025", "Spring '26", "Sp26".
pub fn of_term(text: &str) -> Option<i16> {
    let short = pattern!(
        r"(?i)\b(?:(?:spring|summer|fall|autumn|winter) ?['’]|(?:sp|su|fa|au|wi|ws|ss|sose|wise) ?)([0-9]{2})\b"
    );
    if !text.contains(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let text = without_other_numbers(text);
    // In "SEA 2010, Spring 2026", the year is the one beside the season.
    let with_season = pattern!(
        r"(?i)\b(?:spring|summer|fall|autumn|winter)\W+(?:(?:term|semester|quarter)\W+)?(?:19|20)[0-9]{2}\b"
    );
    let telling = with_season.find(&text).map_or(&*text, |found| found.as_str());
    dates::year_in(telling).or_else(|| Some(2000 + short.captures(&text)?[1].parse::<i16>().ok()?))
}

/// The text without rooms, citations and times, whose numbers may look like years or spans of them.
fn without_other_numbers(text: &str) -> Cow<'_, str> {
    let other = pattern!(
        r"(?x) (?i: \b(?:room|rm|raum|salle|sala|aula|hall|building|bldg|suite|office|location|where|ext) \b \.?:? ) \ ? (?:\p{Lu}\w*[\ -]?){0,2} [0-9][0-9.-]*
        | \b[0-9]{4}\ (?:\p{Lu}\w+\ )+(?:Hall|Building|Street|Avenue)\b
        | \bet\ al\.?,?\ \(?[0-9]{4} | \(\p{Lu}\p{Ll}+\ (?:and|&)\ \p{Lu}\p{Ll}+,\ [0-9]{4}\)
        | [0-9]{1,2}(?::[0-9]{2}|\ ?[ap]m)\b"
    );
    other.replace_all(text, " ")
}

/// Whether a short line that is no heading still heads a term: "**Spring 2026**", "Talks in 2026:".
/// "We follow Marn 2018." does not.
pub fn is_term_line(text: &str) -> bool {
    let words = vocabulary::folded(text);
    let names_term = pattern!(
        r"\b(?:spring|summer|fall|autumn|winter|semester|term|quarter|year|season|sp|su|fa|au|wi|ws|ss|sose|wise|sommersemester|wintersemester)\b|年|년"
    );
    let is_about_time = names_term.is_match(&words)
        || words::MEETINGS.is_in(&words) && !text.ends_with('.')
        || words.split(' ').all(|word| vocabulary::is_number(word) || dates::month(word).is_some());
    is_about_time && of_term(text).is_some()
}

/// The year of each day, in a run of rows under one term.
pub fn assign(days: &[Day], term: &str) -> Vec<Option<i16>> {
    let offsets = offsets(days, term);
    let own = |at: usize| Some(days[at].1? - offsets[at]);
    let mut base = of_term(term).or_else(|| (0..days.len()).find_map(own));
    let year = |at: usize| {
        // A year that interrupts a run of weeks holds for its own row alone.
        if base.is_none() || !is_amid_neighbours(days, at) {
            base = own(at).or(base);
        }
        own(at).or(base).map(|base| base + offsets[at])
    };
    (0..days.len()).map(year).collect()
}

/// Whether the rows above and below are close, have no year, and run in order through this one.
fn is_amid_neighbours(days: &[Day], at: usize) -> bool {
    let [(above, None), (own, _), (below, None)] =
        days[at.saturating_sub(1)..days.len().min(at + 2)]
    else {
        return false;
    };
    (above.0 - below.0).abs() <= 2 && (above <= own && own <= below || above >= own && own >= below)
}

/// Whether a row's month is far from those above and below it, which are close: "Jan, Nov, Jan".
fn is_stray(days: &[Day], at: usize) -> bool {
    let [(above, _), (own, _), (below, _)] = days[at.saturating_sub(1)..days.len().min(at + 2)]
    else {
        return false;
    };
    (above.0 - below.0).abs() <= 1 && (above.0 - own.0).abs() > 5
}

/// For each day, how many years after the term's own it lies.
fn offsets(days: &[Day], term: &str) -> Vec<i16> {
    let has_month = |months: std::ops::RangeInclusive<i8>| {
        days.iter().any(|((month, _), _)| months.contains(month))
    };
    let by_month =
        |offset: &dyn Fn(i8) -> i16| days.iter().map(|((month, _), _)| offset(*month)).collect();
    let next = of_term(term).map(|year| (year + 1).to_string()).unwrap_or_default();
    let term = &*without_other_numbers(term);
    let span = pattern!(r"[0-9]{2} ?[-–/_] ?([0-9]{4}|[0-9]{2})(?:$|[^0-9-])").captures(term);
    let is_named =
        |seasons: &str| seasons.split(' ').any(|season| term.to_lowercase().contains(season));
    let spans_new_year = has_month(8..=12) && has_month(1..=6);
    if is_named("年度") {
        // Japan's academic year starts in April, and Korea's in March.
        by_month(&|month| i16::from(month < 4))
    } else if is_named("학년도") {
        by_month(&|month| i16::from(month < 3))
    } else if span.is_some_and(|span| next.ends_with(&span[1])) {
        by_month(&|month| i16::from(month < 8))
    } else if spans_new_year && is_named("spring winter") && !has_month(7..=11) {
        by_month(&|month| -i16::from(month == 12))
    } else if spans_new_year && is_named("fall autumn winter") && !is_named("spring") {
        by_month(&|month| i16::from(month <= 6))
    } else {
        new_years_passed(days)
    }
}

/// Counts each step from late in a year to early in one, in tables that run either way.
fn new_years_passed(days: &[Day]) -> Vec<i16> {
    let crosses = |earlier: &Day, later: &Day| earlier.0.0 >= 10 && later.0.0 <= 3;
    let steps =
        days.windows(2).filter(|pair| !crosses(&pair[0], &pair[1]) && !crosses(&pair[1], &pair[0]));
    let is_descending = steps.map(|pair| pair[1].0.cmp(&pair[0].0) as i32).sum::<i32>() < 0;
    let mut offsets = vec![0_i16; days.len()];
    for at in 1..days.len() {
        let (above, below) = (&days[at - 1], &days[at]);
        let step = if is_stray(days, at) || is_stray(days, at - 1) {
            0
        } else if is_descending {
            -i16::from(crosses(below, above))
        } else {
            i16::from(crosses(above, below))
        };
        offsets[at] = (offsets[at - 1] + step).clamp(-1000, 1000);
    }
    let least = offsets.iter().copied().min().unwrap_or(0);
    offsets.iter().map(|offset| offset - least).collect()
}

/// Whether a date could be in the term that a heading names. Any can, if it names none.
pub fn could_hold(term: &str, date: jiff::civil::Date) -> bool {
    let seasons = [("spring", 1..=6), ("summer", 6..=8), ("fall", 8..=12), ("autumn", 8..=12)];
    let months = seasons
        .into_iter()
        .find(|(season, _)| term.to_lowercase().contains(season))
        .map(|(_, months)| months);
    let year = assign(&[((date.month(), date.day()), None)], term)[0];
    year.is_none_or(|year| year == date.year())
        && months.is_none_or(|months| months.contains(&date.month()))
}

/// Whether a heading opens a new term, below the heading `current` that opened the last one.
pub fn starts_term(text: &str, current: &str) -> bool {
    // Under "2025", the heading "NeurIPS 2023 highlights" names a conference.
    let is_conference = pattern!(r"\p{Lu}\p{L}*\p{Lu}{2} ?(?:19|20)[0-9]{2}").is_match(text)
        && !current.is_empty()
        && !pattern!(r"(?i)\b(?:spring|summer|fall|autumn|winter)\W+[0-9]{4}").is_match(text)
        && !is_term(text);
    let is_other = is_conference || !current.is_empty() && cites_paper(text);
    of_term(text).is_some() && !is_timestamp(text) && !is_other
}

/// "Marn & Luo 2018", but not "March and April 2018".
fn cites_paper(text: &str) -> bool {
    let pair = pattern!(r"(\p{Lu}\p{Ll}+) (?:&|and) (\p{Lu}\p{Ll}+),? \(?[0-9]{4}");
    let is_name = |word: &str| {
        name_likeness::of_presenters(word) != Likeness::No && dates::month(word).is_none()
    };
    pair.captures(text).is_some_and(|found| is_name(&found[1]) && is_name(&found[2]))
}

/// "Last updated 3 May 2026" does not name the term.
pub fn is_timestamp(text: &str) -> bool {
    pattern!(r"(?i)updated|exported|generated|modified|since|founded|copyright|©").is_match(text)
}

/// Whether a text is a term's name and nothing else: "Fall 2025".
pub fn is_term(text: &str) -> bool {
    pattern!(r"(?i)^\W*(?:(?:spring|summer|fall|autumn|winter|semester|term|year|schedule)\W*)*(?:19|20)[0-9]{2}(?:[-–/][0-9]{2,4})?(?:\W*(?:spring|summer|fall|autumn|winter|semester|term))*$").is_match(text)
}
