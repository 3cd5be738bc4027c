//! Dates, times and cells as people in many places type them, and as their tools export them.

use crate::club::{catalog_of, columns};

/// The first session of a table with this row under "Date, Time, Presenter, Paper".
fn first_session(row: &str, keys: &str) -> String {
    let catalog = catalog_of("a.csv", format!("Date,Time,Presenter,Paper\n{row}"));
    columns(&catalog["sessions"], keys).remove(0)
}

#[test]
fn times_in_other_languages_and_bare_hours() {
    for (typed, start) in [
        ("오후 7:00", "19:00"),
        ("오전 10시 30분", "10:30"),
        ("下午3点半", "15:30"),
        ("晚8：00", "20:00"),
        ("午後2時", "14:00"),
        ("14 h 30", "14:30"),
        ("14:30 hs", "14:30"),
        ("12-1", "12:00"),
        ("4p", "16:00"),
        ("10-11", "10:00"),
    ] {
        let read = first_session(&format!("2027-01-12,{typed},Ida,Tides"), "start");
        assert_eq!(&read[11..16], start, "{typed}");
    }
}

#[test]
fn days_by_era_and_by_week() {
    for (typed, day) in [
        ("令和7年4月15日", "2025-04-15"),
        ("平成31年4月9日", "2019-04-09"),
        ("令和元年5月7日", "2019-05-07"),
        ("27年1月12日", "2027-01-12"),
        ("2027-W02-2", "2027-01-12"),
    ] {
        assert_eq!(first_session(&format!("{typed},,Ida,Tides"), "start"), day);
    }
    let italian = "## 2027\n|Data|Relatore|\n|-|-|\n|mar 12/01|Ida|\n|mar 19/01|Wen|";
    assert_eq!(
        columns(&catalog_of("a.md", italian)["sessions"], "start"),
        ["2027-01-12", "2027-01-19"]
    );
}

#[test]
fn links_of_wikis_and_of_notion_give_their_words() {
    let wiki = "|Date|Presenter|Paper|\n|-|-|-|\n|2027-01-12|[[people/ida\\|Ida Marn]]|[[Tides]]|";
    assert_eq!(
        columns(&catalog_of("a.md", wiki)["sessions"], "presenters title"),
        ["Ida Marn|Tides"]
    );
    let id = "0123456789abcdef0123456789abcdef";
    let row =
        format!("2027-01-12,,../People%20{id}/Ida%20Marn%20{id}.md,Tides (Papers/Tides%20{id}.md)");
    assert_eq!(first_session(&row, "presenters title"), "Ida Marn|Tides");
}

#[test]
fn a_degree_is_no_presenter_and_a_journals_name_on_a_link_is_no_title() {
    assert_eq!(first_session("2027-01-12,,\"Ida Marn, Ph.D.\",Tides", "presenters"), "Ida Marn");
    let table = "|Date|Title|Link|\n|-|-|-|\n|2027-01-12|Tides|[Sea Letters](https://a.example/1)|";
    assert_eq!(columns(&catalog_of("a.md", table)["papers"], "title"), ["Tides"]);
}

#[test]
fn of_several_long_titles_the_first_stands_for_all() {
    let row = "2027-01-12,,Ida,\"Tides of an inner sea\nSalt marshes in the winter\nMud of a tidal creek\"";
    let title = first_session(row, "title");
    assert!(title.ends_with(" (+2)") && !title.contains(';'), "{title}");
}

#[test]
fn a_row_with_as_many_speakers_as_titles_is_a_talk_for_each() {
    let table = "|Date|Speaker|Title|\n|-|-|-|\n|2027-01-12|Ida Marn<br>Wen Luo|Tides<br>Reefs|";
    let mut talks = columns(&catalog_of("a.md", table)["sessions"], "presenters title");
    talks.sort();
    assert_eq!(talks, ["Ida Marn|Tides", "Wen Luo|Reefs"]);
}
