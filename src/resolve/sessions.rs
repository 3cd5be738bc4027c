//! Makes sessions of meetings, in the site's zone and with the group's usual time and room.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, ZonedDateTime};

use super::paper_of::PaperOf;
use super::public::Gate;
use super::topics::Tagging;
use super::{details, disagreements, documents, leading, listings, meetings, presenters, terms};
use crate::config::Config;
use crate::diagnostic::Diagnostic;
use crate::ident::SitePath;
use crate::model::{
    Catalog, Document, DocumentId, Extent, LONGEST_CHAIN, Lead, Meeting, Origin, Session,
    SessionId, SessionIdentity, Shape, Status, Target, When,
};
use crate::privacy::Kind;
use crate::text::{distinct, filled, fold, pattern};

/// Returns the tags of their entries.
pub fn add(
    catalog: &mut Catalog,
    meetings: Vec<Meeting>,
    paper_of: &PaperOf,
    config: &Config,
    files: &BTreeSet<SitePath>,
    gate: &mut Gate,
    warnings: &mut Vec<Diagnostic>,
) -> Vec<Tagging> {
    let groups = meetings::group(meetings, &config.zone(), paper_of);
    warn_of_missing_files(&groups, files, warnings);
    let mut sessions: Vec<(Session, Vec<Meeting>)> = Vec::new();
    for group in groups {
        sessions.push((session(&group, catalog, paper_of, config, gate), group));
    }
    sessions.sort_by_cached_key(|(session, group)| position(session, group));
    warnings.extend(disagreements::warnings(&sessions));
    let mut groups = Vec::new();
    let mut taggings = Vec::new();
    for (at, (mut session, group)) in sessions.into_iter().enumerate() {
        let id = SessionId(at);
        add_notes(catalog, &mut session, id, &group, gate);
        for paper in &session.papers {
            catalog.papers[paper.0].sessions.push(id);
        }
        for meeting in group.iter().filter(|meeting| !meeting.agenda.topics.is_empty()) {
            let mut tags = Vec::new();
            gate.texts(&meeting.agenda.topics, &meeting.place, &mut tags);
            // An entry that names no paper speaks of the whole session.
            let own = paper_of.all(&meeting.agenda.papers);
            let mut papers = if own.is_empty() { session.papers.clone() } else { own };
            // A post's tags are those of all its papers together.
            if papers.len() > 1 && meeting.shape() == Some(Shape::Post) {
                papers.clear();
            }
            taggings.push(Tagging {
                session: id,
                tags: tags.iter().map(|tag| tag.to_string()).collect(),
                papers,
            });
        }
        catalog.sessions.push(session);
        groups.push(group);
    }
    number_series(&mut catalog.sessions);
    mark_shared_titles(&mut catalog.sessions);
    presenters::add(catalog, &groups, config, gate);
    terms::add(catalog, &groups, config, gate);
    mark_vacancies(&mut catalog.sessions, &groups, config);
    taggings
}

fn warn_of_missing_files(
    groups: &[Vec<Meeting>],
    files: &BTreeSet<SitePath>,
    warnings: &mut Vec<Diagnostic>,
) {
    for meeting in groups.iter().flatten() {
        for material in &meeting.agenda.materials {
            if let Target::File(path) = &material.target
                && !files.contains(path)
            {
                warnings.push(documents::missing_file(&meeting.place, path));
            }
        }
    }
}

/// By time, then as they are listed. The order of a calendar's events means nothing.
fn position(session: &Session, group: &[Meeting]) -> impl Ord + use<> {
    let uid = session.identity.uid.clone();
    let line = if uid.is_none() { group[0].place.line } else { 0 };
    let start = session.start.as_ref().map(ZonedDateTime::timestamp);
    (session.date, start, line, session.title.to_string(), uid)
}

