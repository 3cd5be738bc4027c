//! `paperclub init`

use std::path::Path;

use super::survey::{Survey, survey};
use super::{readme, schedule_file, workflows};
use crate::cli::Init;
use crate::config::{self, Config};
use crate::diagnostic::Outcome;
use crate::host::git::Git;
use crate::host::scan::Location;
use crate::host::{clock, disk, terminal};

const README: &str = readme::NAME;
const STARTER_NAME: &str = "content/schedule.md";

pub fn run(mut arguments: Init) -> Outcome<()> {
    let root = disk::real_path(&arguments.dir);
    if root.join(config::FILE).exists() {
        terminal::say(format_args!("Kept {}", config::FILE));
    } else {
        let mut found = if root.is_dir() { survey(&root, &arguments)? } else { Survey::default() };
        let readme = root.join(README);
        if !found.has_sessions && readme.is_file() && survey(&readme, &arguments)?.has_sessions {
            (found.has_sessions, found.schedule) = (true, Some(README.to_owned()));
        }
        ask(&mut arguments, &found);
        create(&root, config::FILE, &site_toml(&root, &arguments, &found))?;
    }
    // The rest follows from the settings, so a run that was stopped is finished by the next.
    let location = Location::find(std::slice::from_ref(&root))?;
    let config = location.config()?;
    if config.schedule.as_deref() == Some(STARTER_NAME) {
        create(&root, STARTER_NAME, schedule_file::STARTER)?;
    }
    if !readme::exists(&root)
        && !readme::would_be_published(&location, &config)
        && let Ok(text) = readme::text(&location, &config)
    {
        create(&root, README, &text)?;
    }
    let source = arguments.install_from.as_deref().unwrap_or(env!("CARGO_PKG_REPOSITORY"));
    create(&root, workflows::SITE, &workflows::site(source, &arguments.install_rev))?;
    if text_of(&root, workflows::SITE).contains("workflow_call") {
        let today = arguments.today.date.unwrap_or_else(|| clock::today(&config.zone()));
        create(&root, workflows::TIMER, &workflows::timer(&config.zone(), today))?;
    }
    create(&root, ".gitignore", "/public\n")?;
    terminal::say("\nWhat is left to do:");
    for (number, step) in (1..).zip(next_steps(&root, &arguments, &config)) {
        terminal::say(format_args!("  {number}. {step}"));
    }
    Ok(())
}

/// Writes a file, unless there is one.
fn create(root: &Path, name: &str, text: &str) -> Outcome<()> {
    let is_new = root.join(name).symlink_metadata().is_err();
    if is_new {
        disk::remove_drafts(&root.join(name));
        disk::write(&root.join(name), text.as_bytes())?;
    }
    terminal::say(format_args!("{} {name}", if is_new { "Created" } else { "Kept" }));
    Ok(())
}

/// Empty if the file cannot be read.
fn text_of(root: &Path, name: &str) -> String {
    String::from_utf8_lossy(&disk::read(&root.join(name)).unwrap_or_default()).into_owned()
}

fn ask(arguments: &mut Init, found: &Survey) {
    let title = found.title.clone().unwrap_or_else(|| Config::default().title);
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

fn site_toml(root: &Path, arguments: &Init, found: &Survey) -> String {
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
    // The folder itself may not exist yet.
    let git = Git::at(root.ancestors().find(|folder| folder.is_dir()).unwrap_or(root));
    let repository = git.repository("origin").map(|repository| repository.url());
    let mut reading = format!("sources = {sources:?}");
    if found.is_adopted && !readme::exists(root) {
        reading += "\n# The README is for those who edit the files. Without this line, it opens the home page.";
        reading += &format!("\nexclude = [\"/{README}\"]");
    }
    let lines = [
        line("title", arguments.title.as_deref(), ""),
        line("description", None, "What we read, and who is welcome."),
        line("timezone", arguments.timezone.as_ref().and_then(|zone| zone.0.iana_name()), "Europe/Berlin"),
        "\n# Turns on \"Take this slot\" and the other links that edit these files on GitHub.".to_owned(),
        line("repository", repository.as_deref(), "https://github.com/OWNER/NAME"),
        line("branch", repository.and(git.default_branch("origin")).as_deref(), "main"),
        "\n# The files and folders that are read. `paperclub explain` shows what is published.".to_owned(),
        reading,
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

fn next_steps(root: &Path, arguments: &Init, config: &Config) -> Vec<String> {
    let (folder, settings, workflow) = (arguments.dir.display(), config::FILE, workflows::SITE);
    let mut steps = vec![format!("Preview it: paperclub serve {folder}")];
    if let Some(zone) = arguments.timezone.as_ref().and_then(|zone| zone.0.iana_name()) {
        steps.push(format!("Look over {settings}, whose time zone is {zone}."));
    }
    if config.repository.is_none() {
        steps.push(format!(
            "Give it a repository on GitHub, and set `repository` in {settings}, so that members \
            can edit from the site."
        ));
    }
    for name in workflows::others(root) {
        steps.push(format!(
            "Remove or disable {name}: it publishes to GitHub Pages too, and each would replace \
            the other's site."
        ));
    }
    if !text_of(root, ".gitignore").lines().any(|line| line.trim().trim_matches('/') == "public") {
        steps.push("Add the line /public to .gitignore.".to_owned());
    }
    steps.push(format!("Commit and push, then put it online: paperclub publish {folder}"));

    let mut later = "Later, to have every edit published:".to_owned();
    let text = text_of(root, workflow);
    if !text.contains("workflow_call") {
        later += &format!(" for a timer and announcements, delete {workflow} and run init again;");
    } else if text.contains("PAPERCLUB_GIT: \"\"") {
        later += &format!(" in {workflow}, fill in PAPERCLUB_GIT with a git URL of paperclub;");
    }
    if !config.folder_in_repository.is_empty() {
        later += &format!(
            " move .github to the repository's root, and add `site: {}` under `with`;",
            config.folder_in_repository
        );
    }
    steps.push(later + " under Settings > Pages, set Source to \"GitHub Actions\".");
    steps
}
