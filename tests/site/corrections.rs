//! `correct` and `[[sessions]]`: one entry is corrected, and the rest follow.

use crate::club::{Club, Done, calendar, columns};
use crate::doubts::{TALKS, weeks};

const AREAS: [&str; 6] = [
    "Coastal physics and flows",
    "Animals of warm water",
    "Wind and loose sand",
    "Plants of cold water",
    "Mud at the river mouth",
    "Energy near the shore",
];

/// Six weeks of talks, as `entry` writes them. Each has an AREA too.
pub fn listing(head: &str, entry: &str) -> String {
    let entries: Vec<String> =
        weeks(entry).iter().zip(AREAS).map(|(entry, area)| entry.replace("AREA", area)).collect();
    format!("{head}\n{}\n", entries.join("\n"))
}

pub fn talks(club: &Club) -> Vec<String> {
    columns(&club.catalog()["sessions"], "start presenters title")
}

pub fn true_talks() -> Vec<String> {
    weeks("%Y-%m-%d|NAME|TITLE")
}

/// Arguments are parted by bars.
pub fn correct(club: &Club, line: &str) -> Done {
    club.run_with(&format!("correct|{line}").split('|').collect::<Vec<_>>())
}

pub const SECOND: &str = "--date|2019-03-12|--title|Reefs at night|--presenter|Wen Luo";

#[test]
fn one_correction_teaches_every_entry_of_its_form() {
    for (name, head, entry) in [
        // Other words stand where a title would.
        ("README.md", "# Talks", "- %Y-%m-%d: **AREA** (NAME) / TITLE"),
        (
            "README.md",
            "# Talks",
            "## %-d %B %Y\nTitle: AREA\n\nVortrag heute: TITLE\n\nSpeaker: NAME\n",
        ),
        // Only a space parts the title from the name, or the name has a tail.
        ("README.md", "# Talks", "## %Y-%m-%d\nTitle: NAME TITLE\n"),
        ("README.md", "# Talks", "## %Y-%m-%d\nTitle: TITLE NAME\n"),
        ("plan.typ", "= Plan", "[%m/%d/%Y], [NAME], [Sea University], [TITLE],"),
        // The labels mislead, or are not known.
        ("talks.csv", "Date,Title,Speaker", "%Y-%m-%d,NAME,TITLE"),
        ("talks.csv", "Date,Title,Blurb,Star", "%Y-%m-%d,AREA,TITLE,NAME"),
        ("_data/talks.yml", "", "- date: %Y-%m-%d\n  title: AREA\n  pitch: TITLE\n  star: NAME"),
        // The words stand outside the entry, or in no value of it.
        (
            "README.md",
            "# Talks",
            "### Guest: NAME on TITLE\n\nAREA.\n\n| Event | Date |\n|-|-|\n| Seminar | %-d %B %Y |\n",
        ),
        ("_data/talks.yml", "", "- on: %Y-%m-%d\n  x: NAME\n  y: TITLE"),
        (
            "index.html",
            "<h1>Talks</h1>",
            "<div><span>%Y-%m-%d</span><b>AREA</b><i>NAME</i><p>TITLE</p></div>",
        ),
        // The file was passed over.
        ("misc/list.md", "# Deadlines", "- %Y-%m-%d: TITLE (NAME)"),
        // No entry was found in it.
        ("README.md", "# Club\n```", "%Y-%m-%d   NAME   TITLE"),
        ("old/plan.tex", "\\section{Plan}", "\\talk{NAME}{TITLE}{%-d %B %Y}"),
        ("log.dat", "", "what: TITLE\nby: NAME\nrun %y%m%d\n"),
    ] {
        let club = Club::new(&[(name, &listing(head, entry))]);
        assert_ne!(talks(&club), true_talks(), "{entry}");
        correct(&club, SECOND).exits(0);
        assert_eq!(talks(&club), true_talks(), "{entry}");
    }
}

