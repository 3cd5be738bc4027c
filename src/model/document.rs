//! A Markdown file, or the part of one that is a session's notes.

use std::sync::Arc;

use jiff::civil::Date;

use super::record::Record;
use crate::diagnostic::{LineCounter, Place};
use crate::ident::is_notebook;
use crate::text::fold;

/// Characters that Unicode sets aside for a program's own use.
pub const ITEM_START: char = '\u{fdd0}';
pub const ITEM_END: char = '\u{fdd1}';

#[derive(Clone, Debug)]
pub struct Document {
    pub place: Place,
    pub extent: Extent,
    pub title: Option<String>,
    pub author: Option<String>,
    /// Without front matter and schedules. Empty if no prose is left.
    pub body: String,
    /// If it is a reading list: the body with a [mark](Self::item_mark) in place of each item.
    pub list_body: Option<String>,
    /// Whether it is a reading list under `lists/`.
    pub is_among_lists: bool,
    /// The paper that the front matter names, with its corrections.
    pub paper: Option<Arc<Record>>,
    pub date: Option<Date>,
    /// Whether that date is from its path, and not from its front matter.
    pub is_dated_by_name: bool,
    /// The addresses of its links and images, as written.
    pub links: Vec<String>,
    /// Its path below `content/`, if it is there.
    pub content_path: Option<String>,
    pub has_schedule: bool,
    /// Whether some of that schedule was prose: a list, or text under headings.
    pub has_prose_schedule: bool,
    /// Whether it could open the home page: it is the README, or the old site's front page.
    pub is_home: bool,
    /// Whether the old site's menu led to it.
    pub is_in_menu: bool,
    /// Whether it has only headings, since the old site's templates filled in the rest.
    pub is_hollow: bool,
    /// The whole file, for finding lines in it.
    pub source: Arc<str>,
}

/// How much of its file a document is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Extent {
    File,
    /// What is left of a file that became a session.
    Post,
    /// The text of one entry in a schedule.
    Excerpt,
}

/// Stands for a path or a text, together with its date, in the lock file.
pub fn dated_key(text: &str, date: Date) -> u64 {
    fold::stable_hash(&format!("{text}/{date}")) >> 16
}

impl Document {
    pub fn new(place: Place) -> Self {
        Self {
            content_path: place.file.strip_prefix("content/").map(str::to_owned),
            place,
            extent: Extent::File,
            title: None,
            author: None,
            body: String::new(),
            list_body: None,
            is_among_lists: false,
            paper: None,
            date: None,
            is_dated_by_name: false,
            links: Vec::new(),
            is_home: false,
            is_in_menu: false,
            is_hollow: false,
            has_schedule: false,
            has_prose_schedule: false,
            source: Arc::from(""),
        }
    }

    /// Paragraphs that stand around the comment on a list's item. They pass through Markdown and
    /// the sanitiser unchanged, so a list is rendered as one text, and cut up afterwards.
    /// `typed` is the number that the list's writer gave it, or empty.
    pub fn item_mark(item: usize, typed: &str, comment: &str) -> String {
        format!("\n\n{ITEM_START}{item}:{typed}\n\n{comment}\n\n{ITEM_END}\n\n")
    }

    pub fn is_notebook(&self) -> bool {
        is_notebook(&self.place.file)
    }

    /// Stands for a dated note in the lock file. It changes when the note is given another date.
    pub fn note_key(&self) -> Option<u64> {
        if self.content_path.is_none() && !self.is_notebook() {
            return None;
        }
        Some(dated_key(&self.place.file, self.date?))
    }

    /// Where each of some texts stands in the file. That is quick if they come in the file's order.
    pub fn places_of<'a>(&self, texts: impl IntoIterator<Item = &'a str>) -> Vec<Place> {
        let mut lines = LineCounter::new(self.source.as_bytes(), self.place.clone());
        let mut places = Vec::new();
        let mut last = 0;
        for text in texts {
            let further = self.source[last..].find(text).map(|offset| last + offset);
            last = further.or_else(|| self.source.find(text)).unwrap_or(0);
            places.push(lines.place(last));
        }
        places
    }
}
