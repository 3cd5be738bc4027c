//! Which papers cite which works.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::ids::PaperId;

/// A cited work: a paper of the library, a work that was looked up for its title (by its place in
/// the catalog's `cited`), or the first reference seen to any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Cited {
    Inside(PaperId),
    LookedUp(usize),
    Outside(PaperId, usize),
}

#[derive(Debug, Default)]
pub struct Connections {
    /// For each paper with references, what each one cites.
    pub cites: FxHashMap<PaperId, Vec<Option<Cited>>>,
    /// In the catalog's order.
    pub cited_by: FxHashMap<Cited, Vec<PaperId>>,
}

impl Connections {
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
            .map(|(cited, citing)| (Reverse(citing.len()), *cited))
            .collect();
        cited.sort_unstable();
        cited.into_iter().map(|(_, cited)| cited).collect()
    }
}
