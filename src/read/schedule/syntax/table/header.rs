//! Tells a table's header from its other rows, and finds what each column holds.

use std::sync::Arc;

use super::columns::{
    apply_fallbacks, changes_often, check_against_values, choose_date_column, has_marks,
    holds_meeting_days, links_to_papers, name_leftovers, sample, separate_topics,
    starts_with_dates,
};
use super::row::{Row, RowKind};
use super::{form, library};
use crate::phrase::{dates, status};
use crate::privacy::marks;
use crate::read::input::Options;
use crate::read::meaning::Meaning;
use crate::read::schedule::decided::{Decided, Reason};
use crate::read::schedule::meanings::labels;
use crate::text::vocabulary;

/// What a table is a list of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Holds {
    Schedule,
    /// Dated rows under headers that do not tell whether they are meetings.
    Dates,
    Suggestions,
    /// A bibliography: one record a row.
    Library,
}

/// What a header row says of its table.
#[derive(Clone, Debug)]
pub struct Header {
    /// What each column is called.
    pub labels: Vec<Arc<str>>,
    /// What each column means.
    pub columns: Vec<Meaning>,
    /// Why each column has its meaning.
    reasons: Vec<Reason>,
    pub holds: Holds,
    /// The column that has the date beside something else, such as the presenter.
    pub date_within: Option<usize>,
    /// The headers of the date and time columns, which may name a year or a zone.
    pub hint: String,
}

/// A cell with more bytes is no header.
const HEADER_BYTES: usize = 120;

impl Header {
    /// `None` for a row that is no header of a known kind. `below` are the rows that follow.
    pub fn read(row: &Row, below: &[Row], options: &Options) -> Option<Self> {
        if row.kind == RowKind::Heading || row.kind != RowKind::First && row.filled().count() < 2 {
            return None;
        }
        let texts: Vec<String> = row.cells.iter().map(|cell| cell.text()).collect();
        let is_form = form::is_form(&texts, options);
        let header = if is_form && !form::fills_schedule(&texts, options) {
            Self::of_form(&form::columns(&texts, options)?)
        } else if is_form {
            // The "Start time" of an answer is not that of its talk.
            let mut questions = texts.clone();
            for question in questions.iter_mut().filter(|question| form::is_makers_column(question))
            {
                question.clear();
            }
            Self::of_labels(row, &questions, below, options)?
        } else if texts.iter().any(|text| is_data(text)) {
            return None;
        } else {
            Self::of_labels(row, &texts, below, options)?
        };
        Some(Self { labels: texts.into_iter().map(Arc::from).collect(), ..header })
    }

    /// For a table whose headers are unknown or missing, but that has a column of meeting days.
    /// `rows` start with its first. Returns whether that one is a header.
    pub fn by_values(rows: &[Row], options: &Options) -> Option<(Self, bool)> {
        let (first, below) = rows.split_first()?;
        let date = (0..first.cells.len()).find(|at| holds_meeting_days(below, *at))?;
        let is_header = dates::find(&first.cells[date].text()).is_none();
        let mut texts = vec![String::new(); first.cells.len()];
        if is_header {
            texts = first.cells.iter().map(|cell| cell.text()).collect();
        }
        let mut named: Vec<_> = texts.iter().map(|text| labels::of_header(text, options)).collect();
        let is_other_date = named[date].is_some_and(|meaning| {
            matches!(
                meaning.value,
                Meaning::Ignore
                    | Meaning::Published
                    | Meaning::Proposer
                    | Meaning::Venue
                    | Meaning::Paper
                    | Meaning::Link
            ) || meaning.value == Meaning::Title && !starts_with_dates(below, date)
        });
        if is_other_date
            || form::is_form(&texts, options)
            || sample(below).all(|row| row.filled().count() < 2)
        {
            return None;
        }
        let is_shared = named[date]
            .is_some_and(|meaning| !matches!(meaning.value, Meaning::Date | Meaning::Time));
        if !is_shared {
            named[date] = Some(Reason::Content.gives(Meaning::Date));
        }
        let columns: Vec<_> =
            named.iter().map(|meaning| meaning.map(|meaning| meaning.value)).collect();
        let mut header = Self::with_reasons(&columns, &named);
        header.find_year_and_marks(
            &texts.iter().map(|text| vocabulary::folded(text)).collect::<Vec<_>>(),
            below,
        );
        let hint = texts[date].clone();
        let labels = texts.into_iter().map(Arc::from).collect();
        Some((
            Self {
                labels,
                holds: Holds::Dates,
                hint,
                date_within: is_shared.then_some(date),
                ..header
            },
            is_header,
        ))
    }

