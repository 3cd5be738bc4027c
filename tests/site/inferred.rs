//! Forms with few labels or none, whose dates, titles and presenters must be worked out.

use crate::club::columns;
use crate::corrections::{listing, talks, true_talks};
use crate::doubts::weeks;
use crate::shapes::{club, sessions};

const READ: [&str; 3] = [
    "2020-09-01|scheduled|Ida Marn|Tides of an inner sea",
    "2020-09-15|scheduled|Wen Luo|Reefs at night",
    "2020-09-22|scheduled|Odo Brell|Dunes that move",
];

/// The three talks, as `entry` writes them. It is a format of `strftime`, with NAME and TITLE.
fn written(entry: &str) -> String {
    let mut text = String::new();
    for talk in READ {
        let [day, _, name, title] = talk.split('|').collect::<Vec<_>>()[..] else { panic!() };
        let line = day.parse::<jiff::civil::Date>().unwrap().strftime(entry).to_string();
        text += &(line.replace("NAME", name).replace("TITLE", title) + "\n");
    }
    text
}

#[track_caller]
fn assert_reads(file: &str, head: &str, entry: &str) {
    let club = club(&[(file, &format!("{head}{}", written(entry)))]);
    assert_eq!(sessions(&club.catalog()), READ, "{entry}");
}

#[test]
fn a_title_is_freed_of_what_each_entry_has_around_it() {
    for entry in [
        "- %F: NAME (Sea University) _TITLE_",
        "- %F: NAME  \n  [Sorn 1990 (Sea Letters 3)](https://doi.org/10.5555/%j): \"_TITLE_\"",
        "- %F  \n**NAME, Sea University**  \nTITLE  \n*Room 110*",
        "- %F: NAME (TITLE)",
        "*%F*, \"TITLE\", NAME, Ph.D.\n",
        "- %F: NAME, M.Sc.: TITLE",
        "- %F: TITLE. Sorn et al. (2019) Sea Letters [doi:10.5555/%j](https://doi.org/10.5555/%j). Presenter: NAME",
    ] {
        let catalog = club(&[("README.md", &written(entry))]).catalog();
        assert_eq!(sessions(&catalog), READ, "{entry}");
    }
}

#[test]
fn what_stood_beside_a_title_is_not_lost() {
    let club = club(&[("README.md", &written("- %F: NAME, \"TITLE\" (bring the gauge of %A)"))]);
    club.run("build").exits(0);
    assert_eq!(sessions(&club.catalog()), READ);
    assert!(club.page("sessions/2020-09-15/").contains("bring the gauge"));
}

#[test]
fn dates_are_read_in_loose_spellings() {
    for date in ["%b.%-d.%Y", "%B, %-dth %Y", "Sptember %-d, %Y", "'%y.%-m.%-d"] {
        assert_reads("README.md", "", &format!("### {date}\nSpeaker: NAME\nTitle: TITLE\n"));
    }
    assert_reads("README.md", "", "### \"TITLE\" %d.%m.%y\nSpeaker: NAME\n");
}

#[test]
fn data_has_its_date_under_any_likely_key() {
    for date in ["date_iso: %F", "year: %Y, month: %-m, day: %-d", "held: %F"] {
        assert_reads("talks.yml", "", &format!("- {{{date}, speaker: NAME, title: TITLE}}"));
    }
}

#[test]
fn folds_ruled_rows_and_dated_titles_are_entries() {
    assert_reads("index.html", "", "<button>%F<br>NAME<br>TITLE</button><div><p>We met.</div>");
    assert_reads("README.md", "|Date|Speaker|Title|\n", "|-|-|-|\n|%F|NAME|TITLE|");
    assert_reads("README.md", "|Title|Speaker|\n|-|-|\n", "|%F TITLE|NAME|");
    assert_reads(
        "README.md",
        "| Date ||Speaker ||Title |\n|-|-|-|-|-|\n",
        "| %F ||NAME || TITLE |",
    );
}

#[test]
fn a_year_comes_from_a_short_term_or_a_period() {
    let table = "|Date|Speaker|Title|\n|-|-|-|\n";
    assert_reads("talks_Fall20.md", table, "|%b %-d|NAME|TITLE|");
    assert_reads(
        "README.md",
        &format!("- Period: 2020.09.01 ~ 2020.09.22\n\n{table}"),
        "|%a %b %-d|NAME|TITLE|",
    );
}

