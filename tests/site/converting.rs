//! `convert` writes the history as one table, and the site stays the same.

use crate::club::{Club, article, calendar, columns};
use crate::corrections::{listing, talks};
use crate::doubts::weeks;

const KEPT: &str =
    "url uid start end status title presenters papers location affiliations hosts join";

fn mixed() -> Club {
    let readme = "# Sea club\nWe read on Tuesdays.\n\n## Talks\n\
        - 2019-03-05 16:00: [Tides of a_b and c_d](https://arxiv.org/abs/1801.00011), led by Ida Marn\n\n  \
          We doubted the gauge. ![plot](img/plot.png)\n  Passcode: hush\n\
        - 2019-03-12: no meeting\n- 2019-03-19: ~~Dunes, led by Odo Brell~~\n- 2019-03-26: TBD\n\
        - 2019-04-02: [DRAFT] hush, led by Pia Sorn\n\n## News\nOn 5 May 2019 we moved.\n";
    let table = "Date,Speaker,Title,Paper,Email,Room\n2019-05-07,Wen Luo (Sea Institute),=Reefs,[@Kelp],hush@example.org,B12\n\
        2019-05-07,Uma Tell,Fog * <ice>,,,\n,Odo Brell,Ice shelves,,,";
    Club::new(&[
        ("README.md", readme),
        ("img/plot.png", "picture"),
        ("guests.csv", table),
        ("papers.bib", &article("Kelp", "")),
        (
            "club.ics",
            &calendar(&[
                "UID:one\nDTSTART:20190604T140000Z\nDTEND:20190604T150000Z\nSUMMARY:Reading group\nDESCRIPTION:Speaker: Pia Sorn",
            ]),
        ),
    ])
}

#[test]
fn sessions_addresses_and_calendar_ids_stay_in_both_formats() {
    for (line, name) in [("convert", "schedule.md"), ("convert --format csv", "schedule.csv")] {
        let club = mixed();
        let (files, before) = (club.tree(""), club.catalog());
        club.run(line).exits(0).says("them:\n  README.md:15: part of no entry");
        let after = club.run("export").without_warnings().json();
        assert_eq!(columns(&after["sessions"], KEPT), columns(&before["sessions"], KEPT));
        assert_eq!(columns(&after["suggestions"], "title proposers"), ["Ice shelves|Odo Brell"]);
        assert!(files.iter().all(|(name, bytes)| club.tree("")[name] == *bytes));
        assert!(!club.read(name).contains("hush") && !club.read(name).contains(",=Reefs"));
        club.run("build").without_warnings();
        assert_eq!(
            [club.holding("public", "hush"), club.holding("notes", "hush")].concat(),
            [""; 0]
        );
        let session = club.page("sessions/2019-03-05/");
        assert_eq!(session.matches("<p>We doubted the gauge.").count(), 1);
        assert!(session.contains("files/img/plot.png"));
        let home = club.page("");
        assert!(home.contains("We read on Tuesdays.") && !home.contains("led by"), "{home}");
    }
}

#[test]
fn the_originals_can_go_and_the_table_can_be_edited() {
    let club = mixed();
    club.run("convert").exits(0);
    let before = talks(&club);
    for name in ["README.md", "guests.csv", "club.ics"] {
        std::fs::remove_file(club.path(name)).unwrap();
    }
    assert_eq!(talks(&club), before);
    club.run("add https://example.org/hail.pdf --title Hail --date 2026-03-03 --presenter Uma")
        .exits(0);
    club.run("plan --from 2026-03-10 --weeks 2 --day Tuesday").exits(0);
    assert_eq!(
        talks(&club)[before.len()..],
        ["2026-03-03|Uma|Hail", "2026-03-10||", "2026-03-17||"]
    );
}

