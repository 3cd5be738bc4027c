//! The names in a Presenter cell or a Speaker line, without titles and affiliations.

use regex::Regex;

use super::{dates, status};
use crate::privacy;
use crate::text::vocabulary::Vocabulary;
use crate::text::{fold, is_among, is_shouted, listed, pattern, squeeze};

/// Verbs that stand between a presenter and a title.
pub static PRESENTING: Vocabulary = Vocabulary::new("schedule.presenting");

/// What a presenter is called: "speaker", "leader".
pub static PRESENTER: Vocabulary = Vocabulary::new("schedule.presenter");

/// Whether a word in lower case may tie a name to its talk, as each of "will give a talk on" does.
pub fn is_linking(word: &str) -> bool {
    PRESENTING.has(word) || PRESENTER.has(word) || listed!("people.linking").has(word)
}

/// The names in "Ida Marn (Northfield), Wen & Odo".
pub fn split(text: &str) -> Vec<String> {
    let text = without_asides(text);
    if status::is_placeholder(&text) {
        return Vec::new();
    }
    // A phone number is part of no name.
    let text = pattern!(r"\+?[0-9][0-9 -]{6,}").replace_all(&text, "");
    // The comma of "Odo Brell, Jr" parts no names.
    let text = pattern!(r",\s*(Jr|Sr)\b").replace_all(&text, " $1");
    // French "et", which "et al" is not; and a role before a name, as in "Lightning talk：Ida".
    let text = pattern!(r" et (\p{Lu})").replace_all(&text, " & $1");
    let text = pattern!(r"(?m)^[^：\n]*：|^(?:\w+ ){1,2}[Ll]ed by ").replace_all(&text, "");
    let mut names = Vec::new();
    for list in pattern!(r"[;\n]|\s(?:[&+·•]|and|und|with|w/)\s").split(&text) {
        // "Ida Marn · 12 January 2027"
        if !names.is_empty() && dates::find(list).is_some_and(|date| date.rest.trim().is_empty()) {
            continue;
        }
        let list = &with_dash(list);
        // Below a name, "Institute of Physics" is its affiliation.
        let first = list.split(',').next().unwrap_or_default();
        let is_place = is_affiliation(first) && (first.contains(' ') || names_institution(first));
        if names.is_empty() || !is_place || affiliation_mark().is_match(first) {
            add_names(&mut names, list);
        }
    }
    names
}

/// Without addresses, and without what stands in brackets.
fn without_asides(text: &str) -> String {
    let aside = pattern!(r"\([^()]*\)|\[[^\[\]]*\]|<[^<>]*>|https?://\S+|（[^（）]*）");
    let mut text = privacy::without_emails(text);
    // Twice, for Indico's "(CERN (CH))".
    for _ in 0..2 {
        text = aside.replace_all(&text, " ").into_owned();
    }
    // In "Ida Marn (starts at 15", the bracket closes after the cut.
    text = pattern!(r"(?m)(\S) \([^,;\n]*$").replace_all(&text, "$1").into_owned();
    // The bracket of "(lead: Ida Marn)" opened before the label.
    text.replace([')', '）'], " ")
}

/// The dash or "@" before an affiliation: "Wen Luo - Deep Seas".
fn affiliation_mark() -> &'static Regex {
    pattern!(r"\s[-–—@]\s")
}

/// "Wen Luo from Deep Seas" and "Wen Luo / Sea University" as "Wen Luo - Sea University".
fn with_dash(list: &str) -> String {
    for joint in [" from ", " -- ", " --- ", " at ", " / ", " | ", " of ", ". "] {
        if let Some((name, rest)) = list.split_once(joint)
            && !is_affiliation(name)
            && (joint == " from " || names_institution(rest) || joint == ". " && rest.contains(char::is_numeric))
            // "Dr. Wen Luo, Sea University"
            && (joint != ". " || pattern!(r"\w \p{Lu}\p{Ll}{2,}$").is_match(without_honorific(name)))
        {
            return format!("{name} - {rest}");
        }
    }
    list.to_owned()
}

/// Adds the names that a list such as "Ida Marn, Wen/Odo, Sea University" starts with.
fn add_names(names: &mut Vec<String>, list: &str) {
    let list = status::without_cancellation(list);
    let list = affiliation_mark().split(&list).next().unwrap_or_default();
    // The polite endings of Japanese and Korean, the ends of a sentence, and that of "Ida's talk".
    let trimmings = pattern!(r"\s*(?:さん|님)$|^and |(\p{L}\p{Ll}{2})\.$|['’]s$");
    for (at, item) in list.split([',', '、', '，']).enumerate() {
        let item = squeeze(item);
        let is_surely_name = at == 0 && !list.contains("niversit");
        // What follows a title or an affiliation is more of the same.
        if !is_surely_name && is_affiliation(&item) {
            break;
        }
        // The stroke of "N/A" parts no names.
        if status::is_placeholder(&item) {
            continue;
        }
        for part in item.split(['/', '&', '+']) {
            let name = without_linking_words(without_ornaments(part));
            let name = trimmings.replace_all(&name, "$1").into_owned();
            if !names_nobody(&name) {
                names.push(name);
            }
        }
    }
}

