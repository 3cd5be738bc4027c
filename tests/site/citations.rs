//! What a typed citation, a label or a link tells of a paper, with no network.

use crate::club::{Club, article, catalog_of, columns};

fn papers_of(cells: &[&str], pointers: &str) -> Vec<String> {
    let mut table = "| Date | Presenter | Paper |\n|-|-|-|\n".to_owned();
    for (n, cell) in cells.iter().enumerate() {
        table += &format!("| 2026-03-{:02} | Pia Sorn | {cell} |\n", n + 1);
    }
    columns(&catalog_of("term.md", table)["papers"], pointers)
}

#[test]
fn a_citation_in_any_usual_style_gives_a_record() {
    for cell in [
        "Marn, I., & Luo, W. (2021). Tides of an inner sea. *Sea Letters*, 3(2), 1-9.",
        "I. Marn and W. Luo, \"Tides of an inner sea,\" Sea Letters, vol. 3, no. 2, pp. 1-9, 2021.",
    ] {
        assert_eq!(
            papers_of(&[cell], "title authors venue year"),
            ["Tides of an inner sea|I. Marn, W. Luo|Sea Letters|2021"],
            "{cell}"
        );
    }
    assert_eq!(
        papers_of(
            &["Marn I, Luo W. Tides of a sea. Sea Letters. 2021;3(2):1-9."],
            "title authors venue year"
        ),
        ["Tides of a sea|I Marn, W Luo|Sea Letters|2021"]
    );
    assert_eq!(
        papers_of(
            &["[Reefs at night](https://arxiv.org/abs/2101.00012) (NeurIPS 2020)"],
            "title venue/short year"
        ),
        ["Reefs at night|NeurIPS|2020"]
    );
}

#[test]
fn what_is_no_clear_citation_stays_whole() {
    for title in ["Sand, Salt and Spray", "Tides (and how to time them)", "Dunes. They move"] {
        assert_eq!(papers_of(&[title], "title authors venue"), [format!("{title}||")]);
    }
    assert_eq!(
        papers_of(&["[Luo et al., 2022](https://arxiv.org/abs/2101.00014)"], "title"),
        ["Luo et al., 2022"]
    );
}

#[test]
fn labels_give_a_record_that_a_real_one_outranks() {
    let table = "Date,Presenter,Paper,Authors,Venue,Year\n\
        2026-03-03,Pia Sorn,Tides of an inner sea,\"I. Marn, Wen Luo\",OSDI,2020\n";
    let club = Club::new(&[("term.csv", table)]);
    let papers = || columns(&club.catalog()["papers"], "authors venue/short year");
    assert_eq!(papers(), ["I. Marn, Wen Luo|OSDI|2020"]);
    club.write(
        "a.bib",
        article(
            "Tides of an inner sea",
            "journal = {Sea Letters}, author = {Ida Marn and Wen Luo}",
        ),
    );
    assert_eq!(papers(), ["Ida Marn, Wen Luo|Sea Letters|2021"]);
}

#[test]
fn a_scholar_tag_names_a_record_by_its_key() {
    let table = "| Date | Presenter | Paper |\n|-|-|-|\n| 2026-03-03 | Pia Sorn | {% reference Tides %} |\n";
    let catalog = Club::new(&[("term.md", table), ("a.bib", &article("Tides", ""))]).catalog();
    assert_eq!(columns(&catalog["sessions"], "papers"), ["papers/marn-2021-tides/"]);
}

#[test]
fn a_pdf_and_its_page_are_one_paper_with_a_venue_and_a_year() {
    let links = [
        "https://proceedings.mlr.press/v139/marn21a.html",
        "https://proceedings.mlr.press/v139/marn21a/marn21a.pdf",
    ];
    assert_eq!(papers_of(&links, "venue/short year"), ["ICML|2021"]);
    assert_eq!(
        papers_of(&["https://dl.acm.org/doi/10.5555/1.2"], "doi link"),
        ["|https://dl.acm.org/doi/10.5555/1.2"]
    );
}

#[test]
fn citations_as_scholar_and_people_write_them() {
    for (cell, record) in [
        (
            "Marn I, Luo W. Tides of a sea. InInternational Conference on Machine Learning 2022 Jun 28 (pp. 3-9). PMLR.",
            "Tides of a sea|I Marn, W Luo|ICML|2022",
        ),
        (
            "de Marn, I. & Luo, W. (2020). Always Late? The Effects of Tides on Harbour Markets. Journal of Seas, 7(1), 5-9.",
            "Always Late? The Effects of Tides on Harbour Markets|I. de Marn, W. Luo|Journal of Seas|2020",
        ),
        (
            "Ida Marn, Wen Luo, Tides of an Inner Sea, KDD 2020",
            "Tides of an Inner Sea|Ida Marn, Wen Luo|KDD|2020",
        ),
        (
            "Marn, I. (2023). Tides of a sea. Sea Working Paper No. 309.",
            "Tides of a sea|I. Marn||2023",
        ),
        ("Slow Sand Transport Model (SSTM 2024)", "Slow Sand Transport Model (SSTM 2024)|||"),
        (
            "[Van Orlo et al., 2022c](https://arxiv.org/abs/2201.00011)",
            "Van Orlo et al., 2022c||arXiv|2022",
        ),
        (
            "[Tides](https://arxiv.org/abs/2201.00011) Ida Marn, Wen Luo, Odo Brell, February 2022",
            "Tides|Ida Marn, Wen Luo, Odo Brell|arXiv|2022",
        ),
    ] {
        assert_eq!(papers_of(&[cell], "title authors venue/short year"), [record]);
    }
}

