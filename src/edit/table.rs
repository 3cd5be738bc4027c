//! Fills in or adds rows of a schedule, and leaves every other byte of its file alone.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use encoding_rs::{UTF_8, WINDOWS_1252};
use jiff::SignedDuration;
use jiff::civil::Date;

use super::row_editor::Editor;
pub use super::row_editor::NewRow;
use super::row_syntax::Syntax;
use super::splice::splice;
use crate::diagnostic::{Diagnostic, Outcome, Place};
use crate::privacy::Secret;
use crate::read::detect::{self, Layout};
use crate::read::schedule::draft::Understood;
use crate::read::schedule::file;
use crate::read::schedule::syntax::parsed;
use crate::read::schedule::syntax::table::header::Holds;
use crate::read::schedule::syntax::table::sections::{self, Section};
use crate::read::schedule::when::dates::{self, Evidence};
use crate::read::schedule::when::years;
use crate::read::source::{self, Source};
use crate::read::{Input, Options};
use crate::text::encoding;

/// Whole lines of the file's text, and what takes their place.
struct Edit {
    span: Range<usize>,
    lines: String,
    /// Of the edits at one place, the lowest comes first.
    order: isize,
}

/// The file's bytes with the rows in them. The rows are of different days, earliest first.
pub fn add_rows(input: &Input, rows: &[NewRow], options: &Options) -> Outcome<Vec<u8>> {
    let file = input.place();
    let source = Source::new(input);
    let text = &*source.text;
    let Layout::Listings(layout) = detect::layout(&source, options) else {
        return Err(no_table(&file));
    };
    let syntax = editable(layout, &file)?;
    let page = parsed::parse(&source, layout, options, &mut Vec::new())?;
    let sections = sections::find(&page.rows, options);
    let tables: Vec<_> =
        sections.iter().map(|section| file::table(section, &page, options)).collect();
    let days = days_of(&tables, options)?;
    let hidden = hidden_lines(&tables);
    let mut editors = Vec::new();
    for (section, days) in sections.iter().zip(&days) {
        editors.push(Editor::new(text, syntax, section, days, &hidden));
    }
    let mut days_so_far = days.clone();
    let mut edits = Vec::new();
    for (number, new) in (0..).zip(rows) {
        let chosen = choose(&sections, &days_so_far, new.date).ok_or_else(|| no_table(&file))?;
        days_so_far[chosen].push(new.date);
        let header_row = sections[chosen].header_row;
        if text[header_row.span.clone()].to_lowercase().starts_with("<tr") {
            return Err(file.says(
                "HTML tables are not edited",
                "add the row by hand, or point `schedule` in site.toml at a Markdown or CSV file",
            ));
        }
        let (span, lines) = editors[chosen].edit(new).map_err(|column| {
            file.at_line(header_row.line).says(
                format!("this table has no {column} column"),
                "add one, or map a header to it under [columns] in site.toml",
            )
        })?;
        let order = if editors[chosen].is_descending() { -number } else { number };
        edits.push(Edit { span, lines, order });
    }
    apply(input, text, edits).ok_or_else(|| {
        let cause = "this file is not UTF-8, and the new row has letters that its encoding lacks";
        file.says(cause, "save it as UTF-8 (in Excel, as \"CSV UTF-8\"), and run the command again")
    })
}