/// Without quotes around it, a stray bracket, a footnote's star or an emoji.
fn without_ornaments(name: &str) -> &str {
    let name = name.trim_matches(|c: char| {
        " *!†[]{}<>-–—".contains(c) || c > '\u{2600}' && !c.is_alphabetic()
    });
    // The italics of "_Speaker: Ida Marn_" opened before the label. A user's name may end so.
    let name = if name.contains(' ') { name.trim_end_matches('_') } else { name };
    let unquoted = name.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    unquoted.filter(|inner| !inner.contains('"')).unwrap_or(name)
}

/// "Discussion led by Ida Marn" and "Ida Marn will present" as "Ida Marn".
fn without_linking_words(text: &str) -> String {
    let words: Vec<&str> = text.split_whitespace().collect();
    let mut start = 0;
    for (at, word) in words.iter().enumerate() {
        if !is_linking(&fold::words(word)) {
            break;
        }
        if may_precede_name(word) {
            start = at + 1;
        }
    }
    let mut end = words.len();
    for at in (start..words.len()).rev() {
        if !is_linking(&fold::words(words[at])) {
            break;
        }
        if may_follow_name(words[at]) {
            end = at;
        }
    }
    let name = &words[start..end];
    let is_signed = start > 0 && words[start - 1] == "by" && name.len() == 1;
    let is_name = is_signed || !name.is_empty() && !name[0].starts_with(char::is_lowercase);
    if is_name { name.join(" ") } else { words.join(" ") }
}

/// "Guest of Ida Marn" and "Will Marn" keep their first words.
fn may_precede_name(word: &str) -> bool {
    word.ends_with(':') || PRESENTER.has(word) || matches!(word, "by" | "to" | "own" | "student")
}

/// "Wen An" and "Ida Will" keep their last words.
fn may_follow_name(word: &str) -> bool {
    PRESENTING.has(word) || matches!(word, "Presenting" | "for" | "to" | "is")
}

/// "TBD", "no meeting", "everyone" and the like.
fn names_nobody(text: &str) -> bool {
    status::is_placeholder(text)
        || is_among(text, "yes no presenter speaker we they")
        || status::says_no_meeting(text)
        || status::says_cancelled(text)
        || text.to_lowercase().starts_with("everyone")
}

/// What stands with the names: "Northfield" in "Ida Marn (Northfield)" or "Ida Marn, Northfield University".
pub fn affiliations(text: &str) -> Vec<String> {
    let text = privacy::without_emails(text);
    // "(Northfield)", "(Lab (North))" or the same in full-width brackets
    let brackets = pattern!(r"\(((?:[^()]|\([^()]*\))*)\)|（([^（）]*)）");
    let mut found = Vec::new();
    for pair in brackets.captures_iter(&text) {
        let Some(inner) = pair.get(1).or(pair.get(2)) else { continue };
        if !is_nickname(inner.as_str(), &text[pair.get_match().end()..]) {
            found.push(squeeze(inner.as_str()));
        }
    }
    for list in pattern!(r"[;\n]|\s(?:[&+]|with|w/)\s").split(&brackets.replace_all(&text, " ")) {
        let list = &with_dash(list);
        if let Some(dash) = affiliation_mark().find(list) {
            found.push(squeeze(&list[dash.end()..]));
            continue;
        }
        let items: Vec<&str> = list.split([',', '、', '，']).map(str::trim).collect();
        if let Some(first) = (1..items.len()).find(|at| is_affiliation(items[*at])) {
            found.push(items[first..].join(", "));
        }
    }
    found.retain(|words| {
        let says_nothing = is_degree(words) || status::is_placeholder(words);
        words.contains(char::is_alphabetic) && !status::says_it_is_off(words) && !says_nothing
    });
    found
}

/// Whether the word in brackets stands inside a name, as in "Wen (Wendy) Luo".
fn is_nickname(word: &str, after: &str) -> bool {
    let next =
        after.trim_start_matches(' ').split([',', ';', '\n', '(']).next().unwrap_or_default();
    let is_family_name = next.starts_with(char::is_uppercase) && !next.trim().contains(' ');
    is_family_name && !word.contains(' ') && !is_affiliation(word)
}

