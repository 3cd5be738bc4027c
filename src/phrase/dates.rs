//! Dates as people type them. What a single date cannot tell is left open for its listing to settle.

use std::borrow::Cow;
use std::ops::{Range, RangeInclusive};
use std::str::FromStr;

use jiff::civil::{Date, ISOWeekDate, Weekday};
use regex::{Captures, Regex};

use crate::text::pattern;

pub use super::date_names::{month, weekday};

/// Which comes first in "03/04/2026": the day or the month.
#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    Dmy,
    Mdy,
}

impl Order {
    pub fn other(self) -> Self {
        if self == Self::Dmy { Self::Mdy } else { Self::Dmy }
    }
}

/// A date as far as its own text tells it.
#[derive(Clone, Debug, PartialEq)]
pub struct TypedDate {
    pub year: Option<i16>,
    /// Day and month, or as typed while `order_is_open`.
    numbers: (i8, i8),
    /// Whether the form leaves open which number is the day, as "3/4" does.
    pub order_is_open: bool,
    pub weekday: Option<Weekday>,
    /// Where it stands in the text.
    pub span: Range<usize>,
    /// What else the text holds, such as a time.
    pub rest: String,
}

impl TypedDate {
    /// `order` counts only where the text leaves it open.
    pub fn month_and_day(&self, order: Order) -> (i8, i8) {
        let (first, second) = self.numbers;
        if self.order_is_open && order == Order::Mdy { (first, second) } else { (second, first) }
    }

    pub fn in_year(&self, year: i16, order: Order) -> Option<Date> {
        let (month, day) = self.month_and_day(order);
        Date::new(year, month, day).ok()
    }

    /// `order`, unless this is a date only in the other one.
    pub fn possible_order(&self, order: Order) -> Order {
        const LEAP_YEAR: i16 = 2024;
        let is_day = |order| self.in_year(LEAP_YEAR, order).is_some();
        if !is_day(order) && is_day(order.other()) { order.other() } else { order }
    }

    /// The order in which it is a certain day, if it can be that.
    pub fn order_for(&self, day: Date) -> Option<Order> {
        let year = self.year.unwrap_or(day.year());
        [Order::Dmy, Order::Mdy].into_iter().find(|order| self.in_year(year, *order) == Some(day))
    }

    /// False for "3/3", which is the same day in either order.
    pub fn depends_on_order(&self) -> bool {
        self.order_is_open && self.numbers.0 != self.numbers.1
    }

    /// The date, if it needs nothing from its surroundings.
    pub fn complete(&self) -> Option<Date> {
        let year = self.year?;
        match (self.in_year(year, Order::Dmy), self.in_year(year, Order::Mdy)) {
            (Some(one), Some(other)) if one != other => None,
            (one, other) => one.or(other),
        }
    }
}

/// The first plausible year in a text, also inside a word such as "spring2026".
pub fn year_in(text: &str) -> Option<i16> {
    // "1990s" is a decade.
    pattern!(r"(?:^|[^0-9])((?:19|20)[0-9]{2})(?:[^0-9s]|s[^\W_]|$)").captures(text)?[1]
        .parse()
        .ok()
}

