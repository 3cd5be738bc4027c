//! A file as text. This is the one place where readers' bytes are decoded.

use std::borrow::Cow;
use std::ops::Range;

use super::input::Input;
use crate::diagnostic::Place;
use crate::text::encoding;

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

/// Whether the first bytes of a file show that it is not text.
pub fn is_binary(head: &[u8]) -> bool {
    let head = &head[..head.len().min(1024)];
    let is_utf16 = head.starts_with(b"\xff\xfe") || head.starts_with(b"\xfe\xff");
    // Exports leave a stray NUL in text now and then.
    let is_control = |byte: &&u8| **byte < 9;
    let controls = head.iter().filter(is_control).count();
    !is_utf16 && (controls > 2 || 16 * controls > head.len() || head.starts_with(b"%PDF"))
}