/// Edits that touch become one. They are made from the end, so that none moves the place of another.
/// `None` if the file would not read back as the edited text.
fn apply(input: &Input, text: &str, mut edits: Vec<Edit>) -> Option<Vec<u8>> {
    edits.sort_by_key(|edit| (edit.span.start, edit.span.end, edit.order));
    let mut joined: Vec<Edit> = Vec::new();
    for edit in edits {
        match joined.last_mut() {
            Some(last) if last.span.end == edit.span.start => {
                last.span.end = edit.span.end;
                last.lines += &edit.lines;
            }
            _ => joined.push(edit),
        }
    }
    let encoding = match encoding::of_table(&input.bytes) {
        found if found == UTF_8 || source::is_table(&input.name) => found,
        _ => WINDOWS_1252,
    };
    // A stray byte is read as Windows-1252, but leaves a file in UTF-8 what it is.
    let has_utf8 = input.bytes.utf8_chunks().any(|chunk| !chunk.valid().is_ascii());
    let encoding = if encoding == WINDOWS_1252 && has_utf8 { UTF_8 } else { encoding };
    let mut bytes = input.bytes.to_vec();
    let mut edited = text.as_bytes().to_vec();
    for edit in joined.into_iter().rev() {
        bytes = splice(&bytes, encoding, text, edit.span.clone(), &edit.lines);
        edited = splice(&edited, UTF_8, text, edit.span, &edit.lines);
    }
    let saved = Input::new(&input.name, Arc::new(bytes.clone()), true);
    let meant = Input::new(&input.name, Arc::new(edited), true);
    (Source::new(&saved).text == Source::new(&meant).text).then_some(bytes)
}

/// The syntax of a file's rows, or why none can be added to it.
fn editable(layout: parsed::Syntax, file: &Place) -> Outcome<Syntax> {
    match layout {
        parsed::Syntax::Markdown => Ok(Syntax::Markdown),
        parsed::Syntax::Delimited(delimiter) => Ok(Syntax::Delimited(delimiter)),
        parsed::Syntax::Workbook => {
            let remedy = "add the row in your spreadsheet program, or point `schedule` in \
                site.toml at a Markdown or CSV file";
            Err(file.says("workbooks are never edited", remedy))
        }
        _ => Err(no_table(file)),
    }
}

fn no_table(file: &Place) -> Diagnostic {
    let remedy = "start one with the header Date, Presenter, Paper, or point `schedule` in site.toml at a new \
        Markdown file; lists, headings, posts and data files are never edited";
    file.says("there is no schedule table in this file", remedy)
}

/// For each section, the date of each row.
fn days_of(tables: &[Option<Understood>], options: &Options) -> Outcome<Vec<Vec<Option<Date>>>> {
    let typed: Vec<_> =
        tables.iter().flatten().flat_map(|table| &table.drafts).map(|draft| &draft.date).collect();
    let mut settled = dates::settle(&typed, &Evidence::default(), options)?.days.into_iter();
    let mut days = Vec::new();
    for table in tables {
        let count = table.as_ref().map_or(0, |table| table.drafts.len());
        days.push(settled.by_ref().take(count).map(|day| day.date()).collect());
    }
    Ok(days)
}

/// The lines of the rows that are kept off the site.
fn hidden_lines(tables: &[Option<Understood>]) -> BTreeSet<usize> {
    let withheld = tables.iter().flatten().flat_map(|table| &table.withheld);
    let rows = withheld.filter(|withheld| matches!(withheld.what, Secret::Entry | Secret::Affair));
    rows.map(|row| row.place.line).collect()
}

/// The table with the nearest date, or for a suggestion the table of suggestions.
fn choose(sections: &[Section], days: &[Vec<Option<Date>>], date: Option<Date>) -> Option<usize> {
    if date.is_none()
        && let Some(at) =
            sections.iter().position(|section| section.header.holds == Holds::Suggestions)
    {
        return Some(at);
    }
    let target = date.unwrap_or(Date::MAX);
    let schedules = (0..sections.len()).filter(|at| sections[*at].header.holds == Holds::Schedule);
    schedules.min_by_key(|at| distance(&sections[*at], &days[*at], target))
}

/// How far a day is from the nearest of a table's `days`.
fn distance(section: &Section, days: &[Option<Date>], target: Date) -> SignedDuration {
    let gaps = days.iter().flatten().map(|day| day.duration_until(target).abs());
    match gaps.min() {
        Some(gap) => gap,
        // A table with no rows yet is the next term's, unless the day has a row already.
        None if years::could_hold(&section.term, target) => SignedDuration::from_secs(1),
        None => SignedDuration::MAX,
    }
}
