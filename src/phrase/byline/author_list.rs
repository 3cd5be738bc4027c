//! Tells whether a text lists people.

use crate::phrase::names::{self, Name};
use crate::phrase::{common_words, dates, east_asian, name_likeness};
use crate::text::{fold, is_among};

/// The people that a text lists, and whether it ends in "et al.". `None` unless it is such a list.
pub fn authors(text: &str) -> Option<(Vec<Name>, bool)> {
    let (names, et_al) = cited_authors(text)?;
    let likely = names.iter().filter(|name| is_likely(name)).count();
    let are_two_thirds_likely = 3 * likely >= 2 * names.len();
    if are_two_thirds_likely || et_al && names.len() == 1 { Some((names, et_al)) } else { None }
}

/// As [`authors`], where the place of the text says that it lists people.
pub fn cited_authors(text: &str) -> Option<(Vec<Name>, bool)> {
    let text =
        text.trim_matches([' ', ',', ';', ':', '(', '*', '_', '-', '–', '—', '，', '．', '。']);
    let (mut names, et_al) = names::parse_typed_list(text);
    let count = names.len();
    if !(et_al && count == 1) {
        names.retain(|name| !is_phrase(name));
    }
    // A company may stand among many people. Among few, such words show that it is no list of names.
    let is_lone_word = !et_al && matches!(&names[..], [only] if is_common_word(only));
    if names.is_empty()
        || 5 * names.len() < 4 * count
        || is_lone_word
        || !names.iter().all(has_shape_of_name)
    {
        return None;
    }
    Some((names, et_al))
}

/// "Dr", "August" or "In".
fn is_common_word(name: &Name) -> bool {
    let word = fold::words(&name.family);
    name.given.is_empty()
        && !word.contains(' ')
        && (is_among(&word, "dr prof mr ms proc in misc") || dates::month(&word).is_some())
}

/// Whether a name is rather part of a title, a university, or a clause in a script without spaces.
fn is_phrase(name: &Name) -> bool {
    const MOST_LETTERS: usize = 6;
    let shown = name.display();
    let words: Vec<&str> = shown.split(' ').collect();
    let is_clause =
        words.iter().any(|word| east_asian::is_native(word) && word.chars().count() > MOST_LETTERS);
    let of_titles = words.iter().filter(|word| common_words::is_of_titles(word)).count();
    is_clause || !name.is_group && !has_initials(name) && 2 * of_titles > words.len()
}

/// Whether most names have initials for a given name. Presenters are seldom written so.
pub fn have_initials(names: &[Name]) -> bool {
    let has_only_initials = |name: &&Name| name.given.split(' ').all(names::is_initials);
    2 * names.iter().filter(has_only_initials).count() > names.len()
}

fn has_initials(name: &Name) -> bool {
    name.given.split(' ').any(names::is_initials)
}

/// A few words, each with a capital unless it is a particle, and no digits.
fn has_shape_of_name(name: &Name) -> bool {
    let shown = name.display();
    let words: Vec<&str> = shown.split(' ').collect();
    let has_signs = shown.contains(|c: char| c.is_ascii_digit() || "@/:=+()[]\"“”?!。".contains(c));
    let lacks_family =
        names::is_initials(&name.family) && (name.given.is_empty() || name.family.ends_with('.'));
    let is_person =
        words.len() <= 6 && !lacks_family && words.iter().all(|word| could_be_in_name(word));
    !has_signs && (is_person || name.is_group && words.len() <= 8)
}

/// "Marn", "van" or "d'Orlo".
fn could_be_in_name(word: &str) -> bool {
    !word.starts_with(char::is_lowercase)
        || name_likeness::is_particle(word)
        || word.contains(['\'', '’'])
}

/// Whether a name has initials, or has the look of a name and is no month.
fn is_likely(name: &Name) -> bool {
    let is_month =
        name.given.is_empty() && name.family.len() > 3 && dates::month(&name.family).is_some();
    let looks_so = name_likeness::of_name(&name.display()) != name_likeness::Likeness::No;
    has_initials(name) && name.family.contains(char::is_lowercase) || looks_so && !is_month
}
