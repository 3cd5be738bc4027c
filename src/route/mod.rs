//! The only maker of URLs. All are relative to the site's root, and those of pages end in a slash.

mod allocate;
mod events;
mod kinds;
mod letters;
mod links;
mod lock;
mod page;
mod remember;
mod site_map;
mod urls;

use std::collections::{BTreeMap, BTreeSet};

pub use letters::{LetterPage, Letters, alphabet};
pub use links::cited_paper;
pub use lock::{CONTENT_MARK, FILE as LOCK_FILE, FOLDER_MARK, Lock};
pub use page::{Page, View};
pub use remember::lock_text;
pub use site_map::{
    Layout, PAPERS_PER_PAGE, PER_INDEX_PAGE, SESSIONS_PER_PAGE, SITEMAP_URLS, SiteMap,
};
pub use urls::Urls;

use crate::diagnostic::Diagnostic;
use crate::ident::SitePath;
use crate::memo::Memo;
use crate::model::{Catalog, Document, DocumentId, Moves, SECTIONS, SessionId};
use crate::text::fold;
use allocate::{Allocation, allocate, safe_slug};
use kinds::{Papers, People, Presenters, Sessions, Topics, Venues};

/// The URLs of a catalog, with what is needed to write the next lock file.
pub struct Routing {
    pub urls: Urls,
    /// The entries of the old lock that now belong to an item.
    pub claimed: Vec<usize>,
    /// Of links and citations that lead nowhere.
    pub warnings: Vec<Diagnostic>,
}

/// The URLs of the last run's papers and people, by the catalog's outline and the lock's digest.
pub type Memory = Memo<(u64, u64), (Allocation, Allocation)>;

/// `title` sets this site's event ids apart from other sites'.
pub fn assign(
    catalog: &Catalog,
    lock: &Lock,
    title: &str,
    layout: &Layout,
    memory: &mut Memory,
) -> Routing {
    let (papers, people) = memory.get((catalog.outline, lock.digest), |_| {
        let papers = allocate(&Papers(catalog), lock);
        let people = allocate(&People(catalog, &papers.urls), lock);
        (papers, people)
    });
    let sessions = allocate(&Sessions(catalog), lock);
    let events = events::assign(catalog, &sessions, lock, title, layout.today);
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
        ..Urls::default()
    };
    redirect_former_names(catalog, &mut urls);
    for (post, session) in catalog.posts.iter().filter(|(post, _)| post.content_path.is_some()) {
        urls.redirects.push((page_url(post, &mut taken), urls.sessions[session.0].clone()));
    }
    for page in
        catalog.emptied.iter().filter(|page| page.content_path.is_some() && page.has_prose_schedule)
    {
        urls.redirects.push((page_url(page, &mut taken), Urls::section("schedule")));
    }
    urls.links = links::urls(SiteMap { catalog, urls: &urls, layout });
    urls.cited_by_slug = links::cited_by_slug(catalog, &urls);
    Routing { warnings: links::warnings(catalog, &urls), urls, claimed }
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
    let positions: BTreeMap<&String, SessionId> =
        allocation.urls.iter().zip(catalog.session_ids()).collect();
    for (old, new) in &allocation.redirects {
        let day = old["sessions/".len()..].get(..10).and_then(|day| day.parse().ok());
        if let (Some(day), Some(at)) = (day, positions.get(new)) {
            moves.of_day.insert(day, *at);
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
