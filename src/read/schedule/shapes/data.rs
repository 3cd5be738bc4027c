//! Lists in YAML, JSON, TOML, scripts and front matter: each map with a date is an entry.

use std::collections::BTreeMap;

use crate::config::Column;
use crate::ident::links;
use crate::model::Shape;
use crate::phrase::dates;
use crate::read::data::node::{Node, Value};
use crate::read::input::Options;
use crate::read::schedule::cell::Cell;
use crate::read::schedule::listing::{Entry, Field, Label, Line, Listing};
use crate::read::schedule::parsed::Parsed;
use crate::read::schedule::{date_in_line, keys, labels, titles, words, years};
use crate::text::{is_among, pattern, squeeze, vocabulary};

/// What a value stands under.
#[derive(Clone, Default)]
struct Above {
    /// The keys, the nearest first.
    keys: Vec<String>,
    term: String,
}

pub fn extract(file: &Parsed, options: &Options) -> Vec<Listing> {
    let mut listings = Vec::new();
    let is_front_matter = file.body_start > 0;
    if !is_front_matter && has_date(&file.data, options) && !holds_entries(&file.data, options) {
        // A file for each session.
        let entries = entries_of(&file.data, None, &Above::default(), options);
        return vec![Listing::new(Shape::Post, Vec::new(), entries)];
    }
    walk(&file.data, &Above::default(), &mut listings, options);
    listings
}

fn walk(node: &Node, above: &Above, listings: &mut Vec<Listing>, options: &Options) {
    let mut above = above.clone();
    let mut entries = Vec::new();
    if let Some(term) = term_in(node) {
        above.term = term;
    }
    for (key, child) in node.pairs() {
        let mut below = above.clone();
        below.keys.insert(0, key.clone());
        if is_date(key) {
            for item in child.items() {
                entries.append(&mut entries_of(item, Some(key), &above, options));
            }
        } else if is_entry(child, options) {
            entries.append(&mut entries_of(child, None, &below, options));
        } else {
            if years::starts_term(&vocabulary::folded(key), "") {
                below.term.clone_from(key);
            }
            walk(child, &below, listings, options);
        }
    }
    if let Value::List(items) = &node.value {
        let is_listing = items.iter().any(|item| is_entry(item, options));
        for item in items {
            if is_listing && !item.pairs().is_empty() && !holds_entries(item, options) {
                entries.append(&mut entries_of(item, None, &above, options));
            } else if let Some(entry) = without_keys(item, &above) {
                entries.push(entry);
            } else if items.len() > 1 && item.text().is_some_and(is_date) {
                entries.append(&mut entries_of(
                    &Node { line: item.line, ..Node::default() },
                    item.text(),
                    &above,
                    options,
                ));
            } else {
                walk(item, &above, listings, options);
            }
        }
    }
    if !entries.is_empty() {
        listings.push(Listing::new(Shape::Data, above.keys, entries));
    }
}

/// `["Ida Marn", "March 17, 4pm", "Tides"]`: its other values are read as lines under the date.
fn without_keys(node: &Node, above: &Above) -> Option<Entry> {
    let Value::List(items) = &node.value else { return None };
    let mut entry = Entry { line: node.line, term: above.term.clone(), ..Entry::default() };
    for item in items {
        let Value::Text(text) = &item.value else { return None };
        let cell = cell(item);
        match date_in_line::leading(&cell).filter(|_| keys::holds_date(text) && text.len() < 80) {
            Some(_) if !entry.fields.is_empty() => return None,
            Some(dated) => {
                entry.fields.push(Field { label: Label::Date, value: dated.date });
                entry.fields.push(Field::keyed("where", titles::without_brackets(&dated.rest)));
            }
            None => entry.body.push(Line {
                markdown: cell.to_markdown(),
                cell,
                starts_block: true,
                ..Line::default()
            }),
        }
    }
    (!entry.fields.is_empty() && !entry.body.is_empty()).then_some(entry)
}

/// Whether a key or an item is a date and nothing else.
fn is_date(text: &str) -> bool {
    keys::holds_date(text)
        && date_in_line::leading(&Cell::plain(text)).is_some_and(|dated| dated.rest.is_empty())
}

