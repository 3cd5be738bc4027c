//! What a listing's headings, labels and entries say of whether it holds the group's meetings.

use jiff::civil::Date;

use super::family::{self, Family};
use super::verdict::{Ground, Objection};
use crate::model::{Shape, Status};
use crate::privacy::{files, labels};
use crate::read::detect;
use crate::read::input::{Options, is_home_page};
use crate::read::meaning::Meaning;
use crate::read::schedule::decided::Reason;
use crate::read::schedule::draft::{Draft, Understood};
use crate::read::schedule::listing::Purpose;
use crate::read::schedule::meanings::words;
use crate::read::schedule::values::paper_in_line;
use crate::read::schedule::when::{date_order, rhythm, years};
use crate::text::tally::FEW;
use crate::text::{extension, fold, is_among, listed, pattern, vocabulary};

/// What a listing's headings and path say of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Surroundings {
    Meetings,
    Other,
    Silent,
}

/// The nearest heading or name that says anything decides.
pub fn surroundings(listing: &Understood) -> Surroundings {
    let states_date = listing.drafts.iter().all(|draft| draft.date.is_stated);
    if listing.shape == Shape::Post && states_date && family::is_called_meeting(listing) {
        return Surroundings::Meetings;
    }
    let mut names: Vec<&str> = listing.place.file.rsplit('/').collect();
    if listing.shape.is_file_each() {
        // A post's own name is its title, which may be about anything.
        names.remove(0);
    }
    for text in listing.headings.iter().map(String::as_str).chain(names) {
        let text = vocabulary::folded(text);
        // In "Past conferences" and "Snack rota", "past" and "rota" say nothing.
        let nouns =
            pattern!(r"\b(?:upcoming|past|previous|paper|schedule|rota)\b").replace_all(&text, "");
        // "Talk feedback" is no list of talks.
        let is_on_people = listed!("schedule.on_people").closes(&text);
        if is_on_people
            || listed!("schedule.of_others").has(&text)
            || words::NOT_MEETINGS.is_in(&text) && !words::MEETINGS.is_in(&nouns)
        {
            return Surroundings::Other;
        }
        if words::MEETINGS.is_in(&text) || text.contains("schedule") {
            return Surroundings::Meetings;
        }
    }
    Surroundings::Silent
}

/// What speaks against one listing, whatever the rest of its family is like.
pub fn objection(listing: &Understood) -> Option<Objection> {
    if listing.purpose != Purpose::Schedule {
        return None;
    }
    let held = held_among(&listing.drafts);
    if is_register(listing) {
        return Some(Objection::Register);
    }
    if listing.shape == Shape::List && held.len() >= 2 && most(&held, tells_news) {
        return Some(Objection::News);
    }
    if listing.has_foreign_label
        && !held.iter().any(|draft| is_beyond_doubt(draft) || has_presenter_and_subject(draft))
    {
        return Some(Objection::Label);
    }
    if lists_candidates(listing) {
        return Some(Objection::Surroundings);
    }
    let is_plain_table =
        listing.shape == Shape::Table && (held.is_empty() || most(&held, is_beyond_doubt));
    let is_plain_anyway = is_plain_table || most(&held, is_talk);
    if surroundings(listing) == Surroundings::Other && !is_plain_anyway {
        return Some(Objection::Surroundings);
    }
    None
}

/// Under "Suggested papers", dates that keep no step are those on which the papers appeared.
fn lists_candidates(listing: &Understood) -> bool {
    let heading = listing.headings.first().map(|heading| vocabulary::folded(heading));
    let is_called_so = heading.is_some_and(|heading| {
        listed!("schedule.candidates").opens(&heading) && !heading.contains("schedule")
    });
    let is_paper_alone = |draft: &Draft| draft.has_sure_paper() && !draft.has_presenter();
    if !is_called_so || listing.drafts.len() < FEW || !listing.drafts.iter().all(is_paper_alone) {
        return false;
    }
    let dates: Vec<String> = listing.drafts.iter().map(|draft| draft.date.text.clone()).collect();
    !date_order::are_in_step(&dates) && !date_order::are_weeks_apart(&dates)
}

