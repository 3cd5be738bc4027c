//! One term, written in each shape that groups use, gives the same sessions.

use serde_json::Value;

use crate::club::{Club, columns};

pub const TIDES: &str = "https://arxiv.org/abs/2101.00011";
pub const REEFS: &str = "https://arxiv.org/abs/2101.00012";

/// A site of these files, in which TIDES and REEFS stand for the papers' addresses.
pub fn club(files: &[(&str, &str)]) -> Club {
    let club = Club::new(&[]);
    for (name, text) in files {
        club.write(name, text.replace("TIDES", TIDES).replace("REEFS", REEFS));
    }
    club
}

pub fn sessions(catalog: &Value) -> Vec<String> {
    columns(&catalog["sessions"], "start status presenters title")
}

#[track_caller]
fn assert_is_the_term(files: &[(&str, &str)]) {
    let catalog = club(files).run("export").without_warnings().json();
    let expected = [
        "2026-03-17|scheduled|Ida Marn|Tides of an inner sea",
        "2026-03-24|scheduled|Wen Luo|Reefs at night",
    ];
    assert_eq!(sessions(&catalog), expected, "{files:#?}");
    let mut papers = columns(&catalog["papers"], "arxiv title");
    papers.sort();
    assert_eq!(
        papers,
        ["2101.00011|Tides of an inner sea", "2101.00012|Reefs at night"],
        "{files:#?}"
    );
}

#[test]
fn dated_items_and_lines() {
    for text in [
        "## 2026\n* March 17: [Tides of an inner sea](TIDES), led by Ida Marn\n* March 24 - [Reefs at night](REEFS) (Wen Luo)",
        "1. 17/03/2026 Ida Marn: Tides of an inner sea [[paper](TIDES)] [[code](https://code.example)]\n\
         2. 24/03/2026 Wen Luo: Reefs at night [[paper](REEFS)]",
        "- **Tue, Mar 17, 2026**\n  - Presenter: Ida Marn\n  - [Tides of an inner sea](TIDES)\n\
         - **Tue, Mar 24, 2026**\n  - Wen Luo\n  - [Reefs at night](REEFS) by Odo Brell",
        "Spring 2026\n\n__Week 1 (Mar 17)__\n<br>\n_Host:_ Ida Marn\n\n*Tides of an inner sea*<br>\nOdo Brell, Pia Sorn<br>\nTIDES\n\n\
         __Week 2 (Mar 24)__\n\nHost: Wen Luo\n\n*Reefs at night*\n\nREEFS",
        "Title: Tides of an inner sea\nSpeaker: Ida Marn\nDate: 2026-03-17\nLink: TIDES\n\n\
         Title: Reefs at night\nSpeaker: Wen Luo\nDate: 2026-03-24\nLink: REEFS",
        "- [Tides of an inner sea](TIDES) - Ida Marn (March 17, 2026)\n- [Reefs at night](REEFS) - Wen Luo (March 24, 2026)",
        "- 2026-03-17 | Speaker: Ida Marn | Paper: [Tides of an inner sea][a]\n\
         - 2026-03-24 | Speaker: Wen Luo | Paper: [Reefs at night][b]\n\n[a]: TIDES\n[b]: REEFS",
    ] {
        assert_is_the_term(&[("README.md", text)]);
        assert_is_the_term(&[("term.txt", &text.replace('\n', "\r\n"))]);
    }
}

#[test]
fn dated_and_titled_headings() {
    for text in [
        "# 2026\n## 17 March\n**Paper:** [Tides of an inner sea](TIDES)\n**Presenter:** Ida Marn\n\
         ## 24 March\n**Papers**\n- [Reefs at night](REEFS)\n\n**Presenter**\nWen Luo is a student of reefs.",
        "## Session 1/2 – Tides of an inner sea\nTuesday 17 March, 2026\n\nSpeaker - Ida Marn\n\n[PDF](TIDES)\n\
         ## Reefs at night\n### Date: 2026-03-24\n### Speaker: Wen Luo\nREEFS",
        "# Sea club\n## 17 March 2026\nPaper: [Tides of an inner sea](TIDES)\nPresenter: Ida Marn\n\
         ## Reefs at night\n- Date: 24 March 2026\n- Speaker: Wen Luo\n- Link: REEFS",
        "March 17, 2026\n---\n- Presenter: Ida Marn\n\nBrell O, Sorn P. Tides of an inner sea. Sea Letters. 2021.\n[Paper link](TIDES)\n\n\
         March 24, 2026\n---\n- Presenter: Wen Luo\n\nBrell, O. (2021). Reefs at night. Sea Letters. REEFS",
    ] {
        assert_is_the_term(&[("README.md", text)]);
        assert_is_the_term(&[("term.Rmd", text)]);
    }
}

