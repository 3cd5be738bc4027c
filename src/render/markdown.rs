//! Notes and pages as HTML, with their links, citations and math resolved.

use std::collections::{BTreeMap, VecDeque};

use math_core::MathDisplay;
use pulldown_cmark::{CodeBlockKind, CowStr, Event, HeadingLevel, LinkType, Tag, TagEnd};

use super::anchors::{Anchor, Anchors};
use super::digest::Digest;
use super::math::Macros;
use super::site::Site;
use super::{citing, code, html};
use crate::ident::{is_local, links};
use crate::markup::html::{Kind, Tag as HtmlTag, tokens};
use crate::markup::markdown::{events, with_whole_html};
use crate::model::{Document, DocumentId};
use crate::text::fold;

/// The document for a page that is at `root`'s depth. Its top headings get the rank `top`, and
/// ids that are not yet among the page's `anchors`.
pub fn render(
    site: &Site,
    document: &Document,
    root: &str,
    top: usize,
    anchors: &mut Anchors,
) -> String {
    let events = with_whole_html(events(&document.body));
    let mut highest = 6;
    let mut headings = VecDeque::new();
    let mut renamed = BTreeMap::new();
    for (at, event) in events.iter().enumerate() {
        if let Event::Start(Tag::Heading { level, .. }) = event {
            highest = highest.min(*level as usize);
            let inside = events[at..]
                .iter()
                .take_while(|event| !matches!(event, Event::End(TagEnd::Heading(_))));
            let anchor = anchors.add(&inside.filter_map(text_of).collect::<String>());
            renamed.entry(format!("#{}", anchor.wanted)).or_insert(format!("#{}", anchor.id));
            headings.push_back(anchor);
        }
    }
    let mut writer = Writer {
        site,
        document,
        root,
        ranks: (highest, top),
        headings,
        renamed,
        macros: Macros::default(),
        closers: Vec::new(),
        is_in_html_link: false,
        code: None,
        out: Vec::with_capacity(events.len()),
    };
    for event in events {
        writer.add(event);
    }
    let mut page = String::new();
    pulldown_cmark::html::push_html(&mut page, writer.out.into_iter());
    let page = if site.config.trust_html { page } else { html::sanitise(&page) };
    // What may scroll sideways has to be reachable by keyboard.
    page.replace("<pre>", "<pre tabindex=\"0\">").replace("<table>", "<table tabindex=\"0\">")
}

/// A digest of all that [`render`] reads of the site for a document, besides the theme.
pub fn digest(site: &Site, id: DocumentId) -> u64 {
    let (document, uses) = (&site.catalog[id], &site.catalog.pointing.uses[id.0]);
    let links: Vec<_> = uses.paths.iter().map(|path| site.urls.links.get(path)).collect();
    let citations: Vec<_> = uses.keys.iter().map(|key| citing::link(site, key, "")).collect();
    Digest::of(&(&document.place.file, &document.body, site.config.trust_html, links, citations))
}

/// Turns one document's events into those that are written.
struct Writer<'a> {
    site: &'a Site,
    document: &'a Document,
    root: &'a str,
    /// The level of the document's highest headings, and the level that they get.
    ranks: (usize, usize),
    /// Of the headings that are still to come.
    headings: VecDeque<Anchor>,
    /// From a link to one of its headings, as GitHub would have it, to that heading on this page.
    renamed: BTreeMap<String, String>,
    macros: Macros,
    /// For each open link or image, the event that closes what was written for it.
    closers: Vec<Option<Event<'a>>>,
    is_in_html_link: bool,
    /// The language and the text of the open code block.
    code: Option<(String, String)>,
    out: Vec<Event<'a>>,
}

