//! Decides where in one table a new row's values go: into the free cells of a row, or into a new line.

use std::collections::BTreeSet;
use std::ops::Range;

use jiff::civil::Date;

use super::row_syntax::Syntax;
use crate::phrase::{dates, presenters, status};
use crate::read::meaning::Meaning;
use crate::read::schedule::syntax::cell::Cell;
use crate::read::schedule::syntax::table::row::Row;
use crate::read::schedule::syntax::table::sections::Section;

#[derive(Clone, Debug, Default)]
pub struct NewRow {
    /// Without one, the row is a suggestion.
    pub date: Option<Date>,
    pub presenter: Option<String>,
    /// Its title, and its link if it has one.
    pub paper: Option<(String, Option<String>)>,
}

/// The cells to write, each with the index of its column, in the file's syntax.
type Values = Vec<(usize, String)>;

pub struct Editor<'a> {
    /// The whole file.
    text: &'a str,
    syntax: Syntax,
    section: &'a Section<'a>,
    /// The date of each of the section's rows.
    days: &'a [Option<Date>],
    /// The lines of the rows that are kept off the site. They are neither filled in nor copied from.
    hidden: &'a BTreeSet<usize>,
    /// The rows with their dates, if a new row can be put among them by its date.
    dated: Vec<(&'a Row, Date)>,
}

impl<'a> Editor<'a> {
    pub fn new(
        text: &'a str,
        syntax: Syntax,
        section: &'a Section<'a>,
        days: &'a [Option<Date>],
        hidden: &'a BTreeSet<usize>,
    ) -> Self {
        let mut editor = Self { text, syntax, section, days, hidden, dated: Vec::new() };
        for (row, day) in section.rows.iter().zip(days) {
            if let Some(day) = day {
                editor.dated.push((row, *day));
            }
        }
        // A row with a year, put above rows without one, would lend them its year.
        if !editor.dated.iter().all(|(row, _)| editor.has_year(row)) {
            editor.dated.clear();
        }
        editor
    }

    /// Whether its latest row is at the top.
    pub fn is_descending(&self) -> bool {
        match &self.dated[..] {
            [(_, first), .., (_, last)] => first > last,
            _ => false,
        }
    }

