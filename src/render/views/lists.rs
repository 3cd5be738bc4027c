//! The paginated lists of papers, and the indexes of venues, topics and years.

use std::cmp::Reverse;

use super::draft::Draft;
use super::summaries;
use super::values::{fields, list};
use crate::model::{PaperId, TopicId, VenueId};
use crate::route::{PAPERS_PER_PAGE, PER_INDEX_PAGE, Urls, View};

/// The latest sessions that a topic's page lists.
const TOPIC_SESSIONS: usize = 50;
/// With more topics than this, the index folds away those of one paper.
const FEW_TOPICS: usize = 12;

/// Sets `pagination`, and returns the items of page `number`. `view` gives the list's page of each number.
pub(super) fn paginate<'a, T>(
    page: &mut Draft,
    items: &'a [T],
    per_page: usize,
    view: &dyn Fn(usize) -> View,
    number: usize,
) -> &'a [T] {
    let site = page.site;
    let count = items.len().div_ceil(per_page).max(1);
    let url = |number: usize| site.map().url(&view(number)).into_owned();
    let mut numbers: Vec<usize> =
        [1, number.saturating_sub(2), number - 1, number, number + 1, number + 2, count]
            .into_iter()
            .filter(|n| (1..=count).contains(n))
            .collect();
    numbers.sort_unstable();
    numbers.dedup();
    let link = |(at, n): (usize, &usize)| {
        fields! {
            number: *n,
            url: url(*n),
            after_gap: at > 0 && numbers[at - 1] + 1 < *n,
        }
    };
    let pagination = fields! {
        number: number,
        count: count,
        previous: (number > 1).then(|| url(number - 1)),
        next: (number < count).then(|| url(number + 1)),
        pages: list(numbers.iter().enumerate(), link),
    };
    page.set("pagination", pagination);
    items.chunks(per_page).nth(number - 1).unwrap_or_default()
}

fn paper_list(page: &mut Draft, all: &[PaperId], view: &dyn Fn(usize) -> View, number: usize) {
    let site = page.site;
    let shown = paginate(page, all, PAPERS_PER_PAGE, view, number);
    page.set("papers", summaries::papers(page, shown.iter().copied()));
    page.set("groups", summaries::by_year(page, shown));
    page.set("count_text", site.theme.words.count("paper", all.len()));
}

pub(super) fn papers(page: &mut Draft, number: usize) {
    page.titled("papers");
    paper_list(page, &page.site.catalog.paper_ids().collect::<Vec<_>>(), &View::Papers, number);
}

pub(super) fn venues(page: &mut Draft, number: usize) {
    let site = page.site;
    let all: Vec<VenueId> = (0..site.catalog.venues.len()).map(VenueId).collect();
    let shown = paginate(page, &all, PER_INDEX_PAGE, &View::Venues, number);
    page.titled("venues");
    page.set("venues", list(shown, |id| summaries::venue(site, *id)));
}

pub(super) fn venue(page: &mut Draft, id: VenueId, number: usize) {
    let (site, venue) = (page.site, &page.site.catalog[id]);
    let year = |paper: &PaperId| site.catalog[*paper].work.year;
    let mut position = 0;
    let editions = venue.papers.chunk_by(|a, b| year(a) == year(b)).filter_map(|papers| {
        let on_page = site.map().url(&View::Venue(id, position / PAPERS_PER_PAGE + 1));
        position += papers.len();
        year(&papers[0]).map(
            |year| fields! { year: year, count: papers.len(), url: format!("{on_page}#y{year}") },
        )
    });
    page.set("editions", list(editions, |edition| edition));
    page.set("venue", summaries::venue(site, id));
    venue.label().clone_into(&mut page.title);
    paper_list(page, &venue.papers, &|number| View::Venue(id, number), number);
}

pub(super) fn topics(page: &mut Draft, number: usize) {
    let site = page.site;
    let size = |id: &TopicId| {
        let topic = &site.catalog[*id];
        topic.papers.len().max(topic.sessions.len())
    };
    let mut all: Vec<TopicId> = (0..site.catalog.topics.len()).map(TopicId).collect();
    all.sort_by_key(|id| Reverse(size(id)));
    let shown = paginate(page, &all, PER_INDEX_PAGE, &View::Topics, number);
    let folds = all.len() > FEW_TOPICS && shown.first().is_some_and(|id| size(id) > 1);
    let (main, minor) = shown.split_at(shown.partition_point(|id| !folds || size(id) > 1));
    page.titled("topics");
    for (name, topics) in [("topics", shown), ("main_topics", main), ("minor_topics", minor)] {
        page.set(name, list(topics, |id| summaries::topic(site, *id)));
    }
}

pub(super) fn topic(page: &mut Draft, id: TopicId, number: usize) {
    let (site, topic) = (page.site, &page.site.catalog[id]);
    let sessions = topic.sessions.iter().rev().take(if number == 1 { TOPIC_SESSIONS } else { 0 });
    page.set("sessions", summaries::sessions(page, sessions.copied()));
    page.set("topic", summaries::topic(site, id));
    page.title.clone_from(&topic.name);
    paper_list(page, &topic.papers, &|number| View::Topic(id, number), number);
}

pub(super) fn all_years(page: &mut Draft) {
    let years = page.site.catalog.years.iter().rev();
    page.titled("years");
    page.set(
        "years",
        list(
            years,
            |(year, papers)| fields! { name: *year, url: Urls::year(*year), count: papers.len() },
        ),
    );
}

pub(super) fn year(page: &mut Draft, year: i16, number: usize) {
    page.title = year.to_string();
    page.set("year", year);
    paper_list(page, &page.site.catalog.years[&year], &|number| View::Year(year, number), number);
}
