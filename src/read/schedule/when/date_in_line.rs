//! Finds the date that a heading, a bullet or a line is about, and parts it from the other words.

use std::ops::Range;

use super::several_dates;
use super::years::LEAP_YEAR;
use crate::phrase::dates::{self, Order};
use crate::read::schedule::meanings::words;
use crate::read::schedule::syntax::cell::Cell;
use crate::text::{pattern, spaces_for, vocabulary};

/// Dates further into a line are only mentioned.
const REACH: usize = 90;

/// A line, parted into its date and its other words.
pub struct DatedLine {
    /// The date with its weekday and time.
    pub date: Cell,
    pub rest: Cell,
}

/// For a line that starts with its date, perhaps after a number: "Week 3 (Tue, Mar 17): Tides".
pub fn leading(cell: &Cell) -> Option<DatedLine> {
    let text = cell.lines();
    let span = date_span(&text[..text.floor_char_boundary(REACH)])?;
    if !is_preamble(&text[..span.start]) {
        return None;
    }
    let mut end = span.end + several_dates::continuation_length(&text[span.end..]);
    end += timing_length(&text[end..]);
    end += aside_length(&text[end..]);
    Some(DatedLine { date: date_of(cell, 0..end), rest: cell.without(0..end) })
}

/// For a line that has its date anywhere: "Tides (March 17, 2026)", "Minutes of 17 March".
pub fn anywhere(cell: &Cell) -> Option<DatedLine> {
    if let Some(dated) = leading(cell) {
        return Some(dated);
    }
    let text = cell.lines();
    let span = date_span(&text).filter(|span| !is_in_path(&text, span))?;
    // "Llama 3.1" and "Chapters 2-3" are no dates.
    let is_dotted = span.len() == "17.03".len() && text[span.end..].starts_with('.');
    if !is_dotted
        && !pattern!(r"\p{L}|/|[0-9]{4}|^[0-9]{2}\.[0-9]{2}\.[0-9]{2}$")
            .is_match(&text[span.clone()])
    {
        return None;
    }
    // What leads up to the date, and goes with it: "on ", "(Tue, ".
    let opening = pattern!(
        r"(?i)(?:\b(?:on|of|for|am|vom|le|du) +)?[(\[]? *(?:\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? *)?$"
    );
    let mut start = opening.find(&text[..span.start]).map_or(span.start, |found| found.start());
    let mut end = span.end + timing_length(&text[span.end..]);
    // In "Tides (Ida, March 17)" and "Tides [3/17, Ida]", the bracket holds more than the date.
    let opened = text[start..end].matches(['(', '（', '[']).count();
    let closed = text[start..end].matches([')', '）', ']']).count();
    if closed > opened && text[start..end].ends_with([')', '）', ']']) {
        end = text.floor_char_boundary(end - 1);
    } else if opened > closed && text[start..end].starts_with(['(', '[']) {
        start += 1;
    }
    let mut rest = cell.without(start..end);
    // With only spaces around it, the date was what parted the words.
    if text[..start].trim_end().ends_with(char::is_alphanumeric)
        && text[end..].trim_start().starts_with(char::is_alphanumeric)
        && text[start..span.start].trim().is_empty()
    {
        rest = cell.slice(0..start);
        rest.append(&Cell::plain("-"));
        rest.append(&cell.slice(end..text.len()));
    }
    Some(DatedLine { date: date_of(cell, start..end), rest })
}

/// Whether a date is part of a word such as "/posters/tides-2026-03-17.jpg".
fn is_in_path(text: &str, date: &Range<usize>) -> bool {
    let before = text[..date.start].rsplit(char::is_whitespace).next().unwrap_or_default();
    let after = text[date.end..].split(char::is_whitespace).next().unwrap_or_default();
    before.matches('/').count() >= 2 && after.contains('.')
}

/// For a line that ends with its date, set off by a bracket or a dash: "Tides - March 17".
pub fn trailing(cell: &Cell) -> Option<DatedLine> {
    let dated = anywhere(cell)?;
    let text = cell.text();
    let date = dated.date.text();
    let before =
        text.trim_end_matches(['.', ' ']).strip_suffix(date.trim_end_matches(['.', ' ']))?;
    let is_set_off =
        date.starts_with(['(', '[']) || before.trim_end().ends_with(['-', '–', '—', '|', ',', ':']);
    if is_set_off { Some(dated) } else { None }
}

fn date_of(cell: &Cell, span: Range<usize>) -> Cell {
    Cell { is_struck: cell.is_struck, ..Cell::plain(&cell.lines()[span]) }
}

/// Where the first date stands, unless it is more likely a section's or a version's number.
fn date_span(text: &str) -> Option<Range<usize>> {
    // The pages in "pp. 1-11" would hide a date that follows them.
    let pages = pattern!(r"\bpp?\. ?[0-9]+[-–][0-9]+\b");
    let text = &*pages.replace_all(text, |found: &regex::Captures| spaces_for(&found[0]));
    let date = dates::earliest(text)?;
    let typed = &text[date.span.clone()];
    // "2.1 Methods" and "1-3 papers" have the form of dates, but a date would have two digits.
    let is_numbering =
        pattern!(r"^[0-9][-.][0-9]$").is_match(typed) && !text[date.span.end..].starts_with('.');
    let is_version = text[..date.span.start].ends_with(['v', 'V']);
    let is_possible = date.in_year(LEAP_YEAR, Order::Dmy).is_some()
        || date.in_year(LEAP_YEAR, Order::Mdy).is_some();
    // A slip such as "February 30" is kept, so that it is reported.
    let is_spelt = typed.contains(char::is_alphabetic) || typed.len() >= 8;
    if is_numbering || is_version {
        return None;
    }
    if is_possible || is_spelt { Some(date.span) } else { None }
}

