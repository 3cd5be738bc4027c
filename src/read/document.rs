//! A Markdown file as a page or a note: the prose that is left once its schedules are taken out.

use std::ops::Range;
use std::sync::Arc;

use jiff::civil::Date;
use pulldown_cmark::{Event, HeadingLevel, Parser, Tag, TagEnd};

use super::front_matter::FrontMatter;
use super::input::Options;
use super::old_site;
use super::schedule::shapes::dated_names;
use crate::diagnostic::{Diagnostic, Place};
use crate::limits;
use crate::markup::html::{self, Kind};
use crate::markup::templating;
use crate::model::{Document, Extent, Format, Record};
use crate::phrase::dates;
use crate::text::{filled, is_among, pattern};

/// A Markdown file, before it is known which parts of it are schedules.
pub struct Prose {
    /// All but the body and what depends on it.
    base: Document,
    body_start: usize,
    /// Whether it may hold another generator's marks.
    is_foreign: bool,
}

impl Prose {
    pub fn read(
        place: Place,
        text: &str,
        front: &FrontMatter,
        body_start: usize,
        options: &Options,
        warnings: &mut Vec<Diagnostic>,
    ) -> Self {
        if let Some(marker) = pattern!(r"(?m)^<<<<<<< ").find(text) {
            let cause = "this file holds an unresolved merge conflict";
            warnings.push(
                place
                    .within(text, marker.start())
                    .says(cause, "keep the right lines, and delete the markers"),
            );
        }
        let place = place.at_line(1);
        let mut base = Document::new(place.clone());
        let key = front.get("key").map(str::to_owned);
        match front.paper() {
            Ok(paper) => {
                base.paper =
                    paper.map(|work| Arc::new(Record::new(place.clone(), key, Format::Note, work)))
            }
            Err(key) => {
                let cause = format!(
                    "`{}` in the front matter is not a valid `{key}`",
                    front.get(key).unwrap_or_default()
                );
                warnings.push(
                    place.says(cause, "correct it; until then the note is attached to no paper"),
                );
            }
        }
        if let Some(typed) = front.get("date") {
            base.date = clear_date(typed, options);
            if base.date.is_none() && base.content_path.is_some() {
                let cause = format!("`{typed}` in the front matter is no clear date");
                warnings.push(place.says(cause, "write it as YYYY-MM-DD"));
            }
        }
        if front.get("date").is_none() {
            base.date =
                dated_names::read(&place.file).and_then(|named| clear_date(&named.date, options));
            base.is_dated_by_name = base.date.is_some();
        }
        base.title = front.get("title").and_then(filled);
        base.author = front.get("author").and_then(filled);
        let is_index =
            pattern!(r"(?i)^(?:content/)?_?(?:readme|index)\.\w+$").is_match(&place.file);
        base.is_home = is_index || options.has_old_generator && front.get("permalink") == Some("/");
        base.source = text.into();
        let is_foreign = options.has_old_generator || base.content_path.is_none() && body_start > 0;
        Self { base, body_start, is_foreign }
    }

    /// The document without the `schedules` in its text.
    pub fn without(&self, schedules: &[Range<usize>]) -> Result<Document, Diagnostic> {
        let mut document = self.base.clone();
        let mut body = without_spans(&document.source, self.body_start, schedules);
        if nests_too_deeply(&body) {
            let cause =
                format!("this text nests more than {} deep, and is left out", limits::NESTING);
            return Err(document
                .place
                .says(cause, "close its HTML tags, and flatten its quotes and lists"));
        }
        if self.is_foreign {
            body = templating::without_marks(&body);
        }
        let heading = take_title(&mut body, document.title.is_none());
        document.title = document.title.or(heading);
        if document.is_home && document.content_path.is_none() {
            document.title.take_if(|title| old_site::is_poor_title(title));
        }
        document.links = links(&body);
        document.body = body.trim_end().trim_start_matches('\n').to_owned();
        document.has_schedule = !schedules.is_empty();
        Ok(document)
    }

    /// The body with a mark in place of each item of its reading list.
    pub fn with_marks(
        &self,
        schedules: &[Range<usize>],
        mut marks: Vec<(Range<usize>, String)>,
    ) -> Option<String> {
        let text = &self.base.source;
        marks.extend(schedules.iter().map(|span| (span.clone(), "\n\n".to_owned())));
        marks.push((text.len()..text.len(), String::new()));
        marks.sort_by_key(|(span, _)| span.start);
        let mut body = String::new();
        let mut done = self.body_start;
        for (span, mark) in marks {
            let between = text.get(done..span.start).unwrap_or_default();
            body += &if body.is_empty() { between.to_owned() } else { outdented(between) };
            body += &mark;
            done = done.max(span.end);
        }
        if self.is_foreign {
            body = templating::without_marks(&body);
        }
        take_title(&mut body, self.base.title.is_none());
        (!nests_too_deeply(&body)).then_some(body)
    }
}

/// What was nested beside an item would be taken for code once the item's list is gone.
fn outdented(text: &str) -> String {
    let mut indent = usize::MAX;
    let mut lines = String::new();
    for line in text.split_inclusive('\n') {
        let own = line.len() - line.trim_start_matches([' ', '\t']).len();
        if !line.trim().is_empty() {
            indent = indent.min(own);
        }
        lines += &line[own.min(indent)..];
    }
    lines
}

/// A session's notes, which were part of a listing or the rest of a post.
pub fn excerpt(place: &Place, markdown: &str, is_post: bool) -> Document {
    let mut document = Document::new(place.clone());
    document.extent = if is_post { Extent::Post } else { Extent::Excerpt };
    document.body = templating::without_marks(markdown).trim().to_owned();
    if nests_too_deeply(&document.body) {
        document.body = format!("~~~~~~\n{}\n~~~~~~", document.body.replace("~~~", ""));
    }
    document.links = links(&document.body);
    document
}

fn clear_date(typed: &str, options: &Options) -> Option<Date> {
    let date = dates::find(typed)?;
    date.complete().or_else(|| date.in_year(date.year?, options.date_order?))
}

/// Schedules may have private columns, so they never stay in a page. Nor do their bare headings.
fn without_spans(text: &str, start: usize, spans: &[Range<usize>]) -> String {
    let mut spans = spans.to_vec();
    spans.sort_by_key(|span| span.start);
    let mut body = String::new();
    let mut done = start;
    for span in spans {
        if span.end <= done {
            continue;
        }
        let between = &text[done..span.start.max(done)];
        // A rule between two sessions goes with them.
        if done == start || between.contains(|c: char| !c.is_whitespace() && !"-*_".contains(c)) {
            body.push_str(between);
        }
        done = span.end;
        let after = text[done..].trim_start();
        if after.is_empty() || after.starts_with('#') {
            let headings = pattern!(r"(?:(?:^|\n)#{2,6} [^\n]*\s*)+$").find(&body);
            body.truncate(headings.map_or(body.len(), |headings| headings.start()));
        }
        if !body.ends_with("\n\n") {
            body.push_str("\n\n");
        }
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
