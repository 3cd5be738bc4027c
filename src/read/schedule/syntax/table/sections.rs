//! Cuts a file's rows into runs that share a header and a term.

use super::header::{Header, Holds};
use super::row::{Row, RowKind};
use crate::phrase::{dates, times};
use crate::read::input::Options;
use crate::read::meaning::{FormPart, Meaning};
use crate::read::schedule::syntax::cell::Cell;
use crate::read::schedule::values::titles;
use crate::read::schedule::when::{date_in_line, years};
use crate::text::{fold, listed};

/// Among how many of a file's first rows its title may stand.
const TITLE_ROWS: usize = 5;

/// The most words in a cell of a header that stands inside a table.
const HEADER_WORDS: usize = 4;

/// More words in a date's column are an announcement, even with a date among them.
const DATE_WORDS: usize = 6;

/// A run of rows under one header, in one term.
pub struct Section<'a> {
    pub header: Header,
    pub header_row: &'a Row,
    /// The last heading or banner above it that names a year.
    pub term: String,
    /// The nearest heading above it.
    pub heading: String,
    /// The date of all its rows, if a heading or a banner gives it.
    pub date_above: Option<Cell>,
    pub rows: Vec<&'a Row>,
}

impl<'a> Section<'a> {
    fn new(header: Header, header_row: &'a Row, term: &str, heading: &str) -> Self {
        Self {
            header,
            header_row,
            term: term.to_owned(),
            heading: heading.to_owned(),
            date_above: None,
            rows: Vec::new(),
        }
    }
}

/// Rows that stand under no known header are in no section.
pub fn find<'a>(rows: &'a [Row], options: &Options) -> Vec<Section<'a>> {
    let mut sections = find_any(rows, options);
    sections.retain(|section| section.header.holds != Holds::Dates);
    sections
}

/// As [`find`], with the tables that are known only by their dates.
pub fn find_any<'a>(rows: &'a [Row], options: &Options) -> Vec<Section<'a>> {
    let mut sections: Vec<Section> = Vec::new();
    let mut term = String::new();
    let mut heading = String::new();
    // Whether the last table was a section, so that rows without a header may go on with it.
    let mut can_resume = false;
    // Whether nothing has ended the last section.
    let mut is_open = false;
    // Whether the table has had a header of its own, as one in Markdown or HTML does.
    let mut has_own_header = false;
    for (index, row) in rows.iter().enumerate() {
        match row.kind {
            RowKind::Plain => {}
            RowKind::Resumed => is_open = can_resume,
            RowKind::Heading => is_open = false,
            RowKind::First => {
                can_resume = false;
                is_open = false;
                has_own_header = row.filled().count() > 1;
            }
        }
        let Some(first) = row.filled().next() else { continue };
        let open = if is_open { sections.last() } else { None };
        if open.is_none()
            && may_start_table(rows, index)
            && let Some(section) = without_known_dates(&rows[index..], &term, &heading, options)
        {
            sections.push(section);
            can_resume = true;
            is_open = true;
        } else if let Some(open) = open.filter(|open| open.date_above.is_some())
            && let Some(date) = banner_date(row)
        {
            let section = Section::new(open.header.clone(), open.header_row, &term, &heading);
            sections.push(Section { date_above: Some(date), ..section });
        } else if let Some(header) = Header::read(row, &rows[index + 1..], options)
            && starts_section(&header, row, open, has_own_header)
        {
            sections.push(Section::new(header, row, &term, &heading));
            can_resume = true;
            is_open = true;
        } else if open.is_some_and(|section| starts_other_table(row, &section.header)) {
            can_resume = false;
            is_open = false;
        } else if let Some(open) = open
            && !is_banner(row, &open.header)
        {
            if open.term != term {
                sections.push(Section::new(open.header.clone(), open.header_row, &term, &heading));
            }
            if let Some(section) = sections.last_mut() {
                section.rows.push(row);
            }
        } else {
            // Outside a schedule, only a title row counts: other tables have years of their own.
            let text = row.filled().map(Cell::text).collect::<Vec<_>>().join(" ");
            let is_at_top = sections.is_empty() && index < TITLE_ROWS;
            let is_title = open.is_some() || is_at_top || row.filled().all(|cell| cell == first);
            if is_title && years::starts_term(&text, &term) {
                term.clone_from(&text);
            }
            if row.kind == RowKind::Heading {
                heading = text;
            }
        }
    }
    sections
}