fn is_entry(node: &Node, options: &Options) -> bool {
    has_date(node, options) && !holds_entries(node, options)
}

/// Whether a map has a date under a key that means one.
pub fn has_date(node: &Node, options: &Options) -> bool {
    node.pairs().iter().any(|(key, value)| {
        let text = value.text().unwrap_or_default();
        if keys::is_timing(key) {
            keys::holds_date(text)
        } else {
            meaning(key, options) == Some(Column::Date) && dates::find(text).is_some()
        }
    })
}

/// Whether a map is a term with sessions below it, even if it has a date of its own.
fn holds_entries(node: &Node, options: &Options) -> bool {
    node.pairs().iter().any(|(key, child)| {
        let is_list =
            matches!(child.value, Value::List(_)) && meaning(key, options) != Some(Column::Paper);
        is_list && child.items().iter().any(|item| has_date(item, options))
    })
}

fn meaning(key: &str, options: &Options) -> Option<Column> {
    labels::of_key(key, options).map(|meaning| meaning.value)
}

/// "Fall 2025", from a map's `term`, or its `semester` and `year`.
fn term_in(node: &Node) -> Option<String> {
    let mut words = Vec::new();
    for (key, value) in node.pairs() {
        if is_among(key, "term semester quarter season year name title label") {
            words.extend(value.text());
        }
    }
    Some(words.join(" ")).filter(|term| years::of_term(term).is_some())
}

/// One entry, or one for each talk where a day lists several. `date` is the key that it stands under.
fn entries_of(node: &Node, date: Option<&str>, above: &Above, options: &Options) -> Vec<Entry> {
    let talks = node.pairs().iter().find(|(key, child)| lists_talks(key, child, options));
    let own_term = ["term", "semester", "quarter"].iter().find_map(|key| node.get(key)?.text());
    let term = own_term.filter(|term| years::of_term(term).is_some()).unwrap_or(&above.term);
    let no_talk = [Node { line: node.line, value: Value::Map(Vec::new()) }];
    let mut entries = Vec::new();
    for talk in talks.map_or(&no_talk[..], |(_, talks)| talks.items()) {
        let mut fields = Vec::new();
        fields.extend(date.map(|date| Field { label: Label::Date, value: Cell::plain(date) }));
        if node.text().is_some() {
            fields.push(Field { label: Label::Headline, value: cell(node) });
        }
        for (key, value) in node.pairs().iter().chain(talk.pairs()) {
            if talks.is_none_or(|(_, talks)| !std::ptr::eq(talks, value)) {
                add_fields(key, value, &mut fields, options);
            }
        }
        for fields in by_number(fields) {
            entries.push(Entry {
                line: talk.line,
                term: term.to_owned(),
                fields,
                ..Entry::default()
            });
        }
    }
    entries
}

/// `speaker1`, `title1`, `speaker2` and `title2` are two talks. Keys without a number hold for both.
fn by_number(fields: Vec<Field>) -> Vec<Vec<Field>> {
    let mut shared = Vec::new();
    let mut talks: BTreeMap<String, Vec<Field>> = BTreeMap::new();
    for field in &fields {
        let Label::Key(key) = &field.label else {
            shared.push(field.clone());
            continue;
        };
        match pattern!(r"^(.*\p{L})[_-]?([0-9])$").captures(key) {
            Some(found) => talks
                .entry(found[2].to_owned())
                .or_default()
                .push(Field::keyed(&found[1], field.value.clone())),
            None => shared.push(field.clone()),
        }
    }
    talks.retain(|_, talk| talk.iter().any(|field| !field.value.is_empty()));
    let is_whole = |talk: &Vec<Field>| {
        talk.len() >= 2
            && talk
                .iter()
                .any(|field| matches!(&field.label, Label::Key(key) if labels::says_speaker(key)))
    };
    if talks.is_empty() || !talks.values().all(is_whole) {
        return vec![fields];
    }
    talks.into_values().map(|talk| [shared.clone(), talk].concat()).collect()
}

