//! A site says how sure it is of its schedule, and picks it among the other lists of a larger site.

use crate::club::{Club, columns};
use crate::shapes::{club, sessions};

pub const TALKS: [(&str, &str); 6] = [
    ("Ida Marn", "Tides of an inner sea"),
    ("Wen Luo", "Reefs at night"),
    ("Odo Brell", "Dunes that move"),
    ("Pia Sorn", "Kelp in the dark"),
    ("Ida Marn", "Salt marshes in winter"),
    ("Wen Luo", "Waves on a shelf"),
];

/// Six Tuesdays from 5 March 2019, as `entry` writes them. It is a format of `strftime`.
pub fn weeks(entry: &str) -> Vec<String> {
    let mut entries = Vec::new();
    for (week, (name, title)) in (0..).zip(TALKS) {
        let day = jiff::civil::date(2019, 3, 5) + jiff::Span::new().weeks(week);
        entries.push(day.strftime(entry).to_string().replace("NAME", name).replace("TITLE", title));
    }
    entries
}

fn with_readme(head: &str, entry: &str) -> Club {
    club(&[("README.md", &format!("{head}\n{}", weeks(entry).join("\n")))])
}

#[track_caller]
fn assert_asks(club: &Club, question: &str, entries: usize) {
    let done = club.run("export").exits(0).says("may be misread").says(question);
    assert_eq!(done.stderr.matches("warning:").count(), 1, "{}", done.stderr);
    let catalog = done.json();
    assert_eq!(catalog["sure"], false);
    let doubts = columns(&catalog["doubts"], "entries question");
    assert!(
        doubts.iter().any(|doubt| doubt.starts_with(&format!("{entries}|{question}"))),
        "{doubts:?}"
    );
}

#[test]
fn weekly_dates_in_a_syntax_that_gives_no_session_are_a_doubt() {
    for (name, entry) in [
        ("plan.tex", "\\talk{%B %-d}{NAME}{TITLE}"),
        ("talks.js", "add('%Y-%m-%d', 'NAME', 'TITLE');"),
        ("index.html", "<div data-day='%Y-%m-%d'>TITLE</div>"),
    ] {
        let club = Club::new(&[("README.md", "# Club"), (name, &weeks(entry).join("\n"))]);
        assert_asks(&club, "Are these meetings? Their dates are whole weeks apart", 6);
    }
    let log = ["01-02", "01-05", "02-11", "02-12", "03-30", "04-02"]
        .map(|day| format!("fix('2019-{day}');\n"));
    assert_eq!(
        Club::new(&[("README.md", "# Club"), ("log.js", &log.concat())]).catalog()["sure"],
        true
    );
}

#[test]
fn the_forms_in_the_manual_are_sure_and_a_build_names_their_files() {
    for (head, entry) in [
        ("|Date|Presenter|Paper|\n|-|-|-|", "|%Y-%m-%d|NAME|TITLE|"),
        ("|Date|Presenter|\n|-|-|", "|%Y-%m-%d|NAME|"),
        ("## 2019", "- %B %-d: TITLE, led by NAME"),
        ("## 2019", "- %B %-d: TITLE (NAME)"),
        ("", "## %-d %B %Y\n**Paper:** TITLE\n**Presenter:** NAME\n\nWe doubted the gauge."),
    ] {
        let club = with_readme(head, entry);
        club.run("build").without_warnings().says("Sessions: 6 from README.md");
        let catalog = club.catalog();
        assert_eq!((&catalog["sure"], &catalog["doubts"]), (&true.into(), &serde_json::json!([])));
    }
}

#[test]
fn a_guessed_year_is_a_doubt_unless_weekdays_confirm_it() {
    let head = "# Talks\nThe club ran in the spring of 2019.\n";
    let club = with_readme(head, "- %B %-d: TITLE (NAME)");
    assert_asks(&club, "Which year", 6);
    assert_eq!(columns(&club.catalog()["doubts"], "file line"), ["README.md|4"]);
    club.run("check").exits(1);
    let catalog =
        with_readme(head, "- %a, %B %-d: TITLE (NAME)").run("export").without_warnings().json();
    assert_eq!(catalog["sessions"][0]["start"], "2019-03-05");
}

#[test]
fn a_column_that_is_published_for_its_values_is_a_doubt() {
    let club = with_readme("|On|By|Fare|\n|-|-|-|", "|%Y-%m-%d|NAME|TITLE|");
    assert_asks(&club, "Does `Fare` hold titles or presenters?", 6);
    club.write("site.toml", "[columns]\nFare = 'title'");
    club.run("check").without_warnings();
}

