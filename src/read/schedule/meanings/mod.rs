//! What labels, headings and the words on links mean.

pub mod labels;
pub mod link_words;
pub mod words;
