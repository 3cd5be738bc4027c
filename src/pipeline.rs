//! The one way from files to a site: scan, read, resolve, route. Every command takes it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use jiff::civil::Date;

use crate::config::{BaseUrl, Config, Zone};
use crate::diagnostic::{Diagnostic, Outcome, Place};
use crate::host::clock::{self, Stopwatch};
use crate::host::scan::{self, Location, Snapshot};
use crate::ident::SitePath;
use crate::memo::Memo;
use crate::phrase::dates::Order;
use crate::read::schedule::account::Account;
use crate::read::schedule::decided::Reason;
use crate::read::{self, FileUse, Input, Read, Role, source};
use crate::render::{self, Citer, Editable, Files, Site, Theme};
use crate::resolve;
use crate::route::{self, Layout, Letters, Lock, Routing};

/// What the command line sets.
#[derive(Default)]
pub struct Settings {
    pub output: Option<PathBuf>,
    pub base_url: Option<BaseUrl>,
    pub today: Option<Date>,
    /// Only sessions in `from..to` are wanted.
    pub from: Option<Date>,
    pub to: Option<Date>,
}

pub struct Pipeline {
    pub location: Location,
    settings: Settings,
    readings: read::Cache,
    lock: Memo<Option<String>, Outcome<Arc<Lock>>>,
    theme: Memo<ThemeSource, Outcome<Arc<Theme>>>,
    resolved: resolve::Memory,
    routed: route::Memory,
    /// By the catalog's outline.
    letters: Memo<u64, Letters>,
}

/// Templates, words, and the citation style's name and content.
type ThemeSource =
    (BTreeMap<String, String>, BTreeMap<String, String>, Option<String>, Option<String>);

pub struct Run {
    pub site: Arc<Site>,
    pub warnings: Vec<Diagnostic>,
    /// What was unsure or passed over. Unlike warnings, notes fail no check.
    pub notes: Vec<Diagnostic>,
    pub uses: Vec<FileUse>,
    /// The files and folders that hold the schedule, as `schedules` would name them.
    pub schedules: Vec<String>,
    /// The order of day and month, if the site's files agree on one.
    pub date_order: Option<Order>,
    /// What was decided about each listing.
    pub accounts: Vec<Account>,
    /// Where the site's time zone came from.
    pub zone_reason: Reason,
    pub output: PathBuf,
    pub protected: Vec<PathBuf>,
    pub own_templates: Vec<String>,
    pub stopwatch: Stopwatch,
    lock: Arc<Lock>,
    claimed: Vec<usize>,
    pub reads_content_by_default: bool,
}

impl Run {
    pub fn lock_text(&self) -> String {
        let text = route::lock_text(&self.site.catalog, &self.site.urls, &self.lock, &self.claimed);
        match self.site.config.sources {
            Some(_) => text,
            None if self.reads_content_by_default => format!("{text}{}\n", route::CONTENT_MARK),
            None => format!("{text}{}\n", route::FOLDER_MARK),
        }
    }
}

impl Pipeline {
    pub fn new(paths: &[PathBuf], settings: Settings) -> Outcome<Self> {
        Ok(Self {
            location: Location::find(paths)?,
            settings,
            readings: read::Cache::default(),
            lock: Memo::default(),
            theme: Memo::default(),
            routed: Memo::default(),
            letters: Memo::default(),
            resolved: resolve::Memory::default(),
        })
    }

    pub fn set_base_url(&mut self, base_url: Option<BaseUrl>) {
        self.settings.base_url = base_url;
    }

    pub fn scan(&self) -> Outcome<Snapshot> {
        scan::scan(&self.location, self.settings.output.as_deref())
    }

    pub fn run(&mut self) -> Outcome<Run> {
        let stopwatch = Stopwatch::start();
        self.run_on(self.scan()?, stopwatch)
    }

    pub fn today(&self, config: &Config) -> Date {
        self.settings.today.unwrap_or_else(|| clock::today(&config.zone()))
    }

