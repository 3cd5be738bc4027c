//! Which papers cite, resemble or point beyond one another. Every look-up is bounded.

use rustc_hash::FxHashMap;

use crate::ident::Doi;
use crate::model::{Catalog, PaperId, PersonId, Reference, TopicId, Work};
use crate::text::fold;

/// How many of an author's, a topic's or a reference's papers are considered around a paper.
const NEIGHBOURS: usize = 24;
const MOST_AUTHORS: usize = 12;
const MOST_RELATED: usize = 5;

/// A cited work: a paper of the library, a work that was looked up for its title (by its place in
/// the catalog's `cited`), or the first reference seen to any other.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Cited {
    Inside(PaperId),
    LookedUp(usize),
    Outside(PaperId, usize),
}

#[derive(Default)]
pub struct Connections {
    /// For each paper with references, what each one cites.
    cites: FxHashMap<PaperId, Vec<Option<Cited>>>,
    cited_by: FxHashMap<Cited, Vec<PaperId>>,
}

#[derive(Default)]
pub struct Relation {
    pub references: usize,
    pub authors: Vec<PersonId>,
    pub topics: Vec<TopicId>,
}

fn keys(reference: &Reference) -> impl Iterator<Item = String> {
    let title = reference.title.as_deref().map(fold::title_key).filter(|key| key.len() >= 20);
    [reference.doi.as_ref().map(Doi::to_string), reference.openalex.clone(), title]
        .into_iter()
        .flatten()
}

fn ids_of(work: &Work) -> impl Iterator<Item = &str> + Clone {
    work.doi.as_deref().into_iter().chain(work.openalex.as_deref())
}

impl Connections {
    pub fn new(catalog: &Catalog) -> Self {
        let mut connections = Self::default();
        if catalog.papers.iter().all(|paper| paper.work.references.is_empty()) {
            return connections;
        }
        let mut known: FxHashMap<String, Cited> = FxHashMap::default();
        for (at, record) in catalog.cited.iter().enumerate() {
            let ids = ids_of(&record.work);
            // One work may have been looked up by each of its ids.
            let first = ids.clone().find_map(|id| known.get(id)).copied();
            known.extend(ids.map(|id| (id.to_owned(), first.unwrap_or(Cited::LookedUp(at)))));
        }
        for id in catalog.paper_ids() {
            for record in &catalog[id].records {
                let own = ids_of(&record.work).chain([&*record.title_key]);
                known.extend(own.map(|key| (key.to_owned(), Cited::Inside(id))));
            }
        }
        // A work that was looked up may have become one of the group's papers since.
        for record in &catalog.cited {
            if let (Some(doi), Some(id)) = (&record.work.doi, &record.work.openalex) {
                known.insert(id.clone(), known[&**doi]);
            }
        }
        for id in catalog.paper_ids() {
            let references = &catalog[id].work.references;
            let has_printed_list = references.iter().any(|reference| reference.openalex.is_none());
            let mut cite = |(at, reference): (usize, &Reference)| {
                let keys: Vec<String> = keys(reference).collect();
                let found = keys.iter().find_map(|key| known.get(key)).copied();
                // Beside a printed list, bare OpenAlex ids would count each outside work twice.
                let is_repeat = has_printed_list
                    && reference.openalex.is_some()
                    && !matches!(found, Some(Cited::Inside(_) | Cited::LookedUp(_)));
                let cited = found.unwrap_or(Cited::Outside(id, at));
                if keys.is_empty() || is_repeat || cited == Cited::Inside(id) {
                    return None;
                }
                for key in keys {
                    known.entry(key).or_insert(cited);
                }
                let citing = connections.cited_by.entry(cited).or_default();
                citing.extend((citing.last() != Some(&id)).then_some(id));
                Some(cited)
            };
            let cites: Vec<_> = references.iter().enumerate().map(&mut cite).collect();
            connections.cites.extend((!cites.is_empty()).then_some((id, cites)));
        }
        connections
    }

    /// In the order of the paper's references.
    pub fn cites(&self, paper: PaperId) -> &[Option<Cited>] {
        self.cites.get(&paper).map_or(&[], Vec::as_slice)
    }

    pub fn cited_by(&self, cited: Cited) -> &[PaperId] {
        self.cited_by.get(&cited).map_or(&[], Vec::as_slice)
    }

    /// The works that several papers cite, most cited first.
    pub fn often_cited(&self) -> Vec<Cited> {
        let mut cited: Vec<_> = self
            .cited_by
            .iter()
            .filter(|(_, citing)| citing.len() > 1)
            .map(|(cited, citing)| (std::cmp::Reverse(citing.len()), *cited))
            .collect();
        cited.sort_unstable();
        cited.into_iter().map(|(_, cited)| cited).collect()
    }

    pub fn related(&self, catalog: &Catalog, id: PaperId) -> Vec<(PaperId, Relation)> {
        let paper = &catalog[id];
        let mut cited: Vec<Cited> = self.cites(id).iter().flatten().copied().collect();
        cited.sort_unstable();
        cited.dedup();
        // Each paper that shares something, with that thing's weight.
        let mut shares: Vec<(PaperId, usize)> = Vec::new();
        for work in &cited {
            shares.extend(around(self.cited_by(*work), id, |other| *other).map(|other| (other, 2)));
        }
        for author in paper.authors.iter().take(MOST_AUTHORS) {
            shares.extend(
                around(&catalog[*author].authorships, id, |authorship| authorship.paper)
                    .map(|other| (other, 3)),
            );
        }
        for topic in paper.topics.iter().take(MOST_AUTHORS) {
            shares.extend(
                around(&catalog[*topic].papers, id, |other| *other).map(|other| (other, 1)),
            );
        }
        shares.sort_unstable();
        let total = |run: &[(PaperId, usize)]| {
            (
                std::cmp::Reverse(run.iter().map(|(_, weight)| weight).sum::<usize>()),
                run[0].0.0.abs_diff(id.0),
                run[0].0,
            )
        };
        let mut ranked: Vec<_> = shares.chunk_by(|a, b| a.0 == b.0).map(total).collect();
        ranked.sort_unstable();
        let relation = |other: PaperId| Relation {
            references: cited
                .iter()
                .filter(|work| self.cited_by(**work).binary_search(&other).is_ok())
                .count(),
            authors: paper
                .authors
                .iter()
                .take(MOST_AUTHORS)
                .copied()
                .filter(|author| catalog[other].authors.contains(author))
                .collect(),
            topics: paper
                .topics
                .iter()
                .copied()
                .filter(|topic| catalog[other].topics.contains(topic))
                .collect(),
        };
        ranked.into_iter().take(MOST_RELATED).map(|(.., other)| (other, relation(other))).collect()
    }
}

/// The papers nearest to `id` in a sorted list, which are the nearest in time.
fn around<T>(
    list: &[T],
    id: PaperId,
    paper: impl Fn(&T) -> PaperId,
) -> impl Iterator<Item = PaperId> {
    let start = list
        .partition_point(|item| paper(item) < id)
        .saturating_sub(NEIGHBOURS / 2)
        .min(list.len().saturating_sub(NEIGHBOURS));
    list[start..].iter().take(NEIGHBOURS).map(paper).filter(move |other| *other != id)
}