#[test]
fn a_correction_in_one_members_folder_publishes_no_other_members_files() {
    let club = Club::new(&[("README.md", "# Club"), ("Ida Marn/2019-03-05 Visa letter.pdf", "x")]);
    club.write("Wen Luo/2019-03-12 Reefs at night.pptx", "x");
    correct(&club, SECOND).exits(0);
    assert_eq!(talks(&club), true_talks()[1..2]);
}

#[test]
fn a_name_beside_one_title_cuts_no_words_off_the_others() {
    let list = listing("# Talks", "- %Y-%m-%d: TITLE").replace("at night", "at night Kiki");
    let club = Club::new(&[("README.md", &list)]);
    correct(&club, "--date|2019-03-12|--title|Reefs at night|--presenter|Kiki").exits(0);
    let mut expected = weeks("%Y-%m-%d||TITLE");
    expected[1] = "2019-03-12|Kiki|Reefs at night".to_owned();
    assert_eq!(talks(&club), expected);
}

#[test]
fn a_correction_in_one_page_teaches_the_pages_beside_it() {
    let club = Club::new(&[]);
    let page = "<h1>Sea School</h1>\n<h1>TITLE</h1>\n<h3>%-d %B %Y</h3>\n<p>Speaker: NAME</p>\n<p>We study the sea.</p>";
    for (path, text) in weeks("seminars/%Y/%m/%d/a.html").iter().zip(weeks(page)) {
        club.write(path, text);
    }
    assert_ne!(talks(&club), true_talks());
    correct(&club, SECOND).exits(0);
    assert_eq!(talks(&club), true_talks());
}

#[test]
fn a_name_among_the_tags_makes_no_other_tag_a_presenter() {
    let club = Club::new(&[]);
    let posts = weeks("---\ntitle: TITLE\ntags: [NAME, seas]\n---\n");
    for (path, text) in weeks("talks/%Y-%m-%d-a.md").iter().zip(posts) {
        club.write(path, text);
    }
    correct(&club, SECOND).exits(0);
    assert_eq!(talks(&club), true_talks());
}

fn misread() -> Club {
    Club::new(&[("talks.csv", &listing("Date,Title,Star", "%Y-%m-%d,TITLE,NAME"))])
}

#[test]
fn it_says_what_changes_and_a_dry_run_saves_nothing() {
    let club = misread();
    let tried = correct(&club, &format!("{SECOND}|--dry-run")).exits(0);
    assert!(tried.stdout.starts_with("6 sessions now have a presenter.\n"), "{}", tried.stdout);
    assert!(!club.path("site.toml").exists());
    assert_eq!(correct(&club, SECOND).exits(0).stdout, tried.stdout);
    assert_eq!(
        club.read("site.toml"),
        "[[sessions]]\ndate = 2019-03-12\ntitle = \"Reefs at night\"\npresenters = [\"Wen Luo\"]\n"
    );
}

#[test]
fn the_rest_of_the_settings_stay_byte_for_byte() {
    let club = misread();
    let settings = "\u{feff}# Ours.\r\ntitle   = 'Sea club' # short\r\n\r\n[meeting]\r\nduration = 60\r\n# location = \"Room 1\"\r\n";
    club.write("site.toml", settings);
    correct(&club, "--date|2019-03-12|--presenter|Wen Luo").exits(0);
    correct(&club, "--date|2019-03-12|--room|B \"12\"").exits(0);
    let added = "\r\n[[sessions]]\r\ndate = 2019-03-12\r\npresenters = [\"Wen Luo\"]\r\nroom = 'B \"12\"'\r\n";
    assert_eq!(club.read("site.toml"), format!("{settings}{added}"));
}

#[test]
fn one_typed_by_hand_outlasts_edits_and_warns_once_it_fits_nothing() {
    let club = misread();
    club.write(
        "site.toml",
        "title = 'Sea club'\n\n[[sessions]]\ndate = '2019-03-12'\npresenter = 'Wen Luo'\n",
    );
    let table =
        listing("Date,Title,Star\n2019-02-26,Fog on a cape,Uma Tell", "%Y-%m-%d,TITLE,NAME");
    club.write("talks.csv", &table);
    assert_eq!(
        talks(&club),
        [vec!["2019-02-26|Uma Tell|Fog on a cape".to_owned()], true_talks()].concat()
    );
    club.write("talks.csv", table.replace("2019-03-12", "2019-03-13"));
    club.run("check").exits(1).says("site.toml:3: this correction is not used");
}

