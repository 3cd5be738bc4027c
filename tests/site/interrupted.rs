//! Builds that are killed, or that meet another. Each test first proves that this really happened.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::{ChildStderr, Stdio};

use crate::club::{Club, PAPERCLUB, TODAY, article, finish};
use crate::live::Running;

const STAGING: &str = "public/.paperclub-staging";

fn built_club() -> Club {
    let club = Club::new(&[("site.toml", ""), ("content/a.bib", &article("Tides", ""))]);
    club.run("build").exits(0);
    club
}

/// Takes the lock that a build holds while it writes.
fn hold_output(club: &Club) -> File {
    let lock = File::open(club.path("public/.paperclub-busy")).unwrap();
    lock.lock().unwrap();
    lock
}

/// A build that has read its inputs and waits for the output, with the rest of what it will say.
fn waiting_build(club: &Club) -> (Running, BufReader<ChildStderr>) {
    let mut command = club.command(PAPERCLUB);
    let mut build =
        Running(command.args(["build", "--today", TODAY]).stderr(Stdio::piped()).spawn().unwrap());
    let mut messages = BufReader::new(build.0.stderr.take().unwrap());
    let mut first = String::new();
    messages.read_line(&mut first).unwrap();
    assert_eq!(first, "Waiting for another build of this folder\n");
    (build, messages)
}

#[track_caller]
fn assert_next_build_is_whole(club: &Club) {
    club.write("content/a.bib", article("Dunes", ""));
    std::fs::remove_dir_all(club.path("static")).unwrap();
    club.run("build").exits(0);
    club.run("build --output cold").exits(0);
    assert_eq!(club.tree("public"), club.tree("cold"));
}

#[test]
fn a_build_that_is_killed_while_it_renders_leaves_the_last_site() {
    let club = built_club();
    let before = club.tree("public");
    club.write("content/a.bib", article("Reefs", ""));
    club.write("static/slow.txt", "");
    let lock = hold_output(&club);
    let (mut build, _messages) = waiting_build(&club);
    // Reading a named pipe stops the build for as long as nothing is written to it.
    std::fs::remove_file(club.path("static/slow.txt")).unwrap();
    finish(club.command("mkfifo").arg("static/slow.txt")).exits(0);
    drop(lock);
    let _pipe = File::options().write(true).open(club.path("static/slow.txt")).unwrap();
    build.0.kill().unwrap();
    assert_eq!(build.0.wait().unwrap().code(), None);

    assert!(club.path(STAGING).is_dir());
    let mut after = club.tree("public");
    after.retain(|name, _| !name.starts_with(".paperclub-staging/"));
    assert_eq!(after, before);
    club.write("public/..paperclub-manifest.1.tmp", "");
    assert_next_build_is_whole(&club);
}

#[test]
fn after_a_build_that_is_killed_while_it_moves_files_in_the_next_is_whole() {
    const FILES: usize = 2000;
    // Nothing can hold a build at this point, so it is tried until a kill lands there.
    for _ in 0..50 {
        let club = built_club();
        for number in 0..FILES {
            club.write(&format!("static/{number}.txt"), "");
        }
        let moved = |number: usize| club.path(&format!("public/{number}.txt")).exists();
        let mut build = Running::start(&club, "build");
        while !(0..FILES).step_by(100).any(moved) && build.0.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        drop(build);
        if (0..FILES).any(moved) && !(0..FILES).all(moved) {
            return assert_next_build_is_whole(&club);
        }
    }
    panic!("no build was killed halfway");
}

#[test]
fn two_builds_at_once_take_turns() {
    let club = built_club();
    let before = club.tree("public");
    club.write("content/a.bib", article("Reefs", ""));
    let lock = hold_output(&club);
    let builds = [waiting_build(&club), waiting_build(&club)];
    assert_eq!(club.tree("public"), before);
    drop(lock);
    let mut idle = 0;
    for (mut build, messages) in builds {
        if std::io::read_to_string(messages).unwrap().contains(", 0 changed") {
            idle += 1;
        }
        assert!(build.0.wait().unwrap().success());
    }
    assert_eq!(idle, 1);
    club.run("build").says(", 0 changed");
}
