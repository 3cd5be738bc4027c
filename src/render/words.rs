//! The theme's words, and dates and counts spelled with them.

use std::collections::BTreeMap;

use jiff::ZonedDateTime;
use jiff::civil::Date;

use crate::config;
use crate::diagnostic::{Outcome, Place, nearest};
use crate::model::{Session, Status};

pub const FILE: &str = "words.toml";

pub struct Words(pub BTreeMap<String, String>);

impl Words {
    /// Later tables win, and `site.toml` wins over them.
    pub fn new<'a>(
        tables: impl Iterator<Item = &'a str>,
        configured: &BTreeMap<String, String>,
    ) -> Outcome<Self> {
        let mut words = BTreeMap::new();
        for table in tables {
            let broken = |error: toml::de::Error| {
                Place::file(format!("templates/{FILE}"))
                    .says(error.to_string(), "write each line as name = \"text\"")
            };
            words.append(&mut toml::from_str::<BTreeMap<String, String>>(table).map_err(broken)?);
        }
        if let Some(unknown) = configured.keys().find(|key| !words.contains_key(*key)) {
            let meant = nearest(unknown, words.keys().map(String::as_str));
            let remedy = meant.map_or("words of your own go under [extra]".to_owned(), |meant| {
                format!("did you mean `{meant}`?")
            });
            return Err(Place::file(config::FILE)
                .says(format!("unknown key `{unknown}` in [words]"), remedy));
        }
        words.extend(configured.clone());
        Ok(Self(words))
    }

    pub fn get(&self, key: &str) -> &str {
        self.0.get(key).map_or("", String::as_str)
    }

    /// "1 paper", from `paper_one` or `paper_many`.
    pub fn count(&self, noun: &str, count: usize) -> String {
        self.get(&format!("{noun}_{}", if count == 1 { "one" } else { "many" }))
            .replace("{n}", &count.to_string())
    }

    /// A date in the form that the word `form` gives.
    pub fn date(&self, form: &str, date: Date) -> String {
        let nth = |list: &str, index: i8| {
            self.get(list).split(' ').nth(index.unsigned_abs().into()).unwrap_or_default()
        };
        let (weekday, month) = (date.weekday().to_monday_zero_offset(), date.month() - 1);
        self.get(form)
            .replace("{weekday}", nth("weekdays", weekday))
            .replace("{wd}", nth("weekdays_short", weekday))
            .replace("{month}", nth("months", month))
            .replace("{mon}", nth("months_short", month))
            .replace("{day}", &date.day().to_string())
            .replace("{year}", &date.year().to_string())
    }

    /// The half-year that a date is in.
    pub fn term(&self, date: Date) -> String {
        self.date(if date.month() <= 6 { "term_first" } else { "term_second" }, date)
    }

    /// A session's title, or a word for what it is.
    pub fn label<'a>(&'a self, session: &'a Session) -> &'a str {
        match session.status {
            _ if !session.title.is_empty() => &session.title,
            Status::Open => self.get("open"),
            Status::Break => self.get("break"),
            Status::Scheduled | Status::Cancelled => self.get("session"),
        }
    }
}

/// "15:00–16:00 CET", or nothing for a session without a time.
pub fn hours(session: &Session) -> Option<String> {
    let start = session.start.as_ref()?;
    let end =
        session.end.as_ref().map(|end| end.strftime("–%H:%M").to_string()).unwrap_or_default();
    let zone = start.strftime("%Z").to_string();
    let prefix = if zone.starts_with(['+', '-']) { "UTC" } else { "" };
    Some(format!("{}{end} {prefix}{zone}", start.strftime("%H:%M")))
}

/// RFC 3339, with the offset of the site's zone.
pub fn moment(time: &ZonedDateTime) -> String {
    time.strftime("%Y-%m-%dT%H:%M:%S%:z").to_string().replace("+00:00", "Z")
}
