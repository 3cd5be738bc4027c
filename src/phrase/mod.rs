//! What people type by hand: dates, times, names, citations and cancellations.

pub mod byline;
pub mod citation;
pub mod common_words;
mod date_names;
pub mod dates;
pub mod east_asian;
pub mod name_likeness;
pub mod names;
pub mod presenters;
pub mod status;
pub mod times;
