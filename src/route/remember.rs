//! Writes down what the next build needs in order to give the same URLs.

use super::allocate::{Kind, spell};
use super::kinds::{Papers, People, Presenters, Sessions, Topics, Venues};
use super::lock::{Lock, PROVISIONAL};
use super::urls::{Event, Urls};
use crate::model::{Catalog, SECTIONS};

/// An item is remembered by this many traces.
const TRACES: usize = 1;

/// The lock file that remembers these URLs.
pub fn lock_text(catalog: &Catalog, urls: &Urls, old: &Lock, claimed: &[usize]) -> String {
    let mut lines = Vec::new();
    let mut add = |kind: &dyn Kind, urls: &[String], events: &[Event]| {
        for (item, url) in urls.iter().enumerate() {
            lines.push(line(url, kind, item, events.get(item)));
        }
    };
    add(&Papers(catalog), &urls.papers, &[]);
    add(&People(catalog, &urls.papers), &urls.people, &[]);
    add(&Venues(catalog), &urls.venues, &[]);
    add(&Topics(catalog), &urls.topics, &[]);
    add(&Sessions(catalog), &urls.sessions, &urls.events);
    add(&Presenters(catalog), &urls.presenters, &[]);
    // A page's URL comes from its path, so the lock need not remember where it leads now.
    let mut redirects = urls.redirects.clone();
    redirects.retain(|(old, _)| {
        old.split_once('/').is_some_and(|(folder, _)| SECTIONS.contains(&folder))
    });
    old.rewritten(lines, &redirects, claimed, urls.feed_id)
}

fn line(url: &str, kind: &dyn Kind, item: usize, event: Option<&Event>) -> String {
    let (mut keys, mut buffer) = (Vec::new(), String::new());
    let mut add = |_, key: std::fmt::Arguments| {
        spell(&mut buffer, key);
        keys.push(buffer.clone());
    };
    kind.keys(item, &mut add);
    kind.traces(item, TRACES, &mut add);
    keys.sort_unstable();
    keys.dedup();
    keys.extend(event.map(|Event { uid, sequence, revised, state }| {
        format!("uid={uid} sequence={sequence} revised={revised} state={state}")
    }));
    keys.extend(kind.notes(item).iter().map(|note| format!("note={note:012x}")));
    keys.extend(kind.is_provisional(item).then(|| PROVISIONAL.to_owned()));
    format!("{url} {}", keys.join(" "))
}
