//! A file for each session: a post of Jekyll, Hugo or Quarto, or minutes under a dated name.

use super::{data, data_fields, date_lines};
use crate::markup::dialects;
use crate::model::Shape;
use crate::phrase::dates;
use crate::read::data::node::Node;
use crate::read::input::{Options, is_home_page};
use crate::read::schedule::listing::{Entry, Field, Label, Line, Listing};
use crate::read::schedule::meanings::words;
use crate::read::schedule::syntax::cell::Cell;
use crate::read::schedule::syntax::parsed::{Parsed, Syntax};
use crate::read::schedule::values::{keys, labelled_lines, titles};
use crate::read::schedule::when::date_in_line::{self, DatedLine};
use crate::read::schedule::when::dated_names;
use crate::text::{fold, is_among, listed, vocabulary};

/// How far down a page its own date is looked for.
const TOP: usize = 8;

/// Among how many of the first lines a date without a label may stand.
const OPENING: usize = 3;

pub fn extract(page: &Parsed, options: &Options) -> Vec<Listing> {
    let named = dated_names::read(page.name);
    let is_empty = page.lines.is_empty() && page.body_start == 0;
    if is_home_page(page.name) || is_stray(page, named.is_some()) || page.is_note || is_empty {
        return Vec::new();
    }
    let mut kinds = Vec::new();
    let mut fields = front_matter_fields(page, &mut kinds, options);
    let mut body = page.lines.clone();
    if body.first().is_some_and(|line| is_title(line, page, options)) {
        let heading = body.remove(0);
        if page.front.get("title").is_none() {
            add_title(heading.cell, &mut fields);
        }
    }
    if let Some(date) = take_date_line(&mut body, options) {
        fields.push(date);
    }
    let is_dated = named.is_some() || page.front.get("date").is_some();
    if is_dated && let Some(date) = announced_date(&fields, &body, options) {
        fields.push(date);
    }
    let has_own_date =
        fields.iter().any(|field| matches!(field.label, Label::Posted) && !field.value.is_empty());
    if let Some(named) = named {
        fields.push(Field { label: Label::FileName, value: Cell::plain(&named.title) });
        let label = if has_own_date { Label::Mention("path".to_owned()) } else { Label::Posted };
        fields.push(Field { label, value: Cell::plain(&named.date) });
    } else if !has_own_date && !states_date(&fields, &body, page, options) {
        return Vec::new();
    }
    fields.extend(first_mention(&fields, &body));
    let entry = Entry { line: 1, span: 0..usize::MAX, fields, body, ..Entry::default() };
    vec![Listing::new(Shape::Post, vec![kinds.join(" ")], vec![entry])]
}

/// A text or a web page in a dated folder may be any file that the session needed.
fn is_stray(page: &Parsed, has_dated_path: bool) -> bool {
    let own_name = page.name.rsplit('/').next().unwrap_or_default();
    match page.syntax {
        Syntax::PlainText => dated_names::read(own_name).is_none(),
        Syntax::Html => {
            let is_post = page.body_start > 0 || own_name.starts_with("index.");
            has_dated_path && !is_post && dated_names::read(own_name).is_none()
        }
        _ => false,
    }
}

/// Words that say what kind of post it is, such as its layout, go into `kinds`.
fn front_matter_fields(page: &Parsed, kinds: &mut Vec<String>, options: &Options) -> Vec<Field> {
    let mut fields = Vec::from_iter(data::other_date(&page.data, options));
    for (key, node) in page.data.pairs() {
        match key.to_lowercase().as_str() {
            "date" => {
                // MkDocs has `date: {created, updated}`.
                let day = node.get("created").unwrap_or(node);
                fields.push(Field { label: Label::Posted, value: data_fields::cell(day) });
            }
            "title" => {
                let mut title = data_fields::cell(node);
                for part in &mut title.parts {
                    part.text = dialects::with_emojis(&part.text, true).into_owned();
                }
                add_title(title, &mut fields);
            }
            "tags" | "categories" | "category" => {
                fields.push(Field::keyed(key, topics(node, kinds)))
            }
            // Zola and Hugo want a page's own keys under these.
            "extra" | "params" | "taxonomies" => {
                for (key, node) in node.pairs() {
                    data_fields::add_fields(key, node, &mut fields, options);
                }
            }
            "layout" | "type" => kinds.push(data_fields::cell(node).text()),
            _ => data_fields::add_fields(key, node, &mut fields, options),
        }
    }
    fields
}

/// Takes out a line near the top that is only a date, if the post has no other such line.
fn take_date_line(body: &mut Vec<Line>, options: &Options) -> Option<Field> {
    let dated: Vec<usize> =
        (0..body.len()).filter(|at| date_lines::alone(&body[*at]).is_some()).collect();
    let [at] = dated[..] else { return None };
    if at >= OPENING || date_lines::is_labelled(&body[at], options) {
        return None;
    }
    let line = body.remove(at);
    Some(Field { label: Label::Date, value: date_lines::alone(&line)?.date })
}

/// The date in an opening such as "On Monday 12 January at 4pm, Ida Marn will present …".
fn announced_date(fields: &[Field], body: &[Line], options: &Options) -> Option<Field> {
    if fields.iter().any(|field| matches!(field.label, Label::Date))
        || body.iter().any(|line| date_lines::is_labelled(line, options))
    {
        return None;
    }
    let announces = listed!("posts.announcing");
    let first = body.first().filter(|line| announces.is_in(&fold::words(&line.cell.text())))?;
    let dated = date_in_line::anywhere(&first.cell)?;
    let is_in_link = first.cell.links().any(|(text, _)| dates::find(text).is_some());
    (keys::holds_date(&dated.date.text()) && !is_in_link)
        .then_some(Field { label: Label::Date, value: dated.date })
}

/// Whether a page says when the meeting is: in its title, its front matter or its first lines.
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
        None => line.level().is_some() && labelled_lines::label_of(line, options).is_none(),
    }
}

/// A title such as "March 17: Tides" states the date too.
fn add_title(title: Cell, fields: &mut Vec<Field>) {
    match dated_title(&title) {
        Some(dated) => fields.append(&mut date_lines::fields(dated)),
        None => fields.push(Field { label: Label::Title, value: title }),
    }
}

/// A date in the middle counts only beside generic words, as in "Minutes of the March 17 meeting".
fn dated_title(title: &Cell) -> Option<DatedLine> {
    if let Some(dated) = date_in_line::leading(title).or_else(|| date_in_line::trailing(title)) {
        return Some(dated);
    }
    date_in_line::anywhere(title).filter(|dated| titles::is_generic(&dated.rest.text()))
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

/// The first date in a post's title, its description or its opening lines.
fn first_mention(fields: &[Field], body: &[Line]) -> Option<Field> {
    let keyed = fields.iter().filter(|field| match &field.label {
        Label::Key(key) => is_among(key, "description excerpt summary"),
        label => matches!(label, Label::Title),
    });
    let cells = keyed.map(|field| &field.value).chain(body.iter().take(TOP).map(|line| &line.cell));
    let dated = cells
        .filter_map(date_in_line::anywhere)
        .find(|dated| keys::holds_date(&dated.date.text()))?;
    Some(Field { label: Label::Mention("text".to_owned()), value: dated.date })
}
