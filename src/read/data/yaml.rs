//! YAML, read as events so that aliases cannot make it grow without bound.

use std::collections::BTreeMap;

use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::scanner::TScalarStyle;

use super::node::{Broken, Node, Value};
use crate::limits;
use crate::text::pattern;

/// The longest value that an alias may stand for: a room or a name.
const ALIAS_BYTES: usize = 200;

/// If the syntax is broken, common slips are forgiven: tabs, a value that should have had quotes,
/// and a quoted text whose further lines are not indented.
pub fn parse(text: &str) -> Result<Node, Broken> {
    strict(text).or_else(|_| strict(&mended(text)))
}

/// The text without those slips, line for line.
fn mended(text: &str) -> String {
    let mut mended = String::new();
    // The quote that a value has left open, and how far its key is indented.
    let mut open: Option<(char, usize)> = None;
    // How far the key of a block of text ("abstract: |") is indented.
    let mut block: Option<usize> = None;
    // "  - ", "title:" and "Tides"
    let key_and_value = pattern!(r"^([ -]*)([\w][\w -]*:) +(.*?) *$");
    for line in text.replace('\t', "  ").replace('\u{a0}', " ").lines() {
        let indent = line.len() - line.trim_start().len();
        if block.is_some_and(|key_indent| indent <= key_indent) && !line.trim().is_empty() {
            block = None;
        }
        if let Some((quote, key_indent)) = open {
            mended += &format!("{}{line}", " ".repeat(key_indent + 1));
            if closes(line, quote) {
                open = None;
            }
        } else if block.is_none()
            && let Some(found) = key_and_value.captures(line)
        {
            let (_, [margin, key, value]) = found.extract();
            open = unclosed_quote(value).map(|quote| (quote, margin.len()));
            if value.starts_with(['|', '>']) {
                block = Some(margin.len());
            }
            if open.is_none() && needs_quotes(value) {
                mended += &format!("{margin}{key} '{}'", value.replace('\'', "''"));
            } else {
                mended += line;
            }
        } else {
            mended += line;
        }
        mended.push('\n');
    }
    mended
}

/// The quote that a value starts with, if its line does not close it.
fn unclosed_quote(value: &str) -> Option<char> {
    let first = value.chars().next()?;
    if matches!(first, '"' | '\'') && !closes(&value[1..], first) { Some(first) } else { None }
}

/// Whether a text has this quote, other than escaped.
fn closes(text: &str, quote: char) -> bool {
    text.replace("\\\"", "").replace("''", "").contains(quote)
}

/// `Tides: a survey`, `[Review] Tides`, `"Tides" again`
fn needs_quotes(value: &str) -> bool {
    let loose =
        pattern!(r#"^(?:[^"'\[{|>&\#].*(?:: .*|:)|\[.*\].*[^\]]|[@`*%].*|["'].*["'].*[^"'])$"#);
    loose.is_match(value) && !value.contains(" #")
}

/// A list or a map whose end has not come yet. A map's keys and values alternate.
struct Open {
    line: usize,
    is_map: bool,
    children: Vec<Node>,
}

/// Forgives nothing. A file of several documents is a list of them.
fn strict(text: &str) -> Result<Node, Broken> {
    let mut parser = Parser::new_from_str(text);
    let mut anchors: BTreeMap<usize, String> = BTreeMap::new();
    let mut documents = Vec::new();
    let mut open: Vec<Open> = Vec::new();
    loop {
        let (event, mark) = parser.next_token().map_err(|error| Broken {
            line: error.marker().line(),
            cause: error.info().to_owned(),
        })?;
        let line = mark.line();
        let node = match event {
            Event::StreamEnd => break,
            Event::MappingStart(..) | Event::SequenceStart(..) => {
                if open.len() == limits::NESTING {
                    return Err(Broken {
                        line,
                        cause: format!("it nests more than {} deep", limits::NESTING),
                    });
                }
                open.push(Open {
                    line,
                    is_map: matches!(event, Event::MappingStart(..)),
                    children: Vec::new(),
                });
                continue;
            }
            Event::MappingEnd | Event::SequenceEnd => open.pop().map(close).unwrap_or_default(),
            Event::Scalar(text, style, anchor, _) => {
                if anchor > 0 && text.len() <= ALIAS_BYTES {
                    anchors.insert(anchor, text.clone());
                }
                let is_null = style == TScalarStyle::Plain && (text == "~" || text == "null");
                Node { line, value: Value::Text(if is_null { String::new() } else { text }) }
            }
            Event::Alias(anchor) => {
                Node { line, value: Value::Text(anchors.get(&anchor).cloned().unwrap_or_default()) }
            }
            _ => continue,
        };
        match open.last_mut() {
            Some(parent) => parent.children.push(node),
            None => documents.push(node),
        }
    }
    documents.retain(|document| document.value != Value::default());
    Ok(if documents.len() == 1 {
        documents.remove(0)
    } else {
        Node { line: 1, value: Value::List(documents) }
    })
}

fn close(Open { line, is_map, children }: Open) -> Node {
    if !is_map {
        return Node { line, value: Value::List(children) };
    }
    let mut pairs = Vec::new();
    let mut children = children.into_iter();
    while let (Some(key), Some(value)) = (children.next(), children.next()) {
        pairs.push((key.text().unwrap_or_default().to_owned(), value));
    }
    Node { line, value: Value::Map(pairs) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn loose_values_are_taken_as_typed() {
        for title in ["Tides: a survey", "[Review] It's tides", "\"Tides\" again", "@ida on tides"]
        {
            let node = parse(&format!("title: {title}\ntags: [a, b]\n")).unwrap();
            assert_eq!(node.get("title").unwrap().text(), Some(title));
            assert_eq!(node.get("tags").unwrap().items().len(), 2);
        }
        let wrapped = parse("- title: \"Tides\nat night: a survey\"\n  room: B12\n").unwrap();
        assert_eq!(
            wrapped.items()[0].get("title").unwrap().text(),
            Some("Tides at night: a survey")
        );
        assert_eq!(parse("a: b\nc: d\ne: }f\n").unwrap_err().line, 3);
    }
}
