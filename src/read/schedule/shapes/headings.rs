//! Dated headings, and titled headings with a date below. What stands under one belongs to it.

use super::date_lines;
use super::runs::Runs;
use crate::config::Column;
use crate::model::Shape;
use crate::read::input::Options;
use crate::read::schedule::date_in_line::{self, DatedLine};
use crate::read::schedule::listing::{Line, Listing};
use crate::read::schedule::parsed::Parsed;
use crate::read::schedule::years;

pub fn extract(page: &Parsed, options: &Options) -> Vec<Listing> {
    let lines = &page.lines;
    let mut runs = Runs::new(Shape::Headings);
    // Where the last entry ended.
    let mut end = 0;
    for (at, line) in lines.iter().enumerate() {
        if at < end {
            continue;
        }
        let section = &lines[at..at + section_length(&lines[at..], options)];
        // On a card, the date may stand above the title. That is a dated line's entry.
        let is_under_date = at > end && date_lines::alone(&lines[at - 1]).is_some();
        if let Some(dated) = dated_heading(line)
            && !holds_a_list(section)
        {
            runs.add(section, date_lines::fields(dated), section[1..].to_vec());
            end = at + section.len();
        } else if let Some(date_at) = date_lines::below_title(section, options)
            && !is_under_date
            && !holds_a_list(section)
        {
            let (fields, body) = date_lines::titled(section, date_at, options);
            runs.add(section, fields, body);
            end = at + section.len();
        } else {
            runs.pass(line);
        }
    }
    runs.listings
}

/// A heading with the date of a meeting, unlike "Last updated March 17" or a term's range.
fn dated_heading(line: &Line) -> Option<DatedLine> {
    line.level()?;
    let dated = date_in_line::anywhere(&line.cell)?;
    let is_stamp =
        date_in_line::leading(&line.cell).is_none() && years::is_timestamp(&dated.rest.text());
    (!is_stamp && !date_lines::is_range(&dated)).then_some(dated)
}

/// How many lines a heading governs, itself included. A line that is no heading governs none.
fn section_length(lines: &[Line], options: &Options) -> usize {
    let Some(level) = lines[0].level() else { return 1 };
    let is_dated = dated_heading(&lines[0]).is_some();
    for (at, line) in lines.iter().enumerate().skip(1) {
        let Some(below) = line.level() else { continue };
        // "Date: March 17" is a field of the title above it, and "Title: Tides" one of the date above.
        let is_field = date_lines::label_of(line, options)
            .is_some_and(|meaning| is_dated && meaning != Column::Date);
        let is_next_entry =
            dated_heading(line).is_some() && (is_dated || !date_lines::is_labelled(line, options));
        if below <= level && !is_field || is_next_entry {
            return at;
        }
    }
    lines.len()
}

/// Whether a section is mostly dated lines, each of which is then an entry of its own.
fn holds_a_list(section: &[Line]) -> bool {
    /// This many dated lines are a list, however long the section is.
    const MANY: usize = 6;
    let dated = section.iter().filter(|line| date_lines::starting(line).is_some()).count();
    let is_over_a_quarter = 4 * dated > section.len();
    dated >= 2 && is_over_a_quarter || dated >= MANY
}
