//! Cuts a value into pieces, wherever a title or a name could begin or end.

use std::ops::Range;

use super::joints::{self, is_undecided, joining_mark, starts_piece};
use super::layout::{Layout, Mark, Style, Word};
use super::looks::{self, Look};
use super::seams::Seam;
use crate::phrase::common_words;
use crate::read::schedule::syntax::cell::Cell;

/// Words with no mark between them. Offsets are into [`Cell::lines`].
#[derive(Clone, Debug)]
pub struct Piece {
    pub span: Range<usize>,
    pub words: Vec<Look>,
    pub look: Look,
    pub style: Style,
    pub marks_before: Vec<Mark>,
    pub is_in_brackets: bool,
    /// Whether it may be a person, and starts with a known given name.
    pub has_given_name: bool,
    /// The [`digest`] of its words.
    pub digest: u64,
}

/// A value as its pieces.
#[derive(Default)]
pub struct Pieces {
    /// Link labels and identifiers are blanked in it.
    pub text: String,
    pub words: Vec<Word>,
    pub all: Vec<Piece>,
    marks_at_end: Vec<Mark>,
    pub links_paper: bool,
}

impl Pieces {
    pub fn marks_after(&self, at: usize) -> &[Mark] {
        self.all.get(at + 1).map_or(&self.marks_at_end, |next| &next.marks_before)
    }

    /// Whether a piece is "TBD" or the like, in place of a title or a name. In brackets, it is a remark.
    pub fn is_open(&self, at: usize) -> bool {
        let Piece { span, look, is_in_brackets, .. } = &self.all[at];
        *look == Look::Capitals && !is_in_brackets && is_undecided(&self.text[span.clone()])
    }

    /// Where a run of pieces stands.
    pub fn span(&self, run: &Range<usize>) -> Range<usize> {
        self.all[run.start].span.start..self.all[run.end - 1].span.end
    }
}

pub fn cut(cell: &Cell, seam: Option<Seam>) -> Pieces {
    let layout = Layout::new(cell);
    let words = layout.words();
    let seam = seam.and_then(|seam| seam.place((&layout.text, &words)));
    let mut all: Vec<Piece> = Vec::new();
    let mut marks = Vec::new();
    let mut open_brackets = 0;
    let mut end_of_phrase = 0;
    for (at, word) in words.iter().enumerate() {
        if at < end_of_phrase {
            continue;
        }
        marks.extend(&word.marks_before);
        if marks.is_empty() && seam == Some(at) {
            marks.push(Mark::Gap);
        }
        if let Some((own, length)) = joints::phrase(&layout.text, &words, at) {
            marks.extend(own);
            end_of_phrase = at + length;
            continue;
        }
        if let Some(mark) = joining_mark(&layout.text, &words, at, &marks) {
            marks.push(mark);
            continue;
        }
        match all.last_mut() {
            Some(last)
                if marks.is_empty() && !starts_piece(&last.words, &words, at, &layout.text) =>
            {
                last.span.end = word.span.end;
                last.words.push(word.look);
            }
            last => {
                marks.extend(if last.is_none() { Some(Mark::Edge) } else { None });
                marks.extend(if marks.is_empty() { Some(Mark::Space) } else { None });
                open_brackets += i32::from(marks.contains(&Mark::Opening));
                open_brackets -= i32::from(marks.contains(&Mark::Closing));
                all.push(Piece {
                    span: word.span.clone(),
                    words: vec![word.look],
                    look: word.look,
                    style: word.style,
                    marks_before: std::mem::take(&mut marks),
                    is_in_brackets: open_brackets > 0,
                    has_given_name: false,
                    digest: 0,
                });
            }
        }
    }
    for piece in &mut all {
        piece.look = looks::of_words(&piece.words);
        if piece.look.of_person() > 0.0 {
            let first = &words[words.partition_point(|word| word.span.start < piece.span.start)];
            piece.has_given_name = common_words::is_given_name(&layout.text[first.span.clone()]);
        }
        piece.digest = digest(&layout.text[piece.span.clone()]);
    }
    marks.extend(layout.marks_in(words.last().map_or(0, |last| last.span.end)..layout.text.len()));
    marks.push(Mark::Edge);
    Pieces { links_paper: layout.links_paper(), text: layout.text, words, all, marks_at_end: marks }
}

/// It stays the same from "Session 1" to "Session #12".
pub fn digest(text: &str) -> u64 {
    let letters: String = text.chars().filter(|c| c.is_alphabetic()).collect();
    xxhash_rust::xxh3::xxh3_64(letters.as_bytes())
}
