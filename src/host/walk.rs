//! Lists the files below a folder that belong to the site.

use std::path::{Path, PathBuf};

use ignore::Match;
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use rustc_hash::FxHashMap;
use walkdir::WalkDir;

use super::{disk, manifest};
use crate::config;
use crate::diagnostic::{Diagnostic, Outcome, Place};
use crate::text::pattern;

pub struct Walker<'a> {
    root: &'a Path,
    /// Never entered or listed.
    skipped: Vec<PathBuf>,
    excluded: Gitignore,
    /// The `.gitignore` files met so far, by their folders.
    ignores: FxHashMap<PathBuf, Gitignore>,
    pub folders: Vec<PathBuf>,
    pub warnings: Vec<Diagnostic>,
}

/// A path from the site's root, with forward slashes.
pub fn name_in(root: &Path, path: &Path) -> String {
    path.strip_prefix(root)
        .unwrap_or(path)
        .to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, "/")
}

impl<'a> Walker<'a> {
    pub fn new(root: &'a Path, exclude: &[String], skipped: Vec<PathBuf>) -> Outcome<Self> {
        let mut builder = GitignoreBuilder::new(root);
        let invalid = |error: ignore::Error| {
            Place::file(config::FILE)
                .says(format!("`exclude`: {error}"), "write its patterns as in a .gitignore file")
        };
        for pattern in exclude {
            builder.add_line(None, pattern.trim_start_matches("./")).map_err(invalid)?;
        }
        let mut ignores = FxHashMap::default();
        ignores.insert(root.to_owned(), Gitignore::new(root.join(".gitignore")).0);
        Ok(Self {
            root,
            skipped,
            excluded: builder.build().map_err(invalid)?,
            ignores,
            folders: Vec::new(),
            warnings: Vec::new(),
        })
    }

    pub fn files(&mut self, folder: &Path) -> Vec<PathBuf> {
        let mut files = Vec::new();
        let mut entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
        while let Some(entry) = entries.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    let path = error.path().unwrap_or(folder);
                    let cause = error.io_error().filter(|_| !self.is_passed_over(path, false));
                    // A file that an editor replaced while the folder was listed is gone, not broken.
                    let cause = cause.filter(|_| path.symlink_metadata().is_ok());
                    self.warnings.extend(
                        cause.map(|cause| disk::failure(&name_in(self.root, path), "read", cause)),
                    );
                    continue;
                }
            };
            let (path, is_folder) = (entry.path(), entry.file_type().is_dir());
            if entry.depth() > 0 && self.is_passed_over(path, is_folder)
                || !self.stays_inside(path, is_folder)
            {
                if is_folder {
                    entries.skip_current_dir();
                }
            } else if is_folder {
                let own = path.join(".gitignore");
                if path != self.root && own.is_file() {
                    self.ignores.insert(path.to_owned(), Gitignore::new(own).0);
                }
                self.folders.push(path.to_owned());
            } else if entry.file_type().is_file() {
                files.push(entry.into_path());
            }
        }
        files
    }

    fn is_passed_over(&self, path: &Path, is_folder: bool) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_hidden = name.starts_with('.') && name != ".well-known" && name != ".nojekyll";
        let is_leftover = name.starts_with("~$")
            || name.starts_with('#')
                && !is_folder
                && (name.ends_with('#') || !name[1..].starts_with(|c: char| c.is_ascii_digit()))
            || [".bak", ".sav", ".orig", ".tmp", ".log", "~", "nohup.out"]
                .iter()
                .any(|end| name.ends_with(end));
        let is_generated = is_folder
            && (name == "node_modules"
                || [manifest::FILE, "CACHEDIR.TAG"].iter().any(|mark| path.join(mark).exists()));
        is_hidden
            || is_leftover
            || is_generated
            || self.skipped.iter().any(|skipped| skipped == path)
            || self.is_ignored(path, is_folder)
    }

    fn is_ignored(&self, path: &Path, is_folder: bool) -> bool {
        // `exclude` decides first, and then the nearest `.gitignore` that speaks of it.
        let above = path.ancestors().skip(1).filter_map(|folder| self.ignores.get(folder));
        let lists =
            [&self.excluded].into_iter().chain(above).filter(|list| path.starts_with(list.path()));
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_dated_folder =
            is_folder && pattern!(r"^[0-9]{2,4}\.[0-9]{1,2}\.[0-9]{1,4}$").is_match(&name);
        match lists.map(|list| list.matched(path, is_folder)).find(|verdict| !verdict.is_none()) {
            // LaTeX's `*.[1-9][0-9]` is meant for files, not for the folder 2026.03.17.
            Some(Match::Ignore(rule)) => !(is_dated_folder && rule.original().starts_with("*.")),
            _ => false,
        }
    }

    /// A symbolic link is followed only to what would be part of the site anyway.
    fn stays_inside(&mut self, path: &Path, is_folder: bool) -> bool {
        if !path.is_symlink() {
            return true;
        }
        let target = disk::real_path(path);
        let mut steps = target.ancestors().take_while(|step| *step != self.root);
        let is_private = steps.any(|step| {
            step.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'))
                || self.is_ignored(step, is_folder || step != target)
        });
        let stays = target.starts_with(self.root) && !is_private;
        if !stays {
            let cause = "this symbolic link leads out of the site, and is not followed";
            self.warnings.push(
                Place::file(name_in(self.root, path))
                    .says(cause, "copy what it points to into the site, or name that in `sources`"),
            );
        }
        stays
    }
}
