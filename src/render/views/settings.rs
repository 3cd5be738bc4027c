//! The variable `site`: what `site.toml` says, and the navigation.

use std::collections::BTreeMap;

use tera::Value;

use super::values::{fields, list};
use crate::config::Repository;
use crate::ident::links;
use crate::render::site::Site;
use crate::render::{contrast, edit_links, read_next};
use crate::route::Urls;
use crate::text::{extension, is_among};

/// Pages beyond this many are listed on the home page only.
const PAGES_IN_NAVIGATION: usize = 3;
/// The same, for those that the old site's menu had.
const OLD_PAGES_IN_NAVIGATION: usize = 5;
/// What the accent colour must be readable on, in the light scheme and in the dark one.
const LIGHT_BACKGROUND: [u8; 3] = [0xee, 0xf0, 0xf3];
const DARK_BACKGROUND: [u8; 3] = [0x26, 0x2a, 0x31];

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
        logo: site.logo_url().map(links::encode_path),
        image: preview_image(site),
        direction: if is_right_to_left(&config.language) { "rtl" } else { "ltr" },
        zone: zone(site),
        year: site.today.year(),
        usual_room: site.usual_room(),
        subscribe: subscription(site),
        more: further_links(site),
        nav: navigation(site),
        has_sessions: !catalog.sessions.is_empty(),
        has_topics: !catalog.topics.is_empty(),
        extra: extra_table(&config.extra),
    }
}

/// What chats show beside a link: the logo, if they can show it. They need a whole address.
fn preview_image(site: &Site) -> Option<String> {
    let logo = site.logo_url().filter(|logo| is_among(extension(logo), "png jpg jpeg"));
    site.absolute(&links::encode_path(logo.unwrap_or(Urls::PREVIEW_IMAGE)))
}

fn is_right_to_left(language: &str) -> bool {
    is_among(language.split('-').next().unwrap_or_default(), "ar he fa ur ps yi dv ckb")
}

/// The zone that times are shown in, if any session has a time that does not float.
fn zone(site: &Site) -> Option<String> {
    let mut starts = site.catalog.sessions.iter().filter_map(|session| session.start.as_ref());
    let start = starts.find(|start| start.time_zone().iana_name().is_some())?;
    let name = start.time_zone().iana_name()?;
    // "Etc/GMT-8" is eight hours ahead.
    if name.starts_with("Etc/GMT") {
        return Some(start.strftime("UTC%Z").to_string());
    }
    Some(name.replace('_', " "))
}

/// The calendar's address in the scheme that makes a calendar program subscribe to it.
pub fn subscription(site: &Site) -> Option<String> {
    let address = site.absolute(Urls::CALENDAR)?;
    let (_, after_scheme) = address.split_once(':')?;
    Some(format!("webcal:{after_scheme}"))
}

/// The links of the footer that lead to something.
fn further_links(site: &Site) -> Value {
    let catalog = &site.catalog;
    let (has_papers, has_sessions) = (!catalog.papers.is_empty(), !catalog.sessions.is_empty());
    let all = [
        ("overview", Urls::section("overview"), has_papers || has_sessions),
        ("years", Urls::section("years"), !catalog.years.is_empty()),
        ("presenters", Urls::section("presenters"), !catalog.presenters.is_empty()),
        ("atom_feed", Urls::FEED.to_owned(), has_sessions),
        ("library", Urls::LIBRARY.to_owned(), has_papers),
    ];
    list(all.into_iter().filter(|(.., is_shown)| *is_shown), |(word, url, _)| {
        link(site.theme.words.get(word), &url)
    })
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
        ("presenters", !catalog.presenters.is_empty()),
        ("papers", !catalog.papers.is_empty()),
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
    if read_next::has_any_to_show(site) {
        items.push(link(
            site.theme.words.get("read_next"),
            &(Urls::section("suggestions") + "#read-next"),
        ));
    }
    if !catalog.lists.is_empty() {
        items.push(link(site.theme.words.get("lists"), Urls::LISTS));
    }
    let pages = site.urls.pages.iter().filter(|(id, _)| !catalog[**id].is_hollow);
    let (old, others): (Vec<_>, Vec<_>) = pages.partition(|(id, _)| catalog[**id].is_in_menu);
    let others = others.into_iter().filter(|(_, url)| suits_navigation(site, url));
    let room = PAGES_IN_NAVIGATION.saturating_sub(old.len());
    for (id, url) in old.into_iter().take(OLD_PAGES_IN_NAVIGATION).chain(others.take(room)) {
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
