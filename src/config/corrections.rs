//! `[[sessions]]`: what one meeting really is.

use jiff::civil::Date;
use serde::Deserialize;

use super::values::{Hours, OneDay};
use crate::diagnostic::Place;

/// What the organiser says of one meeting. All but the date may be left out.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Correction {
    pub date: OneDay,
    /// The wrong date that the site shows now.
    pub was: Option<OneDay>,
    /// Words of its title or its presenters as they were read. No session without any of them is meant.
    #[serde(default, deserialize_with = "one_or_more")]
    pub which: Option<Vec<String>>,
    pub title: Option<String>,
    /// An empty list says that nobody presents.
    #[serde(default, alias = "presenter", deserialize_with = "one_or_more")]
    pub presenters: Option<Vec<String>>,
    pub time: Option<Hours>,
    pub room: Option<String>,
    #[serde(default, alias = "paper", deserialize_with = "one_or_more")]
    pub papers: Option<Vec<String>>,
    pub status: Option<StatedStatus>,
    #[serde(default)]
    pub drop: Dropped,
    /// The line of `site.toml` at which it starts.
    #[serde(skip)]
    pub line: usize,
    /// The entry in which its words were found.
    #[serde(skip)]
    pub entry: Option<Place>,
}

impl Correction {
    pub fn day(&self) -> Date {
        self.date.0
    }

    /// Whether it gives a title or presenters.
    pub fn names_talk(&self) -> bool {
        self.title.is_some() || self.presenters.is_some()
    }

    /// A date alone says that its session is right as it was read.
    pub fn only_confirms(&self) -> bool {
        let has_words = self.names_talk() || self.papers.is_some() || self.room.is_some();
        !has_words && self.was.is_none() && self.time.is_none() && self.status.is_none()
    }

    /// A session that was corrected and then dropped still shows how its listing is read.
    pub fn teaches(&self) -> bool {
        match self.drop {
            Dropped::Nothing => true,
            Dropped::Session => self.names_talk() || self.was.is_some(),
            Dropped::Listing => false,
        }
    }

    /// Whether its session was read under another year.
    pub fn changes_year(&self) -> bool {
        self.day_as_read().year() != self.day().year()
    }

    /// The day that the files give it without this correction.
    pub fn day_as_read(&self) -> Date {
        self.was.as_ref().map_or(self.date.0, |was| was.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum StatedStatus {
    Scheduled,
    Open,
    #[serde(alias = "canceled")]
    Cancelled,
    Break,
}

/// What is no meeting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "toml::Value")]
pub enum Dropped {
    #[default]
    Nothing,
    Session,
    /// All of the list, table, calendar or folder that the session came from.
    Listing,
}

impl TryFrom<toml::Value> for Dropped {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        match (value.as_bool(), value.as_str()) {
            (Some(false), _) => Ok(Self::Nothing),
            (Some(true), _) => Ok(Self::Session),
            (_, Some("listing")) => Ok(Self::Listing),
            _ => Err("`drop` must be true, false or \"listing\""),
        }
    }
}

/// A list of texts, or one text alone.
fn one_or_more<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Option<Vec<String>>, D::Error> {
    let mut texts = match toml::Value::deserialize(from)? {
        toml::Value::String(one) => vec![one],
        list => {
            Vec::deserialize(list).map_err(|error| serde::de::Error::custom(error.message()))?
        }
    };
    texts.retain(|text: &String| !text.trim().is_empty());
    Ok(Some(texts))
}
