//! The Atom feed of sessions, and the sitemap.

use std::fmt::Write;

use jiff::Span;

use super::site::Site;
use super::{export, html, words};
use crate::model::{SessionId, Status};
use crate::route::{Page, SITEMAP_URLS, Urls};
use crate::text::fold;

const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
const SITEMAP_NAMESPACE: &str = "http://www.sitemaps.org/schemas/sitemap/0.9";
/// The feed keeps so many of the latest sessions.
const FEED_ENTRIES: usize = 50;
/// A session enters the feed this many days ahead, when it is news.
const FEED_NOTICE_DAYS: i64 = 28;

/// XML has no way to write most control characters.
fn escape(text: &str) -> String {
    html::escape(&text.replace(is_forbidden, " ")).into_owned()
}

fn is_forbidden(c: char) -> bool {
    (c.is_control() && c != '\n') || matches!(c, '\u{fffe}' | '\u{ffff}')
}

pub fn atom(site: &Site) -> String {
    let title = escape(&site.config.title);
    let sessions = news(site);
    let last_revised = sessions.iter().map(|id| site.urls.events[id.0].revised).max();
    let mut feed = format!(
        "{DECLARATION}<feed xmlns=\"http://www.w3.org/2005/Atom\" xml:lang=\"{}\">\n\
         <title>{title}</title>\n<id>urn:paperclub:{:016x}</id>\n\
         <updated>{}T00:00:00Z</updated>\n<author><name>{title}</name></author>\n\
         <link href=\"{}\"/>\n<link rel=\"self\" href=\"{}\"/>\n",
        site.config.language,
        site.urls.feed_id,
        last_revised.unwrap_or(site.today),
        link(site, ""),
        link(site, Urls::FEED),
    );
    for id in sessions {
        feed += &entry(site, id);
    }
    feed + "</feed>\n"
}

/// The sessions that the feed tells of, latest first.
fn news(site: &Site) -> Vec<SessionId> {
    let last_day = site.today.saturating_add(Span::new().days(FEED_NOTICE_DAYS));
    let news = site.catalog.session_ids().rev().filter(|id| {
        let session = &site.catalog[*id];
        session.date <= last_day && matches!(session.status, Status::Scheduled | Status::Cancelled)
    });
    news.take(FEED_ENTRIES).collect()
}

fn entry(site: &Site, id: SessionId) -> String {
    let (session, event) = (&site.catalog[id], &site.urls.events[id.0]);
    let day = site.theme.words.date("date_short", session.date);
    let mut headline = export::headline(site, session);
    if session.status == Status::Cancelled {
        headline = format!("{} – {headline}", site.theme.words.get("cancelled"));
    }
    let title = format!("{day}: {headline}");
    let mut summary = Vec::new();
    summary.extend(words::hours(session));
    summary.extend(session.room().and_then(html::without_calls));
    summary.push(export::details(site, id));
    format!(
        "<entry>\n<title>{}</title>\n<id>urn:paperclub:{:016x}</id>\n<link href=\"{}\"/>\n\
         <updated>{}T00:00:00Z</updated>\n<summary>{}</summary>\n</entry>\n",
        escape(&title),
        fold::stable_hash(&event.uid),
        link(site, &site.urls.sessions[id.0]),
        event.revised,
        escape(summary.join("\n").trim()),
    )
}

/// A page's address, escaped. It is relative to the feed if the site does not know its own.
fn link(site: &Site, url: &str) -> String {
    escape(&site.absolute(url).unwrap_or_else(|| format!("./{url}")))
}

/// Part 0 is `sitemap.xml`. Where one file cannot hold all URLs, it lists the parts from 1 on, which do.
pub fn sitemap(site: &Site, part: usize) -> String {
    let map = site.map();
    let base = escape(&site.absolute("").unwrap_or_default());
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
    let in_earlier_parts = part.saturating_sub(1) * SITEMAP_URLS;
    for view in map.public_views().iter().skip(in_earlier_parts).take(SITEMAP_URLS) {
        let _ = writeln!(list, "<url><loc>{base}{}</loc></url>", map.url(view));
    }
    list + "</urlset>\n"
}
