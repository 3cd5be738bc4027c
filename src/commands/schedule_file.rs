//! The table that `add` and `plan` write to.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use crate::config::{self, Config};
use crate::diagnostic::{Outcome, Place};
use crate::edit::table::{self, NewRow};
use crate::host::location::Location;
use crate::host::{disk, terminal};
use crate::model::Status;
use crate::pipeline::Run;
use crate::read::{Input, Options, is_remote, source};
use crate::text::{extension, is_among};

/// Where `init` puts a new site's table.
pub const STARTER_NAME: &str = "content/schedule.md";
/// A table with no rows yet.
pub const STARTER: &str = include_str!("starter/schedule.md");

/// Rows are added in memory, and reach the disk with `save`.
pub struct ScheduleFile {
    pub name: String,
    path: PathBuf,
    bytes: Vec<u8>,
    options: Options,
    is_new: bool,
}

/// Of the files with a schedule that may be edited, the one with the latest session.
pub fn likeliest(location: &Location, run: &Run) -> Option<String> {
    let tables = run.uses.iter().filter(|file| {
        file.has_schedule_table() && is_editable(&path_of(location, &file.name), &file.name)
    });
    tables.max_by_key(|file| file.last_day).map(|file| file.name.to_string())
}

/// Names are composed, but a file that came from macOS may have "ü" as "u" and two dots.
fn path_of(location: &Location, name: &str) -> PathBuf {
    let path = location.root.join(name);
    let decomposed = location.root.join(name.nfd().collect::<String>());
    if !path.exists() && decomposed.exists() { decomposed } else { path }
}

fn is_editable(path: &Path, name: &str) -> bool {
    !is_remote(name)
        && !is_among(extension(name), "html htm org")
        && disk::read(path).is_ok_and(|bytes| !source::is_binary(&bytes))
}

/// A name for a new table. If the sessions so far are in a shape that is never edited, says so.
fn new_name(location: &Location, run: &Run) -> Outcome<String> {
    let home = location.home_of_new_files(&run.site.config)?;
    let mut name = String::new();
    for stem in ["schedule", "sessions", "paperclub-schedule"] {
        name = home.join(format!("{stem}.md")).to_string_lossy().replace('\\', "/");
        // Some file systems do not tell Schedule.md from schedule.md.
        if !run.uses.iter().any(|file| file.name.eq_ignore_ascii_case(&name)) {
            break;
        }
    }
    if let Some(kept) = run.schedules.iter().find(|path| !is_among(extension(path), "ics ical vcs"))
    {
        terminal::say(format_args!(
            "{kept} is no table that can be edited, so new sessions go into {name}, beside it"
        ));
    }
    let options = Options::new(&run.site.config, run.site.today);
    if options.was_excluded(&name) {
        let cause = format!(
            "there is no table to write to, and the old site's settings would leave out a new {name}"
        );
        return Err(
            Place::file(config::FILE).says(cause, format!("add the line schedule = \"{name}\""))
        );
    }
    if options.schedules.is_some() && !options.names(&name) {
        let cause = format!(
            "there is no table to write to, and `schedules` would keep a new {name} from being read"
        );
        return Err(Place::file(config::FILE)
            .says(cause, format!("add the line schedule = \"{name}\" above `schedules`")));
    }
    Ok(name)
}

/// Whether a file that is yet to be made would be among the sources, and leave those as they are.
fn would_be_read(location: &Location, config: &Config, name: &str) -> Outcome<bool> {
    let path = location.root.join(name);
    if !location.sources(config).iter().any(|source| path.starts_with(source)) {
        return Ok(false);
    }
    Ok(!name.starts_with("content/") || location.home_of_new_files(config)?.ends_with("content"))
}

impl ScheduleFile {
    /// The table that `schedule` names, else the likeliest one, else a new one.
    pub fn open(location: &Location, run: &Run) -> Outcome<Self> {
        let config = &run.site.config;
        let name = match config.schedule.clone().or_else(|| likeliest(location, run)) {
            Some(name) => name.trim_start_matches("./").nfc().collect(),
            None => new_name(location, run)?,
        };
        let place = Place::file(name.as_str());
        let path = path_of(location, &name);
        if is_remote(&name) {
            return Err(place.says(
                "copies of remote sheets are never edited",
                "change the sheet itself, then run `paperclub fetch`",
            ));
        }
        let bytes = match disk::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            read => Some(read.map_err(|error| disk::failure(&name, "read", &error))?),
        };
        let is_read = match bytes {
            Some(_) => run.uses.iter().any(|file| *file.name == *name),
            None => would_be_read(location, config, &name)?,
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
            options: Options {
                date_order: config.date_order.or(run.date_order.map(Into::into)),
                ..Options::new(config, run.site.today)
            },
            name,
            path,
        })
    }

    pub fn add(&mut self, rows: &[NewRow]) -> Outcome<()> {
        let input = Input::new(&self.name, Arc::new(self.bytes.clone()), true);
        self.bytes = table::add_rows(&input, rows, &self.options)?;
        Ok(())
    }

    /// A saved row may be hidden by its table, or overruled by a correction. `run` has read it.
    pub fn warn_unless_shown(&self, rows: &[NewRow], run: &Run) {
        let (catalog, corrections) = (&run.site.catalog, &run.site.config.sessions);
        for day in rows.iter().filter_map(|row| row.date) {
            let mut sessions = catalog.sessions_on(day).into_iter().map(|id| &catalog[id]);
            let is_shown = sessions.any(|session| {
                matches!(session.status, Status::Scheduled | Status::Open)
                    && session.places.iter().any(|place| *place.file == *self.name)
            });
            let overruling = corrections.iter().find(|correction| {
                let names_all = correction.papers.is_some() && correction.which.is_none();
                correction.day_as_read() == day && (!is_shown || names_all)
            });
            if let Some(correction) = overruling {
                return terminal::warn(&Place::file(config::FILE).at_line(correction.line).says(
                    format!("this correction overrules the new row of {day}"),
                    "change it, or delete it",
                ));
            }
            if !is_shown {
                return terminal::warn(&Place::file(self.name.as_str()).says(
                    format!("the site does not show the new row of {day}"),
                    "if a column such as `Publish?` needs a tick, tick the new rows",
                ));
            }
        }
    }

    pub fn save(&self) -> Outcome<()> {
        disk::write(&self.path, &self.bytes)?;
        if self.is_new {
            terminal::say(format_args!("Created {}", self.name));
        }
        Ok(())
    }
}