    /// For a table with no header, whose dates stand in rows of their own.
    pub fn unlabelled(width: usize) -> Self {
        let header = Self::with_reasons(&vec![None; width], &vec![None; width]);
        Self { labels: vec![Arc::from(""); width], holds: Holds::Dates, ..header }
    }

    /// For a table of talks with no date column, which takes its date from above.
    pub fn of_talks(row: &Row, below: &[Row], options: &Options) -> Option<Self> {
        let texts: Vec<String> = row.cells.iter().map(|cell| cell.text()).collect();
        let named: Vec<_> = texts
            .iter()
            .map(|text| {
                labels::of_backing(text, options).or_else(|| labels::of_header(text, options))
            })
            .collect();
        let mut columns: Vec<_> =
            named.iter().map(|meaning| meaning.map(|meaning| meaning.value)).collect();
        let has =
            |wanted: &[Meaning]| columns.iter().flatten().any(|column| wanted.contains(column));
        let is_of_talks = has(&[Meaning::Title, Meaning::Paper])
            && !has(&[Meaning::Date, Meaning::Proposer, Meaning::Votes]);
        if !is_of_talks || row.filled().count() < 2 || form::is_form(&texts, options) {
            return None;
        }
        let words: Vec<String> = texts.iter().map(|text| vocabulary::folded(text)).collect();
        if !has(&[Meaning::Presenter])
            && let Some(at) = words.iter().position(|label| labels::PERSON.has(label))
        {
            columns[at] = Some(Meaning::Presenter);
        }
        let mut header = Self::with_reasons(&columns, &named);
        header.find_year_and_marks(&words, below);
        Some(Self {
            labels: texts.into_iter().map(Arc::from).collect(),
            holds: Holds::Dates,
            ..header
        })
    }

    /// For a header whose `texts` are labels, and not a form's questions.
    fn of_labels(row: &Row, texts: &[String], below: &[Row], options: &Options) -> Option<Self> {
        let mut named: Vec<Option<Decided<Meaning>>> = Vec::new();
        for text in texts {
            named.push(
                labels::of_backing(text, options).or_else(|| labels::of_header(text, options)),
            );
        }
        let mut columns: Vec<Option<Meaning>> =
            named.iter().map(|meaning| meaning.map(|meaning| meaning.value)).collect();
        if count_known(&columns) == 0 {
            return None;
        }
        let labels: Vec<String> = texts.iter().map(|text| vocabulary::folded(text)).collect();
        let is_library = row.kind == RowKind::Plain && library::is_header(&labels, &columns);
        let is_vague = is_vague(row, &columns);
        check_against_values(&mut columns, texts, below, options);
        apply_fallbacks(&mut columns, &labels, below);
        choose_date_column(&mut columns, &labels, below);
        name_leftovers(&mut columns, &labels);
        let mut header = Self::with_reasons(&columns, &named);
        separate_topics(&mut header.columns, &labels);
        if !is_library {
            header.holds = header.what_it_holds(is_vague, below)?;
            header.find_year_and_marks(&labels, below);
        }
        for (text, column) in texts.iter().zip(&header.columns) {
            if matches!(column, Meaning::Date | Meaning::Time) {
                header.hint += &format!("{text} ");
            }
        }
        Some(header)
    }

    /// A library's header, until it is known to hold something else. `named` has the meanings that
    /// labels gave by themselves; any other in `columns` came from their neighbours.
    fn with_reasons(columns: &[Option<Meaning>], named: &[Option<Decided<Meaning>>]) -> Self {
        let mut header = Self {
            labels: Vec::new(),
            columns: Vec::new(),
            reasons: Vec::new(),
            holds: Holds::Library,
            hint: String::new(),
            date_within: None,
        };
        for (column, named) in columns.iter().zip(named) {
            header.columns.push(column.unwrap_or(Meaning::Ignore));
            header.reasons.push(match (named, column) {
                (Some(named), _) => named.because,
                (None, Some(_)) => Reason::Neighbour,
                (None, None) => Reason::Default,
            });
        }
        header
    }

