//! The files that `static/search.js` reads. Abstracts and notes are apart, as they are most of the bytes.

use serde_json::json;

use super::site::Site;
use super::{html, markdown};
use crate::model::{Paper, PaperId};
use crate::text::extend_unique;

/// A row is `[slug, title, authors, year, venue, topics, read, presenters, retracted, ids, other
/// spellings of its authors, title as HTML]`, with indexes for venue and topics. The HTML is empty
/// unless the title has styles or math.
pub fn index(site: &Site) -> String {
    let catalog = &site.catalog;
    let spellings = spellings(site);
    let row = |id: PaperId| {
        let paper = &catalog[id];
        let authors: Vec<String> =
            paper.work.authors.iter().map(|author| author.name.display()).collect();
        let mut other_spellings: Vec<&str> = Vec::new();
        for (person, printed) in paper.authors.iter().zip(&authors) {
            other_spellings.extend(
                spellings[person.0].iter().map(String::as_str).filter(|name| name != printed),
            );
        }
        let mut presenters = Vec::new();
        extend_unique(
            &mut presenters,
            paper.sessions.iter().flat_map(|session| catalog.presenter_names(&catalog[*session])),
        );
        let slug = site.urls.slug(id);
        let topics: Vec<usize> = paper.topics.iter().map(|topic| topic.0).collect();
        let is_read = u8::from(catalog.readings(id, site.today).next().is_some());
        let title = &paper.work.title;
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
            identifiers(paper),
            other_spellings.join(", "),
            if title.is_styled() { html::line(title) } else { String::new() },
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

/// Its DOIs, its arXiv id and its PMID, parted by spaces.
fn identifiers(paper: &Paper) -> String {
    let work = &paper.work;
    let mut ids: Vec<&str> = Vec::new();
    for doi in work.doi.iter().chain(&work.versions) {
        ids.push(doi);
    }
    ids.extend(work.arxiv.as_deref());
    ids.extend(work.pmid.as_deref());
    for record in &paper.records {
        extend_unique(&mut ids, record.work.doi.as_deref());
    }
    ids.join(" ")
}

/// For each person, the names that papers print and that `site.toml` gives.
fn spellings(site: &Site) -> Vec<Vec<String>> {
    let catalog = &site.catalog;
    let mut all = Vec::with_capacity(catalog.people.len());
    for person in &catalog.people {
        let mut names = vec![catalog.name_of(person)];
        let mut seen = vec![catalog.mention(person.fullest).spelling()];
        for mention in person.authorships.iter().map(|authorship| catalog.mention(*authorship)) {
            if !seen.contains(&mention.spelling()) {
                seen.push(mention.spelling());
                names.push(mention.name.display());
            }
        }
        for rule in &site.config.people {
            if person.chosen_name.as_ref() == Some(&rule.name) {
                extend_unique(&mut names, rule.aliases.iter().cloned());
            }
        }
        all.push(names);
    }
    all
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
    html::embedded_json(&catalog.papers.iter().map(text).collect::<Vec<_>>())
}