/// Publishes the text that stands with a session's entries.
fn add_notes(
    catalog: &mut Catalog,
    session: &mut Session,
    id: SessionId,
    group: &[Meeting],
    gate: &mut Gate,
) {
    let shown_title = fold::title_key(&session.title);
    for notes in group.iter().filter_map(|meeting| notes_of(meeting, &shown_title)) {
        if notes.extent == Extent::Post {
            catalog.posts.push((notes.clone(), id));
        }
        if !notes.body.is_empty() || notes.title.is_some() {
            session.notes.push(DocumentId(catalog.documents.len()));
            catalog.documents.push(gate.document(&notes, Kind::Notes));
        }
    }
}

/// A group that never names presenters wants none, and nor does a session that "Everyone" leads.
fn mark_vacancies(sessions: &mut [Session], groups: &[Vec<Meeting>], config: &Config) {
    let held = sessions.iter().filter(|session| session.status == Status::Scheduled);
    let led = held.clone().filter(|session| !session.presenters.is_empty());
    let takes_turns = !config.members.is_empty() || 2 * led.count() >= held.count();
    for (session, group) in sessions.iter_mut().zip(groups) {
        session.needs_no_presenter = session.presenters.is_empty()
            && session.status == Status::Scheduled
            && any_says(group, Lead::Settled);
        let is_unled = session.presenters.is_empty() && !session.needs_no_presenter;
        let is_usual = takes_turns || any_says(group, Lead::Blank);
        let needs_one = any_says(group, Lead::Wanted) || !session.papers.is_empty() && is_usual;
        session.lacks_presenter = session.status == Status::Scheduled && is_unled && needs_one;
    }
}

fn any_says(group: &[Meeting], lead: Lead) -> bool {
    group.iter().any(|meeting| meeting.agenda.lead == lead)
}

/// Counts the occurrences of each series. Their UIDs start with their time, which may change.
fn number_series(sessions: &mut [Session]) {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for identity in sessions.iter_mut().map(|session| &mut session.identity) {
        let uid = identity.uid.as_deref().unwrap_or_default();
        // "20500301T1600-tides".
        if let Some(found) = pattern!(r"^[0-9]{8}T[0-9]{4}-(.+)").captures(uid) {
            let count = counts.entry(found[1].to_owned()).or_default();
            identity.series = Some((found[1].to_owned(), *count));
            *count += 1;
        }
    }
}

fn mark_shared_titles(sessions: &mut [Session]) {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for title in sessions.iter().filter_map(|session| session.identity.title.clone()) {
        *counts.entry(title).or_default() += 1;
    }
    for identity in sessions.iter_mut().map(|session| &mut session.identity) {
        identity.shares_title = identity.title.as_ref().is_some_and(|title| counts[title] > 1);
    }
}

/// An entry's notes. If the session took another listing's title, the entry's own heads them.
fn notes_of(meeting: &Meeting, shown_title: &str) -> Option<Arc<Document>> {
    let notes = meeting.agenda.notes.clone()?;
    let title = &meeting.agenda.title;
    let own = fold::title_key(title);
    if shown_title.contains(&own) || own.contains(shown_title) {
        return Some(notes);
    }
    Some(Arc::new(Document { title: Some(title.clone()), ..Document::clone(&notes) }))
}

/// A row without a time is at the usual time. A whole-day event or a range of days stays one.
fn start_of(meeting: &Meeting, config: &Config) -> When {
    match (meeting.start, &meeting.origin, &config.meeting.time) {
        (When::Day(date), Origin::Listing { .. }, Some(usual))
            if meeting.status != Status::Break && meeting.end.is_none() =>
        {
            When::Local(date.to_datetime(usual.0.start))
        }
        (start, ..) => start,
    }
}

