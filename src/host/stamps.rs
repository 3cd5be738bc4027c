//! What `watch` remembers of the files that it wrote, so that it renders only what has changed.

use std::hash::BuildHasher;
use std::path::Path;
use std::time::SystemTime;

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::Xxh3DefaultBuilder;

/// By path in the output folder.
pub type Stamps = FxHashMap<String, Stamped>;

/// A file in the output folder, and what it was made from.
#[derive(Clone, Copy, PartialEq)]
pub struct Stamped {
    stamp: u64,
    /// With the time, this tells when someone else has replaced the file.
    pub size: u64,
    modified: SystemTime,
}

impl Stamped {
    /// `None` if the file is not there.
    pub fn new(stamp: u64, file: &Path) -> Option<Self> {
        let facts = file.symlink_metadata().ok()?;
        Some(Self { stamp, size: facts.len(), modified: facts.modified().ok()? })
    }

    /// Whether the file is still as it was written, and would be written the same again.
    pub fn holds(&self, stamp: u64, file: &Path) -> bool {
        self.stamp == stamp && Self::new(stamp, file) == Some(*self)
    }
}

/// The stamp of a file that is published as it is.
pub fn of_source(source: &Path) -> Option<u64> {
    let facts = source.metadata().ok()?;
    Some(Xxh3DefaultBuilder.hash_one((source, facts.len(), facts.modified().ok()?)))
}
