//! A row of any table.

use std::ops::Range;

use crate::read::schedule::cell::Cell;

/// A row of any table, or a heading between tables.
#[derive(Clone, Debug, Default)]
pub struct Row {
    pub line: usize,
    /// Where it stands in the file's text.
    pub span: Range<usize>,
    pub cells: Vec<Cell>,
    pub kind: RowKind,
}

/// What the file's syntax says of a row.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum RowKind {
    #[default]
    Plain,
    /// The first row of a Markdown table.
    First,
    /// A Markdown row with no rule or other row above it: a header, or more of the last table.
    Resumed,
    /// A Markdown heading or a sheet's name. It ends any table.
    Heading,
}

impl Row {
    pub fn heading(line: usize, offset: usize, text: &str) -> Self {
        Self { line, span: offset..offset, cells: vec![Cell::plain(text)], kind: RowKind::Heading }
    }

    /// The cells that are not empty.
    pub fn filled(&self) -> impl Iterator<Item = &Cell> {
        self.cells.iter().filter(|cell| !cell.is_empty())
    }
}
