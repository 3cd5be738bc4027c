//! `paperclub watch`

use super::follow::follow;
use super::report;
use crate::cli::Watch;
use crate::diagnostic::Outcome;
use crate::host::output;
use crate::host::stamps::Stamps;

pub fn run(arguments: &Watch) -> Outcome<()> {
    let mut stamps = Stamps::default();
    let pipeline = arguments.site.pipeline(arguments.destination.settings())?;
    follow(pipeline, &arguments.watching, |run| {
        let mut run = run?;
        let written =
            output::write_site(&run.site, &run.output, &run.protected, Some(&mut stamps))?;
        run.stopwatch.lap("render");
        report::built(&run, &written, &arguments.watching.reporting);
        Ok(())
    })
}
