//! The meetings that a site has so far, which later posts and slides are compared with.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;
use jiff::tz::TimeZone;

use crate::model::{Agenda, Meeting, Shape, Status, Target};
use crate::phrase::presenters;
use crate::read::schedule::draft::Draft;
use crate::text::fold;
use crate::text::tally::FEW;

/// A post is written at most so many days before or after the meeting that it is about.
const DELAY: i32 = 31;

pub struct Known<'a> {
    days: BTreeMap<Date, Vec<&'a Meeting>>,
    /// The files that they link to, each with the day.
    links: BTreeMap<&'a str, Date>,
}

impl<'a> Known<'a> {
    pub fn new(meetings: &'a [Meeting], zone: &TimeZone) -> Self {
        let mut known = Self { days: BTreeMap::new(), links: BTreeMap::new() };
        for meeting in meetings.iter().filter(|meeting| meeting.status != Status::Break) {
            let day = meeting.start.day(zone);
            known.days.entry(day).or_default().push(meeting);
            for material in &meeting.agenda.materials {
                if let Target::File(path) = &material.target {
                    known.links.entry(path).or_insert(day);
                }
            }
        }
        known
    }

    /// Whether there are meetings shortly before and after a day.
    pub fn surrounds(&self, day: Date) -> bool {
        let delay = jiff::Span::new().days(DELAY);
        self.days.range(day.saturating_sub(delay)..=day).next().is_some()
            && self.days.range(day..=day.saturating_add(delay)).next().is_some()
    }

    /// Whether most of these days are among its meetings. A few posts are no schedule that could cover more.
    pub fn covers(&self, days: &[Date]) -> bool {
        let mut meetings = self.days.values().flatten();
        let is_few_posts = meetings.all(|meeting| meeting.shape() == Some(Shape::Post))
            && self.days.len() < days.len();
        !is_few_posts && 2 * days.iter().filter(|day| self.surrounds(**day)).count() >= days.len()
    }

    /// Whether it has meetings on most of these very days.
    pub fn has_most_of(&self, days: &[Date]) -> bool {
        let days: BTreeSet<&Date> = days.iter().collect();
        days.len() > FEW
            && 3 * days.iter().filter(|day| self.days.contains_key(day)).count() > 2 * days.len()
    }

    /// On how many of these days it has no meeting.
    pub fn count_new(&self, days: &[Date]) -> usize {
        days.iter().filter(|day| !self.days.contains_key(day)).count()
    }

    /// Whether most of its meetings, and several, are on these days.
    pub fn is_mostly_among(&self, days: &[Date]) -> bool {
        let shared: BTreeSet<&Date> =
            days.iter().filter(|day| self.days.contains_key(day)).collect();
        shared.len() >= FEW && 2 * shared.len() > self.days.len()
    }

    /// Whether it has a meeting in the same week, for which a file of that day may have been made.
    pub fn has_any_near(&self, day: Date) -> bool {
        let reach = jiff::Span::new().days(4);
        self.days.range(day.saturating_sub(reach)..=day.saturating_add(reach)).next().is_some()
    }

    pub fn has_presenter(&self, day: Date) -> bool {
        self.days.get(&day).is_some_and(|meetings| {
            meetings.iter().any(|meeting| !meeting.agenda.presenters.is_empty())
        })
    }

    /// Whether a day has only one meeting, which a post is plainly about: the post has its
    /// subject, or none.
    pub fn is_about(&self, post: &Draft, day: Date) -> bool {
        let Some([meeting]) = self.days.get(&day).map(Vec::as_slice) else { return false };
        !post.has_subject() || shares_subject(&post.agenda, &meeting.agenda)
    }

    /// The day of the meeting that links to a post, or else of a near one that is like it, or
    /// else the post's own day if that has a meeting.
    pub fn day_of(&self, post: &Draft, day: Date) -> Option<Date> {
        if let Some(linking) = self.links.get(&*post.place().file) {
            return Some(*linking);
        }
        let reach = jiff::Span::new().days(if post.date.is_stated { 0 } else { DELAY });
        let mut best: Option<(i32, Date)> = None;
        for (other, meetings) in
            self.days.range(day.saturating_sub(reach)..=day.saturating_add(reach))
        {
            let distance = (day - *other).get_days().abs();
            for meeting in meetings {
                let is_alike = shares_subject(&post.agenda, &meeting.agenda)
                    || distance < 7 && shares_presenter(&post.agenda, &meeting.agenda);
                if is_alike && best.is_none_or(|(least, _)| distance < least) {
                    best = Some((distance, *other));
                }
            }
        }
        match best {
            Some((_, other)) => Some(other),
            None if self.days.contains_key(&day) => Some(day),
            None => None,
        }
    }
}

fn shares_presenter(a: &Agenda, b: &Agenda) -> bool {
    a.presenters
        .iter()
        .any(|name| b.presenters.iter().any(|other| presenters::could_be(name, other)))
}

fn shares_subject(a: &Agenda, b: &Agenda) -> bool {
    let theirs = subjects(b);
    subjects(a)
        .iter()
        .any(|own| theirs.iter().any(|other| own.contains(other) || other.contains(own)))
}

/// Its titles and its papers' identifiers, folded, if they are long enough to tell it by.
fn subjects(agenda: &Agenda) -> Vec<String> {
    /// A shorter title could be part of any other.
    const TELLING: usize = 12;
    let mut subjects = vec![fold::title_key(&agenda.title)];
    for paper in &agenda.papers {
        subjects.push(paper.title_key.clone());
        subjects.extend(paper.work.reference());
    }
    subjects.retain(|subject| subject.len() >= TELLING);
    subjects
}
