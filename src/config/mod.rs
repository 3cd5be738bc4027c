//! `site.toml`. Every key has a default, and an unknown key is an error.

mod parse;
mod repository;
mod values;

use std::collections::BTreeMap;

use jiff::tz::TimeZone;
use serde::Deserialize;

pub use repository::Repository;
pub use values::*;

use crate::phrase::dates::Order;
use crate::text::privacy::Allowed;

pub const FILE: &str = "site.toml";
pub const DEFAULT_TITLE: &str = "Reading group";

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
    /// The paths that its settings kept off the old site.
    #[serde(skip)]
    pub old_exclusions: Vec<String>,
    pub description: String,
    pub base_url: Option<BaseUrl>,
    /// Turns on the links that open the site's files for editing.
    pub repository: Option<Repository>,
    pub branch: String,
    /// The way from the repository's root down to the site's, with a closing slash.
    #[serde(skip)]
    pub folder_in_repository: String,
    pub language: String,
    pub timezone: Option<Zone>,
    pub sources: Option<Vec<String>>,
    pub exclude: Vec<String>,
    pub output: String,
    pub schedule: Option<String>,
    /// If given, the only files and folders that sessions are read from.
    pub schedules: Option<Vec<String>>,
    pub members: Vec<String>,
    pub holidays: Vec<Days>,
    pub date_order: Option<Order>,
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
    pub topics: Vec<TopicRule>,
    pub people: Vec<PersonRule>,
    pub venues: Vec<VenueRule>,
    pub papers: Vec<PaperRule>,
    pub remote: Vec<Remote>,
    pub extra: toml::Table,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            title: DEFAULT_TITLE.to_owned(),
            stated_title: None,
            has_old_generator: false,
            old_exclusions: Vec::new(),
            description: String::new(),
            base_url: None,
            repository: None,
            branch: "main".to_owned(),
            folder_in_repository: String::new(),
            language: "en".to_owned(),
            timezone: None,
            sources: None,
            exclude: Vec::new(),
            output: "public".to_owned(),
            schedule: None,
            schedules: None,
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
            topics: Vec::new(),
            people: Vec::new(),
            venues: Vec::new(),
            papers: Vec::new(),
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

    pub fn is_holiday(&self, date: jiff::civil::Date) -> bool {
        self.holidays.iter().any(|days| days.0.contains(&date))
    }

    pub fn zone(&self) -> TimeZone {
        self.timezone.as_ref().map_or(TimeZone::UTC, |zone| zone.0.clone())
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct UsualMeeting {
    pub day: Option<Day>,
    pub time: Option<Clock>,
    pub duration: Option<Minutes>,
    pub location: Option<String>,
}

/// What stays private unless it is switched on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Publish {
    pub emails: bool,
    pub meeting_passwords: bool,
    pub private_events: bool,
    pub attendees: bool,
    pub pdfs: bool,
}

impl Publish {
    pub fn allowed(self) -> Allowed {
        Allowed { contacts: self.emails, meeting_passwords: self.meeting_passwords }
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Theme {
    pub accent: Option<Colour>,
    /// A file in `static/`.
    pub logo: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NavLink {
    pub name: String,
    pub url: String,
}

/// What a column, a key or a labelled line of a schedule holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Column {
    Date,
    Time,
    Presenter,
    Proposer,
    Title,
    Paper,
    Link,
    Pmid,
    Room,
    Slides,
    Recording,
    Notes,
    Description,
    Topics,
    Status,
    Id,
    Affiliation,
    Authors,
    /// The journal or conference in which the paper appeared.
    Venue,
    /// The year in which the paper appeared.
    #[serde(rename = "year")]
    Published,
    /// The presenter, unless another label names one.
    Host,
    /// The presenter's own page.
    #[serde(rename = "homepage")]
    HomePage,
    /// The link to a video call.
    Join,
    /// How many want a suggested paper, besides its proposers.
    Votes,
    /// Why a paper is suggested.
    Reason,
    /// Published under its own label.
    Show,
    Ignore,
    /// The year of the dates beside it. This and the rest are only ever found, not set.
    #[serde(skip)]
    Year,
    /// When a form was filled in.
    #[serde(skip)]
    Stamp,
    /// The papers that someone voted for in a form.
    #[serde(skip)]
    Choice,
    /// Who filled in a form. It is not published, but keeps anyone from counting twice.
    #[serde(skip)]
    Voter,
    /// Says whether the entry is private.
    #[serde(skip)]
    Private,
    /// Words beside a paper in a line of prose.
    #[serde(skip)]
    Remark,
    /// Its label is not known. It is not published, but may say "cancelled" or hold a DOI.
    #[serde(skip)]
    Unknown,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TopicRule {
    pub name: String,
    #[serde(default, rename = "match")]
    pub terms: Vec<String>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PersonRule {
    pub name: String,
    #[serde(default)]
    pub aliases: Vec<String>,
    pub orcid: Option<String>,
    /// If given, the name means this person on these papers only.
    #[serde(default)]
    pub papers: Vec<String>,
    /// If given, the name means this presenter on these days only.
    #[serde(default)]
    pub sessions: Vec<Days>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VenueRule {
    pub name: String,
    pub short: Option<String>,
    #[serde(default)]
    pub aliases: Vec<String>,
}

impl VenueRule {
    /// Its name, its aliases and its short name.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.name).chain(&self.aliases).chain(&self.short)
    }
}

/// Papers are named by DOI, arXiv id, PMID, BibTeX key or title.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PaperRule {
    pub same: Vec<String>,
    pub different: Vec<String>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Remote {
    /// What the saved copy is called.
    pub name: String,
    pub url: Option<String>,
    /// The environment variable that holds a secret URL.
    pub url_env: Option<String>,
    /// A Zotero library or collection: "groups/ID" or "groups/ID/collections/KEY".
    pub zotero: Option<String>,
    /// Where members change it: the sheet, or the form that fills it.
    pub edit_url: Option<String>,
}

impl Remote {
    /// The part of the API's path that names its Zotero library. A pasted address gives it too.
    pub fn zotero_path(&self) -> Option<String> {
        let form = crate::text::pattern!(
            r"^(?:https://(?:www\.|api\.)?zotero\.org)?/?((?:groups|users)/[0-9]+)(?:/[\w-]+)??(/collections/[A-Z0-9]+)?(?:/(?:library|collection|items))?/?$"
        );
        let found = form.captures(self.zotero.as_deref()?.trim())?;
        Some(format!("{}{}", &found[1], found.get(2).map_or("", |part| part.as_str())))
    }
}
