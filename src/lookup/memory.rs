//! What `fetch` could not find, so that it does not ask for it, or report it, at every run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use jiff::civil::Date;

use crate::diagnostic::Outcome;
use crate::host::disk;
use crate::text::squeeze;

/// Its name starts with a dot, so that it is never read as input.
const FILE: &str = ".not-found";
const HEADER: &str =
    "# What `paperclub fetch` did not find: day, what, why. Delete a line to ask again.\n";
/// After so many days, a site may have opened and an index may have caught up.
const DAYS: i32 = 60;

pub struct Memory {
    path: PathBuf,
    today: Date,
    /// The day and the reason, by what was asked for.
    entries: BTreeMap<String, (Date, String)>,
}

impl Memory {
    /// A line that cannot be read costs one look-up, and is dropped.
    pub(super) fn open(root: &Path, folder: &Path, today: Date) -> Outcome<Self> {
        let name = folder.join(FILE);
        let bytes = disk::read_if_present(root, &name.to_string_lossy())?.unwrap_or_default();
        let mut entries = BTreeMap::new();
        for line in String::from_utf8_lossy(&bytes).lines() {
            if let [day, asked, reason] = line.split('\t').collect::<Vec<_>>()[..]
                && let Ok(day) = day.parse()
            {
                entries.insert(asked.to_owned(), (day, reason.to_owned()));
            }
        }
        Ok(Self { path: root.join(name), today, entries })
    }

    /// Whether it was asked for in vain too lately to ask again.
    pub fn is_recent(&self, asked: &str) -> bool {
        self.entries
            .get(&squeeze(asked))
            .is_some_and(|(day, _)| (self.today - *day).get_days() < DAYS)
    }

    /// Returns whether this reason is news.
    pub fn remember(&mut self, asked: &str, reason: &str) -> Outcome<bool> {
        let reason = squeeze(reason);
        let before = self.entries.insert(squeeze(asked), (self.today, reason.clone()));
        self.save()?;
        Ok(before.is_none_or(|(_, old)| old != reason))
    }

    pub fn forget(&mut self, asked: &str) -> Outcome<()> {
        if self.entries.remove(&squeeze(asked)).is_some() {
            self.save()?;
        }
        Ok(())
    }

    fn save(&self) -> Outcome<()> {
        let mut text = HEADER.to_owned();
        for (asked, (day, reason)) in &self.entries {
            text += &format!("{day}\t{asked}\t{reason}\n");
        }
        disk::write(&self.path, text.as_bytes())?;
        Ok(())
    }
}
