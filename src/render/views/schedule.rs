//! The home page, the schedule, and the pages of sessions and presenters.

use std::cmp::Reverse;

use super::draft::Draft;
use super::lists::paginate;
use super::summaries;
use super::values::{fields, list, safe};
use crate::ident::links;
use crate::model::{Kind, PresenterId, Session, SessionId, Status, Term, TopicId};
use crate::render::site::Site;
use crate::render::{edit_links, export, html, markdown, words};
use crate::route::{SESSIONS_PER_PAGE, Urls, View};
use crate::text::extend_unique;

/// The home page holds this many sessions ahead, and shows the right ones as days pass.
const AHEAD: usize = 60;
const RECENT: usize = 5;
const HOME_PAPERS: usize = 8;
const HOME_TOPICS: usize = 16;

pub(super) fn home(page: &mut Draft) {
    let (site, catalog, words) = (page.site, &page.site.catalog, &page.site.theme.words);
    let is_ahead = |id: &SessionId| catalog[*id].date >= site.today;
    let was_held = |id: &SessionId| !is_ahead(id) && catalog[*id].status == Status::Scheduled;
    page.set(
        "upcoming",
        summaries::sessions(page, catalog.session_ids().filter(is_ahead).take(AHEAD)),
    );
    page.set("next", catalog.upcoming(site.today).next().map(|id| summaries::session(page, id)));
    page.set(
        "recent",
        summaries::sessions(page, catalog.session_ids().rev().filter(was_held).take(RECENT)),
    );
    page.set("papers", summaries::papers(page, catalog.paper_ids().take(HOME_PAPERS)));
    let mut topics: Vec<TopicId> = (0..catalog.topics.len()).map(TopicId).collect();
    topics.sort_by_key(|id| Reverse(catalog[*id].papers.len() + catalog[*id].sessions.len()));
    page.set("topics", list(topics.into_iter().take(HOME_TOPICS), |id| summaries::topic(site, id)));
    page.set(
        "pages",
        list(
            &site.urls.pages,
            |(id, url)| fields! { name: site.title_of_document(*id), url: &**url },
        ),
    );
    page.set("count_text", words.count("paper", catalog.papers.len()));
    let intro = catalog.intros.iter().find(|(section, _)| section.is_empty());
    page.set("intro_is_long", intro.is_some_and(|(_, id)| markdown::is_long(&catalog[*id])));
    page.title.clone_from(&site.config.title);
}

pub(super) fn by_date(page: &mut Draft, number: usize) {
    let (site, catalog) = (page.site, &page.site.catalog);
    let (mut past, upcoming): (Vec<SessionId>, Vec<SessionId>) =
        catalog.session_ids().partition(|id| catalog[*id].date < site.today);
    past.reverse();
    let shown = paginate(page, &past, SESSIONS_PER_PAGE, &View::Schedule, number);
    let term = |id: &SessionId| Term::of(catalog[*id].date);
    let terms = list(shown.chunk_by(|a, b| term(a) == term(b)), |group| {
        fields! {
            name: site.theme.words.term(catalog[group[0]].date),
            url: Urls::term(term(&group[0])),
            sessions: summaries::sessions(page, group.iter().copied()),
        }
    });
    page.set("terms", terms);
    page.set("term_url", current_term_url(site));
    page.set("upcoming", summaries::sessions(page, upcoming.into_iter().filter(|_| number == 1)));
    page.set(
        "subscribe",
        site.absolute(Urls::CALENDAR)
            .and_then(|url| Some(format!("webcal:{}", url.split_once(':')?.1))),
    );
    page.titled("schedule");
}

/// The term of the next session, or else of the last.
fn current_term_url(site: &Site) -> Option<String> {
    let sessions = &site.catalog.sessions;
    let session = sessions.iter().find(|session| session.date >= site.today).or(sessions.last())?;
    Some(Urls::term(Term::of(session.date)))
}

pub(super) fn term(page: &mut Draft, term: Term) {
    let (site, catalog) = (page.site, &page.site.catalog);
    let own = catalog.session_ids().filter(|id| Term::of(catalog[*id].date) == term);
    page.set("sessions", summaries::sessions(page, own));
    let terms = list(catalog.terms().into_iter().rev(), |other| {
        fields! {
            name: site.theme.words.term(other.first_day),
            url: Urls::term(other),
            current: other == term,
        }
    });
    page.set("terms", terms);
    page.title = site.theme.words.term(term.first_day);
}

