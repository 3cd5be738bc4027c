//! Which entry gives a session its title and its presenters, where several files describe it.
//!
//! By default that goes by the order of [`Shape`]. Here an entry gets a higher or a lower [`Rank`].

use std::sync::Arc;

use crate::config::Correction;
use crate::model::{Agenda, Meeting, Rank, Shape};
use crate::phrase::presenters;
use crate::text::fold;
use crate::text::tally::{FEW, counts};

/// The entries of one file, or of one folder of posts. The files of several terms are one source.
pub type Source = (Shape, String);

/// The sources that corrections took their words from, though another had the lead.
#[derive(Default)]
pub struct Preferred {
    for_titles: Vec<Source>,
    for_presenters: Vec<Source>,
}

impl Preferred {
    /// `entries` are those of the corrected session as they were read, the leading one first.
    pub fn learn(&mut self, entries: &[Meeting], correction: &Correction) {
        if let Some(title) = &correction.title {
            let mut titled = entries.iter().filter(|entry| has_title(&entry.agenda));
            if let Some(lead) = titled.next()
                && !is_slip_for(&lead.agenda, title)
                && let Some(right) = titled.find(|entry| entry.agenda.is_called(title))
                && source_of(right) != source_of(lead)
            {
                self.for_titles.extend(source_of(right));
            }
        }
        if let Some(name) = correction.presenters.iter().flatten().next() {
            let has_name = |entry: &Meeting| entry.agenda.presenters.contains(name);
            let mut led = entries.iter().filter(|entry| !entry.agenda.presenters.is_empty());
            if let Some(lead) = led.next()
                && lead.agenda.presenters.iter().all(|read| is_short_for(read, name))
                && let Some(right) = led.find(|entry| has_name(entry))
                && source_of(right) != source_of(lead)
            {
                self.for_presenters.extend(source_of(right));
            }
        }
    }

    /// Ranks each entry. A title that many entries have, such as "Directions", is seldom the talk's.
    pub fn rank(&self, meetings: &mut [Meeting]) {
        let times = counts(meetings.iter().map(title_in_shape));
        for meeting in meetings {
            let Some(source) = source_of(meeting) else { continue };
            let recurs = !meeting.agenda.title.is_empty() && times[&title_in_shape(meeting)] >= FEW;
            // In a table or in data, a label says that it is the title.
            if recurs && source.0 > Shape::Data {
                Arc::make_mut(&mut meeting.agenda).title_rank = Rank::Low;
            } else if self.for_titles.contains(&source) {
                Arc::make_mut(&mut meeting.agenda).title_rank = Rank::High;
            } else if source.0 == Shape::Slides {
                Arc::make_mut(&mut meeting.agenda).title_rank = Rank::Low;
            }
            if self.for_presenters.contains(&source) {
                Arc::make_mut(&mut meeting.agenda).presenter_rank = Rank::High;
            }
        }
    }
}

/// The entry whose title a session gets.
pub fn of_title(entries: &[Meeting]) -> Option<&Meeting> {
    let titled = entries.iter().filter(|entry| has_title(&entry.agenda));
    titled.min_by_key(|entry| entry.agenda.title_rank)
}

/// The entry whose presenters a session gets.
pub fn of_presenters(entries: &[Meeting]) -> Option<&Meeting> {
    let led = entries.iter().filter(|entry| !entry.agenda.presenters.is_empty());
    led.min_by_key(|entry| entry.agenda.presenter_rank)
}

fn has_title(agenda: &Agenda) -> bool {
    !agenda.title.is_empty() || agenda.papers.iter().any(|paper| !paper.title_key.is_empty())
}

/// A title that is right but for a typing mistake tells nothing about the rest of its file.
fn is_slip_for(agenda: &Agenda, title: &str) -> bool {
    const ALIKE: f64 = 0.8;
    let (read, right) = (fold::compact(&agenda.title), fold::compact(title));
    agenda.is_called(title) || strsim::normalized_damerau_levenshtein(&read, &right) >= ALIKE
}

/// "Ida" for "Ida Marn". Another person's name is a change of plan, and shows no pattern.
fn is_short_for(read: &str, name: &str) -> bool {
    read.len() < name.len() && presenters::could_be(read, name)
}

pub fn source_of(meeting: &Meeting) -> Option<Source> {
    let shape = meeting.shape()?;
    let mut path: &str = &meeting.place.file;
    if shape.is_file_each() {
        path = path.split_once('/').map_or("", |(folder, _)| folder);
    }
    Some((shape, path.replace(char::is_numeric, "")))
}

fn title_in_shape(meeting: &Meeting) -> (Option<Shape>, String) {
    (meeting.shape(), fold::compact(&meeting.agenda.title))
}
