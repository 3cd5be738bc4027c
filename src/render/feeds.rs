//! The Atom feed of sessions, and the sitemap.

use std::fmt::Write;

use super::page::View;
use super::{Site, export, words};
use crate::model::{SECTIONS, SessionId, Status};
use crate::text::fold;

const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
const SITEMAP_NAMESPACE: &str = "http://www.sitemaps.org/schemas/sitemap/0.9";
/// The most URLs that one sitemap may hold.
const SITEMAP_URLS: usize = 50_000;
const FEED_ENTRIES: usize = 50;
/// A session enters the feed this many days ahead, when it is news.
const FEED_NOTICE_DAYS: i64 = 28;

/// XML has no way to write most control characters.
fn escape(text: &str) -> String {
    let is_forbidden =
        |c: char| c.is_control() && c != '\n' || matches!(c, '\u{fffe}' | '\u{ffff}');
    super::html::escape(&text.replace(is_forbidden, " ")).into_owned()
}

pub fn atom(site: &Site) -> String {
    let (catalog, title) = (&site.catalog, escape(&site.config.title));
    let link = |url: &str| escape(&site.absolute(url).unwrap_or_else(|| format!("./{url}")));
    let last_day = site.today.saturating_add(jiff::Span::new().days(FEED_NOTICE_DAYS));
    let is_news = |id: &SessionId| {
        catalog[*id].date <= last_day
            && matches!(catalog[*id].status, Status::Scheduled | Status::Cancelled)
    };
    let sessions: Vec<SessionId> =
        catalog.session_ids().rev().filter(is_news).take(FEED_ENTRIES).collect();
    let updated = |id: &SessionId| site.urls.events[id.0].revised;
    let mut feed = format!(
        "{DECLARATION}<feed xmlns=\"http://www.w3.org/2005/Atom\" xml:lang=\"{}\">\n\
         <title>{title}</title>\n<id>urn:paperclub:{:016x}</id>\n\
         <updated>{}T00:00:00Z</updated>\n<author><name>{title}</name></author>\n\
         <link href=\"{}\"/>\n<link rel=\"self\" href=\"{}\"/>\n",
        site.config.language,
        site.urls.feed_id,
        sessions.iter().map(updated).max().unwrap_or(site.today),
        link(""),
        link("feed.xml"),
    );
    for id in sessions {
        let session = &catalog[id];
        let facts = [
            words::hours(session),
            session.room().map(str::to_owned),
            Some(export::details(site, id)),
        ];
        let _ = writeln!(
            feed,
            "<entry>\n<title>{}</title>\n<id>urn:paperclub:{:016x}</id>\n<link href=\"{}\"/>\n\
             <updated>{}T00:00:00Z</updated>\n<summary>{}</summary>\n</entry>",
            escape(&format!(
                "{}: {}",
                site.theme.words.date("date_short", session.date),
                export::headline(site, session)
            )),
            fold::stable_hash(&site.urls.events[id.0].uid),
            link(&site.urls.sessions[id.0]),
            updated(&id),
            escape(facts.into_iter().flatten().collect::<Vec<_>>().join("\n").trim()),
        );
    }
    feed + "</feed>\n"
}

/// Nothing without `base_url`, since a sitemap's addresses must be whole.
fn listed(site: &Site) -> Vec<View> {
    if site.config.base_url.is_none() {
        return Vec::new();
    }
    std::iter::once(View::Home)
        .chain(site.document_views())
        .chain(SECTIONS.iter().flat_map(|section| site.views_in(section)))
        .collect()
}

/// 0 if one file holds all.
pub fn sitemap_parts(site: &Site) -> usize {
    Some(listed(site).len().div_ceil(SITEMAP_URLS)).filter(|parts| *parts > 1).unwrap_or(0)
}

pub fn sitemap(site: &Site, part: usize) -> String {
    let base = escape(&site.absolute("").unwrap_or_default());
    let parts = sitemap_parts(site);
    if part == 0 && parts > 0 {
        let entries: String = (1..=parts)
            .map(|part| format!("<sitemap><loc>{base}sitemap-{part}.xml</loc></sitemap>\n"))
            .collect();
        return format!(
            "{DECLARATION}<sitemapindex xmlns=\"{SITEMAP_NAMESPACE}\">\n{entries}</sitemapindex>\n"
        );
    }
    let mut map = format!("{DECLARATION}<urlset xmlns=\"{SITEMAP_NAMESPACE}\">\n");
    for view in listed(site).iter().skip(part.saturating_sub(1) * SITEMAP_URLS).take(SITEMAP_URLS) {
        let _ = writeln!(map, "<url><loc>{base}{}</loc></url>", site.url(view));
    }
    map + "</urlset>\n"
}