/// Whether a listing is called "Grades", "Sick leave" or the like. A group's own schedule may be
/// called "Attendance" too, but that names speakers and their talks.
pub fn is_register(listing: &Understood) -> bool {
    let is_called_so = files::is_among_registers(&listing.place.file)
        || listing.headings.iter().any(|heading| files::names_register(heading));
    is_called_so && !lists_talks(listing)
}

pub fn lists_talks(listing: &Understood) -> bool {
    most(&held_among(&listing.drafts), is_talk)
}

/// Whether an entry has what only a meeting has: a sure paper, or a label such as "Speaker".
fn is_beyond_doubt(draft: &Draft) -> bool {
    draft.has_sure_paper() || draft.names_speaker
}

/// Whether an entry has a subject, and a label such as "Speaker".
fn is_talk(draft: &Draft) -> bool {
    draft.names_speaker && draft.has_subject()
}

fn has_presenter_and_subject(draft: &Draft) -> bool {
    draft.has_presenter() && draft.has_subject()
}

/// Whether a listing gives marks, and to people rather than to papers. Beside a schedule, that
/// is a class's register.
pub fn gives_marks(listing: &Understood) -> bool {
    let is_graded_schedule = lists_talks(listing) && is_called_schedule(listing);
    let mut headers = listing.labels.iter().map(|(label, _)| vocabulary::folded(label));
    headers.any(|header| labels::gives_marks(&header))
        && !is_graded_schedule
        && !listing.drafts.iter().any(has_linked_paper)
}

fn has_linked_paper(draft: &Draft) -> bool {
    draft.agenda.papers.iter().any(|paper| paper.work.reference().is_some())
}

/// Whether a heading or a path says that a family is about meetings.
pub fn is_announced(family: &Family) -> bool {
    family.listings.iter().any(|listing| surroundings(listing) == Surroundings::Meetings)
}

/// Whether a listing says that it is about meetings, by its heading, its papers or its labels.
/// Any dated list of people could pass for a schedule guessed from its words.
pub fn is_outspoken(listing: &Understood) -> bool {
    let held = held_among(&listing.drafts);
    listing.has_known_headers && !may_list_absences(listing)
        || is_called_schedule(listing)
        || most(&held, |draft| draft.has_sure_paper() || is_talk(draft))
}

/// "Date, Who, Notes" heads a list of absences as well as a rota. A table that `[columns]` speaks
/// of is meant for the site, and so is one under `content/` that has only days and names.
fn may_list_absences(table: &Understood) -> bool {
    let held = held_among(&table.drafts);
    let mut is_bare_rota = table.place.file.starts_with("content/");
    for (_, meaning) in &table.labels {
        if meaning.because == Reason::Setting && meaning.value != Meaning::Ignore {
            return false;
        }
        is_bare_rota &= matches!(meaning.value, Meaning::Date | Meaning::Time | Meaning::Presenter);
    }
    let tells_of_talk = held.iter().any(|draft| draft.names_speaker || draft.has_subject());
    !(held.is_empty() || tells_of_talk || is_bare_rota)
}

/// Bookings and a call's registrations have days and names too, beside columns that no rota has.
pub fn is_log_of_people(table: &Understood, options: &Options) -> bool {
    table.has_known_headers
        && !table.left_out.is_empty()
        && may_list_absences(table)
        && !options.is_own(&table.place.file)
        && !may_go_by_look(table, options)
}

fn is_called_schedule(listing: &Understood) -> bool {
    surroundings(listing) == Surroundings::Meetings || is_named_after_term(listing)
}

/// For a folder of posts, half of them must say so. For a file, one listing is enough.
pub fn is_outspoken_family(family: &Family) -> bool {
    let count = family.listings.iter().filter(|listing| is_outspoken(listing)).count();
    if family.shape.is_file_each() { 2 * count >= family.listings.len() } else { count > 0 }
}

