//! The files that `static/search.js` reads. Abstracts and notes are apart, as they are most of the bytes.

use serde_json::json;

use super::{Site, markdown};
use crate::model::{Paper, PaperId};
use crate::text::extend_unique;

/// A row is `[slug, title, authors, year, venue, topics, read, presenters, retracted]`,
/// with indexes for venue and topics.
pub fn index(site: &Site) -> String {
    let catalog = &site.catalog;
    let row = |id: PaperId| {
        let paper = &catalog[id];
        let authors: Vec<String> =
            paper.work.authors.iter().map(|author| author.name.display()).collect();
        let mut presenters = Vec::new();
        extend_unique(
            &mut presenters,
            paper.sessions.iter().flat_map(|session| catalog.presenter_names(&catalog[*session])),
        );
        let slug = site.urls.papers[id.0].trim_start_matches("papers/").trim_end_matches('/');
        let topics: Vec<usize> = paper.topics.iter().map(|topic| topic.0).collect();
        let is_read = u8::from(catalog.readings(id, site.today).next().is_some());
        let row = (
            slug,
            paper.work.label(),
            authors.join(", "),
            paper.work.year,
            paper.venue.map(|venue| venue.0),
            topics,
            is_read,
            presenters.join(", "),
            u8::from(paper.work.retracted),
        );
        serde_json::to_string(&row).unwrap_or_default()
    };
    let venues =
        json!(catalog.venues.iter().map(|venue| [venue.label(), &venue.name]).collect::<Vec<_>>());
    let topics = json!(catalog.topics.iter().map(|topic| &topic.name).collect::<Vec<_>>());
    let papers = catalog.paper_ids().map(row).collect::<Vec<_>>().join(",");
    format!(r#"{{"venues":{venues},"topics":{topics},"papers":[{papers}]}}"#)
        .replace('<', "\\u003c")
}

/// For each row of the index, its abstract and the notes on it and on its sessions.
pub fn text(site: &Site) -> String {
    let catalog = &site.catalog;
    let text = |paper: &Paper| {
        let mut notes = paper.notes.clone();
        extend_unique(
            &mut notes,
            paper.sessions.iter().flat_map(|session| catalog[*session].notes.iter().copied()),
        );
        let notes = notes.into_iter().map(|note| markdown::plain(&catalog[note]));
        std::iter::once(paper.work.summary.plain().to_owned())
            .chain(notes)
            .collect::<Vec<_>>()
            .join(" ")
    };
    super::html::embedded_json(&catalog.papers.iter().map(text).collect::<Vec<_>>())
}
