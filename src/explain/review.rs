//! What the review page shows, as `host/review.js` reads it: each source beside what was made of it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::dossier::{self, Dossier};
use super::excerpt::Lines;
use super::{files, summary, words};
use crate::diagnostic::Place;
use crate::ident::is_at_or_below;
use crate::model::{Session, SessionId, Shape};
use crate::pipeline::Run;
use crate::read::schedule::listing::Purpose;
use crate::read::schedule::select::account::{Account, EntryAccount};
use crate::read::schedule::select::verdict::Objection;
use crate::read::{FileUse, Input, Role, old_site};
use crate::text::{distinct, extend_unique, extension, is_among};

#[derive(Default, Serialize)]
pub struct Review {
    title: String,
    summary: Vec<String>,
    doubts: Vec<Question>,
    /// Those with doubts first, then those with most sessions.
    sources: Vec<Source>,
    withheld: Vec<String>,
    lost: Vec<String>,
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct Question {
    file: String,
    line: usize,
    question: String,
    entries: usize,
}

/// A file, or a folder with a file for each session.
#[derive(Default, Serialize)]
struct Source {
    path: String,
    sessions: usize,
    /// Those of its sessions. Several entries may give one.
    #[serde(skip)]
    urls: BTreeSet<String>,
    /// Why its listings were taken or passed over, each once.
    verdicts: Vec<String>,
    entries: Vec<Entry>,
}

#[derive(Default, Serialize)]
struct Entry {
    file: String,
    line: usize,
    text: String,
    /// The words in that text that have each role.
    marks: BTreeMap<&'static str, Vec<String>>,
    /// The day that it has, even if it gave no session.
    date: Option<String>,
    reasons: String,
    sessions: Vec<Made>,
}

/// A session, as it was made.
#[derive(Serialize)]
struct Made {
    date: String,
    /// Words that tell it from the others of its day, if there are any.
    which: Option<String>,
    time: String,
    status: &'static str,
    title: String,
    presenters: Vec<String>,
    papers: Vec<String>,
    room: String,
    url: String,
    is_corrected: bool,
}

/// `inputs` are those that the run was made from.
pub fn review(run: &Run, inputs: &[Input]) -> Review {
    let catalog = &run.site.catalog;
    let dossiers = dossier::by_file(run);
    let mut sources: BTreeMap<String, Source> = BTreeMap::new();
    for file in &run.uses {
        let Some(dossier) = dossiers
            .get(&*file.name)
            .filter(|dossier| !dossier.accounts.is_empty() || !dossier.sessions.is_empty())
        else {
            if catalog.doubts.iter().any(|doubt| doubt.place.file == file.name) {
                add_file(
                    sources.entry(file.name.to_string()).or_default(),
                    run,
                    file,
                    &Dossier::default(),
                    inputs,
                );
            }
            continue;
        };
        add_file(
            sources.entry(path_of(run, file, dossier)).or_default(),
            run,
            file,
            dossier,
            inputs,
        );
    }
    let mut sources: Vec<Source> =
        sources.into_iter().map(|(path, source)| Source { path, ..source }).collect();
    let first_doubt = |source: &Source| {
        catalog.doubts.iter().position(|doubt| is_at_or_below(&doubt.place.file, &source.path))
    };
    sources.sort_by_cached_key(|source| {
        (first_doubt(source).unwrap_or(usize::MAX), Reverse(source.sessions))
    });
    let mut doubts = Vec::new();
    for doubt in &catalog.doubts {
        let Place { file, line } = &doubt.place;
        doubts.push(Question {
            file: file.to_string(),
            line: *line,
            question: doubt.question.clone(),
            entries: doubt.entries,
        });
    }
    // The one warning about the doubts has no place, and they are listed already.
    let placed: Vec<_> =
        run.warnings.iter().filter(|warning| warning.place.is_some()).cloned().collect();
    Review {
        title: run.site.config.title.clone(),
        summary: summary::lines(run),
        doubts,
        sources,
        withheld: withheld(run, &dossiers),
        lost: lost(run),
        warnings: summary::grouped_warnings(&placed),
    }
}

/// The source that a file is shown under.
fn path_of(run: &Run, file: &FileUse, dossier: &Dossier) -> String {
    let origin = summary::origin(run, &file.name);
    let is_one_entry = !dossier.accounts.is_empty()
        && dossier.accounts.iter().all(|account| account.shape.is_file_each());
    match file.name.rsplit_once('/') {
        Some((folder, _)) if is_one_entry && origin == &*file.name => format!("{folder}/"),
        _ if is_one_entry => origin.to_owned(),
        _ => file.name.to_string(),
    }
}

fn add_file(source: &mut Source, run: &Run, file: &FileUse, dossier: &Dossier, inputs: &[Input]) {
    let place = Place::file(file.name.clone());
    let lines = Lines::of(&place, inputs);
    let mut entries = Vec::new();
    for account in dossier.accounts.iter().filter(|account| account.purpose == Purpose::Schedule) {
        let verdict = match account.verdict {
            Ok(ground) => format!("Read as {}: {}.", words::shape(account.shape), ground.words()),
            Err(objection) => format!("Entries are passed over: {}.", objection.words()),
        };
        extend_unique(&mut source.verdicts, [verdict]);
        // A register is not shown even here, since no correction makes sessions of it.
        if account.verdict != Err(Objection::Register) {
            entries.extend(entries_of(account, run, dossier, &lines));
        }
    }
    if file.roles.contains(&Role::Calendar) {
        source.verdicts.push("Read as a calendar.".to_owned());
        for (line, ids) in &dossier.sessions {
            let text = lines.between(*line, usize::MAX);
            let mut event = Entry {
                line: *line,
                text: text.split("\nEND:VEVENT").next().unwrap_or_default().to_owned(),
                ..Entry::default()
            };
            event.sessions = ids.iter().map(|id| made(run, *id)).collect();
            event.marks.insert("title", vec![event.sessions[0].title.clone()]);
            event.marks.insert("presenter", event.sessions[0].presenters.clone());
            entries.push(event);
        }
    }
    for line in &file.stray_lines {
        entries.push(Entry {
            line: *line,
            text: lines.between(*line, line + 1),
            ..Entry::default()
        });
    }
    entries.sort_by_key(|entry| entry.line);
    for entry in entries {
        source.urls.extend(entry.sessions.iter().map(|session| session.url.clone()));
        source.sessions = source.urls.len();
        source.entries.push(Entry { file: file.name.to_string(), ..entry });
    }
}

fn entries_of(account: &Account, run: &Run, dossier: &Dossier, lines: &Lines) -> Vec<Entry> {
    let mut entries = Vec::new();
    let talks: Vec<&[EntryAccount]> = account.entries.chunk_by(|a, b| a.line == b.line).collect();
    for (at, own) in talks.iter().enumerate() {
        let first = &own[0];
        let next = talks.get(at + 1).map_or(usize::MAX, |next| next[0].line);
        let found = first.source.as_ref().map(|source| &source.entry);
        let is_row = account.shape == Shape::Table && found.is_none();
        let mut text =
            lines.of_entry(found, first.line, if is_row { first.line + 1 } else { next });
        if account.shape.is_file_each() {
            text = format!("{}\n{text}", account.place.file);
        }
        let mut marks: BTreeMap<&str, Vec<String>> = BTreeMap::new();
        for EntryAccount { date, agenda, .. } in *own {
            marks.entry("date").or_default().push(date.clone());
            marks.entry("title").or_default().push(agenda.title.clone());
            marks.entry("presenter").or_default().extend(agenda.presenters.iter().cloned());
            for work in agenda.papers.iter().map(|paper| &paper.work) {
                let ids = [
                    work.url.clone(),
                    work.doi.as_ref().map(ToString::to_string),
                    work.arxiv.as_ref().map(ToString::to_string),
                ];
                marks
                    .entry("paper")
                    .or_default()
                    .extend(ids.into_iter().flatten().chain([work.title.plain().to_owned()]));
            }
        }
        let ids = if account.verdict.is_ok() { dossier.sessions.get(&first.line) } else { None };
        let mut ids = ids.cloned().unwrap_or_default();
        ids.dedup();
        entries.push(Entry {
            line: first.line,
            text,
            marks,
            date: first.day.date().map(|day| day.to_string()),
            reasons: if ids.is_empty() { String::new() } else { words::roles(first) },
            sessions: ids.into_iter().map(|id| made(run, id)).collect(),
            ..Entry::default()
        });
    }
    entries
}

fn made(run: &Run, id: SessionId) -> Made {
    let catalog = &run.site.catalog;
    let session = &catalog[id];
    let presenters: Vec<String> =
        catalog.presenter_names(session).into_iter().map(str::to_owned).collect();
    let which = if catalog.sessions_on(session.date).len() > 1 {
        telling_words(run, session)
    } else {
        None
    };
    Made {
        date: session.date.to_string(),
        which,
        time: session
            .start
            .as_ref()
            .map(|start| start.strftime("%H:%M").to_string())
            .unwrap_or_default(),
        status: session.status.name(),
        title: session.title.to_string(),
        presenters,
        papers: session.papers.iter().map(|paper| catalog[*paper].work.label()).collect(),
        room: session.room().unwrap_or_default().to_owned(),
        url: format!("/{}", run.site.urls.sessions[id.0]),
        is_corrected: run
            .site
            .config
            .sessions
            .iter()
            .any(|correction| correction.day() == session.date),
    }
}

/// Words of a session that no other of its day has.
fn telling_words(run: &Run, session: &Session) -> Option<String> {
    let catalog = &run.site.catalog;
    let mut words: Vec<String> = session.identity.id.iter().cloned().collect();
    words.extend(session.papers.first().map(|paper| catalog[*paper].work.label()));
    words.push(session.title.to_string());
    words.extend(catalog.presenter_names(session).into_iter().map(str::to_owned));
    words.push(session.places[0].file.to_string());
    let of_day = catalog.sessions_on(session.date);
    words.into_iter().find(|words| {
        !words.is_empty()
            && of_day.iter().filter(|id| summary::has_words(catalog, &catalog[**id], words)).count()
                <= 1
    })
}

/// What is kept off the site on purpose. What it says is not repeated.
fn withheld(run: &Run, dossiers: &BTreeMap<&str, Dossier>) -> Vec<String> {
    let mut lines = Vec::new();
    for file in &run.uses {
        for role in &file.roles {
            match role {
                Role::Skipped(why) => {
                    lines.push(format!("{}: {}", file.name, words::skipped(*why)))
                }
                Role::Register => lines.push(format!(
                    "{}: Not published: it has a roster, grades or other private matters.",
                    file.name
                )),
                _ => {}
            }
        }
        let Some(dossier) = dossiers.get(&*file.name) else { continue };
        lines.extend(
            files::withheld_lines(dossier).iter().map(|line| format!("{}: {line}", file.name)),
        );
        let taken = dossier.accounts.iter().filter(|account| account.verdict.is_ok());
        let labels = taken
            .flat_map(|account| &account.labels)
            .filter(|(_, meaning)| words::is_left_out(meaning.value));
        let labels = distinct(labels.map(|(label, _)| words::quoted(label)));
        if !labels.is_empty() {
            lines.push(format!(
                "{}: What stands under {} is not published.",
                file.name,
                labels.join(", ")
            ));
        }
    }
    lines
}

/// The pages and the theme of the old site that the new one has nothing of.
pub fn lost(run: &Run) -> Vec<String> {
    let config = &run.site.config;
    let mut lines = Vec::new();
    if config.has_old_generator {
        lines.push(
            "The old generator's theme, and the addresses of pages that are not carried over."
                .to_owned(),
        );
    }
    for file in &run.uses {
        let is_html = is_among(extension(&file.name), "html htm")
            && !old_site::is_machinery(&file.name, config.has_old_generator);
        let is_page =
            file.roles.contains(&Role::Markdown) || is_html && !file.name.starts_with("_includes/");
        let is_session = file.roles.contains(&Role::Schedule(Shape::Post));
        if is_page && !is_session && run.site.url_of_document(&file.name).is_none() {
            let what = if file.has_schedule() {
                "its text outside the schedule"
            } else {
                "the whole page"
            };
            lines.push(format!("{}: {what}.", file.name));
        }
    }
    lines
}
