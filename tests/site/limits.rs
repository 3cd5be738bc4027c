//! The bounds that `docs/limits.md` states, and inputs that are large for no reason.

use crate::club::{Club, article, calendar, columns};

fn club() -> Club {
    Club::new(&[("site.toml", ""), ("content/a.bib", &article("Tides", ""))])
}

#[test]
fn input_past_the_limits_is_refused_by_name() {
    let doubling: String =
        (0..40).map(|n| format!("@string{{a{} = a{n} # a{n}}}\n", n + 1)).collect();
    for (name, text) in [
        ("deep.json", r#"{"message":"#.repeat(100_000)),
        ("deep.bib", article(&format!("{}x{}", "{".repeat(100_000), "}".repeat(100_000)), "")),
        (
            "deep.xml",
            format!(
                "<feed xmlns:arxiv='http://arxiv.org/schemas/atom'><entry>{}",
                "<a>".repeat(100_000)
            ),
        ),
        ("deep.md", "<div>".repeat(100_000)),
        ("quotes.md", ">".repeat(100_000) + "x"),
        ("doubling.bib", format!("@string{{a0 = \"xx\"}}\n{doubling}@misc{{k, title = a40}}")),
        ("endless.ics", calendar(&["DTSTART:20260310T150000Z\nRRULE:FREQ=SECONDLY"])),
    ] {
        let club = club();
        club.write(&format!("content/{name}"), text);
        club.run("check").exits(1).says(name).says("Checked");
    }
    let club = club();
    club.write("content/huge.bib", "% ".repeat(1024));
    std::fs::File::options()
        .write(true)
        .open(club.path("content/huge.bib"))
        .unwrap()
        .set_len(300 << 20)
        .unwrap();
    club.run("check").exits(1).says("huge.bib: cannot read: it is larger than 256 MiB");
}

#[test]
fn a_text_or_a_table_past_its_limit_is_left_out_with_a_warning() {
    let item = "- 2026-03-03: Tides, led by Ida Marn\n";
    let wide = format!("2026-03-03,Ida{}Tides\n", ",".repeat(1000));
    for (name, text, limit) in [
        ("long.md", item.repeat(200_001), "200000 lines"),
        ("long.org", "* Tides\n".repeat(200_001), "200000 lines"),
        ("wide.md", "|".repeat(1_000_001), "1000000 cells"),
        (
            "long.csv",
            format!("Date,Who,Paper\n{}", "2026-03-03,Ida,Tides\n".repeat(200_000)),
            "200000 rows",
        ),
        (
            "wide.csv",
            format!("Date,Who,Paper\n{}", wide.repeat(5000)),
            "200000 rows or 5000000 cells",
        ),
    ] {
        let club = club();
        club.write(&format!("content/{name}"), text);
        club.run("check")
            .exits(1)
            .says(&format!("{name}: this file is left out: it has more than {limit}"))
            .says("0 sessions");
    }
}

#[test]
fn a_file_that_is_too_large_to_search_for_a_schedule_gets_a_note() {
    for (name, opening, size) in [
        ("talks.yml", "- date: 2026-03-03\n  speaker: Ida Marn\n  title: Tides\n", 4096),
        (
            "talks.toml",
            "[[talks]]\ndate = 2026-03-03\nspeaker = 'Ida Marn'\ntitle = 'Tides'\n",
            4096,
        ),
        ("talks.js", "talks = [{date: '2026-03-03', speaker: 'Ida Marn', title: 'Tides'}]", 4096),
        ("talks.html", "<h2>3 March 2026</h2><p>Speaker: Ida Marn<p>Title: Tides", 4096),
        ("talks.org", "* 2026-03-03\nSpeaker: Ida Marn\nTitle: Tides\n", 4096),
        ("talks.txt", "2026-03-03\nSpeaker: Ida Marn\nTitle: Tides\n", 256),
    ] {
        let club = club();
        club.write(&format!("content/{name}"), opening);
        club.run("check").exits(0).says("1 session");
        club.write(&format!("content/{name}"), opening.to_owned() + &" ".repeat(size << 10));
        let note =
            format!("{name}: no schedule is looked for in this file, which is over {size} KiB");
        club.run("check").exits(0).says(&note).says("0 sessions");
    }
}

#[test]
fn blank_rows_and_columns_count_for_nothing() {
    let blank_columns = ",".repeat(30);
    let blank_rows = format!("{blank_columns}\n").repeat(210_000);
    let sheet = format!(
        "Date,Who,Paper{blank_columns}\n{blank_rows}2026-03-03,Ida,Tides{blank_columns}\n2026-02-30,Wen\n"
    );
    let club = Club::new(&[("a.csv", &sheet)]);
    let done = club.run("export").says("a.csv:210003: `2026-02-30`");
    assert_eq!(columns(&done.json()["sessions"], "start presenters"), ["2026-03-03|Ida"]);
}

#[test]
fn a_crowd_of_like_titles_gives_a_few_hints_for_each() {
    let entries: String = (0..20)
        .map(|n| article("Tides of an inner sea", &format!("doi = {{10.5555/{n}}}")))
        .collect();
    let hints = Club::new(&[("a.bib", &entries)]).run("check --suggest").stdout;
    assert_eq!(hints.matches("same = [\"10.5555/").count(), 3 * 17 + 2 + 1);
}