#[test]
fn a_file_for_each_session() {
    assert_is_the_term(&[
        (
            "_posts/2026-03-01-tides.md",
            "---\ntitle: Tides of an inner sea\nspeaker: Ida Marn\nlink: TIDES\n---\n**When**: 17th of March",
        ),
        (
            "_posts/2026-03-24-reefs.md",
            "---\ntitle: Reefs at night\nauthor: Wen Luo\n---\n[Paper](REEFS)",
        ),
        (
            "_posts/2026-01-05-welcome.md",
            "---\ntitle: Welcome to our site\nauthor: Odo Brell\n---\nMore soon.",
        ),
    ]);
    assert_is_the_term(&[
        (
            "content/talks/a/index.md",
            "+++\ntitle = 'Tides of an inner sea'\ndate = 2026-03-17\npresenter = 'Ida Marn'\npaper = 'TIDES'\n+++",
        ),
        (
            "content/talks/b.qmd",
            "---\ndate: 2026-03-24\n---\n::: {.callout}\n- Paper: [Reefs at night](REEFS)\n- Presenter: Wen Luo\n:::",
        ),
    ]);
    assert_is_the_term(&[
        ("2026.03.17/Tides of an inner sea/notes.md", "Presenter: Ida Marn\n\nTIDES"),
        ("2026.03.24/README.md", "# Reefs at night\n\nby Wen Luo\n\nREEFS"),
        (".gitignore", "*.[1-9][0-9]"),
    ]);
}

#[test]
fn data_files_and_scripts() {
    for file in [
        (
            "_data/talks.yml",
            "- term: Spring 2026\n  talks:\n  - date: Mar 17\n    speaker: {name: Ida Marn}\n    title: \"Tides of\nan inner sea\"\n    paper_url: TIDES\n\
             \x20 - when: Mar 24\n    speakers: [wen_luo]\n    papers:\n    - {title: Reefs at night, url: 'REEFS'}",
        ),
        (
            "talks.json",
            r#"{"2026-03-17": {"name": "Ida Marn", "title": "Tides of an inner sea", "link": "TIDES"},
                "2026-03-24": [{"leader": "Wen Luo", "description": "Reefs at night", "url": "REEFS"}]}"#,
        ),
        (
            "talks.toml",
            "[[talk]]\ndate = 2026-03-17\nwho = 'Ida Marn'\npaper = 'Tides of an inner sea'\narxiv = '2101.00011'\n\
             [[talk]]\ndate = 2026-03-24\nwho = 'Wen Luo'\npaper = 'Reefs at night'\narxiv = '2101.00012'",
        ),
        (
            "src/talks.ts",
            "const IDA = 'Ida Marn';\nexport const talks: Talk[] = [\n\
             { date: new Date('2026-03-17'), leaders: IDA, paperTitle: `Tides of an inner sea`, link: 'TIDES', icon: <Sea/> },\n\
             // { date: '2026-03-18', leaders: 'Odo Brell' },\n\
             { date: 'Mar 24th, 2026', speaker1: 'Wen Luo', title1: 'Reefs ' + 'at night', link1: 'REEFS' },\n];",
        ),
        (
            "_terms/spring.md",
            "---\ntitle: Spring\nsessions:\n- [Ida Marn, 'March 17, 2026', Tides of an inner sea, 'TIDES']\n\
             - [Wen Luo, 'March 24, 2026', Reefs at night, 'REEFS']\n---",
        ),
    ] {
        assert_is_the_term(&[file]);
    }
}

