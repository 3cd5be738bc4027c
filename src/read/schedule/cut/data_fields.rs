//! The keys and values of a data file or of front matter, as fields and cells.

use crate::ident::links;
use crate::privacy::hidden;
use crate::read::data::node::{Node, Value};
use crate::read::input::Options;
use crate::read::meaning::Meaning;
use crate::read::schedule::listing::Field;
use crate::read::schedule::meanings::{labels, words};
use crate::read::schedule::syntax::cell::Cell;
use crate::text::{filled, is_among, pattern, squeeze, vocabulary};

const GIVEN: &str = "first given";
const FAMILY: &str = "last family surname";

/// What a key means, if it is a known one.
pub fn meaning(key: &str, options: &Options) -> Option<Meaning> {
    labels::of_key(key, options).map(|meaning| meaning.value)
}

/// The fields that one key gives. A map under it gives its own keys too: `speaker: {name, affiliation}`.
pub fn add_fields(key: &str, node: &Node, fields: &mut Vec<Field>, options: &Options) {
    let own = meaning(key, options);
    // `talk: {title, speaker}`
    let is_wrapper = !node.pairs().is_empty()
        && (own == Some(Meaning::Title)
            || words::MEETINGS.has(&vocabulary::folded(key)) && own.is_none());
    // `links: {slides, video}`
    let is_by_kind = !node.pairs().is_empty()
        && matches!(own, Some(Meaning::Link | Meaning::Notes))
        && name_in(node).is_none();
    if is_wrapper || is_by_kind {
        for (key, child) in node.pairs() {
            fields.push(Field::keyed(key, cell(child)));
        }
        return;
    }
    let mut value = cell(node);
    // `slides: assets/tides.pdf` is a link, though it does not look like one.
    if matches!(own, Some(Meaning::Link | Meaning::Paper))
        && value.links().next().is_none()
        && links::is_pdf(&value.text())
    {
        value = Cell::linked("", &value.text());
    }
    fields.push(Field::keyed(key, value));
    for (inner, child) in node.items().iter().flat_map(Node::pairs) {
        let goes_with_it = match meaning(inner, options) {
            _ if inner == "venue" => own == Some(Meaning::Paper),
            Some(Meaning::Affiliation) => own == Some(Meaning::Presenter),
            Some(Meaning::Authors | Meaning::Venue | Meaning::Slides | Meaning::Recording) => {
                matches!(own, Some(Meaning::Paper | Meaning::Presenter))
            }
            _ => false,
        };
        if goes_with_it {
            fields.push(Field::keyed(inner, cell(child)));
        }
    }
}

/// A value as a cell. A list has a line for each item, and a map is its name, linked to its address.
pub fn cell(node: &Node) -> Cell {
    match &node.value {
        // Its old site put the value into HTML as it was, so people wrote "&eacute;".
        Value::Text(text) if !text.contains('<') && !text.contains("://") => {
            Cell::typed(&html_escape::decode_html_entities(&unwrapped(text)))
        }
        Value::Text(text) if text.contains("<!--") || text.contains("</") => {
            Cell::typed(&unwrapped(&hidden::blanked(text, 0, false)))
        }
        Value::Text(text) => Cell::typed(&unwrapped(text)),
        Value::List(items) => {
            let mut all = Cell::default();
            for item in items {
                all.append_line(&cell(item));
            }
            all
        }
        Value::Map(_) => map_cell(node),
    }
}

/// For `{title: Tides, url: …}`, or with an identifier in place of the address.
fn map_cell(node: &Node) -> Cell {
    let name = match name_in(node) {
        Some(name) => squeeze(name),
        None => name_in_parts(node),
    };
    match address_in(node) {
        Some(address) if is_identifier(address) => Cell::typed(&format!("{name} {address}")),
        Some(address) => Cell::linked(&name, address),
        None => Cell::typed(&name),
    }
}

/// "10.1234/tides", "2101.00011" or "arXiv:2101.00011", unlike "ida.html".
fn is_identifier(address: &str) -> bool {
    let is_number = address.starts_with(char::is_numeric) && !links::is_pdf(address);
    address.starts_with("10.") || !address.contains('/') && (is_number || address.contains(':'))
}

/// The first value of a map whose key speaks of a link or a file.
fn address_in(node: &Node) -> Option<&str> {
    for (key, value) in node.pairs() {
        let is_address = words::LINK.is_in(&vocabulary::folded(key)) || is_among(key, "path file");
        if is_address && let Some(address) = value.text() {
            return Some(address);
        }
    }
    None
}

/// The words that stand for a whole map.
fn name_in(node: &Node) -> Option<&str> {
    ["name", "title", "paper", "label", "text", "type"].iter().find_map(|key| node.get(key)?.text())
}

/// For `{first: Ida, last: Marn}`.
fn name_in_parts(node: &Node) -> String {
    let mut name = String::new();
    for part in [GIVEN, FAMILY] {
        for (_, value) in node.pairs().iter().filter(|(key, _)| is_key_of(part, key)) {
            name += &format!(" {}", value.text().unwrap_or_default());
        }
    }
    squeeze(&name)
}

fn is_key_of(part: &str, key: &str) -> bool {
    is_among(vocabulary::folded(key).trim_end_matches("name").trim(), part) || is_among(key, part)
}

pub fn is_part_of_name(key: &str) -> bool {
    key.to_lowercase().ends_with("name") && (is_key_of(GIVEN, key) || is_key_of(FAMILY, key))
}

/// The one field that an entry's own `first_name` and `last_name` give.
pub fn whole_name(node: &Node) -> Option<Field> {
    if !node.pairs().iter().any(|(key, _)| is_part_of_name(key)) {
        return None;
    }
    let name = filled(&name_in_parts(node))?;
    Some(Field::keyed("person", Cell::typed(&name)))
}

/// A long text was broken into lines to fit the editor. Only its paragraphs mean something.
fn unwrapped(text: &str) -> String {
    // A break after 50 characters or more, before anything but a bullet or an empty line.
    pattern!(r"([^\n]{50})\n *([^\n *-])").replace_all(text.trim(), "$1 $2").into_owned()
}
