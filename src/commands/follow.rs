//! The loop that `watch` and `serve` share: run the pipeline whenever the files have changed.

use jiff::civil::Date;

use crate::cli::Watching;
use crate::diagnostic::{Diagnostic, Outcome};
use crate::host::clock::Stopwatch;
use crate::host::scan::Snapshot;
use crate::host::terminal;
use crate::host::watcher::Watcher;
use crate::pipeline::{Pipeline, Run};

/// Hands each run to `deliver`, and prints the failures that it passes on. Ends only if watching fails.
pub fn follow(
    mut pipeline: Pipeline,
    watching: &Watching,
    mut deliver: impl FnMut(Outcome<Run>) -> Outcome<()>,
) -> Outcome<()> {
    let mut watcher = Watcher::new(&pipeline.location.root, watching.poll)?;
    let mut last_state = None;
    let mut shown = Shown::default();
    loop {
        let stopwatch = Stopwatch::start();
        let is_root_new = watcher.cover(&[])?;
        let snapshot = pipeline.scan();
        let folders = match &snapshot {
            Ok(snapshot) => snapshot.folders.as_slice(),
            Err(_) => &[],
        };
        // A folder may have changed between its scan and the start of its watch.
        if watcher.cover(folders)? || is_root_new {
            continue;
        }
        let state = Some(state_of(&snapshot, &pipeline));
        if state != last_state {
            last_state = state;
            let run = snapshot.and_then(|snapshot| pipeline.run_on(snapshot, stopwatch));
            if let Ok(run) = &run {
                shown.show_if_changed(run, watching.reporting.all_warnings);
            }
            if let Err(failure) = deliver(run) {
                terminal::error(&failure);
            }
        }
        watcher.wait();
    }
}

/// All that a run depends on: the digest of the files, and today's date.
fn state_of(snapshot: &Outcome<Snapshot>, pipeline: &Pipeline) -> Outcome<(u64, Date)> {
    match snapshot {
        Ok(snapshot) => Ok((snapshot.digest, pipeline.today(&snapshot.config))),
        Err(failure) => Err(failure.clone()),
    }
}

/// The messages that were printed last, so that they are not repeated at every save.
#[derive(Default)]
struct Shown {
    notes: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
}

impl Shown {
    fn show_if_changed(&mut self, run: &Run, show_all: bool) {
        if run.notes != self.notes || run.warnings != self.warnings {
            terminal::messages(&run.notes, &run.warnings, show_all);
            self.notes = run.notes.clone();
            self.warnings = run.warnings.clone();
        }
    }
}
