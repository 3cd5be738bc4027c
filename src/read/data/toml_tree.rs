//! TOML, with the line of each value.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::node::{Broken, Node, Value};
use crate::diagnostic::{LineCounter, Place};

pub fn parse(text: &str) -> Result<Node, Broken> {
    let mut lines = LineCounter::new(text.as_bytes(), Place::file("").at_line(1));
    match DeTable::parse(text) {
        Ok(table) => Ok(Node { line: 1, value: map(table.get_ref(), text, &mut lines) }),
        Err(error) => {
            let line = lines.place(error.span().map_or(0, |span| span.start)).line;
            Err(Broken { line, cause: error.message().to_owned() })
        }
    }
}

/// The parser sorts keys by name, so they are put back in the file's order.
fn map(table: &DeTable, text: &str, lines: &mut LineCounter) -> Value {
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(key, _)| key.span().start);
    let mut pairs = Vec::new();
    for (key, value) in entries {
        pairs.push((key.get_ref().to_string(), node(value, text, lines)));
    }
    Value::Map(pairs)
}

fn node(spanned: &Spanned<DeValue>, text: &str, lines: &mut LineCounter) -> Node {
    let line = lines.place(spanned.span().start).line;
    let value = match spanned.get_ref() {
        DeValue::String(string) => Value::Text(string.to_string()),
        DeValue::Array(items) => {
            Value::List(items.iter().map(|item| node(item, text, lines)).collect())
        }
        DeValue::Table(table) => map(table, text, lines),
        // Numbers and dates stay as they were typed.
        _ => Value::Text(text[spanned.span()].to_owned()),
    };
    Node { line, value }
}
