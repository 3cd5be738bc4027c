//! What to try when a correction fits no session or several, and what to do next.

use jiff::civil::Date;

use crate::cli::Truth;
use crate::config;
use crate::diagnostic::{Diagnostic, Place, counted};
use crate::explain::summary;
use crate::model::{Catalog, Session};
use crate::pipeline::Run;

/// No message lists more sessions.
const LISTED: usize = 5;

/// The warning about the correction `at`, if it fits no session or several.
pub fn misfit(run: &Run, at: usize) -> Option<&Diagnostic> {
    let place = Place::file(config::FILE).at_line(run.site.config.sessions[at].line);
    run.warnings.iter().find(|warning| warning.place.as_ref() == Some(&place))
}

/// `warning` is what a build would say of the correction, whose session was read on `day`.
pub fn of_misfit(warning: &Diagnostic, truth: &Truth, day: Date, run: &Run) -> Diagnostic {
    let catalog = &run.site.catalog;
    let of_day: Vec<&Session> =
        catalog.sessions.iter().filter(|session| session.date == day).collect();
    let words = truth.title.iter().chain(&truth.presenters).find(|words| !words.trim().is_empty());
    let with_words: Vec<&Session> = catalog
        .sessions
        .iter()
        .filter(|session| words.is_some_and(|words| summary::has_words(catalog, session, words)))
        .collect();
    let (cause, listed, remedy) = match (&of_day[..], &with_words[..]) {
        ([only], _) if truth.listing => (warning.cause.clone(), vec![*only], "say which is meant: --which FILE".to_owned()),
        ([_, ..], _) => (
            format!("it is not clear which session of {day} is meant"),
            of_day,
            "add --which with words of its title, its presenter or its file, as they stand above".to_owned(),
        ),
        ([], [only]) => (
            format!("there is no meeting on {day}, but another has these words"),
            vec![*only],
            format!("correct --date; or, if that meeting was read under the wrong date, add --was {}", only.date),
        ),
        ([], [_, _, ..]) => (
            format!("there is no meeting on {day}, and these words stand in several places"),
            with_words,
            "correct --date; or, if one of these was read under the wrong date, add --was with that date".to_owned(),
        ),
        ([], []) => (
            format!("there is no meeting on {day}{}", if catalog.sessions.is_empty() { "" } else { "; the nearest are" }),
            nearest(catalog, day),
            "correct --date, or give its title and presenter as your files have them. A file that looks private must be named with --schedule, and a draft must lose its mark".to_owned(),
        ),
    };
    let mut lines = vec![cause];
    for session in listed.iter().take(LISTED) {
        let places: Vec<String> =
            session.places.iter().take(LISTED).map(ToString::to_string).collect();
        lines.push(format!("  {} ({})", summary::session(catalog, session), places.join(", ")));
    }
    if listed.len() > LISTED {
        lines.push(format!("  and {} more", listed.len() - LISTED));
    }
    Diagnostic::new(lines.join("\n"), remedy + ". Nothing was changed")
}

/// The sessions just before and after a day.
fn nearest(catalog: &Catalog, day: Date) -> Vec<&Session> {
    let next = catalog.sessions.partition_point(|session| session.date < day);
    catalog.sessions[next.saturating_sub(1)..].iter().take(2).collect()
}

/// If the dropped session had others beside it in its listing, the command that drops them too.
pub fn offer_to_drop_listing(
    truth: &Truth,
    date: Date,
    before: &Run,
    after: &Run,
) -> Option<String> {
    let is_left = |old: &&Session| {
        after
            .site
            .catalog
            .sessions
            .iter()
            .any(|session| session.date == date && session.places == old.places)
    };
    let dropped = before
        .site
        .catalog
        .sessions
        .iter()
        .filter(|session| session.date == date)
        .find(|old| !is_left(old))?;
    let place = dropped.places.first()?;
    let origin = summary::origin(before, &place.file);
    let account = before.accounts.iter().find(|account| {
        account.place.file == place.file
            && account.entries.iter().any(|entry| entry.line == place.line)
    });
    let mut others = 0;
    for session in &after.site.catalog.sessions {
        let own = &session.places[0];
        let is_in_listing = account.is_none_or(|account| {
            account.shape.is_file_each()
                || account.entries.iter().any(|entry| entry.line == own.line)
        });
        others += usize::from(summary::origin(before, &own.file) == origin && is_in_listing);
    }
    let which = if truth.which.is_some() { ", and the same --which" } else { "" };
    (others > 0).then(|| format!("Its listing in {origin} has {}. To drop the whole listing: paperclub correct --date {date} --drop --listing{which}", counted(others, "other session")))
}
