//! Turns the drafts of a listing that was taken into meetings and suggestions.

use std::sync::Arc;

use jiff::civil::Date;

use super::linked_files::Finder;
use crate::model::{
    Agenda, Claims, HiddenTalk, MaterialKind, Meeting, Origin, Proposal, Shape, Status, Target,
};
use crate::phrase::dates::Order;
use crate::read::document;
use crate::read::schedule::decided::Reason;
use crate::read::schedule::draft::{Draft, HiddenEntry, Understood};
use crate::read::schedule::when::dates::{self, Day};
use crate::read::schedule::when::several_dates;
use crate::read::schedule::when::years::{self, MonthDay};

/// The meeting that a draft describes, now that its day is known.
pub fn meeting(draft: &Draft, day: Date, shape: Shape, finder: &Finder) -> Meeting {
    let (start, end) = draft.timing.on(day);
    let mut agenda = draft.agenda.clone();
    for (at, material) in draft.agenda.materials.iter().enumerate() {
        let is_slides = shape == Shape::Data && material.kind == MaterialKind::Slides;
        if let Target::File(path) = &material.target
            && let Some(found) = finder.locate(path, is_slides)
        {
            Arc::make_mut(&mut agenda).materials[at].target = Target::File(found);
        }
    }
    if let Some(path) = &draft.agenda.photo
        && let Some(found) = finder.locate(path, true)
    {
        Arc::make_mut(&mut agenda).photo = Some(found);
    }
    if draft.date.term.because == Reason::Heading
        && let Some(name) = years::name_of_term(&draft.date.term.value)
    {
        Arc::make_mut(&mut agenda).term = Some(name.to_owned());
    }
    // A post stays a document even if nothing is left of it, so that links to it find the session.
    if !draft.notes.is_empty() || shape == Shape::Post {
        let notes = document::excerpt(draft.place(), &draft.notes, shape == Shape::Post);
        Arc::make_mut(&mut agenda).notes = Some(Arc::new(notes));
    }
    let origin = Origin::Listing { shape, id: draft.id.clone() };
    Meeting { place: draft.place().clone(), origin, start, end, status: draft.status, agenda }
}

/// Adds a meeting that may last several days, and its repeats on the other days of its entry.
pub fn add_with_further_days(
    mut first: Meeting,
    draft: &Draft,
    day: Date,
    order: Order,
    claims: &mut Claims,
) {
    let further = &draft.date.further;
    let order = draft.date.order.unwrap_or(order);
    let mut is_whole = set_last_day(&mut first, draft, day, order) && !draft.date.has_unread_day();
    for repeat in &further.repeats {
        match several_dates::day_after(repeat, day, order) {
            Some(other) => {
                let (start, end) = draft.timing.on(other);
                let agenda = Arc::new(Agenda { notes: None, ..Agenda::clone(&first.agenda) });
                claims.meetings.push(Meeting { start, end, agenda, ..first.clone() });
            }
            None => is_whole = false,
        }
    }
    if !is_whole {
        let cause = format!("of `{}`, only {day} is read", draft.date.text);
        claims.warn(
            draft.place(),
            cause,
            "correct the other date, or give each meeting an entry of its own",
        );
    }
    claims.meetings.push(first);
}

/// Lets a meeting on `day` last as long as its entry says. Returns false if that cannot be.
pub fn set_last_day(meeting: &mut Meeting, draft: &Draft, day: Date, order: Order) -> bool {
    /// A longer range is a term or a slip, and not one meeting.
    const LONGEST_DAYS: i32 = 62;
    let Some(typed) = &draft.date.further.last else { return true };
    let Some(last) = several_dates::day_after(typed, day, order) else { return false };
    let fits =
        (0..=LONGEST_DAYS).contains(&(last - day).get_days()) || meeting.status == Status::Break;
    if fits {
        meeting.end = draft.timing.end_on(last);
    }
    fits
}

/// An entry without a date suggests its paper or its title, unless it is struck out. The group
/// may then have read the paper, so that stays on the site.
pub fn suggest(draft: &Draft, claims: &mut Claims) {
    if draft.status == Status::Cancelled {
        claims.items.push((draft.place().clone(), draft.agenda.clone()));
    } else if draft.has_subject() && draft.status != Status::Break {
        claims
            .proposals
            .push(Proposal { place: draft.place().clone(), agenda: draft.agenda.clone() });
    }
}

/// The talks that a listing hides. `days` start with those of its drafts, the nearest of which lends its year.
pub fn hidden(listing: &Understood, days: &[Day], order: Order) -> Vec<HiddenTalk> {
    let mut talks = Vec::new();
    for HiddenEntry { line, date, title, presenters, takes_place } in &listing.hidden {
        let below = listing.drafts.partition_point(|draft| draft.place().line < *line);
        let near = days[below.saturating_sub(1)..listing.drafts.len()].iter().find_map(Day::date);
        let order = date.possible_order(order);
        let (month, day) = date.month_and_day(order);
        let year =
            date.year.or(near.and_then(|near| dates::year_near(MonthDay { month, day }, near)));
        if let Some(day) = year.and_then(|year| date.in_year(year, order)) {
            talks.push(HiddenTalk {
                day,
                title: title.clone(),
                presenters: presenters.clone(),
                takes_place: *takes_place,
            });
        }
    }
    talks
}
