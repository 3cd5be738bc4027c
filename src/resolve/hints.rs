//! Likely duplicates and ambiguous names, each with the lines for `site.toml` that settle it.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::likeness::is_generic;
use super::naming::{self, Handle, PaperName};
use crate::config::Config;
use crate::model::{Catalog, Paper, PaperId};

/// The most papers of one title or first author that are compared with one.
const COMPARISONS: usize = 60;
/// The most later papers that are suggested for one, so that a crowd gives no more hints than papers.
const MOST_LIKE: usize = 3;
/// The share of pairs of letters that like titles have in common.
const LIKENESS: f64 = 0.9;

/// For each handle, its paper; `None` if several have it.
type Owners<'a> = FxHashMap<Handle<'a>, Option<PaperId>>;

pub fn hints(catalog: &Catalog, config: &Config) -> Vec<String> {
    let mut hints = duplicates(catalog, config);
    for person in catalog.people.iter().filter(|person| !person.candidates.is_empty()) {
        let name = catalog.name_of(person);
        let mut choices = Vec::new();
        for other in &person.candidates {
            choices.push(alias_entry(&catalog.name_of(&catalog[*other]), &name));
        }
        let question = if choices.len() == 1 { "is this person" } else { "is one of these people" };
        hints.push(format!("# If {name} {question}, paste that entry:\n{}", choices.join("\n")));
    }
    let mut by_first_name: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for presenter in &catalog.presenters {
        if let Some((first, _)) = presenter.name.split_once(' ') {
            by_first_name.entry(first).or_default().push(&presenter.name);
        }
    }
    for short in catalog.presenters.iter().map(|presenter| presenter.name.as_str()) {
        for full in by_first_name.get(short).into_iter().flatten() {
            hints.push(format!(
                "# If the presenter {short} is {full}, paste:\n{}",
                alias_entry(full, short)
            ));
        }
    }
    hints
}

fn alias_entry(name: &str, alias: &str) -> String {
    format!("[[people]]\nname = {}\naliases = [{}]\n", quoted(name), quoted(alias))
}

fn duplicates(catalog: &Catalog, config: &Config) -> Vec<String> {
    let owners = owners(catalog);
    let mut hints = Vec::new();
    for (a, b) in like_pairs(catalog) {
        let (a, b) = (&catalog[a], &catalog[b]);
        let (Some(one), Some(other)) = (name_of(a, &owners), name_of(b, &owners)) else { continue };
        let mut rules = config.papers.iter();
        if rules.any(|rule| rule.different.contains(&one) && rule.different.contains(&other)) {
            continue;
        }
        hints.push(format!(
            "# If these are one paper, paste the entry; if not, write `different` for `same`:\n\
             {}\n{}\n[[papers]]\nsame = [{}, {}]\n",
            described(a),
            described(b),
            quoted(&one),
            quoted(&other)
        ));
    }
    hints.sort_unstable();
    hints.dedup();
    hints
}

fn described(paper: &Paper) -> String {
    format!("#   {} ({})", paper.work.label(), paper.records[0].place)
}

/// The papers with like titles, among those that share a title or a first author.
fn like_pairs(catalog: &Catalog) -> BTreeSet<(PaperId, PaperId)> {
    let mut blocks: BTreeMap<(&str, &str), Vec<PaperId>> = BTreeMap::new();
    for id in catalog.paper_ids().filter(|id| !is_generic(catalog[*id].title_key())) {
        blocks.entry((catalog[id].title_key(), "")).or_default().push(id);
        if let Some(first) = catalog[id].work.authors.first() {
            let initial = first.first_word().get(..1).unwrap_or("-");
            blocks.entry((first.last_word(), initial)).or_default().push(id);
        }
    }
    let mut pairs = BTreeSet::new();
    for block in blocks.values() {
        for (at, a) in block.iter().enumerate() {
            let later = block[at + 1..].iter().take(COMPARISONS);
            for b in later.filter(|b| are_alike(&catalog[*a], &catalog[**b])).take(MOST_LIKE) {
                pairs.insert((*a, *b));
            }
        }
    }
    pairs
}

fn are_alike(a: &Paper, b: &Paper) -> bool {
    strsim::sorensen_dice(a.title_key(), b.title_key()) >= LIKENESS
}

fn owners(catalog: &Catalog) -> Owners<'_> {
    let mut owners = Owners::default();
    for id in catalog.paper_ids() {
        for handle in catalog[id].records.iter().flat_map(|record| naming::handles_of(record)) {
            let owner = owners.entry(handle).or_insert(Some(id));
            if *owner != Some(id) {
                *owner = None;
            }
        }
    }
    owners
}

/// A name that `site.toml` would take for this paper and no other.
fn name_of(paper: &Paper, owners: &Owners) -> Option<String> {
    let keys = paper.records.iter().filter_map(|record| record.key.clone());
    let mut names = paper.work.reference().into_iter().chain(keys).chain([paper.work.label()]);
    names.find(|text| names_one_paper(&PaperName::new(text), owners))
}

fn names_one_paper(name: &PaperName, owners: &Owners) -> bool {
    let named: BTreeSet<Option<PaperId>> =
        name.handles().filter_map(|handle| owners.get(&handle).copied()).collect();
    named.len() == 1 && !named.contains(&None)
}

fn quoted(text: &str) -> String {
    toml::Value::from(text).to_string()
}
