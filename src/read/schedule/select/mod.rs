//! Picks the listings that are the schedule, makes their meetings, and says what is in doubt.

pub mod account;
mod converted;
pub mod doubts;
pub mod evidence;
pub mod family;
pub mod folders;
pub mod judge;
pub mod known;
pub mod linked_files;
pub mod meetings;
pub mod merit;
pub mod posts;
pub mod remarks;
mod screening;
pub mod signs;
pub mod site;
pub mod taking;
pub mod undated;
pub mod verdict;
pub mod zone;
