//! The user's files, as far as pages publish them or link to them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use crate::ident::SitePath;

/// Where the files are on disk, and which can be edited.
#[derive(Clone, Default)]
pub struct Files {
    /// By their path in `static/`. All are published.
    pub assets: BTreeMap<String, PathBuf>,
    /// By their path in the site. One is published if something links to it.
    pub linkable: BTreeMap<SitePath, PathBuf>,
    pub editable: Editable,
}

/// What members can change, as far as the catalog does not tell. Folders end in a slash.
#[derive(Clone, Default)]
pub struct Editable {
    /// The schedules that GitHub's editor cannot open, such as workbooks.
    pub binary_files: BTreeSet<SitePath>,
    /// Where `fetch` keeps its copies, which it would overwrite.
    pub copies: String,
    /// Where a new file is read.
    pub new_files: Option<String>,
    /// Whether a new file there may add to the schedule.
    pub takes_sessions: bool,
}
