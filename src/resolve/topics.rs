//! Topics: from keywords, categories and rules, and from the words of titles and abstracts.

use std::collections::BTreeMap;

use aho_corasick::AhoCorasick;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::config::TopicRule;
use crate::model::{Catalog, PaperId, SessionId, Topic, TopicId, Work};
use crate::text::{fold, is_among, is_shouted};

/// Words that are keywords of some papers and mere words in most.
const COMMON: &str = "analysis algorithm algorithms application applications approach article case change \
    computer control data design development effect effects evaluation experiment experiments framework human \
    humans impact implementation information knowledge language learning management measurement method methods \
    model models network networks new paper performance problem process quality research results review \
    science software structure study survey system systems task technology test theory time tool tools \
    training use value work the and for with not all one can are this that from";
/// A keyword found in a larger share of the papers than this is too common to tell them apart…
const COMMON_SHARE: usize = 3;
/// …once it is found in more than this many.
const COMMON_COUNT: usize = 20;

/// A phrase that stands for a topic.
struct Term {
    key: String,
    topic: TopicId,
    is_ruled: bool,
    /// An acronym such as "MAP" counts only in capitals.
    exact: Option<String>,
}

/// `labels` are the categories that each session was given.
pub fn add(catalog: &mut Catalog, labels: &[Vec<String>], rules: &[TopicRule]) {
    let keywords =
        catalog.papers.iter().flat_map(|paper| &paper.work.keywords).chain(labels.iter().flatten());
    let (mut topics, terms, by_keyword) = vocabulary(keywords, rules);
    let searched: Vec<&Term> = terms
        .iter()
        .filter(|term| term.is_ruled || term.key.len() > 2 && !is_among(&term.key, COMMON))
        .collect();
    let Ok(finder) = AhoCorasick::new(searched.iter().map(|term| padded(&term.key))) else {
        return;
    };
    let find = |texts: &[&str]| {
        let mut found = Vec::new();
        for text in texts.iter().filter(|text| !text.is_empty() && !searched.is_empty()) {
            let folded = format!(" {} ", fold::terms(text));
            let hits = finder.find_overlapping_iter(&folded).map(|hit| hit.pattern().as_usize());
            found.extend(hits.filter(|at| {
                searched[*at].exact.as_ref().is_none_or(|exact| text.contains(exact))
            }));
        }
        found.sort_unstable();
        found.dedup();
        found
    };
    let find_in = |work: &Work| {
        let mut found = find(&[work.title.plain(), work.summary.plain()]);
        found.extend(
            find(&[&work.keywords.join("; ")]).into_iter().filter(|at| searched[*at].is_ruled),
        );
        found
    };
    let found: Vec<Vec<usize>> =
        catalog.papers.par_iter().map(|paper| find_in(&paper.work)).collect();
    let mut counts = vec![0; searched.len()];
    found.iter().flatten().for_each(|at| counts[*at] += 1);
    let most = COMMON_COUNT.max(catalog.papers.len() / COMMON_SHARE);
    let tags = |given: &[String], found: &[usize], inherited: &[TopicId]| {
        let telling = found
            .iter()
            .filter(|at| searched[**at].is_ruled || counts[**at] <= most)
            .map(|at| searched[*at].topic);
        let mut tags: Vec<TopicId> =
            given.iter().filter_map(|word| by_keyword.get(word).copied()).chain(telling).collect();
        tags.extend(inherited);
        tags.sort_unstable();
        tags.dedup();
        tags
    };
    for (id, (paper, found)) in catalog.papers.iter_mut().zip(&found).enumerate() {
        paper.topics = tags(&paper.work.keywords, found, &[]);
        paper.topics.iter().for_each(|topic| topics[topic.0].papers.push(PaperId(id)));
    }
    for (id, (session, labels)) in catalog.sessions.iter_mut().zip(labels).enumerate() {
        let inherited: Vec<TopicId> = session
            .papers
            .iter()
            .flat_map(|paper| catalog.papers[paper.0].topics.clone())
            .collect();
        session.topics = tags(labels, &find(&[&session.title]), &inherited);
        session.topics.iter().for_each(|topic| topics[topic.0].sessions.push(SessionId(id)));
    }
    catalog.topics = topics;
}

/// Whole words only, except in scripts that have no spaces.
fn padded(key: &str) -> String {
    let has_no_spaces = key.chars().all(|c| matches!(c, '\u{3040}'..='\u{9fff}'));
    if has_no_spaces { key.to_owned() } else { format!(" {key} ") }
}

/// The topics in alphabetical order, their terms, and the topic of each keyword as it was written.
fn vocabulary<'a>(
    keywords: impl Iterator<Item = &'a String>,
    rules: &[TopicRule],
) -> (Vec<Topic>, Vec<Term>, FxHashMap<String, TopicId>) {
    let mut uses: FxHashMap<&str, usize> = FxHashMap::default();
    keywords.for_each(|word| *uses.entry(word).or_default() += 1);
    let mut spellings: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    uses.keys().for_each(|word| spellings.entry(fold::terms(word)).or_default().push(word));
    let topic = |name: &str, keys: Vec<String>| Topic {
        name: name.to_owned(),
        keys,
        papers: Vec::new(),
        sessions: Vec::new(),
    };
    let mut topics: Vec<(Topic, bool)> = Vec::new();
    for rule in rules {
        let keys = std::iter::once(&rule.name)
            .chain(&rule.terms)
            .map(|term| fold::terms(term))
            .filter(|key| !key.is_empty());
        topics.push((topic(&rule.name, keys.collect()), true));
    }
    // A keyword that is a rule's name is that topic. One that a rule matches keeps a page of its own.
    let ruled: Vec<String> = rules.iter().map(|rule| fold::terms(&rule.name)).collect();
    for (key, words) in spellings.iter().filter(|(key, _)| !key.is_empty() && !ruled.contains(key))
    {
        let usual = words.iter().min_by_key(|word| {
            (is_shouted(word) && word.len() > 6, std::cmp::Reverse(uses[**word]), **word)
        });
        topics.extend(usual.map(|name| (topic(name, vec![key.clone()]), false)));
    }
    topics.sort_by_cached_key(|(topic, _)| (fold::sort_key(&topic.name), topic.name.clone()));
    let (mut terms, mut by_keyword) = (Vec::new(), FxHashMap::default());
    for (id, (topic, is_ruled)) in topics.iter().enumerate() {
        let exact = (!is_ruled && is_shouted(&topic.name) && topic.name.len() <= 5)
            .then(|| topic.name.clone());
        terms.extend(topic.keys.iter().map(|key| Term {
            key: key.clone(),
            topic: TopicId(id),
            is_ruled: *is_ruled,
            exact: exact.clone(),
        }));
        let words = topic.keys.first().and_then(|key| spellings.get(key)).into_iter().flatten();
        by_keyword.extend(words.map(|word| ((*word).to_owned(), TopicId(id))));
    }
    (topics.into_iter().map(|(topic, _)| topic).collect(), terms, by_keyword)
}
