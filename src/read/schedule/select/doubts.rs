//! Asks of the finished reading what may be wrong with it. A reading with no doubt is sure.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;

use super::family::{self, Family};
use super::judge;
use super::merit::Merit;
use crate::config::{Correction, Dropped};
use crate::diagnostic::Place;
use crate::model::{Doubt, Status};
use crate::phrase::name_likeness::{self, Likeness};
use crate::phrase::{citation, common_words, presenters, status};
use crate::read::schedule::decided::Reason;
use crate::read::schedule::draft::{Basis, Draft};
use crate::read::schedule::grid::roles::{PRESENTER, TITLE};
use crate::read::schedule::values::titles;
use crate::read::schedule::when::dates::Day;
use crate::read::schedule::when::rhythm;
use crate::text::tally::{FEW, commonest, counts};
use crate::text::{extension, fold, pattern, vocabulary};

/// A listing whose score is closer to 0 could as well have been decided the other way.
const MARGIN: f32 = 1.0;
/// A listing with a higher score is not passed over in silence.
pub const UNLIKELY: f32 = -2.5;
/// A role that has less of a chance is a close call.
const LIKELY: f32 = 0.7;
/// So many dated entries show whether they are a schedule.
const MANY: usize = 5;

type Test = fn(&Draft) -> bool;

/// The entries that one look at a draft may doubt, each with the role in doubt and its question.
const ODD_ENTRIES: [(Test, usize, &str); 6] = [
    (
        |draft| draft.certainty.title < LIKELY,
        TITLE,
        "Are these titles right? Other words in their entries could be the title",
    ),
    (
        |draft| draft.certainty.presenter < LIKELY,
        PRESENTER,
        "Who presented these? Their entries do not make it clear",
    ),
    (lacks_subject, TITLE, "What are these meetings about? Their text gave no title and no paper"),
    (has_odd_title, TITLE, "Are these titles right? They may have extra words, or be cut short"),
    (has_name_for_title, TITLE, "Are these the presenters? They were read as titles"),
    (has_odd_presenter, PRESENTER, "Are these presenters right? They do not look like names"),
];

/// Dated entries that gave no session.
#[derive(Clone)]
pub struct Unread {
    pub place: Place,
    /// Those of their days that are known.
    pub days: Vec<Date>,
    pub entries: usize,
    /// Whether they are too like a schedule to pass over in silence beside another.
    pub is_likely: bool,
}

/// The doubts about a family that was taken. There is one day for each of its drafts.
pub fn of_family(family: &Family, days: &[Day]) -> Vec<Doubt> {
    let mut doubts = Vec::new();
    let held: Vec<&Draft> = family
        .drafts()
        .filter(|draft| draft.status != Status::Break && draft.date.typed.is_some())
        .collect();
    let dated: Vec<Date> = days.iter().filter_map(Day::date).collect();
    let mut ask = |place: &Place, question: String, entries: usize| {
        doubts.push(Doubt { place: place.clone(), question, entries });
    };
    // A correction that agrees with one entry answers the question for all that are like it.
    let confirmed: Vec<&Draft> = held
        .iter()
        .copied()
        .filter(|draft| confirms(draft, TITLE) || confirms(draft, PRESENTER))
        .collect();
    let guesses = held.iter().filter_map(|draft| draft.certainty.guessed_label.as_ref());
    let guesses = guesses.filter(|label| {
        confirmed.iter().all(|draft| draft.certainty.guessed_label.as_ref() != Some(label))
    });
    for (label, entries) in counts(guesses) {
        let question =
            format!("Does `{label}` hold titles or presenters? Its values were published as such");
        ask(&family.place(), question, entries);
    }
    let unread = held.iter().filter_map(|draft| draft.certainty.unread_label.as_ref());
    if let Some((label, entries)) = commonest(unread)
        && entries >= FEW
        && 2 * entries > held.len()
        && !label.is_empty()
        && confirmed.iter().all(|draft| draft.certainty.unread_label.as_ref() != Some(label))
    {
        let question =
            format!("Does `{label}` hold titles or presenters? Its values were left out");
        ask(&family.place(), question, entries);
    }
    for (is_odd, role, question) in ODD_ENTRIES {
        let odd: Vec<&Draft> = held.iter().copied().filter(|draft| is_odd(draft)).collect();
        if odd.len() >= FEW
            && 5 * odd.len() >= held.len()
            && !odd.iter().any(|draft| confirms(draft, role))
        {
            ask(odd[0].place(), question.to_owned(), odd.len());
        }
    }
    if have_only_unknown_words_as_presenters(&held) {
        let question = "Are these presenters? They could be words of the titles";
        ask(&family.place(), question.to_owned(), held.len());
    }
    let posted = held.iter().filter(|draft| !draft.date.is_stated && !draft.names_speaker).count();
    if posted >= MANY
        && !held.iter().any(|draft| draft.example.is_some())
        && 2 * posted > held.len()
        && rhythm::on_one_weekday(&dated) < 0.4
    {
        ask(
            &family.place(),
            "Did the group meet on the days of these posts? They fall on many different weekdays"
                .to_owned(),
            posted,
        );
    }
    let guessed: Vec<&Draft> = family
        .drafts()
        .zip(days)
        .filter(|(draft, day)| has_guessed_year(draft, day))
        .map(|(draft, _)| draft)
        .collect();
    if guessed.len() >= FEW {
        ask(
            guessed[0].place(),
            "Which year are these dates in? It was guessed".to_owned(),
            guessed.len(),
        );
    }
    let unreadable: Vec<&Draft> = family
        .drafts()
        .zip(days)
        .filter(|(_, day)| **day == Day::Unreadable)
        .map(|(draft, _)| draft)
        .collect();
    if unreadable.len() >= FEW && 10 * unreadable.len() >= days.len() {
        ask(
            unreadable[0].place(),
            "When are these meetings? Their dates cannot be read".to_owned(),
            unreadable.len(),
        );
    }
    let titled = held.iter().filter(|draft| !draft.is_labelled && !draft.agenda.title.is_empty());
    if let Some((title, count)) = commonest(titled.map(|draft| fold::words(&draft.agenda.title)))
        && count > FEW
        && 4 * count > held.len()
        && !confirmed.iter().any(|draft| fold::words(&draft.agenda.title) == title)
        && let Some(first) = held.iter().find(|draft| fold::words(&draft.agenda.title) == title)
    {
        ask(first.place(), "Is this a title? Many meetings have the same".to_owned(), count);
    }
    doubts
}

