//! Makes the draft of one talk from its facts.

use std::sync::Arc;

use jiff::tz::TimeZone;

use super::credits;
use super::facts::{Fact, Facts, SUBJECT};
use super::timing::Timing;
use super::{agenda, asides, backing, changes, status};
use crate::diagnostic::Place;
use crate::model::{Shape, Status};
use crate::phrase::{dates, presenters, times};
use crate::read::meaning::Meaning;
use crate::read::schedule::decided::Decided;
use crate::read::schedule::draft::{Certainty, Draft, Understood};
use crate::read::schedule::listing::Purpose;
use crate::read::schedule::meanings::{labels, words};
use crate::read::schedule::syntax::cell::Cell;
use crate::read::schedule::when::date_field::{self, DateField};
use crate::read::schedule::when::several_dates::{self, Further};
use crate::text::vocabulary;

/// A post's `author` wrote the post, unless the post names a presenter: then, the paper.
pub fn take_byline(facts: &mut Facts) -> Vec<String> {
    // "paper_authors" says itself whose they are.
    let is_byline = |fact: &Fact| {
        fact.meaning == Meaning::Authors && !words::PAPER.is_in(&vocabulary::folded(&fact.label))
    };
    let mut names = Vec::new();
    for fact in facts.0.iter().filter(|fact| is_byline(fact)) {
        names.extend(presenters::split(&fact.value.lines()));
    }
    if names.len() > 3 || names.len() > 1 && facts.has(&[Meaning::Presenter]) {
        return Vec::new();
    }
    facts.0.retain(|fact| !is_byline(fact));
    names
}

fn names_under(facts: &Facts, meanings: &[Meaning]) -> Vec<String> {
    facts.of(meanings).flat_map(|fact| presenters::split(&fact.value.lines())).collect()
}

/// The date that an entry states, or else that of its post.
pub fn date_of(
    facts: &mut Facts,
    posted: Option<&Cell>,
    place: &Place,
    term: Decided<String>,
    listing: &Understood,
) -> DateField {
    let mut text = facts.texts(&[Meaning::Date]).next().unwrap_or_default();
    if date_field::is_ditto(&text) {
        text = listing.drafts.last().map(|above| above.date.text.clone()).unwrap_or_default();
    }
    if let Some(new_date) = changes::take_new_date(facts, &text) {
        text = new_date;
    }
    if text.contains(['→', '>']) && !status::is_of_break(facts) {
        text = several_dates::with_arrow_as_move(&text);
    }
    let (mut typed, further) = if listing.purpose != Purpose::Schedule {
        (None, Further::default())
    } else if let Some((first, further)) = several_dates::read(&text) {
        (Some(first), further)
    } else {
        (date_field::parse(&text, false), Further::default())
    };
    let posted = posted.map(Cell::text).unwrap_or_default();
    let posted_day = dates::find(&posted).and_then(|date| date.complete());
    // A date that is years from its post is the paper's.
    let stated_year = typed.as_ref().and_then(|typed| typed.year);
    let is_far = match (stated_year, posted_day) {
        (Some(year), Some(day)) => year.abs_diff(day.year()) > 1,
        _ => false,
    };
    let is_stated = typed.is_some() && !is_far || posted.is_empty();
    if !is_stated {
        typed = dates::find(&posted);
        text.clone_from(&posted);
    }
    if let Some(typed) = &mut typed {
        typed.year = typed.year.or_else(|| dates::year_in(&facts.texts(&[Meaning::Year]).next()?));
        // The hour of a post is when it was written, unless it is round and announces a speaker.
        let has_speaker = facts.of(&[Meaning::Presenter]).any(|fact| !fact.label.is_empty());
        let is_round = times::find(&typed.rest).is_none_or(|time| time.start.minute() % 5 == 0);
        if !(is_stated || has_speaker && is_round) {
            typed.rest.clear();
        }
    }
    DateField {
        place: place.clone(),
        text,
        typed,
        further,
        order: None,
        is_year_first: false,
        year_in_prose: None,
        term,
        posted: posted_day,
        is_stated,
        true_day: None,
    }
}

/// The draft of one talk. Its span, its notes and its byline are the entry's, and are left empty.
pub fn draft(
    facts: &Facts,
    date: DateField,
    date_header: &str,
    listing: &Understood,
    site_zone: &TimeZone,
) -> Draft {
    let aside = date.aside();
    let mut warnings = Vec::new();
    let timing = match date.typed {
        Some(_) => Timing::read(facts, aside, date_header, site_zone, &date.place, &mut warnings),
        None => Timing::default(),
    };
    let mut agenda = agenda::read(facts, &date.place, listing.shape == Shape::Table);
    asides::add(&mut agenda, &date, facts);
    let lacks_authors = matches!(&agenda.papers[..], [only] if only.work.authors.is_empty());
    if lacks_authors && credits::has_unread_authors(facts) {
        warnings.push(date.place.says(
            "these authors cannot be read as a list of names, so they are left out of the index",
            "write only names, as in `Ida Marn, Wen Luo`, with any affiliation in brackets",
        ));
    }
    let mut status = status::of(facts, aside, &mut agenda);
    agenda.lead = status::lead(facts, listing.has_meaning(Meaning::Presenter));
    if date.typed.is_none() {
        // An entry without a date is a suggestion, and its presenters are those who proposed it.
        let proposers = names_under(facts, &[Meaning::Proposer]);
        if !proposers.is_empty() {
            agenda.presenters = proposers;
        }
        let counts_votes = listing.has_meaning(Meaning::Votes);
        agenda.backing = backing::read(facts, counts_votes, &date.place, &mut warnings);
        let is_done_with = status::is_struck_out(facts) && !facts.has(&[Meaning::Date]);
        if status != Status::Break && !is_done_with {
            status = Status::Open;
        }
    }
    let is_labelled =
        facts.of(&[Meaning::Presenter]).chain(facts.of(SUBJECT)).any(|fact| !fact.label.is_empty());
    let names_speaker =
        facts.of(&[Meaning::Presenter]).any(|fact| labels::says_speaker(&fact.label));
    Draft {
        names_speaker,
        id: facts.texts(&[Meaning::Id]).next(),
        agenda: Arc::new(agenda),
        date,
        timing,
        status,
        is_labelled,
        warnings,
        certainty: Certainty::default(),
        source: None,
        example: None,
        span: 0..0,
        notes: String::new(),
        byline: Vec::new(),
    }
}
