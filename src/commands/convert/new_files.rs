//! The table and the notes that `convert` writes, under names that are free.

use std::collections::BTreeSet;

use crate::cli::TableFormat;
use crate::diagnostic::{Diagnostic, Outcome, Place};
use crate::edit::history::{self, Row};
use crate::edit::notes;
use crate::host::location::Location;
use crate::model::{Extent, Session, SessionId, Suggestion};
use crate::pipeline::Run;
use crate::read::{Options, is_remote};
use crate::text::fold;

pub struct NewFiles {
    /// The table's, from the site's root.
    pub name: String,
    format: TableFormat,
    /// One for each of the first rows.
    pub sessions: Vec<SessionId>,
    rows: Vec<Row>,
    /// Each with its name.
    notes: Vec<(String, String)>,
}

impl NewFiles {
    pub fn new(run: &Run, location: &Location, format: TableFormat) -> Outcome<Self> {
        let (catalog, config) = (&run.site.catalog, &run.site.config);
        let sessions: Vec<SessionId> =
            catalog.session_ids().filter(|id| !is_followed(&catalog[*id])).collect();
        if sessions.is_empty() {
            let remedy =
                "see what was read with `paperclub explain`, and mend it with `paperclub correct`";
            return Err(Diagnostic::new("there is no session to convert", remedy));
        }
        if let Some([only]) = config.schedules.as_deref()
            && only.exact
        {
            return Err(Place::file(only.path.text.as_str()).says(
                "the sessions are in this table already",
                "edit it, or use `add` and `plan`",
            ));
        }
        let home =
            location.home_of_new_files(config)?.join("").to_string_lossy().replace('\\', "/");
        let ending = if format == TableFormat::Csv { ".csv" } else { ".md" };
        let name = free_name(location, &home, ["schedule", "sessions", "all-sessions"], ending);
        // Notes would not be read from a folder that the old site's settings leave out.
        let is_excluded =
            Options::new(config, run.site.today).was_excluded(&format!("{home}notes/a.md"));
        let folder = if is_excluded {
            free_name(location, &home, ["session-notes"], "")
        } else {
            free_name(location, &home, ["notes", "session-notes"], "")
        };
        let mut files = Self { name, format, sessions, rows: Vec::new(), notes: Vec::new() };
        for id in files.sessions.clone() {
            let session = &catalog[id];
            let slug = run.site.urls.sessions[id.0]
                .trim_end_matches('/')
                .rsplit('/')
                .next()
                .unwrap_or_default();
            let mut row = Row::of_session(catalog, session, &files.name, &config.zone());
            // Rows of one day could else be taken for one session.
            if catalog.sessions.iter().filter(|other| other.date == session.date).nth(1).is_some() {
                row.add("Id", slug, None);
            }
            files.add_notes(run, session, &format!("{folder}/{slug}"), &mut row);
            files.rows.push(row);
        }
        Ok(files)
    }

    /// Notes that stood with the entry get a file, whose name starts with `stem`. The row links to all.
    fn add_notes(&mut self, run: &Run, session: &Session, stem: &str, row: &mut Row) {
        let mut count = 0;
        for note in session.notes.iter().map(|id| &run.site.catalog[*id]) {
            // A note under content/ finds its session by its date, and its old address leads there.
            let is_tied = note.extent == Extent::File
                && note.note_key().is_some_and(|key| session.identity.notes.contains(&key));
            let is_remark = session
                .remarks
                .iter()
                .any(|remark| fold::compact(remark) == fold::compact(&note.body));
            if is_tied
                || note.title.is_none()
                    && (is_remark && note.links.is_empty() || note.body.trim().is_empty())
            {
                continue;
            }
            let mut file = note.place.file.clone();
            if note.extent != Extent::File {
                count += 1;
                let name = if count == 1 {
                    format!("{stem}.md")
                } else {
                    format!("{stem}-part{count}.md")
                };
                file = name.as_str().into();
                self.notes.push((name, notes::text(note, &file)));
            }
            row.add("Notes", "notes", Some(notes::address(&file, &self.name)));
        }
    }

    /// Adds a row for each suggestion that stood in the old schedule. Returns whether there is any.
    pub fn add_lost_suggestions(&mut self, before: &Run, after: &Run) -> bool {
        let kept: BTreeSet<String> = after
            .site
            .catalog
            .suggestions
            .iter()
            .map(|suggestion| subject_of(after, suggestion))
            .collect();
        for suggestion in &before.site.catalog.suggestions {
            if !kept.contains(&subject_of(before, suggestion)) {
                self.rows.push(Row::of_suggestion(&before.site.catalog, suggestion, &self.name));
            }
        }
        self.rows.len() > self.sessions.len()
    }

    /// The labels of the columns that are only shown.
    pub fn shown_headers(&self) -> Vec<&str> {
        history::headers(&self.rows).1
    }

    /// The line of the table at which a row stands.
    pub fn line_of(&self, row: usize) -> usize {
        row + if self.format == TableFormat::Csv { 2 } else { 3 }
    }

    /// Each file's name and text, the table first.
    pub fn texts(&self) -> Vec<(String, String)> {
        let (usual, shown) = history::headers(&self.rows);
        let headers = [usual, shown].concat();
        let table = match self.format {
            TableFormat::Markdown => history::markdown(&headers, &self.rows),
            TableFormat::Csv => history::csv(&headers, &self.rows),
        };
        let mut texts = vec![(self.name.clone(), table)];
        texts.extend(self.notes.iter().cloned());
        texts
    }
}

/// What comes from a `[[remote]]` alone goes on coming from there.
pub fn is_followed(session: &Session) -> bool {
    session.places.iter().all(|place| is_remote(&place.file))
}

fn subject_of(run: &Run, suggestion: &Suggestion) -> String {
    let papers = suggestion.papers.iter().map(|id| run.site.catalog[*id].work.label());
    papers.chain([suggestion.title.to_string()]).next().unwrap_or_default()
}

/// The first of some names in the folder `home` that nothing has, or else the last with a number.
fn free_name<const N: usize>(
    location: &Location,
    home: &str,
    stems: [&str; N],
    ending: &str,
) -> String {
    let entries = crate::host::disk::entries_of(&location.root.join(home));
    // Some file systems do not tell Schedule.md from schedule.md, and schedule.html would seem to be made from it.
    let taken: BTreeSet<String> = entries
        .iter()
        .filter_map(|entry| Some(entry.path().file_stem()?.to_string_lossy().to_lowercase()))
        .collect();
    let numbered = (2..).map(|number| format!("{}-{number}", stems[N - 1]));
    let stem =
        stems.into_iter().map(str::to_owned).chain(numbered).find(|stem| !taken.contains(stem));
    format!("{home}{}{ending}", stem.unwrap_or_default())
}
