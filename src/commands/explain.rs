//! `paperclub explain`

use std::path::{Path, PathBuf};

use crate::cli::Explain;
use crate::diagnostic::{Diagnostic, Outcome};
use crate::host::{disk, location, terminal};
use crate::pipeline::{Pipeline, Settings};
use crate::{config, explain};

pub fn run(arguments: &Explain) -> Outcome<()> {
    let here = disk::real_path(Path::new("."));
    let mut paths = Vec::new();
    for path in &arguments.paths {
        path.metadata()
            .map_err(|error| disk::failure(&path.display().to_string(), "read", &error))?;
        paths.push(disk::real_path(path));
    }
    // A file is explained as its site reads it, since settings and other files bear on that.
    let root = root_of(paths.first().unwrap_or(&here), &here);
    let mut names = Vec::new();
    for path in &paths {
        let name = path.strip_prefix(&root).map_err(|_| {
            Diagnostic::new(
                format!("{} is not in the site at {}", path.display(), root.display()),
                "explain one site at a time",
            )
        })?;
        names.push(name.to_string_lossy().replace('\\', "/"));
    }
    // The root and the settings stand for the whole site, as no name at all does.
    if names.iter().any(|name| name.is_empty() || name == config::FILE) {
        names.clear();
    }
    let settings = Settings { today: arguments.today.date, ..Settings::default() };
    let run = Pipeline::new(&[root], settings)?.run()?;
    terminal::print(&explain::report(&run, &names))
}

/// The site that a path is in: by a `site.toml`, else the folder itself, else by the working folder.
fn root_of(path: &Path, here: &Path) -> PathBuf {
    if let Some(site) = location::site_around(path) {
        site.to_owned()
    } else if path.is_dir() {
        path.to_owned()
    } else if let Some(repository) = location::repository_around(path) {
        repository.to_owned()
    } else if path.starts_with(here) {
        here.to_owned()
    } else {
        path.parent().unwrap_or(here).to_owned()
    }
}
