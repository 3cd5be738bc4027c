//! The variables of each kind of page. `docs/templates.md` lists them; they are a public interface.

/// A template value with these fields.
macro_rules! fields {
    ($($name:ident: $value:expr),* $(,)?) => {{
        let pairs = [$((tera::value::Key::Str(stringify!($name)), tera::Value::from($value))),*];
        tera::Value::from(tera::Map::from(pairs))
    }};
}

mod authors;
mod frame;
mod lists;
mod overview;
mod paper;
mod reading_lists;
mod schedule;
mod suggestions;
mod summaries;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::OnceLock;

use tera::{Context, Value};

pub use authors::letter_pages;
pub use frame::document_title;
pub use lists::years;
pub use summaries::moment;

use super::anchors::Anchors;
use super::page::View;
use super::{Site, markdown};
use crate::diagnostic::Outcome;
use crate::model::Public;
use crate::model::{Catalog, DocumentId, PaperId};

pub const PER_PAGE: usize = 100;
pub const PER_INDEX_PAGE: usize = 1_000;
pub const SESSIONS_PER_PAGE: usize = 200;

/// Values that many pages use, made once.
pub struct Shared {
    frame: OnceLock<[Value; 2]>,
    papers: Vec<OnceLock<Value>>,
    venues: Vec<OnceLock<Value>>,
    letters: OnceLock<Vec<authors::LetterPage>>,
    years: OnceLock<BTreeMap<i16, Vec<PaperId>>>,
}

impl Shared {
    pub fn new(catalog: &Catalog) -> Self {
        let unset = |count: usize| std::iter::repeat_with(OnceLock::new).take(count).collect();
        let (papers, venues) = (unset(catalog.papers.len()), unset(catalog.venues.len()));
        Self {
            frame: OnceLock::new(),
            papers,
            venues,
            letters: OnceLock::new(),
            years: OnceLock::new(),
        }
    }
}

/// One page while its variables are gathered.
struct Draft<'a> {
    site: &'a Site,
    /// The way from this page up to the site's root.
    root: String,
    context: Context,
    title: String,
    description: String,
    anchors: RefCell<Anchors>,
}

impl Draft<'_> {
    fn set(&mut self, name: &'static str, value: impl Into<Value>) {
        self.context.insert_value(name, value.into());
    }

    fn titled(&mut self, word: &str) {
        self.title = self.site.theme.words.get(word).to_owned();
    }

    /// A document's HTML, whose top headings get the rank `top`.
    fn document(&self, id: DocumentId, top: usize) -> Value {
        let (document, anchors) = (&self.site.catalog[id], &mut self.anchors.borrow_mut());
        Value::safe_string(&markdown::render(self.site, document, &self.root, top, anchors))
    }

    /// Makes a document the page's title and content.
    fn show(&mut self, id: DocumentId) {
        self.title = frame::document_title(self.site, id);
        self.set("content", self.document(id, 2));
    }

    fn notes(&self, ids: &[DocumentId]) -> Value {
        list(ids, |id| {
            let note = &self.site.catalog[*id];
            fields! {
                title: note.title.as_deref(),
                author: note.author.as_deref(),
                html: self.document(*id, 3 + usize::from(note.title.is_some())),
            }
        })
    }
}

fn list<T>(items: impl IntoIterator<Item = T>, value: impl FnMut(T) -> Value) -> Value {
    Value::from(items.into_iter().map(value).collect::<Vec<_>>())
}

fn safe(html: &str) -> Value {
    Value::safe_string(html)
}

pub fn render(site: &Site, view: &View) -> Outcome<String> {
    let url = site.url(view);
    let mut draft = Draft {
        site,
        root: frame::root(site, view, &url),
        context: Context::new(),
        title: String::new(),
        description: String::new(),
        anchors: RefCell::default(),
    };
    let page = &mut draft;
    match *view {
        View::Home => schedule::home(page),
        View::Papers(number) => lists::papers(page, number),
        View::Paper(id) => paper::paper(page, id),
        View::Authors => authors::index(page, None),
        View::Letter(at) => authors::index(page, Some(at)),
        View::Author(id) => authors::author(page, id),
        View::Venues(number) => lists::venues(page, number),
        View::Venue(id, number) => lists::venue(page, id, number),
        View::Topics(number) => lists::topics(page, number),
        View::Topic(id, number) => lists::topic(page, id, number),
        View::Years => lists::all_years(page),
        View::Year(year, number) => lists::year(page, year, number),
        View::Schedule(number) => schedule::by_date(page, number),
        View::ScheduleByTopic => schedule::by_topic(page),
        View::Term(term) => schedule::term(page, term),
        View::Session(id) => schedule::session(page, id),
        View::Presenters => schedule::presenters(page),
        View::Presenter(id) => schedule::presenter(page, id),
        View::Suggestions => suggestions::suggestions(page),
        View::Overview => overview::overview(page),
        View::Document(id) => page.show(id),
        View::List(id) => {
            page.show(site.catalog[id].document);
            reading_lists::reading_list(page, id);
        }
        View::Lists(intro) => {
            if let Some(id) = intro {
                page.show(id);
            }
            reading_lists::index(page, intro);
        }
        View::Redirect(at) => {
            let target = &site.urls.redirects[at].1;
            page.titled("moved");
            page.set("target", fields! { url: &**target, canonical: site.absolute(target) });
        }
        View::NotFound => page.titled("not_found"),
    }
    frame::add(&mut draft, &url);
    site.theme.render(view.template(), &draft.context)
}

impl From<Public> for Value {
    fn from(text: Public) -> Self {
        text.as_str().into()
    }
}
