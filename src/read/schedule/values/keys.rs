//! Gives the labelled fields of an entry their meanings.

use super::facts::{Fact, Facts, SUBJECT};
use super::{credits, speakers, titles};
use crate::phrase::{dates, status, times};
use crate::privacy;
use crate::privacy::{affairs, marks};
use crate::read::input::Options;
use crate::read::meaning::Meaning;
use crate::read::schedule::decided::{Decided, Reason};
use crate::read::schedule::listing::{Field, Label};
use crate::read::schedule::meanings::{labels, link_words, words};
use crate::read::schedule::syntax::cell::Cell;
use crate::text::{answers, is_among, pattern, vocabulary};

/// In bytes, of a description that serves as a title.
pub const LONGEST_TITLE: usize = 200;

/// An entry's fields, sorted by what is to become of them.
#[derive(Default)]
pub struct Sorted {
    pub facts: Facts,
    /// Fields whose words have to be taken apart first.
    pub headline: Option<Cell>,
    pub title: Option<Cell>,
    pub file_name: Option<Cell>,
    pub posted: Option<Cell>,
    /// It counts only if the entry states no date.
    pub likely_date: Option<Cell>,
    /// It is marked as private or as a draft.
    pub is_hidden: bool,
    /// The labels that mean nothing here, and whose values are left out.
    pub unknown: Vec<String>,
}

/// Gives each field a meaning, or leaves it out.
pub fn sort(fields: Vec<Field>, options: &Options) -> Sorted {
    let mut sorted = Sorted::default();
    // Keys that mean something only if no other key does wait until the rest are known.
    let mut waiting = Vec::new();
    for Field { label, value } in fields {
        // A status that is shown still cancels or hides its entry.
        if is_shown_status(&label, options) {
            sorted.facts.add(Meaning::Status, "", value.clone());
        }
        match label {
            Label::Date => sorted.facts.add(Meaning::Date, "", value),
            Label::Headline => sorted.headline = Some(value),
            Label::Title => sorted.title = Some(value),
            Label::FileName => sorted.file_name = Some(value),
            Label::Posted => sorted.posted = Some(value),
            Label::Likely => sorted.likely_date = Some(value),
            Label::Mention(_) => {}
            Label::Key(key) if is_about_speaker(&key, options) => {
                sorted.facts.add(Meaning::Unknown, &key, value)
            }
            Label::Header(key, _) if is_about_speaker(&key, options) => {
                sorted.facts.add(Meaning::Unknown, &key, value)
            }
            Label::Header(header, meaning) if meaning.because == Reason::Default => {
                sorted.leave_out(&header, value)
            }
            Label::Header(header, meaning)
                if meaning.value == Meaning::Status
                    && status::is_label_of_cancelling(&vocabulary::folded(&header)) =>
            {
                // Any reason in it may be private.
                if is_ticked(&value.text()) {
                    sorted.facts.add(Meaning::Status, &header, Cell::plain("cancelled"));
                }
            }
            Label::Header(header, meaning) => sorted.facts.add(meaning.value, &header, value),
            Label::Key(key)
                if marks::hides_entry(&key, &value.text())
                    && labels::mapped(&key, options).is_none() =>
            {
                sorted.facts.add(Meaning::Mark, &key, value)
            }
            Label::Key(key) => match sure_meaning(&key, &value, options) {
                Some(meaning)
                    if meaning.value == Meaning::Presenter
                        && meaning.because != Reason::Setting =>
                {
                    sorted.facts.add(meaning.value, &key, spelt_out(value))
                }
                Some(meaning) => sorted.facts.add(meaning.value, &key, value),
                None => waiting.push((key, value)),
            },
        }
    }
    // "Name" and "description" depend on all the others, and the second on the first.
    waiting.sort_by_key(|(key, _)| {
        ["name", "description"].iter().position(|last| key.eq_ignore_ascii_case(last))
    });
    for (key, value) in waiting {
        sorted.add_waiting(&key, value, options);
    }
    sorted.is_hidden = is_hidden(&sorted.facts, options);
    separate_topics(&mut sorted);
    credits::settle_labels(&mut sorted.facts);
    sorted
}

/// Whether a label is "Status", and `[columns]` says to show its value.
fn is_shown_status(label: &Label, options: &Options) -> bool {
    let name: &str = match label {
        Label::Key(key) => key,
        Label::Header(header, _) => header,
        _ => return false,
    };
    marks::is_status(name)
        && labels::mapped(name, options).is_some_and(|found| found.value == Meaning::Show)
}

/// Whether a mark or a status keeps an entry off the site.
fn is_hidden(facts: &Facts, options: &Options) -> bool {
    for mark in facts.of(&[Meaning::Mark]) {
        let is_overruled = options.publish.private_events && marks::is_private_label(&mark.label);
        if marks::hides_entry(&mark.label, &mark.value.text()) && !is_overruled {
            return true;
        }
    }
    // Beside a date, this may be said of the paper.
    let is_taken_back = |text: &str| {
        is_among(text, "withdrawn rejected cancelled canceled") && !facts.has(&[Meaning::Date])
    };
    facts.texts(&[Meaning::Status]).any(|text| marks::is_unpublished(&text) || is_taken_back(&text))
        || facts
            .of(&[Meaning::Notes, Meaning::Reason, Meaning::Title, Meaning::Paper])
            .any(|fact| has_mark(&fact.value))
}

