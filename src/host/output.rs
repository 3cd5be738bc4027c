//! Puts a site into its output folder, without ever losing a file that is not paperclub's.
//!
//! Changed files are first written to a staging folder. The manifest then lists both the old and
//! the new files while they are moved in, so a build that is killed leaves nothing unaccounted for.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::disk::{self, write_failure};
use super::manifest::{self, Manifest};
use super::staging::{Staged, Staging, in_the_way};
use super::stamps::Stamps;
use super::terminal;
use crate::diagnostic::{Outcome, Place};
use crate::render::Site;

const STAGING: &str = ".paperclub-staging";
/// Held by the build that is writing.
const BUSY: &str = ".paperclub-busy";
/// These may be in a folder that is otherwise new.
const HARMLESS: [&str; 7] = [".git", "CNAME", ".nojekyll", ".gitkeep", ".DS_Store", STAGING, BUSY];

pub struct Written {
    pub files: usize,
    pub changed: usize,
    pub bytes: u64,
}

/// `protected` are the inputs, which the output must not hold. With `stamps`, which it keeps
/// up to date, a page whose inputs have not changed is not rendered.
pub fn write_site(
    site: &Site,
    output: &Path,
    protected: &[PathBuf],
    stamps: Option<&mut Stamps>,
) -> Outcome<Written> {
    let place = Place::file(output.display().to_string());
    if protected.iter().any(|input| input.starts_with(output)) {
        return Err(place.says(
            "this folder holds the site's own inputs, so it cannot be the output",
            "choose another with --output",
        ));
    }
    if let Some(name) = foreign_file(output) {
        let cause =
            format!("this folder holds files that paperclub did not write, such as `{name}`");
        return Err(place.says(cause, "choose a new or empty folder with --output"));
    }
    let failed = |error: io::Error| write_failure(output, &error);
    fs::create_dir_all(output).map_err(failed)?;
    // Windows cannot lock a file that is open only for appending.
    let busy =
        File::options().read(true).write(true).create(true).truncate(false).open(output.join(BUSY));
    let busy = busy.map_err(failed)?;
    if let Err(fs::TryLockError::WouldBlock) = busy.try_lock() {
        terminal::say("Waiting for another build of this folder");
        busy.lock().map_err(failed)?;
    }
    let staging = output.join(STAGING);
    let clear = || {
        fs::remove_dir_all(&staging)
            .or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
    };
    clear().map_err(failed)?;
    disk::remove_drafts(&output.join(manifest::FILE));
    let written = replace(site, output, &staging, stamps);
    let cleared = clear().map_err(failed);
    written.and_then(|written| cleared.map(|()| written))
}

/// Whether a file at the top of a built site can be no one's work, though the manifest lacks it.
pub fn is_harmless(name: &str) -> bool {
    HARMLESS.contains(&name) || name == manifest::FILE
}

/// The files of the last build into a folder, with the manifest itself.
pub fn files_in(output: &Path) -> Outcome<Vec<String>> {
    let mut files = vec![manifest::FILE.to_owned()];
    for path in Manifest::read(output)?.paths() {
        files.push(path.to_owned());
    }
    Ok(files)
}

fn foreign_file(output: &Path) -> Option<String> {
    let names = fs::read_dir(output)
        .ok()?
        .flatten()
        .map(|entry| entry.file_name().to_string_lossy().into_owned());
    let foreign = names
        .filter(|name| {
            !HARMLESS.contains(&name.as_str())
                && !name.trim_start_matches('.').starts_with("paperclub-")
        })
        .min();
    // Asked last, since another build may be moving its files in.
    foreign.filter(|_| !output.join(manifest::FILE).exists())
}

