//! Tables: each row is an entry, and the header labels its cells.

use crate::model::Shape;
use crate::phrase::status;
use crate::privacy::marks;
use crate::read::input::Options;
use crate::read::meaning::{FormPart, Meaning};
use crate::read::schedule::decided::Reason;
use crate::read::schedule::listing::{Entry, Field, Label, Line, Listing, Purpose, Span};
use crate::read::schedule::meanings::{labels, words};
use crate::read::schedule::syntax::cell::Cell;
use crate::read::schedule::syntax::table::choices::Choices;
use crate::read::schedule::syntax::table::header::Holds;
use crate::read::schedule::syntax::table::ragged::Ragged;
use crate::read::schedule::syntax::table::row::{Row, RowKind};
use crate::read::schedule::syntax::table::sections::Section;
use crate::read::schedule::syntax::table::{repeated_dates, sheet, voters};
use crate::read::schedule::values::{keys, labelled_lines};
use crate::read::schedule::when::date_in_line;
use crate::text::{answers, fold};

/// `None` for a table of bibliographic records.
pub fn listing(section: &Section, options: &Options) -> Option<Listing> {
    let purpose = match section.header.holds {
        Holds::Schedule | Holds::Dates => Purpose::Schedule,
        Holds::Suggestions => Purpose::Suggestions,
        Holds::Library => return None,
    };
    let is_vote = section.header.position(Meaning::Form(FormPart::Choice)).is_some();
    let choices = Choices::new(&section.rows, &section.header.columns);
    let mut entries = Vec::new();
    let mut rows = trusted_cells(section);
    let filled = repeated_dates::fill_blanks(&mut rows, &section.header, |at| {
        is_plain(section, section.rows[at], options)
    });
    for (row, cells) in section.rows.iter().zip(rows) {
        if row.is_withheld(options) {
            continue;
        }
        let mut fields = fields(section, cells);
        add_date(section, &mut fields);
        part_date_and_name(&mut fields, options);
        part_labelled_lines(&mut fields, options);
        let row_entries = if is_vote { votes(fields, &choices) } else { vec![fields] };
        for fields in row_entries {
            entries.push(Entry {
                line: row.line,
                span: row.span.clone(),
                term: section.term.clone(),
                fields,
                ..Entry::default()
            });
        }
    }
    Some(Listing {
        purpose,
        line: section.header_row.line,
        date_header: section.header.hint.clone(),
        first_filled: filled.first().map(|at| section.rows[*at].line),
        ..Listing::new(Shape::Table, vec![section.heading.clone()], entries)
    })
}

/// Whether a row is published, takes place, and is no suggestion by its status.
fn is_plain(section: &Section, row: &Row, options: &Options) -> bool {
    let sorted = keys::sort(fields(section, row.cells.clone()), options);
    let is_withheld =
        row.is_withheld(options) || sorted.is_hidden || keys::is_affair(&sorted, options);
    let is_off = |cell: &Cell| cell.is_struck || status::says_it_is_off(&cell.text());
    let is_suggested = |text: String| words::SUGGESTED.is_in(&fold::words(&text));
    !is_withheld
        && !row.cells.iter().any(is_off)
        && !sorted.facts.texts(&[Meaning::Status]).any(is_suggested)
}

/// A cell about the talk may have labels of its own: "Speaker: Ida<br>Title: Tides". Under an
/// unknown header, only a speaker's label counts.
fn part_labelled_lines(fields: &mut Vec<Field>, options: &Options) {
    let mut parted = Vec::new();
    for Field { label, value } in fields.iter_mut() {
        let is_of_talk = matches!(label, Label::Header(_, meaning) if matches!(meaning.value, Meaning::Title | Meaning::Paper | Meaning::Presenter));
        if matches!(label, Label::Header(_, meaning) if meaning.because == Reason::Default) {
            parted.extend(labelled_speaker(value, options));
        }
        if !is_of_talk || !value.lines().contains('\n') {
            continue;
        }
        let mut rest = Cell { is_struck: value.is_struck, ..Cell::default() };
        let before = parted.len();
        for line in value.split_lines() {
            // In "[PPT: Prompts for tides](…)", the colon is the title's own.
            let opening = line.parts.iter().find(|part| part.has_words());
            let opens_with_link = opening.is_some_and(|part| part.link.is_some());
            match labelled_lines::cut_label(&line, false, options) {
                Some((key, value))
                    if !opens_with_link
                        && labels::of_key(&key, options)
                            .is_some_and(|meaning| meaning.value != Meaning::Date) =>
                {
                    parted.push(Field::keyed(&key, value))
                }
                _ => rest.append_line(&line),
            }
        }
        if parted.len() > before {
            *value = rest;
        }
    }
    fields.append(&mut parted);
}

/// Under "Date / Speaker", the lines below the date are the speaker.
fn part_date_and_name(fields: &mut Vec<Field>, options: &Options) {
    let mut names = Vec::new();
    for Field { label, value } in fields.iter_mut() {
        if let Label::Header(header, meaning) = label
            && meaning.value == Meaning::Date
            && let Some((_, second)) = header.split_once(['/', '&', ','])
            && labels::of_key(second, options).is_some_and(|own| own.value == Meaning::Presenter)
            && let [date, rest @ ..] = &value.split_lines()[..]
        {
            names.extend(rest.iter().map(|name| Field::keyed(second.trim(), name.clone())));
            *value = date.clone();
        }
    }
    fields.append(&mut names);
}

