//! Waits for changes. It watches folders, since editors save by renaming a new file into place.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use notify::{Event, EventKindMask, PollWatcher, RecommendedWatcher, RecursiveMode};

use crate::diagnostic::{Diagnostic, Outcome};

/// A save is over when nothing has happened for this long.
const QUIET: Duration = Duration::from_millis(8);
const LONGEST_WAIT: Duration = Duration::from_millis(300);
const POLL_INTERVAL: Duration = Duration::from_millis(400);

pub struct Watcher {
    backend: Box<dyn notify::Watcher>,
    events: Receiver<notify::Result<Event>>,
    watched: BTreeSet<PathBuf>,
}

fn failure(error: &notify::Error) -> Diagnostic {
    Diagnostic::new(format!("cannot watch for changes: {error}"), "run again with --poll")
}

impl Watcher {
    pub fn new(poll: bool) -> Outcome<Self> {
        use notify::Watcher as _;
        let (sender, events) = mpsc::channel();
        // Opening a file is an event too, by which a build would set off the next.
        let config = notify::Config::default()
            .with_event_kinds(EventKindMask::CORE)
            .with_poll_interval(POLL_INTERVAL);
        let backend: Box<dyn notify::Watcher> = if poll {
            Box::new(PollWatcher::new(sender, config).map_err(|error| failure(&error))?)
        } else {
            Box::new(RecommendedWatcher::new(sender, config).map_err(|error| failure(&error))?)
        };
        Ok(Self { backend, events, watched: BTreeSet::new() })
    }

    /// Returns whether any folder is new, in which case it may have changed unseen.
    pub fn cover(&mut self, folders: &[PathBuf]) -> Outcome<bool> {
        let before = self.watched.len();
        for folder in folders {
            if !self.watched.contains(folder) {
                match self.backend.watch(folder, RecursiveMode::NonRecursive) {
                    Ok(()) => drop(self.watched.insert(folder.clone())),
                    Err(error) if folder.is_dir() => return Err(failure(&error)),
                    Err(_) => {}
                }
            }
        }
        Ok(self.watched.len() > before)
    }

    /// Blocks until something has changed and the change is over.
    pub fn wait(&mut self) -> Outcome<()> {
        let mut next =
            Some(self.events.recv().map_err(|_| {
                Diagnostic::new("the file watcher stopped", "run again with --poll")
            })?);
        let start = Instant::now();
        while let Some(event) = next {
            // A folder that was removed or replaced has lost its watch.
            let is_gone = |event: &Event| {
                event.kind.is_remove()
                    || matches!(
                        event.kind,
                        notify::EventKind::Modify(notify::event::ModifyKind::Name(_))
                    )
            };
            for path in event.into_iter().filter(is_gone).flat_map(|event| event.paths) {
                for folder in self
                    .watched
                    .extract_if(.., |folder| folder.starts_with(&path))
                    .collect::<Vec<_>>()
                {
                    let _ = self.backend.unwatch(&folder);
                }
            }
            next = if start.elapsed() < LONGEST_WAIT {
                self.events.recv_timeout(QUIET).ok()
            } else {
                None
            };
        }
        Ok(())
    }
}
