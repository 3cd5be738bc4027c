//! Rows with more or fewer cells than their header, whose values may stand in the wrong columns.

use rustc_hash::{FxHashMap, FxHashSet};

use super::row::Row;
use super::sections::Section;
use crate::phrase::dates;
use crate::privacy;
use crate::privacy::{Secret, marks, shifts};
use crate::read::meaning::{FormPart, Meaning};
use crate::read::schedule::syntax::cell::Cell;
use crate::text::pattern;

/// What a table's whole rows tell about its ragged ones.
pub struct Ragged<'a> {
    section: &'a Section<'a>,
    /// How many cells most rows have. All may end in a comma, or leave out the last column.
    usual_count: usize,
    /// The texts of the whole rows, each with its column.
    known: FxHashSet<(usize, String)>,
}

impl<'a> Ragged<'a> {
    pub fn new(section: &'a Section<'a>) -> Self {
        let width = section.header_row.typed_cells;
        let mut rows_with: FxHashMap<usize, usize> = FxHashMap::default();
        for row in &section.rows {
            *rows_with.entry(row.typed_cells).or_default() += 1;
        }
        let is_usual = |(_, rows): &(&usize, &usize)| 2 * **rows > section.rows.len() + 1;
        let usual_count = rows_with.iter().find(is_usual).map_or(width, |(count, _)| *count);
        let mut known = FxHashSet::default();
        if !section.rows.iter().all(|row| is_whole(row, width)) {
            for row in section.rows.iter().filter(|row| is_whole(row, width)) {
                known.extend(row.cells.iter().map(Cell::text).enumerate());
            }
        }
        Self { section, usual_count, known }
    }

    /// Whether a row has something right of its header's last column.
    pub fn has_surplus(&self, row: &Row) -> bool {
        let mut surplus = row.cells.iter().skip(self.section.header_row.cells.len());
        row.typed_cells > 0 && surplus.any(|cell| !cell.is_empty())
    }

    /// The columns whose cell in this row could have come from one that is not published.
    pub fn doubtful_columns(&self, row: &Row) -> Vec<usize> {
        let header = &self.section.header;
        let width = self.section.header_row.typed_cells;
        let is_usual = row.typed_cells == self.usual_count && !self.has_surplus(row);
        if row.typed_cells == width || is_usual {
            return self.moved_by_strays(row);
        }
        let all = 0..row.cells.len().min(header.columns.len());
        if self.may_be_hidden(row) {
            return all.collect();
        }
        let has_number = row.cells.iter().any(is_long_number);
        let mut private = vec![false; width];
        for (at, is_private) in private.iter_mut().enumerate().take(header.columns.len()) {
            // Rows often leave out their last cells, so there a column must be known to be private.
            // An address is withheld wherever it stands, but a bare number is not.
            let secret = privacy::labels::secret_in(&header.labels[at]);
            let is_known = secret.is_some_and(|secret| secret != Secret::Contact || has_number);
            *is_private = header.columns[at] == Meaning::Form(FormPart::Voter)
                || header.columns[at] == Meaning::Ignore && (row.typed_cells > width || is_known);
        }
        let mut doubtful = Vec::new();
        for at in all.clone() {
            let is_published = header.columns[at] != Meaning::Ignore && !row.cells[at].is_empty();
            if is_published
                && shifts::may_be_private(at, row.typed_cells, &private)
                && !self.fits(row, at)
            {
                doubtful.push(at);
            }
        }
        // Without its date, the row would become a suggestion.
        if doubtful.iter().any(|at| header.columns[*at] == Meaning::Date) {
            all.collect()
        } else {
            doubtful
        }
    }

    /// A row that leaves out its last cell has room for a stray delimiter, and then counts as whole.
    /// Its spacing shows that, or a grade that stands right of the column for grades.
    fn moved_by_strays(&self, row: &Row) -> Vec<usize> {
        let header = &self.section.header;
        let mut moved = Vec::new();
        for at in 1..row.cells.len().min(header.columns.len()) {
            // What the header has too is the table's habit.
            let is_stray = |stray: &&usize| {
                **stray <= at && !self.section.header_row.after_strays.contains(stray)
            };
            let strays = row.after_strays.iter().filter(is_stray).count();
            let follows_private = (at.saturating_sub(strays)..at).any(|left| {
                matches!(header.columns[left], Meaning::Ignore | Meaning::Form(FormPart::Voter))
                    && !header.labels[left].is_empty()
            });
            let is_moved_grade = header.columns[at - 1] == Meaning::Ignore
                && is_grade(&row.cells[at])
                && !is_grade(&row.cells[at - 1])
                && privacy::labels::secret_in(&header.labels[at - 1]) == Some(Secret::Grades);
            let is_published = header.columns[at] != Meaning::Ignore && !row.cells[at].is_empty();
            if is_published && (is_moved_grade || follows_private && !self.fits(row, at)) {
                moved.push(at);
            }
        }
        moved
    }

    /// Whether any of its cells would hide the row if it stood under "Hidden" or the like.
    fn may_be_hidden(&self, row: &Row) -> bool {
        let mut labels = self.section.header.labels.iter();
        labels.any(|label| row.cells.iter().any(|cell| marks::hides_entry(label, &cell.text())))
    }

    /// Whether a cell plainly belongs where it stands.
    fn fits(&self, row: &Row, at: usize) -> bool {
        let cell = &row.cells[at];
        match self.section.header.columns[at] {
            Meaning::Date => dates::find(&cell.text()).is_some(),
            Meaning::Paper | Meaning::Title | Meaning::Link if cell.has_link() => true,
            _ => self.known.contains(&(at, cell.text())),
        }
    }
}

fn is_whole(row: &Row, width: usize) -> bool {
    row.typed_cells == width && row.after_strays.is_empty()
}

/// "555 0143", "ext. 40143", but not a date or a paper's identifier.
fn is_long_number(cell: &Cell) -> bool {
    let text = cell.text();
    pattern!(r"(?:^|[\s(+])[0-9](?:[ ()-]{0,2}[0-9]){4,}").is_match(&text)
        && dates::find(&text).is_none()
}

/// "B+", "17/20", "85%"
fn is_grade(cell: &Cell) -> bool {
    pattern!(r"^(?:[A-F][+−-]?|[0-9.]{1,4} ?(?:%|/ ?[0-9]+))$").is_match(&cell.text())
}
