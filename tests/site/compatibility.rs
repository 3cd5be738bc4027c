//! What users stored with a release must open in every later one. Never edit a fixture: add one.

use std::path::Path;

use crate::club::Club;

#[test]
fn every_released_site_still_builds_to_the_same_urls() {
    let releases =
        std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/releases")).unwrap();
    let releases: Vec<_> = releases.map(|entry| entry.unwrap().path()).collect();
    assert!(!releases.is_empty());
    for release in releases {
        let club = Club::copy_of(&release, &[""]);
        let lock = club.read("paperclub.lock");
        club.run("build --strict --output built").exits(0);
        let built = club.tree("built");
        for path in club.read("manifest.txt").lines().skip(1) {
            assert!(built.contains_key(path), "{}: {path} is gone", release.display());
        }
        for uid in lock.split_whitespace().filter_map(|field| field.strip_prefix("uid=")) {
            assert!(club.read("built/schedule.ics").contains(uid), "{uid} is gone");
        }
        assert_eq!(
            club.read("built/papers/marn-2020-early/index.html"),
            club.read("expected-paper.txt")
        );

        // The release's own manifest must still be understood.
        club.write("old/.paperclub-manifest", club.read("manifest.txt") + "stale.html\n");
        club.write("old/stale.html", "");
        club.run("build --output old").exits(0);
        assert_eq!(club.tree("old"), built);
    }
}
