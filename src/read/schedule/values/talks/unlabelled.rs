//! Reads a line without a label. Each function returns what is left of it for the notes.

use std::borrow::Cow;

use super::notes::Fate;
use super::progress::Progress;
use crate::ident::paper_links;
use crate::markup::tags;
use crate::phrase::{byline, citation, name_likeness, status};
use crate::read::meaning::Meaning;
use crate::read::schedule::listing::LineKind;
use crate::read::schedule::meanings::{link_words, words};
use crate::read::schedule::syntax::cell::Cell;
use crate::read::schedule::values::facts::SUBJECT;
use crate::read::schedule::values::paper_in_line::{self, PaperLine};
use crate::read::schedule::values::titles;
use crate::text::{fold, listed, pattern, vocabulary};

/// `index` says which of the entry's lines it is.
pub fn read(progress: &mut Progress, cell: &Cell, index: usize, kind: LineKind) -> Fate {
    if cell.is_empty() || kind == LineKind::Quote && is_quotation(progress, cell) {
        return Fate::Kept;
    }
    if links_slides_as_here(cell) {
        progress.facts.add(Meaning::Slides, "", cell.only_links());
        return Fate::Kept;
    }
    if let Some(found) = paper_in_line::read(&with_title_marked(progress, cell)) {
        // A column of bare links is one list: where the first is a paper, all are.
        let is_bare = titles::own_words(cell).is_empty();
        let continues_list =
            is_bare && progress.last_bare_link.is_some_and(|last| last + 1 == index);
        if !continues_list && is_only_mentioned(progress, cell, &found, kind) {
            return Fate::Kept;
        }
        progress.last_bare_link = if is_bare { Some(index) } else { None };
        let fate = paper_line(progress, cell, found);
        // Among notes on several papers, each title stays to head its part.
        return if progress.is_in_notes { Fate::Kept } else { fate };
    }
    let words = titles::own_words(cell);
    if words.is_empty() {
        progress.facts.add(Meaning::Notes, "", cell.only_links());
        return if cell.links().next().is_some() { Fate::Used } else { Fate::Kept };
    }
    // Below its title, a post's headings are those of its text.
    if progress.is_post && matches!(kind, LineKind::Heading(_)) && index > 1 {
        progress.is_in_notes = true;
    }
    if matches!(kind, LineKind::Heading(_)) && !progress.is_post && titles::could_be_title(&words) {
        progress.last_heading = Some((index, cell.clone()));
    }
    if progress.is_in_notes && !(is_numbered(cell) && kind == LineKind::Text) {
        progress.add_materials(cell);
        return Fate::Kept;
    }
    words_line(progress, cell, &words, index)
}

/// The line that stands where the listing's entries have their titles.
pub fn read_title(progress: &mut Progress, cell: &Cell, index: usize, kind: LineKind) -> Fate {
    let words = titles::own_words(cell);
    let is_other = paper_in_line::read(cell).is_some()
        || status::says_it_is_off(&words)
        || citation::authors_first(&words).is_some();
    if is_other || !titles::could_be_title(&words) {
        return read(progress, cell, index, kind);
    }
    // Where presenters come last, the talk above is complete.
    let waiting = progress.candidate.as_ref().map(|(index, _)| *index);
    if waiting.is_some() && waiting == progress.title_line && progress.has_presenter() {
        progress.next_talk();
    }
    progress.candidate = Some((index, cell.clone()));
    progress.title_line = Some(index);
    Fate::Kept
}

/// A line that repeats the talk's title cites that paper, whatever else in it stands out.
fn with_title_marked<'a>(progress: &Progress, cell: &'a Cell) -> Cow<'a, Cell> {
    if !cell.emphasised.is_empty()
        && let Some(title) = progress.facts.texts(&[Meaning::Title]).next()
        && let title = title.trim_end_matches('.')
        && cell.text().contains(title)
    {
        return Cow::Owned(Cell { emphasised: vec![title.to_owned()], ..cell.clone() });
    }
    Cow::Borrowed(cell)
}

/// A quoted line is part of the notes, unless it is the citation of the talk's paper.
fn is_quotation(progress: &Progress, cell: &Cell) -> bool {
    if !progress.facts.has(SUBJECT) {
        return false;
    }
    let text = cell.text();
    let Some(cited) = citation::authors_first(&text) else { return true };
    let is_own = |title: String| fold::compact(&title) == fold::compact(cited.title);
    progress.facts.has(&[Meaning::Paper]) || !progress.facts.texts(&[Meaning::Title]).any(is_own)
}

/// Whether a line is one short clause that leads from the slides to their link: "The slides are [here]".
fn links_slides_as_here(cell: &Cell) -> bool {
    const MOST_WORDS: usize = 8;
    let [(text, address)] = cell.links().collect::<Vec<_>>()[..] else { return false };
    let Some(clause) = cell.parts.first().filter(|part| part.link.is_none()) else { return false };
    let said = vocabulary::folded(&clause.text);
    words::BARE_LINK.has(&vocabulary::folded(text))
        && words::SLIDES.is_in(&said)
        && said.split(' ').count() <= MOST_WORDS
        && !clause.text.contains([',', '.', ';', '('])
        && !words::PAPER.is_in(&format!("{said} {}", fold::words(address)))
        && !paper_links::is_paper(address)
}

