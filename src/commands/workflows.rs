//! The GitHub workflows that `init` writes.

use std::path::Path;

use jiff::civil::Date;
use jiff::tz::TimeZone;

use crate::config::Repository;
use crate::host::disk;
use crate::text::has_any_case;

/// Builds and publishes the site.
pub const SITE: &str = ".github/workflows/paperclub.yml";
/// Calls the other workflow at set times.
pub const TIMER: &str = ".github/workflows/paperclub-timer.yml";
/// The hour of the group's morning at which a meeting is announced.
const MORNING: i8 = 8;

/// `source` is the git URL of paperclub, and may be empty. GitHub fetches only its own
/// repositories as actions, so any other is cloned first.
pub fn site(source: &str, revision: &str) -> String {
    let (settings, action) = match Repository::on_github(source) {
        Some(repository) => (
            String::new(),
            format!("      - id: paperclub\n        uses: {}@{revision}\n", repository.path()),
        ),
        None => (
            format!(
                "\nenv:\n  # Where paperclub comes from: a public https URL of its git repository, and a tag or commit there.\n  \
                 PAPERCLUB_GIT: \"{source}\"\n  PAPERCLUB_REV: \"{revision}\"\n"
            ),
            include_str!("starter/clone-steps.yml").to_owned(),
        ),
    };
    let template = include_str!("starter/pages.yml");
    template.replace("{{source}}", &settings).replace("{{action}}\n", &action)
}

/// Whether the timer can call the workflow with this text.
pub fn can_be_called(workflow: &str) -> bool {
    workflow.contains("workflow_call")
}

/// GitHub's timers go by UTC, so the hour is worked out with the zone's offset of today.
pub fn timer(zone: &TimeZone, today: Date) -> String {
    let hour = match zone.to_timestamp(today.at(MORNING, 0, 0, 0)) {
        Ok(moment) => TimeZone::UTC.to_datetime(moment).hour(),
        Err(_) => MORNING,
    };
    include_str!("starter/timer.yml").replace("{{hour}}", &hour.to_string())
}

/// The names of the workflows that deploy to GitHub Pages, besides paperclub's own.
pub fn others(root: &Path) -> Vec<String> {
    let mut names = Vec::new();
    for entry in disk::entries_of(&root.join(".github/workflows")) {
        let name = entry.file_name().to_string_lossy().into_owned();
        if !name.starts_with("paperclub") && deploys_to_pages(&entry.path()) {
            names.push(format!(".github/workflows/{name}"));
        }
    }
    names.sort();
    names
}

/// Whether a workflow has a step such as `uses: actions/deploy-pages` or `run: mkdocs gh-deploy`.
fn deploys_to_pages(workflow: &Path) -> bool {
    disk::read(workflow)
        .is_ok_and(|bytes| has_any_case(&String::from_utf8_lossy(&bytes), &DEPLOYING))
}

/// What only a workflow that deploys to GitHub Pages says.
const DEPLOYING: [&str; 6] = [
    "deploy-pages",
    "gh-pages",
    "github-pages",
    "gh-deploy",
    "jekyll-build-pages",
    "quarto-actions/publish",
];
