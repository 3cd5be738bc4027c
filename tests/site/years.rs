//! Where the years of dates come from, when the dates have none.

use crate::club::{Club, columns};
use crate::corrections::{listing, talks, true_talks};
use crate::shapes::club;

const ROW: &str = "| %b %-d | NAME | TITLE |";
const HEADER: &str = "| Date | Speaker | Title |\n|-|-|-|";

#[test]
fn the_repositorys_name_gives_a_year_that_no_file_has() {
    let settings = "repository = \"https://github.com/sea/seminar-2019\"";
    let club = club(&[("README.md", &listing(HEADER, ROW)), ("site.toml", settings)]);
    assert_eq!(talks(&club), true_talks());
    assert_eq!(club.catalog()["sure"], false);
}

#[test]
fn weekdays_move_a_list_out_of_the_year_in_which_it_was_posted() {
    let list = listing("---\ntitle: Reading group\n---", "- %a, %b %-d: TITLE (NAME)");
    assert_eq!(talks(&club(&[("_posts/2020-06-18-reading-group.md", &list)])), true_talks());
}

#[test]
fn weekdays_choose_between_the_two_years_in_a_sentence() {
    let head = format!("# Sea club\n\nThese spoke in the 2018/19 academic year.\n\n{HEADER}");
    let table = listing(&head, "| %a %-d %B | NAME | TITLE |");
    assert_eq!(talks(&club(&[("README.md", &table)])), true_talks());
}

#[test]
fn a_page_without_a_year_goes_on_from_the_last_term_on_another_weekday() {
    let past = ["11-08", "11-15", "11-22"].map(|day| format!("| 2018-{day} | Ida Marn | Fog |"));
    let past = format!("{HEADER}\n{}", past.join("\n"));
    let club = club(&[("past.md", &past), ("README.md", &listing(HEADER, ROW))]);
    assert_eq!(talks(&club)[3..], true_talks());
    assert_eq!(club.catalog()["sure"], false);
}

#[test]
fn a_short_date_among_korean_words_starts_with_its_year() {
    let head = format!("## 스터디 일정(19.03.05 ~ 19.04.09)\n\n{HEADER}");
    let table = listing(&head, "| %m.%d | NAME | TITLE |");
    assert_eq!(talks(&club(&[("README.md", &table)])), true_talks());
}

#[test]
fn one_chinese_name_does_not_turn_a_short_date_round() {
    let list = listing("# Talks", "- %d.%m.%y: TITLE, led by NAME").replace("Odo Brell", "潮田");
    assert_eq!(club(&[("README.md", &list)]).catalog()["sessions"][2]["start"], "2019-03-19");
}

#[test]
fn two_numbers_in_a_path_are_a_guess_at_an_academic_year() {
    let table = listing(HEADER, "| %a %b %-d | NAME | TITLE |");
    for name in ["talks_18_19.md", "1819-summer/README.md"] {
        assert_eq!(talks(&club(&[(name, &table)])), true_talks(), "{name}");
    }
    for name in ["2019/chapters-12-13/README.md", "2019/cs2223/schedule.md"] {
        assert_eq!(talks(&club(&[(name, &listing(HEADER, ROW))])), true_talks(), "{name}");
    }
}

#[test]
fn weekdays_do_not_overrule_a_year_that_is_stated() {
    let table =
        listing(&format!("---\ntitle: Spring 2020\n---\n{HEADER}"), "| %a %b %-d | NAME | TITLE |");
    let done = club(&[("README.md", &table)]).run("export").says("which is a Thursday");
    assert_eq!(done.json()["sessions"][0]["start"], "2020-03-05");
}

#[test]
fn a_season_of_two_years_may_start_before_august() {
    let list = "# Talks\n## Season 2020/2021\n- July 23: Tides (Ida Marn)\n- November 12: Reefs (Wen Luo)\n- February 4: Dunes (Odo Brell)\n";
    let club = club(&[("README.md", list)]);
    assert_eq!(
        columns(&club.catalog()["sessions"], "start"),
        ["2020-07-23", "2020-11-12", "2021-02-04"]
    );
}

#[test]
fn a_heading_may_be_two_short_years() {
    for heading in ["'18–'19", "Academic year 18/19", "19년"] {
        let table = listing(&format!("# Talks\n\n## {heading}\n\n{HEADER}"), ROW);
        assert_eq!(talks(&club(&[("README.md", &table)])), true_talks(), "{heading}");
    }
    let table = listing(&format!("# Talks in 2019\n\n## 14-15\n\n{HEADER}"), ROW);
    assert_eq!(talks(&club(&[("README.md", &table)])), true_talks());
}

#[test]
fn six_digits_may_end_with_the_year() {
    for date in ["%d%m%y", "%m%d%y"] {
        let list = listing("# Talks", &format!("- {date}: TITLE (NAME)"));
        assert_eq!(talks(&club(&[("README.md", &list)])), true_talks(), "{date}");
    }
}

#[test]
fn a_name_with_only_its_day_takes_the_year_of_its_folder() {
    for form in
        ["talks/2019/%m-%d NAME - TITLE 2011.pptx", "talks/2019春/%-m.%-d/NAME - TITLE.pptx"]
    {
        let club = Club::new(&[("README.md", "# Journal club")]);
        for name in crate::doubts::weeks(form) {
            club.write(&name, "slides");
        }
        let sessions = columns(&club.catalog()["sessions"], "start presenters");
        assert_eq!(sessions, crate::doubts::weeks("%Y-%m-%d|NAME"), "{form}");
    }
}

#[test]
fn numbered_chapters_in_a_years_folder_are_no_meetings() {
    let club = Club::new(&[("README.md", "# Journal club")]);
    for number in ["01-01", "01-02", "01-03", "02-01", "02-02", "03-13"] {
        club.write(&format!("notes/2019-study/{number} Tides and reefs.md"), "# Tides\n\nWords.");
    }
    assert_eq!(columns(&club.catalog()["sessions"], "start"), [""; 0]);
}
