//! Finds the file that a link means, where the link was written for another site generator.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};

use crate::ident::SitePath;

/// The paths of all the site's files.
pub type Files<'a> = BTreeSet<&'a str>;

pub struct Finder<'a> {
    files: &'a Files<'a>,
    /// The paths by their last part. Few sites need it, so it is made on first use.
    by_name: OnceCell<BTreeMap<&'a str, Vec<&'a str>>>,
}

impl<'a> Finder<'a> {
    pub fn new(files: &'a Files<'a>) -> Self {
        Self { files, by_name: OnceCell::new() }
    }

    /// The file that a link means, if it is not the one it names.
    pub fn locate(&self, path: &str, is_slides: bool) -> Option<SitePath> {
        if self.files.contains(path) {
            return None;
        }
        if let Some(source) = self.source_of(path) {
            return Some(source);
        }
        // A template may have put the folder before a bare name. It counts if only one deck has it.
        let name = name_of(path);
        if is_slides && name.contains('.') { self.only_file_named(name) } else { None }
    }

    /// Another generator made `talk.html` of `talk.md`, and served paths from the site's root or
    /// from `static/`, wherever they were written.
    fn source_of(&self, path: &str) -> Option<SitePath> {
        let mut rest = path;
        loop {
            for name in SitePath::from(rest).source_names() {
                for folder in ["", "static/", "content/", "public/", "docs/"] {
                    if let Some(found) = self.files.get(format!("{folder}{name}").as_str()) {
                        return Some((*found).into());
                    }
                }
            }
            match rest.split_once('/') {
                Some((_, below)) if below.contains('/') => rest = below,
                _ => return None,
            }
        }
    }

    fn only_file_named(&self, name: &str) -> Option<SitePath> {
        let by_name = self.by_name.get_or_init(|| group_by_name(self.files));
        match by_name.get(name)?[..] {
            [only] => Some(only.into()),
            _ => None,
        }
    }
}

fn group_by_name<'a>(files: &Files<'a>) -> BTreeMap<&'a str, Vec<&'a str>> {
    let mut by_name: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for path in files {
        by_name.entry(name_of(path)).or_default().push(path);
    }
    by_name
}

fn name_of(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}
