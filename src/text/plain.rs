//! Small tools for any text or list.

use std::hash::Hash;

use rustc_hash::FxHashSet;

use super::direction;

/// One space between words, none around them, and no control characters.
pub fn squeeze(text: &str) -> String {
    let text = direction::without_open_marks(text);
    let mut squeezed = String::with_capacity(text.len());
    for word in text.split(|c: char| c.is_whitespace() || c.is_control()) {
        if !word.is_empty() && !squeezed.is_empty() {
            squeezed.push(' ');
        }
        squeezed.push_str(word);
    }
    squeezed
}

/// The trimmed text, unless it is empty.
pub fn filled(text: &str) -> Option<String> {
    let text = text.trim();
    if text.is_empty() { None } else { Some(text.to_owned()) }
}

/// At most about `limit` characters, cut between words.
pub fn shorten(text: &str, limit: usize) -> String {
    let Some((end, _)) = text.char_indices().nth(limit) else { return text.to_owned() };
    let head = &text[..end];
    let whole_words = head.rsplit_once(' ').map_or(head, |(words, _)| words);
    format!("{whole_words}…")
}

/// Whether `word` is in a list written with single spaces.
pub fn is_among(word: &str, list: &str) -> bool {
    // Bytes split several times as fast as a text does.
    let mut all = list.as_bytes().split(|byte| *byte == b' ');
    all.any(|listed| listed.eq_ignore_ascii_case(word.as_bytes()))
}

/// What follows the last dot of a file name.
pub fn extension(name: &str) -> &str {
    name.rsplit_once('.').map_or("", |(_, extension)| extension)
}

/// A file name or a path without its extension.
pub fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// Adds the items that `list` lacks, keeping its order. For lists that are short.
pub fn extend_unique<T: PartialEq>(list: &mut Vec<T>, items: impl IntoIterator<Item = T>) {
    for item in items {
        if !list.contains(&item) {
            list.push(item);
        }
    }
}

/// Keeps only the first of equal items, in a list of any length.
pub fn remove_repeats<T: Ord + Clone>(list: &mut Vec<T>) {
    let mut seen = std::collections::BTreeSet::new();
    list.retain(|item| seen.insert(item.clone()));
}

/// Whether text has capitals and no small letters.
pub fn is_shouted(text: &str) -> bool {
    !text.chars().any(char::is_lowercase) && text.chars().any(char::is_uppercase)
}

/// Whether the text starts with `prefix`, in upper or lower case.
pub fn starts_with_any_case(text: &str, prefix: &str) -> bool {
    text.get(..prefix.len()).is_some_and(|head| head.eq_ignore_ascii_case(prefix))
}

/// Whether the text holds one of these `parts`, which are in lower case, in any case.
pub fn has_any_case(text: &str, parts: &[&str]) -> bool {
    let text = text.to_lowercase();
    parts.iter().any(|part| text.contains(part))
}

/// Semicolons, where there are any, leave commas inside keywords.
pub fn split_keywords(list: &str) -> Vec<String> {
    let has_semicolons = list.contains([';', '；']);
    let marks: &[char] = if has_semicolons { &[';', '；', '、'] } else { &[',', '，', '、'] };
    list.split(marks).filter_map(filled).collect()
}

/// Drops the punctuation of the sentence around an identifier or a link.
pub fn trim_sentence(mut text: &str) -> &str {
    const BRACKETS: [(char, char); 4] = [('(', ')'), ('[', ']'), ('<', '>'), ('{', '}')];
    // Only a closing bracket that was not opened in the text is the sentence's.
    let mut surplus = BRACKETS.map(|(open, close)| {
        text.matches(close).count().saturating_sub(text.matches(open).count())
    });
    loop {
        text = text.trim_end_matches(['.', ',', ';', ':', '!', '?', '\'', '*']);
        match BRACKETS.iter().position(|(_, close)| text.ends_with(*close)) {
            Some(pair) if surplus[pair] > 0 => surplus[pair] -= 1,
            _ => return text,
        }
        text = &text[..text.len() - 1];
    }
}

/// The items in their order, each once. For lists that may be long.
pub fn distinct<T: Clone + Eq + Hash>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = FxHashSet::default();
    items.into_iter().filter(|item| seen.insert(item.clone())).collect()
}

/// As many spaces as a text has bytes, with its line ends.
pub fn spaces_for(text: &str) -> String {
    text.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect()
}
