//! The runs of pieces that could be a title or a name, and the signs that each shows by itself.

use std::collections::BTreeSet;
use std::ops::Range;

use super::layout::{Mark, Target};
use super::looks::{self, Look};
use super::pieces::{Piece, digest};
use super::slots::{Row, Value};
use crate::phrase::{citation, dates};
use crate::privacy;
use crate::read::meaning::Meaning;
use crate::read::schedule::values::titles;
use crate::read::schedule::weights::{Sign, step, yes_or_no};

/// No title has more pieces.
const LONGEST: usize = 9;
/// No title starts after more.
const LAST_START: usize = 24;
/// No name has more words.
const NAME_WORDS: usize = 5;

/// Some pieces of one of a row's values.
#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    pub value: usize,
    pub pieces: Range<usize>,
    pub look: Look,
    /// The main marks before it and after it. With its value's slot, they are its column.
    pub marks: (Mark, Mark),
    /// Whether its first piece starts with a known given name.
    pub has_given_name: bool,
    /// Of its letters, to tell whether other entries have the same.
    pub digest: u64,
}

impl Span {
    pub fn may_be_name(&self, value: &Value) -> bool {
        let piece = &value.pieces.all[self.pieces.start];
        // "@7seas", or "wluo92"
        let text = &value.pieces.text[piece.span.clone()];
        let is_handle = piece.marks_before.contains(&Mark::At)
            || self.look == Look::Code
                && text.starts_with(char::is_lowercase)
                && text.ends_with(char::is_numeric)
                && text.len() > 4;
        let has_digits =
            piece.words.iter().any(|look| matches!(look, Look::Year | Look::Number | Look::Code));
        self.pieces.len() == 1
            && piece.words.len() <= NAME_WORDS
            && (is_handle || !has_digits)
            && !matches!(self.look, Look::Role | Look::Generic | Look::Venue)
    }

    /// An e-mail address is part of a remark, and never of a title. Nor is the end of "Tides by TBD".
    pub fn may_be_title(&self, value: &Value) -> bool {
        let text = &value.pieces.text[value.pieces.span(&self.pieces)];
        let is_half_open = self.pieces.len() > 1
            && value.meaning.is_none()
            && (value.pieces.is_open(self.pieces.start)
                || value.pieces.is_open(self.pieces.end - 1));
        !is_half_open && (!text.contains('@') || privacy::without_emails(text) == text)
    }

    pub fn is_whole(&self, value: &Value) -> bool {
        self.pieces.len() == value.pieces.all.len()
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.value == other.value
            && self.pieces.start < other.pieces.end
            && other.pieces.start < self.pieces.end
    }
}

/// The spans of each value in turn.
pub fn all(row: &Row) -> Vec<Span> {
    let mut spans = Vec::new();
    for (value, Value { pieces, .. }) in row.values.iter().enumerate() {
        for start in 0..pieces.all.len().min(LAST_START) {
            let mut words = Vec::new();
            for (last, piece) in pieces.all.iter().enumerate().skip(start).take(LONGEST) {
                words.extend(&piece.words);
                // "Tides (Ida" would leave its bracket open.
                let is_open = piece.is_in_brackets && !pieces.all[start].is_in_brackets;
                if is_open
                    && !pieces
                        .marks_after(last)
                        .iter()
                        .any(|mark| matches!(mark, Mark::Closing | Mark::Edge))
                {
                    continue;
                }
                spans.push(Span {
                    value,
                    pieces: start..last + 1,
                    look: looks::of_words(&words),
                    marks: main_marks(&pieces.all[start].marks_before, pieces.marks_after(last)),
                    has_given_name: pieces.all[start].has_given_name,
                    digest: digest(&pieces.text[pieces.span(&(start..last + 1))]),
                });
            }
        }
    }
    spans
}

/// A closing bracket counts where the span opened it, and is else part of the span's words.
fn main_marks(before: &[Mark], after: &[Mark]) -> (Mark, Mark) {
    match (main(before), main(after)) {
        (Mark::Opening, _) if after.contains(&Mark::Closing) => (Mark::Opening, Mark::Closing),
        (first, Mark::Closing) if after.contains(&Mark::Edge) => (first, Mark::Edge),
        marks => marks,
    }
}

/// At a value's edge, only a bracket and a credit tell more than the edge itself.
fn main(marks: &[Mark]) -> Mark {
    let is_at_edge = marks.contains(&Mark::Edge);
    let is_telling = |mark: &Mark| matches!(mark, Mark::Opening | Mark::Closing | Mark::Credit);
    let telling = marks.iter().copied().filter(|mark| !is_at_edge || is_telling(mark));
    telling.min().unwrap_or(Mark::Edge)
}