impl<'a> Writer<'a> {
    fn add(&mut self, event: Event<'a>) {
        let words = &self.site.theme.words;
        match event {
            Event::Start(Tag::Heading { level, .. }) => self.open_heading(level),
            Event::End(TagEnd::Heading(level)) => {
                self.out.push(Event::End(TagEnd::Heading(self.rank(level))))
            }
            Event::Start(Tag::Link { link_type: LinkType::Email, .. }) => {
                self.closers.push(Some(Event::End(TagEnd::Link)));
                self.out.push(event);
            }
            Event::Start(Tag::Link { dest_url, title, .. }) => {
                self.open_link(&dest_url, title, false)
            }
            Event::Start(Tag::Image { dest_url, title, .. }) => {
                self.open_link(&dest_url, title, true)
            }
            Event::End(end @ (TagEnd::Link | TagEnd::Image)) => {
                // An image without a description leaves nothing to click on.
                if end == TagEnd::Image
                    && matches!(self.out.last(), Some(Event::Start(Tag::Link { .. })))
                {
                    self.out.push(Event::Text(words.get("image").into()));
                }
                self.out.extend(self.closers.pop().flatten());
            }
            Event::Start(Tag::CodeBlock(kind)) => {
                let language = if let CodeBlockKind::Fenced(info) = &kind {
                    info.to_string()
                } else {
                    String::new()
                };
                self.code = Some((language, String::new()));
            }
            Event::End(TagEnd::CodeBlock) => self.close_code(),
            Event::Start(Tag::BlockQuote(Some(kind))) => {
                self.out.push(event);
                let word = words.get(&format!("alert_{kind:?}").to_lowercase());
                self.html(format!("<p><strong>{}</strong></p>", html::escape(word)));
            }
            Event::TaskListMarker(is_done) => {
                let (mark, word) =
                    if is_done { (" checked", "task_done") } else { ("", "task_open") };
                let label = html::escape(words.get(word));
                self.html(format!(
                    "<input type=\"checkbox\" disabled{mark} aria-label=\"{label}\"> "
                ));
            }
            Event::FootnoteReference(name) => {
                self.out.push(Event::FootnoteReference(self.footnote(&name)))
            }
            Event::Start(Tag::FootnoteDefinition(name)) => {
                self.out.push(Event::Start(Tag::FootnoteDefinition(self.footnote(&name))))
            }
            // GitHub also takes $`x`$.
            Event::InlineMath(tex) => self.math(tex.trim_matches('`'), MathDisplay::Inline),
            Event::DisplayMath(tex) => self.math(&tex, MathDisplay::Block),
            Event::Text(text) => self.text(text),
            Event::Html(source) | Event::InlineHtml(source) => self.raw_html(&source),
            other => self.out.push(other),
        }
    }

    fn html(&mut self, html: String) {
        self.out.push(Event::InlineHtml(html.into()));
    }

    fn text(&mut self, text: CowStr<'a>) {
        if let Some((_, code)) = &mut self.code {
            code.push_str(&text);
        } else if self.is_in_link() {
            self.out.push(Event::Text(text));
        } else {
            self.html(citing::cited(self.site, &text, self.root));
        }
    }

    fn rank(&self, level: HeadingLevel) -> HeadingLevel {
        let (highest, top) = self.ranks;
        HeadingLevel::try_from(level as usize - highest + top).unwrap_or(HeadingLevel::H6)
    }

    fn open_heading(&mut self, level: HeadingLevel) {
        let Some(Anchor { id, plain_id, .. }) = self.headings.pop_front() else { return };
        let (id, level) = (Some(id.into()), self.rank(level));
        self.out.push(Event::Start(Tag::Heading {
            level,
            id,
            classes: Vec::new(),
            attrs: Vec::new(),
        }));
        if let Some(plain_id) = plain_id {
            self.html(format!("<span id=\"{plain_id}\"></span>"));
        }
    }

