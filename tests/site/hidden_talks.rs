//! What one file says of a meeting holds for the other files that tell of it.

use crate::club::{Club, columns};
use crate::corrections::{correct, listing, talks, true_talks};
use crate::doubts::weeks;

/// Six talks, of which that on dunes, on 19 March, has this `mark` before its title.
fn table(mark: &str) -> String {
    listing("Date,Speaker,Title", "%Y-%m-%d,NAME,TITLE").replace("Dunes", &format!("{mark}Dunes"))
}

fn calendar() -> String {
    let events = weeks("BEGIN:VEVENT\nUID:%j\nDTSTART:%Y%m%dT160000\nSUMMARY:TITLE\nEND:VEVENT\n");
    format!("BEGIN:VCALENDAR\nVERSION:2.0\n{}END:VCALENDAR\n", events.concat())
}

#[test]
fn a_hidden_talk_is_published_through_no_other_file() {
    for (path, text) in [
        ("content/seminar.ics", &*calendar()),
        ("content/posts/%Y-%m-%d-a.md", "---\ntitle: TITLE\nspeaker: NAME\n---\nOn TITLE."),
        ("content/notes/%Y-%m-%d.md", "We spoke of TITLE."),
        ("content/slides/%Y-%m-%d/TITLE.pptx", "TITLE"),
    ] {
        let with = |mark: &str| {
            let club = Club::new(&[("content/talks.csv", &table(mark))]);
            for (path, text) in weeks(path).iter().zip(weeks(&text.replace('%', "%%"))) {
                club.write(path, text);
            }
            club.run("build").exits(0);
            club
        };
        assert!(!with("").holding("public", "Dunes that move").is_empty(), "{path}");
        let club = with("[private] ");
        assert_eq!(club.holding("public", "Dunes that move"), [""; 0], "{path}");
        assert_eq!(talks(&club).len(), 5, "{path}");
        club.run("convert").exits(0);
        club.run("build").exits(0);
        assert_eq!(club.holding("public", "Dunes that move"), [""; 0], "{path}, converted");
    }
}

#[test]
fn the_files_of_a_hidden_or_dropped_talk_do_not_go_to_the_days_other_talk() {
    for mark in ["[private] ", ""] {
        let club = Club::new(&[
            ("content/talks.csv", &(table(mark) + "2019-03-19,Uma Tell,Fog at dawn\n")),
            ("content/notes/2019-03-19-odo.md", "hush"),
            ("content/slides/2019-03-19-dunes.pptx", "hush"),
            ("content/notes/2019-03-19-uma.md", "A fine talk."),
        ]);
        if mark.is_empty() {
            correct(&club, "--date|2019-03-19|--drop|--which|Dunes").exits(0);
        }
        club.run("build").exits(0);
        assert_eq!(club.holding("public", "hush"), [""; 0], "{mark}");
        assert!(!club.holding("public/sessions", "A fine talk").is_empty(), "{mark}");
    }
}

#[test]
fn a_mark_in_the_minutes_hides_them_but_not_the_schedules_talk() {
    for mark in ["Title: Dunes that move [private]\n\n", "Do not publish. "] {
        let minutes = listing("# Minutes", "## %Y-%m-%d\nSpeaker: NAME\n\nWe spoke of TITLE.\n")
            .replace("We spoke of Dunes", &format!("{mark}Hush, dunes"));
        let club =
            Club::new(&[("content/minutes.md", &minutes), ("content/talks.csv", &table(""))]);
        club.run("build").exits(0);
        assert_eq!(club.holding("public", "Hush"), [""; 0], "{mark}");
        assert_eq!(columns(&club.catalog()["sessions"], "title"), weeks("TITLE"), "{mark}");
    }
}

#[test]
fn a_dropped_listing_stays_off_its_page_after_convert() {
    let other = "# Other talks\nWe like these.\n\n|Date|Speaker|Title|\n|-|-|-|\n|2019-05-07|Uma Tell|Hush|\n";
    let club = Club::new(&[("content/talks.csv", &table("")), ("content/other.md", other)]);
    correct(&club, "--date|2019-05-07|--drop|--listing").exits(0);
    club.run("convert").exits(0);
    club.run("build").without_warnings();
    assert_eq!((talks(&club), club.holding("public", "Hush")), (true_talks(), Vec::new()));
}