#[test]
fn web_pages_and_org_files() {
    for file in [
        (
            "index.html",
            "<TABLE><TR><TH>Date<TH>Who<TH>Paper<TR><TD>3/17/26<TD>Ida Marn<TD><A HREF=TIDES>Tides of an inner sea</A>\
             <!-- <TR><TD>3/18/26<TD>Odo Brell --><TR><TD>3/24/26<TD>Wen Luo<TD><a\nhref='REEFS'>Reefs at night</TABLE>",
        ),
        (
            "index.html",
            "<nav>March 1, 2026</nav><h2>March 17, 2026</h2><p><b>Speaker:</b> Ida Marn<br><a href='TIDES'>Tides of an inner sea</a>\
             <h2>Reefs at night</h2><div>March 24, 2026</div><div>Wen Luo</div><a href='REEFS'>paper</a><script>let a = '<h2>May 5, 2026'</script>",
        ),
        (
            "index.html",
            "<ul><li><p>🗓️<b>17 Mar 2026 👤 Ida Marn</b><p>↳ <a href='TIDES'>Tides of an inner sea</a>\
             <li><p>🗓️<b>24 Mar 2026 👤 Wen Luo</b><p>↳ <a href='REEFS'>Reefs at night</a></ul>",
        ),
        (
            "index.org",
            "* Spring\n** <2026-03-17 Tue>\n  - Ida Marn\n  - [[TIDES][Tides of an\n    inner sea]] by Odo Brell\n\
             ** Tuesday, 24 March, 2026\n  - Presenting :: Wen Luo\n  - [[REEFS][Reefs at night]]\n** 31 March 2026 :noexport:\n  - Odo Brell",
        ),
    ] {
        assert_is_the_term(&[file]);
    }
}

#[test]
fn labels_dates_and_breaks_in_other_languages() {
    for (date, presenter, title, next, off) in [
        ("2026年3月17日（周二）", "分享人", "题目", "3月24日", "本周暂停"),
        ("2026年3月17日(火)", "発表者", "タイトル", "3月24日", "休会"),
        ("2026년 3월 17일 (화)", "발표자", "제목", "3월 24일", "휴강"),
        ("Dienstag, 17. März 2026", "Referentin", "Thema", "24. März", "Kein Treffen"),
        ("mardi 17 mars 2026", "Intervenante", "Titre", "24 mars", "Pas de séance"),
        ("17 de marzo de 2026", "Ponente", "Título", "24 de marzo", "No hay sesión"),
        ("17 marzo 2026", "Relatrice", "Titolo", "24 marzo", "Nessun incontro"),
    ] {
        let as_table = format!(
            "| Date | {presenter} | {title} |\n|-|-|-|\n| {date} | Ida Marn | Tides |\n| {next} | | {off} |"
        );
        let as_headings =
            format!("## {date}\n{presenter}: Ida Marn\n{title}：Tides\n## {next}\n{off}");
        for text in [as_table, as_headings] {
            let catalog = club(&[("README.md", &text)]).run("export").without_warnings().json();
            let expected = [
                "2026-03-17|scheduled|Ida Marn|Tides".to_owned(),
                format!("2026-03-24|break||{off}"),
            ];
            assert_eq!(sessions(&catalog), expected, "{text}");
        }
    }
}

#[test]
fn the_text_under_a_heading_is_that_sessions_notes_without_what_is_private() {
    let club = club(&[(
        "README.md",
        "# Sea club\n\n## 17 March 2026\nPresenter: Ida Marn\nPaper: [Tides](TIDES)\nAttendees:\n- hush\n\n<!-- hush -->\n\
         We doubted the gauge, unlike [the reef paper](REEFS). Write to hush@lab.example.\n\n```\nkept = 1\n```\n\
         ### Next week\nPaper: Dunes\n\n## 24 March 2026\nPresenter: Wen Luo\n<script>alert(1)</script>\n\n## How to join\nCome to B12.",
    )]);
    club.run("build").says("`Attendees` is not published").without_warnings();
    let (session, home) = (club.page("sessions/2026-03-17/"), club.page(""));
    for words in ["We doubted the gauge", "kept = 1", "Paper: Dunes"] {
        assert!(session.contains(words) && !home.contains(words), "{words}");
    }
    assert!(home.contains("Come to B12") && !session.contains("Come to B12"));
    assert_eq!(columns(&club.catalog()["papers"], "title"), ["Tides"]);
    assert_eq!(club.holding("public", "hush"), [""; 0]);
    assert_eq!(club.holding("public", "<script>alert"), [""; 0]);
}

