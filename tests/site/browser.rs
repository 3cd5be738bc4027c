//! Runs the Chromium tests in `tests/browser`, where they can run.

use std::path::Path;
use std::process::Command;

use crate::club::{PAPERCLUB, finish, is_installed, skip};

#[test]
fn the_site_works_in_chromium() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/browser");
    let chromium = std::env::var("CHROMIUM").unwrap_or_else(|_| "chromium".to_owned());
    if !folder.join("node_modules").is_dir() || !is_installed(&chromium) {
        return skip("the browser tests need Chromium, and `npm ci` in tests/browser");
    }
    let done =
        finish(Command::new("npm").arg("test").current_dir(folder).env("PAPERCLUB", PAPERCLUB));
    assert_eq!(done.code, Some(0), "{}\n{}", done.stdout, done.stderr);
}