/// The field that a cell is, if it says "Speaker: Ida" and no more.
fn labelled_speaker(cell: &Cell, options: &Options) -> Option<Field> {
    let (key, names) = labelled_lines::cut_label(cell, false, options)?;
    let is_speaker =
        labels::of_key(&key, options)?.value == Meaning::Presenter && labels::says_speaker(&key);
    if is_speaker && !names.lines().contains('\n') { Some(Field::keyed(&key, names)) } else { None }
}

/// Gives a row its date, where that has no column of its own.
fn add_date(section: &Section, fields: &mut Vec<Field>) {
    let mut date = section.date_above.clone();
    if let Some(Field { value, .. }) = section.header.date_within.and_then(|at| fields.get_mut(at))
        && let Some(dated) = date_in_line::anywhere(value)
    {
        date = Some(dated.date);
        *value = dated.rest;
    }
    fields.extend(date.map(|value| Field { label: Label::Date, value }));
}

/// Each row's cells, with blanks for those that may have slipped out of a private column and for
/// votes that were changed. The first Voter column holds all that tells who answered.
pub fn trusted_cells(section: &Section) -> Vec<Vec<Cell>> {
    let header = &section.header;
    let ragged = Ragged::new(section);
    let changed = voters::changed_votes(&section.rows, header);
    let ticked = (0..header.columns.len()).find(|at| is_only_ticked(section, *at));
    let mut rows = Vec::new();
    for row in &section.rows {
        let mut cells = row.cells.clone();
        cells.truncate(header.columns.len());
        if let Some(at) = ticked
            && cells.get(at).is_none_or(Cell::is_empty)
        {
            sheet::put(&mut cells, at, Cell::plain("no"));
        }
        let doubtful = ragged.doubtful_columns(row);
        // Qualtrics describes its columns in a row of JSON.
        let is_answer = !cells.first().is_some_and(|cell| cell.lines().starts_with("{\"ImportId"));
        let mut voter = voters::identity(row, header);
        for (at, cell) in cells.iter_mut().enumerate() {
            if header.columns[at] == Meaning::Form(FormPart::Voter) {
                *cell = Cell::plain(&voter.take().unwrap_or_default());
            } else if doubtful.contains(&at) || changed.contains(&(row.line, at)) || !is_answer {
                *cell = Cell::default();
            }
        }
        rows.push(cells);
    }
    if let Some(column) = header.position(Meaning::Date) {
        repeated_dates::spell_out_dittos(&mut rows, column);
    }
    rows
}

/// Whether a column such as "Publish?" has only ticks and blanks, so that a blank means no.
fn is_only_ticked(section: &Section, at: usize) -> bool {
    let mut cells = section.rows.iter().filter_map(|row| row.cells.get(at));
    section.header.columns[at] == Meaning::Mark
        && marks::needs_tick(&section.header.labels[at])
        && cells.all(|cell| cell.is_empty() || answers::is_yes(&cell.text()))
}

/// A row's cells, each under its header.
pub fn fields(section: &Section, cells: Vec<Cell>) -> Vec<Field> {
    let mut fields = Vec::new();
    for (at, (label, value)) in section.header.labels.iter().zip(cells).enumerate() {
        fields
            .push(Field { label: Label::Header(label.clone(), section.header.meaning(at)), value });
    }
    fields
}

/// The fields of one entry for each paper that a form's row votes for or suggests besides.
fn votes(fields: Vec<Field>, choices: &Choices) -> Vec<Vec<Field>> {
    let mut entries = Vec::new();
    let mut common = Vec::new();
    let mut suggested = Vec::new();
    for field in fields {
        let Label::Header(header, meaning) = &field.label else { continue };
        match meaning.value {
            Meaning::Form(FormPart::Choice) => {
                for value in choices.of(&field.value) {
                    let label =
                        Label::Header(header.clone(), meaning.because.gives(Meaning::Paper));
                    entries.push(vec![Field { label, value }]);
                }
            }
            Meaning::Paper | Meaning::Title | Meaning::Link | Meaning::Authors => {
                suggested.push(field)
            }
            _ => common.push(field),
        }
    }
    entries.push(suggested);
    for fields in &mut entries {
        fields.extend(common.iter().cloned());
    }
    entries
}

/// A table about one meeting, with its labels down the first column, as the lines "Date: March 17".
pub fn as_labelled_lines(rows: &[Row], table: &Span, options: &Options) -> Option<Vec<Line>> {
    let mut lines = Vec::new();
    for row in rows.iter().filter(|row| row.filled().count() > 0 && row.kind != RowKind::Heading) {
        let [label, value] = &row.cells[..] else { return None };
        let mut cell = Cell::plain(&format!("{}:", label.text().trim_end_matches([':', '：'])));
        cell.append(value);
        let line = Line {
            number: row.line,
            span: table.clone(),
            starts_block: lines.is_empty(),
            ..Line::default()
        };
        lines.push(line.with_cell(cell));
    }
    let labels: Vec<Meaning> =
        lines.iter().filter_map(|line| labelled_lines::label_of(line, options)).collect();
    let dates = labels.iter().filter(|label| **label == Meaning::Date).count();
    (dates == 1 && labels.len() >= 2 && 2 * labels.len() >= lines.len()).then_some(lines)
}
