//! Settles what a table's dates leave open: the order of day and month, and the year.

use jiff::civil::Date;

use super::header::Purpose;
use super::sections::Section;
use crate::config::Column;
use crate::diagnostic::{Outcome, Place};
use crate::model::Claims;
use crate::read::Options;
use crate::text::dates::{self, Order, TypedDate};
use crate::text::pattern;

#[derive(Clone, Debug)]
pub enum RowDate {
    /// The date, and what else its cell says.
    On(Date, String),
    Undated,
    /// A warning has been given.
    Unreadable,
}

/// A row's date cell.
struct Typed {
    line: usize,
    text: String,
    date: Option<TypedDate>,
}

/// For each section, the date of each row.
pub fn settle(
    file: &Place,
    sections: &[Section],
    front_matter: &str,
    options: &Options,
    claims: &mut Claims,
) -> Outcome<Vec<Vec<RowDate>>> {
    let typed: Vec<Vec<Typed>> = sections.iter().map(typed_dates).collect();
    let term_of = |section: &Section| {
        let sources = [&section.header.hint, &section.term, front_matter];
        let path = file.file.rsplit('/').take(3);
        sources
            .into_iter()
            .chain(path)
            .find(|text| dates::year_in(text).is_some())
            .unwrap_or_default()
            .to_owned()
    };
    let unhinted =
        sections.iter().zip(&typed).filter(|(section, _)| section.header.order.is_none());
    let evidence = unhinted.flat_map(|(section, cells)| {
        let year = dates::year_in(&term_of(section));
        cells.iter().map(move |cell| (cell, year))
    });
    let hinted = sections.iter().find_map(|section| section.header.order);
    let order = order_of(file, evidence.collect(), hinted.or(options.date_order))?;
    let settle = |(section, cells): (&Section, &Vec<Typed>)| {
        let order = section.header.order.unwrap_or(order);
        let years = years(cells, &term_of(section), order);
        cells
            .iter()
            .zip(years)
            .map(|(cell, year)| row_date(&file.at_line(cell.line), cell, year, order, claims))
            .collect()
    };
    Ok(sections.iter().zip(&typed).map(settle).collect())
}

fn typed_dates(section: &Section) -> Vec<Typed> {
    let column = section
        .header
        .position(Column::Date)
        .filter(|_| section.header.purpose == Purpose::Schedule);
    let mut cells: Vec<Typed> = Vec::new();
    for row in &section.rows {
        let mut text =
            column.and_then(|at| row.cells.get(at)).map(super::Cell::text).unwrap_or_default();
        if matches!(text.as_str(), "\"" | "〃" | "^" | "^^" | "ditto" | "same") {
            text = cells.last().map(|above| above.text.clone()).unwrap_or_default();
        }
        let date =
            dates::find(&dates::from_serial(&text).map_or(text.clone(), |date| date.to_string()));
        cells.push(Typed { line: row.line, text, date });
    }
    cells
}

/// `stated` is used where the dates themselves do not decide.
fn order_of(
    file: &Place,
    cells: Vec<(&Typed, Option<i16>)>,
    stated: Option<Order>,
) -> Outcome<Order> {
    const LEAP_YEAR: i16 = 2024;
    let open = cells.iter().filter_map(|(cell, year)| Some((*cell, cell.date.as_ref()?, *year)));
    let open: Vec<_> = open.filter(|(_, date, _)| date.depends_on_order()).collect();
    let witness = |order: Order, other: Order, by_weekday: bool| {
        let fits = |date: &TypedDate, year: Option<i16>, order| {
            let year = date.year.or(year);
            let weekday = date.weekday.filter(|_| by_weekday && year.is_some());
            date.in_year(year.unwrap_or(LEAP_YEAR), order)
                .is_some_and(|day| weekday.is_none_or(|weekday| weekday == day.weekday()))
        };
        open.iter()
            .find(|(_, date, year)| fits(date, *year, order) && !fits(date, *year, other))
            .map(|(cell, ..)| *cell)
    };
    let witnesses = |by_weekday| {
        (witness(Order::Dmy, Order::Mdy, by_weekday), witness(Order::Mdy, Order::Dmy, by_weekday))
    };
    let remedy =
        "set date_order = \"dmy\" or \"mdy\" in site.toml, or write the dates as YYYY-MM-DD";
    let found = Some(witnesses(false)).filter(|(dmy, mdy)| dmy.or(*mdy).is_some());
    match (
        found.unwrap_or_else(|| if stated.is_some() { (None, None) } else { witnesses(true) }),
        stated,
        open.first(),
    ) {
        ((Some(_), None), ..) => Ok(Order::Dmy),
        ((None, Some(_)), ..) => Ok(Order::Mdy),
        (_, Some(order), _) => Ok(order),
        ((Some(one), Some(other)), ..) => {
            let cause = format!(
                "`{}` has the day first, but `{}` on line {} has the month first",
                one.text, other.text, other.line
            );
            Err(file.at_line(one.line).says(cause, remedy))
        }
        (_, _, Some((cell, ..))) => Err(file
            .at_line(cell.line)
            .says(format!("`{}` could have the day or the month first", cell.text), remedy)),
        (_, _, None) => Ok(Order::Dmy),
    }
}

