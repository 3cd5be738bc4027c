//! The ids of a page's headings. They are spelt as on GitHub, so that links written there work.

use std::collections::{BTreeMap, BTreeSet};

use crate::text::fold;

pub struct Anchor {
    /// What GitHub would call the first heading with these words.
    pub wanted: String,
    /// The wanted id, with a number after it if the page has that one already.
    pub id: String,
    /// The same in plain ASCII, if that differs. Links to the site may name either.
    pub plain_id: Option<String>,
}

/// The ids that one page has given out.
#[derive(Default)]
pub struct Anchors {
    taken: BTreeSet<String>,
    /// For each wanted id, the last number that was put after it.
    numbers: BTreeMap<String, usize>,
}

/// The theme's own ids.
const RESERVED: [&str; 4] = ["", "main", "notes", "browse"];

impl Anchors {
    /// Gives out the ids for a heading with these words.
    pub fn add(&mut self, heading: &str) -> Anchor {
        let mut wanted = heading.trim().to_lowercase().replace(' ', "-");
        wanted.retain(|c| c.is_alphanumeric() || c == '-' || c == '_');
        let mut id = wanted.clone();
        while !self.take(&id) {
            let number = self.numbers.entry(wanted.clone()).or_default();
            *number += 1;
            id = format!("{wanted}-{number}");
        }
        let plain = fold::slug(heading);
        let plain_id = if self.take(&plain) { Some(plain) } else { None };
        Anchor { wanted, id, plain_id }
    }

    /// Claims an id, and tells whether it was free.
    fn take(&mut self, id: &str) -> bool {
        !RESERVED.contains(&id) && self.taken.insert(id.to_owned())
    }
}
