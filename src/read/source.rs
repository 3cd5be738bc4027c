//! A file as text. This is the one place where readers' bytes are decoded.

use std::borrow::Cow;
use std::ops::Range;

use super::input::Input;
use crate::diagnostic::{Diagnostic, LineCounter, Place};
use crate::ident::SitePath;
use crate::text::privacy::Allowed;
use crate::text::{encoding, filled, shorten, squeeze};

/// An input together with its text.
pub struct Source<'a> {
    pub input: &'a Input,
    /// With `\n` line ends. Empty if the file is not text.
    pub text: Cow<'a, str>,
    /// Whether every byte was UTF-8, so that `text` is what was saved.
    is_utf8: bool,
}

impl<'a> Source<'a> {
    pub fn new(input: &'a Input) -> Self {
        if is_binary(&input.bytes) {
            return Self { input, text: Cow::Borrowed(""), is_utf8: false };
        }
        let is_utf8 = str::from_utf8(&input.bytes).is_ok();
        Self { input, text: encoding::text_of(&input.bytes), is_utf8 }
    }

    pub fn name(&self) -> &str {
        &self.input.name
    }

    pub fn place(&self) -> Place {
        self.input.place()
    }

    /// Notes on bytes that may not have become the characters that were meant.
    pub fn doubts(&self) -> Vec<Diagnostic> {
        let mut notes = Vec::new();
        let top = self.place().at_line(1);
        let bytes = if self.is_utf8 || self.text.is_empty() {
            Cow::default()
        } else {
            encoding::normalise(&self.input.bytes)
        };
        if let Err(error) = str::from_utf8(&bytes) {
            let place = LineCounter::new(&bytes, top.clone()).place(error.valid_up_to());
            let cause =
                "this file is not UTF-8; it is read as Windows-1252, which garbles other encodings";
            notes.push(place.says(cause, "save it as UTF-8 (in Excel, as \"CSV UTF-8\")"));
        }
        if let Some(at) = self.text.bytes().position(|byte| matches!(byte, 1..=8 | 14..=27)) {
            let cause = "this line has control characters, which are left out";
            let remedy =
                "retype the words; text copied from a PDF has these in place of \"fi\" and \"fl\"";
            notes.push(top.within(&self.text, at).says(cause, remedy));
        }
        notes
    }

    /// The lines that `span` touches, as they were saved. A calendar needs them: it folds lines
    /// inside characters, and may name a charset of its own for each value.
    pub fn saved_lines(&self, span: Range<usize>) -> Cow<'_, [u8]> {
        if self.is_utf8 {
            return Cow::Borrowed(self.text[span].as_bytes());
        }
        let above = self.text[..span.start].matches('\n').count();
        let count = self.text[span].split_inclusive('\n').count();
        let bytes = encoding::normalise(&self.input.bytes);
        let lines = bytes.split_inclusive(|byte| *byte == b'\n');
        Cow::Owned(lines.skip(above).take(count).flatten().copied().collect())
    }
}

/// Gives each message the line that it is about, without addresses and passwords: logs may be public.
pub fn quote_lines(messages: &mut [Diagnostic], inputs: &[Input]) {
    /// More of one file's messages than these are seldom read.
    const MOST: usize = 1000;
    for run in messages.chunk_by_mut(|a, b| file_of(a) == file_of(b)) {
        let Some(name) = file_of(&run[0]) else { continue };
        let Ok(at) = inputs.binary_search_by(|input| input.name.cmp(name)) else { continue };
        let source = Source::new(&inputs[at]);
        let lines: Vec<&str> = source.text.lines().collect();
        for message in run.iter_mut().take(MOST) {
            let number = message.place.as_ref().map_or(0, |place| place.line);
            if let Some(line) = number.checked_sub(1).and_then(|index| lines.get(index)) {
                message.quote = quote(line);
            }
        }
    }
}

fn file_of(message: &Diagnostic) -> Option<&SitePath> {
    message.place.as_ref().map(|place| &place.file)
}

/// The start of a line, fit for a log.
fn quote(line: &str) -> Option<String> {
    const WIDTH: usize = 120;
    /// More is scrubbed than is shown, so that the cut leaves no half of a secret.
    const SCRUBBED_BYTES: usize = 8 * WIDTH;
    let start = &line[..line.floor_char_boundary(SCRUBBED_BYTES)];
    let scrubbed = Allowed::default().scrub(start);
    filled(&shorten(&squeeze(&scrubbed), WIDTH))
}

/// Whether the first bytes of a file show that it is not text.
pub fn is_binary(head: &[u8]) -> bool {
    const HEAD_BYTES: usize = 1024;
    const MOST_NULS: usize = 2;
    /// Text has at most one control byte in so many.
    const BYTES_PER_CONTROL: usize = 16;
    let head = &head[..head.len().min(HEAD_BYTES)];
    let is_utf16 = head.starts_with(b"\xff\xfe") || head.starts_with(b"\xfe\xff");
    // Exports leave a stray NUL in text now and then, and text copied from a PDF has other
    // control bytes in place of its ligatures.
    let nuls = head.iter().filter(|byte| **byte == 0).count();
    let controls = head.iter().filter(|byte| **byte < b'\t').count();
    let has_too_many = nuls > MOST_NULS || BYTES_PER_CONTROL * controls > head.len();
    !is_utf16 && (has_too_many || head.starts_with(b"%PDF"))
}
