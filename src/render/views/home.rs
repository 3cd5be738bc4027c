//! The home page.

use std::cmp::Reverse;

use tera::Value;

use super::draft::Draft;
use super::summaries;
use super::values::{fields, list};
use crate::model::{Status, TopicId};
use crate::render::prose;
use crate::render::site::Site;

/// The home page holds this many sessions ahead, and shows the right ones as days pass.
const AHEAD: usize = 60;
/// How many of the past sessions, of the papers and of the topics it lists.
const RECENT: usize = 5;
const PAPERS: usize = 8;
const TOPICS: usize = 16;

pub(super) fn home(page: &mut Draft) {
    let (site, catalog) = (page.site, &page.site.catalog);
    add_sessions(page);
    page.set("papers", summaries::papers(page, catalog.paper_ids().take(PAPERS)));
    page.set("topics", largest_topics(site));
    let pages = list(&site.urls.pages, |(id, url)| {
        fields! { name: site.title_of_document(*id), url: &**url }
    });
    page.set("pages", pages);
    page.set("count_text", site.theme.words.count("paper", catalog.papers.len()));
    page.set("intro_is_long", site.intro_of("").is_some_and(|id| prose::is_long(&catalog[id])));
    page.title.clone_from(&site.config.title);
}

/// The sessions to come, the next that will take place, and the latest that did.
fn add_sessions(page: &mut Draft) {
    let (catalog, today) = (&page.site.catalog, page.site.today);
    let ahead = catalog.session_ids().filter(|id| catalog[*id].date >= today);
    page.set("upcoming", summaries::sessions(page, ahead.take(AHEAD)));
    page.set("next", catalog.upcoming(today).next().map(|id| summaries::session(page, id)));
    let past = catalog.session_ids().rev().filter(|id| catalog[*id].date < today);
    let held = past.filter(|id| catalog[*id].status == Status::Scheduled);
    page.set("recent", summaries::sessions(page, held.take(RECENT)));
}

fn largest_topics(site: &Site) -> Value {
    let catalog = &site.catalog;
    let mut topics: Vec<TopicId> = (0..catalog.topics.len()).map(TopicId).collect();
    topics.sort_by_key(|id| Reverse(catalog[*id].papers.len() + catalog[*id].sessions.len()));
    topics.truncate(TOPICS);
    list(topics, |id| summaries::topic(site, id))
}
