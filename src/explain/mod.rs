//! Tells what each file was taken for and why, and which line of `site.toml` would change that.

mod listings;
mod words;

use std::collections::BTreeMap;

use crate::diagnostic::{Diagnostic, counted};
use crate::model::{SessionId, Withheld};
use crate::pipeline::Run;
use crate::read::schedule::account::Account;
use crate::read::schedule::decided::Reason;
use crate::read::{FileUse, Role, is_at_or_below};

/// All that a run knows of one file.
#[derive(Default)]
struct Dossier<'a> {
    accounts: Vec<&'a Account>,
    records: usize,
    /// By the line that gave them.
    sessions: BTreeMap<usize, Vec<SessionId>>,
    withheld: Vec<&'a Withheld>,
    messages: Vec<(&'static str, &'a Diagnostic)>,
}

/// Indented lines.
#[derive(Default)]
struct Report(String);

impl Report {
    fn line(&mut self, depth: usize, text: impl AsRef<str>) {
        // It quotes the user's files, which must not steer the terminal.
        for line in text.as_ref().split('\n') {
            self.0 +=
                format!("{}{}", "  ".repeat(depth), line.replace(char::is_control, " ")).trim_end();
            self.0.push('\n');
        }
    }
}

/// `paths` are files and folders from the site's root. Without any, it tells of the whole site.
pub fn report(run: &Run, paths: &[String]) -> String {
    let mut report = Report::default();
    let mut dossiers = dossiers(run);
    if paths.is_empty() {
        site(run, &mut report);
    }
    let mut unused = 0;
    for file in &run.uses {
        if !paths.is_empty() && !paths.iter().any(|path| is_at_or_below(&file.name, path)) {
            continue;
        }
        let dossier = dossiers.remove(&*file.name).unwrap_or_default();
        let is_used = !file.roles.is_empty() || run.site.urls.attachments.contains_key(&*file.name);
        if is_used
            || !paths.is_empty()
            || !dossier.accounts.is_empty()
            || !dossier.messages.is_empty()
        {
            one_file(run, file, &dossier, &mut report);
        } else {
            unused += 1;
        }
    }
    if unused > 0 {
        report.line(
            0,
            format!(
                "\nNothing is read from {}, and none is published.",
                counted(unused, "other file")
            ),
        );
    }
    for path in
        paths.iter().filter(|path| !run.uses.iter().any(|file| is_at_or_below(&file.name, path)))
    {
        report.line(0, format!("\n{path}"));
        report.line(
            1,
            "Not read: it is outside `sources`, or is hidden, ignored by git, or under `exclude`.",
        );
        report
            .line(1, format!("To read it, add {} to `sources` in site.toml.", words::quoted(path)));
    }
    // What is left is about folders, site.toml or the site as a whole.
    for (name, dossier) in dossiers {
        if paths.is_empty()
            || paths.iter().any(|path| {
                is_at_or_below(path, name) && !name.is_empty() || is_at_or_below(name, path)
            })
        {
            report.line(0, format!("\n{}", if name.is_empty() { "The site" } else { name }));
            withheld_and_messages(&dossier, &mut report);
        }
    }
    report.0.trim_start().to_owned()
}

fn dossiers(run: &Run) -> BTreeMap<&str, Dossier<'_>> {
    let catalog = &run.site.catalog;
    let mut all: BTreeMap<&str, Dossier> = BTreeMap::new();
    for account in &run.accounts {
        all.entry(&account.place.file).or_default().accounts.push(account);
    }
    for record in catalog.papers.iter().flat_map(|paper| &paper.records).chain(&catalog.parents) {
        all.entry(&record.place.file).or_default().records += 1;
    }
    for id in catalog.session_ids() {
        for place in &catalog[id].places {
            all.entry(&place.file).or_default().sessions.entry(place.line).or_default().push(id);
        }
    }
    for withheld in &catalog.withheld {
        all.entry(&withheld.place.file).or_default().withheld.push(withheld);
    }
    for (severity, messages) in [("note", &run.notes), ("warning", &run.warnings)] {
        for message in messages {
            let file = message.place.as_ref().map_or("", |place| &place.file);
            all.entry(file).or_default().messages.push((severity, message));
        }
    }
    all
}

