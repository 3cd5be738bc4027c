//! What an entry's words take back: its subject by a strike, and its date by "moved to".

use std::ops::Range;

use super::facts::{Facts, SUBJECT};
use super::status;
use crate::phrase::{dates, name_likeness};
use crate::read::meaning::Meaning;
use crate::read::schedule::listing::{Entry, Label};
use crate::read::schedule::syntax::cell::Cell;
use crate::text::{fold, is_among, listed, pattern};

/// The title that is struck out in an entry's own line or under its label, with nothing in its
/// place: "Jan 19: ~~Reefs at night~~ (Wen)". A cell of a table tells that by itself.
pub fn struck_title(entry: &Entry) -> Option<Cell> {
    let headlines = entry.fields.iter().filter(|field| matches!(field.label, Label::Headline));
    let lines = headlines.map(|field| &field.value).chain(entry.body.iter().map(|line| &line.cell));
    for line in lines.filter(|line| !line.replaced.is_empty()) {
        let struck = Cell { parts: line.replaced.clone(), is_struck: true, ..Cell::default() };
        let words = struck.text();
        let is_labelled = is_among(&fold::words(&line.text()), "paper title topic reading");
        let is_title = words.contains(' ')
            && !name_likeness::is_list_of_names(&words)
            && dates::find(&words).is_none();
        if (is_labelled || is_title || struck.has_link())
            && !["TBA", "TBC", "TBD"].iter().any(|word| line.text().contains(word))
        {
            return Some(struck);
        }
    }
    None
}

/// Takes "Moved to 21 April" out of an entry's notes, status or title, and returns its
/// `old` date with that move. In "Section 3 moved to 21 April", the meeting stays where it is.
pub fn take_new_date(facts: &mut Facts, old: &str) -> Option<String> {
    const TELLING: [Meaning; 6] = [
        Meaning::Notes,
        Meaning::Status,
        Meaning::Remark,
        Meaning::Description,
        Meaning::Title,
        Meaning::Paper,
    ];
    if status::is_struck_out(facts) {
        return None;
    }
    for at in 0..facts.0.len() {
        let fact = &facts.0[at];
        let text = fact.value.lines();
        let is_under_label = listed!("label.new_date").has(&fold::words(&fact.label));
        let found = if is_under_label {
            move_at(&text, 0, 0)
        } else if TELLING.contains(&fact.meaning) {
            move_in(&text)
        } else {
            None
        };
        let Some(Move { span, day, time }) = found else { continue };
        let mut moved_facts = facts.clone();
        moved_facts.0[at].value = fact.value.without(span);
        moved_facts.0.retain(|fact| !fact.value.is_empty());
        if !time.is_empty() {
            moved_facts.0.retain(|fact| fact.meaning != Meaning::Time);
        }
        // An entry that says nothing else only tells where its meeting went.
        if moved_facts.has(SUBJECT) || moved_facts.has(&[Meaning::Presenter]) {
            let (old_day, old_time) = old.split_at(dates::earliest(old)?.span.end);
            let new = format!(
                "{old_day} moved to {day}{}",
                if time.is_empty() { old_time } else { time }
            );
            *facts = moved_facts;
            return Some(new);
        }
    }
    None
}

/// The words that move a meeting.
struct Move<'a> {
    span: Range<usize>,
    day: &'a str,
    /// " at 3pm". Empty if the time stays.
    time: &'a str,
}

fn move_in(text: &str) -> Option<Move<'_>> {
    let moved = pattern!(
        r"(?ix) (?:^\W*|[(\[]|\ [-–—]\ |[.;]\ ) (?:(?:this\ )?(?:meeting|session|talk)\ (?:(?:is|was|has\ been)\ )?)?
        (?: (?: (?:moved|rescheduled|postponed|pushed(?:\ back)?)\ (?:to|until|for) | new\ date:
              | (?:verschoben|verlegt)\ auf(?:\ den)? | (?:reporté|déplacé)e?\ au | (?:aplazad|pospuest)[oa]\ al
              | adiad[oa]\ para | rinviat[oa]\ al | перенес\w+\ на )\ (?:the\ )?
          | (?:改|推迟|延期)[到至]\ ? )
        (?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\ )?"
    );
    if let Some(found) = moved.find(text) {
        return move_at(text, found.start(), found.end());
    }
    // In Japanese, the verb follows the date.
    let mut found = move_at(text.contains(['に', 'へ']).then_some(text)?, 0, 0)?;
    found.span.end += pattern!(r"^[にへ](?:延期|変更)").find(&text[found.span.end..])?.end();
    Some(found)
}

/// The move whose words begin at `start`, if a date stands at `date_start`.
fn move_at(text: &str, start: usize, date_start: usize) -> Option<Move<'_>> {
    let rest = &text[date_start..];
    let date = dates::earliest(rest).filter(|date| date.span.start == 0)?;
    let (day, rest) = rest.split_at(date.span.end);
    // "Moved to 3.21" is a room.
    if date.order_is_open && date.year.is_none() && !day.contains('/') {
        return None;
    }
    let clock = pattern!(r"(?i)^,? (?:at )?[0-9]{1,2}(?::[0-9]{2}(?: ?[ap]m\b)?| ?[ap]m\b)");
    let (time, rest) = rest.split_at(clock.find(rest).map_or(0, |time| time.end()));
    let after = rest.trim_start_matches([')', ']', '.', ',', ';', '!']);
    Some(Move { span: start..text.len() - after.len(), day, time })
}
