//! The warnings and notes that only a whole run can tell.

use jiff::ZonedDateTime;

use crate::config::{Config, ScheduleSource};
use crate::diagnostic::{Diagnostic, Place, counted};
use crate::host::leftovers;
use crate::model::{Catalog, Claims, Doubt, Format, Target};
use crate::privacy::Secret;
use crate::read::{FileUse, Role, Skipped, detect};
use crate::render::{self, Site};

pub fn notes(site: &Site) -> Vec<Diagnostic> {
    let mut notes = unlinked_slides(&site.catalog);
    notes.extend(missing_zone(&site.catalog));
    notes.extend(withheld_affairs(&site.catalog));
    notes.extend(withheld_rows(&site.catalog));
    notes.extend(withheld_with_talks(&site.catalog));
    notes.extend(withheld_copies(site));
    notes.extend(withheld_files(site));
    notes
}

/// A note for each notebook and each file of slides that only its date ties to a session.
fn unlinked_slides(catalog: &Catalog) -> Vec<Diagnostic> {
    let mut notes = Vec::new();
    for path in &catalog.unlinked_slides.published {
        notes.push(Place::file(path.clone()).says(
            "this file is published, because it has a session's date",
            "if it is private, add it to `exclude` in site.toml",
        ));
    }
    for path in &catalog.unlinked_slides.left_out {
        notes.push(Place::file(path.clone()).says(
            "this file has a session's date, but it may be private, so it is not published",
            "if it is that session's slides, link to it from the schedule",
        ));
    }
    notes
}

/// A note at the first text that links to a file which is not published.
fn withheld_files(site: &Site) -> Option<Diagnostic> {
    for document in &site.catalog.documents {
        for path in document.links.iter().filter_map(|address| document.place.file.linked(address))
        {
            if site.withholds_file(&path) {
                return Some(document.place.says(
                    format!(
                        "links to some of your files are shown as plain text, such as `{path}`"
                    ),
                    "to publish a file, put it into static/ under the same path",
                ));
            }
        }
    }
    None
}

/// Adds the warnings about the site as a whole, and puts all in order.
pub fn finish_warnings(warnings: &mut Vec<Diagnostic>, site: &Site, uses: &[FileUse]) {
    warnings.extend(site.missing_logo());
    warnings.extend(render::unknown_forge(site));
    if warnings.is_empty() && is_empty(site, uses) {
        let cause = "no schedule and no paper was found, so the site is empty";
        let remedy = "see what was read with `paperclub explain`; name the schedule's file in \
            `schedules` in site.toml, or start one with `paperclub plan`";
        warnings.push(Diagnostic::new(cause, remedy));
    }
    warnings.sort();
    warnings.dedup();
}

/// The one warning of a site that is not sure, with its main doubts.
pub fn unsure(doubts: &[Doubt]) -> Option<Diagnostic> {
    const SHOWN: usize = 3;
    let mut cause = "the schedule may be misread, so look it over before you publish it".to_owned();
    for Doubt { place, question, entries } in doubts.iter().take(SHOWN) {
        cause += &format!("\n  {place}: {question} ({}).", counted(*entries, "item"));
    }
    if doubts.len() > SHOWN {
        cause += &format!("\n  `paperclub explain` lists {} more.", doubts.len() - SHOWN);
    }
    let remedy = "confirm or correct one entry with `paperclub correct`, or on the review page of \
        `paperclub serve`; `paperclub explain` shows what was read";
    (!doubts.is_empty()).then(|| Diagnostic::new(cause, remedy))
}

fn first_withheld<'a>(catalog: &'a Catalog, what: &Secret) -> Option<&'a Place> {
    let of_kind = catalog.withheld.iter().filter(|withheld| withheld.what == *what);
    of_kind.map(|withheld| &withheld.place).min()
}

/// One note for the entries that were taken for leave or one-to-ones, since a talk may be called so too.
fn withheld_affairs(catalog: &Catalog) -> Option<Diagnostic> {
    Some(first_withheld(catalog, &Secret::Affair)?.says(
        "entries about someone's leave or a private meeting are not published; this is the first",
        "if it is a talk, give it a fuller title, or set private_events = true under [publish]",
    ))
}

