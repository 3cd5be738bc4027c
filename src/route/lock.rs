//! `paperclub.lock`: one sorted line for each URL, with the keys that its item is known by.

use jiff::civil::Date;
use rustc_hash::{FxHashMap, FxHashSet};

use super::urls::Event;
use crate::diagnostic::{Outcome, Place};
use crate::text::{fold, pattern};

pub const FILE: &str = "paperclub.lock";
/// Where `sources` is not set, the last line is one of these. Format 1 may lack it.
pub const CONTENT_MARK: &str = "# Built from content/ alone.";
pub const FOLDER_MARK: &str = "# Built from the whole folder.";
const FORMAT: u32 = 1;
const PREAMBLE: &str =
    "# Written by `paperclub build`. It keeps URLs and calendar events stable, so commit it.\n";
/// A comment, so that the format stays 1. Format 1 may lack it.
const FEED_MARK: &str = "# The feed's id: ";
pub const PROVISIONAL: &str = "provisional";
const ARROW: &str = "->";

/// From the hash of a key to its entry, or to `None` if several have it.
pub type Index = FxHashMap<u64, Option<usize>>;

/// The entries of one kind.
#[derive(Default)]
pub struct Folder {
    pub index: Index,
    pub size: usize,
}

#[derive(Default)]
pub struct Lock {
    pub entries: Vec<Entry>,
    pub redirects: Vec<(String, String)>,
    pub feed_id: Option<u64>,
    /// Of the file's text.
    pub digest: u64,
    is_of_whole_folder: bool,
    by_folder: FxHashMap<String, Folder>,
}

pub struct Entry {
    line: String,
    pub url_hash: u64,
}

impl Entry {
    pub fn url(&self) -> &str {
        self.line.split(' ').next().unwrap_or_default()
    }

    fn keys(&self) -> impl Iterator<Item = &str> {
        self.line.split(' ').skip(1).filter(|field| is_key(field))
    }

    fn add_to(&self, index: &mut Index, at: usize) {
        // An older lock has no key for the week of an event in a series, but its UID tells.
        let week = self.keys().find_map(week_of_event).filter(|_| !self.line.contains(" week:"));
        for key in self.keys().chain(week.as_deref()) {
            index.entry(fold::stable_hash(key)).or_insert(Some(at)).take_if(|other| *other != at);
        }
    }

    pub fn is_provisional(&self) -> bool {
        self.line.strip_suffix(PROVISIONAL).is_some_and(|rest| rest.ends_with(' '))
    }

    /// The keys of a session's dated notes.
    pub fn notes(&self) -> Vec<u64> {
        let values = self.line.split(' ').filter_map(|field| field.strip_prefix("note="));
        values.filter_map(|value| u64::from_str_radix(value, 16).ok()).collect()
    }

    pub fn event(&self) -> Option<Event> {
        let value = |name: &str| self.line.split(' ').find_map(|field| field.strip_prefix(name));
        Some(Event {
            uid: value("uid=")?.to_owned(),
            sequence: value("sequence=")?.parse().ok()?,
            revised: value("revised=")?.parse().ok()?,
            state: value("state=")?.to_owned(),
        })
    }
}

/// The key by which an occurrence of a series is found when it moves within its week.
pub fn week_key(series: &str, day: Date) -> String {
    format!("week:{:012x}/{}", fold::stable_hash(series) >> 16, day.strftime("%G-%V"))
}

fn week_of_event(key: &str) -> Option<String> {
    let (stamp, series) = key.strip_prefix("event:")?.split_once('-')?;
    Some(week_key(series, stamp.get(..8)?.parse().ok()?))
}

/// Keys are `kind:value`; an event's fields are `name=value`.
fn is_key(field: &str) -> bool {
    field.bytes().find(|byte| matches!(byte, b':' | b'=')) == Some(b':')
}

