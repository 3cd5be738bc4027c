//! One VEVENT, and its properties as text.

use ical::component::IcalComponent;
use ical::tree::cst::{IcalCst, IcalItem};
use ical::tree::line::IcalLine;

use crate::diagnostic::Place;
use crate::privacy::{affairs, marks};
use crate::read::input::Options;
use crate::text::{encoding, filled, is_among, pattern};

pub struct Event<'a> {
    pub properties: Properties<'a>,
    /// The same event as `ical` decodes it, for its times and rules.
    pub component: IcalComponent<'a>,
    pub place: Place,
    /// From a vCalendar 1.0 file.
    pub is_legacy: bool,
}

impl Event<'_> {
    /// The number of its revision.
    pub fn sequence(&self) -> u32 {
        self.properties.raw("SEQUENCE").and_then(|number| number.parse().ok()).unwrap_or(0)
    }
}

/// The lines of an event or of a calendar, as they were written.
#[derive(Clone, Copy)]
pub struct Properties<'a>(pub &'a IcalCst<'a>);

impl<'a> Properties<'a> {
    pub fn all(self) -> impl Iterator<Item = &'a IcalLine<'a>> {
        self.0.items.iter().filter_map(|item| match item {
            IcalItem::Prop(line) => Some(line),
            _ => None,
        })
    }

    /// The properties of this name, in upper or lower case.
    pub fn lines(self, name: &'a str) -> impl Iterator<Item = &'a IcalLine<'a>> {
        self.all().filter(move |line| line.name.get().eq_ignore_ascii_case(name))
    }

    /// The first value of this name that is not empty, as it was written.
    pub fn raw(self, name: &'a str) -> Option<String> {
        self.lines(name).find_map(|line| filled(&line.raw_value_str()))
    }

    /// The first value of this name that is not empty, decoded and without its escapes.
    pub fn text(self, name: &'a str) -> Option<String> {
        self.lines(name).find_map(|line| filled(&unescape(&decoded(line))))
    }

    /// By its class, by Apple's property for that, or by "[private]" in its title.
    pub fn is_private(self) -> bool {
        let mut classes = self.raw("CLASS").into_iter().chain(self.raw("X-CALENDARSERVER-ACCESS"));
        classes.any(|class| is_among(&class, "PRIVATE CONFIDENTIAL"))
            || self.text("SUMMARY").is_some_and(|title| {
                // A title that is only the tag stands for one that was taken out already.
                marks::is_tagged(&title) && title.contains(' ')
            })
    }

    /// Whether its title tells of someone's leave or one-to-one.
    pub fn is_affair(self) -> bool {
        self.text("SUMMARY").is_some_and(|title| affairs::is_personal(&title))
    }

    /// Whether the event is left out of the site.
    pub fn is_hidden(self, options: &Options) -> bool {
        (self.is_private() || self.is_affair()) && !options.publish.private_events
    }

    /// Whether the event changes one occurrence of a series, or all from that one on.
    pub fn is_override(self) -> bool {
        self.raw("RECURRENCE-ID").is_some()
    }
}

/// "Ida Marn", for the name "CN" and the line `ATTENDEE;CN="Ida Marn":…`.
pub fn parameter(line: &IcalLine, name: &str) -> Option<String> {
    let found =
        line.params.iter().find(|parameter| parameter.name.get().eq_ignore_ascii_case(name))?;
    let values: Vec<&str> =
        found.values.iter().map(|value| value.get().trim_matches('"')).collect();
    Some(values.join(","))
}

/// A value out of its transfer encoding and its charset, still with its backslashes.
pub fn decoded(line: &IcalLine) -> String {
    let mut bytes = line.raw_value().into_owned();
    let encoding = parameter(line, "ENCODING").unwrap_or_default();
    if encoding.eq_ignore_ascii_case("QUOTED-PRINTABLE")
        || parameter(line, "QUOTED-PRINTABLE").is_some()
    {
        bytes = from_quoted_printable(&bytes).unwrap_or(bytes);
    }
    let charset = parameter(line, "CHARSET")
        .and_then(|label| encoding_rs::Encoding::for_label(label.as_bytes()));
    let text = match charset.filter(|charset| *charset != encoding_rs::UTF_8) {
        Some(charset) => charset.decode(&bytes).0,
        None => encoding::decode(&bytes),
    };
    text.replace("\r\n", "\n").replace('\r', "\n")
}

fn from_quoted_printable(bytes: &[u8]) -> Option<Vec<u8>> {
    // Outlook leaves some bytes unescaped, which the decoder would drop.
    let mut escaped = Vec::new();
    for byte in bytes {
        if byte.is_ascii() {
            escaped.push(*byte);
        } else {
            escaped.extend(format!("={byte:02X}").bytes());
        }
    }
    quoted_printable::decode(escaped, quoted_printable::ParseMode::Robust).ok()
}

/// `\n` becomes a line break, and a sign such as `\,` loses its backslash.
pub fn unescape(text: &str) -> String {
    pattern!(r#"\\([nN,;:"\\])"#).replace_all(text, escaped_sign).into_owned()
}

fn escaped_sign(found: &regex::Captures) -> String {
    if found[1].eq_ignore_ascii_case("n") { "\n".to_owned() } else { found[1].to_owned() }
}