/// The ways to write a date, the surest first. Their groups are `y` or `yy`, `m` or `name`, and
/// `d`; or `a` and `b` where it is open which is the day. `end` takes what closes the date.
fn forms() -> [&'static Regex; 8] {
    // 2026-03-17, 2026年3月17日
    let year_first = pattern!(
        r"(?:^|[^0-9])(?<y>[0-9]{4}) ?[-/.年년–] ?(?<m>[0-9]{1,2}) ?[-/.月월–] ?(?<d>[0-9]{1,2})(?:(?<end> ?[日일号]|T)|$|[^0-9A-Za-z])"
    );
    // 20260317
    let packed = pattern!(r"^\s*(?<y>(?:19|20)[0-9]{2})(?<m>[01][0-9])(?<d>[0-3][0-9])\b");
    // 2026 Mar 17
    let year_and_name = pattern!(
        r"\b(?<y>[0-9]{4})[-/ ,]+(?<name>\p{L}{3,})\.?[-/ ]+(?<d>[0-9]{1,2})(?<end>st|nd|rd|th)?\b"
    );
    // 17.03.2026, 3/17/26, 03.17 2026
    let year_last = pattern!(
        r"(?:^|[^0-9:])(?<a>[0-9]{1,2}) ?[-/.] ?(?<b>[0-9]{1,2})(?: ?[-/.] ?(?<y>[0-9]{4}|[0-9]{2})|,? (?<yy>20[0-9]{2}))(?:$|[^0-9:aph]|:(?:$|[^0-9]))"
    );
    // 17th of March, 2026; 17 Mar 26; 17 March 16:00, whose 16 is no year
    let day_and_name = pattern!(
        r"(?ix) \b(?<d>[0-9]{1,2}) (?:st|nd|rd|th|er|º|\.)? [-/\ ]* (?:of\ |de\ )? (?<name>\p{L}{3,})\.?
        (?: [-/,\ ]* (?:de\ )? (?<y>[0-9]{4})
          | (?:[-/\ ]|,?\ ['’]) (?<yy>[0-9]{2}) (?:$|[\ ,][^0-9apt–-])
          | (?:[-/]|\ ['’]) (?<short>[0-9]{2}) (?:[)\]]|:\ |\ [-–—]\ )
          | $ | [^\p{L}0-9\ .] | \ \D | \ [0-9]{1,2} (?:[:.h][0-9]|\ ?[ap]m|\ ?[-–]|\ to\ ) )"
    );
    // March 17th, 2026
    let name_and_day = pattern!(
        r"(?i)\b(?<name>\p{L}{3,})[.,]?[-/ ]*(?:the )?(?<d>[0-9]{1,2})(?<end>st|nd|rd|th)?\b(?:(?:[-/,; ]+|\.)(?<y>[0-9]{4})\b|(?:[-/]|,? ['’])(?<yy>[0-9]{2})$| ['’](?<short>[0-9]{2})\b)?"
    );
    // 3月17日, 3월 17일, 26年3月17日, 令和8年3月17日
    let with_signs = pattern!(
        r"(?:(?<era>令和|平成) ?(?:(?<nth>[0-9]{1,2})|元) ?年 ?|\b(?<yy>[0-9]{2}) ?[年년] ?)?(?<m>[0-9]{1,2}) ?[月월] ?(?<d>[0-9]{1,2})(?<end> ?[日일号])?"
    );
    // 17/3, 03-17
    let two_numbers = pattern!(
        r"(?:^|[^0-9:./-])(?<a>[0-9]{1,2})[-/.](?<b>[0-9]{1,2})(?:$|[^0-9:/-]|:(?:$|[^0-9]))"
    );
    [
        year_first,
        packed,
        year_and_name,
        year_last,
        day_and_name,
        name_and_day,
        with_signs,
        two_numbers,
    ]
}

/// The surest date in a text that is meant to be one, such as a cell under "Date".
pub fn find(text: &str) -> Option<TypedDate> {
    if !text.contains(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let text = without_counts(text);
    by_week(&text).or_else(|| forms().into_iter().find_map(|form| first_of(form, &text)))
}

/// "2027-W02-2", the Tuesday of that year's second week.
fn by_week(text: &str) -> Option<TypedDate> {
    let found = pattern!(r"\b(?<y>[0-9]{4})-?W(?<w>[0-9]{2})-?(?<d>[1-7])\b").captures(text)?;
    let weekday = Weekday::from_monday_one_offset(number(&found, "d")?).ok()?;
    let day = ISOWeekDate::new(number(&found, "y")?, number(&found, "w")?, weekday).ok()?.date();
    let span = found.get_match().range();
    let rest = format!("{} {}", &text[..span.start], &text[span.end..]);
    let numbers = (day.day(), day.month());
    Some(TypedDate {
        year: Some(day.year()),
        numbers,
        order_is_open: false,
        weekday: None,
        span,
        rest,
    })
}

/// The year of a Japanese era: "令和7" is 2025.
fn era_year(found: &Captures) -> Option<i16> {
    let first = if found.name("era")?.as_str() == "令和" { 2019 } else { 1989 };
    Some(first + number(found, "nth").unwrap_or(1) - 1)
}

/// The date that comes first in running text, such as a heading.
pub fn earliest(text: &str) -> Option<TypedDate> {
    if !text.contains(|c: char| c.is_ascii_digit()) {
        return None;
    }
    if let Some(date) = earliest_in(&without_counts(text)) {
        return Some(date);
    }
    // In "Meeting 3 March", the number is the day after all.
    earliest_in(text).filter(|date| !date.order_is_open)
}

/// The date that stands first, in whichever form.
fn earliest_in(text: &str) -> Option<TypedDate> {
    let mut best: Option<TypedDate> = None;
    for form in forms() {
        // Where two overlap, the surer one was found first, and stays.
        if let Some(date) = first_of(form, text)
            && best.as_ref().is_none_or(|best| date.span.end <= best.span.start)
        {
            best = Some(date);
        }
    }
    best
}

/// The text with "Week 3", "#3" and "Part 1/3" blanked out, and the selector of an emoji, which
/// would pass for a letter. Its length stays.
fn without_counts(text: &str) -> Cow<'_, str> {
    let count = pattern!(
        r"(?i)(?:\b(?:week|wk|session|meeting|lecture|talk|room|hall) ?#?|#)[0-9]{1,2}(?:$|[ ,:)])|\b(?:room|raum|salle|hall) [a-z]?[0-9]+[-./][0-9]+|\b(?:session|part|chapters?|sections?) [0-9][-/.][0-9](?:$|[ ,:)])|\u{fe0f}"
    );
    count.replace_all(text, |found: &Captures| " ".repeat(found[0].len()))
}

/// The first date in the text that has this form.
fn first_of(form: &Regex, text: &str) -> Option<TypedDate> {
    /// A text that has failed so often holds no date.
    const ATTEMPTS: usize = 12;
    let mut from = 0;
    for _ in 0..ATTEMPTS {
        let found = form.captures_at(text, from)?;
        if let Some(date) = date_of_match(text, &found) {
            return Some(date);
        }
        // A failed match, such as "Tuesday 17", may have used the start of the date.
        let start = found.get_match().start();
        from = start + text[start..].find(' ')? + 1;
    }
    None
}

/// The date that one of the [`forms`] matched. `None` if the match is something else.
fn date_of_match(text: &str, found: &Captures) -> Option<TypedDate> {
    let open_first: Option<i8> = number(found, "a");
    let numbers = if let Some(first) = open_first {
        // "2.00-3.30" is a time.
        (first, number(found, "b").filter(|second| *second > 0)?)
    } else if let Some(name) = found.name("name") {
        (number(found, "d")?, month(name.as_str())?)
    } else {
        (number(found, "d")?, number(found, "m")?)
    };
    let span = span_of_groups(text, found);
    // In "2026 – 2.30pm", a time follows the year. In "mar 12/01", "mar" is an Italian Tuesday.
    let is_misread = pattern!(r"^[0-9]{4} [-–] [0-9]+\.|^\p{L}+\.? [0-9]{1,2}/[0-9]{2}$")
        .is_match(&text[span.clone()]);
    // So are "12-1pm" and "10-11 am".
    let is_hours = open_first.is_some()
        && found.name("y").is_none()
        && pattern!(r"(?i)^ ?[ap]\.?m\b").is_match(&text[span.end..]);
    // In "see you in March, 12 papers later", the comma parts a month from a count.
    let is_parted = found.name("name").is_some_and(|name| text[name.end()..].starts_with(','))
        && found
            .name("d")
            .zip(found.name("name"))
            .is_some_and(|(day, name)| day.start() > name.start())
        && found.name("y").or(found.name("end")).is_none();
    // In "Nov 9, 2017 - Apr 12, 2018", the first year closes a date, and opens none.
    let is_between_dates = found.name("y").is_some_and(|year| year.start() == span.start)
        && found.name("name").is_some()
        && text[span.clone()].contains(" - ")
        && pattern!(r"^,? (?:19|20)[0-9]{2}\b").is_match(&text[span.end..]);
    if is_misread || is_hours || is_parted || is_between_dates {
        return None;
    }
    let rest = format!("{} {}", &text[..span.start], &text[span.end..]);
    Some(TypedDate {
        year: ["y", "yy", "short"]
            .iter()
            .find_map(|group| number(found, group))
            .map(with_century)
            .or(era_year(found)),
        numbers,
        order_is_open: open_first.is_some(),
        weekday: weekday_in(&rest),
        span,
        rest,
    })
}

/// 26 as 2026, and 98 as 1998.
fn with_century(year: i16) -> i16 {
    match year {
        ..70 => year + 2000,
        70..100 => year + 1900,
        _ => year,
    }
}

/// From the first group to the last. The whole match also holds characters on either side.
fn span_of_groups(text: &str, found: &Captures) -> Range<usize> {
    let mut start = text.len();
    let mut end = 0;
    for group in found.iter().skip(1).flatten() {
        start = start.min(group.start());
        end = end.max(group.end());
    }
    start..end
}

/// The first day of the week that a text names.
fn weekday_in(text: &str) -> Option<Weekday> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).find_map(weekday)
}

fn number<T: FromStr>(found: &Captures, group: &str) -> Option<T> {
    found.name(group)?.as_str().parse().ok()
}

/// A day as spreadsheets count it, which is what a date cell without its format exports.
pub fn from_serial(text: &str) -> Option<Date> {
    /// From 1990 to 2069. Other numbers are unlikely to be days.
    const PLAUSIBLE: RangeInclusive<i64> = 32_874..=62_000;
    let days = text.trim().parse::<i64>().ok().filter(|days| PLAUSIBLE.contains(days))?;
    jiff::civil::date(1899, 12, 30).checked_add(jiff::Span::new().days(days)).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_day_agree() {
        for text in [
            "2026-03-17",
            "2026/3/17",
            "20260317",
            "2026年3月17日",
            "2026-03-17T16:00",
            "17.03.2026",
            "3/17/26",
            "17th March, 2026",
            "Tue, 17 Mar 2026 4pm",
            "17-Mar-26",
            "March 17th 2026",
            "Week 3 Mar. 17, 2026",
            "17. März 2026",
            "17 de marzo de 2026",
            "2026 Mar 17",
            "17 Mar 26",
            "2026년 3월 17일 (화)",
            "03.17 2026",
            "17 March, 2026 – 2.30-3.30pm",
            "17 марта 2026",
            "Mar 17, 2026 - Apr 12, 2027",
        ] {
            assert_eq!(
                find(text).and_then(|d| d.complete()),
                Some(jiff::civil::date(2026, 3, 17)),
                "{text}"
            );
        }
    }

    #[test]
    fn running_text_gives_its_first_date() {
        for text in ["Meeting 17 March", "Session 1/3 (17/3): Tides, 2020-05-01", "17/3: Tides"] {
            assert_eq!(earliest(text).unwrap().month_and_day(Order::Dmy), (3, 17), "{text}");
        }
        assert_eq!(find("3月17日(火)").unwrap().weekday, Some(Weekday::Tuesday));
    }

    #[test]
    fn a_time_or_a_room_is_not_a_year() {
        for text in [
            "17 March 16:00",
            "March 17, 10am",
            "17 Mar 10 am",
            "17/3 (Tuesday) - Hall 4",
            "17.3.",
            "#2 Mar 17",
            "17 Mar 10 - 11am",
        ] {
            let date = find(text).unwrap();
            assert_eq!((date.year, date.month_and_day(Order::Dmy)), (None, (3, 17)), "{text}");
        }
        assert_eq!(find("Week 3"), None);
        assert_eq!(find("03/04/2026").unwrap().complete(), None);
    }
}