fn is_degree(item: &str) -> bool {
    matches!(fold::words(item).as_str(), "phd" | "ph d" | "md" | "msc" | "m sc" | "et al")
}

/// "Dr. Ida Marn" as "Ida Marn".
pub fn without_honorific(name: &str) -> &str {
    let honorifics = pattern!(
        r"^(?:(?i:(?:assoc|asst|ass|prof|dr|dra|drs|mgr|dipl|inż|mr|mrs|ms|mx|ing|rer|nat|med)\.[- ]*)|(?:Associate|Assistant|Professor|Prof|Doctor|Dr|Mr|Mrs|Ms|PD) +)+"
    );
    match honorifics.find(name) {
        Some(found) if found.end() < name.len() => &name[found.end()..],
        _ => name,
    }
}

/// Whether an item of a list is an institution, a post or a degree: "Sea University", "NIOZ", "PhD".
pub fn is_affiliation(item: &str) -> bool {
    let is_acronym =
        is_shouted(item) && (3..=5).contains(&item.len()) && !item.contains([' ', '.']);
    is_degree(item) || names_institution(item) || is_acronym && !status::is_placeholder(item)
}

/// Whether words are sure to be an institution or a post in one, and no name and no initials.
pub fn names_institution(item: &str) -> bool {
    let words = fold::words(item);
    // "TU Delft", but not "Tu Minh".
    let opens_with_acronym = item.split_whitespace().next().is_some_and(is_shouted)
        && words.len() > 2
        && listed!("people.institution_acronyms").opens(&words);
    opens_with_acronym
        || listed!("people.institutions").is_in(&words)
        || listed!("people.institution_stems").is_inside(&words)
}

/// Whether two names are equal, or one is the other's first name alone, or has its initial.
pub fn could_be(a: &str, b: &str) -> bool {
    let a = fold::words(without_honorific(a));
    let b = fold::words(without_honorific(b));
    a == b
        || a.split(' ').next() == Some(&b)
        || b.split(' ').next() == Some(&a)
        || is_initial_of(&a, &b)
        || is_initial_of(&b, &a)
}

/// Also "Ida Marn" and "Ida Marn Sorn" or "Ida G. Marn", and names in two scripts. It takes more
/// than their names to show that those are one person.
pub fn is_nearly(a: &str, b: &str) -> bool {
    let names = [a, b].map(|name| fold::words(without_honorific(name)));
    let [one, other] = [0, 1].map(|at| names[at].split(' ').collect::<Vec<_>>());
    let is_latin = |name: &str| name.contains(|c: char| c.is_ascii_alphabetic());
    could_be(a, b)
        || one.starts_with(&other)
        || other.starts_with(&one)
        || (one.first(), one.last()) == (other.first(), other.last())
        || is_latin(a) != is_latin(b)
}

/// "w luo" for "wen luo".
fn is_initial_of(short: &str, long: &str) -> bool {
    let Some((initial, family)) = short.split_once(' ') else { return false };
    let Some((given, rest)) = long.split_once(' ') else { return false };
    initial.chars().count() == 1 && given.starts_with(initial) && family == rest
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_names_are_left() {
        for text in [
            "Ida Marn (Lab (North, CH)), Wen Luo (South)",
            "Ida Marn, Assistant Professor, Physics; Wen Luo, Sea A&M University",
            "Ida Marn, NIT w/ Wen Luo - Deep Seas",
            "Discussion led by Ida Marn and Wen Luo will present",
            "Thanks to Ida Marn for volunteering! / Wen Luo Presenting",
            "Ida Marn, software engineer; Wen Luo of Sea University",
            "Visiting professor: Ida Marn 🎉 & Wen Luo*",
            "\"Ida Marn\" and Wen Luo's talk",
            "Ida Marn. Sea lab; Wen Luo -- Sea Research",
            "Ida Marn (starts at 15\nWen Luo",
            "Ida Marn <ida@lab.example>/Wen Luo, TBD",
        ] {
            assert_eq!(super::split(text), ["Ida Marn", "Wen Luo"], "{text}");
        }
    }

    #[test]
    fn a_name_keeps_a_part_that_is_also_a_small_word() {
        for name in [
            "Will Marn",
            "Wen An",
            "An Luo",
            "To Minh",
            "Ji an",
            "von Marn",
            "Guest of Ida Marn",
            "Ida Will",
            "Dr. Ida Marn",
            "the whole group",
        ] {
            assert_eq!(super::split(name), [name]);
        }
    }
}
