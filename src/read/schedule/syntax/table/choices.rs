//! Parts the boxes that someone ticked in a form. Forms join them by semicolons, and Sheets by commas.

use std::collections::BTreeSet;

use super::row::Row;
use crate::read::meaning::{FormPart, Meaning};
use crate::read::schedule::syntax::cell::Cell;
use crate::text::{fold, listed, pattern};

/// No one ticks more boxes.
const MOST_BOXES: usize = 100;

/// How often all answers are parted to learn more boxes.
const ROUNDS: usize = 2;

/// What is known of a form's boxes, from all its answers.
pub struct Choices {
    /// The answers that stand alone in some cell. Titles have commas too, but these are whole.
    whole: BTreeSet<String>,
}

impl Choices {
    pub fn new(rows: &[&Row], columns: &[Meaning]) -> Self {
        let mut answers = BTreeSet::new();
        for row in rows {
            for (cell, column) in row.cells.iter().zip(columns) {
                if *column == Meaning::Form(FormPart::Choice) {
                    answers.extend(cell.to_typed().split(';').map(|part| part.trim().to_owned()));
                }
            }
        }
        // What is left beside a whole answer is one too.
        let mut choices = Self { whole: answers.clone() };
        for _ in 0..ROUNDS {
            let found: Vec<String> = answers.iter().flat_map(|text| choices.part(text)).collect();
            choices.whole.extend(found);
        }
        choices
    }

    /// One cell for each box that was ticked.
    pub fn of(&self, cell: &Cell) -> Vec<Cell> {
        let typed = cell.to_typed();
        // A box for other answers may hold a sentence, whose commas part nothing.
        if listed!("form.abstaining").opens(&fold::words(&typed)) && !typed.contains("://") {
            return Vec::new();
        }
        let parts = typed.split(';').flat_map(|answer| self.part(answer.trim()));
        parts
            .filter(|part| !listed!("form.no_choice").has(&fold::words(part)))
            .map(|part| Cell::typed(&part))
            .filter(|cell| !cell.is_empty())
            .collect()
    }

    /// Cuts at each comma that follows an address or a DOI, or that stands beside a whole answer.
    fn part(&self, answer: &str) -> Vec<String> {
        let mut parts = Vec::new();
        let mut start = 0;
        for (at, comma) in answer.match_indices(", ").take(MOST_BOXES) {
            let head = &answer[start..at];
            let rest = &answer[at + comma.len()..];
            let ends_in_link = pattern!(r"(?:://|\b10\.[0-9]+/)\S+$").is_match(head);
            let is_beside_whole = self.whole.contains(head) || self.starts_with_whole(rest);
            if ends_in_link || is_beside_whole && !rest.starts_with(char::is_lowercase) {
                parts.push(head.to_owned());
                start = at + comma.len();
            }
        }
        parts.push(answer[start..].to_owned());
        parts
    }

    /// Whether a text is a whole answer, up to one of its commas or up to its end.
    fn starts_with_whole(&self, text: &str) -> bool {
        let mut commas = text.match_indices(", ").take(MOST_BOXES);
        commas.any(|(end, _)| self.whole.contains(&text[..end])) || self.whole.contains(text)
    }
}
