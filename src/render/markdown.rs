//! Notes and pages as HTML, with their links, citations and math resolved.

use math_core::MathDisplay;
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd, TextMergeStream};

use super::{Site, html};
use crate::diagnostic::Diagnostic;
use crate::model::{Document, DocumentId, PaperId, SECTIONS};
use crate::text::html::{Kind, tokens};
use crate::text::{fold, ids, is_among, links, pattern};

fn events(body: &str) -> TextMergeStream<'_, Parser<'_>> {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_MATH
        | Options::ENABLE_GFM;
    TextMergeStream::new(Parser::new_ext(body, options))
}

/// `[@key]`, or several keys parted by semicolons.
fn citations() -> &'static regex::Regex {
    pattern!(r"\[(@[^\s\]]+(?:[;,] *@[^\s\]]+)*)\]")
}

fn keys(list: &str) -> impl Iterator<Item = &str> {
    list.split('@').map(|key| key.trim_end_matches([';', ',', ' '])).filter(|key| !key.is_empty())
}

/// The document for a page that is at `root`'s depth. Its top headings get the rank `top`.
pub fn render(site: &Site, document: &Document, root: &str, top: usize) -> String {
    let events = with_whole_html(events(&document.body));
    let levels = events.iter().filter_map(|event| {
        if let Event::End(TagEnd::Heading(level)) = event { Some(*level as usize) } else { None }
    });
    let highest = levels.min().unwrap_or(1);
    let rank = |level: HeadingLevel| {
        HeadingLevel::try_from(level as usize - highest + top).unwrap_or(HeadingLevel::H6)
    };
    let target = |address: &str| target(site, document, address, root);
    // Several notes may share a page, and each have a footnote 1.
    let footnote = |name: &str| {
        format!("note-{:06x}", fold::stable_hash(&format!("{}/{name}", document.place.file)) >> 40)
    };
    let mut out = Vec::with_capacity(events.len());
    // For each open link or image, the event that closes what was written for it.
    let mut closers: Vec<Option<Event>> = Vec::new();
    let (mut is_code, mut anchors) = (false, Vec::new());
    for (at, event) in events.iter().cloned().enumerate() {
        match event {
            Event::Start(Tag::Heading { level, classes, attrs, .. }) => {
                let words = events[at..]
                    .iter()
                    .take_while(|event| !matches!(event, Event::End(TagEnd::Heading(_))));
                let anchor = fold::slug(&words.filter_map(text_of).collect::<String>());
                let is_free = !anchor.is_empty()
                    && anchor != "main"
                    && !anchors.contains(&anchor)
                    && top == 2;
                anchors.push(anchor.clone());
                out.push(Event::Start(Tag::Heading {
                    level: rank(level),
                    id: is_free.then(|| anchor.into()),
                    classes,
                    attrs,
                }));
            }
            Event::End(TagEnd::Heading(level)) => {
                out.push(Event::End(TagEnd::Heading(rank(level))))
            }
            Event::Start(Tag::Link { link_type: pulldown_cmark::LinkType::Email, .. }) => {
                closers.push(Some(Event::End(TagEnd::Link)));
                out.push(event);
            }
            Event::Start(
                Tag::Link { link_type, ref dest_url, ref title, ref id }
                | Tag::Image { link_type, ref dest_url, ref title, ref id },
            ) => {
                // An image from another host becomes a link, since pages load nothing from elsewhere.
                let is_image = matches!(event, Event::Start(Tag::Image { .. }))
                    && (site.config.trust_html || links::local("", dest_url).is_some());
                let url =
                    target(dest_url).filter(|_| is_image || closers.iter().all(Option::is_none));
                let (title, id) = (title.clone(), id.clone());
                let tag = url.map(Into::into).map(|dest_url| {
                    if is_image {
                        Tag::Image { link_type, dest_url, title, id }
                    } else {
                        Tag::Link { link_type, dest_url, title, id }
                    }
                });
                closers.push(tag.as_ref().map(|tag| Event::End(tag.to_end())));
                out.extend(tag.map(Event::Start));
            }
            Event::End(TagEnd::Link | TagEnd::Image) => out.extend(closers.pop().flatten()),
            Event::Start(Tag::CodeBlock(_)) | Event::End(TagEnd::CodeBlock) => {
                is_code = !is_code;
                out.push(event);
            }
            Event::FootnoteReference(name) => {
                out.push(Event::FootnoteReference(footnote(&name).into()))
            }
            Event::Start(Tag::FootnoteDefinition(name)) => {
                out.push(Event::Start(Tag::FootnoteDefinition(footnote(&name).into())))
            }
            Event::InlineMath(tex) => {
                out.push(Event::InlineHtml(html::math(&tex, MathDisplay::Inline).into()))
            }
            Event::DisplayMath(tex) => {
                out.push(Event::InlineHtml(html::math(&tex, MathDisplay::Block).into()))
            }
            Event::Text(text) if !is_code && closers.is_empty() => {
                out.push(Event::InlineHtml(cited(site, &text, root).into()))
            }
            Event::Html(source) | Event::InlineHtml(source) => {
                out.push(Event::InlineHtml(with_targets(&source, &target).into()))
            }
            other => out.push(other),
        }
    }
    let mut page = String::new();
    pulldown_cmark::html::push_html(&mut page, out.into_iter());
    let page = if site.config.trust_html { page } else { html::sanitise(&page) };
    // What may scroll sideways has to be reachable by keyboard.
    page.replace("<pre>", "<pre tabindex=\"0\">").replace("<table>", "<table tabindex=\"0\">")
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

/// Raw HTML with its links and images resolved like Markdown's.
fn with_targets(source: &str, target: &dyn Fn(&str) -> Option<String>) -> String {
    let mut resolved = String::new();
    for token in tokens(source) {
        match token.kind {
            Kind::Start(tag) if tag.attribute("href").or(tag.attribute("src")).is_some() => {
                resolved += &format!("<{}", tag.name);
                for (name, value) in tag.attributes {
                    let value =
                        if name == "href" || name == "src" { target(&value) } else { Some(value) };
                    if let Some(value) = value {
                        resolved += &format!(" {name}=\"{}\"", html::escape(&value));
                    }
                }
                resolved += if tag.is_self_closing { "/>" } else { ">" };
            }
            _ => resolved += &source[token.span],
        }
    }
    resolved
}

/// A block of HTML arrives line by line, but a tag may take several lines.
fn with_whole_html<'a>(events: impl Iterator<Item = Event<'a>>) -> Vec<Event<'a>> {
    let mut joined = Vec::new();
    let mut block = String::new();
    for event in events {
        if let Event::Html(line) = &event {
            block.push_str(line);
            continue;
        }
        if !block.is_empty() {
            joined.push(Event::Html(std::mem::take(&mut block).into()));
        }
        joined.push(event);
    }
    joined
}

