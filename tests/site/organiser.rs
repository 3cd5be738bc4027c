//! `init`, `add`'s edits, `plan` and help.

use crate::club::{Club, article, columns};

#[test]
fn init_makes_a_site_that_checks_and_overwrites_nothing() {
    let club = Club::new(&[]);
    let flags = [
        "init",
        "--title",
        "\"Seas\" club",
        "--timezone",
        "Europe/Berlin",
        "--day",
        "tue",
        "--time",
        "4pm",
        "--room",
        "Oak",
    ];
    club.run_with(&flags).exits(0).says("Settings > Pages").says("fill in PAPERCLUB_GIT");
    club.run("check").without_warnings();
    club.run("plan --weeks 1").exits(0);
    assert_eq!(
        columns(&club.catalog()["sessions"], "start location status"),
        ["2026-03-03T16:00:00+01:00|Oak|open"]
    );
    let before = club.tree("");
    club.run("init --title Other --install-from https://git.example/paperclub")
        .exits(0)
        .says("Kept site.toml");
    assert_eq!(club.tree(""), before);
}

#[test]
fn no_new_file_makes_an_input_drop_out() {
    for commands in [&["init", "add 10.5555/a --title Reefs"][..], &["add 10.5555/a --title Reefs"]]
    {
        for table in ["", "| Date | Paper |\n|-|-|\n"] {
            let club = Club::new(&[
                ("README.md", &format!("# Seas\n\n{table}")),
                ("lib/a.bib", &article("Tides", "")),
            ]);
            commands.iter().for_each(|line| drop(club.run(line).exits(0)));
            assert_eq!(columns(&club.catalog()["papers"], "title"), ["Tides", "Reefs"]);
            assert_eq!(club.read("README.md").contains("Reefs"), !table.is_empty());
        }
    }
}

#[test]
fn add_changes_one_row_and_no_other_byte() {
    let link = "https://doi.org/10.5555/a";
    let utf16 = |text: &str| {
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>()
    };
    let legacy = |text: &str| encoding_rs::WINDOWS_1252.encode(text).0.into_owned();
    let plain = |text: &str| text.as_bytes().to_vec();
    type Encode<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let cases: [(&str, Encode, &str, String); 6] = [
        (
            "a.md",
            &plain,
            "Hi\r\n\r\n|Date|Who|Paper|\r\n|-|-|-|\r\n|Mar 3 2026|TBD|  |\r\n\r\nBye",
            format!(
                "Hi\r\n\r\n|Date|Who|Paper|\r\n|-|-|-|\r\n|Mar 3 2026| Zoë | [A \\| B, C]({link}) |\r\n\r\nBye"
            ),
        ),
        (
            "a.md",
            &plain,
            "|Date|Who|Paper|\n|-|-|-|\n|2026-02-24|Ida|B|\n|2026-02-17|Ida|A|",
            format!(
                "|Date|Who|Paper|\n|-|-|-|\n| 2026-03-03 | Zoë | [A \\| B, C]({link}) |\n|2026-02-24|Ida|B|\n|2026-02-17|Ida|A|"
            ),
        ),
        (
            "a.csv",
            &legacy,
            "Date;Who;Title;Link\r\n24.02.2026;René;A;",
            format!(
                "Date;Who;Title;Link\r\n24.02.2026;René;A;\r\n2026-03-03;Zoë;A | B, C;{link}\r\n"
            ),
        ),
        (
            "a.csv",
            &plain,
            "\u{feff}Date,Time,Who,Paper\n2026-03-03,9:00,Zoë,First\n",
            format!(
                "\u{feff}Date,Time,Who,Paper\n2026-03-03,9:00,Zoë,First\n2026-03-03,9:00,Zoë,\"A | B, C {link}\"\n"
            ),
        ),
        (
            "a.csv",
            &plain,
            "Date,Who,Paper\n2026-03-03\n",
            format!("Date,Who,Paper\n2026-03-03,Zoë,\"A | B, C {link}\"\n"),
        ),
        (
            "a.tsv",
            &utf16,
            "Date\tWho\tPaper\r\n",
            format!("Date\tWho\tPaper\r\n2026-03-03\tZoë\tA | B, C {link}\r\n"),
        ),
    ];
    for (name, encode, before, after) in cases {
        let club = Club::new(&[]);
        club.write(name, encode(before));
        for message in ["is now scheduled", "is already scheduled"] {
            club.run_with(&[
                "add",
                link,
                "--title",
                "A | B, C",
                "--date",
                "2026-03-03",
                "--presenter",
                "Zoë",
            ])
            .exits(0)
            .says(message);
            assert_eq!(
                std::fs::read(club.path(name)).unwrap(),
                encode(&after),
                "{}",
                String::from_utf8_lossy(&club.tree("")[name])
            );
        }
    }
}

