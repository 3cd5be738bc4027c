//! Tells the line breaks that an editor made, for a line's length, from those that a writer meant.

use std::ops::RangeInclusive;

use super::pattern::pattern;
use super::vocabulary::Vocabulary;

/// Words with which no sentence and no title ends: "of", "the".
pub static NEVER_LAST: Vocabulary = Vocabulary::new("prose.never_last");

/// The widths at which people wrap.
const WIDTHS: RangeInclusive<usize> = 56..=120;
/// A line of this length that stops in a sentence was wrapped, whatever the rest of its text shows.
const LONG: usize = 64;
/// A shorter line was ended on purpose, even if it seems to go on.
pub const SHORTEST: usize = 40;

/// The width at which a text is wrapped, if most of its breaks inside sentences show one.
pub fn width_of(text: &str) -> Option<usize> {
    const FEWEST_BREAKS: usize = 2;
    let mut breaks = Vec::new();
    for (line, next) in text.lines().zip(text.lines().skip(1)) {
        if length(line) >= SHORTEST && !next.trim().is_empty() && is_inside_sentence(line, next) {
            breaks.push(widths_that_break(line, next));
        }
    }
    let (mut best, mut most) = (0, 0);
    for width in WIDTHS {
        let count = breaks.iter().filter(|widths| widths.contains(&width)).count();
        if count > most {
            (best, most) = (width, count);
        }
    }
    (most >= FEWEST_BREAKS && 2 * most > breaks.len()).then_some(best)
}

/// Whether a line is within `width`, and has no room for the first word of the next.
pub fn is_full(line: &str, next: &str, width: usize) -> bool {
    widths_that_break(line, next).contains(&width)
}

/// The widths at which an editor would break a line just here.
fn widths_that_break(line: &str, next: &str) -> RangeInclusive<usize> {
    let narrowest = length(line);
    narrowest..=narrowest + length(first_word(next))
}

fn is_inside_sentence(line: &str, next: &str) -> bool {
    ends_in_small_word(line)
        || line.ends_with(char::is_alphabetic)
            && first_word(next).trim_end_matches([',', '.']).chars().all(char::is_lowercase)
}

/// Whether a line is so long that an editor may have broken it.
pub fn is_long(line: &str) -> bool {
    length(line) >= LONG
}

/// Whether a line stops at a word that ends no sentence and no title, such as "of".
pub fn ends_in_small_word(line: &str) -> bool {
    line.rsplit_once(' ').is_some_and(|(_, last)| NEVER_LAST.has(last))
}

/// Whether a line ends in Markdown's own marks for a break.
pub fn has_hard_break(line: &str) -> bool {
    line.ends_with("  ") || pattern!(r"(?:\\|<br ?/?>) ?$").is_match(line)
}

fn first_word(line: &str) -> &str {
    line.split_whitespace().next().unwrap_or_default()
}

fn length(line: &str) -> usize {
    line.trim_end().chars().count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_has_a_width_only_if_its_sentences_are_broken_at_one() {
        let wrapped = "We talked for a long while about the gauges on the northern\n\
            coast, and about what the second figure of that paper shows\n\
            of them.";
        assert_eq!(width_of(wrapped), Some(59));
        assert_eq!(width_of(&wrapped.replace('\n', " ")), None);
        let titles = "The Gauges of the Northern Coast and What They Tell of Storms\nIda Marn\n";
        assert_eq!(width_of(&titles.repeat(3)), None);
    }
}
