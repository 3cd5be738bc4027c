//! OpenAlex works.

use serde_json::Value;

use super::fields::Fields;
use crate::ident::{ArxivId, Doi, ids, links};
use crate::markup::inline::{self, Dialect};
use crate::model::{Kind, Mention, Reference, Work};
use crate::phrase::names::Name;

/// OpenAlex scores its topics and keywords from 0 to 1, and lists poor guesses too.
const CONFIDENT: f64 = 0.5;

pub fn read(item: &Value) -> Work {
    let (location, biblio) = (&item["primary_location"], &item["biblio"]);
    let source = &location["source"];
    let kind =
        match (Kind::named(&item["type"].string().unwrap_or_default()), source["type"].as_str()) {
            (Kind::Article, Some("conference")) => Kind::Conference,
            (kind, _) => kind,
        };
    let confident = |term: &&Value| term["score"].as_f64().is_none_or(|score| score >= CONFIDENT);
    let terms = item["topics"].list().iter().chain(item["keywords"].list()).filter(confident);
    let pages = [biblio["first_page"].text(), biblio["last_page"].text()];
    let mut pages: Vec<String> = pages.into_iter().flatten().collect();
    pages.dedup();
    let cited = |work: &Value| Reference { openalex: work.parsed(work_id), ..Reference::default() };
    let mut work = Work {
        kind,
        title: if item["title"].is_null() {
            item["display_name"].line()
        } else {
            item["title"].line()
        },
        authors: item["authorships"].list().iter().map(author).collect(),
        year: item["publication_year"].year().or_else(|| item["publication_date"].year()),
        venue: [
            &source["display_name"],
            &location["raw_source_name"],
            &item["host_venue"]["display_name"],
        ]
        .iter()
        .find_map(|name| name.text()),
        volume: biblio["volume"].text(),
        issue: biblio["issue"].text(),
        pages: Some(pages.join("-")),
        publisher: source["host_organization_name"].text(),
        doi: item["doi"].parsed(Doi::find).or_else(|| item["ids"]["doi"].parsed(Doi::find)),
        arxiv: item["locations"]
            .list()
            .iter()
            .find_map(|location| location["landing_page_url"].parsed(ArxivId::find)),
        pmid: item["ids"]["pmid"].parsed(ids::pmid),
        openalex: item["id"].parsed(work_id),
        pdf: item["best_oa_location"]["pdf_url"].parsed(links::web),
        summary: inline::prose(&uninverted(&item["abstract_inverted_index"]), Dialect::Markup),
        keywords: terms.filter_map(|term| term["display_name"].text()).collect(),
        references: item["referenced_works"].list().iter().map(cited).collect(),
        retracted: item["is_retracted"] == true,
        ..Work::default()
    };
    work.set_url(&location["landing_page_url"].string().unwrap_or_default());
    work
}

fn work_id(url: &str) -> Option<String> {
    url.rsplit('/').next().filter(|id| id.starts_with('W')).map(str::to_owned)
}

fn author(authorship: &Value) -> Mention {
    let profile = &authorship["author"];
    // The profile's name is tidier, but the raw one is what the paper printed.
    let parse =
        |name: &Value| name.string().map(|name| Mention::new(Name::parse(&name, Dialect::Markup)));
    let mut mention = match (parse(&authorship["raw_author_name"]), parse(&profile["display_name"]))
    {
        (Some(printed), Some(tidy)) if printed.spelling() == tidy.spelling() => tidy,
        (printed, tidy) => printed.or(tidy).unwrap_or_else(|| Mention::new(Name::default())),
    };
    mention.orcid = profile["orcid"].parsed(ids::orcid);
    let printed = authorship["raw_affiliation_strings"].list().iter();
    let matched =
        authorship["institutions"].list().iter().map(|institution| &institution["display_name"]);
    let affiliations: Vec<&Value> =
        if printed.len() > 0 { printed.collect() } else { matched.collect() };
    affiliations
        .into_iter()
        .filter_map(Value::text)
        .for_each(|text| mention.add_affiliation(&text));
    mention
}

fn uninverted(index: &Value) -> String {
    let mut words: Vec<(u64, &str)> = Vec::new();
    for (word, positions) in index.as_object().into_iter().flatten() {
        words.extend(
            positions
                .list()
                .iter()
                .filter_map(|position| position.string()?.trim_end_matches(".0").parse().ok())
                .map(|position| (position, word.as_str())),
        );
    }
    words.sort_unstable();
    words.into_iter().map(|(_, word)| word).collect::<Vec<_>>().join(" ")
}
