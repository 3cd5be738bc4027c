//! The fields of one entry, once each has a meaning.

use super::titles;
use crate::phrase::name_likeness::{self, Likeness};
use crate::phrase::{presenters, status};
use crate::read::meaning::Meaning;
use crate::read::schedule::syntax::cell::Cell;
use crate::text::fold;

#[derive(Clone, Debug)]
pub struct Fact {
    pub meaning: Meaning,
    /// As it was written, if it was.
    pub label: String,
    pub value: Cell,
}

#[derive(Clone, Debug, Default)]
pub struct Facts(pub Vec<Fact>);

/// The meanings that say what a session is about.
pub const SUBJECT: &[Meaning] = &[Meaning::Title, Meaning::Paper];

impl Facts {
    /// Leaves out an empty value.
    pub fn add(&mut self, meaning: Meaning, label: &str, value: Cell) {
        if !value.is_empty() {
            self.0.push(Fact { meaning, label: label.to_owned(), value });
        }
    }

    /// A paper's link, which belongs to the paper before it if that has none yet.
    pub fn add_paper_link(&mut self, links: Cell) {
        match self.0.iter_mut().rfind(|fact| fact.meaning == Meaning::Paper) {
            Some(paper) if !names_a_paper(&paper.value) => {
                paper.value.append(&links);
                paper.value.bylines.extend(links.bylines);
            }
            _ => self.add(Meaning::Paper, "", links),
        }
    }

    /// Gives a title without a link to the only paper, if that is a link without words. Returns whether it did.
    pub fn name_bare_link(&mut self, label: &str, title: &Cell) -> bool {
        let mut papers = self.0.iter_mut().filter(|fact| fact.meaning == Meaning::Paper);
        let (Some(paper), None) = (papers.next(), papers.next()) else { return false };
        if names_a_paper(title) || !titles::own_words(&paper.value).is_empty() {
            return false;
        }
        let link = std::mem::replace(&mut paper.value, title.clone());
        paper.value.append(&link);
        paper.value.bylines.extend(link.bylines);
        paper.label = label.to_owned();
        true
    }

    /// Words that may say who wrote the last paper or title, or where it appeared.
    pub fn add_byline(&mut self, meaning: Option<Meaning>, words: &str) {
        if let Some(paper) = self.0.iter_mut().rfind(|fact| SUBJECT.contains(&fact.meaning)) {
            paper.value.bylines.push((meaning, words.to_owned()));
        }
    }

    /// Whether the last paper has only its title so far.
    pub fn awaits_link(&self) -> bool {
        let last = self.0.iter().rfind(|fact| fact.meaning == Meaning::Paper);
        last.is_some_and(|paper| !names_a_paper(&paper.value))
    }

    /// Once a label names the title, a headline is that title cut short, or else its area.
    pub fn demote_headline(&mut self, title: &str) {
        /// Longer words are a title of their own.
        const LONGEST_TOPIC: usize = 40;
        for fact in &mut self.0 {
            if fact.meaning != Meaning::Title || !fact.label.is_empty() || fact.value.has_link() {
                continue;
            }
            let words = titles::own_words(&fact.value);
            if status::says_it_is_off(&words) {
                fact.meaning = Meaning::Status;
            } else if fold::compact(title).contains(&fold::compact(&words))
                || fold::compact(&words).contains(&fold::compact(title))
            {
                fact.meaning = Meaning::Ignore;
            } else if words.len() <= LONGEST_TOPIC {
                fact.meaning = Meaning::Topics;
                fact.value = Cell::plain(&words);
            }
        }
    }

    /// One talk for each line, if the presenters and the titles are two cells with as many lines.
    pub fn line_by_line(&self) -> Option<Vec<Self>> {
        let lines_of = |meaning: Meaning| {
            let [fact] =
                self.0.iter().filter(|fact| fact.meaning == meaning).collect::<Vec<_>>()[..]
            else {
                return Vec::new();
            };
            fact.value
                .split_lines()
                .into_iter()
                .filter(|line| !titles::own_words(line).is_empty())
                .collect()
        };
        let (names, titles) = (lines_of(Meaning::Presenter), lines_of(Meaning::Title));
        let is_name = |line: &Cell| {
            name_likeness::of_presenters(&line.text()) != Likeness::No
                && !presenters::is_affiliation(&line.text())
        };
        if names.len() < 2
            || names.len() != titles.len()
            || !names.iter().all(is_name)
            || self.has(&[Meaning::Paper, Meaning::Link])
        {
            return None;
        }
        let mut talks = Vec::new();
        for (name, title) in names.into_iter().zip(titles) {
            let mut talk = self.clone();
            for fact in &mut talk.0 {
                match fact.meaning {
                    Meaning::Presenter => fact.value = name.clone(),
                    Meaning::Title => fact.value = title.clone(),
                    _ => {}
                }
            }
            talks.push(talk);
        }
        Some(talks)
    }

    /// Those with one of these meanings, in the entry's order.
    pub fn of<'a>(&'a self, wanted: &'a [Meaning]) -> impl Iterator<Item = &'a Fact> {
        self.0.iter().filter(|fact| wanted.contains(&fact.meaning))
    }

    pub fn has(&self, wanted: &[Meaning]) -> bool {
        self.of(wanted).next().is_some()
    }

    pub fn texts<'a>(&'a self, wanted: &'a [Meaning]) -> impl Iterator<Item = String> {
        self.of(wanted).map(|fact| fact.value.text())
    }
}

/// Whether it has a link or an identifier.
fn names_a_paper(cell: &Cell) -> bool {
    cell.has_link() || !titles::without_ids(&cell.lines(), Meaning::Title).1.is_empty()
}
