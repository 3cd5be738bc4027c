//! What holds whatever the weights say: who may present, and which titles may be cut.

use std::ops::Range;

use super::extent;
use super::layout::{Mark, Target};
use super::looks::Look;
use super::mapping::{Mapping, Sample};
use super::pieces::{Piece, Pieces};
use super::slots::{Home, Row, Value};
use super::spans::{self, Span};
use crate::phrase::{citation, common_words, status};
use crate::read::schedule::meanings::link_words;
use crate::read::schedule::values::titles;
use crate::text::{fold, listed, pattern};

/// The span that follows "led by" or the like. Of several in a value, the last that is no host's.
pub fn credited(Sample { row, spans }: &Sample) -> Option<usize> {
    let mut found: Option<usize> = None;
    for (at, span) in spans.iter().enumerate() {
        let value = &row.values[span.value];
        let piece = &value.pieces.all[span.pieces.start];
        let (before, name) =
            (&value.pieces.text[..piece.span.start], &value.pieces.text[piece.span.clone()]);
        let is_name = span.may_be_name(value)
            && span.look != Look::Honorific
            && !name.starts_with(char::is_lowercase);
        let follows_honorific = span.pieces.start > 0
            && value.pieces.all[span.pieces.start - 1].look == Look::Honorific;
        let lead = &value.pieces.all[span.pieces.start - usize::from(follows_honorific)];
        // In "Growth led by Exports", the words are a title's.
        let is_set_off = lead.marks_before.len() > 2
            || span.look.of_person() > 0.0
            || !lead.marks_before.contains(&Mark::Verb);
        let replaces = found
            .is_none_or(|first| spans[first].value == span.value && !before.contains("hosted by"));
        // "Tides by @kelp"
        let is_signed = [Mark::By, Mark::At].iter().all(|mark| lead.marks_before.contains(mark))
            && span.may_be_name(value);
        if (lead.marks_before.contains(&Mark::Credit) && is_name && is_set_off || is_signed)
            && replaces
            // Far down, a sentence tells of the past.
            && !(span.value > 2 && value.is_sentence())
        {
            found = Some(at);
        }
    }
    found
}

/// For each span, whether it may be a presenter. A paper's authors are none.
pub fn may_present(Sample { row, spans }: &Sample, mapping: &Mapping) -> Vec<bool> {
    let mut allowed = Vec::new();
    for spans in spans.chunk_by(|a, b| a.value == b.value) {
        let value = &row.values[spans[0].value];
        let authors = cited_authors(value);
        for span in spans {
            let pieces = &value.pieces.all[..=span.pieces.start];
            let start = pieces.iter().rposition(|piece| !continues_list(piece)).unwrap_or(0);
            // After a paper, "by" names its authors, unless the same few people keep coming.
            let takes_turns =
                mapping.column(row, span).is_some_and(|column| column.recurrence >= 0.5);
            let is_byline = value.pieces.links_paper
                && pieces[start].marks_before.contains(&Mark::By)
                && !takes_turns;
            let is_cited = authors.contains(&pieces[span.pieces.start].span.start);
            allowed.push(
                !row.has_presenter
                    && !has_other_part(row, span)
                    && !is_byline
                    && !is_cited
                    && !are_authors(&value.pieces, start)
                    && !fills_subject(value, span)
                    && !repeats_title(row, value, span)
                    && (takes_turns || !is_word_of_path(value, span)),
            );
        }
    }
    allowed
}

/// Whether a span names the host or who took the notes, below a line that may name the presenter.
/// Below the paper, "Next week Ida Marn presents" is of another meeting too.
fn has_other_part(row: &Row, span: &Span) -> bool {
    let (value, above) = (&row.values[span.value], &row.values[..span.value]);
    let opening = fold::words(&format!("{} {}", value.slot.form.label, value.cell.text()));
    if listed!("people.helping").opens(&opening) {
        let mut pieces = above.iter().flat_map(|value| &value.pieces.all);
        return pieces.any(|piece| piece.look.of_person() > 0.0);
    }
    opening.starts_with("next ") && above.iter().any(|value| value.pieces.links_paper)
}

/// Whether what stands beside the list of names from the piece `first` on shows that they wrote a paper:
/// "Ida Marn, et al.", "Tides (Marn & Luo, 2018)", "Tides by Marn and Luo (2018)" or "Tides (2018) by Ida Marn".
fn are_authors(pieces: &Pieces, first: usize) -> bool {
    let all = &pieces.all;
    let is_year = |piece: &Piece| piece.words == [Look::Year];
    let mut rest = all[first + 1..].iter();
    // In "Ida Marn, Luo et al.", the first name is of another kind than the authors'.
    let next = rest.find(|piece| !continues_list(piece) || !extent::is_fellow(piece, &all[first]));
    if next.is_some_and(|next| pieces.text[next.span.start..].starts_with("et al")) {
        true
    } else if all[first].marks_before.contains(&Mark::By) {
        let last = all[..first].last();
        next.is_some_and(is_year) || last.is_some_and(|last| is_year(last) && last.is_in_brackets)
    } else {
        all[first].is_in_brackets && next.is_some_and(|next| is_year(next) && continues_list(next))
    }
}

