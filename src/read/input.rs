//! What every reader is given: a file, and the settings that bear on reading.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use jiff::civil::Date;
use jiff::tz::TimeZone;

use super::lessons::Lessons;
use crate::config::{
    Column, Config, DEFAULT_TITLE, DateOrder, OldPages, PathPattern, Publish, ScheduleSource,
};
use crate::diagnostic::Place;
use crate::ident::{SitePath, is_at_or_below};
use crate::privacy::Policy;
use crate::read::meaning::Meaning;
use crate::text::{extension, fold, is_among, pattern, starts_with_any_case};

/// Where `fetch` saves the copies of remote calendars and sheets.
pub const REMOTE_FOLDER: &str = "remote";

/// Whether a file is one of those copies.
pub fn is_remote(file: &str) -> bool {
    file.rsplit('/').nth(1) == Some(REMOTE_FOLDER)
}

/// A file to read.
#[derive(Clone)]
pub struct Input {
    /// Its path from the site's root, with forward slashes.
    pub name: SitePath,
    pub bytes: Arc<Vec<u8>>,
    /// Named by the user, not found by a scan.
    pub is_named: bool,
    /// Why the scan left it unread, if it did.
    pub skipped: Option<Skipped>,
    /// A hash of all the above, by which its reading is cached.
    pub digest: u64,
}

/// Why nothing is read of a file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Skipped {
    /// Its path marks it as private or as a draft.
    PrivatePath,
    /// Its front matter or its opening words do.
    PrivateText,
    /// The settings of the old generator leave it out.
    OldSite,
    /// A merge or a program that syncs folders left it behind.
    Leftover,
    /// It only stands for a file that Git LFS keeps.
    Pointer,
}

impl Input {
    /// A file that has no bytes, so that none can be read by mistake.
    pub fn skipped(name: &str, why: Skipped) -> Self {
        let empty = Self::new(name, Arc::default(), false);
        Self { skipped: Some(why), digest: !empty.digest ^ why as u64, ..empty }
    }

    pub fn new(name: &str, bytes: Arc<Vec<u8>>, is_named: bool) -> Self {
        let seed = fold::stable_hash(name) ^ u64::from(is_named);
        Self {
            digest: xxhash_rust::xxh3::xxh3_64_with_seed(&bytes, seed),
            name: name.into(),
            bytes,
            is_named,
            skipped: None,
        }
    }

    pub fn place(&self) -> Place {
        Place::file(self.name.clone())
    }
}

/// All that readers depend on besides a file's name and bytes.
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    pub date_order: Option<DateOrder>,
    /// What `site.toml` says that columns mean, by their headers.
    pub columns: BTreeMap<String, Meaning>,
    pub publish: Publish,
    pub policy: Policy,
    /// The files and folders that hold the schedule, if `site.toml` names them.
    pub schedules: Option<Vec<ScheduleSource>>,
    /// Those that held it before `convert`.
    pub converted: Vec<PathPattern>,
    /// The table that `add` and `plan` write to.
    pub schedule: Option<String>,
    /// Empty if the site has no title of its own.
    pub site_title: String,
    /// That of its folder, if it is in no repository.
    pub repository_name: String,
    /// Whether the folder was a site of Jekyll, Hugo or the like.
    pub has_old_generator: bool,
    /// The paths that the old generator left out.
    pub old_exclusions: Vec<PathPattern>,
    /// The paths in `sources`, or else `content`.
    pub sources: Vec<String>,
    /// Whether the old generator hid the code in its pages.
    pub hides_code: bool,
    pub old_pages: OldPages,
    /// The paths of the files in `static/`, which are not read but may be linked to.
    pub static_files: Arc<[SitePath]>,
    /// The zone that the settings name, or the unknown one.
    pub zone: TimeZone,
    /// Whether `[meeting]` gives a time to the entries without one.
    pub has_usual_time: bool,
    pub today: Date,
    /// Where endless series stop.
    pub horizon: Date,
    /// Occurrences outside `from..to` are not needed.
    pub from: Option<Date>,
    pub to: Option<Date>,
    /// Whether the signs that the reader went by are kept, for fitting its weights.
    pub keeps_signs: bool,
    /// Whether each draft keeps the entry that it was made of, for those signs or for corrections.
    pub keeps_entries: bool,
    pub has_corrections: bool,
    /// Empty but in the options [for one file](Self::for_file).
    pub lessons: Lessons,
}

