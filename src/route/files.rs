//! The URLs that come from a file's path, which the lock need not remember.

use std::collections::{BTreeMap, BTreeSet};

use super::site_map::Layout;
use super::slugs::slug_of;
use super::urls::Urls;
use crate::ident::{SitePath, links};
use crate::model::{Catalog, Document, DocumentId, SECTIONS, half_year};
use crate::text::{fold, stem};

/// Built-in folders that hold no pages.
const OTHER_FOLDERS: [&str; 2] = ["files", "search"];

/// The pages under `content/` choose first.
pub fn pages(catalog: &Catalog, taken: &mut BTreeSet<String>) -> BTreeMap<DocumentId, String> {
    let mut ids = catalog.pages.clone();
    ids.sort_by_key(|id| catalog[*id].content_path.is_none());
    let mut urls = BTreeMap::new();
    for id in ids {
        urls.insert(id, page_url(&catalog[id], taken));
    }
    urls
}

/// A file under `content/` that became a session, or part of the schedule, leads there.
pub fn redirect_absorbed(catalog: &Catalog, urls: &mut Urls, taken: &mut BTreeSet<String>) {
    for (post, session) in &catalog.posts {
        if post.content_path.is_some() {
            urls.redirects.push((page_url(post, taken), urls.sessions[session.0].clone()));
        }
    }
    for page in &catalog.emptied {
        if page.content_path.is_some() && page.has_prose_schedule {
            urls.redirects.push((page_url(page, taken), Urls::section("schedule")));
        }
    }
}

/// A page of the old site leads to the page that has its words now, unless this site has that address.
pub fn redirect_old_pages(catalog: &Catalog, urls: &mut Urls, taken: &BTreeSet<String>) {
    let mut taken: BTreeSet<String> = taken.iter().map(|url| url.to_lowercase()).collect();
    taken.extend(["index.html", Urls::NOT_FOUND, Urls::EMBED, Urls::LISTS].map(str::to_owned));
    let emptied: BTreeSet<&SitePath> =
        catalog.emptied.iter().map(|page| &page.place.file).collect();
    for (file, old) in &catalog.old_addresses {
        let new = match catalog.pointing.homes.get(file) {
            Some(home) => urls.home(*home),
            None if emptied.contains(file) => Urls::section("schedule"),
            None => continue,
        };
        let old =
            old.strip_suffix("index.html").filter(|folder| folder.ends_with('/')).unwrap_or(old);
        let folder = old.split('/').next().unwrap_or_default().to_lowercase();
        let is_built_in =
            SECTIONS.contains(&folder.as_str()) || OTHER_FOLDERS.contains(&folder.as_str());
        if !is_built_in && taken.insert(old.to_lowercase()) {
            urls.redirects.push((old.to_owned(), new));
        }
    }
}

/// Gives each term its URL. A half-year that has none of its own leads to the term of its first session.
pub fn add_terms(catalog: &Catalog, urls: &mut Urls) {
    let of_half_year = |date| {
        let (year, half) = half_year(date);
        format!("schedule/terms/{year}-{half}/")
    };
    let mut taken: BTreeSet<String> =
        catalog.sessions.iter().map(|session| of_half_year(session.date)).collect();
    for term in &catalog.terms {
        urls.terms.push(match &term.name {
            Some(name) => {
                take_url(&mut taken, &format!("schedule/terms/{}", slug_of(name)), "/", name)
            }
            None => of_half_year(term.first_day),
        });
    }
    let mut known: BTreeSet<String> = urls.terms.iter().cloned().collect();
    for session in &catalog.sessions {
        if known.insert(of_half_year(session.date)) {
            urls.redirects.push((of_half_year(session.date), urls.terms[session.term.0].clone()));
        }
    }
}

/// One that would lie in a built-in folder goes under `pages/`.
fn page_url(document: &Document, taken: &mut BTreeSet<String>) -> String {
    let path = document.content_path.as_deref().unwrap_or(&document.place.file);
    let stem = stem(path);
    let mut parts: Vec<String> = stem.split('/').map(slug_of).collect();
    if parts.len() > 1 {
        parts.pop_if(|last| last == "index" || last == "readme");
    }
    let folder = parts[0].as_str();
    if SECTIONS.contains(&folder) || OTHER_FOLDERS.contains(&folder) {
        parts.insert(0, "pages".to_owned());
    }
    take_url(taken, &parts.join("/"), "/", path)
}

/// Names are made safe for URLs, and for file systems that ignore case.
pub fn attachments(catalog: &Catalog, layout: &Layout) -> BTreeMap<SitePath, String> {
    let mut taken = BTreeSet::new();
    let mut urls = BTreeMap::new();
    for path in &catalog.attachments {
        let url = match layout.asset_at(path) {
            Some(name) => links::encode_path(name),
            None => attachment_url(path, &mut taken),
        };
        urls.insert(path.clone(), url);
    }
    urls
}

fn attachment_url(path: &str, taken: &mut BTreeSet<String>) -> String {
    let name = path.strip_prefix("content/").unwrap_or(path);
    let (stem, extension) = match name.rsplit_once('.') {
        Some((stem, extension)) if !extension.contains('/') => (stem, extension),
        _ => (name, "bin"),
    };
    let parts: Vec<String> = stem.split('/').map(slug_of).collect();
    let ending = format!(".{}", slug_of(extension));
    take_url(taken, &format!("files/{}", parts.join("/")), &ending, path)
}

/// Stem and ending, with a digest of the file's path between them if that URL is taken.
fn take_url(taken: &mut BTreeSet<String>, stem: &str, ending: &str, path: &str) -> String {
    let plain = format!("{stem}{ending}");
    if taken.insert(plain.clone()) {
        plain
    } else {
        format!("{stem}-{:08x}{ending}", fold::stable_hash(path) >> 32)
    }
}
