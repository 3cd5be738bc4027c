//! The end of a meeting where it is a date of its own: `date_end: 2027-01-12T17:30`.

use jiff::civil::Date;

use super::facts::Fact;
use super::keys::{self, Sorted};
use crate::phrase::{dates, times};
use crate::read::meaning::Meaning;
use crate::read::schedule::meanings::words;
use crate::read::schedule::syntax::cell::Cell;
use crate::text::vocabulary;

/// Days. An end that is further from its start was copied from another entry.
const LONGEST: i32 = 14;

/// Makes such a fact the entry's last day and the end of its time. It never stays the entry's date.
pub fn settle(sorted: &mut Sorted) {
    let facts = &mut sorted.facts.0;
    let Some(at) = facts.iter().position(is_end) else { return };
    let stated = facts.iter().find(|fact| is_start(fact)).map(|fact| &fact.value);
    // A post's own date has the hour too, which a mention of that day may lack.
    let posted = sorted.posted.as_ref();
    let on_last_day = posted.filter(|posted| day_in(posted) == day_in(&facts[at].value));
    let start = stated.or(on_last_day).or(sorted.likely_date.as_ref()).or(posted);
    let Some(start) = start.map(Cell::text) else { return };
    let end = facts.remove(at);
    sorted.unknown.retain(|label| *label != end.label);
    let (Some(first), Some(last)) = (dates::find(&start), dates::find(&end.value.text())) else {
        return;
    };
    let (Some(first_day), Some(last_day)) = (first.complete(), last.complete()) else { return };
    let text = match (last_day - first_day).get_days() {
        0 => start,
        1..=LONGEST => format!("{first_day} to {last_day} {}", first.rest),
        _ => return,
    };
    match facts.iter_mut().find(|fact| fact.meaning == Meaning::Date) {
        Some(_) if first_day == last_day => {}
        Some(date) => date.value = Cell { is_struck: date.value.is_struck, ..Cell::plain(&text) },
        None => sorted.facts.add(Meaning::Date, "", Cell::plain(&text)),
    }
    if let Some(time) = times::find(&last.rest) {
        sorted.facts.add(
            Meaning::Time,
            "End",
            Cell::plain(&time.start.strftime("%H:%M").to_string()),
        );
    }
}

fn day_in(cell: &Cell) -> Option<Date> {
    dates::find(&cell.text())?.complete()
}

/// "Date" or "time_start", with a date under it.
fn is_start(fact: &Fact) -> bool {
    let is_timing = matches!(fact.meaning, Meaning::Date | Meaning::Time);
    is_timing && !is_end(fact) && keys::holds_date(&fact.value.text())
}

/// "End", "date_end" or "End date", with a date under it.
fn is_end(fact: &Fact) -> bool {
    let label = vocabulary::folded(&fact.label);
    let is_known =
        |word: &str| words::END.has(word) || words::DATE.has(word) || words::TIME.has(word);
    words::END.is_in(&label)
        && label.split(' ').all(is_known)
        && keys::holds_date(&fact.value.text())
}
