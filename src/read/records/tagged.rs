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
            let is_ris = fields.first().is_some_and(|(tag, _)| tag == "TY");
            if length > 0 && starts_other_document(&text[length..], is_ris) {
                break;
            }
            if let Some((tag, tag_length)) = leading_tag(line, is_ris) {
                if tag == "ER" {
                    length += tag_length;
                    break;
                }
                fields.push((tag, line[tag_length..].trim().to_owned()));
            } else if let Some((_, value)) = fields.last_mut()
                && (is_ris || line.starts_with([' ', '\t']))
            {
                value.push('\n');
                value.push_str(line.trim());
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
        tags.iter().find_map(|wanted| self.value(wanted))
    }

    /// The first value of a tag that is not empty.
    fn value(&self, wanted: &str) -> Option<&str> {
        let fields = self.0.iter().filter(|(tag, _)| tag == wanted);
        fields.map(|(_, value)| value.trim()).find(|value| !value.is_empty())
    }

    /// As [`Self::first`], without markup.
    pub fn text(&self, tags: &[&str]) -> Option<String> {
        filled(&inline::plain(self.first(tags)?, Dialect::Markup))
    }
}

/// Inside a RIS record, a `PMID` line is one more field.
fn starts_other_document(text: &str, is_ris: bool) -> bool {
    match opening::at_start(text) {
        Some(Opening::Nbib) => !is_ris,
        Some(_) => true,
        None => false,
    }
}

/// The tag that a line starts with, in upper case, and the length up to the end of its dash.
fn leading_tag(line: &str, is_ris: bool) -> Option<(String, usize)> {
    // "PMID-", "FAU -", "TI  -", "ti  -", with a group for each.
    // Any word before a dash would do, were it not for wrapped lines such as "HIV - related".
    let found = pattern!(
        r"^\u{feff}?(?:([A-Z][A-Z0-9]{3})|([A-Z][A-Z0-9]{2}) | {0,3}([A-Z][A-Z0-9])\s*|([A-Za-z][A-Za-z0-9])\s\s)[-–]"
    ).captures(line)?;
    let typed = &found[0];
    let name = found.iter().skip(1).flatten().next()?.as_str();
    let is_spaced = typed.contains(char::is_whitespace)
        || line[typed.len()..].chars().next().is_none_or(char::is_whitespace);
    let is_too_long = is_ris && name.len() > 2 && !typed.starts_with("PMID");
    if !is_spaced || is_too_long {
        return None;
    }
    Some((name.to_uppercase(), typed.len()))
}