#[test]
fn posts_become_notes_once_and_corrections_become_rows() {
    let club = Club::new(&[("hugo.toml", "title = 'Sea club'")]);
    for (day, title) in [("05", "Tides"), ("12", "Reefs"), ("19", "Dunes")] {
        club.write(
            &format!("content/talks/2019-03-{day}.md"),
            format!("---\ntitle: {title}\nspeaker: Ida Marn\n---\nAll about {title}."),
        );
    }
    club.run("correct --date 2019-03-12 --title Corals").exits(0);
    club.run("correct --date 2019-03-19 --drop").exits(0);
    club.run("convert").exits(0);
    assert!(!club.read("site.toml").contains("[[sessions]]"));
    assert_eq!(talks(&club), ["2019-03-05|Ida Marn|Tides", "2019-03-12|Ida Marn|Corals"]);
    let built = club.run("build").without_warnings();
    assert!(!built.stderr.contains("note"), "{}", built.stderr);
    assert_eq!(club.page("sessions/2019-03-05/").matches("<p>All about Tides.").count(), 1);
    assert!(club.page("talks/2019-03-05/").contains("sessions/2019-03-05/"));
    club.run("convert").exits(1).says("in this table already");
    assert_eq!(club.holding("public", "All about Dunes"), [""; 0]);
}

#[test]
fn it_overwrites_nothing_and_a_dry_run_writes_nothing() {
    let list = listing("# Talks", "- %Y-%m-%d: TITLE, led by NAME\n  We talked.");
    let club = Club::new(&[("Schedule.md", &list), ("notes/2019-03-05.md", "Mine.")]);
    let before = club.tree("");
    let table = club.run("convert --dry-run").exits(0).stdout;
    assert_eq!(club.tree(""), before);
    club.run("convert").exits(0);
    assert_eq!(club.read("sessions.md"), table);
    assert_eq!(
        (club.read("Schedule.md"), club.read("notes/2019-03-05.md")),
        (list, "Mine.".to_owned())
    );
    Club::new(&[("README.md", "# Club")]).run("convert").exits(1).says("no session to convert");
}

#[test]
fn what_was_not_copied_stays_as_it_was() {
    let readme = listing("# Club\n## Talks", "- %Y-%m-%d: TITLE, led by NAME")
        + "- 2019-11-31: Fog, led by Uma Tell\n\n## Elsewhere\n- 2018-05-01: Hail, led by Uma Tell\n";
    let club = Club::new(&[
        (
            "site.toml",
            "sources = ['.']\nschedules = [{ path = 'README.md', under = 'Talks' }, 'a.csv']\n[[sessions]]\ndate = 2020-01-01",
        ),
        ("README.md", &readme),
        ("a.csv", "Date,Paper\n2019-06-04,Ice shelves"),
        ("content/fix.md", "---\nkey: Ice shelves\npaper_title: Shelves of ice\nyear: 2018\n---\n"),
        ("content/2019-03-05-ida.md", "We doubted the gauge."),
    ]);
    club.run("convert").exits(1).says("this correction is not used");
    club.write("site.toml", club.read("site.toml").replace("2020-01-01", "2019-06-04"));
    club.run("convert").exits(0);
    let catalog = club.run("export").without_warnings().json();
    assert_eq!(columns(&catalog["papers"], "title year"), ["Shelves of ice|2018"]);
    club.run("build").exits(0);
    assert!(club.page("").contains("Hail, led by") && club.page("").contains("Fog, led by"));
    assert!(club.page("2019-03-05-ida/").contains("sessions/2019-03-05/"));
}

#[test]
fn linked_words_with_a_colon_stay_one_paper_in_their_place() {
    let readme = "## Talks\n| Date | Speaker | Paper |\n|-|-|-|\n\
        | 2019-03-05 | Ida Marn | https://arxiv.org/abs/1801.00011<br>[PPT: Prompts for tides](https://arxiv.org/abs/1801.00012) |";
    let club = Club::new(&[("README.md", readme)]);
    let papers = ["arxiv-1801-00011", "ppt-prompts-tides"].map(|slug| format!("papers/{slug}/"));
    assert_eq!(club.catalog()["sessions"][0]["papers"], serde_json::json!(papers));
    club.run("convert").exits(0);
    assert_eq!(club.catalog()["sessions"][0]["papers"], serde_json::json!(papers));
}

