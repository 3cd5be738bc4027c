//! Frees a title of what people type around it.

use crate::ident::{ids, paper_links};
use crate::model::Work;
use crate::phrase::name_likeness::{self, Likeness};
use crate::phrase::{byline, presenters, status};
use crate::read::meaning::Meaning;
use crate::read::schedule::meanings::{link_words, words};
use crate::read::schedule::syntax::cell::{Cell, Part};
use crate::text::{fold, is_among, listed, pattern, squeeze, vocabulary, wrapping};

/// Without the brackets, list marks and quotes that are left around a title.
pub fn tidy(text: &str) -> String {
    // "( , )", "(see )" or "<>" where a link stood, a bracket that opens at the end, or a leading "1. ".
    let leftovers =
        pattern!(r"[(\[]+(?:[Ss]ee )?[\s,;|/]*[)\]]+|<\s*>|[(\[]+\s*$|^\s*(?:[0-9][.)]|[•*-])\s");
    // "2.Tides", with no space after its number.
    let text = pattern!(r"^\s*[0-9]{1,2}[.、]([\p{Han}\p{Lu}])").replace(text, "$1");
    let text = squeeze(&leftovers.replace_all(&text, " "));
    let text = trim(&text);
    let unquoted =
        pattern!(r#"^["“]([^"“”]*)["”]$|^\[([^\[\]@]*)\]$|^《([^《》]*)》$|^「([^「」]*)」$|^« ?([^«»]*?) ?»$"#)
            .replace(text, "$1$2$3$4$5");
    if unquoted == "and" || !unquoted.contains(char::is_alphanumeric) {
        String::new()
    } else {
        unquoted.into_owned()
    }
}

/// Without the marks that parted it from its neighbours. In "-1 frameshifting", the dash is a minus.
pub fn trim(text: &str) -> &str {
    let marks =
        [' ', ',', ';', ':', '-', '–', '—', '|', '/', '&', '：', '↳', '→', '•', '·', '\u{fe0f}'];
    let text = text.trim_end_matches(marks);
    let rest = text.trim_start_matches(marks);
    let before = &text[..text.len() - rest.len()];
    let has_minus =
        (before == "-" || before.ends_with(" -")) && pattern!(r"^[0-9.]+ \p{L}").is_match(rest);
    if has_minus { &text[before.len() - 1..] } else { rest }
}

/// Whether a link's words are its paper's title, though they start as a cancellation does.
pub fn is_own_title(words: &str, link: &str) -> bool {
    status::opens_title(words)
        && (paper_links::is_paper(link)
            || Work::from_reference(link).is_some_and(|work| work.has_id()))
}

/// Without the number that it starts with: "Week 3:", "#12", "Session 1/3 –", "No.23-15", "2.".
pub fn without_number(cell: &Cell) -> Cell {
    let number = pattern!(
        r"(?i)^\W*?(?:(\p{L}+)\.? ?#?[0-9]+(?:(?:[/.-][0-9]+)+\b *[:：.)–—-]?| *[:：.)–—-])|#[0-9]+\b|第 ?[0-9]+ ?[回期次周]|[0-9]+ ?(?:차|회차?|주차)(?: \p{Hangul}+)? ?[:.-])\s*"
    );
    let text = cell.lines();
    // "2.Tides"
    if let Some(found) = pattern!(r"^\s*([0-9]{1,2}[.、])\p{L}").captures(&text)
        && let Some(digits) = found.get(1)
    {
        return cell.without(0..digits.end());
    }
    let Some(found) = number.captures(&text) else { return cell.clone() };
    match found.get(1) {
        // In "Tides 2: the ebb", the number is part of the title.
        Some(word) if !words::COUNTER.has(&vocabulary::folded(word.as_str())) => cell.clone(),
        _ => cell.without(found.get_match().range()),
    }
}

/// "(online)" as "online", and "in B12" as "B12". "In person" stays whole.
pub fn without_brackets(cell: &Cell) -> Cell {
    let marks = pattern!(r"^(?:[(@ ]|(?<kept>in person)|in |at )+|\)$");
    Cell::plain(&marks.replace_all(&own_words(cell), "$kept"))
}

/// Whether words could head any meeting, and so are no title: "Next meeting", "Week 3 notes".
pub fn is_generic(text: &str) -> bool {
    vocabulary::folded(text).split_whitespace().all(is_generic_word)
}

fn is_generic_word(word: &str) -> bool {
    let lists =
        [&words::MEETINGS, &words::COUNTER, &words::NOTES, &words::SLIDES, &words::ABSTRACT];
    vocabulary::is_number(word.trim_end_matches(['s', 't', 'n', 'd', 'r', 'h']))
        || word != "no" && lists.iter().any(|list| list.has(word))
        || is_among(word, "next last this the of for our group journal weekly index readme event")
}

/// A title without the tags in square brackets that follow it: "Tides [Sea Letters 22]", "Tides by [marn22]".
pub fn without_tags(title: &str) -> &str {
    match pattern!(r"(?:(?: [-–—])? by)?(?: \[[^\[\]@]*\])+$").find(title) {
        Some(tags) => &title[..tags.start()],
        None => title,
    }
}

/// Not "TBD", "Slides", "yes" or "continued".
pub fn could_be_title(text: &str) -> bool {
    let is_remark = listed!("titles.answers").has(&fold::words(text));
    let is_label = link_words::is_label(text) && !link_words::is_short_citation(text);
    let leads_up = text.trim_end().ends_with("the following");
    !status::is_placeholder(text) && !is_remark && !is_label && !leads_up
}

/// Whether the text after a link's label starts a remark, and so is no more of the title.
pub fn is_comment(text: &str) -> bool {
    pattern!(r"^[\])\s]*[-–—:] +\w").is_match(text)
}

/// A line under a title that gives its authors or its venue.
pub fn is_byline(words: &str) -> bool {
    // "by Ida Marn", "Marn et al.", "(Tides '21)" or "Ida Marn, Wen Luo and Odo Reef"
    let byline = pattern!(
        r"^(?:by .*|.* et al\b.*|\(?\S+,? ['’]?[0-9]{2,4}\)?|(?:(?:\p{Lu}[^ ]* ?){1,3}(?:, (?:and )?| and )){2,}(?:\p{Lu}[^ ]* ?){1,3})$"
    );
    byline.is_match(words) && !words.contains(':')
}

fn is_pair_of_names(words: &str) -> bool {
    presenters::split(words).len() == 2 && name_likeness::of_presenters(words) == Likeness::Likely
}

/// Whether a title goes on in the `next` line. "What tides are good for" may be a whole one.
fn is_cut_off(line: &str, next: &str) -> bool {
    let last = line.rsplit(' ').next().unwrap_or_default();
    wrapping::ends_in_small_word(line)
        && (is_among(last, "a an the and of") || next.split(' ').count() <= 2)
}

/// A cell's lines, one for each paper.
pub fn lines(cell: &Cell) -> Vec<Cell> {
    let mut lines: Vec<Cell> = Vec::new();
    for line in cell.split_lines() {
        let words = own_words(&line);
        let is_linked = line.has_link();
        if let Some(above) = lines.last_mut()
            && !above.is_empty()
            && !is_linked
            && (is_byline(&words) || byline::read(&words).is_whole() || is_pair_of_names(&words))
        {
            above.bylines.push((None, words));
            continue;
        }
        // A line without words of its own, or one that goes on in lower case or after "of", belongs to the line above.
        let is_rest = lines.last().is_some_and(|above| is_cut_off(&above.text(), &words));
        let continues =
            words.is_empty() || !is_linked && (is_rest || words.starts_with(char::is_lowercase));
        match lines.last_mut() {
            Some(above) if continues && !above.has_link() => {
                above.parts.push(Part { text: " ".to_owned(), link: None });
                above.parts.extend(line.parts);
            }
            _ => lines.push(Cell { parts: line.parts, ..Cell::default() }),
        }
    }
    lines
}

/// A cell's words without link labels and identifiers.
pub fn own_words(cell: &Cell) -> String {
    let mut words = String::new();
    for part in &cell.parts {
        if part.link.is_none() || !link_words::is_label(&part.text) {
            words.push_str(&part.text);
        }
    }
    tidy(&without_ids(&words, Meaning::Title).0)
}

/// The text without the identifiers typed in it, and the works they name.
pub fn without_ids(text: &str, meaning: Meaning) -> (String, Vec<Work>) {
    if meaning == Meaning::Pmid || meaning == Meaning::Link && text.trim().len() >= 7 {
        let numbers = text.split([',', ';', ' ']).filter(|id| !id.is_empty());
        if let Some(pmids) = numbers.map(ids::bare_pmid).collect::<Option<Vec<String>>>() {
            let works = pmids.into_iter().map(|pmid| Work { pmid: Some(pmid), ..Work::default() });
            return (String::new(), works.collect());
        }
    }
    // A spreadsheet takes 2005.14160 for a number, and drops its last zeros.
    let shortened = pattern!(r"^\s*((?:1[5-9]|[23][0-9])(?:0[1-9]|1[0-2])\.[0-9]{2,4})\s*$");
    let text = match shortened.captures(text) {
        Some(number) => format!("{:0<10}", &number[1]),
        None => text.to_owned(),
    };
    // "doi:10.1234/tides", "arXiv:2101.00011", "PMID 123" or a bare "2101.00011v2"
    let identifier = pattern!(
        r"(?i)\b(?:(?:doi:? *)?10\.[0-9]{4,9}/\S+|arxiv: *\S+|pmid:? *[0-9]+|[0-9]{2}(?:0[1-9]|1[0-2])\.[0-9]{4,5}(?:v[0-9]+)?\b)"
    );
    let works =
        identifier.find_iter(&text).filter_map(|id| Work::from_reference(id.as_str())).collect();
    (identifier.replace_all(&text, "").into_owned(), works)
}

/// Whether the words of a link in a cell are a paper's title.
pub fn has_linked_title(cell: &Cell) -> bool {
    cell.links()
        .any(|(text, address)| !link_words::is_label(text) && link_words::is_paper(text, address))
}
