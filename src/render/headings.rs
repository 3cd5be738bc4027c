//! The ranks and the ids that a document's headings get on a page.

use std::collections::{BTreeMap, VecDeque};

use pulldown_cmark::{Event, HeadingLevel, Tag, TagEnd};

use super::anchors::{Anchor, Anchors};
use super::prose::text_of;

/// They are gathered before the document is written, since a link may come before its heading.
pub struct Headings {
    /// The level of the document's highest headings.
    highest: usize,
    /// The level that those get.
    top: usize,
    /// Of the headings that are still to come.
    anchors: VecDeque<Anchor>,
    /// From a link to one of them, as GitHub would have it, to that heading on this page.
    renamed: BTreeMap<String, String>,
}

impl Headings {
    /// They get ids that are not yet among the page's.
    pub fn of(events: &[Event], top: usize, page: &mut Anchors) -> Self {
        let mut highest = HeadingLevel::H6 as usize;
        let mut anchors = VecDeque::new();
        let mut renamed = BTreeMap::new();
        for (at, event) in events.iter().enumerate() {
            if let Event::Start(Tag::Heading { level, .. }) = event {
                highest = highest.min(*level as usize);
                let anchor = page.add(&heading_text(&events[at..]));
                renamed.entry(format!("#{}", anchor.wanted)).or_insert(format!("#{}", anchor.id));
                anchors.push_back(anchor);
            }
        }
        Self { highest, top, anchors, renamed }
    }

    /// The level on the page of a heading that has this one in the document.
    pub fn rank(&self, level: HeadingLevel) -> HeadingLevel {
        HeadingLevel::try_from(level as usize - self.highest + self.top).unwrap_or(HeadingLevel::H6)
    }

    /// Each call moves on by one heading.
    pub fn next_anchor(&mut self) -> Option<Anchor> {
        self.anchors.pop_front()
    }

    /// Where a link such as "#tides" leads, if it names one of these headings.
    pub fn target(&self, address: &str) -> Option<&str> {
        self.renamed.get(address).map(String::as_str)
    }
}

/// The words of the heading that these events start with.
fn heading_text(events: &[Event]) -> String {
    let inside = events.iter().take_while(|event| !matches!(event, Event::End(TagEnd::Heading(_))));
    inside.filter_map(text_of).collect()
}
