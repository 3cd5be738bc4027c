//! One VEVENT, and its properties as text.

use ical::component::IcalComponent;
use ical::tree::cst::{IcalCst, IcalItem};
use ical::tree::line::IcalLine;

use crate::diagnostic::Place;
use crate::text::{encoding, filled, is_among, pattern};

pub struct Event<'a> {
    pub properties: Properties<'a>,
    pub component: IcalComponent<'a>,
    pub place: Place,
    /// From a vCalendar 1.0 file.
    pub is_legacy: bool,
}

#[derive(Clone, Copy)]
pub struct Properties<'a>(pub &'a IcalCst<'a>);

impl<'a> Properties<'a> {
    pub fn all(self) -> impl Iterator<Item = &'a IcalLine<'a>> {
        self.0.items.iter().filter_map(|item| match item {
            IcalItem::Prop(line) => Some(line),
            _ => None,
        })
    }

    pub fn lines(self, name: &'a str) -> impl Iterator<Item = &'a IcalLine<'a>> {
        self.all().filter(move |line| line.name.get().eq_ignore_ascii_case(name))
    }

    pub fn raw(self, name: &'a str) -> Option<String> {
        self.lines(name).find_map(|line| filled(&line.raw_value_str()))
    }

    pub fn text(self, name: &'a str) -> Option<String> {
        self.lines(name).find_map(|line| filled(&unescape(&decoded(line))))
    }

    pub fn is_private(self) -> bool {
        self.raw("CLASS").is_some_and(|class| is_among(&class, "PRIVATE CONFIDENTIAL"))
    }
}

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
        // Outlook leaves some bytes unescaped, which the decoder would drop.
        let escape = |byte: &u8| {
            if byte.is_ascii() { vec![*byte] } else { format!("={byte:02X}").into_bytes() }
        };
        let escaped: Vec<u8> = bytes.iter().flat_map(escape).collect();
        bytes =
            quoted_printable::decode(escaped, quoted_printable::ParseMode::Robust).unwrap_or(bytes);
    }
    let charset = parameter(line, "CHARSET")
        .and_then(|label| encoding_rs::Encoding::for_label(label.as_bytes()));
    let text = match charset.filter(|charset| *charset != encoding_rs::UTF_8) {
        Some(charset) => charset.decode(&bytes).0,
        None => encoding::decode(&bytes),
    };
    text.replace("\r\n", "\n").replace('\r', "\n")
}

pub fn unescape(text: &str) -> String {
    let replace = |found: &regex::Captures| {
        if found[1].eq_ignore_ascii_case("n") { "\n".to_owned() } else { found[1].to_owned() }
    };
    pattern!(r#"\\([nN,;:"\\])"#).replace_all(text, replace).into_owned()
}
