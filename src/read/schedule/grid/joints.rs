//! Where words alone part two pieces: "led by", "will give a talk on", or a name beside other words.

use super::layout::{Mark, Word};
use super::looks::Look;
use crate::phrase::presenters::{self, PRESENTER, PRESENTING};
use crate::text::{is_among, listed};

/// If the words from `at` on only tie a name to its talk, the marks that they are, and how many they are.
pub fn phrase(text: &str, words: &[Word], at: usize) -> Option<(&'static [Mark], usize)> {
    let mut run: Vec<String> = Vec::new();
    for word in &words[at..] {
        let typed = &text[word.span.clone()];
        let goes_on = word.marks_before.is_empty() && typed.starts_with(char::is_lowercase);
        let lower = typed.to_lowercase();
        if !presenters::is_linking(&lower) || !run.is_empty() && !goes_on {
            break;
        }
        run.push(lower);
    }
    let next = words.get(at + run.len())?;
    if !run.iter().any(|word| PRESENTING.has(word) || PRESENTER.has(word)) {
        return None;
    }
    let is_lower = text[words[at].span.clone()].starts_with(char::is_lowercase);
    let last = run.last()?;
    // "Tides; discussion leader Ida Marn", but not "Speaker Diarization"
    let opens_clause = at == 0 || !words[at].marks_before.is_empty();
    let is_credit =
        mark_of_word(last) == Some(Mark::By) || PRESENTER.has(last) && !PRESENTING.has(last);
    let is_before_name = may_be_in_name(next.look) || next.look == Look::Honorific;
    if opens_clause && is_credit && is_before_name && (is_lower || run.len() > 1) {
        return Some((&[Mark::Verb, Mark::Credit], run.len()));
    }
    // "Ida Marn gave a talk on Tides". In "presents the paper mill", the last words are the title's.
    let follows_name = at > 0 && may_be_in_name(words[at - 1].look);
    let ends_phrase =
        |word: &String| PRESENTING.has(word) || listed!("people.before_title").has(word);
    let mut length = run.len();
    if next.marks_before.is_empty() {
        length = run.iter().rposition(ends_phrase).map_or(0, |last| last + 1);
    }
    let is_verb = follows_name && is_lower && !is_credit && length > 1;
    is_verb.then_some((&[Mark::Verb], length))
}

/// Unlike a placeholder such as "open" or "you", these are never a word of a title.
pub fn is_undecided(word: &str) -> bool {
    matches!(word, "TBA" | "TBC" | "TBD") || word.starts_with('?')
}

/// A name may be made of ordinary words: "Summer Field".
fn may_be_in_name(look: Look) -> bool {
    look.of_person() > 0.0 || look == Look::Capitalised
}

/// The mark that a word such as "by" or "presents" is, where a name or a mark stands beside it.
/// `marks` are those before it.
pub fn joining_mark(text: &str, words: &[Word], at: usize, marks: &[Mark]) -> Option<Mark> {
    let typed = &text[words[at].span.clone()];
    let mark = mark_of_word(typed)?;
    let next = words.get(at + 1)?;
    let next_mark = mark_of_word(&text[next.span.clone()]);
    if mark == Mark::By && marks.contains(&Mark::Verb) {
        return Some(Mark::Credit);
    }
    if mark == Mark::Verb && next_mark == Some(Mark::By) {
        return Some(mark);
    }
    // In "Tides by wluo", only "by" tells that the last word is a name.
    let is_signed = mark == Mark::By
        && at + 2 == words.len()
        && matches!(next.look, Look::Odd | Look::Capitals | Look::UnspacedName);
    // "Tides by TBD"
    let is_open = |word: &Word| is_undecided(&text[word.span.clone()]);
    let is_before_name = is_signed
        || is_open(next)
        || matches!(next.look, Look::Name | Look::Honorific | Look::Initial);
    // A capital starts a title, as in "On the Tides", except in "By Ida" and "Tides With Ida".
    if typed.starts_with(char::is_uppercase) {
        let may_join =
            mark == Mark::By && at == 0 || mark == Mark::With && at > 0 && marks.is_empty();
        return if may_join && is_before_name && typed != "W" { Some(mark) } else { None };
    }
    // "on-policy", "et al", and the first word in quotes or after a colon
    let is_own_word = text[words[at].span.end..].starts_with('-')
        || next.look == Look::EtAl
        || marks.contains(&Mark::Colon) && !is_before_name;
    let follows_name = at > 0
        && (words[at - 1].look.of_person() > 0.0
            || is_open(&words[at - 1])
            || mark == Mark::Verb && words[at - 1].look == Look::Capitalised);
    let is_beside_mark = !marks.is_empty() || !next.marks_before.is_empty();
    if !is_own_word && (follows_name || is_before_name || is_beside_mark) {
        Some(mark)
    } else {
        None
    }
}

