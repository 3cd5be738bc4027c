//! What stands in brackets beside a date, a time or a paper: a room, or a remark.

use super::facts::Facts;
use super::{paper_in_line, titles};
use crate::model::Agenda;
use crate::phrase::{dates, name_likeness, status, times};
use crate::read::meaning::Meaning;
use crate::read::schedule::syntax::cell::Cell;
use crate::read::schedule::when::date_field::DateField;
use crate::text::vocabulary::Vocabulary;
use crate::text::{extend_unique, fold, is_among, listed, pattern, vocabulary};

/// How a talk is given: "online", "practice talk".
pub static MANNER: Vocabulary = Vocabulary::new("remarks.manner");
/// How much of a paper is read: "sections", "only".
static EXTENT: Vocabulary = Vocabulary::new("remarks.extent");

/// Adds what an entry's date and time say besides when it is.
pub fn add(agenda: &mut Agenda, date: &DateField, facts: &Facts) {
    if let Some(former) = &date.further.moved_from {
        agenda.remarks.push(format!("moved from {former}"));
    }
    for text in facts.texts(&[Meaning::Status]).filter(|text| tells_of_change(text)) {
        extend_unique(&mut agenda.remarks, [text]);
    }
    for text in facts.texts(&[Meaning::Time]).filter(|text| says_more_than_time(text)) {
        extend_unique(&mut agenda.remarks, [text]);
    }
    if let Some(room) = pattern!(r"(?i)\b(?:room|raum|salle) [^\s)]*[0-9]\w*$").find(&date.text) {
        agenda.location.get_or_insert(room.as_str().to_owned());
    }
    let brackets = pattern!(r"[(（]([^()（）]+)[)）]");
    for text in facts.texts(&[Meaning::Time]).chain([date.text.clone()]) {
        for found in brackets.captures_iter(&text) {
            let words = found[1].trim();
            // "Room B12", "Salle 3"
            let is_room =
                pattern!(r"(?i)^(?:room|raum|salle|sala|aula|hall) \S*[0-9]").is_match(words);
            if is_room && agenda.location.is_none() {
                agenda.location = Some(words.to_owned());
            } else if is_room || is_remark(words) {
                extend_unique(&mut agenda.remarks, [words.to_owned()]);
            }
        }
    }
}

/// "Room changed to B12", "online only", "tentative"
pub fn tells_of_change(words: &str) -> bool {
    listed!("remarks.changes").is_in(&fold::words(words))
}

/// Whether the words that a title and its names leave over are worth showing in lists of sessions:
/// they tell of a change, of the talk's manner, or of which part to read. Others are only notes.
pub fn is_notice(words: &str) -> bool {
    let folded = vocabulary::folded(words);
    tells_of_change(words)
        || status::says_cancelled(words)
        || MANNER.is_in(&folded)
        || EXTENT.is_in(&folded)
}

/// "after lunch", "4pm Boston" or "16:00 Room 3.21", which a reader needs whole.
fn says_more_than_time(text: &str) -> bool {
    let outside = pattern!(r"\([^()]*\)").replace_all(text, "");
    let has_more = outside.split(|c: char| !c.is_alphabetic()).any(is_telling_word);
    let is_known = times::zone(text) != Ok(None)
        || vocabulary::is_unspaced(text)
            && text.chars().count() <= 12
            && times::find(text).is_some()
        || dates::earliest(text).is_some_and(|date| !date.order_is_open);
    has_more && !is_known && !status::is_placeholder(text) && !status::says_it_is_off(text)
}

/// Whether a word beside a time is neither part of it nor a weekday.
fn is_telling_word(word: &str) -> bool {
    word.chars().count() > 2
        && !is_among(word, "noon midday uhr from until till bis and")
        && dates::weekday(word).is_none()
}

/// Not a weekday, a time, a zone, a count or a bare "cancelled", which are shown in their own ways.
fn is_remark(words: &str) -> bool {
    // "2/3", "Week 3", "Tu"
    let is_count = pattern!(r"^\P{L}*$|^\p{L}+\.? ?#?[0-9]+$|^\p{L}{1,2}\.?$").is_match(words);
    let is_date = dates::earliest(words)
        .is_some_and(|date| !date.order_is_open || words.contains('/') || date.year.is_some());
    let is_time = times::find(words).is_some() && words.split(' ').count() <= 3;
    let is_timing =
        is_date || is_time || dates::weekday(words).is_some() || times::zone(words) != Ok(None);
    let is_status = status::says_it_is_off(words) && !words.contains(' ');
    !is_count && !is_timing && !is_status
}

/// The words beside a paper as a remark. Its authors, its venue and what is left of a citation
/// or a sentence once the title is taken out are none.
pub fn on_paper(words: &str) -> Option<String> {
    let words = titles::tidy(words.trim_start_matches([']', ')', '.', ' ']));
    let words = pattern!(r"^\(([^()]*)\)$").replace(&words, "$1");
    // "by Ida Marn", "Marn et al.", "2021", a DOI, "[@marn21]", "Marn, I." or "I. Marn"
    let is_citation = pattern!(
        r#"^by |\bet al\b|(?:19|20)[0-9]{2}\b|\b10\.[0-9]{4}|\[@|, \p{Lu}\.|^\p{Lu}\. \p{Lu}"#
    )
    .is_match(&words)
        || name_likeness::is_list_of_names(&words);
    let is_bare_status = status::says_cancelled(&words) && !words.contains(' ');
    let is_wanted =
        titles::could_be_title(&words) && words.contains(char::is_alphabetic) && !is_bare_status;
    if !is_wanted
        || paper_in_line::has_gap(&words)
        || is_citation && !status::says_cancelled(&words)
    {
        return None;
    }
    Some(words.into_owned())
}

/// Takes the "(online)" or "(practice talk)" off the end of a title, and returns its words.
pub fn take_manner(title: &mut Cell) -> Option<String> {
    let text = title.lines();
    let (before, bracket) = text.trim_end().strip_suffix([')', '）'])?.rsplit_once(['(', '（'])?;
    if !MANNER.has(&vocabulary::folded(bracket))
        || !before.contains(char::is_alphanumeric)
        || title.is_inside_link(before.len() + 1)
    {
        return None;
    }
    *title = title.without(before.len()..text.trim_end().len());
    Some(bracket.to_owned())
}

/// "Tides (sections 1-3 only)" as its title and its remark. Other brackets are part of a title.
pub fn part_title(words: &str) -> (&str, Option<&str>) {
    let bracket = words.trim_end().strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
    match bracket {
        Some((title, remark)) if EXTENT.is_in(&fold::words(remark)) => (title, Some(remark)),
        _ => (words, None),
    }
}
