//! Keeps a hidden talk off the site, also where a calendar, a post, a note or slides tell of it.

use std::collections::BTreeMap;

use jiff::civil::Date;
use jiff::tz::TimeZone;

use crate::ident::SitePath;
use crate::model::{Catalog, Claims, HiddenTalk, Meeting, Shape, Withheld};
use crate::phrase::presenters;
use crate::privacy::Secret;
use crate::text::{fold, listed};

/// The talks that are marked as hidden or were dropped, by their days.
#[derive(Default)]
pub struct Hidden(BTreeMap<Date, Vec<Talk>>);

struct Talk {
    /// The [`telling_words`] of its title.
    title: Vec<String>,
    presenters: Vec<String>,
    /// Whether no listing has another talk on its day.
    is_alone: bool,
}

impl Hidden {
    /// Takes the events, posts and slides of each hidden talk out of `claims`.
    pub fn take_out(claims: &mut Claims, zone: &TimeZone) -> Self {
        let mut hidden = Self::default();
        if claims.hidden.is_empty() {
            return hidden;
        }
        let mut days: BTreeMap<Date, Vec<Meeting>> = BTreeMap::new();
        for meeting in std::mem::take(&mut claims.meetings) {
            days.entry(meeting.start.day(zone)).or_default().push(meeting);
        }
        for HiddenTalk { day, title, presenters } in &claims.hidden {
            let meetings = days.entry(*day).or_default();
            let is_alone = !meetings.iter().any(is_listed);
            let talk =
                Talk { title: telling_words(title), presenters: presenters.clone(), is_alone };
            // "Public: no" in a table of recordings hides no talk that the schedule shows.
            if meetings.iter().any(|other| is_listed(other) && talk.has_title_of(other)) {
                continue;
            }
            for copy in meetings.extract_if(.., |other| talk.is_told_by(other)) {
                claims.withheld.push(Withheld { place: copy.place, what: Secret::OfHiddenTalk });
            }
            hidden.0.entry(*day).or_default().push(talk);
        }
        claims.meetings = days.into_values().flatten().collect();
        hidden
    }

    /// A dropped session was no meeting, so a file that has only its day may be about something else.
    pub fn add_dropped(&mut self, meeting: &Meeting, day: Date) {
        let title = telling_words(&titles_of(meeting).join(" "));
        let presenters = meeting.agenda.presenters.clone();
        self.0.entry(day).or_default().push(Talk { title, presenters, is_alone: false });
    }

    /// Whether a note or a file of slides from this day is a hidden talk's. Its name and its `title`
    /// must have more words of that talk than of those that are shown, or it must be the day's only talk.
    pub fn has_file(&self, day: Date, path: &SitePath, title: &str, catalog: &Catalog) -> bool {
        let Some(talks) = self.0.get(&day) else { return false };
        let name = path.file_name().rsplit_once('.').map_or("", |(stem, _)| stem);
        let folder = path.rsplit('/').nth(1).unwrap_or_default();
        let words = telling_words(&format!("{folder} {name} {title}"));
        let mut shown = Vec::new();
        let mut has_presenter = false;
        for id in catalog.sessions_on(day) {
            let names = catalog.presenter_names(&catalog[id]);
            shown.extend(telling_words(&format!("{} {}", catalog[id].title, names.join(" "))));
            has_presenter |= !names.is_empty();
        }
        let count_in = |known: &[String]| words.iter().filter(|word| known.contains(word)).count();
        let of_shown = count_in(&shown);
        let has_only_day = telling_words(name).is_empty() && of_shown == 0;
        talks.iter().any(|talk| {
            let own = count_in(&talk.title) + count_in(&telling_words(&talk.presenters.join(" ")));
            own > of_shown || has_only_day && talk.is_alone && !has_presenter
        })
    }
}

impl Talk {
    fn has_title_of(&self, meeting: &Meeting) -> bool {
        !self.title.is_empty()
            && titles_of(meeting).iter().any(|title| telling_words(title) == self.title)
    }

    fn is_told_by(&self, meeting: &Meeting) -> bool {
        let names = &meeting.agenda.presenters;
        let has_presenter = names
            .iter()
            .any(|name| self.presenters.iter().any(|own| presenters::could_be(own, name)));
        if is_listed(meeting) || !has_presenter && !names.is_empty() && !self.presenters.is_empty()
        {
            return false;
        }
        let is_of_its_day = match meeting.shape() {
            Some(Shape::Post) => has_presenter,
            Some(Shape::Slides) => true,
            _ => false,
        };
        self.has_title_of(meeting) || self.is_alone && is_of_its_day
    }
}

/// Whether it is a row, an item or the like, and no event, post or file of slides.
fn is_listed(meeting: &Meeting) -> bool {
    meeting.shape().is_some_and(|shape| !shape.is_file_each())
}

/// Its own, also without a series' name before a colon, and its papers'.
fn titles_of(meeting: &Meeting) -> Vec<String> {
    let title = &meeting.agenda.title;
    let mut titles = vec![title.clone()];
    titles.extend(title.split_once(": ").map(|(_, rest)| rest.to_owned()));
    titles.extend(meeting.agenda.papers.iter().map(|paper| paper.work.label()));
    titles
}

/// The folded words of a text, without numbers and those that any talk's files may have.
fn telling_words(text: &str) -> Vec<String> {
    let mut words = Vec::new();
    for word in fold::words(text).split(' ') {
        if word.len() > 2 && !word.contains(char::is_numeric) && !listed!("talks.of_any").has(word)
        {
            words.push(word.to_owned());
        }
    }
    words
}
