//! The papers of a reading list that `plan` lays over a term.

use std::collections::VecDeque;

use crate::diagnostic::{Diagnostic, Outcome};
use crate::model::{ListId, Status, Work};
use crate::render::Site;
use crate::text::{fold, stem};

/// Those that no session has read or will read, in the list's order.
pub fn unread<'a>(site: &'a Site, name: &str) -> Outcome<VecDeque<&'a Work>> {
    let catalog = &site.catalog;
    let mut papers = VecDeque::new();
    for paper in catalog[find(site, name)?].papers.iter().map(|id| &catalog[*id]) {
        if paper.sessions.iter().all(|id| catalog[*id].status != Status::Scheduled) {
            papers.push_back(&*paper.work);
        }
    }
    Ok(papers)
}

/// By its file's name or path, by its URL, or by its title.
fn find(site: &Site, name: &str) -> Outcome<ListId> {
    let wanted = fold::compact(name);
    let mut files = Vec::new();
    let mut found = Vec::new();
    for id in site.catalog.list_ids() {
        if is_called(site, id, &wanted) {
            found.push(id);
        }
        files.push(file_of(site, id));
    }
    let cause = match found[..] {
        [only] => return Ok(only),
        [] => format!("there is no reading list `{name}`"),
        _ => format!("`{name}` fits several reading lists"),
    };
    if files.is_empty() {
        return Err(Diagnostic::new(
            cause,
            "write one in content/lists/, with a paper in each item",
        ));
    }
    Err(Diagnostic::new(cause, format!("name one of these: {}", files.join(", "))))
}

/// Whether one of a list's names is `wanted`, which is in compact form.
fn is_called(site: &Site, list: ListId, wanted: &str) -> bool {
    let file = file_of(site, list);
    let file_name = file.rsplit('/').next().unwrap_or_default();
    let stem = stem(file_name);
    let url = &*site.urls.pages[&site.catalog[list].document];
    // The URL ends in a slash.
    let last_part = url.rsplit('/').nth(1).unwrap_or_default();
    let names = [file, file_name, stem, url, last_part, &site.title_of_list(list)];
    names.iter().any(|name| fold::compact(name) == wanted)
}

fn file_of(site: &Site, list: ListId) -> &str {
    let document = site.catalog[list].document;
    &site.catalog[document].place.file
}
