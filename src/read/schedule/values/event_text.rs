//! Hands the text of a calendar's event to the interpreter, line by line.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use jiff::tz::TimeZone;

use super::facts::Facts;
use super::labelled_lines::{self, Labelled, Standing};
use super::{agenda, speakers, titles};
use crate::diagnostic::Place;
use crate::ident::{links, paper_links};
use crate::model::{Agenda, Meeting, Work};
use crate::phrase::name_likeness::{self, Likeness};
use crate::phrase::presenters;
use crate::privacy::asides;
use crate::read::input::Options;
use crate::read::meaning::Meaning;
use crate::read::schedule::grid::roles::{self, PRESENTER, TITLE};
use crate::read::schedule::grid::{marking, stencils};
use crate::read::schedule::listing::{Around, Entry, Field, Label, Line, LineKind, Strip};
use crate::read::schedule::syntax::cell::Cell;
use crate::text::tally::FEW;
use crate::text::{pattern, squeeze};

/// The presenters, papers, slides and recordings that the text names. An event has its own
/// title, time and room, and its text is shown whole, so nothing else is taken from it.
pub fn read(text: &str, place: &Place, options: &Options) -> Agenda {
    let mut facts = Facts::default();
    for Labelled { label, meaning, value, standing, .. } in
        labelled_lines::read(&lines(text), options)
    {
        if standing != Standing::Own {
            add_references(&label, &value, &mut facts);
            continue;
        }
        match meaning {
            Some(Meaning::Paper) if titles::own_words(&value).is_empty() => {
                facts.add_paper_link(value)
            }
            Some(Meaning::Link) if label.to_lowercase().contains("paper") => {
                facts.add_paper_link(value)
            }
            Some(meaning @ (Meaning::Presenter | Meaning::Paper | Meaning::Host)) => {
                facts.add(meaning, &label, value)
            }
            Some(meaning @ (Meaning::Slides | Meaning::Recording | Meaning::Join)) => {
                facts.add(meaning, &label, value.only_links())
            }
            _ => add_references(&label, &value, &mut facts),
        }
    }
    agenda::read(&facts, place, false)
}

/// An event's title and the first lines of its text, for stencils.
pub fn around(agenda: &Agenda) -> Around {
    const LINES: usize = 10;
    let strip = |kind: &str, text: &str| Strip {
        line: 0,
        offset: 0,
        kind: kind.to_owned(),
        cell: Cell::plain(text),
    };
    let mut strips = vec![strip("name", &agenda.title)];
    strips.extend(
        agenda
            .description
            .lines()
            .filter(|line| !line.trim().is_empty())
            .take(LINES)
            .map(|line| strip("typed", line)),
    );
    Around { own: 0..strips.len(), above: 0..0, strips: strips.into() }
}

/// Gives events the titles and presenters that a correction's stencils show.
pub fn read_by_stencils(meetings: &mut [Meeting], options: &Options) {
    let pins = &options.lessons.pins;
    if pins.iter().all(|pins| pins.stencils.is_empty()) {
        return;
    }
    for meeting in meetings {
        let around = around(&meeting.agenda);
        let [title, names] =
            [TITLE, PRESENTER].map(|role| stencils::shown(&pins[role], role, &around, true));
        if let Some(title) = title {
            Arc::make_mut(&mut meeting.agenda).set_title(&titles::tidy(&title.text()));
        }
        if let Some(names) = names {
            Arc::make_mut(&mut meeting.agenda).set_presenters(presenters::split(&names.text()));
        }
    }
}

