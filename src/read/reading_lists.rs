//! Adds the papers of undated lists to the catalog. The lists themselves stay on their pages.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::schedule::draft::Understood;
use super::schedule::listing::Purpose;
use super::schedule::site::Decisions;
use crate::model::{Claims, Record, Shape, Target};
use crate::text::{links, pattern};

/// Fewer papers in a file are only mentioned there.
const FEWEST: usize = 2;
/// A file that is not published counts only if it is plainly a list, and is named like one
/// or is all that the site has.
const FEWEST_UNPUBLISHED: usize = 5;

pub fn add(listings: &[&Understood], decisions: &mut Decisions, claims: &mut Claims) {
    let mut by_file: BTreeMap<&Arc<str>, Vec<Arc<Record>>> = BTreeMap::new();
    for listing in listings
        .iter()
        .filter(|listing| listing.purpose == Purpose::Readings && !is_bibliography(listing))
    {
        let spans = decisions.files.get(&listing.place.file).map_or(&[][..], |taken| &taken.spans);
        for draft in listing
            .drafts
            .iter()
            .filter(|draft| !spans.iter().any(|span| span.contains(&draft.span.start)))
        {
            by_file
                .entry(&listing.place.file)
                .or_default()
                .extend(draft.agenda.papers.iter().cloned());
        }
    }
    if by_file.is_empty() {
        return;
    }
    let (pages, notes) = (pages(claims), notes(listings, claims));
    let is_all_there_is = claims.meetings.is_empty() && claims.records.is_empty();
    for (file, mut papers) in by_file {
        let is_named_so = is_all_there_is
            || pattern!(r"(?i)read|paper|list|biblio|literatur|syllabus|^index\.|论文|論文|논문")
                .is_match(file);
        let is_list = if pages.contains(&**file) {
            papers.len() >= FEWEST
        } else {
            papers.len() >= FEWEST_UNPUBLISHED && is_named_so
        };
        if is_list && !notes.contains(&**file) {
            claims.records.append(&mut papers);
            decisions
                .files
                .entry(file.clone())
                .or_default()
                .kinds
                .push((Shape::List, Purpose::Readings));
        }
    }
}

/// What a text cites, or what a lab wrote, is not what the group reads.
fn is_bibliography(listing: &Understood) -> bool {
    let other = pattern!(
        r"(?i)^\W*(?:references?|citations?|cite|citing|footnotes|acknowledg\w+|licen[cs]e)\b|publications"
    );
    listing.headings.first().is_some_and(|heading| other.is_match(heading))
        || other.is_match(&listing.place.file)
}

/// The files under `content/`, the README, and what that links to.
fn pages(claims: &Claims) -> BTreeSet<String> {
    let mut pages = BTreeSet::new();
    for document in &claims.documents {
        let file = &document.place.file;
        if document.is_home {
            for path in document.links.iter().filter_map(|address| links::local(file, address)) {
                pages.extend(links::source_names(&path));
            }
        }
        if document.is_home || document.content_path.is_some() {
            pages.insert(file.to_string());
        }
    }
    pages
}

/// The files that are about one session or one paper.
fn notes(listings: &[&Understood], claims: &Claims) -> BTreeSet<String> {
    let mut notes = BTreeSet::new();
    for listing in listings.iter().filter(|listing| listing.shape == Shape::Post) {
        if listing.drafts.iter().any(|post| !post.has_subject() || post.date.posted.is_some()) {
            notes.insert(listing.place.file.to_string());
        }
    }
    for material in claims.meetings.iter().flat_map(|meeting| &meeting.agenda.materials) {
        if let Target::File(path) = &material.target {
            notes.insert(path.clone());
        }
    }
    notes
}
