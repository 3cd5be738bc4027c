//! Tells the papers that a group reads from other papers without dates, such as a lab's own.

use super::verdict::Objection;
use crate::diagnostic::{Diagnostic, Place};
use crate::read::input::Options;
use crate::read::meaning::Meaning;
use crate::read::schedule::draft::{Draft, Understood};
use crate::read::schedule::listing::Purpose;
use crate::read::schedule::meanings::words;
use crate::text::{is_among, listed, starts_with_any_case, stem, vocabulary};

/// Whether a listing is called "References", "Citing this work" or the like.
pub fn is_cited(listing: &Understood) -> bool {
    let mut names =
        listing.headings.iter().map(String::as_str).take(1).chain([&*listing.place.file]);
    names.any(|name| listed!("lists.cited").opens(&vocabulary::folded(name)))
}

/// Whether a listing without dates holds a lab's own papers. The nearest name that says anything decides.
pub fn is_own_work(listing: &Understood, options: &Options) -> bool {
    let file = &listing.place.file;
    let stem = stem(file);
    let mut names: Vec<&str> = listing.headings.iter().map(String::as_str).collect();
    names.push(&listing.page_title);
    names.extend(stem.rsplit('/'));
    for name in names {
        let words = vocabulary::folded(name);
        if listed!("lists.to_read").is_in(&words) {
            return false;
        }
        if listed!("lists.written").is_in(&words) {
            return true;
        }
    }
    // A lab's old site cites its work on its pages "Research" and "People" too.
    let mut names = stem.rsplit('/').map(vocabulary::folded);
    let page = names.find(|name| !is_among(name, "index readme")).unwrap_or_default();
    !options.is_own(file) && listed!("lists.of_a_lab").has(&page)
}

/// Why a table of papers without dates holds no suggestions.
pub fn objection(table: &Understood, options: &Options) -> Option<Objection> {
    let is_ballot = [Meaning::Proposer, Meaning::Votes].iter().any(|has| table.has_meaning(*has));
    if table.purpose != Purpose::Suggestions || table.is_named || is_ballot {
        return None;
    }
    if is_own_work(table, options) {
        return Some(Objection::OwnWork);
    }
    let file = &table.place.file;
    let names = format!("{file} {}", table.headings.join(" "));
    let is_form = table.labels.iter().any(|(_, label)| matches!(label.value, Meaning::Form(_)));
    if options.is_own(file) || is_form || words::SUGGESTED.is_in(&vocabulary::folded(&names)) {
        None
    } else if lists_meetings(table) {
        Some(Objection::Undated)
    } else if !options.is_public(file) && !is_named_like_list(&names) {
        Some(Objection::InNotes)
    } else {
        None
    }
}

/// Whether a table gives weeks, or presenters with their hours or their slides.
fn lists_meetings(table: &Understood) -> bool {
    // "No." numbers papers too.
    let counts_meetings = |label: &str| words::COUNTER.has(label) && !is_among(label, "no nr");
    table.labels.iter().any(|(label, _)| counts_meetings(&vocabulary::folded(label)))
        || table.drafts.iter().any(Draft::has_presenter)
            && (table.has_meaning(Meaning::Time) || table.has_meaning(Meaning::Slides))
}

/// "papers.md", "Further reading"
pub fn is_named_like_list(name: &str) -> bool {
    listed!("schedule.reading_lists").is_inside(&name.to_lowercase())
        || starts_with_any_case(name, "index.")
}

/// For the first listing of a file that has this objection.
pub fn note(place: &Place, objection: Objection) -> Diagnostic {
    match objection {
        Objection::Undated => place.says(
            "this table looks like a list of meetings, but has no dates, so it gives no sessions",
            "add a Date column; if its rows are suggestions, put the heading \"Suggestions\" directly above it",
        ),
        _ => place.says(
            format!("these papers are not added to the site, since {}", objection.words()),
            "if your group reads them, move them to a file in content/lists/",
        ),
    }
}
