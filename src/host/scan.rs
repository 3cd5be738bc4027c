//! Takes a snapshot of a site's files.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::hash::{Hash, Hasher};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;
use xxhash_rust::xxh3::Xxh3Default;

use super::location::{Location, USUAL_OUTPUT};
use super::walk::{Walker, name_in};
use super::{disk, leftovers};
use crate::config::{self, Config};
use crate::diagnostic::{Diagnostic, Outcome, Place};
use crate::ident::{SitePath, is_at_or_below};
use crate::privacy::{files, marks};
use crate::read::{Input, Skipped, detect, old_site, source};
use crate::route::LOCK_FILE;
use crate::text::{encoding, extension, is_among};

/// This much of a file tells whether it is text.
const HEAD_BYTES: u64 = 1024;
/// How a zip archive starts, and so a workbook.
const ZIP_MARK: &[u8] = b"PK";

/// All that a run reads from disk.
#[derive(Default)]
pub struct Snapshot {
    pub config: Config,
    /// The lock file's text.
    pub lock: Option<String>,
    pub inputs: Vec<Input>,
    /// Every file among the sources, text or not, by its path in the site.
    pub files: BTreeMap<SitePath, PathBuf>,
    /// The files in `static/`, by their paths there.
    pub assets: BTreeMap<String, PathBuf>,
    /// The texts in `templates/`, by their paths there.
    pub templates: BTreeMap<String, String>,
    /// What was passed over as another generator's theme, as `exclude` would name it.
    pub foreign_theme: BTreeSet<String>,
    /// The content of the .csl file, if `citation_style` names one.
    pub citation_style: Option<String>,
    /// Whether `content/` is read though no setting names it.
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

/// `output` takes the place of the folder that the settings name.
pub fn scan(location: &Location, output: Option<&Path>) -> Outcome<Snapshot> {
    let root = &location.root;
    let settings = location.own_file(config::FILE)?.unwrap_or_default();
    let config = location.config()?;
    let usual_output = disk::real_path(&root.join(location.output(&config)));
    let output = output.map_or(usual_output.clone(), disk::real_path);
    let template_folder = root.join("templates");
    let asset_folder = root.join("static");
    let mut skipped = vec![
        output.clone(),
        usual_output,
        root.join(config::FILE),
        root.join(LOCK_FILE),
        template_folder.clone(),
        asset_folder.clone(),
    ];
    // The group's own public/ is most often what its old generator built. In a web app, it is written by hand.
    let is_web_app = root.join("package.json").is_file() && !config.has_old_generator;
    if config.output.is_none() && !is_web_app {
        skipped.push(root.join(USUAL_OUTPUT));
    }
    let excluded = [&config.old_pages.hidden[..], &config.exclude].concat();
    let mut walker = Walker::new(root, &excluded, skipped)?;
    walker.schedules = config.schedules.clone().unwrap_or_default();
    let mut snapshot =
        Snapshot { lock: location.own_file(LOCK_FILE)?, output, ..Snapshot::default() };
    snapshot.reads_content_by_default =
        location.insist_on_content(&config, snapshot.lock.as_deref())?;

    let sources = location.sources(&config);
    let mut named: Vec<String> = sources.iter().map(|source| name_in(root, source)).collect();
    for path in config.schedule_roots() {
        named.push(path.trim_matches('/').nfc().collect());
    }
    for source in sources.iter().filter(|source| !source.is_dir()) {
        snapshot.add_named_file(root, source)?;
    }
    for source in sources.iter().filter(|source| source.is_dir()) {
        snapshot.add_found_files(root, &walker.files(source), &named);
    }
    snapshot.skip_hidden_sections(&config);
    leftovers::skip_duplicates(&mut snapshot.inputs, |name| named.iter().any(|path| path == name));
    if location.is_whole_site() {
        snapshot.templates = templates_in(&template_folder, root, &mut walker)?;
        snapshot.add_assets(&asset_folder, &mut walker);
    }
    if !location.has_config() {
        snapshot.pass_over_foreign_theme(config.has_old_generator);
    }
    if let Some(name) = &config.citation_style
        && name.ends_with(".csl")
    {
        snapshot.add_citation_style(root, name)?;
    }

    let mut protected = sources;
    protected.extend([template_folder, asset_folder]);
    if location.is_whole_site() {
        protected.push(root.clone());
    }
    snapshot.protected = protected.iter().map(|path| disk::real_path(path)).collect();
    snapshot.folders.append(&mut walker.folders);
    snapshot.warnings.append(&mut walker.warnings);
    snapshot.inputs.sort_by(|a, b| a.name.cmp(&b.name));
    snapshot.config = config;
    snapshot.digest = snapshot.digest(&settings);
    Ok(snapshot)
}

/// The texts of the site's own templates, by their paths in `folder`.
fn templates_in(
    folder: &Path,
    root: &Path,
    walker: &mut Walker,
) -> Outcome<BTreeMap<String, String>> {
    let mut templates = BTreeMap::new();
    if !folder.is_dir() {
        return Ok(templates);
    }
    for path in walker.files(folder) {
        if path.extension().is_some_and(|end| end == "html" || end == "xml" || end == "toml") {
            let bytes = disk::read(&path).map_err(|error| read_failure(root, &path, &error))?;
            templates.insert(name_in(folder, &path), encoding::text_of(&bytes).into_owned());
        }
    }
    Ok(templates)
}

/// Whether a file's path marks it as private. What the settings or the command line name does
/// not count, so only the part below the `named` paths is looked at.
fn is_private(name: &str, named: &[String]) -> bool {
    let above = named.iter().filter(|path| is_at_or_below(name, path));
    let rest = above.filter_map(|path| name.strip_prefix(path)).min_by_key(|rest| rest.len());
    files::marked_part(rest.unwrap_or(name)).is_some()
}

/// As much of a file as tells what it is.
fn head(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(HEAD_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn read_failure(root: &Path, path: &Path, error: &io::Error) -> Diagnostic {
    disk::failure(&name_in(root, path), "read", error)
}

impl Snapshot {
    /// Adds the files of a folder. One that cannot be read is a warning, unless it has just gone.
    fn add_found_files(&mut self, root: &Path, paths: &[PathBuf], named: &[String]) {
        for path in paths {
            let name = name_in(root, path);
            if is_private(&name, named) {
                self.add_input(Input::skipped(&name, Skipped::PrivatePath), path);
            } else if let Err(error) = self.add_source(root, path, false)
                && error.kind() != io::ErrorKind::NotFound
            {
                self.warnings.push(read_failure(root, path, &error));
            }
        }
    }

    /// Adds a file that the user asked for by name, and so must be there.
    fn add_named_file(&mut self, root: &Path, path: &Path) -> Outcome<()> {
        self.add_source(root, path, true).map_err(|error| read_failure(root, path, &error))?;
        self.folders.push(disk::real_path(&path.with_file_name(".")));
        Ok(())
    }

    fn add_citation_style(&mut self, root: &Path, name: &str) -> Outcome<()> {
        let path = root.join(name);
        let bytes = disk::read(&path).map_err(|error| disk::failure(name, "read", &error))?;
        self.citation_style = Some(encoding::text_of(&bytes).into_owned());
        self.folders.push(path.with_file_name(""));
        Ok(())
    }

    /// Of a file that is no text and no workbook, only the start is read.
    fn add_source(&mut self, root: &Path, path: &Path, is_named: bool) -> io::Result<()> {
        let name = name_in(root, path);
        let mut bytes = if is_named { Vec::new() } else { head(path)? };
        if bytes.starts_with(leftovers::POINTER_MARK) {
            self.add_input(Input::skipped(&name, Skipped::Pointer), path);
            return Ok(());
        }
        if !source::is_binary(&bytes)
            || (bytes.starts_with(ZIP_MARK) && detect::is_workbook(File::open(path)?))
        {
            bytes = disk::read(path)?;
        }
        self.add_input(Input::new(&name, Arc::new(bytes), is_named), path);
        Ok(())
    }

    /// A file that several sources hold counts once.
    fn add_input(&mut self, input: Input, path: &Path) {
        if self.files.insert(input.name.clone(), path.to_owned()).is_none() {
            self.inputs.push(input);
        }
    }

    /// Adds the files of `static/`, which are published as they are.
    fn add_assets(&mut self, folder: &Path, walker: &mut Walker) {
        if !folder.is_dir() {
            return;
        }
        for path in walker.files(folder) {
            let name = name_in(folder, &path);
            if let Some(marked) = files::marked_part(&name) {
                let cause = "this is not published: its name marks it as private or as a draft";
                let place = Place::file(format!("static/{marked}"));
                self.notes.push(place.says(cause, "to publish it, rename it"));
            } else if head(&path).is_ok_and(|head| head.starts_with(leftovers::POINTER_MARK)) {
                self.warnings.push(leftovers::pointer_warning(&format!("static/{name}")));
            } else {
                self.assets.insert(name, path);
            }
        }
        self.notes.dedup();
    }

    /// Other generators have `templates/` and `static/` too. Their pictures and slides may be
    /// linked to, but their pages, styles and scripts would replace this site's.
    fn pass_over_foreign_theme(&mut self, has_old_generator: bool) {
        if !has_old_generator && !self.has_foreign_template() {
            return;
        }
        if !self.templates.is_empty() {
            let cause = "these templates seem to be another generator's, and are not used";
            self.notes.push(
                Place::file("templates/").says(cause, "if they are paperclub's, add a site.toml"),
            );
            self.foreign_theme.insert("/templates/*".to_owned());
        }
        self.templates.clear();
        let is_theme =
            |name: &String, _: &mut PathBuf| is_among(extension(name), "html htm css js xml json");
        for (name, _) in self.assets.extract_if(.., is_theme) {
            self.foreign_theme.insert(format!("/static/**/*.{}", extension(&name)));
        }
    }

    /// Hugo and Quarto let one file make drafts of all that is in its folder.
    fn skip_hidden_sections(&mut self, config: &Config) {
        let mut folders = Vec::new();
        for input in &self.inputs {
            folders.extend(marks::folder_of_drafts(&input.name, &input.bytes).map(str::to_owned));
            if config.has_old_generator {
                folders
                    .extend(marks::bundle_of_draft(&input.name, &input.bytes).map(str::to_owned));
            }
        }
        let is_hidden = |name: &str| folders.iter().any(|folder| name.starts_with(folder));
        self.files.retain(|name, _| !is_hidden(name));
        for input in self.inputs.iter_mut().filter(|input| is_hidden(&input.name)) {
            *input = Input::skipped(&input.name, Skipped::PrivateText);
        }
    }

    fn has_foreign_template(&self) -> bool {
        let mut pages = self.templates.iter().filter(|(name, _)| !name.ends_with(".toml"));
        pages.any(|(name, text)| old_site::is_foreign_template(name, text))
    }

    /// `settings` is the text of `site.toml`. Files that are not read count by size and time.
    fn digest(&self, settings: &str) -> u64 {
        let mut hasher = Xxh3Default::new();
        // These may come from an old generator's files, which need not be among the inputs.
        self.config.title.hash(&mut hasher);
        self.config.has_old_generator.hash(&mut hasher);
        self.config.zone().iana_name().hash(&mut hasher);
        for excluded in &self.config.old_exclusions {
            excluded.text.hash(&mut hasher);
        }
        self.config.hides_code.hash(&mut hasher);
        (&self.config.old_pages, &self.config.old_logo).hash(&mut hasher);
        (&self.config.language, &self.config.description).hash(&mut hasher);

        settings.hash(&mut hasher);
        self.lock.hash(&mut hasher);
        self.templates.hash(&mut hasher);
        self.citation_style.hash(&mut hasher);
        self.warnings.len().hash(&mut hasher);
        for input in &self.inputs {
            input.digest.hash(&mut hasher);
        }
        for input in &self.inputs {
            if source::is_binary(&input.bytes) {
                hash_size_and_time(&self.files[&*input.name], &mut hasher);
            }
        }
        for path in self.assets.values() {
            hash_size_and_time(path, &mut hasher);
        }
        hasher.finish()
    }
}

fn hash_size_and_time(path: &Path, hasher: &mut impl Hasher) {
    path.hash(hasher);
    path.metadata().ok().map(|facts| (facts.len(), facts.modified().ok())).hash(hasher);
}
