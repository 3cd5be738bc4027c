//! The import rules of `docs/architecture.md`.

use std::path::Path;

#[test]
fn stages_import_only_the_shared_modules_and_have_no_side_effects() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let import = regex::Regex::new(r"crate::(\w+)").unwrap();
    let effect =
        regex::Regex::new(r"\bfs::|std::(?:env|net|process)|::now\(|println!|static mut").unwrap();
    let mut files = 0;
    for layer in ["read", "resolve", "route", "render", "model", "text", "config"] {
        for entry in walkdir::WalkDir::new(source.join(layer))
            .into_iter()
            .flatten()
            .filter(|entry| entry.file_type().is_file())
        {
            let code = std::fs::read_to_string(entry.path()).unwrap();
            for found in import.captures_iter(&code) {
                let is_allowed =
                    [layer, "model", "text", "config", "diagnostic", "limits"].contains(&&found[1]);
                assert!(is_allowed, "{} imports {}", entry.path().display(), &found[1]);
            }
            assert_eq!(effect.find(&code), None, "{}", entry.path().display());
            files += 1;
        }
    }
    assert!(files > 50);
}
