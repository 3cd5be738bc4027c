//! The papers that have most in common with one. Every look-up is bounded.

use std::cmp::Reverse;

use crate::model::{Catalog, Cited, PaperId, PersonId, TopicId};

/// How many of an author's, a topic's or a reference's papers are considered around a paper.
const NEIGHBOURS: usize = 24;
/// Of a paper's authors, and of its topics, only so many count.
const MOST_COMPARED: usize = 12;
/// How many a paper's page lists.
const MOST_RELATED: usize = 5;
/// What each shared author, reference and topic adds to closeness.
const AUTHOR_WEIGHT: usize = 3;
const REFERENCE_WEIGHT: usize = 2;
const TOPIC_WEIGHT: usize = 1;

/// Another paper, and what it shares.
pub struct Relation {
    pub paper: PaperId,
    /// How many works both cite.
    pub references: usize,
    pub authors: Vec<PersonId>,
    pub topics: Vec<TopicId>,
}

/// Sorts the paper that shares most first, and of equals the nearest in the catalog, and so in time.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    weight: Reverse<usize>,
    distance: usize,
    paper: PaperId,
}

/// The closest first.
pub fn to(catalog: &Catalog, id: PaperId) -> Vec<Relation> {
    let mut cited: Vec<Cited> = catalog.connections.cites(id).iter().flatten().copied().collect();
    cited.sort_unstable();
    cited.dedup();
    let mut ranked = Vec::new();
    for run in shares(catalog, id, &cited).chunk_by(|(a, _), (b, _)| a == b) {
        let (other, _) = run[0];
        let weight: usize = run.iter().map(|(_, weight)| weight).sum();
        ranked.push(Rank {
            weight: Reverse(weight),
            distance: other.0.abs_diff(id.0),
            paper: other,
        });
    }
    ranked.sort_unstable();
    ranked.truncate(MOST_RELATED);
    ranked.into_iter().map(|rank| relation(catalog, id, &cited, rank.paper)).collect()
}

/// In order, each other paper that shares something, with that thing's weight.
fn shares(catalog: &Catalog, id: PaperId, cited: &[Cited]) -> Vec<(PaperId, usize)> {
    let mut shares = Vec::new();
    for work in cited {
        for other in around(catalog.connections.cited_by(*work), id, |other| *other) {
            shares.push((*other, REFERENCE_WEIGHT));
        }
    }
    for author in catalog[id].authors.iter().take(MOST_COMPARED) {
        for other in around(&catalog[*author].authorships, id, |authorship| authorship.paper) {
            shares.push((other.paper, AUTHOR_WEIGHT));
        }
    }
    for topic in catalog[id].topics.iter().take(MOST_COMPARED) {
        for other in around(&catalog[*topic].papers, id, |other| *other) {
            shares.push((*other, TOPIC_WEIGHT));
        }
    }
    shares.retain(|(other, _)| *other != id);
    shares.sort_unstable();
    shares
}

/// The items nearest to `id` in a list that is sorted by paper, which are the nearest in time.
fn around<T>(list: &[T], id: PaperId, paper: fn(&T) -> PaperId) -> &[T] {
    let own = list.partition_point(|item| paper(item) < id);
    let start = own.saturating_sub(NEIGHBOURS / 2).min(list.len().saturating_sub(NEIGHBOURS));
    &list[start..list.len().min(start + NEIGHBOURS)]
}

/// What `other` shares with the paper `id`, which cites the works `cited`.
fn relation(catalog: &Catalog, id: PaperId, cited: &[Cited], other: PaperId) -> Relation {
    let (ours, theirs) = (&catalog[id], &catalog[other]);
    let mut authors = ours.authors[..ours.authors.len().min(MOST_COMPARED)].to_vec();
    authors.retain(|author| theirs.authors.contains(author));
    let mut topics = ours.topics.clone();
    topics.retain(|topic| theirs.topics.binary_search(topic).is_ok());
    let shared = cited
        .iter()
        .filter(|work| catalog.connections.cited_by(**work).binary_search(&other).is_ok());
    Relation { paper: other, references: shared.count(), authors, topics }
}
