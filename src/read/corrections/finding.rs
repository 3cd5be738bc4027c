//! Finds the entries that a correction speaks of, by their date and their words.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use jiff::civil::Date;

use crate::config::{Correction, Dropped};
use crate::diagnostic::Place;
use crate::model::{Agenda, Meeting};
use crate::phrase::dates;
use crate::read::gather::Read;
use crate::read::schedule::draft::{Draft, Source, Understood};
use crate::read::schedule::listing::{Entry, Label, Purpose};
use crate::read::schedule::select::judge;
use crate::text::fold;

/// What the site is without any correction.
#[derive(Default)]
pub struct Before {
    /// The day of each entry that gave a meeting.
    days: BTreeMap<Place, Date>,
    /// What each day's meetings are about.
    agendas: BTreeMap<Date, Vec<Arc<Agenda>>>,
    /// Those of the calendars, each with its day.
    pub events: Vec<(Date, Meeting)>,
}

impl Before {
    /// `None` if the files cannot be read at all without a correction.
    pub fn new(read: Option<Read>) -> Self {
        let mut before = Self::default();
        let Some(Read { claims, zone, .. }) = read else { return before };
        for meeting in claims.meetings {
            let day = meeting.start.day(&zone);
            before.days.entry(meeting.place.clone()).or_insert(day);
            before.agendas.entry(day).or_default().push(meeting.agenda.clone());
            if meeting.is_event() {
                before.events.push((day, meeting));
            }
        }
        before
    }

    /// The day of an entry's meeting, if it gave one.
    pub fn day_of(&self, draft: &Draft) -> Option<Date> {
        self.days.get(draft.place()).copied()
    }

    pub fn has_meeting(&self, day: Date) -> bool {
        self.agendas.contains_key(&day)
    }

    /// A correction less what the site showed rightly without it, unless the `found` entries have
    /// that too. A session may have its title from a paper's record, or a presenter from another file.
    pub fn news_in(&self, correction: &Correction, found: &[Found]) -> Correction {
        let agendas = self.agendas.get(&correction.day_as_read()).map_or(&[][..], Vec::as_slice);
        let mut news = correction.clone();
        news.title.take_if(|title| {
            // An entry's own title may be the one that is shown, whatever another file says.
            agendas.iter().any(|agenda| is_shown_as(agenda, title))
                && found.iter().all(|found| found.draft.agenda.title.is_empty())
                && !found.iter().all(|found| found.draft.agenda.is_called(title))
        });
        news.presenters.take_if(|names| {
            let named: BTreeSet<&String> = names.iter().collect();
            let is_read = |found: &Found| found.draft.agenda.presenters.len() >= names.len();
            named == agendas.iter().flat_map(|agenda| &agenda.presenters).collect()
                && !found.iter().all(is_read)
        });
        news
    }
}

/// Whether a session with this agenda is shown under this title. Without one of its own, it is called after its papers.
fn is_shown_as(agenda: &Agenda, title: &str) -> bool {
    let papers: String = agenda.papers.iter().map(|paper| paper.work.label()).collect();
    let is_of_papers = agenda.title.is_empty() && fold::compact(&papers) == fold::compact(title);
    !title.is_empty() && (agenda.is_called(title) || is_of_papers)
}

/// An entry, as the draft of its first talk.
#[derive(Clone, Copy)]
pub struct Found<'a> {
    pub listing: &'a Understood,
    pub draft: &'a Draft,
    pub source: &'a Source,
    /// The day of its meeting, if it gave one without any correction.
    pub day: Option<Date>,
}

/// All entries that may be published, each with its letters.
pub struct Entries<'a>(Vec<(Found<'a>, String)>);

impl<'a> Entries<'a> {
    pub fn new(listings: &[&'a Understood], before: &Before) -> Self {
        let mut entries = Vec::new();
        for &listing in listings.iter().filter(|listing| listing.purpose == Purpose::Schedule) {
            let is_private = judge::is_register(listing) || judge::gives_marks(listing);
            for draft in &listing.drafts {
                let day = before.day_of(draft);
                if let Some(source) = &draft.source
                    && (day.is_some() || !is_private)
                {
                    entries.push((
                        Found { listing, draft, source, day },
                        letters_of(source) + &fold::compact(&listing.place.file),
                    ));
                }
            }
        }
        Self(entries)
    }

    /// The entries that gave no meeting, and may be on a correction's day.
    pub fn unused_on(&self, correction: &Correction) -> Vec<Found<'a>> {
        let mut unused = Vec::new();
        for (found, letters) in self.0.iter().filter(|(found, _)| found.day.is_none()) {
            if may_be_on(found, correction.day_as_read()) && is_meant(letters, correction) {
                unused.push(*found);
            }
        }
        unused
    }

