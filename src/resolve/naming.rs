//! How `site.toml` names a paper: by DOI, arXiv id, PMID, BibTeX key or title.

use crate::config;
use crate::diagnostic::{Diagnostic, Place};
use crate::model::{Record, Work};
use crate::text::fold;

pub struct PaperName<'a> {
    text: &'a str,
    ids: Work,
    title_key: String,
}

impl<'a> PaperName<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            ids: Work::from_reference(text).unwrap_or_default(),
            title_key: fold::title_key(text),
        }
    }

    pub fn fits(&self, record: &Record) -> bool {
        self.ids.shares_id_with(&record.work)
            || self.ids.url.is_some() && self.ids.url == record.work.url
            || record.key.as_deref() == Some(self.text)
            || !self.title_key.is_empty() && record.title_key == self.title_key
    }

    pub fn not_found(&self) -> Diagnostic {
        let remedy = "name a paper by its DOI, arXiv id, BibTeX key or whole title";
        Place::file(config::FILE).says(format!("no paper is known as `{}`", self.text), remedy)
    }
}
