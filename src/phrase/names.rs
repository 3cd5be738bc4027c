//! Splits people's names into their parts, and lists of names into names.

use std::borrow::Cow;

use super::east_asian;
use crate::markup::inline::{self, Dialect};
use crate::markup::tex;
use crate::text::{is_among, is_shouted, pattern};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Name {
    pub given: String,
    /// With its particles; all of a group's name.
    pub family: String,
    pub suffix: String,
    pub is_group: bool,
}

const PARTICLES: &str = "van von der den de del della di da dos das la ter ten al el ibn st.";
const GROUP_WORDS: &str = "consortium collaboration group team committee association institute \
    university society organization organisation council network project initiative foundation \
    investigators laboratory inc. ltd. agency corporation research";
/// In capitals these are still words, not initials.
const SHORT_NAMES: &str = "li wu xu he hu ma lu yu gu su du ye ng ai fu qi";
/// Marks of equal contribution and of corresponding authors.
const FOOTNOTES: &str = "*∗⋆★†‡§¶‖#^✉¹²³⁴⁵⁶⁷⁸⁹⁰";

impl Name {
    pub fn group(name: &str) -> Self {
        Self { family: name.to_owned(), is_group: true, ..Self::default() }
    }

    /// From a source that gives the parts. A whole name in the family field is split.
    pub fn from_parts(given: &str, family: &str, suffix: &str) -> Self {
        let clean = |part: &str| without_footnotes(inline::plain(part, Dialect::Markup));
        match (clean(given), clean(family)) {
            (whole, none) | (none, whole) if none.is_empty() => {
                Self::parse(&whole, Dialect::Markup)
            }
            (given, family) => Self { given, family, suffix: clean(suffix), is_group: false },
        }
    }

    /// "Given von Family", "von Family, Jr, Given", "Family AB" or "{A Group}".
    pub fn parse(source: &str, dialect: Dialect) -> Self {
        let source = &*prepared(source);
        let source = source.trim();
        // TeX accents turn up in every format.
        let dialect = if source.contains('\\') { Dialect::Tex } else { dialect };
        let source = &*if source.contains(['$', '\\', ',', '0']) {
            ornaments().replace_all(source, "")
        } else {
            source.into()
        };
        if source.contains("family=") {
            return Self::from_labelled_parts(source);
        }
        let mut parts: Vec<Vec<String>> = split_outside_braces(source, |c| c == b',')
            .into_iter()
            .map(|part| words_of(part, dialect))
            .filter(|words| !words.is_empty())
            .collect();
        let suffix = take_suffix(&mut parts);
        match parts.len() {
            0 => Self::default(),
            1 => Self { suffix, ..Self::from_words(&parts[0], source) },
            _ => Self {
                family: parts[0].join(" "),
                given: parts[1..].concat().join(" "),
                suffix,
                is_group: false,
            },
        }
    }

    /// BibLaTeX's `family=Orlo, given=Pim, prefix=van`.
    fn from_labelled_parts(source: &str) -> Self {
        let part = |label: &str| {
            let mut pairs = source.split(',').filter_map(|pair| pair.split_once('='));
            let found = pairs.find(|(key, _)| key.trim() == label);
            inline::plain(found.map_or("", |(_, value)| value), Dialect::Tex)
        };
        let family = format!("{} {}", part("prefix"), part("family")).trim().to_owned();
        Self { given: part("given"), family, suffix: part("suffix"), is_group: false }
    }

    fn from_words(words: &[String], source: &str) -> Self {
        let last = words.len() - 1;
        let braced = last == 0 && source.starts_with('{') && source.ends_with('}');
        if braced || last > 0 && words.iter().any(|word| is_among(word, GROUP_WORDS)) {
            return Self::group(&words.join(" "));
        }
        if let [first, second] = words
            && east_asian::is_native(first)
            && east_asian::is_native(second)
        {
            let (family, given) = east_asian::family_and_given(first, second);
            return Self { given: given.to_owned(), family: family.to_owned(), ..Self::default() };
        }
        if last > 0
            && is_family_in_capitals(&words[0])
            && !words[1..].iter().any(|word| is_shouted(word))
        {
            let (family, given) = (words[0].clone(), words[1..].join(" "));
            return Self { given, family, ..Self::default() };
        }
        let initials = words
            .iter()
            .rev()
            .take_while(|word| is_initials(word) && !is_among(word, SHORT_NAMES))
            .count();
        let (given, family) = if (1..=last).contains(&initials) && !is_initials(&words[0]) {
            let (family, given) = words.split_at(words.len() - initials);
            (given, family)
        } else {
            let all_small = !source.chars().any(char::is_uppercase);
            let starts_family = |at: &usize| {
                let small = words[*at].starts_with(char::is_lowercase) && !all_small;
                small || *at > 0 && is_among(&words[*at], PARTICLES)
            };
            words.split_at((0..last).find(starts_family).unwrap_or(last))
        };
        Self { given: given.join(" "), family: family.join(" "), ..Self::default() }
    }

