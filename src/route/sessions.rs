//! What a session is known by, and when it is still the one that the lock remembers.

use jiff::SignedDuration;
use jiff::civil::Date;

use super::identity::{Keys, Kind, WEAK};
use super::kinds::has_another_slug;
use super::lock::{Entry, Lock, day_in};
use super::lock_lines::{digest, week_key};
use crate::model::Catalog;

pub struct Sessions<'a> {
    pub catalog: &'a Catalog,
    pub today: Date,
}

// The ranks of a session's keys. They seed its UID where there is no lock, so keep them.
const BY_UID: u8 = 0;
const BY_ID: u8 = 1;
const BY_PART: u8 = 2;
const BY_PAPERS: u8 = WEAK;
const BY_TITLE: u8 = WEAK + 1;
const BY_TIME: u8 = WEAK + 2;
const BY_DATE: u8 = WEAK + 3;
const BY_WEEK: u8 = WEAK + 4;
const BY_TURN: u8 = WEAK + 5;
/// What [`BY_TITLE`] sinks to where the presenters are all that it tells.
const BY_PRESENTERS: u8 = WEAK + 6;
/// Added to a rank, this puts it below [`BY_PRESENTERS`].
const LATER: u8 = 8;

/// Days. A whole term that moves by no more has only changed its day of the week.
const WITHIN_WEEK: u32 = 3;
/// Days. A date that changes by no more is the same session's, corrected or put off.
const SLIP: u32 = 14;
/// Days. A date that changes by more is another term's.
const TERM: u32 = 62;

/// What became of the other sessions that the lock has around a day.
#[derive(PartialEq)]
enum Term {
    /// Some are still on their days.
    Stands,
    Gone,
    /// There were none.
    Unknown,
}

impl Sessions<'_> {
    fn term_around(&self, day: Date, lock: &Lock) -> Term {
        let reach = SignedDuration::from_hours(24 * i64::from(TERM));
        let mut term = Term::Unknown;
        for other in lock.days.range(day.saturating_sub(reach)..=day.saturating_add(reach)) {
            if *other == day {
                continue;
            }
            if !self.catalog.sessions_on(*other).is_empty() {
                return Term::Stands;
            }
            term = Term::Gone;
        }
        term
    }
}

impl Kind for Sessions<'_> {
    fn folder(&self) -> &'static str {
        "sessions/"
    }

    fn count(&self) -> usize {
        self.catalog.sessions.len()
    }

    fn slug(&self, item: usize) -> String {
        self.catalog.sessions[item].date.to_string()
    }

    /// Lock files hold these keys: keep their form.
    fn keys(&self, item: usize, emit: &mut Keys) {
        let session = &self.catalog.sessions[item];
        let identity = &session.identity;
        if let Some(uid) = &identity.uid {
            emit(BY_UID, format_args!("event:{uid}"));
        }
        if let Some(id) = &identity.id {
            emit(BY_ID, format_args!("id:{id}"));
        }
        if let Some(papers) = &identity.papers {
            emit(BY_PAPERS, format_args!("papers:{:012x}", digest(papers)));
        }
        if let Some(title) = &identity.title_and_presenters {
            emit(BY_TITLE, format_args!("title:{:012x}", digest(title)));
        }
        if let Some(start) = &session.start {
            emit(BY_TIME, format_args!("time:{}", start.strftime("%Y-%m-%dT%H:%M")));
        }
        emit(BY_DATE, format_args!("date:{}", session.date));
        if let Some((series, number)) = &identity.series {
            emit(BY_WEEK, format_args!("{}", week_key(series, session.date)));
            emit(BY_TURN, format_args!("turn:{:012x}/{number}", digest(series)));
        }
    }

    /// Sessions that became one find it by what each was known by, and redirect to it.
    fn traces(&self, item: usize, most: usize, emit: &mut Keys) {
        for part in self.catalog.sessions[item].identity.parts.iter().take(most) {
            if let Some(papers) = &part.papers {
                emit(BY_PART, format_args!("papers:{:012x}", digest(papers)));
            }
            if let Some(title) = &part.title_and_presenters {
                emit(BY_PART, format_args!("title:{:012x}", digest(title)));
            }
        }
    }

    /// Its time as it was shown while the site had no zone, which may be on another day.
    fn former_keys(&self, item: usize, _lock: &Lock, emit: &mut Keys) {
        if let Some(start) = &self.catalog.sessions[item].start
            && start.offset().seconds() != 0
        {
            emit(BY_TIME, format_args!("time:{}", start.timestamp().strftime("%Y-%m-%dT%H:%M")));
        }
    }

    /// Presenters, numbers and even papers come back each term. So a session that was held goes
    /// only a short way if its term is gone, or if it is known by its presenters alone.
    fn rank_for(&self, item: usize, rank: u8, entry: &Entry, lock: &Lock) -> Option<u8> {
        let session = &self.catalog.sessions[item];
        let identity = &session.identity;
        let Some(before) = day_in(entry.url()) else { return Some(rank) };
        let days = (session.date - before).get_days().unsigned_abs();
        let was_held = before < self.today;
        let term = if was_held && days > 0 { self.term_around(before, lock) } else { Term::Stands };
        let has_own_title = identity.title.is_some() && !identity.shares_title;
        if rank == BY_TITLE && !has_own_title {
            let has_other_papers = identity.papers.is_some() && entry.has_key("papers:");
            let reach = match term {
                Term::Gone => WITHIN_WEEK,
                _ if was_held => SLIP,
                _ => TERM,
            };
            let is_same = days == 0 || days <= reach && !has_other_papers;
            return is_same.then_some(BY_PRESENTERS);
        }
        let is_year_corrected =
            (before.month(), before.day()) == (session.date.month(), session.date.day());
        let is_same = match rank {
            BY_UID => true,
            BY_ID if !identity.id.as_deref().is_some_and(is_count) => true,
            BY_PART => days <= SLIP,
            BY_PAPERS | BY_TITLE if term == Term::Stands => true,
            _ => !was_held || days <= TERM || is_year_corrected,
        };
        // Two members may swap their turns ahead. Of a meeting that was held or has notes, another
        // name is a correction, and the day counts first.
        let is_tied_to_day = was_held || !entry.notes().is_empty();
        let yields_to_presenters = rank > BY_DATE || rank >= BY_TIME && !is_tied_to_day;
        is_same.then_some(if yields_to_presenters { rank + LATER } else { rank })
    }

    fn notes(&self, item: usize) -> &[u64] {
        &self.catalog.sessions[item].identity.notes
    }

    fn has_telling_urls(&self) -> bool {
        true
    }

    fn has_outgrown(&self, item: usize, entry: &Entry) -> bool {
        has_another_slug(self, item, entry)
    }
}

/// Whether an id starts again each term: "3", "W03", but not "tides" or "2027-03".
fn is_count(id: &str) -> bool {
    let digits = id.chars().filter(char::is_ascii_digit).count();
    (1..=2).contains(&digits) && id.ends_with(|last: char| last.is_ascii_digit())
}
