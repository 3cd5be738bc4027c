//! The years of dates that have none: from their term and their neighbours.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use jiff::civil::Date;

use super::rhythm;
use crate::phrase::dates;
use crate::phrase::name_likeness::{self, Likeness};
use crate::read::schedule::listing::{Line, LineKind};
use crate::read::schedule::meanings::{link_words, words};
use crate::text::tally::FEW;
use crate::text::vocabulary::Vocabulary;
use crate::text::{listed, pattern, vocabulary};

/// "spring", "semester"
pub static TERM_WORDS: Vocabulary = Vocabulary::new("terms.words");

/// For trying a date whose year is not known: it has every day, 29 February too.
pub const LEAP_YEAR: i16 = 2024;

/// A day of any year. They sort as the calendar does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct MonthDay {
    pub month: i8,
    pub day: i8,
}

/// A row's day, and its year if it states one.
#[derive(Clone, Copy)]
pub struct RowDate {
    pub day: MonthDay,
    pub year: Option<i16>,
}

/// The year that a heading, a banner or a file's name gives: "Fall 2025", "Spring '26", "Sp26".
pub fn of_term(text: &str) -> Option<i16> {
    let short = pattern!(
        r"(?ix) (?:\b|_) (?: (?:spring|summer|fall|autumn|winter)(?:\ ?['’]|[-_]?) | (?:sp|su|fa|au|wi|ws|ss|sose|wise|ay)\ ? ) ([0-9]{2}) (?:\b|_)
        | \b (?:(?:spring|summer|fall|autumn|winter)\ |^(?:mt|ht|tt|lt|f|s)) ([12][0-9]) $
        | \b ([12][0-9]) (?: [-_\ ]?(?:spring|summer|fall|autumn|winter)\b | 년(?:\ ?[12]학기|$) )"
    );
    if !text.contains(|c: char| c.is_ascii_digit()) {
        return None;
    }
    if let Some(year) = of_two_short_years(text) {
        return Some(year);
    }
    let text = without_other_numbers(text);
    // In "SEA 2010, Spring 2026", the year is the one beside the season.
    let with_season = pattern!(
        r"(?i)\b(?:spring|summer|fall|autumn|winter)\W+(?:(?:term|semester|quarter)\W+)?(?:19|20)[0-9]{2}\b"
    );
    let telling = with_season.find(&text).map_or(&*text, |found| found.as_str());
    if let Some(year) = dates::year_in(telling) {
        return Some(year);
    }
    let (_, [digits]) = short.captures(text.trim_matches(['#', ' ']))?.extract();
    let in_century: i16 = digits.parse().ok()?;
    Some(2000 + in_century)
}

/// The first year of a heading that is only "'21–'22" or "Academic year 21/22". A bare "21-22" may be chapters.
fn of_two_short_years(text: &str) -> Option<i16> {
    let pair = pattern!(
        r"(?i)^\W*(?:(?:academic |school )?year ['’]?|season ['’]?|['’])([12][0-9]) ?[-–/] ?['’]?([0-9]{2})$"
    );
    let [first, second]: [i16; 2] =
        pair.captures(text)?.extract().1.map(|year| year.parse().unwrap_or(0));
    (second == first + 1).then_some(2000 + first)
}

/// The first year of "talks_17_18" or "1718-winter". It is only a guess, since chapters have such numbers too.
pub fn of_short_pair(path: &str) -> Option<i16> {
    let pair = pattern!(r"(?:^|/|\p{L}[-_ ])([12][0-9])[-_]?([12][0-9])[-_ ./]\p{L}");
    let [first, second]: [i16; 2] =
        pair.captures(path)?.extract().1.map(|year| year.parse().unwrap_or(0));
    let counts = listed!("terms.counted").is_in(&vocabulary::folded(path));
    if second == first + 1 && !counts { Some(2000 + first) } else { None }
}

