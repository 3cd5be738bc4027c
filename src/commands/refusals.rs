//! When a new site must not take the place of the published one, unless `--force` is given.

use super::published::Published;
use crate::diagnostic::{Diagnostic, Outcome, Place, counted};
use crate::host::terminal;
use crate::pipeline::Run;
use crate::read::{Role, Skipped};

/// Fails if there is any refusal. All are shown at once, since `--force` overrides them all.
pub fn insist_on_none(refusals: &[Diagnostic], is_forced: bool) -> Outcome<()> {
    if is_forced || refusals.is_empty() {
        terminal::messages(&[], refusals, true);
        return Ok(());
    }
    for refusal in refusals {
        terminal::error(refusal);
    }
    Err(Diagnostic::new(
        "the published site stays as it is",
        "fix the problems above, or use --force to replace it anyway",
    ))
}

/// What would be lost if the site of `run` replaced the `old` one.
pub fn of_losses(old: &Published, run: &Run) -> Vec<Diagnostic> {
    let new = Published::of(&run.site);
    if old.is_other_site_than(&new) {
        return vec![Diagnostic::new(
            "the published pages are those of another site, and this one would replace them",
            "GitHub Pages serves one site for each repository, so give each its own",
        )];
    }
    let lost = old.lost_in(&new);
    let mut refusals = of_broken_schedules(old, &new, run, !lost.is_empty());
    let all = old.session_count();
    if let Some(first) = lost.first()
        && (2 * lost.len() > all || !refusals.is_empty())
    {
        let all = counted(all, "published session");
        let remedy = if refusals.is_empty() {
            "`paperclub explain` tells what was read. If a new term has replaced the old one, \
            put the old one back in a file of its own, or drop its sessions with --force"
        } else {
            "mend the schedule first"
        };
        let cause =
            format!("the site would lose {} of its {all}, the first on {first}", lost.len());
        refusals.push(Diagnostic::new(cause, remedy));
    }
    refusals
}

/// One for each file that does not parse, or that gave sessions and gives none now. A file whose
/// sessions have all moved to another one does no harm.
fn of_broken_schedules(
    old: &Published,
    new: &Published,
    run: &Run,
    loses_sessions: bool,
) -> Vec<Diagnostic> {
    let is_thinner = loses_sessions || old.says_more_than(new);
    let mut refusals = Vec::new();
    for file in &run.uses {
        let has_stopped = old.has_sessions_from(&file.name)
            && !new.has_sessions_from(&file.name)
            && !file.roles.contains(&Role::Skipped(Skipped::PrivateText));
        let is_unparsed = file.is_broken && (file.has_schedule() || !file.is_used());
        let is_converted = run.site.config.converted.iter().any(|path| path.covers(&file.name));
        let is_idle = !file.is_used() && !is_converted;
        let cause = if has_stopped && (is_thinner || is_idle) {
            "this file gave sessions to the published site, and gives none now"
        } else if is_unparsed && loses_sessions {
            "this file does not parse, and may hold the sessions that are missing"
        } else {
            continue;
        };
        let remedy = "mend it or restore it from git; if it is no longer needed, delete it";
        refusals.push(Place::file(file.name.clone()).says(cause, remedy));
    }
    refusals
}
