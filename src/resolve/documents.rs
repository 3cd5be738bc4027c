//! Decides what becomes of each Markdown file, and which linked files are published.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::PaperOf;
use crate::config::Config;
use crate::diagnostic::{Diagnostic, Place};
use crate::model::{Catalog, Document, DocumentId, SECTIONS, Status, Target};
use crate::text::{extend_unique, extension, is_among, links};

pub fn missing_file(place: &Place, path: &str) -> Diagnostic {
    let remedy = "correct the link, or put the file among the site's sources, where it is not \
        ignored or excluded";
    place.says(format!("the linked file `{path}` is not part of the site"), remedy)
}

/// `files` are those that may be linked to: Markdown, and whatever holds no records or schedule.
pub fn add(
    catalog: &mut Catalog,
    documents: Vec<Arc<Document>>,
    paper_of: &PaperOf,
    config: &Config,
    files: &BTreeSet<String>,
    warnings: &mut Vec<Diagnostic>,
) {
    let is_document = |path: &str| {
        documents.iter().any(|document| &*document.place.file == path)
            || is_among(extension(path), "md markdown")
    };
    let home = home_of(&documents, config);
    let mut linked = BTreeSet::new();
    for document in documents.iter().filter(|document| {
        document.is_home && (Some(&document.place) == home || config.has_old_generator)
    }) {
        for address in &document.links {
            linked.extend(
                links::local(&document.place.file, address)
                    .into_iter()
                    .flat_map(|path| links::source_names(&path)),
            );
        }
    }
    for document in &documents {
        // Beside the old site's home page, a README is for those who maintain it.
        let is_passed_over = document.is_home
            && document.content_path.is_none()
            && Some(&document.place) != home
            && config.has_old_generator;
        if !is_passed_over
            && place(catalog, document, linked.contains(&*document.place.file), paper_of, warnings)
        {
            catalog.documents.push(document.clone());
        }
    }
    let mut attachments = BTreeSet::new();
    for document in &catalog.documents {
        for path in
            document.links.iter().filter_map(|address| links::local(&document.place.file, address))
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
        for material in &session.materials {
            if let Target::File(path) = &material.target {
                attachments.insert(path.clone());
            }
        }
    }
    if config.publish.pdfs {
        attachments.extend(catalog.papers.iter().filter_map(|paper| paper.work.local_pdf.clone()));
    }
    catalog.attachments = attachments.intersection(files).cloned().collect();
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

/// Attaches a document as the catalog's next, wherever it belongs. Returns whether it is published.
fn place(
    catalog: &mut Catalog,
    document: &Arc<Document>,
    is_linked_from_home: bool,
    paper_of: &PaperOf,
    warnings: &mut Vec<Diagnostic>,
) -> bool {
    let id = DocumentId(catalog.documents.len());
    let papers = paper_of.all(&document.paper);
    let stem = document.content_path.as_deref().unwrap_or(&document.place.file).to_lowercase();
    let stem = stem.rsplit_once('.').map_or(stem.as_str(), |(stem, _)| stem);
    let folder =
        stem.trim_end_matches("index").trim_end_matches("readme").trim_end_matches(['_', '/']);
    let folder = if document.is_home { "" } else { folder };
    let section = SECTIONS
        .into_iter()
        .filter(|_| document.content_path.is_some())
        .chain([""])
        .find(|section| *section == folder);
    if let Some(section) = section.filter(|section| {
        papers.is_empty() && catalog.intros.iter().all(|(taken, _)| taken != section)
    }) {
        catalog.intros.push((section, id));
        return true;
    }
    // A heading alone makes a page, but not one that is left over from a table or a correction.
    if document.body.is_empty()
        && (document.title.is_none() || document.has_schedule || document.paper.is_some())
    {
        if document.has_schedule {
            catalog.emptied.push(document.clone());
        }
        return false;
    }
    papers.iter().for_each(|paper| catalog.papers[paper.0].notes.push(id));
    let date = document.date.filter(|_| document.content_path.is_some());
    let mut is_note = !papers.is_empty();
    let as_target = Target::File(document.place.file.to_string());
    for session in &mut catalog.sessions {
        let is_linked = session.materials.iter().any(|material| material.target == as_target);
        let is_about = Some(session.date) == date && session.status != Status::Break;
        if is_linked || is_about {
            extend_unique(&mut session.notes, [id]);
            is_note = true;
        }
    }
    if is_note || document.content_path.is_none() && !is_linked_from_home {
        return is_note;
    }
    if let Some(date) = date.filter(|_| document.title.is_none()) {
        let remedy = "correct `date`, or give the page a `title` if it is no session's note";
        warnings.push(document.place.says(
            format!("there is no session on {date}, so this note is a page of its own"),
            remedy,
        ));
    }
    catalog.pages.push(id);
    true
}