#[test]
fn a_winter_term_keeps_the_weekday_of_the_others() {
    let term = |name: &str, days: &[&str]| {
        format!("## {name}\n- {}: Tides (Ida Marn)\n", days.join(": Tides (Ida Marn)\n- "))
    };
    let text = term("Fall 2021", &["Oct 6", "Oct 13", "Oct 20", "Oct 27"])
        + &term("Winter 2021", &["Jan 5", "Jan 12", "Jan 19"]);
    let starts = columns(&club(&[("README.md", &text)]).catalog()["sessions"], "start");
    assert_eq!(starts[4..], ["2022-01-05", "2022-01-12", "2022-01-19"]);
}

#[test]
fn american_dates_with_short_years_do_not_start_with_their_year() {
    let rows =
        ["6/24/20", "10/11/17", "11/13/19", "12/9/15", "12/16/15", "11/7/18"].join(",Ida Marn\n");
    let catalog = club(&[("a.csv", &format!("Date,Speaker\n{rows},Ida Marn"))]).catalog();
    assert_eq!(columns(&catalog["sessions"], "start")[..2], ["2015-12-09", "2015-12-16"]);
}

#[test]
fn an_excuse_and_an_affiliation_are_no_presenters() {
    let table = "|Date|Speaker|Title|\n|-|-|-|\n|2020-09-01|Ida Marn<br>Institute of Tides|Tides|\n\
        |2020-09-08|Grant deadline||\n|2020-09-15|*no talk scheduled*||";
    assert_eq!(
        columns(&club(&[("a.md", table)]).catalog()["sessions"], "status presenters"),
        ["scheduled|Ida Marn", "break|", "break|"]
    );
}

#[test]
fn a_dated_folder_that_the_schedule_lacks_is_a_session_without_its_documents() {
    let club =
        club(&[("README.md", &written("- %F: TITLE (NAME)\n- 2020-10-06: Kelp (Pia Sorn)"))]);
    for day in ["2020-09-01", "2020-09-08", "2020-09-15", "2020-09-22", "2020-10-06"] {
        club.write(&format!("{day}/Salt marshes.pptx"), "\0");
        club.write(&format!("{day}/Salt marshes.docx"), "\0hush");
    }
    club.run("build").exits(0);
    assert_eq!(sessions(&club.catalog())[1], "2020-09-08|scheduled||Salt marshes");
    assert_eq!(club.holding("public", "hush"), [""; 0]);
}

#[test]
fn a_web_apps_public_folder_is_read_and_a_book_is_no_table() {
    let book = format!(
        "Release date: July 1, 2001 [eBook #27]\n{}",
        "Call me Ida, if you like\n".repeat(60)
    );
    let talks = format!("Date,Speaker,Title\n{}", written("%F,NAME,TITLE"));
    let club =
        club(&[("package.json", "{}"), ("public/talks.csv", &talks), ("data/book.txt", &book)]);
    assert_eq!(sessions(&club.run("export").without_warnings().json()), READ);
}

#[test]
fn names_under_an_unknown_header_are_a_doubt_and_stay_private() {
    let club = club(&[("a.csv", &format!("Date,Title,Victim\n{}", written("%F,TITLE,NAME")))]);
    club.run("build").says("Does `Victim` hold titles or presenters? Its values were left out");
    assert_eq!(club.holding("public", "Brell"), [""; 0]);
    club.write("site.toml", "[columns]\nVictim = 'presenter'");
    assert_eq!(sessions(&club.run("export").without_warnings().json()), READ);
}

/// The presenters and the title of an entry that follows three in the form `usual`.
fn odd_one(usual: &str, odd: &str) -> String {
    let club = club(&[("README.md", &format!("{}- 2020-09-29: {odd}", written(usual)))]);
    columns(&club.catalog()["sessions"], "presenters title").remove(3)
}

