//! A file for each session: a post of Jekyll, Hugo or Quarto, or minutes under a dated name.

use super::{data, date_lines, dated_names};
use crate::model::Shape;
use crate::phrase::dates;
use crate::read::data::node::Node;
use crate::read::input::{Options, is_home_page};
use crate::read::schedule::cell::Cell;
use crate::read::schedule::listing::{Entry, Field, Label, Line, Listing};
use crate::read::schedule::parsed::{Parsed, Syntax};
use crate::read::schedule::{date_in_line, keys, titles, words};
use crate::text::{fold, is_among, pattern, vocabulary};

/// How far down a page its own date is looked for.
const TOP: usize = 8;

pub fn extract(page: &Parsed, options: &Options) -> Vec<Listing> {
    let is_home = is_home_page(page.name);
    let named = dated_names::read(page.name);
    // A text or a web page in a dated folder may be any file that the session needed.
    let own_name = page.name.rsplit('/').next().unwrap_or_default();
    let is_stray = match page.syntax {
        Syntax::PlainText => dated_names::read(own_name).is_none(),
        Syntax::Html => {
            named.is_some()
                && page.body_start == 0
                && dated_names::read(own_name).is_none()
                && !own_name.starts_with("index.")
        }
        _ => false,
    };
    if is_home || is_stray || page.is_note || page.lines.is_empty() && page.body_start == 0 {
        return Vec::new();
    }
    let mut fields = Vec::new();
    let mut headings = Vec::new();
    for (key, node) in page.data.pairs() {
        match key.to_lowercase().as_str() {
            "date" => fields.push(Field { label: Label::Posted, value: data::cell(node) }),
            "title" => add_title(data::cell(node), &mut fields),
            "tags" | "categories" | "category" => {
                fields.push(Field::keyed(key, topics(node, &mut headings)))
            }
            "layout" | "type" => headings.push(data::cell(node).text()),
            _ => data::add_fields(key, node, &mut fields, options),
        }
    }
    let mut body = page.lines.clone();
    if body.first().is_some_and(|line| is_title(line, page, options)) {
        let heading = body.remove(0);
        if page.front.get("title").is_none() {
            add_title(heading.cell, &mut fields);
        }
    }
    let dated: Vec<usize> =
        (0..body.len()).filter(|at| date_lines::alone(&body[*at]).is_some()).collect();
    if let [at @ 0..3] = dated[..]
        && !date_lines::is_labelled(&body[at], options)
    {
        fields.extend(
            date_lines::alone(&body.remove(at))
                .map(|dated| Field { label: Label::Date, value: dated.date }),
        );
    }
    if named.is_some() || page.front.get("date").is_some() {
        fields.extend(announced_date(&fields, &body, options));
    }
    let has_own_date =
        fields.iter().any(|field| matches!(field.label, Label::Posted) && !field.value.is_empty());
    if let Some(named) = named {
        fields.push(Field { label: Label::FileName, value: Cell::plain(&named.title) });
        if !has_own_date {
            fields.push(Field { label: Label::Posted, value: Cell::plain(&named.date) });
        }
    } else if !has_own_date && !states_date(&fields, &body, page, options) {
        return Vec::new();
    }
    let entry = Entry { line: 1, span: 0..usize::MAX, term: String::new(), fields, body };
    vec![Listing::new(Shape::Post, vec![headings.join(" ")], vec![entry])]
}

/// The date in an opening such as "On Monday 12 January at 4pm, Ida Marn will present …".
fn announced_date(fields: &[Field], body: &[Line], options: &Options) -> Option<Field> {
    if fields.iter().any(|field| matches!(field.label, Label::Date))
        || body.iter().any(|line| date_lines::is_labelled(line, options))
    {
        return None;
    }
    let announces = pattern!(
        r"(?i)\b(?:will (?:be )?(?:present|lead|discuss|meet|read)|next (?:meeting|session) (?:is|will))"
    );
    let first = body.first().filter(|line| announces.is_match(&line.cell.text()))?;
    let dated = date_in_line::anywhere(&first.cell)?;
    let is_in_link = first.cell.links().any(|(text, _)| dates::find(text).is_some());
    (keys::holds_date(&dated.date.text()) && !is_in_link)
        .then_some(Field { label: Label::Date, value: dated.date })
}

fn states_date(fields: &[Field], body: &[Line], page: &Parsed, options: &Options) -> bool {
    fields.iter().any(|field| matches!(field.label, Label::Date))
        || data::has_date(&page.data, options)
        || body.iter().take(TOP).any(|line| date_lines::is_labelled(line, options))
}

/// Whether a page's first line is its title, and not the first of its parts.
fn is_title(line: &Line, page: &Parsed, options: &Options) -> bool {
    match page.front.get("title") {
        Some(title) => {
            line.level().is_some() && fold::words(title) == fold::words(&line.cell.text())
        }
        None => line.level().is_some() && date_lines::label_of(line, options).is_none(),
    }
}

/// A title such as "March 17: Tides" states the date too.
fn add_title(title: Cell, fields: &mut Vec<Field>) {
    let dated = date_in_line::leading(&title).or_else(|| date_in_line::trailing(&title));
    match dated.or_else(|| {
        date_in_line::anywhere(&title).filter(|dated| titles::is_generic(&dated.rest.text()))
    }) {
        Some(dated) => fields.append(&mut date_lines::fields(dated)),
        None => fields.push(Field { label: Label::Title, value: title }),
    }
}

/// A post's tags, without those that only say what kind of post it is. Those go into `kinds`.
fn topics(node: &Node, kinds: &mut Vec<String>) -> Cell {
    let tags: Vec<&str> = match node.text() {
        Some(list) if list.contains(',') => list.split(',').collect(),
        // Jekyll parts them by spaces.
        Some(list) => list.split(' ').collect(),
        None => node.items().iter().filter_map(Node::text).collect(),
    };
    let mut topics = Vec::new();
    for tag in tags {
        let folded = vocabulary::folded(tag);
        let is_kind = folded.split(' ').all(|word| {
            words::MEETINGS.has(word)
                || words::NOT_MEETINGS.has(word)
                || is_among(word, "journal article blog post posts group jekyll update")
        });
        if is_kind {
            kinds.push(tag.to_owned());
        } else {
            topics.push(tag);
        }
    }
    Cell::plain(&topics.join("\n"))
}
