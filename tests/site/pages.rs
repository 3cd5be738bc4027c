//! What the pages say. How they look and behave is tested in `tests/browser`.

use crate::club::{Club, article};

#[track_caller]
fn assert_holds(page: &str, texts: &[&str]) {
    for text in texts {
        assert!(page.contains(text), "no `{text}` in:\n{page}");
    }
}

#[test]
fn a_papers_page_has_its_styles_metadata_readings_and_notes() {
    let club = Club::new(&[
        (
            "content/a.bib",
            &(article(
                r"\emph{Vorta} in $x^2$",
                "doi = {10.5555/t}, journal = {Seas}, pages = {1--9}",
            ) + &article("Reefs", "author = {Wen Luo}")),
        ),
        ("content/a.csv", "Date,Who,Paper\n2026-02-03,Odo,10.5555/t"),
        (
            "content/paper.md",
            "---\ndoi: 10.5555/T\nretracted: true\n---\nUnlike [@Reefs], $a<b$. `[@code]` [Plan](sub/plan.md#goals) ![A chart](c.png)",
        ),
        ("content/session.md", "---\ndate: 2026-02-03\n---\nMinutes."),
        ("content/sub/plan.md", "# Our plan\n## Goals"),
        ("content/draft.md", "---\ndraft: true\n---\nUnready"),
        ("content/c.png", "\0"),
    ]);
    club.run("build --base-url https://lab.example/club/").without_warnings();
    assert_holds(
        &club.page("papers/marn-2021-vorta/"),
        &[
            "<i>Vorta</i> in <math><msup>",
            r#"name="citation_author" content="Marn, Ida""#,
            r#"name="citation_lastpage" content="9""#,
            r#""@type":"ScholarlyArticle""#,
            r#"rel="canonical" href="https://lab.example/club/papers/marn-2021-vorta/""#,
            "has been retracted",
            "Tuesday, 3 February 2026",
            "../../presenters/odo/",
            r#"<a href="../../papers/luo-2021-reefs/">Luo 2021</a>"#,
            "<mo>&lt;</mo>",
            "<code>[@code]</code>",
            "../../sub/plan/#goals",
            r#"src="../../files/c.png""#,
        ],
    );
    assert_holds(
        &club.page("sessions/2026-02-03/"),
        &["Minutes.", "../../papers/marn-2021-vorta/"],
    );
    assert_holds(&club.page("sub/plan/"), &["Our plan</h1>", r#"<h2 id="goals">"#]);
    assert!(!club.page("papers/luo-2021-reefs/").contains("Abstract"));
    assert_eq!(club.holding("public", "Unready"), [""; 0]);
    club.write("content/sub/plan.md", "[@nobody]\n[gone](gone.md)");
    club.run("check")
        .exits(1)
        .says("`[@nobody]` names no paper")
        .says("plan.md:2: the link `gone.md` leads to nothing");
}

#[test]
fn references_connect_papers_and_point_to_what_to_read_next() {
    let work = |n: u8, cites: &str| {
        format!(
            r#"{{"DOI":"10.5555/{n}","title":["Paper {n}"],"reference":[{{"DOI":"10.5555/classic","unstructured":"A classic"}}{cites}]}}"#
        )
    };
    let club = Club::new(&[(
        "a.json",
        &[work(1, ""), work(2, r#",{"DOI":"10.5555/1"},{"unstructured":"Cited once"}"#)].join("\n"),
    )]);
    club.run("build").without_warnings();
    assert_holds(&club.page("papers/paper-1/"), &["Cited in our library", "1 shared reference"]);
    assert_holds(&club.page("papers/paper-2/"), &["Cites in our library", "Cited once"]);
    assert_holds(&club.page("suggestions/"), &["A classic", "Cited by 2 of our papers"]);
    assert!(!club.page("suggestions/").contains("Cited once"));
}

#[test]
fn long_lists_are_paginated_and_authors_go_by_letter() {
    let entries: String = (0..320)
        .map(|n| {
            article(
                &format!("Tide {n}"),
                &format!("author = {{Ida {}{n}}}", ["Ångström", "Zed"][n % 2]),
            )
        })
        .collect();
    let club = Club::new(&[("a.bib", &entries)]);
    club.run("build").exits(0);
    let listed: usize = ["", "page/2/", "page/3/", "page/4/"]
        .iter()
        .map(|page| club.page(&format!("papers/{page}")).matches("-2021-tide/").count())
        .sum();
    assert_eq!(listed, 320);
    assert_holds(&club.page("authors/"), &["authors/page/a/", "authors/page/z/"]);
    assert_eq!(club.page("authors/page/a/").matches("Ångström").count(), 160);
}

#[test]
fn a_page_named_after_a_section_opens_it_and_takes_no_url_from_it() {
    let club = Club::new(&[
        ("content/schedule.md", "We meet weekly."),
        ("content/index.md", "Welcome."),
        ("content/papers/list.md", "Mine."),
        ("content/term.csv", "Date,Presenter\n"),
    ]);
    club.run("build").without_warnings();
    assert_holds(&club.page("schedule/"), &["We meet weekly.", "schedule.ics"]);
    assert_holds(&club.page(""), &["Welcome."]);
    assert_holds(&club.page("pages/papers/list/"), &["Mine."]);
}

#[test]
fn notes_on_one_page_keep_their_footnotes_apart() {
    let note = "---\nkey: Tides\n---\nSo.[^1]\n\n[^1]: Yes";
    let club = Club::new(&[
        ("content/a.bib", &article("Tides", "")),
        ("content/a.md", note),
        ("content/b.md", note),
    ]);
    club.run("build").without_warnings();
    let page = club.page("papers/marn-2021-tides/");
    let ids: Vec<&str> = page.split(" id=\"note-").skip(1).map(|rest| &rest[..6]).collect();
    assert!(ids.len() == 2 && ids[0] != ids[1], "{page}");
}

#[test]
fn the_overview_accounts_for_every_paper() {
    let years = ["2021", "2020", "1850", "2999", "", ""];
    let mut entries = String::new();
    for (n, year) in years.iter().enumerate() {
        entries += &format!("@misc{{k{n}, title = {{T{n}}}, year = {{{year}}}}}\n");
    }
    let club = Club::new(&[("a.bib", &entries)]);
    club.run("build").exits(0);
    let page = club.page("overview/");
    for shown in ["2021: 1", "2020: 1", "2 papers have no year.", "2 papers are from years outside"]
    {
        assert!(page.contains(shown), "{shown}");
    }
}

#[test]
fn a_paper_whose_session_was_cancelled_is_unread() {
    let citing = |name: &str| {
        format!(
            r#"{{"DOI":"10.5555/{name}","title":["{name}"],"reference":[{{"DOI":"10.5555/t"}}]}}"#
        )
    };
    let table = "Date,Presenter,Paper,Status\n2026-02-03,Ida,[Tides](https://doi.org/10.5555/t),cancelled\n";
    let club = Club::new(&[("a.json", &(citing("a") + &citing("b"))), ("term.csv", table)]);
    club.run("build").exits(0);
    assert!(club.page("suggestions/").contains("papers/tides/"));
    assert!(!club.page("papers/").contains("badge"));
    club.write("term.csv", table.replace("cancelled", ""));
    club.run("build").exits(0);
    assert!(!club.page("suggestions/").contains("papers/tides/"));
}

#[test]
fn links_with_one_label_are_numbered() {
    let table = "Date,Title,Slides,Recording\n\
        2026-02-03,Tides,https://a.example/1.pdf https://a.example/2.pdf,https://a.example/3.mp4";
    let club = Club::new(&[("talks.csv", table)]);
    club.run("build").exits(0);
    let page = club.page("sessions/2026-02-03/");
    for label in [">Slides 1<", ">Slides 2<", ">Recording<"] {
        assert!(page.contains(label), "{label}: {page}");
    }
}
