//! `serve` and `watch`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Stdio};

use crate::club::{Club, PAPERCLUB, TODAY, article, eventually};

/// Stops when dropped.
pub struct Running(pub Child);

impl Running {
    pub fn start(club: &Club, line: &str) -> Self {
        let mut command = club.command(PAPERCLUB);
        Self(
            command
                .args(line.split(' '))
                .args(["--today", TODAY])
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        )
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Server {
    _process: Running,
    pub host: String,
}

impl Server {
    pub fn start(club: &Club, line: &str) -> Self {
        let mut process = Running::start(club, line);
        let url = BufReader::new(process.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self {
            _process: process,
            host: url.strip_prefix("http://").unwrap().trim_end_matches('/').to_owned(),
        }
    }

    fn open(&self, path: &str, host: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(std::time::Duration::from_secs(60))).unwrap();
        write!(stream, "GET {path} HTTP/1.0\r\nHost: {host}\r\n\r\n").unwrap();
        stream
    }

    pub fn get(&self, path: &str) -> String {
        let mut reply = Vec::new();
        std::io::Read::read_to_end(&mut self.open(path, &self.host), &mut reply).unwrap();
        String::from_utf8_lossy(&reply).into_owned()
    }

    #[track_caller]
    fn shows(&self, text: &str) {
        eventually(text, || self.get("/papers/").contains(text));
    }

    /// Waits for the event that would make open tabs show this error.
    fn reports(&self, text: &str) -> bool {
        BufReader::new(self.open("/__paperclub/events", &self.host))
            .lines()
            .any(|line| line.unwrap().contains(text))
    }
}

#[test]
fn serve_follows_edits_and_survives_errors() {
    for line in ["serve --port 0", "serve --port 0 --poll"] {
        let club = Club::new(&[("site.toml", ""), ("content/a.bib", &article("Tides", ""))]);
        let server = Server::start(&club, line);
        server.shows("Tides");
        club.write("content/.a.tmp", article("Reefs", ""));
        std::fs::rename(club.path("content/.a.tmp"), club.path("content/a.bib")).unwrap();
        server.shows("Reefs");
        for title in ["Cliffs", "Dunes"] {
            club.write("content/new/deep/b.bib", article(title, ""));
            server.shows(title);
            std::fs::remove_dir_all(club.path("content/new")).unwrap();
        }
        club.write("site.toml", "title = ");
        assert!(server.reports("site.toml:1"));
        server.shows("Reefs");
        club.write("templates/papers.html", "{{ no.such }}");
        club.write("site.toml", "title = 'Mended'");
        assert!(server.reports("templates/papers.html:1"));
        std::fs::remove_file(club.path("templates/papers.html")).unwrap();
        server.shows("Mended");
        assert_eq!(club.tree("").into_keys().collect::<Vec<_>>(), ["content/a.bib", "site.toml"]);
    }
}

#[test]
fn serve_gives_only_the_site_and_only_to_its_own_host() {
    let club = Club::new(&[
        ("site.toml", "# hush"),
        ("content/a.bib", &article("Tides", "annote = {hush}")),
    ]);
    let server = Server::start(&club, "serve --port 0");
    for path in ["/site.toml", "/content/a.bib", "/../site.toml", "/%2e%2e/site.toml", "/nothing/"]
    {
        let reply = server.get(path);
        assert!(reply.starts_with("HTTP/1.0 404") && !reply.contains("hush"), "{path}: {reply}");
    }
    assert!(server.get("/papers?q=a").contains("location: /papers/?q=a"));
    let mut reply = String::new();
    server.open("/", "elsewhere.example").read_to_string(&mut reply).unwrap();
    assert!(reply.starts_with("HTTP/1.0 403"));
}

#[test]
fn serve_moves_on_from_its_busy_default_port_but_not_from_a_chosen_one() {
    let club = Club::new(&[]);
    let (first, second) = (Server::start(&club, "serve"), Server::start(&club, "serve"));
    assert_ne!(first.host, second.host);
    let busy = TcpListener::bind("127.0.0.1:0").unwrap();
    club.run(&format!("serve --port {}", busy.local_addr().unwrap().port()))
        .exits(1)
        .says("--port");
}

#[test]
fn a_sitemap_past_fifty_thousand_urls_is_split() {
    let authors: Vec<String> = (0..50_000).map(|n| format!("N{n}")).collect();
    let club = Club::new(&[(
        "a.bib",
        &article("Tides", &format!("author = {{{}}}", authors.join(" and "))),
    )]);
    let server = Server::start(&club, "serve --port 0");
    assert_eq!(server.get("/sitemap.xml").matches("<sitemap>").count(), 2);
    assert_eq!(server.get("/sitemap-1.xml").matches("<url>").count(), 50_000);
    assert!(server.get("/sitemap-2.xml").contains("/overview/"));
}

#[test]
fn the_preview_has_a_page_that_explains_and_it_is_never_built() {
    let club = Club::new(&[("content/a.csv", "Date,Topic\n2026-03-17,<b>Tides\n2026-02-30,Reefs")]);
    let server = Server::start(&club, "serve --port 0");
    assert!(server.reports("a.csv:3: `2026-02-30` is not a valid date"));
    let page = server.get("/__paperclub/explain");
    assert!(page.contains("read as the schedule") && !page.contains("<b>Tides"), "{page}");
    club.run("build").exits(0);
    assert_eq!(club.holding("public", "__paperclub"), [""; 0]);
}

#[test]
fn a_preview_that_loses_content_reads_nothing_else() {
    let club =
        Club::new(&[("content/a.bib", &article("Tides", "")), ("b.bib", &article("Hush", ""))]);
    let server = Server::start(&club, "serve --port 0");
    server.shows("Tides");
    std::fs::rename(club.path("content"), club.path(".gone")).unwrap();
    assert!(server.reports("this folder is gone"));
    assert!(!server.get("/papers/").contains("Hush"));
}

#[test]
#[cfg(unix)]
fn serve_recovers_when_its_folder_is_replaced() {
    for line in ["serve lab/site --port 0", "serve lab/site --port 0 --poll"] {
        let club = Club::new(&[("lab/site/content/a.bib", &article("Tides", ""))]);
        let server = Server::start(&club, line);
        server.shows("Tides");
        // Of a folder above the site, no watch tells.
        for (moved, title) in [("lab/site", "Reefs"), ("lab", "Dunes")] {
            std::fs::rename(club.path(moved), club.path(title)).unwrap();
            assert!(server.reports("help:"));
            club.write("lab/site/content/a.bib", article(title, ""));
            server.shows(title);
            club.write("lab/site/content/a.bib", article("Kelp", ""));
            server.shows("Kelp");
        }
        std::fs::remove_dir_all(club.path("lab/site")).unwrap();
        club.write("lab/site/content/a.bib", article("Salt", ""));
        server.shows("Salt");
    }
}