/// The signs of giving a role to no span of a row.
pub fn signs_of_none(row: &Row) -> Vec<Sign> {
    vec![
        ["none", "", ""],
        ["none in post", yes_or_no(row.is_post), ""],
        ["label: none beside subject", yes_or_no(row.has_subject), ""],
        ["label: none beside presenter", yes_or_no(row.has_presenter), ""],
    ]
}

/// The signs that all spans of a value share.
pub fn signs_of_value(row: &Row, at: usize) -> Vec<Sign> {
    let value = &row.values[at];
    let label = label_of(value);
    let words: usize = value.pieces.all.iter().map(|piece| piece.words.len()).sum();
    let is_below_paper = row.values[..at].iter().any(|above| above.pieces.links_paper);
    vec![
        ["label: is", label, ""],
        ["label: beside subject", label, yes_or_no(row.has_subject)],
        ["label: beside presenter", label, yes_or_no(row.has_presenter)],
        ["value's kind, in post", value.slot.form.kind, yes_or_no(row.is_post)],
        ["value's rank", step(at, &[0, 1, 2, 4, 8]), ""],
        ["value's rank in its form", step(value.slot.nth, &[0, 1]), ""],
        ["value is below paper", yes_or_no(is_below_paper), ""],
        ["value links paper", yes_or_no(value.pieces.links_paper), ""],
        ["value's words", step(words, &[3, 8, 16, 30, 50]), ""],
        ["value is sentence", yes_or_no(value.is_sentence()), ""],
        ["values of entry", step(row.values.len(), &[1, 2, 4]), ""],
    ]
}

fn label_of(value: &Value) -> &'static str {
    match (value.meaning, value.hint) {
        (Some(Meaning::Title), _) => "title",
        (Some(Meaning::Paper), _) => "paper",
        (Some(Meaning::Presenter), _) => "presenter",
        (Some(Meaning::Host), _) => "host",
        (Some(Meaning::Authors), _) => "authors",
        (_, Some(Meaning::Presenter)) => "near presenter",
        (_, Some(Meaning::Title)) => "near title",
        _ if value.slot.form.label.is_empty() => "none",
        _ => "other",
    }
}

/// Where the title stands in a text that is a clear citation.
pub fn cited_title(text: &str) -> Option<Range<usize>> {
    dates::year_in(text)?;
    let title = citation::read(titles::trim(text))?.title;
    text.find(title).map(|start| start..start + title.len())
}

/// The signs of a span that starts with the piece `first`.
pub fn signs_of_start(pieces: &[Piece], first: usize) -> Vec<Sign> {
    let Piece { look, style, marks_before, words, is_in_brackets, .. } = &pieces[first];
    let mut signs = vec![
        ["first piece", look.name(), ""],
        ["first word", words[0].name(), ""],
        ["piece before", pieces[..first].last().map_or("", |piece| piece.look.name()), ""],
        ["main mark before", main(marks_before).into(), ""],
        ["links to", style.link.map_or("", |(_, target)| target.into()), ""],
        ["is emphasised", yes_or_no(style.emphasis.is_some()), ""],
        ["is in brackets", yes_or_no(*is_in_brackets), ""],
    ];
    signs.extend(distinct(marks_before).map(|mark| ["mark before", mark.into(), ""]));
    if let Some(before) = pieces[..first].last() {
        signs.push(["piece and mark before", before.look.name(), main(marks_before).into()]);
        signs.extend(given_name("before", before));
    }
    add_signs_of_rest("before", &pieces[..first], &pieces[first], &mut signs);
    signs
}

/// The signs of a span that ends with the piece `last`.
pub fn signs_of_end(value: &Value, last: usize) -> Vec<Sign> {
    let (pieces, marks) = (&value.pieces.all, value.pieces.marks_after(last));
    let Piece { look, words, .. } = &pieces[last];
    let mut signs = vec![
        ["last piece", look.name(), ""],
        ["last word", words[words.len() - 1].name(), ""],
        ["piece after", pieces.get(last + 1).map_or("", |piece| piece.look.name()), ""],
        ["main mark after", main(marks).into(), ""],
    ];
    signs.extend(distinct(marks).map(|mark| ["mark after", mark.into(), ""]));
    if let Some(after) = pieces.get(last + 1) {
        signs.push(["mark and piece after", main(marks).into(), after.look.name()]);
        signs.extend(given_name("after", after));
    }
    add_signs_of_rest("after", &pieces[last + 1..], &pieces[last], &mut signs);
    signs
}

