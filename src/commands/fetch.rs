//! `paperclub fetch`

use crate::cli::Fetch;
use crate::diagnostic::{Diagnostic, Outcome, Place, counted};
use crate::host::terminal;
use crate::lookup::{Lookup, Miss};
use crate::model::Work;
use crate::pipeline::Settings;

/// Returns whether all went well. A web page that describes no paper is not a failure.
pub fn run(arguments: &Fetch) -> Outcome<bool> {
    let mut pipeline = arguments.site.pipeline(Settings::default())?;
    let config = pipeline.location.config()?;
    let mut lookup = Lookup::new(&pipeline.location, &config, pipeline.today(&config))?;
    let mut failures = 0;
    for remote in &config.remote {
        match lookup.download(remote) {
            Ok((name, is_changed)) => terminal::say(format_args!(
                "{} {name}",
                if is_changed { "Saved" } else { "No change in" }
            )),
            Err(failure) => {
                terminal::warn(&failure);
                failures += 1;
            }
        }
    }
    let run = pipeline.run()?;
    for file in run.uses.iter().filter(|file| lookup.is_orphaned_copy(&file.name, &config.remote)) {
        terminal::warn(&Place::file(file.name.clone()).says(
            "no [[remote]] updates this copy, but it is still read",
            "delete it, or move it out of that folder",
        ));
    }
    let mut wanted: Vec<(Work, &Place)> = Vec::new();
    for paper in &run.site.catalog.papers {
        if paper.is_unresolved() && paper.work.reference().is_some() {
            wanted.push((Work::clone(&paper.work), &paper.records[0].place));
        }
        let saved = paper
            .records
            .iter()
            .filter(|_| arguments.refresh)
            .filter_map(|record| Some((lookup.origin_of(record)?, &record.place)));
        wanted.extend(saved);
    }
    wanted.sort_by_cached_key(|(work, _)| work.reference());
    wanted.dedup_by_key(|(work, _)| work.reference());
    lookup.expect(wanted.iter().map(|(work, _)| work));
    let progress = terminal::progress("Looking up", wanted.len());
    let (mut saved, mut bare) = (0, 0);
    for (work, place) in &wanted {
        let reference = work.reference().unwrap_or_default();
        progress.set_message(reference.clone());
        // Each record is saved at once, so an interrupted run goes on where it stopped.
        match lookup.find(work, false) {
            Ok(found) => {
                lookup.save(&found)?;
                progress.suspend(|| {
                    terminal::say(format_args!("Found {reference}: {}", found.work.label()))
                });
                saved += 1;
            }
            Err(Miss::NoTags) => bare += 1,
            Err(miss) => {
                progress.suspend(|| {
                    terminal::warn(&Diagnostic {
                        place: Some((*place).clone()),
                        ..miss.explain(&reference)
                    })
                });
                failures += 1;
            }
        }
        progress.inc(1);
    }
    drop(progress);
    let pages = if bare > 0 {
        format!("; {} without citation tags stay as title and link", counted(bare, "page"))
    } else {
        String::new()
    };
    terminal::say(format_args!("Fetched {}, {failures} failed{pages}", counted(saved, "record")));
    Ok(failures == 0)
}
