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
        r"(?i)\b(?:feedback|rate|rating|how (?:was|did)|did you|attend(?:ed|ance)|score|grade|student (?:id|number))\b"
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
    // A vote is secret, and so is a name of which the form asks whether it may be shown.
    let asks_consent = pattern!(
        r"(?i)anonym|\b(?:show|publish|display|list|credit)\w* .*\bname|\bname\b.* (?:shown|published|displayed|listed|public)\b"
    );
    let is_secret = columns.iter().any(|column| column.value == Column::Choice)
        || headers.iter().any(|question| asks_consent.is_match(question));
    settle_names(&mut columns, is_secret);
    let subjects = [Column::Choice, Column::Paper, Column::Title, Column::Link];
    columns.iter().any(|column| subjects.contains(&column.value)).then_some(columns)
}

/// An answer has one proposer, so only the first question for a name counts.
fn settle_names(columns: &mut [Decided<Column>], is_secret: bool) {
    let mut is_first = true;
    for column in columns {
        if column.value == Column::Proposer && column.because != Reason::Setting {
            if is_secret {
                column.value = Column::Voter;
            } else if !is_first {
                *column = Reason::Default.gives(Column::Ignore);
            }
            is_first = false;
        }
    }
}

/// Questions are whole sentences, so their length does not speak against a word in them.
fn meaning(question: &str, options: &Options) -> Option<Column> {
    let folded = vocabulary::folded(question);
    let is_yes_or_no =
        pattern!(r"^(?:would|will|do|are|can|could|have|is|may|should|shall) ").is_match(&folded);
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
        match backing.value {
            Column::Votes => Some(Column::Choice),
            reason if is_about_paper(&folded) => Some(reason),
            _ => None,
        }
    } else if is_yes_or_no || names_another(&folded) {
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

/// "Why?" or "Why should we read it?", but not "Why do you want to join the group?".
fn is_about_paper(folded: &str) -> bool {
    let refers = pattern!(
        r"\b(?:it|this(?: one)?$|read\w*|suggest\w*|propos\w*|recommend\w*|cho[io]\w+|pick\w*)\b"
    );
    // Only English is told apart.
    let is_sentence = folded.starts_with("why ") && folded.split(' ').count() > 3;
    !is_sentence || words::PAPER.is_in(folded) || refers.is_match(folded)
}

/// "Your supervisor's name", "Name of your lab"
fn names_another(folded: &str) -> bool {
    let other = pattern!(
        r"\b(?:supervisors?|advis[eo]rs?|mentors?|managers?|pis?|labs?|teams?|institut\w+)\b"
    );
    other.is_match(folded)
        && labels::PERSON.is_in(folded)
        && !folded.starts_with("your name")
        && !folded.starts_with("name and")
}

/// "Which paper do you prefer?", but not "Pick a day".
fn asks_for_vote(folded: &str) -> bool {
    let asks_choice = words::VOTES.is_in(folded)
        || pattern!(r"\b(?:choose|choice|pick|prefer|select|tick|that apply)\b").is_match(folded);
    let other_things = pattern!(r"\b(?:days?|times?|slots?|rooms?|food|pizza|snacks?|when)\b");
    asks_choice && (words::PAPER.is_in(folded) || !other_things.is_match(folded))
}
