//! A year of upkeep: `add`, `plan`, `correct`, `convert` and edits by hand, one after the other.

use crate::club::{Club, Done, columns};
use crate::corrections::{correct, listing, talks, true_talks};
use crate::doubts::weeks;

const TABLE: &str = "content/schedule.md";

fn with_table() -> Club {
    let table = listing("|Date|Presenter|Title|Paper|\n|-|-|-|-|", "|%Y-%m-%d|NAME|TITLE||");
    Club::new(&[(TABLE, &table), ("site.toml", "title = 'Sea club'\n")])
}

fn edit(club: &Club, old: &str, new: &str) {
    club.write(TABLE, club.read(TABLE).replace(old, new));
}

/// The talks on reefs and on dunes change their days.
fn swap(club: &Club) {
    for (old, new) in [("03-12", "SWAP"), ("03-19", "03-12"), ("SWAP", "03-19")] {
        edit(club, old, new);
    }
}

fn add(club: &Club, more: &str) -> Done {
    club.run(&format!("add https://example.org/fog.pdf --title Fog {more}")).exits(0)
}

fn rename(club: &Club, old: &str, new: &str) {
    club.write(new, club.read(old));
    std::fs::remove_file(club.path(old)).unwrap();
}

/// The sessions whose pages have these words, after a build.
fn sessions_with(club: &Club, words: &str) -> Vec<String> {
    club.run("build").exits(0);
    let pages = club.holding("public/sessions", words);
    pages.iter().map(|page| page.split("2019-").nth(1).unwrap()[..5].to_owned()).collect()
}

#[test]
fn a_talk_that_is_dropped_moved_or_cancelled_leaves_the_days_next_talk_alone() {
    for line in
        ["2019-03-19|--drop", "2019-03-19|--status|cancelled", "2019-03-21|--was|2019-03-19"]
    {
        let club = with_table();
        correct(&club, &format!("--date|{line}")).exits(0);
        let corrected = columns(&club.catalog()["sessions"], "start status");
        edit(&club, "Odo Brell", "Uma Tell");
        assert_eq!(columns(&club.catalog()["sessions"], "start status"), corrected, "{line}");
        edit(&club, "Dunes that move", "Dunes which move");
        assert_eq!(columns(&club.catalog()["sessions"], "start status"), corrected, "{line}");
        edit(&club, "Dunes which move", "Fog");
        let done = club.run("export").says("this correction is not used");
        let sessions = columns(&done.json()["sessions"], "start status title");
        assert_eq!(sessions[2], "2019-03-19|scheduled|Fog", "{line}");
    }
}

#[test]
fn a_dropped_session_stays_dropped_when_its_words_get_other_roles() {
    let club = Club::new(&[("talks.csv", &listing("Date,Title,Speaker", "%Y-%m-%d,NAME,TITLE"))]);
    correct(&club, "--date|2019-03-19|--drop").exits(0);
    correct(&club, crate::corrections::SECOND).exits(0);
    club.run("check").without_warnings();
    assert_eq!(talks(&club).len(), 5);
}

#[test]
fn a_confirmed_paper_keeps_its_title() {
    let list =
        listing("# Talks", "- %Y-%m-%d: [TITLE](https://arxiv.org/abs/1801.00%j), led by NAME");
    let club = Club::new(&[("README.md", &list)]);
    let papers = columns(&club.catalog()["papers"], "title");
    correct(&club, "--date|2019-03-12|--paper|https://arxiv.org/abs/1801.00071").exits(0);
    assert_eq!(columns(&club.catalog()["papers"], "title"), papers);
}

#[test]
fn a_new_talk_on_a_hidden_talks_day_gets_neither_its_presenter_nor_its_note() {
    for more in ["", " --presenter Uma"] {
        let club = with_table();
        edit(&club, "Odo Brell|", "Hush Brell|[private] ");
        club.write("content/notes/2019-03-19.md", "Hush");
        add(&club, &format!("--date 2019-03-19{more}")).without_warnings();
        club.run("build").exits(0).says("a talk that is hidden");
        assert_eq!(club.holding("public", "Hush"), [""; 0], "{more}");
        assert_eq!(talks(&club).len(), 6);
    }
}

#[test]
fn plan_leaves_a_hidden_talks_day_to_it() {
    let club = with_table();
    edit(&club, "Dunes", "[private] Dunes");
    let table = club.read(TABLE);
    club.run("plan --from 2019-03-05 --weeks 4").exits(0).says("2019-03-19: it has a hidden entry");
    assert_eq!(club.read(TABLE), table);
}

#[test]
fn a_guest_who_declined_leaves_the_day_and_its_note_to_another() {
    let table = "Date,Presenter,Title,Status\n2019-03-05,Ida Marn,Tides,\n2019-03-12,Wen Luo,Reefs,declined\n";
    let club = Club::new(&[("content/a.csv", table), ("site.toml", "members = ['Odo Brell']")]);
    club.run("plan --from 2019-03-12 --weeks 1").without_warnings();
    club.write("content/notes/2019-03-12.md", "On sand.");
    assert_eq!(sessions_with(&club, "On sand"), ["03-12"]);
}

