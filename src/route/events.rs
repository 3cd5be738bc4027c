//! The UID and SEQUENCE of each session in the calendar feed.

use jiff::civil::Date;
use rustc_hash::FxHashSet;

use super::allocate::{Allocation, identity};
use super::kinds::Sessions;
use super::lock::Lock;
use super::urls::Event;
use crate::model::{Catalog, Session};
use crate::text::fold;

pub fn assign(
    catalog: &Catalog,
    allocation: &Allocation,
    lock: &Lock,
    title: &str,
    today: Date,
) -> Vec<Event> {
    let remembered: Vec<Option<Event>> =
        allocation.entries.iter().map(|entry| lock.entries[(*entry)?].event()).collect();
    // A deleted session's UID is not given again: clients would take the newcomer for an old revision.
    let sessions = lock.entries.iter().filter(|entry| entry.url().starts_with("sessions/"));
    let mut taken: FxHashSet<String> =
        sessions.filter_map(|entry| Some(entry.event()?.uid)).collect();
    let event = |(item, (session, before)): (usize, (&Session, Option<Event>))| {
        let state = state(catalog, session);
        match before {
            Some(before) if before.state == state => before,
            Some(before) => Event {
                sequence: before.sequence.saturating_add(1),
                revised: today,
                state,
                ..before
            },
            None => {
                // What the session is about comes before its date, so that it can move without a lock too.
                let SessionNames { subject, whole } = names(catalog, item);
                let own = session
                    .identity
                    .uid
                    .as_ref()
                    .map(|uid| uid.replace(|c: char| c.is_whitespace() || c.is_control(), "_"));
                let seeds = [subject, whole.clone()]
                    .into_iter()
                    .chain((item..).map(|n| format!("{whole}{n}")));
                let made = seeds.map(|seed| {
                    format!("{:016x}@paperclub", fold::stable_hash(&format!("{title}/{seed}")))
                });
                let uid = own
                    .into_iter()
                    .chain(made)
                    .find(|uid| taken.insert(uid.clone()))
                    .unwrap_or_default();
                Event { uid, sequence: session.identity.sequence, revised: today, state }
            }
        }
    };
    catalog.sessions.iter().zip(remembered).enumerate().map(event).collect()
}

struct SessionNames {
    subject: String,
    whole: String,
}

fn names(catalog: &Catalog, item: usize) -> SessionNames {
    let session = &catalog.sessions[item];
    let known = &session.identity;
    let whole = format!("{}/{}", identity(&Sessions(catalog), item), session.date);
    let subject =
        [&known.id, &known.papers, &known.title_and_presenters].into_iter().flatten().next();
    SessionNames { subject: subject.unwrap_or(&whole).clone(), whole }
}

fn state(catalog: &Catalog, session: &Session) -> String {
    let times = [&session.start, &session.end]
        .map(|time| time.as_ref().map(|time| time.timestamp().to_string()).unwrap_or_default());
    let location = session.room().unwrap_or_default();
    let presenters = catalog.presenter_names(session).join(",");
    let last_day = session.last_day.unwrap_or(session.date);
    let mut seen = format!(
        "{}|{last_day}|{}|{}|{location}|{}|{presenters}",
        session.date,
        times.join("|"),
        session.status.name(),
        session.title
    );
    // Subscribers should hear of a changed room or call too.
    for words in session.remarks.iter().map(|remark| remark.as_str()).chain(session.call()) {
        seen += words;
    }
    format!("{:08x}", fold::stable_hash(&seen) >> 32)
}
