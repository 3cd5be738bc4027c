//! Likely duplicates and ambiguous names, each with the lines for `site.toml` that settle it.

use std::collections::BTreeMap;

use super::likeness::is_generic;
use crate::config::Config;
use crate::model::{Catalog, Paper};

/// The most papers of one first author that are compared with each other.
const COMPARISONS: usize = 60;

pub fn hints(catalog: &Catalog, config: &Config) -> Vec<String> {
    let mut hints = duplicates(catalog, config);
    for person in catalog.people.iter().filter(|person| !person.candidates.is_empty()) {
        let name = catalog.name_of(person);
        let choices = person.candidates.iter().map(|other| {
            format!(
                "[[people]]\nname = {}\naliases = [{}]\n",
                quoted(&catalog.name_of(&catalog[*other])),
                quoted(&name)
            )
        });
        let question =
            if person.candidates.len() == 1 { "is this person" } else { "is one of these people" };
        hints.push(format!(
            "# If {name} {question}, paste that entry:\n{}",
            choices.collect::<Vec<_>>().join("\n")
        ));
    }
    for short in catalog.presenters.iter().filter(|presenter| !presenter.name.contains(' ')) {
        let prefix = format!("{} ", short.name);
        for full in catalog.presenters.iter().filter(|other| other.name.starts_with(&prefix)) {
            let entry = format!(
                "[[people]]\nname = {}\naliases = [{}]\n",
                quoted(&full.name),
                quoted(&short.name)
            );
            hints.push(format!(
                "# If the presenter {} is {}, paste:\n{entry}",
                short.name, full.name
            ));
        }
    }
    hints
}

fn duplicates(catalog: &Catalog, config: &Config) -> Vec<String> {
    let mut blocks: BTreeMap<(&str, &str), Vec<&Paper>> = BTreeMap::new();
    for paper in catalog.papers.iter().filter(|paper| !is_generic(paper.title_key())) {
        blocks.entry((paper.title_key(), "")).or_default().push(paper);
        paper.work.authors.first().into_iter().for_each(|first| {
            blocks
                .entry((first.last_word(), first.first_word().get(..1).unwrap_or("-")))
                .or_default()
                .push(paper)
        });
    }
    let mut hints = Vec::new();
    for block in blocks.values() {
        for (at, a) in block.iter().enumerate() {
            let is_alike = |b: &&&Paper| strsim::sorensen_dice(a.title_key(), b.title_key()) >= 0.9;
            for b in block[at + 1..].iter().take(COMPARISONS).filter(is_alike) {
                let [Some(one), Some(other)] = [a, b].map(|paper| name_of(paper, catalog)) else {
                    continue;
                };
                let names = [one, other];
                let is_settled = config
                    .papers
                    .iter()
                    .any(|rule| names.iter().all(|name| rule.different.contains(name)));
                let [first, second] = [a, b].map(|paper| {
                    format!("#   {} ({})", paper.work.label(), paper.records[0].place)
                });
                let list = format!("[{}, {}]", quoted(&names[0]), quoted(&names[1]));
                let hint = format!(
                    "# If these are one paper, paste the entry; if not, write `different` for `same`:\n{first}\n{second}\n[[papers]]\nsame = {list}\n"
                );
                hints.extend((!is_settled).then_some(hint));
            }
        }
    }
    hints.sort_unstable();
    hints.dedup();
    hints
}

/// A name that `site.toml` would take for this paper and no other.
fn name_of(paper: &Paper, catalog: &Catalog) -> Option<String> {
    let keys = paper.records.iter().filter_map(|record| record.key.clone());
    let is_own = |text: &String| {
        let name = super::naming::PaperName::new(text);
        catalog
            .papers
            .iter()
            .filter(|other| other.records.iter().any(|record| name.fits(record)))
            .count()
            == 1
    };
    paper.work.reference().into_iter().chain(keys).chain([paper.work.label()]).find(is_own)
}

fn quoted(text: &str) -> String {
    toml::Value::from(text).to_string()
}