/// The doubt about a family that was taken without being asked for, if that was a close call.
/// So many of its days are `new` to the site. Beside a better one, it takes more to be sure.
pub fn of_taking(family: &Family, merit: &Merit, new: usize) -> Option<Doubt> {
    let needed = if merit.is_best || family.share_of(judge::is_named_after_term) > 0.5 {
        MARGIN
    } else {
        3.0 * MARGIN
    };
    if merit.score() >= needed || new < FEW {
        return None;
    }
    let question = "Are these the group's meetings? They could be another kind of list".to_owned();
    Some(Doubt { place: family.place(), question, entries: merit.days.len() })
}

fn confirms(draft: &Draft, role: usize) -> bool {
    draft.example.is_some_and(|example| example.confirms[role])
}

fn has_guessed_year(draft: &Draft, day: &Day) -> bool {
    let (Day::On(day), Some(typed)) = (day, &draft.date.typed) else { return false };
    match (day.because, typed.weekday) {
        (Reason::Weekday, _) | (Reason::Prose, None) => true,
        // "Mon 27 Aug" got a year in which that is a Thursday.
        (_, Some(weekday)) => typed.year.is_none() && weekday != day.value.weekday(),
        _ => false,
    }
}

/// A rota has no titles either, but then it has no other words.
fn lacks_subject(draft: &Draft) -> bool {
    let has_title = draft.has_paper() || !titles::is_generic(&draft.agenda.title);
    !has_title && !status::is_placeholder(&draft.notes) && !draft.is_labelled
}

/// A citation that was not taken apart, several titles, a file's name, or a sentence.
fn has_odd_title(draft: &Draft) -> bool {
    /// Characters.
    const LONGEST: usize = 180;
    let first_paper = draft.agenda.papers.first().map(|paper| paper.work.title.plain());
    let title = first_paper.filter(|title| !title.is_empty()).unwrap_or(&draft.agenda.title);
    let marks = pattern!(
        r"\bet al\b|https?:|\.pdf\b|\(\p{Lu}?[0-9]{4}\)|\b[0-9]{4}[.;] ?[0-9]|; |[<>{}]|_\w+_|\[\p{Lu}\]|[»”\x22] ?\(| @\w| - .* - "
    );
    title.chars().count() > LONGEST || marks.is_match(title) && citation::read(title).is_none()
}

fn has_name_for_title(draft: &Draft) -> bool {
    let title = &draft.agenda.title;
    let likeness = name_likeness::of_presenters(title);
    // One word that is all that an entry says may be a rare first name.
    let is_alone = !draft.has_paper() && !draft.has_presenter() && draft.notes.is_empty();
    let is_name = likeness == Likeness::Likely
        || likeness == Likeness::Possible && is_alone && !vocabulary::is_unspaced(title);
    is_name
        && (!draft.has_presenter() && !draft.is_labelled
            || draft
                .agenda
                .presenters
                .iter()
                .any(|name| name_likeness::of_presenters(name) == Likeness::No))
}

