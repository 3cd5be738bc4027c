//! The shell steps of the workflow that `init` writes, run against a local git remote.

use std::os::unix::fs::{PermissionsExt, symlink};

use crate::club::{Club, Done, PAPERCLUB, finish, is_installed, skip};
use crate::stand_in::{StandIn, crossref, ok};

const WORKFLOW: &str = ".github/workflows/paperclub.yml";

fn shell(club: &Club, runner: &Club, script: &str) -> Done {
    let path =
        format!("{}:{}", runner.path(".paperclub/bin").display(), std::env::var("PATH").unwrap());
    let mut command = club.command("bash");
    command
        .args(["-e", "-c", script])
        .env("PATH", path)
        .env("HOME", runner.path(""))
        .env("RUNNER_TEMP", runner.path(""));
    command
        .env("GITHUB_PATH", runner.path("path"))
        .env("BASE_URL", "https://lab.example/club")
        .env("PAPERCLUB_GIT", "cached");
    finish(&mut command)
}

/// The `run` steps of the publishing job, until one fails.
fn publish(club: &Club, runner: &Club) -> Done {
    let workflow = yaml_rust2::YamlLoader::load_from_str(&club.read(WORKFLOW)).unwrap();
    let steps = workflow[0]["jobs"]["publish"]["steps"].as_vec().unwrap().iter();
    shell(
        club,
        runner,
        &steps.filter_map(|step| step["run"].as_str()).collect::<Vec<_>>().join("\n"),
    )
}

#[test]
fn publishing_survives_failed_look_ups_and_refused_pushes_but_not_a_bad_edit() {
    if !is_installed("git") || !is_installed("timeout") {
        return skip("the workflow's steps need git and timeout");
    }
    let (mut club, runner) = (
        Club::new(&[]),
        Club::new(&[
            (".gitconfig", "[user]\nname = Ida\nemail = ida@lab.example"),
            (".paperclub/bin/.keep", ""),
        ]),
    );
    symlink(PAPERCLUB, runner.path(".paperclub/bin/paperclub")).unwrap();
    StandIn::serving(&mut club)
        .on("/crossref/works/10.5555/a", &[ok(&crossref("10.5555/a", "Tides"))]);
    club.run("init").exits(0);
    club.write(
        "content/term.csv",
        "Date,Paper\n2026-03-03,10.5555/a\n2026-03-10,10.5555/unknown\n",
    );
    let start = "git init -q --bare ~/remote; git init -q -b main; git add .; git commit -qm Start; git remote add origin ~/remote; git push -qu origin main";
    shell(&club, &runner, start).exits(0);
    let saved = || shell(&club, &runner, "git -C ~/remote ls-tree -r main").stdout;

    assert!(publish(&club, &runner).exits(0).stdout.contains("::warning::Some look-ups failed"));
    assert!(saved().contains("paperclub.lock") && saved().contains("crossref.json"));
    assert!(
        runner
            .read("site/papers/marn-2021-tides/index.html")
            .contains("https://lab.example/club/papers/")
    );

    runner.write("remote/hooks/pre-receive", "#!/bin/sh\nexit 1");
    std::fs::set_permissions(
        runner.path("remote/hooks/pre-receive"),
        std::fs::Permissions::from_mode(0o755),
    )
    .unwrap();
    club.write("content/term.csv", "Date,Topic\n2026-03-17,Reefs\n");
    assert!(publish(&club, &runner).exits(0).stdout.contains("::warning::The push was refused"));
    let published = runner.tree("site");
    assert!(published.contains_key("sessions/2026-03-17/index.html"));

    club.write("site.toml", "title = ");
    publish(&club, &runner).exits(1).says("site.toml:1");
    assert_eq!(runner.tree("site"), published);
}

#[test]
fn the_workflow_passes_actionlint() {
    if !is_installed("actionlint") {
        return skip("actionlint is not installed");
    }
    let club = Club::new(&[]);
    club.run("init --install-from https://git.example/paperclub.git --install-rev abc123").exits(0);
    assert!(club.read(WORKFLOW).contains(
        "PAPERCLUB_GIT: \"https://git.example/paperclub.git\"\n  PAPERCLUB_REV: \"abc123\""
    ));
    let done = finish(club.command("actionlint").arg(WORKFLOW));
    assert_eq!(done.code, Some(0), "{}", done.stdout);
}
