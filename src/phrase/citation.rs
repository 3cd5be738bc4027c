//! Takes apart a citation that was pasted whole, or a title with its venue typed beside it.

use regex::{Captures, Regex};

use super::byline::{self, Byline};
use super::name_likeness::{self, Likeness};
use crate::ident::known_venues;
use crate::text::{fold, is_among, pattern};

/// A title, and what the words around it say.
pub struct Citation<'a> {
    pub title: &'a str,
    pub byline: Byline,
}

/// No citation is longer.
const LONGEST: usize = 2000;
/// A stop after one of these does not end a title.
const ABBREVIATIONS: &str = "vs st dr mr mrs sp spp al";

/// `None` if the text is unclear, or is only a title.
pub fn read(text: &str) -> Option<Citation<'_>> {
    let cited = authors_first(text);
    // What starts with "Marn, I. F.," does not start with its title.
    if cited.is_some() || pattern!(r"^\S+, (?:\p{Lu}\.[ -]?)+[,&0-9]").is_match(text) {
        return cited;
    }
    title_first(text).filter(|cited| !is_only_authors(cited.title))
}

/// "I. Marn and W. Luo", or "I. Marn, Phys" where the name of a journal was cut.
fn is_only_authors(title: &str) -> bool {
    pattern!(r"^\p{Lu}\. |^\S+, \p{Lu}\.").is_match(title) && byline::authors(title).is_some()
}

/// A citation in one of the usual styles, which start with the authors.
pub fn authors_first(text: &str) -> Option<Citation<'_>> {
    if text.len() > LONGEST {
        return None;
    }
    // A reference list numbers its items: "[4] ".
    let text = &text[pattern!(r"^\[[0-9]+\] ").find(text).map_or(0, |number| number.end())..];
    // Marn, Ida, et al. "Tides of an inner sea." Sea Letters (2020).
    let quoted = pattern!(
        r#"^(?<authors>\p{Lu}[^"“”‘:(]*?)(?:,? \(?(?<year>(?:19|20)[0-9]{2})[a-z]?\)?[.,:]?|[.,:]) ["“‘](?<title>[^"“”]{4,}?)[.,]?(?:["”]|’[.,])"#
    );
    if let Some(found) = quoted.captures(text)
        && let Some(head) = head_of(&found)
    {
        let tail = byline::printing(&text[found.get_match().end()..], true);
        return Some(Citation { title: found.name("title")?.as_str(), byline: joined(head, tail) });
    }
    // "Wesley J. Marn, Wen Luo" starts as a citation by "Wesley J" does.
    if pattern!(r"^\w+ \p{Lu}\. [\w'’-]+,").is_match(text) && byline::authors(text).is_some() {
        return None;
    }
    for style in unquoted_styles() {
        if let Some(found) = style.captures(text)
            && let Some(head) = head_of(&found)
        {
            return with_title_from(&text[found.get_match().end()..], head);
        }
    }
    parted_by_commas(text)
}

/// "Ida Marn, Wen Luo, Tides of an inner sea, KDD 2020". Only its venue shows it to be a citation.
fn parted_by_commas(text: &str) -> Option<Citation<'_>> {
    let Citation { title: rest, byline } = title_first(text)?;
    let mut end = 0;
    for part in rest.split(", ") {
        if name_likeness::of_name(part.trim_start_matches("and ")) != Likeness::Likely {
            break;
        }
        end += part.len() + ", ".len();
    }
    let title = rest.get(end..)?;
    if title.split(' ').count() <= 2 {
        return None;
    }
    let (authors, _) = byline::authors(&rest[..end])?;
    let are_clear = authors.len() > 1 || pattern!(r"^\p{Lu}\.").is_match(rest);
    let is_cited = are_clear && byline.authors.is_empty() && byline.venue.is_some();
    if !is_cited {
        return None;
    }
    Some(Citation { title, byline: Byline { authors, ..byline } })
}

