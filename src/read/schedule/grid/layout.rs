//! A value as its words, with the marks that stand between them.

use std::ops::Range;

use strum::IntoStaticStr;

use super::looks::{self, Look};
use crate::ident::known_venues;
use crate::read::schedule::meanings::link_words;
use crate::read::schedule::syntax::cell::Cell;
use crate::text::{is_among, pattern};

/// Of a longer value, only so many words are looked at. It is prose.
const MOST_WORDS: usize = 90;

/// What may stand between two pieces. Of several, the first here gives a column its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, IntoStaticStr)]
pub enum Mark {
    /// "led by"
    Credit,
    By,
    /// "presents"
    Verb,
    Opening,
    Bar,
    Dash,
    Colon,
    Semicolon,
    Quote,
    Closing,
    /// A link begins or ends.
    Link,
    /// The same for bold or italics.
    Emphasis,
    Stop,
    With,
    On,
    Comma,
    And,
    From,
    At,
    Slash,
    Underscore,
    Question,
    Hash,
    /// One of the brackets is square.
    Square,
    /// A tab, several spaces, or a seam.
    Gap,
    Emoji,
    /// A link such as "[PDF]", or an identifier.
    ToPaper,
    ToOther,
    /// Only the words on either side suggest a cut: "Ida Marn on leave".
    Space,
    /// The value's start or end.
    Edge,
}

const PUNCTUATION: [(Mark, &str); 14] = [
    (Mark::Colon, ":："),
    (Mark::Comma, ",，、"),
    (Mark::Semicolon, ";；"),
    (Mark::Bar, "|｜•·→"),
    (Mark::Opening, "(（<＜[【"),
    (Mark::Closing, ")）>＞]】"),
    (Mark::Square, "[]【】"),
    (Mark::Quote, "\"“”„«»《》「」『』‘"),
    (Mark::At, "@"),
    (Mark::And, "&+"),
    (Mark::Underscore, "_"),
    (Mark::Question, "?!？！"),
    (Mark::Slash, "/"),
    (Mark::Hash, "#"),
];

#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr)]
pub enum Target {
    Paper,
    Material,
    Other,
}

/// How a word is set off. Each run is known by where it starts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Style {
    pub link: Option<(usize, Target)>,
    pub emphasis: Option<usize>,
}

pub struct Word {
    pub span: Range<usize>,
    pub look: Look,
    pub style: Style,
    pub marks_before: Vec<Mark>,
}

/// A value's text, and where its links and its emphasis are.
#[derive(Default)]
pub struct Layout {
    pub text: String,
    links: Vec<(Range<usize>, Target)>,
    /// The links to someone's page on GitHub.
    profiles: Vec<Range<usize>>,
    /// Links that have no words of their own, and identifiers.
    labels: Vec<(usize, Mark)>,
    emphasis: Vec<Range<usize>>,
}

impl Layout {
    pub fn new(cell: &Cell) -> Self {
        let mut layout = Self::default();
        for part in &cell.parts {
            let span = layout.text.len()..layout.text.len() + part.text.len();
            layout.text += &part.text;
            let Some(address) = &part.link else { continue };
            if pattern!(r"^https?://(?:www\.)?github\.com/[^/]+/?$").is_match(address) {
                layout.profiles.push(span.clone());
            }
            let target = if link_words::is_paper(&part.text, address) {
                Target::Paper
            } else if link_words::material(&part.text, address).is_some() {
                Target::Material
            } else {
                Target::Other
            };
            if link_words::is_label(&part.text) && !link_words::is_short_citation(&part.text) {
                layout.blank(
                    span,
                    if target == Target::Paper { Mark::ToPaper } else { Mark::ToOther },
                );
            } else {
                layout.links.push((span, target));
            }
        }
        let identifier = pattern!(
            r"(?i)(?:doi:? *)?10\.[0-9]{4,9}/\S+|(?:arxiv: *)?[0-9]{4}\.[0-9]{4,5}(?:v[0-9])?"
        );
        for found in identifier.find_iter(&layout.text.clone()) {
            layout.blank(found.range(), Mark::ToPaper);
        }
        for found in pattern!(r"\ba (?:cargo de|cura di)\b|\b(?:vorgestellt|Vortrag) von\b")
            .find_iter(&layout.text.clone())
        {
            layout.blank(found.range(), Mark::Credit);
        }
        for run in &cell.emphasised {
            let from = layout.emphasis.last().map_or(0, |last| last.end);
            if let Some(start) = layout.text[from..].find(run.as_str()) {
                layout.emphasis.push(from + start..from + start + run.len());
            }
        }
        layout
    }

    pub fn links_paper(&self) -> bool {
        self.links.iter().any(|(_, target)| *target == Target::Paper)
            || self.labels.iter().any(|(_, mark)| *mark == Mark::ToPaper)
    }

    fn blank(&mut self, span: Range<usize>, mark: Mark) {
        self.text.replace_range(span.clone(), &" ".repeat(span.len()));
        self.labels.push((span.start, mark));
    }

