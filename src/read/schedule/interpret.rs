//! Turns one row into a meeting or a proposal.

use std::sync::Arc;

use jiff::civil::{Date, Time};

use super::calendar_dates::RowDate;
use super::header::Header;
use super::papers::Collector;
use super::row::Row;
use crate::config::Column;
use crate::diagnostic::Place;
use crate::model::{
    Agenda, Claims, Format, MaterialKind, Meeting, Origin, Proposal, Record, Status, When,
};
use crate::read::input::Options;
use crate::read::schedule::cell::Cell;
use crate::text::{extend_unique, filled, is_among, presenters, squeeze, status, times};

struct Cells<'a> {
    header: &'a Header,
    row: &'a Row,
}

impl<'a> Cells<'a> {
    fn of(&self, wanted: &'a [Column]) -> impl Iterator<Item = (Column, &'a Cell)> + use<'a> {
        let cells = self.header.columns.iter().copied().zip(&self.row.cells);
        cells.filter(move |(column, cell)| wanted.contains(column) && !cell.is_empty())
    }

    fn texts(&self, wanted: &'a [Column]) -> impl Iterator<Item = String> + use<'a> {
        self.of(wanted).map(|(_, cell)| cell.text())
    }
}

const SUBJECT: &[Column] = &[Column::Title, Column::Paper];

pub fn read(
    place: &Place,
    header: &Header,
    row: &Row,
    date: RowDate,
    options: &Options,
    claims: &mut Claims,
) {
    let cells = Cells { header, row };
    let is_private = header
        .private
        .and_then(|at| row.cells.get(at))
        .is_some_and(|cell| is_among(&cell.text(), "true yes x 1"));
    if is_private && !options.publish.private_events {
        return;
    }
    match date {
        RowDate::Unreadable => {}
        RowDate::Undated => {
            let mut agenda = agenda(place, &cells, options);
            let proposers: Vec<String> = cells
                .of(&[Column::Proposer])
                .flat_map(|(_, cell)| presenters::split(&cell.lines()))
                .collect();
            agenda.presenters = if proposers.is_empty() { agenda.presenters } else { proposers };
            if !agenda.papers.is_empty()
                || !agenda.title.is_empty() && break_name(&cells, "").is_none()
            {
                claims.proposals.push(Proposal { agenda });
            }
        }
        RowDate::On(date, aside) => {
            let (status, agenda) = match break_name(&cells, &aside) {
                Some(name) => (
                    Status::Break,
                    Agenda { title: options.publish.scrub(&name), ..Agenda::default() },
                ),
                None => with_status(agenda(place, &cells, options), &cells, &aside),
            };
            let (start, end) = timing(place, date, &aside, &cells, claims);
            let origin = Origin::Table { id: cells.texts(&[Column::Id]).next() };
            claims.meetings.push(Meeting {
                place: place.clone(),
                origin,
                start,
                end,
                status,
                agenda: Arc::new(agenda),
            });
        }
    }
}

/// `aside` is what the date cell says besides the date.
fn break_name(cells: &Cells, aside: &str) -> Option<String> {
    let is_break = |text: &String| status::says_no_meeting(text) || status::names_holiday(text);
    let is_content = |text: String| !is_break(&text) && !status::is_placeholder(&text);
    let has_presenter = cells.texts(&[Column::Presenter]).any(is_content);
    let has_subject = cells.texts(SUBJECT).any(is_content)
        || cells.of(&[Column::Link, Column::Pmid]).next().is_some();
    let stated = cells
        .texts(&[Column::Presenter, Column::Title, Column::Paper, Column::Status])
        .find(|text| status::says_no_meeting(text));
    let as_presenter = || {
        cells.texts(&[Column::Presenter, Column::Status]).find(is_break).filter(|_| !has_subject)
    };
    let elsewhere = || {
        cells
            .texts(&[Column::Title, Column::Paper, Column::Notes, Column::Room, Column::Time])
            .find(is_break)
    };
    let aside = aside.trim_matches(|c: char| !c.is_alphanumeric()).to_owned();
    let in_date =
        status::says_no_meeting(&aside) || is_break(&aside) && !has_presenter && !has_subject;
    stated
        .or(in_date.then_some(aside))
        .or_else(as_presenter)
        .or_else(|| elsewhere().filter(|_| !has_presenter && !has_subject))
}

