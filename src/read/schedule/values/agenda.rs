//! What an entry's facts say, apart from when it is.

use std::sync::Arc;

use super::facts::{Fact, Facts, SUBJECT};
use super::papers::Collector;
use super::status::is_struck_out;
use super::{credits, paper_in_line, speakers, titles};
use crate::diagnostic::Place;
use crate::model::{Agenda, Format, MaterialKind, Record, ShownFact, Work};
use crate::phrase::citation::{self, Citation};
use crate::phrase::status;
use crate::read::meaning::Meaning;
use crate::read::schedule::meanings::link_words;
use crate::read::schedule::syntax::cell::Cell;
use crate::text::{
    extend_unique, filled, fold, listed, pattern, remove_repeats, squeeze, vocabulary,
};

/// `trusts_links` says that any link under a title leads to a paper.
pub fn read(facts: &Facts, place: &Place, trusts_links: bool) -> Agenda {
    let mut facts = facts.clone();
    if !is_struck_out(&facts) {
        // What is struck out in an entry that otherwise stands was withdrawn.
        facts.0.retain(|fact| !fact.value.is_struck);
    }
    move_abstracts(&mut facts);
    // Outside a table, an entry that names authors is about a paper, wherever its link leads.
    let is_paper = !trusts_links && facts.has(&[Meaning::Authors]) && !facts.has(&[Meaning::Paper]);
    let mut found = Collector::new(&place.file, trusts_links || is_paper);
    let mut agenda = Agenda { title: subject(&facts, &mut found), ..Agenda::default() };
    agenda.remarks = std::mem::take(&mut found.remarks);
    for (words, address) in speakers::add(&mut agenda, &facts).links() {
        // A presenter's "PDF" is of their slides.
        let kind = link_words::material(words, address).unwrap_or(MaterialKind::Slides);
        found.materials(&Cell::linked(words, address), kind);
    }
    // "Tides [marn2021tides]" ends in its BibTeX key.
    if found.works.is_empty() && pattern!(r" \[\p{L}+[0-9]{4}\w*\]$").is_match(&agenda.title) {
        found.add_title(&agenda.title);
        agenda.title = titles::without_tags(&agenda.title).to_owned();
    }
    // A title with authors is a paper, though it has no link.
    if found.works.is_empty() && is_credited(&facts, &agenda) {
        found.add_title(&agenda.title);
        // The session is then called after its paper, and not after the whole citation.
        if !found.works.is_empty() && citation::authors_first(&agenda.title).is_some() {
            agenda.title.clear();
        }
    }
    if let [only] = &mut found.works[..] {
        for fact in facts.of(SUBJECT) {
            credits::add_words(only, &fact.value.bylines);
        }
    }
    let unplaced = credits::add_labelled(&mut found.works, &facts);
    for fact in facts.of(&[Meaning::Show]).chain(unplaced) {
        if let Some(text) = stated(&squeeze(&fact.value.with_addresses().replace('\n', ", "))) {
            agenda.facts.push(ShownFact { label: shown_label(&fact.label), text });
        }
    }
    let had_papers = !found.works.is_empty();
    add_details(&mut agenda, &facts, &mut found);
    if found.works.is_empty() {
        speakers::take_event_as_title(&mut agenda);
    }
    if !had_papers {
        found.lend_title(&agenda.title);
    }
    speakers::add_portrait(&mut agenda, &facts, &place.file);
    agenda.materials = found.materials;
    remove_repeats(&mut agenda.materials);
    for work in found.works {
        // The link on a presenter's name is a home page.
        if !work.has_id() && agenda.presenters.iter().any(|name| work.title.plain() == name) {
            continue;
        }
        // A local file with no title says too little to be a paper.
        if !work.title.is_empty() || work.reference().is_some() || trusts_links {
            agenda.papers.extend(records(work, place));
        }
    }
    agenda
}

/// Adds the description, the remarks, the room and the topics, and collects the materials.
fn add_details(agenda: &mut Agenda, facts: &Facts, found: &mut Collector) {
    let mut paragraphs: Vec<String> = Vec::new();
    for fact in facts.of(&[Meaning::Description]) {
        paragraphs.extend(stated(&fact.value.with_addresses()));
    }
    for Fact { meaning, value, .. } in &facts.0 {
        match meaning {
            Meaning::Slides => {
                found.materials(value, MaterialKind::Slides);
            }
            Meaning::Recording => {
                found.materials(value, MaterialKind::Recording);
            }
            Meaning::Join => {
                found.materials(&value.only_links(), MaterialKind::Join);
            }
            Meaning::Notes => {
                if let Some(words) = stated(&found.materials(value, MaterialKind::Notes)) {
                    add_remark(agenda, &words);
                    paragraphs.push(words);
                }
            }
            Meaning::Remark => add_remark(agenda, &value.text()),
            Meaning::Room if agenda.location.is_none() => {
                agenda.location = stated(&squeeze(&value.with_addresses()))
            }
            Meaning::Topics => {
                for topic in value.lines().split([',', ';', '\n', '，', '、']) {
                    extend_unique(&mut agenda.topics, stated(&squeeze(topic)));
                }
            }
            _ => {}
        }
    }
    agenda.description = paragraphs.join("\n\n");
}

