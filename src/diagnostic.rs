//! Messages about the user's files: where, what is wrong, and what to do.

use std::fmt;

use crate::ident::SitePath;
use crate::privacy::Policy;

/// A line of a file. Line 0 stands for the file as a whole.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub file: SitePath,
    pub line: usize,
}

impl Place {
    pub fn file(name: impl Into<SitePath>) -> Self {
        Self { file: name.into(), line: 0 }
    }

    pub fn at_line(&self, line: usize) -> Self {
        Self { file: self.file.clone(), line }
    }

    /// The place `lines` further down.
    pub fn below(&self, lines: usize) -> Self {
        self.at_line(self.line + lines)
    }

    /// The place of a byte of `text`, which starts here.
    pub fn within(&self, text: &str, offset: usize) -> Self {
        LineCounter::new(text.as_bytes(), self.clone()).place(offset)
    }

    /// A message about this place.
    pub fn says(&self, cause: impl Into<String>, remedy: impl Into<String>) -> Diagnostic {
        Diagnostic { place: Some(self.clone()), ..Diagnostic::new(cause, remedy) }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            0 => write!(f, "{}", self.file),
            line => write!(f, "{}:{line}", self.file),
        }
    }
}

/// A warning when it is collected, a failure when it is returned as an error.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Diagnostic {
    pub place: Option<Place>,
    pub cause: String,
    /// Warnings that share a remedy are summarised together.
    pub remedy: String,
    pub kind: Kind,
}

/// What code may ask of a message, since its words may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// A file looks like records in a format that is not read. It may turn out to be a schedule.
    UnknownFormat,
    /// A file holds a web page, and nothing that is read.
    SavedPage,
    Other,
}

pub type Outcome<T> = Result<T, Diagnostic>;

impl Diagnostic {
    pub fn new(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { place: None, cause: cause.into(), remedy: remedy.into(), kind: Kind::Other }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(f, "{place}: ")?;
        }
        // Causes quote the user's files, which must not steer the terminal.
        let cause = self.cause.replace(|c: char| c.is_control() && c != '\n', " ");
        // Logs may be public. What a cause quotes stands between backticks.
        for (at, piece) in cause.split('`').enumerate() {
            if at % 2 == 1 {
                write!(f, "`{}`", Policy::default().scrub(piece))?;
            } else {
                write!(f, "{piece}")?;
            }
        }
        write!(f, "\n  help: {}", self.remedy)
    }
}

/// Turns byte offsets into line numbers, cheaply while the offsets rise.
pub struct LineCounter<'a> {
    bytes: &'a [u8],
    /// The offset that was last asked for.
    offset: usize,
    /// The place of the first byte.
    start: Place,
    /// The line breaks before `offset`.
    passed: usize,
}

impl<'a> LineCounter<'a> {
    pub fn new(bytes: &'a [u8], start: Place) -> Self {
        Self { bytes, offset: 0, start, passed: 0 }
    }

    pub fn place(&mut self, offset: usize) -> Place {
        let offset = offset.min(self.bytes.len());
        if offset >= self.offset {
            self.passed += line_breaks(&self.bytes[self.offset..offset]);
        } else {
            self.passed -= line_breaks(&self.bytes[offset..self.offset]);
        }
        self.offset = offset;
        self.start.below(self.passed)
    }
}

fn line_breaks(bytes: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', bytes).count()
}

/// Words that are no more alike than this, from 0 to 1, are not slips for each other.
const SLIP_LIKENESS: f64 = 0.8;

/// The known word that `typed` is most likely a slip for.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    known
        .into_iter()
        .map(|word| (strsim::jaro_winkler(&typed, &word.to_lowercase()), word))
        .filter(|(likeness, _)| *likeness > SLIP_LIKENESS)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, word)| word)
}

/// "1 paper", "2 papers".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