#[test]
fn a_day_may_have_several_talks() {
    let text = "## 2026-03-17\nSpeaker: Ida Marn\nTitle: Tides\n\nSpeaker: Wen Luo\nTitle: Reefs";
    let catalog = club(&[("README.md", text)]).catalog();
    assert_eq!(
        sessions(&catalog),
        ["2026-03-17|scheduled|Ida Marn|Tides", "2026-03-17|scheduled|Wen Luo|Reefs"]
    );
}

#[test]
fn a_links_label_is_never_a_title() {
    let club = club(&[(
        "README.md",
        "| Date | Presenter | Paper |\n|-|-|-|\n| 2026-03-17 | Ida [slides](https://a.example/1) | [Materials](https://a.example/2) [talk video](https://a.example/3) |\n\
         | 2026-03-24 | Wen | Continued |\n| 2026-03-31 | Odo | [Marn et al., 2021](TIDES) |",
    )]);
    let catalog = club.catalog();
    assert_eq!(
        columns(&catalog["sessions"], "presenters title"),
        ["Ida|", "Wen|", "Odo|Marn et al., 2021"]
    );
    assert_eq!(columns(&catalog["papers"], "url"), ["papers/arxiv-2101-00011/"]);
}

#[test]
fn a_citation_by_key_names_its_record() {
    let club = club(&[
        (
            "README.md",
            "| Date | Paper |\n|-|-|\n| 2026-03-17 | {% reference tides %} |\n| 2026-03-24 | [@gone] |",
        ),
        ("papers.bib", "@article{tides, title = {Tides}, author = {Marn, Ida}}"),
    ]);
    let done = club.run("export").says("README.md:4: no record has the key `gone`");
    assert_eq!(columns(&done.json()["sessions"], "title"), ["Tides", ""]);
}

#[test]
fn slides_in_dated_folders_are_sessions_and_other_pdfs_stay_private() {
    let club = club(&[
        ("talks/2026-03-17/Inner tides.pptx", "\0"),
        ("talks/2026-03-24 Reefs/slides.pdf", "%PDF"),
        ("talks/2026-03-31/Dunes.pdf", "%PDF hush"),
    ]);
    club.run("build").without_warnings();
    assert_eq!(
        columns(&club.catalog()["sessions"], "start title"),
        ["2026-03-17|Inner tides", "2026-03-24|Reefs", "2026-03-31|Dunes"]
    );
    assert!(club.page("sessions/2026-03-24/").contains("files/talks/2026-03-24-reefs/slides.pdf"));
    assert_eq!(club.holding("public", "hush"), [""; 0]);

    club.write("rota.csv", "Date,Presenter\n2026-03-17,Ida\n2026-03-24,Wen\n2026-03-31,Odo");
    club.run("build").without_warnings();
    assert!(club.page("sessions/2026-03-24/").contains("files/talks/2026-03-24-reefs/slides.pdf"));
    assert_eq!(club.holding("public", "hush"), [""; 0]);
}

#[test]
fn an_undated_list_is_a_reading_list_that_stays_on_its_page() {
    let club = club(&[(
        "README.md",
        "# Sea reading\n## Basics\n1. Tides of an inner sea [[paper](TIDES)] - start here\n\
         2. **SL 2020** [Reefs at night] (REEFS)\n### Dunes that move\n[PDF](https://doi.org/10.5555/dunes)\n\
         ## Tools\n- [Our wiki](https://wiki.example)\n## References\n- [Our own work](https://doi.org/10.5555/ours)",
    )]);
    club.run("build").without_warnings();
    assert_eq!(
        columns(&club.catalog()["papers"], "title"),
        ["Reefs at night", "Tides of an inner sea", "Dunes that move"]
    );
    assert!(club.page("").contains("start here"));
}

