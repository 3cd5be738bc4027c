//! A session in plain words, for calendars and feeds.

use crate::model::{PaperId, Public, Session, SessionId, Status};
use crate::render::site::Site;

/// The title, or failing that the group's name, which is what tells an event apart in a calendar.
pub fn headline(site: &Site, session: &Session) -> String {
    let words = &site.theme.words;
    match session.status {
        Status::Scheduled | Status::Cancelled if session.title.is_empty() => {
            site.config.title.clone()
        }
        Status::Open | Status::Break if session.title.is_empty() => {
            format!("{}: {}", site.config.title, words.label(session))
        }
        _ => session.title.to_string(),
    }
}

/// "Ida Marn, Wen Luo (Sea Institute)", or nothing.
pub fn presenters(site: &Site, session: &Session) -> String {
    let names = site.catalog.presenter_names(session).join(", ");
    if names.is_empty() || session.affiliations.is_empty() {
        return names;
    }
    format!("{names} ({})", joined(&session.affiliations, "; "))
}

pub fn joined(texts: &[Public], separator: &str) -> String {
    texts.iter().map(|text| text.as_str()).collect::<Vec<_>>().join(separator)
}

/// Its people, its papers with their links, its remarks, its call and its page.
pub fn details(site: &Site, id: SessionId) -> String {
    let session = &site.catalog[id];
    let mut facts =
        vec![("presenter", presenters(site, session)), ("host", joined(&session.hosts, ", "))];
    for paper in &session.papers {
        facts.push(("paper", paper_line(site, *paper)));
    }
    facts.push(("remark", joined(&session.remarks, "; ")));
    facts.push(("join", session.call().unwrap_or_default().to_owned()));
    for id in &session.presenters {
        if let Some(address) = &site.catalog[*id].home_page {
            facts.push(("home_page", address.to_string()));
        }
    }
    let mut lines = Vec::new();
    for (word, value) in facts {
        if !value.is_empty() {
            lines.push(format!("{}: {value}", site.theme.words.get(word)));
        }
    }
    lines.extend(site.absolute(&site.urls.sessions[id.0]));
    lines.join("\n")
}

/// Its title and its link, as far as it has them.
fn paper_line(site: &Site, id: PaperId) -> String {
    let work = &site.catalog[id].work;
    match work.link().or_else(|| site.absolute(&site.urls.papers[id.0])) {
        Some(link) if work.title.is_empty() => link,
        Some(link) => format!("{} {link}", work.label()),
        None => work.label(),
    }
}
