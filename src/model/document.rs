//! A Markdown file, and everything that the inputs of a site claim.

use std::sync::Arc;

use jiff::civil::Date;

use super::{Meeting, Proposal, Record};
use crate::diagnostic::{Diagnostic, Place};

#[derive(Clone, Debug)]
pub struct Document {
    pub place: Place,
    pub title: Option<String>,
    pub author: Option<String>,
    /// Without front matter and schedule tables. Empty if no prose is left.
    pub body: String,
    /// The paper that the front matter names, with its corrections.
    pub paper: Option<Arc<Record>>,
    pub date: Option<Date>,
    /// The addresses of its links and images, as written.
    pub links: Vec<String>,
    /// Its path below `content/`, if it is there.
    pub content_path: Option<String>,
    pub has_schedule: bool,
    /// The whole file, for finding lines in it.
    pub source: String,
}

impl Document {
    /// Where some text first stands in the file.
    pub fn place_of(&self, text: &str) -> Place {
        self.place.within(&self.source, self.source.find(text).unwrap_or(0))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Claims {
    /// Bibliographic records. Those that rows, events and notes hold are not repeated here.
    pub records: Vec<Arc<Record>>,
    /// BibTeX entries that only lend fields.
    pub parents: Vec<Arc<Record>>,
    pub meetings: Vec<Meeting>,
    pub proposals: Vec<Proposal>,
    pub documents: Vec<Arc<Document>>,
    pub warnings: Vec<Diagnostic>,
}

impl Claims {
    pub fn add(&mut self, record: Record) {
        self.records.push(Arc::new(record));
    }

    pub fn warn(&mut self, place: &Place, cause: impl Into<String>, remedy: &str) {
        self.warnings.push(place.says(cause, remedy));
    }
}
