//! Decides which records describe one paper.

use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::likeness::{
    are_strangers, could_be_as_typed, could_be_one_printing, have_other_titles, is_generic,
    is_sequel,
};
use super::naming::PaperName;
use crate::config::PaperRule;
use crate::diagnostic::Diagnostic;
use crate::ident::{Doi, hosts, paper_links};
use crate::model::{Format, Record};

/// Titles shared by more records than this are as good as generic.
const CROWD: usize = 60;

/// What a group of records is known by, which no merge may contradict.
#[derive(Clone, Default)]
struct Known<'a> {
    published: Option<&'a str>,
    preprint: Option<&'a str>,
    arxiv: Option<&'a str>,
    pmid: Option<&'a str>,
    /// Places in the `different` lists of `site.toml`: (rule, item).
    kept_apart: Vec<(usize, usize)>,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Ground {
    Likeness,
    Identifier,
    /// A source says that one is the other's preprint.
    Statement,
    User,
}

struct Groups<'a> {
    records: &'a [Arc<Record>],
    parent: Vec<usize>,
    known: Vec<Known<'a>>,
}

pub fn cluster(
    mut records: Vec<Arc<Record>>,
    rules: &[PaperRule],
    warnings: &mut Vec<Diagnostic>,
) -> Vec<Vec<Arc<Record>>> {
    records.sort_by_cached_key(|record| record.fingerprint);
    let mut groups = Groups::new(&records);
    groups.follow_rules(rules, warnings);
    let copy = |record: &Record| {
        (record.fingerprint, record.key.clone().filter(|_| is_generic(&record.title_key)))
    };
    groups.join_equal(|record| Some(copy(record)), warnings);
    groups.join_equal(|record| record.work.doi.as_deref(), warnings);
    groups.join_aliases();
    groups.join_stated_versions();
    groups.join_equal(|record| record.work.arxiv.as_deref(), warnings);
    groups.join_equal(|record| record.work.pmid.as_deref(), warnings);
    groups.join_by_title();
    groups.join_by_link();
    let strays = groups.join_notes_by_key(warnings);
    let mut clusters = vec![Vec::new(); records.len()];
    for (at, record) in
        records.iter().enumerate().filter(|(at, _)| strays.binary_search(at).is_err())
    {
        clusters[groups.root(at)].push(record.clone());
    }
    clusters.retain(|cluster| !cluster.is_empty());
    clusters
}

