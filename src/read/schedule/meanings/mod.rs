//! What labels, headings and the words on links mean.

pub mod labels;
pub mod link_words;
mod meaning;
pub mod words;

pub use meaning::{FormPart, Meaning};
