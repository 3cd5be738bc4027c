//! Makes a draft of each entry, once its fields have their roles.

pub mod agenda;
pub mod asides;
pub mod backing;
mod breaks;
pub mod changes;
pub mod credits;
mod drafting;
mod ends;
pub mod event_text;
pub mod facts;
pub mod hiding;
pub mod interpret;
pub mod keys;
pub mod labelled_lines;
pub mod list_item;
pub mod list_table;
mod materials;
pub mod paper_in_line;
pub mod papers;
pub mod private_words;
pub mod speakers;
pub mod status;
pub mod talks;
mod taught;
pub mod timing;
pub mod titles;
