//! `paperclub plan`

use std::collections::VecDeque;

use jiff::Span;
use jiff::civil::Date;

use super::rota::Rota;
use super::schedule_file::ScheduleFile;
use super::syllabus;
use crate::cli::Plan;
use crate::diagnostic::{Diagnostic, Outcome, counted};
use crate::edit::table::NewRow;
use crate::host::{disk, terminal};
use crate::model::{Session, Status, Work};
use crate::pipeline::Settings;
use crate::render::Site;
use crate::text::filled;

/// A longer term is surely a slip in a year.
const MOST_SLOTS: usize = 260;

/// The rows for a term.
#[derive(Default)]
struct Slots {
    rows: Vec<NewRow>,
    /// The same for stdout: a line each, with tabs between day, presenter and paper.
    lines: String,
}

pub fn run(arguments: &Plan) -> Outcome<()> {
    let mut pipeline = arguments.site.pipeline(Settings::default())?;
    let _turn = disk::hold_for_editing(&pipeline.location.root)?;
    let run = pipeline.run()?;
    let site = &run.site;
    let mut schedule = ScheduleFile::open(&pipeline.location, &run)?;
    let last_row =
        run.uses.iter().find(|file| *file.name == *schedule.name).and_then(|file| file.last_day);
    let mut papers = VecDeque::new();
    if let Some(name) = &arguments.list {
        papers = syllabus::unread(site, name)?;
        if papers.is_empty() {
            terminal::say(format_args!("Every paper of `{name}` is read or scheduled already"));
            return Ok(());
        }
    }
    let days = meeting_days(arguments, site, last_row)?;
    let Slots { rows, lines } = fill_slots(&days, site, last_row, &mut papers);
    if !rows.is_empty() {
        schedule.add(&rows)?;
    }
    if !papers.is_empty() {
        let left = counted(papers.len(), "unread paper");
        terminal::say(format_args!("Note: the term has no slot for {left} of the list"));
    }
    if !arguments.dry_run && !rows.is_empty() {
        schedule.save()?;
        schedule.warn_unless_shown(&rows, &pipeline.run()?);
    }
    terminal::print(&lines)?;
    let hint = if site.config.members.is_empty() {
        "; list `members` in site.toml to get a rota"
    } else {
        ""
    };
    terminal::say(format_args!(
        "{} {} to {}{hint}",
        if arguments.dry_run { "Would add" } else { "Added" },
        counted(rows.len(), "slot"),
        schedule.name
    ));
    Ok(())
}

/// A row for each day that lacks a presenter or a paper. Papers are taken from the front of `papers`.
/// `last_row` is the day of the table's last row.
fn fill_slots(
    days: &[Date],
    site: &Site,
    last_row: Option<Date>,
    papers: &mut VecDeque<&Work>,
) -> Slots {
    let mut rota = Rota::new(site);
    let mut slots = Slots::default();
    for &date in days {
        if site.config.is_holiday(date) {
            terminal::say(format_args!("Skipping {date}: a holiday"));
            continue;
        }
        let that_day: Vec<&Session> =
            site.catalog.sessions.iter().filter(|session| session.date == date).collect();
        if that_day.is_empty() && site.catalog.hidden_days.contains(&date) {
            terminal::say(format_args!("Skipping {date}: it has a hidden entry"));
            continue;
        }
        let needs_presenter = that_day.iter().all(|session| is_free(session, site, last_row));
        let needs_paper =
            !papers.is_empty() && that_day.iter().all(|session| lacks_subject(session));
        if !needs_presenter && !needs_paper {
            terminal::say(format_args!("Skipping {date}: already in the schedule"));
            continue;
        }
        let presenter = if needs_presenter {
            rota.take_turn(date)
        } else {
            filled(&site.catalog.presenter_names(that_day[0]).join(", "))
        };
        slots.lines += &format!("{date}\t{}", presenter.as_deref().unwrap_or("open"));
        let mut row = NewRow { date: Some(date), presenter, paper: None };
        if needs_paper && let Some(work) = papers.pop_front() {
            slots.lines += &format!("\t{}", work.label());
            row.paper = Some((work.title.plain().to_owned(), work.link()));
        }
        slots.lines += "\n";
        slots.rows.push(row);
    }
    slots
}

/// An open row, or a calendar's bare event, still needs its presenter.
fn is_free(session: &Session, site: &Site, last_row: Option<Date>) -> bool {
    match session.status {
        Status::Open => !site.config.members.is_empty(),
        Status::Scheduled => {
            session.identity.uid.is_some()
                && session.presenters.is_empty()
                && last_row.is_none_or(|last| last < session.date)
        }
        Status::Cancelled | Status::Break => false,
    }
}

/// A calendar's events all have a title, which is the group's name until they have a presenter.
fn lacks_subject(session: &Session) -> bool {
    let is_bare_event = session.identity.uid.is_some() && session.presenters.is_empty();
    matches!(session.status, Status::Open | Status::Scheduled)
        && session.papers.is_empty()
        && (session.title.is_empty() || is_bare_event)
}

/// The term's days on which the group would meet, holidays among them.
fn meeting_days(arguments: &Plan, site: &Site, last_row: Option<Date>) -> Outcome<Vec<Date>> {
    let usual = arguments.day.as_ref().or(site.config.meeting.day.as_ref()).map(|day| day.0);
    let stated_from = stated_start(arguments, site);
    let weekday = usual.or(stated_from.or(last_row).map(Date::weekday)).ok_or_else(|| {
        Diagnostic::new(
            "the group's day of the week is not known",
            "give --day or --from, or set `day` under [meeting] in site.toml",
        )
    })?;
    let from = stated_from.unwrap_or_else(|| start_after(last_row, arguments.every, site.today));
    let until = match arguments.until {
        Some(until) => until,
        None => from.saturating_add(weeks(arguments.weeks)).yesterday().unwrap_or(from),
    };
    let first = from.saturating_add(Span::new().days(weekday.since(from.weekday())));
    let days: Vec<Date> = first
        .series(weeks(arguments.every))
        .take_while(|day| *day <= until)
        .take(MOST_SLOTS + 1)
        .collect();
    if days.is_empty() || days.len() > MOST_SLOTS {
        let count =
            if days.is_empty() { "no".to_owned() } else { format!("more than {MOST_SLOTS}") };
        return Err(Diagnostic::new(
            format!("there are {count} meeting days from {from} to {until}"),
            "correct --from or --until",
        ));
    }
    Ok(days)
}

/// The first day as `--from` gives it. A list first fills the slots that are laid out already.
fn stated_start(arguments: &Plan, site: &Site) -> Option<Date> {
    if arguments.from.is_some() || arguments.list.is_none() {
        return arguments.from;
    }
    let mut ahead = site.catalog.sessions.iter().filter(|session| session.date >= site.today);
    ahead.find(|session| lacks_subject(session)).map(|session| session.date)
}

/// The first day, from today on, that keeps the pause of a group that meets `every` so many weeks.
fn start_after(last_row: Option<Date>, every: u8, today: Date) -> Date {
    let Some(last) = last_row else { return today };
    match last.saturating_add(weeks(every - 1)).tomorrow() {
        Ok(day) => day.max(today),
        Err(_) => today,
    }
}

fn weeks(count: u8) -> Span {
    Span::new().weeks(count)
}
