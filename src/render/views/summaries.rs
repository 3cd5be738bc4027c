//! The short forms in which papers, sessions, people and topics appear in lists.

use jiff::civil::Date;
use jiff::{SignedDuration, ZonedDateTime};
use tera::Value;

use super::draft::{Draft, Purpose};
use super::values::{fields, list, map, safe};
use crate::markup::inline::{self, Dialect};
use crate::model::{
    Catalog, MaterialKind, PaperId, PersonId, SessionId, Status, Target, TopicId, VenueId, Work,
};
use crate::render::digest::Digest;
use crate::render::site::Site;
use crate::render::words::{self, moment};
use crate::render::{edit_links, html};
use crate::text::fold;

/// A list names all of a paper's authors up to this many.
const LISTED_AUTHORS: usize = 8;
/// Of more authors than that, it names so many.
const AUTHORS_BEFORE_ET_AL: usize = 5;
/// The way up to the site's root from a paper's page, and from most others.
const USUAL_ROOT: &str = "../../";
/// How long a session is taken to last if it has no end, and another follows on its day.
const LIKELY_LENGTH: SignedDuration = SignedDuration::from_mins(90);
/// No more sessions than these are looked through for one that follows.
const MOST_PARALLEL: usize = 20;

/// An untitled work has its label instead.
pub fn title_html(work: &Work) -> Value {
    if work.title.is_empty() {
        safe(&html::escape(&work.label()))
    } else {
        safe(&html::line(&work.title))
    }
}

/// It is made once for all pages. A stamp gets a digest of it.
pub fn paper(page: &Draft, id: PaperId) -> Value {
    let (site, cache) = (page.site, &page.site.cache);
    match page.purpose {
        Purpose::Render => cache.papers[id.0].get_or_init(|| listed_paper(site, id)).clone(),
        Purpose::Stamp => {
            Value::from(*cache.paper_digests[id.0].get_or_init(|| paper_digest(site, id)))
        }
    }
}

fn listed_paper(site: &Site, id: PaperId) -> Value {
    let mut fields = from_records(site, id);
    let read = last_read(site, id).map(|day| site.theme.words.date("date_short", day));
    fields.extend(map! { read: read });
    fields.into()
}

/// Stands for [`listed_paper`]. The theme's words are in every stamp already.
fn paper_digest(site: &Site, id: PaperId) -> u64 {
    let records = site.lasting.record_digests[id.0]
        .get_or_init(|| Digest::of_value(&from_records(site, id).into()));
    Digest::of(&(records, last_read(site, id)))
}

fn last_read(site: &Site, id: PaperId) -> Option<Date> {
    let session = site.catalog.readings(id, site.today).last()?;
    Some(site.catalog[session].date)
}

/// What lists show of a paper whether or not the group has read it.
fn from_records(site: &Site, id: PaperId) -> tera::Map {
    let (paper, work) = (&site.catalog[id], &site.catalog[id].work);
    let shown =
        if work.authors.len() > LISTED_AUTHORS { AUTHORS_BEFORE_ET_AL } else { LISTED_AUTHORS };
    let authors = work.authors.iter().zip(&paper.authors).take(shown);
    map! {
        url: &*site.urls.papers[id.0],
        title: work.label(),
        title_html: title_html(work),
        authors: list(authors, |(mention, person)| fields! {
            name: mention.name.display(),
            url: &*site.urls.people[person.0],
        }),
        et_al: work.et_al || work.authors.len() > shown,
        venue: paper.venue.map(|id| venue(site, id)),
        year: work.year,
        retracted: work.retracted,
    }
}

pub fn papers(page: &Draft, ids: impl IntoIterator<Item = PaperId>) -> Value {
    list(ids, |id| paper(page, id))
}

/// Papers that are in the catalog's order, in groups of one year.
pub fn by_year(page: &Draft, ids: &[PaperId]) -> Value {
    let year = |id: &PaperId| page.site.catalog[*id].work.year;
    list(
        ids.chunk_by(|a, b| year(a) == year(b)),
        |group| fields! { year: year(&group[0]), papers: papers(page, group.iter().copied()) },
    )
}

pub fn venue(site: &Site, id: VenueId) -> Value {
    site.cache.venues[id.0].get_or_init(|| listed_venue(site, id)).clone()
}

fn listed_venue(site: &Site, id: VenueId) -> Value {
    let venue = &site.catalog[id];
    fields! {
        name: &*venue.name,
        short: venue.label(),
        url: &*site.urls.venues[id.0],
        count: venue.papers.len(),
    }
}

/// A stamp gets a digest of it.
pub fn person(page: &Draft, id: PersonId) -> Value {
    let site = page.site;
    match page.purpose {
        Purpose::Render => listed_person(site, id),
        Purpose::Stamp => {
            let digest = site.lasting.person_digests[id.0]
                .get_or_init(|| Digest::of_value(&listed_person(site, id)));
            Value::from(*digest)
        }
    }
}

fn listed_person(site: &Site, id: PersonId) -> Value {
    let person = &site.catalog[id];
    fields! {
        name: site.catalog.name_of(person),
        url: &*site.urls.people[id.0],
        count: person.authorships.len(),
    }
}

