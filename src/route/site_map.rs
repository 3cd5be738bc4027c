//! Which files a site has, and where each is.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use jiff::civil::Date;

use super::letters::{self, LetterPage, Letters};
use super::page::{Page, View};
use super::urls::Urls;
use crate::model::{Catalog, PersonId, PresenterId, SECTIONS, TermId, TopicId, VenueId};

pub const PAPERS_PER_PAGE: usize = 100;
/// Of venues or topics.
pub const PER_INDEX_PAGE: usize = 1_000;
pub const SESSIONS_PER_PAGE: usize = 200;
/// The most URLs that one sitemap may hold.
pub const SITEMAP_URLS: usize = 50_000;

/// What decides which files there are, besides the catalog.
pub struct Layout {
    pub today: Date,
    /// Whether the site knows its own address, without which it has no sitemap.
    pub has_address: bool,
    pub built_in_assets: BTreeSet<String>,
    /// The files in `static/`.
    pub own_assets: BTreeSet<String>,
    pub letters: Letters,
}

/// Lists the files of a site, and finds one by its path.
#[derive(Clone, Copy)]
pub struct SiteMap<'a> {
    pub catalog: &'a Catalog,
    pub urls: &'a Urls,
    pub layout: &'a Layout,
}

impl Layout {
    /// The name under which a file of the site is published, if it lies in `static/`.
    pub fn asset_at<'a>(&self, path: &'a str) -> Option<&'a str> {
        path.strip_prefix("static/").filter(|name| self.own_assets.contains(*name))
    }
}

/// The numbers of a list's pages. An empty list has one.
fn numbers(items: usize, per_page: usize) -> RangeInclusive<usize> {
    1..=items.div_ceil(per_page).max(1)
}

impl<'a> SiteMap<'a> {
    /// All files, each path once. A file in `static/` takes the place of a page.
    pub fn pages(&self) -> Vec<Page> {
        let Layout { own_assets, built_in_assets, .. } = self.layout;
        // The large files come first, so that they are not all that is left for the end.
        let mut pages = self.other_pages();
        pages.extend((1..=self.sitemap_parts()).map(Page::Sitemap));
        for section in SECTIONS {
            pages.extend(self.views_in(section).into_iter().map(Page::Html));
        }
        if !own_assets.is_empty() {
            pages.retain(|page| !own_assets.contains(&self.path(page)));
        }
        pages.extend(built_in_assets.union(own_assets).cloned().map(Page::Asset));
        pages
    }

    /// The file at a path, found without listing the whole site.
    pub fn find(&self, path: &str) -> Option<Page> {
        if self.has_asset(path) {
            return Some(Page::Asset(path.to_owned()));
        }
        let url = path.strip_suffix("index.html").unwrap_or_default();
        for view in self.views_in(url.split('/').next().unwrap_or_default()) {
            if self.url(&view) == url {
                return Some(Page::Html(view));
            }
        }
        let others = if path.starts_with("sitemap-") { self.pages() } else { self.other_pages() };
        others.into_iter().find(|page| self.path(page) == path)
    }

    pub fn has_asset(&self, name: &str) -> bool {
        self.layout.own_assets.contains(name) || self.layout.built_in_assets.contains(name)
    }

