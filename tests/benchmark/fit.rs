//! Fits the schedule reader's weights, and writes its two `weights.tsv`.
//!
//! `cargo bench --bench fit -- CLONES`, with the clones of `groups.rs`. It learns from the groups
//! that are not sealed, and from `lessons.txt`. With `--check`, it first tells how well that does on
//! groups that are left out.

mod clones;
mod lessons;
mod softmax;

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use clones::{Group, PAPERCLUB, Sample, TODAY, digest};
use rayon::prelude::*;
use serde::Deserialize;
use softmax::{Candidate, Choice, Signs};

type Sign = [String; 3];

/// A line of what `paperclub signs` prints.
#[derive(Deserialize)]
struct Family {
    days: Vec<String>,
    signs: Vec<(String, f32)>,
    entries: Vec<(String, Entry)>,
}

#[derive(Deserialize)]
struct Entry {
    none: Vec<Sign>,
    /// Each with its words, and whether it may be a name.
    spans: Vec<(String, bool, Vec<Sign>)>,
}

/// The choices of one table of weights, for each of its columns.
#[derive(Default)]
struct Table {
    signs: Signs,
    columns: Vec<Vec<Choice>>,
}

fn main() {
    let folder = clones::folder();
    let mut groups = clones::groups();
    groups.retain(|group| !group.sealed);
    let mut roles = Table { columns: vec![Vec::new(); 2], ..Table::default() };
    let mut listings = Table { columns: vec![Vec::new(); 2], ..Table::default() };
    let mut words = lessons::Words::default();
    let mut source = 0;
    for some in groups.chunks(64) {
        let read: Vec<_> = some
            .par_iter()
            .map(|group| families(&group.site(&folder), Some(&group.samples)))
            .collect();
        for (group, families) in some.iter().zip(read) {
            listings.add_families(source, group, &families);
            for sample in &group.samples {
                roles.add_sample(source, sample, &families, &mut words);
            }
            source += 1;
        }
    }
    for lesson in include_str!("lessons.txt").split("\n=== ").skip(1) {
        let files = lessons::written_out(lesson, source, &words);
        let read: Vec<_> = files.par_iter().map(|(file, _)| families_of_lesson(file)).collect();
        for ((file, importance), families) in files.iter().zip(read) {
            roles.add_lesson(source, file, &families, *importance);
        }
        source += 1;
    }
    roles.add_harder_copies(groups.len());
    let schedule = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/read/schedule");
    roles.write(&schedule.join("grid/weights.tsv"), ["title", "presenter"], 8.0, groups.len());
    listings.write(&schedule.join("select/weights.tsv"), ["best", "taken"], 0.5, groups.len());
}

