//! The entries of `schedules`: where sessions are read from, and how.

use std::collections::BTreeMap;

use globset::{GlobBuilder, GlobMatcher};
use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;

use super::column::Column;
use crate::ident::is_at_or_below;
use crate::phrase::dates::Order;

/// What `date_order` may say.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DateOrder {
    Dmy,
    Mdy,
    Ymd,
}

impl DateOrder {
    /// Those who write the year first also write the month before the day.
    pub fn of_day_and_month(self) -> Order {
        if self == Self::Dmy { Order::Dmy } else { Order::Mdy }
    }
}

impl From<Order> for DateOrder {
    fn from(order: Order) -> Self {
        if order == Order::Dmy { Self::Dmy } else { Self::Mdy }
    }
}

/// A file, a folder or a pattern, with the settings that hold for it alone.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ScheduleSource {
    pub path: PathPattern,
    /// Words of the heading or the key that its entries stand under.
    pub under: Option<String>,
    /// The year in which its dates start, where they have none.
    pub year: Option<Year>,
    pub date_order: Option<DateOrder>,
    #[serde(default)]
    pub columns: BTreeMap<String, Column>,
    /// Whether each value is what its label says, so that no role is guessed.
    #[serde(default)]
    pub exact: bool,
}

impl ScheduleSource {
    /// Whether it says how its entries are read.
    pub fn has_settings(&self) -> bool {
        self.year.is_some() || self.date_order.is_some() || !self.columns.is_empty() || self.exact
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "i64")]
pub struct Year(pub i16);

impl TryFrom<i64> for Year {
    type Error = String;

    fn try_from(number: i64) -> Result<Self, String> {
        match i16::try_from(number) {
            Ok(year @ 1900..2100) => Ok(Self(year)),
            _ => Err(format!("`{number}` is not a year, such as 2027")),
        }
    }
}

/// A path from the site's root, in which `*` stands for any part of a name and `**` for any folders.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "String")]
pub struct PathPattern {
    pub text: String,
    /// `None` for a plain path.
    glob: Option<GlobMatcher>,
}

impl From<String> for PathPattern {
    fn from(typed: String) -> Self {
        let text: String = typed.trim_start_matches("./").nfc().collect();
        let mut glob = None;
        // Brackets are part of many a file's name, so they stand for themselves.
        if text.contains(['*', '?']) {
            let parts: Vec<String> = text.trim_matches('/').chars().map(escaped).collect();
            let built = GlobBuilder::new(&parts.concat()).literal_separator(true).build();
            glob = built.ok().map(|glob| glob.compile_matcher());
        }
        Self { text, glob }
    }
}

fn escaped(letter: char) -> String {
    if "[]{}".contains(letter) { format!("[{letter}]") } else { letter.to_string() }
}

impl PartialEq for PathPattern {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl PathPattern {
    /// Whether it stands for this file, and not only for a folder that holds it.
    pub fn matches(&self, file: &str) -> bool {
        self.text == file || self.glob.as_ref().is_some_and(|glob| glob.is_match(file))
    }

    /// Whether it stands for this file, or for a folder that holds it.
    pub fn covers(&self, file: &str) -> bool {
        let mut folders = file.match_indices('/').map(|(end, _)| &file[..end]);
        is_at_or_below(file, &self.text)
            || self.glob.is_some() && (self.matches(file) || folders.any(|path| self.matches(path)))
    }

    /// The file or folder in which all that it stands for lies.
    pub fn root(&self) -> &str {
        match self.text.find(['*', '?']) {
            Some(first) if self.glob.is_some() => {
                self.text[..first].rsplit_once('/').map_or("", |(folder, _)| folder)
            }
            _ => self.text.trim_matches('/'),
        }
    }
}

/// Reads `schedules`, where each entry is a table or only its path.
pub fn list<'de, D: serde::Deserializer<'de>>(
    from: D,
) -> Result<Option<Vec<ScheduleSource>>, D::Error> {
    let mut sources = Vec::new();
    for entry in Vec::<toml::Value>::deserialize(from)? {
        let table = match entry {
            toml::Value::Table(table) => table,
            path => toml::Table::from_iter([("path".to_owned(), path)]),
        };
        let source = ScheduleSource::deserialize(table);
        sources.push(source.map_err(|error| serde::de::Error::custom(error.message()))?);
    }
    Ok(Some(sources))
}