    pub fn is_family_first(&self) -> bool {
        east_asian::is_native(&self.family) && east_asian::is_native(&self.given)
    }

    /// Given name first, except in the scripts that put the family name first without a space.
    pub fn display(&self) -> String {
        if self.is_family_first() {
            return format!("{}{}", self.family, self.given);
        }
        let parts = [&self.given, &self.family, &self.suffix].map(String::as_str);
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
    }

    /// "Family, Given, Suffix", as RIS and spreadsheets have it.
    pub fn inverted(&self) -> String {
        let parts = [&self.family, &self.given, &self.suffix].map(String::as_str);
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
    }
}

/// "R.", "D.G.", "J.-P." or "DS".
pub fn is_initials(word: &str) -> bool {
    let letters = word.chars().filter(|c| c.is_alphabetic()).count();
    is_shouted(word) && (letters <= 2 || letters <= 4 && word.matches('.').count() + 1 >= letters)
}

/// "YAMADA Taro" and "LI Wen" mark the family name so. "JRR Brell" has initials.
fn is_family_in_capitals(word: &str) -> bool {
    let is_word = word.chars().all(char::is_alphabetic) && word.contains(['A', 'E', 'I', 'O', 'U']);
    is_shouted(word) && (is_among(word, SHORT_NAMES) || is_word && word.len() > 3)
}

/// With plain spaces and semicolons, and without TeX's choices.
fn prepared(source: &str) -> Cow<'_, str> {
    let mut source = tex::decided(source, false);
    if source.contains('@') {
        source = crate::text::privacy::without_emails(&source).into();
    }
    if source.is_ascii() {
        return source;
    }
    source.replace(char::is_whitespace, " ").replace('；', ";").replace('，', ",").into()
}

/// Footnote marks, degrees, and the numbers by which DBLP tells namesakes apart.
fn ornaments() -> &'static regex::Regex {
    pattern!(r"\$\^[^$]*\$|\\textsuperscript\{[^{}]*\}|,\s*Ph\.?D\.?$| 0[0-9]{3}\b")
}

fn without_footnotes(word: String) -> String {
    let is_mark = |c: char| !c.is_alphabetic() && FOOTNOTES.contains(c);
    if word.contains(is_mark) { word.replace(is_mark, "").trim().to_owned() } else { word }
}

fn words_of(part: &str, dialect: Dialect) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut start = 0;
    let pieces = split_outside_braces(part, |c| c.is_ascii_whitespace() || c == b'~');
    let mut end = 0;
    for (index, piece) in pieces.iter().enumerate() {
        end += piece.len();
        // The space of "\c c" and the tilde of "\~n" are inside a word.
        let command = piece.rsplit_once('\\').map(|(_, name)| name);
        let unfinished =
            command.is_some_and(|name| name.len() < 2 && name.chars().all(char::is_alphabetic));
        if !unfinished || index + 1 == pieces.len() {
            if end > start {
                words.push(without_footnotes(inline::plain(&part[start..end], dialect)));
            }
            start = end + 1;
        }
        end += 1;
    }
    words.retain(|word| !word.is_empty());
    words
}

/// Removes "Jr." or "III" from wherever it was put.
fn take_suffix(parts: &mut Vec<Vec<String>>) -> String {
    let is_suffix = |word: &str| {
        matches!(
            word.trim_end_matches('.'),
            "Jr" | "Sr" | "jr" | "JR" | "II" | "III" | "IV" | "2nd" | "3rd"
        )
    };
    for at in (0..parts.len()).rev() {
        // In "Smith, JR" they are initials.
        let may_go = parts[at].len() > 1 || at > 0 && (parts.len() > 2 || parts[0].len() > 1);
        if may_go && let Some(suffix) = parts[at].pop_if(|word| is_suffix(word)) {
            parts.retain(|part| !part.is_empty());
            return suffix;
        }
    }
    String::new()
}