#[test]
fn private_files_are_not_taken_for_their_look() {
    let rota = "Date,Presenter,Title\n2019-02-19,Ida Marn,Salt\n2019-02-26,Wen Luo,Mud";
    for (file, head, entry) in [
        ("run.out", "", "%Y-%m-%d NAME: hush TITLE"),
        ("money.csv", "", "%Y-%m-%d,NAME,Hush TITLE,11.50"),
        ("interviews.csv", "Date,Candidate,Verdict\n", "%Y-%m-%d,NAME,Hush TITLE"),
        ("data/sessions.csv", "date,participant,observation\n", "%Y-%m-%d,NAME,Hush TITLE"),
        ("_data/loans.yml", "", "- {date: %Y-%m-%d, borrower: NAME, thing: Hush TITLE}"),
        ("letters/%Y-%m-%d Hush TITLE - NAME.docx", "", ""),
    ] {
        for schedule in ["", rota] {
            let club = club(&[("README.md", "# Sea reading group"), ("rota.csv", schedule)]);
            for name in weeks(file) {
                club.write(&name, format!("{head}{}", weeks(entry).join("\n")));
            }
            assert!(!club.run("build").exits(0).stderr.contains("ush "), "{file}");
            assert_eq!(club.holding("public", "ush "), [""; 0], "{file}");
        }
    }
}

#[test]
fn breaks_and_open_slots_change_no_other_entry_and_raise_no_doubt() {
    let text = "## 2026\n- March 3: Tides of a sea (Ida)\n- March 10: No meeting\n- March 17: Deep Kelp (Wen)\n\
        - March 24: Why eels move (Odo)\n- March 31\n  - TBD\n- April 7\n  - TBD\n- April 14\n  - TBD";
    let catalog = club(&[("README.md", text)]).run("export").without_warnings().json();
    assert_eq!(columns(&catalog["sessions"], "presenters")[..4], ["Ida", "", "Wen", "Odo"]);
}

#[test]
fn beside_known_columns_an_unknown_one_gets_no_role_however_it_looks() {
    for header in [
        "Comments",
        "Admin notes",
        "Reason",
        "Feedback",
        "Ida's notes",
        "Absent",
        "Speaker's hotel",
        "Backup",
        "",
    ] {
        let club = with_readme(
            &format!("|Date|Presenter|{header}|\n|-|-|-|"),
            "|%Y-%m-%d|NAME|TITLE hush|",
        );
        assert!(!club.run("build").exits(0).stderr.contains("hush"));
        assert_eq!(club.holding("public", "hush"), [""; 0], "{header}");
    }
}

#[test]
fn dated_lines_that_nothing_read_are_a_doubt() {
    let days = ["4 May 2019", "2 June 2020", "9 March 2019", "7 April 2021", "3 July 2019"];
    let lines = days.map(|day| format!("We went out on {day} and read.")).join("\n\n");
    let club = club(&[("README.md", &format!("# Sea\n- [Tides](TIDES)\n\n{lines}"))]);
    assert_asks(&club, "Are these meetings?", 5);
}

#[test]
fn swapped_headers_and_a_far_date_are_doubts() {
    assert_asks(
        &with_readme("|Date|Title|Speaker|\n|-|-|-|", "|%Y-%m-%d|NAME|TITLE|"),
        "Are these the presenters?",
        6,
    );
    let club = with_readme("|Date|Speaker|\n|-|-|\n|2009-03-26|Pia Sorn|", "|%Y-%m-%d|NAME|");
    assert_asks(&club, "Did the group meet on 2009-03-26?", 1);
}

#[test]
fn a_labs_publications_and_a_themes_posts_are_no_meetings() {
    let club = club(&[("_config.yml", "title: Sea Lab")]);
    club.write("journal-club.md", weeks("- %Y-%m-%d: TITLE (NAME)").join("\n"));
    for (at, day) in ["2015-03-15", "2016-01-01", "2017-07-01", "2018-10-20"].iter().enumerate() {
        let link = format!("https://doi.org/10.5555/own.{at}");
        club.write(
            &format!("work/{at}.md"),
            format!("---\ntitle: Our work {at}\ndate: {day}\n---\n[Paper]({link})"),
        );
    }
    club.write("_posts/2015-05-15-images.md", "---\ntitle: A post with images\n---\nLorem ipsum.");
    let catalog = club.run("export").without_warnings().json();
    assert_eq!(columns(&catalog["sessions"], "title"), TALKS.map(|(_, title)| title));
}

#[test]
fn posts_are_dated_by_the_column_that_keeps_a_weekday() {
    let club = club(&[]);
    let posts = weeks("---\ntitle: TITLE\nspeaker: NAME\nheld: %B %-d, %Y\n---\n");
    for (post, day) in posts.iter().zip(["02-27", "03-07", "03-15", "03-23", "03-31", "04-08"]) {
        club.write(&format!("_posts/2019-{day}-talk.md"), post);
    }
    assert_eq!(sessions(&club.catalog()), weeks("%Y-%m-%d|scheduled|NAME|TITLE"));
}

#[test]
fn dates_that_are_all_struck_out_are_over_and_not_cancelled() {
    let club = with_readme("|Date|Speaker|Title|\n|-|-|-|", "|~~%Y-%m-%d~~|NAME|TITLE|");
    assert_eq!(sessions(&club.catalog()), weeks("%Y-%m-%d|scheduled|NAME|TITLE"));
}

