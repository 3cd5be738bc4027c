//! Finds where each record or calendar starts, in a file that may hold any number of them.

use super::bibtex_syntax;
use crate::text::{pattern, starts_with_any_case};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Opening {
    Bibtex,
    Json,
    Ris,
    Nbib,
    Atom,
    Calendar,
}

/// The next document, which starts at `from` or at the start of a later line.
pub fn next(text: &str, mut from: usize) -> Option<(usize, Opening)> {
    // What joining, pasting and numbering leave before a record: marks, odd spaces, commas, "[1]".
    let clutter = pattern!(r"^(?:[\s,\u{feff}\u{200b}]|\[[0-9]+\] |[0-9]+\. )*");
    from = text.ceil_char_boundary(from);
    loop {
        let start = from + clutter.find(&text[from..]).map_or(0, |clutter| clutter.len());
        if let Some(opening) = at_start(&text[start..]) {
            return Some((start, opening));
        }
        from = start + text[start..].find('\n')? + 1;
    }
}

/// The kind of document that the text starts with.
pub fn at_start(text: &str) -> Option<Opening> {
    let head = &text[..text.floor_char_boundary(300)];
    let after = |length: usize| head[length..].trim_ascii_start();
    let ris_type = pattern!(r"^(?i:TY)\s*[-–]\s*[A-Za-z]*\s*(?:\n|$)");
    match head.bytes().next()? {
        b'@' if bibtex_syntax::opens(text.as_bytes()) => Some(Opening::Bibtex),
        b'{' if after(1).starts_with('"') => Some(Opening::Json),
        b'[' if after(1).starts_with('{') || after(1).starts_with("null") => Some(Opening::Json),
        _ if starts_with_any_case(head, "TY") && ris_type.is_match(head) => Some(Opening::Ris),
        _ if starts_with_any_case(head, "PMID") && after(4).starts_with('-') => Some(Opening::Nbib),
        _ if starts_with_any_case(head, "BEGIN:VCALENDAR")
            || starts_with_any_case(head, "BEGIN:VEVENT") =>
        {
            Some(Opening::Calendar)
        }
        _ if starts_with_any_case(head, "<feed")
            || starts_with_any_case(head, "<?xml") && head.contains("<feed") =>
        {
            Some(Opening::Atom)
        }
        _ => None,
    }
}
