//! `paperclub publish`

use std::path::Path;

use rustc_hash::FxHashSet;

use super::{address, build, report, workflows};
use crate::cli::Publish;
use crate::config::Repository;
use crate::diagnostic::{Diagnostic, Outcome, counted};
use crate::host::git::Git;
use crate::host::site_branch::{CNAME, SiteBranch};
use crate::host::{disk, manifest, output, terminal};
use crate::pipeline::{Run, Settings};
use crate::route::LOCK_FILE;

/// How often a push is made, while others keep publishing first.
const ATTEMPTS: usize = 3;

pub fn run(arguments: &Publish) -> Outcome<()> {
    let root = arguments.site.pipeline(Settings::default())?.location.root;
    let branch = SiteBranch::open(&root, &arguments.remote, &arguments.branch)?;
    let mut tip = branch.tip()?;
    for _ in 0..ATTEMPTS {
        let Err(failure) = publish(arguments, &branch, tip.as_deref()) else { return Ok(()) };
        match branch.remote_commit(&branch.full_name()) {
            Ok(newest) if newest != tip => tip = branch.tip()?,
            _ => return Err(failure),
        }
        terminal::say(format_args!("{} has moved on meanwhile; building again", branch.name));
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
    let domain = address::domain(&root, tip.and_then(|tip| branch.file(tip, CNAME)))?;
    let stated = arguments.base_url.clone().or(pipeline.location.config()?.base_url);
    let address = address::choose(stated, domain.as_deref(), repository.as_ref())?;
    pipeline.set_base_url(address.clone());
    let run = pipeline.run()?;
    terminal::messages(&run.notes, &run.warnings, false);
    build::insist_on_no_warnings(&run, arguments.strict)?;
    compare_sources(&git, branch, &run)?;

    let tree = store(&run, branch, domain.as_deref())?;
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

/// The site is made of the files as they are here. Says where that is not what the remote has.
fn compare_sources(git: &Git, branch: &SiteBranch, run: &Run) -> Outcome<()> {
    let warning = missing_commits(git, branch)?;
    let note = uncommitted_changes(git, run)?;
    terminal::messages(note.as_slice(), warning.as_slice(), true);
    Ok(())
}

/// A warning if the remote's default branch is ahead of this checkout.
fn missing_commits(git: &Git, branch: &SiteBranch) -> Outcome<Option<Diagnostic>> {
    let Some(newest) = branch.remote_commit("HEAD")? else { return Ok(None) };
    let is_here = git.run(&["merge-base", "--is-ancestor", &newest, "HEAD"]).is_ok();
    // The first branch that is pushed to GitHub becomes the default, even if it is the site's.
    if is_here || branch.file(&newest, manifest::FILE).is_some() {
        return Ok(None);
    }
    let remote = branch.remote;
    let cause =
        format!("{remote} has commits that this checkout lacks, so the site lacks them too");
    Ok(Some(Diagnostic::new(cause, "run `git pull`, and publish again")))
}

/// A note if git lists files that the site is made of as new or changed.
fn uncommitted_changes(git: &Git, run: &Run) -> Outcome<Option<Diagnostic>> {
    let listed = git.run(&["ls-files", "-z", "--modified", "--others", "--exclude-standard"])?;
    let used: FxHashSet<&str> =
        run.uses.iter().filter(|file| file.is_used()).map(|file| &*file.name).collect();
    let mut unsaved = Vec::new();
    for name in listed.split_terminator('\0') {
        let is_copied = name.starts_with("static/") || run.site.urls.attachments.contains_key(name);
        if is_copied || used.contains(name) {
            unsaved.push(name);
        }
    }
    let Some(first) = unsaved.first() else { return Ok(None) };
    let count = counted(unsaved.len(), "file");
    let cause =
        format!("the site has changes that are not committed, from {count} such as {first}");
    Ok(Some(Diagnostic::new(cause, "commit and push them, so that others publish them too")))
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
