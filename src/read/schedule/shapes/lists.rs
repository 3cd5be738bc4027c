//! Dated bullets, numbered items and lines, with what stands under them.

use std::borrow::Cow;

use super::date_lines;
use super::runs::Runs;
use crate::model::Shape;
use crate::phrase::dates;
use crate::read::input::Options;
use crate::read::schedule::cell::{Cell, Part};
use crate::read::schedule::date_in_line::{self, DatedLine};
use crate::read::schedule::listing::{Field, Line, LineKind, Listing};
use crate::read::schedule::parsed::Parsed;
use crate::read::schedule::{titles, years};
use crate::text::pattern;

/// A line that names a year in fewer bytes than this is a term, and no title.
const TERM_BYTES: usize = 20;

/// Headings down to this level start a part of the page, and are no title under a date.
const SECTION_LEVEL: usize = 2;

/// An entry, and how many lines it takes.
struct Cut {
    fields: Vec<Field>,
    body: Vec<Line>,
    length: usize,
}

pub fn extract(page: &Parsed, options: &Options) -> Vec<Listing> {
    let mut runs = Runs::new(Shape::List);
    let lines = with_months(&page.lines);
    let mut rest = &lines[..];
    let mut follows_entry = false;
    while let Some(line) = rest.first() {
        let mut cut = labelled_block(rest, options)
            .or_else(|| dated(rest, options))
            .or_else(|| titled_item(rest, options));
        if cut.is_none() && follows_entry {
            cut = mistyped(rest, options);
        }
        follows_entry = cut.is_some();
        match cut {
            Some(Cut { fields, body, length }) => {
                runs.add(&rest[..length], fields, body);
                rest = &rest[length..];
            }
            None => {
                runs.pass(line);
                rest = &rest[1..];
            }
        }
    }
    runs.listings
}

/// Under the heading "March", the item "17th: Tides" becomes "March 17th: Tides".
fn with_months(lines: &[Line]) -> Cow<'_, [Line]> {
    let mut completed = Cow::Borrowed(lines);
    let mut month = None;
    for (at, line) in lines.iter().enumerate() {
        let text = line.cell.text();
        if line.level().is_some() {
            let name = text.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ');
            month = if dates::month(name).is_some() { Some(format!("{name} ")) } else { None };
        } else if let Some(month) = &month
            && line.kind == LineKind::Item
            && pattern!(r"^[0-9]{1,2}(?:st|nd|rd|th)?(?::| [-–—]) ").is_match(&text)
        {
            completed.to_mut()[at].cell.parts.insert(0, Part { text: month.clone(), link: None });
        }
    }
    completed
}

/// "March 17: Tides", or the item "Tides (March 17)".
fn dated(lines: &[Line], options: &Options) -> Option<Cut> {
    let first = &lines[0];
    let dated = match date_lines::starting(first) {
        Some(dated) => dated,
        None if first.kind == LineKind::Item => date_in_line::trailing(&first.cell)?,
        None => return None,
    };
    // A date on a line of its own heads what follows, as a heading would.
    let is_heading = titles::own_words(&dated.rest).is_empty()
        || first.kind == LineKind::Text && first.cell.is_all_emphasised();
    let length =
        if is_heading { headed_length(lines, options) } else { nested_length(lines, options) };
    Some(Cut { fields: date_lines::fields(dated), body: lines[1..length].to_vec(), length })
}

/// "Marhc 17: Tides" after a dated item. It is an entry, so that its date is reported.
fn mistyped(lines: &[Line], options: &Options) -> Option<Cut> {
    if lines[0].kind != LineKind::Item {
        return None;
    }
    let text = lines[0].cell.lines();
    // "Marhc 17", "17 Marhc" or "2026-13-17", before a colon or a dash
    let attempt = pattern!(
        r"^\s*(\p{L}+\.? [0-9]{1,2}(?:, [0-9]{4})?|[0-9]{1,2} \p{L}+(?: [0-9]{4})?|[0-9]+[-./][0-9./-]+) ?(?::| [-–—] )"
    );
    let date = attempt.captures(&text)?.get(1)?;
    if date_in_line::is_preamble(date.as_str()) {
        return None;
    }
    let dated =
        DatedLine { date: Cell::plain(date.as_str()), rest: lines[0].cell.without(date.range()) };
    let length = nested_length(lines, options);
    Some(Cut { fields: date_lines::fields(dated), body: lines[1..length].to_vec(), length })
}

