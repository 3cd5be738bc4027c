//! A work as an item of CSL-JSON, for citation styles, pandoc and Zotero.

use serde_json::{Value, json};

use super::tagged::{as_text, keyword_list};
use crate::markup::rich::Rich;
use crate::model::{Mention, Work};

/// `spell` writes the title and the abstract.
pub fn item(work: &Work, id: &str, spell: impl Fn(&Rich) -> String) -> Value {
    let mut authors: Vec<Value> = work.authors.iter().map(name).collect();
    if work.et_al {
        authors.push(json!({"literal": "others"}));
    }
    without_blanks(json!({
        "id": id,
        "type": work.kind.csl(),
        "title": spell(&work.title),
        "author": authors,
        "editor": work.editors.iter().map(name).collect::<Vec<_>>(),
        "issued": work.year.map(|year| json!({"date-parts": [[year]]})),
        "container-title": work.venue.as_deref().map(as_text),
        "event-title": work.event,
        "volume": work.volume,
        "issue": work.issue,
        "page": work.pages.as_ref().map(|pages| pages.replace('–', "-")),
        "publisher": work.publisher,
        "DOI": work.doi,
        "PMID": work.pmid,
        "note": work.arxiv.as_ref().map(|id| format!("arXiv:{id}")),
        "URL": work.address(),
        "keyword": keyword_list(work.keywords.iter()),
        "abstract": spell(&work.summary),
    }))
}

/// A person's name in its parts, or a group's as a whole.
fn name(mention: &Mention) -> Value {
    let name = &mention.name;
    if name.is_group {
        return json!({"literal": name.family});
    }
    without_blanks(json!({"family": name.family, "given": name.given, "suffix": name.suffix}))
}

/// An object without the fields that say nothing.
fn without_blanks(mut object: Value) -> Value {
    if let Some(fields) = object.as_object_mut() {
        fields.retain(|_, value| !is_blank(value));
    }
    object
}

fn is_blank(value: &Value) -> bool {
    value.is_null() || value == "" || value.as_array().is_some_and(Vec::is_empty)
}
