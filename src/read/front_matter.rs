//! The YAML or TOML block at the top of a Markdown file.

use std::collections::BTreeMap;

use yaml_rust2::parser::{Event, Parser};

use crate::diagnostic::{Outcome, Place};
use crate::limits;
use crate::model::{Kind, Mention, Work};
use crate::text::inline::{self, Dialect};
use crate::text::{dates, filled, ids, links, names, pattern, split_keywords};

/// Top-level keys in lower case, with their values as written: `2101.00010` is no number.
#[derive(Default)]
pub struct FrontMatter(BTreeMap<String, Vec<String>>);

/// The block's fence and content, and the offset of the text after it.
pub fn split(text: &str) -> (Option<(&str, &str)>, usize) {
    let block = pattern!(
        r"^\s*(?:(---)[ \t]*\n\s*((?:(?:#|[\w -]+:)(?s:.*?)\n)?)(?:---|\.\.\.)|(\+\+\+)[ \t]*\n((?s:.*?))\+\+\+)[ \t]*(?:\n|$)"
    );
    let Some(found) = block.captures(text) else { return (None, 0) };
    let mut parts = found.iter().skip(1).flatten().map(|part| part.as_str());
    (parts.next().zip(parts.next()), found[0].len())
}

impl FrontMatter {
    pub fn parse(fence: &str, source: &str, file: &Place) -> Outcome<Self> {
        let broken = |line: usize, cause: &str| {
            let cause = format!("the front matter cannot be read ({cause}); the file is left out");
            file.at_line(line + 1)
                .says(cause, "put values that hold a colon in quotes, and indent with spaces")
        };
        if source.len() > limits::FRONT_MATTER_BYTES {
            return Err(broken(0, "it is too long"));
        }
        if fence == "+++" {
            let table: toml::Table =
                source.parse().map_err(|error: toml::de::Error| broken(0, error.message()))?;
            return Ok(Self(
                table.iter().map(|(key, value)| (key.to_lowercase(), toml_values(value))).collect(),
            ));
        }
        Self::from_yaml(source).map_err(|error| broken(error.marker().line(), error.info()))
    }

    /// Reads events, not a tree, so that aliases are never expanded.
    fn from_yaml(source: &str) -> Result<Self, yaml_rust2::ScanError> {
        let mut parser = Parser::new_from_str(source);
        let mut fields = BTreeMap::<String, Vec<String>>::new();
        let (mut key, mut depth, mut maps) = (None::<String>, 0, 0);
        loop {
            match parser.next_token()?.0 {
                Event::StreamEnd => return Ok(Self(fields)),
                Event::MappingStart(..) => (depth, maps) = (depth + 1, maps + 1),
                Event::SequenceStart(..) => depth += 1,
                end @ (Event::MappingEnd | Event::SequenceEnd) => {
                    (depth, maps) = (depth - 1, maps - i32::from(end == Event::MappingEnd));
                    key.take_if(|_| depth == 1);
                }
                Event::Scalar(text, ..) if depth == 1 && key.is_none() => {
                    key = Some(text.to_lowercase())
                }
                Event::Scalar(text, ..) if maps == 1 => {
                    let name = if depth == 1 { key.take() } else { key.clone() };
                    let value = filled(&text).filter(|text| text != "~" && text != "null");
                    fields.entry(name.unwrap_or_default()).or_default().extend(value);
                }
                Event::Alias(_) if depth == 1 => key = None,
                _ => {}
            }
        }
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key)?.first().map(String::as_str)
    }

    fn all(&self, key: &str) -> &[String] {
        self.0.get(key).map_or(&[], Vec::as_slice)
    }

    /// What it says that may give the year of a schedule.
    pub fn term(&self) -> String {
        let values =
            ["semester", "term", "year", "title", "date"].iter().filter_map(|key| self.get(key));
        values.collect::<Vec<_>>().join(" ")
    }

    pub fn is_on(&self, key: &str) -> bool {
        self.get(key).is_some_and(|value| crate::text::is_among(value, "true yes on"))
    }

    /// The paper that it names, with its corrections. `Err` holds a key whose value is no such thing.
    pub fn paper(&self) -> Result<Option<Work>, &'static str> {
        let text = |key: &str| self.get(key).map(|value| inline::plain(value, Dialect::Markup));
        let checked = |key: &'static str, parse: fn(&str) -> Option<String>| {
            self.get(key).map(|value| parse(value).ok_or(key)).transpose()
        };
        let people = |key: &str| {
            let (names, has_others) = match self.all(key) {
                [list] => names::parse_list(list, Dialect::Tex),
                items => (
                    items.iter().map(|name| names::Name::parse(name, Dialect::Tex)).collect(),
                    false,
                ),
            };
            (names.into_iter().map(Mention::new).collect::<Vec<_>>(), has_others)
        };
        let mut work = Work {
            doi: checked("doi", ids::doi)?,
            arxiv: checked("arxiv", |id| ids::bare_arxiv(id).or_else(|| ids::arxiv(id)))?,
            pmid: checked("pmid", ids::bare_pmid)?,
            ..Work::default()
        };
        if !work.has_id() && self.get("key").is_none() {
            return Ok(None);
        }
        (work.authors, work.et_al) = people("authors");
        work.editors = people("editors").0;
        work.kind = Kind::named(self.get("type").unwrap_or_default());
        work.title = inline::line(self.get("paper_title").unwrap_or_default(), Dialect::Markup);
        work.summary = inline::prose(self.get("abstract").unwrap_or_default(), Dialect::Markup);
        work.year = self
            .get("year")
            .map(|year| year.parse().ok().or(dates::year_in(year)).ok_or("year"))
            .transpose()?;
        (work.venue, work.publisher) =
            (text("venue").or_else(|| text("journal")), text("publisher"));
        (work.volume, work.issue, work.pages) = (text("volume"), text("issue"), text("pages"));
        (work.url, work.pdf) =
            (self.get("url").and_then(links::web), self.get("pdf").and_then(links::web));
        work.keywords = self.all("topics").iter().flat_map(|list| split_keywords(list)).collect();
        work.retracted = self.is_on("retracted");
        Ok(Some(work))
    }
}

fn toml_values(value: &toml::Value) -> Vec<String> {
    match value {
        toml::Value::String(text) => vec![text.clone()],
        toml::Value::Datetime(moment) => vec![moment.to_string()],
        toml::Value::Array(items) => items.iter().flat_map(toml_values).collect(),
        toml::Value::Table(_) => Vec::new(),
        other => vec![other.to_string()],
    }
}
