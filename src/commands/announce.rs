//! `paperclub announce`

use crate::cli::Announce;
use crate::diagnostic::{Diagnostic, Outcome};
use crate::host::terminal;
use crate::model::Status;
use crate::pipeline::Settings;
use crate::render::export;

pub fn run(arguments: &Announce) -> Outcome<()> {
    let run = arguments.site.pipeline(Settings::default())?.run()?;
    terminal::messages(&[], &run.warnings, false);
    let (site, catalog) = (&run.site, &run.site.catalog);
    let day =
        arguments.date.or_else(|| catalog.upcoming(site.today).next().map(|id| catalog[id].date));
    let sessions =
        catalog.upcoming(day.unwrap_or(site.today)).take_while(|id| Some(catalog[*id].date) == day);
    let announcements: Vec<String> =
        sessions.map(|id| export::announcement(site, id, arguments.markdown)).collect();
    let is_passed_over = |date| {
        arguments
            .date
            .map_or(site.today <= date && day.is_none_or(|day| date < day), |asked| asked == date)
    };
    for session in catalog
        .sessions
        .iter()
        .filter(|session| session.status != Status::Scheduled && is_passed_over(session.date))
        .take(3)
    {
        terminal::say(format_args!("Note: {} is marked {}", session.date, session.status.name()));
    }
    if announcements.is_empty() {
        let when = arguments
            .date
            .map_or_else(|| format!("on or after {}", site.today), |date| format!("on {date}"));
        return Err(Diagnostic::new(
            format!("no session is scheduled {when}"),
            "add one with `paperclub add REF --date DATE`, or lay out a term with `paperclub plan`",
        ));
    }
    terminal::print(&announcements.join("\n"))
}
