//! Tells apart those who answered a form, and finds the last vote of each.

use rustc_hash::FxHashSet;

use super::form;
use super::header::Header;
use super::row::Row;
use crate::read::meaning::{FormPart, Meaning};
use crate::text::{fold, pattern, vocabulary};

/// What stands for the person who gave an answer: their address, or else all their names.
pub fn identity(row: &Row, header: &Header) -> Option<String> {
    header.position(Meaning::Form(FormPart::Voter))?;
    let mut names = String::new();
    for ((cell, column), label) in row.cells.iter().zip(&header.columns).zip(&header.labels) {
        let text = cell.text().to_lowercase();
        // Microsoft Forms writes this where it does not know the address.
        if !matches!(column, Meaning::Form(FormPart::Voter) | Meaning::Proposer)
            || text.is_empty()
            || text == "anonymous"
        {
            continue;
        }
        if *column == Meaning::Form(FormPart::Voter)
            && form::asks_address(&vocabulary::folded(label))
        {
            return Some(text);
        }
        names += &fold::compact(&text);
    }
    if names.is_empty() { None } else { Some(names) }
}

/// The line and the column of each vote that its voter has changed since.
pub fn changed_votes(rows: &[&Row], header: &Header) -> FxHashSet<(usize, usize)> {
    let mut changed = FxHashSet::default();
    if header.position(Meaning::Form(FormPart::Choice)).is_none() {
        return changed;
    }
    let mut latest_first = rows.to_vec();
    if !has_latest_first(rows, header) {
        latest_first.reverse();
    }
    let mut counted = FxHashSet::default();
    for row in latest_first {
        let Some(voter) = identity(row, header) else { continue };
        for (at, (cell, column)) in row.cells.iter().zip(&header.columns).enumerate() {
            if *column == Meaning::Form(FormPart::Choice)
                && !cell.is_empty()
                && !counted.insert((voter.clone(), at))
            {
                changed.insert((row.line, at));
            }
        }
    }
    changed
}

/// Whether most answers are older than the one above them, as some makers of forms list them.
fn has_latest_first(rows: &[&Row], header: &Header) -> bool {
    let Some(at) = header.position(Meaning::Form(FormPart::Stamp)) else { return false };
    let mut stamps: Vec<Vec<u32>> = Vec::new();
    for cell in rows.iter().filter_map(|row| row.cells.get(at)) {
        // On a 12-hour clock, 12 is the first hour, and the afternoon follows the morning.
        let mut text = cell.text().to_uppercase();
        if text.contains(" AM") || text.contains(" PM") {
            let half = if text.contains(" PM") { "1" } else { "0" };
            text =
                pattern!(r" (?:12|([0-9]+)):").replace(&text, format!(" {half} 0$1:")).into_owned();
        }
        let mut numbers: Vec<u32> = text
            .split(|c: char| !c.is_ascii_digit())
            .filter_map(|number| number.parse().ok())
            .collect();
        // "12/20/2026" and "20.12.2026" end in their year.
        if numbers.len() >= 3 && numbers[0] < 100 {
            numbers[..3].rotate_right(1);
        }
        stamps.push(numbers);
    }
    let falling = stamps.windows(2).filter(|pair| pair[0] > pair[1]).count();
    2 * falling >= stamps.len() && stamps.len() > 1
}