    /// Several notes may share a page, and each have a footnote 1.
    fn footnote(&self, name: &str) -> CowStr<'a> {
        let hash = fold::stable_hash(&format!("{}/{name}", self.document.place.file));
        format!("note-{:06x}", hash >> 40).into()
    }

    fn math(&mut self, tex: &str, display: MathDisplay) {
        let tex = self.macros.apply(tex);
        if !tex.trim().is_empty() {
            self.html(html::math(&tex, display));
        }
    }

    fn close_code(&mut self) {
        let Some((language, code)) = self.code.take() else { return };
        if language == "math" {
            self.math(&code, MathDisplay::Block);
        } else {
            self.html(format!("<pre><code>{}</code></pre>\n", code::highlighted(&code, &language)));
        }
    }

    fn is_in_link(&self) -> bool {
        self.is_in_html_link || !self.closers.is_empty()
    }

    /// Where a link leads. `None` if that is nothing that is published.
    fn target(&self, address: &str) -> Option<String> {
        if let Some(heading) = self.renamed.get(address) {
            return Some(heading.clone());
        }
        let whole = address.strip_prefix("//").map(|rest| format!("https://{rest}"));
        let address = whole.as_deref().unwrap_or(address);
        if let Some(path) = self.document.place.file.linked(address) {
            let suffix = address.find(['#', '?']).map_or("", |at| &address[at..]);
            return Some(format!("{}{}{suffix}", self.root, self.site.urls.links.get(&path)?));
        }
        let is_anchor = address.starts_with('#') && address.len() > 1;
        let is_allowed = is_anchor || address.starts_with("mailto:") || self.site.config.trust_html;
        links::web(address).or_else(|| is_allowed.then(|| address.to_owned()))
    }

    /// Pages load nothing from another host.
    fn may_load(&self, address: &str) -> bool {
        self.site.config.trust_html || is_local(address)
    }

    /// An image that may not be loaded becomes a link, or only its description inside another link.
    fn open_link(&mut self, address: &str, title: CowStr<'a>, is_image: bool) {
        let is_shown = is_image && self.may_load(address);
        let is_free = !self.is_in_html_link && self.closers.iter().all(Option::is_none);
        let Some(url) = self.target(address).filter(|_| is_shown || is_free) else {
            return self.closers.push(None);
        };
        let (link_type, dest_url, id) = (LinkType::Inline, url.into(), "".into());
        let tag = if is_shown {
            Tag::Image { link_type, dest_url, title, id }
        } else {
            Tag::Link { link_type, dest_url, title, id }
        };
        self.closers.push(Some(Event::End(tag.to_end())));
        self.out.push(Event::Start(tag));
    }

    /// Its links and images are resolved like Markdown's.
    fn raw_html(&mut self, source: &str) {
        let mut resolved = String::new();
        for token in tokens(source) {
            match token.kind {
                Kind::Start(tag) if tag.name == "img" && !self.can_show(&tag) => {
                    resolved += &self.in_place_of(&tag)
                }
                Kind::Start(tag) if tag.attribute("href").or(tag.attribute("src")).is_some() => {
                    self.is_in_html_link |= tag.name == "a";
                    resolved += &self.with_targets(tag);
                }
                kind => {
                    self.is_in_html_link &= !matches!(kind, Kind::End(name) if name == "a");
                    resolved += &source[token.span];
                }
            }
        }
        self.html(resolved);
    }

    fn can_show(&self, image: &HtmlTag) -> bool {
        image
            .attribute("src")
            .is_some_and(|address| self.may_load(address) && self.target(address).is_some())
    }

    fn in_place_of(&self, image: &HtmlTag) -> String {
        let description = image.attribute("alt").filter(|alt| !alt.trim().is_empty());
        let words = html::escape(description.unwrap_or(self.site.theme.words.get("image")));
        match image.attribute("src").and_then(|address| self.target(address)) {
            Some(url) if !self.is_in_link() => {
                format!("<a href=\"{}\">{words}</a>", html::escape(&url))
            }
            _ if description.is_some() || self.is_in_link() => words.into_owned(),
            _ => String::new(),
        }
    }

    fn with_targets(&self, tag: HtmlTag) -> String {
        let mut written = format!("<{}", tag.name);
        for (name, value) in tag.attributes {
            let value =
                if name == "href" || name == "src" { self.target(&value) } else { Some(value) };
            if let Some(value) = value {
                written += &format!(" {name}=\"{}\"", html::escape(&value));
            }
        }
        written + if tag.is_self_closing { "/>" } else { ">" }
    }
}

/// Whether a document would fill a phone's screen, and more.
pub fn is_long(document: &Document) -> bool {
    const SCREEN_LETTERS: usize = 500;
    const SCREEN_LINES: usize = 8;
    plain(document).chars().count() > SCREEN_LETTERS
        || document.body.lines().filter(|line| !line.trim().is_empty()).count() > SCREEN_LINES
        || document.body.contains("![")
        || document.body.contains("<img")
}

fn text_of<'a>(event: &'a Event) -> Option<&'a str> {
    match event {
        Event::Text(text) | Event::Code(text) | Event::InlineMath(text) => Some(text),
        Event::SoftBreak
        | Event::HardBreak
        | Event::End(TagEnd::Paragraph | TagEnd::Item | TagEnd::Heading(_) | TagEnd::TableCell) => {
            Some(" ")
        }
        _ => None,
    }
}

/// The words of a document, for search.
pub fn plain(document: &Document) -> String {
    events(&document.body).filter_map(|event| text_of(&event).map(str::to_owned)).collect()
}