/// What the `rest` of a value holds, on one `side` of the piece at a span's `edge`.
fn add_signs_of_rest(side: &'static str, rest: &[Piece], edge: &Piece, signs: &mut Vec<Sign>) {
    for look in distinct(rest.iter().map(|piece| piece.look)) {
        signs.push(["rest has", side, look.name()]);
    }
    if rest.iter().any(|piece| matches!(piece.style.link, Some((_, Target::Paper)))) {
        signs.push(["rest has", side, "linked paper"]);
    }
    if rest
        .iter()
        .any(|piece| piece.style.emphasis.is_some() && piece.style.emphasis != edge.style.emphasis)
    {
        signs.push(["rest has", side, "emphasis"]);
    }
    if rest.iter().any(|piece| piece.marks_before.contains(&Mark::Quote)) {
        signs.push(["rest has", side, "quote"]);
    }
}

/// "Ida" is more likely a person than "Mamba". A name that is not known gives no sign, as many are rare.
fn given_name(place: &'static str, piece: &Piece) -> Option<Sign> {
    piece.has_given_name.then(|| ["given name", place, piece.look.name()])
}

/// A sign counts once, however often it is seen.
fn distinct<T: Ord>(seen: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
    BTreeSet::from_iter(seen).into_iter()
}

/// The signs that a span has as a whole. `cited` is its value's [`cited_title`].
pub fn signs_of_span(value: &Value, span: &Span, cited: Option<&Range<usize>>) -> Vec<Sign> {
    let all = &value.pieces.all;
    let own = &all[span.pieces.clone()];
    let (first, last) = (&own[0], &own[own.len() - 1]);
    let words: Vec<Look> = own.iter().flat_map(|piece| piece.words.iter().copied()).collect();
    let all_words: usize = all.iter().map(|piece| piece.words.len()).sum();
    let names = words.iter().filter(|look| matches!(look, Look::Name | Look::Initial)).count();
    let bytes = value.pieces.span(&span.pieces);
    // Three bytes are one character of Chinese, which is about half a word.
    let length = if words.contains(&Look::Unspaced) { bytes.len() / 6 } else { words.len() };
    let is_whole = yes_or_no(span.is_whole(value));
    let mut signs = vec![
        ["look", span.look.name(), ""],
        ["marks", span.marks.0.into(), span.marks.1.into()],
        ["words", step(length, &[1, 2, 3, 5, 9, 16, 24]), ""],
        ["share of value", step(100 * words.len() / all_words, &[20, 40, 60, 80, 99]), ""],
        ["share of names", step(100 * names / words.len(), &[0, 20, 40, 70]), ""],
        ["label: is whole", label_of(value), is_whole],
        ["kind, is whole", value.slot.form.kind, is_whole],
        ["look, is whole", span.look.name(), is_whole],
        ["look, kind", span.look.name(), value.slot.form.kind],
        ["label: mark before", label_of(value), span.marks.0.into()],
        ["label: mark after", label_of(value), span.marks.1.into()],
    ];
    signs.extend(distinct(&words).map(|look| ["has word", look.name(), ""]));
    if own.len() > 1 {
        signs.push(["opens with", first.look.name(), main(&own[1].marks_before).into()]);
        signs.extend(given_name("opens", first));
        signs.extend(given_name("ends", last));
        signs.push(["ends with", main(&last.marks_before).into(), last.look.name()]);
        for look in distinct(own.iter().map(|piece| piece.look)) {
            signs.push(["has piece", look.name(), ""]);
        }
        for mark in distinct(own[1..].iter().flat_map(|piece| &piece.marks_before)) {
            signs.push(["has mark", mark.into(), ""]);
        }
    } else {
        signs.extend(given_name("alone", first));
        let people = all.iter().filter(|piece| piece.look.of_person() > 0.0).count();
        signs.push(["people in value", step(people, &[0, 1, 2, 3]), ""]);
    }
    let after = value.pieces.marks_after(span.pieces.end - 1);
    let is_between = |mark| {
        [&first.marks_before[..], after]
            .iter()
            .all(|marks| marks.contains(&mark) || marks.contains(&Mark::Edge))
    };
    if let Some((_, target)) = first.style.link
        && first.style.link == last.style.link
        && is_between(Mark::Link)
    {
        signs.push(["is a link", target.into(), ""]);
    }
    let is_one_run = first.style.emphasis.is_some() && first.style.emphasis == last.style.emphasis;
    if is_one_run && is_between(Mark::Emphasis) {
        signs.push(["is a run of emphasis", "", ""]);
    }
    if first.marks_before.contains(&Mark::Quote) && after.contains(&Mark::Quote) {
        signs.push(["is quoted", "", ""]);
    }
    if let Some(cited) = cited {
        signs.push(["is cited title", yes_or_no(is_nearly(&bytes, cited)), ""]);
    }
    signs
}

/// Whether two ranges differ by no more than a closing mark or two.
pub fn is_nearly(one: &Range<usize>, other: &Range<usize>) -> bool {
    one.start.abs_diff(other.start) + one.end.abs_diff(other.end) <= 3
}
