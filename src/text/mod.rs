//! Plain text: its encodings, its folded forms, lists of words, and what in it is private.

pub mod content_line;
pub mod encoding;
pub mod everyday;
pub mod fold;
mod pattern;
mod plain;
pub mod privacy;
pub mod vocabulary;

pub(crate) use pattern::pattern;
pub use plain::*;
