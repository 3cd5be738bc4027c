//! Suggestions, their votes and reasons, and the answers to forms.

use crate::club::{Club, article, catalog_of, columns};
use crate::stand_in::{StandIn, ok};

const VOTE: &str = "Timestamp,Email Address,Your name,Which papers get your vote?\n\
    1/5/2026 9:01:11,hush1@lab.example,Hush One,\"Salt, sand and foam\"\n\
    1/5/2026 9:02:11,hush2@lab.example,Hush Two,\"Kelp under ice, Salt, sand and foam\"\n\
    1/6/2026 9:03:11,hush3@lab.example,Hush Three,\"Dunes at dusk;Salt, sand and foam\"\n\
    1/6/2026 9:04:11,hush2@lab.example,Hush Two,Kelp under ice\n";

#[test]
fn proposals_of_one_paper_merge_and_sort_by_votes() {
    let table = "| Paper | Proposer | Why this paper? | Votes |\n|-|-|-|-|\n\
        | Kelp under ice | Odo | | 1 |\n\
        | https://doi.org/10.5555/a | Pia | Short <b>and</b> clear; ask hush@lab.example | |\n\
        | Tides | Tam & Pia | A classic | +1 +1 |\n\
        | Reefs | | | |\n| Dunes | | | 3 |\n";
    let library = article("Tides", "doi = {10.5555/a}");
    let club = Club::new(&[("content/a.md", table), ("content/a.bib", &library)]);
    let suggestions = &club.run("export").without_warnings().json()["suggestions"];
    assert_eq!(
        columns(suggestions, "papers proposers votes"),
        [
            "papers/marn-2021-tides/|Pia, Tam|4",
            "papers/dunes/||3",
            "papers/kelp-under-ice/|Odo|2",
            "papers/reefs/||0"
        ]
    );
    assert_eq!(columns(&suggestions[0]["reasons"], "proposers"), ["Pia", "Tam, Pia"]);
    club.run("build").exits(0);
    let page = club.page("suggestions/");
    assert!(page.contains("4 votes") && page.contains("A classic") && page.contains("Short and"));
    assert!(club.holding("public", "hush").is_empty());
}

#[test]
fn votes_are_read_in_any_shape_and_odd_ones_are_named() {
    for (name, text) in [
        ("a.csv", "Paper,Votes\nKelp,1\nReefs,2\n"),
        ("a.md", "| Title | Stimmen |\n|-|-|\n| Kelp | 1 |\n| Reefs | 2 |\n"),
        (
            "a.yml",
            "- {date: 2026-03-03, speaker: Ida, title: Tides}\n- {date: TBD, title: Kelp, votes: 1}\n- {date: TBD, title: Reefs, votes: 2}\n",
        ),
    ] {
        assert_eq!(columns(&catalog_of(name, text)["suggestions"], "votes"), ["2", "1"], "{name}");
    }
    let club = Club::new(&[("a.csv", "Paper,Votes\nKelp,lots\n")]);
    club.run("check").exits(1).says("a.csv:2: `lots` is not a number of votes");
}

#[test]
fn a_reason_beside_a_date_stays_unpublished_and_prose_keeps_its_own() {
    let club = Club::new(&[
        ("a.csv", "Date,Presenter,Paper,Reason\n2026-03-03,Ida,Tides,hush is ill\n"),
        (
            "README.md",
            "## Sessions\n\n### 2026-03-10\n\nPresenter: Wen\n\nWhy: it is short\n\n### 2026-03-17\n\nPresenter: Odo\n",
        ),
    ]);
    club.run("build").exits(0).says("`Reason` is not published");
    assert!(club.holding("public", "hush").is_empty());
    assert!(club.page("sessions/2026-03-10/").contains("it is short"));
}

#[test]
fn a_form_of_suggestions_names_proposers_but_no_address_and_no_date() {
    for stamp in ["Timestamp", "Zeitstempel", "Carimbo de data/hora"] {
        let sheet = format!(
            "{stamp},Email Address,What is your name?,Title of the paper that you would like us to read next term,\
             Link (DOI or arXiv),Why should we read it?,Would you present the paper yourself?\n\
             2026/01/05 9:01:11 AM GMT+1,hush@lab.example,Ida,Kelp,,Cold,Yes\n\
             2026/01/06 9:01:11 AM GMT+1,hush2@lab.example,Wen,Tides,10.5555/a,Wet,No\n\
             2026/01/07 9:01:11 AM GMT+1,hush3@lab.example,Odo,,https://doi.org/10.5555/a,,No\n"
        );
        let catalog = catalog_of("answers.csv", sheet);
        assert_eq!(
            columns(&catalog["suggestions"], "proposers votes reasons/0/text"),
            ["Wen, Odo|2|Wet", "Ida|1|Cold"]
        );
        assert_eq!(columns(&catalog["papers"], "title"), ["Kelp", "Tides"]);
        assert!(catalog["sessions"][0].is_null() && !catalog.to_string().contains("hush"));
    }
}

