//! Learns where a calendar's events have their title and their presenter.

use std::collections::BTreeSet;

use jiff::civil::Date;

use super::{roles, stencils};
use crate::config::Correction;
use crate::model::Meeting;
use crate::read::lessons::Taught;
use crate::read::schedule::values::event_text;

/// `events` are those of all calendars, as they are read without any correction.
pub fn learn(correction: &Correction, events: &[(Date, Meeting)], taught: &mut Taught) {
    const SAMPLE: usize = 40;
    for (_, own) in events.iter().filter(|(day, _)| *day == correction.day_as_read()) {
        // The occurrences of a series share their place, and their words.
        let mut places = BTreeSet::from([&own.place]);
        let others = events
            .iter()
            .map(|(_, other)| other)
            .filter(|other| other.place.file == own.place.file && places.insert(&other.place));
        let others: Vec<_> =
            others.take(SAMPLE).map(|other| event_text::around(&other.agenda)).collect();
        for (role, words) in roles::words_by_role(correction) {
            if !others.is_empty()
                && !roles::has_role(&own.agenda, role, words)
                && !roles::only_shortens(&own.agenda, role, words, correction)
                && let Some(stencil) = stencils::learn(
                    words,
                    role,
                    "",
                    &event_text::around(&own.agenda),
                    &others.iter().collect::<Vec<_>>(),
                )
            {
                taught.entry(own.place.file.clone()).or_default().pins[role]
                    .stencils
                    .insert(0, stencil);
            }
        }
    }
}
