//! Reads the words around a title: who wrote the paper, and where and when it appeared.
//!
//! A wrong author is worse than none, so each part is taken only on good evidence.

use super::names::{self, Name};
use super::{dates, name_likeness, presenters};
use crate::ident::known_venues;
use crate::text::{is_among, pattern};

#[derive(Debug, Default, PartialEq)]
pub struct Byline {
    pub authors: Vec<Name>,
    pub et_al: bool,
    pub year: Option<i16>,
    pub venue: Option<String>,
    pub is_meeting: bool,
    pub publisher: Option<String>,
    pub volume: Option<String>,
    pub issue: Option<String>,
    pub pages: Option<String>,
    /// Whether some of the words were not understood.
    pub has_leftover: bool,
}

impl Byline {
    pub fn is_empty(&self) -> bool {
        self.authors.is_empty()
            && self.year.is_none()
            && self.venue.is_none()
            && self.publisher.is_none()
    }

    /// Whether it says something, and all its words were understood.
    pub fn is_whole(&self) -> bool {
        !self.is_empty() && !self.has_leftover
    }
}

/// Longer words are prose.
const LONGEST: usize = 1500;
const MARKS: &[char] = &[
    ' ', '.', ',', ';', ':', '(', ')', '[', ']', '-', '–', '—', '|', '*', '_', '"', '”', '’', '@',
];
/// With a year after them, these are still no venues.
const ORGANISATIONS: &str = "MIT CMU UCL ETH EPFL NYU UCLA USC FAIR MSR IBM NVIDIA DeepMind OpenAI DeepSeek NASA \
    CERN WHO PhD MSc AI ML PDF URL DOI USA UK SS WS FY";

/// Any words beside a title: "Marn et al., ICML 2019", "(OSDI '21)", "by Ida Marn and Wen Luo".
pub fn read(text: &str) -> Byline {
    let text = text.trim_start_matches(MARKS);
    if text.len() > LONGEST {
        return Byline { has_leftover: true, ..Byline::default() };
    }
    let credited = text.strip_prefix("by ").or(text.strip_prefix("By "));
    let text = credited.unwrap_or(text);
    let end = end_of_names(text);
    if let Some((authors, et_al)) = authors(&text[..end]) {
        let printing = printing(&text[end..], true);
        let has_initials =
            authors.iter().all(|name| name.given.split(' ').next().is_some_and(names::is_initials));
        let is_cited = printing.venue.is_some()
            || printing.year.is_some() && (authors.len() > 1 || credited.is_some());
        let are_whole = authors.iter().all(|name| !name.given.is_empty());
        let is_team = are_whole && authors.len() >= if credited.is_some() { 2 } else { 3 };
        if et_al
            || is_cited
            || is_team
            || has_initials && (authors.len() > 1 || printing.year.is_some())
        {
            return Byline { authors, et_al, ..printing };
        }
    }
    printing(text, false)
}

/// Where the names that a text may start with end: at "et al.", a bracket, a number, a stop or a venue.
fn end_of_names(text: &str) -> usize {
    let stop = pattern!(
        r"(?<others>\bet\.? al\b\.?)|[(\[|:]|\b[0-9]|\s[-–—]\s|(?<printing>\b(?:Published|Appeared|Accepted) )|\b(?:January|February|March|April|May|June|July|August|September|October|November|December) [0-9]|[\p{Ll}]{2}(?<stop>\.)(?: |$)"
    );
    let end = match stop.captures(text) {
        Some(found) if found.name("others").is_some() => return found.get_match().end(),
        Some(found) if found.name("printing").is_some() => return found.get_match().start(),
        Some(found) => found.name("stop").unwrap_or(found.get_match()).start(),
        None => text.len(),
    };
    let last = text[..end].trim_end_matches(MARKS).rfind([',', ';']).map_or(0, |comma| comma + 1);
    if printing(&text[last..], false).venue.is_some() { last } else { end }
}

/// The people that a text lists, and whether it ends in "et al.". `None` unless it is such a list.
pub fn authors(text: &str) -> Option<(Vec<Name>, bool)> {
    let text = text.trim_matches([' ', ',', ';', ':', '(', '*', '_']);
    let others = pattern!(r",? (?:et\.? al\.?|and others|u\. ?a\.)$|,? (?:\.\.\.|…)(?: &)?");
    let listed = others.replace(text, ",");
    let listed = pattern!(r"(\p{Ll})\.$").replace(listed.trim_end_matches(','), "$1");
    let (names, has_others) = names::parse_typed_list(&without_affiliations(&listed));
    let likely = names.iter().filter(|name| is_likely(name)).count();
    let are_shaped = names.iter().all(has_shape_of_name);
    let et_al = has_others || others.is_match(text);
    (are_shaped
        && !names.is_empty()
        && (3 * likely >= 2 * names.len() || et_al && names.len() == 1))
        .then_some((names, et_al))
}

