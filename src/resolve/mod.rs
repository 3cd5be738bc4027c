//! Joins the claims of all inputs into one catalog. The result does not depend on their order.

mod connections;
mod corrections;
mod dated_files;
mod dated_notes;
mod details;
mod disagreements;
mod documents;
mod duplicates;
mod groups;
mod hidden;
pub mod hints;
mod leading;
mod library;
pub mod likeness;
mod linked;
mod listings;
mod lists;
mod meetings;
mod merge;
mod naming;
mod paper_of;
mod partners;
mod people;
mod pointing;
mod presenters;
mod public;
mod sessions;
mod stages;
mod suggestions;
mod terms;
mod title_words;
mod titles;
mod topics;
mod venues;

use std::collections::BTreeSet;

use crate::config::Config;
use crate::diagnostic::Diagnostic;
use crate::ident::SitePath;
use crate::model::{Catalog, Claims, Moves};
pub use library::Memory;
use stages::Job;

/// `files` are those of the site that a link may name. `find_moves` asks the lock file about the sessions.
pub fn resolve(
    claims: Claims,
    config: &Config,
    files: &BTreeSet<SitePath>,
    memory: &mut Memory,
    find_moves: impl FnOnce(&Catalog) -> Moves,
) -> (Catalog, Vec<Diagnostic>) {
    Job::new(claims, config, files)
        .add_papers(memory)
        .add_sessions()
        .add_documents(find_moves)
        .finish()
}
