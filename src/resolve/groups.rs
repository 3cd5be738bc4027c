//! Groups of records that are taken for one paper, and what keeps two groups apart.

use std::sync::Arc;

use crate::ident::Doi;
use crate::model::Record;

/// Why two records should be joined, weakest first. A stronger ground overrules more.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Ground {
    Likeness,
    Identifier,
    /// A source says that one is the other's preprint.
    Statement,
    User,
}

/// A place in the `different` lists of `site.toml`.
#[derive(Clone, Copy)]
pub struct Listed {
    pub rule: usize,
    pub item: usize,
}

/// What a group of records is known by, which no merge may contradict.
#[derive(Default)]
struct Known<'a> {
    /// The DOI of the published version.
    published: Option<&'a str>,
    /// The DOI of the preprint, without its version.
    preprint: Option<&'a str>,
    arxiv: Option<&'a str>,
    pmid: Option<&'a str>,
    kept_apart: Vec<Listed>,
}

impl<'a> Known<'a> {
    fn of(record: &'a Record) -> Self {
        let work = &record.work;
        let mut known =
            Self { arxiv: work.arxiv.as_deref(), pmid: work.pmid.as_deref(), ..Self::default() };
        if record.has_preprint_doi() {
            known.preprint = work.doi.as_ref().map(Doi::without_version);
        } else {
            known.published = work.doi.as_deref();
        }
        known
    }

    /// Whether one rule lists both as different papers.
    fn is_kept_from(&self, other: &Self) -> bool {
        self.kept_apart
            .iter()
            .any(|a| other.kept_apart.iter().any(|b| a.rule == b.rule && a.item != b.item))
    }

    fn absorb(&mut self, other: Self) {
        self.published = self.published.or(other.published);
        self.preprint = self.preprint.or(other.preprint);
        self.arxiv = self.arxiv.or(other.arxiv);
        self.pmid = self.pmid.or(other.pmid);
        self.kept_apart.extend(other.kept_apart);
    }
}

/// An identifier that either side lacks contradicts nothing.
fn differ(a: Option<&str>, b: Option<&str>) -> bool {
    a.is_some() && b.is_some() && a != b
}

/// A union-find over records, which are known by their positions.
pub struct Groups<'a> {
    parent: Vec<usize>,
    /// Up to date only at a group's root.
    known: Vec<Known<'a>>,
}

impl<'a> Groups<'a> {
    /// Each record starts as a group of its own.
    pub fn new(records: &'a [Arc<Record>]) -> Self {
        Self {
            parent: (0..records.len()).collect(),
            known: records.iter().map(|record| Known::of(record)).collect(),
        }
    }

    /// The first record of a record's group.
    pub fn root(&self, mut at: usize) -> usize {
        while self.parent[at] != at {
            at = self.parent[at];
        }
        at
    }

    pub fn can_join(&self, a: usize, b: usize, ground: Ground) -> bool {
        if ground == Ground::User {
            return true;
        }
        let (a, b) = (&self.known[self.root(a)], &self.known[self.root(b)]);
        if a.is_kept_from(b) || differ(a.published, b.published) {
            return false;
        }
        if ground < Ground::Statement && differ(a.preprint, b.preprint) {
            return false;
        }
        ground >= Ground::Identifier || !differ(a.arxiv, b.arxiv) && !differ(a.pmid, b.pmid)
    }

    /// Does nothing if the ground is too weak for what contradicts it.
    pub fn join(&mut self, a: usize, b: usize, ground: Ground) {
        let (a, b) = (self.root(a), self.root(b));
        if a == b || !self.can_join(a, b, ground) {
            return;
        }
        let (kept, gone) = (a.min(b), a.max(b));
        self.parent[gone] = kept;
        let absorbed = std::mem::take(&mut self.known[gone]);
        self.known[kept].absorb(absorbed);
    }

    /// Tries to join `at` to its candidates if those are one paper, and returns whether they are.
    pub fn join_if_one(&mut self, at: usize, candidates: &[usize], ground: Ground) -> bool {
        let Some((first, rest)) = candidates.split_first() else { return false };
        let root = self.root(*first);
        if rest.iter().any(|other| self.root(*other) != root) {
            return false;
        }
        self.join(at, root, ground);
        true
    }

    /// From now on only the user can join a record's group to another item of that list.
    pub fn keep_apart(&mut self, at: usize, listed: Listed) {
        let root = self.root(at);
        self.known[root].kept_apart.push(listed);
    }

    /// A record's group is no longer known by a DOI that was retired.
    pub fn forget_doi(&mut self, at: usize, retired: &str) {
        let root = self.root(at);
        if self.known[root].published == Some(retired) {
            self.known[root].published = None;
        }
    }
}
