//! The loop that `watch` and `serve` share: run the pipeline whenever the files have changed.

use crate::cli::Watching;
use crate::diagnostic::Outcome;
use crate::host::clock::Stopwatch;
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
    let mut last = None;
    let mut said = (Vec::new(), Vec::new());
    loop {
        let stopwatch = Stopwatch::start();
        let is_root_new = watcher.cover(&[])?;
        let snapshot = pipeline.scan();
        let folders = snapshot.as_ref().map_or(&[][..], |snapshot| &snapshot.folders);
        if watcher.cover(folders)? || is_root_new {
            continue;
        }
        let state = Some(
            snapshot
                .as_ref()
                .map(|snapshot| (snapshot.digest, pipeline.today(&snapshot.config)))
                .map_err(Clone::clone),
        );
        if state != last {
            last = state;
            let run = snapshot.and_then(|snapshot| pipeline.run_on(snapshot, stopwatch));
            // Warnings are not repeated at every save.
            if let Some(run) =
                run.as_ref().ok().filter(|run| run.notes != said.0 || run.warnings != said.1)
            {
                terminal::messages(&run.notes, &run.warnings, watching.reporting.all_warnings);
                said = (run.notes.clone(), run.warnings.clone());
            }
            deliver(run).err().iter().for_each(terminal::error);
        }
        watcher.wait();
    }
}
