//! What `publish` refuses to destroy, and the ordinary steps that it must let pass.

use crate::club::{Club, Done, article, calendar};
use crate::repository::Repository;

const SETTINGS: &str = "title = 'Seas'\ntimezone = 'UTC'\n";
const HEADER: &str = "Date,Time,Presenter,Paper\n";
const SPRING: &str = "Date,Time,Presenter,Paper\n2026-03-03,18:00,Ida Marn,Tides\n\
    2026-03-10,18:00,Wen Luo,Reefs\n2026-03-17,18:00,Odo Brell,Kelp\n";
const AUTUMN: &str = "Date,Time,Presenter,Paper\n2026-09-15,18:00,Pia Sorn,Dunes\n";
const GUESTS: &str = "- date: 2026-04-07\n  speaker: Tam Velk\n  title: Salt\n";

fn published(files: &[(&str, &str)]) -> Repository {
    let repository = Repository::new(Club::new(files));
    repository.club.run("publish").exits(0);
    repository
}

fn spring() -> Repository {
    published(&[("site.toml", SETTINGS), ("content/term.csv", SPRING)])
}

/// Runs a command that must be refused, and must leave the remote and the lock file alone.
#[track_caller]
fn refused(repository: &Repository, command: &str) -> Done {
    let state =
        || repository.shell("git -C ~/remote for-each-ref; find -name '*.lock' | xargs cat");
    let before = state();
    let done = repository.club.run(command).exits(1).says("--force");
    assert_eq!(state(), before);
    done
}

/// Makes the branch what 0.2.0 would have pushed, under this message.
fn drop_list_of_sources(repository: &Repository, message: &str) {
    repository.shell(&format!(
        "cd $(mktemp -d ~/clone.XXXX); git clone -q -b gh-pages ~/remote .; rm .paperclub-sources; \
         sed -i /paperclub-sources/d .paperclub-manifest; git commit -qa --amend -m '{message}'; git push -qf"
    ));
}

#[test]
fn a_new_term_in_place_of_the_old_needs_the_flag_and_beside_it_does_not() {
    let repository = spring();
    let club = &repository.club;
    club.write("content/term.csv", AUTUMN);
    refused(&repository, "publish")
        .says("lose 3 of its 3 published sessions, the first on 2026-03-03")
        .says("a new term");
    club.write("content/spring.csv", SPRING);
    club.run("publish").without_warnings();
    repository.shell("rm content/spring.csv");
    club.run("publish --force").exits(0).says("warning: the site would lose 3 of its 4");
    club.run("publish").without_warnings();
}

#[test]
fn a_broken_schedule_may_cost_no_session() {
    let repository = published(&[
        ("site.toml", SETTINGS),
        ("content/term.csv", SPRING),
        ("content/guests.yml", GUESTS),
        ("content/autumn.csv", AUTUMN),
    ]);
    let club = &repository.club;
    let list = repository.remote("show gh-pages:.paperclub-sources");
    assert!(list.lines().count() == 4 && !list.contains("guests"), "{list}");
    let misindented = GUESTS.replace("  speaker", " speaker");
    for (name, text) in [
        ("content/guests.yml", misindented.as_str()),
        ("content/autumn.csv", ""),
        ("content/autumn.csv", HEADER),
        ("content/autumn.csv", &AUTUMN.replace(HEADER, "x,y,z,w\n")),
    ] {
        club.write(name, text);
        refused(&repository, "publish").says(&format!("error: {name}")).says("lose 1 of its 5");
        repository.shell("git checkout content");
    }
    repository.shell("rm content/guests.yml");
    club.write("content/visitors.yml", &misindented);
    refused(&repository, "publish").says("visitors.yml: this file does not parse");

    // It does no harm while every session stays, and one session may be deleted.
    repository.shell("git checkout content");
    club.run("publish").exits(0);
    repository.shell("rm content/visitors.yml content/guests.yml");
    club.run("publish").without_warnings();
}

#[test]
fn an_emptied_table_is_refused_though_a_calendar_keeps_its_days() {
    let series = "UID:1\nDTSTART:20260303T180000Z\nRRULE:FREQ=WEEKLY;COUNT=3\nSUMMARY:Club";
    let repository = published(&[("term.csv", SPRING), ("club.ics", &calendar(&[series]))]);
    repository.club.write("term.csv", "");
    refused(&repository, "publish").says("term.csv: this file gave sessions");
}

#[test]
fn a_page_may_hand_its_table_to_another_file_but_not_lose_it() {
    let series = "UID:1\nDTSTART:20260303T180000Z\nSUMMARY:Club";
    let table = "# Seas\n\n| Date | Paper |\n| --- | --- |\n| 2026-03-03 | Tides |\n";
    let repository =
        published(&[("content/term.md", table), ("content/club.ics", &calendar(&[series]))]);
    repository.club.write("content/term.md", "# Seas\n\nWelcome.\n");
    refused(&repository, "publish").says("term.md: this file gave sessions");
    repository.club.write("content/spring.md", table);
    repository.club.run("publish").without_warnings();
}

