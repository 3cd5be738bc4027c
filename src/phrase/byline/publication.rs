//! Reads where and when a paper appeared: its venue or publisher, year, volume, issue and pages.

use regex::Regex;

use super::parts::{Byline, MARKS};
use crate::ident::known_venues;
use crate::phrase::dates;
use crate::text::{fold, is_among, is_shouted, listed, pattern};

/// With a year after them, these are still no venues.
const ORGANISATIONS: &str = "MIT CMU UCL ETH EPFL NYU UCLA USC FAIR MSR IBM NVIDIA DeepMind OpenAI DeepSeek NASA \
    CERN WHO PhD MSc AI ML PDF URL DOI USA UK SS WS FY";
/// Words that often stand among a citation's numbers.
const USUAL_WORDS: &str = "vol volume no pp pages issue article doi oral spotlight poster best paper ACM IEEE PMLR Springer";

/// Where and when: "Sea Letters, 3(2), 1-9", "In Proc. ICML, 2019". `is_cited` says that authors
/// came before it, so that any name with numbers after it is a venue.
pub fn printing(text: &str, is_cited: bool) -> Byline {
    let (leading_year, rest) = split_leading_year(text.trim_start_matches(MARKS));
    let rest = without_opening(rest);
    let (name, numbers) = split_name_and_numbers(rest);
    let later_year = year_in(numbers).or_else(|| dates::year_in(name));
    let year = leading_year.or(later_year);

    let mut found = Byline { year, ..Byline::default() };
    if is_publisher(name) && is_cited {
        found.publisher = Some(name.to_owned());
        found.has_leftover = has_words(numbers);
    } else if is_venue(name, numbers, is_cited, year.is_some()) {
        found.is_meeting = is_meeting(name);
        found.venue = Some(name.to_owned());
        add_numbers(&mut found, numbers);
        found.has_leftover = has_words(numbers);
    } else {
        found.has_leftover = has_words(rest);
        // A year among other words, or in a date, need not be the paper's.
        if found.has_leftover || names_month(rest) {
            found.year = leading_year;
        }
    }
    found
}

/// As [`printing`], where `name` is known to be the venue's, and `rest` follows it.
pub fn in_venue(name: &str, rest: &str) -> Byline {
    let mut found = printing(&format!("{name}{rest}"), true);
    let name = without_opening(name.trim_start_matches(MARKS)).trim_end_matches(MARKS);
    // Numbers or brackets in the name may be a year or an acronym, which `printing` parts from it.
    // A series of working papers is no venue.
    let is_series = name.to_lowercase().contains("working paper");
    let is_plain = !is_series && !name.contains(|c: char| c.is_ascii_digit() || "([".contains(c));
    if is_plain
        && name.contains(char::is_alphabetic)
        && found.venue.as_deref() != Some(name)
        && !is_publisher(name)
    {
        found = Byline {
            year: found.year.or(year_in(rest)),
            is_meeting: is_meeting(name),
            ..Byline::default()
        };
        found.venue = Some(name.to_owned());
        add_numbers(&mut found, &format!(",{rest}"));
    }
    found
}

/// The year that a text such as "2020a). Sea Letters" starts with, and what follows it.
fn split_leading_year(text: &str) -> (Option<i16>, &str) {
    let Some(found) =
        pattern!(r"^((?:19|20)[0-9]{2})[a-z]?(?:[).,;:\]]|$| \(| (?-u:[A-Z]{2}))").captures(text)
    else {
        return (None, text);
    };
    let digits = &found[1];
    let rest = text[digits.len()..].trim_start_matches(char::is_lowercase);
    (digits.parse().ok(), rest.trim_start_matches(MARKS))
}

/// Without the "In: " or "Published at " before a venue.
fn without_opening(text: &str) -> &str {
    let opening = pattern!(r"^(?:(?:[Pp]ublished|[Aa]ppeared|[Aa]ccepted) (?:in|at|to) |[Ii]n:? )");
    let rest = &text[opening.find(text).map_or(0, |words| words.end())..];
    // Google Scholar's Vancouver style puts no space after "In".
    if pattern!(r"^In\p{Lu}\p{Ll}{3}").is_match(rest) { &rest[2..] } else { rest }
}

/// "Sea Letters, 3(2), 1-9" as "Sea Letters" and ", 3(2), 1-9".
fn split_name_and_numbers(text: &str) -> (&str, &str) {
    let (name, mut numbers) = text.split_at(end_of_venue(text));
    // PubMed adds a place to some journals: "Eye (Lond). 2020;34".
    if let Some(place) = pattern!(r"^(\(\p{Lu}[\p{L} ,]*\))\. [0-9]{4}").captures(numbers) {
        numbers = &numbers[place[1].len()..];
    }
    // A closing bracket stays only if the name has an opening one.
    let name = name.trim_end_matches(|c| MARKS.contains(&c) && c != ')' || c == '\'');
    let name = if name.contains('(') { name } else { name.trim_end_matches(MARKS) };
    (name, numbers)
}

