//! Splits off one BibTeX entry and its fields, and finds its end even when it is broken.

use crate::limits;
use crate::text::is_among;

pub enum Token<'a> {
    Text(&'a str),
    Macro(&'a str),
}

#[derive(Debug, PartialEq)]
pub enum Fault {
    UnclosedValue(String),
    UnclosedEntry,
    Stray(String),
    TooDeep,
    TooLong,
}

impl Fault {
    pub fn is_slip(&self) -> bool {
        !matches!(self, Self::TooDeep | Self::TooLong)
    }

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

#[derive(Default)]
pub struct Parsed<'a> {
    /// In lower case, as field names are.
    pub kind: String,
    pub key: &'a str,
    pub fields: Vec<(String, Vec<Token<'a>>)>,
    pub fault: Option<Fault>,
}

const KINDS: &str = "article inproceedings misc book incollection inbook proceedings conference phdthesis \
    mastersthesis techreport unpublished manual booklet online thesis report string preamble comment";

/// Whether an entry starts here. `@media (…)` and `@app.route(…)` are none.
pub fn opens(bytes: &[u8]) -> bool {
    let mut cursor = Cursor { bytes: &bytes[..bytes.len().min(400)], at: 0 };
    cursor.head().is_some_and(|(kind, closer)| {
        is_among(&kind, KINDS)
            || closer == b'}' && {
                cursor.key(closer);
                cursor.eat(b',');
                cursor.field_name().is_some()
            }
    })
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
        let length = if closer == b'}' && whole.until(b'}').is_ok() { whole.at } else { cursor.at };
        return (parsed, length);
    }
    if parsed.kind != "string" {
        parsed.key = as_text(cursor.key(closer));
    }
    cursor.fields(closer, &mut parsed);
    let length = if parsed.fault.is_none() { cursor.at } else { limit };
    (parsed, length)
}

fn next_entry(bytes: &[u8]) -> usize {
    let starts_line = |at: usize| {
        let before = bytes[..at].iter().rev().find(|byte| !matches!(byte, b' ' | b'\t'));
        before == Some(&b'\n')
    };
    // Where entries share a line, looking further than any entry is long would be quadratic.
    let window = &bytes[..bytes.len().min(4 * limits::MACRO_BYTES)];
    let follows_entry = |at: usize| at > 0 && bytes[..at].trim_ascii_end().ends_with(b"}");
    let mut signs = memchr::memchr_iter(b'@', window);
    signs
        .find(|&at| (starts_line(at) || follows_entry(at)) && opens(&bytes[at..]))
        .unwrap_or(window.len())
}

/// The cursor walks a text's bytes for speed, and cuts them only at ASCII signs.
fn as_text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap_or_default()
}

struct Cursor<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl<'a> Cursor<'a> {
    fn take(&mut self, wanted: impl Fn(u8) -> bool) -> &'a [u8] {
        let rest = &self.bytes[self.at..];
        let length = rest.iter().position(|byte| !wanted(*byte)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    /// The next byte that is neither white space nor in a `%` comment.
    fn peek(&mut self) -> Option<u8> {
        loop {
            self.take(|byte| byte.is_ascii_whitespace());
            match &self.bytes[self.at..] {
                [b'%', ..] => drop(self.take(|byte| byte != b'\n')),
                [0xc2, 0xa0, ..] => self.at += 2,
                rest => return rest.first().copied(),
            }
        }
    }

    fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.at += usize::from(found);
        found
    }

    /// `@kind{`: the kind, and the byte that will close the entry.
    fn head(&mut self) -> Option<(String, u8)> {
        self.eat(b'@').then(|| self.peek())?;
        let kind = String::from_utf8_lossy(
            self.take(|byte| byte.is_ascii_alphabetic() || b"-_ ".contains(&byte)),
        );
        let kind = kind.trim().to_lowercase().replace('_', "-").replace(' ', "");
        let closer = if self.eat(b'{') { b'}' } else { self.eat(b'(').then_some(b')')? };
        (!kind.is_empty()).then_some((kind, closer))
    }

