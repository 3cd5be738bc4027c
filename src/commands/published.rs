//! What a built site tells of itself, so that the next one can be compared with it.
//!
//! Every release has written the calendar and the feed, so these tell of sessions and of the site's
//! id. `.github/action/published.sh` downloads the same files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use jiff::civil::Date;

use crate::diagnostic::Outcome;
use crate::host::{disk, manifest, output};
use crate::render::{self, Content, Site};
use crate::route::Urls;
use crate::text::{fold, pattern};

/// Lists the site's folder and the files that gave sessions, each as a [`digest`] of its name.
const SOURCES: &str = ".paperclub-sources";

/// A session, as the site's calendar has it.
#[derive(Default)]
struct Event {
    uid: String,
    /// Empty if the session has none of its own.
    title: String,
}

#[derive(Default)]
pub struct Published {
    events: BTreeMap<Date, Vec<Event>>,
    /// How many lines describe the events. Each names a presenter, a paper or the like.
    detail_count: usize,
    /// `None` if paperclub did not make the site.
    feed_id: Option<String>,
    /// `None` for a site without a list of [`SOURCES`].
    folder: Option<String>,
    schedules: BTreeSet<String>,
}

impl Published {
    /// `text_of` gives the text of one of the site's files, if there is such a file.
    pub fn read(text_of: impl Fn(&str) -> Option<String>) -> Self {
        let mut site = Self::default();
        site.read_calendar(&text_of(Urls::CALENDAR).unwrap_or_default());
        site.read_sources(&text_of(SOURCES).unwrap_or_default());
        let feed = text_of(Urls::FEED).unwrap_or_default();
        site.feed_id = pattern!(r"urn:paperclub:\w+").find(&feed).map(|id| id.as_str().to_owned());
        site
    }

    /// A site that is in a folder.
    pub fn in_folder(folder: &Path) -> Outcome<Self> {
        if let Err(error) = folder.read_dir() {
            return Err(disk::failure(&folder.display().to_string(), "read", &error));
        }
        Ok(Self::read(|name| std::fs::read_to_string(folder.join(name)).ok()))
    }

    /// A site that is not written yet.
    pub fn of(site: &Site) -> Self {
        Self::read(|name| future_text(site, name))
    }

    fn read_calendar(&mut self, calendar: &str) {
        let mut site_title = "";
        let mut event = Event::default();
        let mut day = None;
        let unfolded = calendar.replace("\r\n ", "").replace("\n ", "");
        for line in unfolded.lines() {
            match line.split_once(':').unwrap_or_default() {
                ("X-WR-CALNAME", title) => site_title = title,
                ("UID", uid) => event.uid = uid.to_owned(),
                ("SUMMARY", title) if !title.starts_with(site_title) => event.title = title.into(),
                ("DESCRIPTION", details) => self.detail_count += details.split("\\n").count(),
                (name, start) if name.starts_with("DTSTART") => {
                    day = start.get(.."20270112".len()).and_then(|digits| digits.parse().ok());
                }
                ("END", "VEVENT") => {
                    if let Some(day) = day {
                        self.events.entry(day).or_default().push(std::mem::take(&mut event));
                    }
                }
                _ => {}
            }
        }
    }

    fn read_sources(&mut self, text: &str) {
        for line in text.lines() {
            match line.split_once(' ') {
                Some(("folder", digest)) => self.folder = Some(digest.to_owned()),
                Some(("schedule", digest)) => self.schedules.extend([digest.to_owned()]),
                _ => {}
            }
        }
    }

    pub fn session_count(&self) -> usize {
        self.events.values().map(Vec::len).sum()
    }

    pub fn has_sessions_from(&self, file: &str) -> bool {
        self.schedules.contains(&digest(file))
    }

    /// The day of each session that `next` has in no form: moved, changed, or under a new UID.
    pub fn lost_in(&self, next: &Self) -> Vec<Date> {
        let uids: BTreeSet<&str> =
            next.events.values().flatten().map(|event| &*event.uid).collect();
        let mut lost = Vec::new();
        for (day, events) in &self.events {
            for event in events {
                let is_kept = uids.contains(&*event.uid)
                    || next.events.contains_key(day)
                    || next.has_title(&event.title, *day);
                if !is_kept {
                    lost.push(*day);
                }
            }
        }
        lost
    }

    /// The days next to `day` count too, since a new time zone can move an event's day in UTC.
    fn has_title(&self, title: &str, day: Date) -> bool {
        let days = day.yesterday().unwrap_or(day)..=day.tomorrow().unwrap_or(day);
        let mut events = self.events.range(days).flat_map(|(_, events)| events);
        !title.is_empty() && events.any(|event| event.title == title)
    }

    /// How many sessions have a title of their own.
    fn title_count(&self) -> usize {
        self.events.values().flatten().filter(|event| !event.title.is_empty()).count()
    }

    /// How many of those `next` has on the same day.
    fn titles_kept_in(&self, next: &Self) -> usize {
        let mut kept = 0;
        for (day, events) in &self.events {
            kept += events.iter().filter(|event| next.has_title(&event.title, *day)).count();
        }
        kept
    }

    /// Whether `next` says less of the sessions, as when a calendar keeps their days alone.
    pub fn says_more_than(&self, next: &Self) -> bool {
        self.titles_kept_in(next) < self.title_count() || next.detail_count < self.detail_count
    }

    /// Several signs must agree, since each can mislead. Without a lock file, the feed's id changes
    /// with the title. A site that began as a copy has its original's id. And a site may move to
    /// another folder.
    pub fn is_other_site_than(&self, next: &Self) -> bool {
        let titled = self.title_count();
        if self.feed_id.is_none() || 2 * self.titles_kept_in(next) > titled {
            return false;
        }
        let has_other_id = self.feed_id != next.feed_id;
        let has_other_folder = self.folder.is_some() && self.folder != next.folder;
        if titled > 0 { has_other_id || has_other_folder } else { has_other_id && has_other_folder }
    }
}

/// What one of the site's files will hold.
fn future_text(site: &Site, name: &str) -> Option<String> {
    if name == SOURCES {
        return Some(sources(site));
    }
    match render::page(site, &site.map().find(name)?).ok()? {
        Content::Made(bytes) => String::from_utf8(bytes).ok(),
        Content::Copied(path) => std::fs::read_to_string(path).ok(),
    }
}

/// Stands for a name that is not to be published.
fn digest(name: &str) -> String {
    format!("{:016x}", fold::stable_hash(name))
}

/// The text of [`SOURCES`].
fn sources(site: &Site) -> String {
    let mut lines = BTreeSet::new();
    lines.insert(format!("folder {}\n", digest(&site.config.folder_in_repository)));
    for session in &site.catalog.sessions {
        for place in &session.places {
            lines.insert(format!("schedule {}\n", digest(&place.file)));
        }
    }
    lines.into_iter().collect()
}

/// Adds the list of [`SOURCES`] to a site that was written to `folder`.
pub fn write_sources(site: &Site, folder: &Path) -> Outcome<()> {
    let mut paths = output::files_in(folder)?;
    paths.retain(|path| path != manifest::FILE);
    manifest::write(folder, paths.iter().map(String::as_str).chain([SOURCES]))?;
    disk::write(&folder.join(SOURCES), sources(site).as_bytes())?;
    Ok(())
}
