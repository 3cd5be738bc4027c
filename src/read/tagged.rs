//! The tagged lines that RIS and PubMed records are made of.

use super::detect::{self, Opening};
use crate::text::inline::{self, Dialect};
use crate::text::{encoding, filled, pattern};

/// Tags in upper case, with their values. Continued lines are joined by `\n`.
pub struct Tagged(pub Vec<(String, String)>);

impl Tagged {
    /// The record that `bytes` starts with, and its length. It ends at `ER` or at the next document.
    pub fn read(bytes: &[u8]) -> (Self, usize) {
        let mut fields: Vec<(String, String)> = Vec::new();
        let mut length = 0;
        for raw in bytes.split_inclusive(|byte| *byte == b'\n') {
            let opening = detect::opening(&bytes[length..]);
            let is_ris = fields.first().is_some_and(|(tag, _)| tag == "TY");
            if length > 0 && opening.is_some_and(|opening| opening != Opening::Nbib || !is_ris) {
                break;
            }
            let line = encoding::decode(raw);
            let tag = pattern!(
                r"^(?:\u{feff}? {0,2}([A-Z][A-Z0-9]{1,3}) *|([A-Za-z][A-Za-z0-9])  )-(?:\s|$)"
            )
            .captures(&line);
            match (tag, fields.last_mut()) {
                (Some(tag), _) => {
                    let name =
                        tag.get(1).or(tag.get(2)).map_or("", |name| name.as_str()).to_uppercase();
                    if name == "ER" {
                        length += tag[0].len().min(raw.len());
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
            length += raw.len();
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
