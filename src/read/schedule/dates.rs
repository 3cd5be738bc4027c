//! Settles what a table's dates leave open: the order of day and month, and the year.

use std::collections::BTreeSet;

use jiff::civil::Date;

use super::header::Purpose;
use super::sections::Section;
use super::years;
use crate::config::Column;
use crate::diagnostic::{Outcome, Place};
use crate::model::Claims;
use crate::read::input::Options;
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
            .find(|text| years::of_term(text).is_some())
            .unwrap_or_default()
            .to_owned()
    };
    let unhinted =
        sections.iter().zip(&typed).filter(|(section, _)| section.header.order.is_none());
    let evidence = unhinted.flat_map(|(section, cells)| {
        let year = years::of_term(&term_of(section));
        cells.iter().map(move |cell| (cell, year))
    });
    let hinted = sections.iter().find_map(|section| section.header.order);
    let order = order_of(file, evidence.collect(), hinted.or(options.date_order))?;
    let order_in = |section: &Section| section.header.order.unwrap_or(order);
    // Tables under one term, such as one a month, roll over together.
    let pairs: Vec<(&Section, &Vec<Typed>)> = sections.iter().zip(&typed).collect();
    let mut settled = Vec::new();
    for run in pairs.chunk_by(|a, b| term_of(a.0) == term_of(b.0)) {
        let dated = run.iter().flat_map(|(section, cells)| {
            cells
                .iter()
                .flat_map(|cell| &cell.date)
                .map(|date| (date.month_and_day(order_in(section)), date.year))
        });
        let mut years = years::assign(&dated.collect::<Vec<_>>(), &term_of(run[0].0)).into_iter();
        for (section, cells) in run {
            let mut settle = |cell: &Typed| {
                let year = cell.date.as_ref().and_then(|_| years.next()?);
                row_date(&file.at_line(cell.line), cell, year, order_in(section), claims)
            };
            settled.push(cells.iter().map(&mut settle).collect());
        }
    }
    Ok(settled)
}

fn typed_dates(section: &Section) -> Vec<Typed> {
    let header = &section.header;
    let column = header.position(Column::Date).filter(|_| header.purpose == Purpose::Schedule);
    let text_at = |row: &super::row::Row, at: Option<usize>| {
        at.and_then(|at| row.cells.get(at))
            .map(crate::read::schedule::cell::Cell::text)
            .unwrap_or_default()
    };
    let is_year_first =
        is_year_first(&header.hint, section.rows.iter().map(|row| text_at(row, column)));
    let mut cells: Vec<Typed> = Vec::new();
    for row in &section.rows {
        let mut text = text_at(row, column);
        if matches!(text.as_str(), "\"" | "〃" | "^" | "^^" | "ditto" | "same") {
            text = cells.last().map(|above| above.text.clone()).unwrap_or_default();
        }
        let century = if is_year_first && short_date().is_match(&text) { "20" } else { "" };
        let mut date = dates::find(
            &dates::from_serial(&text)
                .map_or_else(|| format!("{century}{text}"), |date| date.to_string()),
        );
        date.iter_mut().for_each(|date| {
            date.year = date.year.or_else(|| dates::year_in(&text_at(row, header.year)))
        });
        cells.push(Typed { line: row.line, text, date });
    }
    cells
}

fn short_date() -> &'static regex::Regex {
    pattern!(r"^([0-9]{2})[-/.][0-9]{1,2}[-/.]([0-9]{1,2})\b")
}

/// "24.03.05" starts with its year if the header says so, or if its last number changes most.
fn is_year_first(hint: &str, texts: impl Iterator<Item = String>) -> bool {
    let ends = texts.filter_map(|text| {
        short_date().captures(&text).map(|found| (found[1].to_owned(), found[2].to_owned()))
    });
    let (firsts, lasts): (BTreeSet<String>, BTreeSet<String>) = ends.unzip();
    pattern!(r"(?i)\byy\W?mm").is_match(hint) || lasts.len() >= 3 && lasts.len() > 2 * firsts.len()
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
