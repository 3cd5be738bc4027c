//! Changes `site.toml`, and keeps its comments, its order and its line ends.

use jiff::civil::Date;
use toml_edit::{Array, ArrayOfTables, Datetime, DocumentMut, InlineTable, Item, Table, Value};

use crate::config;
use crate::diagnostic::{Outcome, Place};

const BYTE_ORDER_MARK: &str = "\u{feff}";
const SESSIONS: &str = "sessions";

#[derive(Clone)]
pub struct SettingsText {
    document: DocumentMut,
    has_mark: bool,
    has_returns: bool,
}

impl SettingsText {
    pub fn parse(bytes: &[u8]) -> Outcome<Self> {
        let file = Place::file(config::FILE);
        let text = std::str::from_utf8(bytes).map_err(|_| {
            file.says("this file is not UTF-8, so it cannot be edited", "save it as UTF-8")
        })?;
        let plain = text.trim_start_matches(BYTE_ORDER_MARK).replace("\r\n", "\n");
        config::Config::parse(&plain)?;
        let document = plain.parse().map_err(|error: toml_edit::TomlError| {
            file.says(error.message(), "correct the file")
        })?;
        Ok(Self {
            document,
            has_mark: text.starts_with(BYTE_ORDER_MARK),
            has_returns: text.contains("\r\n"),
        })
    }

    /// As the parser reads it.
    pub fn text(&self) -> String {
        self.document.to_string()
    }

    /// As it is saved.
    pub fn bytes(&self) -> Vec<u8> {
        let mark = if self.has_mark { BYTE_ORDER_MARK } else { "" };
        let line_end = if self.has_returns { "\r\n" } else { "\n" };
        format!("{mark}{}", self.text().replace('\n', line_end)).into_bytes()
    }

    /// Sets a key at the top. A comment beside its old value stays.
    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        set_in(self.document.as_table_mut(), key, value.into());
    }

    /// Sets a key that has no value yet, at the top or in a `section`. Returns whether it had none.
    pub fn fill(&mut self, section: Option<&str>, key: &str, value: Value) -> bool {
        let item = match section {
            Some(name) => self.document.entry(name).or_insert(toml_edit::table()),
            None => self.document.as_item_mut(),
        };
        let is_new = item.get(key).is_none();
        if is_new {
            item[key] = Item::Value(value);
        }
        is_new
    }

    /// Adds a text to a list at the top, unless it has it.
    pub fn add_to(&mut self, key: &str, text: &str) {
        let item = self.document.entry(key).or_insert(toml_edit::value(Array::new()));
        if let Some(tables) = item.as_array_of_tables_mut() {
            tables.push(Table::from_iter([("path", text)]));
        } else if let Some(list) = item.as_array_mut()
            && !list.iter().any(|known| known.as_str() == Some(text))
        {
            list.push(text);
        }
    }

    /// Sets these keys in one of the `[[sessions]]`, or in a new one at the end. Returns which that is.
    pub fn set_session(&mut self, at: Option<usize>, keys: Vec<(&str, Value)>) -> usize {
        let count = self.sessions().len();
        if at.is_none() {
            // The comments at the end of the file are about what stands above them.
            let mut above =
                self.document.trailing().as_str().unwrap_or_default().trim_end().to_owned();
            self.document.set_trailing("");
            if !above.is_empty() {
                above.push('\n');
            }
            if !(above.is_empty() && self.text().trim().is_empty()) {
                above.push('\n');
            }
            let mut table = Table::new();
            table.decor_mut().set_prefix(above);
            table.set_position(Some(isize::MAX));
            self.sessions().push(table);
        }
        let at = at.unwrap_or(count);
        if let Some(table) = self.sessions().get_mut(at) {
            // To say anything else of a session is to say that there is one.
            if keys.iter().all(|(key, _)| *key != "drop") {
                table.remove("drop");
            }
            // These spellings are read too, and a key may stand only once.
            for (key, value) in keys {
                table.remove(
                    key.strip_suffix('s')
                        .filter(|one| ["presenter", "paper"].contains(one))
                        .unwrap_or_default(),
                );
                set_in(table, key, value);
            }
        }
        at
    }

    /// Adds a block such as `[[terms]]` at the end, or an item to that list if it stands in one line.
    pub fn add_table<const N: usize>(&mut self, key: &str, keys: [(&str, Value); N]) {
        let item = self.document.entry(key).or_insert(Item::ArrayOfTables(ArrayOfTables::new()));
        if let Some(list) = item.as_array_mut() {
            list.push(InlineTable::from_iter(keys));
        } else if let Some(tables) = item.as_array_of_tables_mut() {
            let mut table = Table::from_iter(keys);
            table.set_position(Some(isize::MAX));
            tables.push(table);
        }
    }

    /// Sets or removes one key of the `[[sessions]]` at this place, and leaves its others alone.
    pub fn set_session_key(&mut self, at: usize, key: &str, value: Option<Value>) {
        let Some(table) = self.sessions().get_mut(at) else { return };
        if let Some(value) = value {
            set_in(table, key, value);
        } else {
            table.remove(key);
        }
    }

    /// Takes out the `[[sessions]]`, but for those that keep a listing off its page. The comments above them stay.
    pub fn remove_sessions(&mut self) {
        let drops_listing =
            |table: &Table| table.get("drop").and_then(Item::as_str) == Some("listing");
        let mut comments = String::new();
        for table in self.sessions().iter().filter(|table| !drops_listing(table)) {
            let above =
                table.decor().prefix().and_then(|prefix| prefix.as_str()).unwrap_or_default();
            if above.contains('#') {
                comments += above.trim_end();
                comments.push('\n');
            }
        }
        self.sessions().retain(drops_listing);
        if self.sessions().is_empty() {
            self.document.remove(SESSIONS);
        }
        comments += self.document.trailing().as_str().unwrap_or_default();
        self.document.set_trailing(comments);
    }

    /// A list that is written in one line becomes tables, below the comments that it had.
    fn sessions(&mut self) -> &mut ArrayOfTables {
        if self.document.get(SESSIONS).is_some_and(Item::is_array)
            && let Some((key, item)) = self.document.remove_entry(SESSIONS)
        {
            let beside = item.as_value().and_then(|list| list.decor().suffix());
            let comments = [key.leaf_decor().prefix(), beside].map(|text| {
                text.and_then(|text| text.as_str()).unwrap_or_default().trim().to_owned()
            });
            let mut tables = item.into_array_of_tables().unwrap_or_default();
            if let Some(first) = tables.get_mut(0) {
                first.decor_mut().set_prefix(format!("\n{}\n", comments.join("\n").trim()));
            }
            self.document.insert(SESSIONS, Item::ArrayOfTables(tables));
        }
        let item =
            self.document.entry(SESSIONS).or_insert(Item::ArrayOfTables(ArrayOfTables::new()));
        item.as_array_of_tables_mut().expect("settings that parse have no other kind")
    }
}

fn set_in(table: &mut Table, key: &str, mut value: Value) {
    if let Some(old) = table.get(key).and_then(Item::as_value) {
        *value.decor_mut() = old.decor().clone();
    }
    table[key] = Item::Value(value);
}

/// A date as TOML writes it.
pub fn day(date: Date) -> Value {
    let text = date.to_string();
    text.parse::<Datetime>().map_or(text.into(), Value::from)
}
