//! Finds the labels that most entries of a page have, whether or not their meaning is known.
//!
//! A line with such a label is a part of an entry. So "Year: 1950" names no term, and
//! "Chapter: 1.2" is no entry of its own.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::date_lines::{self, Position};
use crate::read::input::Options;
use crate::read::meaning::Meaning;
use crate::read::schedule::listing::{Line, LineKind};
use crate::read::schedule::meanings::labels;
use crate::read::schedule::syntax::cell::Cell;
use crate::read::schedule::values::keys;
use crate::read::schedule::values::labelled_lines::{self, Standing};
use crate::text::tally::{FEW, counts};
use crate::text::{pattern, vocabulary};

/// No label has more words.
const MOST_WORDS: usize = 4;

/// For each line its folded label, if at least half of the entries have that label.
pub fn find(lines: &[Line], options: &Options) -> Vec<Option<String>> {
    let mut typed: Vec<Option<String>> = lines.iter().map(typed_label).collect();
    let times: BTreeMap<String, usize> = counts(typed.iter().flatten().cloned());
    if times.values().all(|times| *times < 2) {
        return vec![None; lines.len()];
    }
    let mut entries = 0;
    for (line, label) in lines.iter().zip(&typed) {
        let position = date_lines::mark(line, false, options).map(|mark| mark.position);
        let is_entry = match label {
            Some(_) => position == Some(Position::Labelled),
            None => position.is_some_and(Position::is_sure),
        };
        entries += usize::from(is_entry);
    }
    for label in &mut typed {
        label.take_if(|label| entries < 2 || times[label] < 2 || 2 * times[label] < entries);
    }
    typed
}

/// The few words before a colon or a dash. With a number, as in "Talk 3: Tides", they are no label.
fn typed_label(line: &Line) -> Option<String> {
    let text = line.cell.text();
    let found =
        pattern!(r"^[^\p{L}0-9]*(\p{L}[^:：0-9]{0,40}?)(?: ?[:：]| [-–—] )").captures(&text)?;
    let label = vocabulary::folded(&found[1]);
    let is_address = text[found.get_match().end()..].starts_with("//");
    (label.split(' ').count() <= MOST_WORDS && !is_address).then_some(label)
}

/// Where the label "Date" stands above its value, as in `<dt>` and `<dd>`, puts each label
/// that looks like it on one line with its value.
pub fn join_labels<'a>(lines: Cow<'a, [Line]>, options: &Options) -> Cow<'a, [Line]> {
    let filled: Vec<usize> = (0..lines.len()).filter(|at| !lines[*at].cell.is_empty()).collect();
    let mut above_dates = Vec::new();
    for pair in filled.windows(2) {
        let (label, value) = (&lines[pair[0]], &lines[pair[1]]);
        if is_alone(label)
            && value.kind == LineKind::Text
            && keys::holds_date(&value.cell.text())
            && labels::of_key(&label.cell.text(), options)
                .is_some_and(|known| known.value == Meaning::Date)
        {
            above_dates.push(label);
        }
    }
    if above_dates.len() < FEW {
        return lines;
    }
    let is_like = |line: &&Line| is_alone(line) && look_of(line) == look_of(above_dates[0]);
    let times = counts(lines.iter().filter(is_like).map(|line| line.cell.text()));
    let is_label =
        |line: &Line| is_like(&line) && 2 * times[&line.cell.text()] >= above_dates.len();
    let mut joined: Vec<Line> = Vec::new();
    // Whether the last line is a label that waits for its value.
    let mut is_waiting = false;
    for line in lines.iter() {
        match joined.last_mut() {
            Some(label) if is_waiting && line.kind == LineKind::Text && !is_label(line) => {
                is_waiting = line.cell.is_empty();
                add_value(label, line);
            }
            _ => {
                is_waiting = is_label(line) && speaks_of_session(line, options);
                joined.push(line.clone());
            }
        }
    }
    Cow::Owned(joined)
}

/// Whether a line is as short as a label, and has nothing after it.
fn is_alone(line: &Line) -> bool {
    let text = line.cell.text();
    let words = text.trim_end_matches([':', '：']);
    !words.is_empty()
        && !words.contains(|c: char| c.is_ascii_digit() || c == ':')
        && words.split(' ').count() <= MOST_WORDS
        && !line.cell.has_link()
}

fn look_of(line: &Line) -> (LineKind, &str, bool) {
    (line.kind, &line.element, line.cell.is_all_emphasised())
}

/// A private label holds for all the lines below it, and so must stay alone.
fn speaks_of_session(label: &Line, options: &Options) -> bool {
    let with_colon = Line { cell: with_colon(&label.cell), ..label.clone() };
    labelled_lines::read(&[with_colon], options).iter().all(|piece| piece.standing == Standing::Own)
}

fn with_colon(label: &Cell) -> Cell {
    Cell::plain(&format!("{}: ", label.text().trim_end_matches([':', '：'])))
}

fn add_value(label: &mut Line, value: &Line) {
    if !value.cell.is_empty() {
        label.cell = with_colon(&label.cell);
        label.cell.append(&value.cell);
    }
    let gap = if value.starts_block { "\n\n" } else { "\n" };
    label.markdown = format!("{}{gap}{}", label.markdown, value.markdown);
    label.span.end = value.span.end;
}
