//! The notes on what was passed over, left out or guessed.

use std::collections::BTreeSet;

use super::family::Family;
use super::judge;
use super::verdict::Objection;
use crate::diagnostic::{Diagnostic, Place, counted};
use crate::model::Shape;
use crate::read::input::Options;
use crate::read::schedule::decided::Reason;
use crate::read::schedule::draft::Understood;
use crate::read::schedule::when::dates::Day;

/// `None` where a date or two would never have been taken for a schedule.
pub fn passed_over(family: &Family, objection: Objection) -> Option<Diagnostic> {
    let count = family.drafts().filter(|draft| draft.date.typed.is_some()).count();
    let is_worth_saying = match objection {
        // Under content/, a dated page is a session's note. One that finds no session has its own message.
        Objection::NotNamed
            if family.shape == Shape::Post && family.path.starts_with("content/") =>
        {
            false
        }
        Objection::NotNamed => judge::is_evident(family) || judge::is_announced(family),
        Objection::Numbering => count >= 3 && judge::is_evident(family),
        Objection::BesideSchedule | Objection::Register | Objection::News => true,
        _ => count >= 3 || family.shape == Shape::Table,
    };
    if count == 0 || !is_worth_saying {
        return None;
    }
    let entries =
        counted(count, if family.shape.is_file_each() { "dated file" } else { "dated item" });
    let cause = format!("no session is made of {entries} here: {}", objection.words());
    Some(family.place().says(
        cause,
        "if these are meetings, name their file or folder in `schedules` in site.toml",
    ))
}

/// For posts that joined another schedule's sessions, and were on no page before.
pub fn published_as_notes(taken: &Family, options: &Options) -> Option<Diagnostic> {
    let files = taken.listings.iter().filter(|listing| !options.is_public(&listing.place.file));
    let count = files.count();
    if count == 0 {
        return None;
    }
    let cause =
        format!("the text of {} here is published with the sessions", counted(count, "dated file"));
    Some(taken.place().says(cause, "in site.toml, name them in `schedules` if that is right, or in `exclude` if they are private"))
}

/// For a table that gives no session, and leaves its page all the same.
pub fn withheld_table(table: &Understood) -> Diagnostic {
    let cause = "this table is left off its page, since some of its columns may be private";
    table.place.says(cause, "move those columns to a file that is not published")
}

/// For the first row that has no date, and is no suggestion.
pub fn filled_dates(family: &Family) -> Option<Diagnostic> {
    let line = family.listings.iter().find_map(|table| table.first_filled)?;
    Some(family.place().at_line(line).says(
        "this row and others without a date are read as part of the day above them",
        "if one is a suggestion, write TBD as its date",
    ))
}

/// Names each label whose values are not published, once.
pub fn labels_left_out(listings: &[&Understood], place: &Place) -> Option<Diagnostic> {
    let mut seen = BTreeSet::new();
    let mut labels = Vec::new();
    for label in listings.iter().flat_map(|listing| &listing.left_out) {
        if seen.insert(label) {
            labels.push(format!("`{label}`"));
        }
    }
    if labels.is_empty() {
        return None;
    }
    let cause = format!("what stands under {} is not published", labels.join(", "));
    let remedy =
        "under [columns] in site.toml, map the label to \"show\" to publish it, or to \"ignore\"";
    Some(place.says(cause, remedy))
}

/// For the first date whose year nothing in its own file gave.
pub fn guessed_year(family: &Family, days: &[Day]) -> Option<Diagnostic> {
    for day in days {
        let Day::On(day) = day else { continue };
        let source = match day.because {
            Reason::Weekday => "the day of the week",
            Reason::Prose => "the words around them",
            Reason::OtherFiles => "the site's other files",
            _ => continue,
        };
        let cause =
            format!("these dates have no year; judging by {source}, the first is {}", day.value);
        return Some(
            family
                .place()
                .says(cause, "put the year in a heading above them, or in the file's name"),
        );
    }
    None
}
