//! What a session has besides its day, title and presenter: hours, status, room, affiliation and call.

use crate::club::{Club, catalog_of, columns};
use crate::corrections::listing;

/// These fields of the session that one row gives.
fn of_row(header: &str, row: &str, fields: &str) -> String {
    let catalog = catalog_of("a.csv", format!("Date,{header}\n2019-03-05,{row}"));
    columns(&catalog["sessions"], fields).concat()
}

#[test]
fn a_bracket_after_a_presenter_is_an_affiliation_only_if_it_could_be_one() {
    for (bracket, expected) in [
        ("Sea University", "Sea University|"),
        ("Online University", "Online University|"),
        ("Reefworks", "Reefworks|"),
        ("清华大学", "清华大学|"),
        ("腾讯", "腾讯|"),
        ("Remote Sensing Solutions", "Remote Sensing Solutions|"),
        ("Continued", "|Continued"),
        ("Invited Talk", "|Invited Talk"),
        ("3-4pm", "|3-4pm"),
        ("王文华", "|"),
    ] {
        let row = format!("Wen Luo ({bracket}),Tides");
        assert_eq!(of_row("Speaker,Title", &row, "affiliations remarks"), expected);
    }
}

#[test]
fn a_break_in_the_presenters_place_is_one_and_a_talk_without_a_paper_is_none() {
    for (row, status) in [
        ("BREAK,Teaching", "break"),
        ("Ida Marn,No paper this week (holiday)", "break"),
        ("Ida Marn,No paper today", "scheduled"),
    ] {
        assert_eq!(of_row("Speaker,Title", row, "status"), status, "{row}");
    }
    let minutes =
        listing("# Minutes", "## %Y-%m-%d\nSpeaker: NAME\n\nTitle: TITLE\n\nNo papers!\n");
    assert_eq!(columns(&catalog_of("README.md", minutes)["sessions"], "status"), ["scheduled"; 6]);
}

#[test]
fn an_offset_is_no_end_and_a_zone_may_stand_in_brackets() {
    let hours = |time: &str| {
        let post = format!("---\ntitle: Tides\nspeaker: Ida Marn\ndate: 2019-03-05 {time}\n---\n");
        columns(&catalog_of("_posts/2019-03-05-a.md", post)["sessions"], "start end").concat()
    };
    assert_eq!(hours("11:00:00 -0400"), "2019-03-05T11:00:00Z|");
    assert_eq!(hours("(1pm CET, 7am ET)"), "2019-03-05T12:00:00Z|");
}

#[test]
fn in_person_is_kept_whole_and_a_university_is_no_journal() {
    let list = listing("# Talks", "- **NAME**\n  _TITLE_\n  %Y-%m-%d 14:00 in person");
    assert_eq!(catalog_of("README.md", list)["sessions"][0]["location"], "in person");
    let post =
        "---\ntitle: Tides\nspeaker: Ida Marn\nauthor: Ida Marn\nvenue: Sea University\n---\n";
    assert_eq!(columns(&catalog_of("_posts/2019-03-05-a.md", post)["papers"], "title"), [""; 0]);
}

#[test]
fn slides_that_are_called_after_a_chat_service_are_no_call() {
    let row = "Ida Marn,Tides,https://example.org/slides/discord.pdf";
    assert_eq!(of_row("Speaker,Title,Link", row, "join"), "");
}

#[test]
fn a_copied_link_does_not_join_long_titles_that_share_one_word() {
    let link = "https://arxiv.org/abs/2101.00011";
    let rows = format!(
        "Date,Paper,Link\n2019-03-05,Learning tides from coastal gauges,{link}\n2019-03-12,Coral reefs and imitation learning,{link}"
    );
    let done = Club::new(&[("a.csv", &rows)]).run("export").says("identifier of a different paper");
    assert_eq!(columns(&done.json()["papers"], "title").len(), 2);
}

#[test]
fn only_people_are_presenters() {
    for (row, expected) in [
        ("Game night,", "|Game night|"),
        ("Vision Group,", "Vision Group||"),
        ("\"Ida Marn, MS\",Tides", "Ida Marn|Tides|MS"),
        ("Ida Marn and Data Science,Tides", "Ida Marn|Tides|Data Science"),
        ("Group Discussion Led by Ida Marn,Tides", "Ida Marn|Tides|"),
        ("N/A - see below,Tides", "|Tides|"),
    ] {
        assert_eq!(of_row("Speaker,Title", row, "presenters title affiliations"), expected);
    }
}

#[test]
fn a_title_goes_on_after_a_small_word_and_has_no_identifier_at_its_end() {
    assert_eq!(
        of_row("Speaker,Title", "Ida Marn,\"A chain of\nBuoys\"", "title"),
        "A chain of Buoys"
    );
    let papers = "\"https://arxiv.org/abs/2101.00011\n[Tides](https://arxiv.org/abs/2101.00012)\"";
    assert_eq!(of_row("Paper", papers, "title"), "Tides (+1)");
}

#[test]
fn one_long_title_on_one_day_is_one_talk_however_two_files_spell_its_speaker() {
    let row = "Date,Speaker,Title\n2019-03-05,NAME,Tides of an inner sea at night";
    let [one, other] = ["Ida Marn", "Ida G. Marn"].map(|name| row.replace("NAME", name));
    let club = Club::new(&[("schedule.csv", &one), ("talks.csv", &other)]);
    assert_eq!(columns(&club.catalog()["sessions"], "start"), ["2019-03-05"]);
}