/// Whether words before a date only number the meeting, or give its weekday or time.
pub fn is_preamble(text: &str) -> bool {
    // "第3回" and "3주차" number a meeting, and ":calendar:" is an emoji.
    let text =
        pattern!(r"第? ?[0-9一二三四五六七八九十]+ ?(?:回|期|次|周|週|회차?|주차)|:[a-z_]+:")
            .replace_all(text, " ");
    vocabulary::folded(&text).split_whitespace().all(is_preamble_word)
}

fn is_preamble_word(word: &str) -> bool {
    vocabulary::is_number(word)
        || pattern!(r"^(?:[0-9]+(?:st|nd|rd|th|am|pm)|am|pm|w|on|of|the|le|el|feira)$")
            .is_match(word)
        || words::COUNTER.has(word)
        || words::DATE.has(word)
        || dates::weekday(word).is_some()
}

/// For "in Room 12", "(Room 3.21):" or "(online) -" between a date and the rest. A name there is the presenter's.
fn aside_length(text: &str) -> usize {
    let aside = pattern!(r"^\s*\((?:(?i:room|raum|salle|hall) |\p{Ll})[^():]*\)(?::| [-–—]) +\S");
    let room = pattern!(r"^[\s,]*(?:in |at )?(?i:room|raum|salle) \S*[0-9]\w*");
    if let Some(room) = room.find(text) {
        return room.end();
    }
    match aside.find(text) {
        Some(found) if !found.as_str().contains("by ") => {
            found.as_str().find(')').map_or(0, |close| close + 1)
        }
        _ => 0,
    }
}

/// How much of the text after a date is its weekday, time and zone.
fn timing_length(text: &str) -> usize {
    // ", 4-5pm CET". Its lines: what leads up to it, the start of a range, the time, the zone.
    let time = pattern!(
        r"(?ix) ^[\s,.@(（)）\[|–—-]* (?:(?:at|um|à|from)\ )?
        (?: [0-9]{1,2} (?:[:.h][0-9]{2})? \ ?(?:[ap]\.?m\.?)? \ ?(?:[-–~]|to)\ ? )?
        (?: [0-9]{1,2} (?:[:.h][0-9]{2})? \ ?(?:[ap]\.?m\b\.?|uhr\b|hs?\b) | [0-9]{1,2}[:h][0-9]{2}(?::[0-9]{2})? | noon\b
                | (?:1[0-9]|2[0-2])\.(?:00|15|30|45)\b | (?:[上下中]午|[早晚]上?|午[前後]|오[전후])?\ ?[0-9]{1,2}(?:[:：][0-9]{2}|[点點時시](?:[0-9]{1,2}[分분]?|半)?) )
        (?: \ ?\(? (?-i:(?:UTC|GMT)(?:\ ?[+−]\ ?[0-9:]+|\ ?-[0-9:]+)?|[ECMP][SD]?T|[A-Z]{1,2}[SE]T|(?:Central|Eastern|Western|Pacific|Mountain|British)(?:\ (?:European|Standard|Daylight|Summer)){0,2}\ [Tt]ime)\b )?"
    );
    // A word that no other follows: the "Tue" of " (Tue)", but not the "Sun" of " Sun spots".
    let word = pattern!(r"^[\s,.(（\[]*(\p{L}+)\.?(?:$|[^\p{L} ]| [^\p{L}])");
    let mut length = 0;
    // Twice, since the weekday may stand before or after the time.
    for _ in 0..2 {
        if let Some(found) = word.captures(&text[length..])
            && let Some(name) = found.get(1)
            && dates::weekday(name.as_str()).is_some()
        {
            length += name.end();
        }
        length += time.find(&text[length..]).map_or(0, |found| found.len());
    }
    // A bracket that the time opened goes with it: "(4pm, with pizza)".
    if text[..length].matches('(').count() > text[..length].matches(')').count() {
        length += text[length..].find(')').unwrap_or(0);
    }
    // The "Z" ends "2026-03-17T15:00Z".
    let closing = pattern!(r"^(?:Z\b)?\.?\s*[)）\]】]*");
    length + closing.find(&text[length..]).map_or(0, |found| found.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_parted_after_its_date_and_time() {
        for (line, date, rest) in [
            ("Week 3 (Tue, Mar 17): Tides", "Week 3 (Tue, Mar 17)", ": Tides"),
            ("17.03.2026, 4-5pm CET - Tides", "17.03.2026, 4-5pm CET", "- Tides"),
            ("第3回 2026年3月17日(火) 潮位", "第3回 2026年3月17日(火)", "潮位"),
            ("2026-03-17T15:00:00Z Tides", "2026-03-17T15:00:00Z", "Tides"),
            ("3/17 Sun spots", "3/17", "Sun spots"),
        ] {
            let dated = leading(&Cell::plain(line)).unwrap();
            assert_eq!((dated.date.text().as_str(), dated.rest.text().as_str()), (date, rest));
        }
    }

    #[test]
    fn numbers_and_mentions_are_no_dates_of_a_line() {
        for line in ["2.1 Methods", "v1.10.12 is out", "We met on March 17", "50/50 splits"] {
            assert!(leading(&Cell::plain(line)).is_none(), "{line}");
        }
        assert!(anywhere(&Cell::plain("Tides 3.10")).is_none());
    }
}
