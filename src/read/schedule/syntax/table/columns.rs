//! Settles the columns that their own headers leave open, by the other headers and the rows below.

use super::row::{Row, RowKind};
use crate::ident::{ArxivId, Doi};
use crate::phrase::dates;
use crate::privacy::marks;
use crate::read::input::Options;
use crate::read::meaning::Meaning;
use crate::read::schedule::meanings::{labels, words};
use crate::read::schedule::syntax::cell::Cell;
use crate::read::schedule::values::facts::SUBJECT;
use crate::read::schedule::values::{keys, speakers, titles};
use crate::read::schedule::when::{date_in_line, date_order, rhythm};
use crate::text::tally::FEW;
use crate::text::{answers, vocabulary};

/// How many rows below a header are looked at, where the header alone does not decide.
const SAMPLE: usize = 30;

/// The first rows of a header's own table.
pub fn sample(below: &[Row]) -> impl Iterator<Item = &Row> {
    below.iter().take(SAMPLE).take_while(|row| row.kind == RowKind::Plain)
}

/// Whether a column has dates in it. That of an empty table may get some.
fn holds_dates(below: &[Row], at: usize) -> bool {
    for cell in sample(below).filter_map(|row| row.cells.get(at)) {
        if dates::find(&cell.text()).is_some() || dates::from_serial(&cell.text()).is_some() {
            return true;
        }
    }
    sample(below).next().is_none()
}

/// Whether a column only says what kind of meeting each is: "Talk", "Seminar".
fn holds_kinds(below: &[Row], at: usize) -> bool {
    let mut cells = sample(below)
        .filter_map(|row| row.cells.get(at))
        .filter(|cell| !cell.is_empty())
        .peekable();
    cells.peek().is_some() && cells.all(|cell| titles::is_generic(&cell.text()))
}

/// Whether most cells of a column are dates, and little else, that follow one another as meetings do.
pub fn holds_meeting_days(below: &[Row], at: usize) -> bool {
    /// A cell with more bytes only mentions its date.
    const LONGEST: usize = 80;
    let mut texts: Vec<String> =
        sample(below).filter_map(|row| Some(row.cells.get(at)?.text())).collect();
    texts.retain(|text| !text.is_empty());
    let filled = texts.len();
    texts.retain(|text| {
        dates::find(text).is_some_and(|date| text.len() <= LONGEST || date.span.start == 0)
    });
    let has_plain_date = texts.iter().any(|text| keys::holds_date(text));
    3 * texts.len() >= 2 * filled && has_plain_date && date_order::are_in_step(&texts)
}

pub fn starts_with_dates(below: &[Row], at: usize) -> bool {
    let cells: Vec<_> = sample(below).filter_map(|row| row.cells.get(at)).collect();
    2 * cells.iter().filter_map(|cell| date_in_line::leading(cell)).count() > cells.len()
}

/// Whether a column's year differs from that above it in most rows, though the dates keep a weekly step.
/// It is then the papers' year.
pub fn changes_often(below: &[Row], at: usize) -> bool {
    let years: Vec<i16> =
        sample(below).filter_map(|row| dates::year_in(&row.cells.get(at)?.text())).collect();
    let is_weekly = |column: usize| {
        let texts: Vec<String> =
            sample(below).filter_map(|row| Some(row.cells.get(column)?.text())).collect();
        date_order::are_weeks_apart(&texts)
    };
    rhythm::changes_often(&years) && (0..below[0].cells.len()).any(is_weekly)
}

/// Whether a column says yes or no of any row. "Published" may as well hold years, and "Draft" links.
pub fn has_marks(below: &[Row], at: usize, label: &str) -> bool {
    let mut cells = below.iter().filter_map(|row| row.cells.get(at)).map(|cell| cell.text());
    cells.any(|text| {
        answers::is_yes(&text) || answers::is_no(&text) || marks::hides_entry(label, &text)
    })
}

/// Whether the first rows hold an arXiv id or a DOI.
pub fn links_to_papers(below: &[Row]) -> bool {
    for cell in sample(below).flat_map(|row| &row.cells) {
        let text = cell.with_addresses();
        if ArxivId::find(&text).is_some() || Doi::find(&text).is_some() {
            return true;
        }
    }
    false
}

/// A label may mislead: "Talk" can head the talks' numbers, and "Slides/Paper" the papers. What
/// `[columns]` says holds all the same.
pub fn check_against_values(
    columns: &mut [Option<Meaning>],
    headers: &[String],
    below: &[Row],
    options: &Options,
) {
    for (at, header) in headers.iter().enumerate() {
        if labels::mapped(header, options).is_some() {
            continue;
        }
        let subjects = columns.iter().flatten().filter(|column| SUBJECT.contains(column)).count();
        match columns[at] {
            Some(Meaning::Title | Meaning::Paper)
                if subjects > 1 && holds_mostly(below, at, is_count) =>
            {
                columns[at] = None;
            }
            Some(Meaning::Slides)
                if subjects == 0
                    && words::PAPER.is_in(&vocabulary::folded(header))
                    && holds_mostly(below, at, titles::has_linked_title) =>
            {
                columns[at] = Some(Meaning::Paper);
            }
            _ => {}
        }
    }
}