/// "Ida Marn and Wen Luo, Sea University; Odo Brell, NIOZ" as its names.
fn without_affiliations(text: &str) -> String {
    let mut teams = Vec::new();
    for team in text.split("; ") {
        let parts: Vec<&str> = team.split(", ").collect();
        let is_affiliation = |part: &&str| {
            let has_acronym =
                pattern!(r"^\p{Lu}{3,5} \p{Lu}\p{Ll}").is_match(part) && team.contains(" and ");
            part.len() > 3 && (has_acronym || presenters::is_affiliation(part))
        };
        let follows_name = |at: usize| parts[at - 1].contains(' ');
        let end = (1..parts.len()).find(|at| follows_name(*at) && is_affiliation(&parts[*at]));
        match end {
            Some(end) => {
                teams.push(parts[..end].join("; ").replace(" and ", "; ").replace(";;", ";"))
            }
            None => teams.push(team.to_owned()),
        }
    }
    teams.join("; ")
}

/// At most five words, each with a capital unless it is a particle, and no digits.
fn has_shape_of_name(name: &Name) -> bool {
    let shown = name.display();
    let words: Vec<&str> = shown.split(' ').collect();
    let is_fit = |word: &&str| {
        !word.starts_with(char::is_lowercase)
            || name_likeness::is_particle(word)
            || word.contains(['\'', '’'])
    };
    let has_signs = shown.contains(|c: char| c.is_ascii_digit() || "@/:=+()[]\"?!".contains(c));
    words.len() <= 5 && !has_signs && (name.is_group || words.iter().all(is_fit))
}

fn is_likely(name: &Name) -> bool {
    let has_initials = name.given.split(' ').any(names::is_initials);
    let is_month =
        name.given.is_empty() && name.family.len() > 3 && dates::month(&name.family).is_some();
    let looks_so = name_likeness::of_name(&name.display()) != name_likeness::Likeness::No;
    has_initials && name.family.contains(char::is_lowercase) || looks_so && !is_month
}

/// Where and when: "Sea Letters, 3(2), 1-9", "In Proc. ICML, 2019". `is_cited` says that authors
/// came before it, so that any name with numbers after it is a venue.
pub fn printing(text: &str, is_cited: bool) -> Byline {
    let mut found = Byline::default();
    let mut rest = text.trim_start_matches(MARKS);
    if let Some(year) =
        pattern!(r"^((?:19|20)[0-9]{2})[a-z]?(?:[).,;:\]]|$| \(| (?-u:[A-Z]{2}))").captures(rest)
    {
        found.year = year[1].parse().ok();
        rest = rest[year.get(1).map_or(0, |digits| digits.end())..]
            .trim_start_matches(char::is_lowercase)
            .trim_start_matches(MARKS);
    }
    let opening = pattern!(r"^(?:(?:[Pp]ublished|[Aa]ppeared|[Aa]ccepted) (?:in|at|to) |[Ii]n:? )");
    let rest = &rest[opening.find(rest).map_or(0, |words| words.end())..];
    // Google Scholar's Vancouver style puts no space after "In".
    let rest = if pattern!(r"^In\p{Lu}\p{Ll}{3}").is_match(rest) { &rest[2..] } else { rest };
    let (name, mut numbers) = rest.split_at(end_of_venue(rest));
    // PubMed adds a place to some journals: "Eye (Lond). 2020;34".
    if let Some(place) = pattern!(r"^(\(\p{Lu}[\p{L} ,]*\))\. [0-9]{4}").captures(numbers) {
        numbers = &numbers[place[1].len()..];
    }
    let name = name.trim_end_matches(|c| MARKS.contains(&c) && c != ')' || c == '\'');
    let name = if name.contains('(') { name } else { name.trim_end_matches(MARKS) };
    let year = year_in(numbers).or_else(|| dates::year_in(name));
    if is_publisher(name) && is_cited {
        found.publisher = Some(name.to_owned());
    } else if is_venue(name, numbers, is_cited, year.or(found.year).is_some()) {
        found.is_meeting = is_meeting(name);
        found.venue = Some(name.to_owned());
        add_numbers(&mut found, numbers);
    } else {
        numbers = rest;
    }
    found.has_leftover = has_words(numbers);
    if found.venue.is_some()
        || found.publisher.is_some()
        || !found.has_leftover && !names_month(numbers)
    {
        found.year = found.year.or(year);
    }
    found
}

