//! Compares the words of a talk's title with those of another title, or of a file's name.

use crate::text::{fold, listed};

const ROMAN: [&str; 10] = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"];

/// What tells one talk's title, or the name of its file, from another's.
#[derive(Default)]
pub struct Words {
    /// Folded, and without those that any talk's files may have.
    pub words: Vec<String>,
    /// The "3" of "Chapter 3", and "2" for "Part II".
    numbers: Vec<String>,
}

impl Words {
    pub fn of(text: &str) -> Self {
        let mut all = Self::default();
        for word in fold::words(text).split_whitespace() {
            if let Some(at) = ROMAN.iter().position(|number| *number == word) {
                all.numbers.push((at + 1).to_string());
            } else if word.contains(char::is_numeric) {
                all.numbers.push(word.to_owned());
            } else if word.len() > 2 && !listed!("talks.of_any").has(word) {
                all.words.push(word.to_owned());
            }
        }
        all
    }

    /// One file may number the talks where another does not.
    pub fn is_same_title(&self, other: &Self) -> bool {
        let has_same_numbers = if self.numbers.is_empty() || other.numbers.is_empty() {
            !self.words.is_empty()
        } else {
            let has_all =
                |a: &Self, b: &Self| b.numbers.iter().all(|number| a.numbers.contains(number));
            has_all(self, other) || has_all(other, self)
        };
        has_same_numbers && self.words == other.words
    }

    /// How many of them the `known` have too. A number counts only beside a word.
    pub fn count_in(&self, known: &Self) -> usize {
        let words = self.words.iter().filter(|word| known.words.contains(word)).count();
        let numbers = self.numbers.iter().filter(|number| known.numbers.contains(number)).count();
        if words == 0 { 0 } else { words + numbers }
    }
}