/// A table with no header for its dates. They stand in some column, in the heading above, or in rows
/// of their own.
fn without_known_dates<'a>(
    rows: &'a [Row],
    term: &str,
    heading: &str,
    options: &Options,
) -> Option<Section<'a>> {
    let (first, below) = rows.split_first()?;
    if let Some(known) = Header::read(first, below, options)
        && (known.holds != Holds::Suggestions
            || known.columns.iter().any(|column| {
                matches!(
                    column,
                    Meaning::Votes | Meaning::Proposer | Meaning::Form(FormPart::Stamp)
                )
            }))
    {
        return None;
    }
    // A title may stand above the header, in the table's first row.
    let has_header_below = (1..rows.len().min(3)).any(|at| {
        Header::read(&rows[at], &rows[at + 1..], options)
            .is_some_and(|header| header.telling_columns() >= 2)
    });
    if !has_header_below
        && let Some(date) = banner_date(first)
        && let Some(next) =
            below.first().filter(|next| next.kind == RowKind::Plain && banner_date(next).is_none())
    {
        let header = Header::unlabelled(next.cells.len());
        return Some(Section {
            date_above: Some(date),
            ..Section::new(header, first, term, heading)
        });
    }
    if has_header_below || first.filled().count() == 1 {
        return None;
    }
    let by_values = Header::by_values(rows, options);

    if let Some(header) = Header::of_talks(first, below, options) {
        let mut date_above = below.first().and_then(banner_date).or_else(|| only_date(heading));
        // With a time of day and speakers, a heading is a meeting's whatever else it says.
        let is_meeting =
            header.position(Meaning::Presenter).is_some() && times::find(heading).is_some();
        if date_above.is_none() && is_meeting && by_values.is_none() {
            date_above = date_in_line::anywhere(&Cell::plain(heading)).map(|dated| dated.date);
        }
        if date_above.is_some() {
            return Some(Section { date_above, ..Section::new(header, first, term, heading) });
        }
    }
    let (header, is_header) = by_values?;
    let mut section = Section::new(header, first, term, heading);
    section.rows.extend((!is_header).then_some(first));
    Some(section)
}

/// The date of a row that has nothing else.
fn banner_date(row: &Row) -> Option<Cell> {
    let first = row.filled().next().filter(|first| row.filled().all(|cell| cell == *first))?;
    only_date(&first.text())
}

/// The date of a heading that says no more, unlike "Ideas for March 17".
fn only_date(text: &str) -> Option<Cell> {
    let dated = date_in_line::anywhere(&Cell::plain(text))?;
    let is_alone = titles::is_generic(&dated.rest.text())
        || date_in_line::leading(&Cell::plain(text)).is_some();
    is_alone.then_some(dated.date)
}

/// Whether a row is the first of a table, or the first below a sheet's titles.
fn may_start_table(rows: &[Row], index: usize) -> bool {
    let is_title = |row: &Row| row.kind == RowKind::Heading || row.filled().count() < 2;
    match rows[index].kind {
        RowKind::Heading => false,
        RowKind::First | RowKind::Resumed => true,
        RowKind::Plain => !is_title(&rows[index]) && (index == 0 || is_title(&rows[index - 1])),
    }
}

/// A header of something else, such as the members' addresses below a schedule.
fn starts_other_table(row: &Row, header: &Header) -> bool {
    let is_header_word = listed!("table.of_members");
    let words = row.filled().filter(|cell| is_header_word.has(&fold::words(&cell.text()))).count();
    let has_date = header
        .position(Meaning::Date)
        .and_then(|at| dates::find(&row.cells.get(at)?.text()))
        .is_some();
    let is_library_or_form =
        header.holds == Holds::Library || header.position(Meaning::Form(FormPart::Stamp)).is_some();
    let filled = row.filled().count();
    !is_library_or_form && !has_date && filled >= 2 && 2 * words >= filled
}

/// Whether a row that reads as a header is one. Inside a table, a row of data may hold a header's
/// words: "Ida | Reading time".
fn starts_section(
    header: &Header,
    row: &Row,
    open: Option<&Section>,
    is_below_header: bool,
) -> bool {
    if row.kind == RowKind::First || header.position(Meaning::Form(FormPart::Stamp)).is_some() {
        return true;
    }
    let telling = header.telling_columns();
    let has_only_labels =
        telling >= 2 && 2 * telling > row.filled().count() && row.filled().all(is_terse);
    match open {
        Some(open) => open.header.holds != Holds::Library && has_only_labels,
        // "reading | links to papers" is a row of a table of folders.
        None if is_below_header && header.holds == Holds::Suggestions => has_only_labels,
        None => telling >= 2 || header.holds == Holds::Library,
    }
}

/// Whether a cell has only a few words and no link, as a label has.
fn is_terse(cell: &Cell) -> bool {
    cell.text().split(' ').count() <= HEADER_WORDS
        && cell.parts.iter().all(|part| part.link.is_none())
}

/// A row with one thing to say, which is neither a date nor a paper: "Summer break", "Fall 2025".
fn is_banner(row: &Row, header: &Header) -> bool {
    if header.holds == Holds::Library {
        return false;
    }
    let mut filled = row.cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty());
    let Some((at, cell)) = filled.next() else { return false };
    let column = header.columns.get(at);
    // More cells may follow only one in the date's column, and only in columns without a meaning.
    for (other, _) in filled {
        let has_meaning = header.columns.get(other).is_some_and(|other| *other != Meaning::Ignore);
        if has_meaning || column != Some(&Meaning::Date) {
            return false;
        }
    }
    let text = cell.text();
    if years::is_term(&text) {
        return true;
    }
    match column {
        Some(Meaning::Date) => {
            let is_date = dates::find(&text).is_some() || dates::from_serial(&text).is_some();
            !is_date || text.split(' ').count() > DATE_WORDS
        }
        Some(
            Meaning::Paper
            | Meaning::Title
            | Meaning::Link
            | Meaning::Pmid
            | Meaning::Form(FormPart::Choice),
        ) => false,
        _ => true,
    }
}
