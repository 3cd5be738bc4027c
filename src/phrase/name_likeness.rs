//! Tells people's names from titles, where nothing but their look says which is which.

use super::{common_words, presenters};
use crate::text::vocabulary::{self, Vocabulary};
use crate::text::{fold, is_among, pattern};

/// How much a text looks like a name, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    No,
    /// One word, such as "Ida" or "Mamba".
    Possible,
    /// Given and family names.
    Likely,
}

/// Words of titles, venues and headings that are seldom names.
static ORDINARY: Vocabulary = Vocabulary::new("names.ordinary");

/// A longer text is more than one or two people.
const LONGEST_PRESENTERS: usize = 120;

/// Small words inside names, as in "Odo van Brell".
const PARTICLES: &str = "van von der den de del della di da dos du la le el al bin ter ten y";

/// How much a text looks like one or two people, each perhaps with an affiliation in brackets.
pub fn of_presenters(text: &str) -> Likeness {
    if text.len() > LONGEST_PRESENTERS || text.contains("et al") {
        return Likeness::No;
    }
    let names = presenters::split(text);
    if names.len() > 2 { Likeness::No } else { least(&names) }
}

/// Whether a text is a list of any number of full names, as under a paper's title.
pub fn is_list_of_names(text: &str) -> bool {
    // Digits and stars point to affiliations and footnotes.
    let names = presenters::split(&text.replace(|c: char| c.is_ascii_digit() || c == '*', ""));
    let likely = names.iter().filter(|name| of_name(name) == Likeness::Likely).count();
    3 * likely > 2 * names.len()
}

/// The likeness of the text that looks least like a name.
fn least(names: &[String]) -> Likeness {
    names.iter().map(|name| of_name(name)).min().unwrap_or(Likeness::No)
}

pub fn is_particle(word: &str) -> bool {
    is_among(word, PARTICLES)
}

/// How much a text looks like one person.
pub fn of_name(name: &str) -> Likeness {
    if vocabulary::is_unspaced(name) {
        let is_short = (2..=4).contains(&name.chars().count());
        // In Japanese, a space may part the family name from the given name: "潮田 波子".
        let is_spaced = name.split_once(' ').is_some_and(|(family, given)| {
            is_part_of_japanese_name(family) && is_part_of_japanese_name(given)
        });
        return if is_short || is_spaced { Likeness::Possible } else { Likeness::No };
    }
    let mut count = 0;
    for word in name.trim_end_matches(['.', ':']).split(' ') {
        if count > 0 && is_particle(word) {
            continue;
        }
        if !is_name_word(word) {
            return Likeness::No;
        }
        count += 1;
    }
    match count {
        1 if name.chars().any(char::is_lowercase) => Likeness::Possible,
        2..=4 => Likeness::Likely,
        _ => Likeness::No,
    }
}

/// Up to three characters of kanji or kana.
fn is_part_of_japanese_name(word: &str) -> bool {
    word.chars().count() <= 3 && word.chars().all(|c| matches!(c, '\u{3005}'..='\u{9fff}'))
}

/// A full name that a text starts with, and the words that are said of that person:
/// "Ida Marn" and "on behalf of the lab", or "Dr. Ida Marn" and "She studies tides".
pub fn leading_name(text: &str) -> Option<(&str, &str)> {
    let start = text.len() - presenters::without_honorific(text).len();
    for end in pattern!(r"\p{Ll}{2}[,.] | (\p{Ll}+) ").captures_iter(&text[start..]) {
        let at = match end.get(1) {
            Some(word) if is_particle(word.as_str()) => continue,
            Some(word) => start + word.start() - " ".len(),
            None => start + end.get_match().end() - ", ".len(),
        };
        let is_name = of_name(&text[start..at]) == Likeness::Likely;
        return is_name.then(|| (&text[..at], text[at..].trim_start_matches([',', '.', ' '])));
    }
    None
}

/// "Ida", "O'Neil", "Wei-lun", "McAdam" or "J.", but not "BERT", "StyleGAN" or "Learning".
fn is_name_word(word: &str) -> bool {
    if pattern!(r"^(?:\p{Lu}\.-?)+$|^\p{Lu}$").is_match(word) {
        return true;
    }
    has_shape_of_name(word) && !fold::words(word).split(' ').any(is_ordinary)
}

pub fn has_shape_of_name(word: &str) -> bool {
    pattern!(
        r"^(?:Mc|Mac|De|Di|La|Le|[OD]['’])?\p{Lu}[\p{Ll}\p{M}]+(?:[-'’]\p{L}[\p{Ll}\p{M}]*)*\.?$"
    )
    .is_match(word)
}

/// Whether a folded word is an everyday one, or one of titles.
pub fn is_ordinary(word: &str) -> bool {
    let singular = word.strip_suffix('s').unwrap_or(word);
    ORDINARY.has(word) || ORDINARY.has(singular) || common_words::is_of_titles(word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_and_titles_are_told_apart() {
        for text in ["Ida Marn", "Dr. Wen Luo (Sea Institute)", "Odo van Brell & P. Sorn"] {
            assert_eq!(of_presenters(text), Likeness::Likely, "{text}");
        }
        for text in ["Ida", "潮田波子", "潮田 波子"] {
            assert_eq!(of_presenters(text), Likeness::Possible, "{text}");
        }
        for text in [
            "Deep Tides",
            "Reef Formation",
            "Tides at night",
            "BERT",
            "Marn et al.",
            "논문 리뷰",
            "TBD",
            "",
        ] {
            assert_eq!(of_presenters(text), Likeness::No, "{text}");
        }
    }
}
