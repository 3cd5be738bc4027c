//! The answers to a Google Form, in which members suggest papers or vote for them.

use std::collections::BTreeSet;

use super::row::Row;
use crate::config::Column;
use crate::read::input::Options;
use crate::read::schedule::cell::Cell;
use crate::read::schedule::decided::{Decided, Reason};
use crate::read::schedule::{labels, words};
use crate::text::{pattern, vocabulary};

/// Whether a header is that of a form's answers. One that asks for a date fills a schedule.
pub fn is_form(headers: &[String], options: &Options) -> bool {
    let Some((first, questions)) = headers.split_first() else { return false };
    let asks_date = |question: &String| {
        labels::of_header(question, options).is_some_and(|meaning| meaning.value == Column::Date)
    };
    words::FORM_STAMPS.contains(&vocabulary::folded(first).as_str())
        && labels::mapped(first, options).is_none()
        && !questions.iter().any(asks_date)
}

/// What each column holds. `None` for a form that asks something else, such as how a talk was.
pub fn columns(headers: &[String], options: &Options) -> Option<Vec<Decided<Column>>> {
    let looks_back = pattern!(
        r"(?i)\b(?:feedback|rate|rating|how (?:was|did)|did you|attend\w*|score|grade|student (?:id|number))\b"
    );
    let is_open = |question: &&String| labels::mapped(question, options).is_none();
    if headers.iter().filter(is_open).any(|question| looks_back.is_match(question)) {
        return None;
    }
    let mut columns = vec![Reason::Label.gives(Column::Stamp)];
    for question in &headers[1..] {
        columns.push(match (labels::mapped(question, options), meaning(question, options)) {
            (Some(setting), _) => setting,
            (None, Some(column)) => Reason::Label.gives(column),
            (None, None) => Reason::Default.gives(Column::Ignore),
        });
    }
    // A vote is secret, where a suggestion has its proposer.
    let is_vote = columns.iter().any(|column| column.value == Column::Choice);
    for column in columns.iter_mut().filter(|column| column.because != Reason::Setting) {
        if is_vote && column.value == Column::Proposer {
            column.value = Column::Voter;
        }
    }
    let subjects = [Column::Choice, Column::Paper, Column::Title, Column::Link];
    columns.iter().any(|column| subjects.contains(&column.value)).then_some(columns)
}

/// Questions are whole sentences, so their length does not speak against a word in them.
fn meaning(question: &str, options: &Options) -> Option<Column> {
    let folded = vocabulary::folded(question);
    let asks_choice = words::VOTES.is_in(&folded)
        || pattern!(r"\b(?:choose|choice|pick|prefer|select|tick|that apply)\b").is_match(&folded);
    let asks_other = pattern!(r"\b(?:days?|times?|slots?|rooms?|food|pizza|snacks?|when)\b");
    // A grid has a column for each of its rows, which it names in square brackets.
    if question.ends_with(']') || folded.is_empty() {
        None
    } else if pattern!(r"\b(?:e ?mail|username)\b").is_match(&folded) {
        Some(Column::Voter)
    } else if words::PRIVATE.is_in(&folded) && !folded.contains("present")
        || labels::says_private(question, Column::Reason)
    {
        Some(Column::Ignore)
    } else if let Some(backing) = labels::of_backing(question, options) {
        Some(if backing.value == Column::Votes { Column::Choice } else { backing.value })
    } else if pattern!(r"^(?:would|will|do|are|can|could|have|is) ").is_match(&folded) {
        None
    } else if asks_choice && (words::PAPER.is_in(&folded) || !asks_other.is_match(&folded)) {
        Some(Column::Choice)
    } else if words::LINK.is_in(&folded) && !words::TITLE.is_in(&folded) {
        Some(Column::Link)
    } else if words::AUTHORS.is_in(&folded) && !words::TITLE.is_in(&folded) {
        Some(Column::Authors)
    } else if words::PAPER.is_in(&folded) || folded.contains("we read") {
        Some(Column::Paper)
    } else if labels::PERSON.is_in(&folded)
        || words::PROPOSER.is_in(&folded)
        || folded == "who are you"
    {
        Some(Column::Proposer)
    } else {
        let column = labels::of_header(question, options)?.value;
        matches!(column, Column::Title | Column::Topics | Column::Description).then_some(column)
    }
}

/// Parts the boxes that someone ticked. Forms join them by semicolons, and Sheets by commas.
pub struct Choices {
    /// The answers that stand alone in some cell. Titles have commas too, but these are whole.
    whole: BTreeSet<String>,
}

impl Choices {
    pub fn new(rows: &[&Row], columns: &[Column]) -> Self {
        let mut answers = BTreeSet::new();
        for row in rows {
            for (cell, column) in row.cells.iter().zip(columns) {
                if *column == Column::Choice {
                    answers.extend(cell.to_typed().split(';').map(|part| part.trim().to_owned()));
                }
            }
        }
        // What is left beside a whole answer is one too.
        let mut choices = Self { whole: answers.clone() };
        for _ in 0..2 {
            let found: Vec<String> = answers.iter().flat_map(|text| choices.part(text)).collect();
            choices.whole.extend(found);
        }
        choices
    }

    pub fn of(&self, cell: &Cell) -> Vec<Cell> {
        let typed = cell.to_typed();
        let parts = typed.split(';').flat_map(|answer| self.part(answer.trim()));
        parts.map(|part| Cell::typed(&part)).filter(|cell| !cell.is_empty()).collect()
    }

    fn part(&self, answer: &str) -> Vec<String> {
        /// No one ticks more boxes.
        const MOST: usize = 100;
        let mut parts = Vec::new();
        let mut start = 0;
        for (at, _) in answer.match_indices(", ").take(MOST) {
            let (head, rest) = (&answer[start..at], &answer[at + 2..]);
            let ends_in_link = pattern!(r"(?:://|\b10\.[0-9]+/)\S+$").is_match(head);
            let mut ends =
                rest.match_indices(", ").take(MOST).map(|(end, _)| end).chain([rest.len()]);
            let is_beside_whole =
                self.whole.contains(head) || ends.any(|end| self.whole.contains(&rest[..end]));
            if ends_in_link || is_beside_whole && !rest.starts_with(char::is_lowercase) {
                parts.push(head.to_owned());
                start = at + 2;
            }
        }
        parts.push(answer[start..].to_owned());
        parts
    }
}
