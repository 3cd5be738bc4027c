//! Splits off one BibTeX entry and its fields, and finds its end even when it is broken.

use crate::limits;
use crate::text::is_among;

/// One of the parts of a value, which `#` joins.
pub enum Token<'a> {
    Text(&'a str),
    Macro(&'a str),
}

/// What is wrong with an entry.
#[derive(Debug, PartialEq)]
pub enum Fault {
    /// With the name of the field.
    UnclosedValue(String),
    UnclosedEntry,
    /// With the start of the text that is no field.
    Stray(String),
    TooDeep,
    TooLong,
}

impl Fault {
    /// Whether it is a slip of the pen, after which the other fields can be trusted.
    pub fn is_slip(&self) -> bool {
        !matches!(self, Self::TooDeep | Self::TooLong)
    }

    /// The rest of a sentence that starts with the entry.
    pub fn cause(&self) -> String {
        match self {
            Self::UnclosedValue(field) => format!("has an unclosed brace or quote in `{field}`"),
            Self::UnclosedEntry => "is never closed".to_owned(),
            Self::Stray(text) => format!("has `{text}` where a field should start"),
            Self::TooDeep => format!("nests braces more than {} deep", limits::NESTING),
            Self::TooLong => {
                format!("grows past {} MiB through its macros", limits::MACRO_BYTES >> 20)
            }
        }
    }

    pub fn remedy(&self) -> &'static str {
        match self {
            Self::UnclosedValue(_) | Self::UnclosedEntry => "give every { its }",
            Self::Stray(_) => "write each field as name = {value}, with a comma after it",
            Self::TooDeep => "remove the needless braces",
            Self::TooLong => "look for @string definitions that repeat one another",
        }
    }
}

/// An entry as it is written, with its macros not yet expanded.
#[derive(Default)]
pub struct Parsed<'a> {
    /// In lower case, as field names are.
    pub kind: String,
    pub key: &'a str,
    pub fields: Vec<(String, Vec<Token<'a>>)>,
    pub fault: Option<Fault>,
}

/// The kinds that show an entry whatever follows them.
const KINDS: &str = "article inproceedings misc book incollection inbook proceedings conference phdthesis \
    mastersthesis techreport unpublished manual booklet online thesis report string preamble comment";

/// How far an entry's kind, key and first field name are looked for.
const OPENING_BYTES: usize = 400;
/// How much of a stray text a message quotes.
const QUOTED_BYTES: usize = 30;
/// A word processor's quotes.
const OPENING_QUOTE: &[u8] = "“".as_bytes();
const CLOSING_QUOTE: &[u8] = "”".as_bytes();

/// Whether an entry starts here. `@media (…)` and `@app.route(…)` are none.
pub fn opens(bytes: &[u8]) -> bool {
    let mut cursor = Cursor { bytes: &bytes[..bytes.len().min(OPENING_BYTES)], at: 0 };
    let Some((kind, closer)) = cursor.head() else { return false };
    if is_among(&kind, KINDS) {
        return true;
    }
    if closer != b'}' {
        return false;
    }
    // An unknown kind needs a field after its key.
    cursor.key(closer);
    cursor.eat(b',');
    cursor.field_name().is_some()
}

/// The entry that the text starts with, and its length. A broken one ends before the next entry.
pub fn entry(text: &str) -> (Parsed<'_>, usize) {
    let bytes = text.as_bytes();
    // No entry reaches into one that starts a line, so an unclosed brace costs one entry at most.
    let limit = next_entry(bytes);
    let mut cursor = Cursor { bytes: &bytes[..limit], at: 0 };
    let Some((kind, closer)) = cursor.head() else { return (Parsed::default(), 1) };
    let mut parsed = Parsed { kind, ..Parsed::default() };
    if matches!(parsed.kind.as_str(), "comment" | "preamble") {
        // A comment may hold whole entries that are meant to be out.
        let mut whole =
            Cursor { bytes: &bytes[..bytes.len().min(limits::MACRO_BYTES)], at: cursor.at };
        let is_closed = closer == b'}' && matches!(whole.until(b'}'), Ok(Some(_)));
        let length = if is_closed { whole.at } else { cursor.at };
        return (parsed, length);
    }
    if parsed.kind != "string" {
        parsed.key = as_text(cursor.key(closer));
    }
    cursor.fields(closer, &mut parsed);
    let length = if parsed.fault.is_none() { cursor.at } else { limit };
    (parsed, length)
}

