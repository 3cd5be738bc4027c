//! Drives the real binary on real files and loopback sockets. All names and papers are invented.

mod adopted;
mod announce;
mod asides;
mod browser;
mod build;
mod calendars;
mod changes;
mod citations;
mod club;
mod combined;
mod compatibility;
mod converting;
mod corrections;
mod corrections_in_turn;
mod credits;
mod details;
mod distractions;
mod doubts;
mod edits;
mod explain;
mod exports;
mod hidden_talks;
mod identity;
mod inferred;
#[cfg(unix)]
mod interrupted;
mod judging;
mod keeping;
mod languages;
mod layers;
mod libraries;
mod library_upkeep;
mod limits;
mod links;
mod live;
mod lock;
mod lookups;
mod manual;
mod members;
mod misleading;
mod old_sites;
mod organiser;
mod pages;
mod patterns;
mod people;
mod privacy;
mod properties;
#[cfg(unix)]
mod publish;
mod reading_lists;
mod records;
#[cfg(unix)]
mod refusals;
mod reloads;
mod remotes;
#[cfg(unix)]
mod repository;
mod review;
#[cfg(unix)]
mod runner;
mod safety;
mod schedules;
mod shapes;
mod sheets;
mod slips;
mod speakers;
mod stand_in;
mod suggestions;
mod systems;
mod tables;
mod topics;
mod typed;
mod undated_rows;
mod upkeep;
mod values;
mod venues;
mod whole_notes;
mod withheld;
mod workbooks;
#[cfg(unix)]
mod workflow;
mod years;
mod zones;
