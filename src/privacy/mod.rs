//! What is private, for every source. Readers ask this module which files, entries and columns
//! they must leave out, and `resolve/public.rs` passes all text through [`Policy::sift`].

pub mod affairs;
pub mod asides;
mod blocks;
mod contacts;
pub mod files;
pub mod hidden;
pub mod hidden_html;
pub mod labelled;
pub mod labels;
mod line_forms;
pub mod lines;
pub mod marks;
mod passcodes;
mod policy;
mod sentences;
pub mod shifts;
mod sift;
pub mod tables;
mod wrapped;

pub use contacts::without_emails;
pub use policy::{Kind, Policy, Secret};
