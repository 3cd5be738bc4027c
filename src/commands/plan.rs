//! `paperclub plan`

use jiff::civil::Date;

use super::schedule_file::ScheduleFile;
use crate::cli::Plan;
use crate::diagnostic::{Diagnostic, Outcome, counted};
use crate::edit::table::NewRow;
use crate::host::{disk, terminal};
use crate::model::{Presenter, Session, Status};
use crate::pipeline::Settings;
use crate::render::Site;
use crate::text::{fold, presenters};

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
    let mut rota = Rota::new(site);
    let (mut lines, mut count) = (String::new(), 0);
    for date in days(arguments, site, last_row)? {
        // An open row, or a calendar's bare event, still needs its presenter.
        let is_free = |session: &Session| match session.status {
            Status::Open => !site.config.members.is_empty(),
            Status::Scheduled => {
                session.identity.uid.is_some()
                    && session.presenters.is_empty()
                    && last_row.is_none_or(|last| last < date)
            }
            Status::Cancelled | Status::Break => false,
        };
        let is_taken =
            site.catalog.sessions.iter().any(|session| session.date == date && !is_free(session));
        let is_holiday = site.config.is_holiday(date);
        if is_taken || is_holiday {
            terminal::say(format_args!(
                "Skipping {date}: {}",
                if is_holiday { "a holiday" } else { "already in the schedule" }
            ));
            continue;
        }
        let presenter = rota.next(date);
        lines += &format!("{date}\t{}\n", presenter.as_deref().unwrap_or("open"));
        schedule.add(&NewRow { date: Some(date), presenter, paper: None })?;
        count += 1;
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

fn days(arguments: &Plan, site: &Site, last_row: Option<Date>) -> Outcome<Vec<Date>> {
    let weeks = |count: u8| jiff::Span::new().weeks(count);
    let usual = arguments.day.as_ref().or(site.config.meeting.day.as_ref()).map(|day| day.0);
    let weekday = usual.or(arguments.from.or(last_row).map(Date::weekday)).ok_or_else(|| {
        Diagnostic::new(
            "the group's day of the week is not known",
            "give --day or --from, or set `day` under [meeting] in site.toml",
        )
    })?;
    let after_last_row =
        last_row.and_then(|last| last.saturating_add(weeks(arguments.every - 1)).tomorrow().ok());
    let from = arguments
        .from
        .unwrap_or_else(|| after_last_row.map_or(site.today, |day| day.max(site.today)));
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