/// In "Mamba: Tides" and "Xolani: Tides", only a known name or one that recurs tells which is meant.
fn have_only_unknown_words_as_presenters(held: &[&Draft]) -> bool {
    let mut names = BTreeSet::new();
    for draft in held {
        let is_guess = matches!(draft.certainty.bases[PRESENTER], Basis::Habit | Basis::Look);
        for name in &draft.agenda.presenters {
            let is_unknown =
                name_likeness::has_shape_of_name(name) && !common_words::is_given_name(name);
            if !is_guess || !is_unknown || confirms(draft, PRESENTER) || !names.insert(name) {
                return false;
            }
        }
    }
    names.len() >= FEW
}

fn has_odd_presenter(draft: &Draft) -> bool {
    let is_odd = |name: &String| {
        let name = presenters::without_honorific(name);
        name.split(' ').count() > 4
            || name.contains([':', '?'])
            || name.contains(' ') && name.contains(char::is_numeric)
    };
    draft.agenda.presenters.iter().any(is_odd)
}

/// The doubts about dated entries that gave no session, unless the site has their days anyway.
pub fn of_unread(unread: &[Unread], meeting_days: &BTreeSet<Date>) -> Vec<Doubt> {
    let mut doubts = Vec::new();
    for Unread { place, days, entries, is_likely } in unread {
        let missing = entries - days.iter().filter(|day| meeting_days.contains(day)).count();
        let matters =
            missing >= MANY && 10 * missing >= meeting_days.len() && 2 * missing > *entries;
        if matters && (*is_likely || meeting_days.is_empty()) {
            doubts.push(no_session_of(place, missing));
        }
    }
    // A site without meetings may have them in many small places, such as a folder for each member.
    let entries: usize = unread.iter().map(|unread| unread.entries).sum();
    if doubts.is_empty() && meeting_days.is_empty() && entries >= FEW {
        doubts.push(no_session_of(&unread[0].place, entries));
    }
    doubts
}

/// The doubt about files with a date or two each, beside one of their kind that gave a meeting.
/// Such a folder may have a file for each meeting, in a form that is not read as a post.
pub fn of_unread_siblings(unread: &[Unread], meetings: &[(Date, &Place)]) -> Option<Doubt> {
    if unread.len() < MANY {
        return None;
    }
    let kind_of =
        |place: &Place| (family::folder_key(&place.file), extension(&place.file).to_owned());
    let taken = counts(meetings.iter().map(|(_, place)| kind_of(place)));
    let days: BTreeSet<Date> = meetings.iter().map(|(day, _)| *day).collect();
    let mut siblings: BTreeMap<_, Vec<&Unread>> = BTreeMap::new();
    for file in unread.iter().filter(|file| file.entries < FEW) {
        if file.days.iter().any(|day| !days.contains(day)) {
            siblings.entry(kind_of(&file.place)).or_default().push(file);
        }
    }
    for (kind, files) in siblings {
        if files.len() >= MANY && taken.get(&kind).is_some_and(|count| *count < 2 * files.len()) {
            return Some(no_session_of(&files[0].place, files.len()));
        }
    }
    None
}

fn no_session_of(place: &Place, entries: usize) -> Doubt {
    let question = "Are these meetings? No session was made of their dates".to_owned();
    Doubt { place: place.clone(), question, entries }
}

/// A doubt for the meetings that lie years from all the rest. Each comes with its place.
pub fn of_outliers(mut meetings: Vec<(Date, &Place)>, corrections: &[Correction]) -> Option<Doubt> {
    /// Days.
    const FAR: i32 = 2 * 365;
    let goes = |fix: &&Correction| fix.drop != Dropped::Nothing || fix.was.is_some();
    meetings
        .retain(|(day, _)| corrections.iter().filter(goes).all(|fix| fix.day_as_read() != *day));
    meetings.sort();
    let mut runs: Vec<_> = meetings.chunk_by(|a, b| (b.0 - a.0).get_days() < FAR).collect();
    runs.retain(|run| !run.iter().any(|(day, _)| corrections.iter().any(|fix| fix.day() == *day)));
    let far: Vec<_> =
        runs.iter().filter(|run| 4 * run.len() < meetings.len()).flat_map(|run| *run).collect();
    let (day, place) = far.first()?;
    let question = format!("Did the group meet on {day}? That is years from its other meetings");
    Some(Doubt { place: (*place).clone(), question, entries: far.len() })
}
