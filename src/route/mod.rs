//! The only maker of URLs. All are relative to the site's root, and those of pages end in a slash.

mod allocate;
mod events;
mod files;
mod identity;
mod kinds;
mod letters;
mod links;
mod lock;
mod lock_lines;
mod matching;
mod migration;
mod page;
mod remember;
mod sessions;
mod site_map;
mod slugs;
mod urls;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use jiff::civil::Date;

pub use letters::{LetterPage, Letters, alphabet};
pub use links::cited_paper;
pub use lock::{FILE as LOCK_FILE, Lock, with_keys_of};
pub use page::{Page, View};
pub use remember::lock_text;
pub use site_map::{
    Layout, PAPERS_PER_PAGE, PER_INDEX_PAGE, SESSIONS_PER_PAGE, SITEMAP_URLS, SiteMap,
};
pub use urls::Urls;

use crate::diagnostic::Diagnostic;
use crate::memo::Memo;
use crate::model::{Catalog, Moves, SessionId};
use crate::text::fold;
use allocate::{Allocation, allocate};
use kinds::{Papers, People, Presenters, Topics, Venues};
use lock::day_in;
use sessions::Sessions;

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

/// `title` sets this site's event ids apart from other sites'. A preview has a `trail`, which
/// knows where its sessions have been since the lock was written, and is brought up to date.
pub fn assign(
    catalog: &Catalog,
    lock: &Lock,
    title: &str,
    layout: &Layout,
    memory: &mut Memory,
    trail: Option<&mut Arc<Lock>>,
) -> Routing {
    let (papers, people) = memory.get((catalog.outline, lock.digest), |_| {
        let papers = allocate(&Papers(catalog), lock);
        let people = allocate(&People(catalog, &papers.urls), lock);
        (papers, people)
    });
    let kind = Sessions { catalog, today: layout.today };
    let mut sessions = allocate(&kind, lock);
    let events = events::assign(&kind, &sessions, lock, title);
    if let Some(trail) = trail {
        let followed = allocate(&kind, trail);
        *trail = Arc::new(remember::trail(&kind, &followed, trail));
        sessions.urls = followed.urls;
        sessions.redirects = followed.redirects;
    }
    let mut redirects = Vec::new();
    let mut claimed = Vec::new();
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
        pages: files::pages(catalog, &mut taken),
        attachments: files::attachments(catalog, layout),
        events,
        feed_id: lock.feed_id.unwrap_or_else(|| fold::stable_hash(title)),
        redirects,
        ..Urls::default()
    };
    files::redirect_absorbed(catalog, &mut urls, &mut taken);
    files::redirect_old_pages(catalog, &mut urls, &taken);
    files::add_terms(catalog, &mut urls);
    urls.links = links::urls(SiteMap { catalog, urls: &urls, layout });
    urls.cited_by_slug = links::cited_by_slug(catalog, &urls);
    Routing { warnings: links::warnings(catalog, &urls), urls, claimed }
}

/// Where the sessions that the lock remembers are now.
pub fn moves(catalog: &Catalog, lock: &Lock, today: Date) -> Moves {
    let allocation = allocate(&Sessions { catalog, today }, lock);
    let mut moves = Moves::default();
    for (session, entry) in catalog.session_ids().zip(allocation.entries) {
        for note in entry.map(|at| lock.entries[at].notes()).unwrap_or_default() {
            moves.of_note.entry(note).or_insert(session);
        }
    }
    let claimed: BTreeSet<&usize> = allocation.claimed.iter().collect();
    for (at, entry) in lock.entries.iter().enumerate() {
        if !claimed.contains(&at)
            && let Some(day) = day_in(entry.url())
        {
            moves.of_gone.extend(entry.notes().into_iter().map(|note| (note, day)));
        }
    }
    let positions: BTreeMap<&String, SessionId> =
        allocation.urls.iter().zip(catalog.session_ids()).collect();
    for (old, new) in &allocation.redirects {
        if let (Some(day), Some(at)) = (day_in(old), positions.get(new)) {
            moves.of_day.insert(day, *at);
        }
    }
    moves
}
