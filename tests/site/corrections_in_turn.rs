//! A correction speaks of the site as the ones before it have left it, and does no harm elsewhere.

use crate::club::{Club, columns};
use crate::corrections::{SECOND, correct, listing, talks, true_talks};
use crate::doubts::weeks;

#[test]
fn a_listing_is_dropped_by_a_date_that_an_earlier_correction_gave_it() {
    let club = in_the_wrong_year(GUESTS);
    correct(&club, SECOND).exits(0);
    assert_eq!(talks(&club)[6], "2019-05-07|Uma Tell|Fog");
    correct(&club, "--date|2019-05-07|--drop|--listing").exits(0);
    assert_eq!(talks(&club), true_talks());
    club.run("check").without_warnings();
}

/// A rota in a table, and a post for each of its days with this front matter.
fn with_posts(row: &str, front: &str) -> Club {
    let club = Club::new(&[("README.md", &listing("| Date | Speaker | Topic |\n|-|-|-|", row))]);
    for (name, front) in weeks("_posts/%Y-%m-%d-seminar.md").iter().zip(weeks(front)) {
        club.write(name, format!("---\n{front}\n---\nWelcome."));
    }
    club
}

#[test]
fn a_title_from_another_file_makes_that_file_give_all_titles() {
    let club = with_posts("| %Y-%m-%d | NAME | AREA |", "title: TITLE\nspeaker: NAME");
    assert_ne!(talks(&club), true_talks());
    let mut expected = talks(&club);
    correct(&club, SECOND).exits(0);
    assert_eq!(talks(&club), true_talks());
    // A title from the table shows that the first was an exception.
    let (day, title) = (&expected[0][..10], expected[0].rsplit('|').next().unwrap());
    correct(&club, &format!("--date|{day}|--title|{title}")).exits(0);
    expected[1] = true_talks()[1].clone();
    assert_eq!(talks(&club), expected);
}

#[test]
fn a_typing_mistake_in_one_title_gives_no_other_file_the_lead() {
    let club = with_posts("| %Y-%m-%d | NAME | TITLE |", "title: Notes of %B %-d\nspeaker: NAME");
    club.write("README.md", club.read("README.md").replace("Reefs at night", "Reefs at nihgt"));
    club.write(
        "_posts/2019-03-12-seminar.md",
        "---\ntitle: Reefs at night\nspeaker: Wen Luo\n---\n",
    );
    correct(&club, SECOND).exits(0);
    assert_eq!(talks(&club), true_talks());
}

#[test]
fn a_full_name_from_another_file_makes_that_file_give_all_presenters() {
    let rows = ["05 | Ida", "12 | Wen", "19 | Ida"].map(|row| format!("| 2019-03-{row} |\n"));
    let club =
        Club::new(&[("README.md", &format!("| Date | Speaker |\n|-|-|\n{}", rows.concat()))]);
    for (day, name) in [("05", "Ida Marn"), ("12", "Wen Luo"), ("19", "Ida Sorn")] {
        let post = format!("---\ntitle: Tides of day {day}\nspeaker: {name}\n---\n");
        club.write(&format!("_posts/2019-03-{day}-seminar.md"), post);
    }
    let names = || columns(&club.catalog()["sessions"], "presenters");
    assert_eq!(names(), ["Ida", "Wen", "Ida"]);
    correct(&club, "--date|2019-03-05|--presenter|Ida Marn").exits(0);
    assert_eq!(names(), ["Ida Marn", "Wen Luo", "Ida Sorn"]);
}

#[test]
fn a_title_that_every_entry_has_gives_way_to_another_files() {
    let club = with_posts("", "title: TITLE\nspeaker: NAME");
    club.write(
        "README.md",
        listing("# Talks", "## %Y-%m-%d\nSpeaker: NAME\n\nTitle: Directions for visitors\n"),
    );
    assert_eq!(talks(&club), true_talks());
}

#[test]
fn dropping_a_blogs_news_keeps_its_posts_about_meetings() {
    let club = Club::new(&[("_config.yml", "title: Sea club")]);
    for (name, front) in
        weeks("_posts/%Y-%m-%d-seminar.md").iter().zip(weeks("title: TITLE\nspeaker: NAME"))
    {
        club.write(name, format!("---\n{front}\n---\nWelcome."));
    }
    for day in ["02", "09"] {
        let post = format!("---\ntitle: Boat trip {day}\nspeaker: Uma Tell\n---\nWe sailed.");
        club.write(&format!("_posts/2019-05-{day}-boat.md"), post);
    }
    assert_eq!(talks(&club).len(), true_talks().len() + 2);
    correct(&club, "--date|2019-05-02|--drop|--listing").exits(0);
    assert_eq!(talks(&club), true_talks());
}

