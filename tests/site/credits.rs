//! Who presents, where that is a user's name, stands in a note, or stands near those who only came.

use crate::club::{Club, columns};
use crate::doubts::weeks;

fn readme(head: &str, entries: &[String]) -> Club {
    Club::new(&[("README.md", &format!("# Journal club\n\n{head}{}\n", entries.join("\n")))])
}

#[test]
fn a_users_name_presents_however_it_is_spelt() {
    let users = ["@IdaMarn", "@WLuo92", "@Odo_B", "@kelp", "@tam7", "@Odo_B"];
    for form in ["- %F: TITLE by USER", "- %F: USER - TITLE", "- %F: TITLE (USER)"] {
        let mut entries = weeks(form);
        for (entry, user) in entries.iter_mut().zip(users) {
            *entry = entry.replace("USER", user);
        }
        let sessions = &readme("", &entries).catalog()["sessions"];
        assert_eq!(columns(sessions, "presenters"), users, "{form}");
        assert_eq!(columns(sessions, "title"), weeks("TITLE"), "{form}");
    }
}

#[test]
fn a_note_may_say_who_leads() {
    let head = "| Date | Title | Notes |\n|-|-|-|\n";
    for (note, presenter) in [
        ("Discussion led by NAME", "NAME"),
        ("Presented by [NAME](https://example.org/%j). Bring tea.", "NAME"),
        ("Led by Prof. NAME", "NAME"),
        ("On a project led by NAME", ""),
        ("Led by the organisers of the course", ""),
    ] {
        let club = readme(head, &weeks(&format!("| %F | TITLE | {note} |")));
        assert_eq!(columns(&club.catalog()["sessions"], "presenters"), weeks(presenter), "{note}");
    }
}

#[test]
fn how_a_talk_is_given_is_a_remark_and_hides_no_presenter() {
    for form in ["- %F: TITLEASIDE - NAME", "- %F: NAME - TITLEASIDE"] {
        let mut entries = weeks(form);
        for (entry, aside) in
            entries.iter_mut().zip(["", " (online)", "", " (practice talk)", "", ""])
        {
            *entry = entry.replace("ASIDE", aside);
        }
        let club = readme("", &entries);
        assert_eq!(columns(&club.catalog()["sessions"], "presenters title"), weeks("NAME|TITLE"));
        club.run("build").exits(0);
        assert_ne!(club.holding("public/sessions", "practice talk"), [""; 0], "{form}");
    }
}

#[test]
fn a_crowd_under_a_bare_label_is_withheld_and_presents_nothing() {
    let names = "- Hush\n- Pia\n- Tam\n- Zed\n- Gil\n- Fay\n";
    let club = readme("", &weeks(&format!("## %F\n\nTitle: TITLE\n\n**Name**\n{names}")));
    club.run("build").exits(0);
    assert_eq!(club.holding("public", "Hush"), [""; 0]);
    assert_eq!(columns(&club.catalog()["sessions"], "presenters title"), weeks("|TITLE"));
}

#[test]
fn an_events_title_is_cut_at_a_mark_but_not_at_a_space() {
    for (typed, read) in
        [("NAME - TITLE", "NAME|TITLE"), ("NAME TITLE", "|NAME TITLE"), ("[private]", "|[private]")]
    {
        let event =
            format!("BEGIN:VEVENT\nUID:%j\nDTSTART:%Y%m%dT160000Z\nSUMMARY:{typed}\nEND:VEVENT\n");
        let calendar = format!("BEGIN:VCALENDAR\n{}END:VCALENDAR\n", weeks(&event).concat());
        let catalog = Club::new(&[("talks.ics", &calendar)]).catalog();
        assert_eq!(columns(&catalog["sessions"], "presenters title"), weeks(read));
    }
}
