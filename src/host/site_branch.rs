//! The branch of a git remote that holds the built site.
//!
//! Commits are made from objects and an index of their own, so the checkout, its index and its
//! branches are never touched.

use std::collections::BTreeSet;
use std::path::Path;

use super::git::Git;
use super::{manifest, output};
use crate::diagnostic::{Diagnostic, Outcome};

/// The file in which GitHub Pages looks for a site's own domain.
pub const CNAME: &str = "CNAME";

/// Git's mode for a file that is no program and no link.
const PLAIN_FILE: &str = "100644";

pub struct SiteBranch<'a> {
    /// At the top of the repository.
    git: Git,
    pub remote: &'a str,
    pub name: &'a str,
}

impl<'a> SiteBranch<'a> {
    /// Fails unless `folder` is in a repository with that remote, and the name is free for a site.
    pub fn open(folder: &Path, remote: &'a str, name: &'a str) -> Outcome<Self> {
        let git = Git::at(folder);
        // A missing git must not be taken for a missing repository.
        git.run(&["--version"])?;
        let top = git.run(&["rev-parse", "--show-toplevel"]).map_err(|failure| Diagnostic {
            remedy: "put the site in a repository with `git init`, and give that a remote".into(),
            ..failure
        })?;
        let branch = Self { git: Git::at(Path::new(&top)), remote, name };
        if !git.run(&["remote"])?.lines().any(|known| known == remote) {
            return Err(Diagnostic::new(
                format!("this repository has no remote called `{remote}`"),
                "add one with `git remote add origin URL`, or name another with --remote",
            ));
        }
        if git.run(&["check-ref-format", "--branch", name]).ok().as_deref() != Some(name) {
            let cause = format!("`{name}` cannot be the name of a branch");
            return Err(Diagnostic::new(cause, "choose another with --branch"));
        }
        if git.run(&["symbolic-ref", "HEAD"]).ok() == Some(branch.full_name()) {
            let cause = format!("`{name}` is checked out here, so it holds the site's sources");
            return Err(Diagnostic::new(cause, "choose another, such as --branch site"));
        }
        Ok(branch)
    }

    pub fn full_name(&self) -> String {
        format!("refs/heads/{}", self.name)
    }

    /// Fetches its last commit, and makes sure that this holds nothing but a built site.
    /// `None` if the remote has no such branch yet.
    pub fn tip(&self) -> Outcome<Option<String>> {
        let Some(tip) = self.remote_commit(&self.full_name())? else {
            // A branch of sources that is not pushed yet has a claim to its name.
            if let Ok(local) = self.git.run(&["rev-parse", "--verify", &self.full_name()]) {
                self.insist_on_output(&local, "here")?;
            }
            return Ok(None);
        };
        self.git.run(&["fetch", "--quiet", "--no-tags", self.remote, &self.full_name()])?;
        self.insist_on_output(&tip, &format!("on {}", self.remote))?;
        Ok(Some(tip))
    }

    /// The commit that the remote has under a full name such as `refs/heads/main`, or `HEAD`.
    pub fn remote_commit(&self, full_name: &str) -> Outcome<Option<String>> {
        for line in self.git.run(&["ls-remote", self.remote, full_name])?.lines() {
            if let Some((commit, name)) = line.split_once('\t')
                && name == full_name
            {
                return Ok(Some(commit.to_owned()));
            }
        }
        Ok(None)
    }

    /// Fails if the commit holds a file that no build wrote. `whereabouts` is for the message.
    fn insist_on_output(&self, commit: &str, whereabouts: &str) -> Outcome<()> {
        let manifest = self.file(commit, manifest::FILE).unwrap_or_default();
        let own: BTreeSet<&str> = manifest.lines().skip(1).collect();
        let files = self.git.run(&["ls-tree", "-r", "-z", "--name-only", commit])?;
        for path in files.split_terminator('\0') {
            if !own.contains(path) && !output::is_harmless(path) {
                return Err(Diagnostic::new(
                    format!(
                        "the branch `{}` {whereabouts} holds files that paperclub did not write, such as `{path}`",
                        self.name
                    ),
                    "choose a new one, such as --branch site; or move what the site needs of them to static/, and delete that branch",
                ));
            }
        }
        Ok(())
    }

    /// The text of a file in a commit.
    pub fn file(&self, commit: &str, path: &str) -> Option<String> {
        self.git.run(&["cat-file", "blob", &format!("{commit}:{path}")]).ok()
    }

    /// Stores the files below `folder` as they are, whatever git would ignore or convert.
    /// Returns the id of their tree.
    pub fn store(&self, folder: &Path, paths: &[String], index: &Path) -> Outcome<String> {
        let mut files = String::new();
        for path in paths {
            files += &format!("{}\n", folder.join(path).display());
        }
        let blobs =
            self.git.feed(&["hash-object", "-w", "--no-filters", "--stdin-paths"], &files)?;
        let mut entries = String::new();
        for (blob, path) in blobs.lines().zip(paths) {
            entries += &format!("{PLAIN_FILE} {blob}\t{path}\0");
        }
        let git = self.git.with_index(index.to_owned());
        git.feed(&["update-index", "-z", "--index-info"], &entries)?;
        git.run(&["write-tree"])
    }

    pub fn tree_of(&self, commit: &str) -> Outcome<String> {
        self.git.run(&["rev-parse", &format!("{commit}^{{tree}}")])
    }

    /// Returns the id of a new commit, which is on no branch yet.
    pub fn commit(&self, tree: &str, parent: Option<&str>) -> Outcome<String> {
        let message = match self.git.run(&["rev-parse", "--short", "--verify", "HEAD"]) {
            Ok(source) => format!("Publish the site from {source}"),
            Err(_) => "Publish the site".to_owned(),
        };
        let mut arguments = vec!["commit-tree", tree, "-m", &message];
        if let Some(parent) = parent {
            arguments.extend(["-p", parent]);
        }
        self.git.run(&arguments)
    }

    /// Never by force, so it fails if the branch has moved on.
    pub fn push(&self, commit: &str) -> Outcome<()> {
        let destination = format!("{commit}:{}", self.full_name());
        self.git.run(&["push", "--quiet", "--no-follow-tags", self.remote, &destination])?;
        Ok(())
    }
}
