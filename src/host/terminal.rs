//! Data on stdout, messages and progress on stderr.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::str::FromStr;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::diagnostic::{Diagnostic, Outcome};
use crate::text::filled;

/// Of each kind of warning, this many are shown unless all are asked for.
const SHOWN_OF_A_KIND: usize = 5;
const SPINNER_TICK: Duration = Duration::from_millis(120);

/// A reader that has seen enough, such as `head`, is no failure.
pub fn print(data: &str) -> Outcome<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(data.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Diagnostic::new(
            format!("cannot write the output: {error}"),
            "check where it is sent, and that the disk has room",
        )),
        _ => Ok(()),
    }
}

/// One line on stderr, in one write, so that the lines of two threads do not mix.
pub fn say(message: impl Display) {
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

pub fn error(failure: &Diagnostic) {
    say(format_args!("error: {failure}"));
}

pub fn warn(warning: &Diagnostic) {
    say(format_args!("warning: {warning}"));
}

/// Notes first, so that the warnings stand next to the summary.
pub fn messages(notes: &[Diagnostic], warnings: &[Diagnostic], show_all: bool) {
    list("note", notes, show_all);
    list("warning", warnings, show_all);
}

/// Messages with the same remedy are of one kind.
fn list(severity: &str, messages: &[Diagnostic], show_all: bool) {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for message in messages {
        let count = counts.entry(&message.remedy).or_default();
        *count += 1;
        if show_all || *count <= SHOWN_OF_A_KIND {
            say(format_args!("{severity}: {message}"));
        }
    }
    for (remedy, count) in counts {
        if !show_all && count > SHOWN_OF_A_KIND {
            let more = count - SHOWN_OF_A_KIND;
            say(format_args!(
                "{severity}: {more} more of one kind; --all-warnings lists them\n  help: {remedy}"
            ));
        }
    }
}

/// Drawn only on a terminal, and gone when dropped.
pub fn progress(label: &'static str, total: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} {bar:30} {pos}/{len} {wide_msg}")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(total as u64)
        .with_style(style)
        .with_prefix(label)
        .with_finish(ProgressFinish::AndClear)
}

/// For work whose length is not known.
pub fn spinner(label: &'static str) -> ProgressBar {
    let spinner =
        ProgressBar::new_spinner().with_message(label).with_finish(ProgressFinish::AndClear);
    if !spinner.is_hidden() {
        spinner.enable_steady_tick(SPINNER_TICK);
    }
    spinner
}

/// Asks until the answer parses. `None` for an empty answer, and where there is no terminal.
pub fn ask<T: FromStr<Err: Display>>(question: &str) -> Option<T> {
    while io::stdin().is_terminal() && io::stderr().is_terminal() {
        let _ = write!(io::stderr(), "{question}: ");
        let line = io::stdin().lines().next()?.ok()?;
        let answer = filled(&line)?;
        match answer.parse() {
            Ok(value) => return Some(value),
            Err(cause) => say(cause),
        }
    }
    None
}

pub fn open_browser(url: &str) {
    if let Err(error) = opener::open_browser(url) {
        warn(&Diagnostic::new(
            format!("cannot open a browser: {error}"),
            format!("open {url} yourself"),
        ));
    }
}
