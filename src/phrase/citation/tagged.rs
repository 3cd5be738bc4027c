//! A title with its venue or its authors typed beside it.

use super::parts::{Citation, LONGEST};
use crate::ident::known_venues;
use crate::phrase::byline::{self, Byline};
use crate::text::{fold, pattern};

/// "Tides (NeurIPS 2020)", "[OSDI'21] Tides", "Tides. Marn et al., 2020".
pub fn title_first(text: &str) -> Option<Citation<'_>> {
    const MOST_TRIES: usize = 12;
    if text.len() > LONGEST {
        return None;
    }
    // "[OSDI'21] Tides"
    if let Some(tag) = pattern!(r"^[(\[]([^()\[\]]+)[)\]][:\s-]*(\w.*)$").captures(text) {
        let byline = byline::read(&tag[1]);
        if byline.is_whole() {
            return Some(Citation { title: tag.get(2)?.as_str(), byline, remark: "" });
        }
    }
    // A byline may start at a bracket, a stop, a comma, a dash or "by".
    for mark in pattern!(r" ?[(\[]|[.,;] | [-–—|] | by ").find_iter(text).take(MOST_TRIES) {
        let (title, tail) = text.split_at(mark.start());
        let is_in_brackets = title.matches('(').count() > title.matches(')').count();
        if title.len() < 3 || title.contains("et al") || is_in_brackets {
            continue;
        }
        let byline = with_bare_venue(byline::read(tail), tail);
        let is_bracket = mark.as_str().ends_with(['(', '[']);
        if byline.is_whole() && is_set_off(title, &byline, is_bracket) {
            return Some(Citation {
                title: title.trim_matches(['"', '“', '”', ',', '.']),
                byline,
                remark: "",
            });
        }
    }
    None
}

/// After a title, the few words that follow "Marn et al. (2020)" are the journal's name.
fn with_bare_venue(byline: Byline, text: &str) -> Byline {
    const MOST_WORDS: usize = 5;
    if !byline.et_al || !byline.has_leftover {
        return byline;
    }
    let Some(year) = byline.year else { return byline };
    let name =
        text.split_once(&format!("({year}) ")).map_or("", |(_, name)| name.trim_end_matches('.'));
    let is_name = name.starts_with(char::is_uppercase)
        && name.split(' ').count() <= MOST_WORDS
        && !name.contains(char::is_numeric);
    if is_name {
        Byline { venue: Some(name.to_owned()), has_leftover: false, ..byline }
    } else {
        byline
    }
}

/// Whether a byline cannot be the end of the title: "Tides, 2020" and "Sea Cliffs (SC)" can.
fn is_set_off(title: &str, byline: &Byline, is_bracket: bool) -> bool {
    if byline.et_al {
        return true;
    }
    match (&byline.venue, byline.year) {
        (Some(venue), Some(_)) => {
            known_venues::named(venue).is_some() || !is_own_name(venue, title)
        }
        (Some(venue), None) => is_bracket && !is_own_acronym(venue, title),
        (None, Some(_)) => is_bracket || !byline.authors.is_empty(),
        (None, None) => byline.authors.len() > 1 && title.split(' ').count() > 2,
    }
}

/// "Slow Sand Transport Model (SSTM 2020)" gives the name of its method, and no venue.
fn is_own_name(word: &str, title: &str) -> bool {
    word.len() > 3 && !word.contains(' ') && is_own_acronym(word, title)
}

/// Whether the letters of `word` start words of the title, in order.
fn is_own_acronym(word: &str, title: &str) -> bool {
    let title = fold::words(title);
    let mut initials = title.split(' ').filter_map(|word| word.chars().next());
    word.len() < 3
        || fold::compact(word).chars().all(|letter| initials.any(|initial| initial == letter))
}
