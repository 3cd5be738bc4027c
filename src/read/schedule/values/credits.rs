//! Gives a typed paper the authors, the venue and the year that its entry states.

use super::facts::{Fact, Facts};
use crate::model::{Kind, Mention, Work};
use crate::phrase::byline::{self, Byline};
use crate::phrase::{dates, names, presenters, status};
use crate::read::meaning::Meaning;
use crate::text::{is_among, pattern, squeeze, vocabulary};

/// Takes what the work lacks from a byline.
pub fn add(work: &mut Work, byline: Byline) {
    if work.authors.is_empty() {
        work.authors = byline.authors.into_iter().map(Mention::new).collect();
        work.et_al = byline.et_al;
    }
    if work.venue.is_none() && byline.venue.is_some() {
        work.kind = if byline.is_meeting { Kind::Conference } else { Kind::Article };
        work.venue = byline.venue;
        work.volume = byline.volume;
        work.issue = byline.issue;
        work.pages = byline.pages;
    }
    work.publisher = work.publisher.take().or(byline.publisher);
    work.year = work.year.or(byline.year);
}

/// Takes what the work lacks from the words that stood around its title.
pub fn add_words(work: &mut Work, words: &[(Option<Meaning>, String)]) {
    /// Longer words are too many to stand in for a title.
    const LONGEST_CITATION: usize = 80;
    for (meaning, text) in words {
        let byline = match meaning {
            Some(meaning) => labelled(*meaning, text).unwrap_or_default(),
            None => byline::read(text),
        };
        let is_nameless = work.title.is_empty() && work.extras.cited_as.is_none();
        let is_citation = meaning.is_none() && byline.is_whole() && text.len() < LONGEST_CITATION;
        if is_nameless && is_citation {
            work.extras.cited_as = Some(text.clone());
        }
        add(work, byline);
    }
}

/// Decides what a bare "Venue" and a bare "Year" mean, which only their values tell.
pub fn settle_labels(facts: &mut Facts) {
    settle_venue(facts);
    settle_year(facts);
}

/// A "Venue" is where the paper appeared, or where the group meets.
fn settle_venue(facts: &mut Facts) {
    let has_paper = facts.has(&[Meaning::Paper, Meaning::Link]);
    for fact in &mut facts.0 {
        if vocabulary::folded(&fact.label) != "venue" || fact.meaning == Meaning::Ignore {
            continue;
        }
        let text = fact.value.text();
        let is_place = is_room(&text) || !has_paper && presenters::names_institution(&text);
        if byline::read(&text).venue.is_some() || byline::names_venue(&text) && !is_room(&text) {
            fact.meaning = Meaning::Venue;
        } else if fact.meaning == Meaning::Venue && is_place {
            fact.meaning = Meaning::Room;
        }
    }
}

/// A "Year" is the paper's if it stands beside authors or a venue, or is well before the meeting.
fn settle_year(facts: &mut Facts) {
    let is_described = facts.has(&[Meaning::Authors, Meaning::Venue]);
    let own_year = facts.texts(&[Meaning::Date]).find_map(|date| dates::year_in(&date));
    for fact in &mut facts.0 {
        let is_open = matches!(fact.meaning, Meaning::Unknown | Meaning::Year)
            && is_among(&fact.label, "year");
        let is_other_year = own_year.is_some_and(|year| {
            dates::year_in(&fact.value.text()).is_some_and(|stated| stated < year - 1)
        });
        let is_free = fact.meaning == Meaning::Unknown || own_year.is_some();
        if is_open && is_free && (is_described || is_other_year) {
            fact.meaning = Meaning::Published;
        }
    }
}

/// "Main library", "B12", "3.21", or the address of a call.
fn is_room(text: &str) -> bool {
    pattern!(r"(?i)\b(?:room|hall|zoom|teams|online|hybrid|building|floor|office|lab|library|campus|cafe)\b|://|^\w{0,4}[ -]?[0-9]{1,3}(?:\.[0-9]+)?\w?$").is_match(text)
}