/// The listings' words lead, and the calendar's times.
fn session(
    group: &[Meeting],
    catalog: &Catalog,
    paper_of: &PaperOf,
    config: &Config,
    gate: &mut Gate,
) -> Session {
    let zone = config.zone();
    let (rows, event) = match group.split_last() {
        Some((last, rows)) if last.is_event() => (rows, Some(last)),
        _ => (group, None),
    };
    let timed = event
        .filter(|event| rows.is_empty() || !matches!(event.start, When::Day(_)))
        .or_else(|| rows.iter().find(|row| !matches!(row.start, When::Day(_))))
        .unwrap_or(&group[0]);
    let start = start_of(timed, config).zoned(&zone);
    let date = timed.start.day(&zone);
    let last_day = last_day(timed, date, &zone);
    let mut end = timed.end.and_then(|end| end.zoned(&zone));
    if end.is_none() && last_day.is_none() {
        end = usual_end(start.as_ref(), config);
    }
    let papers = paper_of.all(group.iter().flat_map(|meeting| &meeting.agenda.papers));
    let written = written_title(rows).or_else(|| filled(&event?.agenda.title));
    let listed = status_of(rows).unwrap_or(group[0].status);
    let status = status_with_event(listed, event, !papers.is_empty());
    let needs_room = status != Status::Break && (start.is_some() || !rows.is_empty());
    let usual_room = if needs_room { config.meeting.location.as_deref() } else { None };
    let (titled, untitled): (Vec<_>, Vec<_>) = papers
        .iter()
        .map(|paper| &catalog[*paper].work)
        .partition(|work| !work.title.is_empty() || work.label().contains(' '));
    let labels = distinct(titled.iter().chain(&untitled).filter_map(|work| filled(&work.label())));
    let mut session = Session {
        date,
        end,
        last_day,
        identity: SessionIdentity { parts: parts(rows), ..identity(group, written.as_deref()) },
        title: gate.title(&short_title(written, &labels, titled.len()), &group[0].place),
        places: group.iter().map(|meeting| meeting.place.clone()).collect(),
        start,
        has_usual_time: !timed.is_event() && matches!(timed.start, When::Day(_)),
        status,
        papers,
        ..Session::default()
    };
    details::add(&mut session, group, usual_room, gate);
    session
}

/// The title that was written, or else those of the papers. Of many or long ones, the first stands for all.
/// So it does if only some are `titled`, and the others have only an identifier.
fn short_title(written: Option<String>, papers: &[String], titled: usize) -> String {
    let chain = papers.join("; ");
    let is_unwieldy = chain.chars().count() > LONGEST_CHAIN || (1..papers.len()).contains(&titled);
    match (written, papers) {
        (Some(written), _) if !is_chain_of(&written, papers) => written,
        (_, [first, others @ ..]) if !others.is_empty() && is_unwieldy => {
            format!("{first} (+{})", others.len())
        }
        _ => chain,
    }
}

/// Whether a title is only those of the papers, one after the other.
fn is_chain_of(title: &str, papers: &[String]) -> bool {
    let chain = papers.join("; ");
    let is_long = papers.len() > 1 && chain.chars().count() > LONGEST_CHAIN;
    title == chain || is_long && fold::compact(title) == fold::compact(&chain)
}

/// After the duration that `site.toml` gives, or that its usual hours have.
fn usual_end(start: Option<&ZonedDateTime>, config: &Config) -> Option<ZonedDateTime> {
    let duration = match (&config.meeting.duration, &config.meeting.time) {
        (Some(minutes), _) => SignedDuration::from_mins(minutes.0.into()),
        (None, Some(hours)) => hours.0.start.duration_until(hours.0.end?),
        (None, None) => return None,
    };
    if duration.is_positive() { start?.checked_add(duration).ok() } else { None }
}

/// `None` unless the meeting takes several days.
pub fn last_day(meeting: &Meeting, first: Date, zone: &TimeZone) -> Option<Date> {
    let last = match meeting.end? {
        When::Day(after) => after.yesterday().ok(),
        // A meeting that runs past midnight is still one evening's.
        end => Some(end.day(zone)).filter(|last| (*last - first).get_days() > 1),
    };
    last.filter(|last| *last > first)
}

