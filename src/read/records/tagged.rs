//! The tagged lines that RIS and PubMed records are made of.

use super::opening::{self, Opening};
use crate::markup::inline::{self, Dialect};
use crate::text::{filled, pattern};

/// Tags in upper case, with their values. Continued lines are joined by `\n`.
pub struct Tagged(pub Vec<(String, String)>);

impl Tagged {
    /// The record that the text starts with, and its length. It ends at `ER` or at the next document.
    pub fn read(text: &str) -> (Self, usize) {
        let mut fields: Vec<(String, String)> = Vec::new();
        let mut length = 0;
        for line in text.split_inclusive('\n') {
            let opening = opening::at_start(&text[length..]);
            let is_ris = fields.first().is_some_and(|(tag, _)| tag == "TY");
            if length > 0 && opening.is_some_and(|opening| opening != Opening::Nbib || !is_ris) {
                break;
            }
            // Any word before a dash would do, were it not for wrapped lines such as "HIV - related".
            let tag = pattern!(
                r"^\u{feff}?(?:([A-Z][A-Z0-9]{3})|([A-Z][A-Z0-9]{2}) | {0,3}([A-Z][A-Z0-9])\s*|([A-Za-z][A-Za-z0-9])\s\s)[-–]"
            );
            let is_tag = |tag: &regex::Captures| {
                let is_long = tag.get(1).or(tag.get(2)).is_some();
                let is_spaced = tag[0].contains(char::is_whitespace)
                    || line[tag[0].len()..].chars().next().is_none_or(char::is_whitespace);
                is_spaced && (!is_ris || !is_long || tag[0].starts_with("PMID"))
            };
            let tag = tag.captures(line).filter(is_tag);
            match (tag, fields.last_mut()) {
                (Some(tag), _) => {
                    let name = tag
                        .iter()
                        .skip(1)
                        .flatten()
                        .map(|name| name.as_str())
                        .collect::<String>()
                        .to_uppercase();
                    if name == "ER" {
                        length += tag[0].len();
                        break;
                    }
                    fields.push((name, line[tag[0].len()..].trim().to_owned()));
                }
                (None, Some((_, value))) if is_ris || line.starts_with([' ', '\t']) => {
                    value.push('\n');
                    value.push_str(line.trim());
                }
                _ => {}
            }
            length += line.len();
        }
        (Self(fields), length)
    }

    /// The values of these tags, in the order of the record.
    pub fn all<'a>(&'a self, tags: &'a [&str]) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(|(tag, _)| tags.contains(&tag.as_str())).map(|(_, value)| value.trim())
    }

    /// The value of the first of these tags that has one.
    pub fn first(&self, tags: &[&str]) -> Option<&str> {
        let value_of = |wanted: &&str| {
            self.0.iter().find(|(tag, value)| tag == wanted && !value.trim().is_empty())
        };
        tags.iter().find_map(value_of).map(|(_, value)| value.trim())
    }

    pub fn text(&self, tags: &[&str]) -> Option<String> {
        filled(&inline::plain(self.first(tags)?, Dialect::Markup))
    }
}
