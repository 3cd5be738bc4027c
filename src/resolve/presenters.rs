//! Presenters, who are not authors: only equal names and `site.toml` join them.

use std::collections::BTreeMap;

use jiff::civil::Date;

use crate::config::PersonRule;
use crate::model::{Catalog, Presenter, PresenterId, SessionId};
use crate::text::{extend_unique, fold};

/// `names` are each session's presenters as written.
pub fn add(catalog: &mut Catalog, names: &[Vec<String>], rules: &[PersonRule]) {
    let mut by_identity: BTreeMap<(Option<usize>, String), Presenter> = BTreeMap::new();
    for (id, (session, names)) in catalog.sessions.iter().zip(names).enumerate() {
        for name in names {
            let key = fold::compact(name);
            let rule = rule_for(&key, session.date, rules);
            let identity = (rule, if rule.is_some() { String::new() } else { key.clone() });
            let name = rule.map_or(name, |number| &rules[number].name);
            let presenter = by_identity.entry(identity).or_insert_with(|| Presenter {
                name: name.clone(),
                keys: Vec::new(),
                sessions: Vec::new(),
            });
            if rule.is_none() && presenter.name.is_ascii() && !name.is_ascii() {
                presenter.name.clone_from(name);
            }
            extend_unique(&mut presenter.keys, [fold::compact(name), key]);
            presenter.sessions.extend(
                (presenter.sessions.last() != Some(&SessionId(id))).then_some(SessionId(id)),
            );
        }
    }
    catalog.presenters = by_identity.into_values().collect();
    catalog.presenters.sort_by_cached_key(|presenter| fold::sort_key(&presenter.name));
    for (id, presenter) in catalog.presenters.iter().enumerate() {
        presenter
            .sessions
            .iter()
            .for_each(|session| catalog.sessions[session.0].presenters.push(PresenterId(id)));
    }
    for (session, names) in catalog.sessions.iter_mut().zip(names) {
        let written_at = |id: &PresenterId| {
            names
                .iter()
                .position(|name| catalog.presenters[id.0].keys.contains(&fold::compact(name)))
        };
        session.presenters.sort_by_cached_key(written_at);
    }
}

fn rule_for(key: &str, date: Date, rules: &[PersonRule]) -> Option<usize> {
    let is_named = |rule: &PersonRule| {
        std::iter::once(&rule.name).chain(&rule.aliases).any(|name| fold::compact(name) == key)
    };
    let on_that_day = rules
        .iter()
        .position(|rule| rule.sessions.iter().any(|days| days.0.contains(&date)) && is_named(rule));
    on_that_day.or_else(|| {
        rules
            .iter()
            .position(|rule| rule.sessions.is_empty() && rule.papers.is_empty() && is_named(rule))
    })
}