#[test]
fn a_form_of_votes_counts_each_voter_once_and_names_none_even_in_its_copy() {
    let mut club =
        Club::new(&[("content/a.md", "| Paper | Proposer |\n|-|-|\n| Dunes at dusk | Ida |")]);
    let stand_in = StandIn::serving(&mut club);
    stand_in.on("/sheet", &[ok(VOTE)]);
    club.write("site.toml", format!("[[remote]]\nname = 'vote'\nurl = '{}/sheet'", stand_in.url));
    club.run("fetch").says("remote/vote.csv");
    let votes = |club: &Club| -> Vec<String> {
        let catalog = club.catalog();
        assert_eq!(
            columns(&catalog["papers"], "title"),
            ["Dunes at dusk", "Kelp under ice", "Salt, sand and foam"]
        );
        columns(&catalog["suggestions"], "proposers votes")
    };
    assert_eq!(votes(&club), ["Ida|2", "|2", "|1"]);
    assert!(club.holding("", "hush").is_empty() && club.holding("", "Hush").is_empty());

    club.write("content/remote/vote.csv", VOTE);
    assert_eq!(votes(&club), ["Ida|2", "|2", "|1"]);
    club.run("build").exits(0);
    assert!(club.holding("public", "hush").is_empty() && club.holding("public", "Hush").is_empty());
}

#[test]
fn other_forms_give_no_suggestions() {
    for header in [
        "Timestamp,Name,Paper,How was the talk?",
        "Timestamp,Name,Rank the papers [Tides],Rank the papers [Kelp]",
    ] {
        let sheet = format!("{header}\n1/5/2026 9:01:11,Hush,Tides,2\n");
        let club = Club::new(&[("answers.csv", &sheet), ("a.bib", &article("Reefs", ""))]);
        club.run("build").exits(0).says("answers.csv");
        assert!(club.holding("public", "Hush").is_empty());
    }
}

#[test]
fn add_gives_a_second_proposer_a_row_and_refuses_a_holiday() {
    let club = Club::new(&[]);
    club.run("init").exits(0);
    for (name, words) in [("Ida", "is now"), ("Wen", "is now"), ("Ida", "is already")] {
        club.run(&format!("add 10.5555/a --title Tides --presenter {name}")).exits(0).says(words);
    }
    assert_eq!(columns(&club.catalog()["suggestions"], "proposers votes"), ["Ida, Wen|2"]);

    club.write("site.toml", "holidays = ['2026-03-09..2026-03-13']");
    let before = club.tree("");
    club.run("add 10.5555/b --date 2026-03-10").exits(1).says("2026-03-10 is a holiday");
    assert_eq!(club.tree(""), before);
}

#[test]
fn a_form_publishes_one_name_and_only_what_it_asks_about_the_paper() {
    for (questions, answers, expected) in [
        ("Your name,Your supervisor's name", "Ida,Hush", "Ida|1|"),
        ("Name,Name of a friend to invite", "Ida,Hush", "Ida|1|"),
        ("Your name,May we show your name on the website?", "Hush,No", "|1|"),
        ("Your name (will not be published),Why?", "Hush,Short", "|1|Short"),
        ("Your name,Why do you want to join the group?", "Ida,Hush", "Ida|1|"),
        ("Your name,Why can't you attend on Tuesdays?", "Ida,Hush", "Ida|1|"),
    ] {
        let sheet = format!(
            "Timestamp,Paper you suggest,{questions}\n1/5/2026 9:01:11,10.5555/a,{answers}\n"
        );
        let mut club = Club::new(&[]);
        let stand_in = StandIn::serving(&mut club);
        stand_in.on("/sheet", &[ok(&sheet)]);
        club.write(
            "site.toml",
            format!("[[remote]]\nname = 'form'\nurl = '{}/sheet'", stand_in.url),
        );
        club.run("fetch").says("remote/form.csv");
        assert_eq!(club.holding("", "Hush"), [""; 0], "{questions}");
        for catalog in [club.catalog(), catalog_of("answers.csv", &sheet)] {
            assert_eq!(
                columns(&catalog["suggestions"], "proposers votes reasons/0/text"),
                [expected],
                "{questions}"
            );
            assert!(!catalog.to_string().contains("Hush"), "{questions}");
        }
    }
}

#[test]
fn none_of_these_is_no_paper() {
    let sheet =
        "Timestamp,Vote for a paper\n1/5/2026 9:01:11,None of these\n1/5/2026 9:02:11,Kelp\n";
    assert_eq!(columns(&catalog_of("answers.csv", sheet)["papers"], "title"), ["Kelp"]);
}

#[test]
fn a_changed_vote_counts_once_and_namesakes_count_apart() {
    for (questions, voters) in [
        ("Email Address", ["a@lab.example", "b@lab.example", "c@lab.example", "A@lab.example"]),
        ("First name,Last name", ["Ida,Marn", "Ida,Sorn", "Ida,Brell", "Ida,Marn"]),
        (
            "Name,Email",
            ["Ida,a@lab.example", "Ida,b@lab.example", "Ida,c@lab.example", "Ida M,a@lab.example"],
        ),
    ] {
        let mut form = format!("Timestamp,{questions},Vote for one paper\n");
        for (at, (voter, paper)) in
            voters.iter().zip(["Kelp", "Kelp", "Dunes", "Dunes"]).enumerate()
        {
            form += &format!("1/5/2026 9:0{at}:00,{voter},{paper}\n");
        }
        let catalog = Club::new(&[("a.csv", &form)]).catalog();
        let counts = columns(&catalog["suggestions"], "proposers votes");
        assert_eq!(counts, ["|2", "|1"], "{questions}");
        assert!(columns(&catalog["suggestions"], "papers")[0].contains("dunes"));
    }
}

#[test]
fn a_line_of_prose_is_no_header_of_suggestions() {
    let prose = "The data set\n\nPlease cite\n\nSea Letters, Article 19, 19 pages. DOI=\nfisher, 1\nsailor, 2\n";
    let club = Club::new(&[("README.md", "# Sea club"), ("data/README", prose)]);
    assert_eq!(columns(&club.catalog()["papers"], "title"), [""; 0]);
}