fn split_outside_braces(text: &str, is_separator: impl Fn(u8) -> bool) -> Vec<&str> {
    let mut parts = Vec::new();
    let (mut depth, mut start) = (0_usize, 0);
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'{' => depth += 1,
            b'}' => depth = depth.saturating_sub(1),
            _ if depth == 0 && is_separator(byte) => {
                parts.push(&text[start..at]);
                start = at + 1;
            }
            _ => {}
        }
    }
    parts.push(&text[start..]);
    parts
}

/// The names of a list parted by "and", by semicolons or by commas, and whether it ends in "others".
pub fn parse_list(source: &str, dialect: Dialect) -> (Vec<Name>, bool) {
    let source = &*prepared(source);
    let shortened = east_asian::without_others(source);
    let mut has_others = shortened.is_some();
    let source = shortened.unwrap_or(source);
    let source = &*if source.contains(';') && !source.contains(['&', '\\']) {
        source.replace(';', "; ")
    } else {
        source.to_owned()
    };
    let mut entries = vec![String::new()];
    let words = split_outside_braces(source, |c| c.is_ascii_whitespace());
    for word in words.into_iter().filter(|word| !word.is_empty()) {
        let separates = word.eq_ignore_ascii_case("and") || matches!(word, "&" | "\\&" | ";");
        let ends = word.strip_suffix(';').filter(|word| !word.contains('&'));
        if let Some(entry) = entries.last_mut().filter(|_| !separates) {
            entry.push_str(ends.unwrap_or(word));
            entry.push(' ');
        }
        if separates || ends.is_some() {
            entries.push(String::new());
        }
    }
    let mut names = Vec::with_capacity(entries.len());
    for entry in &entries {
        let mut entry = entry.trim();
        for ending in ["others", "others.", "...", "…", "{others}", "et al.", "et al", "et~al."] {
            let before = entry.strip_suffix(ending);
            if let Some(before) = before.filter(|text| text.is_empty() || text.ends_with(' ')) {
                (entry, has_others) = (before.trim(), true);
            }
        }
        names
            .extend(comma_list(entry, dialect).into_iter().map(|name| Name::parse(&name, dialect)));
    }
    names.retain(|name| name.family.contains(char::is_alphanumeric));
    (names, has_others)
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
    let is_whole_name = |part: &&str| {
        let is_given = part.split(' ').all(is_initials);
        let first = part.split(' ').next().unwrap_or_default();
        part.contains(' ') && !is_given && !is_among(first, PARTICLES)
    };
    if parts.iter().all(is_whole_name) {
        return parse_list(&parts.join("; "), Dialect::Markup);
    }
    // "Marn, I., Luo, W. K., Brell, O.": initials go with the name before them.
    let mut list = String::new();
    for part in &parts {
        let is_given = part.split(' ').all(is_initials) || matches!(*part, "Jr." | "Jr");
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

/// "Marn, Ida, Wen Luo, Odo Brell" inverts only its first name, and "Marn, Ida, Luo, Wen" all.
fn parse_inverted_first(parts: &[&str]) -> (Vec<Name>, bool) {
    match parts {
        [family, given, rest @ ..]
            if !rest.is_empty()
                && rest.iter().all(|part| part.contains(' '))
                && !family.contains('_') =>
        {
            parse_list(&format!("{family}, {given}; {}", rest.join("; ")), Dialect::Markup)
        }
        // Most parts are whole names, so none is another's given name.
        [_, _, _, ..]
            if 2 * parts.iter().filter(|part| part.contains(' ')).count() > parts.len() =>
        {
            parse_list(&parts.join("; "), Dialect::Markup)
        }
        _ => parse_list(&parts.join(", "), Dialect::Markup),
    }
}

/// "Ida Marn, Wen Luo, Odo Brell" is three people; "Van Der Kolm, Lise Anne" is one.
fn comma_list(entry: &str, dialect: Dialect) -> Vec<String> {
    if let Some(names) = east_asian::list(entry) {
        return names.into_iter().map(str::to_owned).collect();
    }
    let mut parts = split_outside_braces(entry, |c| c == b',');
    let dangling_comma = parts.pop_if(|part| part.trim().is_empty()).is_some();
    let is_whole_name = |part: &&str| part.trim().contains(' ') && !part.contains('=');
    let enough = parts.len() > 2 || parts.len() == 2 && dangling_comma;
    let starts_with_initial =
        |part: &&str| words_of(part, dialect).first().is_some_and(|word| is_initials(word));
    if parts.len() > 1
        && parts.iter().all(is_whole_name)
        && (enough || parts.iter().all(starts_with_initial))
    {
        parts.into_iter().map(str::to_owned).collect()
    } else if parts.len() >= 4 && parts.len().is_multiple_of(2) && !entry.contains('=') {
        parts.chunks(2).map(|pair| pair.join(",")).collect()
    } else {
        vec![entry.to_owned()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parts(source: &str) -> Vec<String> {
        let show = |name: Name| format!("{}|{}|{}", name.given, name.family, name.suffix);
        parse_list(source, Dialect::Tex).0.into_iter().map(show).collect()
    }

    #[test]
    fn names_are_split_into_parts() {
        for (source, expected) in [
            ("Wu{-}chun Feng", "Wu-chun|Feng|"),
            ("Lise Van Der Kolm", "Lise|Van Der Kolm|"),
            ("van Orlo, Pim", "Pim|van Orlo|"),
            (r"G\'alvo, Jr., Ren", "Ren|Gálvo|Jr."),
            ("Brell, Odo T. Jr.", "Odo T.|Brell|Jr."),
            ("Odo Brell, III", "Odo|Brell|III"),
            ("Brell O.T.", "O.T.|Brell|"),
            (r"Fran\c cois Mu\~noz", "François|Muñoz|"),
            ("Wen LI", "Wen|LI|"),
            ("Brell, JR", "JR|Brell|"),
            ("Hong Bin Luo", "Hong Bin|Luo|"),
            ("BRELL Odo", "Odo|BRELL|"),
            ("潮田 波子", "波子|潮田|"),
            ("海舟 林", "海舟|林|"),
            ("潮田, 波子", "波子|潮田|"),
            (r"\ifmmode \check{Z}\else \v{Z}\fi{}orlo¶, Ida", "Ida|Žorlo|"),
            ("I.~Marn*", "I.|Marn|"),
            ("{Reef and Tide, Ltd}", "|Reef and Tide, Ltd|"),
            ("family=Orlo, given=Pim, prefix=van", "Pim|van Orlo|"),
        ] {
            assert_eq!(parts(source), [expected], "{source}");
        }
    }

    #[test]
    fn typed_lists_are_split_in_every_citation_style() {
        for source in [
            "Ida Marn, Wen Luo",
            "Marn, I., & Luo, W. K.",
            "Marn I, Luo WK",
            "I. Marn and W. Luo",
            "Marn, Ida, and Wen Luo",
            "Marn, Ida; Luo, Wen",
            "Marn and Luo",
            "Ida Marn, Wen Luo, et al.",
        ] {
            let families: Vec<String> =
                parse_typed_list(source).0.into_iter().map(|name| name.family).collect();
            assert_eq!(families, ["Marn", "Luo"], "{source}");
        }
    }

    #[test]
    fn lists_in_scripts_without_spaces_are_split() {
        for source in ["林海舟,周望潮", "林海舟、周望潮等", "林海舟 周望潮", "林, 海舟；周, 望潮"]
        {
            let names = parse_list(source, Dialect::Tex).0;
            assert_eq!(names.iter().map(Name::display).collect::<Vec<_>>(), ["林海舟", "周望潮"]);
        }
    }

    #[test]
    fn lists_are_split_however_they_are_written() {
        for source in [
            "Marn, Ida AND Wen Luo and\n Brell, Odo and others",
            "Ida Marn, Wen Luo, and Odo Brell et al.",
            "Marn, Ida;Luo, Wen; Brell, Odo; et al.",
            "Marn, Ida, Luo, Wen, Brell, Odo and ...",
            r"Ida Marn$^{1}$ and Wen Luo 0002 and : and Odo Brell, PhD and others.",
        ] {
            assert_eq!(parts(source), ["Ida|Marn|", "Wen|Luo|", "Odo|Brell|"], "{source}");
            assert!(parse_list(source, Dialect::Tex).1);
        }
    }
}