/// "Fall 2025" as a heading, or `2025.md` or `autumn.md`.
pub fn is_named_after_term(listing: &Understood) -> bool {
    let name = listing.place.file.rsplit('/').next().unwrap_or_default();
    let stem = name.split('.').next().unwrap_or_default().replace('_', " ");
    let folder = listing.place.file.rsplit('/').nth(1).unwrap_or_default();
    let is_front_page = is_among(&stem, "readme index");
    years::is_term(&stem)
        || (is_front_page && years::is_term(&folder.replace('_', " ")))
        || is_among(&stem, "term semester spring summer fall autumn winter archive")
        || listing.headings.last().is_some_and(|top| years::is_term(top))
}

/// Whether the entries themselves show that they are meetings.
pub fn is_evident(family: &Family) -> bool {
    if family.has_known_headers() {
        return true;
    }
    let held = held_among(family.drafts());
    let is_enough = held.len() >= 2 || most(&held, convinces_alone);
    is_enough && most(&held, looks_like_meeting)
}

/// Whether an entry says enough to be a schedule all by itself.
fn convinces_alone(draft: &Draft) -> bool {
    has_presenter_and_subject(draft) && (draft.is_labelled || draft.has_paper())
}

fn looks_like_meeting(draft: &Draft) -> bool {
    draft.has_paper() || draft.has_presenter() && (draft.is_labelled || draft.has_subject())
}

/// Why the dates of a family are no days of meetings, if they are something else.
pub fn other_numbers(family: &Family, days: &[Date]) -> Option<Objection> {
    if family.has_known_headers() {
        return None;
    }
    if are_publication_dates(family) {
        return Some(Objection::PublicationDates);
    }
    let held = held_among(family.drafts());
    let is_weekly = days.len() >= FEW && rhythm::usual_weekday(days).is_some();
    let is_numbered = most(&held, looks_numbered) && !most(&held, |draft| draft.names_speaker)
        || family.shape.is_file_each() && most(&held, has_only_day_and_month);
    if is_numbered && !is_weekly { Some(Objection::Numbering) } else { None }
}

/// Whether a listing's labels say who presents, so that it counts however short it is.
pub fn labels_presenters(listing: &Understood) -> bool {
    lists_talks(listing) || listing.has_known_headers && listing.has_meaning(Meaning::Presenter)
}

/// "2.10", "4.2." or "2.1.10", where a date would more likely be "02.10".
fn looks_numbered(draft: &Draft) -> bool {
    pattern!(r"^(?:[1-9][.-][1-9][0-9]?|[1-9][0-9][.-][1-9])(?:\.[0-9]{1,2})?\.?$")
        .is_match(&draft.date.text)
}

/// In a file's name, "02-01" may as well be the first lesson of the second part.
fn has_only_day_and_month(draft: &Draft) -> bool {
    let numbers = draft.date.text.split_once(['-', '.']);
    numbers.is_some_and(|(one, other)| vocabulary::is_number(one) && vocabulary::is_number(other))
}

/// "Pia joins the lab." is an item of news, not a title.
pub fn is_news(title: &str) -> bool {
    paper_in_line::is_sentence(title) || title.ends_with('!') || has_news_word(title)
}

/// "Our paper was accepted", in an entry that has no label to say otherwise.
fn tells_news(draft: &Draft) -> bool {
    let mut papers = draft.agenda.papers.iter();
    !draft.is_labelled
        && (has_news_word(&draft.agenda.title)
            || papers.any(|paper| has_news_word(&paper.work.label())))
}

fn has_news_word(title: &str) -> bool {
    let words = fold::words(title);
    listed!("schedule.news").is_in(&words)
        || words.starts_with("fix ")
        || words.starts_with("fixed ")
}