#[test]
fn a_talk_that_a_table_and_a_calendar_have_on_different_days_is_a_warning() {
    let club =
        Club::new(&[("content/talks.csv", &table("")), ("content/seminar.ics", &calendar())]);
    club.run("check").without_warnings();
    club.write("content/talks.csv", table("").replace("03-19", "03-21"));
    club.run("check").says("talks.csv:4: this talk is on 2019-03-21").says("has it on 2019-03-19");
}

#[test]
fn an_event_on_a_day_that_the_table_calls_off_is_a_warning() {
    for words in ["No meeting", "Cancelled"] {
        let rows = table("").replace("Odo Brell,Dunes that move", &format!(",{words}"));
        let club = Club::new(&[("content/talks.csv", &rows), ("content/seminar.ics", &calendar())]);
        club.run("check").says("talks.csv:4 calls off 2019-03-19");
        club.write("content/seminar.ics", calendar().replace("0319T16", "0319T19"));
        club.run("check").without_warnings();
    }
}

#[test]
fn a_corrected_time_with_a_zone_is_refused() {
    let club = Club::new(&[("content/talks.csv", &table(""))]);
    correct(&club, "--date|2019-03-12|--time|9am ET").exits(1).says("names a time zone");
    assert_eq!(talks(&club), true_talks());
}

#[test]
fn what_is_about_something_else_on_a_hidden_talks_day_stays() {
    for (path, text) in [
        ("content/seminar.ics", calendar().replace("Dunes that move", "Kept in the fog")),
        (
            "content/reading.csv",
            "Date,Speaker,Title,Room\n2019-03-19,Odo Brell,Dunes that move,Kept".to_owned(),
        ),
        ("content/2019-03-19-new-room.md", "# We have moved\nKept".to_owned()),
        ("content/rules.md", "---\ntitle: House rules\ndate: 2019-03-19\n---\nKept".to_owned()),
    ] {
        let club = Club::new(&[("content/talks.csv", &table("[private] ")), (path, &text)]);
        let done = club.run("build").exits(0);
        assert!(!done.stderr.contains("hidden or dropped"), "{text}: {}", done.stderr);
        assert!(!club.holding("public", "Kept").is_empty(), "{text}");
    }
}

#[test]
fn a_number_tells_a_hidden_talk_from_the_days_other_talk() {
    for (hidden, shown) in [("Chapter 3", "Chapter 4"), ("Tides part I", "Tides part II")] {
        let rows = format!("2019-04-16,,[private] {hidden}\n2019-04-16,,{shown}\n");
        let club = Club::new(&[
            ("content/talks.csv", &(table("") + &rows)),
            (&format!("content/notes/2019-04-16-{hidden}.md"), "hush"),
            (&format!("content/notes/2019-04-16-{shown}.md"), "A fine talk."),
        ]);
        club.run("build").exits(0);
        assert_eq!(club.holding("public", "hush"), [""; 0], "{hidden}");
        assert!(!club.holding("public/sessions", "A fine talk").is_empty(), "{hidden}");
    }
}

#[test]
fn a_note_outside_content_or_with_a_doi_is_withheld_beside_the_days_other_talk() {
    let rows = table("[private] ") + "2019-03-19,Uma Tell,Fog at dawn\n";
    for (path, text) in [
        ("notes/2019-03-19.md", "We spoke of hush."),
        ("notes/2019-03-19-odo-brell.md", "Speaker: Odo Brell\n\nWe spoke of hush."),
        ("notes/2019-03-19-odo.md", "---\ndoi: 10.5555/a\n---\nWe spoke of hush."),
    ] {
        let club = Club::new(&[("talks.csv", &rows), (path, text)]);
        club.run("build").exits(0).says("a talk that is hidden");
        assert_eq!(club.holding("public", "hush"), [""; 0], "{path}");
    }
}
