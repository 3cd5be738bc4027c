//! `paperclub announce`

use jiff::Span;
use jiff::civil::Date;

use super::address;
use crate::cli::Announce;
use crate::config::Repository;
use crate::diagnostic::{Diagnostic, Outcome};
use crate::host::terminal;
use crate::host::webhook::Webhook;
use crate::model::{Catalog, SessionId, Status};
use crate::pipeline::{Pipeline, Settings};
use crate::render::chat::Markup;
use crate::render::{Site, announcement};

/// No more cancellations than these come before the next session.
const CANCELLATIONS: usize = 3;

pub fn run(arguments: &Announce) -> Outcome<()> {
    let webhook = arguments.post.map(Webhook::from_environment).transpose()?;
    let run = pipeline_with_address(arguments)?.run()?;
    terminal::messages(&[], &run.warnings, false);
    let site = &run.site;
    let catalog = &site.catalog;
    let ahead = arguments.days_ahead.map(|days| site.today.saturating_add(Span::new().days(days)));
    let day = arguments.date.or(ahead);
    let sessions = match day {
        Some(day) => catalog.session_ids().filter(|id| catalog[*id].date == day).collect(),
        None => next_sessions(catalog, site.today),
    };
    if sessions.is_empty() {
        // A timer asks every day, and most days have no session.
        if let Some(day) = ahead {
            terminal::say(format_args!("Nothing to announce on {day}"));
            return Ok(());
        }
        return Err(no_session(site, day));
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

/// A pipeline that knows where the site is published, so that the announcement can link to it.
fn pipeline_with_address(arguments: &Announce) -> Outcome<Pipeline> {
    let mut pipeline = arguments.site.pipeline(Settings::default())?;
    let config = pipeline.location.config()?;
    let domain = address::domain(&pipeline.location.root, None)?;
    let on_github = config.repository.filter(Repository::is_on_github);
    let stated = arguments.base_url.clone().or(config.base_url);
    pipeline.set_base_url(address::choose(stated, domain.as_deref(), on_github.as_ref())?);
    Ok(pipeline)
}

/// The failure when there is nothing on the day that was asked for, or on any day to come.
fn no_session(site: &Site, day: Option<Date>) -> Diagnostic {
    let when = match day {
        Some(day) if site.config.is_holiday(day) => {
            let remedy = "to announce it, add a row for that day that says \"No meeting\"";
            return Diagnostic::new(format!("{day} is a holiday, with no session"), remedy);
        }
        Some(day) => format!("on {day}"),
        None => format!("on or after {}", site.today),
    };
    Diagnostic::new(
        format!("no session is scheduled {when}"),
        "add one with `paperclub add REF --date DATE`, or lay out a term with `paperclub plan`",
    )
}

/// The sessions of the next day that has one, after those that are cancelled until then.
fn next_sessions(catalog: &Catalog, today: Date) -> Vec<SessionId> {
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
