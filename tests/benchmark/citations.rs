//! Fits the weights with which citations are taken apart, and writes their `weights.tsv`.
//!
//! `cargo bench --bench citations -- CORE RECORDS...`. CORE is `res/parser/core.xml` of AnyStyle.
//! RECORDS are bibliographic files, from which more citations are rendered.

mod field;
mod rendered;
#[path = "../../src/phrase/citation/words.rs"]
mod words;

#[path = "../../src/phrase"]
mod phrase {
    pub mod common_words;
}

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

use field::{Row, Step};
use words::{PARTS, Part};

/// A citation's text in pieces, each with its part.
type Labelled = Vec<(Part, String)>;

const HEADER: &str =
    "# Written by `cargo bench --bench citations`; docs/architecture.md credits the data.\n";

fn main() {
    let paths: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let (core, records) =
        paths.split_first().expect("name AnyStyle's core.xml and some records, after `--`");
    let core = references(&std::fs::read_to_string(core).unwrap());
    let exported = Command::new(env!("CARGO_BIN_EXE_paperclub"))
        .args(["export", "--format", "csl-json"])
        .args(records)
        .output()
        .unwrap();
    let mut citations = rendered::all(&serde_json::from_slice::<Vec<_>>(&exported.stdout).unwrap());
    println!("{} references, and {} rendered citations", core.len(), citations.len());
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for citation in citations.iter().chain(&core) {
        let text: String = citation.iter().map(|(_, text)| text.as_str()).collect();
        words::signs(&words::split(&text), |_, sign| {
            *counts.entry(sign.join("\t")).or_default() += 1
        });
    }
    // People's own references are few, and worth more than rendered ones.
    citations.extend([core.clone(), core].concat());
    let mut numbers = BTreeMap::new();
    let mut sequences: Vec<(usize, Vec<Step>)> = citations
        .iter()
        .enumerate()
        .map(|(at, citation)| (chance(at, 1 << 20), steps(citation, &counts, &mut numbers)))
        .collect();
    sequences.sort_by_key(|(place, _)| *place);
    let sequences: Vec<Vec<Step>> = sequences.into_iter().map(|(_, steps)| steps).collect();
    write(&numbers, &field::fit(&sequences, numbers.len()));
}

/// A number below `limit` that only `seed` decides.
fn chance(seed: impl std::fmt::Debug, limit: usize) -> usize {
    (xxhash_rust::xxh3::xxh3_64(format!("{seed:?}").as_bytes()) % limit as u64) as usize
}

fn references(xml: &str) -> Vec<Labelled> {
    let document = roxmltree::Document::parse(xml).unwrap();
    let mut references = Vec::new();
    for sequence in document.descendants().filter(|node| node.has_tag_name("sequence")) {
        let mut parts = Labelled::new();
        for node in sequence.children().filter(|node| node.is_element()) {
            let has_title = parts.iter().any(|(part, _)| *part == Part::Title);
            let part = match node.tag_name().name() {
                "citation-number" => continue,
                "author" | "editor" | "director" if parts.is_empty() => Part::Authors,
                "author" | "editor" | "translator" | "director" | "producer" => Part::Names,
                "title" => Part::Title,
                "journal" | "container-title" => Part::Venue,
                "date" if has_title => Part::Date,
                "date" => Part::EarlyDate,
                "volume" | "pages" => Part::Numbers,
                _ => Part::Other,
            };
            parts.push((part, format!("{} ", node.text().unwrap_or_default())));
        }
        references.push(parts);
    }
    references
}

/// A word has the part of its first letter. Rare signs are left out, and the others get `numbers`.
fn steps(
    citation: &Labelled,
    counts: &BTreeMap<String, usize>,
    numbers: &mut BTreeMap<String, u32>,
) -> Vec<Step> {
    const FEWEST: usize = 8;
    let text: String = citation.iter().map(|(_, text)| text.as_str()).collect();
    let parts: Vec<Part> =
        citation.iter().flat_map(|(part, text)| vec![*part; text.len()]).collect();
    let mut number = |sign: [&str; 3]| {
        let next = numbers.len() as u32;
        *numbers.entry(sign.join("\t")).or_insert(next)
    };
    let words = words::split(&text);
    let mut steps = Vec::new();
    for word in &words {
        let first_letter =
            word.span.start + text[word.span.clone()].find(char::is_alphanumeric).unwrap_or(0);
        let following =
            PARTS.map(|(_, name)| words::signs_of_following(name, word).map(&mut number));
        steps.push(Step { signs: Vec::new(), following, part: parts[first_letter] as usize });
    }
    words::signs(&words, |at, sign| {
        if counts[&sign.join("\t")] >= FEWEST {
            steps[at].signs.push(number(sign));
        }
    });
    steps
}

fn write(numbers: &BTreeMap<String, u32>, weights: &[Row]) {
    /// A sign that counts for less changes no label.
    const LEAST: f32 = 0.15;
    let mut text =
        format!("{HEADER}# sign\tdetail\tdetail\t{}\n", PARTS.map(|(_, name)| name).join("\t"));
    for (sign, number) in numbers {
        let row = weights[*number as usize];
        if row.iter().any(|weight| weight.abs() >= LEAST) {
            let cells =
                row.map(
                    |weight| {
                        if weight.abs() < 0.02 { String::new() } else { format!("{weight:.2}") }
                    },
                );
            text += format!("{sign}\t{}", cells.join("\t")).trim_end();
            text.push('\n');
        }
    }
    std::fs::write(
        Path::new(env!("CARGO_MANIFEST_DIR")).join("src/phrase/citation/weights.tsv"),
        text,
    )
    .unwrap();
}
