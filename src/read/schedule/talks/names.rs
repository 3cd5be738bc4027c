//! Finds the presenter in a line below an entry's date, where no label names one.

use super::notes::Fate;
use super::progress::Progress;
use crate::config::Column;
use crate::phrase::name_likeness::{self, Likeness};
use crate::read::schedule::cell::Cell;
use crate::read::schedule::{paper_in_line, people, titles};

/// For "Ida Marn", "Presented by Ida Marn" and "Ida Marn - Tides". `None` for any other line.
pub fn read(progress: &mut Progress, cell: &Cell, words: &str) -> Option<Fate> {
    if !progress.has_presenter() {
        if let Some(parted) = people::announced(cell) {
            progress.add_presenter("", parted.names);
            let says_more = !titles::own_words(&parted.rest).is_empty();
            return Some(if says_more { Fate::Kept } else { Fate::Used });
        }
        if let Some(names) = people::in_announcement(words) {
            progress.add_presenter("", Cell::plain(names));
            return Some(Fate::Kept);
        }
    }
    if is_names(progress, words) && expects_names(progress) {
        progress.add_presenter("", Cell::plain(words));
        progress.facts.add(Column::Notes, "", paper_in_line::labelled_links(cell));
        return Some(Fate::Used);
    }
    let is_within_talk = progress.has_subject() && !is_between_talks(progress);
    if is_within_talk || paper_in_line::is_sentence(words) {
        return None;
    }
    let parted = people::part(cell, progress.habit)?;
    progress.add_presenter("", parted.names);
    progress.facts.add(Column::Title, "", parted.rest);
    Some(Fate::Used)
}

/// Three names and more are a paper's authors, unless they open the entry.
fn is_names(progress: &Progress, words: &str) -> bool {
    let is_first_line = !progress.has_subject() && !progress.has_presenter();
    name_likeness::of_presenters(words) == Likeness::Likely
        || is_first_line
            && words.matches(',').count() >= 2
            && name_likeness::is_list_of_names(words)
}

/// Under a paper's title, names are its authors. Under a talk's, or above either, they present.
fn expects_names(progress: &Progress) -> bool {
    if progress.has_presenter() {
        return !progress.has_subject() || is_between_talks(progress);
    }
    progress.candidate.is_none()
        && (progress.facts.has(&[Column::Title]) || !progress.facts.has(&[Column::Paper]))
}

/// Whether a name and then a subject have been read, so that another name would start another talk.
fn is_between_talks(progress: &Progress) -> bool {
    !progress.is_post && progress.has_subject() && progress.is_presenter_first()
}
