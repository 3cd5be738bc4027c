//! The only maker of URLs. All are relative to the site's root, and those of pages end in a slash.

mod allocate;
mod events;
mod kinds;
mod lock;

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;

pub use lock::{CONTENT_MARK, FILE as LOCK_FILE, FOLDER_MARK, Lock};

use crate::ident::SitePath;
use crate::model::{Catalog, Document, DocumentId, Event, Moves, SECTIONS, SessionId, Urls};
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
    let mut taken = BTreeSet::new();
    let mut urls = Urls {
        papers: take(papers),
        people: take(people),
        venues: take(allocate(&Venues(catalog), lock)),
        topics: take(allocate(&Topics(catalog), lock)),
        sessions: take(sessions),
        presenters: take(allocate(&Presenters(catalog), lock)),
        pages: pages(catalog, &mut taken),
        attachments: attachments(catalog),
        events,
        feed_id: lock.feed_id.unwrap_or_else(|| fold::stable_hash(title)),
        redirects,
    };
    redirect_former_names(catalog, &mut urls);
    for (post, session) in catalog.posts.iter().filter(|(post, _)| post.content_path.is_some()) {
        urls.redirects.push((page_url(post, &mut taken), urls.sessions[session.0].clone()));
    }
    for page in
        catalog.emptied.iter().filter(|page| page.content_path.is_some() && page.has_prose_schedule)
    {
        urls.redirects.push((page_url(page, &mut taken), "schedule/".to_owned()));
    }
    Routing { urls, claimed }
}

/// Where the sessions that the lock remembers are now.
pub fn moves(catalog: &Catalog, lock: &Lock) -> Moves {
    let allocation = allocate(&Sessions(catalog), lock);
    let mut moves = Moves::default();
    for (session, entry) in catalog.session_ids().zip(allocation.entries) {
        for note in entry.map(|at| lock.entries[at].notes()).unwrap_or_default() {
            moves.of_note.insert(note, session);
        }
    }
    for (old, new) in &allocation.redirects {
        let day = old["sessions/".len()..].get(..10).and_then(|day| day.parse().ok());
        if let (Some(day), Some(at)) = (day, allocation.urls.iter().position(|url| url == new)) {
            moves.of_day.insert(day, SessionId(at));
        }
    }
    moves
}

/// "Dr. Ida Marn" or "NIPS" may have had a page, also on a site without a lock file.
fn redirect_former_names(catalog: &Catalog, urls: &mut Urls) {
    let mut former: Vec<(&str, &[String], &String)> = Vec::new();
    for (presenter, url) in catalog.presenters.iter().zip(&urls.presenters) {
        former.push(("presenters", &presenter.former_names, url));
    }
    for (venue, url) in catalog.venues.iter().zip(&urls.venues) {
        former.push(("venues", &venue.former_names, url));
    }
    for (topic, url) in catalog.topics.iter().zip(&urls.topics) {
        former.push(("topics", &topic.former_names, url));
    }
    let mut taken: BTreeSet<String> = former.iter().map(|(.., url)| (*url).clone()).collect();
    taken.extend(urls.redirects.iter().map(|(old, _)| old.clone()));
    for (folder, names, url) in former {
        for name in names {
            let old = format!("{folder}/{}/", safe_slug(fold::slug(name), name));
            if taken.insert(old.clone()) {
                urls.redirects.push((old, url.clone()));
            }
        }
    }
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
    // A page's URL comes from its path, so the lock need not remember where it leads now.
    let mut redirects = urls.redirects.clone();
    redirects.retain(|(old, _)| {
        old.split_once('/').is_some_and(|(folder, _)| SECTIONS.contains(&folder))
    });
    old.rewritten(lines, &redirects, claimed, urls.feed_id)
}

/// The pages under `content/` choose first.
fn pages(catalog: &Catalog, taken: &mut BTreeSet<String>) -> BTreeMap<DocumentId, String> {
    let mut ids = catalog.pages.clone();
    ids.sort_by_key(|id| catalog[*id].content_path.is_none());
    ids.into_iter().map(|id| (id, page_url(&catalog[id], taken))).collect()
}

fn page_url(document: &Document, taken: &mut BTreeSet<String>) -> String {
    let path = document.content_path.as_deref().unwrap_or(&document.place.file);
    let stem = path.rsplit_once('.').map_or(path, |(stem, _)| stem);
    let mut parts: Vec<String> =
        stem.split('/').map(|part| safe_slug(fold::slug(part), part)).collect();
    if parts.len() > 1 {
        parts.pop_if(|last| last == "index" || last == "readme");
    }
    if SECTIONS.iter().chain(&["files", "search"]).any(|section| *section == parts[0]) {
        parts.insert(0, "pages".to_owned());
    }
    unclaimed(taken, &parts.join("/"), "/", path)
}

/// Names are made safe for URLs, and for file systems that ignore case.
fn attachments(catalog: &Catalog) -> BTreeMap<SitePath, String> {
    let mut taken = BTreeSet::new();
    let url = |path: &SitePath| {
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