#[test]
fn words_that_no_file_has_change_one_session() {
    let club = Club::new(&[("README.md", &listing("# Talks", "- %Y-%m-%d: TITLE, led by NAME"))]);
    let line = "--date|2019-03-12|--title|Corals|--presenter|Uma Tell|--presenter|Odo Brell|--time|4-5pm|--room|B12|--paper|10.5555/reef|--status|cancelled";
    correct(&club, line).exits(0);
    let mut expected = true_talks();
    expected[1] = "2019-03-12T16:00:00|Uma Tell, Odo Brell|Corals".to_owned();
    assert_eq!(talks(&club), expected);
    let catalog = club.run("export").without_warnings().says("differs from README.md:3").json();
    assert_eq!(
        columns(&catalog["sessions"], "end location status")[1],
        "2019-03-12T17:00:00|B12|cancelled"
    );
    assert_eq!(columns(&catalog["papers"], "doi"), ["10.5555/reef"]);
}

#[test]
fn a_year_and_an_order_are_learnt_and_a_slip_moves_alone() {
    for (head, entry, line) in [
        ("# Talks 2021", "- %B %-d: TITLE, led by NAME", SECOND),
        ("# Talks 2021", "- %B %-d: TITLE, led by NAME", "--date|2019-03-12|--was|2021-03-12"),
        ("# Talks", "- %B %-d: TITLE, led by NAME", SECOND),
    ] {
        let club = Club::new(&[("README.md", &listing(head, entry))]);
        correct(&club, line).exits(0);
        assert_eq!(talks(&club), true_talks(), "{head} {line}");
        club.run("check").without_warnings();
    }
    let club =
        Club::new(&[("a.csv", "Date,Topic\n03/04/2019,Tides\n04/03/2019,Reefs\n05/06/2019,Dunes")]);
    club.run("export").exits(1);
    correct(&club, "--date|2019-03-04|--title|Tides").exits(0);
    assert_eq!(talks(&club), ["2019-03-04||Tides", "2019-04-03||Reefs", "2019-05-06||Dunes"]);
    correct(&club, "--date|2019-05-07|--was|2019-05-06").exits(0);
    assert_eq!(talks(&club), ["2019-03-04||Tides", "2019-04-03||Reefs", "2019-05-07||Dunes"]);
}

#[test]
fn a_lesson_reaches_the_files_that_are_written_alike_and_no_others() {
    let entry = "- %Y-%m-%d: **AREA** (NAME) / TITLE";
    let other = listing("# Talks", "- %Y-%m-%d: TITLE, led by NAME").replace("2019-", "2021-");
    let club = Club::new(&[
        ("2019.md", &listing("# Talks", entry)),
        ("2020.md", &listing("# Talks", entry).replace("2019-", "2020-")),
        ("2021.md", &other),
    ]);
    correct(&club, SECOND).exits(0);
    let years = ["2019-", "2020-", "2021-"].map(|year| {
        true_talks().iter().map(|talk| talk.replace("2019-", year)).collect::<Vec<_>>()
    });
    assert_eq!(talks(&club), years.concat());
}

#[test]
fn agreeing_with_the_reading_ends_its_doubt() {
    for (name, head, entry) in [
        (
            "README.md",
            "# Talks\nThe club ran in the spring of 2019.\n",
            "- %B %-d: TITLE, led by NAME",
        ),
        ("README.md", "# Talks\n|Date|Qux|Zot|\n|-|-|-|", "|%Y-%m-%d|NAME|TITLE|"),
    ] {
        let club = Club::new(&[(name, &listing(head, entry))]);
        assert_eq!(club.catalog()["sure"], false, "{entry}");
        let done = correct(&club, "--date|2019-03-12").exits(0);
        assert!(
            done.stdout.contains("this confirms") && done.stdout.contains("is sure"),
            "{}",
            done.stdout
        );
        assert_eq!((talks(&club), &club.catalog()["sure"]), (true_talks(), &true.into()));
    }
}

