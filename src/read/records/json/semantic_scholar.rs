//! Papers from Semantic Scholar's Graph API.

use serde_json::Value;

use super::fields::Fields;
use crate::ident::{ArxivId, Doi, ids, links};
use crate::markup::inline::Dialect;
use crate::model::{Kind, Mention, Reference, Work};
use crate::phrase::names::Name;

pub fn read(item: &Value) -> Work {
    let external = &item["externalIds"];
    let journal = &item["journal"];
    let venue = [&item["publicationVenue"]["name"], &item["venue"], &journal["name"]]
        .iter()
        .find_map(|name| name.text());
    Work {
        kind: kind(item, venue.is_some()),
        title: item["title"].line(),
        authors: item["authors"].list().iter().filter_map(author).collect(),
        year: item["year"].year().or_else(|| item["publicationDate"].year()),
        venue,
        // DBLP gives an arXiv id as the volume: "abs/2101.00010".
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

fn kind(item: &Value, has_venue: bool) -> Kind {
    let types = item["publicationTypes"].list();
    if types.iter().any(|kind| kind == "Conference")
        || item["publicationVenue"]["type"] == "conference"
    {
        Kind::Conference
    } else if has_venue {
        Kind::Article
    } else {
        Kind::Other
    }
}

fn author(author: &Value) -> Option<Mention> {
    Some(Mention::new(Name::parse(&author["name"].string()?, Dialect::Markup)))
}

fn reference(cited: &Value) -> Reference {
    Reference {
        doi: cited["externalIds"]["DOI"].parsed(Doi::find),
        title: cited["title"].text(),
        text: cited["title"].text(),
        openalex: None,
    }
}
