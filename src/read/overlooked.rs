//! Where a site that gave no meetings may have them, though no reader found an entry.

use std::sync::Arc;

use super::file::Reading;
use super::input::{Input, Skipped};
use super::role::Role;
use super::schedule::values::keys;
use super::schedule::when::date_order;
use super::source::{self, Source};
use crate::limits;
use crate::model::Doubt;
use crate::phrase::dates;
use crate::text::tally::FEW;

/// The doubt about the files that are drafts, or cannot be read.
pub fn unopened_files(inputs: &[Input], readings: &[Arc<Reading>]) -> Option<Doubt> {
    let mut unopened = Vec::new();
    for (input, reading) in inputs.iter().zip(readings) {
        if reading.failure.is_some() || reading.roles.contains(&Role::Skipped(Skipped::PrivateText))
        {
            unopened.push(input);
        }
    }
    if unopened.len() < FEW {
        return None;
    }
    let question =
        "Are the meetings in these files? They are marked as drafts, or cannot be read".to_owned();
    Some(Doubt { place: unopened[0].place(), question, entries: unopened.len() })
}

/// The doubt about the first text, in any syntax, whose dates are whole weeks apart.
pub fn weekly_dates(inputs: &[Input], readings: &[Arc<Reading>]) -> Option<Doubt> {
    const ENOUGH: usize = 5;
    /// Bytes. A longer line is a program's.
    const LONGEST_LINE: usize = 500;
    for (input, reading) in inputs.iter().zip(readings) {
        let is_unused = reading
            .roles
            .iter()
            .all(|role| matches!(role, Role::Markdown | Role::OtherTable | Role::ReadingList));
        if !is_unused
            || input.bytes.len() > limits::PLAIN_TEXT_BYTES
            || source::is_binary(&input.bytes)
        {
            continue;
        }
        let mut first_line = None;
        let mut found: Vec<String> = Vec::new();
        for (number, line) in (1..).zip(Source::new(input).text.lines()) {
            if line.len() <= LONGEST_LINE
                && let Some(date) = dates::earliest(line)
                && keys::holds_date(&line[date.span.clone()])
            {
                first_line.get_or_insert(number);
                found.push(line[date.span].to_owned());
            }
        }
        found.dedup();
        if found.len() >= ENOUGH && date_order::are_weeks_apart(&found) {
            let question = "Are these meetings? Their dates are whole weeks apart, but no session was made of them".to_owned();
            return Some(Doubt {
                place: input.place().at_line(first_line?),
                question,
                entries: found.len(),
            });
        }
    }
    None
}