/// With the entries on the days of the `samples`, or else with all.
fn families(site: &Path, samples: Option<&[Sample]>) -> Vec<Family> {
    let mut command = Command::new(PAPERCLUB);
    command.arg("signs").arg(site).args(["--today", TODAY]);
    if let Some(samples) = samples {
        command.args(["--day", TODAY]).args(samples.iter().map(|(day, ..)| format!("--day={day}")));
    }
    let printed = String::from_utf8(command.output().unwrap().stdout).unwrap();
    printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A lesson is a file's name and then its text, with ⟦titles⟧ and ⟪presenters⟫ marked. A form feed
/// starts another file.
fn families_of_lesson(lesson: &str) -> Vec<Family> {
    let site = tempfile::Builder::new().prefix("lesson").tempdir().unwrap();
    for file in lesson.replace(['⟦', '⟧', '⟪', '⟫'], "").split_terminator('\u{c}') {
        let (name, text) = file.split_once('\n').unwrap();
        let path = site.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    families(site.path(), None)
}

impl Table {
    /// A family is the group's if half of its days are. It matters as much as it adds to the history.
    fn add_families(&mut self, source: usize, group: &Group, families: &[Family]) {
        let real: BTreeSet<&str> = group.dates.split_whitespace().collect();
        let dated: Vec<&Family> =
            families.iter().filter(|family| !family.days.is_empty()).collect();
        self.add_best(source, &real, &dated);
        for Family { days, signs, .. } in &dated {
            let is_real =
                2 * days.iter().filter(|day| real.contains(day.as_str())).count() >= days.len();
            let size = (0.1 + 3.0 * days.len() as f32 / real.len().max(10) as f32).min(1.0);
            let crowd = (dated.len() as f32 / 6.0).max(1.0).powf(0.7);
            let taken = signs
                .iter()
                .map(|(name, value)| (self.signs.number(format!("{name}\t\t")), *value));
            let options = vec![Vec::new(), taken.collect()];
            self.columns[1].push(Choice {
                source,
                options,
                right: vec![is_real.into()],
                importance: size / crowd,
            });
        }
    }

    /// The best family is one with much of the history, and little else. It is told by its own
    /// signs alone, since those that compare it with the best depend on this choice.
    fn add_best(&mut self, source: usize, real: &BTreeSet<&str>, families: &[&Family]) {
        let mut choice = Choice { source, options: Vec::new(), right: Vec::new(), importance: 1.0 };
        let real_days =
            |family: &Family| family.days.iter().filter(|day| real.contains(day.as_str())).count();
        let most = families.iter().map(|family| real_days(family)).max().unwrap_or(0);
        for (at, family) in families.iter().enumerate() {
            if 2 * real_days(family) >= most.max(family.days.len()) {
                choice.right.push(at);
            }
            let own = family.signs.iter().filter(|(name, _)| !name.starts_with("beside: "));
            let own = own.map(|(name, value)| (self.signs.number(format!("{name}\t\t")), *value));
            choice.options.push(own.collect());
        }
        if !choice.right.is_empty() {
            self.columns[0].push(choice);
        }
    }

    /// An entry of the sample's day teaches what it has of the sample. Where the sample has no title
    /// or no presenter, it teaches that too, if the rest shows that it is the right entry.
    fn add_sample(
        &mut self,
        source: usize,
        (day, title, presenter): &Sample,
        families: &[Family],
        words: &mut lessons::Words,
    ) {
        for (_, entry) in
            families.iter().flat_map(|family| &family.entries).filter(|(own, _)| own == day)
        {
            let found = [title, presenter].map(|wanted| spans_with(entry, wanted.as_slice()));
            for (role, wanted) in [title, presenter].into_iter().enumerate() {
                if !found[role].is_empty() || wanted.is_none() && !found[1 - role].is_empty() {
                    self.add_entry(source, entry, role, &found[role], 1.0);
                }
                if let Some(at) = found[role].first() {
                    words.add(role, &entry.spans[*at].0);
                }
            }
        }
    }

    fn add_lesson(&mut self, source: usize, lesson: &str, families: &[Family], importance: f32) {
        let entries: Vec<&Entry> =
            families.iter().flat_map(|family| &family.entries).map(|(_, entry)| entry).collect();
        assert!(!entries.is_empty(), "no entry was found in this lesson:\n{lesson}");
        for (role, marks) in [['⟦', '⟧'], ['⟪', '⟫']].into_iter().enumerate() {
            let marked: Vec<String> = lesson.split(marks).skip(1).step_by(2).map(digest).collect();
            for entry in &entries {
                let right = spans_with(entry, &marked);
                // Words that are no span, as in the middle of a sentence, must not teach that the role is absent.
                if !right.is_empty() || marked.is_empty() {
                    self.add_entry(source, entry, role, &right, importance);
                }
            }
        }
    }

    /// If no span is `right`, the entry does not have the role.
    fn add_entry(
        &mut self,
        source: usize,
        entry: &Entry,
        role: usize,
        right: &[usize],
        importance: f32,
    ) {
        let mut choice = Choice {
            source,
            options: vec![self.candidate(&entry.none)],
            right: Vec::new(),
            importance,
        };
        for (at, (_, may_be_name, signs)) in entry.spans.iter().enumerate() {
            if role == 0 || *may_be_name {
                choice.right.extend(if right.contains(&at) {
                    Some(choice.options.len())
                } else {
                    None
                });
                choice.options.push(self.candidate(signs));
            }
        }
        if right.is_empty() {
            choice.right.push(0);
        }
        if !choice.right.is_empty() {
            self.columns[role].push(choice);
        }
    }

    fn candidate(&mut self, signs: &[Sign]) -> Candidate {
        signs.iter().map(|sign| (self.signs.number(sign.join("\t")), 1.0)).collect()
    }

    /// Most groups use labels, have many entries, and have members with common names. Copies without
    /// those signs teach the rest.
    fn add_harder_copies(&mut self, groups: usize) {
        for choices in &mut self.columns {
            let originals = choices.clone();
            for (kind, sources, weight) in
                [("label:", groups, 0.5), ("column:", groups, 0.5), ("given name", usize::MAX, 1.0)]
            {
                let of_kind = self.signs.0.iter().filter(|(sign, _)| sign.starts_with(kind));
                let hidden: BTreeSet<u32> = of_kind.map(|(_, number)| *number).collect();
                for mut choice in originals.iter().filter(|choice| choice.source < sources).cloned()
                {
                    choice.importance *= weight;
                    for option in &mut choice.options {
                        option.retain(|(sign, _)| !hidden.contains(sign));
                    }
                    choices.push(choice);
                }
            }
        }
    }
}

fn spans_with(entry: &Entry, digests: &[String]) -> Vec<usize> {
    let mut found = Vec::new();
    for (at, (words, ..)) in entry.spans.iter().enumerate() {
        let plain = words.trim_start_matches("Prof. ").trim_start_matches("Dr. ");
        if digests.contains(&digest(words)) || digests.contains(&digest(plain)) {
            found.push(at);
        }
    }
    found
}

impl Table {
    /// The first so many sources are real `groups`.
    fn write(&self, path: &Path, names: [&str; 2], restraint: f32, groups: usize) {
        /// A sign that counts for less changes no choice.
        const LEAST: f32 = 0.03;
        let count = self.signs.0.len();
        if std::env::args().any(|argument| argument == "--check") {
            for (name, choices) in names.iter().zip(&self.columns) {
                println!(
                    "{name}: {:.1}% right in groups that were left out",
                    100.0 * check(choices, count, restraint, groups)
                );
            }
        }
        let columns: Vec<Vec<f32>> = self
            .columns
            .par_iter()
            .map(|choices| softmax::fit(&choices.iter().collect::<Vec<_>>(), count, restraint))
            .collect();
        let mut text = format!(
            "# Written by `cargo bench --bench fit`.\n# sign\tdetail\tdetail\t{}\n",
            names.join("\t")
        );
        for (sign, number) in &self.signs.0 {
            let weights: Vec<f32> =
                columns.iter().map(|weights| weights[*number as usize]).collect();
            if weights.iter().any(|weight| weight.abs() >= LEAST) {
                let cells: Vec<String> =
                    weights.iter().map(|weight| format!("{weight:.2}")).collect();
                text += &format!("{sign}\t{}\n", cells.join("\t"));
            }
        }
        std::fs::write(path, text).unwrap();
    }
}

/// The share of real groups' choices that are made rightly, with each quarter of them left out in turn.
fn check(choices: &[Choice], signs: usize, restraint: f32, groups: usize) -> f32 {
    let by_quarter = (0..4).into_par_iter().map(|quarter| {
        let (left_out, rest): (Vec<_>, Vec<_>) = choices
            .iter()
            .partition(|choice| choice.source < groups && choice.source % 4 == quarter);
        let weights = softmax::fit(&rest, signs, restraint);
        let right = left_out.iter().filter(|choice| choice.is_made_rightly(&weights));
        right.map(|choice| choice.importance).sum::<f32>()
    });
    let real = choices.iter().filter(|choice| choice.source < groups);
    by_quarter.sum::<f32>() / real.map(|choice| choice.importance).sum::<f32>()
}
