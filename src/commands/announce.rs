//! `paperclub announce`

use jiff::civil::Date;

use super::address;
use crate::cli::Announce;
use crate::config::Repository;
use crate::diagnostic::{Diagnostic, Outcome};
use crate::host::terminal;
use crate::host::webhook::Webhook;
use crate::model::{Catalog, SessionId, Status};
use crate::pipeline::Settings;
use crate::render::announcement;
use crate::render::chat::Markup;

/// No more cancellations than these come before the next session.
const CANCELLATIONS: usize = 3;

pub fn run(arguments: &Announce) -> Outcome<()> {
    let webhook = arguments.post.map(Webhook::from_environment).transpose()?;
    let mut pipeline = arguments.site.pipeline(Settings::default())?;
    let config = pipeline.location.config()?;
    let domain = address::domain(&pipeline.location.root, None)?;
    let on_github = config.repository.filter(Repository::is_on_github);
    let stated = arguments.base_url.clone().or(config.base_url);
    pipeline.set_base_url(address::choose(stated, domain.as_deref(), on_github.as_ref())?);
    let run = pipeline.run()?;
    terminal::messages(&[], &run.warnings, false);
    let (site, catalog) = (&run.site, &run.site.catalog);
    let ahead =
        arguments.days_ahead.map(|days| site.today.saturating_add(jiff::Span::new().days(days)));
    let day = arguments.date.or(ahead);
    let sessions = match day {
        Some(day) => catalog.session_ids().filter(|id| catalog[*id].date == day).collect(),
        None => next(catalog, site.today),
    };
    if sessions.is_empty() {
        let when = day.map_or(format!("on or after {}", site.today), |day| format!("on {day}"));
        if ahead.is_some() {
            terminal::say(format_args!("Nothing to announce {when}"));
            return Ok(());
        }
        if let Some(day) = day.filter(|day| site.config.is_holiday(*day)) {
            let remedy = "to announce it, add a row for that day that says \"No meeting\"";
            return Err(Diagnostic::new(format!("{day} is a holiday, with no session"), remedy));
        }
        return Err(Diagnostic::new(
            format!("no session is scheduled {when}"),
            "add one with `paperclub add REF --date DATE`, or lay out a term with `paperclub plan`",
        ));
    }
    let blocks = announcement::blocks(site, &sessions);
    let (Some(service), Some(webhook)) = (arguments.post, webhook) else {
        let markup = if arguments.markdown { Markup::Markdown } else { Markup::Plain };
        return terminal::print(&markup.write(&blocks));
    };
    let (payload, is_cut) = service.payload(&blocks);
    webhook.post(&payload)?;
    let remark = if is_cut { ", shortened to its limit" } else { "" };
    let day = catalog[sessions[sessions.len() - 1]].date;
    terminal::say(format_args!("Posted the announcement for {day} to {service:?}{remark}"));
    Ok(())
}

/// The sessions of the next day that has one, after those that are cancelled until then.
fn next(catalog: &Catalog, today: Date) -> Vec<SessionId> {
    let day = catalog.upcoming(today).next().map_or(Date::MAX, |id| catalog[id].date);
    let mut sessions = Vec::new();
    for id in catalog.session_ids().filter(|id| (today..=day).contains(&catalog[*id].date)) {
        let is_cancellation =
            catalog[id].status == Status::Cancelled && sessions.len() < CANCELLATIONS;
        if is_cancellation || catalog[id].status == Status::Scheduled {
            sessions.push(id);
        }
    }
    sessions
}