/// Stages what has changed, moves it in, and removes the files that the site no longer has.
fn replace(
    site: &Site,
    output: &Path,
    folder: &Path,
    stamps: Option<&mut Stamps>,
) -> Outcome<Written> {
    let manifest = Manifest::read(output)?;
    let (old, pages) = rayon::join(|| manifest.paths(), || site.map().pages());
    let is_new_output =
        old.is_empty() && fs::read_dir(output).is_ok_and(|entries| entries.count() == 1);
    let staging =
        Staging { site, output, folder, old: &old, is_new_output, stamps: stamps.as_deref() };
    let progress = terminal::progress("Rendering", pages.len());
    let staged = pages.par_iter().with_max_len(64).map(|page| staging.stage(page));
    let staged: Vec<Staged> = staged.inspect(|_| progress.inc(1)).collect::<Outcome<_>>()?;

    let new: FxHashSet<&str> = staged.iter().map(|file| file.path.as_str()).collect();
    let stale: Vec<&str> = old.difference(&new).copied().collect();
    let changed = staged.iter().filter(|file| file.is_changed).count();
    let mut moves = Vec::new();
    if changed > 0 {
        let is_stale = |path: &Path| stale.iter().any(|stale| output.join(stale).starts_with(path));
        plan_moves(folder, output, &is_stale, &mut moves)?;
    }
    if new.len() + stale.len() > old.len() {
        manifest::write(output, new.iter().chain(&stale).copied())?;
    }
    for path in &stale {
        remove(output, path)?;
    }
    for (from, to) in &moves {
        move_in(from, to).map_err(|error| write_failure(to, &error))?;
    }
    if !stale.is_empty() {
        manifest::write(output, new.iter().copied())?;
    }
    if let Some(stamps) = stamps {
        remember(stamps, &staged, &stale);
    }
    Ok(Written {
        files: staged.len(),
        changed: changed + stale.len(),
        bytes: staged.iter().map(|file| file.size).sum(),
    })
}

fn remember(stamps: &mut Stamps, staged: &[Staged], stale: &[&str]) {
    for path in stale {
        stamps.remove(*path);
    }
    for file in staged {
        if let Some(stamped) = file.stamped {
            stamps.insert(file.path.clone(), stamped);
        }
    }
}

fn move_in(from: &Path, to: &Path) -> io::Result<()> {
    // Its folder may have gone with the last stale file in it.
    if let Some(folder) = to.parent().filter(|folder| !folder.exists()) {
        fs::create_dir_all(folder)?;
    }
    fs::rename(from, to)
}

/// A folder that the output lacks moves in whole. `is_stale` tells what is about to be removed.
fn plan_moves(
    from: &Path,
    to: &Path,
    is_stale: &dyn Fn(&Path) -> bool,
    moves: &mut Vec<(PathBuf, PathBuf)>,
) -> Outcome<()> {
    for entry in fs::read_dir(from).map_err(|error| write_failure(from, &error))? {
        let entry = entry.map_err(|error| write_failure(from, &error))?;
        let (source, target) = (entry.path(), to.join(entry.file_name()));
        let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir());
        match target.symlink_metadata() {
            Ok(facts) if facts.is_dir() && is_folder => {
                plan_moves(&source, &target, is_stale, moves)?
            }
            Ok(facts)
                if facts.is_dir() != is_folder && (facts.is_symlink() || !is_stale(&target)) =>
            {
                return Err(in_the_way(&target));
            }
            _ => moves.push((source, target)),
        }
    }
    Ok(())
}

/// Removes a file of an earlier build, and the folders that this leaves empty.
fn remove(output: &Path, path: &str) -> Outcome<()> {
    let file = output.join(path);
    let folders = || file.ancestors().skip(1).take_while(|folder| *folder != output);
    if folders().any(Path::is_symlink) || file.is_dir() {
        return Ok(());
    }
    match fs::remove_file(&file) {
        Err(error) if !matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Err(write_failure(&file, &error))
        }
        _ => {
            let _ = folders().try_for_each(fs::remove_dir);
            Ok(())
        }
    }
}
