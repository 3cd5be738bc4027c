//! Groups the names that are spellings of one another: equal words, abbreviations and acronyms.

use rustc_hash::FxHashMap;

use super::forms::Form;
use crate::text::fold;

/// The most series that one name is compared with.
const COMPARISONS: usize = 200;

/// In each group, the form that says most comes first.
pub fn group(mut forms: Vec<Form>) -> Vec<Vec<Form>> {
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
            if listed.len() < COMPARISONS && !listed.contains(&at) {
                listed.push(at);
            }
        }
        groups[at].push(form);
    }
    groups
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
        match (fitting.next(), fitting.next()) {
            (Some(at), None) => Some(at),
            _ => None,
        }
    };
    if let Some(rule) = form.rule {
        return only(Clue::Rule(rule), &|_| true);
    }
    let name = Clue::Name(form.words.join(" "));
    let Some(acronym) = &form.acronym else {
        let is_abbreviated = form.series.name.contains('.')
            || form.series.name.split(' ').count() == form.words.len();
        let spells_out = |other: &Form| is_abbreviated && abbreviates(form, other);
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

/// Whether each word of one name starts that of another. A last "A" is a part's letter, not "Applied".
pub fn abbreviates(short: &Form, full: &Form) -> bool {
    let names_part = short.words.last().is_some_and(|last| last.len() == 1 && last != "j");
    short.words.len() > 1
        && short.words.len() == full.words.len()
        && full.words.iter().zip(&short.words).all(|(long, short)| long.starts_with(short))
        && (!names_part || short.words.last() == full.words.last())
}