    pub fn run_on(&mut self, snapshot: Snapshot, mut stopwatch: Stopwatch) -> Outcome<Run> {
        let Snapshot {
            mut config,
            lock,
            inputs,
            mut files,
            assets,
            templates,
            citation_style,
            output,
            protected,
            mut warnings,
            notes: mut passed_over,
            reads_content_by_default,
            ..
        } = snapshot;
        config.base_url = self.settings.base_url.clone().or(config.base_url);
        let today = self.today(&config);
        let own_templates = templates.keys().cloned().collect();
        stopwatch.lap("scan");

        let options = read::Options {
            from: self.settings.from,
            to: self.settings.to,
            ..read::Options::new(&config, today)
        };
        let theme_source =
            (templates, config.words.clone(), config.citation_style.clone(), citation_style);
        let (claims, (lock, theme)) = rayon::join(
            || read::read_all(&inputs, &options, &mut self.readings),
            || (self.lock.get(lock, load_lock), self.theme.get(theme_source, load_theme)),
        );
        let (lock, theme) = (lock?, theme?);
        let claims = claims.map_err(|mut failure| {
            source::quote_lines(std::slice::from_mut(&mut failure), &inputs);
            failure
        });
        let Read { mut claims, uses, schedules, date_order, zone, accounts } = claims?;
        let zone_reason = match (&config.timezone, &zone) {
            (Some(_), _) if self.location.has_config() => Reason::Setting,
            (Some(_), _) => Reason::OtherFiles,
            (None, Some(_)) => Reason::Content,
            (None, None) => Reason::Default,
        };
        config.timezone = config.timezone.or(zone.map(Zone));
        let mut notes = std::mem::take(&mut claims.notes);
        stopwatch.lap("read");

        uses.iter()
            .filter(|file| file.holds_data())
            .for_each(|file| drop(files.remove(&*file.name)));
        warnings.extend(unread_schedules(&config, &uses));
        let linkable: BTreeSet<SitePath> = files.keys().cloned().collect();
        let (catalog, found) =
            resolve::resolve(claims, &config, &linkable, &mut self.resolved, |catalog| {
                route::moves(catalog, &lock)
            });
        stopwatch.lap("resolve");

        let layout = Layout {
            today,
            has_address: config.base_url.is_some(),
            keeps_own_pages: theme.keeps_own_pages,
            built_in_assets: render::asset_names(),
            own_assets: assets.keys().cloned().collect(),
            letters: self.letters.get(catalog.outline, |_| Letters::default()),
        };
        let Routing { urls, claimed, warnings: dead_ends } =
            route::assign(&catalog, &lock, config.id_seed(), &layout, &mut self.routed);
        if config.sources.is_none()
            && !reads_content_by_default
            && lock.is_of_other_sources(&claimed)
        {
            return Err(scan::lost_content());
        }
        let editable = self.editable(&config, &inputs, &options);
        let files = Files { assets, linkable: files, editable };
        let site = Arc::new(Site::new(catalog, urls, config, layout, theme, files));
        warnings.extend(found.into_iter().chain(dead_ends).chain(site.missing_logo()));
        if warnings.is_empty() && is_empty(&site, &uses) {
            let remedy = "see what was read with `paperclub explain`; name the schedule's file in \
                `schedules` in site.toml, or start one with `paperclub plan`";
            warnings.push(Diagnostic::new(
                "no schedule and no paper was found, so the site is empty",
                remedy,
            ));
        }
        notes.append(&mut passed_over);
        notes.sort();
        warnings.sort();
        warnings.dedup();
        source::quote_lines(&mut warnings, &inputs);
        stopwatch.lap("route");
        Ok(Run {
            site,
            warnings,
            notes,
            uses,
            schedules,
            date_order,
            accounts,
            zone_reason,
            output,
            protected,
            own_templates,
            stopwatch,
            lock,
            claimed,
            reads_content_by_default,
        })
    }

    fn editable(&self, config: &Config, inputs: &[Input], options: &read::Options) -> Editable {
        let home = self.location.home_of_new_files(config).ok();
        let new_files = home.map(|home| home.join("").to_string_lossy().replace('\\', "/"));
        let folder = new_files.as_deref().unwrap_or_default();
        let binary = inputs.iter().filter(|input| source::is_binary(&input.bytes));
        Editable {
            binary_files: binary.map(|input| input.name.clone()).collect(),
            copies: format!("{folder}{}/", read::REMOTE_FOLDER),
            takes_sessions: config.schedules.is_none() || options.names(&format!("{folder}new")),
            new_files,
        }
    }
}

fn load_lock(text: &Option<String>) -> Outcome<Arc<Lock>> {
    Lock::parse(text.as_deref().unwrap_or_default()).map(Arc::new)
}

fn load_theme((templates, words, style, style_xml): &ThemeSource) -> Outcome<Arc<Theme>> {
    Theme::new(
        templates,
        words,
        style.as_ref().map(|name| Citer::new(name, style_xml.as_deref())).transpose()?,
    )
    .map(Arc::new)
}

/// A warning for each file or folder that `site.toml` calls a schedule, and that gave none.
fn unread_schedules(config: &Config, uses: &[FileUse]) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    if let Some(name) = &config.schedule
        && !uses
            .iter()
            .any(|file| *file.name == *name.trim_start_matches("./") && file.has_schedule())
    {
        let cause = "this file is the `schedule`, but no schedule table was read from it";
        let remedy = "check that it is among the sources and has a Date column, or correct `schedule` in site.toml";
        warnings.push(Place::file(name.as_str()).says(cause, remedy));
    }
    for path in config.schedules.iter().flatten() {
        if !uses.iter().any(|file| read::is_at_or_below(&file.name, path) && file.has_schedule()) {
            let cause = "`schedules` names this, but no session was read from it";
            let remedy = "check that it is among the sources and has dates, or correct `schedules` in site.toml";
            warnings.push(Place::file(path.as_str()).says(cause, remedy));
        }
    }
    warnings
}

/// A schedule with no session in it yet is a start, and so are suggestions.
fn is_empty(site: &Site, uses: &[FileUse]) -> bool {
    site.catalog.papers.is_empty()
        && !uses.iter().any(|file| file.has_schedule() || file.roles.contains(&Role::Suggestions))
}