fn mark_of_word(word: &str) -> Option<Mark> {
    let word = word.to_lowercase();
    match word.as_str() {
        "by" | "par" | "por" => Some(Mark::By),
        "with" | "w" => Some(Mark::With),
        "on" | "about" => Some(Mark::On),
        "and" | "und" | "et" => Some(Mark::And),
        "from" | "at" | "in" => Some(Mark::From),
        _ if PRESENTING.has(&word) => Some(Mark::Verb),
        _ => None,
    }
}

/// Whether a word that only a space or a hyphen parts from the `last` piece, whose words have these looks, may still start another.
pub fn starts_piece(last: &[Look], words: &[Word], at: usize, text: &str) -> bool {
    let (before, word) = (&words[at - 1], &words[at]);
    let gap = &text[before.span.end..word.span.start];
    // "Ida Marn | spoke of tides"
    let follows_name = last.len() <= 3
        && last.iter().all(|look| look.is_in_name())
        && matches!(word.look, Look::Lower | Look::Odd | Look::Generic);
    // "Ida Marn | presenting"
    let tells_role =
        word.look == Look::Role && last.len() <= 3 && last.iter().all(|look| may_be_in_name(*look));
    // "Tides | Marn et al." and "Marn 2021 | Tides"
    let starts_credit = word.look == Look::Name
        && !before.look.is_in_name()
        && words.get(at + 1).is_some_and(|next| is_among(&text[next.span.clone()], "et and"));
    // "This week | Ida Marn led"
    let after_name = words[at..].iter().take(4).find(|next| !next.look.is_in_name());
    let next_word = after_name.map_or("", |next| &text[next.span.clone()]);
    let starts_subject = word.look == Look::Name
        && !before.look.is_in_name()
        && (mark_of_word(next_word) == Some(Mark::Verb) || next_word == "is" && at == 1);
    let ends_credit = before.look == Look::Year && last.len() <= 4;
    // "潮田 | 潮位について", near either end
    let is_unspaced_name = (before.look == Look::UnspacedName || word.look == Look::UnspacedName)
        && (at < 2 || at + 2 >= words.len());
    // "Ida Marn | Tides of a sea" and "Tides of a sea | Ida Marn"
    let ends_opening_name =
        at == 2 && words.len() > 3 && last == [Look::Name; 2] && !word.look.is_in_name();
    let starts_closing_name = last.len() > 2
        && !before.look.is_in_name()
        && matches!(&words[at..], [first, second] if first.look == Look::Name && second.look == Look::Name && second.marks_before.is_empty());
    // A file's name has hyphens there: "Ida Marn-Tides of a sea", but not "Ida Marn-de Brell".
    if ends_opening_name || starts_closing_name || is_unspaced_name {
        return gap.contains(' ')
            || gap == "-" && !text[word.span.clone()].starts_with(char::is_lowercase);
    }
    gap.contains(' ')
        && (follows_name || tells_role || starts_credit || starts_subject || ends_credit)
}