pub(super) fn by_topic(page: &mut Draft) {
    /// A session is listed under its widest topics only, or every keyword would repeat it.
    const TOPICS_PER_SESSION: usize = 3;
    let (site, catalog) = (page.site, &page.site.catalog);
    let width = |id: &TopicId| {
        (Reverse(catalog[*id].sessions.len()), Reverse(catalog[*id].papers.len()), *id)
    };
    let mut listed = Vec::new();
    let mut others = Vec::new();
    for id in catalog.session_ids() {
        let mut topics = catalog[id].topics.clone();
        let is_offered = catalog[id].status == Status::Open
            && catalog[id].date >= site.today
            && !topics.is_empty();
        if catalog[id].status != Status::Scheduled && !is_offered {
            continue;
        }
        topics.sort_by_key(width);
        others.extend(topics.is_empty().then_some(id));
        listed.extend(
            topics.into_iter().take(TOPICS_PER_SESSION).map(|topic| (width(&topic), Reverse(id))),
        );
    }
    listed.sort_unstable();
    let groups = list(listed.chunk_by(|a, b| a.0 == b.0), |group| {
        fields! {
            topic: summaries::topic(site, group[0].0.2),
            sessions: summaries::sessions(page, group.iter().map(|(_, id)| id.0)),
        }
    });
    page.set("groups", groups);
    page.set("term_url", current_term_url(site));
    page.set("others", summaries::sessions(page, others.into_iter().rev().take(SESSIONS_PER_PAGE)));
    page.titled("schedule_by_topic");
}

pub(super) fn session(page: &mut Draft, id: SessionId) {
    let (site, catalog) = (page.site, &page.site.catalog);
    let session = &catalog[id];
    let mut notes = session.notes.clone();
    extend_unique(
        &mut notes,
        session
            .papers
            .iter()
            .flat_map(|paper| &catalog[*paper].notes)
            .copied()
            .filter(|note| catalog[*note].date == Some(session.date)),
    );
    // An event that is only a talk's abstract reads better reflowed.
    let talk = session
        .papers
        .iter()
        .map(|paper| &catalog[*paper].work)
        .find(|work| work.kind == Kind::Talk && !work.summary.is_empty());
    let description = match talk.filter(|work| {
        work.summary.plain().len() + 40 > session.description.len()
            && !session.description.is_empty()
    }) {
        Some(work) => html::paragraphs(&work.summary),
        None => html::plain_paragraphs(&session.description),
    };
    let is_held = |other: &SessionId| catalog[*other].status == Status::Scheduled;
    page.set("session", summaries::session(page, id));
    page.set("description_html", safe(&description));
    let mut remarks = session.remarks.clone();
    remarks.retain(|remark| !session.description.contains(remark.as_str()));
    page.set("other_remarks", remarks);
    page.set("notes", page.notes(&notes));
    page.set("edit_url", edit_links::edit(site, session));
    if session.status == Status::Scheduled {
        page.set("notes_url", edit_links::add_notes(site, session));
    } else {
        page.set("notes_url", None::<String>);
    }
    page.set("attendees", session.attendees.clone());
    page.set("google_calendar", google_calendar(page, session, id));
    page.set(
        "previous",
        (0..id.0).rev().map(SessionId).find(is_held).map(|other| summaries::session(page, other)),
    );
    page.set(
        "next",
        (id.0 + 1..catalog.sessions.len())
            .map(SessionId)
            .find(is_held)
            .map(|other| summaries::session(page, other)),
    );
    site.theme.words.label(session).clone_into(&mut page.title);
    let facts = [
        Some(site.theme.words.date("date_long", session.date)),
        words::hours(session),
        session.room().map(str::to_owned),
    ];
    page.description = facts.into_iter().flatten().collect::<Vec<_>>().join(", ");
}

fn google_calendar(page: &Draft, session: &Session, id: SessionId) -> String {
    let (start, end) = match &session.start {
        Some(start) => [start, session.end.as_ref().unwrap_or(start)]
            .map(|time| time.timestamp().strftime("%Y%m%dT%H%M%SZ").to_string())
            .into(),
        None => {
            let last = session.last_day.unwrap_or(session.date);
            [session.date, last.tomorrow().unwrap_or(last)]
                .map(|day| day.strftime("%Y%m%d").to_string())
                .into()
        }
    };
    let [text, location, details] = [
        export::headline(page.site, session),
        session.room().unwrap_or_default().to_owned(),
        export::details(page.site, id),
    ]
    .map(|text| links::encode_component(&text));
    format!(
        "https://calendar.google.com/calendar/render?action=TEMPLATE&text={text}&dates={start}/{end}&location={location}&details={details}"
    )
}

pub(super) fn presenters(page: &mut Draft) {
    let site = page.site;
    let all = site.catalog.presenters.iter().zip(&site.urls.presenters);
    page.set(
        "presenters",
        list(all, |(presenter, url)| {
            fields! {
                name: presenter.name.as_str(),
                url: &**url,
                count: presenter.sessions.len(),
            }
        }),
    );
    page.titled("presenters");
}

pub(super) fn presenter(page: &mut Draft, id: PresenterId) {
    let (site, presenter) = (page.site, &page.site.catalog[id]);
    page.set(
        "presenter",
        fields! {
            name: presenter.name.as_str(),
            home_page: presenter.home_page.clone(),
            url: &*site.urls.presenters[id.0],
            count: presenter.sessions.len(),
        },
    );
    page.set("sessions", summaries::sessions(page, presenter.sessions.iter().rev().copied()));
    page.set("count_text", site.theme.words.count("session", presenter.sessions.len()));
    page.title.clone_from(&presenter.name);
}