/// Whether a cell says "[private]" or the like. The link in "Tides [[draft](tides.pdf)]" is no mark.
pub fn has_mark(cell: &Cell) -> bool {
    let mut rest = cell.clone();
    rest.parts.retain(|part| {
        part.link.is_none() || !is_among(part.text.trim_matches(['[', ']']), "draft")
    });
    marks::is_typed_in(titles::trim(&rest.text()))
}

/// Whether an entry names no paper, and its title tells of someone's leave or one-to-one.
pub fn is_affair(sorted: &Sorted, options: &Options) -> bool {
    let titles = sorted.facts.of(SUBJECT).map(|fact| &fact.value);
    let mut titles = titles.chain(&sorted.headline).chain(&sorted.title);
    !options.publish.private_events
        && !sorted.facts.has(&[Meaning::Link, Meaning::Pmid])
        && titles.any(|title| !title.has_link() && affairs::is_personal(&title.text()))
}

/// The meaning of a key, if it does not depend on the entry's other keys.
fn sure_meaning(key: &str, value: &Cell, options: &Options) -> Option<Decided<Meaning>> {
    let meaning = labels::of_backing(key, options).or_else(|| labels::of_key(key, options))?;
    if meaning.because == Reason::Setting {
        return Some(meaning);
    }
    if is_switch(value) || meaning.value != Meaning::Presenter && is_timing(key) {
        return None;
    }
    Some(meaning)
}

/// Whether a label such as "Amount" or "Grade" says that an entry may be no meeting.
pub fn has_foreign_label(fields: &[Field]) -> bool {
    let mut is_foreign = false;
    let mut has_marks = false;
    let mut has_presenter = false;
    for field in fields {
        let label = match &field.label {
            Label::Header(_, meaning) if meaning.value == Meaning::Paper => return false,
            Label::Header(header, meaning) if meaning.because != Reason::Setting => {
                vocabulary::folded(header)
            }
            Label::Header(_, meaning) if meaning.value == Meaning::Presenter => return false,
            Label::Key(key) => vocabulary::folded(key),
            _ => continue,
        };
        is_foreign |= words::NOT_A_SESSION.is_in(&label);
        has_marks |= privacy::labels::is_of_register(&label);
        has_presenter |= words::PRESENTER.is_in(&label);
    }
    is_foreign || has_marks && !has_presenter
}

/// A data file may name people by keys: "ida_marn" is Ida Marn.
fn spelt_out(names: Cell) -> Cell {
    let text = names.lines();
    if !text.lines().all(|name| pattern!(r"^\p{Ll}+(?:_\p{Ll}+)+$").is_match(name)) {
        return names;
    }
    // The first letter of each word, with the underscore before it.
    let capital = |found: &regex::Captures| found[0].replace('_', " ").to_uppercase();
    Cell::plain(&pattern!(r"(?m)(?:^|_)\p{Ll}").replace_all(&text, capital))
}

/// "yes", a tick, or a reason.
fn is_ticked(text: &str) -> bool {
    answers::is_yes(text) || !answers::is_no(text) && !status::is_placeholder(text)
}

fn is_switch(value: &Cell) -> bool {
    is_among(&value.text(), "true false")
}

/// "When" and "time" hold the date in some files, and only the hour in others.
pub fn is_timing(label: &str) -> bool {
    let label = vocabulary::folded(label.split('(').next().unwrap_or(label));
    is_among(&label, "start starts")
        || labels::WHEN.has(&label) && !words::COUNTER.has(&label)
        || label == "day"
}

/// Whether a value under such a label is a date. "12.10" there is a time.
pub fn holds_date(text: &str) -> bool {
    let Some(date) = dates::find(text) else { return false };
    date.year.is_some() || !date.order_is_open || text[date.span].contains('/')
}

/// What "cancelled: true" or "holiday: yes" would be in a column of statuses.
fn status_in_words(label: &str, text: &str) -> Option<String> {
    let last_word = label.rsplit(' ').next().unwrap_or_default();
    let is_on = is_among(text, "true yes");
    let is_off = is_among(text, "false no 0");
    if is_on && is_among(last_word, "cancelled canceled postponed") {
        Some("cancelled".to_owned())
    } else if is_among(label, "cancelled canceled") && !is_off && !status::is_placeholder(text) {
        Some(format!("cancelled: {text}"))
    } else if is_on && (status::says_no_meeting(label) || is_among(label, "break holiday")) {
        Some("No meeting".to_owned())
    } else {
        None
    }
}

