//! What a group keeps of the site and the files that it had.

use crate::club::{Club, columns};
use crate::corrections::{talks, true_talks};
use crate::doubts::weeks;

const TABLE: &str = "| Date | Presenter | Topic |\n|-|-|-|\n| 2026-02-03 | Ida Marn | Tides |\n\
    | 2026-02-10 | Wen Luo | Reefs |\n";

fn built(files: &[(&str, &str)]) -> Club {
    let club = Club::new(files);
    club.run("build").exits(0);
    club
}

#[test]
fn the_name_loses_its_markup_and_a_generic_one_gives_way_to_the_repositorys() {
    let club = built(&[("README.md", &format!("# :ocean: <b>Sea</b> **club**\n\n{TABLE}"))]);
    assert!(club.page("schedule/").contains("Sea club</title>"));
    let club = built(&[
        ("README.md", &format!("# Reading group\n\n{TABLE}")),
        ("site.toml", "repository = 'https://github.com/reef-lab/reading-group'"),
    ]);
    assert!(club.page("schedule/").contains("reef lab reading group</title>"));
}

#[test]
fn a_jekyll_site_keeps_its_logo_colour_menu_and_addresses() {
    let club = built(&[
        (
            "_config.yml",
            "title: Sea club\ndescription: We read by the sea.\nlogo: /img/mark.svg\n\
             permalink: /:year/:title/\nheader_pages: [rules.md]",
        ),
        ("img/mark.svg", r##"<svg xmlns="http://www.w3.org/2000/svg"><g fill="#8a3324"/></svg>"##),
        ("rules.md", "---\ntitle: House rules\n---\nBring a lamp."),
        ("scratch.md", "---\ntitle: Scratch\n---\nUnlisted words."),
        ("_posts/2026-02-03-tides.md", "---\ntitle: Tides\npresenter: Ida Marn\n---\nHigh water."),
        ("_posts/2026-02-10-reefs.md", "---\ntitle: Reefs\npresenter: Wen Luo\n---\nLow water."),
    ]);
    let home = club.page("");
    for part in ["We read by the sea.", "files/img/mark.svg", "#8a3324", ">House rules</a>"] {
        assert!(home.contains(part), "{part}");
    }
    assert!(club.page("2026/tides/").contains("url=../../sessions/2026-02-03/"));
    assert!(club.read("public/rules.html").contains("rules/\""));
    assert_eq!(club.holding("public", "Unlisted words"), [""; 0]);
}

#[test]
fn what_a_readme_tells_developers_is_not_on_the_home_page() {
    let readme = "# Sea club\n\nWe read by the sea.\n\n## Local preview\n\nRun `bundle exec jekyll serve`.\n\n## Picking\n\nUse `npm run draw`.";
    let home = built(&[("README.md", readme), ("rota.md", TABLE)]).page("");
    assert!(home.contains("We read by the sea.") && !home.contains("bundle exec"));
    assert!(home.contains("npm run draw"));
}

#[test]
fn slides_join_the_session_of_their_date_and_other_files_stay_private() {
    let club = built(&[
        ("README.md", TABLE),
        ("slides/2026-02-03.pdf", "%PDF"),
        ("2026-02-10-paper.pdf", "%PDF hush"),
        ("private/2026-02-10.pptx", "\0hush"),
        ("hiring/2026-02-10.pptx", "\0hush"),
        ("slides/2026-02-10 do not share.pptx", "\0hush"),
        ("slides/2026-02-10-paper.pdf", "%PDF hush"),
        ("drafts/slides-2026-02-10.pdf", "%PDF hush"),
    ]);
    assert!(club.page("sessions/2026-02-03/").contains("files/slides/2026-02-03.pdf"));
    club.run("build")
        .says("slides/2026-02-03.pdf: this file is published")
        .says("hiring/2026-02-10.pptx: this file has a session's date");
    assert_eq!(club.holding("public", "hush"), [""; 0]);
}

#[test]
fn linked_slides_are_published_whatever_their_label() {
    let table = "| Date | Presenter | Topic | Our slides |\n|-|-|-|-|\n\
        | 2026-02-03 | [Ida Marn](talks/ida.pptx) | Tides | |\n\
        | 2026-02-10 | Wen Luo | Reefs | [here](talks/wen.pdf) |";
    let club = built(&[("README.md", table), ("talks/ida.pptx", "\0"), ("talks/wen.pdf", "%PDF")]);
    assert!(club.page("sessions/2026-02-03/").contains("files/talks/ida.pptx"));
    assert!(club.page("sessions/2026-02-10/").contains("files/talks/wen.pdf"));
}

#[test]
fn a_notebook_is_a_note_without_its_outputs_and_hidden_cells() {
    let notebook = r#"{"cells": [
        {"cell_type": "markdown", "source": ["The **neap** tide"]},
        {"cell_type": "code", "source": "plot(tide)", "outputs": [{"text": "hush"}]},
        {"cell_type": "code", "source": "API_KEY = 'hush4711abc'\nlogin('hf_A1hushaaaaaaaaaaaaaaaaaa')"},
        {"cell_type": "markdown", "source": "hush", "metadata": {"slideshow": {"slide_type": "notes"}}},
        {"cell_type": "code", "source": "hush()", "metadata": {"tags": ["remove-cell"]}}]}"#;
    let draft = r#"{"cells": [{"cell_type": "raw", "source": "---\ndraft: true\n---"},
        {"cell_type": "markdown", "source": "hush"}]}"#;
    let club = built(&[
        ("content/rota.md", TABLE),
        ("content/2026-02-03.ipynb", notebook),
        ("content/2026-02-10.ipynb", draft),
        ("content/scratch/2026-02-10.ipynb", &draft.replace("draft", "toc")),
    ]);
    let page = club.page("sessions/2026-02-03/");
    assert!(page.contains("<strong>neap</strong>") && page.contains("plot(tide)"));
    assert_eq!(club.holding("public", "hush"), [""; 0]);
}

