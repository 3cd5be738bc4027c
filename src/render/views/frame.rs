//! The variables that every page has.

use std::hash::Hasher;

use tera::Value;

use super::draft::{Draft, Purpose};
use super::values::{fields, list};
use crate::config::Repository;
use crate::ident::links;
use crate::render::digest::Digest;
use crate::render::edit_links;
use crate::render::site::Site;
use crate::route::{Urls, View};
use crate::text::filled;

/// Pages beyond this many are listed on the home page only.
const PAGES_IN_NAVIGATION: usize = 3;

pub fn root(site: &Site, view: &View, url: &str) -> String {
    match view {
        // It is served at any depth, so its links start at the host.
        View::NotFound => {
            let base = site.config.base_url.as_ref().and_then(|base| url::Url::parse(&base.0).ok());
            base.map_or("/".to_owned(), |base| base.path().to_owned())
        }
        View::Home => "./".to_owned(),
        _ => "../".repeat(url.matches('/').count()),
    }
}

pub fn add(page: &mut Draft, url: &str) {
    let site = page.site;
    match page.purpose {
        Purpose::Render => {
            let [settings, words] = shared(site);
            page.set("site", settings.clone());
            page.set("words", words.clone());
        }
        Purpose::Stamp => page.set("site", *site.cache.frame_digest.get_or_init(|| digest(site))),
    }
    let folder = url.split('/').next().unwrap_or_default();
    let is_front = url.trim_end_matches('/') == folder;
    let intro = site.catalog.intros.iter().find(|(section, _)| is_front && *section == folder);
    page.set("intro", intro.map(|(_, id)| page.document(*id, 2)));
    page.set("root", &*page.root.clone());
    let facts = fields! {
        url: url,
        title: std::mem::take(&mut page.title),
        description: filled(&page.description).or_else(|| filled(&site.config.description).filter(|_| is_front)),
        canonical: site.absolute(url).filter(|_| url != Urls::NOT_FOUND),
        section: section_of(folder),
    };
    page.set("page", facts);
}

/// What the navigation marks. The home page's is "/".
fn section_of(folder: &str) -> String {
    format!("{}/", if folder == "sessions" { "schedule" } else { folder })
}

/// The variables `site` and `words`.
fn shared(site: &Site) -> &[Value; 2] {
    site.cache.frame.get_or_init(|| [settings(site), Value::from(site.theme.words.0.clone())])
}

fn digest(site: &Site) -> u64 {
    let mut digest = Digest::new();
    digest.write_u64(site.theme.digest);
    for value in shared(site) {
        digest.add(value);
    }
    digest.finish()
}

fn settings(site: &Site) -> Value {
    let (config, catalog) = (&site.config, &site.catalog);
    let heading = catalog
        .intros
        .iter()
        .find(|(section, _)| section.is_empty())
        .and_then(|(_, id)| catalog[*id].title.as_deref());
    let accent =
        |background| config.theme.accent.as_ref().map(|colour| readable(colour.0, background));
    fields! {
        title: &*config.title,
        heading: heading,
        description: &*config.description,
        language: &*config.language,
        base_url: site.absolute(""),
        repository: config.repository.as_ref().map(Repository::url),
        timezone: config.zone().iana_name().unwrap_or("UTC"),
        today: site.today.to_string(),
        today_text: site.theme.words.date("date_long", site.today),
        accent: accent([0xf1, 0xee, 0xe7]),
        accent_dark: accent([0x24, 0x27, 0x2c]),
        logo: site.logo().map(links::encode_path),
        nav: navigation(site),
        has_sessions: !catalog.sessions.is_empty(),
        has_topics: !catalog.topics.is_empty(),
        extra: extra(&toml::Value::Table(config.extra.clone())),
    }
}

fn extra(value: &toml::Value) -> Value {
    match value {
        toml::Value::Datetime(moment) => moment.to_string().into(),
        toml::Value::Array(items) => list(items, extra),
        toml::Value::Table(table) => table
            .iter()
            .map(|(key, value)| (key.clone(), extra(value)))
            .collect::<std::collections::BTreeMap<_, _>>()
            .into(),
        plain => Value::from_serializable(plain),
    }
}

fn navigation(site: &Site) -> Value {
    let link = |name: &str, url: &str| match links::web(url) {
        Some(address) => fields! { name: name, url: address, external: true },
        None => fields! { name: name, url: url.trim_start_matches('/'), external: false },
    };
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
    let has_lists = !catalog.lists.is_empty();
    if has_lists {
        items.push(link(site.theme.words.get("lists"), Urls::LISTS));
    }
    let pages = site
        .urls
        .pages
        .iter()
        .filter(|(_, url)| url.matches('/').count() == 1 && !(has_lists && *url == Urls::LISTS))
        .take(PAGES_IN_NAVIGATION);
    items.extend(pages.map(|(id, url)| link(&site.title_of_document(*id), url)));
    items.into()
}

/// The colour, darkened or lightened until it can be read on the background (WCAG AA).
fn readable(colour: [u8; 3], background: [u8; 3]) -> String {
    let luminance = |rgb: [f64; 3]| {
        let [r, g, b] = rgb
            .map(|c| c / 255.0)
            .map(|c| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) });
        0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05
    };
    let behind = luminance(background.map(f64::from));
    let towards = if behind > 0.5 { 0.0 } else { 255.0 };
    let mixed = |step: u8| {
        colour.map(f64::from).map(|c| (c + (towards - c) * f64::from(step) / 50.0).round())
    };
    let is_readable =
        |rgb: &[f64; 3]| (luminance(*rgb) / behind).max(behind / luminance(*rgb)) >= 4.6;
    let [r, g, b] = (0..=50).map(mixed).find(is_readable).unwrap_or([towards; 3]).map(|c| c as u8);
    format!("#{r:02x}{g:02x}{b:02x}")
}
