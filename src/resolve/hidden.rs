//! Keeps a hidden talk off the site, also where a calendar, a post, a note or slides tell of it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use jiff::civil::Date;
use jiff::tz::TimeZone;

use crate::ident::SitePath;
use crate::model::{Catalog, Claims, Document, HiddenTalk, Meeting, Shape, Withheld};
use crate::phrase::{dates, presenters};
use crate::privacy::Secret;
use crate::text::{fold, listed};

const ROMAN: [&str; 10] = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"];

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

/// What tells one talk's title, or the name of its file, from another's.
#[derive(Default)]
struct Words {
    /// Folded, and without those that any talk's files may have.
    words: Vec<String>,
    /// The "3" of "Chapter 3", and "2" for "Part II".
    numbers: Vec<String>,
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

    /// A note that may be withheld later must not bring its paper to the site before that.
    pub fn take_papers_of_notes(&self, documents: &mut [Arc<Document>]) {
        for note in documents.iter_mut().filter(|note| note.paper.is_some()) {
            let Some(talks) = note.date.and_then(|day| self.0.get(&day)) else { continue };
            let stem = note.place.file.file_name().rsplit_once('.').map_or("", |(stem, _)| stem);
            let words = Words::of(&without_date(stem));
            // Beside another talk, a word that its name shares with the hidden one is too little.
            let is_its = |talk: &Talk| {
                talk.takes_place && words.words.is_empty()
                    || talk.is_alone && (words.words.is_empty() || words.count_in(&talk.title) > 0)
            };
            if talks.iter().any(is_its) {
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
        let Some(talks) = self.0.get(&day) else { return false };
        let name = path.file_name().rsplit_once('.').map_or("", |(stem, _)| stem);
        let folder = path.rsplit('/').nth(1).unwrap_or_default();
        let words = Words::of(&[folder, name, title].map(without_date).join(" "));
        let mut shown = String::new();
        let mut has_presenter = false;
        for id in catalog.sessions_on(day) {
            let names = catalog.presenter_names(&catalog[id]);
            shown += &format!(" {} {}", catalog[id].title, names.join(" "));
            has_presenter |= !names.is_empty();
        }
        let of_shown = words.count_in(&Words::of(&shown));
        let has_only_day = Words::of(name).words.is_empty() && of_shown == 0;
        talks.iter().any(|talk| {
            let names = Words::of(&talk.presenters.join(" "));
            let own = words.count_in(&talk.title) + words.count_in(&names);
            let has_day = talk.takes_place || talk.is_alone && !has_presenter;
            own > of_shown || has_only_day && has_day
        })
    }
}

impl Talk {
    fn has_title_of(&self, meeting: &Meeting) -> bool {
        titles_of(meeting).iter().any(|title| Words::of(title).is_same_title(&self.title))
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

fn without_date(text: &str) -> String {
    let mut text = text.replace('_', "-");
    if let Some(date) = dates::find(&text) {
        text.replace_range(date.span, " ");
    }
    text
}

impl Words {
    fn of(text: &str) -> Self {
        let mut all = Self::default();
        for word in fold::words(text).split_whitespace() {
            if let Some(at) = ROMAN.iter().position(|number| *number == word) {
                all.numbers.push((at + 1).to_string());
            } else if word.contains(char::is_numeric) {
                all.numbers.push(word.to_owned());
            } else if word.len() > 2 && !listed!("talks.of_any").has(word) {
                all.words.push(word.to_owned());
            }
        }
        all
    }

    /// One file may number the talks where another does not.
    fn is_same_title(&self, other: &Self) -> bool {
        let has_same_numbers = if self.numbers.is_empty() || other.numbers.is_empty() {
            !self.words.is_empty()
        } else {
            self.numbers.iter().any(|number| other.numbers.contains(number))
        };
        has_same_numbers && self.words == other.words
    }

    /// How many of them the `known` have too. A number counts only beside a word.
    fn count_in(&self, known: &Self) -> usize {
        let words = self.words.iter().filter(|word| known.words.contains(word)).count();
        let numbers = self.numbers.iter().filter(|number| known.numbers.contains(number)).count();
        if words == 0 { 0 } else { words + numbers }
    }
}
