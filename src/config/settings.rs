//! All of a site's settings, and their defaults.

use std::collections::BTreeMap;

use jiff::civil::Date;
use jiff::tz::TimeZone;
use serde::Deserialize;

use super::column::Column;
use super::corrections::Correction;
use super::repository::{Forge, Repository};
use super::schedules::{self, DateOrder, PathPattern, ScheduleSource};
use super::tables::{
    NavLink, OldPages, PaperRule, PersonRule, Publish, Remote, TermRule, Theme, TopicRule,
    UsualMeeting, VenueRule,
};
use super::values::{BaseUrl, Days, Zone};
use crate::ident::SitePath;
use crate::privacy::Policy;
use crate::text::fold;

pub const FILE: &str = "site.toml";
pub const DEFAULT_TITLE: &str = "Reading group";

/// The keys at the top of `site.toml`, and a few facts that are found out about the site.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    pub title: String,
    /// The title that `site.toml` states. Only it goes into the ids of events and feeds, so that
    /// they do not change with the README.
    #[serde(skip)]
    pub stated_title: Option<String>,
    /// Whether the settings of another site generator lie at the site's root.
    #[serde(skip)]
    pub has_old_generator: bool,
    /// "NAME" of "OWNER/NAME", or else the name of the site's folder. It may tell the year.
    #[serde(skip)]
    pub repository_name: String,
    /// The paths that its settings kept off the old site.
    #[serde(skip)]
    pub old_exclusions: Vec<PathPattern>,
    /// Whether its settings hide the code in its pages.
    #[serde(skip)]
    pub hides_code: bool,
    #[serde(skip)]
    pub old_pages: OldPages,
    /// The logo that the old site had, if `[theme]` names none.
    #[serde(skip)]
    pub old_logo: Option<SitePath>,
    /// Whether `site.toml` has `language`.
    #[serde(skip)]
    pub states_language: bool,
    pub description: String,
    pub base_url: Option<BaseUrl>,
    /// Turns on the links that open the site's files for editing.
    pub repository: Option<Repository>,
    pub branch: String,
    pub forge: Option<Forge>,
    /// The way from the repository's root down to the site's, with a closing slash.
    #[serde(skip)]
    pub folder_in_repository: String,
    pub language: String,
    pub timezone: Option<Zone>,
    pub sources: Option<Vec<String>>,
    pub exclude: Vec<String>,
    /// `Location::output` knows the default.
    pub output: Option<String>,
    pub schedule: Option<String>,
    /// If given, the only files and folders that sessions are read from.
    #[serde(deserialize_with = "schedules::list")]
    pub schedules: Option<Vec<ScheduleSource>>,
    /// The files and folders whose schedules `convert` has copied into a table.
    pub converted: Vec<PathPattern>,
    pub members: Vec<String>,
    pub holidays: Vec<Days>,
    pub date_order: Option<DateOrder>,
    pub citation_style: Option<String>,
    /// How far past today an endless series is shown.
    pub horizon_days: u16,
    pub trust_html: bool,
    pub meeting: UsualMeeting,
    pub publish: Publish,
    pub theme: Theme,
    pub nav: Vec<NavLink>,
    /// From a label, as the schedule has it, to its meaning.
    pub columns: BTreeMap<String, Column>,
    pub words: BTreeMap<String, String>,
    pub terms: Vec<TermRule>,
    pub topics: Vec<TopicRule>,
    pub people: Vec<PersonRule>,
    pub venues: Vec<VenueRule>,
    pub papers: Vec<PaperRule>,
    pub sessions: Vec<Correction>,
    pub remote: Vec<Remote>,
    /// The site's own keys, for its templates.
    pub extra: toml::Table,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            title: DEFAULT_TITLE.to_owned(),
            stated_title: None,
            repository_name: String::new(),
            has_old_generator: false,
            old_exclusions: Vec::new(),
            hides_code: false,
            old_pages: OldPages::default(),
            old_logo: None,
            states_language: false,
            description: String::new(),
            base_url: None,
            repository: None,
            branch: "main".to_owned(),
            forge: None,
            folder_in_repository: String::new(),
            language: "en".to_owned(),
            timezone: None,
            sources: None,
            exclude: Vec::new(),
            output: None,
            schedule: None,
            schedules: None,
            converted: Vec::new(),
            members: Vec::new(),
            holidays: Vec::new(),
            date_order: None,
            citation_style: None,
            horizon_days: 180,
            trust_html: false,
            meeting: UsualMeeting::default(),
            publish: Publish::default(),
            theme: Theme::default(),
            nav: Vec::new(),
            columns: BTreeMap::new(),
            words: BTreeMap::new(),
            terms: Vec::new(),
            topics: Vec::new(),
            people: Vec::new(),
            venues: Vec::new(),
            papers: Vec::new(),
            sessions: Vec::new(),
            remote: Vec::new(),
            extra: toml::Table::new(),
        }
    }
}

impl Config {
    /// Sets this site's ids apart from other sites'.
    pub fn id_seed(&self) -> &str {
        self.stated_title.as_deref().unwrap_or(DEFAULT_TITLE)
    }

    /// `base_url`, or else where GitHub Pages would serve the repository.
    pub fn likely_address(&self) -> Option<BaseUrl> {
        let on_github = self.repository.as_ref().filter(|repository| repository.is_on_github());
        self.base_url.clone().or(on_github.map(Repository::pages_url))
    }

    /// What serves the repository, if that is stated or the name of its host tells.
    pub fn forge(&self) -> Option<Forge> {
        self.forge.or(self.repository.as_ref()?.forge())
    }

    /// What these settings allow to be published.
    pub fn policy(&self) -> Policy {
        let mut policy = Policy {
            contacts: self.publish.emails,
            passwords: self.publish.meeting_passwords,
            attendees: self.publish.attendees,
            grades: self.publish.grades,
            own_stand_in: self.words.get("withheld").cloned(),
            ..Policy::default()
        };
        for (label, meaning) in &self.columns {
            if *meaning == Column::Ignore {
                policy.ignored.push(fold::terms(label));
            } else {
                policy.mapped.push(fold::terms(label));
            }
        }
        // The policy is the whole site's, so one source's columns can only make it stricter.
        for (label, meaning) in self.schedules.iter().flatten().flat_map(|source| &source.columns) {
            if *meaning == Column::Ignore {
                policy.ignored.push(fold::terms(label));
            }
        }
        policy
    }

    /// The paths in `schedules` and `schedule`. Of a pattern, the folder that it looks in.
    pub fn schedule_roots(&self) -> Vec<&str> {
        let mut roots: Vec<&str> =
            self.schedules.iter().flatten().map(|source| source.path.root()).collect();
        roots.extend(self.schedule.as_deref().map(|path| path.trim_start_matches("./")));
        roots
    }

    pub fn is_holiday(&self, date: Date) -> bool {
        self.holidays.iter().any(|days| days.0.contains(&date))
    }

    /// If none is set, this is the unknown zone. It counts as UTC does, but its times float: they
    /// are shown as typed, and mean the same on every clock.
    pub fn zone(&self) -> TimeZone {
        self.timezone.as_ref().map_or(TimeZone::unknown(), |zone| zone.0.clone())
    }
}