/// Whether a value is a list of maps that each have a presenter and a subject of their own.
fn lists_talks(key: &str, node: &Node, options: &Options) -> bool {
    let is_of_people = matches!(meaning(key, options), Some(Column::Presenter))
        || is_among(key, "members talks presentations");
    let has = |item: &Node, wanted: &[Column]| {
        item.pairs()
            .iter()
            .any(|(key, _)| meaning(key, options).is_some_and(|column| wanted.contains(&column)))
    };
    node.items().iter().any(|item| {
        let has_person =
            has(item, &[Column::Presenter]) || is_of_people && item.get("name").is_some();
        let has_subject = has(item, &[Column::Paper])
            || has(item, &[Column::Title])
                && !item.get("title").and_then(Node::text).is_some_and(is_job);
        has_person && has_subject
    })
}

/// A speaker's own `title` is no talk's.
fn is_job(title: &str) -> bool {
    pattern!(r"(?i)\b(?:prof|professor|dr|mr|ms|ph\.?d|postdoc\w*|student|candidate|scientist|engineer|researcher|director|lecturer|fellow|founder|ceo|cto)\b").is_match(title)
}

/// The fields that one key gives. A map under it gives its own keys too: `speaker: {name, affiliation}`.
pub fn add_fields(key: &str, node: &Node, fields: &mut Vec<Field>, options: &Options) {
    let own = meaning(key, options);
    let is_wrapper = !node.pairs().is_empty()
        && (own == Some(Column::Title)
            || words::MEETINGS.has(&vocabulary::folded(key)) && own.is_none());
    let is_by_kind = !node.pairs().is_empty()
        && matches!(own, Some(Column::Link | Column::Notes))
        && name_in(node).is_none();
    if is_wrapper || is_by_kind {
        for (key, child) in node.pairs() {
            fields.push(Field::keyed(key, cell(child)));
        }
        return;
    }
    let mut value = cell(node);
    // `slides: assets/tides.pdf` is a link, though it does not look like one.
    if matches!(own, Some(Column::Link | Column::Paper))
        && value.links().next().is_none()
        && links::is_pdf(&value.text())
    {
        value = Cell::linked("", &value.text());
    }
    fields.push(Field::keyed(key, value));
    for (inner, child) in node.items().iter().flat_map(Node::pairs) {
        let goes_with_it = match meaning(inner, options) {
            _ if inner == "venue" => own == Some(Column::Paper),
            Some(Column::Affiliation) => own == Some(Column::Presenter),
            Some(Column::Authors | Column::Venue | Column::Slides | Column::Recording) => {
                matches!(own, Some(Column::Paper | Column::Presenter))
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
        Value::Text(text) => Cell::typed(&unwrapped(text)),
        Value::List(items) => {
            let mut all = Cell::default();
            for item in items {
                all.append_line(&cell(item));
            }
            all
        }
        Value::Map(pairs) => {
            let name = name_in(node).map_or_else(|| name_in_parts(node), squeeze);
            let is_address = |key: &str| {
                words::LINK.is_in(&vocabulary::folded(key)) || is_among(key, "path file")
            };
            match pairs.iter().find_map(|(key, value)| value.text().filter(|_| is_address(key))) {
                Some(address) if address.contains('/') && !address.starts_with("10.") => {
                    Cell::linked(&name, address)
                }
                Some(identifier) => Cell::typed(&format!("{name} {identifier}")),
                None => Cell::typed(&name),
            }
        }
    }
}

fn name_in(node: &Node) -> Option<&str> {
    ["name", "title", "paper", "label", "text", "type"].iter().find_map(|key| node.get(key)?.text())
}

/// For `{first: Ida, last: Marn}`.
fn name_in_parts(node: &Node) -> String {
    let mut name = String::new();
    for part in ["first given", "last family surname"] {
        for (key, value) in node.pairs() {
            if is_among(vocabulary::folded(key).trim_end_matches("name").trim(), part)
                || is_among(key, part)
            {
                name += &format!(" {}", value.text().unwrap_or_default());
            }
        }
    }
    squeeze(&name)
}

/// A long text was broken into lines to fit the editor. Only its paragraphs mean something.
fn unwrapped(text: &str) -> String {
    pattern!(r"([^\n]{50})\n *([^\n *-])").replace_all(text.trim(), "$1 $2").into_owned()
}
