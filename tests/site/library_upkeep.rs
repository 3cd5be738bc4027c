//! Records, lists, suggestions and votes as they pile up over a year.

use crate::club::{Club, columns};

const TIDES: &str = "[Tides of an inner sea](https://arxiv.org/abs/2101.00011)";
const HUSH: &str = "[Hush of the reefs](https://arxiv.org/abs/2101.00012)";

/// Builds a site with these files. It must show the paper on tides, and nothing with "Hush".
#[track_caller]
fn assert_shows_only_tides(files: &[(&str, &str)]) {
    let club = Club::new(files);
    club.run("build").exits(0);
    assert!(!club.holding("public", "Tides of an inner sea").is_empty(), "{files:?}");
    assert_eq!(club.holding("public", "Hush"), [""; 0], "{files:?}");
}

#[test]
fn a_mark_hides_an_item_of_a_reading_list() {
    for item in [
        "- HUSH [private]",
        "- [DRAFT] HUSH",
        "- HUSH - Do not publish",
        "\n## Drafts (do not publish)\n- HUSH",
        "- HUSH\n  - Hidden: yes",
    ] {
        let list = format!("# Basics\n- {TIDES}\n{}\n", item.replace("HUSH", HUSH));
        assert_shows_only_tides(&[("content/lists/basics.md", &list)]);
    }
    let linked =
        format!("- {TIDES} [[draft](https://example.org/a.pdf)]\n  - Votes: Hush Marn, Wen Luo");
    assert_shows_only_tides(&[("content/lists/basics.md", &linked)]);
}

#[test]
fn a_mark_hides_a_row_in_a_table_of_records() {
    for row in ["Hush,Wen Luo,2020,yes,", "[private] Hush,Wen Luo,2020,,"] {
        let table = format!(
            "Title,Authors,Year,Hidden,Published\nTides of an inner sea,Ida Marn,2021,,no\n{row}"
        );
        assert_shows_only_tides(&[("content/library.csv", &table)]);
    }
}

#[test]
fn a_suggestion_that_is_taken_back_is_not_shown() {
    for row in ["HUSH|Wen||withdrawn", "HUSH|Wen||cancelled", "HUSH|Wen|Do not publish|"] {
        let row = row.replace("HUSH", HUSH);
        let table = format!("|Paper|Proposer|Why|Status|\n|-|-|-|-|\n|{TIDES}|Ida|||\n|{row}|");
        assert_shows_only_tides(&[("content/suggested.md", &table)]);
    }
}

#[test]
fn a_paper_that_is_struck_out_is_no_suggestion_any_more() {
    let table = format!("|Paper|Proposer|\n|-|-|\n|{TIDES}|Ida|\n|~~{HUSH}~~|Wen|");
    let catalog = Club::new(&[("content/suggested.md", &table)]).catalog();
    assert_eq!(columns(&catalog["suggestions"], "proposers"), ["Ida"]);
    assert_eq!(columns(&catalog["papers"], "title").len(), 2);
}

#[test]
fn a_form_publishes_no_refusal_no_excuse_and_no_vote_against() {
    for (questions, first, second) in [
        ("Your name,Suggest a paper,Publish?", "Ida,TIDES,Yes", "Hush,Hush,No"),
        (
            "Your name,Suggest a paper,May we publish your suggestion?",
            "Ida,TIDES,Yes",
            "Hush,Hush,No",
        ),
        ("Your name,Suggest a paper,Can we credit you?", "Ida,TIDES,Yes", "Hush,TIDES,No"),
        ("Which paper do you vote for?", "TIDES", "\"Abstain, Hush is ill\""),
        ("Which paper do you vote for?,Which paper do you vote against?", "TIDES,", "TIDES,Hush"),
    ] {
        let form =
            format!("Timestamp,{questions}\n1/2/2026 10:00:00,{first}\n1/2/2026 11:00:00,{second}");
        assert_shows_only_tides(&[(
            "content/form.csv",
            &form.replace("TIDES", "Tides of an inner sea"),
        )]);
    }
}

#[test]
fn a_ballot_that_is_saved_twice_counts_once() {
    let ballot = "Timestamp,Email Address,Which paper do you vote for?\n1/2/2026 10:00:00,a@example.org,Tides";
    let club = Club::new(&[("content/monday.csv", ballot), ("content/friday.csv", ballot)]);
    assert_eq!(columns(&club.catalog()["suggestions"], "votes"), ["1"]);
}

#[test]
fn the_note_of_a_hidden_talk_does_not_publish_its_paper() {
    assert_shows_only_tides(&[
        (
            "content/a.csv",
            "Date,Paper,Hidden\n2026-03-03,Tides of an inner sea,\n2026-03-10,10.5555/a,yes",
        ),
        ("content/notes/2026-03-10.md", "---\ndoi: 10.5555/a\npaper_title: Hush\n---\nHush"),
    ]);
}

#[test]
fn a_published_paper_gets_no_number_or_publisher_from_its_preprint() {
    let both = "title={Learning tides from gauges}, author={Marn, Ida}";
    let library = format!(
        "@misc{{a, {both}, year=2024, publisher={{arXiv}}, number={{arXiv:2401.00011}}, doi={{10.48550/arXiv.2401.00011}}}}
        @article{{b, {both}, year=2025, journal={{Sea Letters}}, volume=3}}"
    );
    let club = Club::new(&[("a.bib", &library)]);
    let records = club.run("export --format ris").exits(0).stdout;
    assert_eq!(records.matches("VL  - 3").count(), 1, "{records}");
    assert!(!records.contains("IS  -") && !records.contains("PB  -"), "{records}");
}

#[test]
fn a_title_that_several_papers_have_is_a_warning() {
    let record = "@article{KEY, title={Tides of an inner sea}, author={Marn, Ida}, year=2021, doi={10.5555/KEY}}\n";
    let library = record.replace("KEY", "a") + &record.replace("KEY", "b");
    let club = Club::new(&[
        ("a.bib", &library),
        ("a.csv", "Date,Paper\n2026-03-03,Tides of an inner sea"),
    ]);
    club.run("check").says("a.csv:2: several papers have this title");
}

#[test]
fn a_note_names_two_authors_as_people_type_them() {
    for names in ["Ida Marn, Wen Luo", "Ida Marn and Wen Luo", "Marn, Ida and Luo, Wen"] {
        let note = format!("---\ndoi: 10.5555/a\nauthors: {names}\n---\n");
        let catalog = Club::new(&[("content/notes/a.md", &note)]).catalog();
        assert_eq!(columns(&catalog["papers"][0]["authors"], "name"), ["Ida Marn", "Wen Luo"]);
    }
}

#[test]
fn a_presenter_keeps_her_url_when_her_first_name_gets_a_second_owner() {
    let rows = "Date,Presenter,Title\n2026-03-03,Ida,Tides\n2026-03-10,Ida Marn,Reefs\n";
    let club = Club::new(&[("site.toml", ""), ("content/a.csv", rows)]);
    club.run("build").exits(0);
    club.write("content/a.csv", format!("{rows}2026-03-17,Ida Brell,Dunes"));
    club.run("build").exits(0);
    assert!(club.page("presenters/ida-marn/").contains("Reefs"));
}
