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
    let location = &item["primary_location"];
    let source = &location["source"];
    let biblio = &item["biblio"];
    let mut kind = Kind::named(&item["type"].string().unwrap_or_default());
    if kind == Kind::Article && source["type"] == "conference" {
        kind = Kind::Conference;
    }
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
        pages: Some(pages(biblio)),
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
        keywords: keywords(item),
        references: item["referenced_works"].list().iter().map(reference).collect(),
        retracted: item["is_retracted"] == true,
        ..Work::default()
    };
    work.set_url(&location["landing_page_url"].string().unwrap_or_default());
    work
}

/// "12-19", or "12" for a paper of one page.
fn pages(biblio: &Value) -> String {
    let mut pages = Vec::new();
    pages.extend(biblio["first_page"].text());
    pages.extend(biblio["last_page"].text());
    pages.dedup();
    pages.join("-")
}

/// The topics and keywords that OpenAlex is confident of.
fn keywords(item: &Value) -> Vec<String> {
    let terms = item["topics"].list().iter().chain(item["keywords"].list());
    let confident =
        terms.filter(|term| term["score"].as_f64().is_none_or(|score| score >= CONFIDENT));
    confident.filter_map(|term| term["display_name"].text()).collect()
}

fn reference(address: &Value) -> Reference {
    Reference { openalex: address.parsed(work_id), ..Reference::default() }
}

/// The "W123" of "https://openalex.org/W123".
fn work_id(url: &str) -> Option<String> {
    url.rsplit('/').next().filter(|id| id.starts_with('W')).map(str::to_owned)
}

fn author(authorship: &Value) -> Mention {
    let profile = &authorship["author"];
    // The profile's name is tidier, but the raw one is what the paper printed.
    let printed = named(&authorship["raw_author_name"]);
    let tidy = named(&profile["display_name"]);
    let mut mention = match (printed, tidy) {
        (Some(printed), Some(tidy)) if printed.spelling() == tidy.spelling() => tidy,
        (Some(printed), _) => printed,
        (None, Some(tidy)) => tidy,
        (None, None) => Mention::new(Name::default()),
    };
    mention.orcid = profile["orcid"].parsed(ids::orcid);
    for affiliation in affiliations(authorship) {
        mention.add_affiliation(&affiliation);
    }
    mention
}

fn named(name: &Value) -> Option<Mention> {
    Some(Mention::new(Name::parse(&name.string()?, Dialect::Markup)))
}

/// As the paper printed them, or else the institutions that OpenAlex matched.
fn affiliations(authorship: &Value) -> Vec<String> {
    let printed = authorship["raw_affiliation_strings"].list();
    if !printed.is_empty() {
        return printed.iter().filter_map(Value::text).collect();
    }
    let matched = authorship["institutions"].list();
    matched.iter().filter_map(|institution| institution["display_name"].text()).collect()
}

/// The text of an abstract, which OpenAlex gives as the positions of each word.
fn uninverted(index: &Value) -> String {
    let Some(index) = index.as_object() else { return String::new() };
    let mut words: Vec<(u64, &str)> = Vec::new();
    for (word, positions) in index {
        for position in positions.list().iter().filter_map(Value::string) {
            if let Ok(position) = position.trim_end_matches(".0").parse() {
                words.push((position, word));
            }
        }
    }
    words.sort_unstable();
    words.into_iter().map(|(_, word)| word).collect::<Vec<_>>().join(" ")
}
