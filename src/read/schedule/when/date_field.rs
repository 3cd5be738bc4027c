//! An entry's date as it was typed, with what stands around it.

use std::borrow::Cow;
use std::collections::BTreeSet;

use jiff::civil::Date;

use super::several_dates::Further;
use super::years;
use crate::diagnostic::Place;
use crate::phrase::dates::{self, Order, TypedDate};
use crate::read::schedule::decided::Decided;
use crate::text::{has_any_case, pattern, vocabulary};

#[derive(Clone, Debug)]
pub struct DateField {
    pub place: Place,
    pub text: String,
    pub typed: Option<TypedDate>,
    pub further: Further,
    /// The order that its header names.
    pub order: Option<Order>,
    /// Whether its header says that the year comes first.
    pub is_year_first: bool,
    /// The year that its page speaks of, for when nothing nearer gives one.
    pub year_in_prose: Option<i16>,
    /// The nearest words that name a year, if any do.
    pub term: Decided<String>,
    /// The day of the post that states this date.
    pub posted: Option<Date>,
    /// False where it is only the day of a post.
    pub is_stated: bool,
    /// The day that a correction gives it.
    pub true_day: Option<Date>,
}

impl DateField {
    /// Whether it waits for the order of day and month to be settled.
    pub fn depends_on_order(&self) -> bool {
        self.order.is_none() && self.typed.as_ref().is_some_and(TypedDate::depends_on_order)
    }

    /// Whether it could be read as a day, in some order and with a year from elsewhere.
    pub fn could_be(&self, day: Date) -> bool {
        let year_first = self.typed.as_ref().and_then(|_| parse(&self.text, true));
        self.typed.iter().chain(&year_first).any(|typed| typed.order_for(day).is_some())
    }

    /// Its own year or its term's, before New Year has been taken into account.
    pub fn likely_year(&self) -> Option<i16> {
        self.typed.as_ref()?.year.or_else(|| years::of_term(&self.term.value))
    }

    /// "17 or 18 March" and "10 March -> 12 March" name a day whose meaning is not known.
    pub fn has_unread_day(&self) -> bool {
        let outside = pattern!(r"\([^()]*\)").replace_all(self.aside(), "");
        let has_date = dates::earliest(&outside)
            .is_some_and(|date| !date.order_is_open || date.year.is_some());
        // "17th or" before the date, or "or 18" after it.
        let other_day = pattern!(
            r"^\s*[0-9]{1,2}(?:st|nd|rd|th)? or\b|\bor [0-9]{1,2}(?:st|nd|rd|th)?(?:$|[ ,])"
        );
        has_date || other_day.is_match(&outside)
    }

    /// What its text says besides the date.
    pub fn aside(&self) -> &str {
        self.typed.as_ref().map_or("", |typed| &typed.rest)
    }
}

/// The date in a text. `is_year_first` says how to read "24.03.05".
pub fn parse(text: &str, is_year_first: bool) -> Option<TypedDate> {
    if let Some(date) = dates::from_serial(text) {
        dates::find(&date.to_string())
    } else if is_year_first && short_date().is_match(text) {
        dates::find(&short_date().replace(text, "${before}20${date}"))
    } else {
        dates::find(text)
    }
}

/// A sign that stands for the date above.
pub fn is_ditto(text: &str) -> bool {
    matches!(text, "\"" | "〃" | "^" | "^^" | "ditto" | "same")
}

/// "24.03.05": a date whose year, first or last, has two digits.
fn short_date() -> &'static regex::Regex {
    pattern!(
        r"(?<before>^|[(\[ ])(?<date>(?<first>[0-9]{2})[-/.][0-9]{1,2}[-/.](?<last>[0-9]{1,2}))\b"
    )
}

