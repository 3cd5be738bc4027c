//! Decides which printed names are one person.

mod abbreviations;
mod evidence;
mod fit;

use rustc_hash::FxHashMap;

use super::naming::PaperName;
use crate::config::PersonRule;
use crate::diagnostic::Diagnostic;
use crate::ident::ids;
use crate::markup::inline::Dialect;
use crate::model::{Authorship, Mention, Paper, PaperId, Person, PersonId, Venue};
use crate::phrase::names::Name;
use crate::text::extend_unique;

/// The most other people that a page points to, of each kind.
const MOST_LISTED: usize = 8;

#[derive(Clone)]
pub struct People {
    pub people: Vec<Person>,
    /// For each paper, the person at each position.
    pub authors: Vec<Vec<PersonId>>,
    pub warnings: Vec<Diagnostic>,
}

/// Mentions that are known to be of one person.
struct Cluster<'a> {
    /// In order of paper.
    authorships: Vec<Authorship>,
    fullest: (&'a Mention, Authorship),
    orcid: Option<&'a str>,
    rule: Option<usize>,
    /// The cluster that this one was joined to.
    joined: Option<usize>,
    /// Those whom its name may abbreviate.
    candidates: Vec<usize>,
    /// Those whom its name may stand for in a looser way.
    loosely_like: Vec<usize>,
}

/// The cluster that this one has become part of, or itself.
fn root(clusters: &[Cluster], mut at: usize) -> usize {
    while let Some(next) = clusters[at].joined {
        at = next;
    }
    at
}

/// What puts a mention in a cluster, strongest first.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Identity<'a> {
    Rule(usize),
    Orcid(&'a str),
    /// The number tells apart namesakes on one paper.
    Spelling(&'a str, u32),
    /// The "Wang" of "Wang et al." could be anybody.
    Unknown(PaperId, usize),
}

struct Rules<'a> {
    by_spelling: FxHashMap<String, Vec<usize>>,
    by_orcid: FxHashMap<String, usize>,
    /// For each rule, the papers it is limited to.
    papers: Vec<Vec<PaperName<'a>>>,
}

impl<'a> Rules<'a> {
    fn new(rules: &'a [PersonRule]) -> Self {
        let papers = rules
            .iter()
            .map(|rule| rule.papers.iter().map(|text| PaperName::new(text)).collect())
            .collect();
        let mut all =
            Self { by_spelling: FxHashMap::default(), by_orcid: FxHashMap::default(), papers };
        // A rule with sessions and no papers is about a presenter.
        for (number, rule) in rules
            .iter()
            .enumerate()
            .filter(|(_, rule)| rule.sessions.is_empty() || !rule.papers.is_empty())
        {
            all.by_orcid
                .extend(rule.orcid.as_deref().and_then(ids::orcid).map(|orcid| (orcid, number)));
            for name in std::iter::once(&rule.name).chain(&rule.aliases) {
                let mention = Mention::new(Name::parse(name, Dialect::Markup));
                all.by_spelling.entry(mention.spelling().to_owned()).or_default().push(number);
            }
        }
        all
    }

    fn of(&self, mention: &Mention, paper: &Paper) -> Option<usize> {
        let by_orcid = mention.orcid.as_ref().and_then(|orcid| self.by_orcid.get(orcid));
        let named = self.by_spelling.get(mention.spelling()).map_or(&[][..], Vec::as_slice);
        let is_listed = |rule: &&usize| {
            self.papers[**rule]
                .iter()
                .any(|name| paper.records.iter().any(|record| name.fits(record)))
        };
        // A rule that gives an ORCID does not take a namesake who has another.
        let is_open = |rule: &&usize| {
            self.papers[**rule].is_empty()
                && (mention.orcid.is_none() || !self.by_orcid.values().any(|other| other == *rule))
        };
        named.iter().find(is_listed).or(by_orcid).or_else(|| named.iter().find(is_open)).copied()
    }
}

/// The papers must have their venues.
pub fn identify(papers: &[Paper], venues: &[Venue], rules: &[PersonRule]) -> People {
    let index = Rules::new(rules);
    let is_unknown = |name: &&PaperName| {
        !papers.iter().flat_map(|paper| &paper.records).any(|record| name.fits(record))
    };
    let warnings =
        index.papers.iter().flatten().filter(is_unknown).map(PaperName::not_found).collect();
    let (mut clusters, cluster_of) = cluster(papers, &index);
    abbreviations::join(&mut clusters, &evidence::Library::new(papers, &cluster_of, venues));

    let mut count = 0;
    let number = |cluster: &Cluster| {
        count += usize::from(cluster.joined.is_none());
        PersonId(count.saturating_sub(1))
    };
    let numbers: Vec<PersonId> = clusters.iter().map(number).collect();
    let person_of: Vec<PersonId> =
        (0..clusters.len()).map(|at| numbers[root(&clusters, at)]).collect();
    let pairs = alike(&clusters, &person_of);
    let person = |cluster: Cluster| {
        let rule = cluster.rule.map(|number| &rules[number]);
        let mut candidates = Vec::new();
        extend_unique(&mut candidates, cluster.candidates.iter().map(|other| person_of[*other]));
        Person {
            fullest: cluster.fullest.1,
            chosen_name: rule.map(|rule| rule.name.clone()),
            orcid: rule
                .and_then(|rule| ids::orcid(rule.orcid.as_deref()?))
                .or(cluster.orcid.map(str::to_owned)),
            authorships: cluster.authorships,
            candidates,
            namesakes: Vec::new(),
        }
    };
    let mut people: Vec<Person> =
        clusters.into_iter().filter(|cluster| cluster.joined.is_none()).map(person).collect();
    for (one, other) in pairs {
        for (from, to) in [(one, other), (other, one)] {
            let Person { candidates, namesakes, .. } = &mut people[from.0];
            if from != to && namesakes.len() < MOST_LISTED && !candidates.contains(&to) {
                extend_unique(namesakes, [to]);
            }
        }
    }
    let authors = cluster_of
        .into_iter()
        .map(|list| list.into_iter().map(|at| person_of[at]).collect())
        .collect();
    People { people, authors, warnings }
}

