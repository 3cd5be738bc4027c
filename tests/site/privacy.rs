//! What is private reaches no file of the site, wherever it was typed.

use crate::club::{Club, calendar, columns};
use crate::shapes::club;

#[track_caller]
fn assert_is_hushed(club: &Club) {
    club.run("build").exits(0);
    assert_eq!(club.holding("public", "hush"), [""; 0]);
    assert!(!club.run("export").stdout.contains("hush"));
}

#[test]
fn a_label_that_only_contains_a_known_word_is_not_that_label() {
    for label in [
        "Speaker mobile",
        "Speaker's hotel",
        "Presenter grade",
        "Backup speaker",
        "Speaker invited by whom",
        "Who pays?",
        "Speaker (hotel)",
        "Room (door code)",
        "Notes (private)",
        "Notes - organisers only",
        "Room code",
        "Room booked by",
        "Zoom password",
        "Zoom ID",
        "発表者連絡先",
        "报告人酒店",
    ] {
        let club = club(&[(
            "a.csv",
            &format!("Date,{label},Speaker,Room,Title\n2026-03-17,hush,Ida,B12,Tides"),
        )]);
        assert_is_hushed(&club);
        assert_eq!(
            columns(&club.catalog()["sessions"], "presenters location"),
            ["Ida|B12"],
            "{label}"
        );
    }
    for (who, room) in [
        ("Guest speaker", "Meeting room"),
        ("Who is presenting this week?", "Room no."),
        ("Presenter 1", "Where do we meet?"),
        ("Speaker name(s)", "Salle de réunion"),
        ("报告人姓名", "开会地点"),
    ] {
        let catalog =
            club(&[("a.csv", &format!("Date,{who},{room},Title\n2026-03-17,Ida,B12,Tides"))])
                .catalog();
        assert_eq!(columns(&catalog["sessions"], "presenters location"), ["Ida|B12"], "{who}");
    }
}

#[test]
fn marks_beside_a_schedule_and_talks_that_are_not_agreed_give_no_session() {
    let club = club(&[
        (
            "a.csv",
            "Date,Speaker,Title,Status\n2026-03-17,Ida,Tides,\n2026-03-24,hush,Reefs,declined - busy",
        ),
        ("b.csv", "Date,Presenter,Topic,Score\n2026-02-03,Odo,hush,62"),
    ]);
    assert_is_hushed(&club);
    club.run("check").exits(0).says("b.csv:1: no session is made");
}

#[test]
fn an_ignored_column_affects_nothing() {
    let club = club(&[
        ("site.toml", "[columns]\nAside = 'ignore'"),
        (
            "a.csv",
            "Date,Who,Snacks,Aside\n2026-03-17,Ida,cancelled,TIDES\n2026-03-24,Wen,REEFS,cancelled",
        ),
    ]);
    assert_eq!(columns(&club.catalog()["sessions"], "status papers"), ["scheduled|", "scheduled|"]);
}

#[test]
fn every_field_of_every_shape_passes_the_gate() {
    let secret = "Sea (hush@lab.example, Kenncode: hush1, https://zoom.example/j/1?pwd=hush)";
    let labels = [
        "Speaker",
        "Host",
        "Affiliation",
        "Title",
        "Paper",
        "Room",
        "Notes",
        "Abstract",
        "Tags",
        "Authors",
        "Zoom",
        "Slides",
        "Time",
    ];
    for label in labels {
        let settings = ("site.toml", "timezone = 'UTC'");
        let table =
            format!("Date,Presenter,{label}\n2026-03-17,Ida,\"{secret}\"\n,Wen,\"{secret}\"");
        assert_is_hushed(&club(&[settings, ("a.csv", &table)]));
        let headings = format!(
            "# Talks\n## 2026-03-17\nPresenter: Ida\nTopic: Tides\n{label}: {secret}\n\n{secret}"
        );
        assert_is_hushed(&club(&[settings, ("README.md", &headings)]));
    }
    let event = format!(
        "DTSTART:20260317T150000Z\nSUMMARY:{secret}\nLOCATION:{secret}\nDESCRIPTION:Abstract: {secret}\nURL:https://zoom.example/j/1?pwd=hush"
    );
    assert_is_hushed(&club(&[("a.ics", &calendar(&[&event]))]));
}

#[test]
fn a_title_is_never_cut_and_a_sentence_stays_whole() {
    let club = club(&[(
        "README.md",
        "Write to hush@lab.example or ring +1 202 555 0143 to join.\n\n\
         | Date | Paper |\n|-|-|\n| 2026-03-17 | Pin: tracing tides |\n| 2026-03-24 | Password: a short history |",
    )]);
    assert_is_hushed(&club);
    assert!(club.page("").contains("Write to [withheld] or ring [withheld] to join."));
    assert_eq!(
        columns(&club.catalog()["sessions"], "title"),
        ["Pin: tracing tides", "Password: a short history"]
    );
    club.write("site.toml", "[words]\nwithheld = '(privat)'");
    club.run("build").exits(0);
    assert!(club.page("").contains("Write to (privat) or"));
}