#[test]
fn a_false_session_is_dropped_and_then_its_listing() {
    let guests = "\n## Guest talks\n- 2019-05-07: Fog, led by Uma Tell\n- 2019-05-14: Ice, led by Uma Tell\n- 2019-05-21: Hail, led by Odo Brell\n";
    let club = Club::new(&[(
        "README.md",
        &(listing("# Talks", "- %Y-%m-%d: TITLE, led by NAME") + guests),
    )]);
    let done = correct(&club, "--date|2019-05-07|--drop").exits(0);
    assert!(done.stdout.contains("has 2 other sessions. To drop the whole listing: paperclub correct --date 2019-05-07 --drop --listing"), "{}", done.stdout);
    assert_eq!(talks(&club).len(), 8);
    correct(&club, "--date|2019-05-07|--drop|--listing").exits(0);
    assert_eq!(talks(&club), true_talks());
    club.run("build").without_warnings();
    assert_eq!(club.holding("public", "Uma Tell"), [""; 0]);
}

#[test]
fn events_are_corrected_and_dropped_too() {
    let events = ["UID:a\nDTSTART:20190305T160000\nSUMMARY:Club\nRRULE:FREQ=WEEKLY;COUNT=3"];
    let club = Club::new(&[("club.ics", &calendar(&events))]);
    correct(&club, SECOND).exits(0);
    correct(&club, "--date|2019-03-19|--drop").exits(0);
    assert_eq!(
        talks(&club),
        ["2019-03-05T16:00:00||Club", "2019-03-12T16:00:00|Wen Luo|Reefs at night"]
    );
}

#[test]
fn bad_input_gets_its_cause_and_changes_nothing() {
    let table =
        listing("Date,Title,Speaker\n2019-03-05,Fog on a cape,Uma Tell", "%Y-%m-%d,TITLE,NAME");
    let club =
        Club::new(&[("talks.csv", &table), ("site.toml", "# Ours.\n"), ("notes.txt", "No dates.")]);
    let before = club.tree("");
    for (line, cause) in [
        (
            "--date|2019-03-13|--title|Corals",
            "there is no meeting on 2019-03-13; the nearest are\n  2019-03-12",
        ),
        ("--date|2019-03-13|--title|Reefs at night", "add --was 2019-03-12"),
        ("--date|2019-03-13|--presenter|Wen Luo", "these words stand in several places"),
        ("--date|2019-03-05|--room|B12", "not clear which session of 2019-03-05"),
        ("--date|2019-03-12|--time|soon", "`soon` is not a time"),
        ("--schedule|nothing.md", "no such file or folder"),
        ("--schedule|../talks.csv", "no such file or folder"),
        ("--schedule|notes.txt", "no session can be read from this"),
    ] {
        correct(&club, line).exits(1).says(cause);
        assert_eq!(club.tree(""), before, "{line}");
    }
    let mut permissions = club.path("site.toml").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(club.path("site.toml"), permissions).unwrap();
    correct(&club, SECOND).exits(1).says("read-only");
    assert_eq!(club.tree(""), before);
}

#[test]
fn one_of_a_days_sessions_is_told_by_its_words() {
    let club = Club::new(&[(
        "a.csv",
        "Date,Title,Speaker\n2019-03-05,Fog,Uma Tell\n2019-03-05,Ice,Odo Brell",
    )]);
    correct(&club, "--date|2019-03-05|--which|Odo|--title|Hail").exits(0);
    correct(&club, "--date|2019-03-05|--title|Fog|--presenter|Pia Sorn").exits(0);
    assert_eq!(talks(&club), ["2019-03-05|Pia Sorn|Fog", "2019-03-05|Odo Brell|Hail"]);
}

