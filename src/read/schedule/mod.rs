//! Schedules.

pub mod cell;
pub mod table;