#[test]
fn add_without_a_date_suggests_and_says_if_the_paper_was_read() {
    let club = Club::new(&[
        ("a.bib", &article("Tides", "doi = {10.5555/a}")),
        ("a.csv", "Date,Who,Paper\n2025-05-06,Wen,Tides\n"),
    ]);
    club.run("add 10.5555/A --presenter Odo")
        .exits(0)
        .says("read this paper before, on 2025-05-06, led by Wen");
    assert_eq!(
        columns(&club.catalog()["suggestions"], "proposers papers"),
        ["Odo|papers/marn-2021-tides/"]
    );
    club.run("add nonsense").exits(1).says("`nonsense` is not a DOI");
}

#[test]
fn workbooks_are_never_edited() {
    let club = Club::new(&[("site.toml", "schedule = 'a.xlsx'")]);
    club.write("a.xlsx", crate::workbooks::xlsx());
    let before = club.tree("");
    club.run("plan --day Monday").exits(1).says("workbooks are never edited");
    assert_eq!(club.tree(""), before);
}

#[test]
fn plan_skips_holidays_and_gives_the_longest_wait_the_first_turn() {
    let settings = "members = ['Ida', 'Wen', 'Odo']\nholidays = [2026-03-10, '2026-03-23..2026-03-27']\n[meeting]\nday = 'Tuesday'";
    let club = Club::new(&[
        ("site.toml", settings),
        ("a.csv", "Date,Who\n2026-02-17,Wen\n2026-02-24,Ida\n"),
    ]);
    let slots = "2026-03-03\tOdo\n2026-03-17\tWen\n2026-03-31\tIda\n2026-04-07\tOdo\n";
    let before = club.read("a.csv");
    assert_eq!(club.run("plan --weeks 6 --dry-run").exits(0).stdout, slots);
    assert_eq!(club.run("plan --until 2026-04-07").exits(0).stdout, slots);
    club.run("plan --from 2026-03-01 --weeks 6").says("Added 0 slots");
    assert_eq!(club.read("a.csv"), before + &slots.replace('\t', ","));
}

#[test]
fn every_command_has_examples_and_completions() {
    let club = Club::new(&[]);
    let script = club.run("completions bash").exits(0).stdout;
    for command in
        "build publish serve watch check explain export init add fetch plan announce completions"
            .split(' ')
    {
        assert!(
            club.run(&format!("{command} --help"))
                .exits(0)
                .stdout
                .split("Examples:")
                .nth(1)
                .unwrap()
                .contains(command)
        );
        assert!(script.contains(&format!("paperclub,{command})")));
    }
}

#[test]
fn add_respects_what_the_day_already_holds() {
    let table = "# Fall 2026\n| Date | Who | Paper |\n|-|-|-|\n| 2026-12-01 | No meeting | |\n| 2026-12-08 | Ida Marn | <!-- ask --> |\n\n\
        # Spring 2027\n| Date | Who | Paper |\n|-|-|-|\n";
    let club = Club::new(&[("README.md", table), ("content/about.md", "# About")]);
    club.run("init").exits(0);
    club.run("add 10.5555/a --title A --date 2026-12-01").exits(1).says("marked as a break");
    club.run("add 10.5555/a --title A --date 2026-12-08 --presenter Ida").exits(0);
    club.run("add 10.5555/b --title B --date 2026-12-15").exits(0);
    let rows = "[A](https://doi.org/10.5555/a) <!-- ask --> |\n| 2026-12-15 |  | [B](https://doi.org/10.5555/b) |";
    assert_eq!(club.read("README.md"), table.replace("<!-- ask --> |", rows));
    club.run("build").without_warnings();
    assert!(club.page("about/").contains("About</h1>"));
}

#[test]
fn plan_fills_open_rows_and_is_not_misled_by_first_names_or_far_bookings() {
    let club = Club::new(&[
        ("site.toml", "members = ['Ida Marn', 'Odo']"),
        ("a.csv", "Date,Who\n2026-02-24,Ida\n2026-03-03,TBD\n2026-09-01,Odo\n"),
    ]);
    club.run("plan --from 2026-03-03 --weeks 2").exits(0);
    assert_eq!(
        club.read("a.csv"),
        "Date,Who\n2026-02-24,Ida\n2026-03-03,Odo\n2026-03-10,Ida Marn\n2026-09-01,Odo\n"
    );
}
