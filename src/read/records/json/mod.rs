//! JSON: finds the records in lists and API envelopes, and hands each to its format.

mod bibbase;
mod csl;
mod datacite;
mod fields;
mod openalex;
mod semantic_scholar;

use std::collections::BTreeMap;

use serde::de::IgnoredAny;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::diagnostic::{LineCounter, Place};
use crate::model::{Claims, Format, Record};
use crate::text::{pattern, shorten};
use fields::Fields;

pub const FETCH_AGAIN: &str = "delete it, and download the record again";
const MEND: &str = "mend the JSON there, or download the file again";
/// Keys under which APIs wrap their records.
const ENVELOPES: [&str; 9] = [
    "references",
    "message",
    "items",
    "results",
    "data",
    "papers",
    "recommendedPapers",
    "citedPaper",
    "citingPaper",
];
const ENVELOPE_DEPTH: usize = 8;
/// After so many syntax errors, the rest of a file is not searched for whole records.
const MOST_ERRORS: usize = 2_000;

pub struct Reader {
    /// Whether a syntax error is worth a warning even if nothing in the file looks like a record.
    is_input: bool,
    errors: usize,
    /// Bytes from the end of the file to the last error.
    last_error: Option<usize>,
}

impl Reader {
    pub fn new(is_input: bool) -> Self {
        Self { is_input, errors: 0, last_error: None }
    }

    /// Reads the value that the text starts with, and returns how far to go on.
    pub fn value(&mut self, rest: &str, place: &Place, claims: &mut Claims) -> usize {
        let bytes = rest.as_bytes();
        let mut stream = serde_json::Deserializer::from_slice(bytes).into_iter::<IgnoredAny>();
        if let Some(Err(error)) = stream.next() {
            return self.broken(rest, &error, place, claims);
        }
        let text = &rest[..stream.byte_offset()];
        let lines = LineCounter::new(text.as_bytes(), place.clone());
        // The pieces of a broken document are not API errors, whatever keys they have.
        Walk { whole: text, lines, claims, is_fragment: self.is_recovering() }.visit(text, 0);
        if self.is_recovering() {
            next_item(bytes, stream.byte_offset())
        } else {
            stream.byte_offset()
        }
    }

    pub fn is_recovering(&self) -> bool {
        self.errors > 0
    }

    /// Warns, then steps inside, where whole records may still be found.
    fn broken(
        &mut self,
        text: &str,
        error: &serde_json::Error,
        place: &Place,
        claims: &mut Claims,
    ) -> usize {
        let bytes = text.as_bytes();
        let lines_before =
            bytes.split_inclusive(|byte| *byte == b'\n').take(error.line().saturating_sub(1));
        let offset =
            (lines_before.map(<[u8]>::len).sum::<usize>() + error.column()).min(bytes.len());
        let head = &text[..text.floor_char_boundary(1 << 14)];
        self.is_input |= pattern!(
            r#"(?i)"(?:doi|message|authors?|authorships|paperId|bibdata|creators|issued|type"\s*:\s*"[a-z-]+"\s*,?\s*"title)"\s*:"#
        )
        .is_match(head);
        if self.is_input
            && self.last_error.replace(bytes.len() - offset) != Some(bytes.len() - offset)
        {
            let cause = error.to_string();
            let cause = cause.split(" at line ").next().unwrap_or_default();
            // A line of JSON Lines that is cut short is noticed only on the next one.
            let is_one_line = error.line() == 2 && bytes.get(1) != Some(&b'\n');
            let place = place.below(if is_one_line { 0 } else { error.line().saturating_sub(1) });
            claims.warn(
                &place,
                format!("this JSON is broken ({cause}); only whole records are read from it"),
                MEND,
            );
        }
        self.errors += 1;
        if self.errors > MOST_ERRORS || offset.saturating_mul(self.errors) > 1 << 30 {
            return bytes.len();
        }
        next_item(bytes, 0)
    }
}

struct Walk<'a> {
    whole: &'a str,
    lines: LineCounter<'a>,
    claims: &'a mut Claims,
    is_fragment: bool,
}

