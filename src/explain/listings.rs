//! Tells how a listing or a calendar was read, and what became of each entry.

use rustc_hash::FxHashSet;

use super::dossier::Dossier;
use super::lines::Report;
use super::{summary, words};
use crate::diagnostic::counted;
use crate::model::{SessionId, Status};
use crate::phrase::dates::Order;
use crate::pipeline::Run;
use crate::read::schedule::decided::{Decided, Reason};
use crate::read::schedule::listing::Purpose;
use crate::read::schedule::select::account::{Account, EntryAccount};
use crate::read::schedule::select::verdict::Objection;
use crate::read::schedule::when::dates::Day;

/// How many of the places that describe one session are shown.
const MOST_PLACES: usize = 5;

/// Whether a listing was taken and why; if so, also its labels, dates and entries.
pub fn listing(run: &Run, account: &Account, dossier: &Dossier, report: &mut Report) {
    let line = account.place.line;
    let shape = words::shape(account.shape);
    let file = words::quoted(&account.place.file);
    match account.verdict {
        Err(doubt) => {
            report.line(
                1,
                format!("Line {line}: {shape}, whose entries are not used: {}.", doubt.words()),
            );
            if matches!(doubt, Objection::Converted | Objection::Dropped) {
                return;
            }
            if dossier.has_taken_listing {
                report.line(2, "To read them, give `paperclub correct` one of them.");
            } else {
                report.line(2, format!("To read them, add {file} to `schedules`."));
            }
            return;
        }
        Ok(_) if account.purpose == Purpose::Suggestions => {
            report.line(
                1,
                format!("Line {line}: {shape}, read as suggestions: it has papers and no dates."),
            );
        }
        Ok(ground) => {
            report.line(
                1,
                format!("Line {line}: {shape}, read as the schedule: {}.", ground.words()),
            );
            report.line(2, format!("To ignore it, set `schedules` without {file}."));
        }
    }
    labels(account, report);
    dates(run, account, report);
    // The reasons are given again only where they change.
    let mut last_reasons = String::new();
    for entry in &account.entries {
        report.line(2, format!("Line {}: {}", entry.line, fate(run, entry, dossier)));
        let reasons = words::roles(entry);
        let is_held = dossier
            .sessions
            .get(&entry.line)
            .is_some_and(|ids| run.site.catalog[ids[0]].status != Status::Break);
        if is_held && !reasons.is_empty() && reasons != last_reasons {
            report.line(3, &reasons);
            last_reasons = reasons;
        }
    }
}

/// What each label was taken to mean.
fn labels(account: &Account, report: &mut Report) {
    for (label, meaning) in &account.labels {
        let key = words::quoted(label);
        let is_left_out = words::is_left_out(meaning.value);
        let text = match meaning.because {
            Reason::Setting if is_left_out => "not published, as [columns] says".to_owned(),
            Reason::Setting => format!("{}, as [columns] says", words::column(meaning.value)),
            Reason::Default => {
                format!("not known, so not published. To publish: {key} = \"show\" under [columns]")
            }
            _ if is_left_out => {
                format!(
                    "not published, since it is private or a session has no use for it. To publish: {key} = \"show\" under [columns]"
                )
            }
            Reason::Neighbour => {
                format!("{}, going by the other labels", words::column(meaning.value))
            }
            _ => words::column(meaning.value).to_owned(),
        };
        report.line(2, format!("Label {key}: {text}"));
    }
}

/// Where years, the order of day and month, and the zone came from.
fn dates(run: &Run, account: &Account, report: &mut Report) {
    let sources = sources_of_years(account);
    if sources.is_empty() {
        return;
    }
    report.line(2, format!("Years: from {}", sources.join("; from ")));
    if let Some(order) = account.order {
        report.line(2, order_line(order));
    }
    report.line(2, zone_line(run, account));
}

/// Each once, in the order of the entries.
fn sources_of_years(account: &Account) -> Vec<String> {
    let mut sources = Vec::new();
    let mut seen = FxHashSet::default();
    for entry in &account.entries {
        if let Day::On(day) = &entry.day {
            let source = words::year(day.because, &entry.term);
            if seen.insert(source.clone()) {
                sources.push(source);
            }
        }
    }
    sources
}

/// Whether the day or the month comes first, why, and how to change it where a setting can.
fn order_line(order: Decided<Order>) -> String {
    let (first, other) = match order.value {
        Order::Dmy => ("day", "mdy"),
        Order::Mdy => ("month", "dmy"),
    };
    let change = if matches!(order.because, Reason::Content | Reason::Label) {
        String::new()
    } else {
        format!(". To change: date_order = \"{other}\"")
    };
    format!("Order: the {first} comes first, {}{change}", words::order(order.because))
}

/// How many times name their own zone, and which zone the others are in.
fn zone_line(run: &Run, account: &Account) -> String {
    let named = account.entries.iter().filter(|entry| entry.has_zone).count();
    let zone = run.site.config.zone();
    let own = if named > 0 {
        format!("as written beside {}; else ", counted(named, "time"))
    } else {
        String::new()
    };
    match zone.iana_name() {
        Some(name) => format!("Zone: {own}the site's, {name}"),
        None => format!("Zone: {own}none, so times are shown as typed"),
    }
}

/// What became of an entry.
fn fate(run: &Run, entry: &EntryAccount, dossier: &Dossier) -> String {
    match (&entry.day, dossier.sessions.get(&entry.line)) {
        (Day::Undated, _) => "no date, so a suggestion if it names a paper or a title".to_owned(),
        (Day::On(_), Some(ids)) if entry.is_stated => sessions(run, ids),
        (Day::On(_), Some(ids)) => {
            format!("{}; the post's own date is used, since it names no other", sessions(run, ids))
        }
        _ => "left out, since its date cannot be read".to_owned(),
    }
}

/// The sessions that each event of a calendar gave.
pub fn calendar(run: &Run, dossier: &Dossier, report: &mut Report) {
    report.line(1, "A calendar, by its content. Times that name no zone are in the site's.");
    for (line, ids) in &dossier.sessions {
        report.line(2, format!("Line {line}: {}", sessions(run, ids)));
    }
}

/// A series by its first and last day, or one session in full. `ids` is not empty.
fn sessions(run: &Run, ids: &[SessionId]) -> String {
    let catalog = &run.site.catalog;
    if let [first, .., last] = ids
        && first != last
    {
        return format!(
            "{}, from {} to {}",
            counted(ids.len(), "session"),
            catalog[*first].date,
            catalog[*last].date
        );
    }
    let session = &catalog[ids[0]];
    let mut text = summary::session(catalog, session);
    if session.places.len() > 1 {
        let places: Vec<String> =
            session.places.iter().take(MOST_PLACES).map(ToString::to_string).collect();
        text += &format!("; one session of {}", places.join(", "));
    }
    text
}
