//! A Markdown file as a page or a note: the prose that is left once its schedules are taken out.

use std::ops::Range;
use std::sync::Arc;

use jiff::civil::Date;
use pulldown_cmark::{Event, HeadingLevel, Parser, Tag, TagEnd};

use super::front_matter::FrontMatter;
use super::input::{Options, is_home_page};
use super::old_site;
use super::schedule::when::dated_names;
use crate::diagnostic::{Diagnostic, Place};
use crate::limits;
use crate::markup::html::{self, Kind};
use crate::markup::{dialects, markdown, tags, templating};
use crate::model::{Document, Extent, Format, Record};
use crate::phrase::dates;
use crate::text::{filled, is_among, pattern, starts_with_any_case};

/// A Markdown file, before it is known which parts of it are schedules.
pub struct Prose {
    /// All but the body and what depends on it.
    base: Document,
    body_start: usize,
    /// Whether it may hold another generator's marks.
    is_foreign: bool,
    /// Where the old site had it.
    pub old_addresses: Vec<String>,
    /// The parts of a README that are for developers.
    pub manual: Vec<Range<usize>>,
}

impl Prose {
    /// The number of the item that starts at this offset: "7" for "7. Tides". Empty if it has none.
    pub fn number_at(&self, offset: usize) -> &str {
        let line = self.base.source.get(offset..).unwrap_or_default().trim_start_matches(' ');
        let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
        if rest.starts_with(". ") || rest.starts_with(") ") {
            &line[..line.len() - rest.len()]
        } else {
            ""
        }
    }

    /// `body_start` is the offset in `text` of what follows the front matter.
    pub fn read(
        place: Place,
        text: &str,
        front: &FrontMatter,
        body_start: usize,
        options: &Options,
        warnings: &mut Vec<Diagnostic>,
    ) -> Self {
        let place = place.at_line(1);
        let mut base = Document::new(place.clone());
        base.paper = named_paper(front, &place, warnings);
        set_date(&mut base, front, options, warnings);
        base.title = front.get("title").and_then(filled);
        base.author = front.get("author").and_then(filled);
        // "README.md", "content/_index.md"
        let is_index = is_home_page(&place.file) && !starts_with_any_case(&place.file, "docs/");
        let was_home = options.has_old_generator && front.get("permalink") == Some("/")
            || options.old_pages.is_in_docs && &*place.file == "docs/index.md";
        base.is_home = is_index || was_home;
        base.source = text.into();
        let has_front_matter_outside_content = base.content_path.is_none() && body_start > 0;
        let is_foreign = options.has_old_generator || has_front_matter_outside_content;
        let mut old_addresses = Vec::new();
        if options.has_old_generator {
            base.is_in_menu =
                old_site::addresses::is_in_menu(&place.file, front, &options.old_pages);
            old_addresses = old_site::addresses::of_file(&place.file, front, &options.old_pages);
        }
        let is_readme = base.is_home && base.content_path.is_none();
        let manual =
            if is_readme { old_site::manual::sections(text, body_start) } else { Vec::new() };
        Self { base, body_start, is_foreign, old_addresses, manual }
    }

    /// The document without the `schedules` in its text.
    pub fn without(&self, schedules: &[Range<usize>]) -> Result<Document, Diagnostic> {
        let mut document = self.base.clone();
        let mut body =
            without_spans(&document.source, self.body_start, &[schedules, &self.manual].concat());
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
        // Other generators let a title hold tags.
        let has_tags = document.title.as_ref().is_some_and(|title| title.contains("</"));
        if has_tags && self.is_foreign {
            document.title = document.title.as_deref().map(old_site::without_markup);
        }
        let title = document.title.or(heading);
        document.title = title.and_then(|title| filled(&dialects::with_emojis(&title, false)));
        let is_old_home = document.is_home && document.content_path.is_none();
        if is_old_home && document.title.as_deref().is_some_and(old_site::is_poor_title) {
            document.title = None;
        }
        document.links = markdown::links(&body);
        document.body = body.trim_end().trim_start_matches('\n').to_owned();
        document.has_schedule = !schedules.is_empty();
        let was_filled_in = body.trim().is_empty() || document.source.contains("{%");
        document.is_hollow =
            self.is_foreign && was_filled_in && document.links.is_empty() && !has_prose(&body);
        // The old address of a schedule must still lead somewhere.
        document.is_in_menu &= !document.is_hollow || document.has_schedule;
        Ok(document)
    }