pub fn topic(site: &Site, id: TopicId) -> Value {
    let topic = &site.catalog[id];
    fields! {
        name: &*topic.name,
        url: &*site.urls.topics[id.0],
        count: topic.papers.len(),
        session_count: topic.sessions.len(),
    }
}

/// It is made once for all the pages that are as deep as a paper's, since it names all its papers.
pub fn session(page: &Draft, id: SessionId) -> Value {
    let cache = &page.site.cache;
    if page.root != USUAL_ROOT {
        return listed_session(page, id);
    }
    match page.purpose {
        Purpose::Render => cache.sessions[id.0].get_or_init(|| listed_session(page, id)).clone(),
        Purpose::Stamp => {
            let digest = cache.session_digests[id.0]
                .get_or_init(|| Digest::of_value(&listed_session(page, id)));
            Value::from(*digest)
        }
    }
}

fn listed_session(page: &Draft, id: SessionId) -> Value {
    let (site, words) = (page.site, &page.site.theme.words);
    let (catalog, session) = (&site.catalog, &site.catalog[id]);
    let label = words.label(session);
    let is_named_after_papers = is_named_after(catalog, label, &session.papers);
    let title_html = match session.papers[..] {
        [only] if is_named_after_papers => title_html(&catalog[only].work),
        _ => label_html(label),
    };
    fields! {
        url: &*site.urls.sessions[id.0],
        title: label,
        title_html: title_html,
        named_after_papers: is_named_after_papers,
        status: session.status.name(),
        date: session.date.to_string(),
        date_text: words.date("date_long", session.date),
        date_short: words.date("date_row", session.date),
        last_day_text: session.last_day.map(|day| words.date("date_long", day)),
        last_day_short: session.last_day.map(|day| words.date("date_row", day)),
        time_text: words::hours(session),
        start: session.start.as_ref().map(moment),
        end: session.end.as_ref().map(moment),
        until: until(site, id).as_ref().map(moment),
        past: session.date < site.today,
        location: session.room(),
        location_html: session.room().map(|location| safe(&html::linked(location))),
        presenters: list(&session.presenters, |id| fields! {
            name: catalog[*id].name.as_str(),
            home_page: catalog[*id].home_page.clone(),
            url: &*site.urls.presenters[id.0],
        }),
        presenter_wanted: session.lacks_presenter && session.date >= site.today,
        take_url: edit_links::take(site, session),
        affiliations: session.affiliations.clone(),
        hosts: session.hosts.clone(),
        remarks: list(&session.remarks, |remark| fields! { text: remark.as_str(), html: safe(&html::linked(remark)) }),
        facts: list(&session.facts, |fact| fields! { label: &*fact.label, html: safe(&html::linked(&fact.text)) }),
        papers: papers(page, session.papers.iter().copied()),
        topics: list(&session.topics, |id| topic(site, *id)),
        materials: materials(page, id),
        has_notes: !session.notes.is_empty(),
        ics_url: site.urls.event_file(id),
    }
}

/// Whether a session's label says no more than the titles of its papers.
fn is_named_after(catalog: &Catalog, label: &str, papers: &[PaperId]) -> bool {
    let titles: String = papers.iter().map(|paper| catalog[*paper].work.label()).collect();
    !papers.is_empty() && fold::compact(&titles) == fold::compact(label)
}

/// A label is plain text, but may hold math between dollar signs.
fn label_html(label: &str) -> Value {
    if label.contains('$') && !label.contains('<') {
        safe(&html::line(&inline::line(label, Dialect::Markup)))
    } else {
        safe(&html::escape(label))
    }
}

/// When a session stops being the next one. If its end is not known, that is the end of its day,
/// or soon after its start where another follows on that day.
fn until(site: &Site, id: SessionId) -> Option<ZonedDateTime> {
    let session = &site.catalog[id];
    if session.end.is_some() {
        return session.end.clone();
    }
    let later = site.catalog.sessions[id.0..].iter().take(MOST_PARALLEL);
    for other in later.take_while(|other| other.date == session.date) {
        if let (Some(start), Some(next)) = (&session.start, &other.start)
            && next > start
            && other.status == Status::Scheduled
        {
            return Some(start.saturating_add(LIKELY_LENGTH).min(next.clone()));
        }
    }
    let day_after = session.last_day.unwrap_or(session.date).tomorrow().ok()?;
    day_after.to_zoned_datetime(site.config.zone()).ok()
}

pub fn sessions(page: &Draft, ids: impl IntoIterator<Item = SessionId>) -> Value {
    list(ids, |id| session(page, id))
}

/// A session's links. Each kind is one of the theme's words.
fn materials(page: &Draft, id: SessionId) -> Value {
    let site = page.site;
    list(&site.catalog[id].materials, |material| {
        let href = match &material.target {
            Target::Web(address) => address.clone(),
            Target::File(path) => format!("{}{}", page.root, site.urls.attachments[path]),
        };
        let kind = match material.kind {
            MaterialKind::Slides => "slides",
            MaterialKind::Recording => "recording",
            MaterialKind::Notes => "notes",
            MaterialKind::Join => "join",
            MaterialKind::Other => "link",
        };
        fields! {
            kind: kind,
            label: if material.label.is_empty() { site.theme.words.get(kind) } else { &material.label },
            href: href,
        }
    })
}
