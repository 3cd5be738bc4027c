//! Reading lists: their pages, their BibTeX, and `plan --list`.

use crate::club::{Club, article, columns};

const BASICS: &str = "# Basics\n\nBefore you start:\n\n- Bring a pen\n\n## First\n\n\
    1. 10.5555/tides - start *here*, then see [@Kelp]\n   - skip section 3\n\
    2. https://arxiv.org/abs/2101.00011: The best intro there is\n\
    3. [Marshes](https://arxiv.org/abs/2101.00012), a classic ([code](https://code.example/m))\n\n\
    ## Second\n\n- Background\n    - [Dunes](https://doi.org/10.5555/dunes) - Marn, 2021\n    - ask a tutor\n\
    - [@Kelp] read the appendix\n- Salt and foam — short <script>alert(1)</script>\n\
    - [Waves](https://blog.example/waves)\n\nClosing words.\n";

fn club() -> Club {
    let library = [
        ("Tides", "doi = {10.5555/tides}"),
        ("Dunes", "doi = {10.5555/dunes}"),
        ("Kelp", ""),
        ("Salt and foam", ""),
        ("Unlisted", ""),
    ];
    Club::new(&[
        ("site.toml", "timezone = 'UTC'\nmembers = ['Ida', 'Wen']\nholidays = [2026-03-17]"),
        ("content/a.bib", &library.map(|(title, fields)| article(title, fields)).concat()),
        (
            "content/term.csv",
            "Date,Presenter,Paper\n2026-02-17,Ida,Tides\n2026-02-24,Cancelled,Kelp\n2026-03-03,Wen,Dunes\n2026-03-10,Odo,\n",
        ),
        ("content/lists/basics.md", BASICS),
    ])
}

#[track_caller]
fn assert_in_order(page: &str, texts: &[&str]) {
    let mut rest = page;
    for text in texts {
        rest =
            rest.split_once(text).unwrap_or_else(|| panic!("no `{text}` in its place:\n{page}")).1;
    }
}

#[test]
fn a_list_has_sections_entries_comments_progress_and_bibtex() {
    let club = club();
    club.run("build").without_warnings();
    let page = club.page("lists/basics/");
    assert_in_order(
        &page,
        &[
            "1 of 7 read",
            "Bring a pen",
            ">First</h2>",
            ">Tides</a>",
            "Read 17 Feb 2026",
            ">Ida Marn</a>",
            "start <em>here</em>",
            "papers/marn-2021-kelp/",
            "skip section 3",
            "The best intro there is",
            ">Marshes</a>",
            "a classic",
            "https://code.example/m",
            ">Second</h2>",
            "Background",
            "start=\"4\"",
            ">Dunes</a>",
            "Scheduled for",
            "<li>ask a tutor",
            ">Kelp</a>",
            "read the appendix",
            ">Salt and foam</a>",
            "short",
            ">Waves</a>",
            "Closing words.",
        ],
    );
    assert!(
        !page.contains("alert(1)") && !page.contains("Marn, 2021") && !page.contains('\u{fdd0}')
    );
    assert!(club.page("papers/marn-2021-dunes/").contains("lists/basics/\">Basics</a>"));
    assert!(!club.page("papers/marn-2021-unlisted/").contains("lists/basics/"));
    assert!(
        club.page("lists/").contains("1 of 7 read") && club.page("").contains("./lists/\">Lists")
    );
    let exported = club.run("export public/lists/basics/list.bib").exits(0).json();
    assert_eq!(columns(&exported["papers"], "title").len(), 7);
    assert_in_order(
        &club.read("public/lists/basics/list.bib"),
        &["{Tides", "Marshes", "{Dunes", "{Kelp"],
    );
    assert!(!columns(&club.catalog()["papers"], "title").join(" ").contains("intro"));
}

#[test]
fn a_table_under_lists_is_a_list_and_keeps_its_other_columns_private() {
    let table = "# Classics\n\n| Paper | Comment | Owner |\n|-|-|-|\n| 10.5555/dunes | dry | hush |\n| A book | | |\n";
    let club = club();
    club.write("content/lists/classics.md", table);
    club.write("content/lists/index.md", "# Where to start\n\n1. [Basics](basics.md)\n");
    club.run("build").without_warnings().says("`Owner` is not published");
    assert_in_order(
        &club.page("lists/classics/"),
        &["0 of 2 read", ">Dunes</a>", "dry", ">A book</a>"],
    );
    assert!(club.holding("public", "hush").is_empty());
    assert_in_order(&club.page("lists/"), &["Where to start</h1>", "1 of 7 read", "Classics"]);
    let catalog = club.catalog();
    assert_eq!(columns(&catalog["lists"], "title"), ["Basics", "Classics"]);
    assert!(catalog["suggestions"][0].is_null());
}