/// Text as HTML, with its citations and bare addresses as links.
fn cited(site: &Site, text: &str, root: &str) -> String {
    let (mut page, mut done) = (String::new(), 0);
    for found in citations().find_iter(text) {
        let link = |key: &str| match cited_paper(site, key) {
            Some(id) => format!(
                "<a href=\"{root}{}\">{}</a>",
                site.urls.papers[id.0],
                html::escape(&short_citation(site, id))
            ),
            None => html::escape(&format!("[@{key}]")).into_owned(),
        };
        page += &html::linked(&text[done..found.start()]);
        page +=
            &keys(found.as_str().trim_matches(['[', ']'])).map(link).collect::<Vec<_>>().join("; ");
        done = found.end();
    }
    page + &html::linked(&text[done..])
}

/// By BibTeX key, by the last part of the paper's URL, or by DOI or arXiv id.
fn cited_paper(site: &Site, key: &str) -> Option<PaperId> {
    let (doi, arxiv, url) =
        (ids::doi(key), ids::arxiv(key).or_else(|| ids::bare_arxiv(key)), format!("papers/{key}/"));
    site.catalog.paper_ids().find(|id| {
        let paper = &site.catalog[*id];
        site.urls.papers[id.0] == url
            || paper.records.iter().any(|record| record.key.as_deref() == Some(key))
            || doi.is_some() && paper.work.doi == doi
            || arxiv.is_some() && paper.work.arxiv == arxiv
    })
}

fn short_citation(site: &Site, id: PaperId) -> String {
    let work = &site.catalog[id].work;
    let names = match &work.authors[..] {
        [] => return work.label(),
        [only] if !work.et_al => only.name.family.clone(),
        [first, second] if !work.et_al => format!("{} & {}", first.name.family, second.name.family),
        [first, ..] => format!("{} {}", first.name.family, site.theme.words.get("et_al")),
    };
    work.year.map_or(names.clone(), |year| format!("{names} {year}"))
}

