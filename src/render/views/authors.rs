//! The index of authors.

use std::cmp::Reverse;

use super::draft::Draft;
use super::summaries;
use super::values::{fields, list};
use crate::model::PersonId;
use crate::route::{self, LetterPage};

const FREQUENT: usize = 60;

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
