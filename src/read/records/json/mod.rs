//! JSON: finds the records in lists and API envelopes, and hands each to its format.

mod bibbase;
mod csl;
mod datacite;
mod fields;
mod object;
mod openalex;
mod semantic_scholar;

use serde::de::IgnoredAny;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::diagnostic::{LineCounter, Place};
use crate::model::{Claims, Format, Record};
use crate::text::{pattern, shorten};
use fields::Fields;
use object::Object;

/// The remedy for a saved reply that holds no record.
pub const FETCH_AGAIN: &str = "delete it, and download the record again";
/// The remedy for JSON that cannot be read.
const MEND: &str = "correct the JSON there, or download the file again";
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
/// How many lists and envelopes a record may lie in.
const ENVELOPE_DEPTH: usize = 8;
/// After so many syntax errors, the rest of a file is not searched for whole records.
const MOST_ERRORS: usize = 2_000;
/// Nor is it once the searches may have read so many bytes.
const MOST_SEARCHED_BYTES: usize = 1 << 30;
/// How many characters of an API's error a message quotes.
const QUOTED: usize = 120;

/// Reads the JSON values of one file, in their order.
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

    /// Whether it has met a syntax error, so that values may be pieces of a broken one.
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
        let offset = offset_of_error(bytes, error);
        self.is_input |= has_keys_of_records(text);
        if self.is_input {
            // Each value around an error fails at the same byte, which gets one warning.
            let from_end = bytes.len() - offset;
            if self.last_error != Some(from_end) {
                warn_of_error(bytes, error, place, claims);
            }
            self.last_error = Some(from_end);
        }
        self.errors += 1;
        if self.errors > MOST_ERRORS || offset.saturating_mul(self.errors) > MOST_SEARCHED_BYTES {
            return bytes.len();
        }
        next_item(bytes, 0)
    }
}

/// serde_json tells only the line and the column.
fn offset_of_error(bytes: &[u8], error: &serde_json::Error) -> usize {
    let lines_before =
        bytes.split_inclusive(|byte| *byte == b'\n').take(error.line().saturating_sub(1));
    let line_start: usize = lines_before.map(<[u8]>::len).sum();
    (line_start + error.column()).min(bytes.len())
}

/// Whether the start of some broken JSON has a key such as `"doi":` or `"authors":`.
fn has_keys_of_records(text: &str) -> bool {
    const HEAD_BYTES: usize = 1 << 14;
    pattern!(
        r#"(?i)"(?:doi|message|authors?|authorships|paperId|bibdata|creators|issued|type"\s*:\s*"[a-z-]+"\s*,?\s*"title)"\s*:"#
    )
    .is_match(&text[..text.floor_char_boundary(HEAD_BYTES)])
}

/// `place` is where `bytes` start.
fn warn_of_error(bytes: &[u8], error: &serde_json::Error, place: &Place, claims: &mut Claims) {
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    // A line of JSON Lines that is cut short is noticed only on the next one.
    let is_one_line = error.line() == 2 && bytes.get(1) != Some(&b'\n');
    let place = place.below(if is_one_line { 0 } else { error.line().saturating_sub(1) });
    let cause = format!("this JSON is broken ({cause}); only whole records are read from it");
    claims.warn(&place, cause, MEND);
}

/// A search for the records in one sound value.
struct Walk<'a> {
    whole: &'a str,
    lines: LineCounter<'a>,
    claims: &'a mut Claims,
    /// Whether the value is a piece of a broken one.
    is_fragment: bool,
}

impl Walk<'_> {
    /// `source` is a slice of the whole text, which is how its line is known.
    fn place_of(&mut self, source: &str) -> Place {
        self.lines.place(source.as_ptr().addr() - self.whole.as_ptr().addr())
    }

    /// Reads the records in a value that lies in `depth` lists and envelopes.
    fn visit(&mut self, source: &str, depth: usize) {
        let place = self.place_of(source);
        if depth > ENVELOPE_DEPTH {
            self.claims.warn(&place, "this JSON nests too deeply to be a record", MEND);
        } else if let Ok(items) = serde_json::from_str::<Vec<&RawValue>>(source) {
            self.visit_list(&items, depth);
        } else if let Some(object) = Object::parse(source) {
            if let Some(format) = object.format() {
                self.add_record(source, format, place);
            } else if depth == 0
                && !self.is_fragment
                && let Some(detail) = object.api_error()
            {
                let cause = format!("this is a saved API error: {}", shorten(detail, QUOTED));
                self.claims.warn(&place, cause, FETCH_AGAIN);
            } else {
                self.visit_envelope(&object, depth);
            }
        }
    }

    /// An object that gives nothing is worth a warning only where others in its list are records.
    fn visit_list(&mut self, items: &[&RawValue], depth: usize) {
        let records_before = self.claims.records.len();
        let mut strays = Vec::new();
        for item in items {
            let found_before = self.found();
            self.visit(item.get(), depth + 1);
            if item.get().starts_with('{') && self.found() == found_before {
                strays.push(self.place_of(item.get()));
            }
        }
        if self.claims.records.len() > records_before {
            for stray in &strays {
                let cause = "this item is not a record like its neighbours";
                self.claims.warn(stray, cause, "give it a title and a CSL type, or remove it");
            }
        }
    }

    fn visit_envelope(&mut self, object: &Object, depth: usize) {
        for key in ENVELOPES {
            let inner = object.source(key);
            if inner.starts_with(['{', '[']) {
                self.visit(inner, depth + 1);
            }
        }
    }

    /// How many records and warnings there are so far.
    fn found(&self) -> usize {
        self.claims.records.len() + self.claims.warnings.len()
    }

    fn add_record(&mut self, source: &str, format: Format, place: Place) {
        match serde_json::from_str(source) {
            Ok(value) => self.claims.add(record(format, &value, place)),
            Err(error) => {
                self.claims.warn(&place, format!("this record cannot be read: {error}"), MEND)
            }
        }
    }
}

/// Whether a value has the keys of an item of CSL.
pub fn is_csl(value: &Value) -> bool {
    Object::parse(&value.to_string()).is_some_and(|object| object.format() == Some(Format::Csl))
}

pub fn record(format: Format, value: &Value, place: Place) -> Record {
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
