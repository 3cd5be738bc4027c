//! Tells by its content what a file holds.

use std::io::{Cursor, Read, Seek};

use super::input::{Options, is_named_like_records};
use super::records::opening::{self, Opening};
use super::schedule::syntax::cell::Cell;
use super::schedule::syntax::parsed::Syntax;
use super::schedule::syntax::table::delimited;
use super::schedule::values::keys;
use super::schedule::when::{date_in_line, dated_names};
use super::source::{self, Source};
use crate::limits;
use crate::text::{extension, is_among, pattern};

/// Which kind of reader a file goes to.
pub enum Layout {
    /// A file that may hold a schedule.
    Listings(Syntax),
    /// Any number of records and calendars, with anything between them.
    Documents,
}

/// Files of these kinds quote records without being bibliographies.
const CODE: &str = "py ipynb js mjs ts jsx tsx rs c h cpp java go rb r jl m sh css scss sass less tex sty \
    cls bst html htm svg yml yaml toml lock csl org svelte vue astro liquid njk erb php rst ini cfg log";

/// How much of a text is searched for the header of a table.
const TABLE_HEAD_BYTES: usize = 1 << 16;
/// How much of a text is searched for the tag that opens a page.
const HTML_HEAD_BYTES: usize = 1024;
/// More than the name of any media type takes.
const MEDIA_TYPE_BYTES: u64 = 100;

/// Whether a name promises records, a calendar or a table, so that finding none is worth a word.
pub fn is_named_like_input(name: &str) -> bool {
    is_named_like_records(name) || is_among(extension(name), "csv tsv xls xlsx ods")
}

pub fn is_markdown_name(name: &str) -> bool {
    is_among(extension(name), "md markdown mdown qmd rmd")
}

/// Jekyll makes a page of "_talks/2026-03-17" too, since it opens with front matter.
pub fn is_post_without_ending(source: &Source) -> bool {
    let own_name = source.input.name.file_name();
    source.text.starts_with("---\n")
        && !own_name.contains('.')
        && dated_names::read(own_name).is_some()
}

pub fn may_have_front_matter(name: &str) -> bool {
    is_markdown_name(name) || is_among(extension(name), "html htm mdx txt text org rst adoc")
}

/// Whether a file is a zip archive laid out as .ods or .xlsx.
pub fn is_workbook(file: impl Read + Seek) -> bool {
    let Ok(mut archive) = zip::ZipArchive::new(file) else { return false };
    let mut kind = String::new();
    let has_kind = archive
        .by_name("mimetype")
        .is_ok_and(|entry| entry.take(MEDIA_TYPE_BYTES).read_to_string(&mut kind).is_ok());
    let is_ods = has_kind && kind.contains("opendocument.spreadsheet");
    is_ods || archive.by_name("xl/workbook.xml").is_ok()
}

/// What a file starts with counts for more than its name.
pub fn layout(source: &Source, options: &Options) -> Layout {
    let (name, text) = (source.name(), &*source.text);
    if source::is_binary(&source.input.bytes) {
        let is_workbook = is_workbook(Cursor::new(&**source.input.bytes));
        return if is_workbook {
            Layout::Listings(Syntax::Workbook)
        } else {
            Layout::Listings(Syntax::Unread)
        };
    }
    let is_markdown = is_markdown_name(name) || is_post_without_ending(source);
    let is_code = is_among(extension(name), CODE);
    let starts_with_document = match opening::at_start(text.trim_ascii_start()) {
        // Markdown and code may start with a bracket too.
        Some(Opening::Json) => !is_markdown && !is_code,
        Some(_) => true,
        None => false,
    };
    if starts_with_document {
        return Layout::Documents;
    }
    if is_markdown {
        return Layout::Listings(Syntax::Markdown);
    }
    // The tables of AsciiDoc would pass for CSV, with its comments among the rows.
    if is_code || is_among(extension(name), "adoc") {
        return Layout::Listings(syntax_by_name(source, options));
    }
    layout_of_other_text(name, text, options)
}

