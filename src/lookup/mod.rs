//! Turns identifiers and links into records that are saved in the site, so that builds stay offline.

mod arxiv;
mod cited;
mod context;
mod find;
mod found;
mod linked;
mod memory;
mod miss;
mod pasted;
mod remote;
mod saved;
mod services;
mod title;
mod zotero;

pub use context::Lookup;
pub use find::has_supplement;
pub use found::Found;
pub use memory::Memory;
pub use miss::Miss;
pub use title::is_searchable;