/// Where the entry after the first one starts, or where the search for it ended.
fn next_entry(bytes: &[u8]) -> usize {
    // Where entries share a line, looking further than any entry is long would be quadratic.
    let window = &bytes[..bytes.len().min(4 * limits::MACRO_BYTES)];
    let mut signs = memchr::memchr_iter(b'@', window);
    signs.find(|&at| may_precede_entry(&bytes[..at]) && opens(&bytes[at..])).unwrap_or(window.len())
}

/// Whether a text ends at the start of a line, or with the brace that may close an entry.
fn may_precede_entry(before: &[u8]) -> bool {
    let last = before.iter().rev().find(|byte| !matches!(byte, b' ' | b'\t'));
    last == Some(&b'\n') || before.trim_ascii_end().ends_with(b"}")
}

/// The cursor walks a text's bytes for speed, and cuts them only at ASCII signs.
fn as_text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap_or_default()
}

/// Braces nest deeper than [`limits::NESTING`].
struct TooDeep;

/// A place in the bytes of an entry.
struct Cursor<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl<'a> Cursor<'a> {
    /// Passes the bytes that are `wanted`, and returns them.
    fn take(&mut self, wanted: impl Fn(u8) -> bool) -> &'a [u8] {
        let rest = &self.bytes[self.at..];
        let length = rest.iter().position(|byte| !wanted(*byte)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    /// Passes all up to the end of the line, and returns it.
    fn rest_of_line(&mut self) -> &'a [u8] {
        self.take(|byte| byte != b'\n')
    }

    /// The next byte that is neither white space nor in a `%` comment.
    fn peek(&mut self) -> Option<u8> {
        loop {
            self.take(|byte| byte.is_ascii_whitespace());
            match &self.bytes[self.at..] {
                [b'%', ..] => {
                    self.rest_of_line();
                }
                // A no-break space.
                [0xc2, 0xa0, ..] => self.at += 2,
                rest => return rest.first().copied(),
            }
        }
    }

