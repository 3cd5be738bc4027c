//! `paperclub correct`, and the same for the review page. A change is tried before it is saved.

mod changes;
pub mod hints;
mod lasting;
mod schedules;
mod session;

use super::settings_file::SettingsFile;
use crate::cli::{Correct, Truth};
use crate::config;
use crate::diagnostic::Outcome;
use crate::host::terminal;
use crate::pipeline::{Pipeline, Run, Settings};

pub fn run(arguments: &Correct) -> Outcome<()> {
    let mut pipeline = arguments.site.pipeline(Settings::default())?;
    let mut file = SettingsFile::open(&pipeline)?;
    let lines = try_out(&mut pipeline, &mut file, &arguments.truth)?;
    if !arguments.dry_run {
        file.save()?;
    }
    terminal::print(&(lines.join("\n") + "\n"))?;
    if arguments.dry_run {
        terminal::say("Nothing was saved, because of --dry-run.");
    } else {
        terminal::say(format_args!("Saved in {}.", config::FILE));
    }
    Ok(())
}

/// Puts the truth into the text of `file`, and returns what that changes, line by line.
pub fn try_out(
    pipeline: &mut Pipeline,
    file: &mut SettingsFile,
    truth: &Truth,
) -> Outcome<Vec<String>> {
    // A correction may be just what a site that cannot be read needs.
    let before = pipeline.run().ok();
    let mut advice = Vec::new();
    let mut after: Option<Run> = None;
    if !truth.schedules.is_empty() {
        after = schedules::add(pipeline, file, truth, &mut advice)?;
    }
    if let Some(date) = truth.date {
        let known = after.as_ref().or(before.as_ref());
        after = Some(session::correct(pipeline, file, date, truth, known, &mut advice)?);
    }
    let after = match after {
        Some(after) => after,
        None => pipeline.run_with(&file.text.text())?,
    };
    let mut lines = changes::between(before.as_ref(), &after);
    lines.append(&mut advice);
    // They quote the group's files, which must not steer the terminal.
    Ok(lines.iter().map(|line| line.replace(char::is_control, " ")).collect())
}
