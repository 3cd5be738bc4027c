//! Tells a table's header from its other rows, and finds what each column holds.

use super::row::{Row, RowKind};
use super::{form, library};
use crate::config::Column;
use crate::ident::{ArxivId, Doi};
use crate::phrase::dates;
use crate::read::input::Options;
use crate::read::schedule::decided::{Decided, Reason};
use crate::read::schedule::labels;
use crate::text::vocabulary;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Holds {
    Schedule,
    Suggestions,
    /// A bibliography: one record a row.
    Library,
}

#[derive(Clone, Debug)]
pub struct Header {
    pub columns: Vec<Column>,
    /// Why each column has its meaning.
    reasons: Vec<Reason>,
    pub holds: Holds,
    /// The headers of the date and time columns, which may name a year or a zone.
    pub hint: String,
}

/// How many rows below a header are looked at, where the header alone does not decide.
const SAMPLE: usize = 30;

impl Header {
    /// `below` are the rows that follow.
    pub fn read(row: &Row, below: &[Row], options: &Options) -> Option<Self> {
        if row.kind == RowKind::Heading || row.kind != RowKind::First && row.filled().count() < 2 {
            return None;
        }
        let texts: Vec<String> = row.cells.iter().map(|cell| cell.text()).collect();
        if form::is_form(&texts, options) {
            return Some(Self::of_form(&form::columns(&texts, options)?));
        }
        if texts.iter().any(|text| is_data(text)) {
            return None;
        }
        let mut named: Vec<Option<Decided<Column>>> = Vec::new();
        for text in &texts {
            named.push(
                labels::of_backing(text, options).or_else(|| labels::of_header(text, options)),
            );
        }
        let labels: Vec<String> = texts.iter().map(|text| vocabulary::folded(text)).collect();
        let mut columns: Vec<Option<Column>> =
            named.iter().map(|meaning| meaning.map(|meaning| meaning.value)).collect();
        let aside = [Column::Venue, Column::Published, Column::Reason];
        let known = columns.iter().flatten().filter(|column| !aside.contains(column)).count();
        if known == 0 {
            return None;
        }
        let is_library = row.kind == RowKind::Plain && library::is_header(&labels, &columns);
        // "Version | Date | Description | By" is a changelog: too little in it is known for sure.
        let is_vague = row.filled().count() > known + 1
            && !columns
                .iter()
                .flatten()
                .any(|column| *column != Column::Date && is_telling(*column));
        apply_fallbacks(&mut columns, &labels, below);
        let mut header = Self {
            columns: Vec::new(),
            reasons: Vec::new(),
            holds: Holds::Library,
            hint: String::new(),
        };
        for (column, named) in columns.into_iter().zip(named) {
            header.columns.push(column.unwrap_or(Column::Ignore));
            header.reasons.push(match (named, column) {
                (Some(named), _) => named.because,
                (None, Some(_)) => Reason::Neighbour,
                (None, None) => Reason::Default,
            });
        }
        separate_topics(&mut header.columns, &labels);
        if !is_library {
            header.holds = header.what_it_holds(is_vague, below)?;
            header.find_year_and_private(&labels);
        }
        for (text, column) in texts.iter().zip(&header.columns) {
            if matches!(column, Column::Date | Column::Time) {
                header.hint += &format!("{text} ");
            }
        }
        Some(header)
    }

    fn of_form(meanings: &[Decided<Column>]) -> Self {
        Self {
            columns: meanings.iter().map(|meaning| meaning.value).collect(),
            reasons: meanings.iter().map(|meaning| meaning.because).collect(),
            holds: Holds::Suggestions,
            hint: String::new(),
        }
    }

    /// Gives a column the meaning that its table's surroundings lend it.
    pub fn name_column(&mut self, at: usize, meaning: Column) {
        (self.columns[at], self.reasons[at]) = (meaning, Reason::Neighbour);
    }

    pub fn position(&self, wanted: Column) -> Option<usize> {
        self.columns.iter().position(|column| *column == wanted)
    }

    pub fn meaning(&self, at: usize) -> Decided<Column> {
        self.reasons[at].gives(self.columns[at])
    }

    /// How many of its columns speak for a schedule.
    pub fn telling_columns(&self) -> usize {
        // Votes tell only beside papers, and so not of a table with dates.
        let are_votes = |column| column == Column::Votes && self.holds == Holds::Suggestions;
        self.columns.iter().filter(|column| is_telling(**column) || are_votes(**column)).count()
    }