/// Where the name of a venue ends, at the start of a text.
fn end_of_venue(text: &str) -> usize {
    let is_proceedings = pattern!(
        r"(?i)^(?:[0-9]\S* )*(?:proceedings of|proc\. of|[^.,]*\b(?:conference|symposium|workshop|meeting) (?:on|of)\b)"
    );
    if is_proceedings.is_match(text) {
        let end = pattern!(
            r",? \(?(?:pp?\.|pages|[Vv]ol\b)|, [0-9]|\w{4}(?<stop>\.) |,? \(?(?:19|20)[0-9]{2}\)?(?:[.,:]|$| \p{Lu}\p{Ll}{2}\b)|\w [0-9]+[(.,][0-9 ]"
        );
        return match end.captures(text) {
            Some(found)
                if found[0].starts_with(char::is_alphanumeric) && found.name("stop").is_none() =>
            {
                found.get_match().start() + found[0].find(' ').unwrap_or(0)
            }
            Some(found) => found.name("stop").unwrap_or(found.get_match()).start(),
            None => text.len(),
        };
    }
    let end = pattern!(
        r"[,;()\[\]|]|['’‘]? ?[0-9]| [-–—] | (?:[Vv]ol\b|No\.|pp?\.)|(?:\b\p{Ll}\w*|\w{9}|\p{Ll}{2} \p{Lu}[\w-]{4,})(?<stop>\.) "
    );
    match end.captures(text) {
        Some(found) => found.name("stop").unwrap_or(found.get_match()).start(),
        None => text.len(),
    }
}

fn is_venue(name: &str, numbers: &str, is_cited: bool, has_year: bool) -> bool {
    if !name.starts_with(char::is_alphanumeric)
        || name.split(' ').count() > 25
        || name.contains(['@', '='])
        || name.contains("//")
    {
        return false;
    }
    let has_volume = pattern!(r"^[\s.,]*(?:[Vv]ol\b|[0-9]{1,4} ?\([0-9]|[0-9]{1,3}(?:\.[0-9]+ \(|[,:] ?[A-Za-z]?[0-9]+(?:[-–]| \())|[0-9]{4}[^;]{0,8};[0-9])").is_match(numbers);
    let is_numbered = pattern!(r"^[\s.,(]*(?:[0-9]|pp?\.|pages)").is_match(numbers);
    let is_acronym =
        pattern!(r"^[A-Z][\w&/-]*[A-Z][\w&/-]*$").is_match(name) && !is_among(name, ORGANISATIONS);
    // Trials, experiments and the labels of references are capitals and a year too: "SPRINT 2015".
    let is_meetings_form = is_cited
        || pattern!(r"^ ?['’‘]").is_match(numbers)
        || pattern!(r"^(?:I[CSWEJ]|AC|EC)[A-Z]{1,4}$|^(?:Euro|Hot)|Conf?$").is_match(name);
    let is_prose = name.starts_with(char::is_lowercase) || dates::month(name).is_some()
        || pattern!(r"^(?:Part|Chapter|Section|Sec|Ch|Page|Figure|Retrieved|Available|Accessed|Presented|Led|Read|Submitted|Week|Room|Version|Spring|Summer|Fall|Autumn|Winter)\b").is_match(name);
    names_venue(name) && (has_year || is_cited || has_volume || is_known(name))
        || is_acronym && has_year && is_meetings_form
        || !is_prose && (has_volume || is_cited && is_numbered)
}

fn is_known(name: &str) -> bool {
    let name = name.trim_end_matches(" preprint");
    known_venues::find(name).is_some()
}

/// Whether a name is a well-known venue's, or has a word that venues have.
pub fn names_venue(name: &str) -> bool {
    let has_word = pattern!(
        r"\b(?:Journal|Proceedings|Proc|Transactions|Letters|Annals|Conference|Symposium|Workshops?)\b"
    );
    let is_ours =
        pattern!(r"(?i)\b(?:club|room|hall|cent(?:er|re)|zoom|our|we|no)\b").is_match(name);
    is_known(name) || has_word.is_match(name) && name.contains(' ') && !is_ours
}

/// A bare acronym is mostly a conference's.
pub fn is_meeting(name: &str) -> bool {
    match known_venues::find(name) {
        Some(known) => known.is_meeting,
        None => pattern!(r"(?i:\b(?:conference|symposium|workshops?|meeting|conf)\b)|^(?:Proc\.? )?[A-Z][\w&/-]*[A-Z]\S*$").is_match(name),
    }
}

fn is_publisher(name: &str) -> bool {
    pattern!(
        r"(?i)\b(?:press|publishers?|publishing|verlag|springer|wiley|elsevier|routledge|reilly)\b"
    )
    .is_match(name)
        && name.split(' ').count() <= 7
}

