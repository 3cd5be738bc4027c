//! Finds the title and the presenters of entries, by comparing them with one another.
//!
//! `slots` aligns the values of entries, and `pieces` cuts each value at the marks of its `layout`, at its `joints`,
//! and at its listing's `seams`.
//! Any run of pieces is one of the `spans` that could have a role. A span's place in its entry is its column.
//! `mapping` learns what a listing's columns are like, `realign` fits an entry with extra words to them,
//! and `roles` scores the spans of one entry.
//! `picks` takes the best within the `limits`, `parting` cuts them out by their `extent`, and `marking` labels the entry.
//! From a corrected entry, `learning` makes `pins`, which add to the scores. Words that are no span are found by `stencils`.

mod extent;
mod joints;
mod layout;
pub mod learning;
mod limits;
mod looks;
pub mod mapping;
pub mod marking;
mod parting;
mod picks;
mod pieces;
mod pins;
mod post_days;
mod realign;
pub mod roles;
mod seams;
mod slots;
mod spans;
pub mod stencils;
