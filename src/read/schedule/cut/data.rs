//! Lists in YAML, JSON, TOML, scripts and front matter: each map with a date is an entry.

use std::collections::BTreeMap;

use super::data_fields::{add_fields, cell, is_part_of_name, meaning, whole_name};
use crate::model::Shape;
use crate::phrase::dates;
use crate::read::data::node::{Node, Value};
use crate::read::input::Options;
use crate::read::meaning::Meaning;
use crate::read::schedule::listing::{Entry, Field, Label, Line, Listing};
use crate::read::schedule::meanings::{labels, words};
use crate::read::schedule::syntax::cell::Cell;
use crate::read::schedule::syntax::parsed::Parsed;
use crate::read::schedule::values::{keys, titles};
use crate::read::schedule::when::{date_in_line, date_order, rhythm, years};
use crate::text::{fold, is_among, listed, pattern, vocabulary};

/// In a list without keys, a text with this many bytes is prose, though it starts with a date.
const PROSE_BYTES: usize = 80;

/// What a value stands under.
#[derive(Clone, Default)]
struct Above {
    /// The keys, the nearest first.
    keys: Vec<String>,
    /// The nearest key or value that names a year.
    term: String,
}

pub fn extract(file: &Parsed, options: &Options) -> Vec<Listing> {
    let mut listings = Vec::new();
    let is_front_matter = file.body_start > 0;
    if !is_front_matter && is_entry(&file.data, options) {
        // A file for each session.
        let entries = entries_of(&file.data, None, &Above::default(), options);
        return vec![Listing::new(Shape::Post, Vec::new(), entries)];
    }
    walk(&file.data, &Above::default(), &mut listings, options);
    listings
}

/// Adds a listing of the node's own entries, after the listings that stand deeper in it.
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
                let empty = Node { line: item.line, ..Node::default() };
                entries.append(&mut entries_of(&empty, item.text(), &above, options));
            } else {
                walk(item, &above, listings, options);
            }
        }
    }
    if !entries.is_empty() {
        rename_years_of_papers(&mut entries);
        listings.push(Listing::new(Shape::Data, above.keys, entries));
    }
}

/// Among weekly entries, a `year` that keeps changing is the paper's, and does not complete the date.
fn rename_years_of_papers(entries: &mut [Entry]) {
    let is_year = |label: &Label| matches!(label, Label::Key(key) if is_among(key, "year"));
    if !entries.iter().flat_map(|entry| &entry.fields).any(|field| is_year(&field.label)) {
        return;
    }
    let mut years = Vec::new();
    let mut year_labels = Vec::new();
    let mut days = Vec::new();
    for Field { label, value } in entries.iter_mut().flat_map(|entry| &mut entry.fields) {
        if is_year(label) {
            years.extend(dates::year_in(&value.text()));
            year_labels.push(label);
        } else if value.text().len() < PROSE_BYTES && keys::holds_date(&value.text()) {
            days.push(value.text());
        }
    }
    if rhythm::changes_often(&years) && date_order::are_weeks_apart(&days) {
        for label in year_labels {
            *label = Label::Key("publication year".to_owned());
        }
    }
}

/// `["Ida Marn", "March 17, 4pm", "Tides"]`: its other values are read as lines under the date.
fn without_keys(node: &Node, above: &Above) -> Option<Entry> {
    let Value::List(items) = &node.value else { return None };
    let mut entry = Entry { line: node.line, term: above.term.clone(), ..Entry::default() };
    for item in items {
        let Value::Text(text) = &item.value else { return None };
        let cell = cell(item);
        if let Some(dated) = date_in_line::leading(&cell)
            && keys::holds_date(text)
            && text.len() < PROSE_BYTES
        {
            let is_second_date = !entry.fields.is_empty();
            if is_second_date {
                return None;
            }
            entry.fields.push(Field { label: Label::Date, value: dated.date });
            entry.fields.push(Field::keyed("where", titles::without_brackets(&dated.rest)));
        } else {
            let markdown = cell.to_markdown();
            entry.body.push(Line { markdown, cell, starts_block: true, ..Line::default() });
        }
    }
    if entry.fields.is_empty() || entry.body.is_empty() { None } else { Some(entry) }
}

/// Whether a key or an item is a date and nothing else.
fn is_date(text: &str) -> bool {
    keys::holds_date(text)
        && date_in_line::leading(&Cell::plain(text)).is_some_and(|dated| dated.rest.is_empty())
}

fn is_entry(node: &Node, options: &Options) -> bool {
    has_date(node, options) && !holds_entries(node, options)
}

/// Whether a map has a date under a key that means one, or that may.
pub fn has_date(node: &Node, options: &Options) -> bool {
    has_labelled_date(node, options) || other_date(node, options).is_some()
}

fn has_labelled_date(node: &Node, options: &Options) -> bool {
    node.pairs().iter().any(|(key, value)| {
        let text = value.text().unwrap_or_default();
        if keys::is_timing(key) {
            keys::holds_date(text)
        } else {
            meaning(key, options) == Some(Meaning::Date) && dates::find(text).is_some()
        }
    })
}