#[test]
fn a_title_keeps_its_small_words_and_its_brackets() {
    for title in [
        "On the Measure of Salt",
        "On-Policy Dredging",
        "With Little Sand",
        "Presenting Reefs Well",
        "By the Numbers",
        "Representations of SO(3)",
        "[Re] Drifting Gauges",
        "Proximal Reef Optimization (PRO)",
        "Kelp Is All You Need",
    ] {
        assert_eq!(
            odd_one("- %F: NAME: TITLE", &format!("Pia Sorn: {title}")),
            format!("Pia Sorn|{title}")
        );
        assert_eq!(
            odd_one("- %F: TITLE - NAME", &format!("{title} - Pia")),
            format!("Pia|{title}")
        );
    }
}

#[test]
fn a_credit_settles_who_presents_and_authors_never_do() {
    for (entry, expected) in [
        ("[Kelp](TIDES) by Tam Velk, led by Pia", "Pia|Kelp"),
        ("[Kelp](TIDES) by Tam Velk (Pia Sorn)", "Pia Sorn|Kelp"),
        ("[Kelp](TIDES) by Tam Velk, Ann Dorn, Sam Kalm", "|Kelp"),
        ("Growth led by Exports, presented by Pia Sorn", "Pia Sorn|Growth led by Exports"),
        ("Kelp (Pia Sorn, remote)", "Pia Sorn|Kelp"),
        ("Kelp (Dr. Pia Sorn)", "Pia Sorn|Kelp"),
    ] {
        assert_eq!(odd_one("- %F: TITLE (NAME)", entry), expected);
    }
}

#[test]
fn a_private_aside_or_a_mark_beside_a_title_is_withheld() {
    for entry in [
        "Kelp (Pia Sorn) - Hush is on sick leave",
        "Kelp (Pia Sorn) (Hush Quill absent)",
        "Hush (Pia Sorn) [private]",
        "[DRAFT] Hush (Pia Sorn)",
        "Hush (Pia Sorn) - do not publish",
    ] {
        let club = club(&[(
            "README.md",
            &format!("{}- 2020-09-29: {entry}", written("- %F: TITLE (NAME)")),
        )]);
        club.run("build").exits(0);
        assert_eq!(club.holding("public", "Hush"), [""; 0], "{entry}");
    }
}

#[test]
fn a_short_title_under_its_label_is_no_name() {
    for label in ["Paper", "Title", "Topic"] {
        let table = format!(
            "Date,{label}\n2020-09-01,Kelp\n2020-09-08,Mamba\n2020-09-15,\"Krill, Eels\"\n2020-09-22,Dunes"
        );
        assert_eq!(
            columns(&club(&[("a.csv", &table)]).catalog()["sessions"], "presenters title"),
            ["|Kelp", "|Mamba", "|Krill, Eels", "|Dunes"]
        );
    }
}

#[test]
fn among_talks_a_reason_for_not_meeting_is_a_break() {
    let table = weeks("|%Y-%m-%d|NAME|TITLE|").join("\n");
    for (last, status) in [
        ("|Enjoy the winter break!", "break"),
        ("|No seminar, Ida is at sea", "break"),
        ("|端午节", "break"),
        ("NeurIPS 2019|", "break"),
        ("|Department retreat", "break"),
        ("|Glacier retreat", "scheduled"),
        ("Pia Sorn|Kelp. Cancelled.", "cancelled"),
        ("Could be you|", "open"),
        ("|Planning the term", "scheduled"),
        ("Odo Brell|Tides on holidays", "scheduled"),
        ("TBD|Tides on holidays", "scheduled"),
    ] {
        let text = format!("|Date|Speaker|Title|\n|-|-|-|\n{table}\n|2019-04-16|{last}|");
        let catalog = club(&[("README.md", &text)]).catalog();
        assert_eq!(catalog["sessions"][6]["status"], status, "{last}");
    }
    let titles = "|Date|Title|\n|-|-|\n|2019-03-05|Reefs|\n|2019-03-12|Tides on holidays|";
    assert_eq!(club(&[("README.md", titles)]).catalog()["sessions"][1]["status"], "scheduled");
}

