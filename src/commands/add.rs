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
use crate::markup::rich::Rich;
use crate::model::{Catalog, PaperId, Record, Session, Status, Work};
use crate::phrase::presenters;
use crate::pipeline::{Pipeline, Run, Settings};
use crate::text::fold;

/// Returns whether every reference was added.
pub fn run(arguments: &Add) -> Outcome<bool> {
    let mut pipeline = Pipeline::new(
        arguments.site.as_slice(),
        Settings { today: arguments.today.date, ..Settings::default() },
    )?;
    let _turn = disk::hold_for_editing(&pipeline.location.root)?;
    let mut all_were_added = true;
    let mut shared_lookup = None;
    for reference in &arguments.references {
        // Run anew each time, so that a reference sees what the one before it added.
        let run = pipeline.run()?;
        let lookup = match &mut shared_lookup {
            Some(lookup) => lookup,
            None => shared_lookup.insert(Lookup::new(
                &pipeline.location,
                &run.site.config,
                run.site.today,
            )?),
        };
        let mut schedule = ScheduleFile::open(&pipeline.location, &run)?;
        match add(reference, arguments, &run, lookup, &mut schedule) {
            Ok(Some(row)) if row.date.is_some() => {
                schedule.warn_unless_shown(&[row], &pipeline.run()?)
            }
            Ok(_) => {}
            Err(failure) => {
                terminal::error(&failure);
                all_were_added = false;
            }
        }
    }
    Ok(all_were_added)
}

/// Saves one paper's record, and gives it a row unless it has one. Returns the new row.
fn add(
    reference: &str,
    arguments: &Add,
    run: &Run,
    lookup: &mut Lookup,
    schedule: &mut ScheduleFile,
) -> Outcome<Option<NewRow>> {
    let catalog = &run.site.catalog;
    if let Some(date) = arguments.date {
        refuse_holiday(date, run)?;
    }
    let named = work_named_by(reference)?;
    let named_paper = find(catalog, &named);
    let found = if let Some(id) = named_paper
        && !catalog[id].is_unresolved()
    {
        Found::unsaved(Work::clone(&catalog[id].work))
    } else if let Some(title) = &arguments.title {
        Found::unsaved(Work { title: Rich::literal(title), ..named.clone() })
    } else {
        look_up(&named, lookup).map_err(|miss| miss.explain(reference))?
    };
    let title = found.work.label();
    let known = named_paper.or_else(|| find(catalog, &found.work));
    let sessions = known.map(|id| scheduled_sessions(catalog, id)).unwrap_or_default();
    for session in &sessions {
        if Some(session.date) != arguments.date {
            tell_of_other_session(session, catalog, run.site.today);
        }
    }
    let is_listed = match arguments.date {
        Some(date) => sessions.iter().any(|session| session.date == date),
        None => known.is_some_and(|id| is_suggested(catalog, id, arguments.presenter.as_deref())),
    };
    let mut row = None;
    if !is_listed {
        let presenter = presenter(arguments, catalog)?;
        let paper = Some((title.clone(), named.link()));
        row = Some(NewRow { date: arguments.date, presenter, paper });
        schedule.add(row.as_slice())?;
    }
    for name in lookup.save(&found)? {
        terminal::say(format_args!("Saved {name}"));
    }
    let what = match arguments.date {
        Some(date) => format!("scheduled for {date}"),
        None => "suggested".to_owned(),
    };
    if is_listed {
        terminal::say(format_args!("\"{title}\" is already {what}; its row is unchanged"));
    } else {
        schedule.save()?;
        terminal::say(format_args!("\"{title}\" is now {what} in {}", schedule.name));
    }
    Ok(row)
}

/// A work that has nothing but the identifier or link that the user gave.
fn work_named_by(reference: &str) -> Outcome<Work> {
    if let Some(work) = Work::from_reference(reference) {
        return Ok(work);
    }
    if let Some(pmid) = ids::bare_pmid(reference) {
        return Ok(Work { pmid: Some(pmid), ..Work::default() });
    }
    Err(Diagnostic::new(
        format!("`{reference}` is not a DOI, an arXiv id, a PMID or a URL"),
        "paste the address of the paper's page",
    ))
}

/// The sessions, past or to come, that read a paper and are not called off.
fn scheduled_sessions(catalog: &Catalog, paper: PaperId) -> Vec<&Session> {
    let sessions = catalog[paper].sessions.iter().map(|id| &catalog[*id]);
    sessions.filter(|session| session.status == Status::Scheduled).collect()
}

/// Says that the paper is read on another day too.
fn tell_of_other_session(session: &Session, catalog: &Catalog, today: Date) {
    let verb =
        if session.date < today { "read this paper before," } else { "will read this paper" };
    let mut note = format!("Note: the group {verb} on {}", session.date);
    let leaders = catalog.presenter_names(session).join(", ");
    if !leaders.is_empty() {
        note += &format!(", led by {leaders}");
    }
    terminal::say(note);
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
    let link = wanted.url.as_deref().map(links::identity);
    let title_key = fold::title_key(wanted.title.plain());
    for id in catalog.paper_ids() {
        for record in &catalog[id].records {
            let has_same_link =
                link.is_some() && link == record.work.url.as_deref().map(links::identity);
            if wanted.shares_id_with(&record.work)
                || has_same_link
                || is_namesake(record, wanted, &title_key)
            {
                return Some(id);
            }
        }
    }
    None
}

/// Whether a record has the wanted title, and no first author who is someone else.
fn is_namesake(record: &Record, wanted: &Work, title_key: &str) -> bool {
    if title_key.is_empty() || record.title_key != title_key {
        return false;
    }
    match (wanted.authors.first(), record.work.authors.first()) {
        (Some(wanted), Some(recorded)) => wanted.could_be(recorded),
        _ => true,
    }
}

/// Who the new row names: the day's presenter as the schedule has them, so that it is one session.
fn presenter(arguments: &Add, catalog: &Catalog) -> Outcome<Option<String>> {
    let asked = arguments.presenter.as_deref();
    let that_day: Vec<&Session> =
        catalog.sessions.iter().filter(|session| Some(session.date) == arguments.date).collect();
    let Some(first) = that_day.first() else { return Ok(arguments.presenter.clone()) };
    let held: Vec<&Session> = that_day.iter().copied().filter(|session| !is_off(session)).collect();
    if held.is_empty() {
        let mark = if first.status == Status::Break { "a break" } else { "cancelled" };
        let cause = format!("{} is marked as {mark} in the schedule", first.date);
        return Err(Diagnostic::new(cause, "choose another --date, or change that row first"));
    }
    for session in &held {
        let names = catalog.presenter_names(session);
        if names.is_empty() {
            return Ok(arguments.presenter.clone());
        }
        if asked.is_none_or(|asked| names.iter().any(|name| presenters::could_be(name, asked))) {
            return Ok(Some(names.join(", ")));
        }
    }
    let others = catalog.presenter_names(held[0]).join(", ");
    terminal::say(format_args!("Note: {others} presents that day too; this is a second session"));
    Ok(arguments.presenter.clone())
}

fn is_off(session: &Session) -> bool {
    matches!(session.status, Status::Break | Status::Cancelled)
}
