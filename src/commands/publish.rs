//! `paperclub publish`

use std::path::Path;

use super::published::{self, Published};
use super::{address, build, checkout, refusals, report, workflows};
use crate::cli::Publish;
use crate::config::Repository;
use crate::diagnostic::{Diagnostic, Outcome};
use crate::explain::review;
use crate::host::git::Git;
use crate::host::site_branch::{CNAME, SiteBranch};
use crate::host::{disk, output, terminal};
use crate::limits;
use crate::pipeline::{Run, Settings};
use crate::render;
use crate::route::LOCK_FILE;

/// How often a push is made, while others keep publishing first.
const ATTEMPTS: usize = 3;

pub fn run(arguments: &Publish) -> Outcome<()> {
    let root = arguments.site.pipeline(Settings::default())?.location.root;
    let branch = SiteBranch::open(&root, &arguments.remote, &arguments.branch)?;
    let mut tip = branch.tip()?;
    for _ in 0..ATTEMPTS {
        let Err(failure) = publish(arguments, &branch, tip.as_deref()) else { return Ok(()) };
        match Git::at(&root).remote_commit(branch.remote, &branch.full_name()) {
            Ok(newest) if newest != tip => tip = branch.tip()?,
            _ => return Err(failure),
        }
        terminal::say(format_args!(
            "{} was changed by someone else just now; building again",
            branch.name
        ));
    }
    let cause = format!("others keep pushing to `{}`, so nothing was published", branch.name);
    Err(Diagnostic::new(cause, "run the command again"))
}

/// Builds the site, and pushes it as the commit after `tip`.
fn publish(arguments: &Publish, branch: &SiteBranch, tip: Option<&str>) -> Outcome<()> {
    let mut pipeline = arguments.site.pipeline(Settings::default())?;
    let root = pipeline.location.root.clone();
    let git = Git::at(&root);
    let repository = git.repository(branch.remote);
    let domain = address::domain(&root, tip.and_then(|tip| git.file(tip, CNAME)))?;
    let stated = arguments.base_url.clone().or(pipeline.location.config()?.base_url);
    let address = address::choose(stated, domain.as_deref(), repository.as_ref())?;
    pipeline.set_base_url(address.clone());
    let run = pipeline.run()?;
    terminal::messages(&run.notes, &run.warnings, false);
    build::insist_on_no_warnings(&run, arguments.strict)?;
    terminal::messages(checkout::uncommitted_changes(&git, &run)?.as_slice(), &[], true);
    if repository.is_some() {
        insist_on_small_files(&run)?;
    }

    if tip.is_none_or(|tip| git.file(tip, ".paperclub-stamp").is_none()) {
        tell_of_losses(&run);
    }

    let tree = store(&run, branch, domain.as_deref())?;
    let mut refusals = Vec::new();
    refusals.extend(checkout::missing_commits(&git, &run.site.config, branch.remote));
    if let Some(tip) = tip {
        refusals.extend(branch.overwritten_edits(tip, &tree)?);
        refusals.extend(refusals::of_losses(&Published::read(|name| git.file(tip, name)), &run));
    }
    refusals::insist_on_none(&refusals, arguments.force)?;
    push_if_changed(&run, branch, &tree, tip)?;
    let keeps_lock = pipeline.location.has_config() && !arguments.frozen;
    if keeps_lock && disk::write(&root.join(LOCK_FILE), run.lock_text().as_bytes())? {
        terminal::say(format_args!("Commit {LOCK_FILE}: it keeps the published URLs working"));
    }
    tell_setting(&root, branch, repository.as_ref(), tip.is_none());
    match address {
        Some(address) => terminal::print(&format!("{}\n", address.0)),
        None => {
            let cause =
                "the site's address is not known, so it has no sitemap and no link to subscribe";
            let note = Diagnostic::new(cause, "set `base_url` in site.toml, or give --base-url");
            terminal::messages(&[note], &[], true);
            Ok(())
        }
    }
}