#[test]
fn the_speaker_is_found_beside_a_chair_and_inside_an_unknown_column() {
    for (head, row) in [
        ("|Date|Name|Title|Chair|", "|2019-03-05|Ida Marn|Tides|Wen Luo|"),
        ("|Date|Format|Title|Mood|", "|2019-03-05|Speaker: Ida Marn|Tides|Cook: Wen Luo|"),
        ("|Date|Reviewer|Title|Mood|", "|2019-03-05|Ida Marn|Tides|calm|"),
    ] {
        let catalog = club(&[("README.md", &format!("{head}\n|-|-|-|-|\n{row}"))]).catalog();
        assert_eq!(sessions(&catalog), ["2019-03-05|scheduled|Ida Marn|Tides"], "{head}");
    }
}

#[test]
fn a_chapter_is_called_by_its_own_title_and_not_by_its_books() {
    let entry = "## %Y-%m-%d\nMarn, I. (2006) TITLE. In W. Luo (ed.), *Models of the changing shore*, 59-90. Bergen: Sea Press.\n";
    let catalog = club(&[("README.md", &weeks(entry).join("\n"))]).catalog();
    let mut titles = crate::doubts::TALKS.map(|(_, title)| title);
    let mut found = columns(&catalog["papers"], "title");
    titles.sort_unstable();
    found.sort_unstable();
    assert_eq!(found, titles);
}

#[test]
fn a_post_that_was_written_later_has_its_meetings_day_in_its_path() {
    let club = club(&[]);
    let posts = weeks(
        "talks/%Y-%m-%d.md\n---\ntitle: TITLE\nspeaker: NAME\ndate: 2019-04-DAY\n---\nWe met.",
    );
    for (post, day) in posts.iter().zip(["10", "11", "12", "13", "14", "15"]) {
        let (name, text) = post.split_once('\n').unwrap();
        club.write(name, text.replace("DAY", day));
    }
    assert_eq!(sessions(&club.catalog())[0], "2019-03-05|scheduled|Ida Marn|Tides of an inner sea");
}

#[test]
fn years_follow_short_terms_and_the_groups_weekday() {
    for (listing, days) in [
        ("## Fall 21|Oct 12|Oct 19", "2021-10-12 2021-10-19"),
        ("## 21Fall|Oct 12|Oct 19", "2021-10-12 2021-10-19"),
        ("## AY21/22|Jan 11|Jan 25", "2022-01-11 2022-01-25"),
        ("## 2020/2021|Jul 23|Jul 30|Oct 1|Feb 4", "2020-07-23 2020-07-30 2020-10-01 2021-02-04"),
        ("## 2021|Sep 7|Sep 21|Feb 8|Mar 1", "2021-09-07 2021-09-21 2022-02-08 2022-03-01"),
        // Two terms of one year, the later one first.
        ("## 2021|Sep 7|Sep 21|Feb 9|Mar 2", "2021-02-09 2021-03-02 2021-09-07 2021-09-21"),
        (
            "## Upcoming|Mar 15|Mar 22|## 2022|Mar 8|Mar 1|Feb 8",
            "2022-02-08 2022-03-01 2022-03-08 2022-03-15 2022-03-22",
        ),
    ] {
        let mut text = String::new();
        for line in listing.split('|') {
            let is_heading = line.starts_with('#');
            text += &if is_heading {
                format!("{line}\n")
            } else {
                format!("- {line}: Tides, led by Ida\n")
            };
        }
        let catalog = club(&[("README.md", &text)]).catalog();
        assert_eq!(columns(&catalog["sessions"], "start").join(" "), days, "{listing}");
    }
}

#[test]
fn a_time_may_follow_a_weekday_in_brackets() {
    let text = weeks("- %Y-%m-%d (%a) 14:00–15:00: TITLE (NAME)").join("\n");
    let first = &sessions(&club(&[("README.md", &text)]).catalog())[0];
    assert_eq!(first, "2019-03-05T14:00:00|scheduled|Ida Marn|Tides of an inner sea");
}

#[test]
fn each_of_two_talks_under_one_date_keeps_its_title() {
    let entry = "## %Y-%m-%d\n### TITLE\nNAME (Yale)\n\nWe study it.\n### Crabs, day %j\nTam Velk (Yale)\n\nWe count them.\n";
    let read = sessions(&club(&[("README.md", &weeks(entry).join("\n"))]).catalog());
    assert_eq!(
        read[..2],
        [
            "2019-03-05|scheduled|Ida Marn|Tides of an inner sea",
            "2019-03-05|scheduled|Tam Velk|Crabs, day 064"
        ]
    );
}