#[test]
fn a_label_is_mapped_or_shown_in_any_shape() {
    for file in [
        ("a.csv", "Date,Victim,Snack,Level\n2026-03-17,Ida Marn,<b>Buns</b> & tea,hush"),
        (
            "a.yml",
            "- date: 2026-03-17\n  victim: Ida Marn\n  title: Tides\n  snack: Buns & tea\n  level: hush",
        ),
        ("a.md", "## 2026-03-17\nVictim: Ida Marn\nTitle: Tides\nSnack: Buns & tea\nLevel: hush"),
    ] {
        let club = club(&[
            file,
            ("site.toml", "[columns]\nVictim = 'presenter'\nSnack = 'show'\nLevel = 'ignore'"),
        ]);
        club.run("build").without_warnings();
        let page = club.page("sessions/2026-03-17/");
        assert!(
            page.contains(">Snack</dt><dd dir=\"auto\">Buns &amp; tea</dd>")
                && page.contains("Ida Marn"),
            "{page}"
        );
        assert_eq!(club.holding("public", "hush"), [""; 0]);
    }
}

#[test]
fn a_data_file_that_is_broken_or_hides_an_entry() {
    let club = club(&[("talks.yml", "- date: 2026-03-17\n  speaker: Ida\n  title: }Tides\n")]);
    club.run("check")
        .exits(1)
        .says("talks.yml:3: this file looks like a schedule, but cannot be read");
    club.write(
        "talks.yml",
        "- {date: 2026-03-17, speaker: {name: Ida, affiliation: Sea Institute, email: hush@lab.example}, title: Tides, hotel: hush}\n\
         - {date: 2026-03-24, speaker: Wen, title: Reefs, cancelled: true}\n- {date: 2026-03-31, speaker: hush, draft: true}",
    );
    club.run("build --strict")
        .exits(0)
        .says("note: talks.yml:1: what stands under `hotel` is not published");
    assert_eq!(
        columns(&club.catalog()["sessions"], "status affiliations"),
        ["scheduled|Sea Institute", "cancelled|"]
    );
    assert_eq!(club.holding("public", "hush"), [""; 0]);
}

#[test]
fn a_mistyped_date_in_a_list_is_reported_and_its_item_stays_on_the_page() {
    let club = club(&[(
        "README.md",
        "# 2026\n-\u{a0}March\u{a0}10: Dunes (Odo Brell)\n- Marhc 17: Tides (Ida Marn)\n- March 24: Reefs (Wen Luo)",
    )]);
    club.run("build").says("README.md:3: `Marhc 17` is not a date");
    assert_eq!(columns(&club.catalog()["sessions"], "title"), ["Dunes", "Reefs"]);
    assert!(club.page("").contains("Marhc 17: Tides"));
}

#[test]
fn a_page_may_have_one_session_under_a_heading_and_more_in_a_table() {
    assert_is_the_term(&[(
        "term.md",
        "## 17 March 2026\nSpeaker: Ida Marn\n\n[Tides of an inner sea](TIDES)\n\n\
         | Date | Who | Paper |\n|-|-|-|\n| 2026-03-24 | Wen Luo | [Reefs at night](REEFS) |",
    )]);
}

#[test]
fn less_usual_ways_to_write_a_talk() {
    for (name, text) in [
        ("a.md", "## 2026\n### March\n- 17th: Ida Marn - Tides\n- 24th: Wen Luo - Reefs"),
        ("a.md", "- 17.03.2026 Ida Marn, Tides\n- 24.03.2026 Wen Luo, Reefs"),
        (
            "a.md",
            "- 17.03.2026 – Tides – a cargo de Ida Marn\n- 24.03.2026 – Reefs – presenta Wen Luo",
        ),
        ("a.md", "# 2025年度\n- 3月17日 担当：Ida Marn「Tides」\n- 3月24日 Wen Luo《Reefs》"),
        (
            "a.md",
            "## 1주차 (26.03.17) Tides\n- 발표: Ida Marn\n## 2주차 (26.03.24) Reefs\n- 발표: Wen Luo",
        ),
        ("a.txt", "SPRING 2026\n\n3/17    Ida Marn     Tides\n3/24    Wen Luo      Reefs"),
        (
            "a.org",
            "* <2026-03-17 Tue> Tides\nSpeaker: Ida Marn\n\
             * Reefs\nSCHEDULED: <2026-03-24 Tue>\n:PROPERTIES:\n:ID: 7\n:SPEAKER: Wen Luo\n:END:",
        ),
        (
            "a.js",
            "const talks = [{date: new Date(2026, 2, 17), speaker: {first: 'Ida', last: 'Marn'}, title: 'Tides'},\n\
             {date: '2026-03-24', speaker: 'Wen Luo', title: 'Reefs'},\n\
             {date: '2026-03-31', speaker: 'Odo Brell', title: 'Dunes', status: 'declined'}]",
        ),
        (
            "index.html",
            "<li>March 17, 2026: Ida Marn - Tides</li><li>March 24, 2026: Wen Luo - Reefs</li>\n\
             <li style='display: none'>March 31, 2026: Odo Brell - Dunes</li>",
        ),
    ] {
        assert_eq!(
            sessions(&club(&[(name, text)]).catalog()),
            ["2026-03-17|scheduled|Ida Marn|Tides", "2026-03-24|scheduled|Wen Luo|Reefs"],
            "{text}"
        );
    }
}

