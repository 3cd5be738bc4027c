//! Gathers the editions and spellings of each journal and conference.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::venue_names::{self, SeriesName};
use crate::config::VenueRule;
use crate::model::{Kind, Paper, PaperId, Venue, VenueId};
use crate::text::{fold, is_shouted, pattern};

pub struct Venues {
    pub venues: Vec<Venue>,
    pub of_paper: Vec<Option<VenueId>>,
}

/// One name, with the papers printed under it.
struct Form {
    series: SeriesName,
    words: Vec<String>,
    /// Folded.
    acronym: Option<String>,
    rule: Option<usize>,
    papers: Vec<PaperId>,
}

/// The most series that one name is compared with.
const COMPARISONS: usize = 200;

pub fn identify(papers: &[Paper], rules: &[VenueRule]) -> Venues {
    let mut forms = forms(papers, rules);
    // Those that say most come first, so that each of the others finds all that it could join.
    forms.sort_by_cached_key(|form| {
        let letters: usize = form.words.iter().map(String::len).sum();
        (
            form.rule.is_none(),
            form.series.is_bare_acronym(),
            form.acronym.is_none(),
            std::cmp::Reverse(letters),
            form.series.clone(),
        )
    });
    let mut groups: Vec<Vec<Form>> = Vec::new();
    let mut index: FxHashMap<Clue, Vec<usize>> = FxHashMap::default();
    for form in forms {
        let at = home(&form, &groups, &index).unwrap_or(groups.len());
        groups.resize_with(groups.len().max(at + 1), Vec::new);
        for clue in clues(&form) {
            let listed = index.entry(clue).or_default();
            listed.extend((listed.len() < COMPARISONS && !listed.contains(&at)).then_some(at));
        }
        groups[at].push(form);
    }
    let mut venues: Vec<Venue> = groups.iter().map(|forms| venue(forms, rules)).collect();
    venues.sort_by_cached_key(|venue| (fold::sort_key(venue.label()), venue.keys.clone()));
    let mut of_paper = vec![None; papers.len()];
    for (id, venue) in venues.iter().enumerate() {
        venue.papers.iter().for_each(|paper| of_paper[paper.0] = Some(VenueId(id)));
    }
    Venues { venues, of_paper }
}

fn forms(papers: &[Paper], rules: &[VenueRule]) -> Vec<Form> {
    let mut printed: FxHashMap<_, Vec<PaperId>> = FxHashMap::default();
    for (id, work) in papers.iter().map(|paper| &paper.work).enumerate() {
        if let Some(name) = work.venue.as_deref().or(work.event.as_deref()) {
            printed
                .entry((name, work.event.as_deref(), work.kind == Kind::Conference))
                .or_default()
                .push(PaperId(id));
        }
    }
    let mut ruled = FxHashMap::default();
    for (number, rule) in rules.iter().enumerate() {
        ruled.extend(
            std::iter::once(&rule.name)
                .chain(&rule.aliases)
                .chain(&rule.short)
                .map(|name| (fold::words(name), number)),
        );
    }
    let mut by_series: BTreeMap<(SeriesName, Option<usize>), Vec<PaperId>> = BTreeMap::new();
    for ((name, event, is_conference), papers) in printed {
        let series = venue_names::parse(name, event, is_conference);
        let names = [Some(name), Some(&series.name), series.acronym.as_deref()];
        let rule =
            names.into_iter().flatten().find_map(|name| ruled.get(&fold::words(name))).copied();
        by_series.entry((series, rule)).or_default().extend(papers);
    }
    let form = |((series, rule), papers): ((SeriesName, _), _)| Form {
        words: series.words(),
        acronym: series.acronym.as_deref().map(fold::compact),
        series,
        rule,
        papers,
    };
    by_series.into_iter().map(form).collect()
}

/// What two forms of one venue may have in common.
#[derive(PartialEq, Eq, Hash)]
enum Clue {
    Rule(usize),
    Name(String),
    Acronym(String),
    Initials(String),
    /// The first letter of each word that counts, which an abbreviated name keeps.
    Outline(String),
}