impl<'a> Groups<'a> {
    fn new(records: &'a [Arc<Record>]) -> Self {
        let known = |record: &'a Arc<Record>| {
            let doi = record.work.doi.as_ref();
            let (preprint, published) = if record.has_preprint_doi() {
                (doi.map(Doi::without_version), None)
            } else {
                (None, record.work.doi.as_deref())
            };
            Known {
                published,
                preprint,
                arxiv: record.work.arxiv.as_deref(),
                pmid: record.work.pmid.as_deref(),
                kept_apart: Vec::new(),
            }
        };
        Self {
            records,
            parent: (0..records.len()).collect(),
            known: records.iter().map(known).collect(),
        }
    }

    fn root(&self, mut at: usize) -> usize {
        while self.parent[at] != at {
            at = self.parent[at];
        }
        at
    }

    fn can_join(&self, a: usize, b: usize, ground: Ground) -> bool {
        let (a, b) = (&self.known[self.root(a)], &self.known[self.root(b)]);
        let differ = |a: Option<&str>, b: Option<&str>| a.zip(b).is_some_and(|(a, b)| a != b);
        let is_kept_apart =
            a.kept_apart.iter().any(|x| b.kept_apart.iter().any(|y| x.0 == y.0 && x.1 != y.1));
        ground == Ground::User
            || !is_kept_apart
                && !differ(a.published, b.published)
                && (ground >= Ground::Statement || !differ(a.preprint, b.preprint))
                && (ground >= Ground::Identifier
                    || !differ(a.arxiv, b.arxiv) && !differ(a.pmid, b.pmid))
    }

    fn join(&mut self, a: usize, b: usize, ground: Ground) {
        let (a, b) = (self.root(a), self.root(b));
        if a == b || !self.can_join(a, b, ground) {
            return;
        }
        let (kept, gone) = (a.min(b), a.max(b));
        self.parent[gone] = kept;
        let (gone, kept) = (std::mem::take(&mut self.known[gone]), &mut self.known[kept]);
        (kept.published, kept.preprint) =
            (kept.published.or(gone.published), kept.preprint.or(gone.preprint));
        (kept.arxiv, kept.pmid) = (kept.arxiv.or(gone.arxiv), kept.pmid.or(gone.pmid));
        kept.kept_apart.extend(gone.kept_apart);
    }

    fn index<K: Hash + Eq>(
        &self,
        key: impl Fn(&'a Record) -> Option<K>,
    ) -> FxHashMap<K, Vec<usize>> {
        let mut index = FxHashMap::<K, Vec<usize>>::default();
        for (at, record) in self.records.iter().enumerate() {
            key(record).into_iter().for_each(|key| index.entry(key).or_default().push(at));
        }
        index
    }

    /// Joins records with one key, unless both their titles and their first authors say otherwise.
    fn join_equal<K: Hash + Eq>(
        &mut self,
        key: impl Fn(&'a Record) -> Option<K>,
        warnings: &mut Vec<Diagnostic>,
    ) {
        let mut first = FxHashMap::with_capacity_and_hasher(self.records.len(), Default::default());
        for (at, record) in self.records.iter().enumerate() {
            let Some(other) = key(record).map(|key| *first.entry(key).or_insert(at)) else {
                continue;
            };
            if self.root(other) != self.root(at) && are_strangers(record, &self.records[other]) {
                let cause = format!(
                    "this has the identifier of a different paper, at {} ({}); they are kept apart",
                    self.records[other].place,
                    record.work.reference().unwrap_or_default()
                );
                warnings.push(record.place.says(
                    cause,
                    "correct the identifier, or join them under [[papers]] in site.toml",
                ));
            } else {
                self.join(other, at, Ground::Identifier);
            }
        }
    }

    fn follow_rules(&mut self, rules: &[PaperRule], warnings: &mut Vec<Diagnostic>) {
        let records = self.records;
        let mut named = |text: &String| {
            let name = PaperName::new(text);
            let found: Vec<usize> =
                (0..records.len()).filter(|at| name.fits(&records[*at])).collect();
            warnings.extend(found.is_empty().then(|| name.not_found()));
            found
        };
        for (number, rule) in rules.iter().enumerate() {
            for (item, text) in rule.different.iter().enumerate() {
                for at in named(text) {
                    let root = self.root(at);
                    self.known[root].kept_apart.push((number, item));
                }
            }
            let same: Vec<usize> = rule.same.iter().flat_map(&mut named).collect();
            same.windows(2).for_each(|pair| self.join(pair[0], pair[1], Ground::User));
        }
    }

    /// A record with a retired DOI joins the one that lists it, and is known by that one's DOI.
    fn join_aliases(&mut self) {
        if self.records.iter().all(|record| record.work.extras.doi_aliases.is_empty()) {
            return;
        }
        let by_doi = self.index(|record| record.work.doi.as_deref());
        for (at, record) in self.records.iter().enumerate() {
            for alias in &record.work.extras.doi_aliases {
                for &other in by_doi.get(&**alias).into_iter().flatten() {
                    let root = self.root(other);
                    self.known[root].published.take_if(|doi| *doi == &**alias);
                    self.join(at, other, Ground::Statement);
                }
            }
        }
    }

    fn join_stated_versions(&mut self) {
        if self.records.iter().all(|record| record.work.versions.is_empty()) {
            return;
        }
        let by_doi = self.index(|record| record.work.doi.as_deref());
        for (at, record) in self.records.iter().enumerate() {
            for other in record.work.versions.iter().filter_map(|doi| by_doi.get(&**doi)) {
                self.join(at, other[0], Ground::Statement);
            }
        }
    }

    /// Joins `at` to its candidates, if those are one paper.
    fn join_if_one(&mut self, at: usize, candidates: &[usize], ground: Ground) -> bool {
        let mut roots = candidates.iter().map(|other| self.root(*other));
        let only = roots.next().filter(|first| roots.all(|root| root == *first));
        only.inspect(|other| self.join(at, *other, ground)).is_some()
    }

    fn join_by_title(&mut self) {
        let records = self.records;
        let by_title = self.index(|record| Some(record.title_key.as_str()));
        let by_main_title = self.index(|record| {
            let (main, subtitle) = record.title_key.split_at_checked(record.main_title_len)?;
            (!subtitle.is_empty()
                && main.len() >= 12
                && by_title.contains_key(main)
                && !is_sequel(record.work.title.plain()))
            .then_some(main)
        });
        let is_shared = |(title, group): &(&&str, &Vec<usize>)| {
            (group.len() > 1 || by_main_title.contains_key(**title)) && !is_generic(title)
        };
        let mut shared: Vec<_> = by_title.iter().filter(is_shared).collect();
        shared.sort_unstable();
        // Typed authors are too unsure to lead: such a title joins as one without authors does.
        let has_authors = |at: &usize| {
            !records[*at].work.authors.is_empty() && records[*at].format != Format::Link
        };
        for (title, group) in shared {
            let (authored, mut anonymous): (Vec<usize>, Vec<usize>) =
                group.iter().copied().partition(has_authors);
            self.join_alike(&authored);
            let longer =
                by_main_title.get(*title).map_or(&[][..], |group| &group[..group.len().min(CROWD)]);
            for &at in authored.iter().take(CROWD) {
                let fitting: Vec<usize> = longer
                    .iter()
                    .copied()
                    .filter(|other| has_authors(other) && self.are_alike(at, *other))
                    .collect();
                self.join_if_one(at, &fitting, Ground::Likeness);
            }
            let described =
                if authored.is_empty() { longer } else { &authored[..authored.len().min(CROWD)] };
            anonymous.retain(|&at| {
                let fitting: Vec<usize> =
                    described.iter().copied().filter(|other| self.are_alike(at, *other)).collect();
                !self.join_if_one(at, &fitting, Ground::Likeness) && fitting.is_empty()
            });
            self.join_alike(&anonymous);
        }
    }

    /// Joins records of one title. One that fits two different papers joins neither.
    fn join_alike(&mut self, group: &[usize]) {
        let mut group = group.to_vec();
        group.dedup_by_key(|at| self.records[*at].fingerprint);
        if group.len() > CROWD {
            return;
        }
        let partners = |at: usize| -> Vec<usize> {
            let all: Vec<usize> = group
                .iter()
                .copied()
                .filter(|other| *other != at && self.are_alike(at, *other))
                .collect();
            let is_one = |list: &[usize]| {
                list.iter().all(|a| {
                    list.iter().all(|b| self.root(*a) == self.root(*b) || self.could_meet(*a, *b))
                })
            };
            let same_year = all
                .iter()
                .copied()
                .filter(|other| self.records[*other].work.year == self.records[at].work.year)
                .collect();
            [all, same_year].into_iter().find(|list: &Vec<usize>| is_one(list)).unwrap_or_default()
        };
        let partners: FxHashMap<usize, Vec<usize>> =
            group.iter().map(|at| (*at, partners(*at))).collect();
        for at in group {
            for other in partners[&at].iter().filter(|other| partners[other].contains(&at)) {
                self.join(at, *other, Ground::Likeness);
            }
        }
    }

    fn are_alike(&self, a: usize, b: usize) -> bool {
        if self.records[a].format == Format::Link || self.records[b].format == Format::Link {
            return self.could_meet(a, b);
        }
        let first_author = |at: usize| self.records[at].work.authors.first();
        first_author(a).zip(first_author(b)).is_none_or(|(a, b)| a.could_be(b))
            && self.could_meet(a, b)
    }

    fn could_meet(&self, a: usize, b: usize) -> bool {
        // A talk is dated by when it was given.
        let is_talk = [a, b].iter().any(|at| self.records[*at].format == Format::Talk);
        let is_typed = [a, b].iter().any(|at| self.records[*at].format == Format::Link);
        let (one, other) = (&self.records[a].work, &self.records[b].work);
        let fits = if is_typed {
            could_be_as_typed(one, other)
        } else {
            could_be_one_printing(one, other)
        };
        self.can_join(a, b, Ground::Likeness) && (is_talk || fits)
    }

    /// A link in a schedule joins the record that was saved from it, and other rows with that link.
    fn join_by_link(&mut self) {
        let link = |record: &Record| {
            let page = record.work.doi.as_ref().and_then(hosts::page_of_doi);
            page.as_deref().or(record.work.url.as_deref()).map(paper_links::identity)
        };
        let pointers =
            self.index(|record| record.format.is_pointer().then(|| link(record)).flatten());
        if pointers.is_empty() {
            return;
        }
        let described = self.index(|record| {
            link(record).filter(|link| !record.format.is_pointer() && pointers.contains_key(link))
        });
        let mut pointers: Vec<_> = pointers.into_iter().collect();
        pointers.sort_unstable();
        for (link, group) in pointers {
            // One address under unrelated titles is a book, or a page that lists several papers.
            let mut firsts: Vec<usize> = Vec::new();
            for &at in &group {
                let is_alike =
                    |first: &&usize| !have_other_titles(&self.records[**first], &self.records[at]);
                match firsts.iter().take(CROWD).find(is_alike) {
                    Some(first) => self.join(*first, at, Ground::Identifier),
                    None => firsts.push(at),
                }
            }
            if firsts.len() > 1 {
                continue;
            }
            self.join_if_one(
                group[0],
                described.get(&link).map_or(&[], Vec::as_slice),
                Ground::Identifier,
            );
        }
    }

    /// Returns the notes and citations that name no paper after all.
    fn join_notes_by_key(&mut self, warnings: &mut Vec<Diagnostic>) -> Vec<usize> {
        let records = self.records;
        let mut strays = Vec::new();
        if records.iter().all(|record| !record.format.is_pointer() || record.key.is_none()) {
            return strays;
        }
        let by_key = self
            .index(|record| if record.format.is_pointer() { None } else { record.key.as_ref() });
        for (at, note) in
            records.iter().enumerate().filter(|(_, record)| record.format.is_pointer())
        {
            let Some(key) = &note.key else { continue };
            let keyed = by_key.get(key).map_or(&[][..], Vec::as_slice);
            if !self.join_if_one(at, keyed, Ground::User) && !note.work.has_id() {
                let cause = format!(
                    "{} the key `{key}`",
                    if keyed.is_empty() { "no record has" } else { "several papers have" }
                );
                let remedy = if note.format == Format::Note {
                    "correct `key`, or name the paper by `doi` or `arxiv`"
                } else {
                    "correct the key, or add its BibTeX entry to the site"
                };
                warnings.push(note.place.says(cause, remedy));
                strays.push(at);
            }
        }
        strays
    }
}
