//! A repository that was not made for paperclub: its name, its pages, its old generator and its URLs.

use crate::club::columns;
use crate::shapes::club;

const LIST: &str = "- 2026-03-17: Tides (Ida Marn)\n- 2026-03-24: Reefs (Wen Luo)\n";

#[test]
fn the_title_comes_from_the_readme_or_the_old_settings_and_changes_no_id() {
    let uids = columns(&club(&[("term.md", LIST)]).catalog()["sessions"], "uid");
    for file in [
        ("README.md", "![](logo.png)\n# Welcome to the Sea club 🌊"),
        ("README.md", "# Sea-club.github.io"),
        ("_config.yml", "title: Sea club"),
        ("hugo.toml", "title = 'Sea club'"),
        ("_quarto.yml", "website:\n  title: Sea club"),
        ("index.html", "<title>Sea club</title>"),
    ] {
        let club = club(&[("term.md", LIST), file]);
        club.run("build").without_warnings();
        assert!(club.page("papers/").contains(" Sea club</title>"), "{file:?}");
        assert_eq!(columns(&club.catalog()["sessions"], "uid"), uids);
        club.write("site.toml", "title = 'Our own'");
        club.run("build").without_warnings();
        assert!(club.page("papers/").contains(" Our own</title>"));
    }
}

#[test]
fn pages_that_the_readme_links_to_are_published_and_no_others() {
    let club = club(&[
        (
            "README.md",
            "See the [rules](docs/rules.html), [the term](term.md) and [a draft](draft.md).",
        ),
        (
            "docs/rules.md",
            "# Rules\n> [!NOTE]\n> Bring one question to hush@lab.example. See [costs](costs.md).",
        ),
        ("docs/costs.md", "hush"),
        ("draft.md", "---\ndraft: true\n---\nhush"),
        ("term.md", LIST),
    ]);
    club.run("build").without_warnings();
    assert!(
        club.page("").contains(r#"docs/rules/">rules"#)
            && club.page("").contains(r#"schedule/">the term"#)
    );
    assert!(club.page("docs/rules/").contains("Bring one question"));
    assert_eq!(
        [club.holding("public", "hush"), club.holding("public", "[!NOTE]")].concat(),
        [""; 0]
    );
}

#[test]
fn another_generators_theme_is_passed_over() {
    let club = club(&[
        ("_config.yml", "title: Sea club\ntimezone: Europe/Berlin"),
        ("README.md", "# Plainly\nA hush Jekyll theme for labs."),
        (
            "_pages/about.md",
            "---\ntitle: About\npermalink: /\n---\nWe read{{ site.x }} on [tides](https://a.example){:target=\"_blank\"}.{% comment %}hush{% endcomment %}",
        ),
        ("templates/schedule.html", "$title$ hush"),
        ("static/style.css", "hush"),
        ("themes/plain/talks.yml", "- {date: 2026-05-05, speaker: hush, title: Sample}"),
        ("_data/talks.yml", "- {date: 2026-03-17, time: '16:00', speaker: Ida Marn, title: Tides}"),
    ]);
    club.run("build").says("another generator's").says("seems to be a theme's").without_warnings();
    assert!(
        club.page("").contains("We read on <a href=\"https://a.example\">tides</a>."),
        "{}",
        club.page("")
    );
    assert_eq!(columns(&club.catalog()["sessions"], "start"), ["2026-03-17T16:00:00+01:00"]);
    assert_eq!(club.holding("public", "hush"), [""; 0]);
}

#[test]
fn a_page_that_becomes_a_session_or_a_schedule_keeps_its_url() {
    let club = club(&[
        ("site.toml", ""),
        (
            "content/talks/tides.md",
            "---\ntitle: Tides\ndate: 2026-04-07\nspeaker: Ida Marn\n---\nOn gauges.",
        ),
        ("content/term.md", &format!("# Our term\n{LIST}")),
        ("content/index.md", "[A talk](talks/tides.md)"),
    ]);
    club.run("build").without_warnings();
    assert!(club.page("talks/tides/").contains("url=../../sessions/2026-04-07/"));
    assert!(club.page("term/").contains("url=../schedule/"));
    assert!(club.page("sessions/2026-04-07/").contains("On gauges"));
    assert!(club.page("").contains(r#"sessions/2026-04-07/">A talk"#));
    assert!(!club.read("paperclub.lock").contains("talks/tides"));
}

#[test]
fn plan_starts_a_table_beside_a_shape_that_it_cannot_edit() {
    let html =
        "<table><tr><th>Date<th>Who<tr><td>2026-03-17<td>Ida<tr><td>2026-03-24<td>Wen</table>";
    for (name, text) in [("schedule.md", LIST), ("index.html", html)] {
        let club = club(&[(name, text)]);
        club.run("plan --from 2026-03-24 --weeks 2")
            .exits(0)
            .says("is no table that can be edited")
            .says("Created");
        assert_eq!(club.read(name), text);
        assert_eq!(
            columns(&club.catalog()["sessions"], "start"),
            ["2026-03-17", "2026-03-24", "2026-03-31"]
        );
    }
}

#[test]
fn plan_says_so_where_it_can_neither_edit_nor_start_a_table() {
    for (setting, message) in [
        ("schedule = 'term.md'", "never edited"),
        ("schedules = ['term.md']", "schedule = \"schedule.md\""),
    ] {
        let club = club(&[("term.md", LIST), ("site.toml", setting)]);
        let before = club.tree("");
        club.run("plan --from 2026-04-07 --weeks 1").exits(1).says(message);
        assert_eq!(club.tree(""), before);
    }
}

#[test]
fn init_writes_down_the_schedules_that_it_found() {
    let club = club(&[("README.md", "# Sea club"), ("term.md", LIST)]);
    let before = club.catalog();
    club.run("init . --timezone UTC").exits(0).says("Found sessions in term.md");
    let settings = club.read("site.toml");
    assert!(
        settings.contains("title = \"Sea club\"")
            && settings.contains("\nschedules = [\"term.md\"]"),
        "{settings}"
    );
    assert_eq!(
        columns(&club.catalog()["sessions"], "url title"),
        columns(&before["sessions"], "url title")
    );
}
