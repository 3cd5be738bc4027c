//! Finds the papers in a line of prose, and parts them from the words around them.

use super::titles;
use crate::phrase::name_likeness::{self, Likeness};
use crate::phrase::{citation, dates};
use crate::read::meaning::Meaning;
use crate::read::schedule::meanings::link_words;
use crate::read::schedule::syntax::cell::{Cell, Part};
use crate::text::wrapping::NEVER_LAST;
use crate::text::{fold, listed, pattern, vocabulary};

/// A line, parted into its papers and its other words.
pub struct PaperLine {
    /// Its titles and links.
    pub papers: Cell,
    pub has_title: bool,
    /// Whether the papers are only mentioned in a sentence.
    pub is_mention: bool,
    /// What else the line says, such as authors or a comment.
    pub remark: String,
}

impl PaperLine {
    /// Whether the line reads rightly only with its papers in it.
    pub fn must_stay_whole(&self) -> bool {
        self.is_mention || has_gap(&self.remark)
    }
}

/// Whether words show where a title was taken out: by empty quotes, a loose comma, or "a summary of".
pub fn has_gap(words: &str) -> bool {
    pattern!(r#"["“] *[.,]? *["”]|(?:^| )[.,](?:[ "”]|$)|(?:^| )(?:and|from|of|in|by) *$"#)
        .is_match(words)
}

/// `None` if the line has no paper's link or identifier.
pub fn read(cell: &Cell) -> Option<PaperLine> {
    if titles::has_linked_title(cell) {
        return Some(with_linked_titles(cell));
    }
    let text = cell.lines();
    let (_, identified) = titles::without_ids(&text, Meaning::Title);
    if identified.is_empty()
        && !cell.links().any(|(text, address)| link_words::is_paper(text, address))
    {
        return None;
    }
    let words = titles::own_words(cell);
    let title = if cell.is_title { words.clone() } else { title_in(cell, &words) };
    let is_mention = !cell.is_title && (is_sentence(&title) || leads_up_to_link(cell));
    let is_venue =
        !cell.is_title && title.split(' ').count() <= 4 && dates::year_in(&title).is_some();
    let has_title = !is_mention && !is_venue && titles::could_be_title(&title);
    let mut papers = Cell::plain(if has_title { &title } else { "" });
    papers.append(&labelled_links(cell));
    for work in identified {
        papers.append(&Cell::plain(&work.reference().unwrap_or_default()));
    }
    if !is_mention {
        papers.bylines = match words.split_once(&title) {
            Some((before, after)) if has_title => bylines(before, after),
            _ => vec![(None, words.clone())],
        };
    }
    papers.bylines.extend(cell.bylines.iter().cloned());
    let remark = if has_title { titles::tidy(&words.replacen(&title, " ", 1)) } else { words };
    Some(PaperLine { papers, has_title, is_mention, remark })
}

/// Whether a sentence goes on into its first link: "The layer is as in [Marn et al., 2020]".
fn leads_up_to_link(cell: &Cell) -> bool {
    let Some(at) = cell.parts.iter().position(|part| part.link.is_some()) else { return false };
    let before: String = cell.parts[..at].iter().map(|part| part.text.as_str()).collect();
    let last_word = before.split_whitespace().next_back().unwrap_or_default();
    link_words::is_short_citation(&cell.parts[at].text)
        && last_word != "by"
        && NEVER_LAST.has(last_word)
}

/// The words around a title: as one byline, which is how a citation has them, and each alone.
pub fn bylines(before: &str, after: &str) -> Vec<(Option<Meaning>, String)> {
    let before = before.trim_end_matches([' ', '"', '“', '‘', '[']);
    if !before.contains(char::is_alphabetic) {
        return vec![(None, after.to_owned())];
    }
    vec![(None, format!("{before} ({after}")), (None, before.to_owned()), (None, after.to_owned())]
}

fn is_titled_paper(text: &str, address: &str) -> bool {
    !link_words::is_label(text) && link_words::is_paper(text, address)
}

/// For a line in which the titles are the words of links.
fn with_linked_titles(cell: &Cell) -> PaperLine {
    let mut papers = Cell { is_struck: cell.is_struck, ..Cell::default() };
    let mut before = String::new();
    let mut remark = String::new();
    for part in &cell.parts {
        match &part.link {
            Some(address) if is_titled_paper(&part.text, address) => {
                papers.parts.push(Part { text: "\n".to_owned(), link: None });
                papers.parts.push(part.clone());
            }
            Some(_) if link_words::is_label(&part.text) => papers.parts.push(part.clone()),
            _ if papers.parts.is_empty() => before.push_str(&part.text),
            _ => remark.push_str(&part.text),
        }
    }
    let is_mention =
        before.split_whitespace().filter(|word| word.starts_with(char::is_lowercase)).count() >= 3;
    if !is_mention {
        papers.bylines = [bylines(&before, &remark), cell.bylines.clone()].concat();
    }
    PaperLine {
        papers,
        has_title: true,
        is_mention,
        remark: titles::tidy(&format!("{before} {}", titles::tidy(&remark))),
    }
}

/// Whether words in lower case lead up to a linked title, and more follow it: "Start with [Tides], which is short."
pub fn is_woven_in(cell: &Cell) -> bool {
    let is_title = |part: &Part| {
        part.link.as_ref().is_some_and(|address| is_titled_paper(&part.text, address))
    };
    let Some(at) = cell.parts.iter().position(is_title) else { return false };
    let last_word = cell.parts[..at].iter().flat_map(|part| part.text.split_whitespace()).last();
    last_word.is_some_and(|word| word.chars().all(char::is_lowercase))
        && cell.text().ends_with(['.', '!'])
}

/// The links whose words are labels such as "PDF", or that have none.
pub fn labelled_links(cell: &Cell) -> Cell {
    let parts = cell.parts.iter().filter(|part| is_label_link(part)).cloned().collect();
    Cell { parts, ..Cell::default() }
}

/// The title among a line's words, where it is not the text of a link.
fn title_in(cell: &Cell, words: &str) -> String {
    if let Some(cited) = citation::authors_first(words) {
        return cited.title.to_owned();
    }
    if let Some(title) = quoted_title(words) {
        return title;
    }
    if let Some(title) = emphasised_title(cell) {
        return title;
    }
    let mut before_links = Cell::default();
    before_links.parts.extend(cell.parts.iter().take_while(|part| !is_label_link(part)).cloned());
    let title = titles::own_words(&before_links);
    // After the first label, the words of another link say where that one leads.
    let is_loose = cell
        .parts
        .iter()
        .any(|part| part.link.is_none() && part.text.contains(char::is_alphabetic));
    let title = if title.is_empty() && is_loose { words } else { &title };
    without_credit(title).to_owned()
}

/// "Tides by Ida Marn and Wen Luo" as "Tides".
pub fn without_credit(title: &str) -> &str {
    let Some(credit) = pattern!(r",? by (\p{Lu}.*)$").captures(title) else { return title };
    if credit[1].contains(" et al") || name_likeness::is_list_of_names(&credit[1]) {
        &title[..credit.get_match().start()]
    } else {
        title
    }
}

/// A title in quotes or square brackets near the start, where other words stand around it.
pub fn quoted_title(words: &str) -> Option<String> {
    let found = pattern!(r#"^[^\["“]{0,30}(?:\[([^\[\]]{12,})\]|["“]([^"“”]{12,})["”])"#)
        .captures(words)?;
    let title = found.get(1).or(found.get(2))?.as_str();
    if title.len() + 4 < words.len() { Some(titles::tidy(title)) } else { None }
}

fn is_label_link(part: &Part) -> bool {
    part.link.is_some() && link_words::is_label(&part.text)
}

/// The first run in bold or italics that is long enough for a title, and is no name and no venue with a year.
pub fn emphasised_title(cell: &Cell) -> Option<String> {
    let final_year = pattern!(r"(?:19|20)[0-9]{2}\W*$");
    let run = cell.emphasised.iter().find(|run| {
        run.split(' ').count() >= 3
            && !final_year.is_match(run)
            && name_likeness::of_presenters(run) != Likeness::Likely
    })?;
    Some(titles::tidy(run))
}

/// Whether words read as prose and not as a title.
pub fn is_sentence(text: &str) -> bool {
    /// No title has more words.
    const MOST_WORDS: usize = 28;
    let length = if vocabulary::is_unspaced(text) {
        text.chars().count() / 3
    } else {
        text.split(' ').take(MOST_WORDS + 1).count()
    };
    // "Tides rise. Reefs do not."
    if length > MOST_WORDS || pattern!(r"\p{Ll}{3}[.!] \p{Lu}.*[.!?]$|。").is_match(text) {
        return true;
    }
    // "We'll" starts with "we".
    let words = fold::words(&text.replace(['\'', '’'], " "));
    let speaks = listed!("prose.openings").opens(&words) || listed!("prose.signs").is_in(&words);
    speaks && (text.ends_with(['.', '!']) || !is_title_case(text))
}

/// Whether most of its words start with a capital.
pub fn is_title_case(text: &str) -> bool {
    2 * text.split(' ').filter(|word| word.starts_with(char::is_uppercase)).count()
        > text.split(' ').count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn titles_in_the_forms_people_type() {
        const LINK: &str = "https://arxiv.org/abs/2101.00011";
        for line in [
            format!(
                "Tides of an inner sea [[paper]({LINK})] [[code](https://code.example)] - start here"
            ),
            format!("**Sea Letters 2020** [Tides of an inner sea]({LINK}), by Marn"),
            format!("**SL 2020** [Tides of an inner sea] ({LINK})"),
            format!("*Tides of an inner sea*, Marn and Luo ([PDF]({LINK}))"),
            format!("__Dr Odo Brandt__ reviews _Tides of an inner sea_ {LINK}"),
            format!("Marn, I. (2020). Tides of an inner sea. Sea Letters. {LINK}"),
        ] {
            let found = read(&Cell::markdown(&line, &Default::default())).unwrap();
            assert_eq!(titles::own_words(&found.papers), "Tides of an inner sea", "{line}");
        }
        let mention = read(&Cell::plain(&format!("We will compare it with {LINK}"))).unwrap();
        assert!(mention.is_mention && !mention.has_title);
    }
}