/// Takes the presenters out of a calendar's titles, if those have a place for them: "Tides - Ida Marn".
pub fn part_titles(meetings: &mut [Meeting], options: &Options) {
    let mut entries = BTreeMap::new();
    for meeting in meetings.iter().filter(|meeting| meeting.agenda.presenters.is_empty()) {
        let title = &meeting.agenda.title;
        if !entries.contains_key(title) {
            // Names in a private aside are no presenters.
            let public = asides::title_without(title, &options.policy, &mut Vec::new());
            let fields = vec![Field { label: Label::Headline, value: Cell::plain(&public) }];
            entries.insert(title.clone(), Entry { fields, ..Entry::default() });
        }
    }
    // With several events a day it is someone's whole calendar, in which names need not be presenters'.
    let days: BTreeSet<_> =
        meetings.iter().map(|meeting| meeting.start.day(&TimeZone::UTC)).collect();
    if entries.len() < FEW || 2 * days.len() <= meetings.len() {
        return;
    }
    let mapping = roles::choose(&entries.values().collect::<Vec<_>>(), options);
    let mut parted = BTreeMap::new();
    for (typed, entry) in &mut entries {
        let certainty = marking::mark(entry, &mapping, options);
        // In a calendar, what stands in brackets is as often a place.
        if let [title, names] = &entry.fields[..]
            && name_likeness::of_presenters(&names.value.text()) == Likeness::Likely
            && !typed.contains(&format!("({}", names.value.text()))
            && !is_parted_by_space(typed, &title.value.text(), &names.value.text())
            && certainty.presenter > 0.5
        {
            let rest: String =
                entry.body.iter().map(|line| format!(" - {}", line.cell.text())).collect();
            parted.insert(
                typed.clone(),
                (titles::tidy(&(title.value.text() + &rest)), names.value.clone()),
            );
        }
    }
    if 2 * parted.len() <= entries.len() {
        return;
    }
    for meeting in meetings.iter_mut().filter(|meeting| meeting.agenda.presenters.is_empty()) {
        if let Some((title, names)) = parted.get(&meeting.agenda.title) {
            let mut facts = Facts::default();
            facts.add(Meaning::Presenter, "", names.clone());
            let agenda = Arc::make_mut(&mut meeting.agenda);
            speakers::add(agenda, &facts);
            agenda.title.clone_from(title);
        }
    }
}

/// "Ida Marn Tides of a sea". An event has a title of its own, and only a mark or a word may cut it.
fn is_parted_by_space(typed: &str, title: &str, names: &str) -> bool {
    [format!("{names} {title}"), format!("{title} {names}")].contains(&squeeze(typed))
}

/// The text's lines that are not empty, without their bullets.
fn lines(text: &str) -> Vec<Line> {
    let mut lines = Vec::new();
    let mut starts_block = true;
    for line in text.lines() {
        if line.trim().is_empty() {
            starts_block = true;
            continue;
        }
        let bullet = pattern!(r"^\s*(?:[*•-]|[0-9][.)])\s+").find(line);
        lines.push(Line {
            kind: if bullet.is_some() { LineKind::Item } else { LineKind::Text },
            cell: Cell::plain(&line[bullet.map_or(0, |bullet| bullet.end())..]),
            indent: line.len() - line.trim_start().len(),
            starts_block,
            ..Line::default()
        });
        starts_block = false;
    }
    lines
}

/// Takes only what is plainly a paper or a deck of slides, from a line that may be about anything.
fn add_references(label: &str, value: &Cell, facts: &mut Facts) {
    for (_, address) in value.links() {
        if links::is_slides(address) {
            facts.add(Meaning::Slides, "", Cell::plain(address));
        } else if paper_links::is_paper(address)
            || Work::from_reference(address).is_some_and(|work| work.has_id())
        {
            facts.add_paper_link(Cell::plain(address));
        }
    }
    // "doi:10.1234/tides", "arXiv:2101.00011", "PMID 123"
    let identifier =
        pattern!(r"(?i)\b(?:(?:doi:\s*)?10\.[0-9]{4,9}/\S+|arxiv:\s*\S+|pmid:?\s*[0-9]+)");
    for found in identifier.find_iter(&format!("{label}: {}", value.text())) {
        facts.add_paper_link(Cell::plain(found.as_str()));
    }
}
