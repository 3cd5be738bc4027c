//! Finds a site, and takes a snapshot of its files.

use std::collections::BTreeMap;
use std::fs::File;
use std::hash::{Hash, Hasher};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::disk;
use super::walk::{Walker, name_in};
use crate::config::{self, Config};
use crate::diagnostic::{Diagnostic, Outcome, Place};
use crate::ident::SitePath;
use crate::read::{Input, detect, old_site, source};
use crate::route::{CONTENT_MARK, LOCK_FILE};
use crate::text::{encoding, extension, is_among};

/// What the command line points at.
#[derive(Clone)]
pub struct Location {
    pub root: PathBuf,
    /// If there are any, they alone are read, with defaults.
    named: Vec<PathBuf>,
    /// Whether an earlier scan of this process read `content/` by default.
    had_content: Arc<AtomicBool>,
}

pub fn lost_content() -> Diagnostic {
    let remedy = "restore it, or set sources = [\".\"] in site.toml to read the whole folder";
    Place::file("content/").says("this folder is gone, and the site was made from it", remedy)
}

/// The nearest folder at or above a path that has a `site.toml`.
pub fn site_around(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| folder.join(config::FILE).is_file())
}

impl Location {
    pub fn find(paths: &[PathBuf]) -> Outcome<Self> {
        for path in paths {
            path.metadata()
                .map_err(|error| disk::failure(&path.display().to_string(), "read", &error))?;
        }
        let here = disk::real_path(Path::new("."));
        let (root, named) = match paths {
            [] => (site_around(&here).unwrap_or(&here).to_owned(), Vec::new()),
            [folder] if folder.is_dir() => (disk::real_path(folder), Vec::new()),
            [file] if file.ends_with(config::FILE) => {
                (disk::real_path(&file.with_file_name(".")), Vec::new())
            }
            _ => (here, paths.to_vec()),
        };
        Ok(Self { root, named, had_content: Arc::default() })
    }

    pub fn has_config(&self) -> bool {
        self.named.is_empty() && self.root.join(config::FILE).exists()
    }

    fn own_file(&self, name: &str) -> Outcome<Option<String>> {
        let bytes = if self.has_config() { disk::read_if_present(&self.root, name)? } else { None };
        Ok(bytes.map(|bytes| encoding::text_of(&bytes).into_owned()))
    }

    pub fn config(&self) -> Outcome<Config> {
        let mut config = Config::parse(&self.own_file(config::FILE)?.unwrap_or_default())?;
        if self.named.is_empty() {
            self.hear_old_site(&mut config);
        }
        let top = self.root.ancestors().find(|folder| folder.join(".git").exists());
        if let Some(top) = top.filter(|top| *top != self.root) {
            config.folder_in_repository = name_in(top, &self.root) + "/";
        }
        Ok(config)
    }

    /// Takes the title from the old generator's settings or the README, unless `site.toml` has one.
    /// Without a `site.toml`, takes the time zone too.
    fn hear_old_site(&self, config: &mut Config) {
        config.has_old_generator =
            old_site::SETTINGS.iter().any(|name| self.root.join(name).is_file());
        let mut files = Vec::new();
        for name in old_site::SETTINGS.into_iter().chain(old_site::HOME_PAGES) {
            let path = self.root.join(name);
            if let Ok(bytes) = disk::read(&path)
                && !path.is_symlink()
            {
                files.push((name, encoding::text_of(&bytes).into_owned()));
            }
        }
        config.old_exclusions = old_site::exclusions(&files);
        if config.timezone.is_none() && !self.has_config() {
            config.timezone = old_site::zone(&files).and_then(|name| name.parse().ok());
        }
        if let Some(title) = old_site::title(&files).filter(|_| config.stated_title.is_none()) {
            config.title = config.publish.allowed().scrub_title(&title);
        }
    }

    pub fn sources(&self, config: &Config) -> Vec<PathBuf> {
        let content = self.root.join("content");
        match &config.sources {
            _ if !self.named.is_empty() => self.named.clone(),
            Some(sources) => {
                sources.iter().map(|source| self.root.join(source).components().collect()).collect()
            }
            // Hugo keeps data files beside its content.
            None if content.is_dir()
                && config.has_old_generator
                && self.root.join("data").is_dir() =>
            {
                vec![content, self.root.join("data")]
            }
            None if content.is_dir() => vec![content],
            None => vec![self.root.clone()],
        }
    }

