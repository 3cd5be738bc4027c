//! Puts a site into its output folder, without ever losing a file that is not paperclub's.
//!
//! Changed files are first written to a staging folder. The manifest then lists both the old and
//! the new files while they are moved in, so a build that is killed leaves nothing unaccounted for.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::disk::{self, write_failure};
use super::terminal;
use crate::diagnostic::{Outcome, Place};
use crate::render::{Content, Page, Site};

pub const MANIFEST: &str = ".paperclub-manifest";
const MANIFEST_HEADER: &str = "paperclub manifest 1";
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

/// `protected` are the inputs, which the output must not hold.
pub fn write_site(site: &Site, output: &Path, protected: &[PathBuf]) -> Outcome<Written> {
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
    disk::remove_drafts(&output.join(MANIFEST));
    let written = replace(site, output, &staging);
    let cleared = clear().map_err(failed);
    written.and_then(|written| cleared.map(|()| written))
}

/// Whether a file at the top of a built site can be no one's work, though the manifest lacks it.
pub fn is_harmless(name: &str) -> bool {
    HARMLESS.contains(&name) || name == MANIFEST
}

/// The files of the last build into a folder, with the manifest itself.
pub fn files_in(output: &Path) -> Outcome<Vec<String>> {
    let manifest = disk::read_if_present(output, MANIFEST)?.unwrap_or_default();
    let mut files = vec![MANIFEST.to_owned()];
    for path in listed(&String::from_utf8_lossy(&manifest), output)? {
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
    foreign.filter(|_| !output.join(MANIFEST).exists())
}

fn replace(site: &Site, output: &Path, staging: &Path) -> Outcome<Written> {
    let manifest = disk::read_if_present(output, MANIFEST)?.unwrap_or_default();
    let manifest = String::from_utf8_lossy(&manifest);
    let old = listed(&manifest, output)?;
    let is_new_folder =
        old.is_empty() && fs::read_dir(output).is_ok_and(|entries| entries.count() == 1);
    let pages = site.pages();
    let progress = terminal::progress("Rendering", pages.len());
    let stage = |page: &Page| {
        let path = site.path(page);
        let content = site.render(page)?;
        let target = (!is_new_folder).then(|| output.join(&path));
        if target.as_ref().is_some_and(|target| is_same(&content, target)) {
            return Ok((path, size_of(&content), false));
        }
        if let Some(target) = target.filter(|target| {
            !old.contains(path.as_str())
                && target.symlink_metadata().is_ok_and(|facts| !facts.is_dir())
        }) {
            return Err(in_the_way(&target));
        }
        put(&content, &staging.join(&path))
            .map_err(|error| write_failure(&output.join(&path), &error))?;
        Ok((path, size_of(&content), true))
    };
    let staged: Vec<(String, u64, bool)> = pages
        .par_iter()
        .with_max_len(64)
        .map(stage)
        .inspect(|_| progress.inc(1))
        .collect::<Outcome<_>>()?;
    let new: FxHashSet<&str> = staged.iter().map(|(path, ..)| path.as_str()).collect();
    let stale: Vec<&str> = old.iter().copied().filter(|path| !new.contains(path)).collect();
    let changed = staged.iter().filter(|(.., is_changed)| *is_changed).count();
    let mut moves = Vec::new();
    if changed > 0 {
        plan_moves(
            staging,
            output,
            &|path| stale.iter().any(|stale| output.join(stale).starts_with(path)),
            &mut moves,
        )?;
    }
    write_manifest(output, new.iter().chain(&stale).copied())?;
    stale.iter().try_for_each(|path| remove(output, path))?;
    for (from, to) in &moves {
        // Its folder may have gone with the last stale file in it.
        let with_folder =
            |_| to.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::rename(from, to));
        fs::rename(from, to).or_else(with_folder).map_err(|error| write_failure(to, &error))?;
    }
    if !stale.is_empty() {
        write_manifest(output, new.iter().copied())?;
    }
    Ok(Written {
        files: staged.len(),
        changed: changed + stale.len(),
        bytes: staged.iter().map(|(_, size, _)| size).sum(),
    })
}

fn in_the_way(path: &Path) -> crate::diagnostic::Diagnostic {
    Place::file(path.display().to_string()).says(
        "paperclub did not write this, and the site needs its place",
        "move it to static/, or out of the output folder",
    )
}

/// The files of the last build. Lines that lead out of the folder are no files of paperclub's.
fn listed<'a>(manifest: &'a str, output: &Path) -> Outcome<FxHashSet<&'a str>> {
    let mut lines = manifest.lines();
    if lines.next().is_some_and(|header| header != MANIFEST_HEADER) {
        let place = Place::file(output.join(MANIFEST).display().to_string());
        return Err(place.says(
            "this list of built files is damaged, or from a newer paperclub",
            "upgrade paperclub, or build into a new folder",
        ));
    }
    let is_inside = |path: &&str| {
        Path::new(path)
            .components()
            .all(|part| matches!(part, Component::Normal(name) if name != ".git"))
    };
    Ok(lines.filter(|path| !path.is_empty()).filter(is_inside).collect())
}

fn write_manifest<'a>(output: &Path, paths: impl Iterator<Item = &'a str>) -> Outcome<()> {
    let mut paths: Vec<&str> = paths.collect();
    paths.par_sort_unstable();
    disk::write(
        &output.join(MANIFEST),
        format!("{MANIFEST_HEADER}\n{}\n", paths.join("\n")).as_bytes(),
    )
    .map(drop)
}

fn size_of(content: &Content) -> u64 {
    match content {
        Content::Made(bytes) => bytes.len() as u64,
        Content::Copied(source) => source.metadata().map_or(0, |facts| facts.len()),
    }
}

fn is_same(content: &Content, target: &Path) -> bool {
    match content {
        Content::Made(bytes) => fs::read(target).is_ok_and(|old| old == *bytes),
        Content::Copied(source) => {
            let is_same_size = target.metadata().is_ok_and(|facts| facts.len() == size_of(content));
            is_same_size
                && fs::read(target).is_ok_and(|old| fs::read(source).is_ok_and(|new| new == old))
        }
    }
}

fn put(content: &Content, path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    match content {
        Content::Made(bytes) => fs::write(path, bytes),
        // Not `fs::copy`, which would carry over a read-only mode.
        Content::Copied(source) => {
            io::copy(&mut File::open(source)?, &mut File::create(path)?).map(drop)
        }
    }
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