/// What stands before the title in each style.
fn unquoted_styles() -> [&'static Regex; 5] {
    [
        // Marn, I., & Luo, W. (2020).   Ida Marn and Wen Luo. 2020.   Marn et al., 2020:
        pattern!(
            r"^(?<authors>(?:(?:d[aeiu]|de[lnr]|v[ao]n|te[nr]) )*\p{Lu}[^():0-9]*?(?:\.|et al|(?: and | & )[^():0-9.]+?)),? (?:\((?:\p{Lu}\w+, )?)?(?<year>(?:19|20)[0-9]{2})[a-z]?(?:, [\w ]+)?\)?(?:[.,:]| [-–—])? "
        ),
        // Marn I, Luo WK.
        pattern!(
            r"^(?<authors>(?:\p{L}[\p{L}'’ -]+ \p{Lu}{1,3}, )*(?:\p{L}[\p{L}'’ -]+ \p{Lu}{1,3}|et al))\. "
        ),
        // Marn, I. & Luo, W. K.   Marn, I. et al.
        pattern!(
            r"^(?<authors>(?:\p{L}[\p{L}'’ -]+,(?: ?-?\p{Lu}\.)+(?:,? & |,? and |[,;] )?)+(?: ?et al\.)?):? "
        ),
        // Ida Marn, Wen Luo, and Odo Brell.
        pattern!(
            r"^(?<authors>(?:(?:\p{Lu}[\p{L}.'’-]* ?){1,4}(?:, and |, | and |, & ))+(?:(?:\p{Lu}[\p{L}.'’-]* ){1,3}?\p{Lu}[\p{L}'’-]+|et al))\. "
        ),
        // Marn et al.:
        pattern!(r"^(?<authors>(?:\p{Lu}[\p{L}.'’-]*,? ){1,3}et al\.?)(?:[.,:]| [-–—])? "),
    ]
}

/// The authors and the year that a style's pattern found.
fn head_of(found: &Captures) -> Option<Byline> {
    let names = found.name("authors")?;
    // The stop of a last initial or of "et al." belongs to the names, but not that after "Marn I, Luo W".
    let takes_stop = names.as_str().contains('.') || names.as_str().ends_with("et al");
    let has_stop = takes_stop && found[0][names.end()..].starts_with('.');
    let end = if has_stop { names.end() + 1 } else { names.end() };
    let (authors, et_al) = byline::authors(&found[0][..end])?;
    let year = found.name("year").and_then(|year| year.as_str().parse().ok());
    Some(Byline { authors, et_al, year, ..Byline::default() })
}

/// One byline of what stands before the title and what stands after it.
fn joined(head: Byline, tail: Byline) -> Byline {
    Byline { authors: head.authors, et_al: head.et_al, year: head.year.or(tail.year), ..tail }
}

/// Parts the title from the venue, in what follows the authors.
fn with_title_from(rest: &str, head: Byline) -> Option<Citation<'_>> {
    // Physicists cite without a title: only numbers follow "Marn, I. 1997, ApJ,".
    let is_numbers = !pattern!(r"\p{L}{2}").is_match(rest) && rest.is_ascii();
    if is_numbers || !rest.starts_with(|c: char| c.is_alphanumeric() || "$\"“¿".contains(c)) {
        return None;
    }
    let ends = possible_ends(rest);
    for end in &ends {
        let tail = byline::printing(&rest[*end..], true);
        if !tail.is_empty() {
            return Some(Citation { title: &rest[..*end], byline: joined(head, tail) });
        }
    }
    if let Some(tagged) = title_first(rest) {
        return Some(Citation { title: tagged.title, byline: joined(head, tagged.byline) });
    }
    // "World War II. A history" starts as "Marn IB. Tides" does, so one name alone is too little.
    let is_sure = head.year.is_some() || head.et_al || head.authors.len() > 1;
    let end = ends.into_iter().find(|end| rest[*end..].starts_with('.')).unwrap_or(rest.len());
    let title = &rest[..end];
    let has_look_of_title = title.len() >= 4 && !rest.starts_with(char::is_lowercase);
    if is_sure && (has_look_of_title || head.year.is_some()) {
        Some(Citation { title: title.trim_end_matches('.'), byline: head })
    } else {
        None
    }
}

