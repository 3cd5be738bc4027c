//! Picks the files that are reading lists, and marks their items in their documents.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::document::Prose;
use super::input::{Options, is_among_lists};
use super::schedule::coverage::Coverage;
use super::schedule::draft::{Draft, Understood};
use super::schedule::listing::{Purpose, Span};
use super::schedule::select::taking::Decisions;
use super::schedule::select::verdict::Objection;
use super::schedule::select::{remarks, undated};
use super::schedule::values::list_item::is_cited;
use crate::diagnostic::Place;
use crate::ident::SitePath;
use crate::model::{Claims, Document, Shape, Target};
use crate::text::pattern;

/// Fewer papers in a file are only mentioned there.
const FEWEST: usize = 2;
/// A file that is not published counts only if it is plainly a list, and is named like one
/// or is all that the site has.
const FEWEST_UNPUBLISHED: usize = 5;

/// The items of each file that is a list, in their order.
pub type Lists<'a> = BTreeMap<SitePath, Vec<&'a Draft>>;

/// The reading lists of a site. Each is also entered in `decisions`.
pub fn find<'a>(
    listings: &[&'a Understood],
    decisions: &mut Decisions,
    options: &Options,
    claims: &mut Claims,
) -> Lists<'a> {
    let mut lists = candidates(listings, decisions, options, claims);
    if lists.is_empty() {
        return lists;
    }
    let site = Site {
        pages: pages(claims),
        notes: notes(listings, claims),
        has_nothing_else: claims.meetings.is_empty() && claims.records.is_empty(),
    };
    lists.retain(|file, items| is_reading_list(file, items, &site));
    for (file, items) in &mut lists {
        items.sort_by_key(|item| item.span.start);
        let taken = decisions.files.entry(file.clone()).or_default();
        taken.kinds.push((Shape::List, Purpose::Readings));
        if is_among_lists(file) && !site.pages.contains(file) {
            let remedy =
                "move it to content/lists/ if that is right, or add it to `exclude` in site.toml";
            claims.notes.push(
                Place::file(file.clone()).says("this file is published as a reading list", remedy),
            );
        }
    }
    lists
}

/// What the rest of the site tells about a file with papers in it.
struct Site {
    /// The files that are published anyway.
    pages: BTreeSet<SitePath>,
    /// The files that are about one session or one paper.
    notes: BTreeSet<SitePath>,
    /// Whether it has neither meetings nor records.
    has_nothing_else: bool,
}

/// The less a file's place says that it is meant as a list, the more papers it needs.
fn is_reading_list(file: &SitePath, items: &[&Draft], site: &Site) -> bool {
    let is_page = site.pages.contains(file);
    if is_among_lists(file) {
        // Outside content/, a folder of that name may hold chores too.
        let cited = items.iter().filter(|item| is_cited(&item.agenda));
        return is_page || cited.count() >= FEWEST;
    }
    if site.notes.contains(file) {
        return false;
    }
    let papers: usize = items.iter().map(|item| item.agenda.papers.len()).sum();
    if is_page {
        return papers >= FEWEST;
    }
    papers >= FEWEST_UNPUBLISHED && (site.has_nothing_else || undated::is_named_like_list(file))
}

/// The items that are no part of a schedule, by file.
fn candidates<'a>(
    listings: &[&'a Understood],
    decisions: &Decisions,
    options: &Options,
    claims: &mut Claims,
) -> Lists<'a> {
    let mut lists = Lists::new();
    let mut taken_by_file = BTreeMap::new();
    // For each file, where a lab's own papers start, and how many there are.
    let mut own_work = BTreeMap::new();
    let mut titles = BTreeSet::new();
    if listings.iter().any(|listing| is_among_lists(&listing.place.file)) {
        let named = claims.meetings.iter().flat_map(|meeting| &meeting.agenda.papers);
        titles.extend(claims.records.iter().chain(named).map(|record| record.title_key.as_str()));
    }
    for listing in listings.iter().filter(|listing| listing.purpose == Purpose::Readings) {
        let file = &listing.place.file;
        let is_list = is_among_lists(file);
        if !is_list && undated::is_cited(listing) {
            continue;
        }
        if !is_list && undated::is_own_work(listing, options) {
            own_work.entry(file).or_insert((&listing.place, 0)).1 += listing.drafts.len();
            continue;
        }
        claims.notes.extend(remarks::labels_left_out(&[listing], &listing.place));
        let taken = taken_by_file.entry(file).or_insert_with(|| match decisions.files.get(file) {
            Some(taken) => Coverage::new(taken.spans.clone()),
            None => Coverage::new([]),
        });
        for draft in &listing.drafts {
            // A bullet that has no more than a title's look counts if the site has that paper.
            let is_known =
                draft.agenda.papers.iter().any(|paper| titles.contains(&*paper.title_key));
            let is_taken = taken.contains(draft.span.start);
            if (draft.is_labelled || is_known) && !is_taken {
                lists.entry(file.clone()).or_default().push(draft);
            }
        }
    }
    for (place, papers) in own_work.into_values() {
        if papers >= FEWEST {
            claims.notes.push(undated::note(place, Objection::OwnWork));
        }
    }
    lists
}

/// Adds a list's items to the claims, and marks them in the text of its document, if it has one.
/// `removed` is what has left that text.
pub fn add(items: &[&Draft], prose: Option<&Prose>, removed: &[Span], claims: &mut Claims) {
    let mut marks = Vec::new();
    for item in items {
        let typed = prose.map_or("", |prose| prose.number_at(item.span.start));
        marks
            .push((item.span.clone(), Document::item_mark(claims.items.len(), typed, &item.notes)));
        claims.items.push((item.place().clone(), item.agenda.clone()));
    }
    let file = &items[0].place().file;
    let at = claims.documents.binary_search_by(|document| document.place.file.cmp(file));
    if let (Some(prose), Ok(at)) = (prose, at)
        && (is_among_lists(file) || is_mostly_list(&claims.documents[at], items.len()))
    {
        let document = Arc::make_mut(&mut claims.documents[at]);
        document.list_body = prose.with_marks(removed, marks);
        document.is_among_lists = is_among_lists(file);
    }
}

/// A page of links with a few papers among them stays as it is, and so does the rest of a schedule.
fn is_mostly_list(document: &Document, papers: usize) -> bool {
    // A line that starts with "- " or "1. "
    let items = pattern!(r"(?m)^(?:[-*+]|[0-9]+[.)]) ").find_iter(&document.body).count();
    !document.has_schedule && 2 * papers >= items
}

/// The files under `content/`, the README, and what that links to.
fn pages(claims: &Claims) -> BTreeSet<SitePath> {
    let mut pages = BTreeSet::new();
    for document in &claims.documents {
        let file = &document.place.file;
        if document.is_home {
            for path in document.links.iter().filter_map(|address| file.linked(address)) {
                pages.extend(path.source_names());
            }
        }
        if document.is_home || document.content_path.is_some() {
            pages.insert(file.clone());
        }
    }
    pages
}

/// The files that are about one session or one paper.
fn notes(listings: &[&Understood], claims: &Claims) -> BTreeSet<SitePath> {
    let mut notes = BTreeSet::new();
    for listing in listings.iter().filter(|listing| listing.shape == Shape::Post) {
        if listing.drafts.iter().any(|post| !post.has_subject() || post.date.posted.is_some()) {
            notes.insert(listing.place.file.clone());
        }
    }
    for material in claims.meetings.iter().flat_map(|meeting| &meeting.agenda.materials) {
        if let Target::File(path) = &material.target {
            notes.insert(path.clone());
        }
    }
    notes
}
