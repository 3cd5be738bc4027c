//! A row without a date may be a suggestion, more of the day above, or neither.

use crate::club::{Club, columns};
use crate::corrections::{listing, talks, true_talks};
use crate::doubts::weeks;

const HEAD: &str = "# Seminar\n\n| Date | Presenter | Paper |\n|-|-|-|";

fn suggested(club: &Club) -> Vec<String> {
    columns(&club.catalog()["suggestions"], "papers")
}

#[test]
fn a_table_may_give_each_date_only_in_its_first_row() {
    let two_talks = listing(HEAD, "| %F | NAME | TITLE |\n| | Gil Vorn | More on %j |");
    let club = Club::new(&[("README.md", &format!("{two_talks}| | Fay Lund | Eels |\n"))]);
    club.run("build").says("README.md:6: this row and others without a date are read as part of");
    let mut expected = [true_talks(), weeks("%F|Gil Vorn|More on %j")].concat();
    expected.sort();
    let mut read = talks(&club);
    read.sort();
    assert_eq!(read, expected);
    assert_eq!(suggested(&club), ["papers/eels/"]);

    let two_papers = listing(HEAD, "| %F | NAME | TITLE |\n| | | More on %j |");
    let club = Club::new(&[("README.md", &two_papers)]);
    assert_eq!(columns(&club.catalog()["sessions"], "start presenters"), weeks("%F|NAME"));
    assert_eq!(club.catalog()["sessions"][0]["papers"].as_array().unwrap().len(), 2);
}

#[test]
fn other_rows_between_dated_ones_stay_suggestions() {
    for (head, rows) in [
        ("| Paper | Presenter | Date |", "| TITLE | NAME | %F |\n| More on %j | | |"),
        ("| Date | Presenter | Paper |", "| %F | NAME | TITLE |\n| TBD | | More on %j |"),
        ("| Date | Presenter | Paper | Votes |", "| %F | NAME | TITLE | |\n| | | More on %j | 2 |"),
    ] {
        let rule = "|-".repeat(head.matches('|').count() - 1);
        let club = Club::new(&[("README.md", &listing(&format!("{head}\n{rule}|"), rows))]);
        assert_eq!(talks(&club), true_talks(), "{rows}");
        assert_eq!(suggested(&club).len(), true_talks().len(), "{rows}");
    }
}

#[test]
fn suggestions_that_were_added_between_planned_days_stay_suggestions() {
    let head = "## 2019\n\n| Date | Presenter | Paper |\n|-|-|-|\n| Feb 26 | Fay Lund | Eels |";
    let table = listing(head, "| | Gil Vorn | More on %j |\n| %F | NAME | TITLE |");
    assert_eq!(suggested(&Club::new(&[("README.md", &table)])).len(), true_talks().len());
}

#[test]
fn talks_by_week_are_no_suggestions_but_their_papers_are_kept() {
    let table = "| Week | Speaker | Paper |\n|-|-|-|\n| 1 | Fay Lund | [Eels](https://doi.org/10.5555/eel) |\n";
    let schedule = listing(HEAD, "| %F | NAME | TITLE |");
    let club = Club::new(&[("README.md", &schedule), ("2018/README.md", table)]);
    club.run("build").says("2018/README.md:1: this table looks like a list of meetings");
    assert_eq!(suggested(&club), [""; 0]);
    assert!(club.page("papers/eels/").contains("10.5555/eel"));
    club.write("2018/README.md", format!("## Suggestions\n\n{table}"));
    assert_eq!(suggested(&club), ["papers/eels/"]);
}

#[test]
fn a_table_in_unpublished_notes_is_not_published() {
    let table = "| Paper | Accuracy |\n|-|-|\n| Hush nets for eels | 0.9 |\n";
    let schedule = listing(HEAD, "| %F | NAME | TITLE |");
    let club = Club::new(&[("README.md", &schedule), ("notes/results.md", table)]);
    club.run("build").says("notes/results.md:1: these papers are not added to the site");
    assert_eq!(club.holding("public", "Hush"), [""; 0]);
    for name in ["ideas.md", "papers.md", "content/eels.md"] {
        let club = Club::new(&[("README.md", &schedule), (name, table)]);
        assert_eq!(suggested(&club), ["papers/hush-nets-eels/"], "{name}");
    }
}

#[test]
fn a_row_takes_nothing_from_one_that_is_withheld_or_cancelled() {
    let head = "Date,Presenter,Paper,Status";
    let table = listing(head, "%F,NAME,TITLE,\n,,More on %j,");
    for (status, published) in [("private", 0), ("draft", 0), ("cancelled", 1)] {
        let last = format!("2019-04-16,Hush Vorn,Eels,{status}\n,,Cod,\n");
        let club = Club::new(&[("schedule.csv", &format!("{table}{last}"))]);
        let hushed = talks(&club).into_iter().filter(|talk| talk.contains("Hush"));
        assert_eq!(hushed.count(), published, "{status}");
        assert_eq!(suggested(&club), ["papers/cod/"], "{status}");
    }
}