    /// Git drops a folder with its last file. The site must not then fall back to all the others.
    /// Returns whether `content/` is read by default.
    fn insist_on_content(&self, config: &Config, lock: Option<&str>) -> Outcome<bool> {
        if config.sources.is_some() || !self.named.is_empty() {
            return Ok(false);
        }
        if self.root.join("content").is_dir() {
            self.had_content.store(true, Ordering::Relaxed);
            return Ok(true);
        }
        let mut named = config.schedule.iter().chain(config.schedules.iter().flatten());
        let is_lost = self.had_content.load(Ordering::Relaxed)
            || lock.is_some_and(|lock| lock.contains(CONTENT_MARK))
            || named.any(|path| path.trim_start_matches("./").starts_with("content/"));
        if is_lost { Err(lost_content()) } else { Ok(false) }
    }

    /// Where commands put new files, from the root: among the sources, and never changing what those are.
    pub fn home_of_new_files(&self, config: &Config) -> Outcome<PathBuf> {
        let sources = self.sources(config);
        let content = self.root.join("content");
        let home = match sources.iter().any(|source| content.starts_with(source)) {
            true if config.sources.is_some() || content.is_dir() => Some(&content),
            _ => sources.iter().find(|source| source.is_dir()),
        };
        let remedy = "add a folder, such as \"content\", to `sources`";
        let home = home.and_then(|home| home.strip_prefix(&self.root).ok());
        home.map(Path::to_owned).ok_or_else(|| {
            Place::file(config::FILE).says("`sources` names no folder to save files in", remedy)
        })
    }
}

/// All that a run reads from disk.
#[derive(Default)]
pub struct Snapshot {
    pub config: Config,
    pub lock: Option<String>,
    pub inputs: Vec<Input>,
    /// Every file among the sources, text or not, by its path in the site.
    pub files: BTreeMap<SitePath, PathBuf>,
    pub assets: BTreeMap<String, PathBuf>,
    pub templates: BTreeMap<String, String>,
    /// The content of the .csl file, if `citation_style` names one.
    pub citation_style: Option<String>,
    pub reads_content_by_default: bool,
    pub output: PathBuf,
    /// What the output must not hold.
    pub protected: Vec<PathBuf>,
    /// Where a change may happen.
    pub folders: Vec<PathBuf>,
    pub warnings: Vec<Diagnostic>,
    pub notes: Vec<Diagnostic>,
    /// Equal for snapshots with the same content.
    pub digest: u64,
}

