//! The one way from files to a site: scan, read, resolve, route. Every command takes it.

mod messages;
mod theme_source;
mod withholding;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use jiff::civil::Date;

use crate::config::{BaseUrl, Config, Zone};
use crate::diagnostic::{Diagnostic, Outcome};
use crate::host::clock::{self, Stopwatch};
use crate::host::location::{self, Location};
use crate::host::scan::{self, Snapshot};
use crate::ident::SitePath;
use crate::memo::Memo;
use crate::model::Catalog;
use crate::phrase::dates::Order;
use crate::read::schedule::decided::Reason;
use crate::read::schedule::select::account::Account;
use crate::read::schedule::select::signs::FamilySigns;
use crate::read::{self, FileUse, Input, Read, source};
use crate::render::{self, CitationKeys, Editable, Files, Site, Theme};
use crate::resolve;
use crate::route::{self, Layout, Letters, Lock, Routing};
use theme_source::{ThemeSource, load_theme};
use withholding::{mark_private_attachments, withhold_data_files};

/// What the command line sets.
#[derive(Default)]
pub struct Settings {
    pub output: Option<PathBuf>,
    pub base_url: Option<BaseUrl>,
    pub today: Option<Date>,
    /// Only sessions in `from..to` are wanted.
    pub from: Option<Date>,
    pub to: Option<Date>,
    /// Whether sessions are followed from run to run, as if each run wrote the lock file.
    pub follows_sessions: bool,
    /// Whether the signs that the reader went by are kept, for fitting its weights.
    pub keeps_signs: bool,
    /// Whether each entry is kept as it was found, for the review page.
    pub keeps_entries: bool,
}

/// Runs the stages for one site, and keeps from run to run what need not be made again.
pub struct Pipeline {
    pub location: Location,
    settings: Settings,
    readings: read::Cache,
    /// By the lock file's text.
    lock: Memo<Option<String>, Outcome<Arc<Lock>>>,
    /// The digest of the lock file, and where the sessions have been since it was read.
    trail: Option<(u64, Arc<Lock>)>,
    theme: Memo<ThemeSource, Outcome<Arc<Theme>>>,
    resolved: resolve::Memory,
    routed: route::Memory,
    /// By the catalog's outline.
    letters: Memo<u64, Letters>,
    /// By the catalog's outline and the lock's digest.
    citation_keys: Memo<(u64, u64), CitationKeys>,
}

/// What the files of a snapshot say.
struct Parsed {
    read: Read,
    lock: Arc<Lock>,
    theme: Arc<Theme>,
}

/// A site that is ready to render, and what was learnt on the way.
pub struct Run {
    pub site: Arc<Site>,
    pub warnings: Vec<Diagnostic>,
    /// What was unsure or passed over. Unlike warnings, notes fail no check.
    pub notes: Vec<Diagnostic>,
    /// What each input was taken for.
    pub uses: Vec<FileUse>,
    /// The files and folders that hold the schedule, as `schedules` would name them.
    pub schedules: Vec<String>,
    /// The order of day and month, if the site's files agree on one.
    pub date_order: Option<Order>,
    /// What was decided about each listing.
    pub accounts: Vec<Account>,
    pub signs: Vec<FamilySigns>,
    /// Where the site's time zone came from.
    pub zone_reason: Reason,
    pub output: PathBuf,
    /// The inputs, which the output must not hold.
    pub protected: Vec<PathBuf>,
    /// The names of the files in `templates/`.
    pub own_templates: Vec<String>,
    pub stopwatch: Stopwatch,
    lock: Arc<Lock>,
    claimed: Vec<usize>,
    pub reads_content_by_default: bool,
}

impl Run {
    pub fn lock_text(&self) -> String {
        let Site { catalog, urls, today, config, .. } = &*self.site;
        let is_of_content = config.sources.is_none().then_some(self.reads_content_by_default);
        route::lock_text(catalog, urls, &self.lock, &self.claimed, *today, is_of_content)
    }
}

