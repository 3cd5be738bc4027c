//! A listing may name a second person with each presenter, such as the one who takes the notes. A
//! correction that leaves that name out does so for all its entries.

use std::sync::Arc;

use super::leading;
use crate::config::Correction;
use crate::model::Meeting;
use crate::phrase::presenters;
use crate::text::tally::FEW;

/// `corrected` are the entries of the correction's session as they were read, and `others` all the rest.
pub fn leave_out(corrected: &[Meeting], correction: &Correction, others: &mut [Meeting]) {
    let (Some(entry), Some(names)) = (leading::of_presenters(corrected), &correction.presenters)
    else {
        return;
    };
    let read = &entry.agenda.presenters;
    let mut kept = Vec::new();
    for name in names {
        let Some(at) = read.iter().position(|own| presenters::could_be(own, name)) else { return };
        kept.push(at);
    }
    let source = leading::source_of(entry);
    if kept.is_empty() || kept.len() >= read.len() || source.is_none() {
        return;
    }
    let mut led = 0;
    let mut alike = Vec::new();
    for other in others {
        if leading::source_of(other) == source && !other.agenda.presenters.is_empty() {
            led += 1;
            if other.agenda.presenters.len() == read.len() {
                alike.push(other);
            }
        }
    }
    // Where only some talks have two names, both present, and one has dropped out of this talk.
    if alike.len() < FEW || 5 * alike.len() < 4 * led {
        return;
    }
    for other in alike {
        let agenda = Arc::make_mut(&mut other.agenda);
        agenda.presenters = kept.iter().map(|at| agenda.presenters[*at].clone()).collect();
    }
}
