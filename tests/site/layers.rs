//! The import rules of `docs/architecture.md`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use regex::Regex;

/// Each source file below `src/folder`: its module's path, and its code without its tests.
fn modules(folder: &str) -> BTreeMap<String, String> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut modules = BTreeMap::new();
    for entry in walkdir::WalkDir::new(source.join(folder)).into_iter().flatten() {
        if entry.file_type().is_file() {
            let path = entry.path().strip_prefix(&source).unwrap().with_extension("");
            let parts: Vec<_> = path.iter().map(|part| part.to_str().unwrap()).collect();
            let code = std::fs::read_to_string(entry.path()).unwrap();
            let code = code.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned();
            modules.insert(parts.join("::").trim_end_matches("::mod").to_owned(), code);
        }
    }
    modules
}

#[test]
fn stages_import_only_the_shared_modules_and_have_no_side_effects() {
    let import = Regex::new(r"crate::(\w+)").unwrap();
    let effect =
        Regex::new(r"\bfs::|std::(?:env|net|process)|::now\(|println!|static mut").unwrap();
    let mut files = 0;
    for layer in ["read", "edit", "resolve", "route", "render", "model", "text", "config"] {
        for (module, code) in modules(layer) {
            for found in import.captures_iter(&code) {
                let is_shared =
                    [layer, "model", "text", "config", "diagnostic", "limits"].contains(&&found[1]);
                let is_allowed = is_shared || layer == "edit" && &found[1] == "read";
                assert!(is_allowed, "{module} imports {}", &found[1]);
            }
            assert_eq!(effect.find(&code), None, "{module}");
            files += 1;
        }
    }
    assert!(files > 50);
}

#[test]
fn only_the_gate_marks_text_as_public() {
    let mut callers = modules("");
    callers.retain(|_, code| code.contains("::vouched"));
    assert_eq!(callers.keys().collect::<Vec<_>>(), ["resolve::public"]);
}

/// The modules that a module declares, or names by a path from `crate` or `super`.
fn imports(module: &str, all: &BTreeMap<String, String>) -> BTreeSet<String> {
    let path = Regex::new(r"\b(crate|super)((?:::\w+)*)(?:::\{([^}]*)\})?").unwrap();
    let parent = |module: &str| module.rsplit_once("::").map_or("", |(head, _)| head).to_owned();
    let mut found: BTreeSet<String> =
        all.keys().filter(|other| parent(other) == module).cloned().collect();
    for named in path.captures_iter(&all[module]) {
        let start = if &named[1] == "super" { parent(module) } else { String::new() };
        for item in named.get(3).map_or("", |items| items.as_str()).split(',') {
            let target = format!("{start}{}::{}", &named[2], item.trim());
            let mut target = target.trim_matches(':').to_owned();
            while !target.is_empty() && !all.contains_key(&target) {
                target = parent(&target);
            }
            found.insert(target);
        }
    }
    found.retain(|other| !other.is_empty() && other != module);
    found
}

#[test]
fn no_readers_import_each_other_in_a_circle() {
    let all = modules("read");
    let mut left: BTreeMap<_, _> = all.keys().map(|name| (name, imports(name, &all))).collect();
    assert!(left[&"read::file".to_owned()].contains("read::source"));
    // Takes away, round by round, each module that none of the rest imports, or that imports none.
    for _ in 0..all.len() {
        let names: BTreeSet<String> = left.keys().map(|name| (*name).clone()).collect();
        let wanted: BTreeSet<String> = left.values().flatten().cloned().collect();
        left.retain(|name, imported| wanted.contains(*name) && !imported.is_disjoint(&names));
    }
    assert!(left.is_empty(), "{:?}", left.keys());
}
