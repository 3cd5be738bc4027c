//! The variable `site`: what `site.toml` says, and the navigation.

use std::collections::BTreeMap;

use tera::Value;

use super::values::{fields, list};
use crate::config::Repository;
use crate::ident::links;
use crate::render::site::Site;
use crate::render::{contrast, edit_links};
use crate::route::Urls;

/// Pages beyond this many are listed on the home page only.
const PAGES_IN_NAVIGATION: usize = 3;
/// What the accent colour must be readable on, in the light scheme and in the dark one.
const LIGHT_BACKGROUND: [u8; 3] = [0xf1, 0xee, 0xe7];
const DARK_BACKGROUND: [u8; 3] = [0x24, 0x27, 0x2c];

pub fn settings(site: &Site) -> Value {
    let (config, catalog) = (&site.config, &site.catalog);
    fields! {
        title: &*config.title,
        heading: site.intro_of("").and_then(|id| catalog[id].title.as_deref()),
        description: &*config.description,
        language: &*config.language,
        base_url: site.absolute(""),
        repository: config.repository.as_ref().map(Repository::url),
        timezone: config.zone().iana_name().unwrap_or("UTC"),
        today: site.today.to_string(),
        today_text: site.theme.words.date("date_long", site.today),
        accent: accent_on(site, LIGHT_BACKGROUND),
        accent_dark: accent_on(site, DARK_BACKGROUND),
        logo: site.logo().map(links::encode_path),
        nav: navigation(site),
        has_sessions: !catalog.sessions.is_empty(),
        has_topics: !catalog.topics.is_empty(),
        extra: extra_table(&config.extra),
    }
}

/// `None` unless the group chose a colour.
fn accent_on(site: &Site, background: [u8; 3]) -> Option<String> {
    let colour = site.config.theme.accent.as_ref()?;
    Some(contrast::readable(colour.0, background))
}

/// `[extra]` or a table inside it, in the order of its keys.
fn extra_table(table: &toml::Table) -> Value {
    let fields: BTreeMap<String, Value> =
        table.iter().map(|(key, value)| (key.clone(), extra_value(value))).collect();
    fields.into()
}

/// Templates have no type for dates, so those become text.
fn extra_value(value: &toml::Value) -> Value {
    match value {
        toml::Value::Datetime(moment) => moment.to_string().into(),
        toml::Value::Array(items) => list(items, extra_value),
        toml::Value::Table(table) => extra_table(table),
        plain => Value::from_serializable(plain),
    }
}

/// The links that `site.toml` lists, or else the sections that have something to show and the first pages.
fn navigation(site: &Site) -> Value {
    if !site.config.nav.is_empty() {
        return list(&site.config.nav, |item| link(&item.name, &item.url));
    }
    let catalog = &site.catalog;
    let sections = [
        ("schedule", !catalog.sessions.is_empty() || catalog.papers.is_empty()),
        ("papers", true),
        ("authors", !catalog.people.is_empty()),
        ("venues", !catalog.venues.is_empty()),
        ("topics", !catalog.topics.is_empty()),
        ("suggestions", !catalog.suggestions.is_empty() || edit_links::suggest(site).is_some()),
    ];
    let mut items = Vec::new();
    for (name, is_shown) in sections {
        if is_shown {
            items.push(link(site.theme.words.get(name), &Urls::section(name)));
        }
    }
    if !catalog.lists.is_empty() {
        items.push(link(site.theme.words.get("lists"), Urls::LISTS));
    }
    let pages = site.urls.pages.iter().filter(|(_, url)| suits_navigation(site, url));
    for (id, url) in pages.take(PAGES_IN_NAVIGATION) {
        items.push(link(&site.title_of_document(*id), url));
    }
    items.into()
}

/// Whether one of the group's pages is at the top level, and has no link yet.
fn suits_navigation(site: &Site, url: &str) -> bool {
    let is_top_level = url.matches('/').count() == 1;
    let is_index_of_lists = !site.catalog.lists.is_empty() && url == Urls::LISTS;
    is_top_level && !is_index_of_lists
}

/// An item of the navigation. `url` is a web address, or starts at the site's root.
fn link(name: &str, url: &str) -> Value {
    match links::web(url) {
        Some(address) => fields! { name: name, url: address, external: true },
        None => fields! { name: name, url: url.trim_start_matches('/'), external: false },
    }
}
