//! Makes one paper of its records, field by field.

use std::sync::Arc;

use super::linked;
use super::naming::PaperName;
use crate::model::{Format, Kind, Mention, Paper, Record, Work};
use crate::text::{extend_unique, is_shouted};

/// The user's corrections, the published version, preprints, and last what only names a paper.
fn tier(record: &Record) -> u8 {
    match record.format {
        Format::Note => 0,
        Format::Talk | Format::Link => 3,
        _ if record.work.is_preprint()
            || record.has_preprint_doi() && record.work.venue.is_none() =>
        {
            2
        }
        _ => 1,
    }
}

/// `leaders` are the papers that `site.toml` lists first in a `same`.
pub fn paper(mut records: Vec<Arc<Record>>, leaders: &[PaperName]) -> Paper {
    let rank = |record: &Record| {
        (
            tier(record),
            !leaders.iter().any(|name| name.fits(record)),
            record.format,
            record.fingerprint,
        )
    };
    records.sort_by(|a, b| (rank(a), &a.place).cmp(&(rank(b), &b.place)));
    let mut work =
        if let [only] = &records[..] { only.work.clone() } else { Arc::new(merged(&records)) };
    if records.iter().all(|record| record.format.is_pointer()) {
        linked::complete(Arc::make_mut(&mut work));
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

fn merged(records: &[Arc<Record>]) -> Work {
    let mut work = Work::default();
    let works = || records.iter().map(|record| &*record.work);
    works().for_each(|other| work.fill_from(other));
    if records.iter().any(|record| matches!(tier(record), 1 | 2)) {
        // The day of a talk is not the year of its paper.
        work.year = records
            .iter()
            .filter(|record| record.format != Format::Talk)
            .find_map(|record| record.work.year);
    }
    if let Some(note) =
        records.iter().find(|record| record.format == Format::Note && record.work.venue.is_some())
    {
        work.event.clone_from(&note.work.event);
    }
    let mut dois: Vec<&Arc<Record>> =
        records.iter().filter(|record| record.work.doi.is_some()).collect();
    dois.sort_by_key(|record| record.has_preprint_doi());
    work.doi = dois.first().and_then(|record| record.work.doi.clone());
    let other_dois = dois
        .iter()
        .filter(|record| record.has_preprint_doi())
        .filter_map(|record| record.work.doi.clone());
    extend_unique(
        &mut work.versions,
        other_dois.chain(works().flat_map(|other| other.versions.clone())),
    );
    work.versions.retain(|doi| Some(doi) != work.doi.as_ref());
    work.kind = best(records, |other| other.kind != Kind::Other)
        .first()
        .map_or(Kind::Other, |record| record.work.kind);
    take_typed_venue(&mut work, records);
    work.title = title(&best(records, |other| !other.title.is_empty())).unwrap_or_default();
    (work.authors, work.et_al) = authors(records);
    work.editors = works()
        .map(|other| &other.editors)
        .find(|editors| !editors.is_empty())
        .cloned()
        .unwrap_or_default();
    work.summary = works()
        .map(|other| &other.summary)
        .find(|summary| !summary.is_empty())
        .cloned()
        .unwrap_or_default();
    for other in works() {
        extend_unique(&mut work.extras.categories, other.extras.categories.iter().cloned());
        extend_unique(&mut work.extras.companions, other.extras.companions.iter().cloned());
    }
    // A preprint's entry does not say how to cite the published version.
    let fitting = works().filter(|other| other.kind == work.kind);
    work.extras.bibtex = fitting.filter_map(|other| other.extras.bibtex.clone()).next();
    work.retracted = works().any(|other| other.retracted);
    let is_corrected = records
        .iter()
        .any(|record| record.format == Format::Note && !record.work.keywords.is_empty());
    for record in records.iter().filter(|record| !is_corrected || record.format == Format::Note) {
        extend_unique(&mut work.keywords, record.work.keywords.iter().cloned());
    }
    // One list to print, and OpenAlex's bare ids beside it for finding citations.
    let is_printed =
        |other: &&Work| other.references.iter().any(|reference| reference.openalex.is_none());
    let lists = [
        works().find(is_printed),
        works().find(|other| !other.references.is_empty() && !is_printed(other)),
    ];
    work.references =
        lists.into_iter().flatten().flat_map(|other| other.references.clone()).collect();
    work
}

/// Where a preprint is all that was fetched, a schedule may know where it appeared later.
fn take_typed_venue(work: &mut Work, records: &[Arc<Record>]) {
    let is_only_preprint =
        records.iter().all(|record| tier(record) > 1 || record.work.venue.is_none());
    let mut typed =
        records.iter().filter(|record| record.format == Format::Link).map(|record| &record.work);
    if let Some(typed) = typed.find(|typed| typed.venue.is_some() && !typed.is_preprint())
        && is_only_preprint
    {
        let is_corrected =
            records.iter().any(|record| tier(record) < 2 && record.work.year.is_some());
        work.venue.clone_from(&typed.venue);
        work.kind = typed.kind;
        if !is_corrected {
            work.year = typed.year.or(work.year);
        }
    }
}

/// The leading title, unless another is the same with its subtitle, its styles or proper case.
fn title(records: &[&Record]) -> Option<crate::markup::rich::Rich> {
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

fn authors(records: &[Arc<Record>]) -> (Vec<Mention>, bool) {
    let lists = best(records, |work| !work.authors.is_empty());
    let Some(lead) =
        lists.iter().rev().max_by_key(|record| (!record.work.et_al, record.work.authors.len()))
    else {
        return (Vec::new(), false);
    };
    let mut authors = lead.work.authors.clone();
    for record in records {
        for (position, author) in authors.iter_mut().enumerate() {
            let Some(other) =
                record.work.authors.get(position).filter(|other| other.could_be(author))
            else {
                continue;
            };
            let (orcid, mut affiliations) = (
                author.orcid.take().or_else(|| other.orcid.clone()),
                std::mem::take(&mut author.affiliations),
            );
            if affiliations.is_empty() {
                affiliations.clone_from(&other.affiliations);
            }
            if lead.format != Format::Note && other.fullness() > author.fullness() {
                author.clone_from(other);
            }
            (author.orcid, author.affiliations) = (orcid, affiliations);
        }
    }
    (authors, lead.work.et_al)
}