/// Before the first time, lists what the old site had and this one has not.
fn tell_of_losses(run: &Run) {
    const SHOWN: usize = 20;
    let lost = review::lost(run);
    if !run.site.config.has_old_generator || lost.is_empty() {
        return;
    }
    terminal::say(format_args!(
        "The new site lacks these parts of the old one. To keep a page, link it from the README."
    ));
    for line in lost.iter().take(SHOWN) {
        terminal::say(format_args!("  {line}"));
    }
    if lost.len() > SHOWN {
        terminal::say(format_args!(
            "  and {} more, which the preview's review page lists",
            lost.len() - SHOWN
        ));
    }
}

/// Pushes `tree` as the commit after `tip`, unless that has the same files.
fn push_if_changed(run: &Run, branch: &SiteBranch, tree: &str, tip: Option<&str>) -> Outcome<()> {
    let destination = format!("{}/{}", branch.remote, branch.name);
    if let Some(tip) = tip
        && branch.tree_of(tip)? == tree
    {
        terminal::say(format_args!("{destination} has this site already"));
        return Ok(());
    }
    branch.push(&branch.commit(tree, tip)?)?;
    let contents = report::contents(run);
    let remarks = report::remarks(run);
    terminal::say(format_args!("Published {contents} to {destination}{remarks}"));
    Ok(())
}

/// Builds the site outside the checkout, and returns the id of its tree in git.
fn store(run: &Run, branch: &SiteBranch, domain: Option<&str>) -> Outcome<String> {
    let scratch =
        tempfile::tempdir().map_err(|error| disk::write_failure(&std::env::temp_dir(), &error))?;
    let folder = scratch.path().join("site");
    let written = output::write_site(&run.site, &folder, &[], None)?;
    report::warn_of_size(branch.name, &written);
    published::write_sources(&run.site, &folder)?;
    let mut paths = output::files_in(&folder)?;
    // Without .nojekyll, GitHub would drop .well-known and build the site again.
    disk::write(&folder.join(".nojekyll"), b"")?;
    paths.push(".nojekyll".to_owned());
    if let Some(domain) = domain {
        disk::write(&folder.join(CNAME), domain.as_bytes())?;
        paths.push(CNAME.to_owned());
    }
    branch.store(&folder, &paths, &scratch.path().join("index"))
}

/// GitHub refuses a push with a larger file, but only once all of it is uploaded.
fn insist_on_small_files(run: &Run) -> Outcome<()> {
    let mut names = Vec::new();
    for page in run.site.map().pages() {
        if let Some(source) = render::source(&run.site, &page)
            && source.metadata().is_ok_and(|facts| facts.len() > limits::GITHUB_FILE_BYTES)
        {
            names.push(format!("`{}`", run.site.map().path(&page)));
        }
    }
    if names.is_empty() {
        return Ok(());
    }
    let limit = limits::GITHUB_FILE_BYTES >> 20;
    Err(Diagnostic::new(
        format!("GitHub takes no file over {limit} MiB, and the site has {}", names.join(", ")),
        "keep such a file elsewhere, and link to it there",
    ))
}

/// Says how to make GitHub Pages serve the branch.
fn tell_setting(root: &Path, branch: &SiteBranch, repository: Option<&Repository>, is_new: bool) {
    let page = match repository {
        Some(repository) => format!("{}/settings/pages", repository.url()),
        None => "Settings > Pages on GitHub".to_owned(),
    };
    let when = if is_new { "To switch it on" } else { "If it does not show in a minute" };
    terminal::say(format_args!(
        "{when}: at {page}, set Source to \"Deploy from a branch\", and choose {} and / (root).",
        branch.name
    ));
    if is_new {
        for name in workflows::others(root) {
            terminal::say(format_args!(
                "Note: {name} publishes to Pages too; remove or disable it"
            ));
        }
    }
}
