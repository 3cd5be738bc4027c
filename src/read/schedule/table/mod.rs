//! Schedules, lists of suggestions and lists of papers, from any kind of table.

pub mod calendar_dates;
pub mod delimited;
pub mod header;
mod html;
mod library;
mod meeting;
mod ods;
mod papers;
pub mod pipe;
pub mod row;
pub mod sections;
mod sheet;
pub mod workbook;
mod xlsx_looks;
pub mod years;

use std::ops::Range;

pub use delimited::delimiter;

use super::cell::Cell;
use crate::diagnostic::{Outcome, Place};
use crate::model::Claims;
use crate::read::input::{Input, Options};
use crate::read::role::Role as FileRole;
use crate::text::{dates, extend_unique, ids, pattern};
use header::Purpose;
use row::{Row, RowKind};
use sections::Section;

pub const NAME_THE_COLUMNS: &str = "give it a header row such as Date, Presenter, Paper, or map its headers under \
    [columns] in site.toml; if it is no schedule, add it to `exclude`";

pub struct MarkdownTables {
    /// The tables that were read, and must not be published as they are.
    pub spans: Vec<Range<usize>>,
    pub roles: Vec<FileRole>,
}

/// `term` is what the front matter says of the year.
pub fn read_markdown(
    input: &Input,
    text: &str,
    start: usize,
    term: &str,
    options: &Options,
    claims: &mut Claims,
) -> Outcome<MarkdownTables> {
    let (rows, tables) = pipe::rows(text, start);
    let sections = sections::find(&rows, options);
    let resumed = sections
        .iter()
        .flat_map(|section| &section.rows)
        .filter(|row| row.kind == RowKind::Resumed);
    let is_read = |table: &Range<usize>| {
        sections
            .iter()
            .flat_map(|section| section.rows.first().into_iter().chain([&section.header_row]))
            .chain(resumed.clone())
            .any(|row| table.contains(&row.span.start))
    };
    let mut spans = Vec::new();
    for table in tables {
        let own = &rows[rows.partition_point(|row| row.span.start < table.start)
            ..rows.partition_point(|row| row.span.start < table.end)];
        let lists_passwords = own.iter().take(1).flat_map(|row| &row.cells).any(|cell| {
            pattern!(r"(?i)^(?:zoom |meeting )?pass ?(?:code|word)$").is_match(&cell.text())
        });
        if is_read(&table) || lists_passwords && !options.publish.meeting_passwords {
            spans.push(table);
        } else if own.iter().filter(|row| looks_like_session(row)).count() * 2 >= own.len().max(1) {
            let place = input.place().at_line(own[0].line);
            claims.warn(
                &place,
                "this table has dates and papers, but its headers are not known",
                NAME_THE_COLUMNS,
            );
        }
    }
    Ok(MarkdownTables {
        spans,
        roles: read_sections(&input.place(), &sections, term, options, claims)?,
    })
}

pub fn read_delimited(
    input: &Input,
    text: &str,
    delimiter: u8,
    options: &Options,
    claims: &mut Claims,
) -> Outcome<Vec<FileRole>> {
    let rows = delimited::rows(text, delimiter);
    if let Some(line) = delimited::unclosed_quote(text, &rows) {
        let cause =
            "a quote in this row is never closed, so the rows below it are read as one cell";
        claims.warn(
            &input.place().at_line(line),
            cause,
            "close the quote, and double any quote inside a cell",
        );
    }
    read_sections(&input.place(), &sections::find(&rows, options), "", options, claims)
}

pub fn read_workbook(
    input: &Input,
    options: &Options,
    claims: &mut Claims,
) -> Outcome<Vec<FileRole>> {
    match workbook::rows(&input.bytes) {
        Ok(rows) => {
            read_sections(&input.place(), &sections::find(&rows, options), "", options, claims)
        }
        Err(cause) => {
            let remedy = "save the schedule's sheet alone, as .xlsx or .csv";
            claims.warn(&input.place(), format!("this workbook is left out: {cause}"), remedy);
            Ok(Vec::new())
        }
    }
}

fn read_sections(
    file: &Place,
    sections: &[Section],
    term: &str,
    options: &Options,
    claims: &mut Claims,
) -> Outcome<Vec<FileRole>> {
    let mut roles = Vec::new();
    let dates = calendar_dates::settle(file, sections, term, options, claims)?;
    for (section, dates) in sections.iter().zip(dates) {
        if section.header.purpose == Purpose::Library {
            section
                .rows
                .iter()
                .for_each(|row| claims.add(library::record(file, section.header_row, row)));
        } else {
            for (row, date) in section.rows.iter().zip(dates) {
                meeting::read(&file.at_line(row.line), &section.header, row, date, options, claims);
            }
        }
        extend_unique(
            &mut roles,
            [match section.header.purpose {
                Purpose::Schedule => FileRole::ScheduleTable,
                Purpose::Suggestions => FileRole::Suggestions,
                Purpose::Library => FileRole::Library,
            }],
        );
    }
    Ok(roles)
}

fn looks_like_session(row: &Row) -> bool {
    let names_paper = |text: String| ids::arxiv(&text).or_else(|| ids::doi(&text)).is_some();
    row.cells.iter().take(2).any(|cell| dates::find(&cell.text()).is_some())
        && row.cells.iter().map(Cell::with_addresses).any(names_paper)
}