/// The pairs of people who have one name, then those of whom one's name may stand for the other's.
fn alike(clusters: &[Cluster], person_of: &[PersonId]) -> Vec<(PersonId, PersonId)> {
    let mut pairs = Vec::new();
    let mut first_bearer: FxHashMap<&str, usize> =
        FxHashMap::with_capacity_and_hasher(clusters.len(), Default::default());
    let mut later_bearers: FxHashMap<usize, Vec<usize>> = FxHashMap::default();
    for (at, cluster) in clusters.iter().enumerate() {
        let first = *first_bearer.entry(cluster.fullest.0.spelling()).or_insert(at);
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

/// The clusters that rules, ORCIDs and equal spellings make, and for each paper its authors' clusters.
fn cluster<'a>(papers: &'a [Paper], rules: &Rules) -> (Vec<Cluster<'a>>, Vec<Vec<usize>>) {
    let mut ruled_orcids = FxHashMap::default();
    // The ORCID that goes with a full name, unless there are several.
    let mut orcid_of: FxHashMap<&str, Option<&str>> = FxHashMap::default();
    for paper in papers {
        for (mention, orcid) in paper
            .work
            .authors
            .iter()
            .filter_map(|mention| Some((mention, mention.orcid.as_deref()?)))
        {
            ruled_orcids.extend(rules.of(mention, paper).map(|rule| (orcid, rule)));
            if mention.has_full_given_name() {
                orcid_of
                    .entry(mention.spelling())
                    .or_insert(Some(orcid))
                    .take_if(|known| *known != orcid);
            }
        }
    }
    let mut clusters: Vec<Cluster> = Vec::new();
    let mut by_identity = FxHashMap::with_capacity_and_hasher(3 * papers.len(), Default::default());
    let mut cluster_of = Vec::with_capacity(papers.len());
    for (id, paper) in papers.iter().enumerate() {
        let mut list = Vec::with_capacity(paper.work.authors.len());
        let mut namesakes = FxHashMap::<&str, u32>::default();
        for (position, mention) in paper.work.authors.iter().enumerate() {
            let authorship = Authorship { paper: PaperId(id), position };
            let orcid = mention.orcid.as_deref().or_else(|| *orcid_of.get(mention.spelling())?);
            let rule = rules
                .of(mention, paper)
                .or_else(|| ruled_orcids.get(mention.orcid.as_deref()?).copied());
            let mut identity = match (rule, orcid) {
                (Some(rule), _) => Identity::Rule(rule),
                (None, Some(orcid)) => Identity::Orcid(orcid),
                _ if evidence::COMMON.has(mention.words()) => {
                    Identity::Unknown(PaperId(id), position)
                }
                _ => Identity::Spelling(mention.spelling(), 0),
            };
            let at = loop {
                let at = *by_identity.entry(identity).or_insert(clusters.len());
                if clusters.get(at).is_none_or(|cluster| {
                    cluster.authorships.last().is_none_or(|last| last.paper.0 != id)
                }) {
                    break at;
                }
                let count = namesakes.entry(mention.spelling()).or_default();
                *count += 1;
                identity = Identity::Spelling(mention.spelling(), *count);
            };
            let is_namesake = matches!(identity, Identity::Spelling(_, 1..));
            let (orcid, rule) = if is_namesake { (None, None) } else { (orcid, rule) };
            if at == clusters.len() {
                clusters.push(Cluster {
                    authorships: Vec::new(),
                    fullest: (mention, authorship),
                    orcid,
                    rule,
                    joined: None,
                    candidates: Vec::new(),
                    loosely_like: Vec::new(),
                });
            } else if mention.fullness() > clusters[at].fullest.0.fullness() {
                clusters[at].fullest = (mention, authorship);
            }
            clusters[at].authorships.push(authorship);
            clusters[at].orcid = clusters[at].orcid.or(orcid);
            list.push(at);
        }
        cluster_of.push(list);
    }
    (clusters, cluster_of)
}