#[test]
fn outside_content_only_a_plain_list_is_published_and_it_is_sifted() {
    let list = "- 10.5555/a - ask hush@lab.example\n- 10.5555/b\n";
    let club = Club::new(&[
        ("lists/seas.md", list),
        ("lists/chores.md", "1. Order hush pizza\n2. Book the room\n"),
        ("lists/private.md", "- 10.5555/hush\n- 10.5555/hush2\n"),
    ]);
    club.run("build")
        .without_warnings()
        .says("lists/seas.md: this file is published as a reading list");
    assert!(club.page("lists/seas/").contains("ask [withheld]"));
    assert_eq!(club.holding("public", "hush"), [""; 0]);
}

#[test]
fn a_page_of_papers_is_a_list() {
    let papers = "- [Tides](https://doi.org/10.5555/a)\n- [Kelp](https://doi.org/10.5555/b)\n";
    let links = format!("{papers}{}", "- [A tool](https://tools.example)\n".repeat(3));
    let club = Club::new(&[
        ("site.toml", ""),
        ("content/classics.md", papers),
        ("content/links.md", &links),
    ]);
    club.run("build").without_warnings();
    assert!(
        club.page("classics/").contains("0 of 2 read") && !club.page("links/").contains(" read<")
    );
    club.write("templates/list.html", "Ours: {{ content }}");
    club.run("build").without_warnings();
    assert_in_order(&club.page("classics/"), &["Ours: ", "doi.org/10.5555/a"]);
}

#[test]
fn plan_lays_the_unread_papers_over_old_and_new_slots() {
    let club = club();
    club.run("plan --list classics").exits(1).says("content/lists/basics.md");
    let done =
        club.run("plan --list basics --weeks 4").exits(0).says("no slot for 2 unread papers");
    assert_eq!(
        done.stdout,
        "2026-03-10\tOdo\tarXiv:2101.00011\n2026-03-24\tIda\tMarshes\n2026-03-31\tWen\tKelp\n"
    );
    club.run("plan --list Basics --weeks 3").exits(0);
    let catalog = club.catalog();
    assert_eq!(
        columns(&catalog["sessions"], "presenters title")[3..],
        [
            "Odo|arXiv:2101.00011",
            "Ida|Marshes",
            "Wen|Kelp",
            "Ida|Salt and foam",
            "Wen|Waves",
            "Ida|"
        ]
    );
    assert_eq!(columns(&catalog["papers"], "title").len(), 8);
    let before = club.tree("");
    club.run("plan --list basics").exits(0).says("is read or scheduled already");
    assert_eq!(club.tree(""), before);
}

#[test]
fn words_beside_a_bare_identifier_are_its_comment_and_struck_items_are_no_papers() {
    let list = "1. 10.5555/a skip section 3\n2. https://arxiv.org/abs/2101.00015 great intro\n\
        3. Before reading 10.5555/b, watch the lecture.\n4. ~~10.5555/c~~ dropped, too long\n\
        5. ~~[Old](https://arxiv.org/abs/2101.00012)~~\n6. Compare these two 10.5555/d 10.5555/e\n\
        7. Marn, I., & Luo, W. (2021). Tides of an inner sea. Sea Letters, 3(2), 1-9. Great start on the topic.\n";
    let club = Club::new(&[("content/lists/a.md", list)]);
    club.run("build").without_warnings();
    let mut titles = columns(&club.catalog()["papers"], "title");
    titles.sort();
    assert_eq!(
        titles,
        [
            "10.5555/a",
            "10.5555/b",
            "10.5555/d",
            "10.5555/e",
            "Tides of an inner sea",
            "arXiv:2101.00015"
        ]
    );
    assert_in_order(
        &club.page("lists/a/"),
        &[
            "skip section 3",
            "great intro",
            "Before reading",
            "watch the lecture",
            "dropped, too long",
            "Compare these two",
            "Great start on the topic",
        ],
    );
}

