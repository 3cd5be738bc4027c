//! `paperclub init`

use std::path::Path;

use super::schedule_file;
use super::survey::{Survey, other_pages_workflows, survey};
use crate::cli::Init;
use crate::config;
use crate::diagnostic::Outcome;
use crate::host::scan::Location;
use crate::host::{clock, disk, terminal};

const WORKFLOW: &str = ".github/workflows/paperclub.yml";
const README: &str = "README.md";
const STARTER_NAME: &str = "content/schedule.md";

pub fn run(mut arguments: Init) -> Outcome<()> {
    let root = disk::real_path(&arguments.dir);
    let mut files = Vec::new();
    if root.join(config::FILE).exists() {
        terminal::say(format_args!("Kept {}", config::FILE));
        // An earlier run may have been stopped before it wrote the table that its settings name.
        let settings = Location::find(std::slice::from_ref(&root)).and_then(|site| site.config());
        if settings.is_ok_and(|settings| settings.schedule.as_deref() == Some(STARTER_NAME)) {
            files.push((STARTER_NAME, schedule_file::STARTER.to_owned()));
        }
    } else {
        let mut found = if root.is_dir() { survey(&root, &arguments)? } else { Survey::default() };
        let readme = root.join(README);
        if !found.has_sessions && readme.is_file() && survey(&readme, &arguments)?.has_sessions {
            (found.has_sessions, found.schedule) = (true, Some(README.to_owned()));
        }
        ask(&mut arguments, &found);
        files.push((config::FILE, site_toml(&arguments, &found)));
        files.extend(
            (!found.has_sessions).then(|| (STARTER_NAME, schedule_file::STARTER.to_owned())),
        );
    }
    let source = arguments.install_from.as_deref().unwrap_or(env!("CARGO_PKG_REPOSITORY"));
    let workflow = include_str!("starter/pages.yml")
        .replace("{{install}}\n", include_str!("starter/install-steps.yml"));
    files.push((
        WORKFLOW,
        workflow.replace("{{source}}", source).replace("{{revision}}", &arguments.install_rev),
    ));
    files.push((".gitignore", "/public\n".to_owned()));
    for (name, text) in files {
        let is_new = root.join(name).symlink_metadata().is_err();
        if is_new {
            disk::remove_drafts(&root.join(name));
            disk::write(&root.join(name), text.as_bytes())?;
        }
        terminal::say(format_args!("{} {name}", if is_new { "Created" } else { "Kept" }));
    }
    terminal::say("\nWhat is left to do:");
    for (number, step) in (1..).zip(next_steps(&root, &arguments)) {
        terminal::say(format_args!("  {number}. {step}"));
    }
    Ok(())
}

fn ask(arguments: &mut Init, found: &Survey) {
    let title = found.title.clone().unwrap_or_else(|| config::Config::default().title);
    let zone = clock::system_zone().unwrap_or_else(|| "UTC".to_owned());
    arguments.title = arguments
        .title
        .take()
        .or_else(|| terminal::ask(&format!("The group's name [{title}]")))
        .or(Some(title));
    arguments.timezone = arguments
        .timezone
        .take()
        .or_else(|| terminal::ask(&format!("Time zone [{zone}]")))
        .or_else(|| zone.parse().ok());
    arguments.day =
        arguments.day.take().or_else(|| terminal::ask("Usual day, such as Tuesday [none]"));
    arguments.time =
        arguments.time.take().or_else(|| terminal::ask("Usual time, such as 16:00 [none]"));
    arguments.room = arguments.room.take().or_else(|| terminal::ask("Usual room [none]"));
}

