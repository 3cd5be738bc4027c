//! arXiv's identifiers.

use std::fmt;
use std::ops::Deref;

use super::doi::Doi;
use crate::text::pattern;

/// Without a version: "2101.00011" or "math/0309136". It reads as a `str`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct ArxivId(String);

impl ArxivId {
    /// The id in text that says it is one, such as "arXiv:2101.00011" or a link.
    pub fn find(text: &str) -> Option<Self> {
        // "arxiv.org/abs/", the same at a mirror, or "arXiv:"
        let marker = pattern!(
            r"(?i-u)(?:(?:arxiv|alphaxiv)\.org/(?:abs|pdf|html|format|overview)/|(?:huggingface|hf)\.co/papers/|ar5iv\.(?:labs\.arxiv\.)?org/(?:abs|html)/|arxiv(?:[.:]\s*|\s+)|^abs/)"
        );
        for found in marker.find_iter(text) {
            if let Some((id, _)) = Self::leading(&text[found.end()..]) {
                return Some(id);
            }
        }
        None
    }

    /// The id that is the whole text.
    pub fn bare(text: &str) -> Option<Self> {
        let text = text.trim();
        let (id, length) = Self::leading(text)?;
        if length == text.len() { Some(id) } else { None }
    }

    /// The id that the text starts with, and how long it is there.
    fn leading(text: &str) -> Option<(Self, usize)> {
        // "2101.00011v2", or the older "math.GT/0309136", whose ".GT" is no part of the id.
        let found = pattern!(
            r"^(?:([0-9]{2}(?:0[1-9]|1[0-2])\.[0-9]{4,5})|([a-z]+(?:-[a-z]+)?)(?:\.[A-Za-z-]{2,})?/([0-9]{7}))(?:v[0-9]+)?"
        )
        .captures(text)?;
        let id = match found.get(1) {
            Some(modern) => modern.as_str().to_owned(),
            None => format!("{}/{}", &found[2], &found[3]),
        };
        Some((Self(id), found[0].len()))
    }

    /// Its digits start with the year of submission.
    pub fn year(&self) -> Option<i16> {
        let short: i16 = self.rsplit('/').next()?.get(..2)?.parse().ok()?;
        Some(if short > 90 { 1900 + short } else { 2000 + short })
    }

    /// The DOI that arXiv registers for it.
    pub fn doi(&self) -> Doi {
        Doi::exactly(&format!("10.48550/arxiv.{self}"))
    }

    pub fn link(&self) -> String {
        format!("https://arxiv.org/abs/{self}")
    }
}

impl Deref for ArxivId {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for ArxivId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