/// Tells a table from a text that may have records further down.
fn layout_of_other_text(name: &str, text: &str, options: &Options) -> Layout {
    if is_html(text) {
        return Layout::Documents;
    }
    // A header is looked for only above the first record: a list of keywords can look like one.
    let head = &text[..text.floor_char_boundary(TABLE_HEAD_BYTES)];
    let head = &head[..opening::next(head, 0).map_or(head.len(), |(start, _)| start)];
    // "| Date | Who |" above "|---|---|"
    let pipe_table = pattern!(r"(?m)\|.*\n *\|? *:?-+:? *\|");
    if pipe_table.is_match(head) && opening::next(text, 0).is_none() {
        return Layout::Listings(Syntax::Markdown);
    }
    let is_called_table = is_among(extension(name), "csv tsv");
    let mut delimiter = delimited::delimiter(head, is_called_table, options);
    if delimiter.is_none() && is_called_table && text.len() <= limits::PLAIN_TEXT_BYTES {
        delimiter = delimited::delimiter_by_values(head, options);
    }
    match delimiter {
        Some(delimiter) => Layout::Listings(Syntax::Delimited(delimiter)),
        None => Layout::Documents,
    }
}

/// How to look for a schedule in a text that is no Markdown and no table, and holds no records.
pub fn syntax_by_name(source: &Source, options: &Options) -> Syntax {
    if limit_passed(source, options).is_some() {
        Syntax::Unread
    } else {
        syntax_of_name(source, options)
    }
}

/// The bytes past which no schedule is looked for in such a file, if it has more.
pub fn limit_passed(source: &Source, options: &Options) -> Option<usize> {
    let is_asked_for = source.input.is_named || options.asks_for(source.name());
    let is_data_set = is_among(extension(source.name()), "txt text rst") && !is_asked_for;
    let limit = if is_data_set { limits::PLAIN_TEXT_BYTES } else { limits::LISTING_BYTES };
    let is_passed = source.text.len() > limit && syntax_of_name(source, options) != Syntax::Unread;
    if is_passed { Some(limit) } else { None }
}

fn syntax_of_name(source: &Source, options: &Options) -> Syntax {
    let name = source.name().to_lowercase();
    match extension(&name) {
        "yml" | "yaml" => Syntax::Yaml,
        "toml" => Syntax::Toml,
        // Most of these are sets of data.
        "jsonl" if options.asks_for(source.name()) => Syntax::Script,
        "jsonl" => Syntax::Unread,
        "json" | "json5" | "js" | "mjs" | "ts" | "jsx" | "tsx" => Syntax::Script,
        "html" | "htm" => Syntax::Html,
        "org" => Syntax::Org,
        "txt" | "text" | "rst" | "mdx" | "adoc" => Syntax::PlainText,
        _ if name.ends_with("readme") || source.input.is_named => Syntax::PlainText,
        _ if options.asks_for(source.name()) => Syntax::PlainText,
        ending
            if !is_among(ending, CODE)
                && !is_named_like_input(&name)
                && has_dated_lines(&source.text) =>
        {
            Syntax::PlainText
        }
        _ => Syntax::Unread,
    }
}

/// Whether several of a text's first lines start with a date. Such a text is read under any name.
fn has_dated_lines(text: &str) -> bool {
    const LINES: usize = 60;
    const ENOUGH: usize = 3;
    let is_dated = |line: &&str| {
        date_in_line::leading(&Cell::plain(line))
            .is_some_and(|dated| keys::holds_date(&dated.date.text()))
    };
    text.len() <= limits::PLAIN_TEXT_BYTES
        && text.lines().take(LINES).filter(is_dated).count() >= ENOUGH
}

/// Whether a text starts as a whole page does: `<!doctype html>`, `<body>`.
pub fn is_html(text: &str) -> bool {
    pattern!(r"(?i)^\s*(?:<\?xml[^>]*>\s*|<!--[^>]*>\s*)*<(?:!doctype html|html|head|body)")
        .is_match(&text[..text.floor_char_boundary(HTML_HEAD_BYTES)])
}
