//! The bounds of a sheet, whatever kind of workbook holds it.

use crate::limits;
use crate::read::schedule::cell::Cell;

/// Columns further right hold no schedule.
pub const COLUMNS: usize = 256;

/// The cause to report for a workbook that is too large.
pub fn too_many_cells() -> String {
    format!("it has more than {} cells", limits::WORKBOOK_CELLS)
}

/// Sets a cell, with empty ones before it if need be. Returns by how many cells the row grew.
pub fn put(row: &mut Vec<Cell>, column: usize, cell: Cell) -> usize {
    let growth = (column + 1).saturating_sub(row.len());
    row.resize_with(row.len() + growth, Cell::default);
    row[column] = cell;
    growth
}