    /// The entries of a correction's day that have most of its words. Those that gave a meeting come
    /// first, and one that did not counts only if it has more of the words than they do.
    pub fn of(&self, correction: &Correction) -> Vec<Found<'a>> {
        let words = words_of(correction);
        let mut ranked = Vec::new();
        for (found, letters) in &self.0 {
            let is_on_day = found.day == Some(correction.day_as_read());
            let held: usize = words
                .iter()
                .filter(|words| letters.contains(words.as_str()))
                .map(String::len)
                .sum();
            let may_be_meant = found.day.is_some() || correction.names_talk();
            let may_be_moved = held > 0
                && may_be_meant
                && correction.teaches()
                && may_be_on(found, correction.day());
            if is_on_day && is_meant(letters, correction) || may_be_moved {
                ranked.push(((held, is_on_day), *found));
            }
        }
        let Some(best) = ranked.iter().map(|(rank, _)| *rank).max() else { return Vec::new() };
        let mut found: Vec<Found> =
            ranked.into_iter().filter(|(rank, _)| *rank == best).map(|(_, found)| found).collect();
        // A heading's entry may have the words only because a table stands under it.
        let has_as_value = |found: &Found| {
            words
                .first()
                .is_some_and(|first| letters_of_values(&found.source.entry).contains(first))
        };
        if found.iter().any(has_as_value) {
            found.retain(has_as_value);
        }
        // Minutes have the names of all who came, and a rota those of all who help.
        let is_shown =
            |found: &Found| is_meant(&letters_of_agenda(&found.draft.agenda), correction);
        if found.iter().any(is_shown) {
            found.retain(is_shown);
        }
        if !best.1 {
            // Of copies, the one that people wrote and that says most.
            found.sort_by_key(|found| {
                (
                    found.listing.is_generated,
                    found.day.is_none(),
                    !found.draft.has_presenter(),
                    found.listing.shape,
                )
            });
            found.truncate(1);
        }
        if correction.drop == Dropped::Listing {
            found.dedup_by_key(|found| &found.listing.place);
        }
        // Two entries of one listing are two meetings, and nothing tells which is meant.
        let listings: BTreeSet<&Place> = found.iter().map(|found| &found.listing.place).collect();
        if listings.len() < found.len() && best.0 == 0 { Vec::new() } else { found }
    }
}

fn is_meant(letters: &str, correction: &Correction) -> bool {
    let Some(all) = &correction.which else { return true };
    all.is_empty() || all.iter().any(|which| letters.contains(&fold::compact(which)))
}

fn letters_of_agenda(agenda: &Agenda) -> String {
    fold::compact(&format!("{} {}", agenda.title, agenda.presenters.concat()))
}

/// The letters of each thing that a correction names.
pub fn words_of(correction: &Correction) -> Vec<String> {
    let names = correction.presenters.iter().flatten();
    let all = correction.title.iter().chain(names).chain(correction.which.iter().flatten());
    all.map(|words| fold::compact(words)).filter(|letters| !letters.is_empty()).collect()
}

/// Whether an entry, or the text above it, has a correction's title and all its presenters.
pub fn has_all_words(found: &Found, correction: &Correction) -> bool {
    let around = &found.source.around;
    let above =
        around.strips[around.above.clone()].iter().map(|strip| fold::compact(&strip.cell.lines()));
    let letters = letters_of(found.source) + &above.collect::<String>();
    let mut words = correction.title.iter().chain(correction.presenters.iter().flatten());
    words
        .all(|words| letters.contains(&fold::compact(words)) || found.draft.agenda.is_called(words))
}

/// Those of its values, and of the text around it.
fn letters_of(Source { entry, around, .. }: &Source) -> String {
    let mut strips = around.own.clone();
    // An entry that is only a date may have its words above it.
    if entry.body.is_empty() && entry.fields.len() <= 2 {
        strips.start = around.above.start;
    }
    let around = around.strips[strips].iter().map(|strip| fold::compact(&strip.cell.lines()));
    letters_of_values(entry) + &around.collect::<String>()
}

fn letters_of_values(entry: &Entry) -> String {
    /// What stands further down is notes.
    const LINES: usize = 60;
    let fields = entry.fields.iter().map(|field| &field.value);
    let cells = fields.chain(entry.body.iter().take(LINES).map(|line| &line.cell));
    cells.map(|cell| fold::compact(&cell.lines())).collect()
}

fn may_be_on(found: &Found, day: Date) -> bool {
    found.draft.date.could_be(day) || field_with_day(&found.source.entry, day).is_some()
}

/// The key or the mention under which a post has a day.
pub fn field_with_day(entry: &Entry, day: Date) -> Option<&String> {
    for field in &entry.fields {
        if let Label::Key(name) | Label::Mention(name) = &field.label
            && dates::find(&field.value.text()).is_some_and(|date| date.order_for(day).is_some())
        {
            return Some(name);
        }
    }
    None
}