    fn has(&self, wanted: &[Column]) -> bool {
        self.columns.iter().any(|column| wanted.contains(column))
    }

    fn what_it_holds(&self, is_vague: bool, below: &[Row]) -> Option<Holds> {
        let has_subject = self.has(&[
            Column::Presenter,
            Column::Title,
            Column::Paper,
            Column::Link,
            Column::Pmid,
        ]);
        if self.has(&[Column::Date]) {
            return (has_subject && !is_vague).then_some(Holds::Schedule);
        }
        let suggests = self.has(&[Column::Paper, Column::Pmid])
            || self.has(&[Column::Title, Column::Link])
                && (self.has(&[Column::Proposer, Column::Votes]) || links_to_papers(below));
        suggests.then_some(Holds::Suggestions)
    }

    /// A Year column beside the dates, and the Private column of a calendar's CSV export.
    fn find_year_and_private(&mut self, labels: &[String]) {
        let date = self.position(Column::Date).unwrap_or(0);
        for (at, label) in labels.iter().enumerate() {
            if self.columns[at] != Column::Ignore {
                continue;
            }
            if label == "year" && at <= date + 1 {
                (self.columns[at], self.reasons[at]) = (Column::Year, Reason::Label);
            } else if label == "private" {
                (self.columns[at], self.reasons[at]) = (Column::Private, Reason::Label);
            }
        }
    }
}

/// Rosters and bibliographies have affiliations, authors and years too.
fn is_telling(column: Column) -> bool {
    !matches!(
        column,
        Column::Ignore
            | Column::Affiliation
            | Column::Authors
            | Column::Venue
            | Column::Published
            | Column::Year
            | Column::Private
            | Column::Join
            | Column::HomePage
            | Column::Host
            | Column::Votes
            | Column::Reason
    )
}

/// Whether a cell is too long for a header, or is a date.
fn is_data(text: &str) -> bool {
    (text.len() > 120 || dates::find(text).is_some()) && !text.to_lowercase().contains("date")
}

fn sample(below: &[Row]) -> impl Iterator<Item = &Row> {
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

fn apply_fallbacks(columns: &mut [Option<Column>], labels: &[String], below: &[Row]) {
    for (column, words) in labels::FALLBACKS {
        let is_needless = columns.contains(&Some(column))
            || column == Column::Room && columns.contains(&Some(Column::Paper))
            || column != Column::Date && !columns.contains(&Some(Column::Date));
        if is_needless {
            continue;
        }
        for at in 0..columns.len() {
            let is_free = columns[at].is_none()
                || column == Column::Date && columns[at] == Some(Column::Time);
            if is_free
                && words.is_in(&labels[at])
                && (column != Column::Date || holds_dates(below, at))
            {
                columns[at] = Some(column);
                break;
            }
        }
    }
    let has_date = columns.contains(&Some(Column::Date));
    let lacks_title = labels.first().is_some_and(|first| first == "name")
        && columns.contains(&Some(Column::Presenter))
        && !columns.contains(&Some(Column::Title))
        && !columns.contains(&Some(Column::Paper));
    for (column, label) in columns.iter_mut().zip(labels) {
        match (*column, label.as_str()) {
            (None, "when" | "start") => *column = Some(Column::Time),
            // Notion calls the column of its pages' titles "Name".
            (None, "name") if lacks_title => *column = Some(Column::Title),
            (None, "host" | "hosts" | "hosted by" | "invited by") if has_date => {
                *column = Some(Column::Host)
            }
            (None, "venue") => *column = Some(Column::Venue),
            (None, "description") => *column = Some(Column::Description),
            (None, "theme") => *column = Some(Column::Topics),
            _ => {}
        }
    }
}

/// Beside a "Title", a "Topic" is the area that the title belongs to.
fn separate_topics(columns: &mut [Column], labels: &[String]) {
    let titles: Vec<usize> =
        (0..columns.len()).filter(|at| columns[*at] == Column::Title).collect();
    if let [first, second] = titles[..]
        && let Some(topic) = [first, second].into_iter().find(|at| labels[*at].starts_with("topic"))
    {
        columns[topic] = Column::Topics;
    }
}

fn links_to_papers(below: &[Row]) -> bool {
    for cell in sample(below).flat_map(|row| &row.cells) {
        let text = cell.with_addresses();
        if ArxivId::find(&text).is_some() || Doi::find(&text).is_some() {
            return true;
        }
    }
    false
}
