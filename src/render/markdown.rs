//! Notes and pages as HTML, with their links, citations and math resolved.

use std::collections::BTreeSet;

use math_core::MathDisplay;
use pulldown_cmark::{
    BlockQuoteKind, CodeBlockKind, CowStr, Event, HeadingLevel, LinkType, Tag, TagEnd,
};

use super::anchors::{Anchor, Anchors};
use super::headings::Headings;
use super::math::Macros;
use super::sanitiser::sanitise;
use super::site::Site;
use super::{citing, code, html};
use crate::ident::{is_local, links};
use crate::markup::dialects;
use crate::markup::html::{Kind, Tag as HtmlTag, tokens};
use crate::markup::markdown::{events, with_whole_html};
use crate::model::Document;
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
    let body = dialects::as_usual(&document.body);
    let events = with_whole_html(events(&body));
    let mut writer = Writer {
        site,
        document,
        root,
        headings: Headings::of(&events, top, anchors),
        macros: Macros::default(),
        closers: Vec::new(),
        is_in_html_link: false,
        code: None,
        out: Vec::with_capacity(events.len()),
    };
    let unclosed = unclosed_links(&events);
    let mut must_close = false;
    for (at, event) in events.into_iter().enumerate() {
        must_close |= unclosed.contains(&at);
        let ends_block = matches!(
            event,
            Event::End(
                TagEnd::Paragraph
                    | TagEnd::Item
                    | TagEnd::HtmlBlock
                    | TagEnd::TableCell
                    | TagEnd::Heading(_)
            )
        );
        if must_close && ends_block {
            writer.raw_html("</a>");
            must_close = false;
        }
        writer.add(event);
    }
    let mut page = String::new();
    pulldown_cmark::html::push_html(&mut page, writer.out.into_iter());
    let page = if site.config.trust_html { page } else { sanitise(&page) };
    // What may scroll sideways has to be reachable by keyboard.
    page.replace("<pre>", "<pre tabindex=\"0\">").replace("<table>", "<table tabindex=\"0\">")
}

/// The events that open an `<a>` which nothing closes. It would else run on to the end of the text.
fn unclosed_links(events: &[Event]) -> BTreeSet<usize> {
    let mut unclosed = BTreeSet::new();
    let mut open = None;
    for (at, event) in events.iter().enumerate() {
        let (Event::Html(source) | Event::InlineHtml(source)) = event else { continue };
        for token in tokens(source) {
            match token.kind {
                Kind::Start(tag) if tag.name == "a" => unclosed.extend(open.replace(at)),
                Kind::End(name) if name == "a" => open = None,
                _ => {}
            }
        }
    }
    unclosed.extend(open);
    unclosed
}

/// Its text is gathered, to be highlighted as a whole.
struct CodeBlock {
    /// What follows its fence.
    language: String,
    text: String,
}

/// Turns one document's events into those that are written.
struct Writer<'a> {
    site: &'a Site,
    document: &'a Document,
    root: &'a str,
    headings: Headings,
    macros: Macros,
    /// For each open link or image, the event that closes what was written for it.
    closers: Vec<Option<Event<'a>>>,
    /// Whether an `<a>` that was written as HTML is open.
    is_in_html_link: bool,
    /// The code block that is open.
    code: Option<CodeBlock>,
    out: Vec<Event<'a>>,
}

