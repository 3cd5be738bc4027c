//! Finds a site, its settings and its sources.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::git::Git;
use super::walk::name_in;
use super::{disk, output};
use crate::config::{self, Config};
use crate::diagnostic::{Diagnostic, Outcome, Place};
use crate::ident::is_at_or_below;
use crate::read::old_site;
use crate::route::{LOCK_FILE, Lock};
use crate::text::encoding;

/// Where a site is built unless `output` is set.
pub const USUAL_OUTPUT: &str = "public";
/// Where it is built if that folder is the group's own.
const SPARE_OUTPUT: &str = "paperclub-site";

/// What the command line points at.
#[derive(Clone)]
pub struct Location {
    pub root: PathBuf,
    /// If there are any, they alone are read, with defaults.
    named: Vec<PathBuf>,
    /// Whether an earlier scan of this process read `content/` by default.
    had_content: Arc<AtomicBool>,
    /// Stands in for the text of `site.toml`, so that a change can be tried before it is saved.
    pub tried_settings: Option<String>,
}

/// Where it is not clear that the whole folder may be read.
const CONTENT_REMEDY: &str = "put the site's files in content/, or set sources = [\".\"] in site.toml to read the whole folder";

/// The failure for a lock file that does not say what its site was made from, and matches nothing.
pub fn other_sources() -> Diagnostic {
    let cause = "there is no content/, and the rest of the folder has none of the papers and \
        sessions that this file remembers";
    Place::file(LOCK_FILE).says(cause, CONTENT_REMEDY)
}

/// The nearest folder at or above a path that has a `site.toml`.
pub fn site_around(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| folder.join(config::FILE).is_file())
}

/// The top of the git repository that a path is in.
pub fn repository_around(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| folder.join(".git").exists())
}

