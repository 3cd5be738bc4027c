//! Makes one paper of its records, field by field.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::linked;
use super::naming::{Handle, handles_of};
use crate::markup::rich::Rich;
use crate::model::{Format, Kind, Mention, Paper, Record, Reference, Work};
use crate::text::{extend_unique, is_shouted};

/// How far a record is trusted, most first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Tier {
    /// The user's own.
    Correction,
    Published,
    Preprint,
    /// A talk or a link, which only names a paper.
    Naming,
}

fn tier(record: &Record) -> Tier {
    match record.format {
        Format::Note => Tier::Correction,
        Format::Talk | Format::Link => Tier::Naming,
        _ if record.work.is_preprint() => Tier::Preprint,
        _ if record.has_preprint_doi() && record.work.venue.is_none() => Tier::Preprint,
        _ => Tier::Published,
    }
}

/// Least for the record that leads its paper.
fn rank<'a>(record: &'a Record, leaders: &FxHashSet<Handle>) -> impl Ord + use<'a> {
    let is_leader =
        !leaders.is_empty() && handles_of(record).any(|handle| leaders.contains(&handle));
    (tier(record), !is_leader, record.format, record.fingerprint, &record.place)
}

/// `leaders` are the papers that `site.toml` lists first in a `same`.
pub fn paper(mut records: Vec<Arc<Record>>, leaders: &FxHashSet<Handle>) -> Paper {
    records.sort_by(|a, b| rank(a, leaders).cmp(&rank(b, leaders)));
    let mut work =
        if let [only] = &records[..] { only.work.clone() } else { Arc::new(merged(&records)) };
    if records.iter().all(|record| record.format.is_pointer()) {
        linked::complete(Arc::make_mut(&mut work));
    } else if work.year.is_none()
        && let Some(year) = work.arxiv.as_ref().and_then(|id| id.year())
    {
        Arc::make_mut(&mut work).year = Some(year);
    }
    Paper {
        work,
        records,
        authors: Vec::new(),
        venue: None,
        topics: Vec::new(),
        sessions: Vec::new(),
        notes: Vec::new(),
        lists: Vec::new(),
    }
}

/// The records of the best tier in which any has the field.
fn best(records: &[Arc<Record>], has: impl Fn(&Work) -> bool) -> Vec<&Record> {
    let mut having: Vec<&Record> =
        records.iter().map(Arc::as_ref).filter(|record| has(&record.work)).collect();
    let top = having.first().map(|record| tier(record));
    having.retain(|record| Some(tier(record)) == top);
    having
}

fn works(records: &[Arc<Record>]) -> impl Iterator<Item = &Work> {
    records.iter().map(|record| &*record.work)
}

/// `records` are in order of trust, here and below.
fn merged(records: &[Arc<Record>]) -> Work {
    let mut work = Work::default();
    for other in works(records) {
        work.fill_from(other);
        if work.editors.is_empty() {
            work.editors.clone_from(&other.editors);
        }
        work.retracted |= other.retracted;
        extend_unique(&mut work.extras.categories, other.extras.categories.iter().cloned());
        extend_unique(&mut work.extras.companions, other.extras.companions.iter().cloned());
    }
    if records.iter().any(|record| matches!(tier(record), Tier::Published | Tier::Preprint)) {
        // The day of a talk is not the year of its paper.
        let mut dated = records.iter().filter(|record| record.format != Format::Talk);
        work.year = dated.find_map(|record| record.work.year);
    }
    if let Some(note) =
        records.iter().find(|record| record.format == Format::Note && record.work.venue.is_some())
    {
        work.event.clone_from(&note.work.event);
    }
    take_dois(&mut work, records);
    if let Some(other) = works(records).find(|other| other.kind != Kind::Other) {
        work.kind = other.kind;
    }
    take_typed_venue(&mut work, records);
    leave_preprints_printing(&mut work, records);
    work.title = title(&best(records, |other| !other.title.is_empty())).unwrap_or_default();
    take_authors(&mut work, records);
    if let Some(other) = works(records).find(|other| !other.summary.is_empty()) {
        work.summary = other.summary.clone();
    }
    // A preprint's entry does not say how to cite the published version.
    work.extras.bibtex = works(records)
        .filter(|other| other.kind == work.kind)
        .find_map(|other| other.extras.bibtex.clone());
    work.keywords = keywords(records);
    work.references = references(records);
    work
}

