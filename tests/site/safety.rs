//! Nothing of the user's is lost or leaked, and their text stays text.

use crate::club::{Club, article, calendar};

fn club() -> Club {
    Club::new(&[("site.toml", ""), ("content/a.bib", &article("Tides", ""))])
}

fn library(word: &str) -> String {
    (0..150)
        .map(|n| article(&format!("{word} {n}"), &format!("author = {{Ida {word}{n}}}")))
        .collect()
}

#[test]
fn an_output_folder_with_inputs_or_others_files_is_refused() {
    let club = club();
    club.write("theirs/thesis.tex", "mine");
    let before = club.tree("");
    for folder in ["theirs", ".", "content", "static", "content/../."] {
        club.run(&format!("build --output {folder}")).exits(1).says("--output");
        assert_eq!(club.tree(""), before);
    }
}

#[test]
fn only_files_of_an_earlier_build_are_deleted_or_replaced() {
    let club = club();
    let theirs = ["CNAME", ".git/HEAD", "papers/marn-2021-tides/mine.txt", "robots.txt"];
    theirs[..2].iter().for_each(|name| club.write(&format!("public/{name}"), "theirs"));
    club.run("build").exits(0);
    theirs[2..].iter().for_each(|name| club.write(&format!("public/{name}"), "theirs"));
    club.write(
        "public/.paperclub-manifest",
        club.read("public/.paperclub-manifest") + "../site.toml\n.git/HEAD\n",
    );
    club.write("content/a.bib", article("Reefs", ""));
    club.run("build").exits(0);
    assert_eq!(club.holding("public", "Tides"), [""; 0]);
    club.write("static/robots.txt", "ours");
    club.run("build").exits(1).says("robots.txt: paperclub did not write this");
    assert!(
        theirs.iter().all(|name| club.read(&format!("public/{name}")) == "theirs")
            && club.path("site.toml").exists()
    );
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_last_good_site() {
    let club = club();
    club.run("build").exits(0);
    club.write("content/b.bib", library("Reef"));
    let before = club.tree("");
    // A limit on file size fails a write partway, as a full disk does.
    let script = "trap '' XFSZ; ulimit -f 16; exec \"$0\" build";
    crate::club::finish(club.command("sh").args(["-c", script, crate::club::PAPERCLUB]))
        .exits(1)
        .says("cannot write");
    assert_eq!(club.tree(""), before);
    club.run("build --output site.toml/public").exits(1).says("cannot write");
    club.run("build").exits(0);
}

#[cfg(unix)]
#[test]
fn symbolic_links_are_followed_only_inside_the_site() {
    let (club, outside) = (club(), Club::new(&[("b.bib", &article("hush", ""))]));
    club.write(".env", "hush");
    club.write("shared/c.bib", article("Shared", ""));
    club.write("static/keep.txt", "");
    for (target, name) in [
        (outside.path(""), "content/out"),
        (outside.path("b.bib"), "static/b.txt"),
        (club.path(".env"), "static/env.txt"),
        (club.path("shared"), "content/in"),
    ] {
        std::os::unix::fs::symlink(target, club.path(name)).unwrap();
    }
    club.run("build").exits(0).says("static/b.txt: this symbolic link leads out").says("2 papers");
    assert_eq!(club.holding("public", "hush"), [""; 0]);
}

#[test]
fn text_stays_text_everywhere() {
    let attack = r#"</script><script>mark()</script>"><img src=x onerror=mark()>"#;
    let fields = format!(
        r"author = {{{{{attack}}}}}, journal = {{{attack}}}, keywords = {{{attack}}}, abstract = {{{attack} $\operatorname{{<img src=x>}}$}}, url = {{javascript:mark()}}"
    );
    let club = Club::new(&[
        ("site.toml", &format!("title = '{attack}'\ntimezone = 'UTC'")),
        ("content/a.bib", &(article(attack, &fields) + &article("=SUM(1)", ""))),
        (
            "content/a.md",
            &format!(
                "{attack} [a](javascript:mark()) ![b](https://far.example/b.png)\n\n| Date | Who | Title | Slides |\n|-|-|-|-|\n| 2026-03-03 | <b onclick=mark()>Ida | [Talk](javascript:mark()) | [s](javascript:mark()) |"
            ),
        ),
        (
            "content/a.ics",
            &calendar(&[&format!(
                "DTSTART:20260310T150000Z\nSUMMARY:{attack}\nLOCATION:{attack}\nDESCRIPTION:{attack}\nURL:javascript:mark()"
            )]),
        ),
    ]);
    club.run("build").exits(0);
    for live in [
        "<script>mark",
        "=\"javascript:",
        "<img src=x",
        "onerror=\"",
        "<b onclick",
        "src=\"https://far",
    ] {
        let pages: Vec<_> = club
            .holding("public", live)
            .into_iter()
            .filter(|name| !name.ends_with(".ics") && !name.ends_with(".bib"))
            .collect();
        assert_eq!(pages, [""; 0], "{live}");
    }
    assert!(club.run("export --format csv").stdout.contains(",'=SUM(1),"));
    club.write("site.toml", "trust_html = true");
    club.run("build").exits(0);
    assert_eq!(
        club.holding("public", "<script>mark")
            .iter()
            .filter(|name| name.ends_with(".html"))
            .collect::<Vec<_>>(),
        ["a/index.html"]
    );
}

#[test]
fn private_things_are_published_only_when_site_toml_asks() {
    let events = [
        "DTSTART:20260310T150000Z\nATTENDEE;CN=Hush Attendee:mailto:a@lab.example\nLOCATION:https://zoom.example/j/1?pwd=hush1\nDESCRIPTION:Ask hush2@lab.example",
        "DTSTART:20260311T150000Z\nCLASS:PRIVATE\nSUMMARY:hush3",
    ];
    let club = Club::new(&[
        ("content/a.ics", &calendar(&events)),
        ("content/a.bib", &article("Tides", "file = {:pdfs/t.pdf:PDF}, annote = {never}")),
        ("content/pdfs/t.pdf", "%PDF hush4"),
        ("content/a.csv", "Date,Who,Phone\n2026-03-03,Ida,never"),
        ("content/links.md", "[table](a.csv) [library](a.bib)"),
    ]);
    let secrets = ["Hush Attendee", "hush1", "hush2", "hush3", "hush4"];
    club.run("build").exits(0);
    assert_eq!(secrets.map(|secret| club.holding("public", secret).len()), [0; 5]);
    club.write("site.toml", "[publish]\nemails = true\nmeeting_passwords = true\nprivate_events = true\nattendees = true\npdfs = true");
    club.run("build").exits(0);
    assert!(secrets.iter().all(|secret| !club.holding("public", secret).is_empty()));
    assert_eq!(club.holding("public", "never"), [""; 0]);
    assert_eq!(club.holding("public", club.path("").to_str().unwrap()), [""; 0]);
}
