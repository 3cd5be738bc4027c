//! Who presents and who hosts, with their affiliations and home pages.

use super::asides;
use super::facts::Facts;
use crate::ident::{SitePath, links};
use crate::model::Agenda;
use crate::phrase::name_likeness::{self, Likeness};
use crate::phrase::{common_words, east_asian, presenters, status, times};
use crate::read::meaning::Meaning;
use crate::read::schedule::meanings::{link_words, words};
use crate::read::schedule::syntax::cell::Cell;
use crate::text::{
    extend_unique, extension, fold, is_among, is_shouted, listed, pattern, vocabulary,
};

/// Fills in an agenda's people. Returns the labelled links that stand beside them: "Ida [slides]".
pub fn add(agenda: &mut Agenda, facts: &Facts) -> Cell {
    let mut labelled_links = Cell::default();
    let has_speaker = facts.of(&[Meaning::Presenter]).any(|fact| {
        !is_of_chair(&fact.label) && !presenters::split(&fact.value.lines()).is_empty()
    });
    for fact in facts.of(&[Meaning::Presenter, Meaning::Host]) {
        let (words, links) = link_words::part_from_labels(&fact.value);
        labelled_links.append(&links);
        // "[Ida Marn](talks/tides.pptx)"
        for (name, address) in fact.value.links().filter(|(name, _)| !link_words::is_label(name)) {
            if links::is_file_of_slides(address) && !name.is_empty() {
                labelled_links.append(&Cell::linked("slides", address));
            }
        }
        let mut words = without_host(&words, agenda);
        // "**Ida Marn** *Sea University*"
        if let [_, place] = &fact.value.emphasised[..]
            && presenters::is_affiliation(place)
            && !words.contains('(')
        {
            words = words.replace(place, &format!("({place})"));
        }
        let mut names = names_alone(presenters::split(&words), agenda);
        // On some days, a group watches a "Video".
        names.retain(|name| !words::RECORDING.has(&fold::words(name)));
        if fact.meaning == Meaning::Host || has_speaker && is_of_chair(&fact.label) {
            extend_unique(&mut agenda.hosts, names);
        } else if !names.is_empty() {
            add_asides(agenda, &words);
            add_home_pages(agenda, &fact.value, &names);
            extend_unique(&mut agenda.presenters, names);
        }
    }
    if agenda.presenters.is_empty() {
        for fact in facts.of(&[Meaning::Notes, Meaning::Unknown]) {
            // Any other unknown column may tell of a private plan.
            if fact.meaning == Meaning::Notes || is_among(&fact.label, "format type kind") {
                extend_unique(&mut agenda.presenters, credited(&fact.value.text()));
            }
        }
    }
    for text in facts.texts(&[Meaning::Affiliation]).filter(|text| !status::is_placeholder(text)) {
        extend_unique(&mut agenda.affiliations, [text]);
    }
    let names = agenda.presenters.clone();
    for fact in facts.of(&[Meaning::HomePage]) {
        add_home_pages(agenda, &fact.value, &names);
    }
    labelled_links
}

/// What a list says of a full name is a remark: "Ida Marn on behalf of the lab", "Ida Marn, 2nd year".
fn names_alone(items: Vec<String>, agenda: &mut Agenda) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for item in items {
        let follows_name =
            names.last().is_some_and(|name| name_likeness::of_presenters(name) == Likeness::Likely);
        let first_word = item.split_once(' ').unwrap_or_default().0;
        if follows_name
            && (first_word.contains(char::is_numeric)
                || is_shouted(first_word) && item.contains(char::is_numeric))
        {
            extend_unique(&mut agenda.remarks, [item]);
        } else if follows_name && is_field_or_degree(&item) {
            extend_unique(&mut agenda.affiliations, [item]);
        } else if let Some((name, rest)) = name_likeness::leading_name(&item)
            && !may_be_more_names(rest)
        {
            names.push(name.to_owned());
            extend_unique(&mut agenda.remarks, [rest.to_owned()]);
        } else {
            names.push(item);
        }
    }
    names
}

/// "Data Science" or "MS", which would be a person only with a name in it.
fn is_field_or_degree(item: &str) -> bool {
    matches!(item, "MS" | "MA" | "MPH" | "BS" | "BSc")
        || item.contains(' ') && item.split(' ').all(is_of_no_one)
}

/// Whether a word is an everyday one, and neither a given name nor one such as "team".
fn is_of_no_one(word: &str) -> bool {
    let folded = fold::words(word);
    (name_likeness::is_ordinary(&folded) || word == "AI")
        && !common_words::is_given_name(word)
        && !listed!("people.in_general").has(&folded)
}

