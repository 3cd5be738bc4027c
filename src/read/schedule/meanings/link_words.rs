//! What the words of a link say about where it leads.

use super::words;
use crate::ident::{links, paper_links};
use crate::model::{MaterialKind, Work};
use crate::read::schedule::syntax::cell::Cell;
use crate::text::{fold, listed, pattern, vocabulary};

/// Whether the words say what kind of thing is linked, not which: "PDF", "talk video", "Slides 2".
pub fn is_label(text: &str) -> bool {
    const LONGEST: usize = 40;
    // "(local copy)"
    let is_aside = text.starts_with('(') && text.find(')') == Some(text.len() - 1);
    text.len() < LONGEST
        && (is_aside
            || vocabulary::folded(without_host(text)).split_whitespace().all(is_label_word))
        || is_short_citation(text)
        || pattern!(r"(?i)^\W*(?:(?:arxiv|doi) ?:? ?[0-9]{2,4}\.[0-9]+|10\.[0-9]{4,9}/)\S*$")
            .is_match(text)
}

/// "pdf" for "pdf@sealib" and for "pdf (sealib)", whose last word says where the file is kept.
fn without_host(text: &str) -> &str {
    // "Review (Tides)" says what it is about.
    let is_subject = |words: &str| text.contains('(') && words.contains(char::is_uppercase);
    match text.split_once(['@', '(']) {
        Some((label, host))
            if label.starts_with(char::is_lowercase)
                && !host.contains([' ', '.'])
                && !is_subject(host) =>
        {
            label
        }
        _ => text,
    }
}

fn is_label_word(word: &str) -> bool {
    let lists = [
        &words::PAPER_LINK,
        &words::BARE_LINK,
        &words::OTHER_LINK,
        &words::SLIDES,
        &words::RECORDING,
        &words::NOTES,
        &words::CALL,
        &words::ABSTRACT,
    ];
    let is_unspaced_label =
        vocabulary::is_unspaced(word) && word.chars().count() <= 8 && words::BARE_LINK.is_in(word);
    let is_digit = word.len() == 1 && vocabulary::is_number(word);
    is_unspaced_label
        || is_digit
        || matches!(word, "talk" | "presentation")
        || lists.iter().any(|list| list.has(word))
}

/// "preprint" or "PubMed", unlike "Paper 2" or "arXiv:2101.00011", which may be another paper.
pub fn names_version(text: &str) -> bool {
    !text.contains(char::is_numeric) && listed!("schedule.version_link").is_in(&fold::words(text))
}

/// Whether words name a paper, but are not its title.
pub fn is_short_citation(text: &str) -> bool {
    if !text.contains(" al") && text.matches(char::is_numeric).count() < 4 {
        return false;
    }
    pattern!(
        r"(?x) ^\W* (?: (?:[\w-]+,\ ){0,3}[\w-]+,?\ (?:and|&)\ [\w-]+ | (?:[\w'’-]+\ ){1,3}?et\ al\.? ) [,.]?\ \(?(?:(?:[a-z]*[A-Z]){2}[A-Za-z]*\ ?|arXiv\ )?[0-9]{4}[a-z]?\W*$  # Marn et al., SEA 2021
        | ^\W* [\w'’-]+,?\ et\.?\ al\W*$                                # Marn et al.
        | ^[\w'’-]+ (?:\ et\ al\.?)?\ [0-9]{4}\ \([^()]+\ [0-9]+\)$     # Marn 2021 (Sea Letters 9)
        | ^[A-Za-z.\ ]+\ [0-9]+,\ [A-Za-z0-9]+\ \([0-9]{4}\)$           # Sea Letters 9, 15 (2021)"
    )
    .is_match(text)
}

/// The kind of material that a link leads to. `None` if it may be a paper.
pub fn material(text: &str, address: &str) -> Option<MaterialKind> {
    let label = if is_label(text) { vocabulary::folded(text) } else { String::new() };
    if words::SLIDES.is_in(&label) || label == "presentation" || links::is_slides(address) {
        Some(MaterialKind::Slides)
    } else if words::RECORDING.is_in(&label) || label == "talk" || links::is_video(address) {
        Some(MaterialKind::Recording)
    } else if words::CALL.is_in(&label) || links::is_meeting(address) {
        Some(MaterialKind::Join)
    } else if words::OTHER_LINK.is_in(&label) && !words::PAPER_LINK.is_in(&label) {
        Some(MaterialKind::Other)
    } else if words::NOTES.is_in(&label)
        || words::ABSTRACT.is_in(&label) && !paper_links::is_paper(address)
    {
        Some(MaterialKind::Notes)
    } else {
        None
    }
}

/// Whether a label says more than a material's kind does, and so is shown: "Code", "Poster".
pub fn is_worth_showing(text: &str) -> bool {
    is_label(text) && words::OTHER_LINK.is_in(&vocabulary::folded(text))
}

/// Whether a link leads to a paper, by its words or its address, wherever it stands.
pub fn is_paper(text: &str, address: &str) -> bool {
    let says_so = is_short_citation(text)
        || is_label(text) && words::PAPER_LINK.is_in(&vocabulary::folded(text));
    let looks_so = paper_links::is_paper(address)
        || links::is_pdf(address)
            && !pattern!(r"(?i)slides?\b|presentation[^/]*\.pdf").is_match(address)
        || links::web(address)
            .and_then(|url| Work::from_reference(&url))
            .is_some_and(|work| work.has_id());
    (says_so || looks_so) && material(text, address).is_none()
}

/// A cell's words without its labelled links, and those links.
pub fn part_from_labels(cell: &Cell) -> (String, Cell) {
    let mut words = String::new();
    let mut links = Cell::default();
    for part in &cell.parts {
        if part.link.is_some()
            && !part.text.is_empty()
            && is_label(&part.text)
            && !is_short_citation(&part.text)
        {
            links.parts.push(part.clone());
        } else {
            words.push_str(&part.text);
        }
    }
    (words, links)
}
