//! BibBase's JSON: BibTeX fields, with the names already split.

use serde_json::Value;

use super::fields::Fields;
use crate::diagnostic::Place;
use crate::model::Work;
use crate::read::records::bibtex;

/// The BibTeX key, and the work.
pub fn read(item: &Value, place: &Place) -> (Option<String>, Work) {
    let data = item.get("bibdata").unwrap_or(item);
    let field = |(name, value): (&String, &Value)| {
        let text = match name.as_str() {
            "author" | "editor" => {
                value.list().iter().map(name_in_bibtex).collect::<Vec<_>>().join(" and ")
            }
            _ => joined(value, "; "),
        };
        (name.clone(), text)
    };
    let fields =
        [data, item].into_iter().filter_map(Value::as_object).flatten().map(field).collect();
    let kind = data["bibtype"].string().or_else(|| data["type"].string()).unwrap_or_default();
    (data["key"].string().or_else(|| data["id"].string()), bibtex::work_of(place, &kind, fields))
}

fn joined(value: &Value, separator: &str) -> String {
    value.list().iter().filter_map(Value::string).collect::<Vec<_>>().join(separator)
}

fn name_in_bibtex(name: &Value) -> String {
    let part = |key: &str| joined(&name[key], " ");
    let split = || {
        format!(
            "{} {}, {}, {}",
            part("propositions"),
            part("lastnames"),
            part("suffixes"),
            part("firstnames")
        )
    };
    name.string().unwrap_or_else(split)
}
