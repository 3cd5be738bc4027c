//! Looks a paper up by its title. A search always finds something, so nearly all is refused.

use super::context::Lookup;
use super::found::{Found, Reply};
use super::miss::Miss;
use crate::ident::{known_venues, links};
use crate::model::{Kind, Mention, Work};
use crate::resolve::likeness::{could_be_as_typed, is_generic};
use crate::text::{fold, vocabulary};

/// Enough to see a second paper of the same title.
const ROWS: usize = 20;
/// Many works share a shorter title, and Crossref may know just one of them.
const FEWEST_WORDS: usize = 3;
/// The fewest bytes of a title's key that may match without the subtitle.
const SHORTEST_MAIN_TITLE: usize = 12;

/// Whether a title, with the authors typed beside it, could name just one paper.
pub fn is_searchable(typed: &Work) -> bool {
    let title = typed.title.plain();
    let words = if vocabulary::is_unspaced(title) {
        title.chars().count() / 2
    } else {
        title.split(' ').count()
    };
    // Crossref has nothing of OpenReview's, so a title alone would find only namesakes.
    let is_elsewhere = typed.url.as_ref().is_some_and(|url| url.contains("openreview.net/"));
    let is_enough_alone = words >= FEWEST_WORDS && !is_elsewhere;
    !is_generic(&fold::title_key(title)) && (is_enough_alone || !typed.authors.is_empty())
}

impl Lookup {
    /// `latest_year` is the last in which a paper that the group read can have appeared.
    pub fn find_by_title(&mut self, typed: &Work, latest_year: i16) -> Result<Found, Miss> {
        let title = links::encode_component(typed.title.plain());
        let mut query = format!("query.bibliographic={title}&rows={ROWS}");
        if let Some(author) = typed.authors.first() {
            query += &format!("&query.author={}", links::encode_component(&author.name.family));
        }
        let mut matches: Vec<Reply> = self.search_crossref(&query)?;
        matches.retain(|reply| is_match(typed, &reply.work, latest_year));
        // A paper and its own preprint are no two papers.
        if let Some(published) = matches.iter().find(|reply| !reply.work.is_preprint()) {
            let first = published.work.authors[0].clone();
            matches.retain(|reply| {
                !reply.work.is_preprint() || !reply.work.authors[0].could_be(&first)
            });
        }
        match &matches[..] {
            [] => Err(Miss::Closed("Crossref has no paper that matches its title".to_owned())),
            [only] => Ok(Found::new(&only.work.reference().unwrap_or_default(), matches)),
            _ => Err(Miss::Closed("Crossref has several papers of its title".to_owned())),
        }
    }
}

/// Whether a result of the search agrees with all that was typed.
fn is_match(typed: &Work, found: &Work, latest_year: i16) -> bool {
    // Books and chapters have the titles of textbooks, and of other people's papers.
    let is_confirmed = !typed.authors.is_empty() || typed.venue.is_some();
    let is_paper = match found.kind {
        Kind::Article | Kind::Conference | Kind::Preprint => true,
        Kind::Chapter | Kind::Book | Kind::Report => is_confirmed,
        _ => false,
    };
    let has_author = |author: &Mention| found.authors.iter().any(|other| other.could_be(author));
    is_paper
        && typed.authors.first().is_none_or(has_author)
        && !found.authors.is_empty()
        && has_title(typed, found)
        && could_be_as_typed(typed, found)
        && found.year.is_none_or(|year| year <= latest_year)
        && has_venue(typed, found)
}

/// A missing subtitle is forgiven only where an author confirms the match.
fn has_title(typed: &Work, found: &Work) -> bool {
    let wanted = fold::title_key(typed.title.plain());
    let main = found.title.plain().split(':').next().unwrap_or_default();
    let may_lack_subtitle = !typed.authors.is_empty() && wanted.len() >= SHORTEST_MAIN_TITLE;
    fold::title_key(found.title.plain()) == wanted
        || may_lack_subtitle && fold::title_key(main) == wanted
}

/// Crossref lacks whole venues, and may have a namesake of one of their papers.
fn has_venue(typed: &Work, found: &Work) -> bool {
    let Some(venue) = typed.venue.as_deref() else { return true };
    if typed.is_preprint() {
        return true;
    }
    let is_meeting = typed.kind == Kind::Conference;
    let found_venue = found.venue.as_deref().unwrap_or_default();
    let found_event = found.event.as_deref().unwrap_or_default();
    let printed = fold::telling_words(&format!("{found_venue} {found_event}"));
    let names = match known_venues::named(venue) {
        Some(known) => known.names(),
        None => vec![venue],
    };
    for name in names {
        let wanted = fold::telling_words(name);
        let is_there = |word: &String| printed.iter().any(|whole| whole.starts_with(word));
        // Proceedings have more words than their meeting's name, but Nature Physics is not Nature.
        if wanted.iter().all(is_there) && (is_meeting || wanted.len() == printed.len()) {
            return true;
        }
    }
    false
}