#[test]
fn moves_new_titles_and_new_folders_are_no_loss() {
    let repository = published(&[("term.csv", SPRING)]);
    let club = &repository.club;
    // Without a lock file, this changes every UID, the feed's id, and the days in UTC.
    club.write("site.toml", "title = 'Seas'\ntimezone = 'America/Vancouver'");
    club.run("publish").without_warnings();
    club.write("site.toml", "title = 'Oceans'\ntimezone = 'America/Vancouver'");
    club.write("term.csv", SPRING.replace("-03-", "-05-"));
    club.run("publish").without_warnings();
    repository.shell("mkdir club; mv site.toml paperclub.lock club; mv term.csv club/spring.csv");
    club.run("publish club").without_warnings();

    let library = published(&[("a.bib", &article("Tides", ""))]);
    library.club.write("site.toml", SETTINGS);
    library.club.run("publish").without_warnings();
}

#[test]
fn the_branch_of_an_earlier_release_is_guarded_and_can_be_published_to() {
    for message in ["Publish the site from 0a1b2c3", "Pushed by hand"] {
        let repository = spring();
        drop_list_of_sources(&repository, message);
        repository.club.write("content/term.csv", AUTUMN);
        refused(&repository, "publish").says("lose 3 of its 3");
        repository.club.write("content/spring.csv", SPRING);
        repository.club.write("site.toml", SETTINGS.replace("Seas", "Oceans"));
        repository.club.run("publish").without_warnings();
    }
}

#[test]
fn a_checkout_that_is_behind_is_refused_and_a_side_branch_that_is_not_passes() {
    let repository = spring();
    let club = &repository.club;
    repository.shell(&Repository::edit_elsewhere("main", "echo New > content/about.md"));
    // The site's own branch may be the default.
    repository.remote("symbolic-ref HEAD refs/heads/gh-pages");
    refused(&repository, "publish").says("run `git pull origin main`");
    club.run("publish --force").exits(0);
    repository.remote("symbolic-ref HEAD refs/heads/main");
    repository.shell("git switch -qc side");
    refused(&repository, "publish").says("run `git pull origin HEAD`");
    repository.shell("git pull -q origin HEAD");
    repository.push();
    club.run("publish").without_warnings();
    repository.shell(&Repository::edit_elsewhere("side", "echo Newer > content/about.md"));
    refused(&repository, "publish").says("run `git pull origin side`");
}

#[test]
fn a_remote_that_holds_another_project_is_not_ahead() {
    let repository = spring();
    repository.shell(
        "git init -q ~/lab; git -C ~/lab commit -q --allow-empty -m Lab; git remote add lab ~/lab",
    );
    repository.club.run("publish --remote lab").without_warnings();
    repository.shell(&Repository::edit_elsewhere("main", "echo New > content/about.md"));
    refused(&repository, "publish --remote lab").says("origin has commits");
}

#[test]
fn an_edit_by_hand_stays_until_the_sources_have_it_or_the_flag_is_given() {
    let repository = spring();
    let club = &repository.club;
    for (edit, file) in
        [("echo Lift >> index.html", "`index.html`"), ("rm library.bib", "`library.bib`")]
    {
        repository.shell(&Repository::edit_elsewhere("gh-pages", edit));
        repository.shell(&Repository::edit_elsewhere("gh-pages", "echo $$.example > CNAME"));
        refused(&repository, "publish").says(file);
        club.run("publish --force").exits(0);
    }
    repository.shell(&Repository::edit_elsewhere("gh-pages", "echo Map > map.txt"));
    refused(&repository, "publish").says("`map.txt`");
    club.write("static/map.txt", "Map\n");
    club.run("publish").without_warnings();
}

#[test]
fn another_sites_pages_are_refused_though_it_meets_on_the_same_days() {
    let repository = Repository::new(Club::new(&[
        ("sea/site.toml", SETTINGS),
        ("sea/content/term.csv", SPRING),
    ]));
    let club = &repository.club;
    club.run("publish sea").exits(0);
    let ice = SPRING.replace("Tides", "Floes").replace("Reefs", "Bergs");
    // It begins as a copy, with the same title and lock file.
    repository.shell("cp -r sea ice");
    club.write("ice/content/term.csv", &ice);
    refused(&repository, "publish ice").says("those of another site");

    drop_list_of_sources(&repository, "Publish the site");
    repository.shell("rm ice/paperclub.lock");
    club.write("ice/site.toml", SETTINGS.replace("Seas", "Ice"));
    refused(&repository, "publish ice").says("those of another site");
    club.run("publish ice --force").exits(0);
    assert!(repository.remote("show gh-pages:schedule.ics").contains("Floes"));
}

#[test]
fn converting_the_schedule_is_no_loss() {
    let repository = published(&[("site.toml", SETTINGS), ("term.csv", SPRING)]);
    repository.club.run("convert").exits(0);
    repository.club.run("publish").without_warnings();
}