/// "YY/MM/DD" does, and so does any header in Chinese, Japanese or Korean.
pub fn says_year_first(header: &str) -> bool {
    vocabulary::is_unspaced(header)
        || has_any_case(header, &["yymm", "yy-mm", "yy/mm", "yy.mm"])
            && !has_any_case(header, &["yyyy"])
}

/// "24.03.05" starts with its year beside Chinese, Japanese or Korean, or if its last number changes most.
pub fn is_year_first<'a>(texts: impl Iterator<Item = &'a str>) -> bool {
    let mut firsts = BTreeSet::new();
    let mut lasts = BTreeSet::new();
    for text in texts {
        // "6/24/20" and "11/24/20" cannot start with their year, so their neighbours do not either.
        if pattern!(r"^(?:[0-9]/[0-9]{1,2}|[0-9]{2}/(?:1[3-9]|[23][0-9]))/[0-9]{2}\b")
            .is_match(text)
        {
            return false;
        }
        let Some(found) = short_date().captures(text) else { continue };
        if vocabulary::is_unspaced(text) {
            return true;
        }
        firsts.insert(found["first"].to_owned());
        lasts.insert(found["last"].to_owned());
    }
    lasts.len() >= 3 && lasts.len() >= 2 * firsts.len()
}

/// "130923" as "13.09.23".
pub fn with_dots(six_digits: &str) -> String {
    [&six_digits[..2], &six_digits[2..4], &six_digits[4..]].join(".")
}

/// The "130923" that a date is in its file's name.
fn six_digits(date: &DateField) -> Option<String> {
    let file = &date.place.file;
    let digits = match date.text.strip_prefix("20") {
        Some(rest) if !date.text.contains('.') => rest.to_owned(),
        _ => date.text.replace('.', ""),
    };
    let is_typed = digits.len() == 6 && vocabulary::is_number(&digits) && file.contains(&digits);
    if is_typed && !file.contains(&date.text) { Some(digits) } else { None }
}

/// Whether names such as `130923.pdf` end with their year. Either several cannot start with it, or
/// they would all be from other years, and on one day of the month.
fn end_with_year(dates: &[&DateField]) -> bool {
    const MANY_YEARS: usize = 5;
    let (mut firsts, mut lasts) = (BTreeSet::new(), BTreeSet::new());
    let (mut names, mut only_last) = (0, 0);
    for date in dates {
        if let Some(digits) = six_digits(date) {
            firsts.insert(digits[..2].to_owned());
            lasts.insert(digits[4..].to_owned());
            names += 1;
            only_last += usize::from(date.text.contains('.'));
        }
    }
    let are_years =
        2 * lasts.len() <= names && lasts.iter().all(|last| last.starts_with(['1', '2']));
    are_years && (only_last >= 2 || lasts.len() == 1 && firsts.len() >= MANY_YEARS)
}

/// The dates of one family, with "24.03.05" read again if all of them show that the year comes
/// first, and "130923" if they show that it comes last.
pub fn with_short_years<'a>(dates: &[&'a DateField]) -> Vec<Cow<'a, DateField>> {
    let mut is_habit = is_year_first(dates.iter().map(|date| date.text.as_str()));
    for date in dates.iter().filter(|date| short_date().is_match(&date.text)) {
        if let Some(day) = date.true_day
            && date.could_be(day)
        {
            is_habit = parse(&date.text, true).and_then(|typed| typed.complete()) == Some(day);
        }
    }
    let is_year_last = end_with_year(dates);
    let mut read = Vec::new();
    for &date in dates {
        if is_year_last && let Some(digits) = six_digits(date) {
            let text = with_dots(&digits);
            read.push(Cow::Owned(DateField { typed: parse(&text, false), text, ..date.clone() }));
        } else if (is_habit || date.is_year_first)
            && date.typed.is_some()
            && short_date().is_match(&date.text)
        {
            read.push(Cow::Owned(DateField { typed: parse(&date.text, true), ..date.clone() }));
        } else {
            read.push(Cow::Borrowed(date));
        }
    }
    read
}
