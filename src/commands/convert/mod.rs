//! `paperclub convert`. The new files are read back and compared with the site before any is saved.

mod comparison;
mod new_files;
mod new_settings;

use std::collections::BTreeSet;

use super::correct::hints::misfit;
use super::settings_file::SettingsFile;
use crate::cli::Convert;
use crate::config;
use crate::diagnostic::{Diagnostic, Outcome, Place, counted};
use crate::host::{disk, terminal};
use crate::pipeline::{Pipeline, Run, Settings};
use crate::read::schedule::select::verdict::Objection;
use crate::read::schedule::when::dates::Day;
use crate::route::LOCK_FILE;
use new_files::NewFiles;

/// No list is printed at greater length.
const LISTED: usize = 30;

pub fn run(arguments: &Convert) -> Outcome<()> {
    let mut pipeline = arguments.site.pipeline(Settings::default())?;
    let mut settings = SettingsFile::open(&pipeline)?;
    let before = pipeline.run()?;
    // The corrections are about to be deleted, so none may be left unused.
    for at in 0..before.site.config.sessions.len() {
        if let Some(warning) = misfit(&before, at) {
            return Err(warning.clone());
        }
    }
    let mut files = NewFiles::new(&before, &pipeline.location, arguments.format)?;
    new_settings::point_at(&files, &before, &mut settings.text);
    let after = read_back(&mut pipeline, &mut settings, &mut files, &before)?;
    let differences = comparison::differences(&before, &after, &files);
    if !differences.is_empty() && !arguments.force {
        let cause = format!(
            "the table would not give the same sessions, so nothing was written:\n{}",
            listed(differences)
        );
        return Err(Diagnostic::new(
            cause,
            "mend those entries, or accept the changes with --force",
        ));
    }
    let all = files.texts();
    if arguments.dry_run {
        terminal::print(&all[0].1)?;
    } else {
        settings.insist_on_writable()?;
        save(&pipeline, &all, &after, &settings)?;
    }
    let done = if arguments.dry_run { "Would write" } else { "Wrote" };
    terminal::say(format_args!(
        "{done} {} into {}, and their notes into {}.",
        counted(files.sessions.len(), "session"),
        files.name,
        counted(all.len() - 1, "file")
    ));
    if !arguments.dry_run {
        terminal::say(format_args!(
            "Only that table is read from now on; the old files are as they were. Commit it, with {} and {LOCK_FILE}.",
            config::FILE
        ));
    }
    for warning in after.warnings.iter().filter(|warning| {
        warning.place.is_some() && before.warnings.iter().all(|old| old.cause != warning.cause)
    }) {
        terminal::warn(warning);
    }
    let changed = comparison::changed_papers(&before, &after);
    if !changed.is_empty() {
        terminal::say(format_args!(
            "The table gives other details for these papers. Check their rows:\n{}",
            listed(changed)
        ));
    }
    let unread = unread_lines(&before);
    if !unread.is_empty() {
        terminal::say(format_args!(
            "These lines have a date and gave no session, so the table lacks them:\n{}",
            listed(unread)
        ));
    }
    Ok(())
}

/// The site as it will be. Whatever a row alone does not say is added to the settings and the lock.
fn read_back(
    pipeline: &mut Pipeline,
    settings: &mut SettingsFile,
    files: &mut NewFiles,
    before: &Run,
) -> Outcome<Run> {
    let mut after = pipeline.run_with_files(&settings.text.text(), &files.texts(), None)?;
    let has_lost_suggestions = files.add_lost_suggestions(before, &after);
    if new_settings::correct_rows(files, before, &after, &mut settings.text) || has_lost_suggestions
    {
        after = pipeline.run_with_files(&settings.text.text(), &files.texts(), None)?;
    }
    let lock = comparison::lock_that_keeps_urls(before, &after, files);
    pipeline.run_with_files(&settings.text.text(), &files.texts(), Some(&lock))
}

/// The settings come last: until they are saved, the site is read as before. A failure takes the new files back.
fn save(
    pipeline: &Pipeline,
    files: &[(String, String)],
    after: &Run,
    settings: &SettingsFile,
) -> Outcome<()> {
    let root = &pipeline.location.root;
    let write_all = || {
        for (name, text) in files {
            disk::write(&root.join(name), text.as_bytes())?;
        }
        disk::write(&root.join(LOCK_FILE), after.lock_text().as_bytes())?;
        settings.save()
    };
    write_all().inspect_err(|_| {
        for (name, _) in files {
            let _ = std::fs::remove_file(root.join(name));
        }
    })
}

/// The dated lines that gave no session: all in the schedule's own files, and the first of any other listing.
fn unread_lines(run: &Run) -> Vec<String> {
    let mut places: Vec<(Place, String)> = Vec::new();
    for file in run.uses.iter().filter(|file| file.has_schedule()) {
        places.extend(file.stray_lines.iter().map(|line| {
            (Place::file(file.name.clone()).at_line(*line), "part of no entry".to_owned())
        }));
    }
    let notes: BTreeSet<&str> =
        run.site.catalog.posts.iter().map(|(note, _)| &*note.place.file).collect();
    for account in &run.accounts {
        match account.verdict {
            Err(Objection::Converted | Objection::Dropped) => {}
            Err(_) if account.shape.is_file_each() && notes.contains(&*account.place.file) => {}
            Err(objection) if !account.shape.is_file_each() => places.push((
                account.place.clone(),
                format!("a list that is not used: {}", objection.words()),
            )),
            Err(objection) => {
                places.push((account.place.at_line(0), format!("not used: {}", objection.words())))
            }
            Ok(_) => {
                for entry in account.entries.iter().filter(|entry| entry.day == Day::Unreadable) {
                    places.push((
                        account.place.at_line(entry.line),
                        "its date cannot be read".to_owned(),
                    ));
                }
            }
        }
    }
    let has_schedule = |place: &Place| {
        run.schedules.iter().any(|path| crate::ident::is_at_or_below(&place.file, path))
    };
    places.sort_by_key(|(place, _)| (!has_schedule(place), place.clone()));
    places.into_iter().map(|(place, why)| format!("{place}: {why}")).collect()
}

fn listed(mut lines: Vec<String>) -> String {
    if lines.len() > LISTED {
        let more = lines.split_off(LISTED).len();
        lines.push(format!("and {more} more"));
    }
    lines
        .iter()
        .map(|line| format!("  {}", line.replace(char::is_control, " ")))
        .collect::<Vec<_>>()
        .join("\n")
}