/// Whether a line is a plain sentence in a post that states its presenter and has a title of its own.
pub fn is_text_under_title(row: &Row, value: &Value) -> bool {
    let has_title = row.values.iter().any(|other| {
        other.slot.form.kind == "post's title" && !titles::is_generic(&other.cell.text())
    });
    let is_plain = !value.cell.has_link()
        && value.cell.emphasised.is_empty()
        && value.cell.text().ends_with('.');
    has_title && row.has_presenter && is_plain && matches!(value.home, Home::Line(_))
}

/// Whether a span is in lower case and from a post's path, as "kelp" is in `2026-03-19-kelp/`.
/// Several words may be a name, if a given name is among them.
fn is_word_of_path(value: &Value, span: &Span) -> bool {
    let own = &value.pieces.text[value.pieces.span(&span.pieces)];
    value.slot.form.kind == "file's name"
        && own.chars().all(|c| c.is_lowercase() || c == ' ')
        && !(own.contains(' ') && own.split(' ').any(common_words::is_given_name))
}

/// Whether words in a post's file name only repeat its title: "reefs" in `reefs.md`, on "Reefs at night".
fn repeats_title(row: &Row, value: &Value, span: &Span) -> bool {
    if value.slot.form.kind != "file's name" {
        return false;
    }
    let Some(title) = row.values.iter().find(|other| other.slot.form.kind == "post's title") else {
        return false;
    };
    let own = fold::words(&value.pieces.text[value.pieces.span(&span.pieces)]);
    let title = fold::words(&title.pieces.text);
    own.split(' ').any(|word| title.split(' ').any(|other| other == word))
}

/// Whether a title's or a paper's label has nothing under it but this span and its like: "Kelp, Reefs".
fn fills_subject(value: &Value, span: &Span) -> bool {
    let all = &value.pieces.all;
    value.is_subject()
        && value.slot.nth == 0
        && all.iter().all(|piece| piece.look == span.look)
        && all[1..].iter().all(continues_list)
}

fn continues_list(piece: &Piece) -> bool {
    piece.marks_before.iter().all(|mark| matches!(mark, Mark::Comma | Mark::And))
}

/// Where the authors stand in a citation. A colon sets a presenter off from them.
fn cited_authors(value: &Value) -> Range<usize> {
    let text = &value.pieces.text;
    match spans::cited_title(text) {
        Some(title) if citation::authors_first(titles::trim(text)).is_some() => {
            let first = value.pieces.all[0].span.start.min(title.start);
            text[first..title.start].rfind(':').map_or(0, |colon| first + colon)..title.start
        }
        _ => 0..0,
    }
}

/// Whether a value has authors, a title and a year, in that order.
pub fn is_full_citation(value: &Value) -> bool {
    let cited = citation::authors_first(titles::trim(&value.pieces.text));
    cited.is_some_and(|cited| cited.byline.year.is_some())
}

/// Whether the words around a title must stay with it: those beside a linked paper or a BibTeX key,
/// its chapter's number, and those that cancel or move the meeting.
pub fn is_read_whole(value: &Value, span: &Span) -> bool {
    let pieces = &value.pieces;
    let link = pieces.all[span.pieces.start].style.link;
    let is_linked = matches!(link, Some((_, Target::Paper)))
        && span.look != Look::EtAl
        && (0..pieces.all.len())
            .all(|at| span.pieces.contains(&at) == (pieces.all[at].style.link == link));
    let own = pieces.span(&span.pieces);
    let rest = format!("{} {}", &pieces.text[..own.start], &pieces.text[own.end..]);
    let telling = pattern!(
        r"(?i)\b(?:moved|rescheduled|postponed|cancell?ed)\b|^\W*chapters? [0-9]|\[@|\[\p{L}+[0-9]{4}\w*\]"
    );
    is_linked
        || link_words::is_short_citation(&pieces.text)
        || telling.is_match(&rest)
        || status::says_cancelled(&pieces.text)
        || value.cell.is_struck
}

/// Whether a piece outside a title is plainly no part of it. `title` are the title's pieces.
pub fn is_apart(piece: &Piece, title: &[Piece]) -> bool {
    let (first, last) = (&title[0], &title[title.len() - 1]);
    let is_before = piece.span.start < first.span.start;
    let is_credit = matches!(
        piece.look,
        Look::Person
            | Look::EtAl
            | Look::Venue
            | Look::Year
            | Look::Institution
            | Look::Generic
            | Look::Role
            | Look::Honorific
    );
    let is_count =
        is_before && matches!(piece.look, Look::Number | Look::Code) && !piece.is_in_brackets;
    let is_set_off = first.style == last.style
        && first.style != piece.style
        && first.style != Default::default()
        || first.marks_before.contains(&Mark::Quote);
    is_credit || is_count || is_set_off
}