#[test]
fn affiliations_among_the_authors_are_no_people() {
    let authors =
        "Ida Marn, Pia Sorn and Wen Luo, Sea University; Odo Brell and Tam Velk, NIOZ Harbour";
    let table =
        format!("Date,Presenter,Paper,Authors\n2026-03-03,Pia,Tides of a sea,\"{authors}\"\n");
    assert_eq!(
        columns(&catalog_of("term.csv", table)["papers"], "authors"),
        ["Ida Marn, Pia Sorn, Wen Luo, Odo Brell, Tam Velk"]
    );
}

#[test]
fn citations_of_physics_and_medicine() {
    for (cell, record) in [
        (
            "I. Marn, A Model of Tides, Phys. Rev. Lett. 19, 1264 (1967).",
            "A Model of Tides|I. Marn|PRL|1967",
        ),
        (
            "Marn, I. & Luo, W. Growth of kelp. Nat. Commun. 12, 2019 (2021).",
            "Growth of kelp|I. Marn, W. Luo|Nature Communications|2021",
        ),
        (
            "Marn I, Luo W. Eyes of fish. Eye (Lond). 2020;34(1):1-9.",
            "Eyes of fish|I Marn, W Luo|Eye|2020",
        ),
    ] {
        assert_eq!(papers_of(&[cell], "title authors venue/short year"), [record]);
    }
    for whole in [
        "I. Marn, Ann. Phys. 303, 2 (2003)",
        "I. Marn, W. Luo, and O. Brell, Phys. Rev. 47, 777 (1935)",
        "Marn, I. F., Luo, W. S., & Brell, O. 1997, ApJ, 490, 493",
        "Low salt for sailors (BRINE, 2015)",
        "Sparse reefs (Best paper, ICLR 2019)",
    ] {
        assert_eq!(papers_of(&[whole], "title authors venue"), [format!("{whole}||")]);
    }
}

#[test]
fn a_cited_book_in_a_bullet_is_a_paper() {
    let list = "# Schedule\n- 2026-03-03: Marn, I., & Luo, W. (2016). The book of tides. Sea Press.\n\
        - 2026-03-10: https://arxiv.org/abs/2101.00011\n- 2026-03-17: https://arxiv.org/abs/2101.00012\n";
    let papers = columns(&catalog_of("README.md", list)["papers"], "title authors");
    assert_eq!(papers[2], "The book of tides|I. Marn, W. Luo");
}

#[test]
fn a_typed_authors_page_leads_to_the_one_that_a_record_gives() {
    let table =
        "Date,Paper\n2026-03-03,\"Marn I, Luo W. Tides of a sea. Sea Letters. 2021;1:1-2.\"\n";
    let club = Club::new(&[("site.toml", ""), ("term.csv", table)]);
    club.run("build").exits(0);
    club.write("a.bib", article("Tides of a sea", ""));
    club.run("build").exits(0);
    assert!(club.page("authors/i-marn/").contains("Ida Marn"));
}

#[test]
fn a_linked_year_is_no_title() {
    let cell =
        "[2021](https://arxiv.org/abs/2101.00011), [2020](https://openaccess.thecvf.com/CVPR2020)";
    assert_eq!(papers_of(&[cell], "title year"), ["arXiv:2101.00011|2021"]);
}

#[test]
fn a_citation_reads_the_same_in_a_table_under_a_label_and_in_a_list() {
    for cited in [
        "Marn IA, van der Luo W. Tides of an inner sea. Sea Letters. 2021;3(2):1-9.",
        "Marn I, van der Luo W, et al. Tides of an inner sea[J]. Sea Letters, 2021, 3(2): 1-9.",
        "Marn, Ida, and Wen van der Luo, 2021, Tides of an inner sea, Sea Letters 67, 1-39.",
        "Marn, I. and van der Luo, W., 2021, February. Tides of an inner sea. Sea Letters.",
        "Marn, I.,& van der Luo, W. (2021). Tides of an inner sea. Sea Letters, 3(2), 1-9.",
        "I. Marn and W. van der Luo, \"Tides of an inner sea,\" Sea Letters, vol. 3, 2021.",
    ] {
        for (name, text, presenters) in [
            (
                "term.md",
                format!("|Date|Presenter|Paper|\n|-|-|-|\n|2026-03-03|Pia Sorn|{cited}|"),
                &["Pia Sorn"][..],
            ),
            (
                "term.md",
                format!("## 3 March 2026\n\n**Paper:** {cited}\n**Presenter:** Pia Sorn\n"),
                &["Pia Sorn"],
            ),
            (
                "term.md",
                format!(
                    "## 3 March 2026\n\nPaper: {cited}\n\n## 10 March 2026\n\nPaper: {cited}\n"
                ),
                &["", ""],
            ),
            ("content/lists/a.md", format!("# Basics\n\n1. {cited}\n"), &[]),
        ] {
            let catalog = Club::new(&[(name, &text)]).catalog();
            assert_eq!(
                columns(&catalog["papers"], "title venue year"),
                ["Tides of an inner sea|Sea Letters|2021"],
                "{text}"
            );
            assert_eq!(
                columns(&catalog["papers"][0]["authors"], "family"),
                ["Marn", "van der Luo"],
                "{text}"
            );
            assert_eq!(columns(&catalog["sessions"], "presenters"), presenters, "{text}");
        }
    }
    let chinese = "沈观澜,顾望汐.夜间的珊瑚礁与潮汐[J].海洋通讯,2019,3(2):1-9.";
    assert_eq!(
        papers_of(&[chinese], "title authors venue year"),
        ["夜间的珊瑚礁与潮汐|沈观澜, 顾望汐|海洋通讯|2019"]
    );
}