fn site(run: &Run, report: &mut Report) {
    let config = &run.site.config;
    report.line(0, &config.title);
    let sources = match &config.sources {
        Some(sources) => format!("{}, as `sources` says", sources.join(", ")),
        None if run.reads_content_by_default => {
            "content/, since it exists. To change: sources = [\".\"]".to_owned()
        }
        None => "the whole folder, since there is no content/. To change: sources = [\"PATH\"]"
            .to_owned(),
    };
    report.line(1, format!("Read: {sources}"));
    let why = match run.zone_reason {
        Reason::Setting => "as `timezone` says",
        Reason::OtherFiles => "from the old generator's settings. To change: timezone = \"ZONE\"",
        Reason::Content => "which the sessions name. To change: timezone = \"ZONE\"",
        _ => "since nothing names one. To change: timezone = \"Europe/Berlin\"",
    };
    report.line(1, format!("Time zone: {}, {why}", config.zone().iana_name().unwrap_or("UTC")));
}

fn one_file(run: &Run, file: &FileUse, dossier: &Dossier, report: &mut Report) {
    report.line(0, format!("\n{}", file.name));
    let before = report.0.len();
    for role in &file.roles {
        match role {
            Role::Markdown
                if run.site.catalog.emptied.iter().any(|page| page.place.file == file.name) => {}
            Role::Markdown => report.line(1, prose(run, file)),
            Role::Draft => {
                report.line(1, "Not published: its front matter or its path marks it as a draft.")
            }
            Role::Unreadable => {
                report.line(1, "Not published: it cannot be read, and may be a draft.")
            }
            Role::Records(format) => report.line(
                1,
                format!(
                    "{}, by its content: {}.",
                    format.name(),
                    counted(dossier.records, "record")
                ),
            ),
            Role::Library => report.line(1, "A table of papers, by its headers."),
            Role::ReadingList => report.line(
                1,
                "A reading list, since it has papers without dates. They join the catalog.",
            ),
            Role::Calendar => listings::calendar(run, dossier, report),
            Role::OtherTable if dossier.accounts.is_empty() => {
                report.line(
                    1,
                    "Not published: no header row names a date, and who or what is presented.",
                );
                report.line(
                    1,
                    "To read it, map its headers under [columns], such as Day = \"date\".",
                );
            }
            Role::OtherTable | Role::Schedule(_) | Role::Suggestions => {}
        }
    }
    if let Some(url) = run.site.urls.attachments.get(&*file.name) {
        report.line(1, format!("Copied to /{url}, since a published page or session links to it."));
    }
    let mut accounts = dossier.accounts.clone();
    accounts.sort_by_key(|account| account.place.line);
    for account in accounts {
        listings::listing(run, account, dossier, report);
    }
    if report.0.len() == before {
        report.line(
            1,
            "Not published: no record, event or schedule was found in it, and nothing links to it.",
        );
    }
    withheld_and_messages(dossier, report);
}

/// Where a Markdown file's own words went.
fn prose(run: &Run, file: &FileUse) -> String {
    let catalog = &run.site.catalog;
    let Some(url) = run.site.url_of_document(&file.name) else {
        return if file.has_schedule() {
            "Its text outside the schedule is not published, since the README does not link to it."
        } else if file.name.starts_with("content/") {
            "Not published: it has no text of its own."
        } else {
            "Not published: it is outside content/, and neither the README nor the schedule links to it."
        }
        .to_owned();
    };
    let is_page = run.site.urls.pages.keys().any(|id| catalog[*id].place.file == file.name);
    let why = if url.is_empty() {
        "it opens the home page"
    } else if is_page && file.name.starts_with("content/") {
        "it is under content/"
    } else if is_page {
        "the README links to it"
    } else if url.matches('/').count() == 1 {
        "it is named after that section"
    } else if url.starts_with("papers/") {
        "its front matter names that paper"
    } else {
        "its date or a link ties it to that session"
    };
    format!(
        "Its text is at /{url}, since {why}. To leave it out: exclude = [{}]",
        words::quoted(&format!("/{}", file.name))
    )
}

fn withheld_and_messages(dossier: &Dossier, report: &mut Report) {
    let mut lines_of = BTreeMap::new();
    for Withheld { place, what } in &dossier.withheld {
        lines_of.entry(what).or_insert_with(Vec::new).push(place.line);
    }
    for (secret, lines) in lines_of {
        let (what, remedy) = words::secret(secret);
        report
            .line(1, format!("Withheld{}: {what}. To publish: {remedy}", words::at_lines(&lines)));
    }
    for (severity, message) in &dossier.messages {
        // A note on a listing says less than has been said above.
        let is_said = *severity == "note"
            && dossier.accounts.iter().any(|account| {
                account.verdict.is_err() && Some(&account.place) == message.place.as_ref()
            });
        if !is_said {
            report.line(1, format!("{severity}: {message}"));
        }
    }
}
