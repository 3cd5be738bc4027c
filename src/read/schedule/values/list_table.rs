//! A table of papers in a file under `lists/`, whose rows are that list's items.

use std::collections::BTreeSet;

use super::interpret::{self, Context};
use crate::diagnostic::{Diagnostic, Place};
use crate::markup::tags;
use crate::model::{Agenda, Target};
use crate::read::input::{Options, is_among_lists};
use crate::read::meaning::{FormPart, Meaning};
use crate::read::schedule::cut::tables;
use crate::read::schedule::draft::{Draft, Understood};
use crate::read::schedule::listing::Purpose;
use crate::read::schedule::syntax::cell::Cell;
use crate::read::schedule::syntax::table::header::Holds;
use crate::read::schedule::syntax::table::row::Row;
use crate::read::schedule::syntax::table::sections::Section;
use crate::text::is_among;

/// A table with proposers or votes holds suggestions, wherever it is.
pub fn is_list(section: &Section, file: &str) -> bool {
    let has = |column| section.header.position(column).is_some();
    is_among_lists(file)
        && section.header.holds == Holds::Suggestions
        && ![Meaning::Proposer, Meaning::Votes, Meaning::Form(FormPart::Stamp)].into_iter().any(has)
}

/// In such a table, a title is a paper's, and comments are meant to be shown.
pub fn read(
    mut section: Section,
    context: &Context,
    options: &Options,
    notes: &mut Vec<Diagnostic>,
) -> Option<Understood> {
    let has_paper = section.header.position(Meaning::Paper).is_some();
    for (at, cell) in section.header_row.cells.iter().enumerate() {
        let is_comment = is_among(&cell.text(), "comment comments");
        match section.header.columns[at] {
            Meaning::Ignore if is_comment => section.header.name_column(at, Meaning::Reason),
            Meaning::Title if !has_paper => section.header.name_column(at, Meaning::Paper),
            _ => {}
        }
    }
    let mut lines: BTreeSet<usize> = section.rows.iter().map(|row| row.line).collect();
    section.rows.retain(|row| !is_divider(row) && !row.filled().any(|cell| cell.is_struck));
    let mut table = interpret::listing(tables::listing(&section, options)?, None, context, options);
    table.purpose = Purpose::Readings;
    for draft in &mut table.drafts {
        draft.notes = comment(&draft.agenda);
        draft.is_labelled = true;
    }
    table.drafts.retain(Draft::has_paper);
    for draft in &table.drafts {
        lines.remove(&draft.place().line);
    }
    for line in lines {
        let remedy = "give it a paper, or move its words out of the table";
        notes.push(
            context
                .file
                .at_line(line)
                .says("this row is struck out or names no paper, and is not shown", remedy),
        );
    }
    Some(table)
}

/// "| **Part two** | |"
fn is_divider(row: &Row) -> bool {
    const MOST_WORDS: usize = 3;
    let filled: Vec<&Cell> = row.filled().collect();
    let [only] = filled[..] else { return false };
    only.is_all_emphasised()
        && only.links().next().is_none()
        && only.text().split(' ').count() <= MOST_WORDS
}

/// For a table under `lists/` that is read as a schedule, though it names no presenters.
pub fn note_on_dates(section: &Section, file: &Place) -> Option<Diagnostic> {
    let has_only_dates = section.header.holds == Holds::Schedule
        && section.header.position(Meaning::Presenter).is_none();
    if !is_among_lists(&file.file) || !has_only_dates {
        return None;
    }
    Some(file.at_line(section.header_row.line).says(
        "this table has dates, so its rows are sessions and no reading list",
        "if these are the days on which the papers appeared, call that column Published",
    ))
}

/// All that a row says besides its paper, as Markdown.
fn comment(agenda: &Agenda) -> String {
    let mut paragraphs = Vec::new();
    for text in [&agenda.title, &agenda.backing.reason, &agenda.description] {
        paragraphs.push(tags::as_markdown(text));
    }
    for remark in &agenda.remarks {
        if !agenda.description.contains(remark) {
            paragraphs.push(tags::as_markdown(remark));
        }
    }
    for material in &agenda.materials {
        if let Target::Web(address) = &material.target {
            paragraphs.push(format!("{} <{address}>", tags::as_markdown(&material.label)));
        }
    }
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs.join("\n\n")
}
