//! Finds what each link and each citation in a published document points at.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::ident::{ArxivId, Doi, SitePath};
use crate::markup::markdown::Pointers;
use crate::model::{Catalog, Destination, Document, Extent, Home, PaperId, Pointing, Uses};

/// The catalog must have its documents, its pages and its attachments.
pub fn find(catalog: &Catalog) -> Pointing {
    let uses: Vec<Uses> = catalog.documents.par_iter().map(|document| uses(document)).collect();
    let homes = homes(catalog);
    let emptied: BTreeSet<&SitePath> =
        catalog.emptied.iter().map(|document| &document.place.file).collect();
    let mut destinations = BTreeMap::new();
    for path in uses.iter().flat_map(|uses| &uses.paths) {
        let destination = if catalog.attachments.contains(path) {
            Destination::Attachment
        } else if let Some(home) = homes.get(path) {
            Destination::Document(*home)
        } else {
            Destination::Unknown { like_named: like_named(path, &homes, &emptied) }
        };
        destinations.insert(path.clone(), destination);
    }
    let keys = uses.iter().flat_map(|uses| &uses.keys).collect();
    Pointing { papers: cited_papers(catalog, &keys), homes, destinations, uses }
}

fn uses(document: &Document) -> Uses {
    let mut pointers = Pointers::of(&document.body);
    let mut keys_in_prose = pointers.keys.clone();
    if let Some(list_body) = &document.list_body {
        let around_items = Pointers::of(list_body);
        pointers.addresses.extend(around_items.addresses);
        pointers.keys.extend(around_items.keys.clone());
        keys_in_prose = around_items.keys;
    }
    let addresses = pointers.addresses.iter().chain(&document.links);
    let paths: BTreeSet<SitePath> =
        addresses.filter_map(|address| document.place.file.linked(address)).collect();
    Uses {
        paths: paths.into_iter().collect(),
        keys: pointers.keys.into_iter().collect(),
        keys_in_prose: keys_in_prose.into_iter().collect(),
    }
}

/// A file that is shown in several places is at home in the first of these: the session that it
/// became, its own page, the page that it opens, its first paper, its first session.
fn homes(catalog: &Catalog) -> BTreeMap<SitePath, Home> {
    let mut homes = BTreeMap::new();
    for (post, session) in &catalog.posts {
        homes.entry(post.place.file.clone()).or_insert(Home::Session(*session));
    }
    let mut shown = Vec::new();
    for page in &catalog.pages {
        shown.push((*page, Home::OwnPage(*page)));
    }
    for (section, intro) in &catalog.intros {
        shown.push((*intro, Home::Section(section)));
    }
    for paper in catalog.paper_ids() {
        shown.extend(catalog[paper].notes.iter().map(|note| (*note, Home::Paper(paper))));
    }
    for session in catalog.session_ids() {
        shown.extend(catalog[session].notes.iter().map(|note| (*note, Home::Session(session))));
    }
    for (document, home) in shown {
        if catalog[document].extent == Extent::File {
            homes.entry(catalog[document].place.file.clone()).or_insert(home);
        }
    }
    homes
}

/// `emptied` are the files whose words all went to the schedule.
fn like_named(
    path: &SitePath,
    homes: &BTreeMap<SitePath, Home>,
    emptied: &BTreeSet<&SitePath>,
) -> Option<Home> {
    for name in path.source_names() {
        if emptied.contains(&name) {
            return Some(Home::Section("schedule"));
        } else if let Some(home) = homes.get(&name) {
            return Some(*home);
        }
    }
    None
}

/// By BibTeX key, DOI or arXiv id. Of several papers with one key, the first counts.
fn cited_papers(catalog: &Catalog, keys: &BTreeSet<&String>) -> BTreeMap<String, PaperId> {
    let mut papers = BTreeMap::new();
    if keys.is_empty() {
        return papers;
    }
    let mut by_key = FxHashMap::default();
    let mut by_doi = FxHashMap::default();
    let mut by_arxiv = FxHashMap::default();
    for id in catalog.paper_ids() {
        for key in catalog[id].records.iter().filter_map(|record| record.key.as_ref()) {
            by_key.entry(key).or_insert(id);
        }
        if let Some(doi) = &catalog[id].work.doi {
            by_doi.entry(doi).or_insert(id);
        }
        if let Some(arxiv) = &catalog[id].work.arxiv {
            by_arxiv.entry(arxiv).or_insert(id);
        }
    }
    for key in keys {
        let arxiv = ArxivId::find(key).or_else(|| ArxivId::bare(key));
        let candidates = [
            by_key.get(key).copied(),
            Doi::find(key).and_then(|doi| by_doi.get(&doi).copied()),
            arxiv.and_then(|id| by_arxiv.get(&id).copied()),
        ];
        if let Some(paper) = candidates.into_iter().flatten().min() {
            papers.insert((*key).clone(), paper);
        }
    }
    papers
}