    /// Whole lines to replace, and their replacement. `Err` names a column that is missing.
    pub fn edit(&self, new: &NewRow) -> Result<(Range<usize>, String), &'static str> {
        let mut values = self.values(new)?;
        let same_session = self.same_session(new);
        for row in &same_session {
            if values.iter().all(|(at, _)| is_free(row, *at) || self.may_stay(*at)) {
                values.retain(|(at, _)| is_free(row, *at));
                return Ok((row.span.clone(), self.syntax.with_cells(self.source(row), &values)));
            }
        }
        let mut cells = self.new_cells(new.date, values);
        let at = match same_session.last() {
            Some(row) => {
                self.repeat_session(row, &mut cells);
                row.span.end
            }
            None => self.insertion_point(new.date),
        };
        Ok((at..at, self.syntax.row(&cells, self.source(self.section.header_row))))
    }

    fn position(&self, column: Meaning) -> Option<usize> {
        self.section.header.position(column)
    }

    /// A row as it is written in the file.
    fn source(&self, row: &Row) -> &str {
        &self.text[row.span.clone()]
    }

    /// `Err` names a column that is missing.
    fn values(&self, new: &NewRow) -> Result<Values, &'static str> {
        let mut values = Vec::new();
        if let Some(name) = &new.presenter {
            let proposer = if new.date.is_none() { self.position(Meaning::Proposer) } else { None };
            let at = proposer.or(self.position(Meaning::Presenter)).ok_or("Presenter")?;
            values.push((at, self.syntax.cell(name, None)));
        }
        if let Some((title, link)) = &new.paper {
            let title_at = self.position(Meaning::Paper).or(self.position(Meaning::Title));
            match (title_at, self.position(Meaning::Link)) {
                (Some(title_at), Some(link_at)) => {
                    values.push((title_at, self.syntax.cell(title, None)));
                    values.push((link_at, self.syntax.cell("", link.as_deref())));
                }
                (Some(at), None) | (None, Some(at)) => {
                    values.push((at, self.syntax.cell(title, link.as_deref())))
                }
                (None, None) => return Err("Paper"),
            }
        }
        Ok(values)
    }

    /// The rows of the new row's day that are not hidden, called off or someone else's.
    fn same_session(&self, new: &NewRow) -> Vec<&Row> {
        let mut rows = Vec::new();
        for (row, day) in self.section.rows.iter().zip(self.days) {
            let is_that_day = new.date.is_some() && *day == new.date;
            let is_shown = !self.hidden.contains(&row.line);
            if is_that_day
                && is_shown
                && !row.cells.iter().any(calls_off)
                && self.is_open_to(row, new)
            {
                rows.push(*row);
            }
        }
        rows
    }

    /// Whether a row may be the new presenter's: one of the two names nobody, or they share a name.
    fn is_open_to(&self, row: &Row, new: &NewRow) -> bool {
        let Some(names) = &new.presenter else { return true };
        let typed = self.position(Meaning::Presenter).map(|at| text_at(row, at));
        let listed = presenters::split(&typed.unwrap_or_default());
        for name in &presenters::split(names) {
            if listed.iter().any(|other| presenters::could_be(other, name)) {
                return true;
            }
        }
        listed.is_empty()
    }

    /// Whether what a row has in this column will do in place of the new value: its presenter, or
    /// its title where links have a column of their own.
    fn may_stay(&self, at: usize) -> bool {
        let is_title = self.section.header.columns[at] == Meaning::Title;
        self.position(Meaning::Presenter) == Some(at)
            || is_title && self.position(Meaning::Link).is_some()
    }

    /// One source for each column of a new line.
    fn new_cells(&self, date: Option<Date>, values: Values) -> Vec<String> {
        let mut cells = vec![String::new(); self.section.header.columns.len()];
        if let Some(at) = self.position(Meaning::Date)
            && let Some(date) = date
        {
            cells[at] = date.to_string();
        }
        for (at, value) in values {
            cells[at] = value;
        }
        cells
    }

    /// A second paper repeats what makes two rows one session.
    fn repeat_session(&self, row: &Row, cells: &mut [String]) {
        let source = self.source(row);
        for (at, span) in self.syntax.cell_spans(source).into_iter().enumerate().take(cells.len()) {
            let is_shared = matches!(
                self.section.header.columns[at],
                Meaning::Date | Meaning::Time | Meaning::Id | Meaning::Presenter
            );
            if is_shared && !is_free(row, at) {
                cells[at] = source[span].trim().to_owned();
            }
        }
    }

    /// In order of date where that is safe, else at the end.
    fn insertion_point(&self, date: Option<Date>) -> usize {
        if let Some(date) = date
            && let Some(row) = self.row_after(date)
        {
            return row.span.start;
        }
        if let Some(last) = self.section.rows.last() {
            return last.span.end;
        }
        let header_end = self.section.header_row.span.end;
        match self.syntax {
            Syntax::Markdown => {
                let rule = self.text[header_end..].split_inclusive('\n').next().unwrap_or_default();
                header_end + rule.len()
            }
            Syntax::Delimited(_) => header_end,
        }
    }

    /// The first row that a row of this date belongs above, whichever way the table runs.
    fn row_after(&self, date: Date) -> Option<&Row> {
        let is_descending = self.is_descending();
        for &(row, day) in &self.dated {
            let comes_after = if is_descending { day < date } else { day > date };
            if comes_after {
                return Some(row);
            }
        }
        None
    }

    /// Whether a row's date is typed with its year.
    fn has_year(&self, row: &Row) -> bool {
        let Some(cell) = self.position(Meaning::Date).and_then(|at| row.cells.get(at)) else {
            return false;
        };
        dates::find(&cell.text()).is_some_and(|date| date.year.is_some())
    }
}

/// A cell's words and addresses. Empty where the row is too short to have it.
fn text_at(row: &Row, at: usize) -> String {
    row.cells.get(at).map(Cell::with_addresses).unwrap_or_default()
}

/// Whether a cell is empty, or says only "TBD" or the like.
fn is_free(row: &Row, at: usize) -> bool {
    status::is_placeholder(&text_at(row, at))
}

/// Whether a cell says that its row's meeting does not take place.
fn calls_off(cell: &Cell) -> bool {
    cell.is_struck || status::says_no_meeting(&cell.text()) || status::says_cancelled(&cell.text())
}
