//! The names of months and days, in the languages of `date_names.txt`.

use std::sync::LazyLock;

use jiff::civil::Weekday;

use crate::text::{fold, vocabulary};

static MONTHS: LazyLock<Vec<Vec<&str>>> = LazyLock::new(|| names_of("month: "));

static DAYS: LazyLock<Vec<Vec<&str>>> = LazyLock::new(|| names_of("day: "));

/// The rows of `date_names.txt` that start with `kind`, from January or from Monday on. The English
/// name is the first of each.
fn names_of(kind: &str) -> Vec<Vec<&'static str>> {
    let rows = include_str!("date_names.txt").lines().filter_map(|row| row.strip_prefix(kind));
    rows.map(|row| row.split(' ').collect()).collect()
}

/// The month that a name, or three or more of its first letters, stands for.
pub fn month(word: &str) -> Option<i8> {
    let word = fold::words(word);
    if word.chars().count() < 3 {
        return None;
    }
    for (number, names) in (1..).zip(&*MONTHS) {
        // A long name is still clear with one slip: "Feburary".
        let english = names[0];
        let is_mistyped = word.len() >= 7
            && word.starts_with(&english[..1])
            && strsim::osa_distance(&word, english) == 1;
        if is_mistyped || names.iter().any(|name| name.starts_with(&word)) {
            return Some(number);
        }
    }
    None
}

/// The day of the week that a word names: "Tue", "Dienstag" or "火".
pub fn weekday(word: &str) -> Option<Weekday> {
    let word = vocabulary::folded(word);
    for (offset, names) in (0..).zip(&*DAYS) {
        let is_short = word.len() >= 3 && !word.contains(' ') && names[0].starts_with(&word);
        if is_short || names.contains(&word.as_str()) {
            return Weekday::from_monday_zero_offset(offset).ok();
        }
    }
    None
}