/// Once a talk has its paper, those that come up in its notes are not what it was about.
fn is_only_mentioned(progress: &Progress, cell: &Cell, found: &PaperLine, kind: LineKind) -> bool {
    if !found.has_title && !found.is_mention && progress.candidate.is_some() {
        return false;
    }
    // "See also", "For background"
    let points_elsewhere = !cell.starts_with_link()
        && listed!("prose.cross_references").opens(&fold::words(&cell.text()));
    if !progress.facts.has(&[Meaning::Paper, Meaning::Link]) {
        // Well into the notes, a sentence must say that its paper was read.
        let said = fold::words(&cell.text());
        let says_so = words::PAPER.is_in(&said) || listed!("prose.of_reading").is_in(&said);
        let is_passing =
            found.is_mention && progress.is_in_notes || found.has_title && points_elsewhere;
        return is_passing && progress.has_subject() && !says_so;
    }
    // A line that starts with a paper's linked title opens the notes on one more paper.
    let opens_notes =
        kind == LineKind::Text && !progress.is_post && found.has_title && cell.starts_with_link();
    found.is_mention || points_elsewhere || progress.is_in_notes && !opens_notes
}

/// A line with one of the talk's papers.
fn paper_line(progress: &mut Progress, cell: &Cell, found: PaperLine) -> Fate {
    // Under a title, "Sea Letters 2020 [PDF]" is where that paper appeared.
    let ends_citation = progress.facts.awaits_link()
        && citation::authors_first(&cell.text()).is_none()
        // A year, or a volume with its issue: "12(3)".
        && pattern!(r"[0-9]{4}|[0-9]\([0-9]").is_match(&cell.text());
    let has_linked_title = found.papers.links().any(|(text, _)| !link_words::is_label(text));
    if found.has_title && !has_linked_title && (ends_citation || progress.candidate_stands_out()) {
        progress.add_link(paper_in_line::labelled_links(cell));
        progress.facts.add_byline(None, &titles::own_words(cell));
        return Fate::Replaced(tags::as_markdown(&titles::own_words(cell)));
    }
    progress.add_papers(found)
}

/// A line near the top that links to no paper: a name, a title, a byline, or the first prose.
fn words_line(progress: &mut Progress, cell: &Cell, words: &str, index: usize) -> Fate {
    if status::says_it_is_off(words) && !progress.has_subject() {
        progress.facts.add(Meaning::Title, "", cell.clone());
        return Fate::Used;
    }
    if citation::authors_first(words).is_some() {
        progress.add_subject(Meaning::Paper, "", Cell::plain(words));
    } else if progress.has_subject() && is_credit(words) {
        progress.confirm_candidate();
        progress.facts.add_byline(None, words);
    } else if is_linked_title(progress, cell, words) {
        progress.settle_candidate();
        if progress.facts.has(SUBJECT) {
            progress.next_talk();
        }
        progress.facts.add(Meaning::Title, "", cell.clone());
        return Fate::Used;
    } else if paper_in_line::is_sentence(words) {
        // "This week we read:" only leads up to the subject.
        progress.is_in_notes = progress.has_subject() || !cell.text().ends_with(':');
    } else if is_better_candidate(progress, cell, words) {
        progress.candidate = Some((index, titles::without_number(cell)));
    }
    progress.add_materials(cell);
    Fate::Kept
}

/// Whether words are a paper's authors, or where it appeared.
fn is_credit(words: &str) -> bool {
    titles::is_byline(words)
        || name_likeness::is_list_of_names(words)
        || byline::read(words).is_whole()
}

/// A line that is one link is a talk's title, unless the entry has its subject in another form.
fn is_linked_title(progress: &Progress, cell: &Cell, words: &str) -> bool {
    let has_other_form = progress.facts.of(SUBJECT).any(|fact| {
        fact.meaning != Meaning::Title
            || !fact.label.is_empty()
            || fact.value.links().next().is_none()
    });
    let is_one_link =
        cell.links().any(|(text, address)| titles::tidy(text) == words && !address.ends_with('/'));
    is_one_link && !has_other_form && !progress.is_post
}

/// The first line that could be a title is the candidate, unless a later one stands out.
fn is_better_candidate(progress: &Progress, cell: &Cell, words: &str) -> bool {
    if !titles::could_be_title(words) || titles::is_generic(words) || cell.text().ends_with(':') {
        return false;
    }
    if progress.has_title_line
        && progress.finished.is_empty()
        && !progress.facts.has(&[Meaning::Paper])
    {
        return false;
    }
    if progress.candidate.is_some() {
        return cell.is_all_emphasised() && !progress.candidate_stands_out();
    }
    let has_linked_paper =
        progress.facts.of(&[Meaning::Paper]).any(|fact| fact.value.links().next().is_some());
    !has_linked_paper || cell.is_all_emphasised() || is_numbered(cell)
}

/// "2.Tides", with no space that would make it an item.
fn is_numbered(cell: &Cell) -> bool {
    pattern!(r"^\s*[0-9]{1,2}[.、)]\s*\p{L}").is_match(&cell.lines())
}
