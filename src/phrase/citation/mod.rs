//! Takes apart a citation that was pasted whole, or a title with its venue typed beside it.

mod labels;
mod parts;
mod tagged;
mod words;

use std::ops::Range;

use super::byline::{self, Byline};
use super::dates;
use super::name_likeness::{self, Likeness};
use crate::ident::known_venues;
use crate::text::pattern;
pub use parts::Citation;
use parts::LONGEST;
use tagged::title_first;
use words::Part;

/// The least margin by which a text must start with authors, and not with a title or prose.
const MARGIN: f32 = 1.0;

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

/// A citation in any style that starts with the authors.
pub fn authors_first(text: &str) -> Option<Citation<'_>> {
    // A reference list numbers its items: "[4] ".
    let text = &text[pattern!(r"^\[[0-9]+\] ?").find(text).map_or(0, |number| number.end())..];
    if text.len() > LONGEST || !text.contains(['.', ',', ':', '(', '"', '“', '，', '．']) {
        return None;
    }
    let runs = runs(text)?;
    let at = runs.iter().position(|(part, _)| *part == Part::Title)?;
    let (names, title, tail) = (&runs[0].1, &runs[at].1, &runs[at + 1..]);
    // Only a date may stand between them, perhaps with a venue: "Marn et al. 1960 (Nature 187): Tides".
    let between = &text[names.end..title.start];
    let is_dated = dates::year_in(between).is_some() && between.split_whitespace().count() <= 5;
    if !matches!(runs[1..at], [] | [(Part::EarlyDate, _)]) && !is_dated {
        return None;
    }
    let (authors, et_al) = byline::cited_authors(&text[names.clone()])?;
    // "Sand, Silt and Clay (Marn et al. 2020)" and "… (Marn & Luo, 2020)" have their authors at the end.
    let head = &text[..title.start];
    let closing_credit = pattern!(r" et al|\(\p{Lu}\S+ (?:&|and) \p{Lu}\S+ [0-9]{4}\)$");
    if !et_al
        && !head.contains(|c: char| ".:(".contains(c) || c.is_numeric())
        && closing_credit.is_match(&text[title.start..])
    {
        return None;
    }
    let (tail, remark) = match tail {
        [tail @ .., (Part::Remark, remark)] => (tail, &text[remark.start..]),
        _ => (tail, ""),
    };
    let printed = printing(&text[..text.len() - remark.len()], tail);
    let year = dates::year_in(between).or(printed.year);
    let byline = Byline { authors, et_al, year, ..printed };
    let cited = Citation { title: bare_title(&text[title.clone()]), byline, remark };
    is_clear(&cited, head, &text[title.clone()]).then_some(cited)
}

/// Whether a text has more of a citation than its order. `head` stands before the title, which is `typed` so.
fn is_clear(cited: &Citation, head: &str, typed: &str) -> bool {
    let Citation { title, byline, .. } = cited;
    // A list of names alone, or one that a journal follows, has no title to find.
    let is_more_names = byline::authors(title).is_some_and(|(names, et_al)| {
        et_al
            || byline::have_initials(&names)
            || byline.authors.len() > 1
                && byline.venue.is_none()
                && head.trim_end().ends_with([',', ';'])
    });
    let is_venue = byline.venue.is_none() && known_venues::find(title).is_some();
    if is_more_names || is_venue || !title.contains(char::is_alphabetic) {
        return false;
    }
    if byline.year.is_some() || byline.venue.is_some() || byline.publisher.is_some() {
        // "Sort, Count, Repeat: Tides (ICML 2020)" starts with no name.
        let [only] = &byline.authors[..] else { return true };
        let opens_title =
            head.ends_with(", ") && !head.contains('.') && dates::year_in(head).is_none();
        let is_no_name = name_likeness::of_name(&only.display()) == Likeness::No;
        return byline.et_al || !(opens_title && is_no_name);
    }
    // "Marn et al. show that", "World War II. A history" and "Ida Marn: Tides" are no citations.
    let is_quoted = typed.starts_with(['"', '“']) && head.trim_end().ends_with('.');
    let are_cited =
        byline.et_al || byline.authors.len() > 1 && byline::have_initials(&byline.authors);
    (are_cited || is_quoted) && !title.starts_with(char::is_lowercase)
}

/// A part, and where its words stand.
type Run = (Part, Range<usize>);

/// The parts of a text in their order, if it clearly starts with authors.
fn runs(text: &str) -> Option<Vec<Run>> {
    const FEWEST_WORDS: usize = 4;
    let words = words::split(text);
    if words.len() < FEWEST_WORDS {
        return None;
    }
    let labelling = labels::label(text, &words);
    if labelling.margin < MARGIN {
        return None;
    }
    let mut runs: Vec<Run> = Vec::new();
    for (word, part) in words.iter().zip(labelling.parts) {
        match runs.last_mut() {
            Some((last, span)) if *last == part => span.end = word.span.end,
            _ => runs.push((part, word.span.clone())),
        }
    }
    Some(runs)
}

/// Without its quotes, and the marks that end it.
fn bare_title(title: &str) -> &str {
    let marks = [' ', '.', ',', ';', ':', '-', '–', '—', '。', '．', '，'];
    let title = title.trim_matches(marks);
    let opened = title.strip_prefix(|mark| words::OPENING_QUOTES.contains(mark));
    match opened.and_then(|rest| rest.strip_suffix(|mark| words::CLOSING_QUOTES.contains(mark))) {
        Some(inner) => inner.trim_matches(marks),
        None => title,
    }
}

/// Where and when a paper appeared, by the parts that follow its title.
fn printing(text: &str, tail: &[Run]) -> Byline {
    let first =
        |wanted: Part| tail.iter().find(|(part, _)| *part == wanted).map(|(_, span)| span.clone());
    let Some((_, opening)) = tail.first() else { return Byline::default() };
    let mut printed = match first(Part::Venue) {
        Some(venue) => byline::in_venue(&text[venue.clone()], &text[venue.end..]),
        None => byline::printing(&text[opening.start..], true),
    };
    let dated = first(Part::Date).and_then(|date| dates::year_in(&text[date]));
    printed.year = printed.year.or(dated);
    printed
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
    fn a_title_with_commas_is_no_list_of_authors() {
        for credit in ["Marn et al. 2023", "Marn & Luo, 2023"] {
            let text = format!("Sand, Silt and Clay Under Pressure ({credit})");
            assert_eq!(read(&text).unwrap().title, "Sand, Silt and Clay Under Pressure");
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
