//! Merges the proposals of one paper, and ranks them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::paper_of::PaperOf;
use super::public::Gate;
use crate::model::{Catalog, PaperId, Pitch, Proposal, Public, Suggestion};
use crate::text::{extend_unique, filled, fold};

/// What makes two proposals one.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Subject {
    Papers(Vec<PaperId>),
    Title(String),
}

/// Most wanted first, and equals in the order of their files.
pub fn merge(
    proposals: &[Proposal],
    catalog: &Catalog,
    paper_of: &PaperOf,
    gate: &mut Gate,
) -> Vec<Suggestion> {
    // A bare title means the paper that another row links under it.
    let mut by_title = BTreeMap::new();
    for proposal in proposals {
        if let [paper] = paper_of.all(&proposal.agenda.papers)[..] {
            by_title.entry(catalog[paper].title_key().to_owned()).or_insert(paper);
            by_title.entry(fold::title_key(&proposal.agenda.title)).or_insert(paper);
        }
    }
    let mut positions = BTreeMap::new();
    let mut tallies: Vec<Tally> = Vec::new();
    for proposal in proposals {
        let mut papers = paper_of.all(&proposal.agenda.papers);
        let title = fold::title_key(&proposal.agenda.title);
        if papers.is_empty() && !title.is_empty() {
            papers.extend(by_title.get(&title));
        }
        let mut sorted = papers.clone();
        sorted.sort_unstable();
        let subject =
            if papers.is_empty() { Subject::Title(title) } else { Subject::Papers(sorted) };
        let at = *positions.entry(subject).or_insert(tallies.len());
        if at == tallies.len() {
            let suggestion = Suggestion { papers, ..Suggestion::default() };
            tallies.push(Tally { suggestion, proposers: BTreeMap::new(), voters: BTreeSet::new() });
        }
        tallies[at].add(proposal, gate);
    }
    let mut suggestions: Vec<Suggestion> =
        tallies.into_iter().map(|tally| tally.suggestion).collect();
    suggestions.sort_by_key(|suggestion| Reverse(suggestion.votes));
    suggestions
}

struct Tally {
    suggestion: Suggestion,
    /// Its proposers' folded names, each with the voters of forms who gave that name.
    proposers: BTreeMap<String, BTreeSet<String>>,
    voters: BTreeSet<String>,
}

impl Tally {
    fn add(&mut self, Proposal { place, agenda }: &Proposal, gate: &mut Gate) {
        if self.suggestion.title.is_empty() {
            self.suggestion.title = gate.title(&agenda.title, place);
        }
        let mut proposers = Vec::new();
        gate.texts(&agenda.presenters, place, &mut proposers);
        // The numbers that `fetch` gives to voters start again in each file.
        let voter = agenda.backing.voter.as_ref().map(|voter| {
            if voter.contains('@') { voter.clone() } else { format!("{}/{voter}", place.file) }
        });
        for name in &proposers {
            let is_new = !self.proposers.contains_key(&fold::compact(name));
            let namesakes = self.proposers.entry(fold::compact(name)).or_default();
            let is_namesake =
                voter.clone().is_some_and(|voter| namesakes.insert(voter)) && namesakes.len() > 1;
            if is_new {
                self.suggestion.proposers.push(name.clone());
            }
            self.suggestion.votes += usize::from(is_new || is_namesake);
        }
        // A row without a name is someone's wish too, unless it states its count.
        // Voters are kept apart from proposers, or the count would tell how one of those voted.
        if proposers.is_empty()
            && agenda.backing.votes.is_none()
            && voter.is_none_or(|voter| self.voters.insert(voter))
        {
            self.suggestion.votes += 1;
        }
        self.suggestion.votes += agenda.backing.votes.unwrap_or(0);

        let mut paragraphs = agenda.remarks.clone();
        paragraphs.retain(|remark| !agenda.description.contains(remark));
        paragraphs.extend(filled(&agenda.backing.reason));
        paragraphs.extend(filled(&agenda.description));
        self.add_reason(gate.text(&paragraphs.join("\n\n"), place), proposers);
    }

    fn add_reason(&mut self, text: Public, proposers: Vec<Public>) {
        let reasons = &mut self.suggestion.reasons;
        if let Some(same) = reasons.iter_mut().find(|reason| reason.text == text) {
            extend_unique(&mut same.proposers, proposers);
        } else if !text.is_empty() {
            reasons.push(Pitch { text, proposers });
        }
    }
}
