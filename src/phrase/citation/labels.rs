//! Labels each word of a citation with its part.
//!
//! The model is a linear-chain conditional random field: a labelling scores the sum of its words'
//! signs and of its steps from one part to the next. `cargo bench --bench citations` fits the weights.

use std::ops::Range;
use std::sync::LazyLock;

use super::words::{self, PARTS, Part, Word};
use crate::phrase::{common_words, dates};
use crate::text::weights::Weights;

const COUNT: usize = PARTS.len();

static WEIGHTS: LazyLock<Weights<COUNT>> =
    LazyLock::new(|| Weights::parse(include_str!("weights.tsv")));

/// The best labelling that starts with authors.
pub struct Labelling {
    /// One for each word.
    pub parts: Vec<Part>,
    /// How much more it scores than the best one that starts otherwise. 2 means odds of 7 to 1.
    pub margin: f32,
}

/// `words` is not empty.
pub fn label(text: &str, words: &[Word]) -> Labelling {
    // `best[at][part]` becomes the highest score of the words from `at` on, if that one has this part.
    let mut best = vec![[0.0; COUNT]; words.len()];
    words::signs(words, |at, sign| {
        for (score, weight) in best[at].iter_mut().zip(WEIGHTS.of(&sign)) {
            *score += weight;
        }
    });
    if let Some(quoted) = quoted_title(text, words) {
        let first_year =
            words.iter().position(|word| dates::year_in(&text[word.span.clone()]).is_some());
        insist_on_title(&mut best, &quoted, first_year.unwrap_or(words.len()));
    }
    let mut next_parts = vec![[0; COUNT]; words.len()];
    for at in (0..words.len() - 1).rev() {
        for (part, (_, name)) in PARTS.iter().enumerate() {
            let steps = WEIGHTS.sum(&words::signs_of_following(name, &words[at]));
            let mut most = f32::MIN;
            for (next, step) in steps.into_iter().enumerate() {
                if step + best[at + 1][next] > most {
                    most = step + best[at + 1][next];
                    next_parts[at][part] = next;
                }
            }
            best[at][part] += most;
        }
    }
    let mut part = Part::Authors as usize;
    let margin = best[0][part] - best[0][1..].iter().copied().fold(f32::MIN, f32::max);
    let mut parts = Vec::new();
    for next in next_parts {
        parts.push(PARTS[part].0);
        part = next[part];
    }
    Labelling { parts, margin }
}

/// The words in quotes, if marks set them off on both sides as a title is: `Marn, "Tides," Sea Letters`.
fn quoted_title(text: &str, words: &[Word]) -> Option<Range<usize>> {
    let typed = |at: usize| words.get(at).map_or("", |word| &text[word.span.clone()]);
    let first = (0..words.len()).find(|at| typed(*at).starts_with(['"', '“', '«', '„']))?;
    let last = (first + 1..words.len()).find(|at| typed(*at).contains(['"', '”', '»', '“']))?;
    let lead = &text[..words[first].span.start];
    let follows_names = first > 0
        && !lead
            .split(' ')
            .any(|word| word.starts_with(char::is_lowercase) && common_words::is_of_titles(word));
    let is_opened = first > 0
        && (typed(first - 1).ends_with([',', '.', ':', ')'])
            || !typed(first - 1).starts_with(char::is_lowercase));
    let is_closed = typed(last).contains([',', '.'])
        || matches!(typed(last + 1), "" | "In" | "in" | ",")
        || typed(last + 1).starts_with(['(', '[']);
    let has_no_title_yet =
        !lead.split_once("). ").is_some_and(|(_, rest)| rest.contains(char::is_alphabetic));
    (follows_names && is_opened && is_closed && has_no_title_yet).then_some(first..last + 1)
}

/// Rules out every labelling whose title is not just these words, or that has more than authors and a date before it.
fn insist_on_title(scores: &mut [[f32; COUNT]], title: &Range<usize>, first_year: usize) {
    const NEVER: f32 = -1000.0;
    for (at, own) in scores.iter_mut().enumerate() {
        for ((part, _), score) in PARTS.iter().zip(own) {
            let is_allowed = match part {
                Part::Authors => at < title.start && at < first_year,
                Part::EarlyDate => at < title.start,
                Part::Title => title.contains(&at),
                _ => at >= title.end,
            };
            if !is_allowed {
                *score += NEVER;
            }
        }
    }
}
