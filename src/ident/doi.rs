//! Digital object identifiers.

use std::fmt;
use std::ops::Deref;

use percent_encoding::percent_decode_str;

use super::links;
use crate::text::{pattern, trim_sentence};

/// Bare and in lower case, so that equal DOIs are equal values. It reads as a `str`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct Doi(String);

/// arXiv gives each of its papers a DOI that starts so.
const ARXIV_PREFIX: &str = "10.48550/";

impl Doi {
    /// The DOI in a field that should hold one.
    pub fn find(text: &str) -> Option<Self> {
        let is_link = text.contains("://");
        let text = if is_link { text.split('?').next()? } else { text };
        let text = if is_link || text.contains("%2F") {
            percent_decode_str(text).decode_utf8_lossy()
        } else {
            text.into()
        };
        // "10.5555/tides.1", up to a space or a quotation mark
        let found = pattern!(r#"10\.[0-9]{4,9}(?:\.[0-9]+)*/[^\s"“”]+"#).find(&text)?;
        let mut doi = trim_sentence(found.as_str()).to_lowercase();
        if doi.starts_with("10.1101/") {
            // bioRxiv's addresses have a version, and its DOIs have none.
            doi = pattern!(r"^(10\.1101/[0-9.]+)v[0-9]+$").replace(&doi, "$1").into_owned();
        }
        // Publishers' templates come with a stand-in.
        let is_stand_in = doi.ends_with('/') || doi.contains("nnnnn") || doi.contains("xxxxx");
        if is_stand_in { None } else { Some(Self(doi)) }
    }

    /// For text that is known to be one DOI and nothing else.
    pub(super) fn exactly(text: &str) -> Self {
        Self(text.to_lowercase())
    }

    pub fn is_of_arxiv(&self) -> bool {
        self.starts_with(ARXIV_PREFIX)
    }

    /// Whether a preprint server gave it.
    pub fn is_of_preprint(&self) -> bool {
        pattern!(
            r"^10\.(?:1101/[0-9]|(?:48550|64898|21203|2139|31234|31219|31235|20944|26434|36227)/)"
        )
        .is_match(self)
    }

    /// Some servers give each version of a preprint a DOI.
    pub fn without_version(&self) -> &str {
        match pattern!(r"[/._-]v[0-9]+$").find(self) {
            Some(version) => &self[..version.start()],
            None => self,
        }
    }

    pub fn link(&self) -> String {
        format!("https://doi.org/{}", links::encode_path(self))
    }
}

impl Deref for Doi {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Doi {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
