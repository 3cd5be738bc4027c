//! The index of authors, and each author's page.

use std::cmp::Reverse;

use super::draft::Draft;
use super::summaries;
use super::values::{fields, list};
use crate::model::{PaperId, PersonId};
use crate::route::{self, LetterPage};
use crate::text::extend_unique;

const FREQUENT: usize = 60;
const CO_AUTHORS: usize = 20;
const AFFILIATIONS: usize = 3;
/// Those on a longer list of authors are not each other's co-authors in any useful sense.
const CONSORTIUM: usize = 50;

pub(super) fn index(page: &mut Draft, shown: Option<usize>) {
    let (site, words) = (page.site, &page.site.theme.words);
    let pages = site.map().letters();
    let current = shown.map(|at| &pages[at]);
    let groups = match current {
        Some(current) => vec![(current.letter.clone(), current.people.clone())],
        None if pages.is_empty() => route::alphabet(&site.catalog),
        None => {
            let mut frequent: Vec<PersonId> =
                (0..site.catalog.people.len()).map(PersonId).collect();
            frequent.sort_by_key(|id| Reverse(site.catalog[*id].authorships.len()));
            frequent.truncate(FREQUENT);
            vec![(words.get("frequent_authors").to_owned(), frequent)]
        }
    };
    let is_current =
        |other: &LetterPage| current.is_some_and(|current| current.letter == other.letter);
    let firsts = pages.chunk_by(|a, b| a.letter == b.letter).map(|run| &run[0]);
    page.set(
        "letters",
        list(
            firsts,
            |first| fields! { name: &*first.letter, url: &*first.url, current: is_current(first) },
        ),
    );
    let parts: Vec<&LetterPage> = pages.iter().filter(|other| is_current(other)).collect();
    let family = |id: Option<&PersonId>| {
        id.map_or("", |id| &site.catalog.mention(site.catalog[*id].fullest).name.family)
    };
    let part = |part: &&LetterPage| {
        let name = format!("{}–{}", family(part.people.first()), family(part.people.last()));
        fields! {
            name: name,
            url: &*part.url,
            current: current.is_some_and(|current| current.url == part.url),
        }
    };
    page.set("parts", list(parts.iter().filter(|_| parts.len() > 1), part));
    page.set(
        "groups",
        list(groups, |(name, people)| {
            fields! {
                name: name,
                authors: list(people, |id| summaries::person(site, id)),
            }
        }),
    );
    page.set("count_text", words.count("author", site.catalog.people.len()));
    page.title = current.map_or_else(
        || words.get("authors").to_owned(),
        |current| format!("{}: {}", words.get("authors"), current.letter),
    );
}

/// The distinct items with how often each occurs, most frequent first.
fn tally<T: Ord + Copy>(mut items: Vec<T>) -> Vec<(T, usize)> {
    items.sort_unstable();
    let mut counts: Vec<(T, usize)> =
        items.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect();
    counts.sort_by_key(|(_, count)| Reverse(*count));
    counts
}

pub(super) fn author(page: &mut Draft, id: PersonId) {
    let (site, catalog) = (page.site, &page.site.catalog);
    let person = &catalog[id];
    let name = catalog.name_of(person);
    let mentions = || person.authorships.iter().map(|authorship| catalog.mention(*authorship));
    let papers: Vec<PaperId> =
        person.authorships.iter().map(|authorship| authorship.paper).collect();
    let (mut spellings, mut affiliations) = (Vec::new(), Vec::new());
    extend_unique(
        &mut spellings,
        mentions().map(|mention| mention.name.display()).filter(|printed| *printed != name),
    );
    extend_unique(
        &mut affiliations,
        mentions().flat_map(|mention| &mention.affiliations).take(10 * AFFILIATIONS),
    );
    let teams =
        papers.iter().map(|paper| &catalog[*paper].authors).filter(|team| team.len() <= CONSORTIUM);
    let co_authors = tally(teams.flatten().copied().filter(|other| *other != id).collect());
    let venues = tally(papers.iter().filter_map(|paper| catalog[*paper].venue).collect());
    let author = fields! {
        name: &*name,
        url: &*site.urls.people[id.0],
        orcid: person.orcid.as_deref(),
        spellings: spellings,
        affiliations: list(affiliations.into_iter().take(AFFILIATIONS), |text| text.as_str().into()),
        candidates: list(&person.candidates, |other| summaries::person(site, *other)),
        namesakes: list(&person.namesakes, |other| summaries::person(site, *other)),
        co_authors: list(co_authors.into_iter().take(CO_AUTHORS), |(other, count)| {
            fields! {
                name: catalog.name_of(&catalog[other]),
                url: &*site.urls.people[other.0],
                count: count,
            }
        }),
        venues: list(venues, |(venue, count)| fields! {
            name: catalog[venue].label(),
            url: &*site.urls.venues[venue.0],
            count: count,
        }),
    };
    page.set("author", author);
    page.set("groups", summaries::by_year(page, &papers));
    page.set("count_text", site.theme.words.count("paper", papers.len()));
    page.title = name;
}
