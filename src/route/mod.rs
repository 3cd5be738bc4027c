//! The only maker of URLs. All are relative to the site's root, and those of pages end in a slash.

mod allocate;
mod events;
mod kinds;
mod lock;

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;

pub use lock::{FILE as LOCK_FILE, Lock};

use crate::model::{Catalog, DocumentId, Event, SECTIONS, Urls};
use crate::text::fold;
use allocate::{Allocation, Kind, allocate, safe_slug};
use kinds::{Papers, People, Presenters, Sessions, Topics, Venues};

/// The URLs of a catalog, with what is needed to write the next lock file.
pub struct Routing {
    pub urls: Urls,
    /// The entries of the old lock that now belong to an item.
    pub claimed: Vec<usize>,
}

/// `title` sets this site's event ids apart from other sites'.
pub fn assign(catalog: &Catalog, lock: &Lock, title: &str, today: Date) -> Routing {
    let papers = allocate(&Papers(catalog), lock);
    let people = allocate(&People(catalog, &papers.urls), lock);
    let sessions = allocate(&Sessions(catalog), lock);
    let events = events::assign(catalog, &sessions, lock, title, today);
    let (mut redirects, mut claimed) = (Vec::new(), Vec::new());
    let mut take = |mut allocation: Allocation| {
        redirects.append(&mut allocation.redirects);
        claimed.append(&mut allocation.claimed);
        allocation.urls
    };
    let urls = Urls {
        papers: take(papers),
        people: take(people),
        venues: take(allocate(&Venues(catalog), lock)),
        topics: take(allocate(&Topics(catalog), lock)),
        sessions: take(sessions),
        presenters: take(allocate(&Presenters(catalog), lock)),
        pages: pages(catalog),
        attachments: attachments(catalog),
        events,
        redirects,
    };
    Routing { urls, claimed }
}

/// The lock file that remembers these URLs.
pub fn lock_text(catalog: &Catalog, urls: &Urls, old: &Lock, claimed: &[usize]) -> String {
    let mut lines = Vec::new();
    let mut add = |kind: &dyn Kind, urls: &[String], events: &[Event]| {
        for (item, url) in urls.iter().enumerate() {
            lines.push(lock::line(url, kind, item, events.get(item)));
        }
    };
    add(&Papers(catalog), &urls.papers, &[]);
    add(&People(catalog, &urls.papers), &urls.people, &[]);
    add(&Venues(catalog), &urls.venues, &[]);
    add(&Topics(catalog), &urls.topics, &[]);
    add(&Sessions(catalog), &urls.sessions, &urls.events);
    add(&Presenters(catalog), &urls.presenters, &[]);
    old.rewritten(lines, &urls.redirects, claimed)
}

fn pages(catalog: &Catalog) -> BTreeMap<DocumentId, String> {
    let mut taken = BTreeSet::new();
    let url = |id: &DocumentId| {
        let path = catalog[*id].content_path.as_deref().unwrap_or_default();
        let mut parts: Vec<String> = path
            .rsplit_once('.')
            .map_or(path, |(stem, _)| stem)
            .split('/')
            .map(|part| safe_slug(fold::slug(part), part))
            .collect();
        if parts.len() > 1 {
            parts.pop_if(|last| last == "index" || last == "readme");
        }
        if SECTIONS.iter().chain(&["files", "search"]).any(|section| *section == parts[0]) {
            parts.insert(0, "pages".to_owned());
        }
        (*id, unclaimed(&mut taken, &parts.join("/"), "/", path))
    };
    catalog.pages.iter().map(url).collect()
}

/// Names are made safe for URLs, and for file systems that ignore case.
fn attachments(catalog: &Catalog) -> BTreeMap<String, String> {
    let mut taken = BTreeSet::new();
    let url = |path: &String| {
        let name = path.strip_prefix("content/").unwrap_or(path);
        let (stem, extension) = name
            .rsplit_once('.')
            .filter(|(_, extension)| !extension.contains('/'))
            .unwrap_or((name, "bin"));
        let parts: Vec<String> =
            stem.split('/').map(|part| safe_slug(fold::slug(part), part)).collect();
        let ending = format!(".{}", safe_slug(fold::slug(extension), extension));
        (path.clone(), unclaimed(&mut taken, &format!("files/{}", parts.join("/")), &ending, path))
    };
    catalog.attachments.iter().map(url).collect()
}

fn unclaimed(taken: &mut BTreeSet<String>, stem: &str, ending: &str, identity: &str) -> String {
    let plain = format!("{stem}{ending}");
    if taken.insert(plain.clone()) {
        plain
    } else {
        format!("{stem}-{:08x}{ending}", fold::stable_hash(identity) >> 32)
    }
}
