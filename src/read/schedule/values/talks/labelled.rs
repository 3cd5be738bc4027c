//! Reads a line whose label is known. Each function returns what is left of it for the notes.

use super::notes::Fate;
use super::progress::Progress;
use crate::phrase::name_likeness::{self, Likeness};
use crate::phrase::{citation, status};
use crate::read::meaning::Meaning;
use crate::read::schedule::meanings::{labels, words};
use crate::read::schedule::syntax::cell::Cell;
use crate::read::schedule::values::facts::SUBJECT;
use crate::read::schedule::values::{asides, keys, paper_in_line, speakers, titles};
use crate::text::{is_among, pattern, vocabulary};

/// A value with more bytes is prose, under "Topic", or under "Date" if it holds no date.
const PHRASE_BYTES: usize = 40;
/// The same for "Time", "Room" and "Status".
const LINE_BYTES: usize = 120;

/// The first arm that fits decides.
pub fn read(progress: &mut Progress, meaning: Meaning, label: &str, value: Cell) -> Fate {
    match meaning {
        Meaning::Description | Meaning::Notes => prose(progress, meaning, &value),
        Meaning::Authors => {
            if !progress.facts.awaits_link() {
                progress.confirm_candidate();
            }
            credit(progress, meaning, &value)
        }
        Meaning::Venue | Meaning::Published => credit(progress, meaning, &value),
        Meaning::Host
            if label.to_lowercase().starts_with("host")
                && !paper_in_line::is_sentence(&value.text()) =>
        {
            progress.facts.add(meaning, label, value);
            Fate::Used
        }
        Meaning::Join | Meaning::HomePage => {
            progress.facts.add(meaning, label, value.only_links());
            if titles::own_words(&value).is_empty() { Fate::Used } else { Fate::Kept }
        }
        Meaning::Ignore if speakers::is_photo(label) && speakers::is_picture(&value) => {
            progress.facts.add(Meaning::Unknown, label, value);
            Fate::Used
        }
        Meaning::Ignore | Meaning::Host | Meaning::Proposer | Meaning::Id => Fate::Kept,
        _ if value.is_empty() => Fate::Used,
        Meaning::Remark => {
            if asides::is_notice(&value.text()) {
                progress.add_remark(&value.text());
            }
            Fate::Kept
        }
        Meaning::Presenter => presenter(progress, label, value),
        Meaning::Title if is_area(progress, label) => area(progress, label, value),
        Meaning::Title | Meaning::Paper | Meaning::Link => subject(progress, meaning, label, value),
        Meaning::Slides | Meaning::Recording
            if value.links().next().is_none() && value.text().contains(' ') =>
        {
            Fate::Kept
        }
        Meaning::Date => date(progress, label, value),
        Meaning::Time | Meaning::Room | Meaning::Status => {
            circumstance(progress, meaning, label, value)
        }
        _ => {
            progress.facts.add(meaning, label, value);
            Fate::Used
        }
    }
}

/// An abstract or minutes, with which the notes begin.
fn prose(progress: &mut Progress, meaning: Meaning, value: &Cell) -> Fate {
    if meaning == Meaning::Notes && !progress.is_in_notes && asides::tells_of_change(&value.text())
    {
        progress.facts.add(Meaning::Remark, "", Cell::plain(&value.text()));
    }
    if !value.is_empty() {
        progress.is_in_notes = true;
    }
    progress.add_materials(value);
    Fate::Kept
}

/// A "Topic" beside a title, unless it is a sentence.
fn area(progress: &mut Progress, label: &str, value: Cell) -> Fate {
    if value.text().ends_with(['.', '!', '?']) {
        return Fate::Kept;
    }
    short_fact(progress, Meaning::Topics, label, value, PHRASE_BYTES)
}

/// A time, a room or a status. Only the first of each counts, and only above the notes.
fn circumstance(progress: &mut Progress, meaning: Meaning, label: &str, value: Cell) -> Fate {
    if progress.is_in_notes || progress.facts.has(&[meaning]) {
        return Fate::Kept;
    }
    // "Time: after the colloquium" and "Status: waiting for a room" are for readers.
    if meaning == Meaning::Time && !has_digit(&value) {
        return time_in_words(progress, label, value);
    }
    if meaning == Meaning::Status && !status::says_it_is_off(&value.text()) {
        progress.facts.add(meaning, label, value);
        return Fate::Kept;
    }
    short_fact(progress, meaning, label, value, LINE_BYTES)
}

fn has_digit(value: &Cell) -> bool {
    value.text().contains(|c: char| c.is_ascii_digit())
}

/// Authors, a venue or a year belong to the paper above them.
fn credit(progress: &mut Progress, meaning: Meaning, value: &Cell) -> Fate {
    if !progress.is_in_notes {
        progress.facts.add_byline(Some(meaning), &value.lines());
    }
    Fate::Kept
}

/// It may still say "noon", or "cancelled".
fn time_in_words(progress: &mut Progress, label: &str, value: Cell) -> Fate {
    let is_placeholder = status::is_placeholder(&value.text());
    progress.facts.add(Meaning::Time, label, value);
    if is_placeholder { Fate::Used } else { Fate::Kept }
}

