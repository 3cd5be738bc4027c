//! The rows that have the date of the row above, by a ditto mark or by an empty cell.

use super::header::Header;
use super::sheet;
use crate::phrase::dates;
use crate::read::meaning::Meaning;
use crate::read::schedule::syntax::cell::Cell;
use crate::read::schedule::when::{date_field, date_order};
use crate::text::tally::FEW;

/// This is done while all rows are there, since the one above a ditto mark may be withheld.
pub fn spell_out_dittos(rows: &mut [Vec<Cell>], column: usize) {
    let mut above = None;
    for cell in rows.iter_mut().filter_map(|cells| cells.get_mut(column)) {
        let text = cell.text();
        if !date_field::is_ditto(&text) {
            above = Some(text);
        } else if let Some(date) = &above {
            *cell = Cell { is_struck: cell.is_struck, ..Cell::plain(date) };
        }
    }
}

/// Fills the empty date cells of a table that gives each day's date only in its first row.
/// Returns the rows that got a date. In any other table, a row without a date is a suggestion.
/// A row that is not `is_plain` neither gives nor gets anything, and ends its day.
pub fn fill_blanks(
    rows: &mut [Vec<Cell>],
    header: &Header,
    is_plain: impl Fn(usize) -> bool,
) -> Vec<usize> {
    let Some(column) = header.position(Meaning::Date) else { return Vec::new() };
    if header.position(Meaning::Proposer).or(header.position(Meaning::Votes)).is_some() {
        return Vec::new();
    }
    // Most tables have no empty dates, and so need not have the others parsed here.
    if rows.iter().filter(|cells| cells.get(column).is_some_and(Cell::is_empty)).count() < FEW {
        return Vec::new();
    }
    let days = days(rows, column);
    let Some((last, earlier)) = days.split_last() else { return Vec::new() };
    let dates: Vec<String> = days.iter().map(|day| rows[day.first][column].text()).collect();
    let with_more = earlier.iter().filter(|day| day.more > 0).count();
    // `add` and `plan` put suggestions and full dates in turn below dates that have no year.
    let with_year = dates.iter().filter(|date| dates::year_in(date).is_some()).count();
    let is_of_one_form = with_year == 0 || with_year == dates.len();
    let is_habit = with_more >= FEW && 5 * with_more >= earlier.len();
    if !is_habit || !is_of_one_form || !date_order::are_in_step(&dates) {
        return Vec::new();
    }
    // Suggestions stand at the end, so the last day gets only as many rows as every other has.
    let fewest = earlier.iter().map(|day| day.more).fold(last.more, usize::min);
    let mut filled = Vec::new();
    for day in earlier.iter().chain([&Day { more: fewest, ..*last }]) {
        for at in (day.first..=day.first + day.more).take_while(|at| is_plain(*at)).skip(1) {
            rows[at][column] = rows[day.first][column].clone();
            repeat_presenter(rows, at, header);
            filled.push(at);
        }
    }
    filled
}

/// A row with no presenter and no time of its own is more of the talk above.
fn repeat_presenter(rows: &mut [Vec<Cell>], at: usize, header: &Header) {
    let shared = [Meaning::Presenter, Meaning::Time].map(|meaning| header.position(meaning));
    let shared: Vec<usize> = shared.into_iter().flatten().collect();
    if shared.iter().all(|column| rows[at].get(*column).is_none_or(Cell::is_empty)) {
        for column in shared {
            let above = rows[at - 1].get(column).cloned().unwrap_or_default();
            sheet::put(&mut rows[at], column, above);
        }
    }
}

/// A row with a date, and how many of the rows below it go on with it.
struct Day {
    first: usize,
    more: usize,
}

fn days(rows: &[Vec<Cell>], column: usize) -> Vec<Day> {
    let mut days: Vec<Day> = Vec::new();
    for (at, cells) in rows.iter().enumerate() {
        let Some(date) = cells.get(column) else { continue };
        if date_field::parse(&date.text(), false).is_some() {
            days.push(Day { first: at, more: 0 });
        } else if let Some(day) = days.last_mut()
            && day.first + day.more + 1 == at
            && date.is_empty()
            && has_nothing_new(&cells[..column], &rows[day.first])
        {
            day.more += 1;
        }
    }
    days
}

/// A row with a week's number of its own, left of the dates, is another meeting.
fn has_nothing_new(cells: &[Cell], above: &[Cell]) -> bool {
    cells.iter().zip(above).all(|(cell, above)| cell.is_empty() || cell == above)
}