impl Options {
    pub fn new(config: &Config, today: Date) -> Self {
        Self {
            date_order: config.date_order,
            columns: meanings_of(&config.columns),
            publish: config.publish,
            policy: config.policy(),
            schedules: config.schedules.clone(),
            converted: config.converted.clone(),
            schedule: config.schedule.clone(),
            site_title: if config.title == DEFAULT_TITLE {
                String::new()
            } else {
                config.title.clone()
            },
            repository_name: config.repository_name.clone(),
            has_old_generator: config.has_old_generator,
            old_exclusions: config.old_exclusions.clone(),
            sources: config.sources.clone().unwrap_or_else(|| vec!["content".to_owned()]),
            hides_code: config.hides_code,
            old_pages: config.old_pages.clone(),
            static_files: Arc::default(),
            zone: config.zone(),
            has_usual_time: config.meeting.time.is_some(),
            today,
            horizon: today.saturating_add(jiff::Span::new().days(config.horizon_days)),
            from: None,
            to: None,
            keeps_signs: false,
            keeps_entries: false,
            has_corrections: !config.sessions.is_empty(),
            lessons: Lessons::default(),
        }
    }

    /// With the columns of a file's own entry in `schedules`, and with what was learnt about it.
    pub fn for_file(&self, file: &str, lessons: Option<&Lessons>) -> Cow<'_, Self> {
        let mut options = Cow::Borrowed(self);
        for source in self.sources_of(file).filter(|source| !source.columns.is_empty()) {
            options.to_mut().columns.extend(meanings_of(&source.columns));
        }
        if let Some(lessons) = lessons {
            options.to_mut().columns.extend(lessons.labels.clone());
            options.to_mut().lessons = lessons.clone();
        }
        options
    }

    /// The entries of `schedules` that cover a file.
    pub fn sources_of(&self, file: &str) -> impl Iterator<Item = &ScheduleSource> {
        self.schedules.iter().flatten().filter(move |source| source.path.covers(file))
    }

    /// Whether a file is read as text whatever its ending: `schedules` has its name or a pattern
    /// for it, or a correction's words stand in it.
    pub fn asks_for(&self, file: &str) -> bool {
        self.sources_of(file).any(|source| source.path.matches(file)) || self.lessons.is_asked_for
    }

    #[cfg(test)]
    pub fn for_tests() -> Self {
        Self::new(&Config::default(), jiff::civil::date(2026, 3, 1))
    }

    /// Whether the old generator left a file out. Nearly all leave out the README, which is public anyway.
    pub fn was_excluded(&self, file: &str) -> bool {
        if file.eq_ignore_ascii_case("README.md") {
            return false;
        }
        let mut covering = self.old_exclusions.iter().filter(|excluded| excluded.covers(file));
        covering.any(|excluded| !self.overrules(excluded, file))
    }

    /// Whether the settings name a file, or a folder of it that was `excluded` as a whole. Such a
    /// folder is kept there for this site.
    fn overrules(&self, excluded: &PathPattern, file: &str) -> bool {
        let sources =
            self.sources.iter().map(|path| path.trim_start_matches("./").trim_end_matches('/'));
        let mut named: Vec<&str> = sources.filter(|path| is_at_or_below(file, path)).collect();
        for source in self.sources_of(file) {
            named.extend([source.path.root(), &source.path.text]);
        }
        named.retain(|path| !matches!(*path, "" | "."));
        self.names_itself(file) || named.iter().any(|path| excluded.covers(path))
    }

    /// Whether a file was written for readers: the README, `content/`, or another generator's page.
    pub fn is_public(&self, file: &str) -> bool {
        is_home_page(file)
            || file.starts_with("content/")
            || self.has_old_generator
            || is_among(extension(file), "html htm")
    }

    /// What is under `content/` was written for this site, unless that was another generator's.
    pub fn is_own(&self, file: &str) -> bool {
        file.starts_with("content/") && !self.has_old_generator
    }

    /// Whether `site.toml` names this very file as a schedule, and not only its folder.
    pub fn names_itself(&self, file: &str) -> bool {
        self.sources_of(file).any(|source| source.path.text == file)
            || self.schedule.as_ref().is_some_and(|path| path.trim_start_matches("./") == file)
            || is_remote(file)
    }

    /// Whether `site.toml` says that a file is a schedule. The copies of remotes always are.
    pub fn names(&self, file: &str) -> bool {
        self.sources_of(file).next().is_some()
            || self.schedule.as_ref().is_some_and(|path| is_at_or_below(file, path))
            || is_remote(file)
    }
}

/// "README.md", "docs/index.html", "content/_index.md"
pub fn is_home_page(name: &str) -> bool {
    pattern!(r"(?i)^(?:content/|docs/)?_?(?:readme|index)\.\w+$").is_match(name)
}

/// Whether a file is where reading lists are kept, and is not their index.
pub fn is_among_lists(name: &str) -> bool {
    let rest = name.strip_prefix("content/").unwrap_or(name);
    starts_with_any_case(rest, "lists/") && !is_home_page(&rest["lists/".len()..])
}

/// Whether a name is that of a bibliography or a calendar.
pub fn is_named_like_records(name: &str) -> bool {
    is_among(extension(name), "bib bibtex ris nbib enw ics ical vcs")
}

fn meanings_of(columns: &BTreeMap<String, Column>) -> BTreeMap<String, Meaning> {
    columns.iter().map(|(label, column)| (label.clone(), Meaning::from(*column))).collect()
}