#[test]
fn a_draft_stays_out_however_it_is_spelt_and_though_it_is_linked() {
    for (name, opening) in [
        ("a.md", "---\ndraft:true\n---"),
        ("a.md", "---\ndraft: true"),
        ("a.md", "\u{feff}---\r\nDraft: \"Yes\" # for now\r\n---"),
        ("a.md", "+++\ndraft = true\n+++"),
        ("a.md", "---\npublished: no\n---"),
        ("a.md", "---\nstatus: draft\n---"),
        ("a.qmd", "---\ndraft: true\ntitle: Plan: spring\n---"),
        ("a.qmd", "---\ntitle: [never closed\n  - \"\n---"),
        ("a.html", "---\npublished: false\n---"),
        ("_drafts/a.txt", ""),
        ("drafts/a.txt", ""),
        ("DRAFT-a.md", ""),
        ("a.md", "---\nhidden: true\n---"),
    ] {
        assert_is_hushed(&club(&[
            ("content/a.csv", &format!("Date,Who,Notes\n2026-03-17,Ida,[plan]({name})")),
            ("content/about.md", &format!("[plan]({name})")),
            (&format!("content/{name}"), &format!("{opening}\nhush")),
        ]));
    }
    let club =
        club(&[("content/a.md", "---\ndraft: false\n---\nOn drafts\n\n---\ndraft: true\n---")]);
    club.run("build").exits(0);
    assert!(club.page("a/").contains("On drafts"));
}

#[test]
fn losing_content_never_widens_what_is_published() {
    let files = [
        ("site.toml", ""),
        ("content/a.csv", "Date,Who\n2026-03-17,Ida"),
        ("admin/plan.csv", "Date,Speaker,Title\n2026-03-24,Wen,hush"),
    ];
    let club = club(&files);
    assert_is_hushed(&club);
    std::fs::remove_dir_all(club.path("content")).unwrap();
    club.run("build").exits(1).says("content/: this folder is gone");
    assert_eq!(club.holding("public", "hush"), [""; 0]);
    // As the first release wrote it.
    let lock = club.read("paperclub.lock");
    let lines: Vec<&str> = lock.lines().filter(|line| line.contains('/')).collect();
    club.write("paperclub.lock", format!("format 1\n{}", lines.join("\n")));
    club.run("build").exits(1).says("paperclub.lock: there is no content/");
    std::fs::remove_file(club.path("paperclub.lock")).unwrap();
    club.write("site.toml", "schedule = 'content/a.csv'");
    club.run("export").exits(1).says("this names `content/a.csv`, but there is no content/");
    club.write("site.toml", "sources = ['.']");
    assert_eq!(columns(&club.catalog()["sessions"], "title"), ["hush"]);
}

#[test]
fn what_reference_managers_export_for_their_owner_stays_out() {
    let notion = "Name,Authors,Year,Venue,Link\n\
        Tides,Ida Marn (https://www.notion.so/hush-1?pvs=21),2021,TBD,https://press.example/t?casa_token=hush\n";
    let zotero = "Key,Item Type,Publication Year,Author,Title,Conference Name\n\
        A,attachment,,,hush.pdf,\nB,conferencePaper,2020,\"Luo, Wen\",Reefs,CVPR\n";
    let bibtex = "@misc{d, title = {Dunes}, author = {Odo Brell (hush@lab.example)}}";
    let club = Club::new(&[("a.csv", notion), ("b.csv", zotero), ("c.bib", bibtex)]);
    club.run("build").without_warnings().says("b.csv:2: this row is a note, an attachment");
    assert_eq!(club.holding("public", "hush"), [""; 0]);
    assert_eq!(
        crate::club::columns(&club.catalog()["papers"], "title authors venue/short"),
        ["Tides|Ida Marn|", "Reefs|Wen Luo|CVPR", "Dunes|Odo Brell|"]
    );
}

#[test]
fn a_name_or_a_contraction_that_is_nearly_a_listed_word_stays_private() {
    for line in [
        "Absent: she'll be in hush hospital all week",
        "Online: Ida Hush, Wen Sallé",
        "Absent: Ida Hush, @will_b",
    ] {
        let rota = ("content/rota.csv", "Date,Speaker,Title\n2026-03-03,Odo Brell,Tides");
        let club =
            Club::new(&[rota, ("content/2026-03-03-notes.md", &format!("Shown.\n\n{line}"))]);
        club.run("build").exits(0);
        assert!(!club.holding("public", "Shown.").is_empty(), "{line}");
        for secret in ["hush", "Hush"] {
            assert_eq!(club.holding("public", secret), [""; 0], "{line}");
        }
    }
}