impl<'a> Writer<'a> {
    fn add(&mut self, event: Event<'a>) {
        match event {
            Event::Start(Tag::Heading { level, .. }) => self.open_heading(level),
            Event::End(TagEnd::Heading(level)) => {
                self.out.push(Event::End(TagEnd::Heading(self.headings.rank(level))))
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
            Event::End(TagEnd::Link) => self.close_link(),
            Event::End(TagEnd::Image) => self.close_image(),
            Event::Start(Tag::CodeBlock(kind)) => self.open_code(kind),
            Event::End(TagEnd::CodeBlock) => self.close_code(),
            Event::Start(Tag::BlockQuote(Some(kind))) => self.open_alert(kind),
            Event::TaskListMarker(is_done) => self.task_box(is_done),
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

    /// Outside code and links, its citations and bare addresses become links.
    fn text(&mut self, text: CowStr<'a>) {
        if let Some(code) = &mut self.code {
            code.text.push_str(&text);
        } else if self.is_in_link() {
            self.out.push(Event::Text(text));
        } else {
            self.html(citing::cited(self.site, &dialects::with_emojis(&text, true), self.root));
        }
    }

    fn open_heading(&mut self, level: HeadingLevel) {
        let Some(Anchor { id, plain_id, .. }) = self.headings.next_anchor() else { return };
        self.out.push(Event::Start(Tag::Heading {
            level: self.headings.rank(level),
            id: Some(id.into()),
            classes: Vec::new(),
            attrs: Vec::new(),
        }));
        if let Some(plain_id) = plain_id {
            self.html(format!("<span id=\"{plain_id}\"></span>"));
        }
    }

    /// A quotation such as `> [!NOTE]` opens with the theme's word for its kind.
    fn open_alert(&mut self, kind: BlockQuoteKind) {
        self.out.push(Event::Start(Tag::BlockQuote(Some(kind))));
        let word = self.site.theme.words.get(&format!("alert_{kind:?}").to_lowercase());
        self.html(format!("<p><strong>{}</strong></p>", html::escape(word)));
    }

    /// Unlike pulldown-cmark's own, it has a label for screen readers.
    fn task_box(&mut self, is_done: bool) {
        let (mark, word) = if is_done { (" checked", "task_done") } else { ("", "task_open") };
        let label = html::escape(self.site.theme.words.get(word));
        self.html(format!("<input type=\"checkbox\" disabled{mark} aria-label=\"{label}\"> "));
    }

    /// Several notes may share a page, and each have a footnote 1.
    fn footnote(&self, name: &str) -> CowStr<'a> {
        let hash = fold::stable_hash(&format!("{}/{name}", self.document.place.file));
        // The top 24 bits make six digits.
        format!("note-{:06x}", hash >> 40).into()
    }

    fn math(&mut self, tex: &str, display: MathDisplay) {
        let tex = self.macros.apply(tex);
        if !tex.trim().is_empty() {
            self.html(html::math(&tex, display));
        }
    }

    fn open_code(&mut self, kind: CodeBlockKind) {
        let language = match kind {
            CodeBlockKind::Fenced(info) => info.to_string(),
            CodeBlockKind::Indented => String::new(),
        };
        self.code = Some(CodeBlock { language, text: String::new() });
    }

    fn close_code(&mut self) {
        let Some(CodeBlock { language, text }) = self.code.take() else { return };
        if language == "math" {
            self.math(&text, MathDisplay::Block);
        } else {
            self.html(format!("<pre><code>{}</code></pre>\n", code::highlighted(&text, &language)));
        }
    }

    fn is_in_link(&self) -> bool {
        self.is_in_html_link || !self.closers.is_empty()
    }

    /// Where a link leads. `None` if that is nothing that is published.
    fn target(&self, address: &str) -> Option<String> {
        if let Some(heading) = self.headings.target(address) {
            return Some(heading.to_owned());
        }
        let whole = address.strip_prefix("//").map(|rest| format!("https://{rest}"));
        let address = whole.as_deref().unwrap_or(address);
        if let Some(path) = self.document.place.file.linked(address) {
            let suffix = address.find(['#', '?']).map_or("", |at| &address[at..]);
            return Some(format!("{}{}{suffix}", self.root, self.site.urls.links.get(&path)?));
        }
        let is_anchor = address.starts_with('#') && address.len() > 1;
        let is_allowed = is_anchor || address.starts_with("mailto:") || self.site.config.trust_html;
        match links::web(address) {
            None if is_allowed => Some(address.to_owned()),
            url => url,
        }
    }

    /// Pages load nothing from another host.
    fn may_load(&self, address: &str) -> bool {
        self.site.config.trust_html || is_local(address)
    }

    /// An image that may not be loaded becomes a link, or only its description inside another link.
    fn open_link(&mut self, address: &str, title: CowStr<'a>, is_image: bool) {
        let is_shown = is_image && self.may_load(address);
        let is_outside_links = !self.is_in_html_link && self.closers.iter().all(Option::is_none);
        let url = if is_shown || is_outside_links { self.target(address) } else { None };
        let Some(url) = url else {
            self.closers.push(None);
            return;
        };
        let link_type = LinkType::Inline;
        let dest_url = url.into();
        let id = "".into();
        let tag = if is_shown {
            Tag::Image { link_type, dest_url, title, id }
        } else {
            Tag::Link { link_type, dest_url, title, id }
        };
        self.closers.push(Some(Event::End(tag.to_end())));
        self.out.push(Event::Start(tag));
    }

    fn close_link(&mut self) {
        if let Some(Some(closer)) = self.closers.pop() {
            self.out.push(closer);
        }
    }

    fn close_image(&mut self) {
        // An image without a description leaves nothing to click on.
        if matches!(self.out.last(), Some(Event::Start(Tag::Link { .. }))) {
            self.out.push(Event::Text(self.site.theme.words.get("image").into()));
        }
        self.close_link();
    }

    /// Its links and images are resolved like Markdown's.
    fn raw_html(&mut self, source: &str) {
        let mut resolved = String::new();
        for token in tokens(source) {
            match token.kind {
                Kind::Start(tag) if tag.name == "img" && !self.can_show(&tag) => {
                    resolved += &self.in_place_of(&tag)
                }
                Kind::Start(tag) if tag.name == "iframe" && !self.site.config.trust_html => {
                    resolved += &self.in_place_of_frame(&tag)
                }
                Kind::Start(tag) if tag.attribute("href").or(tag.attribute("src")).is_some() => {
                    if tag.name == "a" {
                        self.is_in_html_link = true;
                    }
                    resolved += &self.with_targets(tag);
                }
                kind => {
                    if matches!(kind, Kind::End(name) if name == "a") {
                        self.is_in_html_link = false;
                    }
                    resolved += &source[token.span];
                }
            }
        }
        self.html(resolved);
    }

    /// Whether an `<img>` names something that is published and may be loaded.
    fn can_show(&self, image: &HtmlTag) -> bool {
        image
            .attribute("src")
            .is_some_and(|address| self.may_load(address) && self.target(address).is_some())
    }

    /// For an `<img>` that cannot be shown: a link to it, its description, or nothing.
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

    /// A link to what a frame would have loaded from another host.
    fn in_place_of_frame(&self, frame: &HtmlTag) -> String {
        let Some(url) = frame.attribute("src").and_then(|address| self.target(address)) else {
            return String::new();
        };
        let word = if links::is_video(&url) {
            "recording"
        } else if links::is_slides(&url) {
            "slides"
        } else {
            "link"
        };
        let title = if word == "link" { frame.attribute("title") } else { None };
        let words = title.unwrap_or(self.site.theme.words.get(word));
        format!("<p><a href=\"{}\">{}</a></p>", html::escape(&url), html::escape(words))
    }

    /// A tag with its addresses resolved, and without those that lead nowhere.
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