fn site_toml(arguments: &Init, found: &Survey) -> String {
    // What is not known is left as a comment that shows how to set it.
    let line = |key: &str, value: Option<&str>, example: &str| match value {
        Some(value) => format!("{key} = {}", toml::Value::from(value)),
        None => format!("# {key} = \"{example}\""),
    };
    let schedule = found.schedule.as_deref().or((!found.has_sessions).then_some(STARTER_NAME));
    let mut sources = vec![if found.is_adopted { "." } else { "content" }];
    if !found.is_adopted && schedule == Some(README) {
        sources.push(README);
    }
    if !found.is_adopted && found.schedules.iter().any(|path| path.starts_with("data/")) {
        sources.push("data");
    }
    let lines = [
        line("title", arguments.title.as_deref(), ""),
        line("description", None, "What we read, and who is welcome."),
        line("timezone", arguments.timezone.as_ref().and_then(|zone| zone.0.iana_name()), "Europe/Berlin"),
        "\n# The files and folders that are read. `paperclub explain` shows what is published.".to_owned(),
        format!("sources = {sources:?}"),
        "# The table that `paperclub add` and `paperclub plan` write to.".to_owned(),
        line("schedule", schedule, STARTER_NAME),
        "# If set, the only files and folders that sessions are read from.".to_owned(),
        if found.schedules.is_empty() { "# schedules = [\"content/\"]".to_owned() } else { format!("schedules = {}", toml::Value::from(found.schedules.clone())) },
        "# How to read a date such as 03/04: \"dmy\" or \"mdy\".".to_owned(),
        line("date_order", None, "dmy"),
        "\n# For `paperclub plan`: who takes turns, and days off such as \"2027-12-20..2028-01-07\".".to_owned(),
        "members = []\nholidays = []".to_owned(),
        "\n# For rows that do not say otherwise.\n[meeting]".to_owned(),
        line("day", arguments.day.as_ref().map(|day| format!("{:?}", day.0)).as_deref(), "Tuesday"),
        line("time", arguments.time.as_ref().map(|time| time.0.strftime("%H:%M").to_string()).as_deref(), "16:00"),
        format!("duration = {}", arguments.duration.as_ref().map_or(60, |minutes| minutes.0)),
        line("location", arguments.room.as_deref(), "Room 1"),
    ];
    let mut text = lines.join("\n") + "\n";
    if !found.passed_over.is_empty() {
        text += "\n# Passed over when this file was written. `paperclub explain` tells how things stand.\n";
    }
    for line in &found.passed_over {
        text += &format!("#   {line}\n");
    }
    text
}

fn next_steps(root: &Path, arguments: &Init) -> Vec<String> {
    let zone = arguments.timezone.as_ref().and_then(|zone| zone.0.iana_name());
    let text_of = |name: &str| {
        disk::read(&root.join(name))
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
            .unwrap_or_default()
    };
    let mut steps = vec![format!("Preview it: paperclub serve {}", arguments.dir.display())];
    steps
        .extend(zone.map(|zone| format!("Look over {}, whose time zone is {zone}.", config::FILE)));
    if text_of(WORKFLOW).contains("PAPERCLUB_GIT: \"\"") {
        steps.push(format!(
            "Fill in PAPERCLUB_GIT in {WORKFLOW}: a git URL of paperclub that \
            GitHub can reach. This copy knows of none."
        ));
    }
    steps.push(format!(
        "See that PAPERCLUB_REV in {WORKFLOW} is a tag or commit of that repository."
    ));
    for name in other_pages_workflows(root) {
        steps.push(format!("Remove or disable {name}: it publishes to GitHub Pages too, and each would replace the other's site."));
    }
    if !text_of(".gitignore").lines().any(|line| line.trim().trim_matches('/') == "public") {
        steps.push("Add the line /public to .gitignore.".to_owned());
    }
    if !root.join(".git").exists() && root.ancestors().any(|folder| folder.join(".git").exists()) {
        steps.push(
            "Give this folder a repository of its own: GitHub runs workflows only from a \
            repository's root."
                .to_owned(),
        );
    }
    steps.push("On GitHub, under Settings > Pages, set Source to \"GitHub Actions\".".to_owned());
    steps.push("Commit and push. From then on, every edit on github.com is published.".to_owned());
    steps
}
