//! A session in plain words, for e-mail, chat, calendars and feeds.

use super::Site;
use crate::model::{PaperId, Public, Session, SessionId, Status};
use crate::render::words;
use crate::text::pattern;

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
fn presenters(site: &Site, session: &Session) -> String {
    let names = site.catalog.presenter_names(session).join(", ");
    if names.is_empty() || session.affiliations.is_empty() {
        return names;
    }
    format!("{names} ({})", joined(&session.affiliations, "; "))
}

fn joined(texts: &[Public], separator: &str) -> String {
    texts.iter().map(|text| text.as_str()).collect::<Vec<_>>().join(separator)
}

/// Its people, its papers with their links, its remarks, its call and its page.
pub fn details(site: &Site, id: SessionId) -> String {
    let session = &site.catalog[id];
    let mut facts =
        vec![("presenter", presenters(site, session)), ("host", joined(&session.hosts, ", "))];
    for paper in &session.papers {
        facts.push(("paper", paper_line(site, *paper, false)));
    }
    facts.push(("remark", joined(&session.remarks, "; ")));
    facts.push(("join", session.call().unwrap_or_default().to_owned()));
    for id in &session.presenters {
        facts.extend(
            site.catalog[*id].home_page.as_ref().map(|address| ("home_page", address.to_string())),
        );
    }
    let mut lines = labelled(site, facts, "");
    lines.extend(site.absolute(&site.urls.sessions[id.0]));
    lines.join("\n")
}

/// A line for each fact that has a value, under the theme's word for it.
fn labelled(site: &Site, facts: Vec<(&str, String)>, bullet: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for (word, value) in facts {
        if !value.is_empty() {
            lines.push(format!("{bullet}{}: {value}", site.theme.words.get(word)));
        }
    }
    lines
}

fn paper_line(site: &Site, id: PaperId, is_markdown: bool) -> String {
    let work = &site.catalog[id].work;
    match work.link().or_else(|| site.absolute(&site.urls.papers[id.0])) {
        Some(link) if is_markdown => format!("[{}](<{link}>)", literal(&work.label())),
        Some(link) if work.title.is_empty() => link,
        Some(link) => format!("{} {link}", work.label()),
        None if is_markdown => literal(&work.label()),
        None => work.label(),
    }
}

fn literal(text: &str) -> String {
    pattern!(r"[\\\[\]*_<`~]").replace_all(text, r"\$0").into_owned()
}

pub fn announcement(site: &Site, id: SessionId, is_markdown: bool) -> String {
    let (catalog, words) = (&site.catalog, &site.theme.words);
    let session = &catalog[id];
    let text = |text: &str| if is_markdown { literal(text) } else { text.to_owned() };
    let heading = text(&format!("{}: {}", site.config.title, words.label(session)));
    let when = [Some(words.date("date_long", session.date)), words::hours(session)]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(", ");
    let mut facts = vec![
        ("when", when),
        ("where", text(session.room().unwrap_or_default())),
        ("presenter", text(&presenters(site, session))),
        ("host", text(&joined(&session.hosts, ", "))),
    ];
    for paper in &session.papers {
        facts.push(("paper", paper_line(site, *paper, is_markdown)));
    }
    facts.push(("remark", text(&joined(&session.remarks, "; "))));
    if let Some(call) = session.call() {
        facts.push(("join", if is_markdown { format!("<{call}>") } else { call.to_owned() }));
    }
    facts.push(("details", site.absolute(&site.urls.sessions[id.0]).unwrap_or_default()));
    let lines = labelled(site, facts, if is_markdown { "- " } else { "" }).join("\n");
    if is_markdown {
        format!("**{heading}**\n\n{lines}\n")
    } else {
        format!("{heading}\n\n{lines}\n")
    }
}
