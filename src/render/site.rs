//! All that pages are made from.

use std::sync::Arc;

use jiff::civil::Date;
use jiff::{SignedDuration, ZonedDateTime};

use super::cache::{Cache, CitationKeys};
use super::files::Files;
use super::html;
use super::theme::Theme;
use crate::config::{self, Config};
use crate::diagnostic::{Diagnostic, Place};
use crate::ident::SitePath;
use crate::model::{Catalog, DocumentId, ListId, PaperId, SessionId, Status, TermId};
use crate::route::{Layout, SiteMap, Urls};
use crate::text::stem;
use crate::text::tally::counts;

/// How long a session is taken to last if it has no end, and another follows on its day.
const LIKELY_LENGTH: SignedDuration = SignedDuration::from_mins(90);
/// No more sessions than these are looked through for one that follows.
const MOST_PARALLEL: usize = 20;

pub struct Site {
    pub catalog: Catalog,
    pub urls: Urls,
    pub config: Config,
    pub today: Date,
    pub(super) layout: Layout,
    pub(super) theme: Arc<Theme>,
    pub(super) files: Files,
    pub(super) cache: Cache,
}

impl Site {
    pub fn new(
        catalog: Catalog,
        urls: Urls,
        config: Config,
        layout: Layout,
        theme: Arc<Theme>,
        files: Files,
        citation_keys: CitationKeys,
    ) -> Self {
        let cache = Cache::new(&catalog, citation_keys);
        Self { catalog, urls, config, today: layout.today, layout, theme, files, cache }
    }

    /// Which files the site has, and where each is.
    pub fn map(&self) -> SiteMap<'_> {
        SiteMap { catalog: &self.catalog, urls: &self.urls, layout: &self.layout }
    }

    /// The full address of a page, if the site knows its own.
    pub fn absolute(&self, url: &str) -> Option<String> {
        self.config.base_url.as_ref().map(|base| format!("{}{url}", base.0))
    }

    /// The page that shows the prose of a Markdown file, if one does.
    pub fn url_of_document(&self, file: &str) -> Option<String> {
        Some(self.urls.home(*self.catalog.pointing.homes.get(file)?))
    }

    /// Whether a file is there, and is published neither as it is nor as a page.
    pub fn withholds_file(&self, path: &SitePath) -> bool {
        self.files.linkable.contains_key(path)
            && !self.urls.attachments.contains_key(path)
            && self.url_of_document(path).is_none()
            && !self.map().has_asset(path)
    }

    /// The document that opens a built-in page. The home page's folder is "".
    pub(super) fn intro_of(&self, folder: &str) -> Option<DocumentId> {
        let (_, id) = self.catalog.intros.iter().find(|(section, _)| *section == folder)?;
        Some(*id)
    }

    /// Its own, or else one made of its file's name.
    pub fn title_of_document(&self, id: DocumentId) -> String {
        if let Some(title) = &self.catalog[id].title {
            return title.clone();
        }
        let name = self.catalog[id].place.file.file_name();
        let stem = stem(name);
        let (first, rest) = stem.split_at(stem.ceil_char_boundary(1));
        (first.to_uppercase() + rest).replace(['-', '_'], " ")
    }

    pub fn title_of_list(&self, id: ListId) -> String {
        self.title_of_document(self.catalog[id].document)
    }

    /// Whether the group has met on a paper before today.
    pub(super) fn has_read(&self, paper: PaperId) -> bool {
        self.catalog.readings(paper, self.today).next().is_some()
    }

    /// When a session stops being the next one. If its end is not known, that is the end of its day,
    /// or soon after its start where another follows on that day.
    pub(super) fn until(&self, id: SessionId) -> Option<ZonedDateTime> {
        let session = &self.catalog[id];
        if session.end.is_some() {
            return session.end.clone();
        }
        let later = self.catalog.sessions[id.0..].iter().take(MOST_PARALLEL);
        for other in later.take_while(|other| other.date == session.date) {
            if let (Some(start), Some(next)) = (&session.start, &other.start)
                && next > start
                && other.status == Status::Scheduled
            {
                return Some(start.saturating_add(LIKELY_LENGTH).min(next.clone()));
            }
        }
        let day_after = session.final_day().tomorrow().ok()?;
        day_after.to_zoned_datetime(self.config.zone()).ok()
    }

    /// The sessions that are neither open, cancelled nor a break, in order.
    pub(super) fn scheduled(&self) -> &[SessionId] {
        let is_scheduled = |id: &SessionId| self.catalog[*id].status == Status::Scheduled;
        self.cache
            .scheduled
            .get_or_init(|| self.catalog.session_ids().filter(is_scheduled).collect())
    }

    /// The room of most sessions that name one, which lists need not repeat.
    pub(super) fn usual_room(&self) -> Option<&str> {
        const FEWEST: usize = 3;
        self.cache
            .usual_room
            .get_or_init(|| {
                let rooms: Vec<&str> =
                    self.catalog.sessions.iter().filter_map(|session| session.room()).collect();
                let mut counted = counts(rooms.iter().copied()).into_iter();
                let (usual, _) =
                    counted.find(|(_, count)| *count >= FEWEST && 2 * count > rooms.len())?;
                html::without_calls(usual)
            })
            .as_deref()
    }

    pub(super) fn name_of_term(&self, id: TermId) -> String {
        let term = &self.catalog[id];
        term.name
            .as_ref()
            .map_or_else(|| self.theme.words.term(term.first_day), |name| name.to_string())
    }

    /// The logo's URL: the one that `site.toml` names, or else the old site's.
    pub(super) fn logo_url(&self) -> Option<&str> {
        let old = self.config.old_logo.as_ref();
        let asset = old
            .and_then(|path| path.strip_prefix("static/"))
            .filter(|name| self.map().has_asset(name));
        self.logo().or(asset).or_else(|| self.urls.attachments.get(old?).map(String::as_str))
    }

    /// Its path in `static/`, if it is there.
    pub(super) fn logo(&self) -> Option<&str> {
        let logo = self.config.theme.logo_in_static()?;
        self.map().has_asset(logo).then_some(logo)
    }

    /// A warning, if `site.toml` names a logo that is not there.
    pub fn missing_logo(&self) -> Option<Diagnostic> {
        let logo = self.config.theme.logo.as_ref()?;
        if self.logo().is_some() {
            return None;
        }
        let remedy = "put the file there, and name it by its path below static/";
        Some(Place::file(config::FILE).says(format!("the logo `{logo}` is not in static/"), remedy))
    }
}
