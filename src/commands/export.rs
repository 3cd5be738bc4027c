//! `paperclub export`

use jiff::civil::Date;

use crate::cli::{Export, Format};
use crate::diagnostic::Outcome;
use crate::host::terminal;
use crate::pipeline::{Pipeline, Settings};
use crate::render::export;

pub fn run(arguments: &Export) -> Outcome<()> {
    let Export { from, to, .. } = *arguments;
    let settings = Settings { today: arguments.today.date, from, to, ..Settings::default() };
    let run = Pipeline::new(&arguments.paths, settings)?.run()?;
    terminal::messages(&run.notes, &run.warnings, true);
    let site = &run.site;
    let sessions =
        site.catalog.session_ids().filter(|id| is_within(site.catalog[*id].date, from, to));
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

/// Whether a day is in `from..to`, where either end may be open.
fn is_within(day: Date, from: Option<Date>, to: Option<Date>) -> bool {
    from.is_none_or(|from| from <= day) && to.is_none_or(|to| day < to)
}