/// Gives papers what stands under Authors, Venue and Year: all of it to one paper, or a line each.
/// Returns the facts that found no paper.
pub fn add_labelled<'a>(works: &mut [Work], facts: &'a Facts) -> Vec<&'a Fact> {
    let mut unplaced = Vec::new();
    for fact in facts.of(&[Meaning::Authors, Meaning::Venue, Meaning::Published]) {
        let text = fact.value.lines();
        let lines: Vec<&str> =
            if works.len() == 1 { vec![text.trim()] } else { text.trim().lines().collect() };
        let mut bylines = Vec::new();
        for line in lines {
            // "-" keeps the place of a paper of which nothing is known.
            let is_blank = works.len() > 1 && line.trim() == "-";
            bylines.extend(if is_blank {
                Some(Byline::default())
            } else {
                labelled(fact.meaning, line)
            });
        }
        if bylines.len() != works.len() || works.is_empty() {
            unplaced.push(fact);
            continue;
        }
        for (work, byline) in works.iter_mut().zip(bylines) {
            // A label's word beats what was guessed from the title.
            clear(work, &byline);
            add(work, byline);
        }
    }
    unplaced
}

/// Whether an entry states authors that could not be read as a list of names.
pub fn has_unread_authors(facts: &Facts) -> bool {
    let mut lists: Vec<String> =
        facts.of(&[Meaning::Authors]).map(|fact| fact.value.lines()).collect();
    for (meaning, text) in facts.0.iter().flat_map(|fact| &fact.value.bylines) {
        if *meaning == Some(Meaning::Authors) {
            lists.push(text.clone());
        }
    }
    lists.iter().any(|list| !status::is_placeholder(list) && authors(list).is_none())
}

/// Removes the parts that a byline has.
fn clear(work: &mut Work, byline: &Byline) {
    if !byline.authors.is_empty() {
        work.authors.clear();
    }
    if byline.venue.is_some() {
        work.venue = None;
    }
    if byline.year.is_some() {
        work.year = None;
    }
}

/// What a value says, given that its label says what it is.
pub fn labelled(meaning: Meaning, text: &str) -> Option<Byline> {
    if status::is_placeholder(text) {
        return None;
    }
    let byline = match meaning {
        Meaning::Authors => authors(text)?,
        Meaning::Venue => venue(text)?,
        _ => Byline { year: dates::year_in(text), ..Byline::default() },
    };
    if byline.is_empty() { None } else { Some(byline) }
}

/// The value under "Authors", which may be a whole citation.
fn authors(text: &str) -> Option<Byline> {
    let cited = byline::read(text);
    let is_printed = cited.year.is_some() || cited.venue.is_some();
    if cited.is_whole() && !cited.authors.is_empty() && is_printed {
        return Some(cited);
    }
    // The numbers of affiliations.
    let (authors, et_al) = byline::authors(&text.replace(|c: char| c.is_ascii_digit(), ""))?;
    let are_people = authors.iter().all(|name| name.is_group || !names::is_initials(&name.family));
    if !are_people {
        return None;
    }
    Some(Byline { authors, et_al, ..Byline::default() })
}

/// The value under "Venue". If no known venue is found in it, all of it is the venue's name.
fn venue(text: &str) -> Option<Byline> {
    const LONGEST: usize = 200;
    let printed = byline::printing(text, true);
    if printed.venue.is_some() && !printed.has_leftover || !text.contains(char::is_alphabetic) {
        return Some(printed);
    }
    if printed.venue.is_some() && !text.to_lowercase().contains("workshop") {
        return Some(printed);
    }
    let venue = squeeze(text);
    if venue.len() > LONGEST {
        return None;
    }
    Some(Byline {
        is_meeting: byline::is_meeting(&venue),
        year: dates::year_in(&venue),
        venue: Some(venue),
        ..Byline::default()
    })
}
