//! The Atom feed of sessions, and the sitemap.

use std::fmt::Write;

use super::site::Site;
use super::{export, words};
use crate::model::{SessionId, Status};
use crate::route::{Page, SITEMAP_URLS, Urls};
use crate::text::fold;

const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
const SITEMAP_NAMESPACE: &str = "http://www.sitemaps.org/schemas/sitemap/0.9";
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
        link(Urls::FEED),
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

pub fn sitemap(site: &Site, part: usize) -> String {
    let (map, base) = (site.map(), escape(&site.absolute("").unwrap_or_default()));
    let parts = map.sitemap_parts();
    if part == 0 && parts > 0 {
        let mut index = format!("{DECLARATION}<sitemapindex xmlns=\"{SITEMAP_NAMESPACE}\">\n");
        for part in 1..=parts {
            let _ = writeln!(
                index,
                "<sitemap><loc>{base}{}</loc></sitemap>",
                map.path(&Page::Sitemap(part))
            );
        }
        return index + "</sitemapindex>\n";
    }
    let mut list = format!("{DECLARATION}<urlset xmlns=\"{SITEMAP_NAMESPACE}\">\n");
    for view in
        map.public_views().iter().skip(part.saturating_sub(1) * SITEMAP_URLS).take(SITEMAP_URLS)
    {
        let _ = writeln!(list, "<url><loc>{base}{}</loc></url>", map.url(view));
    }
    list + "</urlset>\n"
}
