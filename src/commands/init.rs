//! `paperclub init`

use std::path::Path;

use super::schedule_file::{STARTER, STARTER_NAME};
use super::settings_file::SettingsFile;
use super::survey::{Survey, survey};
use super::{readme, site_toml, workflows};
use crate::cli::Init;
use crate::config::{self, Config};
use crate::diagnostic::Outcome;
use crate::explain::summary;
use crate::host::location::Location;
use crate::host::{clock, disk, terminal};
use crate::pipeline::{Pipeline, Settings};

pub fn run(mut arguments: Init) -> Outcome<()> {
    let root = disk::real_path(&arguments.dir);
    let has_files = disk::entries_of(&root)
        .iter()
        .any(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    if root.join(config::FILE).exists() {
        add_to_settings(&root, &arguments)?;
    } else {
        let found = survey_with_readme(&root, &arguments)?;
        ask_for_missing(&mut arguments, &found);
        create(&root, config::FILE, &site_toml::text(&root, &arguments, &found))?;
    }
    // The rest follows from the settings, so a run that was stopped is finished by the next.
    let location = Location::find(std::slice::from_ref(&root))?;
    let config = location.config()?;
    if config.schedule.as_deref() == Some(STARTER_NAME) {
        create(&root, STARTER_NAME, STARTER)?;
    }
    if !readme::exists(&root)
        && !readme::would_be_published(&location, &config)
        && let Ok(text) = readme::text(&location, &config)
    {
        create(&root, readme::NAME, &text)?;
    }
    let source = arguments.install_from.as_deref().unwrap_or(env!("CARGO_PKG_REPOSITORY"));
    create(&root, workflows::SITE, &workflows::site(source, &arguments.install_rev))?;
    if workflows::can_be_called(&text_of(&root, workflows::SITE)) {
        let today = arguments.today.date.unwrap_or_else(|| clock::today(&config.zone()));
        create(&root, workflows::TIMER, &workflows::timer(&config.zone(), today))?;
    }
    let output = location.output(&config).trim_start_matches("./").trim_matches('/');
    create(&root, ".gitignore", &format!("/{output}\n"))?;
    let mut steps = next_steps(&root, &arguments, &config, output);
    if !has_files {
        steps.insert(0, format!("Preview it: paperclub serve {}", arguments.dir.display()));
    }
    terminal::say(if has_files {
        "\nTo put the site online later:"
    } else {
        "\nWhat is left to do:"
    });
    for (number, step) in (1..).zip(steps) {
        terminal::say(format_args!("  {number}. {step}"));
    }
    if has_files {
        tell_outcome(&root, &arguments);
    }
    Ok(())
}

/// Adds the flags' values to a `site.toml` that is there already, such as one that `correct` made.
fn add_to_settings(root: &Path, arguments: &Init) -> Outcome<()> {
    let given = site_toml::given(arguments);
    terminal::say(format_args!("Kept {}", config::FILE));
    if given.is_empty() {
        return Ok(());
    }
    let pipeline = Pipeline::new(&[root.to_owned()], Settings::default())?;
    let mut settings = SettingsFile::open(&pipeline)?;
    for (section, key, value) in given {
        if settings.text.fill(section, key, value) {
            terminal::say(format_args!("  Added `{key}` to it."));
        } else {
            terminal::say(format_args!("  It has `{key}` already. To change that, edit the file."));
        }
    }
    settings.save()
}

/// What the folder's files give with the new settings, how sure that is, and the one next step.
fn tell_outcome(root: &Path, arguments: &Init) {
    let settings = Settings { today: arguments.today.date, ..Settings::default() };
    let folder = arguments.dir.display();
    terminal::say("");
    let run =
        match Pipeline::new(&[root.to_owned()], settings).and_then(|mut pipeline| pipeline.run()) {
            Ok(run) => run,
            Err(failure) => {
                return terminal::say(format_args!(
                    "The site cannot be read yet. Next, fix this: {failure}"
                ));
            }
        };
    for line in summary::lines(&run) {
        terminal::say(line);
    }
    let catalog = &run.site.catalog;
    let step = if !catalog.doubts.is_empty() {
        format!(
            "answer the doubts: run paperclub serve {folder} --open, and follow “Review and correct”"
        )
    } else if catalog.sessions.is_empty() && run.site.config.schedule.is_none() {
        format!(
            "show it one meeting: paperclub correct {folder} --date DATE --title TITLE --presenter NAME"
        )
    } else {
        format!("look at the site: paperclub serve {folder} --open")
    };
    terminal::say(format_args!("Next, {step}"));
}

/// Where the folder's sources have no sessions, its README may have them.
fn survey_with_readme(root: &Path, arguments: &Init) -> Outcome<Survey> {
    let mut found = if root.is_dir() { survey(root, arguments)? } else { Survey::default() };
    let readme = root.join(readme::NAME);
    if !found.has_sessions && readme.is_file() && survey(&readme, arguments)?.has_sessions {
        found.has_sessions = true;
        found.schedule = Some(readme::NAME.to_owned());
    }
    Ok(found)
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

/// Asks for what the command line left out. An empty answer takes what is shown in brackets.
fn ask_for_missing(arguments: &mut Init, found: &Survey) {
    if arguments.title.is_none() {
        let title = found.title.clone().unwrap_or_else(|| Config::default().title);
        arguments.title = terminal::ask(&format!("The group's name [{title}]")).or(Some(title));
    }
    if arguments.timezone.is_none() {
        let zone = clock::system_zone().unwrap_or_else(|| "UTC".to_owned());
        arguments.timezone =
            terminal::ask(&format!("Time zone [{zone}]")).or_else(|| zone.parse().ok());
    }
    if arguments.day.is_none() {
        arguments.day = terminal::ask("Usual day, such as Tuesday [none]");
    }
    if arguments.time.is_none() {
        arguments.time = terminal::ask("Usual time, such as 16:00 [none]");
    }
    if arguments.room.is_none() {
        arguments.room = terminal::ask("Usual room [none]");
    }
}

/// What the user must still do to have the site online.
fn next_steps(root: &Path, arguments: &Init, config: &Config, output: &str) -> Vec<String> {
    let folder = arguments.dir.display();
    let settings = config::FILE;
    let mut steps = Vec::new();
    if arguments.timezone.is_some()
        && let Some(zone) = config.zone().iana_name()
    {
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
    if !text_of(root, ".gitignore").lines().any(|line| line.trim().trim_matches('/') == output) {
        steps.push(format!("Add the line /{output} to .gitignore."));
    }
    steps.push(format!("Commit and push, then put it online: paperclub publish {folder}"));
    steps.push(step_to_automate(root, config));
    steps
}

/// What the workflow needs before it can publish the site.
fn step_to_automate(root: &Path, config: &Config) -> String {
    let workflow = workflows::SITE;
    let mut later = "Later, to have every edit published:".to_owned();
    let text = text_of(root, workflow);
    if !workflows::can_be_called(&text) {
        later += &format!(" for a timer and announcements, delete {workflow} and run init again;");
    } else if text.contains("PAPERCLUB_GIT: \"\"") {
        later += &format!(
            " in {workflow}, fill in PAPERCLUB_GIT with a public https URL of paperclub's git repository;"
        );
    }
    if !config.folder_in_repository.is_empty() {
        later += &format!(
            " move .github to the repository's root, and add `site: {}` under `with`;",
            config.folder_in_repository
        );
    }
    later
        + " under Settings > Pages, set Source to \"GitHub Actions\"; and under Settings > \
        Environments, see that github-pages lets your default branch deploy."
}