/// The published version's DOI leads, and those of preprints become versions.
fn take_dois(work: &mut Work, records: &[Arc<Record>]) {
    let mut with_doi: Vec<&Arc<Record>> =
        records.iter().filter(|record| record.work.doi.is_some()).collect();
    with_doi.sort_by_key(|record| record.has_preprint_doi());
    work.doi = with_doi.first().and_then(|record| record.work.doi.clone());
    for record in with_doi {
        if record.has_preprint_doi() {
            extend_unique(&mut work.versions, record.work.doi.clone());
        }
    }
    for other in works(records) {
        extend_unique(&mut work.versions, other.versions.iter().cloned());
    }
    work.versions.retain(|doi| Some(doi) != work.doi.as_ref());
}

/// Those of all records, unless a note gives its own.
fn keywords(records: &[Arc<Record>]) -> Vec<String> {
    let is_corrected = records
        .iter()
        .any(|record| record.format == Format::Note && !record.work.keywords.is_empty());
    let mut keywords = Vec::new();
    for record in records.iter().filter(|record| !is_corrected || record.format == Format::Note) {
        extend_unique(&mut keywords, record.work.keywords.iter().cloned());
    }
    keywords
}

/// One list to print, and OpenAlex's bare ids beside it for finding citations.
fn references(records: &[Arc<Record>]) -> Vec<Reference> {
    let mut references = Vec::new();
    if let Some(printed) = works(records).find(|work| has_printed_list(work)) {
        references.extend_from_slice(&printed.references);
    }
    if let Some(bare) =
        works(records).find(|work| !work.references.is_empty() && !has_printed_list(work))
    {
        references.extend_from_slice(&bare.references);
    }
    references
}

fn has_printed_list(work: &Work) -> bool {
    work.references.iter().any(|reference| reference.openalex.is_none())
}

/// Where a preprint is all that was fetched, a schedule may know where it appeared later.
fn take_typed_venue(work: &mut Work, records: &[Arc<Record>]) {
    let is_only_preprint =
        records.iter().all(|record| tier(record) > Tier::Published || record.work.venue.is_none());
    let mut typed =
        records.iter().filter(|record| record.format == Format::Link).map(|record| &record.work);
    if let Some(typed) = typed.find(|typed| typed.venue.is_some() && !typed.is_preprint())
        && is_only_preprint
    {
        let is_corrected = records
            .iter()
            .any(|record| tier(record) <= Tier::Published && record.work.year.is_some());
        work.venue.clone_from(&typed.venue);
        work.kind = typed.kind;
        if !is_corrected {
            work.year = typed.year.or(work.year);
        }
    }
}

/// A preprint's number, pages and publisher say nothing of where the paper appeared later.
fn leave_preprints_printing(work: &mut Work, records: &[Arc<Record>]) {
    let mut later = Work::default();
    for record in records.iter().filter(|record| tier(record) != Tier::Preprint) {
        later.fill_from(&record.work);
    }
    if work.venue.is_some() && work.venue == later.venue && !work.is_preprint() {
        work.volume = later.volume;
        work.issue = later.issue;
        work.pages = later.pages;
        work.publisher = later.publisher;
    }
}

/// The leading title, unless another is the same with its subtitle, its styles or proper case.
fn title(records: &[&Record]) -> Option<Rich> {
    let lead = records.first()?;
    let variants =
        records.iter().rev().filter(|record| record.title_key.starts_with(&lead.title_key));
    let richest = variants.max_by_key(|record| {
        (
            record.title_key.len(),
            !is_shouted(record.work.title.plain()),
            record.work.title.is_styled(),
        )
    });
    richest.map(|record| record.work.title.clone())
}

/// The most complete list of the best tier, with what other records know of each author.
fn take_authors(work: &mut Work, records: &[Arc<Record>]) {
    let lists = best(records, |other| !other.authors.is_empty());
    // Reversed, so that the first of equals wins.
    let lead =
        lists.iter().rev().max_by_key(|record| (!record.work.et_al, record.work.authors.len()));
    let Some(lead) = lead else { return };
    work.authors = lead.work.authors.clone();
    work.et_al = lead.work.et_al;
    for record in records {
        for (author, other) in work.authors.iter_mut().zip(&record.work.authors) {
            if other.could_be(author) {
                complete_author(author, other, lead.format == Format::Note);
            }
        }
    }
}

/// Takes a missing ORCID and affiliations, and a fuller name unless the user corrected this one.
fn complete_author(author: &mut Mention, other: &Mention, is_corrected: bool) {
    let orcid = author.orcid.take().or_else(|| other.orcid.clone());
    let mut affiliations = std::mem::take(&mut author.affiliations);
    if affiliations.is_empty() {
        affiliations.clone_from(&other.affiliations);
    }
    if !is_corrected && other.fullness() > author.fullness() {
        author.clone_from(other);
    }
    author.orcid = orcid;
    author.affiliations = affiliations;
}