/// Whether labels name a venue, or authors other than the speakers, or the title is a citation.
fn is_credited(facts: &Facts, agenda: &Agenda) -> bool {
    for fact in facts.of(&[Meaning::Authors, Meaning::Venue]) {
        let is_speaker =
            fact.meaning == Meaning::Authors && agenda.presenters.contains(&fact.value.text());
        if !is_speaker && credits::labelled(fact.meaning, &fact.value.lines()).is_some() {
            return true;
        }
    }
    let Some(Citation { title, byline, .. }) = citation::read(&agenda.title) else { return false };
    // "Practice talks, ICML 2027" is no paper.
    let is_event = listed!("titles.of_events").closes(&fold::words(title));
    let is_printed = byline.venue.is_some() && !is_event || !byline.authors.is_empty();
    is_printed && byline.year.is_some() || byline.et_al
}

/// Prose below a title, in the same cell, is its abstract.
fn move_abstracts(facts: &mut Facts) {
    let mut abstracts = Vec::new();
    for fact in &mut facts.0 {
        if !SUBJECT.contains(&fact.meaning) || !fact.value.lines().contains('\n') {
            continue;
        }
        let mut lines = fact.value.split_lines();
        lines.retain(|line| !line.is_empty());
        let Some(at) = lines.iter().position(is_prose) else { continue };
        if at == 0 {
            // No title stands above it.
            continue;
        }
        abstracts.append(&mut lines.split_off(at));
        fact.value.parts.clear();
        for line in &lines {
            fact.value.append_line(line);
        }
    }
    for paragraph in abstracts {
        facts.add(Meaning::Description, "", paragraph);
    }
}

/// Whether a line is a paragraph or a whole sentence, and no title and no citation.
fn is_prose(line: &Cell) -> bool {
    /// No title has so many bytes.
    const PARAGRAPH: usize = 250;
    let text = line.text();
    let is_sentence = text.ends_with('.')
        && (paper_in_line::is_sentence(&text) || text.contains(" is a "))
        && citation::read(&text).is_none()
        && !titles::is_byline(&text);
    !line.has_link() && (text.len() > PARAGRAPH || is_sentence)
}

/// Collects the papers, and returns the session's own title.
fn subject(facts: &Facts, found: &mut Collector) -> String {
    let mut titles = Vec::new();
    for fact in facts.of(SUBJECT) {
        if status::without_cancellation(&fact.value.with_addresses()).is_empty() {
            continue;
        }
        let before = found.works.len();
        let words = found.subject(fact);
        let is_repeat =
            titles.iter().any(|title: &String| fold::words(title) == fold::words(&words));
        // "Tides ([one](…), [two](…))" names no paper, and so is what the session is called.
        let is_of_several = found.works.len() > before + 1
            && found.works[before..].iter().all(|work| work.title.is_empty())
            && titles::could_be_title(&words);
        if (fact.meaning == Meaning::Title || is_of_several) && !is_repeat {
            titles.extend(filled(&words));
        }
    }
    // Beside a title, "Topic: 2" only counts the day's talks.
    if titles.iter().any(|title| !vocabulary::is_number(title)) {
        titles.retain(|title| !vocabulary::is_number(title));
    }
    let title = titles.join("; ");
    found.references(facts.of(&[Meaning::Link, Meaning::Pmid]), &title);
    if found.works.is_empty() {
        found.identifiers(facts.of(&[Meaning::Unknown, Meaning::Notes, Meaning::Venue]), &title);
    }
    title
}

/// A title such as `[@key]` stands for the records with those BibTeX keys.
fn records(work: Work, place: &Place) -> Vec<Arc<Record>> {
    let mut records = Vec::new();
    for cited in pattern!(r"\[@([^\s\]]+)\]").captures_iter(work.title.plain()) {
        let mut pointer = Work::default();
        pointer.extras.cited_as = Some(cited[1].to_owned());
        records.push(Arc::new(Record::new(
            place.clone(),
            Some(cited[1].to_owned()),
            Format::Link,
            pointer,
        )));
    }
    if records.is_empty() {
        records.push(Arc::new(Record::new(place.clone(), None, Format::Link, work)));
    }
    records
}

/// The text, unless it is empty or a placeholder such as "TBD".
fn stated(text: &str) -> Option<String> {
    filled(text).filter(|text| !status::is_placeholder(text))
}

/// Longer words are for the session's own page.
fn add_remark(agenda: &mut Agenda, words: &str) {
    const LONGEST: usize = 160;
    let is_status = status::says_cancelled(words) && !words.contains(' ');
    if words.chars().count() <= LONGEST && !is_status {
        extend_unique(&mut agenda.remarks, [words.to_owned()]);
    }
}

/// A key such as `paper_authors` as a person would write it.
fn shown_label(label: &str) -> String {
    let label = squeeze(&label.replace('_', " "));
    let mut letters = label.chars();
    match letters.next() {
        Some(first) => first.to_uppercase().chain(letters).collect(),
        None => String::new(),
    }
}
