//! Decides what becomes of each Markdown file, and which linked files are published.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use jiff::civil::Date;

use super::dated_notes;
use super::hidden::Hidden;
use super::paper_of::PaperOf;
use super::public::Gate;
use crate::config::Config;
use crate::diagnostic::{Diagnostic, Place};
use crate::ident::{SitePath, is_notebook};
use crate::model::{
    Catalog, Document, DocumentId, Extent, Moves, SECTIONS, SessionId, Target, Withheld, dated_key,
};
use crate::privacy::files::is_meant_for_meeting;
use crate::privacy::{Kind, Secret};
use crate::text::{extend_unique, extension, is_among, pattern, stem};

pub fn missing_file(place: &Place, path: &str) -> Diagnostic {
    let remedy = "correct the link, or put the file among the site's sources, where it is not \
        ignored, excluded or private";
    place.says(format!("the linked file `{path}` is not part of the site"), remedy)
}

/// What documents are placed by.
pub struct Surroundings<'a> {
    pub paper_of: &'a PaperOf,
    pub config: &'a Config,
    /// Those that may be linked to: Markdown, and whatever holds no records or schedule.
    pub files: &'a BTreeSet<SitePath>,
    pub hidden: &'a Hidden,
    pub moves: Moves,
}

impl Surroundings<'_> {
    /// Whether a file with this `day` is a hidden talk's. That talk may have moved before it was hidden.
    pub fn is_of_hidden_talk(
        &self,
        path: &SitePath,
        title: &str,
        day: Date,
        catalog: &Catalog,
    ) -> bool {
        let last_day = self.moves.of_gone.get(&dated_key(path, day)).copied();
        self.hidden.has_file(day, path, title, catalog)
            || last_day.is_some_and(|day| self.hidden.has_file(day, path, title, catalog))
    }
}

pub fn add(
    catalog: &mut Catalog,
    documents: Vec<Arc<Document>>,
    surroundings: &Surroundings,
    gate: &mut Gate,
    warnings: &mut Vec<Diagnostic>,
) {
    let Surroundings { config, files, .. } = surroundings;
    let names: BTreeSet<&str> = documents.iter().map(|document| &*document.place.file).collect();
    let linking = sessions_by_linked_file(catalog);
    let home = home_of(&documents, config);
    let linked = linked_from_home(&documents, home, config, gate);
    for document in &documents {
        if document.extent == Extent::Post {
            let session = dated_notes::session_of(catalog, document, &surroundings.moves);
            catalog.posts.extend(session.map(|session| (document.clone(), session)));
            continue;
        }
        // Beside the old site's home page, a README is for those who maintain it.
        let is_other_home = document.is_home && Some(&document.place) != home;
        if is_other_home && document.content_path.is_none() && config.has_old_generator {
            continue;
        }
        let is_linked = linked.contains(&*document.place.file) || document.is_in_menu;
        let sessions = linking.get(&document.place.file).map_or(&[][..], Vec::as_slice);
        if sessions.is_empty() && !is_linked && is_of_hidden_talk(document, catalog, surroundings) {
            let place = Place::file(document.place.file.clone());
            gate.withheld.insert(Withheld { place, what: Secret::OfHiddenTalk });
        } else if let Some(kind) =
            place(catalog, document, is_linked, sessions, surroundings, warnings)
        {
            catalog.documents.push(gate.document(document, kind));
        }
    }
    attach_files(catalog, &names, files, config);
}

/// Only a dated note can be, since nothing else joins a session by its day.
fn is_of_hidden_talk(document: &Document, catalog: &Catalog, surroundings: &Surroundings) -> bool {
    let (Some(day), Some(_)) = (document.date, document.note_key()) else { return false };
    let title = document.title.as_deref().unwrap_or_default();
    surroundings.is_of_hidden_talk(&document.place.file, title, day, catalog)
}

/// The files that the links of a home page may mean.
fn linked_from_home(
    documents: &[Arc<Document>],
    home: Option<&Place>,
    config: &Config,
    gate: &mut Gate,
) -> BTreeSet<SitePath> {
    let mut linked = BTreeSet::new();
    for document in documents {
        if document.is_home && (Some(&document.place) == home || config.has_old_generator) {
            let document = gate.document(document, kind_of_page(document));
            for path in
                document.links.iter().filter_map(|address| document.place.file.linked(address))
            {
                linked.extend(path.source_names());
            }
        }
    }
    linked
}

/// Publishes the linked files that are not documents, whose paths are `names`.
fn attach_files(
    catalog: &mut Catalog,
    names: &BTreeSet<&str>,
    files: &BTreeSet<SitePath>,
    config: &Config,
) {
    // A notebook is worth having as a file too.
    let is_document = |path: &str| {
        names.contains(path) && !is_notebook(path) || is_among(extension(path), "md markdown")
    };
    let mut attachments = BTreeSet::new();
    for document in &catalog.documents {
        for path in document.links.iter().filter_map(|address| document.place.file.linked(address))
        {
            // A README links to code and to papers' PDFs, which were not written for the site.
            let is_wanted = document.content_path.is_some()
                || is_among(extension(&path), "png jpg jpeg gif svg webp avif ppt pptx key odp")
                || config.publish.pdfs && is_among(extension(&path), "pdf");
            if is_wanted && !is_document(&path) {
                attachments.insert(path);
            }
        }
    }
    for session in &mut catalog.sessions {
        session.materials.retain(|material| match &material.target {
            Target::Web(_) => true,
            Target::File(path) => files.contains(path) && !is_document(path),
        });
        session.photo = session.photo.take().filter(|path| files.contains(path));
        attachments.extend(session.photo.clone());
        for material in &session.materials {
            if let Target::File(path) = &material.target {
                attachments.insert(path.clone());
            }
        }
    }
    attachments.extend(config.old_logo.clone());
    if config.publish.pdfs {
        attachments.extend(catalog.papers.iter().filter_map(|paper| paper.work.local_pdf.clone()));
    }
    catalog.attachments = attachments.intersection(files).cloned().collect();
}