#[test]
fn creating_the_settings_changes_nothing_else() {
    let club = Club::new(&[
        ("_config.yml", "title: Sea club\ntimezone: Europe/Lisbon"),
        ("templates/base.html", "{{ .Title }}"),
        ("static/style.css", "old"),
        ("static/logo.png", "picture"),
        ("README.md", &listing("# Talks", "- %Y-%m-%d 16:00: TITLE, led by NAME")),
    ]);
    club.run("build").exits(0);
    let before = club.tree("public");
    correct(&club, SECOND).exits(0);
    club.run("build").exits(0);
    assert_eq!(club.tree("public"), before);
}

#[test]
fn a_meeting_outside_the_sources_brings_in_its_file_alone() {
    let list = listing("# Talks", "- %Y-%m-%d: TITLE, led by NAME");
    for line in [SECOND, "--schedule|old/talks.md"] {
        let club = Club::new(&[
            ("content/about.md", "# About\nWe read."),
            ("old/talks.md", &list),
            ("README.md", "For developers."),
        ]);
        correct(&club, line).exits(0);
        assert_eq!(talks(&club), true_talks());
        assert!(club.read("site.toml").contains("sources = [\"content\", \"old/talks.md\"]"));
    }
}

#[test]
fn a_correction_opens_nothing_private() {
    let list = listing("# Talks", "- %Y-%m-%d: TITLE, led by NAME");
    for (name, text) in [
        ("private/talks.md", list.clone()),
        ("talks.md", format!("---\ndraft: true\n---\n{list}")),
        ("grades.csv", listing("Date,Student,Grade,Comment", "%Y-%m-%d,NAME,B,TITLE")),
    ] {
        correct(&Club::new(&[(name, &text)]), SECOND).exits(1).says("there is no meeting");
    }
    // The words of one cell make neither a private column public, nor the rest of a row.
    for (head, entry) in [
        ("Date,Title,Attendees", "%Y-%m-%d,TITLE,NAME; hush"),
        (
            "Date,Title,Qux",
            "%Y-%m-%d,TITLE,NAME stays at the hotel by the station and hush pays for it",
        ),
    ] {
        let club = Club::new(&[("talks.csv", &listing(head, entry))]);
        correct(&club, SECOND).exits(0);
        club.run("build").exits(0);
        assert_eq!(club.holding("public", "hush"), [""; 0]);
        assert_eq!(club.holding("public", TALKS[0].0).is_empty(), head.ends_with("Attendees"));
    }
}

#[test]
fn explain_opens_with_the_summary_and_gives_reasons_for_roles() {
    let club =
        Club::new(&[("README.md", &listing("# Talks", "- %Y-%m-%d: **AREA** (NAME) / TITLE"))]);
    correct(&club, SECOND).exits(0);
    let report = club.run("explain").exits(0).stdout;
    assert!(
        report.starts_with("Talks\n  Found 6 sessions, from 2019-03-05 to 2019-04-09"),
        "{report}"
    );
    assert!(
        report
            .contains("Title: a corrected entry has it in the same place. Presenter: many entries"),
        "{report}"
    );
}

#[test]
fn init_ends_with_what_it_found_and_one_step() {
    let club = Club::new(&[(
        "README.md",
        &listing("# Talks\n|Date|Qux|Zot|\n|-|-|-|", "|%Y-%m-%d|NAME|TITLE|"),
    )]);
    let said = club.run("init").exits(0).stderr;
    let last: Vec<&str> = said.lines().rev().take(5).collect();
    assert!(
        last[4].starts_with("Found 6 sessions")
            && last[1].contains("not sure")
            && last[0].starts_with("Next, answer the doubts"),
        "{said}"
    );
}

#[test]
fn a_note_corrects_a_paper_by_its_title_or_its_slug() {
    for key in ["Tides of an Inner Sea", "tides-inner-sea", "papers/tides-inner-sea/"] {
        let note = format!(
            "---\nkey: {key}\npaper_title: Tides of the inner sea\nauthors: [Uma Tell]\nyear: 2018\n---\n"
        );
        let club = Club::new(&[
            ("content/a.csv", "Date,Paper\n2019-03-05,Tides of an inner sea"),
            ("content/fix.md", &note),
        ]);
        let catalog = club.run("export").without_warnings().json();
        assert_eq!(
            columns(&catalog["papers"], "title authors year"),
            ["Tides of the inner sea|Uma Tell|2018"],
            "{key}"
        );
    }
}

