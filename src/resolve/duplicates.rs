//! Decides which records describe one paper.

use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::groups::{Ground, Groups, Listed};
use super::likeness::{
    are_strangers, could_be_as_typed, could_be_one_printing, have_other_titles, is_generic,
    is_sequel,
};
use super::naming::{Names, PaperName};
use crate::config::PaperRule;
use crate::diagnostic::Diagnostic;
use crate::ident::{hosts, paper_links};
use crate::model::{Format, Record};
use crate::text::fold;

/// Titles shared by more records than this are as good as generic.
const CROWD: usize = 60;
/// With fewer bytes before its subtitle, a folded title counts only whole.
const SHORTEST_MAIN_TITLE: usize = 12;

/// Joins records, on one kind of ground after another.
struct Joiner<'a> {
    records: &'a [Arc<Record>],
    groups: Groups<'a>,
}

/// The records of each paper. The surest grounds come first, since no join is undone.
pub fn cluster(
    mut records: Vec<Arc<Record>>,
    rules: &[PaperRule],
    warnings: &mut Vec<Diagnostic>,
) -> Vec<Vec<Arc<Record>>> {
    records.sort_by_cached_key(|record| record.fingerprint);
    let mut joiner = Joiner { records: &records, groups: Groups::new(&records) };
    joiner.follow_rules(rules, warnings);
    joiner.join_equal(|record| Some(copy_key(record)), warnings);
    joiner.join_equal(|record| record.work.doi.as_deref(), warnings);
    joiner.join_aliases();
    joiner.join_stated_versions();
    joiner.join_equal(|record| record.work.arxiv.as_deref(), warnings);
    joiner.join_equal(|record| record.work.pmid.as_deref(), warnings);
    joiner.join_by_title(warnings);
    joiner.join_by_link();
    let strays = joiner.join_notes_by_key(warnings);
    let mut clusters = vec![Vec::new(); records.len()];
    for (at, record) in records.iter().enumerate() {
        if strays.binary_search(&at).is_err() {
            clusters[joiner.groups.root(at)].push(record.clone());
        }
    }
    clusters.retain(|cluster| !cluster.is_empty());
    clusters
}

/// Equal for copies of one record. Two that are called "Editorial" need the same key too.
fn copy_key(record: &Record) -> (u64, Option<&str>) {
    match record.key.as_deref() {
        Some(key) if is_generic(&record.title_key) => (record.fingerprint, Some(key)),
        _ => (record.fingerprint, None),
    }
}

/// The folded title before its subtitle, if it has one and the rest is long enough to tell.
fn main_title(record: &Record) -> Option<&str> {
    let (main, subtitle) = record.title_key.split_at_checked(record.main_title_len)?;
    if subtitle.is_empty() || main.len() < SHORTEST_MAIN_TITLE { None } else { Some(main) }
}

/// Equal for the addresses of one paper's page.
fn link_key(record: &Record) -> Option<String> {
    let page = record.work.doi.as_ref().and_then(hosts::page_of_doi);
    page.as_deref().or(record.work.url.as_deref()).map(paper_links::identity)
}

/// As many of a group as are compared.
fn capped(group: &[usize]) -> &[usize] {
    &group[..group.len().min(CROWD)]
}

fn shared_identifier(record: &Record, other: &Record) -> Diagnostic {
    let cause = format!(
        "this has the identifier of a different paper, at {} ({}); they are kept apart",
        other.place,
        record.work.reference().unwrap_or_default()
    );
    record.place.says(cause, "correct the identifier, or join them under [[papers]] in site.toml")
}

/// For an entry that names its paper only by a title which several have.
fn unclear_title(record: &Record) -> Option<Diagnostic> {
    if record.format != Format::Link || record.work.reference().is_some() {
        return None;
    }
    let remedy = "add its DOI or link, or join those papers under [[papers]] in site.toml";
    Some(record.place.says("several papers have this title, so none of them is used here", remedy))
}

/// `keyed` are the records that have the note's key.
fn unclear_key(note: &Record, key: &str, keyed: &[usize]) -> Diagnostic {
    let owners = if keyed.is_empty() { "no record has" } else { "several papers have" };
    let remedy = if note.format == Format::Note {
        "give `key` the paper's BibTeX key, title or slug, or name it by `doi` or `arxiv`"
    } else {
        "correct the key, or add its BibTeX entry to the site"
    };
    note.place.says(format!("{owners} the key `{key}`"), remedy)
}

