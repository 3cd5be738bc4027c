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

/// What the corrections say of the sources' titles, or of their presenters.
#[derive(Default)]
struct Votes {
    /// Those that had the right words, though another had the lead.
    better: Vec<Source>,
    /// Those that had other words, where another had the right ones. They get no lead.
    worse: Vec<Source>,
}

impl Votes {
    /// `entries` are those of one session that say anything on the matter, the leading one first.
    fn add(
        &mut self,
        entries: &[&Meeting],
        is_right: impl Fn(&Agenda) -> bool,
        shows_pattern: bool,
    ) {
        let Some(right) = entries.iter().find(|entry| is_right(&entry.agenda)) else { return };
        if shows_pattern && source_of(right) != source_of(entries[0]) {
            self.better.extend(source_of(right));
        }
        for other in entries.iter().filter(|entry| !is_right(&entry.agenda)) {
            if source_of(other) != source_of(right) {
                self.worse.extend(source_of(other));
            }
        }
    }

    fn prefer(&self, source: &Source) -> bool {
        self.better.contains(source) && !self.worse.contains(source)
    }
}

/// The sources that corrections took their words from.
#[derive(Default)]
pub struct Preferred {
    titles: Votes,
    presenters: Votes,
}

impl Preferred {
    /// `entries` are those of the corrected session as they were read, the leading one first.
    pub fn learn(&mut self, entries: &[Meeting], correction: &Correction) {
        let titled: Vec<&Meeting> =
            entries.iter().filter(|entry| has_title(&entry.agenda)).collect();
        if let (Some(title), Some(lead)) = (&correction.title, titled.first()) {
            let shows_pattern = !is_slip_for(&lead.agenda, title);
            self.titles.add(&titled, |agenda| agenda.is_called(title), shows_pattern);
        }
        let led: Vec<&Meeting> =
            entries.iter().filter(|entry| !entry.agenda.presenters.is_empty()).collect();
        if let (Some(name), Some(lead)) =
            (correction.presenters.iter().flatten().next(), led.first())
        {
            let shows_pattern = lead.agenda.presenters.iter().all(|read| is_short_for(read, name));
            self.presenters.add(&led, |agenda| agenda.presenters.contains(name), shows_pattern);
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
            } else if self.titles.prefer(&source) {
                Arc::make_mut(&mut meeting.agenda).title_rank = Rank::High;
            } else if source.0 == Shape::Slides {
                Arc::make_mut(&mut meeting.agenda).title_rank = Rank::Low;
            }
            if self.presenters.prefer(&source) {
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
