//! Which records are one paper.

use crate::club::{Club, article, catalog_of, columns};

fn papers(entries: &[String], pointers: &str) -> Vec<String> {
    let mut rows = columns(&catalog_of("a.txt", entries.concat())["papers"], pointers);
    rows.sort();
    rows
}

#[test]
fn records_merge_field_by_field() {
    let entries = [
        article("Tides of the Inner Sea", "author = {I. Marn}, doi = {10.5555/A}"),
        article("{TIDES OF THE INNER SEA.}", "abstract = {Wet.}"),
        article("Tides of the inner sea: a survey", "journal = {Seas}"),
    ];
    assert_eq!(
        papers(&entries, "title authors doi abstract venue"),
        ["Tides of the inner sea: a survey|Ida Marn|10.5555/a|Wet.|Seas"]
    );
}

#[test]
fn alike_records_of_different_papers_stay_apart() {
    for entries in [
        [article("Editorial", "volume = 3"), article("Editorial", "journal = {Dunes}")],
        [article("Tides of the sea: Part I", ""), article("Tides of the sea: Part II", "")],
        [article("Tides of the inner sea", ""), article("Tides of the inner sea: Part II", "")],
        [article("Tides", "doi = {10.5555/1}"), article("Tides", "doi = {10.5555/2}")],
        [article("Tides", ""), article("Tides", "author = {Wen Luo}")],
        [article("Tides", ""), article("Tides", "year = 2009")],
        [
            article("Tides of the inner sea", ""),
            article("Tides of the inner sea: A reply to Luo", ""),
        ],
        [article("Tides", ""), article("Tides", "").replace("@article", "@phdthesis")],
        [
            article("Tides", "eprint = {2101.00011}"),
            article("Remarks", "note = {Comment on arXiv:2101.00011}"),
        ],
        [
            article("Tides", "doi = {10.1145/nnnnnnn.nnnnnnn}"),
            article("Reefs", "doi = {10.1145/nnnnnnn.nnnnnnn}"),
        ],
        [
            article("Tides", "journal = {A}, author = {Ida Marn and Wen Luo}"),
            article("Tides", "journal = {B}, author = {Ida Marn and Odo Brell}"),
        ],
    ] {
        assert_eq!(papers(&entries, "title").len(), 2, "{entries:?}");
    }
}

#[test]
fn no_chain_joins_two_dois() {
    let entries = [
        article("Tides", "doi = {10.5555/1}"),
        article("Tides", ""),
        article("Tides", "doi = {10.5555/2}"),
        "@misc{t, title = {Tides}}".to_owned(),
    ];
    assert_eq!(papers(&entries, "doi"), ["", "", "10.5555/1", "10.5555/2"]);
}

#[test]
fn the_published_version_leads_and_both_links_stay() {
    let preprint = r#"{"DOI":"10.1101/2020.01.01.1","type":"posted-content","title":["Early tides"],"author":[{"given":"Ida","family":"Marn"}],
        "abstract":"Wet.","issued":{"date-parts":[[2020]]},"relation":{"is-preprint-of":[{"id":"10.5555/sea"}]}}"#;
    let on_arxiv = article("Tides", "year = 2019, journal = {arXiv preprint arXiv:1901.00001}");
    let club = Club::new(&[
        ("a.json", preprint),
        ("b.bib", &(on_arxiv + &article("Tides", "doi = {10.5555/SEA}, journal = {Seas}"))),
    ]);
    assert_eq!(
        columns(&club.catalog()["papers"], "title year doi arxiv venue abstract"),
        ["Tides|2021|10.5555/sea|1901.00001|Seas|Wet."]
    );
    club.run("build").exits(0);
    let page = club.page("papers/marn-2021-tides/");
    assert!(
        [
            "doi.org/10.5555/sea",
            "doi.org/10.1101/2020.01.01.1",
            "arxiv.org/abs/1901.00001",
            "Crossref (a.json)"
        ]
        .iter()
        .all(|text| page.contains(text))
    );
}

#[test]
fn site_toml_joins_and_separates_papers_and_hints_give_the_lines() {
    let entries = [
        article("Tides of the inner seas", ""),
        article("Tides of the inner sea", ""),
        article("Reefs", "doi = {10.5555/r}"),
        "@misc{other, title = {Reefs}}".to_owned(),
    ];
    let club = Club::new(&[("a.bib", &entries.concat())]);
    let hints = club.run("check --suggest").without_warnings().stdout;
    club.write("site.toml", format!("{hints}\n[[papers]]\ndifferent = ['10.5555/r', 'other']"));
    assert_eq!(
        columns(&club.catalog()["papers"], "title"),
        ["Reefs", "Tides of the inner seas", "Reefs"]
    );
    club.write("site.toml", "[[papers]]\nsame = ['Reefs', 'typo']");
    club.run("check").exits(1).says("no paper is known as `typo`");
}

#[test]
fn a_note_corrects_its_paper_but_its_own_title_does_not() {
    let note = "---\narxiv: 2101.00010\ntitle: Our view\nauthor: Odo\nyear: 2020\nauthors: [Ida Marn-Luo]\ntopics: [Seas]\n---\nGood.";
    let club = Club::new(&[
        ("content/a.bib", &article("Tides", "eprint = {2101.00010}, keywords = {Wrong}")),
        ("content/n.md", note),
    ]);
    assert_eq!(
        columns(&club.catalog()["papers"], "title year authors topics"),
        ["Tides|2020|Ida Marn-Luo|Seas"]
    );
    club.write(
        "content/n.md",
        "+++\nkey = 'Tides'\npaper_title = 'High tides'\ndoi = '10.5555/t'\n+++\n",
    );
    assert_eq!(columns(&club.catalog()["papers"], "title doi"), ["High tides|10.5555/t"]);
    club.write("content/n.md", "---\nkey: nobody\n---\nLost?");
    club.run("build").says("no record has the key `nobody`");
    assert!(club.page("n/").contains("Lost?"));
}

#[test]
fn one_paper_is_known_through_its_spellings() {
    for entries in [
        [article(r"$\alpha$ reefs \& tides", ""), article("α Reefs and Tides", "")],
        [
            article("Tides", "journal = {J Sea Res}, year = 2020"),
            article("Tides", "journal = {Journal of Sea Research}"),
        ],
        [
            article("Tides", "doi = {10.21203/rs.1/v1}"),
            article("Tides", "doi = {10.21203/rs.1/v2}"),
        ],
    ] {
        assert_eq!(papers(&entries, "title").len(), 1, "{entries:?}");
    }
}

#[test]
fn a_doi_on_two_unrelated_records_is_a_warning() {
    let entries = article("Tides", "doi = {10.5555/book}")
        + &article("Reefs", "doi = {10.5555/book}, author = {Wen Luo}");
    Club::new(&[("a.bib", &entries)])
        .run("check")
        .says("has the identifier of a different paper")
        .says("2 papers");
}