/// A year that is no page number, or the "'21" that follows an acronym.
fn year_in(numbers: &str) -> Option<i16> {
    if let Some(short) =
        pattern!(r"^(?: ?['’‘] ?| ?)([0-9]{2})(?:[\])]|$|, [a-zA-Z])").captures(numbers)
        && (!numbers.starts_with(' ') || numbers.contains(['\'', '’', '‘']))
    {
        let year: i16 = short[1].parse().ok()?;
        return Some(if year < 50 { 2000 + year } else { 1900 + year });
    }
    // In "12, 2019 (2021)" the first is the article's number.
    if let Some(bracketed) = pattern!(r"\((?:19|20)[0-9]{2}\)").find(numbers) {
        return dates::year_in(bracketed.as_str());
    }
    let without_pages =
        pattern!(r"[0-9]+ ?[-–]+ ?[0-9]+|(?:pp?\.|pages) ?[0-9]+|[0-9]+\([0-9]{1,2}\)")
            .replace_all(numbers, "");
    dates::year_in(&without_pages)
}

fn add_numbers(found: &mut Byline, numbers: &str) {
    let group = |pattern: &regex::Regex| {
        let captures = pattern.captures(numbers)?;
        Some(captures.iter().skip(1).flatten().next()?.as_str().to_owned())
    };
    found.pages =
        group(pattern!(r"(?:pp?\.|pages) ?([0-9]+(?:[-–]+[0-9]+)?)|[,:] ?([0-9]+[-–]+[0-9]+)"));
    found.issue =
        group(pattern!(r"\b[Nn]o\. ?([0-9]+)|[0-9] ?\(([0-9]{1,3})\)|^ [0-9]+\.([0-9]{1,3}) \("));
    found.volume = group(pattern!(
        r"[Vv]ol\.? ?([0-9]+)|([0-9]+) ?\([0-9]{1,3}\)|;([0-9]+):|^[.,]? ([0-9]{1,3})(?:[.,:]| \(|$)"
    ));
}

/// Whether a text has words besides those that go with a volume, a date and pages.
fn has_words(numbers: &str) -> bool {
    for word in numbers.split(|c: char| !c.is_alphabetic()).filter(|word| word.chars().count() > 1)
    {
        let is_usual = is_among(
            word,
            "vol volume no pp pages issue article doi oral spotlight poster best paper ACM IEEE PMLR Springer",
        );
        if !is_usual && dates::month(word).is_none() {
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

#[cfg(test)]
pub mod tests {
    use super::*;

    /// Family names, venue, year, volume, issue and pages.
    pub fn shown(byline: &Byline) -> String {
        let families: Vec<&str> = byline.authors.iter().map(|name| name.family.as_str()).collect();
        let year = byline.year.map(|year| year.to_string());
        let mut parts = vec![families.join(" ") + if byline.et_al { "+" } else { "" }];
        for part in [&byline.venue, &year, &byline.volume, &byline.issue, &byline.pages] {
            parts.push(part.clone().unwrap_or_default());
        }
        parts.join("|").trim_end_matches('|').to_owned()
    }

    #[test]
    fn bylines_as_people_type_them() {
        for (text, expected) in [
            ("(NeurIPS 2020)", "|NeurIPS|2020"),
            ("[OSDI'21]", "|OSDI|2021"),
            ("SEA '19", "|SEA|2019"),
            ("CVPR2021", "|CVPR|2021"),
            ("Marn et al., ICML 2019", "Marn+|ICML|2019"),
            ("(Marn and Luo, 2020)", "Marn Luo||2020"),
            ("by Ida Marn and Wen Luo", "Marn Luo"),
            ("Ida Marn, Wen Luo, Odo Brell", "Marn Luo Brell"),
            ("Ida Marn, Nature 2021", "Marn|Nature|2021"),
            ("Marn, I. (2020). Sea Letters, 3(2), 1-9.", "Marn|Sea Letters|2020|3|2|1-9"),
            ("Phys. Rev. Lett. 116, 1999-2005 (2016)", "|Phys. Rev. Lett|2016|116||1999-2005"),
            ("(2020)", "||2020"),
        ] {
            assert_eq!(shown(&read(text)), expected, "{text}");
        }
    }

    #[test]
    fn other_words_give_nothing() {
        for text in [
            "by Ida Marn",
            "Ida Marn, Wen Luo",
            "Spring 2020",
            "12 March 2020",
            "OpenAI 2020",
            "sections 1-3 only",
            "Journal Club 2020",
            "Deep Learning, Graph Theory, Causal Inference",
            "moved from 2020",
            "Chapter 3, 10-20",
        ] {
            assert_eq!(shown(&read(text)), "", "{text}");
        }
    }
}
