//! A listing may name a second person with each presenter, such as the one who takes the notes. A
//! correction that leaves that name out does so for all its entries.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::leading::{self, Source};
use crate::config::Correction;
use crate::diagnostic::Place;
use crate::model::Meeting;
use crate::phrase::presenters;
use crate::text::tally::{FEW, counts};

#[derive(Default)]
pub struct Partners {
    /// For a source's entries with so many names, the places of those that each correction kept.
    kept: BTreeMap<(Source, usize), BTreeSet<Vec<usize>>>,
    /// The entries whose presenters a correction gives.
    corrected: BTreeSet<Place>,
}

impl Partners {
    /// `entries` are those of the corrected session as they were read.
    pub fn learn(&mut self, entries: &[Meeting], correction: &Correction) {
        let Some(names) = &correction.presenters else { return };
        self.corrected.extend(entries.iter().map(|entry| entry.place.clone()));
        let Some(entry) = leading::of_presenters(entries) else { return };
        let read = &entry.agenda.presenters;
        let mut kept = Vec::new();
        for name in names {
            // Someone who is not in the entry stands in, which shows no pattern.
            let Some(at) = read.iter().position(|own| presenters::could_be(own, name)) else {
                return;
            };
            kept.push(at);
        }
        kept.sort_unstable();
        kept.dedup();
        if let Some(form) = form_of(entry)
            && !kept.is_empty()
        {
            self.kept.entry(form).or_default().insert(kept);
        }
    }

    /// Nothing is left out if two corrections disagree.
    pub fn leave_out(&self, meetings: &mut [Meeting]) {
        if self.kept.is_empty() {
            return;
        }
        let others = meetings.iter().filter(|meeting| !self.corrected.contains(&meeting.place));
        let forms: Vec<(Source, usize)> = others.filter_map(form_of).collect();
        let of_form = counts(forms.iter());
        let of_source = counts(forms.iter().map(|(source, _)| source));
        for meeting in
            meetings.iter_mut().filter(|meeting| !self.corrected.contains(&meeting.place))
        {
            let Some(form) = form_of(meeting) else { continue };
            // Where only some talks have two names, both present, and one has dropped out of a talk.
            let is_habit = of_form[&form] >= FEW && 5 * of_form[&form] >= 4 * of_source[&form.0];
            let ways = Vec::from_iter(self.kept.get(&form).into_iter().flatten());
            if is_habit && let [kept] = ways[..] {
                let agenda = Arc::make_mut(&mut meeting.agenda);
                agenda.presenters = kept.iter().map(|at| agenda.presenters[*at].clone()).collect();
            }
        }
    }
}

/// An entry's source and the number of its presenters, if it has any.
fn form_of(meeting: &Meeting) -> Option<(Source, usize)> {
    let count = meeting.agenda.presenters.len();
    if count == 0 { None } else { Some((leading::source_of(meeting)?, count)) }
}