pub fn scan(location: &Location, output: Option<&Path>) -> Outcome<Snapshot> {
    let root = &location.root;
    let settings = location.own_file(config::FILE)?.unwrap_or_default();
    let config = location.config()?;
    let usual_output = disk::real_path(&root.join(&config.output));
    let output = output.map_or(usual_output.clone(), disk::real_path);
    let theme = ["templates", "static"].map(|name| root.join(name));
    let skipped = [output.clone(), usual_output, root.join(config::FILE), root.join(LOCK_FILE)]
        .into_iter()
        .chain(theme.clone());
    let mut walker = Walker::new(root, &config.exclude, skipped.collect())?;
    let mut snapshot =
        Snapshot { lock: location.own_file(LOCK_FILE)?, output, ..Snapshot::default() };
    snapshot.reads_content_by_default =
        location.insist_on_content(&config, snapshot.lock.as_deref())?;
    let sources = location.sources(&config);
    for source in &sources {
        if source.is_dir() {
            for path in walker.files(source) {
                let unreadable = snapshot
                    .add_source(root, &path, false)
                    .err()
                    .filter(|error| error.kind() != io::ErrorKind::NotFound);
                snapshot.warnings.extend(
                    unreadable.map(|error| disk::failure(&name_in(root, &path), "read", &error)),
                );
            }
        } else {
            snapshot
                .add_source(root, source, true)
                .map_err(|error| disk::failure(&name_in(root, source), "read", &error))?;
            snapshot.folders.push(disk::real_path(&source.with_file_name(".")));
        }
    }
    let mut theme_files = |folder: &Path| {
        if folder.is_dir() && location.named.is_empty() { walker.files(folder) } else { Vec::new() }
    };
    for path in theme_files(&theme[0]).iter().filter(|path| {
        path.extension().is_some_and(|end| end == "html" || end == "xml" || end == "toml")
    }) {
        let bytes = disk::read(path)
            .map_err(|error| disk::failure(&name_in(root, path), "read", &error))?;
        snapshot.templates.insert(name_in(&theme[0], path), encoding::text_of(&bytes).into_owned());
    }
    snapshot.assets =
        theme_files(&theme[1]).into_iter().map(|path| (name_in(&theme[1], &path), path)).collect();
    if !location.has_config() {
        snapshot.pass_over_foreign_theme(config.has_old_generator);
    }
    if let Some(name) = config.citation_style.as_ref().filter(|name| name.ends_with(".csl")) {
        let bytes =
            disk::read(&root.join(name)).map_err(|error| disk::failure(name, "read", &error))?;
        snapshot.citation_style = Some(encoding::text_of(&bytes).into_owned());
        snapshot.folders.push(root.join(name).with_file_name(""));
    }
    snapshot.protected = sources
        .iter()
        .chain(&theme)
        .chain(location.named.is_empty().then_some(root))
        .map(|path| disk::real_path(path))
        .collect();
    snapshot.folders.append(&mut walker.folders);
    snapshot.warnings.append(&mut walker.warnings);
    snapshot.inputs.sort_by(|a, b| a.name.cmp(&b.name));
    snapshot.config = config;
    snapshot.digest = snapshot.digest(&settings);
    Ok(snapshot)
}

impl Snapshot {
    /// Of a file that is no text and no workbook, only the start is read.
    fn add_source(&mut self, root: &Path, path: &Path, is_named: bool) -> io::Result<()> {
        let name = name_in(root, path);
        if self.files.contains_key(&*name) {
            return Ok(());
        }
        let mut bytes = Vec::new();
        if !is_named {
            File::open(path)?.take(1024).read_to_end(&mut bytes)?;
        }
        if !source::is_binary(&bytes)
            || bytes.starts_with(b"PK") && detect::is_workbook(File::open(path)?)
        {
            bytes = disk::read(path)?;
        }
        self.files.insert(name.as_str().into(), path.to_owned());
        self.inputs.push(Input::new(&name, Arc::new(bytes), is_named));
        Ok(())
    }

    /// Other generators have `templates/` and `static/` too. Their pictures and slides may be
    /// linked to, but their pages, styles and scripts would replace this site's.
    fn pass_over_foreign_theme(&mut self, has_old_generator: bool) {
        let mut pages = self.templates.iter().filter(|(name, _)| !name.ends_with(".toml"));
        if !has_old_generator
            && !pages.any(|(name, text)| old_site::is_foreign_template(name, text))
        {
            return;
        }
        if !self.templates.is_empty() {
            let cause = "these templates seem to be another generator's, and are not used";
            self.notes.push(
                Place::file("templates/").says(cause, "if they are paperclub's, add a site.toml"),
            );
        }
        self.templates.clear();
        self.assets.retain(|name, _| !is_among(extension(name), "html htm css js xml json"));
    }

    fn digest(&self, settings: &str) -> u64 {
        let mut hasher = xxhash_rust::xxh3::Xxh3Default::new();
        (&self.config.title, self.config.has_old_generator, self.config.zone().iana_name())
            .hash(&mut hasher);
        self.config.old_exclusions.hash(&mut hasher);
        (settings, &self.lock, &self.templates, &self.citation_style, self.warnings.len())
            .hash(&mut hasher);
        self.inputs.iter().for_each(|input| input.digest.hash(&mut hasher));
        let unread = self
            .inputs
            .iter()
            .filter(|input| source::is_binary(&input.bytes))
            .map(|input| &self.files[&*input.name]);
        for path in unread.chain(self.assets.values()) {
            (path, path.metadata().ok().map(|facts| (facts.len(), facts.modified().ok())))
                .hash(&mut hasher);
        }
        hasher.finish()
    }
}