/// Where the name of a venue ends, at the start of a text.
fn end_of_venue(text: &str) -> usize {
    // "Proceedings of …" or "3rd Workshop on …"
    let proceedings = pattern!(
        r"(?i)^(?:[0-9]\S* )*(?:proceedings of|proc\. of|[^.,]*\b(?:conference|symposium|workshop|meeting) (?:on|of)\b)"
    );
    if proceedings.is_match(text) {
        return end_of_proceedings(text);
    }
    // A comma, a bracket, a number, a dash, " vol", or a stop after a word that is no abbreviation.
    let end = pattern!(
        r"[,;()\[\]|]|['’‘]? ?[0-9]| [-–—] | (?:[Vv]ol\b|No\.|pp?\.)|(?:\b\p{Ll}\w*|[^\s.-]{9}|\p{Ll}{2} \p{Lu}[^\s.]{4,})(?<stop>\.) "
    );
    match end.captures(text) {
        Some(found) => found.name("stop").unwrap_or(found.get_match()).start(),
        None => text.len(),
    }
}

/// As [`end_of_venue`], for the long names of proceedings, which may hold commas and numbers.
fn end_of_proceedings(text: &str) -> usize {
    // ", pp.", ", 3", the stop of "Kelp. ", " (2020).", or the "p 3(2" of "Kelp 3(2)".
    let end = pattern!(
        r",? \(?(?:pp?\.|pages|[Vv]ol\b)|, [0-9]|\w{4}(?<stop>\.) |,? \(?(?:19|20)[0-9]{2}\)?(?:[.,:]|$| \p{Lu}\p{Ll}{2}\b)|\w [0-9]+[(.,][0-9 ]"
    );
    let Some(found) = end.captures(text) else { return text.len() };
    if let Some(stop) = found.name("stop") {
        return stop.start();
    }
    let start = found.get_match().start();
    let starts_in_name = found[0].starts_with(char::is_alphanumeric);
    if starts_in_name { start + found[0].find(' ').unwrap_or(0) } else { start }
}

/// Whether a name is a venue's, going by its words and by the numbers that follow it.
fn is_venue(name: &str, numbers: &str, is_cited: bool, has_year: bool) -> bool {
    if !has_shape_of_venue(name) {
        return false;
    }
    // ", vol. 3", " 3(2)", " 116, 1-9" or ". 2020 Jan;3"
    let has_volume = pattern!(r"^[\s.,]*(?:[Vv]ol\b|[0-9]{1,4} ?\([0-9]|[0-9]{1,3}(?:\.[0-9]+ \(|[,:] ?[A-Za-z]?[0-9]+(?:[-–]| \())|[0-9]{4}[^;]{0,8};[0-9])").is_match(numbers);
    // ", 3" or " (pp. 1-9)"
    let is_numbered = pattern!(r"^[\s.,(]*(?:[0-9]|pp?\.|pages)").is_match(numbers);
    if names_venue(name) && (has_year || is_cited || has_volume || is_known(name)) {
        return true;
    }
    // Trials, experiments and the labels of references are capitals and a year too: "SPRINT 2015".
    if has_year && is_acronym(name) && (is_cited || has_form_of_meeting(name, numbers)) {
        return true;
    }
    !is_prose(name) && (has_volume || is_cited && is_numbered)
}

/// False for a sentence or an address.
fn has_shape_of_venue(name: &str) -> bool {
    const MOST_WORDS: usize = 25;
    let is_address = name.contains(['@', '=']) || name.contains("//");
    name.starts_with(char::is_alphanumeric) && name.split(' ').count() <= MOST_WORDS && !is_address
}

/// "OSDI" or "NeurIPS", but not "MIT".
fn is_acronym(name: &str) -> bool {
    pattern!(r"^[A-Z][\w&/-]*[A-Z][\w&/-]*$").is_match(name) && !is_among(name, ORGANISATIONS)
}

/// Whether an acronym is written as conferences' are: "SEA '19", "ICSEA" or "EuroTide".
fn has_form_of_meeting(name: &str, numbers: &str) -> bool {
    numbers.trim_start().starts_with(['\'', '’', '‘'])
        || pattern!(r"^(?:I[CSWEJ]|AC|EC)[A-Z]{1,4}$|^(?:Euro|Hot)|Conf?$").is_match(name)
}

