//! `paperclub add`

use jiff::civil::Date;

use super::schedule_file::ScheduleFile;
use crate::cli::Add;
use crate::config;
use crate::diagnostic::{Diagnostic, Outcome, Place};
use crate::edit::table::NewRow;
use crate::host::{disk, terminal};
use crate::ident::{ids, links};
use crate::lookup::{Found, Lookup, Miss};
use crate::model::{Catalog, PaperId, Session, Status, Work};
use crate::phrase::presenters;
use crate::pipeline::{Pipeline, Run, Settings};

/// Returns whether every reference was added.
pub fn run(arguments: &Add) -> Outcome<bool> {
    let mut pipeline = Pipeline::new(
        arguments.site.as_slice(),
        Settings { today: arguments.today.date, ..Settings::default() },
    )?;
    let _turn = disk::hold_for_editing(&pipeline.location.root)?;
    let mut is_whole = true;
    let mut lookup = None;
    for reference in &arguments.references {
        // Run anew each time, so that a reference sees what the one before it added.
        let run = pipeline.run()?;
        let lookup = match &mut lookup {
            Some(lookup) => lookup,
            unset => {
                unset.insert(Lookup::new(&pipeline.location, &run.site.config, run.site.today)?)
            }
        };
        let schedule = ScheduleFile::open(&pipeline.location, &run)?;
        if let Err(failure) = add(reference, arguments, &run, lookup, schedule) {
            terminal::error(&failure);
            is_whole = false;
        }
    }
    Ok(is_whole)
}

fn add(
    reference: &str,
    arguments: &Add,
    run: &Run,
    lookup: &mut Lookup,
    mut schedule: ScheduleFile,
) -> Outcome<()> {
    let catalog = &run.site.catalog;
    if let Some(date) = arguments.date {
        refuse_holiday(date, run)?;
    }
    let as_pmid =
        || ids::bare_pmid(reference).map(|pmid| Work { pmid: Some(pmid), ..Work::default() });
    let named = Work::from_reference(reference).or_else(as_pmid).ok_or_else(|| {
        Diagnostic::new(
            format!("`{reference}` is not a DOI, an arXiv id, a PMID or a URL"),
            "paste the address of the paper's page",
        )
    })?;
    let described = find(catalog, &named).filter(|id| !catalog[*id].is_unresolved());
    let found = match (described, &arguments.title) {
        (Some(id), _) => Found::unsaved(Work::clone(&catalog[id].work)),
        (_, Some(title)) => Found::unsaved(Work {
            title: crate::markup::rich::Rich::literal(title),
            ..named.clone()
        }),
        _ => look_up(&named, lookup).map_err(|miss| miss.explain(reference))?,
    };
    let title = found.work.label();
    let known = find(catalog, &named).or_else(|| find(catalog, &found.work));
    let sessions = || {
        known
            .iter()
            .flat_map(|id| &catalog[*id].sessions)
            .map(|id| &catalog[*id])
            .filter(|session| session.status == Status::Scheduled)
    };
    for session in sessions().filter(|session| Some(session.date) != arguments.date) {
        let leaders =
            Some(catalog.presenter_names(session).join(", ")).filter(|names| !names.is_empty());
        let verb = if session.date < run.site.today {
            "read this paper before,"
        } else {
            "will read this paper"
        };
        terminal::say(format_args!(
            "Note: the group {verb} on {}{}",
            session.date,
            leaders.map(|names| format!(", led by {names}")).unwrap_or_default()
        ));
    }
    let is_listed = match arguments.date {
        Some(date) => sessions().any(|session| session.date == date),
        None => known.is_some_and(|id| is_suggested(catalog, id, arguments.presenter.as_deref())),
    };
    if !is_listed {
        let presenter = presenter(arguments, catalog)?;
        schedule.add(&[NewRow {
            date: arguments.date,
            presenter,
            paper: Some((title.clone(), named.link())),
        }])?;
    }
    for name in lookup.save(&found)? {
        terminal::say(format_args!("Saved {name}"));
    }
    let what =
        arguments.date.map_or("suggested".to_owned(), |date| format!("scheduled for {date}"));
    if is_listed {
        terminal::say(format_args!("\"{title}\" is already {what}; its row is unchanged"));
    } else {
        schedule.save()?;
        terminal::say(format_args!("\"{title}\" is now {what} in {}", schedule.name));
    }
    Ok(())
}

