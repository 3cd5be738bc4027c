//! The slug and the identity keys of each kind of item. Lock files hold these keys: keep their form.

use super::identity::{Keys, Kind, WEAK};
use super::lock::{Entry, Lock};
use super::lock_lines::digest;
use super::migration;
use crate::ident::links;
use crate::model::{Catalog, Format, Paper};
use crate::text::fold;

pub struct Papers<'a>(pub &'a Catalog);
/// With the papers' URLs.
pub struct People<'a>(pub &'a Catalog, pub &'a [String]);
pub struct Venues<'a>(pub &'a Catalog);
pub struct Topics<'a>(pub &'a Catalog);
pub struct Presenters<'a>(pub &'a Catalog);

/// The part of [`Kind`] that says which list it is.
macro_rules! list {
    ($folder:literal, $list:ident) => {
        fn folder(&self) -> &'static str {
            $folder
        }

        fn count(&self) -> usize {
            self.0.$list.len()
        }
    };
}

impl Kind for Papers<'_> {
    list!("papers/", papers);

    fn slug(&self, item: usize) -> String {
        // Typed authors may be wrong, so they do not name a page.
        self.0.papers[item].work.slug(!self.is_provisional(item))
    }

    fn keys(&self, item: usize, emit: &mut Keys) {
        let paper = &self.0.papers[item];
        let family = paper.work.authors.first().map_or("", |author| author.last_word());
        for record in &paper.records {
            let work = &record.work;
            if let Some(doi) = &work.doi {
                let rank = if work.doi == paper.work.doi { 0 } else { 1 };
                emit(rank, format_args!("doi:{doi}"));
            }
            if let Some(id) = &work.arxiv {
                emit(1, format_args!("arxiv:{id}"));
            }
            if let Some(id) = &work.pmid {
                emit(1, format_args!("pmid:{id}"));
            }
            if let Some(url) = &work.url
                && record.format == Format::Link
                && !work.has_id()
            {
                emit(2, format_args!("link:{}", links::identity(url)));
            }
            if !record.title_key.is_empty() {
                emit(3, format_args!("title:{:012x}", digest(&record.title_key)));
            }
            // A key alone may come back for another paper.
            if let Some(key) = &record.key {
                emit(4, format_args!("key:{key}/{family}"));
            }
        }
        if !paper.work.has_id() {
            emit(2, format_args!("printing:{:012x}", printing_digest(paper, family)));
        }
    }

    fn former_keys(&self, item: usize, lock: &Lock, emit: &mut Keys) {
        if lock.was_migrated {
            migration::keys_of_paper(&self.0.papers[item], emit);
        }
    }

    fn is_provisional(&self, item: usize) -> bool {
        self.0.papers[item].is_unresolved()
    }
}

/// Tells apart papers that share a title, and identifies those without one.
fn printing_digest(paper: &Paper, family: &str) -> u64 {
    let work = &paper.work;
    let year = work.year.unwrap_or(0);
    let venue = work.venue.as_deref().unwrap_or_default();
    let volume = work.volume.as_deref().unwrap_or_default();
    let pages = work.pages.as_deref().unwrap_or_default();
    digest(&format!("{}/{family}/{year}/{venue}/{volume}/{pages}", paper.title_key()))
}

impl Kind for People<'_> {
    list!("authors/", people);

    fn slug(&self, item: usize) -> String {
        fold::slug(&self.0.name_of(&self.0.people[item]))
    }

    fn keys(&self, item: usize, emit: &mut Keys) {
        let person = &self.0.people[item];
        if let Some(orcid) = &person.orcid {
            emit(0, format_args!("orcid:{orcid}"));
        }
        let fullest = self.0.mention(person.fullest).spelling();
        emit(1, format_args!("name:{fullest}"));
        for authorship in
            person.authorships.iter().filter(|authorship| **authorship != person.fullest)
        {
            let spelling = self.0.mention(*authorship).spelling();
            if spelling != fullest {
                emit(2, format_args!("name:{spelling}"));
            }
        }
    }

    /// The names that a schedule typed for them, which had pages until a record came.
    fn former_keys(&self, item: usize, _lock: &Lock, emit: &mut Keys) {
        for authorship in &self.0.people[item].authorships {
            let printed = self.0.mention(*authorship);
            for record in &self.0[authorship.paper].records {
                if record.format != Format::Link {
                    continue;
                }
                for typed in record.work.authors.iter().filter(|typed| typed.could_be(printed)) {
                    emit(2, format_args!("name:{}", typed.spelling()));
                }
            }
        }
    }

    /// Their places on papers find them when their name is corrected. The oldest change least.
    fn traces(&self, item: usize, most: usize, emit: &mut Keys) {
        for authorship in self.0.people[item].authorships.iter().rev().take(most) {
            let paper = &self.1[authorship.paper.0]["papers/".len()..];
            let mention = self.0.mention(*authorship);
            for word in [mention.last_word(), mention.first_word()] {
                emit(3, format_args!("wrote:{paper}{}/{word}", authorship.position + 1));
            }
        }
    }
}

impl Kind for Venues<'_> {
    list!("venues/", venues);

    fn slug(&self, item: usize) -> String {
        fold::slug(self.0.venues[item].label())
    }

    fn keys(&self, item: usize, emit: &mut Keys) {
        for key in &self.0.venues[item].keys {
            emit(0, format_args!("name:{key}"));
        }
    }
}

impl Kind for Topics<'_> {
    list!("topics/", topics);

    fn slug(&self, item: usize) -> String {
        fold::slug(&self.0.topics[item].name)
    }

    fn keys(&self, item: usize, emit: &mut Keys) {
        let topic = &self.0.topics[item];
        emit_names(&topic.keys, emit);
        for key in &topic.matches {
            emit(WEAK, format_args!("match:{key}"));
        }
    }
}

impl Kind for Presenters<'_> {
    list!("presenters/", presenters);

    fn slug(&self, item: usize) -> String {
        fold::slug(&self.0.presenters[item].name)
    }

    fn keys(&self, item: usize, emit: &mut Keys) {
        emit_names(&self.0.presenters[item].keys, emit);
    }

    /// Where "Ida" and "Ida Marn" are two people again, the URL stays with the one that it names.
    fn rank_for(&self, item: usize, rank: u8, entry: &Entry, _lock: &Lock) -> Option<u8> {
        let is_own = entry.url() == format!("{}{}/", self.folder(), self.slug(item));
        Some(if is_own { rank } else { rank.max(1) })
    }

    /// A first name on a day finds them when their family name is added or corrected.
    fn traces(&self, item: usize, most: usize, emit: &mut Keys) {
        let presenter = &self.0.presenters[item];
        let first_name = fold::words(presenter.name.split(' ').next().unwrap_or_default());
        for session in presenter.sessions.iter().take(most) {
            emit(2, format_args!("led:{}/{first_name}", self.0[*session].date));
        }
    }

    fn has_outgrown(&self, item: usize, entry: &Entry) -> bool {
        has_another_slug(self, item, entry)
    }
}

/// The first name is the item's own, and counts before its other spellings.
fn emit_names(names: &[String], emit: &mut Keys) {
    for (at, name) in names.iter().enumerate() {
        let rank = if at == 0 { 0 } else { 1 };
        emit(rank, format_args!("name:{name}"));
    }
}

/// Whether the remembered URL no longer starts with the item's slug.
pub(super) fn has_another_slug(kind: &impl Kind, item: usize, entry: &Entry) -> bool {
    !entry.url()[kind.folder().len()..].starts_with(&kind.slug(item))
}
