//! What four times the input costs, for each thing that a site can have many of.
//!
//! `cargo bench --bench growth -- [NAME]`. Needs GNU time. Fails if a cost grows more than sixfold.

mod sites;

use std::process::{Command, ExitCode, Stdio};

use sites::Case;

const PAPERCLUB: &str = env!("CARGO_BIN_EXE_paperclub");
const MOST_GROWTH: f64 = 6.0;
/// GNU time counts in hundredths of a second, so a shorter run counts as this long.
const SHORTEST: f64 = 0.05;

fn main() -> ExitCode {
    let wanted =
        std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let mut result = ExitCode::SUCCESS;
    for case in sites::cases().iter().filter(|case| case.name.contains(&wanted)) {
        let (small, large) = (cpu_seconds(case, case.count), cpu_seconds(case, 4 * case.count));
        let growth = large / small.max(SHORTEST);
        println!(
            "{:24} {:5} {small:6.2} s {large:6.2} s {growth:5.1} times",
            case.name, case.count
        );
        if growth > MOST_GROWTH {
            result = ExitCode::FAILURE;
        }
    }
    result
}

fn cpu_seconds(case: &Case, count: usize) -> f64 {
    let site = tempfile::tempdir().expect("a temporary folder");
    let mut files = (case.files)(count);
    files.push(("site.toml".to_owned(), "timezone = 'UTC'".to_owned()));
    for (name, text) in files {
        let path = site.path().join(name);
        std::fs::create_dir_all(path.parent().expect("a folder")).expect("room on the disk");
        std::fs::write(path, text).expect("room on the disk");
    }
    let mut command = Command::new("/usr/bin/time");
    command.args(["-f", "%U %S", PAPERCLUB]).args(case.command.split(' '));
    let done =
        command.current_dir(site.path()).stdout(Stdio::null()).output().expect("GNU time runs");
    let messages = String::from_utf8_lossy(&done.stderr);
    assert!(
        done.status.success() && !messages.contains("the site is empty"),
        "{}: {messages}",
        case.name
    );
    let times = messages.lines().last().unwrap_or_default().split(' ');
    times.map(|seconds| seconds.parse::<f64>().expect("GNU time's figures")).sum()
}
