//! The rules of `docs/architecture.md` that the compiler does not hold.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use regex::Regex;

/// What every stage may import, lowest first. Each of these may import those before it.
const SHARED: [&str; 10] = [
    "limits",
    "memo",
    "text",
    "markup",
    "privacy",
    "ident",
    "phrase",
    "diagnostic",
    "config",
    "model",
];

/// Each stage, with the other stage that it may import.
const STAGES: [(&str, &str); 5] =
    [("read", ""), ("edit", "read"), ("resolve", ""), ("route", ""), ("render", "route")];

/// Each source file's module path, and its code without its tests and comments.
fn modules() -> BTreeMap<String, String> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let comment = Regex::new(r"(?m)^\s*//.*").unwrap();
    let mut modules = BTreeMap::new();
    for entry in walkdir::WalkDir::new(&source).into_iter().flatten() {
        if entry.path().extension().is_some_and(|end| end == "rs") {
            let path = entry.path().strip_prefix(&source).unwrap().with_extension("");
            let parts: Vec<_> = path.iter().map(|part| part.to_str().unwrap()).collect();
            let text = std::fs::read_to_string(entry.path()).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            let name = parts.join("::").trim_end_matches("::mod").to_owned();
            modules.insert(name, comment.replace_all(code, "").into_owned());
        }
    }
    assert!(modules.len() > 200);
    modules
}

fn parent(module: &str) -> &str {
    module.rsplit_once("::").map_or("", |(head, _)| head)
}

fn layer(module: &str) -> &str {
    module.split("::").next().unwrap()
}

/// Writes `a::{b, c::{d}}` as `a::b, a::c::d`.
fn without_braces(code: &str) -> String {
    let innermost = Regex::new(r"([\w:]+)::\{([^{}]*)\}").unwrap();
    let mut code = code.to_owned();
    while let Some(found) = innermost.captures(&code) {
        let items = found[2].split(',').map(|item| format!("{}::{}", &found[1], item.trim()));
        code = code.replacen(&found[0], &items.collect::<Vec<_>>().join(", "), 1);
    }
    code
}

/// The modules that a module declares, or names by a path from `crate` or `super`.
fn imports(module: &str, all: &BTreeMap<String, String>) -> BTreeSet<String> {
    let mut found: BTreeSet<String> =
        all.keys().filter(|other| parent(other) == module).cloned().collect();
    let code = without_braces(&all[module]);
    for path in Regex::new(r"\b(?:crate|super)(?:::\w+)+").unwrap().find_iter(&code) {
        let mut target = module.to_owned();
        for step in path.as_str().split("::") {
            target = match step {
                "crate" => String::new(),
                "super" => parent(&target).to_owned(),
                _ => format!("{target}::{step}").trim_start_matches(':').to_owned(),
            };
        }
        while !target.is_empty() && !all.contains_key(&target) {
            target = parent(&target).to_owned();
        }
        found.insert(target);
    }
    found.retain(|other| !other.is_empty() && other != module);
    found
}

/// The modules that are part of a circle, or lead from one to another.
fn in_circles(all: &BTreeMap<String, String>) -> Vec<String> {
    let mut left: BTreeMap<_, _> =
        all.keys().map(|name| (name.clone(), imports(name, all))).collect();
    // Takes away, round by round, each module that none of the rest imports, or that imports none.
    loop {
        let names: BTreeSet<String> = left.keys().cloned().collect();
        let wanted: BTreeSet<String> = left.values().flatten().cloned().collect();
        left.retain(|name, imported| wanted.contains(name) && !imported.is_disjoint(&names));
        if left.len() == names.len() {
            return left.into_keys().collect();
        }
    }
}

