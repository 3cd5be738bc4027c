//! Every file of the site, as a value.

use std::borrow::Cow;

use super::views::{self, PER_INDEX_PAGE, PER_PAGE, SESSIONS_PER_PAGE};
use super::{Site, feeds, theme};
use crate::ident::SitePath;
use crate::model::{
    DocumentId, ListId, PaperId, PersonId, PresenterId, SECTIONS, SessionId, Term, TopicId, Urls,
    VenueId,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Page {
    Html(View),
    Calendar,
    Event(SessionId),
    Feed,
    Library,
    ListLibrary(ListId),
    /// 0 is `sitemap.xml`; the others are its parts, on a large site.
    Sitemap(usize),
    SearchIndex,
    SearchText,
    Asset(String),
    Attachment(SitePath),
}

/// A page made from a template. Plain numbers are page numbers, from 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum View {
    Home,
    Papers(usize),
    Paper(PaperId),
    Authors,
    /// An index into the letters' pages.
    Letter(usize),
    Author(PersonId),
    Venues(usize),
    Venue(VenueId, usize),
    Topics(usize),
    Topic(TopicId, usize),
    Years,
    Year(i16, usize),
    Schedule(usize),
    ScheduleByTopic,
    Term(Term),
    Session(SessionId),
    Presenters,
    Presenter(PresenterId),
    Suggestions,
    Overview,
    Document(DocumentId),
    List(ListId),
    /// The index of reading lists, with the page that opens it.
    Lists(Option<DocumentId>),
    Redirect(usize),
    NotFound,
}

impl View {
    pub fn template(&self) -> &'static str {
        match self {
            Self::Home => "index.html",
            Self::Papers(_) => "papers.html",
            Self::Paper(_) => "paper.html",
            Self::Authors | Self::Letter(_) => "authors.html",
            Self::Author(_) => "author.html",
            Self::Venues(_) => "venues.html",
            Self::Venue(..) => "venue.html",
            Self::Topics(_) => "topics.html",
            Self::Topic(..) => "topic.html",
            Self::Years => "years.html",
            Self::Year(..) => "year.html",
            Self::Schedule(_) => "schedule.html",
            Self::ScheduleByTopic => "schedule_topics.html",
            Self::Term(_) => "term.html",
            Self::Session(_) => "session.html",
            Self::Presenters => "presenters.html",
            Self::Presenter(_) => "presenter.html",
            Self::Suggestions => "suggestions.html",
            Self::Overview => "overview.html",
            Self::Document(_) => "page.html",
            Self::List(_) => "list.html",
            Self::Lists(_) => "lists.html",
            Self::Redirect(_) => "redirect.html",
            Self::NotFound => "404.html",
        }
    }
}

fn numbers(items: usize, per_page: usize) -> std::ops::RangeInclusive<usize> {
    1..=items.div_ceil(per_page).max(1)
}

impl Site {
    /// All files, each path once. A file in `static/` takes the place of a page.
    pub fn pages(&self) -> Vec<Page> {
        let mut pages: Vec<Page> =
            SECTIONS.iter().flat_map(|section| self.views_in(section)).map(Page::Html).collect();
        pages.extend(self.other_pages());
        pages.extend((1..=feeds::sitemap_parts(self)).map(Page::Sitemap));
        pages.retain(|page| !self.files.assets.contains_key(&self.path(page)));
        let built_in = theme::asset_names().filter(|name| !self.files.assets.contains_key(&**name));
        pages.extend(
            built_in.map(Cow::into_owned).chain(self.files.assets.keys().cloned()).map(Page::Asset),
        );
        pages
    }

    /// The file at a path, found without listing the whole site.
    pub fn find(&self, path: &str) -> Option<Page> {
        if self.has_asset(path) {
            return Some(Page::Asset(path.to_owned()));
        }
        let url = path.strip_suffix("index.html").unwrap_or_default();
        let mut views = self.views_in(url.split('/').next().unwrap_or_default()).into_iter();
        let candidates =
            || if path.starts_with("sitemap-") { self.pages() } else { self.other_pages() };
        views
            .find(|view| self.url(view) == url)
            .map(Page::Html)
            .or_else(|| candidates().into_iter().find(|page| self.path(page) == path))
    }

