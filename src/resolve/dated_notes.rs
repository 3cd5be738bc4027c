//! Finds the one session that a note with a date belongs to.

use std::collections::BTreeMap;
use std::sync::Arc;

use jiff::civil::Date;

use crate::model::{Catalog, Document, Moves, Session, SessionId, dated_key};
use crate::text::tally::counts;
use crate::text::{fold, pattern};

/// A shorter word says too little of a session.
const SHORTEST_WORD: usize = 3;

/// So many characters tell a note from the others, and seldom change.
const OPENING: usize = 100;

/// What the lock file knows a dated note by: its path and its opening, each with its date.
pub fn keys(note: &Document) -> Vec<u64> {
    let (Some(key), Some(date)) = (note.note_key(), note.date) else { return Vec::new() };
    vec![key, dated_key(&opening(note), date)]
}

fn opening(note: &Document) -> String {
    let start: String = note.body.trim_start().chars().take(OPENING).collect();
    fold::compact(&start)
}

/// Makes `moves` hold for the paths that the notes have now. A note may have gone into another
/// folder, or have been given its session's new date and left its path to another note.
pub fn follow_renamed(moves: &mut Moves, documents: &[Arc<Document>], catalog: &Catalog) {
    let mut by_day: BTreeMap<Date, Vec<(u64, String)>> = BTreeMap::new();
    for note in documents {
        if let (Some(key), Some(date)) = (note.note_key(), note.date) {
            by_day.entry(date).or_default().push((key, opening(note)));
        }
    }
    // Notes that were made from one template open alike.
    let times = counts(by_day.values().flatten().map(|(_, opening)| opening));
    for (&day, notes) in &by_day {
        for (key, own) in notes {
            let of_text = moves.of_note.get(&dated_key(own, day)).copied();
            match (moves.of_note.get(key).copied(), of_text) {
                (None, Some(session)) if times[own] == 1 && !own.is_empty() => {
                    moves.of_note.insert(*key, session);
                }
                (Some(session), None) => {
                    let mut there = by_day.get(&catalog[session].date).into_iter().flatten();
                    if there.any(|(_, text)| moves.of_note.contains_key(&dated_key(text, day))) {
                        moves.of_note.remove(key);
                    }
                }
                _ => {}
            }
        }
    }
}

/// The session that a note has been with, wherever that moved, or else one of its day.
pub fn session_of(catalog: &Catalog, note: &Document, moves: &Moves) -> Option<SessionId> {
    let (key, date) = (note.note_key()?, note.date?);
    let remembered = moves.of_note.get(&key).copied();
    if remembered.is_some_and(|session| catalog[session].date != date) {
        return remembered;
    }
    let of_day = catalog.sessions_on(date);
    match of_day[..] {
        [] => moves.of_day.get(&date).copied(),
        [only] => Some(only),
        [first, ..] => named_by(note, &of_day, catalog)
            .or(remembered)
            .or_else(|| numbered_by(note, &of_day))
            .or(Some(first)),
    }
}

/// The one of a day's sessions whose time, title or presenter the note's name or title has most of.
fn named_by(note: &Document, sessions: &[SessionId], catalog: &Catalog) -> Option<SessionId> {
    let stem = note.place.file.file_name().rsplit_once('.')?.0;
    let words = fold::words(&format!("{stem} {}", note.title.as_deref().unwrap_or_default()));
    let mut counts = Vec::new();
    for id in sessions {
        let own = words_of(&catalog[*id], catalog);
        let is_shared =
            |word: &&str| word.len() >= SHORTEST_WORD && own.contains(&format!(" {word} "));
        counts.push((words.split(' ').filter(is_shared).count(), *id));
    }
    counts.sort();
    match counts[..] {
        [.., (next_most, _), (most, id)] if most > next_most => Some(id),
        _ => None,
    }
}

/// Such as " 1600 tides ida marn ".
fn words_of(session: &Session, catalog: &Catalog) -> String {
    let time = session.start.as_ref().map(|start| start.strftime("%H%M").to_string());
    let presenters = catalog.presenter_names(session).join(" ");
    let text = format!("{} {} {presenters}", time.unwrap_or_default(), session.title);
    format!(" {} ", fold::words(&text))
}

/// "2027-01-12-2.md" is a note on the day's second session. `render/edit_links.rs` makes such names.
fn numbered_by(note: &Document, sessions: &[SessionId]) -> Option<SessionId> {
    let found =
        pattern!(r"[0-9]{4}-[0-9]{2}-[0-9]{2}[-_ ]([1-9][0-9]?)\b").captures(&note.place.file)?;
    sessions.get(found[1].parse::<usize>().ok()? - 1).copied()
}
