//! DataCite records, bare or in their JSON:API wrapper.

use serde_json::Value;

use super::fields::{Fields, with_subtitle};
use crate::ident::{Doi, ids};
use crate::markup::inline::Dialect;
use crate::markup::rich::Rich;
use crate::model::{Kind, Mention, Work};
use crate::phrase::names::Name;
use crate::text::pattern;

pub fn read(item: &Value) -> Work {
    let item = item.get("attributes").unwrap_or(item);
    let kind = Kind::named(&item["types"]["resourceTypeGeneral"].string().unwrap_or_default());
    let subjects = item["subjects"].list().iter().filter_map(|subject| subject["subject"].text());
    let mut work = Work {
        kind,
        title: title(item),
        authors: item["creators"].list().iter().flat_map(creators).collect(),
        year: item["publicationYear"].year(),
        venue: item["container"]["title"].text(),
        volume: item["container"]["volume"].text(),
        publisher: item["publisher"].text().or_else(|| item["publisher"]["name"].text()),
        doi: item["doi"].parsed(Doi::find).or_else(|| item["id"].parsed(Doi::find)),
        versions: if kind == Kind::Preprint { versions(item) } else { Vec::new() },
        summary: summary(item),
        // "FOS:" marks one of the broad fields of science.
        keywords: subjects.filter(|subject| !subject.starts_with("FOS:")).collect(),
        ..Work::default()
    };
    work.set_url(&item["url"].string().unwrap_or_default());
    work
}

/// The title that has no type, or else the first, with the subtitle.
fn title(item: &Value) -> Rich {
    let titles = item["titles"].list();
    let main = titles.iter().find(|title| title["titleType"].is_null()).or(titles.first());
    let subtitle = titles.iter().find(|title| title["titleType"] == "Subtitle");
    let line = |title: Option<&Value>| title.map(|title| title["title"].line()).unwrap_or_default();
    with_subtitle(line(main), &line(subtitle))
}

fn summary(item: &Value) -> Rich {
    let descriptions = item["descriptions"].list();
    match descriptions.iter().find(|entry| entry["descriptionType"] == "Abstract") {
        Some(entry) => entry["description"].prose(),
        None => Rich::default(),
    }
}

/// The DOIs of the works that this one is a version of.
fn versions(item: &Value) -> Vec<Doi> {
    let related = item["relatedIdentifiers"].list().iter();
    let versions = related.filter(|related| related["relationType"] == "IsVersionOf");
    versions.filter_map(|version| version["relatedIdentifier"].parsed(Doi::find)).collect()
}

/// The people in one item of `creators`, which is meant to hold one.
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
    let identifiers = creator["nameIdentifiers"].list();
    if let Some(id) = identifiers.iter().find(|id| id["nameIdentifierScheme"] == "ORCID") {
        mention.orcid = id["nameIdentifier"].parsed(ids::orcid);
    }
    for affiliation in creator["affiliation"].list() {
        mention.add_affiliation(
            &affiliation.text().or_else(|| affiliation["name"].text()).unwrap_or_default(),
        );
    }
    vec![mention]
}

/// A name that may end in an affiliation: "Marn, Ida (Northfield)".
fn typed_name(text: &str) -> Mention {
    let aside = pattern!(r"\(([^()]*)\)\s*$");
    let mut mention = Mention::new(Name::parse(&aside.replace(text, ""), Dialect::Markup));
    if let Some(found) = aside.captures(text) {
        mention.add_affiliation(&found[1]);
    }
    mention
}