/// The date of a map that has none under a known key: in `month` and `day`, or under a key such as
/// `date_iso`. Beside a speaker, any key will do.
pub fn other_date(node: &Node, options: &Options) -> Option<Field> {
    if has_labelled_date(node, options) {
        return None;
    }
    let [year, month, day] = ["year", "month", "day"].map(|key| node.get(key).and_then(Node::text));
    if let (Some(month), Some(day)) = (month, day) {
        let month = dates::month(month).or(month.parse().ok())?;
        let year = year.map(|year| format!("{year}年")).unwrap_or_default();
        return Some(Field {
            label: Label::Date,
            value: Cell::plain(&format!("{year}{month}月{day}日")),
        });
    }
    let has_speaker = node.pairs().iter().any(|(key, _)| labels::says_speaker(key));
    for (key, value) in node.pairs() {
        let Some(text) = value.text().filter(|text| text.len() < PROSE_BYTES) else { continue };
        let may_be_date = match labels::of_header(key, options) {
            Some(meaning) => meaning.value == Meaning::Date,
            None => has_speaker && !words::MACHINERY.is_in(&vocabulary::folded(key)),
        };
        if may_be_date
            && dates::find(text).is_some_and(|date| date.year.is_some() && date.span.start == 0)
        {
            return Some(Field { label: Label::Date, value: Cell::plain(text) });
        }
    }
    None
}

/// Whether a map is a term with sessions below it, even if it has a date of its own.
fn holds_entries(node: &Node, options: &Options) -> bool {
    // Below a stated day, the date in `file: 2027-01-12-tides.pdf` starts no other session.
    let is_dated = if has_labelled_date(node, options) { has_labelled_date } else { has_date };
    node.pairs().iter().any(|(key, child)| {
        let is_list =
            matches!(child.value, Value::List(_)) && meaning(key, options) != Some(Meaning::Paper);
        is_list && child.items().iter().any(|item| is_dated(item, options))
    })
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
    let mut talk_list = None;
    for (key, child) in node.pairs() {
        if lists_talks(key, child, options) {
            talk_list = Some(child);
            break;
        }
    }
    let no_talk = [Node { line: node.line, value: Value::Map(Vec::new()) }];
    let talks = talk_list.map_or(&no_talk[..], Node::items);
    let term = own_term(node).unwrap_or(&above.term);
    let mut entries = Vec::new();
    for talk in talks {
        let mut fields = Vec::new();
        if let Some(date) = date {
            fields.push(Field { label: Label::Date, value: Cell::plain(date) });
        }
        fields.extend(other_date(node, options));
        fields.extend(whole_name(node));
        if node.text().is_some() {
            fields.push(Field { label: Label::Headline, value: cell(node) });
        }
        let author = only_author(talk, options);
        for (key, value) in node.pairs().iter().chain(talk.pairs()) {
            let is_talk_list = talk_list.is_some_and(|list| std::ptr::eq(list, value));
            let is_speaker = author.is_some_and(|own| std::ptr::eq(own, value));
            if !is_talk_list && !is_speaker && !is_part_of_name(key) {
                add_fields(key, value, &mut fields, options);
            }
        }
        if let Some(author) = author {
            add_fields("speaker", author, &mut fields, options);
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

/// A talk that names no presenter and no paper is given by its author, if it has only one.
fn only_author<'a>(talk: &'a Node, options: &Options) -> Option<&'a Node> {
    if [Meaning::Presenter, Meaning::Paper].iter().any(|other| has_key(talk, *other, options)) {
        return None;
    }
    let (_, authors) =
        talk.pairs().iter().find(|(key, _)| meaning(key, options) == Some(Meaning::Authors))?;
    let names = cell(authors).lines();
    let is_one = !names.contains([',', ';', '&', '\n'])
        && !names.contains(" and ")
        && !names.contains(" et al");
    is_one.then_some(authors)
}

/// The term that an entry states itself, if that names a year.
fn own_term(node: &Node) -> Option<&str> {
    let term = ["term", "semester", "quarter"].iter().find_map(|key| node.get(key)?.text());
    term.filter(|term| years::of_term(term).is_some())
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
    if talks.is_empty() || !talks.values().all(|talk| is_whole_talk(talk)) {
        return vec![fields];
    }
    talks.into_values().map(|talk| [shared.clone(), talk].concat()).collect()
}

/// Whether the fields of one number are a speaker and something more.
fn is_whole_talk(fields: &[Field]) -> bool {
    let has_speaker = fields
        .iter()
        .any(|field| matches!(&field.label, Label::Key(key) if labels::says_speaker(key)));
    has_speaker && fields.len() >= 2
}

/// Whether a value is a list of talks: it is called so, or its maps each have a presenter and a subject.
fn lists_talks(key: &str, node: &Node, options: &Options) -> bool {
    let is_of_people =
        meaning(key, options) == Some(Meaning::Presenter) || is_among(key, "members");
    for item in node.items() {
        let has_person = has_key(item, Meaning::Presenter, options)
            || is_of_people && item.get("name").is_some();
        if (has_person || is_among(key, "talks presentations")) && has_subject(item, options) {
            return true;
        }
    }
    false
}

/// Whether a map names a paper or a talk.
fn has_subject(node: &Node, options: &Options) -> bool {
    has_key(node, Meaning::Paper, options)
        || has_key(node, Meaning::Title, options)
            && !node.get("title").and_then(Node::text).is_some_and(is_job)
}

/// Whether one of a map's keys has this meaning.
fn has_key(node: &Node, wanted: Meaning, options: &Options) -> bool {
    node.pairs().iter().any(|(key, _)| meaning(key, options) == Some(wanted))
}

/// A speaker's own `title` is no talk's.
fn is_job(title: &str) -> bool {
    listed!("people.posts").is_in(&fold::words(title))
}