/// Takes a value for a fact, unless it has more than `longest` bytes.
fn short_fact(
    progress: &mut Progress,
    meaning: Meaning,
    label: &str,
    value: Cell,
    longest: usize,
) -> Fate {
    if value.text().len() > longest {
        return Fate::Kept;
    }
    progress.facts.add(meaning, label, value);
    Fate::Used
}

/// Whether a "Topic" stands beside a title, and so is the area that the title belongs to.
fn is_area(progress: &Progress, label: &str) -> bool {
    is_among(label, "topic topics")
        && progress.facts.of(&[Meaning::Title]).any(|fact| !is_among(&fact.label, "topic topics"))
}

fn date(progress: &mut Progress, label: &str, value: Cell) -> Fate {
    // "Data" is the date in Italian, and a part of many notes on a paper in English.
    if is_among(label, "data") && !keys::holds_date(&value.text()) {
        return Fate::Kept;
    }
    if !progress.facts.has(&[Meaning::Date]) {
        let longest = if keys::holds_date(&value.text()) { usize::MAX } else { PHRASE_BYTES };
        return short_fact(progress, Meaning::Date, label, value, longest);
    }
    if progress.is_in_notes || !has_digit(&value) {
        return Fate::Kept;
    }
    // The heading gave the date, and this line may add the time.
    short_fact(progress, Meaning::Time, label, value, LINE_BYTES)
}

fn presenter(progress: &mut Progress, label: &str, value: Cell) -> Fate {
    let text = value.text();
    // "Presented: [Tides](…)"
    if label.eq_ignore_ascii_case("presented") && paper_in_line::read(&value).is_some() {
        return subject(progress, Meaning::Paper, label, value);
    }
    if let Some(names) = subject_of_sentence(&text) {
        progress.add_presenter(label, Cell::plain(names));
        return Fate::Kept;
    }
    if paper_in_line::is_sentence(&text) && !name_likeness::is_list_of_names(&text) {
        // "Ida Marn, a student who…", but not "Ida Marn could not come."
        if let Some((name, _)) = name_likeness::leading_name(&text)
            && text[name.len()..].starts_with([',', '.'])
        {
            progress.add_presenter(label, Cell::plain(name));
        }
        return Fate::Kept;
    }
    // "Who: anyone with a laptop"
    let is_phrase = text.starts_with(char::is_lowercase) && text.split(' ').count() > 2;
    if is_phrase && !labels::says_speaker(label) {
        return Fate::Kept;
    }
    progress.add_presenter(label, value);
    Fate::Used
}

/// The name that a sentence about a speaker starts with: "Ida Marn is a student at …".
fn subject_of_sentence(text: &str) -> Option<&str> {
    let found =
        pattern!(r"^(.{3,80}?),? (?:is|are|was|has|will|received|works|presented|presents|from)\b")
            .captures(text)?;
    let names = found.get(1)?.as_str();
    let is_named = name_likeness::of_presenters(names) != Likeness::No
        || name_likeness::is_list_of_names(names);
    if is_named { Some(names) } else { None }
}

/// What stands under "Title", "Paper" or "Link".
fn subject(progress: &mut Progress, meaning: Meaning, label: &str, value: Cell) -> Fate {
    if let Some(found) = paper_in_line::read(&value)
        && (meaning != Meaning::Title || found.has_title && !found.is_mention)
    {
        progress.has_only_link = meaning == Meaning::Link && !found.has_title;
        return progress.add_papers(found);
    }
    // Under "Paper" or "Paper link", a bare address is one wherever it leads.
    let says_paper = meaning == Meaning::Paper || words::PAPER.is_in(&vocabulary::folded(label));
    if says_paper && titles::own_words(&value).is_empty() {
        progress.add_link(value);
        return Fate::Used;
    }
    if meaning == Meaning::Link {
        progress.facts.add(Meaning::Notes, label, value.only_links());
        return if value.links().next().is_some() { Fate::Used } else { Fate::Kept };
    }
    unlinked_subject(progress, meaning, label, value)
}

/// A title or a paper that is given in words, with no link to a paper.
fn unlinked_subject(progress: &mut Progress, meaning: Meaning, label: &str, value: Cell) -> Fate {
    let text = value.text();
    // "Chapter: 1.2" only says which part of the subject is read.
    if meaning == Meaning::Paper
        && text.contains(char::is_numeric)
        && !text.contains(char::is_alphabetic)
        && !titles::could_be_title(&text)
    {
        return Fate::Kept;
    }
    if !value.is_title
        && paper_in_line::is_sentence(&text)
        && citation::authors_first(&text).is_none()
        && (meaning == Meaning::Paper || progress.facts.has(SUBJECT))
    {
        return Fate::Kept;
    }
    if meaning == Meaning::Title {
        progress.facts.demote_headline(&text);
    }
    progress.add_subject(meaning, label, value);
    Fate::Used
}