/// A calendar may cancel what the listings have, or fill their free slot.
fn status_with_event(listed: Status, event: Option<&Meeting>, has_papers: bool) -> Status {
    let Some(event) = event else { return listed };
    match listed {
        Status::Break => Status::Break,
        _ if event.status == Status::Cancelled => Status::Cancelled,
        Status::Open if has_papers || !event.agenda.presenters.is_empty() => Status::Scheduled,
        _ => listed,
    }
}

/// The titles in the leading listing. A table's rows of one session count together.
fn written_title(rows: &[Meeting]) -> Option<String> {
    let mut lead = leading::of_title(rows)?;
    // A row that `add` wrote beside a list of talks gives a talk its paper, and no other title.
    if lead.shape() == Some(Shape::Table) && lead.agenda.title.is_empty() {
        lead = rows.iter().find(|row| is_other_talk_than(row, lead)).unwrap_or(lead);
    }
    let mut titles = Vec::new();
    for row in rows.iter().filter(|row| {
        row.shape() == lead.shape()
            && row.agenda.presenters.len() == lead.agenda.presenters.len()
            && (row.place.file == lead.place.file
                || row.agenda.title_rank == lead.agenda.title_rank)
    }) {
        // Two copies of a schedule may give one title, once with more words.
        let title = &row.agenda.title;
        let is_copy = row.place.file != lead.place.file
            && titles.iter().any(|known: &String| have_one_start(title, known));
        if !is_copy {
            titles.extend(filled(title));
        }
    }
    filled(&distinct(titles).join("; "))
}

/// Whether an item or an entry of data has a title, and that is not the title of the `row`'s paper.
fn is_other_talk_than(entry: &Meeting, row: &Meeting) -> bool {
    let title = fold::title_key(&entry.agenda.title);
    let is_paper = |key: &String| title.contains(key) || key.contains(&title);
    matches!(entry.shape(), Some(Shape::Data | Shape::List))
        && entry.agenda.presenters == row.agenda.presenters
        && !row.agenda.papers.iter().any(|paper| is_paper(&paper.title_key))
}

fn have_one_start(a: &str, b: &str) -> bool {
    let (a, b) = (fold::compact(a), fold::compact(b));
    a.starts_with(&b) || b.starts_with(&a)
}

/// One listing's word that a meeting is off holds for all, and so does one's word that it is filled.
fn status_of(rows: &[Meeting]) -> Option<Status> {
    let statuses = [Status::Break, Status::Cancelled, Status::Scheduled, Status::Open];
    statuses.into_iter().find(|status| rows.iter().any(|row| row.status == *status))
}

/// What each listing's entries of one talk would be known by as a session of their own, if there are several.
fn parts(rows: &[Meeting]) -> Vec<SessionIdentity> {
    let mut parts = Vec::new();
    for entries in
        rows.chunk_by(listings::is_same_talk).filter(|entries| entries.len() < rows.len())
    {
        parts.push(identity(entries, written_title(entries).as_deref()));
    }
    parts
}

fn identity(group: &[Meeting], title: Option<&str>) -> SessionIdentity {
    let mut identity = SessionIdentity::default();
    let mut papers = BTreeSet::new();
    for meeting in group {
        match &meeting.origin {
            Origin::Calendar { uid, sequence } => {
                identity.uid = uid.clone();
                identity.sequence = *sequence;
            }
            Origin::Listing { id: Some(id), .. } => identity.id = Some(id.clone()),
            Origin::Listing { id: None, .. } => {}
        }
        papers.extend(
            meeting
                .agenda
                .papers
                .iter()
                .map(|record| record.work.reference().unwrap_or_else(|| record.title_key.clone())),
        );
    }
    let presenters: BTreeSet<String> =
        group[0].agenda.presenters.iter().map(|name| fold::compact(name)).collect();
    identity.title = title.map(fold::compact);
    let parts = identity.title.iter().cloned().chain(presenters);
    identity.title_and_presenters = filled(&parts.collect::<Vec<_>>().join("+"));
    identity.papers = filled(&papers.into_iter().collect::<Vec<_>>().join("+"));
    identity
}
