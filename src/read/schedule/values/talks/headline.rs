//! Reads what stands beside an entry's date, or at the top of a post.

use super::progress::Progress;
use crate::markup::tags;
use crate::phrase::status;
use crate::read::input::Options;
use crate::read::meaning::Meaning;
use crate::read::schedule::meanings::labels;
use crate::read::schedule::syntax::cell::Cell;
use crate::read::schedule::values::{labelled_lines, paper_in_line, titles};
use crate::text::pattern;

/// A piece of a headline that starts with a label.
struct Piece {
    label: String,
    meaning: Meaning,
    value: Cell,
}

/// Reads each piece of a headline such as "Tides. Speaker: Ida Marn".
pub fn read(progress: &mut Progress, headline: &Cell, options: &Options) {
    for piece in labelled_lines::split_at_labels(headline, options) {
        match label_of(&piece, options) {
            Some(Piece { meaning: meaning @ (Meaning::Title | Meaning::Paper), value, .. }) => {
                progress.facts.add(meaning, "", value);
            }
            Some(Piece { label, meaning: Meaning::Presenter, value }) => {
                let text = value.lines();
                let end = end_of_names(&text).unwrap_or(text.len());
                progress.facts.add(Meaning::Presenter, &label, value.slice(0..end));
                let rest = value.slice(
                    text.len() - text[end..].trim_start_matches([')', '📄']).len()..text.len(),
                );
                if !rest.is_empty() {
                    add_subject(progress, rest);
                }
            }
            Some(Piece { label, meaning, value }) => progress.facts.add(meaning, &label, value),
            None => add_subject(progress, titles::without_number(&piece)),
        }
    }
}

/// Where a title follows the names, as in "(Lead: Ida) Tides" and "担当：潮田「潮位」".
fn end_of_names(text: &str) -> Option<usize> {
    if text.trim_end().ends_with(['》', '」', '』']) {
        return text.find(['《', '「', '『']);
    }
    text.find([')', '📄']).filter(|at| !text[..*at].contains('('))
}

/// The label that a piece of a headline starts with. In "Lunch: a history", "Lunch" is none.
fn label_of(piece: &Cell, options: &Options) -> Option<Piece> {
    let (label, value) = labelled_lines::cut_label(piece, false, options)?;
    let meaning = labelled_lines::meaning_of(&label, &value, options)?;
    let is_label = match meaning.value {
        Meaning::Ignore => labels::is_withheld(&label, meaning, options),
        Meaning::Host => return Some(Piece { label, meaning: Meaning::Presenter, value }),
        Meaning::Time => value.text().contains(|c: char| c.is_ascii_digit()),
        Meaning::Description | Meaning::Topics | Meaning::Proposer | Meaning::Id => false,
        _ => true,
    };
    is_label.then_some(Piece { label, meaning: meaning.value, value })
}

/// Reads a post's title, or a name in a data file.
pub fn read_title(progress: &mut Progress, title: &Cell) {
    add_subject(progress, titles::without_number(title));
}

/// Takes what is left of a headline for a remark, a paper or a title.
fn add_subject(progress: &mut Progress, cell: Cell) {
    let words = titles::own_words(&cell);
    if is_remark(&cell, &words) {
        progress.remark = tags::as_markdown(words.trim_matches(['(', ')']));
        progress.add_remark(words.trim_matches(['(', ')']));
    } else if let Some(found) = paper_in_line::read(&cell).filter(|found| found.has_title) {
        if status::says_cancelled(&words) {
            progress.facts.add(Meaning::Status, "", Cell::plain("cancelled"));
            progress.add_remark(&found.remark);
        } else if found.must_stay_whole() {
            progress.remark = titles::trim(&cell.to_markdown()).to_owned();
        } else {
            progress.remark = tags::as_markdown(&found.remark);
            progress.add_remark(&found.remark);
        }
        progress.facts.add(Meaning::Paper, "", Cell { is_struck: cell.is_struck, ..found.papers });
    } else if titles::is_generic(&words) {
        progress.facts.add(Meaning::Link, "", cell.only_links());
    } else if is_label_of_meeting(&cell) {
        progress.stand_in = Some(cell);
    } else {
        progress.facts.add(Meaning::Title, "", cell);
    }
}

/// "(moved from Monday)", but not "(cancelled)".
fn is_remark(cell: &Cell, words: &str) -> bool {
    pattern!(r"^\([^()]*\)$|^[^(]*\)$").is_match(words)
        && cell.links().next().is_none()
        && !status::says_it_is_off(words)
}

/// "Minutes #12", "Chapter 3" or "[Basics]", which say less than a title would.
fn is_label_of_meeting(cell: &Cell) -> bool {
    pattern!(r"^(?:\p{L}+(?: #?|#)[0-9]+|\[[^\]@]*\])$").is_match(titles::trim(&cell.text()))
        && cell.links().next().is_none()
}