/// A second proposer gets a row of their own, which counts as their vote.
fn is_suggested(catalog: &Catalog, paper: PaperId, proposer: Option<&str>) -> bool {
    for suggestion in catalog.suggestions.iter().filter(|item| item.papers.contains(&paper)) {
        let Some(proposer) = proposer else { return true };
        if suggestion.proposers.iter().any(|name| presenters::could_be(name, proposer)) {
            return true;
        }
    }
    false
}

/// Its record, and OpenAlex's if that answers. If not, `fetch` asks again.
fn look_up(named: &Work, lookup: &mut Lookup) -> Result<Found, Miss> {
    let mut found = lookup.find(named, true)?;
    if let Ok(more) = lookup.supplement(&found.reference, &found.work) {
        found.files.extend(more.files);
    }
    Ok(found)
}

/// A session that the schedule has on a holiday is meant, and may get its paper.
fn refuse_holiday(date: Date, run: &Run) -> Outcome<()> {
    let mut that_day = run.site.catalog.sessions.iter().filter(|session| session.date == date);
    if run.site.config.is_holiday(date)
        && !that_day.any(|session| session.status == Status::Scheduled)
    {
        let remedy = "choose another --date, or take that day out of `holidays`";
        return Err(Place::file(config::FILE).says(format!("{date} is a holiday"), remedy));
    }
    Ok(())
}

/// The catalog's paper with one of this work's identifiers, or with its title and first author.
fn find(catalog: &Catalog, wanted: &Work) -> Option<PaperId> {
    let link = |work: &Work| work.url.as_deref().map(links::identity);
    let title = crate::text::fold::title_key(wanted.title.plain());
    let fits = |record: &std::sync::Arc<crate::model::Record>| {
        let first_authors = wanted.authors.first().zip(record.work.authors.first());
        let is_namesake = !title.is_empty()
            && record.title_key == title
            && first_authors.is_none_or(|(a, b)| a.could_be(b));
        wanted.shares_id_with(&record.work)
            || link(wanted).is_some() && link(wanted) == link(&record.work)
            || is_namesake
    };
    catalog.paper_ids().find(|id| catalog[*id].records.iter().any(fits))
}

/// Who the new row names: the day's presenter as the schedule has them, so that it is one session.
fn presenter(arguments: &Add, catalog: &Catalog) -> Outcome<Option<String>> {
    let asked = arguments.presenter.as_ref();
    let that_day =
        || catalog.sessions.iter().filter(|session| Some(session.date) == arguments.date);
    let is_off = |session: &Session| matches!(session.status, Status::Break | Status::Cancelled);
    if let Some(off) = that_day().next().filter(|_| that_day().all(is_off)) {
        let cause = format!(
            "{} is marked as {} in the schedule",
            off.date,
            if off.status == Status::Break { "a break" } else { "cancelled" }
        );
        return Err(Diagnostic::new(cause, "choose another --date, or change that row first"));
    }
    let led: Vec<Vec<&str>> = that_day()
        .filter(|session| !is_off(session))
        .map(|session| catalog.presenter_names(session))
        .collect();
    let is_theirs = |names: &&Vec<&str>| {
        names.is_empty()
            || asked.is_none_or(|asked| names.iter().any(|name| presenters::could_be(name, asked)))
    };
    match led.iter().find(is_theirs) {
        Some(names) if !names.is_empty() => return Ok(Some(names.join(", "))),
        None if !led.is_empty() => terminal::say(format_args!(
            "Note: {} presents that day too; this is a second session",
            led[0].join(", ")
        )),
        _ => {}
    }
    Ok(asked.cloned())
}