/// The drafts that say something of a meeting. Breaks and empty slots are no evidence either way.
pub fn held_among<'a>(drafts: impl IntoIterator<Item = &'a Draft>) -> Vec<&'a Draft> {
    drafts.into_iter().filter(|draft| is_held(draft)).collect()
}

fn is_held(draft: &Draft) -> bool {
    match draft.status {
        Status::Scheduled | Status::Cancelled => draft.date.typed.is_some(),
        Status::Open => !draft.notes.is_empty(),
        Status::Break => false,
    }
}

/// Whether at least half of the drafts, and at least one, have some quality.
pub fn most(drafts: &[&Draft], has_it: impl Fn(&Draft) -> bool) -> bool {
    let count = drafts.iter().filter(|draft| has_it(draft)).count();
    count > 0 && 2 * count >= drafts.len()
}

/// An arXiv id starts with the year and the month in which the paper appeared.
fn are_publication_dates(family: &Family) -> bool {
    let mut known = 0;
    let mut equal = 0;
    for draft in family.drafts().filter(|draft| !draft.has_presenter()) {
        let id = draft.agenda.papers.iter().find_map(|paper| paper.work.arxiv.as_ref());
        if let Some(id) = id
            && let Some(date) = draft.date.typed.as_ref().and_then(|typed| typed.complete())
        {
            known += 1;
            if id.starts_with(&date.strftime("%y%m").to_string()) {
                equal += 1;
            }
        }
    }
    known >= 4 && 5 * equal >= 4 * known
}

/// Whether a listing's headings or path speak of a reading group or a seminar, and not only of meetings.
pub fn names_group(listing: &Understood) -> bool {
    let mut names = listing
        .headings
        .iter()
        .map(String::as_str)
        .chain([&*listing.place.file, &listing.page_title]);
    names.any(|name| words::is_of_group(&vocabulary::folded(name)))
}

/// Whether a listing was written for readers, or says that it is about meetings. Logs, expenses and
/// appointments have dates, names and a rhythm too, so only such a listing may be taken for its look.
pub fn may_go_by_look(listing: &Understood, options: &Options) -> bool {
    let file = &listing.place.file;
    let is_page = detect::may_have_front_matter(file) && options.is_public(file);
    // A study has "sessions" too, and then its data's headers say what they are.
    let is_other_data = !detect::may_have_front_matter(file)
        && listing.shape == Shape::Table
        && listing.drafts.iter().any(|draft| draft.certainty.guessed_label.is_some());
    let is_under_term = listing.drafts.iter().any(|draft| {
        draft.date.term.because == Reason::Heading && years::is_term(&draft.date.term.value)
    });
    is_page
        || (is_called_schedule(listing) || is_under_term) && !is_other_data
        || names_group(listing)
        || most(&held_among(&listing.drafts), |draft| {
            draft.has_sure_paper() || is_talk(draft) && !is_other_data
        })
}

/// Whether a listing is in no form that is meant for schedules: a table with unknown headers, a text
/// with any ending, or the name of a document.
pub fn has_only_its_look(listing: &Understood) -> bool {
    let file = &listing.place.file;
    match listing.shape {
        Shape::Table => !listing.has_known_headers,
        Shape::Slides => is_document(file),
        Shape::Data => false,
        _ if is_among(extension(file), "txt text rst adoc") => !is_home_page(file),
        _ => {
            !detect::may_have_front_matter(file)
                && !is_home_page(file)
                && !is_among(extension(file), "yml yaml json toml")
        }
    }
}

/// Unlike slides, these are as often letters or drafts.
pub fn is_document(file: &str) -> bool {
    is_among(extension(file), "doc docx odt tex")
}

/// Why a family is taken.
pub fn ground(family: &Family, is_named: bool) -> Ground {
    if is_named {
        Ground::Named
    } else if family.shape == Shape::Table {
        Ground::Headers
    } else if is_evident(family) {
        Ground::Entries
    } else if is_announced(family) {
        Ground::Surroundings
    } else {
        Ground::Rhythm
    }
}
