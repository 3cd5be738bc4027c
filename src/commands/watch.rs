//! `paperclub watch`

use super::{follow::follow, report};
use crate::cli::Watch;
use crate::diagnostic::Outcome;
use crate::host::output;

pub fn run(arguments: &Watch) -> Outcome<()> {
    follow(arguments.site.pipeline(arguments.destination.settings())?, &arguments.watching, |run| {
        let mut run = run?;
        let written = output::write_site(&run.site, &run.output, &run.protected)?;
        run.stopwatch.lap("render");
        report::built(&run, &written, &arguments.watching.reporting);
        Ok(())
    })
}
