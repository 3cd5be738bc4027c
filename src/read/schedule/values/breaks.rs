//! Finds the breaks that only their neighbours show to be breaks.

use std::sync::Arc;

use crate::model::{Agenda, Lead, Status};
use crate::phrase::status;
use crate::read::schedule::draft::Draft;
use crate::text::tally::FEW;

/// Where most entries have a presenter and a subject, or a linked paper, an entry that says only
/// "Enjoy the winter break" is no talk. Among bare titles, it could be one.
pub fn mark(drafts: &mut [Draft]) {
    let is_held = |draft: &&Draft| draft.status == Status::Scheduled && draft.date.typed.is_some();
    let held = drafts.iter().filter(is_held).count();
    let full = drafts.iter().filter(is_held).filter(|draft| is_full(draft)).count();
    if full < FEW || 2 * full < held {
        return;
    }
    for draft in drafts {
        let is_expected = draft.example.is_some() || draft.agenda.lead == Lead::Wanted;
        if !is_held(&&*draft) || is_full(draft) || is_expected {
            continue;
        }
        let words = only_words(&draft.agenda);
        if status::hints_at_break(&words) && draft.agenda.materials.is_empty() {
            draft.status = Status::Break;
            draft.agenda = Arc::new(Agenda { title: words, ..Agenda::default() });
        }
    }
}

fn is_full(draft: &Draft) -> bool {
    let has_link = draft.agenda.papers.iter().any(|paper| paper.work.reference().is_some());
    has_link || draft.has_presenter() && draft.has_subject()
}

/// What an entry says that has only a title, only a paper or only presenters.
fn only_words(agenda: &Agenda) -> String {
    match agenda.papers.first() {
        _ if !agenda.title.is_empty() => agenda.title.clone(),
        Some(paper) => paper.work.title.plain().to_owned(),
        None => agenda.presenters.join(", "),
    }
}
