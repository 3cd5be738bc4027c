//! The answers to a Google Form, in which members suggest papers or vote for them.

use crate::config::Column;
use crate::read::input::Options;
use crate::read::schedule::decided::{Decided, Reason};
use crate::read::schedule::{labels, words};
use crate::text::{pattern, vocabulary};

/// Whether a header is that of a form's answers. One that asks for a date fills a schedule.
pub fn is_form(headers: &[String], options: &Options) -> bool {
    let Some((first, questions)) = headers.split_first() else { return false };
    words::FORM_STAMPS.contains(&vocabulary::folded(first).as_str())
        && labels::mapped(first, options).is_none()
        && !questions.iter().any(|question| asks_date(question, options))
}

fn asks_date(question: &str, options: &Options) -> bool {
    labels::of_header(question, options).is_some_and(|meaning| meaning.value == Column::Date)
}

/// What each column holds. `None` for a form that asks something else, such as how a talk was.
pub fn columns(headers: &[String], options: &Options) -> Option<Vec<Decided<Column>>> {
    let looks_back = pattern!(
        r"(?i)\b(?:feedback|rate|rating|how (?:was|did)|did you|attend\w*|score|grade|student (?:id|number))\b"
    );
    for question in headers {
        if labels::mapped(question, options).is_none() && looks_back.is_match(question) {
            return None;
        }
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
    if columns.iter().any(|column| column.value == Column::Choice) {
        for column in &mut columns {
            if column.value == Column::Proposer && column.because != Reason::Setting {
                column.value = Column::Voter;
            }
        }
    }
    let subjects = [Column::Choice, Column::Paper, Column::Title, Column::Link];
    columns.iter().any(|column| subjects.contains(&column.value)).then_some(columns)
}

/// Questions are whole sentences, so their length does not speak against a word in them.
fn meaning(question: &str, options: &Options) -> Option<Column> {
    let folded = vocabulary::folded(question);
    let is_yes_or_no = pattern!(r"^(?:would|will|do|are|can|could|have|is) ").is_match(&folded);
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
    } else if is_yes_or_no {
        None
    } else if asks_for_vote(&folded) {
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

/// "Which paper do you prefer?", but not "Pick a day".
fn asks_for_vote(folded: &str) -> bool {
    let asks_choice = words::VOTES.is_in(folded)
        || pattern!(r"\b(?:choose|choice|pick|prefer|select|tick|that apply)\b").is_match(folded);
    let other_things = pattern!(r"\b(?:days?|times?|slots?|rooms?|food|pizza|snacks?|when)\b");
    asks_choice && (words::PAPER.is_in(folded) || !other_things.is_match(folded))
}
