//! BibBase's JSON: BibTeX fields, with the names already split.

use serde_json::Value;

use super::fields::Fields;
use crate::diagnostic::Place;
use crate::model::Work;
use crate::read::records::bibtex;

/// The BibTeX key, and the work.
pub fn read(item: &Value, place: &Place) -> (Option<String>, Work) {
    let data = item.get("bibdata").unwrap_or(item);
    let mut fields = Vec::new();
    for object in [data, item].into_iter().filter_map(Value::as_object) {
        for (name, value) in object {
            fields.push((name.clone(), field_in_bibtex(name, value)));
        }
    }
    let kind = data["bibtype"].string().or_else(|| data["type"].string()).unwrap_or_default();
    (data["key"].string().or_else(|| data["id"].string()), bibtex::work_of(place, &kind, fields))
}

/// A field's value as BibTeX would have it.
fn field_in_bibtex(name: &str, value: &Value) -> String {
    match name {
        "author" | "editor" => {
            value.list().iter().map(name_in_bibtex).collect::<Vec<_>>().join(" and ")
        }
        _ => joined(value, "; "),
    }
}

fn joined(value: &Value, separator: &str) -> String {
    value.list().iter().filter_map(Value::string).collect::<Vec<_>>().join(separator)
}

/// "van Marn, Jr., Ida"
fn name_in_bibtex(name: &Value) -> String {
    if let Some(whole) = name.string() {
        return whole;
    }
    let particles = joined(&name["propositions"], " ");
    let family = joined(&name["lastnames"], " ");
    let suffixes = joined(&name["suffixes"], " ");
    let given = joined(&name["firstnames"], " ");
    format!("{particles} {family}, {suffixes}, {given}")
}