impl Walk<'_> {
    /// `source` is a slice of the whole text, which is how its line is known.
    fn visit(&mut self, source: &str, depth: usize) {
        let place = self.lines.place(source.as_ptr().addr() - self.whole.as_ptr().addr());
        if depth > ENVELOPE_DEPTH {
            return self.claims.warn(&place, "this JSON nests too deeply to be a record", MEND);
        }
        if let Ok(items) = serde_json::from_str::<Vec<&RawValue>>(source) {
            let mut strays = Vec::new();
            let before = self.claims.records.len();
            for item in items {
                let count = self.claims.records.len() + self.claims.warnings.len();
                self.visit(item.get(), depth + 1);
                if item.get().starts_with('{')
                    && count == self.claims.records.len() + self.claims.warnings.len()
                {
                    strays.push(
                        self.lines.place(item.get().as_ptr().addr() - self.whole.as_ptr().addr()),
                    );
                }
            }
            for stray in
                strays.iter().filter(|_| self.claims.records.len() > before).collect::<Vec<_>>()
            {
                self.claims.warn(
                    stray,
                    "this item is not a record like its neighbours",
                    "give it a title and a CSL type, or remove it",
                );
            }
            return;
        }
        let Ok(object) = serde_json::from_str::<BTreeMap<String, &RawValue>>(source) else {
            return;
        };
        let has = |key: &str| object.contains_key(key);
        let text = |key: &str| object.get(key).map_or("", |value| value.get());
        if let Some(format) = format_of(&has, &text) {
            return match serde_json::from_str(source) {
                Ok(value) => self.claims.add(record(format, &value, place)),
                Err(error) => {
                    self.claims.warn(&place, format!("this record cannot be read: {error}"), MEND)
                }
            };
        }
        let inner: Vec<&str> = ENVELOPES
            .iter()
            .map(|key| text(key))
            .filter(|inner| inner.starts_with(['{', '[']))
            .collect();
        let has_failed =
            matches!(text("status"), "\"failed\"" | "\"error\"") || has("error") || has("errors");
        let is_bare_message = text("message").starts_with('"') && object.len() <= 3;
        if depth == 0 && !self.is_fragment && (has_failed || is_bare_message) {
            let detail = ["error", "errors", "message"]
                .map(text)
                .into_iter()
                .find(|detail| !detail.is_empty());
            let cause =
                format!("this is a saved API error: {}", shorten(detail.unwrap_or_default(), 120));
            return self.claims.warn(&place, cause, FETCH_AGAIN);
        }
        inner.into_iter().for_each(|inner| self.visit(inner, depth + 1));
    }
}

fn format_of<'a>(has: &dyn Fn(&str) -> bool, text: &dyn Fn(&str) -> &'a str) -> Option<Format> {
    let has_any = |keys: &[&str]| keys.iter().any(|key| has(key));
    let is_csl_type = pattern!(r#"^"(?:article(?:-\w+)?|book|chapter|paper-conference|thesis|report|webpage|dataset|document|speech|manuscript|software|collection|post|post-weblog|review|patent|standard|entry-\w+)"$"#).is_match(text("type"));
    Some(match () {
        () if has("itemType") => return None,
        () if has("bibdata") || has("bibtype") => Format::BibBase,
        () if has("authorships") || text("id").contains("openalex.org/W") => Format::OpenAlex,
        () if has("paperId") || has("externalIds") => Format::SemanticScholar,
        () if has("titles") && has_any(&["creators", "doi"])
            || text("attributes").contains("\"titles\"") =>
        {
            Format::DataCite
        }
        () if has("DOI") && has_any(&["member", "deposited", "indexed"])
            || has("DOI") && text("title").starts_with('[') =>
        {
            Format::Crossref
        }
        () if is_csl_type && has_any(&["id", "title", "DOI"]) || has("DOI") && has("type") => {
            Format::Csl
        }
        () if has("title")
            && (has_any(&["DOI", "issued", "container-title"])
                || text("author").contains("\"family\"")) =>
        {
            Format::Csl
        }
        () => return None,
    })
}

fn record(format: Format, value: &Value, place: Place) -> Record {
    let (key, work) = match format {
        Format::BibBase => bibbase::read(value, &place),
        Format::OpenAlex => (None, openalex::read(value)),
        Format::SemanticScholar => (None, semantic_scholar::read(value)),
        Format::DataCite => (None, datacite::read(value)),
        _ => (value["citation-key"].string().or_else(|| value["id"].string()), csl::read(value)),
    };
    Record::new(place, key, format, work)
}

/// The next object of a list on this line, as APIs send all on one; else the line's end.
fn next_item(bytes: &[u8], from: usize) -> usize {
    let is_item =
        |at: usize| bytes[..at].trim_ascii_end().last().is_some_and(|byte| b"[,".contains(byte));
    let mut signs = memchr::memchr2_iter(b'{', b'\n', &bytes[from..]).map(|at| from + at);
    signs.find(|at| bytes[*at] == b'\n' || is_item(*at)).unwrap_or(bytes.len())
}