    fn key(&mut self, closer: u8) -> &'a [u8] {
        self.peek();
        let start = self.at;
        let key = self.take(|byte| !matches!(byte, b',' | b'\n') && byte != closer);
        // Some exports have no key, and start with a field.
        let is_field = |equals: usize| {
            matches!(key[equals + 1..].trim_ascii_start(), [b'{' | b'"' | 0xe2, ..])
        };
        if let Some(equals) = memchr::memchr(b'=', key).filter(|equals| is_field(*equals)) {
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
                let stray = self.take(|byte| byte != b'\n');
                let stray = String::from_utf8_lossy(&stray[..stray.len().min(30)]);
                parsed.fault.get_or_insert(Fault::Stray(stray.trim().to_owned()));
                continue;
            };
            let start = self.at;
            let value = self.value(closer, &name);
            // A value that takes the entry's last brace with it was the one left open.
            let runs_on =
                self.peek().is_none() && self.bytes[start..].windows(2).any(|pair| pair == b",\n");
            match value {
                Ok(tokens) if !runs_on => parsed.fields.push((name, tokens)),
                Err(Fault::TooDeep) => return parsed.fault = Some(Fault::TooDeep),
                _ => {
                    self.at = start;
                    self.take(|byte| byte != b'\n');
                    let is_first = parsed.fault.replace(Fault::UnclosedValue(name)).is_none();
                    if !is_first {
                        return;
                    }
                }
            }
        }
    }

    fn value(&mut self, closer: u8, field: &str) -> Result<Vec<Token<'a>>, Fault> {
        let mut tokens = Vec::with_capacity(1);
        loop {
            let unclosed = |fault: Option<Fault>| {
                fault.unwrap_or_else(|| Fault::UnclosedValue(field.to_owned()))
            };
            tokens.push(if self.eat(b'{') {
                Token::Text(as_text(self.until(b'}').map_err(unclosed)?))
            } else if self.eat(b'"') {
                Token::Text(as_text(self.until(b'"').map_err(unclosed)?))
            } else if self.bytes[self.at..].starts_with("“".as_bytes()) {
                // A word processor's quotes.
                let rest = &self.bytes[self.at + 3..];
                let end =
                    memchr::memmem::find(rest, "”".as_bytes()).ok_or_else(|| unclosed(None))?;
                self.at += end + 6;
                Token::Text(as_text(&rest[..end]))
            } else {
                let word = self.take(|byte| {
                    !byte.is_ascii_whitespace() && !b",#".contains(&byte) && byte != closer
                });
                if word.first().is_none_or(u8::is_ascii_digit) {
                    Token::Text(as_text(word))
                } else {
                    Token::Macro(as_text(word))
                }
            });
            if !self.eat(b'#') {
                return Ok(tokens);
            }
        }
    }

    /// The text up to `end` outside braces. Escaped braces count only if nothing else balances.
    fn until(&mut self, end: u8) -> Result<&'a [u8], Option<Fault>> {
        let rest = &self.bytes[self.at..];
        let is_followed_well = |at: usize| {
            matches!(rest[at + 1..].trim_ascii_start().first(), Some(b',' | b'}' | b')' | b'#'))
        };
        let as_bibtex_does = closing(rest, end, false)?;
        let found = match as_bibtex_does {
            Some(at) if is_followed_well(at) && !rest[..at].ends_with(b"\\") => Some(at),
            _ => closing(rest, end, true)?.filter(|at| is_followed_well(*at)).or(as_bibtex_does),
        };
        // Quotes inside a quoted value: it ends where the line does.
        let last_quote = || {
            let line = rest.split(|byte| *byte == b'\n').next().unwrap_or(rest);
            memchr::memchr_iter(b'"', line).find(|at| is_followed_well(*at))
        };
        let at = found.ok_or(None)?;
        let at = if end == b'"' && !is_followed_well(at) { last_quote().unwrap_or(at) } else { at };
        self.at += at + 1;
        Ok(&rest[..at])
    }
}

fn closing(bytes: &[u8], end: u8, honour_escapes: bool) -> Result<Option<usize>, Option<Fault>> {
    let mut depth = 0_usize;
    for at in memchr::memchr3_iter(b'{', b'}', end, bytes) {
        match bytes[at] {
            _ if honour_escapes && bytes[..at].ends_with(b"\\") => {}
            byte if byte == end && depth == 0 => return Ok(Some(at)),
            b'{' if depth == limits::NESTING => return Err(Some(Fault::TooDeep)),
            b'{' => depth += 1,
            b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    Ok(None)
}