/// Whether a column has enough values to tell, and two in three have some quality.
fn holds_mostly(below: &[Row], at: usize, has_it: fn(&Cell) -> bool) -> bool {
    let cells = sample(below).filter_map(|row| row.cells.get(at));
    let filled: Vec<&Cell> = cells.filter(|cell| !cell.is_empty()).collect();
    filled.len() >= FEW && 3 * filled.iter().filter(|cell| has_it(cell)).count() >= 2 * filled.len()
}

/// "07", "#7" or "7."
fn is_count(cell: &Cell) -> bool {
    let text = cell.text();
    text.len() <= 4 && vocabulary::is_number(text.trim_matches(['#', '.']))
}

/// Gives each meaning that the table still lacks to the first free column whose label could have it.
pub fn apply_fallbacks(columns: &mut [Option<Meaning>], labels: &[String], below: &[Row]) {
    for (column, words) in labels::FALLBACKS {
        if !is_lacking(column, columns, labels) {
            continue;
        }
        for at in 0..columns.len() {
            let is_free = columns[at].is_none()
                || column == Meaning::Date && columns[at] == Some(Meaning::Time);
            if is_free
                && words.is_in(&labels[at])
                && (column != Meaning::Presenter || labels::may_head_people(&labels[at]))
                && (column != Meaning::Date || holds_dates(below, at))
                && (column != Meaning::Title || !holds_kinds(below, at))
            {
                columns[at] = Some(column);
                break;
            }
        }
    }
}

/// Of several columns that could have the date, only that of the meetings keeps the meaning. A
/// "Date" may be a paper's, or only the weekday.
pub fn choose_date_column(columns: &mut [Option<Meaning>], labels: &[String], below: &[Row]) {
    let Some(first) = columns.iter().position(|column| *column == Some(Meaning::Date)) else {
        return;
    };
    // Beside "When", a "Paper date" is when the paper appeared.
    let is_when = |at: &usize| labels::WHEN.has(&labels[*at]) && holds_meeting_days(below, *at);
    if labels[first].contains("paper")
        && let Some(at) = (0..columns.len()).find(is_when)
    {
        (columns[first], columns[at]) = (None, Some(Meaning::Date));
        return;
    }
    for at in first + 1..columns.len() {
        let is_of_meeting = columns[at] == Some(Meaning::Date)
            && words::MEETINGS.is_in(&labels[at])
            && !words::MEETINGS.is_in(&labels[first]);
        let has_the_dates = matches!(columns[at], Some(Meaning::Date | Meaning::Time))
            && !holds_dates(below, first);
        if (is_of_meeting || has_the_dates) && holds_dates(below, at) {
            columns[first] = None;
            columns[at] = Some(Meaning::Date);
            return;
        }
    }
}

/// Whether a table has use for a column with this meaning. Without dates, it has use for no other.
fn is_lacking(column: Meaning, columns: &[Option<Meaning>], labels: &[String]) -> bool {
    for (own, label) in columns.iter().zip(labels) {
        // Beside "Chair", "Name" still heads the speakers.
        if *own == Some(column) && !speakers::is_of_chair(label) {
            return false;
        }
    }
    match column {
        Meaning::Date => true,
        Meaning::Room if columns.contains(&Some(Meaning::Paper)) => false,
        _ => columns.contains(&Some(Meaning::Date)),
    }
}

/// Labels that mean something only once the other columns are settled.
pub fn name_leftovers(columns: &mut [Option<Meaning>], labels: &[String]) {
    let has_date = columns.contains(&Some(Meaning::Date));
    let has_start = columns.iter().zip(labels).any(|(column, label)| {
        column.is_none() && label == "start" || *column == Some(Meaning::Time)
    });
    let lacks_title = labels.first().is_some_and(|first| first == "name")
        && columns.contains(&Some(Meaning::Presenter))
        && !columns.contains(&Some(Meaning::Title))
        && !columns.contains(&Some(Meaning::Paper));
    for (column, label) in columns.iter_mut().zip(labels) {
        match (*column, label.as_str()) {
            (None, "when" | "start") => *column = Some(Meaning::Time),
            (None, "end") if has_start => *column = Some(Meaning::Time),
            // Notion calls the column of its pages' titles "Name".
            (None, "name") if lacks_title => *column = Some(Meaning::Title),
            (None, "host" | "hosts" | "hosted by" | "invited by") if has_date => {
                *column = Some(Meaning::Host)
            }
            (None, "venue") => *column = Some(Meaning::Venue),
            (None, "description") => *column = Some(Meaning::Description),
            (None, "theme") => *column = Some(Meaning::Topics),
            _ => {}
        }
    }
}

/// Beside a "Title", a "Topic" is the area that the title belongs to.
pub fn separate_topics(columns: &mut [Meaning], labels: &[String]) {
    let titles: Vec<usize> =
        (0..columns.len()).filter(|at| columns[*at] == Meaning::Title).collect();
    if let [first, second] = titles[..]
        && let Some(topic) = [first, second].into_iter().find(|at| labels[*at].starts_with("topic"))
    {
        columns[topic] = Meaning::Topics;
    }
}
