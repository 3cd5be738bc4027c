//! A citation's words, the parts that they may belong to, and the signs that tell which.
//!
//! `cargo bench --bench citations` compiles this file too, so it uses little else of the crate.

use std::ops::Range;

use crate::phrase::common_words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The names that stand before the title.
    Authors,
    /// A date that stands before the title.
    EarlyDate,
    Title,
    Venue,
    Date,
    /// Volume, issue and pages.
    Numbers,
    /// Editors, or authors who follow the title.
    Names,
    /// A publisher, a place, an address and the like.
    Other,
    /// Prose that is no part of the citation.
    Remark,
}

/// Each with its name, in the order of the weights' columns.
pub const PARTS: [(Part, &str); 9] = [
    (Part::Authors, "authors"),
    (Part::EarlyDate, "early date"),
    (Part::Title, "title"),
    (Part::Venue, "venue"),
    (Part::Date, "date"),
    (Part::Numbers, "numbers"),
    (Part::Names, "names"),
    (Part::Other, "other"),
    (Part::Remark, "remark"),
];

pub const OPENING_QUOTES: &str = "\"“‘«„《「'`";
pub const CLOSING_QUOTES: &str = "\"”’»》」'“";

/// A word with the marks around it.
pub struct Word {
    pub span: Range<usize>,
    /// In lower case, without marks, and with 0 for each digit.
    plain: String,
    /// "Aa" for "Marn", "A.A" for "W.K.", "year" for "2020".
    shape: String,
    /// The marks before it and after it. All quotes are alike.
    opening: String,
    closing: String,
    /// Whether it is among the words of titles.
    is_ordinary: bool,
}

/// Parts a text at its spaces, and at marks that need none: "Tides[J].Sea Letters".
pub fn split(text: &str) -> Vec<Word> {
    let mut words = Vec::new();
    let mut start = 0;
    let (mut second_last, mut last) = (' ', ' ');
    for (at, next) in text.char_indices().chain([(text.len(), ' ')]) {
        let follows_mark = ".,;:，。．；：、".contains(last) && next.is_alphanumeric();
        let starts_word = follows_mark && (is_wide(second_last) || is_wide(last) || is_wide(next))
            || follows_mark && "])".contains(second_last) && next.is_alphabetic()
            || follows_mark && second_last.is_lowercase() && next.is_uppercase()
            || text[start..at].ends_with("]//")
            || kind_mark(&text[at..]).is_some();
        if next.is_whitespace() || starts_word {
            if at > start {
                words.push(Word::new(text, start..at));
            }
            start = if next.is_whitespace() { at + next.len_utf8() } else { at };
        }
        (second_last, last) = (last, next);
    }
    words
}

/// The "[J]" or "[EB/OL]" that a text starts with. GB/T 7714 ends each title with one.
pub fn kind_mark(text: &str) -> Option<&str> {
    let end = text.strip_prefix('[')?.bytes().take(6).position(|byte| byte == b']')? + 1;
    let kinds = ["J", "C", "M", "D", "R", "N", "A", "Z", "S", "P", "EB"];
    kinds.contains(&text[1..end].trim_end_matches("/OL")).then(|| &text[..=end])
}

/// Chinese, Japanese and Korean letters and marks.
fn is_wide(letter: char) -> bool {
    letter >= '\u{3000}'
}

impl Word {
    fn new(text: &str, span: Range<usize>) -> Self {
        let typed = &text[span.clone()];
        let is_mark = |letter: char| !letter.is_alphanumeric();
        let rest = typed.trim_start_matches(is_mark);
        let core = rest.trim_end_matches(is_mark);
        // A dash or a "»" that stands alone closes what is before it.
        let ending = if core.is_empty() { typed } else { &rest[core.len()..] };
        // The stop of these ends nothing.
        let is_abbreviation = ["vs", "St", "Dr", "Mr", "Mrs", "sp", "spp"].contains(&core);
        let ending = if is_abbreviation { ending.trim_start_matches('.') } else { ending };
        let opening = marks(&typed[..typed.len() - rest.len()], OPENING_QUOTES);
        let shape = if kind_mark(typed).is_some() { "kind".to_owned() } else { shape(core) };
        // In scripts without spaces, a word is a whole title or name, and tells nothing by itself.
        let plain = if core.contains(is_wide) { "" } else { core };
        let plain = plain.to_lowercase().replace(|letter: char| letter.is_ascii_digit(), "0");
        Self {
            span,
            plain,
            shape,
            closing: marks(ending, CLOSING_QUOTES),
            opening,
            is_ordinary: common_words::is_of_titles(core),
        }
    }

    /// Its last mark, by which the next word may start another part.
    pub fn last_mark(&self) -> &str {
        self.closing.char_indices().next_back().map_or("", |(at, _)| &self.closing[at..])
    }

    /// Whether a sentence could end here. The stop of an initial ends none.
    fn has_stop(&self) -> bool {
        self.closing.contains(['.', '?', '!'])
            && self.plain.chars().count() != 1
            && !self.shape.contains("A.")
    }
}

