//! A file as text. This is the one place where readers' bytes are decoded.

use std::borrow::Cow;
use std::ops::Range;

use encoding_rs::UTF_8;

use super::input::Input;
use crate::diagnostic::{Diagnostic, Place};
use crate::markup::tags;
use crate::phrase::dates;
use crate::privacy::hidden;
use crate::text::{direction, encoding, extension, is_among, pattern};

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
        let mut text = text_of(&input.name, &input.bytes);
        if direction::has_marks(&text) {
            text =
                Cow::Owned(text.split_inclusive('\n').map(direction::without_open_marks).collect());
        }
        Self { input, text, is_utf8 }
    }

    pub fn name(&self) -> &str {
        &self.input.name
    }

    pub fn place(&self) -> Place {
        self.input.place()
    }

    /// A note on the first of them, since they may stand for letters.
    pub fn control_characters(&self) -> Option<Diagnostic> {
        let at = self.text.bytes().position(|byte| matches!(byte, 1..=8 | 14..=27))?;
        let cause = "this line has control characters, which are left out";
        let remedy =
            "retype the words; text copied from a PDF has these in place of \"fi\" and \"fl\"";
        Some(self.place().at_line(1).within(&self.text, at).says(cause, remedy))
    }

    /// A note on a table that is not UTF-8. In a short one, its encoding cannot be told for sure.
    pub fn guessed_encoding(&self) -> Option<Diagnostic> {
        let found = encoding::of_table(&self.input.bytes);
        if found == UTF_8 || !is_table(self.name()) {
            return None;
        }
        let cause = format!("this file is not UTF-8, and is read as {}", found.name());
        let remedy = "if letters look wrong, save it as UTF-8 (in Excel, as \"CSV UTF-8\")";
        Some(self.place().says(cause, remedy))
    }

    /// A warning on a comment or a block of code that is never closed, and so hides dated lines.
    pub fn unclosed_block(&self) -> Option<Diagnostic> {
        let at = hidden::unclosed(&self.text)?;
        self.text[at..].lines().skip(1).find_map(dates::earliest)?;
        Some(self.place().at_line(1).within(&self.text, at).says(
            "this comment or block of code is never closed, so the dated lines below it are not read",
            "close it where it should end",
        ))
    }

    /// A note on the first of the `hidden` elements that has a date. It may be a tab that a script opens.
    pub fn hidden_dates(&self, hidden: &[Range<usize>]) -> Option<Diagnostic> {
        let span = hidden.iter().find(|span| {
            let lines = tags::to_lines(&self.text[span.start..span.end]);
            lines.lines().any(|line| dates::earliest(line).is_some())
        })?;
        Some(self.place().at_line(1).within(&self.text, span.start).says(
            "this HTML element is hidden, so the dated lines in it are not read",
            "to publish them, remove the style, class or attribute that hides it",
        ))
    }

    /// A message about the first marker that git has left. One in a block of code is an example.
    pub fn merge_conflict(&self) -> Option<Diagnostic> {
        let mut is_in_code = false;
        for found in pattern!(r"(?m)^(?:```|<{7} |>{7} )").find_iter(&self.text) {
            if found.as_str() == "```" {
                is_in_code = !is_in_code;
            } else if !is_in_code {
                let place = self.place().at_line(1).within(&self.text, found.start());
                let cause = "this file holds an unresolved merge conflict";
                return Some(place.says(cause, "keep the right lines, and delete the markers"));
            }
        }
        None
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

/// The text of a file with this name.
fn text_of<'a>(name: &str, bytes: &'a [u8]) -> Cow<'a, str> {
    if is_table(name) { encoding::text_of_table(bytes) } else { encoding::text_of(bytes) }
}

/// Whether a spreadsheet may have saved a file, in the code page of its country.
pub fn is_table(name: &str) -> bool {
    is_among(extension(name), "csv tsv")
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
