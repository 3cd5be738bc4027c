//! Learns a stencil: of all the ways to describe where the corrected words stand, the one that
//! gives most other entries words that could have the same role.

use std::collections::BTreeSet;
use std::ops::Range;

use regex::Regex;

use crate::phrase::name_likeness::{self, Likeness};
use crate::read::lessons::Stencil;
use crate::read::schedule::grid::roles::TITLE;
use crate::read::schedule::grid::stencils;
use crate::read::schedule::listing::Around;
use crate::read::schedule::values::titles;
use crate::text::{fold, pattern};

/// No more strips that fit may come before the right one.
const MOST_SKIPPED: usize = 3;
/// The words may stand in several strips. So many are tried.
const MOST_PLACES: usize = 3;

/// `own` is the corrected entry, `name` its presenter or empty, and `others` are entries like it.
pub fn learn(
    words: &str,
    role: usize,
    name: &str,
    own: &Around,
    others: &[&Around],
) -> Option<Stencil> {
    let finder = finder_of(words)?;
    let mut places = Vec::new();
    for is_above in [false, true] {
        for at in own.side(is_above) {
            places.extend(
                finder
                    .find(&own.strips[at].cell.lines())
                    .map(|found| (is_above, at, found.range())),
            );
        }
    }
    // It must fit a third of the others.
    let mut best = (others.len() as f32 / 3.0 - 0.01, None);
    for (is_above, at, span) in places.into_iter().take(MOST_PLACES) {
        for stencil in candidates(own, is_above, at, span, name) {
            let is_right = stencils::read(&stencil, own)
                .is_some_and(|cell| fold::compact(&cell.text()) == fold::compact(words));
            let score =
                if is_right { score(&stencil, words, role, others) } else { f32::NEG_INFINITY };
            if score > best.0 {
                best = (score, Some(stencil));
            }
        }
    }
    best.1
}

/// Finds the words whatever their case, and whatever marks stand between them.
fn finder_of(words: &str) -> Option<Regex> {
    let parts: Vec<&str> =
        words.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty()).collect();
    if parts.is_empty() {
        return None;
    }
    Regex::new(&format!("(?i){}", parts.join(r"[\W_]*"))).ok()
}

/// The stencils that could describe a `span` of the strip `at`, the most particular first.
fn candidates(
    own: &Around,
    is_above: bool,
    at: usize,
    span: Range<usize>,
    name: &str,
) -> Vec<Stencil> {
    let strip = &own.strips[at];
    let text = strip.cell.lines();
    let before = own.strips[..at].last().map(|before| fold::compact(&before.cell.lines()));
    let mut all = Vec::new();
    for source in patterns(&text, span, name) {
        let Ok(pattern) = Regex::new(&source) else { continue };
        for follows in [before.clone(), None] {
            let mut stencil = Stencil {
                is_above,
                kind: strip.kind.clone(),
                follows,
                pattern: pattern.clone(),
                skipped: 0,
                only_fills: false,
            };
            let nearer = own.side(is_above).into_iter().take_while(|other| *other != at);
            stencil.skipped =
                nearer.filter(|other| stencils::words_at(&stencil, own, *other).is_some()).count();
            if stencil.skipped <= MOST_SKIPPED {
                all.push(stencil);
            }
        }
    }
    all
}

