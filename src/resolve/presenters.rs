//! Presenters, who are not authors: only equal names, a first name that one of them has, and `site.toml` join them.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;

use super::leading;
use super::public::Gate;
use crate::config::{Config, PersonRule};
use crate::model::{Catalog, Meeting, Presenter, PresenterId, SessionId};
use crate::phrase::name_likeness::{self, Likeness};
use crate::phrase::{names, presenters};
use crate::text::{extend_unique, fold};

/// One presenter of one session.
struct Named {
    name: String,
    /// The names that the schedule's reader made of it.
    typed: Vec<String>,
}

/// A rule's number in `site.toml`, or else the folded name.
type Identity = (Option<usize>, String);

/// `groups` are each session's entries and event.
pub fn add(catalog: &mut Catalog, groups: &[Vec<Meeting>], config: &Config, gate: &mut Gate) {
    let known = full_names(groups, config);
    let owners = owners_of_first_names(groups, config);
    let mut by_identity: BTreeMap<Identity, Presenter> = BTreeMap::new();
    // Each with whether the session has only the first name.
    let mut of_sessions: Vec<Vec<(Identity, bool)>> = vec![Vec::new(); groups.len()];
    for (id, group) in groups.iter().enumerate() {
        let Some(lead) = leading::of_presenters(group) else {
            continue;
        };
        for Named { mut name, typed } in people_in(&lead.agenda.presenters, &known) {
            let owner = owners.get(&fold::words(&name)).copied().flatten();
            if let Some(owner) = owner {
                name = owner.to_owned();
            }
            let key = fold::compact(&name);
            let date = catalog.sessions[id].date;
            let rule = rule_for(&fold::compact(&typed.concat()), date, &config.people)
                .or_else(|| rule_for(&key, date, &config.people));
            let identity = (rule, if rule.is_some() { String::new() } else { key.clone() });
            let shown =
                gate.title(rule.map_or(&name, |number| &config.people[number].name), &lead.place);
            let presenter = by_identity.entry(identity.clone()).or_default();
            if presenter.name.is_empty() || presenter.name.is_ascii() && !shown.is_ascii() {
                presenter.name = shown;
            }
            extend_unique(&mut presenter.keys, [fold::compact(&presenter.name), key]);
            if let Some(address) = home_page(group, &name) {
                presenter.home_page = Some(gate.address(address, &lead.place));
            }
            if presenter.sessions.last() != Some(&SessionId(id)) {
                presenter.sessions.push(SessionId(id));
                of_sessions[id].push((identity, owner.is_some() && rule.is_none()));
            }
            extend_unique(&mut presenter.typed_names, typed);
        }
    }
    store(catalog, by_identity, of_sessions);
}

/// Numbers the presenters in alphabetical order, and gives each session its own.
fn store(
    catalog: &mut Catalog,
    by_identity: BTreeMap<Identity, Presenter>,
    of_sessions: Vec<Vec<(Identity, bool)>>,
) {
    let mut sorted: Vec<(Identity, Presenter)> = by_identity.into_iter().collect();
    sorted.sort_by_cached_key(|(_, presenter)| fold::sort_key(&presenter.name));
    let mut ids = BTreeMap::new();
    for (identity, presenter) in sorted {
        ids.insert(identity, PresenterId(catalog.presenters.len()));
        catalog.presenters.push(presenter);
    }
    for (session, identities) in catalog.sessions.iter_mut().zip(of_sessions) {
        for (identity, is_first_name) in identities {
            session.presenters.push(ids[&identity]);
            if is_first_name {
                session.by_first_name.push(ids[&identity]);
            }
        }
    }
    add_typed_keys(&mut catalog.presenters);
}

/// The folded names that stand anywhere in the schedule or among the members.
fn full_names(groups: &[Vec<Meeting>], config: &Config) -> BTreeSet<String> {
    let scheduled = groups.iter().flatten().flat_map(|meeting| &meeting.agenda.presenters);
    let ruled = config.people.iter().map(|rule| &rule.name);
    let mut names = BTreeSet::new();
    for name in scheduled.chain(&config.members).chain(ruled) {
        names.insert(fold::words(presenters::without_honorific(name)));
    }
    names
}

/// For each folded first name, the presenter who has it. `None` if several presenters or members do.
fn owners_of_first_names<'a>(
    groups: &'a [Vec<Meeting>],
    config: &'a Config,
) -> BTreeMap<String, Option<&'a str>> {
    let mut owners: BTreeMap<String, Option<&str>> = BTreeMap::new();
    let scheduled = groups.iter().flatten().flat_map(|meeting| &meeting.agenda.presenters);
    for (name, presents) in
        scheduled.map(|name| (name, true)).chain(config.members.iter().map(|name| (name, false)))
    {
        let name = presenters::without_honorific(name);
        let Some((first, _)) = name.split_once(' ') else { continue };
        // "Ida M." is no fuller a name.
        let is_full = presents
            && name_likeness::of_name(name) == Likeness::Likely
            && !name.split(' ').next_back().is_some_and(names::is_initials);
        let owner = owners.entry(fold::words(first)).or_insert(is_full.then_some(name));
        if owner.is_some_and(|known| fold::compact(known) != fold::compact(name)) {
            *owner = None;
        }
    }
    owners
}

/// "Marn" and "Ida" were "Marn, Ida", if there is an Ida Marn.
fn people_in(typed: &[String], known: &BTreeSet<String>) -> Vec<Named> {
    let mut people = Vec::new();
    let mut rest = typed;
    while let Some(first) = rest.first() {
        let mut name = presenters::without_honorific(first).to_owned();
        let mut count = 1;
        if let Some(second) = rest.get(1) {
            let turned = format!("{} {name}", presenters::without_honorific(second));
            if known.contains(&fold::words(&turned)) {
                name = turned;
                count = 2;
            }
        }
        people.push(Named { name, typed: rest[..count].to_vec() });
        rest = &rest[count..];
    }
    people
}

fn home_page<'a>(group: &'a [Meeting], name: &str) -> Option<&'a str> {
    let mut pages = group.iter().flat_map(|meeting| &meeting.agenda.home_pages);
    let (_, address) = pages.find(|(owner, _)| presenters::could_be(owner, name))?;
    Some(address)
}

/// A typed name that is nobody's now finds its presenter in the lock file.
fn add_typed_keys(presenters: &mut [Presenter]) {
    let mut taken: BTreeSet<String> =
        presenters.iter().flat_map(|presenter| presenter.keys.clone()).collect();
    for presenter in presenters {
        presenter.typed_names.retain(|name| taken.insert(fold::compact(name)));
        presenter.keys.extend(presenter.typed_names.iter().map(|name| fold::compact(name)));
    }
}

/// The rule for a folded name: one that lists the day, or else one that holds everywhere.
fn rule_for(key: &str, date: Date, rules: &[PersonRule]) -> Option<usize> {
    for (number, rule) in rules.iter().enumerate() {
        if rule.sessions.iter().any(|days| days.0.contains(&date)) && has_name(rule, key) {
            return Some(number);
        }
    }
    rules
        .iter()
        .position(|rule| rule.sessions.is_empty() && rule.papers.is_empty() && has_name(rule, key))
}

fn has_name(rule: &PersonRule, key: &str) -> bool {
    std::iter::once(&rule.name).chain(&rule.aliases).any(|name| fold::compact(name) == key)
}
