//! `paperclub export`

use crate::cli::{Export, Format};
use crate::diagnostic::Outcome;
use crate::host::terminal;
use crate::model::SessionId;
use crate::pipeline::{Pipeline, Settings};
use crate::render::export;

pub fn run(arguments: &Export) -> Outcome<()> {
    let Export { from, to, .. } = *arguments;
    let run = Pipeline::new(
        &arguments.paths,
        Settings { today: arguments.today.date, from, to, ..Settings::default() },
    )?
    .run()?;
    terminal::messages(&run.notes, &run.warnings, true);
    let site = &run.site;
    let is_wanted = |id: &SessionId| {
        from.is_none_or(|from| from <= site.catalog[*id].date)
            && to.is_none_or(|to| site.catalog[*id].date < to)
    };
    let sessions = site.catalog.session_ids().filter(is_wanted);
    terminal::print(&match arguments.format {
        Format::Json => export::json(site, sessions),
        Format::Bibtex => export::bibtex(site, site.catalog.paper_ids()),
        Format::Ris => export::ris(site),
        Format::CslJson => export::csl_json(site),
        Format::Csv => export::csv(site),
        Format::Ics => export::ics(site, sessions),
        Format::Text => export::text(site),
    })
}