impl Location {
    /// No path means the nearest site, and a folder or a `site.toml` means that site.
    /// Any other paths are read alone.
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
        Ok(Self { root, named, had_content: Arc::default(), tried_settings: None })
    }

    /// False if only the files on the command line are read.
    pub fn is_whole_site(&self) -> bool {
        self.named.is_empty()
    }

    /// Whether a `site.toml` applies.
    pub fn has_config(&self) -> bool {
        self.is_whole_site()
            && (self.tried_settings.is_some() || self.root.join(config::FILE).exists())
    }

    /// The text of the settings or the lock file. Without a `site.toml`, neither counts.
    pub(super) fn own_file(&self, name: &str) -> Outcome<Option<String>> {
        if !self.has_config() {
            return Ok(None);
        }
        if name == config::FILE && self.tried_settings.is_some() {
            return Ok(self.tried_settings.clone());
        }
        let bytes = disk::read_if_present(&self.root, name)?;
        Ok(bytes.map(|bytes| encoding::text_of(&bytes).into_owned()))
    }

    /// The settings, with what the folder itself tells.
    pub fn config(&self) -> Outcome<Config> {
        let mut config = Config::parse(&self.own_file(config::FILE)?.unwrap_or_default())?;
        if self.is_whole_site() {
            self.adopt_old_settings(&mut config);
        }
        if let Some(top) = repository_around(&self.root)
            && top != self.root
        {
            config.folder_in_repository = name_in(top, &self.root) + "/";
        }
        Ok(config)
    }

    /// Takes the title from the old generator's settings or the README, unless `site.toml` has one.
    /// Without a `site.toml`, takes the time zone too.
    fn adopt_old_settings(&self, config: &mut Config) {
        config.has_old_generator =
            old_site::SETTINGS.iter().any(|name| self.root.join(name).is_file());
        let files = self
            .texts_of(&[&old_site::SETTINGS[..], &old_site::HOME_PAGES, &old_site::MENUS].concat());
        let mut lists = files.clone();
        lists.retain(|(name, _)| old_site::SETTINGS.contains(name));
        lists.extend(self.texts_of(&old_site::hidden::LISTS));
        config.old_exclusions = old_site::hidden::exclusions(&lists);
        config.hides_code = old_site::hides_code(&files);
        config.old_pages = old_site::addresses::read(&files);
        self.adopt_old_looks(config, &files);
        if config.timezone.is_none() && !self.has_config() {
            config.timezone = old_site::zone(&files).and_then(|name| name.parse().ok());
        }
        if config.stated_title.is_none()
            && let Some(title) = old_site::title(&files)
        {
            config.title = config.policy().scrub_title(&title);
        }
        let path = self.known_as(config);
        config.repository_name = path.rsplit('/').next().unwrap_or_default().to_owned();
        if config.stated_title.is_none()
            && old_site::is_generic(&config.title)
            && let Some(title) = old_site::title_from_path(&path)
        {
            config.title = title;
        }
    }

    /// Those of these files that the site has, each with its text.
    fn texts_of(&self, names: &[&'static str]) -> Vec<(&'static str, String)> {
        let mut files = Vec::new();
        for name in names {
            let path = self.root.join(name);
            if let Ok(bytes) = disk::read(&path)
                && !path.is_symlink()
            {
                files.push((*name, encoding::text_of(&bytes).into_owned()));
            }
        }
        files
    }

    /// "OWNER/NAME" of the site's repository, or else the name of its folder.
    fn known_as(&self, config: &Config) -> String {
        let is_clone = self.root.join(".git").exists();
        let remote = || is_clone.then(|| Git::at(&self.root).repository("origin")).flatten();
        match config.repository.clone().or_else(remote) {
            Some(repository) => repository.path(),
            None => self.root.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        }
    }

    /// Takes what `site.toml` leaves open: the language, the description, the logo, and its colour.
    fn adopt_old_looks(&self, config: &mut Config, files: &[(&str, String)]) {
        if !config.states_language
            && let Some(language) = old_site::looks::language(files)
        {
            config.language = language;
        }
        if config.description.is_empty() && !self.has_config() {
            config.description = config
                .policy()
                .scrub_title(&old_site::looks::description(files).unwrap_or_default());
        }
        let is_file =
            |path: &str| self.root.join(path).is_file() && !self.root.join(path).is_symlink();
        let logo = match config.theme.logo_in_static() {
            Some(stated) => Some(format!("static/{stated}")),
            None => {
                config.old_logo =
                    old_site::looks::logos(files).into_iter().find(|path| is_file(path));
                config.old_logo.as_deref().map(str::to_owned)
            }
        };
        if config.theme.accent.is_none()
            && let Some(logo) = logo.filter(|path| is_file(path))
        {
            let bytes = disk::read(&self.root.join(logo)).unwrap_or_default();
            config.theme.accent = old_site::colour::of_image(&bytes).map(config::Colour);
        }
    }

    /// The folder that the site is built into, from the root.
    pub fn output<'a>(&self, config: &'a Config) -> &'a str {
        let usual = self.root.join(USUAL_OUTPUT);
        match &config.output {
            Some(stated) => stated,
            None if usual.is_file() || output::foreign_file(&usual).is_some() => SPARE_OUTPUT,
            None => USUAL_OUTPUT,
        }
    }

    /// The files and folders that are read.
    pub fn sources(&self, config: &Config) -> Vec<PathBuf> {
        if !self.is_whole_site() {
            return self.named.clone();
        }
        if let Some(sources) = &config.sources {
            // Going by components drops `./` and a closing slash.
            return sources
                .iter()
                .map(|source| self.root.join(source).components().collect())
                .collect();
        }
        let content = self.root.join("content");
        if !content.is_dir() {
            return vec![self.root.clone()];
        }
        // Hugo keeps data files beside its content.
        let data = self.root.join("data");
        if config.has_old_generator && data.is_dir() { vec![content, data] } else { vec![content] }
    }

    /// Git drops a folder with its last file. The site must not then fall back to all the others.
    /// Returns whether `content/` is read by default.
    pub(super) fn insist_on_content(&self, config: &Config, lock: Option<&str>) -> Outcome<bool> {
        if config.sources.is_some() || !self.is_whole_site() {
            return Ok(false);
        }
        if self.root.join("content").is_dir() {
            self.had_content.store(true, Ordering::Relaxed);
            return Ok(true);
        }
        if self.had_content.load(Ordering::Relaxed)
            || lock.is_some_and(|lock| Lock::parse(lock).is_ok_and(|lock| lock.is_of_content))
        {
            let cause = "this folder is gone, and the site was made from it";
            let remedy =
                "restore it, or set sources = [\".\"] in site.toml to read the whole folder";
            return Err(Place::file("content/").says(cause, remedy));
        }
        for path in config.schedule_roots() {
            if is_at_or_below(path, "content") {
                let cause = format!("this names `{path}`, but there is no content/");
                return Err(Place::file(config::FILE).says(cause, CONTENT_REMEDY));
            }
        }
        Ok(false)
    }

    /// Where commands put new files, from the root: among the sources, and never changing what those are.
    pub fn home_of_new_files(&self, config: &Config) -> Outcome<PathBuf> {
        let sources = self.sources(config);
        let content = self.root.join("content");
        let would_be_read = sources.iter().any(|source| content.starts_with(source));
        // By default, a new `content/` would become the only source.
        let keeps_sources = config.sources.is_some() || content.is_dir();
        let home = if would_be_read && keeps_sources {
            Some(&content)
        } else {
            sources.iter().find(|source| source.is_dir())
        };
        if let Some(home) = home
            && let Ok(from_root) = home.strip_prefix(&self.root)
        {
            return Ok(from_root.to_owned());
        }
        let remedy = "add a folder, such as \"content\", to `sources`";
        Err(Place::file(config::FILE).says("`sources` names no folder to save files in", remedy))
    }
}