/// For each file among the materials of sessions, those sessions.
fn sessions_by_linked_file(catalog: &Catalog) -> BTreeMap<SitePath, Vec<SessionId>> {
    let mut linking: BTreeMap<SitePath, Vec<SessionId>> = BTreeMap::new();
    for id in catalog.session_ids() {
        for material in &catalog[id].materials {
            if let Target::File(path) = &material.target {
                let sessions = linking.entry(path.clone()).or_default();
                if sessions.last() != Some(&id) {
                    sessions.push(id);
                }
            }
        }
    }
    linking
}

/// The file that opens the home page: the README, unless another generator's site has an index.
fn home_of<'a>(documents: &'a [Arc<Document>], config: &Config) -> Option<&'a Place> {
    let homes: Vec<&Arc<Document>> =
        documents.iter().filter(|document| document.is_home && document.paper.is_none()).collect();
    let index = homes.iter().find(|home| {
        config.has_old_generator
            && !home.place.file.to_lowercase().starts_with("readme.")
            && (!home.body.is_empty() || home.has_schedule)
    });
    index.or(homes.first()).map(|home| &home.place)
}

/// Attaches a document as the catalog's next, wherever it belongs. Returns what it is published
/// as, if it is.
fn place(
    catalog: &mut Catalog,
    document: &Arc<Document>,
    is_linked_from_home: bool,
    linking_sessions: &[SessionId],
    surroundings: &Surroundings,
    warnings: &mut Vec<Diagnostic>,
) -> Option<Kind> {
    let id = DocumentId(catalog.documents.len());
    let papers = surroundings.paper_of.all(&document.paper);
    if let Some(section) = section_of(document)
        && !document.is_notebook()
        && papers.is_empty()
        && catalog.intros.iter().all(|(taken, _)| *taken != section)
    {
        catalog.intros.push((section, id));
        return Some(kind_of_page(document));
    }
    // A heading alone makes a page, but not one that is left over from a table or a correction.
    if document.body.is_empty()
        && document.list_body.is_none()
        && (document.title.is_none() || document.has_schedule || document.paper.is_some())
    {
        if document.has_schedule {
            catalog.emptied.push(document.clone());
        }
        return None;
    }
    for paper in &papers {
        catalog.papers[paper.0].notes.push(id);
    }
    let mut is_note = !papers.is_empty() || !linking_sessions.is_empty();
    for session in linking_sessions {
        catalog.sessions[session.0].notes.push(id);
    }
    // A link or a paper says more of where a note belongs than a date in its name does.
    let is_stray = document.is_notebook() && !is_meant_for_meeting(&document.place.file);
    if !(is_stray || is_note && document.is_dated_by_name)
        && let Some(at) = dated_notes::session_of(catalog, document, &surroundings.moves)
    {
        let session = &mut catalog.sessions[at.0];
        extend_unique(&mut session.notes, [id]);
        session.identity.notes.extend(dated_notes::keys(document));
        if document.is_dated_by_name && !document.is_notebook() {
            catalog.posts.push((document.clone(), at));
        }
        if document.is_notebook() && !is_note {
            catalog.unlinked_slides.published.push(document.place.file.clone());
        }
        is_note = true;
    }
    let is_page = document.content_path.is_some() || is_linked_from_home || document.is_among_lists;
    if is_note || !is_page || document.is_notebook() {
        return is_note.then_some(Kind::Notes);
    }
    if let Some(date) = document.date
        && is_meant_as_note(document)
    {
        let remedy = "correct its date; if it is not a note on a session, give it a `title` and keep it out of the notes' folder";
        warnings.push(document.place.says(
            format!("there is no session on {date}, so this note is a page of its own"),
            remedy,
        ));
    }
    catalog.pages.push(id);
    let is_note_by_name = document.is_dated_by_name || is_among_notes(document);
    Some(if is_note_by_name { Kind::Notes } else { kind_of_page(document) })
}

/// Only a page under `content/` that holds no schedule was written for this site.
fn kind_of_page(document: &Document) -> Kind {
    if document.content_path.is_some() && !document.has_schedule {
        Kind::HandWritten
    } else {
        Kind::Page
    }
}

/// The built-in page that a document could open, by its folder: "" is the home page.
fn section_of(document: &Document) -> Option<&'static str> {
    let path = document.content_path.as_deref().unwrap_or(&document.place.file).to_lowercase();
    let stem = stem(&path);
    let folder =
        stem.trim_end_matches("index").trim_end_matches("readme").trim_end_matches(['_', '/']);
    if document.is_home || folder.is_empty() {
        return Some("");
    }
    // The sessions have no page that lists them, besides the schedule.
    if document.content_path.is_none() || folder == "sessions" {
        return None;
    }
    SECTIONS.into_iter().find(|section| *section == folder)
}

/// A dated page with a title may be a post, unless it lies among the notes.
fn is_meant_as_note(document: &Document) -> bool {
    document.content_path.is_some()
        && (document.title.is_none() && !document.is_dated_by_name || is_among_notes(document))
}

fn is_among_notes(document: &Document) -> bool {
    let folder = pattern!(r"(?i)(?:^|/)[^/]*(?:notes|minutes|summaries|protokolle)/|minutes\.\w+$");
    folder.is_match(&document.place.file)
}
