//! Seeded property tests of the whole binary.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::club::{Club, catalog_of, columns};

fn text() -> impl Strategy<Value = String> {
    let pieces = [
        "Tides",
        "reef",
        "Zoë",
        "网络",
        "iWARP",
        r"R\&D",
        r"5\%",
        r"\emph{Vorta}",
        "H<sub>2</sub>O",
        "$x_1^2$",
        r"a\_b",
        "1--2",
        "-{}-",
        r"\$3",
        "a<b",
        r"\textless{}i\textgreater{}",
        r"\textbraceleft{}",
        r"\textbackslash{}",
        r"\textasciitilde{}",
        "\"so\"",
        "it's",
        "=1",
        "@home",
        "one,",
        "two;",
    ];
    vec(select(pieces.to_vec()), 1..5).prop_map(|words| words.join(" "))
}

/// Few titles, names and DOIs, so that entries often collide.
fn entry(title: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    let names = [
        "Ida Marn",
        "I. Marn",
        "Odo Tam Brell",
        "Brell, O. T.",
        "van Orlo, Jr., Pim",
        "{Reef and Tide Ltd}",
        "林, 小雨",
        "Wen Luo",
    ];
    let venues = [
        "",
        "journal = {Journal of Seas}",
        "journal = {J. Seas}",
        "journal = {arXiv preprint arXiv:2101.00011}",
    ];
    let dois = ["", "", "doi = {10.5555/a\\_1}", "doi = {10.5555/b}"];
    (title, vec(select(names.to_vec()), 0..3), 2019..2022, select(venues.to_vec()), select(dois.to_vec()), select(vec!["", "Kelp, seas", "a, b; C++"]))
        .prop_map(|(title, names, year, venue, doi, keywords)| {
            format!("@article{{k, title = {{{title}}}, author = {{{}}}, year = {year}, keywords = {{{keywords}}}, {venue}, {doi}}}\n", names.join(" and "))
        })
}

pub fn colliding() -> impl Strategy<Value = String> {
    entry(
        select(vec![
            "Tides of the inner sea",
            "Tides of the Inner Sea: a survey",
            "Reefs",
            "Editorial",
        ])
        .prop_map(str::to_owned),
    )
}

const FIELDS: &str = "title authors year doi arxiv venue topics";

proptest! {
    #![proptest_config(Config { cases: 12, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 60, ..Config::default() })]

    #[test]
    fn an_export_read_back_gives_the_same_papers(entries in vec(entry(text()), 1..10)) {
        // Numbered, so that what was kept apart is not merged on the way back.
        let entries: String = entries.iter().enumerate().map(|(n, entry)| entry.replace("title = {", &format!("title = {{N{n} ")).replace("10.5555/", &format!("10.5555/{n}")).replace("00011", &format!("0001{n}"))).collect();
        let club = Club::new(&[("a.bib", &entries)]);
        let papers = columns(&club.catalog()["papers"], FIELDS);
        for format in ["bibtex", "ris", "csl-json", "csv"] {
            let exported = club.run(&format!("export --format {format}")).stdout;
            prop_assert_eq!(&columns(&catalog_of("back.txt", &exported)["papers"], FIELDS), &papers, "{}", exported);
        }
    }

    #[test]
    fn shuffled_or_repeated_input_gives_the_same_catalog((entries, shuffled) in vec(colliding(), 2..12).prop_flat_map(|entries| (Just(entries.clone()), Just(entries).prop_shuffle()))) {
        let (first, second) = shuffled.split_at(shuffled.len() / 2);
        let once = Club::new(&[("a.bib", &entries.concat())]).catalog();
        let again = Club::new(&[("z.bib", &first.concat()), ("b.bib", &second.concat()), ("copy.bib", &first.concat())]).catalog();
        prop_assert_eq!(columns(&once["papers"], &format!("url {FIELDS}")), columns(&again["papers"], &format!("url {FIELDS}")));
        prop_assert_eq!(&once["people"], &again["people"]);
    }
}
