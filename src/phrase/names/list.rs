//! Splits lists of names into names.

use std::mem;

use super::name::{Name, PARTICLES, is_initials, prepared, split_outside_braces, words_of};
use crate::markup::inline::Dialect;
use crate::phrase::east_asian;
use crate::text::{is_among, pattern};

/// The endings by which a list says that it leaves names out.
const OTHERS: [&str; 8] =
    ["others", "others.", "...", "…", "{others}", "et al.", "et al", "et~al."];

/// The names of a list parted by "and", by semicolons or by commas, and whether it ends in "others".
pub fn parse_list(source: &str, dialect: Dialect) -> (Vec<Name>, bool) {
    let source = &*prepared(source);
    let shortened = east_asian::without_others(source);
    let mut has_others = shortened.is_some();
    let entries = split_entries(shortened.unwrap_or(source));
    let mut names = Vec::with_capacity(entries.len());
    for entry in &entries {
        let mut entry = entry.trim();
        for ending in OTHERS {
            if let Some(before) = entry.strip_suffix(ending)
                && (before.is_empty() || before.ends_with(' '))
            {
                entry = before.trim();
                has_others = true;
            }
        }
        for name in comma_list(entry, dialect) {
            names.push(Name::parse(&name, dialect));
        }
    }
    names.retain(|name| name.family.contains(char::is_alphanumeric));
    (names, has_others)
}

/// What stands between each "and", "&" or semicolon and the next.
fn split_entries(source: &str) -> Vec<String> {
    // The semicolons of "&eacute;" and "\;" part nothing.
    let source = if source.contains(';') && !source.contains(['&', '\\']) {
        source.replace(';', "; ")
    } else {
        source.to_owned()
    };
    let mut entries = Vec::new();
    let mut entry = String::new();
    for word in split_outside_braces(&source, |c| c.is_ascii_whitespace()) {
        if word.eq_ignore_ascii_case("and") || matches!(word, "&" | "\\&" | ";") {
            entries.push(mem::take(&mut entry));
        } else if let Some(last_word) = word.strip_suffix(';')
            && !last_word.contains('&')
        {
            entry.push_str(last_word);
            entries.push(mem::take(&mut entry));
        } else if !word.is_empty() {
            entry.push_str(word);
            entry.push(' ');
        }
    }
    entries.push(entry);
    entries
}

/// As [`parse_list`], for a list that a person typed, in which "Ida Marn, Wen Luo" are two people.
pub fn parse_typed_list(source: &str) -> (Vec<Name>, bool) {
    let has_semicolons = source.contains([';', '；']);
    if has_semicolons || !source.contains([',', '\n']) {
        return parse_list(source, Dialect::Markup);
    }
    let source = pattern!(r",? (?:and|&) ").replace_all(source, ", ");
    let mut parts: Vec<&str> = source.split([',', '\n']).map(str::trim).collect();
    parts.retain(|part| !part.is_empty());
    if parts.iter().all(|part| is_whole_name(part)) {
        return parse_list(&parts.join("; "), Dialect::Markup);
    }
    // "Marn, I., Luo, W. K., Brell, O.": initials go with the name before them.
    let mut list = String::new();
    for part in &parts {
        let is_given = is_only_initials(part) || matches!(*part, "Jr." | "Jr");
        list += if is_given { ", " } else { "; " };
        list += part;
    }
    let has_initials = list.contains(", ");
    let are_family_names = parts.len() > 2 && parts.iter().all(|part| !part.contains(' '));
    if has_initials || are_family_names {
        return parse_list(list.trim_start_matches([';', ',']), Dialect::Markup);
    }
    parse_inverted_first(&parts)
}

/// "Ida Marn", but not "W. K." or "van Orlo".
fn is_whole_name(part: &str) -> bool {
    let first = part.split(' ').next().unwrap_or_default();
    part.contains(' ') && !is_only_initials(part) && !is_among(first, PARTICLES)
}

fn is_only_initials(part: &str) -> bool {
    part.split(' ').all(is_initials)
}

/// "Marn, Ida, Wen Luo, Odo Brell" inverts only its first name, and "Marn, Ida, Luo, Wen" all.
fn parse_inverted_first(parts: &[&str]) -> (Vec<Name>, bool) {
    if let [family, given, rest @ ..] = parts
        && !rest.is_empty()
    {
        if rest.iter().all(|part| part.contains(' ')) && !family.contains('_') {
            return parse_list(&format!("{family}, {given}; {}", rest.join("; ")), Dialect::Markup);
        }
        // Where most parts are whole names, none is another's given name.
        let whole_names = parts.iter().filter(|part| part.contains(' ')).count();
        if 2 * whole_names > parts.len() {
            return parse_list(&parts.join("; "), Dialect::Markup);
        }
    }
    parse_list(&parts.join(", "), Dialect::Markup)
}

/// "Ida Marn, Wen Luo, Odo Brell" is three people; "Van Der Kolm, Lise Anne" is one.
fn comma_list(entry: &str, dialect: Dialect) -> Vec<String> {
    if let Some(names) = east_asian::list(entry) {
        return names.into_iter().map(str::to_owned).collect();
    }
    let mut parts = split_outside_braces(entry, |c| c == b',');
    let dangling_comma = parts.pop_if(|part| part.trim().is_empty()).is_some();
    let are_whole_names = parts.len() > 1
        && parts.iter().all(|part| part.trim().contains(' ') && !part.contains('='));
    let is_more_than_one_name = parts.len() > 2 || parts.len() == 2 && dangling_comma;
    if are_whole_names
        && (is_more_than_one_name || parts.iter().all(|part| starts_with_initial(part, dialect)))
    {
        parts.into_iter().map(str::to_owned).collect()
    } else if parts.len() >= 4 && parts.len().is_multiple_of(2) && !entry.contains('=') {
        // "Marn, Ida, Luo, Wen"
        parts.chunks(2).map(|pair| pair.join(",")).collect()
    } else {
        vec![entry.to_owned()]
    }
}

fn starts_with_initial(part: &str, dialect: Dialect) -> bool {
    words_of(part, dialect).first().is_some_and(|word| is_initials(word))
}