/// The year of each row: its own, else that of a neighbour or of the term, rolled over at New Year.
fn years(cells: &[Typed], term: &str, order: Order) -> Vec<Option<i16>> {
    let dated: Vec<(usize, &TypedDate)> =
        cells.iter().enumerate().filter_map(|(at, cell)| Some((at, cell.date.as_ref()?))).collect();
    let days: Vec<(i8, i8)> = dated.iter().map(|(_, date)| date.month_and_day(order)).collect();
    let offsets = year_offsets(&days);
    let mut years = vec![None; cells.len()];
    let own = |index: usize| Some(dated[index].1.year? - offsets[index]);
    let mut base = first_year(term, &days, &offsets).or_else(|| (0..dated.len()).find_map(own));
    for (index, (at, date)) in dated.iter().enumerate() {
        base = own(index).or(base);
        years[*at] = date.year.or(base.map(|base| base + offsets[index]));
    }
    years
}

/// For each (month, day), how many New Years lie between it and the earliest.
fn year_offsets(days: &[(i8, i8)]) -> Vec<i16> {
    let crosses = |earlier: (i8, i8), later: (i8, i8)| earlier.0 >= 9 && later.0 <= 5;
    let steps =
        days.windows(2).filter(|pair| !crosses(pair[0], pair[1]) && !crosses(pair[1], pair[0]));
    let is_descending = steps.map(|pair| pair[1].cmp(&pair[0]) as i32).sum::<i32>() < 0;
    let mut offsets = vec![0_i16; days.len()];
    for at in 1..days.len() {
        let step = if is_descending {
            -i16::from(crosses(days[at], days[at - 1]))
        } else {
            i16::from(crosses(days[at - 1], days[at]))
        };
        offsets[at] = (offsets[at - 1] + step).clamp(-1000, 1000);
    }
    let least = offsets.iter().copied().min().unwrap_or(0);
    offsets.iter().map(|offset| offset - least).collect()
}

/// The year of a term's earliest row.
fn first_year(term: &str, days: &[(i8, i8)], offsets: &[i16]) -> Option<i16> {
    let year = dates::year_in(term)?;
    let first_month =
        days.iter().zip(offsets).filter(|(_, offset)| **offset == 0).map(|(day, _)| day.0).min()?;
    let rolls_over = offsets.contains(&1);
    let next = (year + 1).to_string();
    let span = pattern!(r"[0-9]{4} ?[-–/_] ?([0-9]{4}|[0-9]{2})\b").captures(term);
    let is_academic_year = span.is_some_and(|span| next.ends_with(&span[1]));
    let term = term.to_lowercase();
    Some(match () {
        () if is_academic_year && first_month < 8 && !rolls_over => year + 1,
        () if !is_academic_year && term.contains("spring") && rolls_over && first_month >= 11 => {
            year - 1
        }
        () => year,
    })
}

fn row_date(
    place: &Place,
    cell: &Typed,
    year: Option<i16>,
    order: Order,
    claims: &mut Claims,
) -> RowDate {
    let text = &cell.text;
    let mut unreadable = |why: &str, remedy: &str| {
        claims.warn(place, format!("`{text}` {why}; the row is left out"), remedy);
        RowDate::Unreadable
    };
    let Some(typed) = &cell.date else {
        let is_attempt = text.contains(|c: char| c.is_ascii_digit())
            && !pattern!(r"(?i)\btb[acd]\b|\?").is_match(text);
        return if is_attempt {
            unreadable("is not a date", "write it as YYYY-MM-DD")
        } else {
            RowDate::Undated
        };
    };
    let Some(year) = year else {
        return unreadable(
            "has no year",
            "put the year in the dates, in a heading above the table or in the file's name",
        );
    };
    let Some(date) = typed.in_year(year, order).filter(|date| (1900..3000).contains(&date.year()))
    else {
        return unreadable("is not a day of the calendar", "correct the date");
    };
    if typed.weekday.is_some_and(|weekday| weekday != date.weekday()) {
        let cause = format!("`{text}` is read as {date}, which is a {}", date.strftime("%A"));
        claims.warn(place, cause, "correct the weekday, the date or the year above the table");
    }
    RowDate::On(date, typed.rest.clone())
}