#[test]
fn a_second_name_that_every_entry_has_is_left_out_of_all() {
    for entry in ["| %Y-%m-%d | NAME / Uma Tell | TITLE |", "| %Y-%m-%d | Uma Tell, NAME | TITLE |"]
    {
        let club =
            Club::new(&[("README.md", &listing("| Date | Speaker | Topic |\n|-|-|-|", entry))]);
        correct(&club, SECOND).exits(0);
        assert_eq!(talks(&club), true_talks(), "{entry}");
    }
}

#[test]
fn a_correction_with_both_names_keeps_both_in_every_other_entry() {
    let entry = "| %Y-%m-%d | NAME, Uma Tell | TITLE |";
    let club = Club::new(&[("README.md", &listing("| Date | Speaker | Topic |\n|-|-|-|", entry))]);
    let mut expected = talks(&club);
    correct(&club, "--date|2019-03-19|--presenter|Pia Holt|--presenter|Ana Ruiz").exits(0);
    expected[2] = talks(&club)[2].clone();
    correct(&club, SECOND).exits(0);
    assert_eq!(talks(&club)[2], expected[2]);
    correct(&club, "--date|2019-03-05|--presenter|Ida Marn|--presenter|Uma Tell").exits(0);
    expected[1] = true_talks()[1].clone();
    assert_eq!(talks(&club), expected);
}

#[test]
fn a_partner_who_drops_out_of_one_talk_stays_in_the_others() {
    let table = listing("| Date | Speaker | Topic |\n|-|-|-|", "| %Y-%m-%d | NAME | TITLE |");
    let paired =
        table.replace("Wen Luo", "Wen Luo, Uma Tell").replace("Ida Marn", "Ida Marn, Uma Tell");
    let club = Club::new(&[("README.md", &paired)]);
    let mut expected = talks(&club);
    assert!(expected[0].contains("Uma Tell"));
    expected[1] = true_talks()[1].clone();
    correct(&club, SECOND).exits(0);
    assert_eq!(talks(&club), expected);
}

#[test]
fn which_means_the_session_that_shows_a_name_and_not_one_whose_notes_have_it() {
    let rota = listing("| Date | Chair |\n|-|-|", "| %Y-%m-%d | Uma Tell |");
    let club = Club::new(&[("README.md", &rota)]);
    let minutes = weeks("# TITLE\n\nSpeaker: NAME\n\nUma Tell opened the meeting.");
    for (name, text) in weeks("minutes/%Y-%m-%d.md").iter().zip(minutes) {
        club.write(name, text);
    }
    assert_eq!(talks(&club).len(), 2 * true_talks().len());
    correct(&club, "--date|2019-03-12|--drop|--listing|--which|Uma Tell").exits(0);
    assert_eq!(talks(&club), true_talks());
}

#[test]
fn a_year_is_corrected_again_from_a_later_entry_on() {
    let club =
        Club::new(&[("README.md", &listing("# Talks 2021", "- %B %-d: TITLE, led by NAME"))]);
    correct(&club, SECOND).exits(0);
    correct(&club, "--date|2020-03-26|--was|2019-03-26").exits(0);
    let mut expected = true_talks();
    for talk in &mut expected[3..] {
        *talk = talk.replace("2019", "2020");
    }
    assert_eq!(talks(&club), expected);
}

#[test]
fn the_files_of_one_folder_are_dropped_as_one_listing() {
    let club = Club::new(&[]);
    for folder in weeks("slides/%Y-%m-%d TITLE") {
        club.write(&format!("{folder}/first.pdf"), "x");
        club.write(&format!("{folder}/second.pdf"), "x");
    }
    assert_eq!(talks(&club).len(), 6);
    correct(&club, "--date|2019-03-12|--drop|--listing").exits(0);
    assert_eq!(talks(&club), [""; 0]);
}

#[test]
fn a_corrected_title_beside_a_slip_in_its_date_moves_no_other_date() {
    let table = listing("Date,Title,Speaker", "%d/%m/%Y,TITLE,NAME").replace("26/03", "03/26");
    let club = Club::new(&[("talks.csv", &table)]);
    assert_eq!(talks(&club), true_talks());
    correct(&club, "--date|2019-03-26|--title|Kelp in the dark").exits(0);
    assert_eq!(talks(&club), true_talks());
}

