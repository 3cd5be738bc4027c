//! A site in a temporary folder, and the binary run on it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

pub const PAPERCLUB: &str = env!("CARGO_BIN_EXE_paperclub");
pub const TODAY: &str = "2026-03-01";

pub struct Club {
    folder: tempfile::TempDir,
    pub variables: Vec<(String, String)>,
}

#[derive(Debug)]
pub struct Done {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Done {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(self.stderr.contains(words), "no `{words}` in:\n{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn without_warnings(self) -> Self {
        assert!(!self.stderr.contains("warning"), "{}", self.stderr);
        self.exits(0)
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

impl Club {
    pub fn new(files: &[(&str, &str)]) -> Self {
        // Unless a test sets up a stand-in, look-ups fail before they reach any socket.
        let services = [
            "CROSSREF",
            "OPENALEX",
            "ARXIV",
            "DOI",
            "PUBMED",
            "PMC",
            "SEMANTICSCHOLAR",
            "ZOTERO",
            "PAGES",
        ];
        let variables =
            services.map(|name| (format!("PAPERCLUB_{name}_URL"), "none:".to_owned())).to_vec();
        let club =
            Self { folder: tempfile::Builder::new().prefix("club").tempdir().unwrap(), variables };
        files.iter().for_each(|(name, text)| club.write(name, text));
        club
    }

    /// A copy of some files and folders of `root`.
    pub fn copy_of(root: &Path, names: &[&str]) -> Self {
        let club = Self::new(&[]);
        let entries =
            names.iter().flat_map(|name| walkdir::WalkDir::new(root.join(name))).flatten();
        for entry in entries.filter(|entry| entry.file_type().is_file()) {
            club.write(
                entry.path().strip_prefix(root).unwrap().to_str().unwrap(),
                std::fs::read(entry.path()).unwrap(),
            );
        }
        club
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    #[track_caller]
    pub fn page(&self, url: &str) -> String {
        self.read(&format!("public/{url}index.html"))
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.path("")).stdin(Stdio::null()).envs(self.variables.clone());
        for name in ["http_proxy", "https_proxy", "all_proxy"] {
            command.env_remove(name).env_remove(name.to_uppercase());
        }
        command
    }

    pub fn run_with(&self, arguments: &[&str]) -> Done {
        let has_date = arguments.contains(&"--today") || arguments[0] == "completions";
        finish(
            self.command(PAPERCLUB)
                .args(arguments)
                .args(["--today", TODAY].iter().filter(|_| !has_date)),
        )
    }

    /// Arguments are parted by spaces.
    pub fn run(&self, line: &str) -> Done {
        self.run_with(&line.split(' ').collect::<Vec<_>>())
    }

    #[track_caller]
    pub fn catalog(&self) -> Value {
        self.run("export").exits(0).json()
    }

    /// Every file below a folder, with its bytes.
    pub fn tree(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let root = self.path(folder);
        let files = walkdir::WalkDir::new(&root)
            .into_iter()
            .flatten()
            .filter(|entry| entry.file_type().is_file());
        let name =
            |path: &Path| path.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/");
        files
            .filter_map(|entry| Some((name(entry.path()), std::fs::read(entry.path()).ok()?)))
            .collect()
    }

    /// The files below a folder that hold some text.
    pub fn holding(&self, folder: &str, text: &str) -> Vec<String> {
        self.tree(folder)
            .into_iter()
            .filter(|(_, bytes)| String::from_utf8_lossy(bytes).contains(text))
            .map(|(name, _)| name)
            .collect()
    }
}

pub fn finish(command: &mut Command) -> Done {
    let output = command.output().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Done { code: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
}

/// The catalog of one file, which must read without a warning.
#[track_caller]
pub fn catalog_of(name: &str, bytes: impl AsRef<[u8]>) -> Value {
    let club = Club::new(&[("site.toml", "timezone = 'UTC'")]);
    club.write(name, bytes);
    club.run("export").without_warnings().json()
}

/// For each item of a list, the values at these JSON pointers, joined by "|".
pub fn columns(list: &Value, pointers: &str) -> Vec<String> {
    let row = |item: &Value| {
        pointers
            .split(' ')
            .map(|pointer| show(item.pointer(&format!("/{pointer}")).unwrap_or(&Value::Null)))
            .collect::<Vec<_>>()
            .join("|")
    };
    list.as_array().unwrap().iter().map(row).collect()
}

fn show(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(show).collect::<Vec<_>>().join(", "),
        Value::Object(fields) => show(fields.get("name").unwrap_or_else(|| &fields["format"])),
        other => other.to_string(),
    }
}

/// A BibTeX article by Ida Marn from 2021, unless `fields` say otherwise.
pub fn article(title: &str, fields: &str) -> String {
    let key: String = title.chars().filter(char::is_ascii_alphanumeric).collect();
    format!(
        "@article{{{key},\n  title = {{{title}}},\n  {fields},\n  author = {{Ida Marn}}, year = 2021\n}}\n"
    )
}

/// A calendar of events, each given by its lines.
pub fn calendar(events: &[&str]) -> String {
    let events: String =
        events.iter().map(|lines| format!("BEGIN:VEVENT\n{lines}\nEND:VEVENT\n")).collect();
    format!("BEGIN:VCALENDAR\nVERSION:2.0\n{events}END:VCALENDAR\n")
}

/// Waits for something that should happen. The limit only ends a test that has failed.
#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(60), "never happened: {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// Says so on the real stderr, which the test runner does not hide.
pub fn skip(reason: &str) {
    assert!(std::env::var_os("PAPERCLUB_TEST_ALL").is_none(), "cannot run: {reason}");
    std::io::Write::write_all(&mut std::io::stderr(), format!("SKIPPED: {reason}\n").as_bytes())
        .unwrap();
}

pub fn is_installed(program: &str) -> bool {
    Command::new(program).arg("--version").output().is_ok()
}
