//! What the links and citations of notes and pages point at.

use std::collections::BTreeMap;

use super::ids::{DocumentId, PaperId, SessionId};
use crate::ident::SitePath;

#[derive(Debug, Default)]
pub struct Pointing {
    /// For each Markdown file whose prose is published, where that is.
    pub homes: BTreeMap<SitePath, Home>,
    /// For each path that a link names.
    pub destinations: BTreeMap<SitePath, Destination>,
    /// The paper behind each cited key, DOI or arXiv id.
    pub papers: BTreeMap<String, PaperId>,
    /// One for each of the catalog's documents.
    pub uses: Vec<Uses>,
}

/// What one document links to and cites.
#[derive(Debug, Default)]
pub struct Uses {
    pub paths: Vec<SitePath>,
    pub keys: Vec<String>,
    /// Those keys that stand in its prose. Each item of a reading list answers for its own.
    pub keys_in_prose: Vec<String>,
}

/// The page that shows a document.
#[derive(Clone, Copy, Debug)]
pub enum Home {
    OwnPage(DocumentId),
    /// A built-in page, by its folder: "" is the home page.
    Section(&'static str),
    Paper(PaperId),
    Session(SessionId),
}

#[derive(Clone, Copy, Debug)]
pub enum Destination {
    /// The file is published as it is.
    Attachment,
    Document(Home),
    /// The path is no published file, but may be a URL of the site, such as `/schedule/`. If it is
    /// not, it may mean a file of a like name, as `talk.html` does `talk.md`.
    Unknown {
        like_named: Option<Home>,
    },
}