#[test]
fn a_later_correction_does_not_bring_the_old_files_back() {
    let club = mixed();
    club.run("convert").exits(0);
    club.write("README.md", &(club.read("README.md") + "\n- 2019-06-11: Surf, led by Odo Brell\n"));
    let count = talks(&club).len();
    club.run("correct --date 2019-03-05 --title Tides --presenter Ida").exits(0);
    assert_eq!(talks(&club).len(), count);
    let told = club.run("explain README.md").exits(0).stdout;
    assert!(told.contains("are not used") && !told.contains("read as the schedule"), "{told}");
}

#[test]
fn notes_are_not_reported_as_meetings_that_were_missed() {
    let club = Club::new(&[
        ("site.toml", "schedules = [\"content/minutes.md\"]"),
        (
            "content/minutes.md",
            &weeks("## %Y-%m-%d\nPaper: TITLE\nPresenter: NAME\n\nWe met.").join("\n"),
        ),
        ("content/session-plans/2019-03-12.md", "Bring the gauge."),
    ]);
    let converted = club.run("convert").exits(0);
    assert!(!converted.stderr.contains("gave no session"), "{}", converted.stderr);
    let built = club.run("build").exits(0);
    assert!(!built.stderr.contains("no session is made"), "{}", built.stderr);
    assert!(club.page("sessions/2019-03-12/").contains("Bring the gauge."));
}

#[test]
fn the_authors_of_one_of_two_papers_are_kept() {
    let entry = "## %Y-%m-%d\nPresenter: NAME\n\n\
        Paper: Pell, A., & Roy, C. (2018). TITLE. Sea Letters, 3(2), 1-9. https://doi.org/10.5555/a%j\n\n\
        Paper: https://doi.org/10.5555/b%j\n";
    let club = Club::new(&[("README.md", &listing("# Talks", entry))]);
    let credits = |club: &Club| columns(&club.catalog()["papers"], "title authors/0/name year");
    let before = credits(&club);
    assert!(before.iter().any(|paper| paper.ends_with("Pell|2018")), "{before:?}");
    club.run("convert").exits(0);
    assert_eq!(credits(&club), before);
}

#[test]
fn two_affiliations_stay_apart() {
    let entry =
        "## %Y-%m-%d\nTitle: TITLE\n\nSpeakers: NAME (Sea Institute), Tam Hask (Reef University)\n";
    let club = Club::new(&[("README.md", &listing("# Talks", entry))]);
    club.run("convert").exits(0);
    let affiliations = columns(&club.catalog()["sessions"], "affiliations");
    assert_eq!(affiliations[0], "Sea Institute, Reef University");
}

#[test]
fn remarks_links_and_the_wish_for_a_presenter_stay_as_they_were() {
    let table = "| Date | Paper | Notes | Status |\n|-|-|-|-|\n\
        | 2050-03-01 | [Tides](https://sea.example/S1(20)3) | Bring tea | room changed |\n\
        | 2050-03-08 | [Reefs](https://sea.example/reefs) | | |\n";
    let led = "| Date | Presenter | Paper |\n|-|-|-|\n| 2050-03-01 | Ida Marn | Tides |\n\
        | 2050-03-08 | Everyone | Reefs |\n| 2050-03-15 | | Kelp |\n| 2050-03-22 | Wen Luo | Mud |\n";
    for (text, wanted) in [(table, "false false"), (led, "false false true false")] {
        let club = Club::new(&[("README.md", text)]);
        let before = club.catalog();
        club.run("convert").exits(0);
        let after = club.catalog();
        assert_eq!(columns(&after["sessions"], "presenter_wanted").join(" "), wanted);
        assert_eq!(columns(&after["papers"], "link"), columns(&before["papers"], "link"));
        for key in ["remarks/0", "remarks/1"] {
            assert_eq!(columns(&after["sessions"], key), columns(&before["sessions"], key));
        }
    }
}

#[test]
fn it_names_a_paper_that_the_table_describes_otherwise() {
    let entry = "## %Y-%m-%d\nPresenter: NAME\n\nPaper: TITLE doi:10.5555/a%j arXiv:2101.00%j\n";
    let club = Club::new(&[("README.md", &listing("# Talks", entry))]);
    club.run("convert").exits(0).says("its arXiv id is “”, and was “2101.00064”");
}
