//! The table that `add` and `plan` write to.

use std::path::PathBuf;
use std::sync::Arc;

use crate::diagnostic::{Outcome, Place};
use crate::edit::table::{self, NewRow};
use crate::host::scan::Location;
use crate::host::{disk, terminal};
use crate::lookup::REMOTE_FOLDER;
use crate::pipeline::Run;
use crate::read::{Input, Options, source};

pub const STARTER: &str = include_str!("starter/schedule.md");

pub struct ScheduleFile {
    pub name: String,
    path: PathBuf,
    bytes: Vec<u8>,
    options: Options,
    is_new: bool,
}

/// Of the files with a schedule that may be edited, the one with the latest session.
pub fn likeliest(location: &Location, run: &Run) -> Option<String> {
    let is_editable = |name: &str| {
        !is_remote(name)
            && disk::read(&location.root.join(name)).is_ok_and(|bytes| !source::is_binary(&bytes))
    };
    let tables =
        run.uses.iter().filter(|file| file.has_schedule_table() && is_editable(&file.name));
    tables.max_by_key(|file| file.last_day).map(|file| file.name.to_string())
}

fn is_remote(name: &str) -> bool {
    name.rsplit('/').nth(1) == Some(REMOTE_FOLDER)
}

impl ScheduleFile {
    pub fn open(location: &Location, run: &Run) -> Outcome<Self> {
        let config = &run.site.config;
        let name = match config.schedule.clone().or_else(|| likeliest(location, run)) {
            Some(name) => name.trim_start_matches("./").to_owned(),
            None => location
                .home_of_new_files(config)?
                .join("schedule.md")
                .to_string_lossy()
                .replace('\\', "/"),
        };
        let (place, path) = (Place::file(name.as_str()), location.root.join(&name));
        if is_remote(&name) {
            return Err(place.says(
                "copies of remote sheets are never edited",
                "change the sheet itself, then run `paperclub fetch`",
            ));
        }
        let bytes = disk::read_if_present(&location.root, &name)?;
        let is_read = match bytes {
            Some(_) => run.uses.iter().any(|file| *file.name == *name),
            None => {
                location.sources(config).iter().any(|source| path.starts_with(source))
                    && (!name.starts_with("content/")
                        || location.home_of_new_files(config)?.ends_with("content"))
            }
        };
        if !is_read {
            return Err(place.says(
                "this schedule is not among the site's sources",
                "correct `schedule` or `sources` in site.toml",
            ));
        }
        let starter = if name.ends_with(".csv") { "Date,Presenter,Paper\n" } else { STARTER };
        Ok(Self {
            is_new: bytes.is_none(),
            bytes: bytes.unwrap_or_else(|| starter.into()),
            options: Options::new(config, run.site.today),
            name,
            path,
        })
    }

    pub fn add(&mut self, row: &NewRow) -> Outcome<()> {
        self.bytes = table::add_row(
            &Input::new(&self.name, Arc::new(self.bytes.clone()), true),
            row,
            &self.options,
        )?;
        Ok(())
    }

    pub fn save(&self) -> Outcome<()> {
        disk::write(&self.path, &self.bytes)?;
        if self.is_new {
            terminal::say(format_args!("Created {}", self.name));
        }
        Ok(())
    }
}
