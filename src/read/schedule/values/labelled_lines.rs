//! Finds the labels in lines of prose: "Speaker: Ida", or "Papers:" above a list.

use super::keys;
use crate::privacy;
use crate::read::input::Options;
use crate::read::meaning::Meaning;
use crate::read::schedule::decided::{Decided, Reason};
use crate::read::schedule::listing::{Line, LineKind};
use crate::read::schedule::meanings::{labels, link_words, words};
use crate::read::schedule::syntax::cell::Cell;
use crate::text::{fold, is_among, listed, pattern, vocabulary};

/// A line, or a piece of one that has a label of its own.
#[derive(Clone, Debug)]
pub struct Labelled {
    /// Which of the lines it is from.
    pub index: usize,
    pub label: String,
    pub meaning: Option<Meaning>,
    /// Empty for a label that stands above its value.
    pub value: Cell,
    pub standing: Standing,
}

/// Whether a line speaks of its session.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    Own,
    /// Under "Related work" or "Next week", and so not about this session.
    Aside,
    /// Under "Attendees" or the like.
    Withheld,
}

/// The pieces of all the lines, each with its own label, the one above it, or none.
pub fn read(lines: &[Line], options: &Options) -> Vec<Labelled> {
    let mut all = Vec::new();
    // The label that stands alone above the current line.
    let mut above: Option<Labelled> = None;
    for (index, line) in lines.iter().enumerate() {
        if above.as_ref().is_some_and(|label| !reaches(lines, label, index)) {
            above = None;
        }
        if let Some(role) = line.role {
            let (label, value) = (String::new(), line.cell.clone());
            all.push(Labelled {
                index,
                label,
                meaning: Some(role),
                value,
                standing: Standing::Own,
            });
            continue;
        }
        for piece in split_at_labels(&line.cell, options) {
            let own = with_label(index, piece.clone(), line, options);
            let labelled = match (&above, own) {
                (Some(above), own) if above.standing == Standing::Withheld || own.is_none() => {
                    Labelled { index, value: piece, ..above.clone() }
                }
                (Some(above), Some(own)) if sets_aside(above, &own) => {
                    Labelled { standing: Standing::Aside, ..own }
                }
                (_, Some(own)) => {
                    above = if own.value.is_empty() { Some(own.clone()) } else { None };
                    own
                }
                (_, None) => Labelled {
                    index,
                    label: String::new(),
                    meaning: None,
                    value: piece,
                    standing: Standing::Own,
                },
            };
            all.push(labelled);
        }
    }
    all
}

/// Whether the label above a line keeps the line's own label from speaking of the session.
fn sets_aside(above: &Labelled, own: &Labelled) -> bool {
    if above.standing == Standing::Aside && own.standing == Standing::Own {
        return true;
    }
    // Under "Discussion", the item "Location: North Sea" is about the paper.
    is_among(&above.label, "discussion summary abstract")
        && matches!(own.meaning, Some(Meaning::Room | Meaning::Time | Meaning::Status))
}

/// Whether a label that stands alone still holds at the line `index`.
fn reaches(lines: &[Line], label: &Labelled, index: usize) -> bool {
    let (top, line) = (&lines[label.index], &lines[index]);
    let is_first = index == label.index + 1;
    let takes_prose = label.standing != Standing::Own
        || matches!(label.meaning, Some(Meaning::Description | Meaning::Notes));
    match (top.kind, line.kind) {
        (LineKind::Heading(level), LineKind::Heading(below)) => takes_prose && below > level,
        (_, LineKind::Heading(_) | LineKind::Rule) => false,
        (LineKind::Heading(_), _) if takes_prose => true,
        (LineKind::Item, _) => {
            line.indent > top.indent
                || is_first && line.kind == LineKind::Text && !line.starts_block
        }
        (_, LineKind::Item) => {
            is_first || lines[index - 1].kind == LineKind::Item || line.indent > top.indent
        }
        _ => is_first || takes_prose && !line.starts_block,
    }
}

/// "Tides | Speaker: Ida | Room: B12" as three pieces.
pub fn split_at_labels(cell: &Cell, options: &Options) -> Vec<Cell> {
    /// Bytes.
    const LONGEST_LABEL: usize = 100;
    let text = cell.lines();
    let inner = pattern!(
        r"(?:(?<mark>[|;,(（，；]\s*|\s[-–—]\s|\.\s)(?i:discussion |paper |talk )?|\s)(?<label>\p{L}+(?: by)?) ?[:：]"
    );
    let mut pieces = Vec::new();
    let mut start = 0;
    for found in inner.captures_iter(&text) {
        let at = found.get_match().start();
        let is_label = match labels::of_key(&found["label"], options).map(|meaning| meaning.value) {
            // "Ida Marn presented: Tides"
            _ if found.name("mark").is_none()
                && matches!(&found["label"], "presented" | "presenting" | "leads" | "led") =>
            {
                false
            }
            // "Thanks to our speaker: a clear talk!" is a sentence.
            Some(Meaning::Presenter) => {
                !listed!("prose.determiners").closes(&fold::words(&text[start..at]))
            }
            Some(Meaning::Slides | Meaning::Recording) => true,
            // "21-59. doi:10.5555/sea" ends a citation.
            _ if found[0].starts_with(['.', ',']) && is_among(&found["label"], "doi arxiv") => {
                false
            }
            // Without a mark before it, "Position paper: Tides" is a title, unlike "the following paper: Tides".
            Some(
                Meaning::Title
                | Meaning::Paper
                | Meaning::Link
                | Meaning::Room
                | Meaning::Time
                | Meaning::Date
                | Meaning::Ignore,
            ) => {
                found.name("mark").is_some()
                    || text[start..at].ends_with(" following")
                    || cell
                        .emphasised
                        .iter()
                        .any(|run| run.trim_end_matches(':') == &found["label"])
            }
            _ => false,
        };
        let before = &text[start..found.get_match().end()];
        let is_part_of_label =
            before.len() <= LONGEST_LABEL && labels::of_key(before, options).is_some();
        if is_label
            && !is_part_of_label
            && !cell.is_inside_link(at)
            && !cell.is_inside_link(found.get_match().end() - 1)
            && text[start..at].contains(char::is_alphanumeric)
        {
            pieces.push(cell.slice(start..at));
            start = at;
        }
    }
    pieces.push(cell.slice(start..text.len()));
    pieces
}

