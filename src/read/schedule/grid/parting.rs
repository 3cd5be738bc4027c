//! Parts one value into its presenters, its title and the rest.

use std::ops::Range;

use super::extent;
use super::looks::Look;
use super::slots::Value;
use crate::read::meaning::Meaning;
use crate::read::schedule::meanings::link_words;
use crate::read::schedule::syntax::cell::{Cell, Part};
use crate::read::schedule::values::{paper_in_line, titles};

pub struct Parted {
    pub names: Option<Cell>,
    /// The title with its links, or all but the names if no title was cut out.
    pub main: Cell,
    /// What stood around the title.
    pub rest: Cell,
}

/// `names` and `title` are runs of the value's pieces.
pub fn part(value: &Value, names: Option<&Range<usize>>, title: Option<&Range<usize>>) -> Parted {
    let Value { cell, pieces, .. } = value;
    let mut parted = Parted { names: None, main: cell.clone(), rest: Cell::default() };
    if let Some(run) = names {
        let words = extent::of_words(pieces, run);
        parted.names = Some(without_labels(cell.slice(words.clone())));
        let cut = extent::of_cut(pieces, run);
        blank(&mut parted.main, cut.clone(), &words);
        add_identifiers(&mut parted.main, &cell.slice(cut).lines());
    }
    let Some(run) = title else { return parted };
    let (words, cut) = (extent::of_words(pieces, run), extent::of_cut(pieces, run));
    let mut rest = parted.main.clone();
    blank(&mut rest, cut.clone(), &words);
    let text = rest.lines();
    let mut title = without_labels(cell.slice(words));
    title.bylines = paper_in_line::bylines(text[..cut.start].trim(), text[cut.end..].trim());
    let after = &pieces.all[run.end..];
    if after.len() > 1 && names.is_none() && after.iter().all(|piece| piece.look == Look::Person) {
        title.bylines = vec![(Some(Meaning::Authors), titles::tidy(&text[cut.end..]))];
    }
    for part in &mut rest.parts {
        let Some(address) = part.link.clone() else { continue };
        if link_words::is_label(&part.text) && !link_words::is_short_citation(&part.text) {
            title.parts.push(std::mem::take(part));
        } else if link_words::is_paper(&part.text, &address) {
            title.parts.push(Part { text: String::new(), link: part.link.take() });
        }
    }
    add_identifiers(&mut title, &rest.lines());
    Parted { names: parted.names, main: title, rest }
}

/// Keeps the DOIs and the like in `text`, which is being cut away.
fn add_identifiers(cell: &mut Cell, text: &str) {
    for work in titles::without_ids(text, Meaning::Title).1 {
        cell.append(&Cell::plain(&work.reference().unwrap_or_default()));
    }
}

/// A link such as "[PDF]", or a bare address, is no part of the words that it stands among.
fn without_labels(mut cell: Cell) -> Cell {
    cell.parts.retain(|part| {
        part.link.is_none()
            || !link_words::is_label(&part.text)
            || link_words::is_short_citation(&part.text)
    });
    cell
}

/// Overwrites the range `cut` with spaces, so that offsets stay. Links such as "[PDF]" stay too,
/// but a link that lies within `words` goes with them.
fn blank(cell: &mut Cell, cut: Range<usize>, words: &Range<usize>) {
    let mut start = 0;
    for part in &mut cell.parts {
        let own = start..start + part.text.len();
        start = own.end;
        let shared = cut.start.max(own.start)..cut.end.min(own.end);
        if shared.is_empty() || part.link.is_some() && link_words::is_label(&part.text) {
            continue;
        }
        let within = shared.start - own.start..shared.end - own.start;
        part.text.replace_range(within, &" ".repeat(shared.len()));
        let is_of_words = own.start < words.end && words.start < own.end;
        if is_of_words && !part.text.contains(char::is_alphanumeric) {
            part.link = None;
        }
    }
}