/// In an entry that has no subject, everyday words in the presenter's place say what the meeting is: "Game night".
pub fn take_event_as_title(agenda: &mut Agenda) {
    let [only] = &agenda.presenters[..] else { return };
    let Some((before, last)) = only.rsplit_once(' ') else { return };
    let is_plain = |word: &str| {
        is_of_no_one(word)
            || word.starts_with(char::is_lowercase) && !common_words::is_given_name(word)
    };
    if agenda.title.is_empty() && is_of_no_one(last) && before.split(' ').all(is_plain) {
        agenda.title = agenda.presenters.remove(0);
    }
}

/// One or two small words, and then only capitals: "op den Kamp", or "e Wen Luo".
fn may_be_more_names(rest: &str) -> bool {
    let words: Vec<&str> = rest.split(' ').collect();
    let small = words.iter().take_while(|word| word.starts_with(char::is_lowercase)).count();
    (1..=2).contains(&small)
        && small < words.len()
        && name_likeness::of_name(&words[small..].join(" ")) != Likeness::No
}

/// The names in a note that opens with "Discussion led by Ida Marn."
fn credited(note: &str) -> Vec<String> {
    let credit = pattern!(r"^(?i:(?:(?:discussion )?led|presented|talk) by|speaker:|presenter:) ");
    let Some(credit) = credit.find(note) else { return Vec::new() };
    let rest = presenters::without_honorific(&note[credit.end()..]);
    // The stop of an initial ends no sentence.
    let end = pattern!(r"[^ .]{2}[.;] ").find(rest).map_or(rest.len(), |stop| stop.end() - 2);
    if name_likeness::of_presenters(&rest[..end]) == Likeness::No {
        return Vec::new();
    }
    presenters::split(&rest[..end])
}

/// Whether a label heads what a speaker says of themselves, or their picture.
pub fn is_bio(label: &str) -> bool {
    listed!("label.bio").has(&vocabulary::folded(label))
}

pub fn is_photo(label: &str) -> bool {
    listed!("label.photo").has(&vocabulary::folded(label))
}

/// Whether a value is the path of a picture.
pub fn is_picture(value: &Cell) -> bool {
    is_among(extension(&value.text()), "png jpg jpeg webp")
}

/// Takes those from the labels that have no other meaning. `file` holds the entry.
pub fn add_portrait(agenda: &mut Agenda, facts: &Facts, file: &SitePath) {
    for fact in facts.of(&[Meaning::Unknown]) {
        let text = fact.value.text();
        if is_bio(&fact.label) && !status::is_placeholder(&text) {
            agenda.bio = fact.value.with_addresses();
        } else if is_photo(&fact.label) && is_picture(&fact.value) {
            agenda.photo = file.linked(&text);
        }
    }
}

/// Adds what stands in brackets beside the names.
fn add_asides(agenda: &mut Agenda, words: &str) {
    for aside in presenters::affiliations(words) {
        // "Wenhua Wang (王文华)" has the name twice.
        let is_name =
            east_asian::is_usual_name(&aside) && words.starts_with(|first: char| first.is_ascii());
        if is_about_talk(&aside) {
            extend_unique(&mut agenda.remarks, [aside]);
        } else if !is_name {
            extend_unique(&mut agenda.affiliations, [aside]);
        }
    }
}

/// "(tentative)", "(Invited Talk)" or "(3pm)", but not "(she/her)" or "(Online University)".
fn is_about_talk(aside: &str) -> bool {
    let words = fold::words(aside);
    let is_notice = asides::MANNER.has(&words)
        || listed!("remarks.on_talk").closes(&words)
        || times::find(aside).is_some();
    aside.starts_with(char::is_lowercase) && !aside.contains('/')
        || is_notice && !presenters::names_institution(aside)
}

/// Takes the host out of "Ida Marn, hosted by Wen Luo" or "Ida Marn (host: Wen Luo)".
fn without_host(words: &str, agenda: &mut Agenda) -> String {
    let host =
        pattern!(r"(?i)[,;(] ?(?:(?:hosted|chaired|invited) by|host:|chair:) *([^(),;]+)\)?");
    for found in host.captures_iter(words) {
        extend_unique(&mut agenda.hosts, presenters::split(&found[1]));
    }
    host.replace_all(words, "").into_owned()
}

/// Beside a speaker, these only run the meeting.
pub fn is_of_chair(label: &str) -> bool {
    listed!("label.chair").is_in(&fold::words(label))
}

/// A link on a name is that person's, and a bare one is if there is only one name.
fn add_home_pages(agenda: &mut Agenda, cell: &Cell, names: &[String]) {
    for (words, address) in cell.links() {
        let Some(url) = links::web(address) else { continue };
        if link_words::is_paper("", &url) || link_words::material("", &url).is_some() {
            continue;
        }
        let linked = if words.is_empty() { names.to_vec() } else { presenters::split(words) };
        if let [name] = &linked[..]
            && names.contains(name)
        {
            agenda.home_pages.push((name.clone(), url));
        }
    }
}