impl<'a> Joiner<'a> {
    /// The records that have each key, in order.
    fn index<K: Hash + Eq>(
        &self,
        key: impl Fn(&'a Record) -> Option<K>,
    ) -> FxHashMap<K, Vec<usize>> {
        let mut index = FxHashMap::<K, Vec<usize>>::default();
        for (at, record) in self.records.iter().enumerate() {
            if let Some(key) = key(record) {
                index.entry(key).or_default().push(at);
            }
        }
        index
    }

    /// Joins records with one key, unless both their titles and their first authors say otherwise.
    fn join_equal<K: Hash + Eq>(
        &mut self,
        key: impl Fn(&'a Record) -> Option<K>,
        warnings: &mut Vec<Diagnostic>,
    ) {
        let mut firsts =
            FxHashMap::with_capacity_and_hasher(self.records.len(), Default::default());
        for (at, record) in self.records.iter().enumerate() {
            let Some(key) = key(record) else { continue };
            let first = *firsts.entry(key).or_insert(at);
            let are_apart = self.groups.root(first) != self.groups.root(at);
            if are_apart && are_strangers(record, &self.records[first]) {
                warnings.push(shared_identifier(record, &self.records[first]));
            } else {
                self.groups.join(first, at, Ground::Identifier);
            }
        }
    }

    /// Applies the `same` and `different` lists of `site.toml`.
    fn follow_rules(&mut self, rules: &[PaperRule], warnings: &mut Vec<Diagnostic>) {
        if rules.is_empty() {
            return;
        }
        let names = Names::of(self.records);
        for (number, rule) in rules.iter().enumerate() {
            for (item, text) in rule.different.iter().enumerate() {
                for at in names.find(&PaperName::new(text), warnings) {
                    self.groups.keep_apart(at, Listed { rule: number, item });
                }
            }
            let mut same = Vec::new();
            for text in &rule.same {
                same.extend(names.find(&PaperName::new(text), warnings));
            }
            for pair in same.windows(2) {
                self.groups.join(pair[0], pair[1], Ground::User);
            }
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
                    self.groups.forget_doi(other, alias);
                    self.groups.join(at, other, Ground::Statement);
                }
            }
        }
    }

    /// A record joins those that it calls its preprint or its published version.
    fn join_stated_versions(&mut self) {
        if self.records.iter().all(|record| record.work.versions.is_empty()) {
            return;
        }
        let by_doi = self.index(|record| record.work.doi.as_deref());
        for (at, record) in self.records.iter().enumerate() {
            for other in record.work.versions.iter().filter_map(|doi| by_doi.get(&**doi)) {
                self.groups.join(at, other[0], Ground::Statement);
            }
        }
    }

    fn join_by_title(&mut self, warnings: &mut Vec<Diagnostic>) {
        let by_title = self.index(|record| Some(record.title_key.as_str()));
        let by_main_title = self.index(|record| {
            main_title(record)
                .filter(|main| by_title.contains_key(main) && !is_sequel(record.work.title.plain()))
        });
        let mut shared = Vec::new();
        for (title, group) in &by_title {
            if (group.len() > 1 || by_main_title.contains_key(title)) && !is_generic(title) {
                shared.push((*title, group));
            }
        }
        shared.sort_unstable();
        for (title, group) in shared {
            let subtitled = by_main_title.get(title).map_or(&[][..], Vec::as_slice);
            self.join_one_title(group, capped(subtitled), warnings);
        }
    }

    /// `group` has the title as it is, and `subtitled` has it with a subtitle.
    fn join_one_title(
        &mut self,
        group: &[usize],
        subtitled: &[usize],
        warnings: &mut Vec<Diagnostic>,
    ) {
        let (authored, anonymous): (Vec<usize>, Vec<usize>) =
            group.iter().copied().partition(|at| self.has_authors(*at));
        self.join_alike(&authored);
        for &at in capped(&authored) {
            let mut fitting = self.alike_among(at, subtitled);
            fitting.retain(|other| self.has_authors(*other));
            self.groups.join_if_one(at, &fitting, Ground::Likeness);
        }
        let described = if authored.is_empty() { subtitled } else { capped(&authored) };
        let mut unmatched = Vec::new();
        for at in anonymous {
            let fitting = self.alike_among(at, described);
            if fitting.is_empty() {
                unmatched.push(at);
            } else if !self.groups.join_if_one(at, &fitting, Ground::Likeness) {
                warnings.extend(unclear_title(&self.records[at]));
            }
        }
        self.join_alike(&unmatched);
    }

    /// Typed authors are too unsure to lead: such a title joins as one without authors does.
    fn has_authors(&self, at: usize) -> bool {
        !self.records[at].work.authors.is_empty() && self.records[at].format != Format::Link
    }

    fn alike_among(&self, at: usize, others: &[usize]) -> Vec<usize> {
        others.iter().copied().filter(|other| self.are_alike(at, *other)).collect()
    }

    /// Joins records of one title. One that fits two different papers joins neither.
    fn join_alike(&mut self, group: &[usize]) {
        let mut group = group.to_vec();
        group.dedup_by_key(|at| self.records[*at].fingerprint);
        if group.len() > CROWD {
            return;
        }
        let partners: FxHashMap<usize, Vec<usize>> =
            group.iter().map(|at| (*at, self.partners(*at, &group))).collect();
        for at in group {
            for other in &partners[&at] {
                if partners[other].contains(&at) {
                    self.groups.join(at, *other, Ground::Likeness);
                }
            }
        }
    }

