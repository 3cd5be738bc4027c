//! Keeps a hidden talk off the site, also where a calendar, a post, a note or slides tell of it.

use std::collections::BTreeMap;

use jiff::civil::Date;
use jiff::tz::TimeZone;

use crate::model::{Catalog, Claims, HiddenTalk, Meeting, Shape, Withheld};
use crate::privacy::Secret;
use crate::text::fold;
use crate::text::wrapping::NEVER_LAST;

/// A shorter word or title could be any talk's.
const TELLING: usize = 3;

/// The talks that are marked as hidden or were dropped, by their days.
#[derive(Default)]
pub struct Hidden(BTreeMap<Date, Vec<Talk>>);

struct Talk {
    /// Folded, with a space on each side.
    words: String,
    /// Whether its listing has no other talk on that day.
    is_alone: bool,
}

impl Hidden {
    /// Takes those meetings out of `claims` that other files have of a hidden talk.
    pub fn take_out(claims: &mut Claims, zone: &TimeZone) -> Self {
        let mut hidden = Self::default();
        if claims.hidden.is_empty() {
            return hidden;
        }
        let mut days: BTreeMap<Date, Vec<Meeting>> = BTreeMap::new();
        for meeting in std::mem::take(&mut claims.meetings) {
            days.entry(meeting.start.day(zone)).or_default().push(meeting);
        }
        for HiddenTalk { place, day, words } in &claims.hidden {
            let meetings = days.entry(*day).or_default();
            let is_alone = meetings.iter().all(|meeting| meeting.place.file != place.file);
            let talk = Talk { words: format!(" {words} "), is_alone };
            let is_copy =
                |other: &mut Meeting| other.place.file != place.file && talk.is_told_by(other);
            for copy in meetings.extract_if(.., is_copy) {
                claims.withheld.push(Withheld { place: copy.place, what: Secret::Entry });
            }
            hidden.0.entry(*day).or_default().push(talk);
        }
        claims.meetings = days.into_values().flatten().collect();
        hidden
    }

    /// A dropped session was no meeting, so a file that has only its day may be about something else.
    pub fn add_dropped(&mut self, meeting: &Meeting, day: Date) {
        let mut words = meeting.agenda.presenters.clone();
        words.extend(titles_of(meeting));
        let words = format!(" {} ", fold::words(&words.join(" ")));
        self.0.entry(day).or_default().push(Talk { words, is_alone: false });
    }

    /// Whether the note or the slides with this day and this `name` are a hidden talk's.
    pub fn has_file(&self, day: Date, name: &str, catalog: &Catalog) -> bool {
        let Some(talks) = self.0.get(&day) else { return false };
        let mut shown = String::new();
        let mut has_other_talk = false;
        for id in catalog.sessions_on(day) {
            let (session, names) = (&catalog[id], catalog.presenter_names(&catalog[id]));
            shown +=
                &format!(" {} ", fold::words(&format!("{} {}", session.title, names.join(" "))));
            // A calendar's series goes on, whatever becomes of one talk.
            let is_event = session.identity.uid.is_some();
            has_other_talk |= !is_event || !names.is_empty() || !session.papers.is_empty();
        }
        let own = count_shared(name, &shown);
        talks
            .iter()
            .any(|talk| talk.is_alone && !has_other_talk || count_shared(name, &talk.words) > own)
    }
}

impl Talk {
    fn is_told_by(&self, meeting: &Meeting) -> bool {
        let has = |text: &String| {
            text.len() >= TELLING && self.words.contains(&format!(" {} ", fold::words(text)))
        };
        let is_of_its_day =
            meeting.shape() == Some(Shape::Slides) || meeting.agenda.presenters.iter().any(has);
        titles_of(meeting).iter().any(has) || self.is_alone && is_of_its_day
    }
}

/// Its own, also without a series' name before a colon, and its papers'.
fn titles_of(meeting: &Meeting) -> Vec<String> {
    let title = &meeting.agenda.title;
    let mut titles = vec![title.clone()];
    titles.extend(title.split_once(": ").map(|(_, rest)| rest.to_owned()));
    titles.extend(meeting.agenda.papers.iter().map(|paper| paper.work.label()));
    titles
}

/// How many words of a file's name stand among some folded `words`.
fn count_shared(name: &str, words: &str) -> usize {
    let is_shared = |word: &&str| {
        word.len() >= TELLING
            && !word.contains(char::is_numeric)
            && !NEVER_LAST.has(word)
            && words.contains(&format!(" {word} "))
    };
    fold::words(name).split(' ').filter(is_shared).count()
}