/// The text without rooms, citations and times, whose numbers may look like years or spans of them.
fn without_other_numbers(text: &str) -> Cow<'_, str> {
    // Line by line: "Room 2010"; "2010 Reef Hall"; "et al. 2018" or "(Marn and Luo, 2018)"; "16:00".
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
    let is_about_time = TERM_WORDS.is_in(&words)
        || words::MEETINGS.is_in(&words) && !text.ends_with('.')
        || words.split(' ').all(|word| vocabulary::is_number(word) || dates::month(word).is_some());
    is_about_time && of_term(text).is_some()
}

/// "Spring 2026: tides and reefs", "Winter term 2 2026 - Dunes"
pub fn opens_with_term(text: &str) -> bool {
    pattern!(r"(?i)^\W*(?:spring|summer|fall|autumn|winter)(?: term| semester| quarter)?(?: [12])?,? (?:19|20)[0-9]{2} ?(?:$|[:(–—-])").is_match(text)
}

/// The year of each day, in a run of rows under one term.
pub fn assign(days: &[RowDate], term: &str) -> Vec<Option<i16>> {
    let usual = with_offsets(days, term, &offsets(days, term));
    // A list may run over New Year where its term does not say so. The group's weekday tells.
    let by_order = with_offsets(days, term, &new_years_passed(days, steps_back));
    let (usual_share, share) = (on_one_weekday(days, &usual), on_one_weekday(days, &by_order));
    if days.len() > FEW && share >= 0.6 && share - usual_share > 0.2 { by_order } else { usual }
}

fn on_one_weekday(days: &[RowDate], years: &[Option<i16>]) -> f32 {
    let mut dates = Vec::new();
    for (RowDate { day, .. }, year) in days.iter().zip(years) {
        dates.extend(year.and_then(|year| Date::new(year, day.month, day.day).ok()));
    }
    rhythm::on_one_weekday(&dates)
}

/// `offsets` say how many years after the term's own each day lies.
fn with_offsets(days: &[RowDate], term: &str, offsets: &[i16]) -> Vec<Option<i16>> {
    let mut base =
        of_term(term).or_else(|| (0..days.len()).find_map(|at| Some(days[at].year? - offsets[at])));
    let mut years = Vec::with_capacity(days.len());
    for (at, row) in days.iter().enumerate() {
        if let Some(year) = row.year {
            // A year that interrupts a run of weeks holds for its own row alone.
            if base.is_none() || !is_amid_neighbours(days, at) {
                base = Some(year - offsets[at]);
            }
            years.push(Some(year));
        } else {
            years.push(base.map(|base| base + offsets[at]));
        }
    }
    years
}

/// A row with those above and below it. The first and the last row have too few.
fn with_neighbours(days: &[RowDate], at: usize) -> &[RowDate] {
    &days[at.saturating_sub(1)..days.len().min(at + 2)]
}

/// Whether the rows above and below are close, have no year, and run in order through this one.
fn is_amid_neighbours(days: &[RowDate], at: usize) -> bool {
    let [above, own, below] = with_neighbours(days, at) else { return false };
    let have_no_year = above.year.is_none() && below.year.is_none();
    let are_close = (above.day.month - below.day.month).abs() <= 2;
    let is_rising = above.day <= own.day && own.day <= below.day;
    let is_falling = above.day >= own.day && own.day >= below.day;
    have_no_year && are_close && (is_rising || is_falling)
}

/// Whether a row's month is far from those above and below it, which are close: "Jan, Nov, Jan".
fn is_stray(days: &[RowDate], at: usize) -> bool {
    let [above, own, below] = with_neighbours(days, at) else { return false };
    (above.day.month - below.day.month).abs() <= 1 && (above.day.month - own.day.month).abs() > 5
}

