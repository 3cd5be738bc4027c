//! A site in a git repository, with a remote in a folder beside it.

use std::os::unix::fs::PermissionsExt;

use crate::club::{Club, Done, finish};

/// The remote goes by this address, which git rewrites to the folder.
pub const ADDRESS: &str = "https://github.com/Seas/club.git";

pub struct Repository {
    pub club: Club,
    /// Holds git's settings, the remote and other people's clones.
    pub home: Club,
}

impl Repository {
    /// With nothing committed yet.
    pub fn empty(mut club: Club, branch: &str) -> Self {
        let home = Club::new(&[]);
        let folder = home.path("").display().to_string();
        home.write(
            ".gitconfig",
            format!(
                "[user]\nname = Ida\nemail = ida@lab.example\n[init]\ndefaultBranch = {branch}\n\
                 [url \"file://{folder}remote\"]\ninsteadOf = {ADDRESS}\n"
            ),
        );
        for (name, value) in [
            ("HOME", &*folder),
            ("GIT_CONFIG_GLOBAL", &format!("{folder}.gitconfig")),
            ("GIT_CONFIG_NOSYSTEM", "1"),
            // Should the rewriting ever fail, git refuses rather than ask the real host.
            ("GIT_ALLOW_PROTOCOL", "file"),
        ] {
            club.variables.push((name.to_owned(), value.to_owned()));
        }
        let repository = Self { club, home };
        repository.shell(&format!(
            "git init -q --bare ~/remote; git init -q; git remote add origin {ADDRESS}"
        ));
        repository
    }

    /// With all its files committed and pushed.
    pub fn new(club: Club) -> Self {
        let repository = Self::empty(club, "main");
        repository.push();
        repository
    }

    pub fn push(&self) {
        self.shell("git add -A; git commit -qm Edit; git push -qu origin HEAD");
    }

    pub fn try_shell(&self, script: &str) -> Done {
        finish(self.club.command("bash").args(["-e", "-c", script]))
    }

    #[track_caller]
    pub fn shell(&self, script: &str) -> String {
        self.try_shell(script).exits(0).stdout.trim().to_owned()
    }

    /// Runs git in the remote.
    #[track_caller]
    pub fn remote(&self, arguments: &str) -> String {
        self.shell(&format!("git -C ~/remote {arguments}"))
    }

    /// A script by which someone else changes a branch.
    pub fn edit_elsewhere(branch: &str, edit: &str) -> String {
        format!(
            "(unset $(git rev-parse --local-env-vars); cd $(mktemp -d ~/clone.XXXX); \
             git clone -q -b {branch} ~/remote .; {edit}; git add -A; git commit -qm Other; git push -q)"
        )
    }

    /// Has `script` run once, just before the next push from the repository in `folder` lands.
    pub fn race(folder: &Club, script: &str) {
        Self::hook(folder, ".git/hooks/pre-push", &format!("rm \"$0\"; {script}"));
    }

    pub fn hook(folder: &Club, path: &str, script: &str) {
        folder.write(path, format!("#!/bin/bash\n{script}\n"));
        std::fs::set_permissions(folder.path(path), std::fs::Permissions::from_mode(0o755))
            .unwrap();
    }
}
