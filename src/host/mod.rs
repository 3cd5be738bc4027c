//! The only code with side effects: disk, clock, terminal, watcher, server and HTTP.

pub mod addresses;
pub mod clock;
pub mod disk;
pub mod http;
pub mod output;
pub mod scan;
pub mod server;
pub mod terminal;
mod walk;
pub mod watcher;