#[test]
fn a_change_of_mind_about_one_session_teaches_nothing() {
    for (line, changed) in [
        ("--presenter|", "2019-03-12||Reefs at night"),
        ("--presenter|Luo", "2019-03-12|Luo|Reefs at night"),
        ("--title|Reefs", "2019-03-12|Wen Luo|Reefs"),
        ("--title|", "2019-03-12|Wen Luo|"),
    ] {
        let club = Club::new(&[("README.md", &listing("# Talks", "- %Y-%m-%d: NAME - TITLE"))]);
        correct(&club, &format!("--date|2019-03-12|{line}")).exits(0);
        let mut expected = true_talks();
        expected[1] = changed.to_owned();
        assert_eq!(talks(&club), expected, "{line}");
    }
}

#[test]
fn two_entries_without_a_presenter_teach_that_there_are_none() {
    let club = Club::new(&[("README.md", &listing("# Talks", "- %Y-%m-%d: TITLE (NAME)"))]);
    for date in ["2019-03-05", "2019-03-12"] {
        correct(&club, &format!("--date|{date}|--presenter|")).exits(0);
    }
    assert_eq!(columns(&club.catalog()["sessions"], "presenters"), [""; 6]);
}

#[test]
fn a_learnt_label_keeps_the_column_that_was_guessed_beside_it() {
    let table = "# Talks\n|Date|Thing|Chef|Zot|\n|-|-|-|-|\n|2019-03-05|Iris|Ida Marn||\n|2019-03-12|Marina|Wen Luo|hush|\n\
        |2019-03-19|Coral|Odo Brell||\n|2019-03-26|no meeting|||";
    let club = Club::new(&[("README.md", table)]);
    correct(&club, "--date|2019-03-05|--title|Iris").exits(0);
    let sessions = columns(&club.catalog()["sessions"], "presenters title status");
    assert_eq!(
        sessions,
        [
            "Ida Marn|Iris|scheduled",
            "Wen Luo|Marina|scheduled",
            "Odo Brell|Coral|scheduled",
            "|no meeting|break"
        ]
    );
}

#[test]
fn a_calendars_titles_are_taught_too() {
    let events = weeks("UID:%m%d\nDTSTART;VALUE=DATE:%Y%m%d\nSUMMARY:JC >> NAME >> TITLE >> tea");
    let club = Club::new(&[(
        "club.ics",
        &calendar(&events.iter().map(String::as_str).collect::<Vec<_>>()),
    )]);
    correct(&club, SECOND).exits(0);
    assert_eq!(talks(&club), true_talks());
}

#[test]
fn a_later_correction_lifts_a_drop_and_a_confirmation_freezes_nothing() {
    let club = Club::new(&[
        ("a.csv", "Date,Paper\n2019-03-05,Tides\n2019-03-12,Reefs"),
        ("site.toml", "sessions = [{ date = 2019-03-12 }] # Ours.\n"),
    ]);
    correct(&club, "--date|2019-03-05|--drop").exits(0);
    correct(&club, "--date|2019-03-05|--paper|@none").exits(1).says("no record has the key");
    correct(&club, "--date|2019-03-05|--paper|10.5555/tides").exits(0);
    club.write("a.csv", club.read("a.csv").replace("Reefs", "Dunes"));
    assert_eq!(talks(&club), ["2019-03-05||Tides", "2019-03-12||Dunes"]);
    assert!(
        club.read("site.toml").contains("# Ours.\n[[sessions]]\ndate = 2019-03-12"),
        "{}",
        club.read("site.toml")
    );
}

#[test]
fn a_card_that_is_hidden_among_its_fellows_is_no_session() {
    let cards = listing(
        "<h1>Talks</h1>",
        "<div class=card><p>%Y-%m-%d</p><p>Title: TITLE</p><p>Speaker: NAME</p></div>",
    );
    let hidden = "<div class=card style='display: none'><p>2019-04-16</p><p>Title: hush</p></div>";
    assert_eq!(talks(&Club::new(&[("index.html", &(cards + hidden))])), true_talks());
}