impl Pipeline {
    pub fn new(paths: &[PathBuf], settings: Settings) -> Outcome<Self> {
        Ok(Self {
            location: Location::find(paths)?,
            settings,
            readings: read::Cache::default(),
            lock: Memo::default(),
            trail: None,
            theme: Memo::default(),
            routed: Memo::default(),
            letters: Memo::default(),
            citation_keys: Memo::default(),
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

    /// The site as it would be with this text in `site.toml`.
    pub fn run_with(&mut self, settings: &str) -> Outcome<Run> {
        self.location.tried_settings = Some(settings.to_owned());
        let run = self.run();
        self.location.tried_settings = None;
        run
    }

    /// As [`Self::run_with`], with these further files, and with this text in the lock file.
    pub fn run_with_files(
        &mut self,
        settings: &str,
        files: &[(String, String)],
        lock: Option<&str>,
    ) -> Outcome<Run> {
        self.location.tried_settings = Some(settings.to_owned());
        let snapshot = self.scan();
        let run = snapshot.and_then(|mut snapshot| {
            for (name, text) in files {
                snapshot.inputs.push(Input::new(name, Arc::new(text.clone().into_bytes()), false));
                snapshot.files.insert(name.as_str().into(), self.location.root.join(name));
            }
            snapshot.inputs.sort_by(|a, b| a.name.cmp(&b.name));
            snapshot.lock = lock.map(str::to_owned);
            self.run_on(snapshot, Stopwatch::start())
        });
        self.location.tried_settings = None;
        run
    }

    pub fn today(&self, config: &Config) -> Date {
        self.settings.today.unwrap_or_else(|| clock::today(&config.zone()))
    }

    /// The stages after the scan. `stopwatch` was started before it.
    pub fn run_on(&mut self, snapshot: Snapshot, mut stopwatch: Stopwatch) -> Outcome<Run> {
        let Snapshot { mut config, inputs, mut files, assets, mut warnings, .. } = snapshot;
        config.base_url = self.settings.base_url.clone().or(config.base_url);
        if let Some(word) = render::translation("withheld", &config.language) {
            config.words.entry("withheld".to_owned()).or_insert(word);
        }
        let today = self.today(&config);
        let own_templates = snapshot.templates.keys().cloned().collect();
        stopwatch.lap("scan");

        let mut static_files = Vec::new();
        for (name, path) in &assets {
            let name = SitePath::from(format!("static/{name}"));
            files.insert(name.clone(), path.clone());
            static_files.push(name);
        }
        let options = read::Options {
            static_files: static_files.into(),
            ..self.read_options(&config, today)
        };
        let theme_source = ThemeSource::new(&config, snapshot.templates, snapshot.citation_style);
        let Parsed { read, lock, theme } =
            self.parse(&inputs, &options, &config, snapshot.lock, theme_source)?;
        let Read { mut claims, mut uses, schedules, date_order, zone, doubts, accounts, signs } =
            read;
        let zone_reason = self.zone_reason(&config, !zone.is_unknown());
        if !zone.is_unknown() {
            config.timezone = Some(Zone(zone));
        }
        let mut notes = std::mem::take(&mut claims.notes);
        stopwatch.lap("read");

        withhold_data_files(&mut files, &uses);
        warnings.extend(messages::unread_schedules(&config, &uses));
        warnings.extend(messages::wanted_pointers(&claims, &uses));
        let mut trail = self.trail_from(&lock);
        let (mut catalog, resolve_warnings) = loop {
            let linkable: BTreeSet<SitePath> = files.keys().cloned().collect();
            let resolved = resolve::resolve(
                claims.clone(),
                &config,
                &linkable,
                &mut self.resolved,
                |catalog| route::moves(catalog, trail.as_ref().unwrap_or(&lock), today),
            );
            if !mark_private_attachments(&resolved.0, &inputs, &options, &mut uses) {
                break resolved;
            }
            withhold_data_files(&mut files, &uses);
        };
        warnings.extend(messages::unsure(&doubts));
        catalog.doubts = doubts;
        stopwatch.lap("resolve");

        let layout = self.layout(&catalog, &config, &assets, today);
        let Routing { urls, claimed, warnings: route_warnings } = route::assign(
            &catalog,
            &lock,
            config.id_seed(),
            &layout,
            &mut self.routed,
            trail.as_mut(),
        );
        self.trail = trail.map(|trail| (lock.digest, trail));
        let reads_whole_folder = config.sources.is_none() && !snapshot.reads_content_by_default;
        if reads_whole_folder && lock.is_of_other_sources(&claimed) {
            return Err(location::other_sources());
        }
        let editable = self.editable(&config, &inputs, &options);
        let files = Files { assets, linkable: files, editable };
        let keys =
            self.citation_keys.get((catalog.outline, lock.digest), |_| CitationKeys::default());
        let site = Arc::new(Site::new(catalog, urls, config, layout, theme, files, keys));
        warnings.extend(resolve_warnings);
        warnings.extend(route_warnings);
        messages::finish_warnings(&mut warnings, &site, &uses);
        notes.extend(snapshot.notes);
        notes.extend(messages::notes(&site));
        notes.sort();
        stopwatch.lap("route");
        Ok(Run {
            site,
            warnings,
            notes,
            uses,
            schedules,
            date_order,
            accounts,
            signs,
            zone_reason,
            output: snapshot.output,
            protected: snapshot.protected,
            own_templates,
            stopwatch,
            lock,
            claimed,
            reads_content_by_default: snapshot.reads_content_by_default,
        })
    }

    /// What a preview knows of its sessions. It starts again from a lock file that has changed.
    fn trail_from(&self, lock: &Arc<Lock>) -> Option<Arc<Lock>> {
        match &self.trail {
            _ if !self.settings.follows_sessions => None,
            Some((digest, trail)) if *digest == lock.digest => Some(trail.clone()),
            _ => Some(lock.clone()),
        }
    }

    fn read_options(&self, config: &Config, today: Date) -> read::Options {
        read::Options {
            keeps_entries: self.settings.keeps_signs
                || self.settings.keeps_entries
                || !config.sessions.is_empty(),
            from: self.settings.from,
            to: self.settings.to,
            keeps_signs: self.settings.keeps_signs,
            ..read::Options::new(config, today)
        }
    }

    /// Reads the inputs, while another thread loads the lock file and the theme.
    fn parse(
        &mut self,
        inputs: &[Input],
        options: &read::Options,
        config: &Config,
        lock_text: Option<String>,
        theme_source: ThemeSource,
    ) -> Outcome<Parsed> {
        let (read, (lock, theme)) = rayon::join(
            || read::read_all(inputs, options, &config.sessions, &mut self.readings),
            || (self.lock.get(lock_text, load_lock), self.theme.get(theme_source, load_theme)),
        );
        let lock = lock?;
        let theme = theme?;
        Ok(Parsed { read: read?, lock, theme })
    }

    /// Where the site's time zone comes from. `config` must not have the schedule's zone yet.
    fn zone_reason(&self, config: &Config, schedule_names_zone: bool) -> Reason {
        match config.timezone {
            Some(_) if self.location.has_config() => Reason::Setting,
            Some(_) => Reason::OtherFiles,
            None if schedule_names_zone => Reason::Content,
            None => Reason::Default,
        }
    }

    /// What decides, besides the catalog, which pages the site has.
    fn layout(
        &mut self,
        catalog: &Catalog,
        config: &Config,
        assets: &BTreeMap<String, PathBuf>,
        today: Date,
    ) -> Layout {
        Layout {
            today,
            has_address: config.base_url.is_some(),
            built_in_assets: render::asset_names(),
            own_assets: assets.keys().cloned().collect(),
            letters: self.letters.get(catalog.outline, |_| Letters::default()),
        }
    }

    /// What the links that edit the site's files need to know.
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
