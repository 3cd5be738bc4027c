//! Waits for changes. It watches folders, since editors save by renaming a new file into place.

use std::collections::BTreeSet;
use std::iter;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant, SystemTime};

use notify::event::ModifyKind;
use notify::{Event, EventKind, EventKindMask, PollWatcher, RecommendedWatcher, RecursiveMode};

use super::{disk, terminal};
use crate::diagnostic::{Diagnostic, Outcome};

/// A save is over when nothing has happened for this long.
const QUIET: Duration = Duration::from_millis(8);
/// Changes that never pause are taken up after this long.
const LONGEST_WAIT: Duration = Duration::from_millis(300);
const POLL_INTERVAL: Duration = Duration::from_millis(400);

/// macOS allows only some twenty watches, and on Windows a watched folder's parent cannot be
/// renamed. Both watch a whole tree at once. On Linux that would take in .git and the output.
const REACH: RecursiveMode = if cfg!(any(target_os = "macos", windows)) {
    RecursiveMode::Recursive
} else {
    RecursiveMode::NonRecursive
};

pub struct Watcher {
    backend: Box<dyn notify::Watcher>,
    reach: RecursiveMode,
    is_polling: bool,
    /// For a backend that takes this one's place.
    sender: Sender<notify::Result<Event>>,
    events: Receiver<notify::Result<Event>>,
    watched: BTreeSet<PathBuf>,
    root: PathBuf,
    root_identity: Option<Identity>,
}

/// Differs for a folder that took another's place: its number on the disk, and when it was made.
type Identity = (u64, Option<SystemTime>);

fn identity(folder: &Path) -> Option<Identity> {
    let facts = folder.metadata().ok()?;
    #[cfg(unix)]
    let number = std::os::unix::fs::MetadataExt::ino(&facts);
    #[cfg(not(unix))]
    let number = 0;
    Some((number, facts.created().ok()))
}

fn is_empty_file(path: &Path) -> bool {
    path.metadata().is_ok_and(|facts| facts.is_file() && facts.len() == 0)
}

fn settings() -> notify::Config {
    // Opening a file is an event too, by which a build would set off the next.
    notify::Config::default()
        .with_event_kinds(EventKindMask::CORE)
        .with_poll_interval(POLL_INTERVAL)
}

fn failure(error: &notify::Error) -> Diagnostic {
    Diagnostic::new(
        format!("cannot watch for changes: {error}"),
        "see that the site's folders can be read",
    )
}

/// The system's own way to report changes. `None`, with a note, if that cannot be had.
fn native_backend(sender: &Sender<notify::Result<Event>>) -> Option<RecommendedWatcher> {
    match <RecommendedWatcher as notify::Watcher>::new(sender.clone(), settings()) {
        Ok(backend) => Some(backend),
        Err(error) => {
            tell_of_polling(&error);
            None
        }
    }
}

fn poller(sender: &Sender<notify::Result<Event>>) -> Outcome<Box<dyn notify::Watcher>> {
    Ok(Box::new(PollWatcher::new(sender.clone(), settings()).map_err(|error| failure(&error))?))
}

fn tell_of_polling(error: &notify::Error) {
    terminal::say(format_args!(
        "Note: looking for changes at intervals, since none are reported ({error})"
    ));
}

impl Watcher {
    pub fn new(root: &Path, poll: bool) -> Outcome<Self> {
        let (sender, events) = mpsc::channel();
        let native = if poll { None } else { native_backend(&sender) };
        let is_polling = native.is_none();
        Ok(Self {
            backend: match native {
                Some(native) => Box::new(native),
                None => poller(&sender)?,
            },
            reach: if is_polling { RecursiveMode::NonRecursive } else { REACH },
            is_polling,
            sender,
            events,
            watched: BTreeSet::new(),
            root: root.to_owned(),
            root_identity: identity(root),
        })
    }

    /// Watches the root and these folders. Returns whether any is new, and so may have changed unseen.
    pub fn cover(&mut self, folders: &[PathBuf]) -> Outcome<bool> {
        let before = self.watched.len();
        let root = self.root.clone();
        for folder in iter::once(&root).chain(folders) {
            // A folder that has just gone needs no watch.
            if let Err(error) = self.watch(folder)
                && folder.is_dir()
            {
                if self.is_polling {
                    return Err(failure(&error));
                }
                tell_of_polling(&error);
                self.switch_to_polling()?;
                self.cover(folders)?;
                return Ok(true);
            }
        }
        Ok(self.watched.len() > before)
    }

    /// All watches are lost with the old backend.
    fn switch_to_polling(&mut self) -> Outcome<()> {
        self.backend = poller(&self.sender)?;
        self.reach = RecursiveMode::NonRecursive;
        self.is_polling = true;
        self.watched.clear();
        Ok(())
    }

