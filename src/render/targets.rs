//! Where the links of notes and pages lead on the site.

use super::Site;
use crate::ident::links;
use crate::model::{Document, DocumentId, SECTIONS};
use crate::text::is_among;

/// Where a link leads on the site. `None` if it leads to nothing that is published.
pub fn target(site: &Site, document: &Document, address: &str, root: &str) -> Option<String> {
    let Some(path) = document.place.file.linked(address) else {
        let is_allowed = address.starts_with('#') && address.len() > 1
            || address.starts_with("mailto:")
            || site.config.trust_html;
        return links::web(address).or_else(|| is_allowed.then(|| address.to_owned()));
    };
    let suffix = address.find(['#', '?']).map_or("", |at| &address[at..]);
    let url = site
        .urls
        .attachments
        .get(&path)
        .cloned()
        .or_else(|| site.url_of_document(&path))
        .or_else(|| site_url(site, &path))
        .or_else(|| path.source_names().iter().find_map(|name| page_of_source(site, name)))?;
    Some(format!("{root}{url}{suffix}"))
}

/// Where the words of a Markdown file went: to a page, to a session or to the schedule.
fn page_of_source(site: &Site, file: &str) -> Option<String> {
    let is_emptied = site.catalog.emptied.iter().any(|document| *document.place.file == *file);
    if is_emptied { Some("schedule/".to_owned()) } else { site.url_of_document(file) }
}

/// The page that shows a document.
pub fn home_of(site: &Site, id: DocumentId) -> Option<String> {
    let (catalog, urls) = (&site.catalog, &site.urls);
    let as_intro = || {
        catalog
            .intros
            .iter()
            .find(|(_, intro)| *intro == id)
            .map(|(section, _)| format!("{section}/").trim_start_matches('/').to_owned())
    };
    let on_paper = || {
        catalog
            .papers
            .iter()
            .position(|paper| paper.notes.contains(&id))
            .map(|at| urls.papers[at].clone())
    };
    let on_session = || {
        catalog
            .sessions
            .iter()
            .position(|session| session.notes.contains(&id))
            .map(|at| urls.sessions[at].clone())
    };
    urls.pages.get(&id).cloned().or_else(as_intro).or_else(on_paper).or_else(on_session)
}

/// A link that names a URL of the site rather than a file: `/schedule/`, `logo.png`.
fn site_url(site: &Site, path: &str) -> Option<String> {
    let path = path.strip_prefix("content/").or(path.strip_prefix("static/")).unwrap_or(path);
    if site.has_asset(path) || is_among(path, "schedule.ics feed.xml library.bib") {
        return Some(links::encode_path(path));
    }
    let url = format!("{path}/");
    let is_page = || {
        SECTIONS.contains(&path) && path != "sessions"
            || !path.contains('.') && site.find(&format!("{url}index.html")).is_some()
    };
    if path.is_empty() { Some(String::new()) } else { is_page().then_some(url) }
}