fn with_status(mut agenda: Agenda, cells: &Cells, aside: &str) -> (Status, Agenda) {
    const TELLING: &[Column] = &[
        Column::Presenter,
        Column::Title,
        Column::Paper,
        Column::Status,
        Column::Notes,
        Column::Room,
        Column::Time,
    ];
    let is_struck = |columns| {
        cells.of(columns).next().is_some() && cells.of(columns).all(|(_, cell)| cell.is_struck)
    };
    let is_cancelled = is_struck(&[Column::Date])
        || is_struck(&[Column::Presenter, Column::Title, Column::Paper])
        || status::says_cancelled(aside.trim())
        || cells.texts(&[Column::Ignore]).any(|text| is_among(&text, "cancelled canceled"))
        || cells.texts(TELLING).any(|text| status::says_cancelled(&text));
    if is_cancelled {
        agenda.title = status::without_cancellation(&agenda.title);
        return (Status::Cancelled, agenda);
    }
    let is_open =
        agenda.title.is_empty() && agenda.presenters.is_empty() && agenda.papers.is_empty();
    (if is_open { Status::Open } else { Status::Scheduled }, agenda)
}

fn agenda(place: &Place, cells: &Cells, options: &Options) -> Agenda {
    let public = |text: &str| {
        filled(&options.publish.scrub(text)).filter(|text| !status::is_placeholder(text))
    };
    // A struck cell in a row that otherwise stands was withdrawn.
    let stands = cells
        .of(&[Column::Presenter, Column::Title, Column::Paper])
        .any(|(_, cell)| !cell.is_struck);
    let is_struck_row = !stands || cells.of(&[Column::Date]).any(|(_, cell)| cell.is_struck);
    let current =
        |columns| cells.of(columns).filter(move |(_, cell)| is_struck_row || !cell.is_struck);
    let mut found = Collector {
        file: &place.file,
        publish: options.publish,
        works: Vec::new(),
        materials: Vec::new(),
    };
    let mut agenda = Agenda::default();
    let mut titles = Vec::new();
    for (column, cell) in current(SUBJECT)
        .filter(|(_, cell)| !status::without_cancellation(&cell.with_addresses()).is_empty())
    {
        let words = found.subject(cell, column);
        titles.extend(filled(&words).filter(|_| column == Column::Title));
    }
    agenda.title = titles.join("; ");
    found.references(current(&[Column::Link, Column::Pmid]), &agenda.title);
    if found.works.is_empty() {
        found.identifiers(
            cells.of(&[Column::Ignore, Column::Notes]).map(|(_, cell)| cell),
            &agenda.title,
        );
    }
    let mut remarks: Vec<String> =
        cells.of(&[Column::Description]).map(|(_, cell)| cell.with_addresses()).collect();
    for (column, cell) in cells.of(&[Column::Slides, Column::Recording, Column::Notes]) {
        match column {
            Column::Slides => drop(found.materials(cell, MaterialKind::Slides)),
            Column::Recording => drop(found.materials(cell, MaterialKind::Recording)),
            _ => remarks.push(found.materials(cell, MaterialKind::Notes)),
        }
    }
    agenda.description =
        remarks.iter().filter_map(|text| public(text)).collect::<Vec<_>>().join("\n\n");
    agenda.location =
        cells.of(&[Column::Room]).find_map(|(_, cell)| public(&squeeze(&cell.with_addresses())));
    extend_unique(
        &mut agenda.presenters,
        current(&[Column::Presenter]).flat_map(|(_, cell)| presenters::split(&cell.lines())),
    );
    for list in cells.texts(&[Column::Topics]) {
        extend_unique(&mut agenda.topics, list.split([',', ';']).filter_map(public));
    }
    agenda.materials = found.materials;
    agenda.papers = found
        .works
        .into_iter()
        .map(|work| Arc::new(Record::new(place.clone(), None, Format::Link, work)))
        .collect();
    agenda
}

fn timing(
    place: &Place,
    date: Date,
    aside: &str,
    cells: &Cells,
    claims: &mut Claims,
) -> (When, Option<When>) {
    let stated = cells
        .texts(&[Column::Time])
        .filter(|text| !status::is_placeholder(text))
        .collect::<Vec<_>>()
        .join("-");
    // Spreadsheets give a date without a time as midnight.
    let time = [&stated, aside]
        .into_iter()
        .filter_map(times::find)
        .find(|time| time.start != Time::midnight());
    let Some(time) = time else {
        if stated.contains(|c: char| matches!(c, '1'..='9')) {
            claims.warn(
                place,
                format!("`{stated}` is not a time, and is ignored"),
                "write it as 16:00 or 4pm",
            );
        }
        return (When::Day(date), None);
    };
    let named = [&stated, aside, &cells.header.hint]
        .into_iter()
        .map(times::zone)
        .find(|zone| *zone != Ok(None));
    let zone = named.unwrap_or(Ok(None)).unwrap_or_else(|name| {
        let cause = format!("`{name}` could mean several time zones; the site's zone is used");
        claims.warn(
            place,
            cause,
            "leave it out and set `timezone` in site.toml, or write it as UTC+8",
        );
        None
    });
    let at = |time: Time| {
        let local = date.to_datetime(time);
        zone.as_ref()
            .and_then(|zone| zone.to_timestamp(local).ok())
            .map_or(When::Local(local), When::Instant)
    };
    (at(time.start), time.end.map(at))
}
