//! The block of YAML, TOML or plain keys at the top of a Markdown file.

use std::collections::BTreeMap;

use super::data::node::{Broken, Node, Value};
use super::data::{toml_tree, yaml};
use crate::diagnostic::{Outcome, Place};
use crate::ident::{ArxivId, Doi, ids, links};
use crate::limits;
use crate::markup::inline::{self, Dialect};
use crate::model::{Kind, Mention, Work};
use crate::phrase::dates;
use crate::phrase::names::{self, Name};
use crate::text::{is_among, pattern, split_keywords};

/// Top-level keys in lower case, with their values as written: `2101.00010` is no number.
#[derive(Clone, Default)]
pub struct FrontMatter(BTreeMap<String, Vec<String>>);

/// The block's values, and the offset of the text below it.
pub fn read(text: &str, file: &Place) -> Outcome<(Node, usize)> {
    // YAML between lines of "---", or TOML between lines of "+++".
    let block = pattern!(
        r"^\s*(?:---[ \t]*\n(?<yaml>\s*(?:(?:#|[\w -]+:)(?s:.*?)\n)?)(?:---|\.\.\.)|\+\+\+[ \t]*\n(?<toml>(?s:.*?))\+\+\+)[ \t]*(?:\n|$)"
    );
    let Some(found) = block.captures(text) else {
        return Ok(without_fence(text).unwrap_or_default());
    };
    let Some(source) = found.name("yaml").or(found.name("toml")) else {
        return Ok((Node::default(), 0));
    };
    // With empty lines in front, its lines have the numbers that they have in the file.
    let padded = "\n".repeat(text[..source.start()].matches('\n').count()) + source.as_str();
    let parsed = if source.len() > limits::FRONT_MATTER_BYTES {
        Err(Broken { line: 1, cause: "it is too long".to_owned() })
    } else if found.name("toml").is_some() {
        toml_tree::parse(&padded)
    } else {
        yaml::parse(&padded)
    };
    match parsed {
        Ok(node) => Ok((node, found[0].len())),
        // It may say `draft: true`, so nothing of the file is published.
        Err(Broken { line, cause }) => Err(file.at_line(line).says(
            format!("the front matter cannot be read ({cause}); the file is left out"),
            "close its quotes and brackets, and indent with spaces",
        )),
    }
}

/// Pelican's block: lines of "Key: value" from "Title:" to an empty line. Minutes start like that
/// too, so it needs a key that only a generator has.
fn without_fence(text: &str) -> Option<(Node, usize)> {
    if !text.starts_with("Title: ") {
        return None;
    }
    let block = &text[..text.find("\n\n")? + 1];
    let mut pairs = Vec::new();
    for (line, typed) in (1..).zip(block.lines()) {
        let (key, value) = typed.split_once(':')?;
        pairs
            .push((key.to_lowercase(), Node { line, value: Value::Text(value.trim().to_owned()) }));
    }
    let is_generators =
        pairs.iter().any(|(key, _)| is_among(key, "slug category tags modified save_as"));
    is_generators.then_some((Node { line: 1, value: Value::Map(pairs) }, block.len()))
}

impl FrontMatter {
    pub fn new(block: &Node) -> Self {
        let mut fields = BTreeMap::<String, Vec<String>>::new();
        for (key, node) in block.pairs() {
            let values = node.items().iter().filter_map(Node::text).map(str::to_owned);
            fields.entry(key.to_lowercase()).or_default().extend(values);
        }
        Self(fields)
    }

    /// Whether it names a paper by an identifier, and nobody who presented it.
    pub fn is_note_on_paper(&self) -> bool {
        self.has_any(&["doi", "arxiv", "pmid", "key"])
            && !self.has_any(&["presenter", "presenters", "speaker", "speakers"])
    }

    fn has_any(&self, keys: &[&str]) -> bool {
        keys.iter().any(|key| self.get(key).is_some())
    }

    /// The first value of a key.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key)?.first().map(String::as_str)
    }

    pub fn all(&self, key: &str) -> &[String] {
        self.0.get(key).map_or(&[], Vec::as_slice)
    }

    /// What it says that may give the year of a schedule.
    pub fn term(&self) -> String {
        let values =
            ["semester", "term", "year", "title", "date"].iter().filter_map(|key| self.get(key));
        values.collect::<Vec<_>>().join(" ")
    }

    /// Whether a key says yes.
    fn is_on(&self, key: &str) -> bool {
        self.get(key).is_some_and(|value| is_among(value, "true yes on"))
    }

    /// The parsed value of a key. `Err` holds the key, if its value does not parse.
    fn checked<T>(
        &self,
        key: &'static str,
        parse: fn(&str) -> Option<T>,
    ) -> Result<Option<T>, &'static str> {
        self.get(key).map(|value| parse(value).ok_or(key)).transpose()
    }

    /// The value of a key, without its markup.
    fn plain(&self, key: &str) -> Option<String> {
        Some(inline::plain(self.get(key)?, Dialect::Markup))
    }

    /// The people under a key, and whether they end in "et al.". A single value may list several.
    fn people(&self, key: &str) -> (Vec<Mention>, bool) {
        let (names, has_others) = match self.all(key) {
            [list] if list.contains(['\\', '{']) => names::parse_list(list, Dialect::Tex),
            [list] => names::parse_typed_list(list),
            items => (items.iter().map(|name| Name::parse(name, Dialect::Tex)).collect(), false),
        };
        (names.into_iter().map(Mention::new).collect(), has_others)
    }

    /// The paper that it names, with its corrections. `Err` holds a key whose value is no such thing.
    pub fn paper(&self) -> Result<Option<Work>, &'static str> {
        let mut work = Work {
            doi: self.checked("doi", Doi::find)?,
            arxiv: self.checked("arxiv", |id| ArxivId::bare(id).or_else(|| ArxivId::find(id)))?,
            pmid: self.checked("pmid", ids::bare_pmid)?,
            ..Work::default()
        };
        if !work.has_id() && self.get("key").is_none() {
            return Ok(None);
        }
        (work.authors, work.et_al) = self.people("authors");
        work.editors = self.people("editors").0;
        work.kind = Kind::named(self.get("type").unwrap_or_default());
        work.title = inline::line(self.get("paper_title").unwrap_or_default(), Dialect::Markup);
        work.summary = inline::prose(self.get("abstract").unwrap_or_default(), Dialect::Markup);
        work.year = self.checked("year", |year| year.parse().ok().or(dates::year_in(year)))?;
        work.venue = self.plain("venue").or_else(|| self.plain("journal"));
        work.publisher = self.plain("publisher");
        work.volume = self.plain("volume");
        work.issue = self.plain("issue");
        work.pages = self.plain("pages");
        work.url = self.get("url").and_then(links::web);
        work.pdf = self.get("pdf").and_then(links::web);
        work.keywords = self.all("topics").iter().flat_map(|list| split_keywords(list)).collect();
        work.retracted = self.is_on("retracted");
        Ok(Some(work))
    }
}