    fn of_form(meanings: &[Decided<Meaning>]) -> Self {
        Self {
            labels: Vec::new(),
            columns: meanings.iter().map(|meaning| meaning.value).collect(),
            reasons: meanings.iter().map(|meaning| meaning.because).collect(),
            holds: Holds::Suggestions,
            hint: String::new(),
            date_within: None,
        }
    }

    /// Gives a column the meaning that its table's surroundings lend it.
    pub fn name_column(&mut self, at: usize, meaning: Meaning) {
        self.set(at, meaning, Reason::Neighbour);
    }

    fn set(&mut self, at: usize, meaning: Meaning, because: Reason) {
        self.columns[at] = meaning;
        self.reasons[at] = because;
    }

    /// The first column with this meaning.
    pub fn position(&self, wanted: Meaning) -> Option<usize> {
        self.columns.iter().position(|column| *column == wanted)
    }

    pub fn meaning(&self, at: usize) -> Decided<Meaning> {
        self.reasons[at].gives(self.columns[at])
    }

    /// How many of its columns speak for a schedule.
    pub fn telling_columns(&self) -> usize {
        // Votes tell only beside papers, and so not of a table with dates.
        let votes_tell = self.holds == Holds::Suggestions;
        self.columns
            .iter()
            .filter(|&&column| is_telling(column) || votes_tell && column == Meaning::Votes)
            .count()
    }

    fn has(&self, wanted: &[Meaning]) -> bool {
        self.columns.iter().any(|column| wanted.contains(column))
    }

    fn what_it_holds(&self, is_vague: bool, below: &[Row]) -> Option<Holds> {
        let has_subject = self.has(&[
            Meaning::Presenter,
            Meaning::Title,
            Meaning::Paper,
            Meaning::Link,
            Meaning::Pmid,
        ]);
        if self.has(&[Meaning::Date]) {
            return (has_subject && !is_vague).then_some(Holds::Schedule);
        }
        let suggests = self.has(&[Meaning::Paper, Meaning::Pmid])
            || self.has(&[Meaning::Title, Meaning::Link])
                && (self.has(&[Meaning::Proposer, Meaning::Votes]) || links_to_papers(below));
        suggests.then_some(Holds::Suggestions)
    }

    /// A Year column beside the dates, and columns such as "Hidden" or "Cancelled" that say yes or no of a row.
    fn find_year_and_marks(&mut self, labels: &[String], below: &[Row]) {
        let date = self.position(Meaning::Date).unwrap_or(0);
        for (at, label) in labels.iter().enumerate() {
            if self.columns[at] != Meaning::Ignore || self.reasons[at] == Reason::Setting {
                continue;
            }
            if label == "year" && changes_often(below, at) {
                self.set(at, Meaning::Published, Reason::Content);
            } else if label == "year" && at <= date + 1 {
                self.set(at, Meaning::Year, Reason::Label);
            } else if marks::is_label(label) && has_marks(below, at, label) {
                self.set(at, Meaning::Mark, Reason::Label);
            } else if status::is_label_of_cancelling(label) {
                self.set(at, Meaning::Status, Reason::Label);
            }
        }
    }
}

/// How many columns have a meaning, besides those that only add to another.
fn count_known(columns: &[Option<Meaning>]) -> usize {
    let aside = [Meaning::Venue, Meaning::Published, Meaning::Reason];
    columns.iter().flatten().filter(|column| !aside.contains(column)).count()
}

/// "Version | Date | Description | By" is a changelog: too little in it is known for sure.
fn is_vague(row: &Row, columns: &[Option<Meaning>]) -> bool {
    let has_unknowns = row.filled().count() > count_known(columns) + 1;
    let tells_besides_date =
        columns.iter().flatten().any(|column| *column != Meaning::Date && is_telling(*column));
    has_unknowns && !tells_besides_date
}

/// Whether a column speaks for a schedule. Rosters and bibliographies have affiliations, authors and years too.
fn is_telling(column: Meaning) -> bool {
    !matches!(
        column,
        Meaning::Ignore
            | Meaning::Affiliation
            | Meaning::Authors
            | Meaning::Venue
            | Meaning::Published
            | Meaning::Year
            | Meaning::Mark
            | Meaning::Join
            | Meaning::HomePage
            | Meaning::Host
            | Meaning::Votes
            | Meaning::Reason
    )
}

/// Whether a cell is too long for a header, or is a date.
fn is_data(text: &str) -> bool {
    (text.len() > HEADER_BYTES || dates::find(text).is_some())
        && (!text.to_lowercase().contains("date") || text.contains(": "))
}