#[test]
fn a_linked_notebook_is_copied_only_if_it_hides_nothing() {
    let table =
        "| Date | Topic | Slides |\n|-|-|-|\n| 2026-02-03 | Tides | [notebook](tides.ipynb) |";
    for (rest_of_cell, is_copied) in [
        (r#""source": "plot(tide)", "outputs": [{"text": "4 m"}]"#, true),
        (r#""source": ["a = 1\n", "API_KEY = \"hush4711abc\""]"#, false),
        (
            r#""source": "who()", "outputs": [{"data": {"text/plain": ["hush@lab.example"]}}]"#,
            false,
        ),
        (r#""source": "hush()", "metadata": {"tags": ["remove-cell"]}"#, false),
    ] {
        let notebook = format!(
            r#"{{"cells": [{{"cell_type": "markdown", "source": "The neap tide"}}, {{"cell_type": "code", {rest_of_cell}}}]}}"#
        );
        let club = built(&[("content/rota.md", table), ("content/tides.ipynb", &notebook)]);
        let page = club.page("sessions/2026-02-03/");
        assert!(page.contains("The neap tide"), "{rest_of_cell}");
        assert_eq!(page.contains("files/tides.ipynb"), is_copied, "{rest_of_cell}");
        assert_eq!(club.holding("public", "hush"), [""; 0], "{rest_of_cell}");
    }
}

#[test]
fn a_speakers_bio_and_photo_are_shown() {
    let talks = "- date: 2026-02-03\n  speaker: Ida Marn\n  title: Tides\n  bio: She rows to work.\n  photo: ida.png";
    let club = built(&[("content/talks.yml", talks), ("content/ida.png", "\0")]);
    let page = club.page("sessions/2026-02-03/");
    assert!(page.contains("She rows to work.") && page.contains("files/ida.png"));
}

#[test]
fn other_tools_markup_is_not_shown_as_text() {
    for (typed, shown) in [
        ("[Plan](my plan.png)", "files/my-plan.png"),
        ("これは**「潮」**です", "<strong>「潮」</strong>"),
        ("> [!info]- Room change\n> Upstairs.", "markdown-alert-note"),
        ("!!! warning\n    Mind the step.", "markdown-alert-warning"),
        (r"The area is \(x^2\).", "<msup>"),
        ("See [@tides, p. 3].", "Marn 2021</a>, p. 3"),
    ] {
        let club = built(&[
            ("content/about.md", &format!("# About\n\n{typed}")),
            ("content/my plan.png", "\0"),
            ("content/a.bib", "@article{tides, title = {Tides}, author = {Ida Marn}, year = 2021}"),
        ]);
        assert!(club.page("about/").contains(shown), "{typed}\n{}", club.page("about/"));
    }
}

#[test]
fn terms_are_named_by_the_settings_or_else_by_headings() {
    let club = built(&[("README.md", &format!("## Lent 2026\n\n{TABLE}"))]);
    assert!(club.page("schedule/terms/lent-2026/").contains("Reefs"));
    assert!(club.page("schedule/terms/2026-1/").contains("url=../../../schedule/terms/lent-2026/"));

    let term = "[[terms]]\nname = 'Thaw'\nfrom = 2026-02-05\nto = 2026-03-31\n";
    club.write("site.toml", term);
    club.run("build").exits(0);
    // The lock file that was just written must open.
    club.run("build").exits(0);
    let page = club.page("schedule/terms/thaw/");
    assert!(page.contains("Reefs") && !page.contains("Tides"));

    club.write("site.toml", format!("{term}{}", term.replace("Thaw", "Frost")));
    club.run("build").exits(1).says("overlaps another");
}

#[test]
fn other_sites_get_the_sessions_as_data() {
    let club = Club::new(&[("README.md", TABLE)]);
    club.run("build --base-url https://lab.example/club/").exits(0);
    let data: serde_json::Value = serde_json::from_str(&club.read("public/sessions.json")).unwrap();
    assert_eq!(
        columns(&data["sessions"], "url title presenters")[0],
        "https://lab.example/club/sessions/2026-02-03/|Tides|Ida Marn"
    );
    assert!(club.page("").contains("https://lab.example/club/preview.png"));
    assert!(club.tree("public")["preview.png"].starts_with(b"\x89PNG"));
}

#[test]
fn only_a_session_to_come_offers_its_call_and_its_event() {
    let club = built(&[(
        "rota.csv",
        "Date,Presenter,Topic,Zoom,Status\n2026-02-03,Ida,Tides,https://zoom.us/j/111,\n\
         2026-03-03,Wen,Reefs,https://zoom.us/j/222,cancelled\n2026-03-10,Odo,Dunes,https://zoom.us/j/333,",
    )]);
    for (day, is_offered) in [("02-03", false), ("03-03", false), ("03-10", true)] {
        let page = club.page(&format!("sessions/2026-{day}/"));
        assert_eq!(
            [page.contains("zoom.us"), page.contains("event.ics")],
            [is_offered; 2],
            "{day}"
        );
    }
}

#[test]
fn a_link_that_lacks_its_last_bracket_is_still_a_link() {
    let list = "- 2026-02-03: [Tides](https://arxiv.org/abs/2101.00011\n\
        - 2026-02-10: [Reefs](https://arxiv.org/abs/2101.00012)";
    let catalog = Club::new(&[("README.md", list)]).catalog();
    assert_eq!(columns(&catalog["sessions"], "title"), ["Tides", "Reefs"]);
}

#[test]
fn no_kind_of_file_in_jekylls_exclude_is_published_until_it_is_named() {
    let table = "Date,Speaker,Title\n2026-03-03,Ida Marn,hush\n2026-03-10,Wen Luo,Reefs";
    let calendar = "BEGIN:VCALENDAR\nBEGIN:VEVENT\nUID:1\nDTSTART:20260303T160000Z\n\
        SUMMARY:Reading group: hush\nEND:VEVENT\nEND:VCALENDAR";
    let data = "- {date: 2026-03-03, speaker: Ida Marn, title: hush}";
    let settings = ("_config.yml", "exclude: [plans, README.md]");
    let readme = ("README.md", "# Sea club\n\nShown. See [our plans](plans/keepers.md).");
    for (name, text) in
        [("plans/rota.csv", table), ("plans/talks.ics", calendar), ("plans/talks.yml", data)]
    {
        let club = Club::new(&[settings, readme, ("plans/keepers.md", "Kelp"), (name, text)]);
        let told = club.run("build").exits(0).stderr;
        assert!(told.contains("the old site's settings leave it out"), "{told}");
        assert_eq!(club.holding("public", "hush"), [""; 0], "{name}");
        assert!(!club.holding("public", "Shown.").is_empty(), "{name}");
        club.write("site.toml", format!("schedules = ['{name}']"));
        club.run("build").exits(0);
        assert!(!club.holding("public", "hush").is_empty(), "{name}");
        assert_eq!(club.holding("public", "Kelp"), [""; 0], "{name}");
    }
    let notes = ("plans/2026-03-10.md", "Kelp");
    let sources = ("site.toml", "sources = ['.', 'plans/talks']");
    let named = built(&[settings, sources, notes, ("plans/talks/rota.csv", table)]);
    assert!(!named.holding("public", "Reefs").is_empty());
    assert_eq!(named.holding("public", "Kelp"), [""; 0]);
    assert!(named.run("check").stderr.contains("leave out 1 page: plans/2026-03-10.md"));
    let pattern = built(&[
        ("_config.yml", "exclude: ['talks/*-plan.csv']"),
        ("site.toml", "schedules = ['talks/*.csv']"),
        ("talks/spring.csv", "Date,Speaker,Title\n2026-02-03,Odo Brell,Tides"),
        ("talks/autumn-plan.csv", table),
    ]);
    assert_eq!(pattern.holding("public", "hush"), [""; 0]);
    // Jekyll is told to leave this site's own folder alone.
    let beside = built(&[("_config.yml", "exclude: [content]"), ("content/rota.csv", table)]);
    assert!(!beside.holding("public", "Reefs").is_empty());
}

#[test]
fn what_the_old_generator_hid_stays_hidden() {
    let mkdocs = "site_name: Sea club\nplugins: [encryptcontent]\ndraft_docs: |\n  later.md";
    let hugo =
        "title = 'Sea club'\nignoreFiles = ['content/ignored\\.md$', 'scratch', '_cache$', '^_']";
    let jekyll = "exclude: ['_posts/*-plan.md']\ndefaults:\n\
        - scope: {path: _posts/later}\n  values: {published: false}";
    let post = |more: &str| format!("---\ntitle: Tides\nspeaker: Ida Marn\n{more}");
    let (shown, hush) =
        (post("published: true\nzoom: 123\npassword: hush\n---\nShown."), post("---\nhush"));
    let locked = post("password: reef\n---\nhush");
    let quarto = "website:\n  drafts: [later.qmd]\n  navbar:\n    left: [later.qmd, about.qmd]";
    let sites: [&[(&str, &str)]; 6] = [
        &[
            ("_config.yml", jekyll),
            ("_posts/later/2026-02-03-tides.md", &shown),
            ("_posts/2026-02-10-plan.md", &hush),
            ("_posts/later/2026-02-17-tides.md", &hush),
            ("_posts/2026-02-24-tides.md", &locked),
        ],
        &[
            (".eleventyignore", "# Not yet\n./talks/*-plan.md"),
            ("talks/2026-02-03-tides.md", &shown),
            ("talks/2026-02-10-plan.md", &hush),
        ],
        &[
            ("docs/conf.py", "exclude_patterns = [\n  '_build',\n  'talks/*-plan.md']"),
            ("docs/talks/2026-02-03-tides.md", &shown),
            ("docs/talks/2026-02-10-plan.md", &hush),
        ],
        &[
            ("mkdocs.yml", mkdocs),
            ("docs/about.md", "# About\n\nShown."),
            ("docs/later.md", "# Later\n\nhush"),
            ("docs/locked.md", "---\npassword: [reef, kelp]\n---\nhush"),
        ],
        &[
            ("hugo.toml", hugo),
            ("content/kv_cache_tricks.md", "Shown."),
            ("content/ignored.md", "hush"),
            ("content/my-scratch-notes.md", "hush"),
            ("content/plans/_index.md", "---\ncascade:\n  draft: true\n---"),
            ("content/plans/a.md", "hush"),
            ("content/b.md", "---\nbuild: {render: never}\n---\nhush"),
            ("content/d.md", "---\nencrypt: true\n---\nhush"),
            ("content/e.md", "---\naccess: private\n---\nhush"),
            ("content/hidden/f.md", "hush"),
            ("content/2026-03-03-DRAFT-h.md", "hush"),
            ("content/c.md", "---\npublishDate: 2026-09-01\n---\nhush"),
        ],
        &[
            ("_quarto.yml", quarto),
            ("later.qmd", "hush"),
            ("plans/_metadata.yml", "draft: true"),
            ("plans/schedule.qmd", "| Date | Title |\n|-|-|\n| 2026-03-03 | hush |"),
            ("about.qmd", "Shown.\n\n::: {.content-visible when-profile=\"lab\"}\nhush\n:::"),
        ],
    ];
    for files in sites {
        let club = built(files);
        assert!(!club.holding("public", "Shown.").is_empty(), "{}", files[0].0);
        assert_eq!(club.holding("public", "hush"), [""; 0]);
    }
}

#[test]
fn themes_that_list_every_page_keep_them_all() {
    let club = built(&[
        ("mkdocs.yml", "site_name: Sea club"),
        ("README.md", "For maintainers."),
        ("docs/index.md", "We read by the sea."),
        ("docs/rules.md", "# House rules\n\nBring a lamp."),
    ]);
    assert!(club.page("").contains("We read by the sea.") && club.page("").contains("House rules"));
    let club = built(&[
        ("_config.yml", "title: blank\nfirst_name: Sea\nlast_name: Club\ntheme: just-the-docs"),
        ("help/rules.md", "---\ntitle: House rules\n---\nBring a lamp."),
    ]);
    assert!(club.page("").contains("<title>Sea Club") && club.page("").contains("House rules"));
}

#[test]
fn hugos_permalinks_and_aliases_redirect() {
    let post = |day: &str, more: &str| {
        format!("---\ndate: 2026-02-{day}\npresenter: Ida Marn\n{more}\n---\nWords.")
    };
    let club = built(&[
        ("hugo.toml", "[permalinks]\nposts = '/:year/:month/:slug/'"),
        ("content/posts/a.md", &post("03", "title: High tides\naliases: [/old/tides/]")),
        ("content/posts/b.md", &post("10", "title: Reefs\nslug: reefy")),
    ]);
    for (old, day) in
        [("2026/02/high-tides/", "03"), ("old/tides/", "03"), ("2026/02/reefy/", "10")]
    {
        assert!(club.page(old).contains(&format!("sessions/2026-02-{day}/")), "{old}");
    }
}

#[test]
fn a_handout_and_a_photo_are_published_and_an_organisers_link_is_not() {
    let text = "## 3 February 2026\n\nTitle: **「潮」**の \\(x^2\\)\nSpeaker: Ida Marn\nPhoto: img/ida.png\n\
        **Admin notes:** [hush](files/a.pdf)\n\nSee the [handout](files/b.pdf), and [this](files/c.zip).";
    let club = Club::new(&[("README.md", text)]);
    for name in ["img/ida.png", "files/a.pdf", "files/b.pdf", "files/c.zip"] {
        club.write(name, "\0");
    }
    club.run("build").exits(0).says("shown as plain text, such as `files/c.zip`");
    assert_eq!(
        Vec::from_iter(club.tree("public/files").into_keys()),
        ["files/b.pdf", "img/ida.png"]
    );
    assert_eq!(club.holding("public", "hush"), [""; 0]);
    assert_eq!(columns(&club.catalog()["sessions"], "title"), ["「潮」の $x^2$"]);
}

#[test]
fn a_draft_of_pelicans_is_not_published() {
    let club = built(&[
        ("content/rota.md", TABLE),
        ("content/plans.md", "Title: Plans\nStatus: draft\n\nhush"),
        ("content/about.md", "Title: About\n\nStatus: draft papers are welcome"),
    ]);
    assert_eq!(club.holding("public", "hush"), [""; 0]);
    assert!(club.page("about/").contains("are welcome"));
}

#[test]
fn only_a_mark_on_the_whole_post_makes_it_a_draft() {
    let post =
        |title: &str, more: &str| format!("---\ntitle: {title}\nspeaker: Ida Marn\n{more}\n---\n");
    let club = built(&[
        ("_posts/2026-03-03-a.md", &post("Tides", "recording:\n  members_only: true")),
        ("_posts/2026-03-10-trash.md", &post("Trash", "")),
        ("_posts/2026-03-17-b.md", &post("hush", "members-only: true")),
        ("_posts/_2026-03-24-c.md", &post("hush", "")),
    ]);
    assert_eq!(crate::club::columns(&club.catalog()["sessions"], "title"), ["Tides", "Trash"]);
}

#[test]
fn slides_in_static_are_linked_where_they_are_published() {
    let table = "| Date | Presenter | Title | Slides |\n|-|-|-|-|\n\
        | 2026-02-03 | Ida Marn | Tides | [slides](/decks/High%20Tide.pdf) |\n\
        | 2026-02-10 | Wen Luo | Reefs | |";
    let club = Club::new(&[
        ("hugo.toml", "title = 'Sea club'"),
        ("content/schedule.md", table),
        ("static/decks/High Tide.pdf", "%PDF tides"),
        ("static/slides/2026-02-10.pdf", "%PDF reefs"),
    ]);
    club.run("build").without_warnings();
    assert!(club.page("sessions/2026-02-03/").contains("\"../../decks/High%20Tide.pdf\""));
    assert!(club.page("sessions/2026-02-10/").contains("\"../../slides/2026-02-10.pdf\""));
    assert_eq!(club.holding("public", "%PDF").len(), 2, "no file is copied twice");
}

#[test]
fn pelicans_and_zolas_links_to_sources_lead_to_their_pages() {
    let links = "[a]({filename}/help/rules.md) [b]({filename}rules.md) [c](@/help/rules.md) \
        ![d]({static}/img/plot.png)";
    let club = Club::new(&[
        ("content/schedule.md", TABLE),
        ("content/help/about.md", links),
        ("content/help/rules.md", "Bring a lamp."),
        ("content/img/plot.png", "picture"),
    ]);
    club.run("build").without_warnings();
    let page = club.page("help/about/");
    assert_eq!(page.matches("help/rules/\"").count(), 3);
    assert!(page.contains("files/img/plot.png"));
}

#[test]
fn a_themes_template_is_no_failed_download_and_no_table() {
    let page = "<!DOCTYPE html>\n<script>a = {\"title\":\"A\",\"date\":1,\"speaker\":2}\nb, 2026-01-05, c\n";
    let club = Club::new(&[("README.md", TABLE), ("theme/index.hbs", page)]);
    let catalog = club.run("export").without_warnings().json();
    assert_eq!(columns(&catalog["sessions"], "title"), ["Tides", "Reefs"]);
}

#[test]
fn a_page_that_only_a_template_filled_is_not_in_the_menu() {
    let people = "---\ntitle: People\n---\n## Members\n<ul>{% for a in site.people %}<li>{{ a }}{% endfor %}</ul>";
    let club = built(&[
        ("_config.yml", "header_pages: [people.md, rules.md, talks.md]"),
        ("people.md", people),
        ("rules.md", "---\ntitle: House rules\n---\n## Bring a lamp"),
        ("talks.md", &format!("---\ntitle: Our talks\n---\n{TABLE}")),
    ]);
    let home = club.page("");
    assert!(
        home.contains("House rules") && !home.contains("People") && !home.contains("Our talks")
    );
    assert!(club.read("public/talks.html").contains("schedule/"));
}

#[test]
fn a_themes_sample_bibliography_is_left_out_and_a_groups_own_is_not() {
    let one = "@article{a, title={On the electrodynamics of moving bodies}}\n";
    let sample = format!(
        "{one}@book{{b, title={{The meaning of relativity}}}}\n@book{{c, title={{Letters on wave mechanics}}}}\n\
        @book{{d, title={{Relativity: the special and general theory}}}}\n"
    );
    let own = format!("{sample}@article{{e, title={{Tides of an inner sea}}}}");
    for (bibliography, papers) in [(&*sample, 0), (&*own, 5), (one, 1)] {
        let club = Club::new(&[
            ("_config.yml", "title: Sea Club"),
            ("README.md", TABLE),
            ("_bibliography/papers.bib", bibliography),
        ]);
        let done = club.run("export").exits(0);
        assert_eq!(done.stderr.contains("samples of the old site's theme"), papers == 0);
        assert_eq!(columns(&done.json()["papers"], "title").len(), papers);
    }
}

#[test]
fn a_post_needs_no_ending_and_may_still_be_a_draft() {
    let club = Club::new(&[("_config.yml", "title: Sea Club")]);
    let posts = weeks("---\ndate: %Y-%m-%d\nspeaker: NAME\ntitle: TITLE\n---\n");
    for (path, text) in weeks("_seminars/%Y-%m-%d").iter().zip(posts) {
        club.write(path, text.replace("title: Waves", "draft: true\ntitle: Waves"));
    }
    assert_eq!(talks(&club), true_talks()[..5]);
}

#[test]
fn no_command_writes_a_file_that_jekylls_exclude_would_hide() {
    let talks = weeks("## %Y-%m-%d: TITLE\nSpeaker: NAME\n\nWe met at the harbour.\n").join("\n");
    let club = Club::new(&[("_config.yml", "exclude: [notes]"), ("README.md", &talks)]);
    club.run("convert").exits(0);
    club.run("build").without_warnings();
    assert!(club.page("sessions/2019-03-05/").contains("We met at the harbour."));
    let empty = Club::new(&[("_config.yml", "exclude: ['*.md']"), ("README.md", "# Sea club")]);
    let told = empty.run("plan --from 2027-02-02 --to 2027-02-23").exits(1).stderr;
    assert!(told.contains("schedule = \"schedule.md\""), "{told}");
}

#[test]
fn a_posts_own_keys_may_stand_under_extra_or_params() {
    for table in ["extra", "params"] {
        let club = Club::new(&[("hugo.toml", "title = 'Sea club'")]);
        let post = format!(
            "+++\ntitle = 'TITLE'\ndate = 2019-03-01\n[{table}]\nspeaker = 'NAME'\nevent_date = '%Y-%m-%d'\n\
            passcode = 'hush'\nhotel = 'hush'\n+++\nWelcome."
        );
        for (at, text) in weeks(&post).iter().enumerate() {
            club.write(&format!("content/talks/{at}.md"), text);
        }
        assert_eq!(talks(&club), true_talks(), "{table}");
        club.run("build").exits(0);
        assert_eq!(club.holding("public", "hush"), [""; 0], "{table}");
    }
}

#[test]
fn the_keys_of_zola_mkdocs_and_obsidian_are_read() {
    for post in [
        "+++\ntitle = 'TITLE'\ndate = %Y-%m-%d\n[taxonomies]\nspeakers = ['NAME']\n+++\nWelcome.",
        "---\ndate:\n  created: %Y-%m-%d\n  updated: 2020-01-01\nspeaker: NAME\n---\n# TITLE\nWelcome.",
        "---\ndate: %Y-%m-%d\n---\n# TITLE\n\npresenter:: [[NAME]]\n\nWelcome.",
    ] {
        let club = Club::new(&[("README.md", "# Sea reading group")]);
        for (at, text) in weeks(post).iter().enumerate() {
            club.write(&format!("talks/{at}.md"), text);
        }
        assert_eq!(talks(&club), true_talks(), "{post}");
    }
}

#[test]
fn a_folder_of_which_only_one_file_gave_a_meeting_is_a_doubt() {
    let club = Club::new(&[("README.md", "# Sea reading group")]);
    let post =
        "TITLE\n==============================\n\n:date: %Y-%m-%d\n:speaker: NAME\n\nWelcome.";
    for (at, text) in weeks(post).iter().enumerate() {
        club.write(&format!("content/talks/t{at}.rst"), text);
    }
    let told = club.run("build").exits(0).stderr;
    assert!(told.contains("Are these meetings?"), "{told}");
}
