//! Spreads the index of authors over pages, by letter.

use std::sync::{Arc, OnceLock};

use crate::model::{Catalog, PersonId};
use crate::text::fold;

/// With more authors than this, each letter has pages of its own.
const ONE_PAGE: usize = 300;
const AUTHORS_PER_PAGE: usize = 1_000;

/// Made on first use, so that a preview sorts the authors only to show them.
pub type Letters = Arc<OnceLock<Vec<LetterPage>>>;

/// One page of the index. A letter with many people has several.
pub struct LetterPage {
    pub letter: String,
    pub url: String,
    pub people: Vec<PersonId>,
}

/// Where a person stands in the index. The fields are in the order in which they count.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Position {
    is_other_script: bool,
    initial: Option<char>,
    sort_key: Vec<u8>,
    person: PersonId,
}

fn position(catalog: &Catalog, person: PersonId) -> Position {
    let name = &catalog.mention(catalog[person].fullest).name;
    let initial = fold::words(&name.family).chars().next().filter(char::is_ascii_alphabetic);
    let sort_key = fold::sort_key(&format!("{} {}", name.family, name.given));
    Position { is_other_script: initial.is_none(), initial, sort_key, person }
}

/// Each letter with its people: by family name, in Unicode order. Other scripts share the last group.
pub fn alphabet(catalog: &Catalog) -> Vec<(String, Vec<PersonId>)> {
    let mut positions: Vec<Position> =
        (0..catalog.people.len()).map(|id| position(catalog, PersonId(id))).collect();
    positions.sort_unstable();
    let mut groups = Vec::new();
    for run in positions.chunk_by(|a, b| a.initial == b.initial) {
        let letter = run[0].initial.unwrap_or('…').to_ascii_uppercase();
        groups.push((letter.to_string(), run.iter().map(|position| position.person).collect()));
    }
    groups
}

/// None if one page holds all authors.
pub fn pages(catalog: &Catalog) -> Vec<LetterPage> {
    let mut pages = Vec::new();
    if catalog.people.len() <= ONE_PAGE {
        return pages;
    }
    for (letter, people) in alphabet(catalog) {
        let slug = if letter.is_ascii() { letter.to_lowercase() } else { "other".to_owned() };
        for (at, people) in people.chunks(AUTHORS_PER_PAGE).enumerate() {
            let url = match at {
                0 => format!("authors/page/{slug}/"),
                _ => format!("authors/page/{slug}-{}/", at + 1),
            };
            pages.push(LetterPage { letter: letter.clone(), url, people: people.to_vec() });
        }
    }
    pages
}
