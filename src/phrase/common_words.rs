//! The words that are common in titles, and those that are common as given names.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use crate::text::fold;

/// Whether a word is common in the titles of papers, and rare in the names of their authors.
pub fn is_of_titles(word: &str) -> bool {
    static WORDS: LazyLock<FxHashSet<&str>> =
        LazyLock::new(|| words_of(include_str!("title_words.txt")));
    let word = word.to_lowercase();
    WORDS.contains(&*word)
        || word.strip_suffix('s').is_some_and(|singular| WORDS.contains(singular))
}

/// "Ida", but not "Mamba". Many a rare name is missing too.
pub fn is_given_name(word: &str) -> bool {
    static NAMES: LazyLock<FxHashSet<&str>> =
        LazyLock::new(|| words_of(include_str!("given_names.txt")));
    NAMES.contains(&*fold::compact(word))
}

fn words_of(file: &str) -> FxHashSet<&str> {
    file.lines().filter(|row| !row.starts_with('#')).flat_map(str::split_whitespace).collect()
}