#[test]
fn a_correction_in_one_terms_file_reads_the_other_terms_too() {
    let list = |year| format!("- {year}-03-05 Tides\n- {year}-03-08 Reefs\n- {year}-08-21 Dunes");
    let club = Club::new(&[
        ("README.md", &crate::doubts::weeks("- %Y-%m-%d: TITLE, led by NAME").join("\n")),
        ("log1/items.md", &list(2021)),
        ("log2/items.md", &list(2022)),
        ("other/items.md", &list(2023)),
    ]);
    assert_eq!(talks(&club).len(), crate::doubts::TALKS.len());
    club.run("correct --date 2021-03-05 --title Tides").exits(0);
    assert_eq!(talks(&club).len(), crate::doubts::TALKS.len() + 6);
}

#[test]
fn init_adds_its_settings_to_the_file_that_a_correction_made() {
    let club =
        Club::new(&[("README.md", "|Date|Presenter|Title|\n|-|-|-|\n|2026-01-22|Ida Marn|Tides|")]);
    club.run("correct --date 2026-01-22 --title Reefs").exits(0);
    club.run("init --title Seas --timezone Europe/Berlin --day Tuesday --time 16:00").exits(0);
    club.run("init --title Other").exits(0).says("It has `title` already");
    assert_eq!(
        crate::shapes::sessions(&club.catalog()),
        ["2026-01-22T16:00:00+01:00|scheduled|Ida Marn|Reefs"]
    );
    assert!(club.read("site.toml").contains("title = \"Seas\""));
}

#[test]
fn an_entry_with_a_line_too_many_teaches_the_others_nothing() {
    let mut entries = weeks("## %-d %B %Y\nTITLE\n");
    entries[1] = entries[1].replace("Reefs", "Our focus is on the second half\n\nReefs");
    entries[4] += "\nSome background on marsh plants\n";
    let club = Club::new(&[("README.md", &format!("# Talks\n{}", entries.join("\n")))]);
    let titles = || columns(&club.catalog()["sessions"], "title");
    assert_ne!(titles(), weeks("TITLE"));
    correct(&club, "--date|2019-03-12|--title|Reefs at night").exits(0);
    assert_eq!(titles(), weeks("TITLE"));
}

#[test]
fn a_confirmation_changes_no_other_entry() {
    let mut entries = weeks("- %Y-%m-%d: NAME: TITLE");
    entries.push("- 2019-04-16: Coding day".to_owned());
    entries.push("- 2019-04-23: Sediments: a second look".to_owned());
    let club = Club::new(&[("README.md", &format!("# Talks\n{}\n", entries.join("\n")))]);
    let before = talks(&club);
    correct(&club, SECOND).exits(0);
    assert_eq!(talks(&club), before);
}

#[test]
fn a_named_file_is_doubted_for_its_dated_lines_that_gave_no_session() {
    let rows = weeks("| X | %-d %B %Y |").join("\n");
    let page = format!(
        "# Reading group\n\n| Date | Title |\n|-|-|\n| 2019-01-08 | Sand |\n\n```\n{rows}\n```\n"
    );
    let club = Club::new(&[("README.md", &page), ("site.toml", "schedules = ['README.md']")]);
    assert_eq!(club.catalog()["sure"], false);
}

#[test]
fn a_correction_that_teaches_nothing_does_not_widen_another() {
    // The first correction only fills in a title, and must not come to replace the others.
    let text = listing("# Talks", "## %Y-%m-%d\nTitle: TITLE\n\nSpeaker: NAME\n\nAREA\n");
    let club = Club::new(&[("README.md", &text.replacen(TALKS[0].1, "Meeting", 1))]);
    correct(&club, "--date|2019-03-05|--title|Coastal physics and flows").exits(0);
    let before = talks(&club);
    correct(&club, "--date|2019-03-19|--title|").exits(0);
    let mut after = talks(&club);
    after[2].clone_from(&before[2]);
    assert_eq!(after, before);
}
