//! Which dated listings are the schedule, and what the files of a site settle together.

use crate::club::columns;
use crate::shapes::{club, sessions};

const ROTA: (&str, &str) =
    ("rota.csv", "Date,Presenter\n2026-03-17,Ida Marn\n2026-03-24,Wen Luo\n2026-03-31,Odo Brell");

#[test]
fn other_dated_lists_are_no_schedules() {
    for file in [
        (
            "lab.md",
            "# News\n- 2026-05-05: hush joins the lab.\n- 2026-05-12: Our grant was renewed.\n- 2026-05-19: We moved.",
        ),
        (
            "CHANGELOG.md",
            "## 2026-05-05\n- hush\n## 2026-05-12\n- Fix links\n## 2026-05-19\n- Fix tests",
        ),
        ("costs.csv", "Date,Who,Amount\n2026-05-05,hush,12\n2026-05-12,Wen,9"),
        ("class.csv", "Date,Name,Grade\n2026-05-05,hush,A\n2026-05-12,Wen,B"),
        ("class.csv", "Date,Name,Attendance\n2026-05-05,hush,yes\n2026-05-12,Wen,no"),
        (
            "lab.md",
            "## Upcoming conferences\n| Title | Date |\n|-|-|\n| [hush](https://a.example) | 5 May 2026 |",
        ),
        (
            "_data/members.yml",
            "- {name: hush Sorn, date: 2026-05-05}\n- {name: Ida Marn, date: 2026-05-12}\n- {name: Wen Luo, date: 2026-05-19}",
        ),
        ("notes.md", "# 2026\n## 1.10 hush\n## 1.11 Methods\n## 2.12 Results\n## 4.13 Outlook"),
        ("_site/index.html", "<h2>5 May 2026</h2><p>Speaker: hush<p>Title: Tides"),
        ("tests/talks.json", r#"[{"date": "2026-05-05", "speaker": "hush", "title": "Tides"}]"#),
        ("_posts/2026-05-05-a.md", "---\ntitle: hush\nspeaker: Ida\npublished: false\n---"),
        ("_posts/2026-05-05-a.md", "---\ntitle: A new logo\n---\nhush"),
    ] {
        let club = club(&[ROTA, file]);
        club.run("build --strict").exits(0);
        assert_eq!(
            columns(&club.catalog()["sessions"], "start"),
            ["2026-03-17", "2026-03-24", "2026-03-31"],
            "{file:?}"
        );
        assert_eq!(club.holding("public", "hush"), [""; 0], "{file:?}");
    }
}

#[test]
fn a_list_that_is_passed_over_stays_on_its_page_with_a_note() {
    let news = "# Sea club\n## News\n- 2026-05-05: Pia joins.\n- 2026-05-12: A grant.\n- 2026-05-19: We moved.\n\
        ## Talks\n- 2026-03-17: Tides (Ida Marn)\n- 2026-03-24: Reefs (Wen Luo)\n\
        ## Marks\n| Date | Name | Grade |\n|-|-|-|\n| 2026-03-17 | Ida | hush |";
    let club = club(&[("README.md", news)]);
    club.run("build --strict")
        .exits(0)
        .says("note: README.md:3: no session is made of 3 dated items")
        .says("left off its page");
    club.run("check").exits(0);
    assert!(club.page("").contains("We moved"));
    assert_eq!(club.holding("public", "hush"), [""; 0]);
    assert_eq!(columns(&club.catalog()["sessions"], "title"), ["Tides", "Reefs"]);
}

#[test]
fn the_days_on_which_papers_appeared_are_no_meetings() {
    let item = |month: u8| {
        format!(
            "- 2024-0{month}-05: [Tides part {month}](https://arxiv.org/abs/240{month}.00011)\n"
        )
    };
    let catalog = club(&[("README.md", &(1..=5).map(item).collect::<String>())])
        .run("export")
        .says("dates of publication")
        .json();
    assert_eq!(
        (
            catalog["sessions"].as_array().unwrap().len(),
            catalog["papers"].as_array().unwrap().len()
        ),
        (0, 5)
    );
}

#[test]
fn schedules_names_what_is_read_and_nothing_else_is() {
    let club = club(&[
        ROTA,
        ("news/a.md", "- 2026-05-05: Tides\n- 2026-05-12: Reefs"),
        ("a.ics", &crate::club::calendar(&["DTSTART:20260601\nSUMMARY:Dunes"])),
        ("site.toml", "schedules = ['news/']"),
    ]);
    let done = club
        .run("export")
        .says("rota.csv:1: no session is made")
        .says("a.ics:1: this calendar is not read");
    assert_eq!(columns(&done.without_warnings().json()["sessions"], "title"), ["Tides", "Reefs"]);
    club.write("site.toml", "schedules = ['news/', 'talks.yml']");
    club.run("check")
        .exits(1)
        .says("talks.yml: `schedules` names this, but no session was read from it");
}

#[test]
fn a_site_with_nothing_in_it_is_a_warning_but_an_empty_schedule_is_none() {
    let club = club(&[("README.md", "# Sea club\nSee the whiteboard.")]);
    club.run("check").exits(1).says("no schedule and no paper was found");
    club.write("schedule.md", "| Date | Presenter |\n|-|-|");
    club.run("check").without_warnings();
}

#[test]
fn a_rota_its_minutes_and_a_post_make_one_session() {
    let club = club(&[
        ROTA,
        (
            "papers.md",
            "## March 17, 2026\n[Tides of an inner sea](TIDES)\n## March 24, 2026\n[Reefs at night](REEFS)",
        ),
        ("minutes/2026-03-17.md", "# Minutes\nWe doubted the gauge."),
        (
            "_posts/2026-03-27-reefs.md",
            "---\ntitle: Reefs at night, in short\nauthor: Pia Sorn\n---\nThey glow.",
        ),
    ]);
    club.run("build").without_warnings();
    assert_eq!(
        sessions(&club.catalog()),
        [
            "2026-03-17|scheduled|Ida Marn|Tides of an inner sea",
            "2026-03-24|scheduled|Wen Luo|Reefs at night",
            "2026-03-31|scheduled|Odo Brell|"
        ]
    );
    assert!(club.page("sessions/2026-03-17/").contains("We doubted the gauge"));
    assert!(club.page("sessions/2026-03-24/").contains("They glow"));
}

#[test]
fn listings_that_contradict_each_other_are_two_sessions() {
    let club =
        club(&[ROTA, ("talks.yml", "- {date: 2026-03-17, speaker: Pia Sorn, title: Dunes}")]);
    assert_eq!(
        columns(&club.catalog()["sessions"], "presenters"),
        ["Pia Sorn", "Ida Marn", "Wen Luo", "Odo Brell"]
    );
}

#[test]
fn sessions_that_become_one_leave_a_redirect() {
    let club = club(&[
        ("site.toml", ""),
        ("a.csv", "Date,Presenter,Paper\n2026-03-17,Ida Marn,\n2026-03-17,,Tides"),
    ]);
    club.run("build").without_warnings();
    let before = columns(&club.catalog()["sessions"], "url");
    assert_eq!(before.len(), 2);
    club.write("a.csv", "Date,Presenter\n2026-03-17,Ida Marn");
    club.write("b.csv", "Date,Paper\n2026-03-17,Tides");
    club.run("build").without_warnings();
    assert_eq!(columns(&club.catalog()["sessions"], "url"), ["sessions/2026-03-17/"]);
    for url in before {
        assert!(club.page(&url).contains("sessions/2026-03-17/"), "{url}");
    }
}

#[test]
fn files_settle_the_order_of_day_and_month_together() {
    let club =
        club(&[("term.md", "- 03/02/2026: Tides (Ida Marn)\n- 05/06/2026: Reefs (Wen Luo)")]);
    club.run("check").exits(1).says("term.md:1: `03/02/2026` could have the day or the month first; these sessions are left out");
    club.write("past.csv", "Date,Presenter\n28/10/2025,Odo");
    assert_eq!(
        columns(&club.catalog()["sessions"], "start"),
        ["2025-10-28", "2026-02-03", "2026-06-05"]
    );
}

#[test]
fn a_weekday_or_dated_files_settle_a_year_and_say_so() {
    let club =
        club(&[("term.md", "- Tue, Mar 5: Tides (Ida Marn)\n- Tue, Mar 12: Reefs (Wen Luo)")]);
    let done = club
        .run("export")
        .says("judging by the day of the week, the first is 2024-03-05")
        .without_warnings();
    assert_eq!(columns(&done.json()["sessions"], "start"), ["2024-03-05", "2024-03-12"]);
    club.write("slides/20190305.pptx", "\0");
    club.write("slides/20190312.pptx", "\0");
    club.run("export").says("judging by the site's other files, the first is 2019-03-05");
}

#[test]
fn the_zone_that_all_talks_name_is_the_sites() {
    let club = club(&[(
        "talks.yml",
        "- {date: 'March 17, 2026, 5pm PT', speaker: Ida Marn, title: Tides}",
    )]);
    assert_eq!(
        columns(&club.catalog()["sessions"], "url start"),
        ["sessions/2026-03-17/|2026-03-17T17:00:00-07:00"]
    );
}

#[test]
fn beside_a_schedule_the_look_of_one_is_not_enough() {
    let people = "- 2026-05-05: Pia Sorn - hush\n- 2026-05-12: Odo Brell - hush\n- 2026-05-19: Wen Luo - hush";
    let talk = "Speaker: Ida Marn\nTitle: hush";
    for (name, text) in [
        ("applicants.md", people.to_owned()),
        ("snacks.md", format!("# Snack rota\n{people}")),
        ("private/talks.md", people.to_owned()),
        ("talks.md", format!("# Talks\nDraft - please do not share.\n\n{people}")),
        ("notes/2026-03-17-private.md", talk.to_owned()),
        ("admin/2026-05-05.md", "# Board\nChair: Pia Sorn\nTopic: hush".to_owned()),
    ] {
        let club = club(&[ROTA, (name, &text)]);
        let told = club.run("build --strict").exits(0).stderr;
        assert!(told.contains("no session is made") || told.contains("nothing is read"), "{told}");
        assert_eq!(club.holding("public", "hush"), [""; 0], "{name}");
        club.write("site.toml", format!("schedules = ['rota.csv', '{name}']"));
        club.run("build");
        assert!(!club.holding("public", "hush").is_empty(), "{name}");
    }
    let club = club(&[ROTA, ("_config.yml", "exclude: [plans]"), ("plans/talks.md", people)]);
    assert_eq!(sessions(&club.catalog()).len(), 3);
    club.write("Spring 2026.md", people);
    assert_eq!(sessions(&club.catalog()).len(), 6);
}

#[test]
fn news_under_a_groups_title_and_an_about_page_stay_prose() {
    let news = "# Sea reading club\n## Lately\n- 2026-05-05: Congratulations to Ida on TIDES\n- 2026-05-12: Our preprint is out REEFS";
    let about = "# About\n- 2019-09-01: Pia Sorn - first organiser\n- 2021-03-01: Odo Brell - second\n- 2024-10-01: Wen Luo - third";
    let club = club(&[
        ("content/rota.csv", ROTA.1),
        ("content/index.md", news),
        ("content/about.md", about),
    ]);
    club.run("build --strict").exits(0).says("they read like news");
    assert_eq!(sessions(&club.catalog()).len(), 3);
    assert!(club.page("about/").contains("first organiser"));
}

#[test]
fn minutes_that_no_page_held_are_published_with_a_note_and_their_own_title() {
    let club = club(&[
        ("rota.csv", "Date,Presenter,Title\n2026-03-17,Ida Marn,Tides\n2026-03-24,Wen Luo,Reefs"),
        ("minutes/2026-03-17.md", "# Gauges\nSpeaker: I. Marn\n\nWe doubted them."),
    ]);
    club.run("build --strict")
        .exits(0)
        .says("minutes/: the text of 1 dated file here is published");
    assert_eq!(sessions(&club.catalog()).len(), 2);
    assert!(club.page("sessions/2026-03-17/").contains("Gauges"));
}