#[test]
fn dated_lines_in_a_hidden_element_get_a_note() {
    let page = |hidden: &str| {
        format!(
            "<li>March 17, 2026: Ida Marn - Tides</li><li>March 24, 2026: Wen Luo - Reefs</li>\n\
             <li class=d-none>{hidden}</li>"
        )
    };
    let dated = club(&[("index.html", &page("March 31, 2026: Odo Brell - Dunes"))]).run("build");
    dated.exits(0).says("index.html:2: this HTML element is hidden");
    let undated = club(&[("index.html", &page("Skip to the list"))]).run("build");
    assert!(!undated.stderr.contains("is hidden"));
}

#[test]
fn a_post_may_announce_its_meeting_in_a_sentence() {
    let post =
        |title: &str, text: &str| format!("---\ntitle: {title}\nauthor: Webmaster\n---\n{text}");
    let club = club(&[
        (
            "_posts/2026-03-10-a.md",
            &post("Tides", "On Tuesday 17 March, Ida Marn will present [this](TIDES)."),
        ),
        (
            "_posts/2026-03-18-b.md",
            &post("Reefs", "Next meeting is on March 24. Wen Luo will lead [it](REEFS)."),
        ),
    ]);
    assert_eq!(
        columns(&club.catalog()["sessions"], "start presenters"),
        ["2026-03-17|Ida Marn", "2026-03-24|Wen Luo"]
    );
}

#[test]
fn a_labelled_line_that_gives_no_field_stays_in_the_notes() {
    let club = club(&[(
        "README.md",
        "## 2026-03-17\nSpeaker: Ida Marn\nTitle: Tides\nTime: after the colloquium\nStatus: waiting for a room\n\n\
         Who: anyone with a laptop\n\nDiscussion:\n- Location: North Sea",
    )]);
    club.run("build").exits(0);
    assert_eq!(columns(&club.catalog()["sessions"], "presenters location"), ["Ida Marn|"]);
    for words in ["after the colloquium", "waiting for a room", "with a laptop", "North Sea"] {
        assert!(club.page("sessions/2026-03-17/").contains(words), "{words}");
    }
}

#[test]
fn restructured_text_has_headings_links_and_comments() {
    for heading in [
        "TITLE\n~~~~~~~~~~~~~~~~~~~~~~~~",
        "************************\nTITLE\n************************",
    ] {
        let entry = format!(
            "{heading}\n\n%B %-d %Y\n\nSpeaker: `NAME\n<https://lab.example/>`_\n\nBring a pen.\n\n.. ask hush\n   about hush\n"
        );
        let club = club(&[("talks.rst", &crate::corrections::listing("Talks\n=====\n", &entry))]);
        assert_eq!(crate::corrections::talks(&club), crate::corrections::true_talks(), "{heading}");
        club.run("build").exits(0);
        assert!(club.page("sessions/2019-03-05/").contains("Bring a pen"));
        assert_eq!(club.holding("public", "hush"), [""; 0]);
    }
}

#[test]
fn a_date_in_a_talks_file_name_does_not_cost_its_neighbour_the_day() {
    let day = "- date: 2019-03-05\n  seminars:\n  - {title: Tides, speaker: Ida Marn}\n  - {title: Reefs, speaker: Wen Luo, file: 2019-03-05-reefs.pdf}\n";
    let club = club(&[("talks.yml", day)]);
    assert_eq!(
        crate::corrections::talks(&club),
        ["2019-03-05|Ida Marn|Tides", "2019-03-05|Wen Luo|Reefs"]
    );
}
