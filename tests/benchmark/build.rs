//! Times cold builds and reloads of a generated library, beside any Zola or Hugo on PATH.
//!
//! `cargo bench -- [PAPERS] [ROUNDS]`. Files go to the temporary folder, which `TMPDIR` sets.

mod library;
mod peers;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const PAPERCLUB: &str = env!("CARGO_BIN_EXE_paperclub");
const EDITS: usize = 200;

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
    reloads(&site);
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

/// From saving a file until `serve` shows the change, early and late in a long session.
fn reloads(site: &Path) {
    let edit = |mark: &str| {
        write(
            site,
            "content/edited.bib",
            &format!("@misc{{e, title={{Edited}}, abstract={{{mark}}}}}"),
        )
    };
    edit("first");
    // With a lock file, as a real site has.
    Command::new(PAPERCLUB).arg("build").arg(site).output().expect("paperclub runs");
    let mut serve = Command::new(PAPERCLUB);
    let mut server = serve
        .arg("serve")
        .arg(site)
        .args(["--port", "0"])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .expect("paperclub runs");
    let mut url = String::new();
    BufReader::new(server.stdout.take().expect("a pipe"))
        .read_line(&mut url)
        .expect("the server's address");
    let host = url.trim().trim_start_matches("http://").trim_end_matches('/');
    let mut times = Vec::new();
    for turn in 1..=EDITS {
        let (mark, start) = (format!("edit{turn}x"), Instant::now());
        edit(&mark);
        while !get(host, "/papers/edited/").contains(&mark) {
            assert!(start.elapsed() < Duration::from_secs(30), "an edit never showed");
            std::thread::sleep(Duration::from_millis(10));
        }
        times.push(start.elapsed());
        std::thread::sleep(Duration::from_millis(50));
        if turn == 10 || turn == EDITS {
            let status = std::fs::read_to_string(format!("/proc/{}/status", server.id()))
                .unwrap_or_default();
            let resident = status.lines().find_map(|line| {
                line.strip_prefix("VmRSS:")?.split_whitespace().next()?.parse::<u64>().ok()
            });
            let memory = resident.map_or("?".to_owned(), |kib| (kib / 1024).to_string());
            println!(
                "serve, edits {}-{turn}: {} ms, {memory} MiB",
                turn - 9,
                median(times[turn - 10..].to_vec()).as_millis()
            );
        }
    }
    server.kill().and_then(|()| server.wait()).expect("the server stops");
}

fn get(host: &str, path: &str) -> String {
    let mut reply = String::new();
    let mut stream = TcpStream::connect(host).expect("the server listens");
    write!(stream, "GET {path} HTTP/1.0\r\nHost: {host}\r\n\r\n")
        .and_then(|()| stream.read_to_string(&mut reply))
        .expect("the server answers");
    reply
}
