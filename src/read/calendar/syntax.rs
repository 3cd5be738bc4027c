//! Finds a calendar's end and its components, also where it is broken.

use ical::tree::cst::{IcalCst, IcalItem};

use crate::diagnostic::Place;
use crate::model::Claims;
use crate::text::{pattern, starts_with_any_case};

/// The length of the calendar that the text starts with. It ends at the next one, if not before.
pub fn length(text: &str) -> usize {
    let mut length = 0;
    for line in text.split_inclusive('\n') {
        if starts_with_any_case(line, "END:VCALENDAR") {
            return length + "END:VCALENDAR".len();
        }
        if length > 0 && starts_with_any_case(line, "BEGIN:VCALENDAR") {
            break;
        }
        length += line.len();
    }
    length
}

/// The events, zones and the like directly inside a component.
pub fn components<'a>(parent: &'a IcalCst<'a>) -> impl Iterator<Item = &'a IcalCst<'a>> {
    parent.items.iter().filter_map(|item| match item {
        IcalItem::Component(child) => Some(&**child),
        _ => None,
    })
}

pub fn is_named(component: &IcalCst, name: &str) -> bool {
    component
        .begin
        .as_ref()
        .is_some_and(|line| line.raw_value_str().trim().eq_ignore_ascii_case(name))
}

pub fn is_event(component: &IcalCst) -> bool {
    is_named(component, "VEVENT")
}

/// An event whose end has not come yet.
struct OpenEvent {
    /// Where it starts in the new calendar.
    offset: usize,
    /// How many lines stand above it.
    line: usize,
}

/// One calendar with every event closed, and where its events start in `bytes`.
pub fn isolate(bytes: &[u8], place: &Place, claims: &mut Claims) -> (Vec<u8>, Vec<usize>) {
    let mut source = b"BEGIN:VCALENDAR\r\n".to_vec();
    let mut starts = Vec::new();
    let mut open_event = None;
    let mut length = 0;
    for (number, line) in bytes.split_inclusive(|byte| *byte == b'\n').enumerate() {
        let opens_calendar = starts_with(line, "BEGIN:VCALENDAR");
        let ends_calendar = starts_with(line, "END:VCALENDAR");
        let opens_event = starts_with(line, "BEGIN:VEVENT");
        if (opens_event || ends_calendar) && open_event.is_some() {
            source.extend_from_slice(b"END:VEVENT\r\n");
            open_event = None;
        }
        if ends_calendar || opens_calendar && number > 0 {
            break;
        }
        if opens_event {
            starts.push(length);
            open_event = Some(OpenEvent { offset: source.len(), line: number });
        } else if starts_with(line, "END:VEVENT") {
            open_event = None;
        }
        length += line.len();
        if !opens_calendar {
            let is_folded = matches!(bytes.get(length), Some(b' ' | b'\t'));
            copy_line(line, is_folded, &mut source);
        }
    }
    if let Some(OpenEvent { offset, line }) = open_event {
        source.truncate(offset);
        starts.pop();
        claims.warn(
            &place.below(line),
            "the calendar breaks off inside this event",
            "export the calendar again",
        );
    }
    source.extend_from_slice(b"END:VCALENDAR\r\n");
    (source, starts)
}

/// In upper or lower case.
fn starts_with(line: &[u8], word: &str) -> bool {
    line.get(..word.len()).is_some_and(|head| head.eq_ignore_ascii_case(word.as_bytes()))
}

/// Adds a line as `ical` needs it. `is_folded` says that the next line goes on with it.
fn copy_line(line: &[u8], is_folded: bool, source: &mut Vec<u8>) {
    let content = line.strip_suffix(b"\n").unwrap_or(line);
    let content = if is_folded { content } else { content.trim_ascii_end() };
    if starts_with(line, "RRULE") {
        // A last day without a time includes that day's meeting.
        let rule = String::from_utf8_lossy(content);
        source.extend(pattern!(r"(UNTIL=[0-9]{8})(;|$)").replace(&rule, "${1}T235959$2").bytes());
    } else if memchr::memmem::find(content, b"TZID").is_some() {
        // A zone's name may be in any encoding.
        source.extend(String::from_utf8_lossy(content).bytes());
    } else {
        // These stay bytes, since a folded line may end inside a character.
        source.extend_from_slice(content);
    }
    source.extend_from_slice(b"\r\n");
}
