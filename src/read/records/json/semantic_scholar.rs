//! Papers from Semantic Scholar's Graph API.

use serde_json::Value;

use super::fields::Fields;
use crate::ident::{ArxivId, Doi, ids, links};
use crate::markup::inline::Dialect;
use crate::model::{Kind, Mention, Reference, Work};
use crate::phrase::names::Name;

pub fn read(item: &Value) -> Work {
    let (external, journal) = (&item["externalIds"], &item["journal"]);
    let has_type = |wanted: &str| item["publicationTypes"].list().iter().any(|kind| kind == wanted);
    let author = |author: &Value| {
        Some(Mention::new(Name::parse(&author["name"].string()?, Dialect::Markup)))
    };
    let reference = |cited: &Value| Reference {
        doi: cited["externalIds"]["DOI"].parsed(Doi::find),
        title: cited["title"].text(),
        text: cited["title"].text(),
        openalex: None,
    };
    let venue = [&item["publicationVenue"]["name"], &item["venue"], &journal["name"]]
        .iter()
        .find_map(|name| name.text());
    Work {
        kind: match () {
            () if has_type("Conference") || item["publicationVenue"]["type"] == "conference" => {
                Kind::Conference
            }
            () if venue.is_some() => Kind::Article,
            () => Kind::Other,
        },
        title: item["title"].line(),
        authors: item["authors"].list().iter().filter_map(author).collect(),
        year: item["year"].year().or_else(|| item["publicationDate"].year()),
        venue,
        volume: journal["volume"].text().filter(|volume| !volume.starts_with("abs/")),
        pages: journal["pages"].text(),
        doi: external["DOI"].parsed(Doi::find).or_else(|| item["doi"].parsed(Doi::find)),
        arxiv: external["ArXiv"].parsed(ArxivId::bare),
        pmid: external["PubMed"].parsed(ids::bare_pmid),
        url: item["url"].parsed(links::web),
        pdf: item["openAccessPdf"]["url"].parsed(links::web),
        summary: item["abstract"].prose(),
        keywords: item["fieldsOfStudy"].list().iter().filter_map(Value::text).collect(),
        references: item["references"].list().iter().map(reference).collect(),
        ..Work::default()
    }
}
