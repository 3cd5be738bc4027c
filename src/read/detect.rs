//! Tells by its content what a file holds, and where each document in it starts.

use std::io::{Cursor, Read, Seek};
use std::sync::LazyLock;

use super::{Options, bibtex, table};
use crate::text::{encoding, extension, is_among, pattern};

pub enum Layout {
    Workbook,
    Delimited(u8),
    Markdown,
    /// Any number of records and calendars, with anything between them.
    Documents,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Opening {
    Bibtex,
    Json,
    Ris,
    Nbib,
    Atom,
    Calendar,
}

/// Files of these kinds quote records without being bibliographies.
const CODE: &str = "py ipynb js mjs ts jsx tsx rs c h cpp java go rb r jl m sh css scss sass less tex sty \
    cls bst html htm svg yml yaml toml lock csl rst ini cfg log";

pub fn is_named_like_input(name: &str) -> bool {
    is_named_like_records(name) || is_among(extension(name), "csv tsv xls xlsx ods")
}

pub fn is_named_like_records(name: &str) -> bool {
    is_among(extension(name), "bib bibtex ris nbib enw ics ical vcs")
}

pub fn is_markdown_name(name: &str) -> bool {
    is_among(extension(name), "md markdown mdown qmd rmd")
}

/// Whether the first bytes of a file show that it is not text.
pub fn is_binary(head: &[u8]) -> bool {
    let head = &head[..head.len().min(1024)];
    let is_utf16 = head.starts_with(b"\xff\xfe") || head.starts_with(b"\xfe\xff");
    // Exports leave a stray NUL in text now and then.
    let is_control = |byte: &&u8| **byte < 9;
    let controls = head.iter().filter(is_control).count();
    !is_utf16 && (controls > 2 || 16 * controls > head.len() || head.starts_with(b"%PDF"))
}

pub fn is_workbook(file: impl Read + Seek) -> bool {
    let Ok(mut archive) = zip::ZipArchive::new(file) else { return false };
    let mut kind = String::new();
    let has_kind = archive
        .by_name("mimetype")
        .is_ok_and(|entry| entry.take(100).read_to_string(&mut kind).is_ok());
    has_kind && kind.contains("opendocument.spreadsheet")
        || archive.by_name("xl/workbook.xml").is_ok()
}

pub fn layout(name: &str, raw: &[u8], bytes: &[u8], options: &Options) -> Layout {
    if is_binary(raw) {
        return if is_workbook(Cursor::new(raw)) { Layout::Workbook } else { Layout::Other };
    }
    let first = opening(bytes.trim_ascii_start());
    let is_markdown = is_markdown_name(name);
    let is_code = is_among(extension(name), CODE);
    if first.is_some_and(|first| first != Opening::Json || !is_markdown && !is_code) {
        return Layout::Documents;
    }
    if is_markdown {
        return Layout::Markdown;
    }
    if is_code {
        return Layout::Other;
    }
    // A header is looked for only above the first record: a list of keywords can look like one.
    let head = &bytes[..bytes.len().min(1 << 16)];
    let head =
        encoding::decode(&head[..next_opening(head, 0).map_or(head.len(), |(start, _)| start)]);
    if pattern!(r"(?m)\|.*\n *\|? *:?-+:? *\|").is_match(&head) && next_opening(bytes, 0).is_none()
    {
        return Layout::Markdown;
    }
    table::delimiter(&head, options).map_or(Layout::Documents, Layout::Delimited)
}

/// The next document, which starts at `from` or at the start of a later line.
pub fn next_opening(bytes: &[u8], mut from: usize) -> Option<(usize, Opening)> {
    // What joining, pasting and numbering leave before a record: marks, odd spaces, commas, "[1]".
    static CLUTTER: LazyLock<Option<regex::bytes::Regex>> = LazyLock::new(|| {
        regex::bytes::Regex::new(r"^(?:[\s,\u{feff}\u{200b}]|\[[0-9]+\] |[0-9]+\. )*").ok()
    });
    loop {
        let start =
            from + CLUTTER.as_ref()?.find(bytes.get(from..)?).map_or(0, |clutter| clutter.len());
        if let Some(opening) = opening(&bytes[start..]) {
            return Some((start, opening));
        }
        from = start + memchr::memchr(b'\n', &bytes[start..])? + 1;
    }
}

pub fn opening(rest: &[u8]) -> Option<Opening> {
    let starts = |prefix: &[u8]| {
        rest.get(..prefix.len()).is_some_and(|head| head.eq_ignore_ascii_case(prefix))
    };
    let after = |length: usize| rest[length..rest.len().min(200)].trim_ascii_start();
    match rest.first()? {
        b'@' if bibtex::opens(rest) => Some(Opening::Bibtex),
        b'{' if after(1).starts_with(b"\"") => Some(Opening::Json),
        b'[' if after(1).starts_with(b"{") || after(1).starts_with(b"null") => Some(Opening::Json),
        _ if starts(b"TY")
            && pattern!(r"^(?i:TY)\s*[-–]\s*[A-Za-z]*\s*(?:\n|$)")
                .is_match(&encoding::decode(&rest[..rest.len().min(60)])) =>
        {
            Some(Opening::Ris)
        }
        _ if starts(b"PMID") && after(4).starts_with(b"-") => Some(Opening::Nbib),
        _ if starts(b"BEGIN:VCALENDAR") || starts(b"BEGIN:VEVENT") => Some(Opening::Calendar),
        _ if starts(b"<feed") => Some(Opening::Atom),
        _ if starts(b"<?xml") => {
            let head = &rest[..rest.len().min(300)];
            memchr::memmem::find(head, b"<feed").map(|_| Opening::Atom)
        }
        _ => None,
    }
}

pub fn is_html(bytes: &[u8]) -> bool {
    let head = encoding::decode(&bytes[..bytes.len().min(1024)]);
    pattern!(r"(?i)^\s*(?:<\?xml[^>]*>\s*|<!--[^>]*>\s*)*<(?:!doctype html|html|head|body)")
        .is_match(&head)
}
