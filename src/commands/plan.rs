//! `paperclub plan`

use jiff::civil::Date;

use super::schedule_file::ScheduleFile;
use crate::cli::Plan;
use crate::diagnostic::{Diagnostic, Outcome, counted};
use crate::host::terminal;
use crate::model::Status;
use crate::pipeline::Settings;
use crate::read::table::edit::NewRow;
use crate::render::Site;
use crate::text::fold;

/// A longer term is surely a slip in a year.
const MOST_SLOTS: usize = 260;

pub fn run(arguments: &Plan) -> Outcome<()> {
    let mut pipeline = arguments.site.pipeline(Settings::default())?;
    let run = pipeline.run()?;
    let site = &run.site;
    let mut schedule = ScheduleFile::open(&pipeline.location, &run)?;
    let last_row =
        run.uses.iter().find(|file| *file.name == *schedule.name).and_then(|file| file.last_day);
    let mut rota = Rota::new(site);
    let (mut lines, mut count) = (String::new(), 0);
    for date in days(arguments, site, last_row)? {
        let is_taken = site.catalog.sessions.iter().any(|session| {
            session.date == date
                && (session.identity.uid.is_none()
                    || !session.presenters.is_empty()
                    || session.status != Status::Scheduled)
        });
        let is_holiday = site.config.holidays.iter().any(|days| days.0.contains(&date));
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

/// The members, each with the last day on which they present.
struct Rota(Vec<(String, Option<Date>)>);

impl Rota {
    fn new(site: &Site) -> Self {
        let catalog = &site.catalog;
        let last_turn = |member: &String| {
            let presenters = catalog
                .presenters
                .iter()
                .filter(|presenter| presenter.keys.contains(&fold::compact(member)));
            let sessions =
                presenters.flat_map(|presenter| &presenter.sessions).map(|id| &catalog[*id]);
            sessions
                .filter(|session| session.status == Status::Scheduled)
                .map(|session| session.date)
                .max()
        };
        Self(site.config.members.iter().map(|member| (member.clone(), last_turn(member))).collect())
    }

    /// Whoever has waited longest; those who never presented first, in the order of `members`.
    fn next(&mut self, date: Date) -> Option<String> {
        let (member, last) = self.0.iter_mut().min_by_key(|(_, last)| *last)?;
        *last = Some(date);
        Some(member.clone())
    }
}