    /// Passes `byte` if it comes next, and tells whether it did.
    fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        if found {
            self.at += 1;
        }
        found
    }

    /// `@kind{`: the kind, and the byte that will close the entry.
    fn head(&mut self) -> Option<(String, u8)> {
        if !self.eat(b'@') {
            return None;
        }
        self.peek();
        let kind = String::from_utf8_lossy(
            self.take(|byte| byte.is_ascii_alphabetic() || b"-_ ".contains(&byte)),
        );
        let kind = kind.trim().to_lowercase().replace('_', "-").replace(' ', "");
        let closer = if self.eat(b'{') {
            b'}'
        } else if self.eat(b'(') {
            b')'
        } else {
            return None;
        };
        (!kind.is_empty()).then_some((kind, closer))
    }

    fn key(&mut self, closer: u8) -> &'a [u8] {
        self.peek();
        let start = self.at;
        let key = self.take(|byte| !matches!(byte, b',' | b'\n') && byte != closer);
        // Some exports have no key, and start with a field.
        if let Some(equals) = memchr::memchr(b'=', key)
            && opens_value(&key[equals + 1..])
        {
            let length = key[..equals]
                .trim_ascii_end()
                .iter()
                .rposition(u8::is_ascii_whitespace)
                .unwrap_or(0);
            self.at = start + length;
            return &key[..length];
        }
        key
    }

    /// `name =`. Some exports put spaces in names.
    fn field_name(&mut self) -> Option<String> {
        self.peek();
        let start = self.at;
        let name = self.take(|byte| !b"=,{}\"\n#".contains(&byte)).trim_ascii();
        if name.is_empty() || !self.eat(b'=') {
            self.at = start;
            return None;
        }
        Some(String::from_utf8_lossy(name).trim().to_lowercase())
    }

    /// Reads up to the end of the entry. An unclosed value stops it only if a fault came before.
    fn fields(&mut self, closer: u8, parsed: &mut Parsed<'a>) {
        loop {
            while self.eat(b',') {}
            if self.eat(closer) {
                return;
            }
            if self.peek().is_none() {
                parsed.fault.get_or_insert(Fault::UnclosedEntry);
                return;
            }
            let Some(name) = self.field_name() else {
                let stray = self.rest_of_line();
                let stray = String::from_utf8_lossy(&stray[..stray.len().min(QUOTED_BYTES)]);
                parsed.fault.get_or_insert(Fault::Stray(stray.trim().to_owned()));
                continue;
            };
            let start = self.at;
            let value = self.value(closer);
            // A value that takes the entry's last brace with it was the one left open.
            let runs_on =
                self.peek().is_none() && self.bytes[start..].windows(2).any(|pair| pair == b",\n");
            match value {
                Ok(Some(tokens)) if !runs_on => parsed.fields.push((name, tokens)),
                Err(TooDeep) => {
                    parsed.fault = Some(Fault::TooDeep);
                    return;
                }
                _ => {
                    self.at = start;
                    self.rest_of_line();
                    let is_first = parsed.fault.replace(Fault::UnclosedValue(name)).is_none();
                    if !is_first {
                        return;
                    }
                }
            }
        }
    }

    /// The parts of a value. `None` if one of them is never closed.
    fn value(&mut self, closer: u8) -> Result<Option<Vec<Token<'a>>>, TooDeep> {
        let mut tokens = Vec::with_capacity(1);
        loop {
            let Some(token) = self.token(closer)? else { return Ok(None) };
            tokens.push(token);
            if !self.eat(b'#') {
                return Ok(Some(tokens));
            }
        }
    }

    /// One part of a value. `None` if it is never closed.
    fn token(&mut self, closer: u8) -> Result<Option<Token<'a>>, TooDeep> {
        let text = if self.eat(b'{') {
            self.until(b'}')?
        } else if self.eat(b'"') {
            self.until(b'"')?
        } else if self.bytes[self.at..].starts_with(OPENING_QUOTE) {
            self.in_curly_quotes()
        } else {
            return Ok(Some(self.bare_word(closer)));
        };
        Ok(text.map(|text| Token::Text(as_text(text))))
    }

    /// The text between the “ that comes next and its ”.
    fn in_curly_quotes(&mut self) -> Option<&'a [u8]> {
        let rest = &self.bytes[self.at + OPENING_QUOTE.len()..];
        let end = memchr::memmem::find(rest, CLOSING_QUOTE)?;
        self.at += OPENING_QUOTE.len() + end + CLOSING_QUOTE.len();
        Some(&rest[..end])
    }

    /// A number, or the name of a macro.
    fn bare_word(&mut self, closer: u8) -> Token<'a> {
        let word = self
            .take(|byte| !byte.is_ascii_whitespace() && !b",#".contains(&byte) && byte != closer);
        if word.first().is_none_or(u8::is_ascii_digit) {
            Token::Text(as_text(word))
        } else {
            Token::Macro(as_text(word))
        }
    }

    /// The text up to `end` outside braces. `None` if there is no such `end`.
    fn until(&mut self, end: u8) -> Result<Option<&'a [u8]>, TooDeep> {
        let rest = &self.bytes[self.at..];
        let Some(mut at) = likeliest_closing(rest, end)? else { return Ok(None) };
        if end == b'"' && !may_end_value(rest, at) {
            // Quotes inside a quoted value: it ends where the line does.
            let line = rest.split(|byte| *byte == b'\n').next().unwrap_or(rest);
            let mut quotes = memchr::memchr_iter(b'"', line);
            at = quotes.find(|quote| may_end_value(rest, *quote)).unwrap_or(at);
        }
        self.at += at + 1;
        Ok(Some(&rest[..at]))
    }
}

/// Whether a brace or a quote comes next. Curly quotes start with the byte 0xe2.
fn opens_value(bytes: &[u8]) -> bool {
    matches!(bytes.trim_ascii_start(), [b'{' | b'"' | 0xe2, ..])
}

/// Whether the sign at `at` is followed by what may follow a value.
fn may_end_value(bytes: &[u8], at: usize) -> bool {
    matches!(bytes[at + 1..].trim_ascii_start().first(), Some(b',' | b'}' | b')' | b'#'))
}

/// Where a value ends. BibTeX counts escaped braces too; they are passed over only where that ends it badly.
fn likeliest_closing(bytes: &[u8], end: u8) -> Result<Option<usize>, TooDeep> {
    let as_bibtex_does = closing(bytes, end, false)?;
    if let Some(at) = as_bibtex_does
        && may_end_value(bytes, at)
        && !bytes[..at].ends_with(b"\\")
    {
        return Ok(Some(at));
    }
    match closing(bytes, end, true)? {
        Some(at) if may_end_value(bytes, at) => Ok(Some(at)),
        _ => Ok(as_bibtex_does),
    }
}

/// The offset of the first `end` outside braces.
fn closing(bytes: &[u8], end: u8, honour_escapes: bool) -> Result<Option<usize>, TooDeep> {
    let mut depth = 0_usize;
    for at in memchr::memchr3_iter(b'{', b'}', end, bytes) {
        if honour_escapes && bytes[..at].ends_with(b"\\") {
            continue;
        }
        match bytes[at] {
            byte if byte == end && depth == 0 => return Ok(Some(at)),
            b'{' if depth == limits::NESTING => return Err(TooDeep),
            b'{' => depth += 1,
            b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    Ok(None)
}
