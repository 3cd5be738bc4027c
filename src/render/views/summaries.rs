//! The short forms in which papers, sessions, people and topics appear in lists.

use std::collections::BTreeMap;

use jiff::civil::Date;
use tera::Value;

use super::draft::Draft;
use super::values::{fields, list, safe};
use crate::markup::inline::{self, Dialect};
use crate::model::{
    Catalog, Material, MaterialKind, PaperId, PersonId, Session, SessionId, Status, Target,
    TopicId, VenueId, Work,
};
use crate::render::digest::Hashed;
use crate::render::site::Site;
use crate::render::words::{self, moment};
use crate::render::{edit_links, html};
use crate::text::tally;
use crate::text::{fold, shorten};

/// A list names all of a paper's authors up to this many.
const LISTED_AUTHORS: usize = 8;
/// Of more authors than that, it names so many.
const AUTHORS_BEFORE_ET_AL: usize = 5;
/// The way up to the site's root from a paper's page, and from most others.
const USUAL_ROOT: &str = "../../";

/// An untitled work has its label instead.
pub fn title_html(work: &Work) -> Value {
    if work.title.is_empty() {
        safe(&html::escape(&work.label()))
    } else {
        safe(&html::line(&work.title))
    }
}

/// A paragraph that was typed in place of a title is whole only on its own page.
fn listed_title_html(work: &Work) -> Value {
    const LONGEST: usize = 400;
    if work.title.plain().chars().count() > LONGEST {
        return safe(&html::escape(&shorten(work.title.plain(), LONGEST)));
    }
    title_html(work)
}

pub fn paper(page: &Draft, id: PaperId) -> Value {
    hashed_paper(page.site, id).value.clone()
}

/// It is made once for all pages.
pub fn hashed_paper(site: &Site, id: PaperId) -> &Hashed {
    site.cache.papers[id.0].get_or_init(|| Hashed::new(listed_paper(site, id)))
}

fn last_read(site: &Site, id: PaperId) -> Option<Date> {
    let session = site.catalog.readings(id, site.today).last()?;
    Some(site.catalog[session].date)
}

fn listed_paper(site: &Site, id: PaperId) -> Value {
    let (paper, work) = (&site.catalog[id], &site.catalog[id].work);
    let shown =
        if work.authors.len() > LISTED_AUTHORS { AUTHORS_BEFORE_ET_AL } else { LISTED_AUTHORS };
    let authors = work.authors.iter().zip(&paper.authors).take(shown);
    fields! {
        url: &*site.urls.papers[id.0],
        title: work.label(),
        title_html: listed_title_html(work),
        authors: list(authors, |(mention, person)| fields! {
            name: mention.name.display(),
            url: &*site.urls.people[person.0],
        }),
        et_al: work.et_al || work.authors.len() > shown,
        venue: paper.venue.map(|id| venue(site, id)),
        year: work.year,
        retracted: work.retracted,
        pdf: work.open_pdf(),
        read: last_read(site, id).map(|day| site.theme.words.date("date_short", day)),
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

pub fn person(site: &Site, id: PersonId) -> Value {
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
    cache.sessions[id.0].get_or_init(|| listed_session(page, id)).clone()
}

fn listed_session(page: &Draft, id: SessionId) -> Value {
    let (site, words) = (page.site, &page.site.theme.words);
    let (catalog, session) = (&site.catalog, &site.catalog[id]);
    let label = words.label(session);
    let room = session.room().and_then(html::without_calls);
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
        day_text: words.date("date_day", session.date),
        day: session.date.day(),
        month_text: words.date("date_month", session.date),
        year: session.date.year(),
        time_text: words::hours(session),
        hours_text: words::hours_alone(session),
        start: session.start.as_ref().map(moment),
        end: session.end.as_ref().map(moment),
        until: site.until(id).as_ref().map(moment),
        past: is_past(site, session),
        running: session.date < site.today && !is_past(site, session),
        location_html: room.as_ref().map(|location| safe(&html::linked(location))),
        in_usual_room: room.is_some() && room.as_deref() == site.usual_room(),
        location: room,
        presenters: list(&session.presenters, |id| fields! {
            name: catalog.presenter_name(session, *id),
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

fn is_past(site: &Site, session: &Session) -> bool {
    session.final_day() < site.today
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

pub fn sessions(page: &Draft, ids: impl IntoIterator<Item = SessionId>) -> Value {
    list(ids, |id| session(page, id))
}

/// A session's links. Each kind is one of the theme's words.
fn materials(page: &Draft, id: SessionId) -> Value {
    let site = page.site;
    let session = &site.catalog[id];
    let is_off =
        is_past(site, session) || matches!(session.status, Status::Cancelled | Status::Break);
    let mut shown: Vec<_> = session.materials.iter().collect();
    shown.retain(|material| !(is_off && material.kind == MaterialKind::Join));
    let label_of = |material: &Material| match material.label.as_str() {
        "" => site.theme.words.get(word_for(material.kind)).to_owned(),
        label => label.to_owned(),
    };
    let totals = tally::counts(shown.iter().map(|material| label_of(material)));
    let mut numbers: BTreeMap<String, usize> = BTreeMap::new();
    let mut links = Vec::new();
    for material in shown {
        let href = match &material.target {
            Target::Web(address) => address.clone(),
            Target::File(path) => format!("{}{}", page.root, site.urls.attachments[path]),
        };
        let mut label = label_of(material);
        // Several links with one label are told apart: "Slides 1", "Slides 2".
        if totals[&label] > 1 {
            let number = numbers.entry(label.clone()).or_default();
            *number += 1;
            label = format!("{label} {number}");
        }
        links.push(fields! { kind: word_for(material.kind), label: label, href: href });
    }
    links.into()
}

fn word_for(kind: MaterialKind) -> &'static str {
    match kind {
        MaterialKind::Slides => "slides",
        MaterialKind::Recording => "recording",
        MaterialKind::Notes => "notes",
        MaterialKind::Join => "join",
        MaterialKind::Other => "link",
    }
}
