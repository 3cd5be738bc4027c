//! Settings, corrections, calendars and an old site's files, each beside the others.

use crate::club::{Club, calendar, columns};
use crate::corrections::{correct, listing, talks};
use crate::doubts::weeks;

fn table() -> String {
    listing("Date,Speaker,Title", "%Y-%m-%d,NAME,TITLE")
}

fn series() -> String {
    calendar(&[
        "UID:a\nDTSTART:20190305T160000\nRRULE:FREQ=WEEKLY;COUNT=6\nSUMMARY:Reading group\nLOCATION:B12",
    ])
}

fn with_posts(path: &str, text: &str, more: &[(&str, &str)]) -> Club {
    let club = Club::new(more);
    for (path, text) in weeks(path).iter().zip(weeks(text)) {
        club.write(path, text);
    }
    club
}

#[test]
fn a_date_for_the_end_is_not_the_start() {
    for (keys, expected) in [
        (
            "date: %Y-%m-%dT16:00:00\ndate_end: %Y-%m-%dT17:30:00",
            "2019-03-05T16:00:00|2019-03-05T17:30:00",
        ),
        ("date: %Y-%m-%dT16:00:00\ndate_end: 2030-06-01T17:30:00", "2019-03-05T16:00:00|"),
        (
            "date: 2019-03-01\ntime_start: %Y-%m-%dT16:00:00\ntime_end: %Y-%m-%dT17:30:00",
            "2019-03-05T16:00:00|2019-03-05T17:30:00",
        ),
        ("date: %Y-%m-%d\nend_date: 2019-03-07", "2019-03-05|2019-03-07"),
    ] {
        let post = format!("---\ntitle: TITLE\nspeaker: NAME\n{keys}\n---\nAn abstract.");
        let catalog = with_posts("content/event/%j/index.md", &post, &[]).catalog();
        assert_eq!(columns(&catalog["sessions"], "start end")[0], expected);
    }
    let club = Club::new(&[(
        "a.csv",
        "Date,End date,Speaker,Title\n2019-03-05,2019-03-07,Ida Marn,Tides",
    )]);
    assert_eq!(columns(&club.catalog()["sessions"], "start end"), ["2019-03-05|2019-03-07"]);
    correct(&club, "--date|2019-03-05|--time|10:00").exits(0);
    assert_eq!(
        columns(&club.catalog()["sessions"], "start end"),
        ["2019-03-05T10:00:00|2019-03-07"]
    );
}

#[test]
fn a_mark_before_a_comma_hides_its_item_but_a_link_to_a_draft_does_not() {
    let list = listing("# Talks", "- %Y-%m-%d: TITLE, led by NAME");
    for (words, count) in
        [(" [private]", 5), (" [DRAFT]", 5), (" [[draft](https://example.org/a.pdf)]", 6)]
    {
        let club = Club::new(&[("README.md", &list.replace("move,", &format!("move{words},")))]);
        assert_eq!(talks(&club).len(), count, "{words}");
    }
}

#[test]
fn a_status_that_is_shown_still_hides_and_cancels_also_in_the_feed() {
    let rows = "Date,Speaker,Title,Status\n2019-03-05,Ida Marn,Hush,draft\n2019-03-12,Wen Luo,Reefs,cancelled";
    let club = Club::new(&[("content/a.csv", rows), ("site.toml", "[columns]\nStatus = 'show'")]);
    club.run("build").exits(0);
    assert_eq!(club.holding("public", "Hush"), [""; 0]);
    assert!(club.read("public/feed.xml").contains("Cancelled – Reefs"));
}

#[test]
fn a_talk_that_moves_off_a_weekly_event_is_a_warning() {
    let club = Club::new(&[("content/a.csv", &table()), ("content/a.ics", &series())]);
    club.run("check").without_warnings();
    club.write("content/a.csv", table().replace("03-19", "03-21"));
    club.run("check").says("two sessions, on 2019-03-19 and 2019-03-21");
}

#[test]
fn both_talks_of_a_day_get_the_time_and_room_of_its_event() {
    let rows = table() + "2019-03-05,Uma Tell,Fog";
    let catalog = Club::new(&[("content/a.csv", &rows), ("content/a.ics", &series())]).catalog();
    assert_eq!(
        columns(&catalog["sessions"], "start location")[..2],
        ["2019-03-05T16:00:00|B12"; 2]
    );
    let uids = columns(&catalog["sessions"], "uid");
    assert_ne!(uids[0], uids[1]);
}

#[test]
fn what_quarto_and_hugo_did_not_render_stays_off_the_site() {
    let post = "---\ntitle: TITLE\nspeaker: NAME\n---\nAn abstract.";
    let hush = "---\ntitle: Hush\nspeaker: Uma Tell\n---\nHush.";
    let quarto = [
        ("_quarto.yml", "project:\n  type: website"),
        ("posts/_2019-04-16-a.qmd", hush),
        ("posts/_old/2019-04-23-a.qmd", hush),
    ];
    let hugo = [
        ("hugo.toml", "title = 'Sea club'"),
        ("content/plan/index.md", "---\ndraft: true\n---\n"),
        ("content/plan/more.md", hush),
    ];
    for (path, files) in [("posts/%Y-%m-%d-a.qmd", quarto), ("content/talks/%Y-%m-%d-a.md", hugo)] {
        let club = with_posts(path, post, &files);
        club.run("build").exits(0).says("6 sessions");
        assert_eq!(club.holding("public", "Hush"), [""; 0], "{path}");
    }
}

#[test]
fn a_status_that_is_taken_back_leaves_the_talk_to_its_row() {
    let club = Club::new(&[("a.csv", &table())]);
    correct(&club, "--date|2019-03-05|--status|cancelled").exits(0);
    correct(&club, "--date|2019-03-05|--status|scheduled").exits(0);
    assert_eq!(club.catalog()["sessions"][0]["status"], "scheduled");
    club.write("a.csv", table().replace("inner sea", "inner sea (cancelled)"));
    assert_eq!(club.catalog()["sessions"][0]["status"], "cancelled");
}

#[test]
fn a_pattern_does_not_take_back_the_settings_of_a_file() {
    let settings =
        "date_order = 'dmy'\nschedules = [{ path = 'a.csv', date_order = 'mdy' }, '*.csv']";
    let club = Club::new(&[
        ("a.csv", "Date,Speaker,Title\n01/02/2019,Ida Marn,Tides"),
        ("site.toml", settings),
    ]);
    assert_eq!(talks(&club), ["2019-01-02|Ida Marn|Tides"]);
}

#[test]
fn a_link_whose_words_are_an_ignored_label_is_withheld() {
    let list = listing(
        "# Talks",
        "## %Y-%m-%d\n- Speaker: NAME\n- Title: TITLE\n- [Zoom](https://zoom.us/j/4711)\n",
    );
    let club = Club::new(&[("README.md", &list), ("site.toml", "[columns]\nZoom = 'ignore'")]);
    club.run("build").exits(0).says("6 sessions");
    assert_eq!(club.holding("public", "4711"), [""; 0]);
}

#[test]
fn the_usual_time_may_have_an_end() {
    let club = Club::new(&[("a.csv", &table()), ("site.toml", "[meeting]\ntime = '16:00-17:30'")]);
    assert_eq!(club.catalog()["sessions"][0]["end"], "2019-03-05T17:30:00");
}
