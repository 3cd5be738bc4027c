//! A session in plain words, for e-mail, chat, calendars and feeds.

use super::Site;
use crate::model::{PaperId, Session, SessionId, Status};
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
        _ => session.title.clone(),
    }
}

/// Its presenters, its papers with their links, and its page.
pub fn details(site: &Site, id: SessionId) -> String {
    let (catalog, words) = (&site.catalog, &site.theme.words);
    let session = &catalog[id];
    let presenters = catalog.presenter_names(session).join(", ");
    let mut lines: Vec<String> = (!presenters.is_empty())
        .then(|| format!("{}: {presenters}", words.get("presenter")))
        .into_iter()
        .collect();
    lines.extend(
        session
            .papers
            .iter()
            .map(|paper| format!("{}: {}", words.get("paper"), paper_line(site, *paper, false))),
    );
    lines.extend(site.absolute(&site.urls.sessions[id.0]));
    lines.join("\n")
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
    let presenters =
        Some(catalog.presenter_names(session).join(", ")).filter(|names| !names.is_empty());
    let mut facts = vec![
        ("when", Some(when)),
        ("where", session.location.as_deref().map(text)),
        ("presenter", presenters.as_deref().map(text)),
    ];
    facts.extend(
        session.papers.iter().map(|paper| ("paper", Some(paper_line(site, *paper, is_markdown)))),
    );
    facts.push(("details", site.absolute(&site.urls.sessions[id.0])));
    let bullet = if is_markdown { "- " } else { "" };
    let lines: String = facts
        .into_iter()
        .filter_map(|(word, value)| Some(format!("{bullet}{}: {}\n", words.get(word), value?)))
        .collect();
    if is_markdown { format!("**{heading}**\n\n{lines}") } else { format!("{heading}\n\n{lines}") }
}
