//! CSL-JSON, and Crossref's works, which are CSL with lists for strings and more keys.

use serde_json::Value;

use super::fields::{Fields, with_subtitle};
use crate::ident::{ArxivId, Doi, ids, links};
use crate::markup::inline::Dialect;
use crate::model::{Kind, Mention, Reference, Work};
use crate::phrase::names::Name;
use crate::text::{split_keywords, squeeze};

pub fn read(item: &Value) -> Work {
    let (others, authors): (Vec<_>, Vec<_>) =
        item["author"].list().iter().partition(|a| a["literal"] == "others");
    let is_unsplit =
        authors.len() > 1 && authors.iter().all(|author| author["literal"].is_string());
    let event = &item["event"];
    let mut work = Work {
        kind: Kind::named(&item["type"].string().unwrap_or_default()),
        title: with_subtitle(item["title"].line(), &item["subtitle"].line()),
        authors: authors.into_iter().map(|author| person(author, is_unsplit)).collect(),
        et_al: !others.is_empty(),
        editors: item["editor"].list().iter().map(|editor| person(editor, false)).collect(),
        year: ["issued", "published", "published-print", "published-online", "posted"]
            .iter()
            .find_map(|key| year(&item[key])),
        venue: venue(item),
        event: [&event["acronym"], &event["name"], event, &item["event-title"]]
            .iter()
            .find_map(|name| name.text()),
        volume: item["volume"].text(),
        issue: item["issue"].text(),
        pages: item["page"].text().or_else(|| item["article-number"].text()),
        publisher: item["publisher"].text(),
        doi: item["DOI"].parsed(Doi::find).or_else(|| item["doi"].parsed(Doi::find)),
        arxiv: item["number"].parsed(ArxivId::find),
        pmid: item["PMID"].parsed(ids::bare_pmid),
        openalex: item["custom"]["openalex"].string(),
        pdf: item["custom"]["pdf"].parsed(links::web),
        summary: item["abstract"].prose(),
        references: item["reference"].list().iter().filter_map(reference).collect(),
        retracted: item["updated-by"].list().iter().any(|update| update["type"] == "retraction"),
        ..Work::default()
    };
    work.keywords.extend(
        item["keyword"]
            .list()
            .iter()
            .filter_map(Value::text)
            .flat_map(|list| split_keywords(&list)),
    );
    work.keywords.extend(item["subject"].list().iter().filter_map(Value::text));
    work.extras.is_only_cited = item["custom"]["only_cited"] == true;
    for alias in item["aliases"].list() {
        work.extras.doi_aliases.extend(alias.parsed(Doi::find));
    }
    // doi.org lists arXiv's categories here, among other subjects.
    work.extras.categories.extend(item["categories"].list().iter().filter_map(Value::text));
    for version in
        ["is-preprint-of", "has-preprint"].iter().flat_map(|key| item["relation"][key].list())
    {
        work.versions.extend(version["id"].parsed(Doi::find));
        work.arxiv = work.arxiv.take().or_else(|| version["id"].parsed(ArxivId::find));
    }
    work.set_ids_from_note(&item["note"].string().unwrap_or_default());
    work.set_url(&item["URL"].string().unwrap_or_default());
    // CSL's "article" is a preprint, but hand-made files use it for journal articles too.
    if item["type"] == "article" && work.venue.is_none() {
        work.kind = Kind::Preprint;
    }
    work
}

fn venue(item: &Value) -> Option<String> {
    // For a chapter, Crossref lists the series before the volume.
    let containers = item["container-title"].list();
    let container =
        if item["type"] == "book-chapter" { containers.last() } else { containers.first() };
    let server = item["institution"].list().first().filter(|_| item["type"] == "posted-content");
    container.and_then(Value::text).or_else(|| server?["name"].text())
}

fn year(date: &Value) -> Option<i16> {
    [&date["date-parts"], &date["raw"], &date["literal"], date].iter().find_map(|part| part.year())
}

fn person(author: &Value, is_unsplit: bool) -> Mention {
    let part = |key: &str| author[key].string().unwrap_or_default();
    let family = squeeze(
        &[part("dropping-particle"), part("non-dropping-particle"), part("family")].join(" "),
    );
    let name = match (author["name"].text().or_else(|| author["literal"].text()), author.text()) {
        (Some(whole), _) if family.is_empty() => literal_name(&whole, is_unsplit),
        (_, Some(whole)) => Name::parse(&whole, Dialect::Markup),
        _ => Name::from_parts(&part("given"), &family.replace("' ", "'"), &part("suffix")),
    };
    let mut mention = Mention::new(name);
    mention.orcid = author["ORCID"].parsed(ids::orcid);
    for affiliation in author["affiliation"].list() {
        mention.add_affiliation(&affiliation["name"].text().unwrap_or_default());
    }
    mention
}

/// `literal` is meant for groups, but some tools put all of a paper's people there, unsplit.
fn literal_name(whole: &str, is_unsplit: bool) -> Name {
    let has_initial = whole.split(' ').any(|word| word.len() == 2 && word.ends_with('.'));
    let is_short = (2..=4).contains(&whole.split(' ').count())
        && !whole.contains(" and ")
        && !whole.starts_with("The ");
    if is_short && (is_unsplit || has_initial) {
        Name::parse(whole, Dialect::Markup)
    } else {
        Name::group(whole)
    }
}

fn reference(entry: &Value) -> Option<Reference> {
    let title = entry["article-title"]
        .text()
        .or_else(|| entry["volume-title"].text().filter(|_| entry["unstructured"].is_null()));
    let year = entry["year"].text().filter(|year| year != "0");
    let parts = [entry["author"].text(), title.clone(), entry["journal-title"].text(), year];
    let assembled = parts.into_iter().flatten().collect::<Vec<_>>().join(". ");
    let text = entry["unstructured"]
        .text()
        .map(|text| said_once(&text))
        .or(Some(assembled).filter(|text| !text.is_empty()));
    let doi = entry["DOI"].parsed(Doi::find);
    (doi.is_some() || text.is_some()).then_some(Reference { doi, openalex: None, title, text })
}

/// Some publishers deposit each reference twice over, in one string.
fn said_once(text: &str) -> String {
    let letters = |text: &str| text.chars().filter(|c| c.is_alphanumeric()).collect::<String>();
    let all = letters(text);
    let half = all.get(..all.len() / 2).filter(|half| half.len() > 10 && all == half.repeat(2));
    let start = half.and_then(|half| {
        let mut places = text.char_indices().filter(|(_, c)| c.is_alphanumeric());
        places.nth(half.chars().count()).map(|(at, _)| at)
    });
    text[start.unwrap_or(0)..].to_owned()
}