/// For each day, how many years after the term's own it lies.
fn offsets(days: &[RowDate], term: &str) -> Vec<i16> {
    let name = without_other_numbers(term).to_lowercase();
    let spans_new_year = has_month(days, 8..=12) && has_month(days, 1..=6);
    let is_spring = name.contains("spring");
    let is_fall = name.contains("fall") || name.contains("autumn");
    let is_winter = name.contains("winter");
    if name.contains("年度") {
        // Japan's academic year starts in April, and Korea's in March.
        offsets_from_month(days, 4)
    } else if name.contains("학년도") {
        offsets_from_month(days, 3)
    } else if names_two_years(term) {
        // A year that starts before August shows that by the order of its days.
        let by_order = new_years_passed(days, crosses_new_year);
        let is_in_order = by_order.iter().max() == Some(&1)
            && (by_order.iter().zip(days).map(|(offset, row)| (offset, row.day))).is_sorted();
        if is_in_order { by_order } else { offsets_from_month(days, 8) }
    } else if spans_new_year && (is_spring || is_winter) && !has_month(days, 7..=11) {
        // Such a term may start in the December before its year.
        days.iter().map(|row| if row.day.month == 12 { -1 } else { 0 }).collect()
    } else if spans_new_year && (is_fall || is_winter) && !is_spring {
        offsets_from_month(days, 7)
    } else {
        new_years_passed(days, crosses_new_year)
    }
}

fn has_month(days: &[RowDate], months: RangeInclusive<i8>) -> bool {
    days.iter().any(|row| months.contains(&row.day.month))
}

/// For a term that starts in `first_month`: the earlier months are those of the next year.
fn offsets_from_month(days: &[RowDate], first_month: i8) -> Vec<i16> {
    days.iter().map(|row| if row.day.month < first_month { 1 } else { 0 }).collect()
}

/// "2025/26" or "2025-2026"
pub fn names_two_years(term: &str) -> bool {
    let Some(year) = of_term(term) else { return false };
    let next = (year + 1).to_string();
    let span = pattern!(r"[0-9]{2} ?(?:--|[-–/_]) ?([0-9]{4}|[0-9]{2})(?:$|[^0-9-])");
    of_two_short_years(term).is_some()
        || span.captures(&without_other_numbers(term)).is_some_and(|span| next.ends_with(&span[1]))
}

/// Counts each step that `crosses` New Year, in tables that run either way.
fn new_years_passed(days: &[RowDate], crosses: fn(MonthDay, MonthDay) -> bool) -> Vec<i16> {
    /// Keeps the years of a very long table from overflowing.
    const MOST_YEARS: i16 = 1000;
    let is_descending = is_descending(days);
    let mut offsets = vec![0_i16; days.len()];
    for at in 1..days.len() {
        let (above, below) = (days[at - 1].day, days[at].day);
        let step = if is_stray(days, at) || is_stray(days, at - 1) {
            0
        } else if is_descending && crosses(below, above) {
            -1
        } else if !is_descending && crosses(above, below) {
            1
        } else {
            0
        };
        offsets[at] = (offsets[at - 1] + step).clamp(-MOST_YEARS, MOST_YEARS);
    }
    let least = offsets.iter().copied().min().unwrap_or(0);
    offsets.iter().map(|offset| offset - least).collect()
}

fn crosses_new_year(earlier: MonthDay, later: MonthDay) -> bool {
    earlier.month >= 10 && later.month <= 3
}

/// From September to February, but not from one month to the month before.
fn steps_back(earlier: MonthDay, later: MonthDay) -> bool {
    earlier.month > later.month + 1
}

/// Whether more rows step back than forward. A step over New Year could be either.
fn is_descending(days: &[RowDate]) -> bool {
    let mut forward = 0;
    let mut back = 0;
    for pair in days.windows(2) {
        let (above, below) = (pair[0].day, pair[1].day);
        if crosses_new_year(above, below) || crosses_new_year(below, above) {
            continue;
        }
        match below.cmp(&above) {
            Ordering::Greater => forward += 1,
            Ordering::Less => back += 1,
            Ordering::Equal => {}
        }
    }
    back > forward
}

/// Whether a date could be in the term that a heading names. Any can, if it names none.
pub fn could_hold(term: &str, date: Date) -> bool {
    let seasons = [("spring", 1..=6), ("summer", 6..=8), ("fall", 8..=12), ("autumn", 8..=12)];
    let months = seasons
        .into_iter()
        .find(|(season, _)| term.to_lowercase().contains(season))
        .map(|(_, months)| months);
    let day = MonthDay { month: date.month(), day: date.day() };
    let year = assign(&[RowDate { day, year: None }], term)[0];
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
    pair.captures(text).is_some_and(|found| is_name(&found[1]) && is_name(&found[2]))
}

