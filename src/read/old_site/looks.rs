//! The old site's language, logo and description.

use super::settings::{self, MENUS, SETTINGS};
use crate::ident::SitePath;
use crate::markup::markdown;
use crate::read::schedule::syntax::cell::Cell;
use crate::text::{extension, fold, is_among, listed, pattern};

/// The language of the home pages' script, or else the one that the settings name. Themes come set to English.
pub fn language(files: &[(&str, String)]) -> Option<String> {
    let keys = [
        "lang",
        "language",
        "languageCode",
        "defaultContentLanguage",
        "default_language",
        "locale",
        "theme.language",
    ];
    let stated = settings::in_any(files, &keys).map(|tag| tag.replace('_', "-"));
    let stated = stated.filter(|tag| pattern!("^[a-z]{2}(?:-[A-Za-z]{2,4})?$").is_match(tag));
    let by_script = pages(files).find_map(|(_, text)| by_script(text)).map(str::to_owned);
    match stated {
        Some(tag) if !tag.starts_with("en") => Some(tag),
        english => by_script.or(english),
    }
}

fn pages<'a>(files: &'a [(&'a str, String)]) -> impl Iterator<Item = &'a (&'a str, String)> {
    files.iter().filter(|(name, _)| !SETTINGS.contains(name) && !MENUS.contains(name))
}

/// Only the prose counts, since papers' titles are in English anywhere.
fn by_script(text: &str) -> Option<&'static str> {
    /// One of these scripts' letters says as much as so many Latin ones.
    const DENSITY: usize = 3;
    const FEWEST: usize = 15;
    let prose =
        text.lines().filter(|line| !line.contains(['|', '<']) && !line.contains("://")).take(40);
    let letters: Vec<char> =
        prose.flat_map(str::chars).filter(|letter| letter.is_alphabetic()).collect();
    let count = |first: char, last: char| {
        letters.iter().filter(|letter| (first..=last).contains(*letter)).count()
    };
    let (kana, han) = (count('\u{3040}', '\u{30ff}'), count('\u{4e00}', '\u{9fff}'));
    let scripts = [
        (DENSITY * (kana + han), if 10 * kana > han { "ja" } else { "zh" }),
        (DENSITY * count('\u{ac00}', '\u{d7af}'), "ko"),
        (count('\u{590}', '\u{5ff}'), "he"),
        (count('\u{600}', '\u{6ff}'), "ar"),
    ];
    let (most, language) = scripts.into_iter().max()?;
    (most >= FEWEST && most > count('A', 'z')).then_some(language)
}

/// The paths at which the logo may be: the one that the settings name, or a home page's image that is called so.
pub fn logos(files: &[(&str, String)]) -> Vec<SitePath> {
    let mut paths = Vec::new();
    let stated = settings::in_any(
        files,
        &["logo", "params.logo", "theme.logo", "navbar.logo", "extra.logo"],
    );
    for folder in ["", "docs/", "static/"] {
        let settings = SitePath::from(format!("{folder}settings"));
        paths.extend(
            stated.iter().filter_map(|address| settings.linked(address.trim_start_matches('/'))),
        );
    }
    for (name, text) in pages(files) {
        let images = markdown::links(text)
            .into_iter()
            .filter_map(|address| SitePath::from(*name).linked(&address));
        // A page with several shows its sponsors'.
        let mut logos: Vec<SitePath> =
            images.filter(|path| path.file_name().to_lowercase().contains("logo")).collect();
        logos.dedup();
        if logos.len() == 1 {
            paths.append(&mut logos);
        }
    }
    paths.retain(|path| {
        is_among(extension(path), "svg png jpg jpeg webp") && !path.starts_with("..")
    });
    paths
}

/// The settings' description, unless a theme came with it.
pub fn description(files: &[(&str, String)]) -> Option<String> {
    const LONGEST: usize = 300;
    let text = Cell::html(&settings::in_any(
        files,
        &["description", "site_description", "params.description"],
    )?)
    .text();
    let is_sample = listed!("old_site.sample_description").is_in(&fold::words(&text));
    if is_sample || text.len() > LONGEST { None } else { Some(text) }
}