#[test]
fn dated_folders_are_sessions_whatever_else_lies_in_them() {
    let club = club(&[
        ("README.md", "# Sea Journal Club"),
        ("2026-03-05-tides/README.md", "# Tides of an inner sea\nTIDES"),
        ("2026-03-12-reefs/README.md", "# Reefs at night\nWe talked."),
        (
            "2026-03-12-reefs/plots.ipynb",
            r#"{"cells": [{"cell_type": "code", "source": "plot()"}]}"#,
        ),
        ("2026-02-19-dunes/README.md", "# Dunes that move\nWe talked."),
        ("2026-02-26-waves/README.md", "# Waves on a shelf\nWe talked."),
        ("2026-03-19-kelp/README.md", "# Kelp in winter\nWe talked."),
    ]);
    let catalog = club.run("export").says("plots.ipynb: this file is published").json();
    assert_eq!(
        columns(&catalog["sessions"], "start presenters"),
        ["2026-02-19|", "2026-02-26|", "2026-03-05|", "2026-03-12|", "2026-03-19|"]
    );
    let told = club.run("explain 2026-03-12-reefs/plots.ipynb").exits(0).stdout;
    assert!(told.contains("Its text is at /sessions/2026-03-12/"), "{told}");
    // A word of the folder's name is nobody's name.
    club.write("2026-03-19-kelp/scratch.md", "One sentence is here.");
    assert_eq!(columns(&club.catalog()["sessions"], "presenters").concat(), "");
}

#[test]
fn suggested_exercises_are_not_who_suggested_a_paper() {
    let table = "|Date|Topic|Suggested exercises|\n|-|-|-|\n|2026-01-22|Truth tables|5.1, 5.2|";
    club(&[("README.md", table)]).run("export").says("`Suggested exercises` is not published");
}

#[test]
fn a_conflict_in_one_sessions_notebook_does_not_stop_the_build() {
    let club = club(&[("2019-03-05/plots.ipynb", "{\n<<<<<<< HEAD\n=======\n>>>>>>> main\n}")]);
    club.write("README.md", weeks("- %Y-%m-%d: TITLE (NAME)").join("\n"));
    club.run("build").exits(0);
    assert!(club.page("sessions/2019-03-05/").contains("Tides of an inner sea"));
}

#[test]
fn a_numbered_series_gives_way_to_a_posts_topic() {
    let names = weeks("_posts/%F-meeting.md");
    let posts = weeks("---\ntitle: \"Kelp Friends #%j\"\ntopic: TITLE\nspeaker: NAME\n---\n");
    let files: Vec<_> = names.iter().zip(&posts).map(|(a, b)| (a.as_str(), b.as_str())).collect();
    assert_eq!(columns(&club(&files).catalog()["sessions"], "title"), weeks("TITLE"));
}

#[test]
fn an_ordinal_in_tex_is_read() {
    assert_reads("README.md", "# Fall 2020\n\n", "- %B $%-d^{th}$: TITLE (NAME)");
}

#[test]
fn lines_of_json_are_a_schedule_only_if_they_are_named_as_one() {
    let lines = written(r#"{"date": "%F", "speaker": "NAME", "title": "TITLE"}"#);
    assert_eq!(sessions(&club(&[("talks.jsonl", &lines)]).catalog()), [""; 0]);
    let named = club(&[("talks.jsonl", &lines), ("site.toml", "schedules = ['talks.jsonl']")]);
    assert_eq!(sessions(&named.catalog()), READ);
}

#[test]
fn extra_words_in_one_entry_do_not_take_the_place_of_its_name() {
    for (entry, with_extra) in [
        ("- %Y-%m-%d: TITLE - NAME", "Odo Brell - bring tea"),
        ("- %Y-%m-%d: NAME - TITLE", "Special session - Odo Brell"),
        ("### %Y-%m-%d\nNAME\n\nTITLE\n", "Special session\n\nOdo Brell"),
        ("- %Y-%m-%d\n  - TITLE\n  - NAME", "second half only\n  - Odo Brell"),
    ] {
        let text = listing("# Journal club", entry);
        let club = club(&[("README.md", &text.replace("Odo Brell", with_extra))]);
        assert_eq!(talks(&club), true_talks(), "{entry}");
    }
}