#[test]
fn what_is_no_name_makes_no_author_and_is_reported() {
    let entry = |authors: &str| {
        format!(
            "## 2026-03-03\n\nPaper: [Tides](https://example.org/1.pdf)\n\nAuthors: {authors}\n\nPresenter: Pia Sorn\n"
        )
    };
    for authors in [
        "Ida Marn and Wen Luo, Reefworks",
        "Ida Marn, and Wen Luo, Reef Platforms, Inc.",
        "Ida Marn, Sea University; Wen Luo, Reefworks, Inc.",
        "Marn, Ida & Luo, Wen",
    ] {
        let catalog =
            Club::new(&[("term.md", &entry(authors))]).run("export").without_warnings().json();
        assert_eq!(columns(&catalog["papers"], "authors"), ["Ida Marn, Wen Luo"], "{authors}");
    }
    let club = Club::new(&[("term.md", &entry("see the first page of it"))]);
    let done =
        club.run("export").says("term.md:1: these authors cannot be read as a list of names");
    assert_eq!(columns(&done.json()["people"], "name"), [""; 0]);
    for whole in [
        "Retrieve, Annotate, Evaluate, Repeat: Tides at scale (ECIR 2025)",
        "Dr. Marn gives an overview, March 2020",
    ] {
        assert_eq!(papers_of(&[whole], "authors"), [""], "{whole}");
    }
}

#[test]
fn wrapped_links_lead_to_their_papers() {
    let links = [
        "https://arxiv-org.proxy.example.edu/abs/2101.00011",
        "https://urldefense.com/v3/__https://doi.org/10.5555/tide.7__;!!AbC!xyz$",
        "https://eur03.safelinks.protection.outlook.com/?url=https%3A%2F%2Fexample.org%2Fa.pdf&data=ida%40lab",
    ];
    let mut found = papers_of(&links, "link");
    found.sort();
    assert_eq!(
        found,
        [
            "https://arxiv.org/abs/2101.00011",
            "https://doi.org/10.5555/tide.7",
            "https://example.org/a.pdf"
        ]
    );
}

#[test]
fn a_first_name_joins_the_one_presenter_who_has_it() {
    let names = ["Ida Marn", "Ida", "Wen Luo", "Wen Sorn", "Wen"];
    let rows: String = names
        .iter()
        .enumerate()
        .map(|(at, name)| format!("2026-03-0{},{name},Kelp {at}\n", at + 1))
        .collect();
    let catalog = catalog_of("term.csv", format!("Date,Presenter,Title\n{rows}"));
    assert_eq!(columns(&catalog["sessions"], "presenters"), names);
    let club = Club::new(&[("term.csv", &format!("Date,Presenter,Title\n{rows}"))]);
    club.run("build").exits(0);
    assert!(club.read("public/presenters/ida-marn/index.html").contains("Kelp 1"));
    assert!(!club.read("public/presenters/wen-luo/index.html").contains("Kelp 4"));
}

#[test]
fn quotes_bound_a_title_and_names_alone_have_none() {
    for (cell, record) in [
        ("Marn et al. 1960 (Nature 187): \"Tides of an inner sea\"", "Tides of an inner sea|Marn"),
        ("Marn 1983 \"On the tides of an inner sea\"", "On the tides of an inner sea|Marn"),
        (
            "Ida Marn, \"Sea state. Its wars, the 1918 flood, and more\", Sea Letters, 1998.",
            "Sea state. Its wars, the 1918 flood, and more|Ida Marn",
        ),
        (
            "South et al. 2019. Kelp in the field. Science. 363(6422): 1-9",
            "Kelp in the field|South",
        ),
        (
            "Do As I Can, Not As I Say: Grounding tides",
            "Do As I Can, Not As I Say: Grounding tides|",
        ),
        (
            "Marn, I. K.; Luo, W. E.; Brell, O. H.; Sorn, P",
            "Marn, I. K.; Luo, W. E.; Brell, O. H.; Sorn, P|",
        ),
    ] {
        assert_eq!(papers_of(&[cell], "title authors"), [record]);
    }
}
