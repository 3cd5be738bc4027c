//! The `site.toml` that `init` writes. What is not known is left as a comment that shows how to set it.

use std::path::Path;

use super::readme;
use super::schedule_file::STARTER_NAME;
use super::survey::Survey;
use crate::cli::Init;
use crate::host::git::Git;

const USUAL_MINUTES: u16 = 60;

const PLAN_SECTION: &str = "\
    # For `paperclub plan`: who takes turns, and days off such as \"2027-12-20..2028-01-07\".\n\
    members = []\n\
    holidays = []\n";

pub fn text(root: &Path, arguments: &Init, found: &Survey) -> String {
    let mut sections = vec![
        group_section(arguments),
        repository_section(root),
        sources_section(root, found),
        PLAN_SECTION.to_owned(),
        meeting_section(arguments),
    ];
    if !found.passed_over.is_empty() {
        sections.push(passed_over_section(found));
    }
    sections.join("\n")
}

/// What the flags say, each with its section and its key.
pub fn given(arguments: &Init) -> Vec<(Option<&'static str>, &'static str, toml_edit::Value)> {
    let meeting = Some("meeting");
    let mut given = Vec::new();
    for (section, key, text) in [
        (None, "title", arguments.title.clone()),
        (None, "timezone", zone(arguments).map(str::to_owned)),
        (meeting, "day", day(arguments)),
        (meeting, "time", time(arguments)),
        (meeting, "location", arguments.room.clone()),
    ] {
        given.extend(text.map(|text| (section, key, text.into())));
    }
    if let Some(minutes) = &arguments.duration {
        given.push((meeting, "duration", i64::from(minutes.0).into()));
    }
    given
}

fn zone(arguments: &Init) -> Option<&str> {
    arguments.timezone.as_ref()?.0.iana_name()
}

fn day(arguments: &Init) -> Option<String> {
    Some(format!("{:?}", arguments.day.as_ref()?.0))
}

fn time(arguments: &Init) -> Option<String> {
    let hours = arguments.time.as_ref()?.0;
    let end = hours.end.map(|end| end.strftime("-%H:%M").to_string()).unwrap_or_default();
    Some(format!("{}{end}", hours.start.strftime("%H:%M")))
}

/// The line that sets a key, or without a value, a comment with the example.
fn setting(key: &str, value: Option<&str>, example: &str) -> String {
    match value {
        Some(value) => format!("{key} = {}\n", toml::Value::from(value)),
        None => format!("# {key} = \"{example}\"\n"),
    }
}

fn group_section(arguments: &Init) -> String {
    let mut text = setting("title", arguments.title.as_deref(), "");
    text += &setting("description", None, "What we read, and who is welcome.");
    text += &setting("timezone", zone(arguments), "Europe/Berlin");
    text
}

fn repository_section(root: &Path) -> String {
    // The folder itself may not exist yet.
    let git = Git::at(root.ancestors().find(|folder| folder.is_dir()).unwrap_or(root));
    let repository = git.repository("origin").map(|repository| repository.url());
    let branch = if repository.is_some() { git.default_branch("origin") } else { None };
    let mut text =
        "# Turns on \"Take this slot\" and the other links that edit these files on GitHub.\n"
            .to_owned();
    text += &setting("repository", repository.as_deref(), "https://github.com/OWNER/NAME");
    text += &setting("branch", branch.as_deref(), "main");
    text
}

fn sources_section(root: &Path, found: &Survey) -> String {
    let schedule = match &found.schedule {
        Some(name) => Some(name.as_str()),
        None if found.has_sessions => None,
        None => Some(STARTER_NAME),
    };
    let mut text =
        "# The files and folders that are read. `paperclub explain` shows what is published.\n"
            .to_owned();
    text += &format!("sources = {:?}\n", sources(found));
    if found.is_adopted && !readme::exists(root) {
        text += "# The README is for those who edit the files. Without this line, it opens the home page.\n";
        text += &format!("exclude = [\"/{}\"]\n", readme::NAME);
    }
    text += "# The table that `paperclub add` and `paperclub plan` write to.\n";
    text += &setting("schedule", schedule, STARTER_NAME);
    text += "# If set, the only files and folders that sessions are read from.\n";
    if found.schedules.is_empty() {
        text += "# schedules = [\"content/\"]\n";
    } else {
        text += &format!("schedules = {}\n", toml::Value::from(found.schedules.clone()));
    }
    text += "# How to read a date such as 03/04: \"dmy\" or \"mdy\".\n";
    text += &setting("date_order", None, "dmy");
    text
}

/// The whole of an adopted folder; else `content/`, and whatever else holds sessions.
fn sources(found: &Survey) -> Vec<&'static str> {
    if found.is_adopted {
        return vec!["."];
    }
    let mut sources = vec!["content"];
    if found.schedule.as_deref() == Some(readme::NAME) {
        sources.push(readme::NAME);
    }
    if found.schedules.iter().any(|path| path.starts_with("data/")) {
        sources.push("data");
    }
    sources
}

fn meeting_section(arguments: &Init) -> String {
    let (day, time) = (day(arguments), time(arguments));
    let minutes = arguments.duration.as_ref().map_or(USUAL_MINUTES, |minutes| minutes.0);
    let mut text = "# For rows that do not say otherwise.\n[meeting]\n".to_owned();
    text += &setting("day", day.as_deref(), "Tuesday");
    text += &setting("time", time.as_deref(), "16:00");
    text += &format!("duration = {minutes}\n");
    text += &setting("location", arguments.room.as_deref(), "Room 1");
    text
}

fn passed_over_section(found: &Survey) -> String {
    let mut text =
        "# Passed over when this file was written. `paperclub explain` tells how things stand.\n"
            .to_owned();
    for line in &found.passed_over {
        text += &format!("#   {line}\n");
    }
    text
}
