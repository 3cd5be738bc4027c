//! DataCite records, bare or in their JSON:API wrapper.

use serde_json::Value;

use super::fields::{Fields, with_subtitle};
use crate::ident::{Doi, ids};
use crate::markup::inline::Dialect;
use crate::model::{Kind, Mention, Work};
use crate::phrase::names::Name;
use crate::text::pattern;

pub fn read(item: &Value) -> Work {
    let item = item.get("attributes").unwrap_or(item);
    let first = |list: &str, key: &str, wanted: Value| {
        item[list].list().iter().find(|entry| entry[key] == wanted)
    };
    let title = first("titles", "titleType", Value::Null).or(item["titles"].list().first());
    let subtitle = first("titles", "titleType", "Subtitle".into());
    let line = |title: Option<&Value>| title.map(|title| title["title"].line()).unwrap_or_default();
    let kind = Kind::named(&item["types"]["resourceTypeGeneral"].string().unwrap_or_default());
    let is_version =
        |related: &&Value| related["relationType"] == "IsVersionOf" && kind == Kind::Preprint;
    let versions = item["relatedIdentifiers"].list().iter().filter(is_version);
    let subjects = item["subjects"].list().iter().filter_map(|subject| subject["subject"].text());
    let mut work = Work {
        kind,
        title: with_subtitle(line(title), &line(subtitle)),
        authors: item["creators"].list().iter().flat_map(creators).collect(),
        year: item["publicationYear"].year(),
        venue: item["container"]["title"].text(),
        volume: item["container"]["volume"].text(),
        publisher: item["publisher"].text().or_else(|| item["publisher"]["name"].text()),
        doi: item["doi"].parsed(Doi::find).or_else(|| item["id"].parsed(Doi::find)),
        versions: versions
            .filter_map(|related| related["relatedIdentifier"].parsed(Doi::find))
            .collect(),
        summary: first("descriptions", "descriptionType", "Abstract".into())
            .map(|found| found["description"].prose())
            .unwrap_or_default(),
        keywords: subjects.filter(|subject| !subject.starts_with("FOS:")).collect(),
        ..Work::default()
    };
    work.set_url(&item["url"].string().unwrap_or_default());
    work
}

fn creators(creator: &Value) -> Vec<Mention> {
    let part = |key: &str| creator[key].text().unwrap_or_default();
    let name = if creator["nameType"] == "Organizational" {
        Name::group(&part("name"))
    } else if !part("familyName").is_empty() {
        Name::from_parts(&part("givenName"), &part("familyName"), "")
    } else {
        // Depositors type whole lists into one name: "Marn, Ida (Northfield); Luo, Wen".
        return part("name").split(';').map(typed_name).collect();
    };
    let mut mention = Mention::new(name);
    let is_orcid = |id: &&Value| id["nameIdentifierScheme"] == "ORCID";
    mention.orcid = creator["nameIdentifiers"]
        .list()
        .iter()
        .find(is_orcid)
        .and_then(|id| id["nameIdentifier"].parsed(ids::orcid));
    for affiliation in creator["affiliation"].list() {
        mention.add_affiliation(
            &affiliation.text().or_else(|| affiliation["name"].text()).unwrap_or_default(),
        );
    }
    vec![mention]
}

fn typed_name(text: &str) -> Mention {
    let aside = pattern!(r"\(([^()]*)\)\s*$");
    let mut mention = Mention::new(Name::parse(&aside.replace(text, ""), Dialect::Markup));
    if let Some(found) = aside.captures(text) {
        mention.add_affiliation(&found[1]);
    }
    mention
}
