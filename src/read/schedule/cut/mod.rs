//! The shapes that schedules come in. A shape only cuts a file into entries of labelled fields.

mod boxes;
mod calls;
mod data;
mod data_fields;
mod date_lines;
mod fields;
pub mod pages;
mod posts;
mod reading_list;
mod repeats;
mod runs;
mod slides;
pub mod tables;
pub mod taught;
mod tree;

use super::listing::Listing;
use super::syntax::parsed::Parsed;
use crate::read::input::Options;

/// Finds the listings of one shape in a file.
pub type Extract = fn(&Parsed, &Options) -> Vec<Listing>;

/// All but tables, which are taken out of a page before the others look at it.
pub const SHAPES: [Extract; 6] = [
    data::extract,
    calls::extract,
    pages::extract,
    posts::extract,
    slides::extract,
    reading_list::extract,
];