    fn watch(&mut self, folder: &Path) -> notify::Result<()> {
        let is_tree = self.reach == RecursiveMode::Recursive;
        // A tree's watch does not follow a link out of it.
        let folder = if is_tree { disk::real_path(folder) } else { folder.to_owned() };
        let is_covered = self.watched.contains(&folder)
            || (is_tree && folder.ancestors().any(|above| self.watched.contains(above)));
        if !is_covered && folder.is_dir() {
            self.backend.watch(&folder, self.reach)?;
            self.watched.insert(folder);
        }
        Ok(())
    }

    /// Blocks until something has changed and the change is over.
    pub fn wait(&mut self) {
        let mut next = None;
        while next.is_none() && identity(&self.root) == self.root_identity {
            // No watch reports that the root has come back, or that a folder above it has moved.
            next = self.events.recv_timeout(POLL_INTERVAL).ok();
        }
        let start = Instant::now();
        let mut emptied = Vec::new();
        while let Some(event) = next.take() {
            let Event { kind, paths, .. } = event.unwrap_or_default();
            if matches!(kind, EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_))) {
                for path in &paths {
                    self.forget(path);
                }
            }
            // Many editors empty a file before they write it, and an empty site.toml hides nothing.
            emptied.extend(paths);
            emptied.retain(|path| is_empty_file(path));
            if start.elapsed() < LONGEST_WAIT {
                let pause = if emptied.is_empty() { QUIET } else { LONGEST_WAIT };
                next = self.events.recv_timeout(pause).ok();
            }
        }
        let now = identity(&self.root);
        if now != self.root_identity {
            self.root_identity = now;
            self.forget(&self.root.clone());
        }
    }

    /// A folder that was removed or replaced has lost its watch, and so have those below it.
    fn forget(&mut self, path: &Path) {
        // Paths sort by their parts, so those below a folder come right after it.
        let from_path = self.watched.range(path.to_owned()..);
        let lost: Vec<PathBuf> =
            from_path.take_while(|folder| folder.starts_with(path)).cloned().collect();
        for folder in lost {
            self.watched.remove(&folder);
            let _ = self.backend.unwatch(&folder);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Refuses a watch past the 21 that macOS allows.
    struct Scarce(RecommendedWatcher, usize);

    impl notify::Watcher for Scarce {
        fn new<F: notify::EventHandler>(
            handler: F,
            config: notify::Config,
        ) -> notify::Result<Self> {
            Ok(Self(RecommendedWatcher::new(handler, config)?, 0))
        }

        fn watch(&mut self, path: &Path, reach: RecursiveMode) -> notify::Result<()> {
            self.1 += 1;
            if self.1 > 21 {
                Err(notify::Error::generic("too many"))
            } else {
                self.0.watch(path, reach)
            }
        }

        fn unwatch(&mut self, path: &Path) -> notify::Result<()> {
            self.0.unwatch(path)
        }

        fn kind() -> notify::WatcherKind {
            RecommendedWatcher::kind()
        }
    }

    #[test]
    fn a_file_that_was_emptied_is_given_time_to_be_written() {
        let site = tempfile::tempdir().unwrap();
        let file = site.path().join("site.toml");
        std::fs::write(&file, "title = 'Kites'").unwrap();
        let mut watcher = Watcher::new(site.path(), false).unwrap();
        watcher.cover(&[]).unwrap();
        std::fs::write(&file, "").unwrap();
        let start = Instant::now();
        watcher.wait();
        assert!(start.elapsed() >= LONGEST_WAIT);
    }

    #[test]
    fn many_folders_take_one_watch_of_their_tree_or_else_are_polled() {
        for (reach, watches) in [(RecursiveMode::Recursive, 1), (RecursiveMode::NonRecursive, 31)] {
            let site = tempfile::tempdir().unwrap();
            let root = disk::real_path(site.path());
            let folders: Vec<PathBuf> = (0..30).map(|n| root.join(n.to_string())).collect();
            for folder in &folders {
                std::fs::create_dir(folder).unwrap();
            }
            let mut watcher = Watcher::new(&root, false).unwrap();
            let scarce: Scarce = notify::Watcher::new(watcher.sender.clone(), settings()).unwrap();
            watcher.backend = Box::new(scarce);
            watcher.reach = reach;
            assert!(watcher.cover(&folders).unwrap() && !watcher.cover(&folders).unwrap());
            assert_eq!((watcher.watched.len(), watcher.is_polling), (watches, watches > 1));

            std::fs::write(folders[29].join("a.bib"), "").unwrap();
            let event = watcher.events.recv_timeout(Duration::from_secs(60)).unwrap().unwrap();
            assert!(event.paths[0].starts_with(&folders[29]), "{event:?}");
        }
    }
}