#[test]
fn titles_that_look_like_names_and_the_dates_of_citations_are_neither() {
    let text = "## Talks\n- 2026-03-03: Spin Glasses\n- 2026-03-10: Reefs at night\n- 2026-03-17: Ant Colonies\n- 2026-03-24: Kelp in the dark";
    let catalog = club(&[("README.md", text)]).catalog();
    assert_eq!(
        columns(&catalog["sessions"], "presenters title")[..3],
        ["|Spin Glasses", "|Reefs at night", "|Ant Colonies"]
    );
    let mut entries = weeks(
        "- %Y-%m-%d: presented by NAME\n- [TITLE](https://doi.org/10.5555/sea.%j), Sea Letters (DAY)\n",
    );
    for (entry, day) in entries.iter_mut().zip([
        "4 May 2011",
        "2 June 2018",
        "9 March 2013",
        "7 April 2017",
        "3 July 2010",
        "8 May 2015",
    ]) {
        *entry = entry.replace("DAY", day);
    }
    let catalog = club(&[("README.md", &entries.join("\n"))]).catalog();
    assert_eq!(sessions(&catalog), weeks("%Y-%m-%d|scheduled|NAME|TITLE"));
}

#[test]
fn a_calendars_titles_give_presenters_where_all_have_them_in_one_place() {
    let events = weeks("DTSTART:%Y%m%d\nSUMMARY:TITLE - NAME");
    let calendar = crate::club::calendar(&events.iter().map(String::as_str).collect::<Vec<_>>());
    let catalog = club(&[("talks.ics", &calendar)]).catalog();
    assert_eq!(sessions(&catalog), weeks("%Y-%m-%d|scheduled|NAME|TITLE"));
    for entry in
        ["DTSTART:20190305T10%d00\nSUMMARY:TITLE - NAME", "DTSTART:%Y%m%d\nSUMMARY:TITLE (NAME)"]
    {
        let events = weeks(entry);
        let calendar =
            crate::club::calendar(&events.iter().map(String::as_str).collect::<Vec<_>>());
        let catalog = club(&[("talks.ics", &calendar)]).catalog();
        assert_eq!(columns(&catalog["sessions"], "presenters"), [""; 6], "{entry}");
    }
}

#[test]
fn beside_a_schedule_the_names_of_dated_pdfs_stay_private() {
    let club = club(&[("rota.csv", "Date,Presenter\n2018-03-06,Ida Marn\n2018-03-13,Wen Luo")]);
    for name in weeks("invoices/%y%m%d_hush TITLE_NAME.pdf") {
        club.write(&name, "%PDF");
    }
    club.run("build").exits(0);
    assert_eq!(club.holding("public", "hush"), [""; 0]);
}

#[test]
fn no_meetings_among_many_small_folders_of_dated_files_is_a_doubt() {
    let club = club(&[]);
    for name in weeks("NAME/%Y-%m-%d TITLE.pdf") {
        club.write(&name, "%PDF");
    }
    assert_asks(&club, "Are these meetings?", 6);
}

#[test]
fn two_places_with_names_are_a_doubt_until_one_is_confirmed() {
    let others = ["Gil Vorn", "Fay Imre", "Hal Reko", "Ana Torv", "Gil Vorn", "Hal Reko"];
    let mut cards = weeks("<div><p>%F</p><p>TITLE</p><b>OTHER</b><div>NAME</div></div>");
    for (card, other) in cards.iter_mut().zip(others) {
        *card = card.replace("OTHER", other);
    }
    let club = club(&[("index.html", &format!("<h1>Seminar</h1>{}", cards.join("\n")))]);
    club.run("build").says("Who presented these?");
    club.run_with(&["correct", "--date", "2019-03-12", "--presenter", "Wen Luo"]).exits(0);
    let catalog = club.catalog();
    assert_eq!(columns(&catalog["sessions"], "presenters"), weeks("NAME"));
    assert_eq!(catalog["sure"], true);
}

#[test]
fn a_year_that_does_not_fit_the_weekdays_is_a_doubt() {
    for (year, is_sure) in [(2019, true), (2020, false)] {
        let club = with_readme(&format!("# Seminar\n\n## {year}\n"), "- %a %-d %B: TITLE (NAME)");
        assert_eq!(club.catalog()["sure"], is_sure, "{year}");
    }
}

#[test]
fn entries_that_are_passed_over_in_the_schedules_own_file_are_a_doubt() {
    let earlier =
        weeks("TITLE\n------------------------\n\n%B %-d, 2018\n\nWe talked.\n").join("\n");
    let later = weeks("- %Y-%m-%d: TITLE (NAME) https://arxiv.org/abs/2101.0%m%d").join("\n");
    let club = club(&[(
        "clinics.rst",
        &format!("Earlier\n=======\n\n{earlier}\nLater\n=======\n\n{later}"),
    )]);
    assert_asks(&club, "Are these meetings? No session", 6);
}