    /// The pages of the authors' index. There are none if one page holds all.
    pub fn letters(&self) -> &'a [LetterPage] {
        self.layout.letters.get_or_init(|| letters::pages(self.catalog))
    }

    /// What the sitemap lists.
    pub fn public_views(&self) -> Vec<View> {
        let mut views = Vec::new();
        if self.layout.has_address {
            views.push(View::Home);
            views.extend(self.document_views());
            for section in SECTIONS {
                views.extend(self.views_in(section));
            }
        }
        views
    }

    /// 0 if one file holds all.
    pub fn sitemap_parts(&self) -> usize {
        let parts = self.public_views().len().div_ceil(SITEMAP_URLS);
        if parts > 1 { parts } else { 0 }
    }

    /// The pages in one of the [`SECTIONS`]. None for any other folder.
    fn views_in(&self, section: &str) -> Vec<View> {
        let catalog = self.catalog;
        let mut views = Vec::new();
        match section {
            "papers" => {
                views.extend(numbers(catalog.papers.len(), PAPERS_PER_PAGE).map(View::Papers));
                views.extend(catalog.paper_ids().map(View::Paper));
            }
            "authors" => {
                views.push(View::Authors);
                views.extend((0..catalog.people.len()).map(PersonId).map(View::Author));
                views.extend((0..self.letters().len()).map(View::Letter));
            }
            "venues" => {
                views.extend(numbers(catalog.venues.len(), PER_INDEX_PAGE).map(View::Venues));
                for (id, venue) in catalog.venues.iter().enumerate() {
                    for number in numbers(venue.papers.len(), PAPERS_PER_PAGE) {
                        views.push(View::Venue(VenueId(id), number));
                    }
                }
            }
            "topics" => {
                views.extend(numbers(catalog.topics.len(), PER_INDEX_PAGE).map(View::Topics));
                for (id, topic) in catalog.topics.iter().enumerate() {
                    for number in numbers(topic.papers.len(), PAPERS_PER_PAGE) {
                        views.push(View::Topic(TopicId(id), number));
                    }
                }
            }
            "years" => {
                views.push(View::Years);
                for (year, papers) in &catalog.years {
                    for number in numbers(papers.len(), PAPERS_PER_PAGE) {
                        views.push(View::Year(*year, number));
                    }
                }
            }
            "schedule" => {
                let past =
                    catalog.sessions.partition_point(|session| session.date < self.layout.today);
                views.extend(numbers(past, SESSIONS_PER_PAGE).map(View::Schedule));
                views.push(View::ScheduleByTopic);
                views.extend((0..catalog.terms.len()).map(TermId).map(View::Term));
            }
            "sessions" => views.extend(catalog.session_ids().map(View::Session)),
            "presenters" => {
                views.push(View::Presenters);
                views.extend((0..catalog.presenters.len()).map(PresenterId).map(View::Presenter));
            }
            "suggestions" => views.push(View::Suggestions),
            "overview" => views.push(View::Overview),
            _ => {}
        }
        views
    }

    /// The pages that are made of the group's Markdown, and the index of those that are lists.
    fn document_views(&self) -> Vec<View> {
        let mut views = Vec::new();
        let mut needs_index = !self.catalog.lists.is_empty();
        for (id, url) in &self.urls.pages {
            let is_index = needs_index && url == Urls::LISTS;
            if is_index {
                needs_index = false;
            }
            let view = if let Some(list) = self.catalog.list_of(*id) {
                View::List(list)
            } else if is_index {
                View::Lists(Some(*id))
            } else {
                View::Document(*id)
            };
            views.push(view);
        }
        if needs_index && self.urls.redirects.iter().all(|(old, _)| old != Urls::LISTS) {
            views.push(View::Lists(None));
        }
        views
    }

    /// The files that are in no built-in section's list.
    fn other_pages(&self) -> Vec<Page> {
        let mut pages =
            vec![Page::Library, Page::SearchIndex, Page::SearchText, Page::Calendar, Page::Feed];
        if self.layout.has_address {
            pages.extend([Page::Sitemap(0), Page::PreviewImage]);
        }
        pages.push(Page::Sessions);
        let mut views = vec![View::Home, View::NotFound];
        if self.urls.pages.values().all(|url| url != Urls::EMBED) {
            views.push(View::Embed);
        }
        views.extend(self.document_views());
        views.extend((0..self.urls.redirects.len()).map(View::Redirect));
        pages.extend(views.into_iter().map(Page::Html));
        pages.extend(self.catalog.list_ids().map(Page::ListLibrary));
        pages.extend(self.catalog.session_ids().map(Page::Event));
        let copied =
            self.urls.attachments.keys().filter(|path| self.layout.asset_at(path).is_none());
        pages.extend(copied.cloned().map(Page::Attachment));
        pages
    }

    pub fn url(&self, view: &View) -> Cow<'a, str> {
        let urls = self.urls;
        match *view {
            View::Home => "".into(),
            View::Papers(number) => Urls::page_of("papers/", number).into(),
            View::Paper(id) => (&urls.papers[id.0]).into(),
            View::Authors => "authors/".into(),
            View::Letter(at) => (&self.letters()[at].url).into(),
            View::Author(id) => (&urls.people[id.0]).into(),
            View::Venues(number) => Urls::page_of("venues/", number).into(),
            View::Venue(id, number) => Urls::page_of(&urls.venues[id.0], number).into(),
            View::Topics(number) => Urls::page_of("topics/", number).into(),
            View::Topic(id, number) => Urls::page_of(&urls.topics[id.0], number).into(),
            View::Years => "years/".into(),
            View::Year(year, number) => Urls::page_of(&Urls::year(year), number).into(),
            View::Schedule(number) => Urls::page_of("schedule/", number).into(),
            View::ScheduleByTopic => "schedule/topics/".into(),
            View::Term(id) => (&urls.terms[id.0]).into(),
            View::Embed => Urls::EMBED.into(),
            View::Session(id) => (&urls.sessions[id.0]).into(),
            View::Presenters => "presenters/".into(),
            View::Presenter(id) => (&urls.presenters[id.0]).into(),
            View::Suggestions => "suggestions/".into(),
            View::Overview => "overview/".into(),
            View::Document(id) => (&urls.pages[&id]).into(),
            View::List(id) => (&urls.pages[&self.catalog[id].document]).into(),
            View::Lists(_) => Urls::LISTS.into(),
            View::Redirect(at) => (&urls.redirects[at].0).into(),
            View::NotFound => Urls::NOT_FOUND.into(),
        }
    }

    /// Where a page is in the output folder.
    pub fn path(&self, page: &Page) -> String {
        match page {
            Page::Html(View::NotFound) => Urls::NOT_FOUND.to_owned(),
            Page::Html(View::Redirect(at)) if self.urls.redirects[*at].0.ends_with(".html") => {
                self.urls.redirects[*at].0.clone()
            }
            Page::Html(view) => format!("{}index.html", self.url(view)),
            Page::Sessions => "sessions.json".to_owned(),
            Page::PreviewImage => Urls::PREVIEW_IMAGE.to_owned(),
            Page::Calendar => Urls::CALENDAR.to_owned(),
            Page::Event(id) => self.urls.event_file(*id),
            Page::Feed => Urls::FEED.to_owned(),
            Page::Library => Urls::LIBRARY.to_owned(),
            Page::ListLibrary(id) => {
                format!("{}list.bib", self.url(&View::List(*id)))
            }
            Page::Sitemap(0) => "sitemap.xml".to_owned(),
            Page::Sitemap(part) => format!("sitemap-{part}.xml"),
            Page::SearchIndex => "search/index.json".to_owned(),
            Page::SearchText => "search/text.json".to_owned(),
            Page::Asset(name) => name.clone(),
            Page::Attachment(path) => self.urls.attachments[path].clone(),
        }
    }
}
