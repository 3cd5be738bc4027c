//! Ties the pages that are reading lists to their papers.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::paper_of::PaperOf;
use crate::diagnostic::Place;
use crate::model::{Agenda, Catalog, ListId, ReadingList};

/// `items` are those of all lists. The papers of one that has no page are only in the library.
pub fn add(catalog: &mut Catalog, items: &[(Place, Arc<Agenda>)], paper_of: &PaperOf) {
    let mut by_file: BTreeMap<&str, BTreeMap<usize, _>> = BTreeMap::new();
    for (number, (place, agenda)) in items.iter().enumerate() {
        by_file.entry(&place.file).or_default().insert(number, paper_of.all(&agenda.papers));
    }
    for document in catalog.pages.clone() {
        let Some(items) = by_file.remove(&*catalog[document].place.file) else { continue };
        if catalog[document].list_body.is_none() {
            continue;
        }
        let id = ListId(catalog.lists.len());
        let mut papers = Vec::new();
        for paper in items.values().flatten() {
            let lists = &mut catalog.papers[paper.0].lists;
            if lists.last() != Some(&id) {
                lists.push(id);
                papers.push(*paper);
            }
        }
        catalog.lists.push(ReadingList { document, items, papers });
    }
}
