//! A group of printed names that are taken for one person.

use crate::model::{Authorship, Mention};

/// The most other people that a page points to, of each kind.
pub const MOST_LISTED: usize = 8;

/// Mentions that are known to be of one person.
pub struct Cluster<'a> {
    /// In order of paper.
    pub authorships: Vec<Authorship>,
    /// The form of the name that says most.
    pub fullest: &'a Mention,
    /// Where that form is printed.
    pub fullest_at: Authorship,
    pub orcid: Option<&'a str>,
    /// The number of the rule in `site.toml` that names the person.
    pub rule: Option<usize>,
    /// The cluster that this one was joined to.
    pub joined: Option<usize>,
    /// Those whom its name may abbreviate.
    pub candidates: Vec<usize>,
    /// Those whom its name may stand for in a looser way.
    pub loosely_like: Vec<usize>,
}

/// The cluster that this one has become part of, or itself.
pub fn root(clusters: &[Cluster], mut at: usize) -> usize {
    while let Some(next) = clusters[at].joined {
        at = next;
    }
    at
}
