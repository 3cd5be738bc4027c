//! The ways in which a line may give an entry its date.

use crate::phrase::dates;
use crate::read::input::Options;
use crate::read::meaning::Meaning;
use crate::read::schedule::listing::{Field, Label, Line, LineKind};
use crate::read::schedule::syntax::cell::Cell;
use crate::read::schedule::values::{labelled_lines, titles};
use crate::read::schedule::when::date_in_line::{self, DatedLine};
use crate::read::schedule::when::years;
use crate::text::pattern;

/// A line with more bytes is prose, and only mentions the dates inside it.
const PROSE_BYTES: usize = 400;

/// Where a line has its date.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Position {
    /// "Date: March 17"
    Labelled,
    /// Anywhere in a heading.
    Heading,
    /// "March 17: Tides"
    Leading,
    /// "Tides (March 17)", as an item.
    Trailing,
    /// "By Ida, March 17, with slides"
    Inside,
}

impl Position {
    /// Whether one such line is an entry, even if no other is like it.
    pub fn is_sure(self) -> bool {
        self <= Self::Leading
    }
}

/// The date of a line.
pub struct Mark {
    pub position: Position,
    pub dated: DatedLine,
    /// Whether the line says nothing but when and where.
    pub is_bare: bool,
}

/// `follows_entry` says that the item above it has a date.
pub fn mark(line: &Line, follows_entry: bool, options: &Options) -> Option<Mark> {
    let text = line.cell.text();
    if !text.contains(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let (position, dated) = if is_labelled(line, options) {
        (Position::Labelled, DatedLine { date: line.cell.clone(), rest: Cell::default() })
    } else if line.level().is_some() {
        (Position::Heading, in_heading(line)?)
    } else if let Some(dated) = starting(line) {
        (Position::Leading, dated)
    } else if line.kind == LineKind::Item
        && let Some(dated) = date_in_line::trailing(&line.cell)
    {
        (Position::Trailing, dated)
    } else if follows_entry && let Some(dated) = mistyped(line) {
        (Position::Leading, dated)
    } else if text.len() <= PROSE_BYTES && !years::is_timestamp(&text) {
        (Position::Inside, date_in_line::anywhere(&line.cell).filter(|dated| !is_range(dated))?)
    } else {
        return None;
    };
    Some(Mark { position, is_bare: is_bare(&dated, line), dated })
}

/// "Date: March 17", alone or among other labels.
pub fn is_labelled(line: &Line, options: &Options) -> bool {
    let is_date = |cell: Cell| {
        let has_date = dates::find(&cell.text()).is_some();
        has_date
            && labelled_lines::label_of(&Line { cell, ..Line::default() }, options)
                == Some(Meaning::Date)
    };
    labelled_lines::split_at_labels(&line.cell, options).into_iter().any(is_date)
}

/// A heading with the date of a meeting, unlike "Last updated March 17" or a term's range.
fn in_heading(line: &Line) -> Option<DatedLine> {
    let dated = date_in_line::anywhere(&line.cell)?;
    let is_stamp =
        date_in_line::leading(&line.cell).is_none() && years::is_timestamp(&dated.rest.text());
    (!is_stamp && !is_range(&dated)).then_some(dated)
}

/// "Tuesday, March 17, 4pm (online)"
pub fn alone(line: &Line) -> Option<DatedLine> {
    starting(line).filter(|dated| is_bare(dated, line))
}

fn is_bare(dated: &DatedLine, line: &Line) -> bool {
    let words = titles::own_words(&dated.rest);
    // "(online)", "at the reef lab" or "Room B12"
    let is_aside = pattern!(r"^(?:\(.*\)|(?:in|at|@) .{1,40}|(?i:room|online|zoom)\b.{0,30})$")
        .is_match(&words);
    words.is_empty() || is_aside && line.kind == LineKind::Text
}

/// An item or a line that starts with its date, unless a sentence goes on from it.
pub fn starting(line: &Line) -> Option<DatedLine> {
    if !matches!(line.kind, LineKind::Item | LineKind::Text | LineKind::Quote) {
        return None;
    }
    let dated = date_in_line::leading(&line.cell)?;
    let rest = dated.rest.text();
    let goes_on = line.kind != LineKind::Item
        && pattern!(r"^,? ?(?:we|was|is|will|the|there|and|a)\b").is_match(&rest);
    (!goes_on && !is_range(&dated)).then_some(dated)
}

/// "Marhc 17: Tides" after a dated item. It is an entry, so that its date is reported.
fn mistyped(line: &Line) -> Option<DatedLine> {
    let text = line.cell.lines();
    // "Marhc 17", "17 Marhc" or "2026-13-17", before a colon or a dash
    let attempt = pattern!(
        r"^\s*(\p{L}+\.? [0-9]{1,2}(?:, [0-9]{4})?|[0-9]{1,2} \p{L}+(?: [0-9]{4})?|[0-9]+[-./][0-9./-]+) ?(?::| [-–—] )"
    );
    let date = attempt.captures(&text)?.get(1)?;
    if line.kind != LineKind::Item || date_in_line::is_preamble(date.as_str()) {
        return None;
    }
    Some(DatedLine { date: Cell::plain(date.as_str()), rest: line.cell.without(date.range()) })
}

/// "September 1 – December 15" is a term, not a meeting.
fn is_range(dated: &DatedLine) -> bool {
    let rest = dated.rest.text();
    let Some(dash) = pattern!(r"^(?:[-–—~]|to |until )\s*").find(&rest) else { return false };
    dates::earliest(&rest[dash.end()..])
        .is_some_and(|end| end.span.start == 0 && (!end.order_is_open || rest.contains('/')))
}

/// The fields of an entry whose first line holds its date.
pub fn fields(dated: DatedLine) -> Vec<Field> {
    vec![
        Field { label: Label::Date, value: dated.date },
        Field { label: Label::Headline, value: dated.rest },
    ]
}
