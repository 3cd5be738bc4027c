//! The distinct names that a library's venues are printed under.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::names::{self, SeriesName};
use super::well_known;
use crate::config::VenueRule;
use crate::ident::known_venues::KnownVenue;
use crate::model::{Kind, Paper, PaperId};
use crate::text::fold;

/// One name, with the papers printed under it.
pub struct Form {
    pub series: SeriesName,
    /// With what PubMed added to it.
    pub whole: SeriesName,
    pub words: Vec<String>,
    /// Folded.
    pub acronym: Option<String>,
    pub rule: Option<usize>,
    pub known: Option<&'static KnownVenue>,
    /// Whether it is a workshop, or an event that another hosts.
    pub is_side_event: bool,
    pub papers: Vec<PaperId>,
}

impl Form {
    /// Lock files hold these keys: keep their form.
    pub fn key(&self) -> String {
        format!("{}/{}", self.whole.words().join("-"), self.acronym.as_deref().unwrap_or(""))
    }
}

/// The name and the event as a record gives them, and whether it is of a conference.
type Printed<'a> = (&'a str, Option<&'a str>, bool);

pub fn of_papers(papers: &[Paper], rules: &[VenueRule]) -> Vec<Form> {
    let mut by_printed: FxHashMap<Printed, Vec<PaperId>> = FxHashMap::default();
    for (id, paper) in papers.iter().enumerate() {
        let (work, event) = (&paper.work, paper.work.event.as_deref());
        if let Some(name) = work.venue.as_deref().or(event) {
            let printed = (name, event, work.kind == Kind::Conference);
            by_printed.entry(printed).or_default().push(PaperId(id));
        }
    }
    let mut by_printed: Vec<(Printed, Vec<PaperId>)> = by_printed.into_iter().collect();
    // The commonest printing of a name says which well-known venue it is.
    by_printed
        .sort_unstable_by_key(|(printed, papers)| (std::cmp::Reverse(papers.len()), *printed));

    let ruled = rules_by_name(rules);
    let mut forms: BTreeMap<(SeriesName, Option<usize>), Form> = BTreeMap::new();
    for ((name, event, is_conference), papers) in by_printed {
        let series = names::parse(name, event, is_conference);
        let names = [Some(name), Some(&series.name), series.acronym.as_deref()];
        let rule =
            names.into_iter().flatten().find_map(|name| ruled.get(&fold::words(name))).copied();
        let form = forms.entry((series.clone(), rule)).or_insert_with(|| Form {
            words: series.without_additions().words(),
            acronym: series.acronym.as_deref().map(fold::compact),
            known: well_known::recognise(name, event, &series),
            is_side_event: well_known::is_side_event(name),
            series: series.without_additions(),
            whole: series,
            rule,
            papers: Vec::new(),
        });
        form.papers.extend(papers);
    }
    forms.into_values().collect()
}

fn rules_by_name(rules: &[VenueRule]) -> FxHashMap<String, usize> {
    let mut ruled = FxHashMap::default();
    for (number, rule) in rules.iter().enumerate() {
        for name in rule.names() {
            ruled.insert(fold::words(name), number);
        }
    }
    ruled
}