    /// The body with a mark in place of each item of its reading list.
    pub fn with_marks(
        &self,
        schedules: &[Range<usize>],
        mut marks: Vec<(Range<usize>, String)>,
    ) -> Option<String> {
        let text = &self.base.source;
        marks.extend(
            schedules.iter().chain(&self.manual).map(|span| (span.clone(), "\n\n".to_owned())),
        );
        // An empty mark at the end brings in the text below the last item.
        marks.push((text.len()..text.len(), String::new()));
        marks.sort_by_key(|(span, _)| span.start);
        let mut body = String::new();
        let mut done = self.body_start;
        for (span, mark) in marks {
            let between = text.get(done..span.start).unwrap_or_default();
            if body.is_empty() {
                body += between;
            } else {
                body += &outdented(between);
            }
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

/// The paper that a note is about, if its front matter names one.
fn named_paper(
    front: &FrontMatter,
    place: &Place,
    warnings: &mut Vec<Diagnostic>,
) -> Option<Arc<Record>> {
    match front.paper() {
        Ok(Some(work)) => {
            let key = front.get("key").map(str::to_owned);
            Some(Arc::new(Record::new(place.clone(), key, Format::Note, work)))
        }
        Ok(None) => None,
        Err(field) => {
            let typed = front.get(field).unwrap_or_default();
            let cause = format!("`{typed}` in the front matter is not a valid `{field}`");
            let remedy = "correct it; until then the note is attached to no paper";
            warnings.push(place.says(cause, remedy));
            None
        }
    }
}

/// Dates a document by its front matter or, if that has no date, by the name of its file.
fn set_date(
    document: &mut Document,
    front: &FrontMatter,
    options: &Options,
    warnings: &mut Vec<Diagnostic>,
) {
    if let Some(typed) = front.get("date") {
        document.date = clear_date(typed, options);
        if document.date.is_none() && document.content_path.is_some() {
            let cause = format!("`{typed}` in the front matter is not a clear date");
            warnings.push(document.place.says(cause, "write it as YYYY-MM-DD"));
        }
    } else {
        let named = dated_names::read(&document.place.file);
        document.date = named.and_then(|named| clear_date(&named.date, options));
        document.is_dated_by_name = document.date.is_some();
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

/// Whether Markdown has words besides its headings and its tags. The "TOC" of kramdown is none.
fn has_prose(markdown: &str) -> bool {
    let heading = pattern!(r"(?m)^ *#.*|^.*\n[=-]{3,} *$|(?s:<h[1-6].*?</h[1-6]>)|\bTOC\b");
    let rest = heading.replace_all(markdown, "");
    rest.contains("<img") || tags::to_lines(&rest).contains(char::is_alphanumeric)
}

/// A session's notes, which were part of a listing or the rest of a post.
pub fn excerpt(place: &Place, markdown: &str, is_post: bool) -> Document {
    let mut document = Document::new(place.clone());
    document.extent = if is_post { Extent::Post } else { Extent::Excerpt };
    document.body = templating::without_marks(markdown).trim().to_owned();
    if nests_too_deeply(&document.body) {
        // As a block of code, it is not nested at all.
        document.body = format!("~~~~~~\n{}\n~~~~~~", document.body.replace("~~~", ""));
    }
    document.links = markdown::links(&document.body);
    document
}

/// The date, if it has its year and the order of its day and month is known.
fn clear_date(typed: &str, options: &Options) -> Option<Date> {
    let date = dates::find(typed)?;
    date.complete().or_else(|| date.in_year(date.year?, options.date_order?.of_day_and_month()))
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
            drop_last_headings(&mut body);
        }
        if !body.ends_with("\n\n") {
            body.push_str("\n\n");
        }
    }
    body + &text[done..]
}

/// Takes out the headings that end a text, such as "## Spring term", but no top-level one.
fn drop_last_headings(body: &mut String) {
    if let Some(headings) = pattern!(r"(?:(?:^|\n)#{2,6} [^\n]*\s*)+$").find(body) {
        body.truncate(headings.start());
    }
}

/// Takes out an opening top-level heading, if it is to serve as the title.
fn take_title(body: &mut String, is_wanted: bool) -> Option<String> {
    let mut events = Parser::new(body).into_offset_iter();
    let (Event::Start(Tag::Heading { level: HeadingLevel::H1, .. }), span) = events.next()? else {
        return None;
    };
    let mut title = String::new();
    for (event, _) in events {
        match event {
            Event::End(TagEnd::Heading(_)) => break,
            Event::Text(text) | Event::Code(text) => title.push_str(&text),
            _ => {}
        }
    }
    if is_wanted {
        body.replace_range(span, "");
    }
    filled(&title)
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