    /// The others that a record is like, if they could be one paper; else those of its year, if they could.
    fn partners(&self, at: usize, group: &[usize]) -> Vec<usize> {
        let mut partners: Vec<usize> = group
            .iter()
            .copied()
            .filter(|other| *other != at && self.are_alike(at, *other))
            .collect();
        if self.could_all_meet(&partners) {
            return partners;
        }
        partners.retain(|other| self.records[*other].work.year == self.records[at].work.year);
        if self.could_all_meet(&partners) { partners } else { Vec::new() }
    }

    fn could_all_meet(&self, list: &[usize]) -> bool {
        for &a in list {
            for &b in list {
                if self.groups.root(a) != self.groups.root(b) && !self.could_meet(a, b) {
                    return false;
                }
            }
        }
        true
    }

    fn is_either(&self, a: usize, b: usize, format: Format) -> bool {
        self.records[a].format == format || self.records[b].format == format
    }

    /// Whether two records of one title agree in their first authors too, unless those were typed.
    fn are_alike(&self, a: usize, b: usize) -> bool {
        if !self.is_either(a, b, Format::Link)
            && let Some(one) = self.records[a].work.authors.first()
            && let Some(other) = self.records[b].work.authors.first()
            && !one.could_be(other)
        {
            return false;
        }
        self.could_meet(a, b)
    }

    /// Whether identifiers and printing details allow two records to be one paper.
    fn could_meet(&self, a: usize, b: usize) -> bool {
        if !self.groups.can_join(a, b, Ground::Likeness) {
            return false;
        }
        let (one, other) = (&self.records[a].work, &self.records[b].work);
        if self.is_either(a, b, Format::Talk) {
            // A talk is dated by when it was given.
            true
        } else if self.is_either(a, b, Format::Link) {
            could_be_as_typed(one, other)
        } else {
            could_be_one_printing(one, other)
        }
    }

    /// A link in a schedule joins the record that was saved from it, and other rows with that link.
    fn join_by_link(&mut self) {
        let pointers =
            self.index(|record| if record.format.is_pointer() { link_key(record) } else { None });
        if pointers.is_empty() {
            return;
        }
        let described = self.index(|record| {
            link_key(record)
                .filter(|link| !record.format.is_pointer() && pointers.contains_key(link))
        });
        let mut pointers: Vec<_> = pointers.into_iter().collect();
        pointers.sort_unstable();
        for (link, group) in pointers {
            // One address under unrelated titles is a book, or a page that lists several papers.
            let titles = self.join_related_titles(&group);
            if titles == 1
                && let Some(saved) = described.get(&link)
            {
                self.groups.join_if_one(group[0], saved, Ground::Identifier);
            }
        }
    }

    /// Joins each record to the first whose title is not another. Returns how many titles there are.
    fn join_related_titles(&mut self, group: &[usize]) -> usize {
        let records = self.records;
        let mut firsts: Vec<usize> = Vec::new();
        for &at in group {
            let related = capped(&firsts)
                .iter()
                .find(|first| !have_other_titles(&records[**first], &records[at]));
            match related {
                Some(first) => self.groups.join(*first, at, Ground::Identifier),
                None => firsts.push(at),
            }
        }
        firsts.len()
    }

    /// The records that have each folded title, and each slug that their paper could have.
    fn by_title_and_slug(&self) -> FxHashMap<String, Vec<usize>> {
        let mut index = FxHashMap::<String, Vec<usize>>::default();
        for (at, record) in
            self.records.iter().enumerate().filter(|(_, record)| record.format != Format::Note)
        {
            for name in [record.title_key.clone(), record.work.slug(true), record.work.slug(false)]
            {
                index.entry(name).or_default().push(at);
            }
        }
        index.remove("");
        index
    }

    /// Returns the notes and citations that name no paper after all.
    fn join_notes_by_key(&mut self, warnings: &mut Vec<Diagnostic>) -> Vec<usize> {
        let mut strays = Vec::new();
        if self.records.iter().all(|record| !record.format.is_pointer() || record.key.is_none()) {
            return strays;
        }
        let by_key = self
            .index(|record| if record.format.is_pointer() { None } else { record.key.as_ref() });
        let mut by_name = None;
        for (at, note) in self.records.iter().enumerate() {
            if !note.format.is_pointer() {
                continue;
            }
            let Some(key) = &note.key else { continue };
            let mut keyed = by_key.get(key).map_or(&[][..], Vec::as_slice);
            if keyed.is_empty() && note.format == Format::Note {
                let by_name = by_name.get_or_insert_with(|| self.by_title_and_slug());
                let slug = key.trim_matches('/').rsplit('/').next().unwrap_or_default();
                keyed = by_name
                    .get(&fold::title_key(key))
                    .or(by_name.get(slug))
                    .map_or(&[], Vec::as_slice);
            }
            let is_found = self.groups.join_if_one(at, keyed, Ground::User);
            if !is_found && !note.work.has_id() {
                warnings.push(unclear_key(note, key, keyed));
                strays.push(at);
            }
        }
        strays
    }
}