/// Whether words are of those that have numbers after them in any text: "Chapter 3", "March 2020".
fn is_prose(name: &str) -> bool {
    name.starts_with(char::is_lowercase)
        || dates::month(name).is_some()
        || listed!("venues.not_an_opening").opens(&fold::words(name)) && !is_shouted(name)
}

/// Whether it is a well-known venue, also as "arXiv preprint".
fn is_known(name: &str) -> bool {
    let name = name.trim_end_matches(" preprint");
    known_venues::find(name).is_some()
}

/// Whether a name is a well-known venue's, or has a word that venues have.
pub fn names_venue(name: &str) -> bool {
    let venue_word = pattern!(
        r"\b(?:Journal|Proceedings|Proc|Transactions|Letters|Annals|Conference|Symposium|Workshops?)\b"
    );
    // "Journal Club" and "Conference Room" are about the group itself.
    let is_ours = listed!("venues.our_own").is_in(&fold::words(name));
    is_known(name) || venue_word.is_match(name) && name.contains(' ') && !is_ours
}

/// A bare acronym is mostly a conference's.
pub fn is_meeting(name: &str) -> bool {
    match known_venues::find(name) {
        Some(known) => known.is_meeting,
        None => pattern!(r"(?i:\b(?:conference|symposium|workshops?|meeting|conf)\b)|^(?:Proc\.? )?[A-Z][\w&/-]*[A-Z]\S*$").is_match(name),
    }
}

/// "Sea University Press" or "Springer".
fn is_publisher(name: &str) -> bool {
    const MOST_WORDS: usize = 7;
    listed!("venues.publishers").is_in(&fold::words(name)) && name.split(' ').count() <= MOST_WORDS
}

/// A year that is no page number, or the "'21" that follows an acronym.
fn year_in(numbers: &str) -> Option<i16> {
    // After a space and without an apostrophe, two digits are a volume.
    let may_be_short_year = !numbers.starts_with(' ') || numbers.contains(['\'', '’', '‘']);
    if may_be_short_year
        && let Some(short) =
            pattern!(r"^(?: ?['’‘] ?| ?)([0-9]{2})(?:[\])]|$|, [a-zA-Z])").captures(numbers)
    {
        let year: i16 = short[1].parse().ok()?;
        return Some(if year < 50 { 2000 + year } else { 1900 + year });
    }
    // In "12, 2019 (2021)" the first is the article's number.
    if let Some(bracketed) = pattern!(r"\((?:19|20)[0-9]{2}\)").find(numbers) {
        return dates::year_in(bracketed.as_str());
    }
    // "1999-2005", "p. 2019" and "2019(3)" are no years.
    let without_pages =
        pattern!(r"[0-9]+ ?[-–]+ ?[0-9]+|(?:pp?\.|pages) ?[0-9]+|[0-9]+\([0-9]{1,2}\)")
            .replace_all(numbers, "");
    dates::year_in(&without_pages)
}

/// Takes the pages, the issue and the volume from what follows a venue's name.
fn add_numbers(found: &mut Byline, numbers: &str) {
    // "pp. 1-9" or ": 1-9"
    let pages = pattern!(r"(?:pp?\.|pages) ?([0-9]+(?:[-–]+[0-9]+)?)|[,:] ?([0-9]+[-–]+[0-9]+)");
    // The 2 of "no. 2", "3(2)" or " 3.2 (2020)"
    let issue = pattern!(r"\b[Nn]o\. ?([0-9]+)|[0-9] ?\(([0-9]{1,3})\)|^ [0-9]+\.([0-9]{1,3}) \(");
    // The 3 of "vol. 3", "3(2)", ";3:" or ", 3,"
    let volume = pattern!(
        r"[Vv]ol\.? ?([0-9]+)|([0-9]+) ?\([0-9]{1,3}\)|;([0-9]+):|^[.,]? ([0-9]{1,3})(?:[.,:]| \(|$)"
    );
    found.pages = first_group(pages, numbers);
    found.issue = first_group(issue, numbers);
    found.volume = first_group(volume, numbers);
}

/// What a pattern captures, whichever of its alternatives matched.
fn first_group(pattern: &Regex, text: &str) -> Option<String> {
    let captures = pattern.captures(text)?;
    let group = captures.iter().skip(1).flatten().next()?;
    Some(group.as_str().to_owned())
}

/// Whether a text has words besides those that go with a volume, a date and pages.
fn has_words(numbers: &str) -> bool {
    for word in numbers.split(|c: char| !c.is_alphabetic()).filter(|word| word.chars().count() > 1)
    {
        if !is_among(word, USUAL_WORDS) && dates::month(word).is_none() {
            return true;
        }
    }
    false
}

/// "March 2020" beside a title is more likely when the group met.
fn names_month(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|word| dates::month(word).is_some())
        || pattern!(r"[0-9][-/.][0-9]").is_match(text)
}
