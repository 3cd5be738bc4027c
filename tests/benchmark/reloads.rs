//! From saving a file until `serve` or `watch` shows the change.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::{PAPERCLUB, median, write};

const EDITS: usize = 11;
/// Enough to show whether time or memory creeps up.
const LONG_SESSION: usize = 200;

/// A changed abstract leaves people and URLs as they are, and a changed author does not.
const KINDS: [&str; 2] = ["abstract", "author"];

pub fn run(site: &Path) {
    write(site, "content/edited.bib", "@misc{e, title={Edited}}");
    // With a lock file, as a real site has.
    Command::new(PAPERCLUB).arg("build").arg(site).output().expect("paperclub runs");

    let mut server = start(site, &["serve", "--port", "0"]);
    let mut url = String::new();
    BufReader::new(server.stdout.take().expect("a pipe")).read_line(&mut url).expect("an address");
    let host = url.trim().trim_start_matches("http://").trim_end_matches('/');
    let served = || get(host, "/papers/edited/");
    for field in KINDS {
        report("serve", field, edits(site, field, EDITS, &served), &server);
    }
    edits(site, KINDS[0], LONG_SESSION, &served);
    report("serve, later", KINDS[0], edits(site, KINDS[0], EDITS, &served), &server);
    server.kill().and_then(|()| server.wait()).expect("the server stops");

    let mut watcher = start(site, &["watch"]);
    let written = || {
        std::fs::read_to_string(site.join("public/papers/edited/index.html")).unwrap_or_default()
    };
    for field in KINDS {
        report("watch", field, edits(site, field, EDITS, &written), &watcher);
    }
    watcher.kill().and_then(|()| watcher.wait()).expect("watch stops");
}

fn start(site: &Path, arguments: &[&str]) -> Child {
    let mut command = Command::new(PAPERCLUB);
    command.args(arguments).arg(site).stdout(Stdio::piped()).stderr(Stdio::null());
    command.spawn().expect("paperclub runs")
}

/// Changes one field of one paper again and again. Returns the median wait for its page.
fn edits(site: &Path, field: &str, count: usize, page: &dyn Fn() -> String) -> Duration {
    let mut times = Vec::new();
    for turn in 0..count {
        let mark = format!("{field}{count}x{turn}x");
        let start = Instant::now();
        write(
            site,
            "content/edited.bib",
            &format!("@misc{{e, title={{Edited}}, {field}={{{mark}}}}}"),
        );
        while !page().contains(&mark) {
            assert!(start.elapsed() < Duration::from_secs(30), "an edit never showed");
            std::thread::sleep(Duration::from_millis(10));
        }
        times.push(start.elapsed());
        std::thread::sleep(Duration::from_millis(100));
    }
    median(times)
}

fn report(command: &str, field: &str, time: Duration, process: &Child) {
    let memory = resident_kib(process).map_or("?".to_owned(), |kib| (kib / 1024).to_string());
    println!("{command:12} {field:8} {:5} ms {memory:>6} MiB", time.as_millis());
}

fn resident_kib(process: &Child) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", process.id())).ok()?;
    let (_, rest) = status.split_once("VmRSS:")?;
    rest.split_whitespace().next()?.parse().ok()
}

fn get(host: &str, path: &str) -> String {
    let mut stream = TcpStream::connect(host).expect("the server listens");
    write!(stream, "GET {path} HTTP/1.0\r\nHost: {host}\r\n\r\n").expect("the server reads");
    let mut reply = String::new();
    stream.read_to_string(&mut reply).expect("the server answers");
    reply
}
