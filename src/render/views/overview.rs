//! The figures behind the overview's charts. Positions are per cent of a chart's width or height.

use std::collections::BTreeMap;

use tera::Value;

use super::draft::Draft;
use super::summaries;
use super::values::{fields, list};
use crate::model::{Status, TopicId};
use crate::render::site::Site;
use crate::route::Urls;

const TOPICS: usize = 8;
/// The most periods that a chart shows; the latest are kept.
const PERIODS: usize = 60;
/// A paper dated further ahead than this is off the chart.
const YEARS_AHEAD: i16 = 5;
/// The most labels that fit under a chart on a phone.
const LABELS: usize = 6;

/// A half-year, counted from the year 0.
fn term_of(date: jiff::civil::Date) -> i32 {
    2 * i32::from(date.year()) + i32::from(date.month() > 6)
}

/// The periods along a chart, without gaps, each with its name and its short label.
struct Axis(Vec<(i32, String, String)>);

impl Axis {
    fn new(
        periods: impl Iterator<Item = i32> + Clone,
        names: impl Fn(i32) -> (String, String),
    ) -> Self {
        let (first, last) = (periods.clone().min().unwrap_or(0), periods.max().unwrap_or(-1));
        Self(
            (first.max(last + 1 - PERIODS as i32)..=last)
                .map(|period| (period, names(period).0, names(period).1))
                .collect(),
        )
    }

    fn of_terms(site: &Site, terms: impl Iterator<Item = i32> + Clone) -> Self {
        Self::new(terms, |term| {
            let date =
                jiff::civil::Date::new((term / 2) as i16, if term % 2 == 0 { 1 } else { 7 }, 1)
                    .unwrap_or(site.today);
            (site.theme.words.term(date), site.theme.words.date("term_short", date))
        })
    }

    fn of_years(site: &Site) -> Self {
        // One mistyped year must not push all the others off the chart.
        let likely = site.catalog.years.range(..=site.today.year() + YEARS_AHEAD);
        Self::new(likely.map(|(year, _)| i32::from(*year)), |year| {
            (year.to_string(), year.to_string())
        })
    }

    fn has(&self, period: i32) -> bool {
        self.0.iter().any(|(own, ..)| *own == period)
    }

    /// A bar for each period, as high as its share of `tallest`.
    fn bars(&self, counts: &BTreeMap<i32, usize>, tallest: usize) -> Value {
        let width = 100.0 / self.0.len().max(LABELS) as f64;
        let every = self.0.len().div_ceil(LABELS).max(1);
        let rounded = |share: f64| (share * 100.0).round() / 100.0;
        list(self.0.iter().enumerate(), |(at, (period, name, label))| {
            let count = counts.get(period).copied().unwrap_or(0);
            let height = rounded(100.0 * count as f64 / tallest.max(1) as f64);
            fields! {
                name: &**name,
                label: (at % every == every / 2).then_some(&**label),
                count: count,
                x: rounded(width * (at as f64 + 0.1)),
                middle: rounded(width * (at as f64 + 0.5)),
                width: rounded(width * 0.8),
                y: rounded(100.0 - height),
                height: height,
            }
        })
    }

    fn chart(&self, counts: &BTreeMap<i32, usize>) -> Value {
        let shown = counts.iter().filter(|(period, _)| self.has(**period));
        let tallest = shown.map(|(_, count)| *count).max().unwrap_or(0);
        fields! { bars: self.bars(counts, tallest), tallest: tallest }
    }
}

fn tally(periods: impl Iterator<Item = i32>) -> BTreeMap<i32, usize> {
    let mut counts = BTreeMap::new();
    periods.for_each(|period| *counts.entry(period).or_default() += 1);
    counts
}

/// A sentence for each kind of paper that the chart of years lacks.
fn not_charted(site: &Site, axis: &Axis) -> Vec<String> {
    let (mut undated, mut outside) = (0, 0);
    for paper in &site.catalog.papers {
        match paper.work.year {
            None => undated += 1,
            Some(year) if !axis.has(year.into()) => outside += 1,
            Some(_) => {}
        }
    }
    let mut sentences = Vec::new();
    for (word, count) in [("undated_papers", undated), ("other_years", outside)] {
        if count > 0 {
            sentences.push(site.theme.words.count(word, count));
        }
    }
    sentences
}

pub(super) fn overview(page: &mut Draft) {
    let (site, catalog) = (page.site, &page.site.catalog);
    let held = catalog.sessions.iter().filter(|session| session.status == Status::Scheduled);
    let per_term = tally(held.clone().map(|session| term_of(session.date)));
    let per_year =
        site.catalog.years.iter().map(|(year, papers)| (i32::from(*year), papers.len())).collect();
    let (terms, years) = (Axis::of_terms(site, per_term.keys().copied()), Axis::of_years(site));
    // When the group met on a topic, if it did in more than one term; else when its papers appeared.
    let by_session = tally(
        held.clone()
            .filter(|session| !session.topics.is_empty())
            .map(|session| term_of(session.date)),
    )
    .len()
        > 1;
    let counts = |id: TopicId| {
        let sessions = catalog[id]
            .sessions
            .iter()
            .map(|session| &catalog[*session])
            .filter(|session| session.status == Status::Scheduled);
        let published =
            catalog[id].papers.iter().filter_map(|paper| catalog[*paper].work.year.map(i32::from));
        if by_session {
            tally(sessions.map(|session| term_of(session.date)))
        } else {
            tally(published)
        }
    };
    let mut topics: Vec<_> = (0..catalog.topics.len())
        .map(TopicId)
        .map(|id| (id, counts(id)))
        .filter(|(_, counts)| !counts.is_empty())
        .collect();
    topics.sort_by_key(|(_, counts)| std::cmp::Reverse(counts.values().sum::<usize>()));
    topics.truncate(TOPICS);
    let tallest = topics.iter().flat_map(|(_, counts)| counts.values().copied()).max().unwrap_or(0);
    let axis = if by_session { &terms } else { &years };
    page.set(
        "topics",
        list(&topics, |(id, counts)| {
            fields! {
                topic: summaries::topic(site, *id),
                bars: axis.bars(counts, tallest),
            }
        }),
    );
    page.set("topics_by_session", by_session);
    page.set("sessions_per_term", terms.chart(&per_term));
    page.set("papers_per_year", years.chart(&per_year));
    page.set("not_charted", not_charted(site, &years));
    let totals = [
        ("schedule", "sessions", held.count()),
        ("papers", "papers", catalog.papers.len()),
        ("authors", "authors", catalog.people.len()),
        ("venues", "venues", catalog.venues.len()),
        ("presenters", "presenters", catalog.presenters.len()),
    ];
    page.set(
        "totals",
        list(totals, |(section, word, count)| {
            fields! {
                name: site.theme.words.get(word),
                url: Urls::section(section),
                count: count,
            }
        }),
    );
    page.titled("overview");
}