/// Where a link leads on the site. `None` if it leads to nothing that is published.
fn target(site: &Site, document: &Document, address: &str, root: &str) -> Option<String> {
    let Some(path) = links::local(&document.place.file, address) else {
        let is_allowed = address.starts_with('#') && address.len() > 1
            || address.starts_with("mailto:")
            || site.config.trust_html;
        return links::web(address).or_else(|| is_allowed.then(|| address.to_owned()));
    };
    let suffix = address.find(['#', '?']).map_or("", |at| &address[at..]);
    let url = site
        .urls
        .attachments
        .get(&path)
        .cloned()
        .or_else(|| site.url_of_document(&path))
        .or_else(|| site_url(site, &path))
        .or_else(|| {
            links::source_names(&path).iter().find_map(|name| page_of_source(site, name))
        })?;
    Some(format!("{root}{url}{suffix}"))
}

/// Where the words of a Markdown file went: to a page, to a session or to the schedule.
fn page_of_source(site: &Site, file: &str) -> Option<String> {
    let is_emptied = site.catalog.emptied.iter().any(|document| *document.place.file == *file);
    if is_emptied { Some("schedule/".to_owned()) } else { site.url_of_document(file) }
}

/// The page that shows a document.
pub fn home_of(site: &Site, id: DocumentId) -> Option<String> {
    let (catalog, urls) = (&site.catalog, &site.urls);
    let as_intro = || {
        catalog
            .intros
            .iter()
            .find(|(_, intro)| *intro == id)
            .map(|(section, _)| format!("{section}/").trim_start_matches('/').to_owned())
    };
    let on_paper = || {
        catalog
            .papers
            .iter()
            .position(|paper| paper.notes.contains(&id))
            .map(|at| urls.papers[at].clone())
    };
    let on_session = || {
        catalog
            .sessions
            .iter()
            .position(|session| session.notes.contains(&id))
            .map(|at| urls.sessions[at].clone())
    };
    urls.pages.get(&id).cloned().or_else(as_intro).or_else(on_paper).or_else(on_session)
}

/// A link that names a URL of the site rather than a file: `/schedule/`, `logo.png`.
fn site_url(site: &Site, path: &str) -> Option<String> {
    let path = path.strip_prefix("content/").or(path.strip_prefix("static/")).unwrap_or(path);
    if site.has_asset(path) || is_among(path, "schedule.ics feed.xml library.bib") {
        return Some(links::encode_path(path));
    }
    let url = format!("{path}/");
    let is_page = || {
        SECTIONS.contains(&path) && path != "sessions"
            || !path.contains('.') && site.find(&format!("{url}index.html")).is_some()
    };
    if path.is_empty() { Some(String::new()) } else { is_page().then_some(url) }
}

pub fn warnings(site: &Site, document: &Document) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    let mut is_code = false;
    for event in events(&document.body) {
        match event {
            Event::Start(Tag::CodeBlock(_)) | Event::End(TagEnd::CodeBlock) => is_code = !is_code,
            Event::Text(text) if !is_code => {
                let cited = citations()
                    .captures_iter(&text)
                    .filter_map(|found| found.get(1))
                    .flat_map(|list| keys(list.as_str()));
                let remedy = "cite a paper by its BibTeX key, its DOI or the last part of its URL";
                warnings.extend(cited.filter(|key| cited_paper(site, key).is_none()).map(|key| {
                    document
                        .place_of(&format!("@{key}"))
                        .says(format!("`[@{key}]` names no paper"), remedy)
                }));
            }
            _ => {}
        }
    }
    // Outside content/, links to the rest of a repository are expected, and become plain words.
    let own_links = document
        .links
        .iter()
        .filter(|address| document.content_path.is_some() && links::local("", address).is_some());
    for address in own_links.filter(|address| target(site, document, address, "").is_none()) {
        let remedy = "correct the link; records, schedules, drafts and ignored files are never \
            published as files";
        warnings.push(
            document
                .place_of(address)
                .says(format!("the link `{address}` leads to nothing on the site"), remedy),
        );
    }
    warnings
}
