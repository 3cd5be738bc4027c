//! Bibliographic records: one module a format.

pub mod arxiv;
pub mod bibtex;
mod bibtex_syntax;
pub mod highwire;
pub mod json;
pub mod nbib;
pub mod opening;
pub mod ris;
mod tagged;
