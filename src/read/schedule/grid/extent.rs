//! How far a title or a list of names reaches in its value's text, with the marks that go with it.

use std::ops::Range;

use super::layout::Mark;
use super::looks::Look;
use super::pieces::{Piece, Pieces};
use crate::phrase::presenters;

const PAIRS: [(char, char); 9] = [
    ('(', ')'),
    ('（', '）'),
    ('[', ']'),
    ('【', '】'),
    ('“', '”'),
    ('«', '»'),
    ('《', '》'),
    ('「', '」'),
    ('{', '}'),
];

/// The pieces that make one list with the name at `first`: more names, and their affiliations.
/// None of those `taken` is among them.
pub fn list_of_names(pieces: &Pieces, first: usize, taken: &Range<usize>) -> Range<usize> {
    let all = &pieces.all;
    let mut list = first..first + 1;
    while list.start > 0
        && !taken.contains(&(list.start - 1))
        && is_fellow(&all[list.start - 1], &all[first])
        && parts_names(&all[list.start].marks_before)
    {
        list.start -= 1;
    }
    if list.start > 0 && all[list.start - 1].look == Look::Honorific {
        list.start -= 1;
    }
    while let Some(next) = all.get(list.end)
        && !taken.contains(&list.end)
    {
        let text = &pieces.text[next.span.clone()];
        // "Ida Marn (Sea Institute)", but not "Ida Marn: [Re] Tides".
        let is_aside = next.is_in_brackets
            && !all[first].is_in_brackets
            && !next.marks_before.iter().any(|mark| {
                matches!(mark, Mark::Square | Mark::Colon | Mark::Bar | Mark::On | Mark::Verb)
                    || *mark == Mark::Dash && list.len() == 1
            });
        let is_affiliation = (presenters::is_affiliation(text) || next.look == Look::Institution)
            && !next.marks_before.contains(&Mark::Colon);
        let is_host =
            pieces.text[gap_before(pieces, &(list.end..list.end + 1))].contains("hosted by");
        if is_aside
            || is_affiliation
            || is_host
            || is_fellow(next, &all[first]) && parts_names(&next.marks_before)
        {
            list.end += 1;
        } else {
            break;
        }
    }
    list
}

/// Whether a piece is a name of the same kind as another: both full names, or neither.
pub fn is_fellow(piece: &Piece, name: &Piece) -> bool {
    piece.look.of_person() > 0.0
        && (piece.words.len() > 1) == (name.words.len() > 1)
        && piece.is_in_brackets == name.is_in_brackets
}

fn parts_names(marks: &[Mark]) -> bool {
    let is_parting = |mark: &Mark| {
        matches!(mark, Mark::Comma | Mark::And | Mark::Slash | Mark::With | Mark::Space)
    };
    let is_silent =
        |mark: &Mark| matches!(mark, Mark::Link | Mark::Emphasis | Mark::Closing | Mark::At);
    marks.iter().any(is_parting) && marks.iter().all(|mark| is_parting(mark) || is_silent(mark))
}

/// Where a run of pieces stands, with the signs that cling to it, as in "C++" and "Why?", and the
/// other half of each bracket and quote in it.
pub fn of_words(pieces: &Pieces, run: &Range<usize>) -> Range<usize> {
    let text = &pieces.text;
    let Range { mut start, mut end } = pieces.span(run);
    start = text[..start]
        .trim_end_matches(|c| "$\\#@¿§~{".contains(c) || ('∀'..='⋿').contains(&c))
        .len();
    end = text.len()
        - text[end..].trim_start_matches(['?', '？', '!', '+', '*', '#', '%', '$']).len();
    // In French, a space stands before the question mark.
    if let Some(mark) =
        [" ?", "\u{a0}?", "\u{202f}?"].iter().find(|mark| text[end..].starts_with(**mark))
        && pieces.all[run.end - 1].look.of_person() == 0.0
        && end + mark.len() <= gap_after(pieces, run).end
    {
        end += mark.len();
    }
    let limits = gap_before(pieces, run).start..gap_after(pieces, run).end;
    for (opening, closing) in PAIRS.into_iter().chain([('"', '"')]) {
        let own = &text[start..end];
        let (opened, closed) = (own.matches(opening).count(), own.matches(closing).count());
        let is_odd_quote = opening == closing && opened % 2 == 1;
        if (opened > closed || is_odd_quote)
            && let Some(at) = text[end..limits.end].find(closing)
        {
            end += at + closing.len_utf8();
        } else if (closed > opened || is_odd_quote)
            && let Some(at) = text[limits.start..start].rfind(opening)
        {
            start = limits.start + at;
        }
    }
    start..end
}

/// What must go when a run of pieces is taken out: its words, its own brackets, "led by", and the
/// marks on one side. Its neighbours keep their quotes and brackets.
pub fn of_cut(pieces: &Pieces, run: &Range<usize>) -> Range<usize> {
    // In "Tides [thanks Ida]", the other word in the brackets goes too.
    if let Some(opening) = pieces.all[..run.start].last()
        && opening.words.len() == 1
        && opening.marks_before.contains(&Mark::Opening)
        && matches!(pieces.all[run.start].marks_before[..], [Mark::Space | Mark::Gap])
    {
        return of_cut(pieces, &(run.start - 1..run.end));
    }
    let text = &pieces.text;
    let words = of_words(pieces, run);
    let before = gap_before(pieces, run).start.min(words.start)..words.start;
    let after = words.end..gap_after(pieces, run).end.max(words.end);
    // "Tides (Ida Marn, remote)" leaves "Tides (remote)".
    if let Some(next) = pieces.all.get(run.end)
        && next.is_in_brackets
        && pieces.all[run.start].marks_before.contains(&Mark::Opening)
        && !next.marks_before.contains(&Mark::Closing)
        && !next.marks_before.contains(&Mark::Opening)
    {
        return words.start..next.span.start;
    }
    let is_quoted = text[..words.start].trim_end().ends_with(['"', '“', '«', '《', '「', '‘', '„']);
    let ends_neighbour = |c: char| ")）]】”»》」’?？!".contains(c) || c == '"' && !is_quoted;
    let kept = text[before.clone()].trim_end_matches(|c| !ends_neighbour(c));
    let rest = if run.start == 0 {
        text[after.clone()]
            .trim_start_matches(|c| !"(（[【“«《「‘„$".contains(c) && (c != '"' || is_quoted))
    } else if let Some((_, rest)) = text[after.clone()].split_once([')', '）', ']'])
        && pieces.all[run.end - 1].is_in_brackets
    {
        rest
    } else {
        text[after.clone()]
            .trim_start_matches([')', '）', ']', '】', '>', '＞', '"', '”', '»', '》', '」', '’'])
    };
    let end = after.end - rest.len();
    let is_last = run.end == pieces.all.len() && rest.trim() == ".";
    before.start + kept.len()..if is_last { after.end } else { end }
}

fn gap_before(pieces: &Pieces, run: &Range<usize>) -> Range<usize> {
    pieces.all[..run.start].last().map_or(0, |piece| piece.span.end)
        ..pieces.all[run.start].span.start
}

fn gap_after(pieces: &Pieces, run: &Range<usize>) -> Range<usize> {
    let next = pieces.all.get(run.end).map_or(pieces.text.len(), |piece| piece.span.start);
    pieces.all[run.end - 1].span.end..next
}
