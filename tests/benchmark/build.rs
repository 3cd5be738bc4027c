//! Times cold builds and reloads of a generated library, beside any Zola or Hugo on PATH.
//!
//! `cargo bench --bench build -- [PAPERS] [ROUNDS]`. Files go to the temporary folder, which `TMPDIR` sets.

mod library;
mod peers;
mod reloads;

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

const PAPERCLUB: &str = env!("CARGO_BIN_EXE_paperclub");

fn main() {
    let mut numbers = std::env::args().filter_map(|argument| argument.parse::<usize>().ok());
    let (count, rounds) = (numbers.next().unwrap_or(10_000), numbers.next().unwrap_or(3));
    let papers = library::generate(count);
    let scratch = tempfile::tempdir().expect("a temporary folder");
    let site = scratch.path().join("paperclub");
    write(&site, "site.toml", "base_url = \"https://lab.example/\"\n");
    write(
        &site,
        "content/library.bib",
        &papers.iter().map(library::Paper::bibtex).collect::<String>(),
    );
    let own =
        [PAPERCLUB, "build", &site.to_string_lossy(), "--frozen", "--output"].map(str::to_owned);
    let tools =
        std::iter::once(("paperclub", own.to_vec())).chain(peers::found(scratch.path(), &papers));
    println!("{count} papers, median of {rounds} cold builds");
    for (name, command) in tools {
        let output = scratch.path().join("output");
        let (times, peaks): (Vec<_>, Vec<_>) =
            (0..rounds).map(|_| cold_build(&command, &output)).unzip();
        let peak = median(peaks).map_or("?".to_owned(), |kib| (kib / 1024).to_string());
        println!("{name:10} {:7.2} s {peak:>6} MiB", median(times).as_secs_f64());
    }
    reloads::run(&site);
}

fn write(root: &Path, name: &str, text: &str) {
    let path = root.join(name);
    std::fs::create_dir_all(path.parent().expect("a folder"))
        .and_then(|()| std::fs::write(path, text))
        .expect("room on the disk");
}

fn median<T: Ord + Copy>(mut values: Vec<T>) -> T {
    values.sort_unstable();
    values[values.len() / 2]
}

/// The wall time, and the peak memory in KiB where GNU time is there to tell it.
fn cold_build(command: &[String], output: &Path) -> (Duration, Option<u64>) {
    let has_gnu_time = cfg!(target_os = "linux") && Path::new("/usr/bin/time").exists();
    let wrapper = if has_gnu_time { &["/usr/bin/time", "-f", "%M"][..] } else { &[] };
    let words: Vec<&str> =
        wrapper.iter().copied().chain(command.iter().map(String::as_str)).collect();
    let start = Instant::now();
    let done =
        Command::new(words[0]).args(&words[1..]).arg(output).output().expect("the tool runs");
    let time = start.elapsed();
    let messages = String::from_utf8_lossy(&done.stderr);
    assert!(done.status.success(), "{messages}");
    std::fs::remove_dir_all(output).expect("the tool wrote its output");
    (time, messages.lines().last().and_then(|line| line.parse().ok()))
}