fn outline(form: &Form) -> Clue {
    Clue::Outline(form.words.iter().filter_map(|word| word.chars().next()).collect())
}

fn clues(form: &Form) -> Vec<Clue> {
    let mut clues = vec![Clue::Name(form.words.join(" ")), outline(form)];
    clues.extend(form.rule.map(Clue::Rule));
    clues.push(
        form.acronym
            .clone()
            .map_or_else(|| Clue::Initials(fold::compact(&form.series.initials())), Clue::Acronym),
    );
    clues
}

/// The one group that a form belongs to.
fn home(form: &Form, groups: &[Vec<Form>], index: &FxHashMap<Clue, Vec<usize>>) -> Option<usize> {
    let only = |clue: Clue, fits: &dyn Fn(&Form) -> bool| {
        let mut fitting = index
            .get(&clue)?
            .iter()
            .copied()
            .filter(|at| groups[*at].iter().take(COMPARISONS).any(fits));
        fitting.next().filter(|_| fitting.next().is_none())
    };
    if let Some(rule) = form.rule {
        return only(Clue::Rule(rule), &|_| true);
    }
    let name = Clue::Name(form.words.join(" "));
    let Some(acronym) = &form.acronym else {
        let is_abbreviated = form.series.name.contains('.')
            || form.series.name.split(' ').count() == form.words.len();
        let spells_out = |other: &Form| {
            is_abbreviated
                && form.words.len() > 1
                && other.words.iter().zip(&form.words).all(|(long, short)| long.starts_with(short))
        };
        // "Coling" is COLING.
        let as_acronym =
            || only(Clue::Acronym(fold::compact(&form.series.name)), &|_| form.series.is_meeting);
        return only(name, &|_| true)
            .or_else(|| only(outline(form), &spells_out))
            .or_else(as_acronym);
    };
    let is_bare = form.series.is_bare_acronym();
    let is_alike = |other: &Form| {
        is_bare && !other.series.is_bare_acronym() || other.series.resembles(&form.series)
    };
    only(Clue::Acronym(acronym.clone()), &is_alike)
        .or_else(|| only(Clue::Initials(acronym.clone()), &|_| is_bare && acronym.len() > 2))
}

fn venue(forms: &[Form], rules: &[VenueRule]) -> Venue {
    let rule = forms.iter().find_map(|form| form.rule).map(|number| &rules[number]);
    let merit = |form: &&Form| {
        let name = &form.series.name;
        (
            !form.series.is_bare_acronym(),
            form.words == forms[0].words || form.series.is_meeting && !name.contains('.'),
            !is_shouted(name),
            form.papers.len(),
        )
    };
    let usual = &forms.iter().rev().max_by_key(merit).unwrap_or(&forms[0]).series;
    let stated = forms
        .iter()
        .rev()
        .filter(|form| form.acronym.is_some())
        .max_by_key(|form| form.papers.len());
    // Only these conferences are reliably known by their initials.
    let derived = Some(usual.initials()).filter(|initials| {
        (3..=5).contains(&initials.len())
            && pattern!("(?i)^(?:IEEE )?international conference on ").is_match(&usual.name)
    });
    let mut keys: Vec<String> = forms
        .iter()
        .map(|form| format!("{}/{}", form.words.join("-"), form.acronym.as_deref().unwrap_or("")))
        .collect();
    let mut papers: Vec<PaperId> =
        forms.iter().flat_map(|form| form.papers.iter().copied()).collect();
    keys.sort_unstable();
    keys.dedup();
    papers.sort_unstable();
    Venue {
        name: rule.map_or_else(|| usual.name.clone(), |rule| rule.name.clone()),
        short: rule
            .and_then(|rule| rule.short.clone())
            .or_else(|| stated?.series.acronym.clone())
            .or(derived),
        keys,
        papers,
    }
}
