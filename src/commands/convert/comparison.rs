//! Compares a site with what it is once converted.

use std::collections::BTreeMap;

use super::new_files::NewFiles;
use crate::explain::summary;
use crate::model::{Paper, SessionId, Work};
use crate::pipeline::Run;
use crate::route;

/// Each old session, with the new one that its row gives.
pub fn pairs(files: &NewFiles, after: &Run) -> Vec<(SessionId, Option<SessionId>)> {
    let catalog = &after.site.catalog;
    let mut by_line = BTreeMap::new();
    for id in catalog.session_ids() {
        for place in catalog[id].places.iter().filter(|place| *place.file == *files.name) {
            by_line.entry(place.line).or_insert(id);
        }
    }
    files
        .sessions
        .iter()
        .enumerate()
        .map(|(row, old)| (*old, by_line.get(&files.line_of(row)).copied()))
        .collect()
}

/// The old site's lock file, which also knows its sessions and their papers as the table has them.
pub fn lock_that_keeps_urls(before: &Run, after: &Run, files: &NewFiles) -> String {
    let (old, new) = (&before.site, &after.site);
    let mut new_urls: BTreeMap<&str, &str> = BTreeMap::new();
    for (was, is) in pairs(files, after) {
        let Some(is) = is else { continue };
        new_urls.insert(&old.urls.sessions[was.0], &new.urls.sessions[is.0]);
        let (old_papers, new_papers) = (&old.catalog[was].papers, &new.catalog[is].papers);
        if old_papers.len() == new_papers.len() {
            for (was, is) in old_papers.iter().zip(new_papers) {
                new_urls.insert(&old.urls.papers[was.0], &new.urls.papers[is.0]);
            }
        }
    }
    route::with_keys_of(&before.lock_text(), &after.lock_text(), &new_urls)
}

/// A line for each session that would not stay as it is.
pub fn differences(before: &Run, after: &Run, files: &NewFiles) -> Vec<String> {
    let mut lines = Vec::new();
    for (was, is) in pairs(files, after) {
        let session = &before.site.catalog[was];
        let named =
            format!("{}: {}", session.places[0], summary::session(&before.site.catalog, session));
        let Some(is) = is else {
            lines.push(format!("{named} would be lost"));
            continue;
        };
        for ((what, old), (_, new)) in
            essentials(before, was).into_iter().zip(essentials(after, is))
        {
            if old != new {
                lines.push(format!("{named}: its {what} would be “{new}”, not “{old}”"));
            }
        }
    }
    let counts = [before, after].map(|run| run.site.catalog.sessions.len());
    if counts[0] != counts[1] {
        lines.push(format!("there would be {} sessions, not {}", counts[1], counts[0]));
    }
    lines
}

/// A line for each paper whose authors, venue, year or identifiers the table gives otherwise.
pub fn changed_papers(before: &Run, after: &Run) -> Vec<String> {
    let (old, new) = (&before.site, &after.site);
    let by_url: BTreeMap<&String, &Paper> =
        new.urls.papers.iter().zip(&new.catalog.papers).collect();
    let mut lines = Vec::new();
    for (url, was) in old.urls.papers.iter().zip(&old.catalog.papers) {
        let Some(is) = by_url.get(url) else { continue };
        for ((what, old), (_, new)) in credits(&was.work).into_iter().zip(credits(&is.work)) {
            if old != new && !old.is_empty() {
                lines.push(format!("{url}: its {what} is “{new}”, and was “{old}”"));
            }
        }
    }
    lines
}

fn credits(work: &Work) -> [(&'static str, String); 6] {
    let authors: Vec<String> = work.authors.iter().map(|author| author.name.display()).collect();
    [
        ("title", work.title.plain().to_owned()),
        ("list of authors", authors.join(", ")),
        ("venue", work.venue.clone().unwrap_or_default()),
        ("year", work.year.map(|year| year.to_string()).unwrap_or_default()),
        ("DOI", work.doi.as_deref().unwrap_or_default().to_owned()),
        ("arXiv id", work.arxiv.as_deref().unwrap_or_default().to_owned()),
    ]
}

/// What must stay the same, each with its name.
fn essentials(run: &Run, id: SessionId) -> [(&'static str, String); 7] {
    let (catalog, urls) = (&run.site.catalog, &run.site.urls);
    let session = &catalog[id];
    let papers: Vec<&str> =
        session.papers.iter().map(|paper| urls.papers[paper.0].as_str()).collect();
    [
        ("address", urls.sessions[id.0].clone()),
        ("calendar id", urls.events[id.0].uid.clone()),
        (
            "start",
            session
                .start
                .as_ref()
                .map_or(session.date.to_string(), |start| start.strftime("%F %R %:z").to_string()),
        ),
        ("status", session.status.name().to_owned()),
        ("title", session.title.to_string()),
        ("presenters", catalog.presenter_names(session).join(", ")),
        ("papers", papers.join(" ")),
    ]
}
