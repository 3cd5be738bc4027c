//! `paperclub init`

use std::path::Path;

use super::schedule_file;
use crate::cli::Init;
use crate::config;
use crate::diagnostic::Outcome;
use crate::host::{clock, disk, terminal};
use crate::pipeline::{Pipeline, Settings};
use crate::read::FileUse;

const WORKFLOW: &str = ".github/workflows/paperclub.yml";
const README: &str = "README.md";
const STARTER_NAME: &str = "content/schedule.md";

pub fn run(mut arguments: Init) -> Outcome<()> {
    let root = disk::real_path(&arguments.dir);
    let mut files = Vec::new();
    if root.join(config::FILE).exists() {
        terminal::say(format_args!("Kept {}", config::FILE));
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

/// What a folder holds already.
#[derive(Default)]
struct Survey {
    /// Whether its inputs are outside `content/`.
    is_adopted: bool,
    has_sessions: bool,
    schedule: Option<String>,
    schedules: Vec<String>,
    title: Option<String>,
}

fn survey(root: &Path, arguments: &Init) -> Outcome<Survey> {
    let mut pipeline = Pipeline::new(
        &[root.to_owned()],
        Settings { today: arguments.today.date, ..Settings::default() },
    )?;
    let has_content = root.join("content").is_dir();
    Ok(match pipeline.run() {
        Ok(run) => {
            let catalog = &run.site.catalog;
            let schedule = schedule_file::likeliest(&pipeline.location, &run);
            if let Some(name) = &schedule {
                terminal::say(format_args!("Found the schedule in {name}"));
            }
            for path in run.schedules.iter().filter(|path| Some(*path) != schedule.as_ref()) {
                terminal::say(format_args!("Found sessions in {path}"));
            }
            Survey {
                is_adopted: !has_content
                    && (run.uses.iter().any(|file| !file.roles.is_empty())
                        || run.warnings.iter().any(|warning| warning.place.is_some())),
                has_sessions: schedule.is_some() || !catalog.sessions.is_empty(),
                title: Some(run.site.config.title.clone()),
                // Tables and calendars need no naming: they are never in doubt.
                schedules: if run.uses.iter().any(FileUse::has_guessed_schedule) {
                    run.schedules.clone()
                } else {
                    Vec::new()
                },
                schedule,
            }
        }
        // Such as ambiguous dates, whose remedy goes into the site.toml that is about to be written.
        Err(failure) => {
            terminal::warn(&failure);
            Survey { is_adopted: !has_content, has_sessions: true, ..Survey::default() }
        }
    })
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
        "\n# The files and folders that are read. `paperclub check --list` shows what is published.".to_owned(),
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
    lines.join("\n") + "\n"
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