/// The item "Tides", with "Date: March 17" among its sub-items.
fn titled_item(lines: &[Line], options: &Options) -> Option<Cut> {
    let top = &lines[0];
    let is_title = top.kind == LineKind::Item || top.starts_block && top.cell.is_all_emphasised();
    if !is_title {
        return None;
    }
    let text = top.cell.text();
    if years::of_term(&text).is_some() && text.len() < TERM_BYTES {
        return None;
    }
    let length = 1 + lines[1..].iter().take_while(|line| is_below(top, line)).count();
    let at = date_lines::below_title(&lines[..length], options)?;
    let (fields, body) = date_lines::titled(&lines[..length], at, options);
    Some(Cut { fields, body, length })
}

/// "Title: Tides", "Date: March 17" and "Speaker: Ida", one below the other.
fn labelled_block(lines: &[Line], options: &Options) -> Option<Cut> {
    if lines[0].level().is_some() {
        return None;
    }
    let first = date_lines::label_of(&lines[0], options)?;
    let mut length = 1;
    for line in &lines[1..] {
        let label = date_lines::label_of(line, options);
        let belongs =
            label.is_some() || is_below(&lines[length - 1], line) || line.indent > lines[0].indent;
        let starts_next_entry = match label {
            Some(label) => label == first,
            None => date_lines::starting(line).is_some(),
        };
        if starts_next_entry || !belongs || ends_entry(line) {
            break;
        }
        length += 1;
    }
    let dates =
        lines[..length].iter().filter(|line| date_lines::is_labelled(line, options)).count();
    if dates != 1 {
        return None;
    }
    Some(Cut { fields: Vec::new(), body: lines[..length].to_vec(), length })
}

fn ends_entry(line: &Line) -> bool {
    matches!(line.kind, LineKind::Heading(_) | LineKind::Rule)
}

/// Whether a line could be the date of an entry of its own.
fn gives_date(line: &Line, options: &Options) -> bool {
    date_lines::starting(line).is_some() || date_lines::is_labelled(line, options)
}

/// Whether a line is a sub-item of `top`, or more of its paragraph.
fn is_below(top: &Line, line: &Line) -> bool {
    let follows = match line.kind {
        LineKind::Item => top.kind == LineKind::Text && line.indent >= top.indent,
        _ => !line.starts_block,
    };
    !ends_entry(line) && (follows || line.indent > top.indent)
}

/// How many lines an entry takes whose first line says something besides its date.
fn nested_length(lines: &[Line], options: &Options) -> usize {
    let top = &lines[0];
    for (at, line) in lines.iter().enumerate().skip(1) {
        let is_sub_item = top.kind == LineKind::Item && line.kind == LineKind::Item;
        let is_own = is_below(top, line) && (is_sub_item || !gives_date(line, options));
        if !is_own {
            return at;
        }
    }
    lines.len()
}

/// How many lines an entry takes whose date is on a line of its own.
fn headed_length(lines: &[Line], options: &Options) -> usize {
    let top = &lines[0];
    for (at, line) in lines.iter().enumerate().skip(1) {
        let is_title = at == 1
            && line.level().is_some_and(|level| level > SECTION_LEVEL)
            && date_in_line::anywhere(&line.cell).is_none();
        let is_sibling =
            top.kind == LineKind::Item && line.kind == LineKind::Item && line.indent <= top.indent;
        let is_term = line.kind == LineKind::Text && years::is_term(&line.cell.text());
        // Where an item's lines are indented, one that is not stands after the list.
        let is_after_list =
            top.kind == LineKind::Item && lines[1].indent > top.indent && !is_below(top, line);
        let is_boundary = ends_entry(line) && !is_title;
        if is_boundary || is_sibling || is_term || is_after_list || gives_date(line, options) {
            return at;
        }
    }
    lines.len()
}