/// The first three marks, each in its usual form.
fn marks(typed: &str, quotes: &str) -> String {
    let mut marks = String::new();
    for mark in typed.chars().take(3) {
        marks.push(match mark {
            _ if quotes.contains(mark) => '"',
            '，' | '、' => ',',
            '。' | '．' => '.',
            '；' => ';',
            '：' => ':',
            '（' => '(',
            '）' => ')',
            '–' | '—' => '-',
            _ => mark,
        });
    }
    marks
}

fn shape(core: &str) -> String {
    let digits = core.bytes().take_while(u8::is_ascii_digit).count();
    let is_year = digits == 4 && ["18", "19", "20"].contains(&&core[..2]);
    if core.chars().any(is_wide) {
        return if core.chars().count() <= 4 { "wide" } else { "wide, long" }.to_owned();
    }
    let mut shape = if is_year { "year".to_owned() } else { String::new() };
    let mut run = 0;
    for letter in core[if is_year { 4 } else { 0 }..].chars() {
        let class = match letter {
            _ if letter.is_uppercase() => 'A',
            _ if letter.is_alphabetic() => 'a',
            _ if letter.is_numeric() => '0',
            '–' | '—' => '-',
            '’' => '\'',
            _ => letter,
        };
        run = if shape.ends_with(class) { run + 1 } else { 1 };
        // Two or three capitals are initials, and more are a word.
        if (run == 1 || class == 'A' && run <= 4) && shape.len() < 8 {
            shape.push(class);
        }
    }
    shape
}

/// Calls `see` with the index of each word, and each of its signs.
pub fn signs(words: &[Word], mut see: impl FnMut(usize, [&str; 3])) {
    const STEPS: [&str; 10] = ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"];
    let mut quotations = 0;
    let edge = Word::new("^", 0..1);
    let (mut stops, mut years, mut is_quoted, mut is_bracketed) = (0, 0, false, false);
    let all_stops = words.iter().filter(|word| word.has_stop()).count();
    let has_year =
        if words.iter().any(|word| word.shape.starts_with("year")) { "year" } else { "" };
    for (at, word) in words.iter().enumerate() {
        let near = |offset: isize| {
            at.checked_add_signed(offset).and_then(|at| words.get(at)).unwrap_or(&edge)
        };
        let (before, after) = (near(-1), near(1));
        is_quoted |= word.opening.contains('"');
        is_bracketed |= word.opening.contains(['(', '[']);
        let letters = word.plain.chars().count();
        let ending = word.plain.char_indices().nth_back(2).map_or("", |(at, _)| &word.plain[at..]);
        let ordinary = |word: &Word| if word.is_ordinary { "ordinary" } else { "" };
        let own = [
            ["word", &word.plain, ""],
            ["ending", ending, ""],
            ["shape", &word.shape, ""],
            ["shape, closing", &word.shape, &word.closing],
            ["shape, ordinary", &word.shape, ordinary(word)],
            ["marks", &word.opening, &word.closing],
            ["length", STEPS[letters.min(9)], word.last_mark()],
            ["word before", &before.plain, ""],
            ["word after", &after.plain, ""],
            ["before", &before.shape, &before.closing],
            ["after", &after.shape, &after.closing],
            ["second before", &near(-2).shape, near(-2).last_mark()],
            ["second after", &near(2).shape, near(2).last_mark()],
            ["with shape before", &word.shape, &before.shape],
            ["with shape after", &word.shape, &after.shape],
            ["with mark before", &word.shape, before.last_mark()],
            ["opening after", word.last_mark(), &after.opening],
            ["ordinary around", ordinary(before), ordinary(after)],
            ["tenth", STEPS[10 * at / words.len()], has_year],
            ["from the ends", STEPS[at.min(2)], STEPS[(words.len() - 1 - at).min(2)]],
            ["stops", STEPS[stops.min(3)], STEPS[(all_stops - stops).min(3)]],
            ["quotations before", STEPS[quotations.min(2)], if is_quoted { "quotes" } else { "" }],
            ["quotations, mark before", STEPS[quotations.min(2)], before.last_mark()],
            ["years before", STEPS[years.min(2)], has_year],
            [
                "inside",
                if is_quoted { "quotes" } else { "" },
                if is_bracketed { "brackets" } else { "" },
            ],
        ];
        for sign in own {
            see(at, sign);
        }
        stops += usize::from(word.has_stop());
        years += usize::from(word.shape.starts_with("year"));
        quotations += usize::from(is_quoted && word.closing.contains('"'));
        is_quoted &= !word.closing.contains('"');
        is_bracketed &= !word.closing.contains([')', ']']);
    }
}

/// The signs of a word that follows `word`, if that belongs to the part with this name.
pub fn signs_of_following<'a>(name: &'a str, word: &'a Word) -> [[&'a str; 3]; 2] {
    let mark =
        if word.last_mark() == "." && !word.has_stop() { "initial" } else { word.last_mark() };
    [["follows", name, "any"], ["follows", name, mark]]
}
