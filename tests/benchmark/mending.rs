//! How many real groups' repositories give their own history after three corrections.
//!
//! `cargo bench --bench mending -- CLONES`, as for `groups.rs`, but only for the sealed groups. It
//! prints totals alone. It acts as an organiser who looks at the site, and each time makes the first
//! of these corrections that is called for:
//!
//! 1. The truth about a sample meeting that is wrong. The last wrong sample is never given.
//! 2. Dropping the listing of a false session, if that loses no real meeting.
//! 3. The date of a meeting that is missing, if a session has its day and month in another year.
//!
//! Once a sample has been given, all five must be right. If that does not mend a group, it starts
//! again, and its first correction names the files whose dates are mostly those of real meetings.

mod clones;
mod typed;
mod verdict;

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

use clones::{Group, PAPERCLUB, TODAY};
use rayon::prelude::*;
use serde_json::Value;

const CORRECTIONS: usize = 3;

fn main() {
    let folder = clones::folder();
    let mut groups = clones::groups();
    groups.retain(|group| group.sealed && !group.samples.is_empty());
    let needed: Vec<Needed> =
        groups.par_iter().map(|group| needed_by(group, &group.site(&folder))).collect();
    for most in 0..=CORRECTIONS {
        let is_enough = |count: Option<usize>| count.is_some_and(|count| count <= most);
        let taught = needed.iter().filter(|group| is_enough(group.without_naming)).count();
        let named = needed.iter().filter(|group| is_enough(group.with_naming)).count();
        println!(
            "{} of {} work after {most} corrections; {named} of them name their files",
            taught + named,
            groups.len()
        );
    }
}

/// After how many corrections a group works. At most one of the two is set.
struct Needed {
    without_naming: Option<usize>,
    with_naming: Option<usize>,
}

fn needed_by(group: &Group, site: &Path) -> Needed {
    let without_naming = mend(group, copy_of(site).path(), 0);
    let mut with_naming = None;
    if without_naming.is_none() {
        let copy = copy_of(site);
        if name_files(copy.path(), group) {
            with_naming = mend(group, copy.path(), 1);
        }
    }
    Needed { without_naming, with_naming }
}

/// The labels name no files, so the reader's own listings stand in for the organiser's knowledge.
fn name_files(site: &Path, group: &Group) -> bool {
    let signs = Command::new(PAPERCLUB)
        .arg("signs")
        .arg(site)
        .args(["--today", TODAY, "--day", TODAY])
        .output();
    let mut arguments = Vec::new();
    for line in String::from_utf8_lossy(&signs.unwrap().stdout).lines() {
        let listing: Value = serde_json::from_str(line).unwrap();
        let days = verdict::items(&listing["days"]);
        let real = days.iter().filter(|day| group.dates.contains(day.as_str().unwrap())).count();
        let path = listing["path"].as_str().unwrap().trim_end_matches('/');
        if 2 * real > days.len() && !path.is_empty() {
            arguments.push(format!("--schedule={path}"));
        }
    }
    !arguments.is_empty() && correct(site, &arguments)
}

fn copy_of(site: &Path) -> tempfile::TempDir {
    let copy = tempfile::tempdir().unwrap();
    for entry in walkdir::WalkDir::new(site)
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file())
    {
        let path = copy.path().join(entry.path().strip_prefix(site).unwrap());
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::copy(entry.path(), path).unwrap();
    }
    copy
}

/// After how many corrections a group works, if it does. So many are `made` already.
fn mend(group: &Group, site: &Path, made: usize) -> Option<usize> {
    let mut words = None;
    let mut given = Vec::new();
    for count in made..=CORRECTIONS {
        let catalog = verdict::export(site);
        let wrong: Vec<_> =
            group.samples.iter().filter(|sample| !verdict::has_sample(&catalog, sample)).collect();
        if verdict::judge(group, &catalog).1.is_none() && (given.is_empty() || wrong.is_empty()) {
            return Some(count);
        }
        let untried: Vec<_> = wrong.into_iter().filter(|sample| !given.contains(sample)).collect();
        if count == CORRECTIONS {
            break;
        } else if let [first, _, ..] = untried[..] {
            given.push(first);
            tell_truth(site, first, words.get_or_insert_with(|| typed::samples(group, site)));
        } else if !drop_false_listing(site, group, &catalog) && !correct_year(site, group, &catalog)
        {
            break;
        }
    }
    None
}

fn correct(site: &Path, arguments: &[String]) -> bool {
    let done = Command::new(PAPERCLUB)
        .arg("correct")
        .arg(site)
        .args(arguments)
        .args(["--today", TODAY])
        .output();
    done.unwrap().status.success()
}

fn tell_truth(
    site: &Path,
    (date, title, presenter): &clones::Sample,
    words: &BTreeMap<String, String>,
) {
    let mut arguments = vec![format!("--date={date}")];
    for (flag, digest) in [("title", title), ("presenter", presenter)] {
        arguments.extend(
            digest
                .as_ref()
                .and_then(|digest| words.get(digest))
                .map(|typed| format!("--{flag}={typed}")),
        );
    }
    correct(site, &arguments);
}

/// The days of the scheduled sessions that are not real.
fn false_days<'a>(group: &Group, catalog: &'a Value) -> Vec<&'a str> {
    let scheduled = verdict::items(&catalog["sessions"])
        .iter()
        .filter(|session| session["status"] == "scheduled");
    scheduled.map(verdict::day).filter(|day| !group.dates.contains(day)).collect()
}

/// Tries the first, the middle and the last false session, and undoes a drop that loses real meetings.
fn drop_false_listing(site: &Path, group: &Group, catalog: &Value) -> bool {
    let days = false_days(group, catalog);
    let settings = std::fs::read(site.join("site.toml")).ok();
    for day in [days.get(days.len() / 2), days.first(), days.last()].into_iter().flatten() {
        if correct(site, &[format!("--date={day}"), "--drop".to_owned(), "--listing".to_owned()]) {
            if verdict::judge(group, &verdict::export(site)).0 >= verdict::judge(group, catalog).0 {
                return true;
            }
            match &settings {
                Some(bytes) => std::fs::write(site.join("site.toml"), bytes).unwrap(),
                None => std::fs::remove_file(site.join("site.toml")).unwrap(),
            }
        }
    }
    false
}

fn correct_year(site: &Path, group: &Group, catalog: &Value) -> bool {
    let month_and_day = "2026-".len();
    for was in false_days(group, catalog) {
        if let Some(date) =
            group.dates.split(' ').find(|date| date[month_and_day..] == was[month_and_day..])
        {
            return correct(site, &[format!("--date={date}"), format!("--was={was}")]);
        }
    }
    false
}
