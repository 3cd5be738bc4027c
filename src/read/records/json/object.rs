//! Tells by its keys what a JSON object is: a record in some format, or an API's error.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use crate::model::Format;
use crate::text::pattern;

/// An object whose values are not parsed yet.
pub struct Object<'a>(BTreeMap<String, &'a RawValue>);

impl<'a> Object<'a> {
    /// `None` for any other kind of value.
    pub fn parse(source: &'a str) -> Option<Self> {
        serde_json::from_str(source).ok().map(Self)
    }

    /// A key's value as it is written, so a string has its quotes. Empty if there is no such key.
    pub fn source(&self, key: &str) -> &'a str {
        self.0.get(key).map_or("", |value| value.get())
    }

    fn has(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    fn has_any(&self, keys: &[&str]) -> bool {
        keys.iter().any(|key| self.has(key))
    }

    /// The format that it is a record in. CSL comes last, since others have its keys too.
    pub fn format(&self) -> Option<Format> {
        if self.has("itemType") {
            // Zotero's own format, which is not read.
            None
        } else if self.has_any(&["bibdata", "bibtype"]) {
            Some(Format::BibBase)
        } else if self.has("authorships") || self.source("id").contains("openalex.org/W") {
            Some(Format::OpenAlex)
        } else if self.has_any(&["paperId", "externalIds"]) {
            Some(Format::SemanticScholar)
        } else if self.is_datacite() {
            Some(Format::DataCite)
        } else if self.is_crossref() {
            Some(Format::Crossref)
        } else if self.is_csl() {
            Some(Format::Csl)
        } else {
            None
        }
    }

    fn is_datacite(&self) -> bool {
        let is_bare = self.has("titles") && self.has_any(&["creators", "doi"]);
        is_bare || self.source("attributes").contains("\"titles\"")
    }

    /// Crossref has keys of its own, and a list where CSL has one title.
    fn is_crossref(&self) -> bool {
        self.has("DOI")
            && (self.has_any(&["member", "deposited", "indexed"])
                || self.source("title").starts_with('['))
    }

    fn is_csl(&self) -> bool {
        // "book" or "article-journal", with the quotes
        let csl_type = pattern!(
            r#"^"(?:article(?:-\w+)?|book|chapter|paper-conference|thesis|report|webpage|dataset|document|speech|manuscript|software|collection|post|post-weblog|review|patent|standard|entry-\w+)"$"#
        );
        if csl_type.is_match(self.source("type")) && self.has_any(&["id", "title", "DOI"]) {
            return true;
        }
        if self.has("DOI") && self.has("type") {
            return true;
        }
        let has_csl_field = self.has_any(&["DOI", "issued", "container-title"])
            || self.source("author").contains("\"family\"");
        self.has("title") && has_csl_field
    }

    /// What it says went wrong, if it is an API's reply to a failed request. That may be empty.
    pub fn api_error(&self) -> Option<&'a str> {
        /// An object with more keys than these has more to say than its message.
        const MOST_KEYS: usize = 3;
        let has_failed = matches!(self.source("status"), "\"failed\"" | "\"error\"")
            || self.has_any(&["error", "errors"]);
        let is_bare_message = self.source("message").starts_with('"') && self.0.len() <= MOST_KEYS;
        if !has_failed && !is_bare_message {
            return None;
        }
        let key = ["error", "errors"].into_iter().find(|key| self.has(key)).unwrap_or("message");
        Some(self.source(key))
    }
}
