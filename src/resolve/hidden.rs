//! Keeps a hidden talk off the site, also where a calendar, a post, a note or slides tell of it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use jiff::civil::Date;
use jiff::tz::TimeZone;

use super::title_words::Words;
use crate::diagnostic::Place;
use crate::ident::SitePath;
use crate::model::{Catalog, Claims, HiddenTalk, Meeting, Shape, Withheld};
use crate::phrase::{dates, presenters};
use crate::privacy::Secret;
use crate::text::stem;

/// The talks that are marked as hidden or were dropped, by their days.
#[derive(Default)]
pub struct Hidden(BTreeMap<Date, Vec<Talk>>);

struct Talk {
    title: Words,
    presenters: Vec<String>,
    /// Whether no listing has another talk on its day.
    is_alone: bool,
    /// False if it was dropped or declined. A file that has only its day is then another talk's.
    takes_place: bool,
}

/// What the site shows on the day of a hidden talk.
#[derive(Default)]
struct Shown {
    /// The titles and the presenters.
    text: String,
    has_presenter: bool,
}

impl Shown {
    fn of<'a>(meetings: impl Iterator<Item = &'a Meeting>) -> Self {
        let mut shown = Self::default();
        for meeting in meetings {
            shown.add(&titles_of(meeting).join(" "), &meeting.agenda.presenters.join(" "));
        }
        shown
    }

    fn add(&mut self, title: &str, presenters: &str) {
        self.text += &format!(" {title} {presenters}");
        self.has_presenter |= !presenters.is_empty();
    }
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
        for HiddenTalk { day, title, presenters, takes_place } in &claims.hidden {
            let meetings = days.entry(*day).or_default();
            let is_alone = !meetings.iter().any(is_listed);
            let talk = Talk {
                title: Words::of(title),
                presenters: presenters.clone(),
                is_alone,
                takes_place: *takes_place,
            };
            // "Public: no" in a table of recordings hides no talk that the schedule shows.
            if meetings.iter().any(|other| is_listed(other) && talk.has_title_of(other)) {
                continue;
            }
            for copy in meetings.extract_if(.., |other| talk.is_told_by(other)) {
                claims.withheld.push(Withheld { place: copy.place, what: Secret::OfHiddenTalk });
            }
            hidden.0.entry(*day).or_default().push(talk);
        }
        for day in hidden.0.keys() {
            let meetings = days.entry(*day).or_default();
            let shown = Shown::of(meetings.iter().filter(|meeting| is_listed(meeting)));
            for note in meetings.extract_if(.., |post| hidden.has_note(post, *day, &shown)) {
                claims.withheld.push(Withheld { place: note.place, what: Secret::OfHiddenTalk });
            }
        }
        claims.meetings = days.into_values().flatten().collect();
        hidden
    }

    pub fn add_dropped(&mut self, meeting: &Meeting, day: Date) {
        let title = Words::of(&titles_of(meeting).join(" "));
        let presenters = meeting.agenda.presenters.clone();
        self.0.entry(day).or_default().push(Talk {
            title,
            presenters,
            is_alone: false,
            takes_place: false,
        });
    }

    /// Whether a post on a day with a `shown` talk is a hidden one's. It must name no other presenter.
    fn has_note(&self, post: &Meeting, day: Date, shown: &Shown) -> bool {
        let mut talks = self.0.get(&day).into_iter().flatten();
        post.shape() == Some(Shape::Post)
            && (post.agenda.presenters.is_empty() || talks.any(|talk| talk.has_presenter_of(post)))
            && !shown.text.is_empty()
            && self.has_file_beside(shown, day, &post.place.file, &post.agenda.title)
    }

    /// A hidden talk's note must not bring its paper to the site, and so its text to that paper's page.
    pub fn take_papers_of_notes(&self, claims: &mut Claims, zone: &TimeZone) {
        for note in claims.documents.iter_mut().filter(|note| note.paper.is_some()) {
            let Some(day) = note.date.filter(|day| self.0.contains_key(day)) else { continue };
            let of_day = claims.meetings.iter().filter(|other| other.start.day(zone) == day);
            let shown = Shown::of(of_day.filter(|other| other.place.file != note.place.file));
            if self.has_file_beside(
                &shown,
                day,
                &note.place.file,
                note.title.as_deref().unwrap_or_default(),
            ) {
                let place = Place::file(note.place.file.clone());
                claims.withheld.push(Withheld { place, what: Secret::OfHiddenTalk });
                Arc::make_mut(note).paper = None;
            }
        }
    }

    /// The days that a hidden entry has taken.
    pub fn days(&self) -> BTreeSet<Date> {
        let taken = self.0.iter().filter(|(_, talks)| talks.iter().any(|talk| talk.takes_place));
        taken.map(|(day, _)| *day).collect()
    }

    /// Whether a note or a file of slides from this day is a hidden talk's. Its name and its `title`
    /// must have more words of that talk than of those that are shown, or no words of any talk.
    pub fn has_file(&self, day: Date, path: &SitePath, title: &str, catalog: &Catalog) -> bool {
        if !self.0.contains_key(&day) {
            return false;
        }
        let mut shown = Shown::default();
        for id in catalog.sessions_on(day) {
            shown.add(&catalog[id].title, &catalog.presenter_names(&catalog[id]).join(" "));
        }
        self.has_file_beside(&shown, day, path, title)
    }

    fn has_file_beside(&self, shown: &Shown, day: Date, path: &SitePath, title: &str) -> bool {
        let Some(talks) = self.0.get(&day) else { return false };
        let name = stem(path.file_name());
        let folder = path.rsplit('/').nth(1).unwrap_or_default();
        let words = Words::of(&[folder, name, title].map(without_date).join(" "));
        let of_shown = words.count_in(&Words::of(&shown.text));
        let has_only_day = Words::of(name).words.is_empty() && of_shown == 0;
        talks.iter().any(|talk| {
            let names = Words::of(&talk.presenters.join(" "));
            let own = words.count_in(&talk.title) + words.count_in(&names);
            let has_day = talk.takes_place || talk.is_alone && !shown.has_presenter;
            own > of_shown || has_only_day && has_day
        })
    }
}

impl Talk {
    fn has_title_of(&self, meeting: &Meeting) -> bool {
        titles_of(meeting).iter().any(|title| Words::of(title).is_same_title(&self.title))
    }

    fn has_presenter_of(&self, meeting: &Meeting) -> bool {
        let mut names = meeting.agenda.presenters.iter();
        names.any(|name| self.presenters.iter().any(|own| presenters::could_be(own, name)))
    }

    fn is_told_by(&self, meeting: &Meeting) -> bool {
        let names = &meeting.agenda.presenters;
        let has_presenter = self.has_presenter_of(meeting);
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

fn without_date(text: &str) -> String {
    let mut text = text.replace('_', "-");
    if let Some(date) = dates::find(&text) {
        text.replace_range(date.span, " ");
    }
    text
}