/// Where a title could end: at a stop that is no abbreviation's, or after a question mark.
fn possible_ends(text: &str) -> Vec<usize> {
    const MOST: usize = 4;
    let mut ends = Vec::new();
    for mark in pattern!(r"[.?!] ").find_iter(text) {
        let word = text[..mark.start()].rsplit(' ').next().unwrap_or_default();
        let next = &text[mark.end()..];
        // "E. coli"
        let goes_on = word.chars().count() == 1 && next.starts_with(char::is_lowercase);
        let is_abbreviation = goes_on || word.contains('.') || is_among(word, ABBREVIATIONS);
        if mark.as_str() != ". " {
            ends.push(mark.start() + 1);
        } else if !is_abbreviation {
            ends.push(mark.start());
        }
    }
    ends.truncate(MOST);
    ends
}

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
            return Some(Citation { title: tag.get(2)?.as_str(), byline });
        }
    }
    // A byline may start at a bracket, a stop, a comma, a dash or "by".
    for mark in pattern!(r" ?[(\[]|[.,;] | [-–—|] | by ").find_iter(text).take(MOST_TRIES) {
        let (title, tail) = text.split_at(mark.start());
        let is_in_brackets = title.matches('(').count() > title.matches(')').count();
        if title.len() < 3 || title.contains("et al") || is_in_brackets {
            continue;
        }
        let byline = byline::read(tail);
        let is_bracket = mark.as_str().ends_with(['(', '[']);
        if byline.is_whole() && is_set_off(title, &byline, is_bracket) {
            return Some(Citation {
                title: title.trim_matches(['"', '“', '”', ',', '.']), byline
            });
        }
    }
    None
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::phrase::byline::tests::shown;

    #[test]
    fn each_style_gives_its_parts() {
        const ALL: &str = "Marn Luo|Sea Letters|2020|3|2|1-9";
        for (text, expected) in [
            ("Marn, I., & Luo, W. K. (2020). TITLE. Sea Letters, 3(2), 1-9.", ALL),
            ("Marn I, Luo WK. TITLE. Sea Letters. 2020 Jan 15;3(2):1-9.", ALL),
            ("[4] I. Marn and W. Luo, “TITLE,” Sea Letters, vol. 3, no. 2, pp. 1-9, 2020.", ALL),
            ("Marn, Ida, and Wen Luo. \"TITLE.\" Sea Letters 3.2 (2020): 1-9.", ALL),
            ("Marn, I. and Luo, W. (2020) ‘TITLE’, Sea Letters, 3(2), pp. 1-9.", ALL),
            ("Marn, I. & Luo, W. TITLE. Nature 500, 1-9 (2020).", "Marn Luo|Nature|2020|500||1-9"),
            ("Marn, Ida, et al. \"TITLE.\" arXiv preprint (2020).", "Marn+|arXiv preprint|2020"),
            (
                "Ida Marn and Wen K. Luo. 2020. TITLE. In Proceedings of the 3rd Workshop on Kelp, pages 1-9, Bergen.",
                "Marn Luo|Proceedings of the 3rd Workshop on Kelp|2020|||1-9",
            ),
            ("Marn et al. (2020): TITLE", "Marn+||2020"),
            ("Marn, I. (2020). TITLE. Sea Press.", "Marn||2020"),
            ("TITLE (NeurIPS 2020)", "|NeurIPS|2020"),
            ("[OSDI'21] TITLE", "|OSDI|2021"),
            ("TITLE. Marn et al., ICML 2019", "Marn+|ICML|2019"),
            ("TITLE by Ida Marn and Wen Luo", "Marn Luo"),
        ] {
            for title in ["Tides of an inner sea", "Growth of E. coli vs. kelp, at night"] {
                let text = text.replace("TITLE", title);
                let found = read(&text).unwrap_or_else(|| panic!("{text}"));
                assert_eq!(
                    (found.title, shown(&found.byline).as_str()),
                    (title, expected),
                    "{text}"
                );
            }
        }
    }

    #[test]
    fn a_title_that_is_no_citation_stays_whole() {
        for text in [
            "Tides of an inner sea. Part two of the story",
            "On the \"tides of an inner sea\" problem",
            "World War II. A history of its tides",
            "Salt, Sand and Spray. Three studies of the shore",
            "The floods of Bergen, 1953",
            "Fast action sequence tokens (FAST)",
            "Tides (extended version)",
            "Tides, Nature and Science",
            "Learning by Doing",
        ] {
            assert!(read(text).is_none(), "{text}");
        }
    }
}
