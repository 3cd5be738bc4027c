//! The README that `init` writes for members and for the next organiser.

use std::path::Path;

use crate::config::Config;
use crate::diagnostic::Outcome;
use crate::host::disk;
use crate::host::location::Location;
use crate::ident::links;
use crate::markup::tags;
use crate::text::starts_with_any_case;

pub const NAME: &str = "README.md";

/// Whether GitHub would show a README for this folder.
pub fn exists(root: &Path) -> bool {
    for folder in ["", ".github", "docs"] {
        for entry in disk::entries_of(&root.join(folder)) {
            if starts_with_any_case(&entry.file_name().to_string_lossy(), "readme") {
                return true;
            }
        }
    }
    false
}

/// Whether a README would be read, and so would open the site's home page.
pub fn would_be_published(location: &Location, config: &Config) -> bool {
    let is_excluded = config.exclude.iter().any(|rule| rule.trim_start_matches('/') == NAME);
    location.sources(config).contains(&location.root) && !is_excluded
}

pub fn text(location: &Location, config: &Config) -> Outcome<String> {
    let address = config.likely_address().map(|url| format!(", <{}>", url.0)).unwrap_or_default();
    let schedule = match &config.schedule {
        Some(path) => format!("[the schedule](<{}>)", links::encode_path(path)),
        None => "the schedule".to_owned(),
    };
    let folder = location.home_of_new_files(config)?.join("");
    Ok(include_str!("starter/readme.md")
        .replace("{{address}}", &address)
        .replace("{{schedule}}", &schedule)
        .replace("{{folder}}", &folder.to_string_lossy().replace('\\', "/"))
        .replace("{{title}}", &tags::as_markdown(&config.title)))
}