    pub fn words(&self) -> Vec<Word> {
        // An e-mail address, which is found as private only while it is whole. Then a user's
        // name after "@", a "?" in place of a title, a degree, Chinese, Japanese and Korean,
        // or else any other letters and digits.
        let word = pattern!(
            r"[[:alnum:]][[:word:].+-]{0,40}@[[:word:].-]+\.[a-z]{2,}|@(?<user>[[:alnum:]]+(?:_[[:alnum:]]+)+)|(?:^|[-–—:,|] )(?<open>\?+)(?:$| ?[-–—:,|(]| by )|Ph\.D\b|M\.Sc\b|[\u{3040}-\u{9fff}\u{ac00}-\u{d7af}]+|[\w--[_\u{3040}-\u{9fff}\u{ac00}-\u{d7af}]]+(?:['’][A-Za-zÀ-ž]+)?"
        );
        let mut words: Vec<Word> = Vec::new();
        for found in word.captures_iter(&self.text).take(MOST_WORDS) {
            let found = found.name("user").or(found.name("open")).unwrap_or(found.get_match());
            let style = self.style_at(found.start());
            let last = words.last();
            let gap = last.map_or(0, |last| last.span.end)..found.start();
            let mut marks = self.marks_in(gap.clone());
            if let Some(last) = last {
                marks.extend(if last.style.link != style.link { Some(Mark::Link) } else { None });
                if last.style.emphasis != style.emphasis {
                    marks.push(Mark::Emphasis);
                }
                // "Dr. Marn" and "I. Marn" end no sentence.
                if matches!(last.look, Look::Initial | Look::Honorific)
                    && &self.text[gap.clone()] == ". "
                {
                    marks.retain(|mark| *mark != Mark::Stop);
                }
            }
            // The brackets of "SU(2)" and "O(n)" are part of a word.
            let is_short = found.as_str().chars().count() <= 3;
            if last.is_some()
                && is_short
                && &self.text[gap] == "("
                && self.text[found.end()..].starts_with(')')
            {
                marks.clear();
            }
            let look = self.look_of(found.range());
            words.push(Word { span: found.range(), look, style, marks_before: marks });
        }
        words
    }

    /// A user's name may be spelt in any way. An "@" or a link to a profile shows that it is one.
    fn look_of(&self, word: Range<usize>) -> Look {
        let typed = &self.text[word.clone()];
        let look = looks::of_word(typed);
        if !typed.starts_with(char::is_alphabetic)
            || !matches!(look, Look::Odd | Look::Mixed | Look::Code)
        {
            return look;
        }
        let is_user = self.text[..word.start].ends_with('@') && !names_place(typed)
            || self.profiles.iter().any(|link| link.contains(&word.start));
        if is_user { Look::Name } else { look }
    }

    fn style_at(&self, offset: usize) -> Style {
        let link = self.links.iter().find(|(span, _)| span.contains(&offset));
        let emphasis = self.emphasis.iter().find(|span| span.contains(&offset));
        Style {
            link: link.map(|(span, target)| (span.start, *target)),
            emphasis: emphasis.map(|span| span.start),
        }
    }

    /// The marks between two words.
    pub fn marks_in(&self, gap: Range<usize>) -> Vec<Mark> {
        let text = &self.text[gap.clone()];
        let labels = self.labels.iter().filter(|(at, _)| (gap.start..=gap.end).contains(at));
        let mut marks: Vec<Mark> = labels.map(|(_, mark)| *mark).collect();
        let is_inside = gap.start > 0 && gap.end < self.text.len();
        // "Wei-lun" and "3.1" are not cut.
        if marks.is_empty() && is_inside && matches!(text, " " | "-" | "." | "–" | ".-") {
            return marks;
        }
        let has_label = !marks.is_empty();
        for (mark, signs) in PUNCTUATION {
            if text.contains(|c| signs.contains(c)) {
                marks.push(mark);
            }
        }
        for (mark, is_there) in [
            (Mark::Dash, text.contains(['-', '–', '—']) || text.contains(" ~ ")),
            (Mark::Stop, text.contains(['.', '。'])),
            (Mark::Quote, text.contains(['\'', '’'])),
            (Mark::Gap, is_inside && !has_label && (text.contains("   ") || text.contains('\t'))),
            (
                Mark::Emoji,
                text.contains(|c: char| c > '\u{2600}' && !('\u{3000}'..='\u{ffff}').contains(&c)),
            ),
            (Mark::Credit, text.contains(['👤', '🎤'])),
        ] {
            if is_there && !marks.contains(&mark) {
                marks.push(mark);
            }
        }
        marks
    }
}

/// "Social @NeurIPS2026" and "Lunch @Room_B12" tell where.
fn names_place(word: &str) -> bool {
    let stem = word.split(|c: char| c == '_' || c.is_numeric()).next().unwrap_or_default();
    known_venues::named(stem).is_some() || is_among(stem, "room")
}