#[test]
fn a_new_row_that_the_site_does_not_show_is_a_warning() {
    let table = listing("|Date|Presenter|Paper|Publish?|\n|-|-|-|-|", "|%Y-%m-%d|NAME|TITLE|yes|");
    let club = Club::new(&[(TABLE, &table)]);
    add(&club, "--date 2019-04-16").says("does not show the new row of 2019-04-16");
    club.run("plan --from 2019-04-23 --weeks 1").says("does not show the new row of 2019-04-23");
    let club = with_table();
    club.write("site.toml", "[[sessions]]\ndate = 2019-04-16\ndrop = true");
    add(&club, "--date 2019-04-16").says("site.toml:1: this correction overrules");
}

#[test]
fn a_paper_that_is_added_to_a_talk_in_a_data_file_leaves_it_its_title() {
    let data = listing("", "- {date: %Y-%m-%d, speaker: NAME, title: TITLE}");
    let club = Club::new(&[("_data/talks.yml", &data)]);
    add(&club, "--date 2019-03-12");
    assert_eq!(talks(&club), true_talks());
    assert_eq!(club.catalog()["sessions"][1]["papers"][0], "papers/fog/");
}

#[test]
fn a_note_stays_with_its_talk_whether_or_not_it_is_renamed_after_a_swap() {
    let (reefs, dunes) = ("content/notes/2019-03-12.md", "content/notes/2019-03-19.md");
    let exchange = [(reefs, "aside"), (dunes, reefs), ("aside", dunes)];
    let into_folder = [(reefs, "content/notes/spring/2019-03-12.md")];
    for renames in [&[][..], &exchange, &into_folder] {
        let club = with_table();
        club.write(reefs, "On corals.");
        club.write(dunes, "On sand.");
        club.run("build").exits(0);
        swap(&club);
        for (old, new) in renames {
            rename(&club, old, new);
        }
        assert_eq!(sessions_with(&club, "On corals"), ["03-19"], "{renames:?}");
        assert_eq!(sessions_with(&club, "On sand"), ["03-12"], "{renames:?}");
    }
}

#[test]
fn a_note_and_slides_move_with_their_talk_and_are_hidden_with_it() {
    for file in ["content/notes/2019-03-12.md", "content/slides/2019-03-12.pdf"] {
        let club = with_table();
        club.write(file, "See 2019-03-12.pdf");
        assert_eq!(sessions_with(&club, "2019-03-12.pdf"), ["03-12"], "{file}");
        swap(&club);
        assert_eq!(sessions_with(&club, "2019-03-12.pdf"), ["03-19"], "{file}");
        edit(&club, "Reefs", "[private] Reefs");
        for _ in 0..2 {
            club.run("build").exits(0);
            assert_eq!(club.holding("public", "2019-03-12.pdf"), [""; 0], "{file}");
        }
    }
}

#[test]
fn convert_keeps_the_text_of_posts_that_were_notes() {
    let club = with_table();
    edit(&club, "|2019-03-12|Wen Luo|Reefs at night||\n", "");
    let posts = weeks("---\ntitle: TITLE\nspeaker: NAME\n---\nWe spoke of TITLE.");
    club.write("content/posts/2019-03-12-reefs.md", &posts[1]);
    club.write("content/posts/2019-03-19-dunes.md", &posts[2]);
    club.run("convert").exits(0);
    assert_eq!(sessions_with(&club, "We spoke of"), ["03-12", "03-19"]);
}

#[test]
fn convert_keeps_named_terms_and_leaves_the_usual_time_and_room_to_the_settings() {
    let list = listing("# Talks\n## Spring 2019", "- %B %-d: TITLE, led by NAME");
    let settings = "[meeting]\ntime = '16:00'\nlocation = 'B12'\n";
    let club = Club::new(&[("README.md", &list), ("site.toml", settings)]);
    club.run("convert").exits(0);
    club.write("site.toml", club.read("site.toml").replace("16:00", "14:00").replace("B12", "C3"));
    club.run("build").without_warnings();
    assert!(club.page("schedule/terms/spring-2019/").contains("Waves on a shelf"));
    let first = &columns(&club.catalog()["sessions"], "start location")[0];
    assert!(first.contains("T14:00") && first.ends_with("C3"), "{first}");
}

#[test]
fn a_talk_that_is_added_to_an_old_file_after_convert_is_reported() {
    let club = with_table();
    correct(&club, "--date|2019-03-19|--drop").exits(0);
    club.run("convert").without_warnings();
    club.write(TABLE, club.read(TABLE) + "|2050-04-16|Uma Tell|Fog||\n");
    club.run("build").says("schedule.md:9: this talk on 2050-04-16 is not on the site");
}
