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

/// One calendar with every event closed, and where its events start in `bytes`.
pub fn isolate(bytes: &[u8], place: &Place, claims: &mut Claims) -> (Vec<u8>, Vec<usize>) {
    let mut source = b"BEGIN:VCALENDAR\r\n".to_vec();
    let mut starts = Vec::new();
    let mut open_event: Option<(usize, usize)> = None;
    let mut length = 0;
    for (number, line) in bytes.split_inclusive(|byte| *byte == b'\n').enumerate() {
        let starts_with = |word: &str| {
            line.get(..word.len()).is_some_and(|head| head.eq_ignore_ascii_case(word.as_bytes()))
        };
        let (opens, ends) = (starts_with("BEGIN:VCALENDAR"), starts_with("END:VCALENDAR"));
        if (starts_with("BEGIN:VEVENT") || ends) && open_event.is_some() {
            source.extend_from_slice(b"END:VEVENT\r\n");
        }
        if ends || opens && number > 0 {
            open_event.take_if(|_| ends);
            break;
        }
        if starts_with("BEGIN:VEVENT") {
            starts.push(length);
            open_event = Some((source.len(), number));
        } else if starts_with("END:VEVENT") {
            open_event = None;
        }
        if !opens {
            let is_folded = matches!(bytes.get(length + line.len()), Some(b' ' | b'\t'));
            let content = line.strip_suffix(b"\n").unwrap_or(line);
            // A zone's name may be in any encoding, but a folded line may end inside a character.
            let names_zone = memchr::memmem::find(content, b"TZID").is_some();
            let content = if is_folded { content } else { content.trim_ascii_end() };
            if starts_with("RRULE") {
                // A last day without a time includes that day's meeting.
                source.extend(
                    pattern!(r"(UNTIL=[0-9]{8})(;|$)")
                        .replace(&String::from_utf8_lossy(content), "${1}T235959$2")
                        .bytes(),
                );
            } else if names_zone {
                source.extend(String::from_utf8_lossy(content).bytes());
            } else {
                source.extend_from_slice(content);
            }
            source.extend_from_slice(b"\r\n");
        }
        length += line.len();
    }
    if let Some((offset, number)) = open_event {
        source.truncate(offset);
        starts.pop();
        claims.warn(
            &place.below(number),
            "the calendar breaks off inside this event",
            "export the calendar again",
        );
    }
    source.extend_from_slice(b"END:VCALENDAR\r\n");
    (source, starts)
}
