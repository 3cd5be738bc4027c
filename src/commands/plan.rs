//! `paperclub plan`

use std::collections::VecDeque;

use jiff::civil::Date;

use super::schedule_file::ScheduleFile;
use super::syllabus;
use crate::cli::Plan;
use crate::diagnostic::{Diagnostic, Outcome, counted};
use crate::edit::table::NewRow;
use crate::host::{disk, terminal};
use crate::model::{Presenter, Session, Status};
use crate::phrase::presenters;
use crate::pipeline::Settings;
use crate::render::Site;
use crate::text::{filled, fold};

/// A longer term is surely a slip in a year.
const MOST_SLOTS: usize = 260;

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
    let mut rota = Rota::new(site);
    let mut lines = String::new();
    let mut rows = Vec::new();
    for date in days(arguments, site, last_row)? {
        let that_day: Vec<&Session> =
            site.catalog.sessions.iter().filter(|session| session.date == date).collect();
        let needs_presenter = that_day.iter().all(|session| is_free(session, site, last_row));
        let needs_paper =
            !papers.is_empty() && that_day.iter().all(|session| lacks_subject(session));
        if site.config.is_holiday(date) {
            terminal::say(format_args!("Skipping {date}: a holiday"));
            continue;
        } else if !needs_presenter && !needs_paper {
            terminal::say(format_args!("Skipping {date}: already in the schedule"));
            continue;
        }
        let presenter = if needs_presenter {
            rota.next(date)
        } else {
            filled(&site.catalog.presenter_names(that_day[0]).join(", "))
        };
        lines += &format!("{date}\t{}", presenter.as_deref().unwrap_or("open"));
        let mut row = NewRow { date: Some(date), presenter, paper: None };
        if needs_paper && let Some(work) = papers.pop_front() {
            lines += &format!("\t{}", work.label());
            row.paper = Some((work.title.plain().to_owned(), work.link()));
        }
        lines += "\n";
        rows.push(row);
    }
    let count = rows.len();
    if count > 0 {
        schedule.add(&rows)?;
    }
    if !papers.is_empty() {
        let left = counted(papers.len(), "unread paper");
        terminal::say(format_args!("Note: the term has no slot for {left} of the list"));
    }
    if !arguments.dry_run && count > 0 {
        schedule.save()?;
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
        counted(count, "slot"),
        schedule.name
    ));
    Ok(())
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

fn days(arguments: &Plan, site: &Site, last_row: Option<Date>) -> Outcome<Vec<Date>> {
    let weeks = |count: u8| jiff::Span::new().weeks(count);
    let usual = arguments.day.as_ref().or(site.config.meeting.day.as_ref()).map(|day| day.0);
    let mut stated_from = arguments.from;
    // A list first fills the slots that are laid out already.
    if stated_from.is_none() && arguments.list.is_some() {
        let mut ahead = site.catalog.sessions.iter().filter(|session| session.date >= site.today);
        stated_from = ahead.find(|session| lacks_subject(session)).map(|session| session.date);
    }
    let weekday = usual.or(stated_from.or(last_row).map(Date::weekday)).ok_or_else(|| {
        Diagnostic::new(
            "the group's day of the week is not known",
            "give --day or --from, or set `day` under [meeting] in site.toml",
        )
    })?;
    let after_last_row =
        last_row.and_then(|last| last.saturating_add(weeks(arguments.every - 1)).tomorrow().ok());
    let from =
        stated_from.unwrap_or_else(|| after_last_row.map_or(site.today, |day| day.max(site.today)));
    let until = arguments
        .until
        .unwrap_or_else(|| from.saturating_add(weeks(arguments.weeks)).yesterday().unwrap_or(from));
    let first = from.saturating_add(jiff::Span::new().days(weekday.since(from.weekday())));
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

/// The members, each with the days on which they present.
struct Rota(Vec<(String, Vec<Date>)>);

/// A turn booked this soon after a slot counts as already taken.
const RESPITE_DAYS: i64 = 14;

impl Rota {
    fn new(site: &Site) -> Self {
        let (catalog, members) = (&site.catalog, &site.config.members);
        let turns = |member: &String| {
            // A table's "Ida" is the member Ida Marn, unless there are two Idas.
            let is_only_fit = |name: &str| {
                members.iter().filter(|other| presenters::could_be(other, name)).eq([member])
            };
            let is_member = |presenter: &&Presenter| {
                presenter.keys.contains(&fold::compact(member)) || is_only_fit(&presenter.name)
            };
            let sessions = catalog
                .presenters
                .iter()
                .filter(is_member)
                .flat_map(|presenter| &presenter.sessions)
                .map(|id| &catalog[*id]);
            sessions
                .filter(|session| session.status == Status::Scheduled)
                .map(|session| session.date)
                .collect()
        };
        Self(members.iter().map(|member| (member.clone(), turns(member))).collect())
    }

    /// Whoever has waited longest; those who never presented first, in the order of `members`.
    fn next(&mut self, date: Date) -> Option<String> {
        let limit = date.saturating_add(jiff::Span::new().days(RESPITE_DAYS));
        let (member, turns) = self
            .0
            .iter_mut()
            .min_by_key(|(_, turns)| turns.iter().copied().filter(|day| *day <= limit).max())?;
        turns.push(date);
        Some(member.clone())
    }
}
