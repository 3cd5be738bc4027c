//! What was found and how sure that is, in the words that every command uses for it.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::diagnostic::{Diagnostic, counted};
use crate::model::{Catalog, Session, Status};
use crate::pipeline::Run;
use crate::text::{fold, shorten, tally};

/// What opens `explain` and the review page, and what `init` ends with.
pub fn lines(run: &Run) -> Vec<String> {
    let catalog = &run.site.catalog;
    let (Some(first), Some(last)) = (catalog.sessions.first(), catalog.sessions.last()) else {
        let mut lines =
            vec![format!("No session was found, and {}.", counted(catalog.papers.len(), "paper"))];
        if !catalog.doubts.is_empty() {
            lines.push(sureness(catalog));
        }
        return lines;
    };
    let held: Vec<&Session> =
        catalog.sessions.iter().filter(|session| session.status == Status::Scheduled).collect();
    let titled = held.iter().filter(|session| !session.title.is_empty()).count();
    let led = held.iter().filter(|session| !session.presenters.is_empty()).count();
    let mut lines = vec![format!(
        "Found {}, from {} to {}, and {}.",
        counted(catalog.sessions.len(), "session"),
        first.date,
        last.date,
        counted(catalog.papers.len(), "paper")
    )];
    lines.extend(origins(run));
    lines.push(format!(
        "Of {}: {titled} with a title, {led} with a presenter.",
        counted(held.len(), "scheduled session")
    ));
    lines.push(sureness(catalog));
    lines
}

pub fn sureness(catalog: &Catalog) -> String {
    match catalog.doubts.len() {
        0 => "paperclub is sure of this reading.".to_owned(),
        count => {
            format!("paperclub is not sure of this reading: it has {}.", counted(count, "doubt"))
        }
    }
}

/// "Sessions: 12 from README.md, 3 from _posts/"
pub fn origins(run: &Run) -> Option<String> {
    let sessions: Vec<&Session> = run.site.catalog.sessions.iter().collect();
    (!sessions.is_empty()).then(|| format!("Sessions: {}", origins_of(run, &sessions)))
}

/// "12 from README.md, 3 from _posts/"
pub fn origins_of(run: &Run, sessions: &[&Session]) -> String {
    const SHOWN: usize = 4;
    let places = sessions.iter().filter_map(|session| session.places.first());
    let mut origins: Vec<(&str, usize)> =
        tally::counts(places.map(|place| origin(run, &place.file))).into_iter().collect();
    origins.sort_by_key(|(_, count)| Reverse(*count));
    let mut parts: Vec<String> =
        origins.iter().take(SHOWN).map(|(path, count)| format!("{count} from {path}")).collect();
    if origins.len() > SHOWN {
        let count: usize = origins[SHOWN..].iter().map(|(_, count)| count).sum();
        parts.push(format!("{count} from {}", counted(origins.len() - SHOWN, "other file")));
    }
    parts.join(", ").replace(char::is_control, " ")
}

/// One text for each kind of warning: the first in full, and how many more there are.
pub fn grouped_warnings(warnings: &[Diagnostic]) -> Vec<String> {
    let counts = tally::counts(warnings.iter().map(|warning| &warning.remedy));
    let mut seen = BTreeSet::new();
    let mut texts = Vec::new();
    for warning in warnings.iter().filter(|warning| seen.insert(&warning.remedy)) {
        texts.push(match counts[&warning.remedy] {
            1 => warning.to_string(),
            count => format!("{warning}\n  and {} more like it", count - 1),
        });
    }
    texts
}

/// A file for each session counts as its folder.
pub fn origin<'a>(run: &'a Run, file: &'a str) -> &'a str {
    let mut folders = run.schedules.iter().filter(|path| path.ends_with('/'));
    folders.find(|folder| file.starts_with(folder.as_str())).map_or(file, String::as_str)
}

/// "2027-01-12 16:00, “Tides”, by Ida Marn"
pub fn session(catalog: &Catalog, session: &Session) -> String {
    /// About how many characters of its title are shown.
    const TITLE_LENGTH: usize = 60;
    let mut text = session.date.to_string();
    if let Some(start) = &session.start {
        text += &start.strftime(" %H:%M").to_string();
    }
    text += match session.status {
        Status::Scheduled => "",
        Status::Open => ", an open slot",
        Status::Cancelled => ", cancelled",
        Status::Break => ", a break",
    };
    if !session.title.is_empty() {
        text += &format!(", “{}”", shorten(&session.title, TITLE_LENGTH));
    }
    if !session.presenters.is_empty() {
        text += &format!(", by {}", catalog.presenter_names(session).join(" and "));
    }
    text
}

/// Whether some words are in a session's title, its presenters or the name of its file.
pub fn has_words(catalog: &Catalog, session: &Session, words: &str) -> bool {
    let mut texts = catalog.presenter_names(session);
    texts.push(&session.title);
    texts.extend(session.places.iter().map(|place| &*place.file));
    texts.iter().any(|text| fold::compact(text).contains(&fold::compact(words)))
}
