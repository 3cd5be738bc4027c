//! Tells what became of one file.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::dossier::Dossier;
use super::lines::Report;
use super::{listings, words};
use crate::diagnostic::counted;
use crate::ident::{SitePath, is_notebook};
use crate::model::Withheld;
use crate::pipeline::Run;
use crate::read::{FileUse, Role};

/// The files that Markdown pages come from, gathered once for all files.
pub struct PageFiles<'a> {
    /// Those that have a page of their own.
    published: FxHashSet<&'a SitePath>,
    /// Those whose page was left with no text of its own.
    emptied: FxHashSet<&'a SitePath>,
}

impl<'a> PageFiles<'a> {
    pub fn of(run: &'a Run) -> Self {
        let catalog = &run.site.catalog;
        Self {
            published: run.site.urls.pages.keys().map(|id| &catalog[*id].place.file).collect(),
            emptied: catalog.emptied.iter().map(|page| &page.place.file).collect(),
        }
    }
}

/// Tells all about a file, under its name.
pub fn one_file(
    run: &Run,
    file: &FileUse,
    dossier: &Dossier,
    pages: &PageFiles,
    report: &mut Report,
) {
    report.line(0, format!("\n{}", file.name));
    let size_before = report.size();
    roles(run, file, dossier, pages, report);
    if is_notebook(&file.name) && run.site.url_of_document(&file.name).is_some() {
        report.line(1, prose(run, file, pages));
    }
    if let Some(url) = run.site.urls.attachments.get(&*file.name) {
        report.line(1, format!("Copied to /{url}, since a published page or session links to it."));
    }
    let mut accounts = dossier.accounts.clone();
    accounts.sort_by_key(|account| account.place.line);
    for account in accounts {
        listings::listing(run, account, dossier, report);
    }
    if report.size() == size_before {
        report.line(
            1,
            "Not published: no record, event or schedule was found in it, and nothing links to it.",
        );
    }
    withheld_and_messages(dossier, report);
}

/// What a file was taken for. Schedules and suggestions are told of with their listings.
fn roles(run: &Run, file: &FileUse, dossier: &Dossier, pages: &PageFiles, report: &mut Report) {
    for role in &file.roles {
        match role {
            Role::Markdown if pages.emptied.contains(&file.name) => {}
            Role::Markdown => report.line(1, prose(run, file, pages)),
            Role::Skipped(why) => report.line(1, words::skipped(*why)),
            Role::Register => report.line(
                1,
                "Not published, even if it is linked: it has a roster, grades or other private matters. \
                 To publish it as it is, move it to static/.",
            ),
            Role::Unreadable => {
                report.line(1, "Not published: it cannot be read, and may be a draft.")
            }
            Role::Records(format) => {
                let records = counted(dossier.records, "record");
                report.line(1, format!("{}, by its content: {records}.", format.name()));
            }
            Role::Library => report.line(1, "A table of papers, by its headers."),
            Role::ReadingList => reading_list(run, dossier, report),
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
}

fn reading_list(run: &Run, dossier: &Dossier, report: &mut Report) {
    report.line(1, "A reading list, since it has papers without dates. They join the catalog.");
    let mut items = dossier.named.clone();
    items.retain(|(line, _)| !dossier.sessions.contains_key(line));
    items.sort_unstable();
    items.dedup();
    for (line, paper) in items {
        report.line(2, format!("Line {line}: “{}”", run.site.catalog[paper].work.label()));
    }
}

/// Where a Markdown file's own words went.
fn prose(run: &Run, file: &FileUse, pages: &PageFiles) -> String {
    let Some(url) = run.site.url_of_document(&file.name) else {
        return why_unpublished(file).to_owned();
    };
    let is_page = pages.published.contains(&file.name);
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
        words::quoted(&format!("/{}", globset::escape(&file.name)))
    )
}

/// Why a Markdown file's own words are on no page.
fn why_unpublished(file: &FileUse) -> &'static str {
    if file.has_schedule() {
        "Its text outside the schedule is not published, since the README does not link to it."
    } else if file.name.starts_with("content/") {
        "Not published: it has no text of its own."
    } else {
        "Not published: it is outside content/, and neither the README nor the schedule links to it."
    }
}

/// A line for each kind of thing that was kept private.
pub fn withheld_lines(dossier: &Dossier) -> Vec<String> {
    let mut lines_of = BTreeMap::new();
    for Withheld { place, what } in &dossier.withheld {
        lines_of.entry(what).or_insert_with(Vec::new).push(place.line);
    }
    let mut texts = Vec::new();
    for (secret, lines) in lines_of {
        let (what, remedy) = words::secret(secret);
        texts.push(format!("Withheld{}: {what}. To publish: {remedy}", words::at_lines(&lines)));
    }
    texts
}

/// What was kept private, and then the notes and the warnings.
pub fn withheld_and_messages(dossier: &Dossier, report: &mut Report) {
    for line in withheld_lines(dossier) {
        report.line(1, line);
    }
    let mut passed_over = FxHashSet::default();
    for account in &dossier.accounts {
        if account.verdict.is_err() {
            passed_over.insert(&account.place);
        }
    }
    for note in &dossier.notes {
        // A note on a listing says less than has been said above.
        let is_said = note.place.as_ref().is_some_and(|place| passed_over.contains(place));
        if !is_said {
            report.line(1, format!("note: {note}"));
        }
    }
    for warning in &dossier.warnings {
        report.line(1, format!("warning: {warning}"));
    }
}
