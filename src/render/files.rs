//! The user's files, as far as pages publish them or link to them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use crate::ident::SitePath;

/// Those that can be published as they are go by their path in `static/` or in the site.
#[derive(Clone, Default)]
pub struct Files {
    pub assets: BTreeMap<String, PathBuf>,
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
