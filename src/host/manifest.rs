//! The list of the files that the last build put into a folder.

use std::path::{Component, Path};

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::disk;
use crate::diagnostic::{Outcome, Place};

pub const FILE: &str = ".paperclub-manifest";
const HEADER: &str = "paperclub manifest 1";

/// Empty for a folder that has none.
pub struct Manifest(String);

impl Manifest {
    pub fn read(output: &Path) -> Outcome<Self> {
        let bytes = disk::read_if_present(output, FILE)?.unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes).into_owned();
        if text.lines().next().is_some_and(|header| header != HEADER) {
            let place = Place::file(output.join(FILE).display().to_string());
            return Err(place.says(
                "this list of built files is damaged, or from a newer paperclub",
                "upgrade paperclub, or build into a new folder",
            ));
        }
        Ok(Self(text))
    }

    /// Lines that lead out of the folder are no files of paperclub's.
    pub fn paths(&self) -> FxHashSet<&str> {
        self.0.lines().skip(1).filter(|path| !path.is_empty() && is_inside(path)).collect()
    }
}

/// Whether a path stays below the folder, and out of any `.git`.
fn is_inside(path: &str) -> bool {
    Path::new(path)
        .components()
        .all(|part| matches!(part, Component::Normal(name) if name != ".git"))
}

/// Replaces the folder's list with these paths.
pub fn write<'a>(output: &Path, paths: impl Iterator<Item = &'a str>) -> Outcome<()> {
    let mut paths: Vec<&str> = paths.collect();
    paths.par_sort_unstable();
    let text = format!("{HEADER}\n{}\n", paths.join("\n"));
    disk::write(&output.join(FILE), text.as_bytes())?;
    Ok(())
}