/// `None` if a piece starts with no label that has a meaning or sets it aside.
fn with_label(index: usize, cell: Cell, line: &Line, options: &Options) -> Option<Labelled> {
    let is_set_off = line.level().is_some() || cell.is_all_emphasised();
    let (label, value) = cut_label(&cell, is_set_off, options)?;
    let meaning = meaning_of(&label, &value, options);
    let folded = vocabulary::folded(&label);
    let is_private = match meaning {
        Some(meaning) => labels::is_withheld(&label, meaning, options),
        None => !value.is_empty() && privacy::labels::is_internal(&folded),
    };
    let standing = if is_private {
        Standing::Withheld
    } else if words::ASIDE.is_in(&folded)
        && folded.split(' ').count() <= 3
        && meaning.is_none_or(|meaning| meaning.because != Reason::Setting)
    {
        Standing::Aside
    } else if meaning.is_some() {
        Standing::Own
    } else {
        return None;
    };
    Some(Labelled { index, label, meaning: meaning.map(|meaning| meaning.value), value, standing })
}

/// The words that could be a label, and what follows them. `is_set_off` says that the whole line
/// is a heading or in bold, so that it needs no colon to be one.
pub fn cut_label(cell: &Cell, is_set_off: bool, options: &Options) -> Option<(String, Cell)> {
    let text = cell.lines();
    // A dash follows the start of many a title, so it marks only labels that are known.
    if let Some(found) = pattern!(r"^\P{L}*(\p{L}[^:：\n]{0,40}?) [-–—](?: |$)").captures(&text)
        && labels::of_key(&found[1], options).is_some()
    {
        return Some((found[1].to_owned(), cell.without(found.get_match().range())));
    }
    // In Obsidian, a label has two colons.
    if let Some(found) = pattern!(r"^\P{L}*(\p{L}[^:：\n]{0,40}?)\s*(?::: |[:：])").captures(&text)
    {
        return Some((found[1].to_owned(), cell.without(found.get_match().range())));
    }
    if let Some(found) =
        pattern!(r"^\s*(?:(📍)|[👤🎤🎙🗣🙎][\p{Emoji_Modifier}\u{200d}♀♂]*)\u{fe0f}?").captures(&text)
        && !is_set_off
    {
        let label = if found.get(1).is_some() { "Room" } else { "Speaker" };
        return Some((label.to_owned(), cell.without(found.get_match().range())));
    }
    if is_set_off && !cell.has_link() {
        return Some((cell.text(), Cell::default()));
    }
    cut_emphasised_label(cell, &text, options)
}

/// "**Speaker** Ida Marn". `text` is the cell's.
fn cut_emphasised_label(cell: &Cell, text: &str, options: &Options) -> Option<(String, Cell)> {
    let run = cell.emphasised.first()?;
    labels::of_key(run, options)?;
    let start = text.find(run.as_str())?;
    if text[..start].contains(char::is_alphanumeric) || cell.is_inside_link(start + 1) {
        return None;
    }
    Some((run.clone(), cell.without(0..start + run.len())))
}

/// What a label in prose means, given its value.
pub fn meaning_of(label: &str, value: &Cell, options: &Options) -> Option<Decided<Meaning>> {
    let known = labels::of_key(label, options);
    if known.is_some_and(|known| known.because == Reason::Setting) {
        return known;
    }
    if pattern!(r"(?i)^chapters? [0-9]").is_match(label) {
        return None;
    }
    // "Online: learning from tides" is a title.
    let has_call = value.is_empty()
        || value.links().any(|(text, address)| !link_words::is_paper(text, address));
    if known.is_some_and(|known| known.value == Meaning::Join) && !has_call {
        return None;
    }
    if keys::is_timing(label) {
        let is_date = keys::holds_date(&value.text()) || value.is_empty();
        return Some(Reason::Content.gives(if is_date { Meaning::Date } else { Meaning::Time }));
    }
    let fallback = match labels::as_fallback(label) {
        Some(Meaning::Title) => Some(Meaning::Description),
        Some(Meaning::Presenter) => Some(Meaning::Host),
        _ => None,
    };
    known.or(fallback.map(|column| Reason::Default.gives(column)))
}

/// What the label that a line starts with means, if it has a known one.
pub fn label_of(line: &Line, options: &Options) -> Option<Meaning> {
    let (label, value) = cut_label(&line.cell, false, options)?;
    Some(meaning_of(&label, &value, options)?.value)
}

/// What a heading means that is a label and no more: "#### Speaker".
pub fn label_alone(line: &Line, options: &Options) -> Option<Meaning> {
    line.level()?;
    labels::of_key(&line.cell.text(), options).map(|meaning| meaning.value).filter(|meaning| {
        matches!(meaning, Meaning::Date | Meaning::Time | Meaning::Room | Meaning::Presenter)
    })
}