impl Sorted {
    /// Adds a key whose meaning depends on its value, or on the keys that the entry has already.
    fn add_waiting(&mut self, key: &str, value: Cell, options: &Options) {
        let label = vocabulary::folded(key);
        let text = value.text();
        if let Some(status) = status_in_words(&label, &text) {
            self.facts.add(Meaning::Status, key, Cell::plain(&status));
        } else if is_switch(&value) {
            // Any other switch steers the old site's looks.
        } else if is_timing(key) {
            let is_date = !self.facts.has(&[Meaning::Date]) && holds_date(&text);
            self.facts.add(if is_date { Meaning::Date } else { Meaning::Time }, key, value);
        } else if words::END.has(&label) && times::find(&text).is_some() && !holds_date(&text) {
            self.facts.add(Meaning::Time, key, value);
        } else if label == "year" && self.posted.is_none() {
            self.facts.add(Meaning::Year, key, value);
        } else if label == "name" && !self.has_subject() {
            self.title = Some(value);
        } else if value.has_link()
            && (link_words::is_worth_showing(key) || is_among(&label, "files attachments"))
        {
            self.facts.add(Meaning::Notes, key, value.named(key));
        } else if let Some(meaning) = self.fallback_meaning(key, &label, &text) {
            self.facts.add(meaning, key, value);
        } else if label == "subtitle" {
            self.add_subtitle(key, value);
        } else if labels::of_header(key, options)
            .is_none_or(|meaning| meaning.value != Meaning::Ignore)
        {
            self.leave_out(key, value);
        }
    }

    /// What a vague key such as "host", "description" or "venue" means beside the others.
    /// `label` is the key, folded, and `text` its value.
    fn fallback_meaning(&self, key: &str, label: &str, text: &str) -> Option<Meaning> {
        /// Beside these, the venue is where a paper appeared.
        const PAPER_OR_ROOM: &[Meaning] =
            &[Meaning::Paper, Meaning::Link, Meaning::Authors, Meaning::Room];
        match labels::as_fallback(key)? {
            Meaning::Presenter if !self.facts.has(&[Meaning::Presenter]) => {
                Some(Meaning::Presenter)
            }
            Meaning::Presenter if label.starts_with("host") => Some(Meaning::Host),
            Meaning::Title => {
                let lacks_title = !self.has_subject() && self.headline.is_none();
                if lacks_title && text.len() <= LONGEST_TITLE {
                    Some(Meaning::Title)
                } else {
                    Some(Meaning::Description)
                }
            }
            Meaning::Room if self.facts.has(PAPER_OR_ROOM) => Some(Meaning::Venue),
            Meaning::Room => Some(Meaning::Room),
            _ => None,
        }
    }

    /// A subtitle is the title of an entry that has none, or only one such as "Week 3".
    fn add_subtitle(&mut self, key: &str, value: Cell) {
        let lacks_headline =
            self.headline.as_ref().is_none_or(|cell| titles::is_generic(&cell.text()));
        if lacks_headline && !self.has_subject() {
            self.title = Some(value);
        } else {
            self.facts.add(Meaning::Description, key, value);
        }
    }

    fn has_subject(&self) -> bool {
        self.title.is_some() || self.facts.texts(SUBJECT).any(|text| !text.is_empty())
    }

    /// Votes and reasons are published for suggestions alone.
    pub fn leave_out_backing(&mut self) {
        let is_backing = |fact: &mut Fact| matches!(fact.meaning, Meaning::Votes | Meaning::Reason);
        for fact in self.facts.0.extract_if(.., is_backing).collect::<Vec<_>>() {
            if fact.meaning == Meaning::Reason {
                self.unknown.push(fact.label.clone());
            }
            self.facts.add(Meaning::Unknown, &fact.label, fact.value);
        }
    }

    /// Keeps a value off the site, and its label for a note if the user may miss it.
    fn leave_out(&mut self, label: &str, value: Cell) {
        let folded = vocabulary::folded(label);
        if !value.is_empty() && !folded.is_empty() && !words::MACHINERY.is_in(&folded) {
            self.unknown.push(label.to_owned());
        }
        self.facts.add(Meaning::Unknown, label, value);
    }
}

/// Beside a "title", a "topic" is the area that the title belongs to. A post's title may only name
/// the series, as "Sea Club 12" does. So beside one, only "topics" is an area, and only if that title has no number.
fn separate_topics(Sorted { facts, title, .. }: &mut Sorted) {
    let is_topic = |label: &str| is_among(label, "topic topics");
    let has_title = facts.of(&[Meaning::Title]).any(|fact| !is_topic(&fact.label));
    let post_title = title.as_ref().map(Cell::text).unwrap_or_default();
    let has_post_title = !titles::is_generic(&post_title) && !post_title.contains(char::is_numeric);
    for fact in facts.0.iter_mut().filter(|fact| fact.meaning == Meaning::Title) {
        if has_title && is_topic(&fact.label) || has_post_title && is_among(&fact.label, "topics") {
            fact.meaning = Meaning::Topics;
        }
    }
}

/// Whether a label announces a speaker's bio or photo, and the settings give it no other meaning.
fn is_about_speaker(label: &str, options: &Options) -> bool {
    (speakers::is_bio(label) || speakers::is_photo(label))
        && labels::mapped(label, options).is_none()
}
