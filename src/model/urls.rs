//! Where everything in a catalog is published. `route` fills it in.

use std::collections::BTreeMap;

use jiff::civil::Date;

use super::catalog::{DocumentId, SessionId};
use super::term::Term;
use crate::ident::SitePath;

/// Each list is in the catalog's order. URLs are relative to the site's root.
#[derive(Debug, Default)]
pub struct Urls {
    pub papers: Vec<String>,
    pub people: Vec<String>,
    pub venues: Vec<String>,
    pub topics: Vec<String>,
    pub sessions: Vec<String>,
    pub presenters: Vec<String>,
    pub pages: BTreeMap<DocumentId, String>,
    /// From a file's path in the site.
    pub attachments: BTreeMap<SitePath, String>,
    /// One for each session.
    pub events: Vec<Event>,
    /// What feed readers know the Atom feed by.
    pub feed_id: u64,
    /// From a retired URL to the current one.
    pub redirects: Vec<(String, String)>,
}

/// How calendar clients know a session, and whether they must update it.
#[derive(Clone, Debug)]
pub struct Event {
    pub uid: String,
    pub sequence: u32,
    pub revised: Date,
    /// A digest of what subscribers see.
    pub state: String,
}

impl Urls {
    /// Page `number`, from 1, of the list at `first`. No slug is ever "page".
    pub fn page_of(first: &str, number: usize) -> String {
        if number == 1 { first.to_owned() } else { format!("{first}page/{number}/") }
    }

    /// The authors under one letter, given as a slug.
    pub fn letter(slug: &str) -> String {
        format!("authors/page/{slug}/")
    }

    /// The calendar file that holds one session.
    pub fn event_file(&self, session: SessionId) -> String {
        format!("{}event.ics", self.sessions[session.0])
    }

    /// The page of a reading list, followed by this, is its BibTeX file.
    pub const LIST_LIBRARY: &str = "list.bib";
    /// The index of reading lists. A page that has this URL opens it.
    pub const LISTS: &str = "lists/";

    pub fn term(term: Term) -> String {
        format!("schedule/terms/{}-{}/", term.first_day.year(), term.half())
    }

    pub fn year(year: i16) -> String {
        format!("years/{year}/")
    }
}
