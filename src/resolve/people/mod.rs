//! Decides which printed names are one person.

mod abbreviations;
mod cluster;
mod equals;
mod evidence;
mod fit;
mod rules;

use rustc_hash::FxHashMap;

use crate::config::PersonRule;
use crate::diagnostic::Diagnostic;
use crate::ident::ids;
use crate::model::{Paper, Person, PersonId, Venue};
use crate::text::extend_unique;
use cluster::{Cluster, MOST_LISTED, root};
use rules::Rules;

#[derive(Clone)]
pub struct People {
    pub people: Vec<Person>,
    /// For each paper, the person at each position.
    pub authors: Vec<Vec<PersonId>>,
    pub warnings: Vec<Diagnostic>,
}

/// The papers must have their venues.
pub fn identify(papers: &[Paper], venues: &[Venue], rules: &[PersonRule]) -> People {
    let index = Rules::new(rules);
    let (mut clusters, cluster_of) = equals::gather(papers, &index);
    abbreviations::join(&mut clusters, &evidence::Library::new(papers, &cluster_of, venues));

    let person_of = person_ids(&clusters);
    let pairs = alike(&clusters, &person_of);
    let mut people: Vec<Person> = clusters
        .into_iter()
        .filter(|cluster| cluster.joined.is_none())
        .map(|cluster| person(cluster, rules, &person_of))
        .collect();
    for (one, other) in pairs {
        if one != other {
            add_namesake(&mut people[one.0], other);
            add_namesake(&mut people[other.0], one);
        }
    }
    let authors = cluster_of
        .into_iter()
        .map(|list| list.into_iter().map(|at| person_of[at]).collect())
        .collect();
    People { people, authors, warnings: index.warnings(papers) }
}

/// For each cluster, its person. The clusters that were joined to no other are numbered in order.
fn person_ids(clusters: &[Cluster]) -> Vec<PersonId> {
    let mut roots_before = Vec::with_capacity(clusters.len());
    let mut count = 0;
    for cluster in clusters {
        roots_before.push(count);
        if cluster.joined.is_none() {
            count += 1;
        }
    }
    (0..clusters.len()).map(|at| PersonId(roots_before[root(clusters, at)])).collect()
}

/// Still without namesakes.
fn person(cluster: Cluster, rules: &[PersonRule], person_of: &[PersonId]) -> Person {
    let rule = cluster.rule.map(|number| &rules[number]);
    let ruled_orcid = rule.and_then(|rule| ids::orcid(rule.orcid.as_deref()?));
    let mut candidates = Vec::new();
    extend_unique(&mut candidates, cluster.candidates.iter().map(|other| person_of[*other]));
    Person {
        fullest: cluster.fullest_at,
        chosen_name: rule.map(|rule| rule.name.clone()),
        orcid: ruled_orcid.or(cluster.orcid.map(str::to_owned)),
        authorships: cluster.authorships,
        candidates,
        namesakes: Vec::new(),
    }
}

/// Unless the person's page has enough of them, or points to that one already.
fn add_namesake(person: &mut Person, other: PersonId) {
    if person.namesakes.len() < MOST_LISTED && !person.candidates.contains(&other) {
        extend_unique(&mut person.namesakes, [other]);
    }
}

/// The pairs of people who have one name, then those of whom one's name may stand for the other's.
fn alike(clusters: &[Cluster], person_of: &[PersonId]) -> Vec<(PersonId, PersonId)> {
    let mut pairs = Vec::new();
    let mut first_bearer: FxHashMap<&str, usize> =
        FxHashMap::with_capacity_and_hasher(clusters.len(), Default::default());
    let mut later_bearers: FxHashMap<usize, Vec<usize>> = FxHashMap::default();
    for (at, cluster) in clusters.iter().enumerate() {
        let first = *first_bearer.entry(cluster.fullest.spelling()).or_insert(at);
        if first != at {
            let bearers = later_bearers.entry(first).or_insert_with(|| vec![first]);
            for other in bearers.iter().take(MOST_LISTED) {
                pairs.push((person_of[at], person_of[*other]));
            }
            bearers.push(at);
        }
    }
    for (at, cluster) in clusters.iter().enumerate() {
        for other in cluster.candidates.iter().chain(&cluster.loosely_like) {
            pairs.push((person_of[at], person_of[*other]));
        }
    }
    pairs
}