#[test]
fn a_lesson_cuts_no_title_off_after_a_small_word() {
    let table = listing("Date,Speaker,Title", "%Y-%m-%d,NAME,TITLE (part of the spring series)");
    let odd = "Salt of (very) old seas";
    let table = table.replace("Salt marshes in winter (part of the spring series)", odd);
    let club = Club::new(&[("talks.csv", &table)]);
    correct(&club, SECOND).exits(0);
    let mut expected = true_talks();
    expected[4] = format!("2019-04-02|Ida Marn|{odd}");
    assert_eq!(talks(&club), expected);
}

#[test]
fn a_lesson_makes_no_everyday_word_a_presenter() {
    let mut minutes = "# Talks\n".to_owned();
    let entries = weeks("## %Y-%m-%d: TITLE\n\nWHO stood up, and then sat down again.\n\n");
    for (entry, who) in entries.iter().zip(["Ida", "Wen", "Others", "Pia", "Tomas", "Nia"]) {
        minutes += &entry.replace("WHO", who);
    }
    let club = Club::new(&[("README.md", &minutes)]);
    correct(&club, "--date|2019-03-12|--title|Reefs at night|--presenter|Wen").exits(0);
    assert_eq!(
        talks(&club)[2..4],
        ["2019-03-19||Dunes that move", "2019-03-26|Pia|Kelp in the dark"]
    );
}

#[test]
fn words_that_the_site_shows_already_change_no_other_session() {
    let papers = "|%Y-%m-%d|NAME|[Marn %j](https://arxiv.org/abs/2101.0%m%d) ; [Luo %j](https://arxiv.org/abs/2102.0%m%d)|";
    let pair =
        r#"{"date": "%Y-%m-%d", "speaker": {"name": ["NAME", "Uma Tell"], "topic": "TITLE"}}"#;
    for (name, text) in [
        ("README.md", listing("|Date|Presenter|Papers|\n|-|-|-|", papers)),
        (
            "README.md",
            listing("|Date|Presenter|Paper|\n|-|-|-|", "|%Y-%m-%d|NAME|arxiv:`2101.0%m%d`|"),
        ),
        ("talks.json", format!("[{}]", weeks(pair).join(",\n"))),
    ] {
        let club = Club::new(&[(name, &text)]);
        let before = talks(&club);
        let session = &club.catalog()["sessions"][1];
        let mut line = format!("--date|2019-03-12|--title|{}", session["title"].as_str().unwrap());
        for presenter in session["presenters"].as_array().unwrap() {
            line += &format!("|--presenter|{}", presenter.as_str().unwrap());
        }
        correct(&club, &line).exits(0);
        assert_eq!(talks(&club), before, "{text}");
    }
}

const GUESTS: &str =
    "\n## Guest talks\n- May 7: Fog, led by Uma Tell\n- May 14: Ice, led by Uma Tell\n";

fn in_the_wrong_year(more: &str) -> Club {
    Club::new(&[("README.md", &(listing("# Talks 2021", "- %B %-d: TITLE, led by NAME") + more))])
}

#[test]
fn a_dropped_listing_stays_away_when_the_year_is_corrected() {
    let club = in_the_wrong_year(GUESTS);
    correct(&club, "--date|2021-05-07|--drop|--listing").exits(0);
    correct(&club, "--date|2019-03-12|--was|2021-03-12").exits(0);
    assert_eq!(talks(&club), true_talks());
}

#[test]
fn a_year_stays_corrected_when_its_session_is_dropped_or_moved() {
    for (line, second) in [
        ("--date|2019-03-12|--drop", None),
        ("--date|2019-03-14|--was|2019-03-12", Some("2019-03-14|Wen Luo|Reefs at night")),
    ] {
        let club = in_the_wrong_year("");
        correct(&club, "--date|2019-03-12|--was|2021-03-12").exits(0);
        correct(&club, line).exits(0);
        let mut expected = true_talks();
        expected.splice(1..2, second.map(str::to_owned));
        assert_eq!(talks(&club), expected, "{line}");
        club.run("check").without_warnings();
    }
}

#[test]
fn of_two_listings_with_a_session_on_that_day_none_is_dropped() {
    let club = in_the_wrong_year(&GUESTS.replace("May 7", "March 12"));
    correct(&club, "--date|2021-03-12|--drop|--listing").exits(1).says("--which");
}

#[test]
fn a_title_that_only_a_post_has_rightly_still_teaches_the_table() {
    let table = listing(
        "|Date|Speaker|Title|\n|-|-|-|",
        "|%Y-%m-%d|NAME|TITLE (part of the spring series)|",
    );
    let post = "---\ntitle: Reefs at night\nspeaker: Wen Luo\n---\nWe met.";
    let club = Club::new(&[("README.md", &table), ("_posts/2019-03-12-reefs.md", post)]);
    correct(&club, SECOND).exits(0);
    assert_eq!(talks(&club), true_talks());
}