#[test]
fn what_a_list_cannot_show_is_said_once() {
    let table = "| Paper | Comment |\n|-|-|\n| 10.5555/a | Start |\n| **Part two** | |\n| ~~10.5555/b~~ | Long |\n";
    let dated = "| Paper | Date |\n|-|-|\n| 10.5555/c | 2017-06-12 |\n";
    let club = Club::new(&[
        ("content/lists/a.md", table),
        ("content/lists/b.md", dated),
        ("content/lists/c.md", "1. [@gone]\n2. 10.5555/a\n"),
    ]);
    club.run("check")
        .says("a.md:4: this row is struck out or names no paper")
        .says("a.md:5: this row")
        .says("b.md:1: this table has dates")
        .says("; 1 warning");
    club.write("content/lists/b.md", dated.replace("Date", "Published"));
    let catalog = club.catalog();
    assert_eq!(columns(&catalog["papers"], "doi").len(), 2);
    assert_eq!(
        (columns(&catalog["lists"], "url").len(), &catalog["sessions"][0]),
        (3, &serde_json::Value::Null)
    );
}

#[test]
fn a_link_in_a_sentence_counts_and_a_see_also_does_not() {
    let list = "# Basics\n\nStart with [Tides at sea](https://arxiv.org/abs/2101.00011), which is short.\n\n\
        - For the models, we like [Dunes that move](https://arxiv.org/abs/2101.00012) best.\n  \
          - See also [Reefs at night](https://arxiv.org/abs/2101.00013)\n\
        - Brell, O. (2019). Salt in the rain. Sea Letters. The figures are the best part.\n";
    let club = Club::new(&[("content/lists/basics.md", list)]);
    let mut titles = columns(&club.catalog()["papers"], "title");
    titles.sort();
    assert_eq!(titles, ["Dunes that move", "Salt in the rain", "Tides at sea"]);
    club.run("build").without_warnings();
    let page = club.page("lists/basics/");
    for kept in [
        "Start with Tides at sea, which is short.",
        "we like Dunes that move best.",
        "2101.00013",
        "The figures are the best part.",
    ] {
        assert!(page.contains(kept), "{kept}");
    }
    assert!(club.run("explain").stdout.contains("Line 5: “Dunes that move”"));
}

#[test]
fn a_planned_paper_counts_as_read_whatever_its_column_is_called() {
    for header in ["Paper", "Topic", "Title"] {
        let club = Club::new(&[
            (
                "content/lists/basics.md",
                "# Basics\n\n1. Salt in the rain\n2. [Kelp at night](https://blog.example/kelp)\n",
            ),
            (
                "content/term.md",
                &format!(
                    "|Date|Presenter|{header}|\n|-|-|-|\n|2026-03-10|Ida||\n|2026-03-17|Wen||\n"
                ),
            ),
        ]);
        club.run("plan --list basics").exits(0);
        club.run("build --today 2026-04-01").exits(0);
        assert!(club.page("lists/basics/").contains("2 of 2 read"), "{header}");
    }
}

#[test]
fn items_keep_the_numbers_that_were_typed() {
    let item =
        |number: usize, id: usize| format!("{number}. https://arxiv.org/abs/2101.0001{id}\n");
    let list = format!(
        "# Basics\n\n## First\n\n{}{}\n## Then\n\n{}\n## Last\n\n{}",
        item(1, 1),
        item(2, 2),
        item(1, 3),
        item(7, 4)
    );
    let club = Club::new(&[("content/lists/basics.md", &list)]);
    club.run("build").exits(0);
    let page = club.page("lists/basics/");
    let starts: Vec<&str> =
        page.split(" start=\"").skip(1).filter_map(|rest| rest.split('"').next()).collect();
    assert_eq!(starts, ["1", "1", "7"]);
}

#[test]
fn a_title_may_stand_above_a_labelled_link_or_be_a_heading_in_an_item() {
    for item in ["### TITLE\n\n**URL**: LINK\n\n", "- ### TITLE\nLINK\n\n"] {
        let titles = ["Kelp under ice", "Reefs at night"];
        let mut text = String::from("# Sea club\n\n");
        for (at, title) in titles.iter().enumerate() {
            let link = format!("https://arxiv.org/abs/2101.0001{at}");
            text += &item.replace("TITLE", title).replace("LINK", &link);
        }
        let mut found = columns(&Club::new(&[("README.md", &text)]).catalog()["papers"], "title");
        found.sort();
        assert_eq!(found, titles, "{item}");
    }
}
