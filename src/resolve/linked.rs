//! Fills in what its link tells of a paper that no record describes.

use crate::ident::{Doi, hosts, known_venues};
use crate::model::{Kind, Work};

pub fn complete(work: &mut Work) {
    if work.title.is_empty() && work.extras.cited_as.is_none() {
        work.extras.cited_as = work.reference();
    }
    let (venue, year) = told_by(work);
    let Some(venue) = venue else { return };
    let known = known_venues::named(&venue);
    match &work.venue {
        None => {
            work.kind = match known {
                _ if venue.ends_with("Xiv") || venue.ends_with("Rxiv") => Kind::Preprint,
                Some(known) if !known.is_meeting => Kind::Article,
                _ => Kind::Conference,
            };
            work.venue = Some(venue);
        }
        // The year of a preprint is not that of its published version.
        Some(typed) if known_venues::named(typed) != known => return,
        Some(_) => {}
    }
    work.year = work.year.or(year);
}

/// The venue and the year.
fn told_by(work: &Work) -> (Option<String>, Option<i16>) {
    let page = work.doi.as_ref().and_then(hosts::page_of_doi);
    for url in work.url.iter().chain(&page) {
        if let Some(told) = hosts::read(url).filter(|told| told.venue.is_some()) {
            return (told.venue, told.year);
        }
    }
    if let Some(journal) = work.doi.as_ref().and_then(hosts::journal_of_doi) {
        return (Some(journal.to_owned()), None);
    }
    match &work.arxiv {
        Some(id) if work.doi.as_ref().is_none_or(Doi::is_of_arxiv) => {
            (Some("arXiv".to_owned()), id.year())
        }
        _ => (None, None),
    }
}