fn is_name(word: &str) -> bool {
    name_likeness::of_presenters(word) != Likeness::No && dates::month(word).is_none()
}

/// "Last updated 3 May 2026" does not name the term.
pub fn is_timestamp(text: &str) -> bool {
    listed!("terms.not_a_term").is_inside(&text.to_lowercase())
}

/// Whether a text is a term's name and nothing else: "Fall 2025".
pub fn is_term(text: &str) -> bool {
    pattern!(r"(?i)^\W*(?:(?:spring|summer|fall|autumn|winter|semester|term|year|schedule)\W*)*(?:19|20)[0-9]{2}(?:[-–/][0-9]{2,4})?(?:\W*(?:spring|summer|fall|autumn|winter|semester|term))*$").is_match(text)
}

/// "Lent 2027" for that heading, and for "Schedule for Lent 2027:". A year alone names no term.
pub fn name_of_term(heading: &str) -> Option<&str> {
    let term = pattern!(
        r"(?xi) \b(?: spring|summer|fall|autumn|winter|michaelmas|hilary|trinity|lent|easter|epiphany|[sw]s|sose|wise|(?:sommer|winter)semester
            | printemps|automne|hiver|primavera|otoño|outono|semest(?:er|re)\ ?[12I]+|term\ [1-3] )
          (?:\ (?:term|semester|quarter))? [\ ,]* (?:19|20)[0-9]{2} (?:[-–/][0-9]{2,4})? \b
        | \b(?:19|20)[0-9]{2} (?:[-–/][0-9]{2,4})? \ ?(?: spring|summer|fall|autumn|winter|年度?\ ?(?:[春夏秋冬]季?(?:学期)?|[前後]期)|년\ ?(?:[12]학기|봄|여름|가을|겨울) )"
    );
    Some(term.find(heading)?.as_str())
}

/// The year that a page is about: that of its title, of the first term in its opening lines, or the
/// only one there.
pub fn in_prose(title: &str, lines: &[Line]) -> Option<i16> {
    /// How many lines open a page.
    const OPENING: usize = 30;
    let term = pattern!(
        r"(?i)\b(?:spring|summer|fall|autumn|winter|semester|term|year)(?: of|,)? (?:19|20)[0-9]{2}|(?:19|20)[0-9]{2}(?: (?:spring|summer|fall|autumn|winter)|年|년|[-–/][0-9]{2,4} (?:academic|school|season|term))"
    );
    let mut years = BTreeSet::new();
    for line in lines.iter().take(OPENING).filter(|line| line.kind != LineKind::Item) {
        let text = line.cell.text();
        if is_timestamp(&text)
            || line.cell.links().any(|(words, address)| link_words::is_paper(words, address))
        {
            continue;
        }
        if let Some(found) = term.find(&text) {
            return of_term(title).or(of_term(found.as_str()));
        }
        // A year in a sentence may be a book's or a grant's, unless a month stands with it.
        let has_month = dates::earliest(&text).is_some()
            || text
                .split(|c: char| !c.is_alphabetic())
                .any(|word| word.len() > 3 && dates::month(word).is_some());
        if has_month || line.level().is_some() {
            years.extend(of_term(&text));
        }
    }
    let only_year = if years.len() == 1 { years.first().copied() } else { None };
    of_term(title).or(only_year).or_else(|| of_period(lines))
}

/// The year of a line such as "Period: 2021.10.13 ~ 2021.11.17".
fn of_period(lines: &[Line]) -> Option<i16> {
    const OPENING: usize = 60;
    for text in lines.iter().take(OPENING).map(|line| line.cell.text()) {
        if let Some(first) = dates::earliest(&text)
            && first.year.is_some()
            && pattern!(r"^\W*(?:\(\w+\))? ?[~–—-] ?[0-9\p{Lu}]").is_match(&text[first.span.end..])
            && dates::earliest(&text[first.span.end..]).is_some()
        {
            return first.year;
        }
    }
    None
}
