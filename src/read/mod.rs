//! From files to claims. `detect` tells what a file holds, and `file` hands it to its reader.

mod cache;
pub mod calendar;
mod corrections;
mod data;
pub mod detect;
mod document;
mod file;
mod front_matter;
mod gather;
mod input;
mod left_out;
pub mod lessons;
pub mod meaning;
mod notebook;
pub mod old_site;
mod overlooked;
pub mod private_files;
#[cfg(test)]
mod properties;
mod reading_lists;
pub mod records;
mod role;
pub mod schedule;
pub mod source;
mod unread;
mod xml;

pub use cache::{Cache, read_all};
pub use file::read_alone;
pub use gather::Read;
pub use input::{Input, Options, REMOTE_FOLDER, Skipped, is_remote};
pub use role::{FileUse, Role};