#[test]
fn imports_are_found_in_every_way_of_writing_them() {
    let site = |code: &str| -> BTreeMap<String, String> {
        let files = [("host", ""), ("read", ""), ("read::a", code), ("read::b", "super::a::f()")];
        files.iter().map(|(name, code)| (name.to_string(), code.to_string())).collect()
    };
    for code in [
        "use crate::host::disk;",
        "use crate::{host, model};",
        "use crate::{\n    model::{Work, Kind},\n    host::{self, disk::{read}},\n};",
        "use super::super::host as there;",
        "fn f() { crate::host::disk::read() }",
    ] {
        assert_eq!(imports("read::a", &site(code)), ["host".to_owned()].into(), "{code}");
        assert!(in_circles(&site(code)).is_empty());
    }
    assert_eq!(in_circles(&site("use super::{b::g};")), ["read::a", "read::b"]);
}

#[test]
fn layers_import_only_those_below_and_have_no_side_effects() {
    let effect =
        Regex::new(r"\bfs::|std::(?:env|fs|net|process)|::now\(|println!|static mut").unwrap();
    let all = modules();
    for (module, code) in &all {
        let own = layer(module);
        let mut allowed = vec![own];
        if let Some(at) = SHARED.iter().position(|shared| *shared == own) {
            allowed.extend(&SHARED[..at]);
        } else if let Some((_, other)) = STAGES.iter().find(|(stage, _)| *stage == own) {
            allowed.extend(SHARED);
            allowed.push(other);
        } else {
            continue;
        }
        for imported in imports(module, &all) {
            assert!(allowed.contains(&layer(&imported)), "{module} imports {imported}");
        }
        assert_eq!(
            effect.find(&without_braces(code)).map(|found| found.as_str()),
            None,
            "{module}"
        );
    }
}

#[test]
fn only_the_gate_marks_text_as_public() {
    let mut callers = modules();
    callers.retain(|_, code| code.contains("::vouched"));
    assert_eq!(callers.keys().collect::<Vec<_>>(), ["resolve::public"]);
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    assert_eq!(in_circles(&modules()), [""; 0]);
}

#[test]
fn pages_take_their_urls_from_route() {
    let url = Regex::new(r#""(?:\{\w*\})*(?:papers|authors|venues|topics|years|schedule|sessions|presenters|suggestions|lists|search|files)/"#).unwrap();
    assert!(url.is_match(r#"format!("{root}papers/{slug}/")"#));
    for (module, code) in modules() {
        if ["model", "resolve", "render"].contains(&layer(&module)) {
            assert_eq!(url.find(&code).map(|found| found.as_str()), None, "{module}");
        }
    }
}

/// A pattern is compiled when it is first used, which no other test need bring about.
#[test]
fn every_pattern_compiles() {
    let call = Regex::new(r##"(?s)pattern!\(\s*(?:r#"(.*?)"#|r"([^"]*)"|"([^"]*)"|(.))"##).unwrap();
    let line_break = Regex::new(r"\\\n\s*").unwrap();
    // Only these put their patterns together, and their own tests use each.
    let assembled = ["privacy::contacts", "privacy::passcodes", "privacy::sentences"];
    let mut count = 0;
    for (module, code) in modules() {
        for found in call.captures_iter(&code) {
            let source = match (found.get(1).or(found.get(2)), found.get(3)) {
                (Some(raw), _) => raw.as_str().to_owned(),
                (_, Some(plain)) => line_break.replace_all(plain.as_str(), "").into_owned(),
                _ if assembled.contains(&module.as_str()) => continue,
                _ => panic!("{module} has a pattern that is no literal"),
            };
            assert!(found.get(3).is_none() || !source.contains('\\'), "write r\"{source}\"");
            assert_eq!(Regex::new(&source).err(), None, "{module}");
            count += 1;
        }
    }
    assert!(count > 100, "{count}");
}

#[test]
fn the_code_and_the_file_of_vocabularies_name_the_same_lists() {
    let call = Regex::new(r#"(?:Vocabulary::new|listed!)\("([\w.]+)"\)"#).unwrap();
    let mut asked = Vec::new();
    for code in modules().values() {
        asked.extend(call.captures_iter(code).map(|found| format!("[{}]", &found[1])));
    }
    let file = include_str!("../../src/text/vocabularies.txt");
    let mut listed: Vec<&str> = file.lines().filter(|line| line.starts_with('[')).collect();
    asked.sort();
    listed.sort();
    assert!(asked.len() > 50);
    assert_eq!(asked, listed);
}
