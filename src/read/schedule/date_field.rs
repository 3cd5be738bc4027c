//! An entry's date as it was typed, with what stands around it.

use std::collections::BTreeSet;

use jiff::civil::Date;

use super::decided::Decided;
use super::several_dates::Further;
use super::years;
use crate::diagnostic::Place;
use crate::phrase::dates::{self, Order, TypedDate};
use crate::text::{pattern, vocabulary};

#[derive(Clone, Debug)]
pub struct DateField {
    pub place: Place,
    pub text: String,
    pub typed: Option<TypedDate>,
    pub further: Further,
    /// The order that its header names.
    pub order: Option<Order>,
    /// The nearest words that name a year, if any do.
    pub term: Decided<String>,
    /// The day of the post that states this date.
    pub posted: Option<Date>,
    /// False where it is only the day of a post.
    pub is_stated: bool,
}

impl DateField {
    /// Whether it waits for the order of day and month to be settled.
    pub fn depends_on_order(&self) -> bool {
        self.order.is_none() && self.typed.as_ref().is_some_and(TypedDate::depends_on_order)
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
        r"(?<before>^|[( ])(?<date>(?<first>[0-9]{2})[-/.][0-9]{1,2}[-/.](?<last>[0-9]{1,2}))\b"
    )
}

/// "24.03.05" starts with its year if the header says so, beside Chinese, Japanese or Korean, or if its last number changes most.
pub fn is_year_first(header: &str, texts: &[&str]) -> bool {
    let mut firsts = BTreeSet::new();
    let mut lasts = BTreeSet::new();
    for found in texts.iter().filter_map(|text| short_date().captures(text)) {
        firsts.insert(found["first"].to_owned());
        lasts.insert(found["last"].to_owned());
    }
    let is_east_asian =
        vocabulary::is_unspaced(header) || texts.iter().any(|text| vocabulary::is_unspaced(text));
    let is_in_header = pattern!(r"(?i)\byy\W?mm").is_match(header);
    let last_changes_most = lasts.len() >= 3 && lasts.len() > 2 * firsts.len();
    is_in_header || is_east_asian && !firsts.is_empty() || last_changes_most
}
