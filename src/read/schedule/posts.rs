//! Which posts of a folder are sessions, and on which day, given the site's other schedules.

use std::collections::BTreeMap;

use jiff::civil::Date;
use jiff::tz::TimeZone;

use super::draft::Draft;
use super::{dates, judge};
use crate::model::{Agenda, Meeting, Status, Target};
use crate::text::{fold, pattern, presenters};

/// A post is written at most so many days before or after the meeting that it is about.
const DELAY: i32 = 31;

/// The meetings that other listings and calendars hold, by day.
pub struct Known<'a>(BTreeMap<Date, Vec<&'a Meeting>>);

impl<'a> Known<'a> {
    pub fn new(meetings: &'a [Meeting]) -> Self {
        let mut days: BTreeMap<Date, Vec<&Meeting>> = BTreeMap::new();
        for meeting in meetings.iter().filter(|meeting| meeting.status != Status::Break) {
            days.entry(meeting.start.day(&TimeZone::UTC)).or_default().push(meeting);
        }
        Self(days)
    }

    pub fn has(&self, day: Date) -> bool {
        self.0.contains_key(&day)
    }

    /// Whether there are meetings shortly before and after a day.
    pub fn surrounds(&self, day: Date) -> bool {
        let delay = jiff::Span::new().days(DELAY);
        self.0.range(day.saturating_sub(delay)..=day).next().is_some()
            && self.0.range(day..=day.saturating_add(delay)).next().is_some()
    }

    pub fn has_presenter(&self, day: Date) -> bool {
        self.0.get(&day).is_some_and(|meetings| {
            meetings.iter().any(|meeting| !meeting.agenda.presenters.is_empty())
        })
    }

    /// Whether a day has only one meeting, which a post is plainly about: the post has its
    /// subject, or none.
    pub fn is_about(&self, post: &Draft, day: Date) -> bool {
        let Some([meeting]) = self.0.get(&day).map(Vec::as_slice) else { return false };
        !post.has_subject() || shares_subject(&post.agenda, &meeting.agenda)
    }

    /// The day of the meeting that links to a post, or else of a near one with the post's subject.
    pub fn day_of(&self, post: &Draft, day: Date) -> Option<Date> {
        let as_target = Target::File(post.place().file.to_string());
        let mut best: Option<(i32, Date)> = None;
        for (other, meetings) in &self.0 {
            let distance = day.until(*other).map_or(i32::MAX, |span| span.get_days().abs());
            for meeting in meetings {
                if meeting.agenda.materials.iter().any(|material| material.target == as_target) {
                    return Some(*other);
                }
                let is_near = distance == 0 || distance <= DELAY && !post.date.is_stated;
                let is_same = is_near
                    && (shares_subject(&post.agenda, &meeting.agenda)
                        || distance < 7 && shares_presenter(&post.agenda, &meeting.agenda));
                if is_same && best.is_none_or(|(least, _)| distance < least) {
                    best = Some((distance, *other));
                }
            }
        }
        best.map(|(_, day)| day).or(Some(day).filter(|day| self.has(*day)))
    }
}

fn shares_presenter(a: &Agenda, b: &Agenda) -> bool {
    a.presenters
        .iter()
        .any(|name| b.presenters.iter().any(|other| presenters::could_be(name, other)))
}

fn shares_subject(a: &Agenda, b: &Agenda) -> bool {
    /// A shorter title could be part of any other.
    const TELLING: usize = 12;
    let theirs = subjects(b);
    for own in subjects(a).iter().filter(|own| own.len() >= TELLING) {
        if theirs
            .iter()
            .any(|other| other.len() >= TELLING && (own.contains(other) || other.contains(own)))
        {
            return true;
        }
    }
    false
}

/// Its titles and its papers' identifiers, folded.
fn subjects(agenda: &Agenda) -> Vec<String> {
    let mut subjects = vec![fold::title_key(&agenda.title)];
    for paper in &agenda.papers {
        subjects.push(paper.title_key.clone());
        subjects.extend(paper.work.reference());
    }
    subjects
}

/// What the posts of a folder have in common.
pub struct Custom {
    /// Whether most name a presenter or a paper.
    is_explicit: bool,
    weekday: Option<jiff::civil::Weekday>,
    /// Who signs most of them, and so keeps the site rather than presents.
    keeper: Option<String>,
}

impl Custom {
    pub fn of(posts: &[&Draft], days: &[Date]) -> Self {
        let mut counts: BTreeMap<&String, usize> = BTreeMap::new();
        for name in posts.iter().flat_map(|post| &post.byline) {
            *counts.entry(name).or_default() += 1;
        }
        let keeper =
            counts.into_iter().find(|(_, count)| *count >= 2 && 3 * count > 2 * posts.len());
        Self {
            is_explicit: judge::most(posts, is_explicit),
            weekday: dates::usual_weekday(days.iter().copied()).filter(|_| days.len() >= 6),
            keeper: keeper.map(|(name, _)| name.clone()),
        }
    }

    /// Whether a post is about a meeting, and not about the site or something else.
    pub fn is_session(&self, post: &Draft, day: Date) -> bool {
        let greets = pattern!(
            r"(?i)^\W*(?:welcome|hello|about|my first post|first post|test\b|example|sample)"
        );
        let is_template = pattern!(r"(?i)(?:^|[/_ -])(?:template|example|sample)(?:\.\w+$|/)")
            .is_match(&post.place().file);
        if is_template
            || greets.is_match(&post.agenda.title) && !post.names_speaker && !post.has_paper()
        {
            return false;
        }
        is_explicit(post)
            || !self.is_explicit
            || self.weekday == Some(day.weekday())
            || post.status == Status::Break
    }

    /// Those who signed a post, if that makes them its presenters.
    pub fn signers(&self, post: &Draft) -> Vec<String> {
        let is_role = pattern!(r"(?i)admin|team|group|club|\blab\b|organi[sz]er");
        let is_presenter =
            |name: &&String| self.keeper.as_ref() != Some(*name) && !is_role.is_match(name);
        post.byline.iter().filter(is_presenter).cloned().collect()
    }
}

fn is_explicit(post: &Draft) -> bool {
    post.has_presenter()
        || post.has_paper()
        || post.date.is_stated
        || !post.agenda.materials.is_empty()
}
