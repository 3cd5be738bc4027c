//! Finds the dates of entries, and settles their years and the order of day and month.

pub mod date_field;
pub mod date_forms;
pub mod date_in_line;
pub mod date_order;
pub mod dated_names;
pub mod dates;
mod first_year;
pub mod rhythm;
pub mod several_dates;
pub mod years;
