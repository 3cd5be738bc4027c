//! Whether an entry is a meeting, a break, a cancellation or a free slot.

use super::facts::{Facts, SUBJECT};
use super::titles;
use crate::model::{Agenda, Lead, Status};
use crate::phrase::status;
use crate::read::meaning::Meaning;
use crate::read::schedule::syntax::cell::Cell;
use crate::text::{extend_unique, is_among};

/// `aside` is what stands beside the date. A break keeps only its name of the agenda, and a
/// cancelled talk's title loses the word that said so.
pub fn of(facts: &Facts, aside: &str, agenda: &mut Agenda) -> Status {
    if let Some(name) = break_name(facts, aside) {
        *agenda = Agenda { title: titles::trim(&name).to_owned(), ..Agenda::default() };
        Status::Break
    } else if is_cancelled(facts, aside) {
        for text in facts.texts(&[Meaning::Presenter, Meaning::Title]) {
            extend_unique(
                &mut agenda.remarks,
                status::reason_for_cancelling(&text).map(str::to_owned),
            );
        }
        for text in facts.texts(&[Meaning::Status]).filter(|text| text.contains(' ')) {
            extend_unique(&mut agenda.remarks, [text]);
        }
        agenda.cancelling_title = cancelling_title(facts, aside);
        agenda.title = status::without_cancellation(&agenda.title);
        Status::Cancelled
    } else if agenda.title.is_empty() && agenda.presenters.is_empty() && agenda.papers.is_empty() {
        Status::Open
    } else {
        Status::Scheduled
    }
}

/// Whether a session has someone to lead it, or asks for one. `has_place` says that the listing has
/// a label for presenters.
pub fn lead(facts: &Facts, has_place: bool) -> Lead {
    let mut lead = if has_place { Lead::Blank } else { Lead::Unstated };
    for fact in facts.of(&[Meaning::Presenter]).filter(|fact| !fact.value.is_struck) {
        let text = fact.value.text();
        if !status::is_placeholder(&text) || is_among(&text, "none nobody n/a") {
            return Lead::Settled;
        }
        lead = if text.contains(char::is_alphabetic) || text == "?" {
            Lead::Wanted
        } else {
            Lead::Blank
        };
    }
    lead
}

/// Whether an entry is a break, whatever stands beside its date.
pub fn is_of_break(facts: &Facts) -> bool {
    break_name(facts, "").is_some()
}

/// What the break is called, if the entry is one.
fn break_name(facts: &Facts, aside: &str) -> Option<String> {
    let mut main =
        facts.texts(&[Meaning::Presenter, Meaning::Title, Meaning::Paper, Meaning::Status]);
    let has_presenter = facts.texts(&[Meaning::Presenter]).any(|text| is_content(&text));
    let is_off = |text: &String| {
        status::says_no_meeting(text) && !(has_presenter && status::says_no_paper(text))
    };
    if let Some(stated) = main.find(is_off) {
        return Some(stated);
    }
    // Beside "BREAK" in the presenter's place, a title gives the reason.
    let mut leads = facts.texts(&[Meaning::Presenter]);
    if let Some(word) = leads.find(|text| is_among(text, "break holiday")) {
        return Some(facts.texts(&[Meaning::Title]).find(|text| is_content(text)).unwrap_or(word));
    }
    let has_subject = facts.texts(SUBJECT).any(|text| is_content(&text))
        || facts.has(&[Meaning::Link, Meaning::Pmid]);
    let aside = aside.trim_matches(|c: char| !c.is_alphanumeric());
    if status::says_no_meeting(aside) || is_break(aside) && !has_presenter && !has_subject {
        return Some(aside.to_owned());
    }
    if has_subject {
        return None;
    }
    let as_presenter = facts
        .texts(&[Meaning::Presenter, Meaning::Status])
        .find(|text| is_break(text) || status::is_excuse(text));
    if as_presenter.is_some() || has_presenter {
        return as_presenter;
    }
    facts
        .texts(&[Meaning::Title, Meaning::Paper, Meaning::Notes, Meaning::Room, Meaning::Time])
        .find(|text| is_break(text))
        // What an unknown column says is not published.
        .or(facts
            .texts(&[Meaning::Unknown])
            .any(|text| status::says_no_meeting(&text))
            .then(String::new))
}

fn is_break(text: &str) -> bool {
    status::says_no_meeting(text) || status::names_holiday(text)
}

fn is_content(text: &str) -> bool {
    !is_break(text) && !status::is_placeholder(text)
}

fn is_cancelled(facts: &Facts, aside: &str) -> bool {
    const TELLING: &[Meaning] = &[
        Meaning::Presenter,
        Meaning::Title,
        Meaning::Paper,
        Meaning::Status,
        Meaning::Notes,
        Meaning::Room,
        Meaning::Time,
    ];
    is_struck_out(facts)
        || status::says_cancelled(aside.trim())
        || facts.texts(&[Meaning::Unknown]).any(|text| is_among(&text, "cancelled canceled"))
        || facts.texts(&[Meaning::Notes]).any(|text| status::calls_meeting_off(&text))
        || facts.of(TELLING).any(|fact| says_cancelled(&fact.value))
}

/// An entry's subject, if that may be a title and nothing else cancels the entry.
fn cancelling_title(facts: &Facts, aside: &str) -> Option<String> {
    let title = facts.texts(SUBJECT).find(|text| status::opens_title(text))?;
    let mut rest = facts.clone();
    rest.0.retain(|fact| fact.value.text() != title || fact.value.is_struck);
    if is_cancelled(&rest, aside) { None } else { Some(title) }
}

/// A paper's own title cancels nothing.
fn says_cancelled(cell: &Cell) -> bool {
    let mut rest = cell.clone();
    for part in &mut rest.parts {
        if part.link.as_deref().is_some_and(|link| titles::is_own_title(&part.text, link)) {
            part.text = "a paper".to_owned();
        }
    }
    status::says_cancelled(&rest.text())
}

/// Whether an entry's date or its subject is struck out, and not only a name or one of its papers.
pub fn is_struck_out(facts: &Facts) -> bool {
    are_struck(facts, &[Meaning::Date])
        || are_struck(facts, SUBJECT)
        || are_struck(facts, &[Meaning::Presenter, Meaning::Title, Meaning::Paper])
}

fn are_struck(facts: &Facts, meanings: &[Meaning]) -> bool {
    facts.has(meanings) && facts.of(meanings).all(|fact| fact.value.is_struck)
}