/// One note for the hidden rows of workbooks, since people also hide old rows only to tidy up.
fn withheld_rows(catalog: &Catalog) -> Option<Diagnostic> {
    Some(first_withheld(catalog, &Secret::HiddenRow)?.says(
        "rows that are hidden in a spreadsheet are not published; this is the first",
        "to publish them, unhide them, or set hidden_rows = true under [publish]",
    ))
}

/// One note for the events, posts, notes and slides of hidden talks, since they are told only by their words.
fn withheld_with_talks(catalog: &Catalog) -> Option<Diagnostic> {
    Some(first_withheld(catalog, &Secret::OfHiddenTalk)?.says(
        "this is not published, since it seems to be about a talk that is hidden or dropped",
        "if it is about another talk, put a word of that talk's title into its name; `paperclub explain` lists all such files",
    ))
}

/// A note at the first link to the group's own copy of a paper, unless those are published.
fn withheld_copies(site: &Site) -> Option<Diagnostic> {
    let records = site.catalog.papers.iter().flat_map(|paper| &paper.records);
    let linking = records.filter(|record| {
        record.format == Format::Link
            && record.work.local_pdf.is_some()
            && !site.config.publish.pdfs
    });
    Some(linking.map(|record| &record.place).min()?.says(
        "PDFs of papers in your folder are not published; this is the first link to one",
        "if it is slides, name the link “slides”; if you may share the papers, set pdfs = true under [publish]",
    ))
}

/// A note at the first session whose time is in no known zone.
fn missing_zone(catalog: &Catalog) -> Option<Diagnostic> {
    let floats = |start: &ZonedDateTime| start.time_zone().is_unknown();
    let first =
        catalog.sessions.iter().find(|session| session.start.as_ref().is_some_and(floats))?;
    Some(first.places.first()?.says(
        "no time zone is known, so visitors in other zones will not see their local time",
        "set `timezone` in site.toml, such as timezone = \"Europe/Berlin\"",
    ))
}

/// A warning for each file or folder that `site.toml` calls a schedule, and that gave none.
pub fn unread_schedules(config: &Config, uses: &[FileUse]) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    if let Some(name) = &config.schedule
        && !uses
            .iter()
            .any(|file| *file.name == *name.trim_start_matches("./") && file.has_schedule())
    {
        let cause = "this file is the `schedule`, but no schedule table was read from it";
        let remedy = "check that it is among the sources and has a Date column, or correct `schedule` in site.toml";
        warnings.push(Place::file(name.as_str()).says(cause, remedy));
    }
    for ScheduleSource { path, .. } in config.schedules.iter().flatten() {
        if !uses.iter().any(|file| path.covers(&file.name) && file.has_schedule()) {
            let cause = "`schedules` names this, but no session was read from it";
            let remedy = "check that it is among the sources and has dates, or correct `schedules` in site.toml";
            warnings.push(Place::file(path.text.as_str()).says(cause, remedy));
        }
    }
    warnings
}

/// A warning for each Git LFS pointer whose file would have been read or published.
pub fn wanted_pointers(claims: &Claims, uses: &[FileUse]) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for file in uses.iter().filter(|file| file.roles == [Role::Skipped(Skipped::Pointer)]) {
        let target = Target::File(file.name.clone());
        let mut materials = claims.meetings.iter().flat_map(|meeting| &meeting.agenda.materials);
        let is_wanted = file.name.starts_with("content/")
            || detect::is_named_like_input(&file.name)
            || materials.any(|material| material.target == target);
        if is_wanted {
            warnings.push(leftovers::pointer_warning(&file.name));
        }
    }
    warnings
}

/// A schedule with no session in it yet is a start, and so are suggestions.
fn is_empty(site: &Site, uses: &[FileUse]) -> bool {
    site.catalog.papers.is_empty()
        && !uses.iter().any(|file| file.has_schedule() || file.roles.contains(&Role::Suggestions))
}