impl Lock {
    pub fn parse(text: &str) -> Outcome<Self> {
        let file = Place::file(FILE);
        let numbered = || (1..).zip(text.lines());
        if let Some((number, _)) = numbered().find(|(_, line)| {
            ["<<<<<<<", "=======", ">>>>>>>"].iter().any(|mark| line.starts_with(mark))
        }) {
            let remedy = "delete the marker lines and keep both sides, or take the published \
                side whole; then build again";
            return Err(file
                .at_line(number)
                .says("this file holds an unresolved merge conflict", remedy));
        }
        let damaged = |number: usize| {
            file.at_line(number).says(
                "this line is damaged",
                "restore the file from git; deleting it lets URLs and event ids change",
            )
        };
        let mut lines = numbered()
            .map(|(number, line)| (number, line.trim()))
            .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
        let Some((number, first)) = lines.next() else { return Ok(Self::default()) };
        let format = pattern!(r"^format\W+([0-9]+)$")
            .captures(first)
            .and_then(|found| found[1].parse::<u32>().ok())
            .ok_or_else(|| damaged(number))?;
        if format > FORMAT {
            let cause = format!(
                "this file has format {format}, from a newer paperclub; this one reads format {FORMAT}"
            );
            return Err(file.at_line(number).says(cause, "upgrade paperclub"));
        }
        let is_url = |url: &str| {
            pattern!("^(?:papers|authors|venues|topics|sessions|presenters)/[a-z0-9-]+/$")
                .is_match(url)
                && !url.ends_with("/page/")
        };
        let mut lock = Self { is_of_whole_folder: text.contains(FOLDER_MARK), ..Self::default() };
        lock.digest = fold::stable_hash(text);
        let feed_id = text.lines().find_map(|line| line.strip_prefix(FEED_MARK));
        lock.feed_id = feed_id.and_then(|id| u64::from_str_radix(id.trim(), 16).ok());
        let mut seen = FxHashSet::default();
        let moved: FxHashSet<&str> =
            text.lines().filter_map(|line| Some(line.split_once(" -> ")?.0)).collect();
        for (number, line) in lines.filter(|(_, line)| *line != first) {
            let (url, rest) = line.split_once(' ').unwrap_or((line, ""));
            let target = rest.strip_prefix(ARROW).map(str::trim);
            if !is_url(url) || target.is_some_and(|target| !is_url(target)) {
                return Err(damaged(number));
            }
            match target {
                // Keeping both sides of a merge repeats URLs.
                None if moved.contains(url) => {}
                _ if !seen.insert(url) => {}
                Some(target) => lock.redirects.push((url.to_owned(), target.to_owned())),
                None => lock.add(Entry { line: line.to_owned(), url_hash: fold::stable_hash(url) }),
            }
        }
        Ok(lock)
    }

    fn add(&mut self, entry: Entry) {
        let at = self.entries.len();
        let folder = entry.url().split_inclusive('/').next().unwrap_or_default();
        let Folder { index, size } = self.by_folder.entry(folder.to_owned()).or_default();
        *size += 1;
        entry.add_to(index, at);
        self.entries.push(entry);
    }

    /// Whether it may be of other sources than the whole folder: it does not say, and none of its
    /// papers and sessions is among the `claimed` entries.
    pub fn is_of_other_sources(&self, claimed: &[usize]) -> bool {
        let is_telling = |entry: &Entry| {
            entry.line.starts_with("papers/") || entry.line.starts_with("sessions/")
        };
        !self.is_of_whole_folder
            && self.entries.iter().any(is_telling)
            && !claimed.iter().any(|at| is_telling(&self.entries[*at]))
    }

    pub fn folder(&self, folder: &str) -> Option<&Folder> {
        self.by_folder.get(folder)
    }

    /// An index of some of one kind's entries.
    pub fn index_of(&self, folder: &str, is_wanted: impl Fn(usize) -> bool) -> Index {
        let mut index = Index::default();
        let entries = self
            .entries
            .iter()
            .enumerate()
            .filter(|(at, entry)| is_wanted(*at) && entry.line.starts_with(folder));
        entries.for_each(|(at, entry)| entry.add_to(&mut index, at));
        index
    }

    /// The next lock file. An item that is missing today keeps its lines, in case it comes back.
    pub fn rewritten(
        &self,
        mut lines: Vec<String>,
        redirects: &[(String, String)],
        claimed: &[usize],
        feed_id: u64,
    ) -> String {
        lines.extend(redirects.iter().map(|(old, new)| format!("{old} {ARROW} {new}")));
        let claimed: FxHashSet<usize> = claimed.iter().copied().collect();
        let mut dormant: Vec<&Entry> = self
            .entries
            .iter()
            .enumerate()
            .filter(|(at, _)| !claimed.contains(at))
            .map(|(_, entry)| entry)
            .collect();
        if !dormant.is_empty() {
            let in_use: FxHashSet<&str> = lines.iter().flat_map(|line| line.split(' ')).collect();
            dormant.retain(|entry| !in_use.contains(entry.url()));
            let own_fields = |entry: &&Entry| {
                entry
                    .line
                    .split(' ')
                    .filter(|field| !is_key(field) || !in_use.contains(field))
                    .collect::<Vec<_>>()
                    .join(" ")
            };
            let kept: FxHashSet<&str> = dormant.iter().map(|entry| entry.url()).collect();
            let leading_there = self
                .redirects
                .iter()
                .filter(|(old, new)| kept.contains(new.as_str()) && !in_use.contains(old.as_str()));
            let old_lines: Vec<String> = dormant
                .iter()
                .map(own_fields)
                .chain(leading_there.map(|(old, new)| format!("{old} {ARROW} {new}")))
                .collect();
            lines.extend(old_lines);
        }
        lines.sort_unstable();
        lines.insert(0, format!("{PREAMBLE}{FEED_MARK}{feed_id:016x}\nformat {FORMAT}"));
        lines.join("\n") + "\n"
    }
}
