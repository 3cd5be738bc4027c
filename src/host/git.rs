//! Runs the user's own git, with their settings and credentials.

use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use crate::config::Repository;
use crate::diagnostic::{Diagnostic, Outcome};
use crate::text::pattern;

/// A folder in a repository.
#[derive(Clone)]
pub struct Git {
    folder: PathBuf,
    /// An index in place of the repository's own.
    index: Option<PathBuf>,
}

impl Git {
    pub fn at(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), index: None }
    }

    pub fn with_index(&self, index: PathBuf) -> Self {
        Self { index: Some(index), ..self.clone() }
    }

    /// What git printed, without the last line break. A failure has git's own words.
    pub fn run(&self, arguments: &[&str]) -> Outcome<String> {
        self.feed(arguments, "")
    }

    /// The same, with `input` on git's stdin.
    pub fn feed(&self, arguments: &[&str], input: &str) -> Outcome<String> {
        let output = self.execute(arguments, input).map_err(|error| {
            Diagnostic::new(
                format!("cannot run git: {error}"),
                "install git, and put it on the PATH",
            )
        })?;
        if output.status.success() {
            return Ok(String::from_utf8_lossy(&output.stdout).trim_end_matches('\n').to_owned());
        }
        // A remote's address may hold a token, as in `https://ida:token@lab.example/club.git`.
        let words = String::from_utf8_lossy(&output.stderr);
        let words = pattern!(r"://[^/\s]*@").replace_all(words.trim(), "://");
        Err(Diagnostic::new(
            format!("`git {}` failed:\n{words}", arguments[0]),
            "fix the problem that git names, and run the command again",
        ))
    }

    fn execute(&self, arguments: &[&str], input: &str) -> io::Result<Output> {
        // From a file, since git could fill one pipe while it is fed through another.
        let mut stdin = tempfile::tempfile()?;
        stdin.write_all(input.as_bytes())?;
        stdin.rewind()?;
        let mut command = Command::new("git");
        command.arg("-C").arg(&self.folder).args(arguments).stdin(Stdio::from(stdin));
        // Otherwise even `git status` writes to the index.
        command.env("GIT_OPTIONAL_LOCKS", "0");
        if let Some(index) = &self.index {
            command.env("GIT_INDEX_FILE", index);
        }
        command.output()
    }

    /// The commit that a remote has under a full name such as `refs/heads/main`, or `HEAD`.
    pub fn remote_commit(&self, remote: &str, full_name: &str) -> Outcome<Option<String>> {
        for line in self.run(&["ls-remote", remote, full_name])?.lines() {
            if let Some((commit, name)) = line.split_once('\t')
                && name == full_name
            {
                return Ok(Some(commit.to_owned()));
            }
        }
        Ok(None)
    }

    /// The same, and brings that commit here.
    pub fn fetch(&self, remote: &str, full_name: &str) -> Outcome<Option<String>> {
        let commit = self.remote_commit(remote, full_name)?;
        if commit.is_some() {
            self.run(&["fetch", "--quiet", "--no-tags", remote, full_name])?;
        }
        Ok(commit)
    }

    /// The text of a file in a commit. Its path is from the top of the repository.
    pub fn file(&self, commit: &str, path: &str) -> Option<String> {
        self.run(&["cat-file", "blob", &format!("{commit}:{path}")]).ok()
    }

    /// `None` if the remote is not on github.com.
    pub fn repository(&self, remote: &str) -> Option<Repository> {
        // Either may be the telling one, where `insteadOf` rewrites addresses.
        let typed = self.run(&["config", "--get", &format!("remote.{remote}.url")]).ok()?;
        let rewritten = self.run(&["remote", "get-url", "--", remote]).ok()?;
        Repository::on_github(&typed).or_else(|| Repository::on_github(&rewritten))
    }

    /// The remote's default branch as last seen, else the one that is checked out.
    pub fn default_branch(&self, remote: &str) -> Option<String> {
        let folder = format!("refs/remotes/{remote}/");
        match self.run(&["symbolic-ref", &format!("{folder}HEAD")]) {
            Ok(name) => name.strip_prefix(&folder).map(str::to_owned),
            Err(_) => self.run(&["symbolic-ref", "--short", "HEAD"]).ok(),
        }
    }
}
