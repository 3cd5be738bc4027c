//! What BibTeX files lend one another: macros, and entries to inherit from.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::model::Record;

/// `@string` definitions by lower-case name.
pub type Macros = BTreeMap<String, String>;

/// What one file offers to others, and needs from them.
#[derive(Default)]
pub struct Shared {
    pub macros: Macros,
    /// The lower-case names of the macros that it uses and lacks.
    pub undefined: BTreeSet<String>,
    /// Records, with the lower-case keys of the entries they inherit from.
    pub heirs: Vec<(Arc<Record>, Vec<String>)>,
    /// `@xdata` entries, which are not records.
    pub lenders: Vec<Arc<Record>>,
}