/// The patterns whose group `words` could be a `span` of a text. The words never run on into the next
/// cell, which may not be for the site.
fn patterns(text: &str, span: Range<usize>, name: &str) -> Vec<String> {
    let (before, after) = (&text[..span.start], &text[span.end..]);
    let (mut lefts, mut rights) = (left_sides(before), right_sides(after));
    let mut counted = Vec::new();
    // In "Ida Marn Tides at night", only the number of the name's words tells where to cut.
    let name_words = format!(r"(?<name>[^\s|]+(?: [^\s|]+){{{}}})", name.matches(' ').count());
    if text[span.clone()] == *name {
        let has_neighbour = before.trim_end().ends_with(char::is_alphabetic)
            || after.trim_start().starts_with(char::is_alphabetic);
        if has_neighbour {
            let sides = lefts.iter().map(String::as_str).chain([r"^.*\s"]);
            counted.extend(sides.map(|left| format!(r"{left}\s*(?<words>{name_words})")));
        }
    } else if !name.is_empty() {
        if let Some(rest) = before.trim_end().strip_suffix(name) {
            let sides = left_sides(rest).into_iter();
            lefts.splice(0..0, sides.map(|side| format!(r"{side}\s*{name_words}\s")));
        }
        if let Some(rest) = after.trim_start().strip_prefix(name) {
            let sides = right_sides(rest).into_iter();
            rights.splice(0..0, sides.map(|side| format!(r"\s{name_words}\s*{side}")));
        }
    }
    let mut all = Vec::new();
    let free = lefts.iter().map(|left| format!(r"{left}\s*(?<words>[^\s|][^|\n]*?)"));
    for start in free.chain(counted) {
        for right in &rights {
            all.push(format!(r"{start}\s*(?:{right}|\|)"));
        }
    }
    all
}

/// Words, numbers and marks, each as a pattern. Any number stands for any other.
fn tokens(text: &str) -> Vec<String> {
    let found = pattern!(r"[0-9]+|[\p{L}--[\p{Han}\p{Hiragana}\p{Katakana}]]+|\S").find_iter(text);
    let mut tokens = Vec::new();
    for token in found.map(|token| token.as_str()) {
        if token.starts_with(|c: char| c.is_ascii_digit()) {
            tokens.push("[0-9]+".to_owned());
        } else if token.len() > 1 && token.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            // "to" must not be found in "storms".
            tokens.push(format!(r"(?-u:\b){token}"));
        } else {
            tokens.push(regex::escape(token));
        }
    }
    tokens
}

/// Patterns for what stands before the words: its last tokens, or so many of its last mark.
fn left_sides(before: &str) -> Vec<String> {
    let all = tokens(before);
    let mut sides = Vec::new();
    if all.len() <= 4 {
        sides.push(format!(r"^\s*{}", all.join(r"\s*")));
    }
    for count in (1..=all.len().min(3)).rev() {
        sides.push(all[all.len() - count..].join(r"\s*"));
    }
    if let Some(mark) = before.trim_end().chars().last().filter(|last| !last.is_alphanumeric()) {
        let escaped = regex::escape(&mark.to_string());
        sides.push(format!("^(?:[^{escaped}]*{escaped}){{{}}}", before.matches(mark).count()));
        sides.push(format!("^.*{escaped}"));
    }
    sides
}

/// Patterns for what stands after the words: its first tokens, the end, or any space.
fn right_sides(after: &str) -> Vec<String> {
    let all = tokens(after);
    let mut sides = Vec::new();
    for count in (1..=all.len().min(3)).rev() {
        sides.push(all[..count].join(r"\s*"));
    }
    sides.extend(all.first().map(|first| format!("(?:{first}|$)")));
    if !after.contains(char::is_alphanumeric) {
        sides.push("$".to_owned());
    } else if after.starts_with(' ') {
        sides.push(r"(?:\s|$)".to_owned());
    }
    sides
}

/// One for each entry that gets words like the corrected ones, less one for each that gets others.
fn score(stencil: &Stencil, example: &str, role: usize, others: &[&Around]) -> f32 {
    let looks_like_name = |words: &str| name_likeness::of_presenters(words) == Likeness::Likely;
    let mut seen = BTreeSet::from([example.to_owned()]);
    let mut score = 0.0;
    for cell in others.iter().filter_map(|around| stencils::read(stencil, around)) {
        let words = titles::tidy(&cell.text());
        if !stencils::may_have_role(&words, role)
            || role != TITLE && words.len() > 3 * example.len()
        {
            score -= 0.5;
        } else if looks_like_name(&words) != looks_like_name(example) {
            score += 0.25;
        } else if seen.insert(words) {
            score += 1.0;
        } else {
            // Presenters come again, and titles seldom do.
            score += if role == TITLE { 0.1 } else { 0.7 };
        }
    }
    score
}
