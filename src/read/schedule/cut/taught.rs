//! The entries that a correction has shown: each is only a date. Stencils then find its words.

use std::ops::Range;

use jiff::civil::Date;

use crate::model::Shape;
use crate::phrase::dates;
use crate::privacy::marks;
use crate::read::lessons::DateRule;
use crate::read::schedule::listing::{Entry, Field, Label, Listing, Strip};
use crate::read::schedule::syntax::cell::Cell;
use crate::read::schedule::when::{date_field, years};
use crate::text::pattern;

/// The ways to write a date as digits alone.
const DIGITS: [&str; 8] =
    ["%Y%m%d", "%d%m%Y", "%m%d%Y", "%y%m%d", "%d%m%y", "%m%d%y", "%m%d", "%d%m"];

pub fn listing(strips: &[Strip], rules: &[DateRule]) -> Listing {
    let mut entries: Vec<Entry> = Vec::new();
    let mut term = String::new();
    for strip in strips {
        let text = strip.cell.text();
        if let Some(date) = rules.iter().find_map(|rule| date_in(strip, rule)) {
            let fields = vec![Field {
                label: Label::Date,
                value: Cell { is_struck: strip.cell.is_struck, ..Cell::plain(&date) },
            }];
            // It has no width, so nothing leaves its page. A file's name is on no line.
            let span = strip.offset..strip.offset;
            entries.push(Entry {
                line: strip.line,
                span,
                term: term.clone(),
                fields,
                ..Entry::default()
            });
        } else if years::is_term_line(&text) && years::starts_term(&text, &term) {
            term.clone_from(&text);
        }
    }
    Listing::new(Shape::List, Vec::new(), entries)
}

/// Whether any strip marks something as a draft or as private. Which entry that is, no rule can tell.
pub fn has_mark(strips: &[Strip]) -> bool {
    strips.iter().map(|strip| strip.cell.text()).any(|text| {
        let pair = text.split_once([':', '=']).map(|(key, value)| {
            [key, value].map(|words| words.trim_matches(|c: char| !c.is_alphanumeric()))
        });
        marks::is_typed_in(&text) || pair.is_some_and(|[key, value]| marks::hides_entry(key, value))
    })
}

/// The rule by which a strip has a certain day, if it has that.
pub fn rule_for(strip: &Strip, day: Date) -> Option<DateRule> {
    let text = strip.cell.text();
    for digits in [None].into_iter().chain(DIGITS.map(Some)) {
        for (span, spelt) in dates_in(&text, digits) {
            let year_first = date_field::parse(&spelt, true);
            if dates::find(&spelt)
                .iter()
                .chain(&year_first)
                .any(|date| date.order_for(day).is_some())
            {
                return Some(DateRule {
                    kind: strip.kind.clone(),
                    lead: lead_of(&text[..span.start]),
                    digits,
                });
            }
        }
    }
    None
}

pub fn date_in(strip: &Strip, rule: &DateRule) -> Option<String> {
    if strip.kind != rule.kind {
        return None;
    }
    let text = strip.cell.text();
    let mut all = dates_in(&text, rule.digits).into_iter();
    all.find(|(span, _)| lead_of(&text[..span.start]) == rule.lead).map(|(_, spelt)| spelt)
}

/// Where the first dates of a text stand, and each as a person would type it.
fn dates_in(text: &str, digits: Option<&str>) -> Vec<(Range<usize>, String)> {
    const MOST: usize = 4;
    let mut found = Vec::new();
    let Some(format) = digits else {
        let mut done = 0;
        while found.len() < MOST
            && let Some(date) = dates::earliest(&text[done..])
        {
            let span = done + date.span.start..done + date.span.end;
            done = span.end;
            found.push((span.clone(), text[span].to_owned()));
        }
        return found;
    };
    let length = format.len() + if format.contains('Y') { 2 } else { 0 };
    for number in pattern!("[0-9]+").find_iter(text).filter(|number| number.len() == length) {
        let Ok(time) = jiff::fmt::strtime::parse(format, number.as_str()) else { continue };
        if let (Some(month), Some(day)) = (time.month(), time.day()) {
            let year = time.year().map(|year| format!("{year}年")).unwrap_or_default();
            found.push((number.range(), format!("{year}{month}月{day}日")));
        }
    }
    found
}

/// The last word or mark of what stands before a date. Weekdays and numbers change from entry to entry.
fn lead_of(before: &str) -> String {
    let tokens: Vec<&str> =
        pattern!(r"\p{L}+|[^\s0-9]").find_iter(before).map(|token| token.as_str()).collect();
    let weekday = tokens
        .iter()
        .rposition(|token| dates::weekday(token).is_some())
        .filter(|at| at + 3 > tokens.len());
    tokens[..weekday.unwrap_or(tokens.len())]
        .last()
        .map(|token| token.to_lowercase())
        .unwrap_or_default()
}
