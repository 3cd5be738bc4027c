//! What was decided about a listing and why, kept for `explain`.

use std::sync::Arc;

use super::verdict::{Ground, Objection};
use crate::diagnostic::Place;
use crate::model::{Agenda, Shape};
use crate::phrase::dates::{Order, TypedDate};
use crate::read::meaning::Meaning;
use crate::read::schedule::decided::{Decided, Reason};
use crate::read::schedule::draft::{Basis, Draft, Source, Understood};
use crate::read::schedule::listing::Purpose;
use crate::read::schedule::when::dates::Day;

/// The verdict on one listing, and how it was read.
pub struct Account {
    pub place: Place,
    pub shape: Shape,
    pub purpose: Purpose,
    pub verdict: Result<Ground, Objection>,
    pub labels: Vec<(String, Decided<Meaning>)>,
    /// `None` if none of its dates could be read in two ways.
    pub order: Option<Decided<Order>>,
    /// If it was passed over, there are some only for the review page.
    pub entries: Vec<EntryAccount>,
}

/// How the day of one entry was read.
pub struct EntryAccount {
    pub line: usize,
    pub day: Day,
    /// The words that gave its year, if its date has none.
    pub term: String,
    /// Whether its time names a zone.
    pub has_zone: bool,
    /// False where its day is only that of its post.
    pub is_stated: bool,
    /// Its date as it was typed.
    pub date: String,
    pub agenda: Arc<Agenda>,
    /// Why it has this title, and why these presenters.
    pub bases: [Basis; 2],
    pub source: Option<Arc<Source>>,
}

impl Account {
    pub fn passed_over(listing: &Understood, objection: Objection) -> Self {
        let mut account = Self::new(listing, Err(objection));
        for draft in listing.drafts.iter().filter(|draft| draft.source.is_some()) {
            let day = draft.date.typed.as_ref().and_then(TypedDate::complete);
            let day = day.map_or(Day::Unreadable, |day| Day::On(Reason::Content.gives(day)));
            account.entries.push(EntryAccount::new(draft, &day));
        }
        account
    }

    fn new(listing: &Understood, verdict: Result<Ground, Objection>) -> Self {
        Self {
            place: listing.place.clone(),
            shape: listing.shape,
            purpose: listing.purpose,
            verdict,
            labels: listing.labels.clone(),
            order: None,
            entries: Vec::new(),
        }
    }

    /// There is one day for each draft.
    pub fn taken(
        listing: &Understood,
        ground: Ground,
        order: Decided<Order>,
        days: &[Day],
    ) -> Self {
        let mut account = Self::new(listing, Ok(ground));
        for (draft, day) in listing.drafts.iter().zip(days) {
            if draft.date.typed.as_ref().is_some_and(|typed| typed.depends_on_order()) {
                account.order = match draft.date.order {
                    Some(own) => Some(Reason::Label.gives(own)),
                    None => Some(order),
                };
            }
            account.entries.push(EntryAccount::new(draft, day));
        }
        account
    }
}

impl EntryAccount {
    fn new(draft: &Draft, day: &Day) -> Self {
        Self {
            line: draft.place().line,
            day: day.clone(),
            term: draft.date.term.value.clone(),
            has_zone: draft.timing.zone.is_some(),
            is_stated: draft.date.is_stated,
            date: draft.date.text.clone(),
            agenda: draft.agenda.clone(),
            bases: draft.certainty.bases.clone(),
            source: draft.source.clone(),
        }
    }
}
