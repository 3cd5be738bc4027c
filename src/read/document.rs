//! Markdown: its front matter, its schedule tables, and the prose that is left.

use std::ops::Range;
use std::sync::Arc;

use pulldown_cmark::{Event, HeadingLevel, Parser, Tag, TagEnd};

use super::front_matter::{self, FrontMatter};
use super::input::{Input, Options};
use super::role::Role;
use super::schedule::table;
use crate::diagnostic::Outcome;
use crate::limits;
use crate::model::{Claims, Document, Format, Record};
use crate::text::html::{self, Kind};
use crate::text::{dates, filled, is_among, pattern};

/// Returns what its tables were read as.
pub fn read(
    input: &Input,
    text: &str,
    options: &Options,
    claims: &mut Claims,
) -> Outcome<Vec<Role>> {
    let place = input.place().at_line(1);
    let (block, body_start) = front_matter::split(text);
    let front =
        match block.map(|(fence, source)| FrontMatter::parse(fence, source, &place)).transpose() {
            Ok(front) => front.unwrap_or_default(),
            // It may say `draft: true`, so nothing of the file is published.
            Err(warning) => {
                claims.warnings.push(warning);
                return Ok(Vec::new());
            }
        };
    if front.is_on("draft") {
        return Ok(vec![Role::Draft]);
    }
    let tables = table::read_markdown(input, text, body_start, &front.term(), options, claims)?;
    if let Some(marker) = pattern!(r"(?m)^<<<<<<< ").find(text) {
        let place = place.within(text, marker.start());
        claims.warn(
            &place,
            "this file holds an unresolved merge conflict",
            "keep the right lines, and delete the markers",
        );
    }
    let mut body = without_tables(text, body_start, &tables.spans);
    if nests_too_deeply(&body) {
        let cause = format!("this text nests more than {} deep, and is left out", limits::NESTING);
        claims.warn(&place, cause, "close its HTML tags, and flatten its quotes and lists");
        return Ok(tables.roles);
    }
    let content_path = input.name.strip_prefix("content/").map(str::to_owned);
    if content_path.is_none() {
        // Only what is under content/ was written for the site.
        body = options.publish.scrub(&body);
    }
    let heading = take_title(&mut body, front.get("title").is_none());
    let paper = front.paper().unwrap_or_else(|key| {
        let cause = format!(
            "`{}` in the front matter is not a valid `{key}`",
            front.get(key).unwrap_or_default()
        );
        claims.warn(&place, cause, "correct it; until then the note is attached to no paper");
        None
    });
    let date = front.get("date").and_then(|typed| {
        let date = dates::find(typed).and_then(|date| {
            date.complete().or_else(|| date.in_year(date.year?, options.date_order?))
        });
        if date.is_none() && content_path.is_some() {
            claims.warn(
                &place,
                format!("`{typed}` in the front matter is no clear date"),
                "write it as YYYY-MM-DD",
            );
        }
        date
    });
    let key = front.get("key").map(str::to_owned);
    claims.documents.push(Arc::new(Document {
        title: front.get("title").and_then(filled).or(heading),
        author: front.get("author").and_then(filled),
        paper: paper.map(|work| Arc::new(Record::new(place.clone(), key, Format::Note, work))),
        links: links(&body),
        body: body.trim_end().trim_start_matches('\n').to_owned(),
        place,
        date,
        content_path,
        source: text.to_owned(),
        has_schedule: !tables.spans.is_empty(),
    }));
    Ok(tables.roles)
}

/// Schedules may have private columns, so they never stay in a page. Nor do their bare headings.
fn without_tables(text: &str, start: usize, tables: &[Range<usize>]) -> String {
    let mut body = String::new();
    let mut done = start;
    for table in tables {
        body.push_str(&text[done..table.start]);
        done = table.end;
        let after = text[done..].trim_start();
        if after.is_empty() || after.starts_with('#') {
            let headings = pattern!(r"(?:(?:^|\n)#{2,6} [^\n]*\s*)+$").find(&body);
            body.truncate(headings.map_or(body.len(), |headings| headings.start()));
        }
        body.push_str("\n\n");
    }
    body + &text[done..]
}

/// Takes out an opening top-level heading, if it is to serve as the title.
fn take_title(body: &mut String, is_wanted: bool) -> Option<String> {
    let mut events = Parser::new(body).into_offset_iter();
    let (Event::Start(Tag::Heading { level: HeadingLevel::H1, .. }), span) = events.next()? else {
        return None;
    };
    let inside = events
        .map(|(event, _)| event)
        .take_while(|event| !matches!(event, Event::End(TagEnd::Heading(_))));
    let title: String = inside
        .filter_map(|event| match event {
            Event::Text(text) | Event::Code(text) => Some(text.into_string()),
            _ => None,
        })
        .collect();
    if is_wanted {
        body.replace_range(span, "");
    }
    filled(&title)
}

fn links(body: &str) -> Vec<String> {
    let mut found = Vec::new();
    let mut raw = String::new();
    for event in Parser::new_ext(body, pulldown_cmark::Options::ENABLE_FOOTNOTES) {
        match event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                found.push(dest_url.into_string())
            }
            Event::Html(piece) | Event::InlineHtml(piece) => raw.push_str(&piece),
            _ => {}
        }
    }
    for tag in html::tags(&raw) {
        found.extend(tag.attribute("src").map(str::to_owned));
        found.extend(tag.attribute("href").map(str::to_owned));
    }
    found
}

/// Sanitising takes time that grows with the square of the depth.
fn nests_too_deeply(body: &str) -> bool {
    let mut depth = 0_usize;
    for event in Parser::new(body) {
        let change = match event {
            Event::Start(_) => 1,
            Event::End(_) => -1,
            Event::Html(piece) | Event::InlineHtml(piece) => elements_opened(&piece),
            _ => 0,
        };
        depth = depth.saturating_add_signed(change);
        if depth > limits::NESTING {
            return true;
        }
    }
    false
}

/// How many more elements a piece of HTML opens than it closes.
fn elements_opened(piece: &str) -> isize {
    const MAY_STAY_OPEN: &str = "br hr img p li td th tr dd dt input source wbr meta link";
    let mut count = 0;
    for token in html::tokens(piece) {
        match token.kind {
            Kind::Start(tag) if !tag.is_self_closing && !is_among(&tag.name, MAY_STAY_OPEN) => {
                count += 1
            }
            Kind::End(name) if !is_among(&name, MAY_STAY_OPEN) => count -= 1,
            _ => {}
        }
    }
    count
}
