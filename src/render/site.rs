//! All that pages are made from.

use std::sync::Arc;

use jiff::civil::Date;

use super::cache::{Cache, Lasting};
use super::files::Files;
use super::theme::Theme;
use crate::config::{self, Config};
use crate::diagnostic::{Diagnostic, Place};
use crate::model::{Catalog, DocumentId, ListId, PaperId};
use crate::route::{Layout, SiteMap, Urls};

pub struct Site {
    pub catalog: Catalog,
    pub urls: Urls,
    pub config: Config,
    pub today: Date,
    pub(super) layout: Layout,
    pub(super) theme: Arc<Theme>,
    pub(super) files: Files,
    pub(super) cache: Cache,
    pub(super) lasting: Arc<Lasting>,
}

impl Site {
    pub fn new(
        catalog: Catalog,
        urls: Urls,
        config: Config,
        layout: Layout,
        theme: Arc<Theme>,
        files: Files,
        lasting: Arc<Lasting>,
    ) -> Self {
        let cache = Cache::new(&catalog);
        Self { catalog, urls, config, today: layout.today, layout, theme, files, cache, lasting }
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
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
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

    /// Its path in `static/`, if it is there.
    pub(super) fn logo(&self) -> Option<&str> {
        let logo = self.config.theme.logo.as_deref()?;
        let logo = logo.trim_start_matches('/').trim_start_matches("static/");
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
