//! From a catalog and its URLs to pages, feeds and exports. A page is rendered when it is asked for.

mod anchors;
pub mod announcement;
pub mod chat;
mod citation;
mod citing;
mod code;
mod connections;
mod edit_links;
pub mod export;
mod feeds;
mod html;
mod markdown;
mod math;
mod page;
mod read_next;
mod search;
mod targets;
mod theme;
mod views;
mod words;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use jiff::civil::Date;

pub use citation::Citer;
pub use edit_links::Editable;
pub use page::Page;
pub use read_next::untitled as untitled_to_read_next;
pub use theme::Theme;

use crate::config::Config;
use crate::diagnostic::{Diagnostic, Outcome};
use crate::ident::SitePath;
use crate::model::{Catalog, Document, Extent, ListId, Public, Urls};
use connections::Connections;

pub enum Content {
    Made(Vec<u8>),
    /// A file of the user's, published as it is.
    Copied(PathBuf),
}

/// The user's files. Those that can be published as they are go by their path in `static/` or in the site.
#[derive(Clone, Default)]
pub struct Files {
    pub assets: BTreeMap<String, PathBuf>,
    pub linkable: BTreeMap<SitePath, PathBuf>,
    pub editable: Editable,
}

pub struct Site {
    pub catalog: Catalog,
    pub urls: Urls,
    pub config: Config,
    pub today: Date,
    theme: Arc<Theme>,
    files: Files,
    // Worked out on first use, so that a preview pays only for the page it shows.
    connections: OnceLock<Connections>,
    citation_keys: OnceLock<Vec<String>>,
    shared: views::Shared,
}

impl Site {
    pub fn new(
        catalog: Catalog,
        urls: Urls,
        config: Config,
        today: Date,
        theme: Arc<Theme>,
        files: Files,
    ) -> Self {
        let shared = views::Shared::new(&catalog);
        Self {
            catalog,
            urls,
            config,
            today,
            theme,
            files,
            connections: OnceLock::new(),
            citation_keys: OnceLock::new(),
            shared,
        }
    }

    pub fn render(&self, page: &Page) -> Outcome<Content> {
        let text = match page {
            Page::Asset(name) => {
                let own = self.files.assets.get(name).cloned().map(Content::Copied);
                return Ok(own.unwrap_or_else(|| Content::Made(theme::asset(name))));
            }
            Page::Attachment(path) => {
                return Ok(Content::Copied(self.files.linkable[path].clone()));
            }
            Page::Calendar => export::ics(self, self.catalog.session_ids()),
            Page::Event(session) => export::ics(self, [*session].into_iter()),
            Page::Library => export::bibtex(self, self.catalog.paper_ids()),
            Page::ListLibrary(id) => export::bibtex(self, self.catalog[*id].papers.iter().copied()),
            Page::Feed => feeds::atom(self),
            Page::Sitemap(part) => feeds::sitemap(self, *part),
            Page::SearchIndex => search::index(self),
            Page::SearchText => search::text(self),
            Page::Html(view) => views::render(self, view)?,
        };
        Ok(Content::Made(text.into_bytes()))
    }

    /// Renders one page of each kind, to find the mistakes that templates show only when they run.
    pub fn try_templates(&self) -> Outcome<()> {
        let mut tried = BTreeSet::new();
        let pages = self.pages();
        let mut samples = pages
            .iter()
            .filter(|page| matches!(page, Page::Html(view) if tried.insert(view.template())));
        samples.try_for_each(|page| self.render(page).map(drop))
    }

    /// Citations and links in Markdown that lead nowhere, and a logo that is not there.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let mut warnings: Vec<_> = self
            .catalog
            .documents
            .iter()
            .flat_map(|document| markdown::warnings(self, document))
            .collect();
        if let Some(logo) = self.config.theme.logo.as_ref().filter(|_| self.logo().is_none()) {
            let place = crate::diagnostic::Place::file(crate::config::FILE);
            warnings.push(place.says(
                format!("the logo `{logo}` is not in static/"),
                "put the file there, and name it by its path below static/",
            ));
        }
        warnings
    }

    fn logo(&self) -> Option<&str> {
        let logo = self
            .config
            .theme
            .logo
            .as_deref()?
            .trim_start_matches('/')
            .trim_start_matches("static/");
        self.has_asset(logo).then_some(logo)
    }

    /// The page that shows the prose of a Markdown file, if one does.
    pub fn url_of_document(&self, file: &str) -> Option<String> {
        if let Some((_, session)) =
            self.catalog.posts.iter().find(|(post, _)| *post.place.file == *file)
        {
            return Some(self.urls.sessions[session.0].clone());
        }
        let is_it = |document: &Public<Arc<Document>>| {
            *document.place.file == *file && document.extent == Extent::File
        };
        let at = self.catalog.documents.iter().position(is_it)?;
        targets::home_of(self, crate::model::DocumentId(at))
    }

    pub fn title_of_list(&self, id: ListId) -> String {
        views::document_title(self, self.catalog[id].document)
    }

    pub fn has_own_asset(&self, name: &str) -> bool {
        self.files.assets.contains_key(name)
    }

    fn has_asset(&self, name: &str) -> bool {
        self.has_own_asset(name) || theme::asset_names().any(|built_in| built_in == name)
    }

    fn connections(&self) -> &Connections {
        self.connections.get_or_init(|| Connections::new(&self.catalog))
    }

    /// The full address of a page, if the site knows its own.
    pub fn absolute(&self, url: &str) -> Option<String> {
        self.config.base_url.as_ref().map(|base| format!("{}{url}", base.0))
    }
}