    pub(super) fn views_in(&self, section: &str) -> Vec<View> {
        let catalog = &self.catalog;
        let mut views = Vec::new();
        match section {
            "papers" => {
                views.extend(numbers(catalog.papers.len(), PER_PAGE).map(View::Papers));
                views.extend(catalog.paper_ids().map(View::Paper));
            }
            "authors" => {
                views.push(View::Authors);
                views.extend((0..catalog.people.len()).map(PersonId).map(View::Author));
                views.extend((0..views::letter_pages(self).len()).map(View::Letter));
            }
            "venues" => {
                views.extend(numbers(catalog.venues.len(), PER_INDEX_PAGE).map(View::Venues));
                for (id, venue) in catalog.venues.iter().enumerate() {
                    views.extend(
                        numbers(venue.papers.len(), PER_PAGE)
                            .map(|number| View::Venue(VenueId(id), number)),
                    );
                }
            }
            "topics" => {
                views.extend(numbers(catalog.topics.len(), PER_INDEX_PAGE).map(View::Topics));
                for (id, topic) in catalog.topics.iter().enumerate() {
                    views.extend(
                        numbers(topic.papers.len(), PER_PAGE)
                            .map(|number| View::Topic(TopicId(id), number)),
                    );
                }
            }
            "years" => {
                views.push(View::Years);
                for (year, papers) in views::years(self) {
                    views.extend(
                        numbers(papers.len(), PER_PAGE).map(|number| View::Year(*year, number)),
                    );
                }
            }
            "schedule" => {
                let past =
                    catalog.sessions.iter().filter(|session| session.date < self.today).count();
                views.extend(
                    numbers(past, SESSIONS_PER_PAGE)
                        .map(View::Schedule)
                        .chain([View::ScheduleByTopic]),
                );
                views.extend(catalog.terms().into_iter().map(View::Term));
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
    pub(super) fn document_views(&self) -> Vec<View> {
        let mut views = Vec::new();
        let mut needs_index = !self.catalog.lists.is_empty();
        for (id, url) in &self.urls.pages {
            let is_index = needs_index && url == Urls::LISTS;
            needs_index &= !is_index;
            views.push(match self.catalog.list_of(*id) {
                _ if self.theme.keeps_own_pages => View::Document(*id),
                Some(list) => View::List(list),
                None if is_index => View::Lists(Some(*id)),
                None => View::Document(*id),
            });
        }
        if needs_index && self.urls.redirects.iter().all(|(old, _)| old != Urls::LISTS) {
            views.push(View::Lists(None));
        }
        views
    }

    fn other_pages(&self) -> Vec<Page> {
        let views = [View::Home, View::NotFound].into_iter().chain(self.document_views());
        let views = views.chain((0..self.urls.redirects.len()).map(View::Redirect));
        // The large files come first, so that they are not all that is left for the end.
        let mut pages =
            vec![Page::Library, Page::SearchIndex, Page::SearchText, Page::Calendar, Page::Feed];
        // A sitemap needs an address, and a whole one.
        if self.config.base_url.is_some() {
            pages.push(Page::Sitemap(0));
        }
        pages.extend(views.map(Page::Html));
        pages.extend(self.catalog.list_ids().map(Page::ListLibrary));
        pages.extend(self.catalog.session_ids().map(Page::Event));
        pages.extend(self.urls.attachments.keys().cloned().map(Page::Attachment));
        pages
    }

    pub(super) fn url(&self, view: &View) -> Cow<'_, str> {
        let urls = &self.urls;
        match *view {
            View::Home => "".into(),
            View::Papers(number) => Urls::page_of("papers/", number).into(),
            View::Paper(id) => (&urls.papers[id.0]).into(),
            View::Authors => "authors/".into(),
            View::Letter(at) => (&views::letter_pages(self)[at].url).into(),
            View::Author(id) => (&urls.people[id.0]).into(),
            View::Venues(number) => Urls::page_of("venues/", number).into(),
            View::Venue(id, number) => Urls::page_of(&urls.venues[id.0], number).into(),
            View::Topics(number) => Urls::page_of("topics/", number).into(),
            View::Topic(id, number) => Urls::page_of(&urls.topics[id.0], number).into(),
            View::Years => "years/".into(),
            View::Year(year, number) => Urls::page_of(&Urls::year(year), number).into(),
            View::Schedule(number) => Urls::page_of("schedule/", number).into(),
            View::ScheduleByTopic => "schedule/topics/".into(),
            View::Term(term) => Urls::term(term).into(),
            View::Session(id) => (&urls.sessions[id.0]).into(),
            View::Presenters => "presenters/".into(),
            View::Presenter(id) => (&urls.presenters[id.0]).into(),
            View::Suggestions => "suggestions/".into(),
            View::Overview => "overview/".into(),
            View::Document(id) => (&urls.pages[&id]).into(),
            View::List(id) => (&urls.pages[&self.catalog[id].document]).into(),
            View::Lists(_) => Urls::LISTS.into(),
            View::Redirect(at) => (&urls.redirects[at].0).into(),
            View::NotFound => "404.html".into(),
        }
    }

    /// Where a page is in the output folder.
    pub fn path(&self, page: &Page) -> String {
        match page {
            Page::Html(View::NotFound) => "404.html".to_owned(),
            Page::Html(view) => format!("{}index.html", self.url(view)),
            Page::Calendar => "schedule.ics".to_owned(),
            Page::Event(id) => self.urls.event_file(*id),
            Page::Feed => "feed.xml".to_owned(),
            Page::Library => "library.bib".to_owned(),
            Page::ListLibrary(id) => {
                format!("{}{}", self.url(&View::List(*id)), Urls::LIST_LIBRARY)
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
