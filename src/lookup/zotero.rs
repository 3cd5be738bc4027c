//! Copies a Zotero library or collection, without what its members wrote for themselves.

use serde_json::{Value, json};

use super::context::{Lookup, variable};
use super::found::scrub;
use super::services::ZOTERO;
use crate::host::http::Failure;
use crate::model::Work;
use crate::text::is_among;

/// Items in one reply.
const PAGE: usize = 100;
const MOST_ITEMS: usize = 100_000;
/// How often to start again while someone is editing the library.
const ATTEMPTS: usize = 3;
/// The keys of CSL-JSON that are copied. All others are dropped.
const PUBLIC_KEYS: &str = "id citation-key type title author editor issued container-title event \
    event-title volume issue page number publisher DOI PMID URL abstract";

pub struct Library {
    /// As it is saved.
    pub text: String,
    /// Letters, and the items that name no author, year or DOI, such as notes and attachments.
    pub left_out: usize,
}

impl Lookup {
    /// `saved` is the last copy, which gives [`Failure::Unchanged`] while it is the newest.
    pub(super) fn zotero(&mut self, path: &str, saved: &Value) -> Result<Library, Failure> {
        let mut headers = vec![("Zotero-API-Version", "3".to_owned())];
        if let Some(key) = variable("ZOTERO_API_KEY") {
            headers.push(("Zotero-API-Key", key));
        }
        if saved["library"] == path
            && let Some(version) = saved["version"].as_str()
        {
            headers.push(("If-Modified-Since-Version", version.to_owned()));
        }
        for _ in 0..ATTEMPTS {
            if let Some((version, items)) = self.zotero_pages(path, &headers)? {
                return Ok(library(path, version, items));
            }
        }
        Err(Failure::Passing("the library keeps changing".to_owned(), None))
    }

    /// The library's version and items. `None` if it changed between two pages.
    fn zotero_pages(
        &mut self,
        path: &str,
        headers: &[(&'static str, String)],
    ) -> Result<Option<(String, Vec<Value>)>, Failure> {
        let mut items = Vec::new();
        let mut first_version = None;
        for start in (0..MOST_ITEMS).step_by(PAGE) {
            let page = format!("/{path}/items/top?format=csljson&limit={PAGE}&start={start}");
            let answer = self.request(&ZOTERO, &page, headers)?;
            let version = answer.header("last-modified-version").unwrap_or_default();
            if first_version.get_or_insert(version.to_owned()) != version {
                return Ok(None);
            }
            match serde_json::from_slice::<Value>(&answer.body).map(|json| json["items"].clone()) {
                Ok(Value::Array(more)) => items.extend(more),
                _ => return Err(Failure::Lasting("the reply is no list of items".to_owned())),
            }
            let total = answer.header("total-results").and_then(|total| total.parse().ok());
            let has_next =
                answer.header("link").is_some_and(|links| links.contains("rel=\"next\""));
            if !has_next && total.is_none_or(|total: usize| start + PAGE >= total) {
                return Ok(Some((version.to_owned(), items)));
            }
        }
        Err(Failure::Lasting(format!("it has more than {MOST_ITEMS} items")))
    }
}

/// One item a line, in a fixed order, so that a change is a small diff.
fn library(path: &str, version: String, items: Vec<Value>) -> Library {
    let mut lines: Vec<String> = items.iter().filter_map(public_part).collect();
    let left_out = items.len() - lines.len();
    lines.sort();
    let path = json!(path);
    let version = json!(version);
    let lines = lines.join(",\n");
    let text = format!("{{\"library\":{path},\"version\":{version},\"items\":[\n{lines}\n]}}\n");
    Library { text, left_out }
}

/// `None` for a letter, and for a note or an attachment, whose title is its first line or its name.
fn public_part(item: &Value) -> Option<String> {
    let mut fields = item.as_object()?.clone();
    let is_letter = item["type"] == "personal_communication";
    let is_citable =
        ["author", "editor", "issued", "DOI"].iter().any(|key| fields.contains_key(*key));
    if is_letter || !is_citable {
        return None;
    }
    fields.retain(|key, _| is_among(key, PUBLIC_KEYS));
    let lines = identifier_lines(item["note"].as_str().unwrap_or_default());
    if !lines.is_empty() {
        fields.insert("note".to_owned(), lines.join("\n").into());
    }
    let mut item = Value::Object(fields);
    scrub(&mut item);
    Some(item.to_string())
}

/// The identifiers in Zotero's Extra field, which holds them among private remarks.
fn identifier_lines(note: &str) -> Vec<String> {
    let mut work = Work::default();
    work.set_ids_from_note(note);
    let ids = [
        ("DOI: ", work.doi.as_deref()),
        ("arXiv:", work.arxiv.as_deref()),
        ("PMID: ", work.pmid.as_deref()),
    ];
    let mut lines = Vec::new();
    for (label, id) in ids {
        if let Some(id) = id {
            lines.push(format!("{label}{id}"));
        }
    }
    lines
}
