//! Tells whether a text lists people, and reads their names.

use crate::phrase::names::{self, Name};
use crate::phrase::{dates, name_likeness, presenters};
use crate::text::pattern;

/// The people that a text lists, and whether it ends in "et al.". `None` unless it is such a list.
pub fn authors(text: &str) -> Option<(Vec<Name>, bool)> {
    let text = text.trim_matches([' ', ',', ';', ':', '(', '*', '_']);
    // " et al." at the end, or the ", … &" by which a long list skips names.
    let others = pattern!(r",? (?:et\.? al\.?|and others|u\. ?a\.)$|,? (?:\.\.\.|…)(?: &)?");
    let listed = others.replace(text, ",");
    // The stop of "Wen Luo." goes, and that of "Luo, W." stays.
    let listed = pattern!(r"(\p{Ll})\.$").replace(listed.trim_end_matches(','), "$1");
    let (names, has_others) = names::parse_typed_list(&without_affiliations(&listed));
    if names.is_empty() || !names.iter().all(has_shape_of_name) {
        return None;
    }
    let et_al = has_others || others.is_match(text);
    let likely = names.iter().filter(|name| is_likely(name)).count();
    let are_two_thirds_likely = 3 * likely >= 2 * names.len();
    if are_two_thirds_likely || et_al && names.len() == 1 { Some((names, et_al)) } else { None }
}

/// "Ida Marn and Wen Luo, Sea University; Odo Brell, NIOZ" as its names.
fn without_affiliations(text: &str) -> String {
    let mut teams = Vec::new();
    for team in text.split("; ") {
        let parts: Vec<&str> = team.split(", ").collect();
        match first_affiliation(&parts, team.contains(" and ")) {
            Some(end) => {
                teams.push(parts[..end].join("; ").replace(" and ", "; ").replace(";;", ";"))
            }
            None => teams.push(team.to_owned()),
        }
    }
    teams.join("; ")
}

/// The index of the first part that is an affiliation and follows a whole name.
fn first_affiliation(parts: &[&str], list_has_and: bool) -> Option<usize> {
    for at in 1..parts.len() {
        let part = parts[at];
        let follows_name = parts[at - 1].contains(' ');
        if !follows_name || part.len() <= 3 {
            continue;
        }
        // "NIOZ Texel". In a list without "and", that may be a name such as "BRELL Odo".
        let has_acronym = list_has_and && pattern!(r"^\p{Lu}{3,5} \p{Lu}\p{Ll}").is_match(part);
        if has_acronym || presenters::is_affiliation(part) {
            return Some(at);
        }
    }
    None
}

/// At most five words, each with a capital unless it is a particle, and no digits.
fn has_shape_of_name(name: &Name) -> bool {
    let shown = name.display();
    let words: Vec<&str> = shown.split(' ').collect();
    let has_signs = shown.contains(|c: char| c.is_ascii_digit() || "@/:=+()[]\"?!".contains(c));
    words.len() <= 5 && !has_signs && (name.is_group || words.into_iter().all(could_be_in_name))
}

/// "Marn", "van" or "d'Orlo".
fn could_be_in_name(word: &str) -> bool {
    !word.starts_with(char::is_lowercase)
        || name_likeness::is_particle(word)
        || word.contains(['\'', '’'])
}

/// Whether a name has initials, or has the look of a name and is no month.
fn is_likely(name: &Name) -> bool {
    let has_initials = name.given.split(' ').any(names::is_initials);
    let is_month =
        name.given.is_empty() && name.family.len() > 3 && dates::month(&name.family).is_some();
    let looks_so = name_likeness::of_name(&name.display()) != name_likeness::Likeness::No;
    has_initials && name.family.contains(char::is_lowercase) || looks_so && !is_month
}
