//! A page as a flat list of headings, items and lines, so that shapes need not know its syntax.

pub mod asciidoc;
mod elements;
pub mod html;
pub mod markdown;
pub mod org;
pub mod rst;
