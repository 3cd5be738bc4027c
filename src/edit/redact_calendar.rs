//! A copy of a downloaded calendar that holds only what may be published.

use ical::tree::cst::IcalCst;

use crate::diagnostic::Place;
use crate::model::Claims;
use crate::read::Options;
use crate::read::calendar::agenda;
use crate::read::calendar::event::{Event, Properties, decoded, parameter};
use crate::read::calendar::syntax::{components, is_event, is_named, isolate};
use crate::text::{content_line, encoding, is_among};

/// Copied as they are. DTSTAMP is not: it changes with every download.
const TIMING: &str =
    "UID DTSTART DTEND DURATION RRULE RDATE EXDATE EXRULE RECURRENCE-ID SEQUENCE STATUS CLASS";

/// `None` if the bytes are not one whole calendar.
pub fn redact(bytes: &[u8], options: &Options) -> Option<String> {
    let bytes = encoding::normalise(bytes);
    let bytes = bytes.trim_ascii();
    let upper = bytes.to_ascii_uppercase();
    if !upper.starts_with(b"BEGIN:VCALENDAR") || !upper.ends_with(b"END:VCALENDAR") {
        return None;
    }
    let place = Place::file("");
    let (source, ..) = isolate(bytes, &place, &mut Claims::default());
    let recovery = IcalCst::parse_recovering(&source);
    let calendar = recovery.calendars.first()?;
    let mut copy = "BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:-//paperclub//EN\r\n".to_owned();
    copy.extend(Properties(calendar).lines("X-WR-TIMEZONE").map(ToString::to_string));
    copy.extend(
        components(calendar).filter(|zone| is_named(zone, "VTIMEZONE")).map(ToString::to_string),
    );
    let is_hidden = |event: Properties| event.is_private() && !options.publish.private_events;
    let is_override = |event: Properties| event.raw("RECURRENCE-ID").is_some();
    let all = components(calendar).filter(|source| is_event(source)).map(Properties);
    let hidden_series: Vec<_> = all
        .filter(|event| is_hidden(*event) && !is_override(*event))
        .map(|event| event.raw("UID"))
        .collect();
    let mut events = Vec::new();
    for (source, component) in components(calendar)
        .zip(calendar.decode().components)
        .filter(|(source, _)| is_event(source))
    {
        let properties = Properties(source);
        let uid = properties.raw("UID");
        let event = Event { properties, component, place: place.clone(), is_legacy: false };
        if is_hidden(properties) && is_override(properties) && !hidden_series.contains(&uid) {
            events.push(placeholder(properties));
        } else if !is_hidden(properties) && (uid.is_none() || !hidden_series.contains(&uid)) {
            events.push(public_lines(&event, options));
        }
    }
    // Servers list events in any order, which would make every download a change.
    events.sort();
    copy.extend(events.iter().map(|lines| format!("BEGIN:VEVENT\r\n{lines}END:VEVENT\r\n")));
    Some(copy + "END:VCALENDAR\r\n")
}

/// Keeps a private change to a public series hidden, without saying what the change is.
fn placeholder(event: Properties) -> String {
    let named: String =
        event.lines("UID").chain(event.lines("RECURRENCE-ID")).map(ToString::to_string).collect();
    let start: String = event
        .lines("RECURRENCE-ID")
        .map(|line| format!("DTSTART{}", &line.to_string()["RECURRENCE-ID".len()..]))
        .collect();
    format!("{named}{start}CLASS:PRIVATE\r\n")
}

fn public_lines(event: &Event, options: &Options) -> String {
    let agenda = agenda::read(event, options);
    let allowed = options.publish.allowed();
    let text = |text: &str| content_line::escape(allowed.scrub(text).trim());
    let timing = event.properties.all().filter(|line| is_among(line.name.get(), TIMING));
    let mut lines: String = timing.map(ToString::to_string).collect();
    let mut add = |name: &str, value: String| {
        lines.extend((!value.is_empty()).then(|| content_line::fold(&format!("{name}:{value}"))))
    };
    add("SUMMARY", content_line::escape(allowed.scrub_title(&agenda.title).trim()));
    add("LOCATION", text(&agenda.location.unwrap_or_default()));
    add("DESCRIPTION", text(&agenda.description));
    add("CATEGORIES", agenda.topics.iter().map(|topic| text(topic)).collect::<Vec<_>>().join(","));
    for line in event
        .properties
        .lines("URL")
        .chain(event.properties.lines("ATTACH"))
        .filter(|line| parameter(line, "ENCODING").is_none())
    {
        add(
            line.name.get(),
            crate::ident::links::web(&allowed.scrub(&decoded(line))).unwrap_or_default(),
        );
    }
    for name in &agenda.attendees {
        add(
            &format!("ATTENDEE;CN=\"{}\"", allowed.scrub(name).replace('"', "")),
            "invalid:nomail".to_owned(),
        );
    }
    lines
}
