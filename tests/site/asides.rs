//! A private remark stays private wherever it stands in an entry, and however its line is wrapped.

use jiff::ToSpan;

use crate::club::{Club, columns};

/// Each has one of the [`SECRETS`].
const REMARKS: [&str; 15] = [
    "Absent: Odo Hush",
    "Attendees: Pia Sorn, Odo Hush",
    "Could not attend: Odo Hush",
    "Excused: Odo Hush (ill)",
    "Odo Hush was absent.",
    "Apologies from Odo Hush.",
    "Odo Hush is on sick leave",
    "Ida's grade: 57/91",
    "Ida got 57/91 for her talk.",
    "Admin notes: Hush owes the room fee",
    "Passcode: 731015",
    "The passcode has changed to 731015.",
    "The door code is 731015.",
    "Write to Hush@lab.example",
    "Phone: 202-555-0143",
];
const SECRETS: [&str; 4] = ["Hush", "57/91", "731015", "555-0143"];
const TITLE: &str = "Reefs under Warming Seas";
const TABLE: &str = "# Reading group\n\n| Date | Presenter | Title |\n|-|-|-|\n";

/// A file's name, its start, the form of an entry, and its end.
type Form = (&'static str, &'static str, &'static str, &'static str);

/// A README whose entries have this form.
const fn readme(entry: &'static str) -> Form {
    ("README.md", "# Reading group\n\n", entry, "")
}

const FORMS: [Form; 12] = [
    readme("## DATE\n\nREMARK\n\nTitle: TITLE\n\n"),
    readme("## DATE\n\nREMARK\n\n"),
    readme("## DATE\n\n- REMARK\n- TITLE (Wen Luo)\n\n"),
    readme("## DATE: TITLE (REMARK)\n\nSpeaker: Wen Luo\n\n"),
    readme("- DATE\n  - REMARK\n  - TITLE\n"),
    readme("- DATE - Wen Luo - TITLE - REMARK\n"),
    ("README.md", TABLE, "| DATE | Wen Luo | TITLE<br>REMARK |\n", ""),
    ("README.md", TABLE, "| DATE | Wen Luo (REMARK) | TITLE |\n", ""),
    ("schedule.csv", "Date,Presenter,Title\n", "DATE,Wen Luo,\"TITLE; REMARK\"\n", ""),
    ("_data/talks.yml", "", "- date: DATE\n  speaker: Wen Luo\n  description: \"REMARK\"\n", ""),
    ("index.html", "<h1>Seminar</h1>", "<div><h3>DATE</h3><p>TITLE</p><p>REMARK</p></div>\n", ""),
    (
        "talks.ics",
        "BEGIN:VCALENDAR\n",
        "BEGIN:VEVENT\nUID:DAY\nDTSTART:DAY\nSUMMARY:TITLE (REMARK)\nEND:VEVENT\n",
        "END:VCALENDAR\n",
    ),
];

/// Builds a site with an entry for each remark, and checks that it has every entry and no secret.
fn build((name, start, entry, end): Form, remarks: &[String]) -> Club {
    let mut text = start.to_owned();
    let mut date = jiff::civil::date(2024, 1, 2);
    for remark in remarks {
        text += &entry
            .replace("DATE", &date.to_string())
            .replace("DAY", &date.strftime("%Y%m%d").to_string())
            .replace("TITLE", TITLE)
            .replace("REMARK", remark);
        date += 7.days();
    }
    let club = Club::new(&[(name, &(text + end))]);
    let told = club.run("build --all-warnings").exits(0).stderr;
    for secret in SECRETS {
        assert!(!told.contains(secret), "{told}");
        assert_eq!(club.holding("public", secret), [""; 0], "{secret} in {entry}");
    }
    assert_eq!(columns(&club.catalog()["sessions"], "start").len(), remarks.len(), "{entry}");
    club
}

/// As an editor wraps it.
fn wrapped(text: &str, width: usize) -> String {
    let mut lines = vec![String::new()];
    for word in text.split(' ') {
        let last = lines.last_mut().unwrap();
        if last.is_empty() {
            *last += word;
        } else if last.len() + 1 + word.len() <= width {
            *last += &format!(" {word}");
        } else {
            lines.push(word.to_owned());
        }
    }
    lines.join("\n")
}

#[test]
fn a_private_remark_becomes_no_title_and_no_name() {
    // Most entries of a real listing have no private remark.
    let mut remarks = Vec::new();
    for remark in REMARKS {
        remarks.extend([remark, "A good talk", "A long talk"].map(str::to_owned));
    }
    for form in FORMS {
        let club = build(form, &remarks);
        // A remark that stands first is where these entries have their titles.
        if form.2.split("REMARK").next().unwrap().contains("TITLE") {
            for entry in remarks.iter().zip(columns(&club.catalog()["sessions"], "title")) {
                assert!(
                    entry.0.starts_with("A ") || entry.1.starts_with(TITLE),
                    "{entry:?} in {form:?}"
                );
            }
        }
    }
}

#[test]
fn a_private_remark_in_every_entry_is_no_pattern_of_titles_or_names() {
    for remark in [
        "Could not attend: NAME Hush",
        "Apologies from NAME Hush.",
        "Write to Hush.NAME@lab.example",
    ] {
        let remarks = ["Odo", "Pia", "Ana", "Tom"].map(|name| remark.replace("NAME", name));
        for form in FORMS {
            build(form, &remarks);
        }
    }
}

#[test]
fn a_private_remark_is_found_wherever_an_editor_breaks_its_line() {
    let words: Vec<&str> =
        "We talked about gauges, storms, tides, reefs, dunes, kelp, silt, ice, fog, salt, sand"
            .split(", ")
            .collect();
    for width in [72, 80] {
        let mut remarks = Vec::new();
        for remark in REMARKS {
            for count in 4..=words.len() {
                remarks.push(wrapped(&format!("{}. {remark}", words[..count].join(", ")), width));
            }
        }
        let entry = "## DATE\n\nSpeaker: Wen Luo\nTitle: TITLE\n\nREMARK\n\n";
        let club = build(readme(entry), &remarks);
        assert!(club.page("sessions/2024-01-02/").contains("We talked about gauges"));
    }
}

#[test]
fn names_below_a_private_label_go_with_it() {
    let entry = "- DATE\n  - Absent:\n    - REMARK\n  - TITLE\n";
    let names = ["Odo Hush", "Pia Hush", "Wen Hush"].map(str::to_owned);
    let club = build(readme(entry), &names);
    assert_eq!(columns(&club.catalog()["sessions"], "title"), [TITLE; 3]);
}

#[test]
fn a_password_beside_a_link_takes_no_titles_place() {
    let entry = "## DATE\n\n[Recording](https://video.example/DAY) REMARK\n\nTITLE\n\n";
    let passwords = ["pw: Hush&7a", "pw: Hush&8b", "pw: Hush&9c"].map(str::to_owned);
    let club = build(readme(entry), &passwords);
    assert_eq!(columns(&club.catalog()["sessions"], "title"), [TITLE; 3]);
}

#[test]
fn a_title_about_grades_or_attendance_keeps_its_words() {
    let titles = [
        "Grades: a history",
        "Sleep and Grades: a study of first-year students",
        "School Attendance: Evidence from Coastal Towns",
        "Fever was absent in most cases",
    ];
    let mut table = TABLE.to_owned();
    for (day, title) in titles.iter().enumerate() {
        table += &format!("| 2026-03-1{day} | Wen Luo | {title} |\n");
    }
    assert_eq!(
        columns(&Club::new(&[("README.md", &table)]).catalog()["sessions"], "title"),
        titles
    );
}

#[test]
fn a_wrapped_list_reads_as_the_same_list_unwrapped() {
    let items = [
        "- 2026-03-03: Ida Marn, \"What the Gauges of the Northern Coast Tell Us About Winter Storms\"",
        "- 2026-03-10: Wen Luo, \"Reefs under Warming Seas: Forty Years of Surveys in Three Oceans\"",
        "- 2026-03-17: Ana Reyes, \"Dunes That Move in Winter, and Why Their Neighbours Stay in Place\"",
    ];
    let read = |items: &[String]| {
        let club =
            Club::new(&[("README.md", &format!("# Reading group\n\n{}\n", items.join("\n")))]);
        columns(&club.catalog()["sessions"], "title presenters")
    };
    let expected = read(&items.map(str::to_owned));
    assert!(expected[1].contains("in Three Oceans") && expected[1].contains("Wen Luo"));
    for width in 60..=84 {
        assert_eq!(
            read(&items.map(|item| wrapped(item, width).replace('\n', "\n  "))),
            expected,
            "{width}"
        );
    }
}

#[test]
fn a_label_of_absence_may_say_a_little_more() {
    let labels = [
        "Absent, ill",
        "Absent with apologies",
        "Apologies received",
        "Ill",
        "Not attending",
        "Attendees and guests",
    ];
    build(
        readme("## DATE\n\nTitle: TITLE\n\nREMARK\n\n"),
        &labels.map(|label| format!("{label}: Odo Hush")),
    );
}

#[test]
fn an_element_that_a_browser_hides_is_not_published_whatever_its_tag() {
    let in_lines = [
        "<small hidden>Hush</small>",
        "<span style='DISPLAY: none'>Hush</span>",
        "<code hidden>Hush</code>",
        "<a hidden href='https://sea.example/Hush'>slides</a>",
    ];
    let blocks = [
        "<ul hidden>\n<li>2026-02-24: Hush (Ida Marn)</li>\n</ul>",
        "<h3 hidden>Hush</h3>",
        "<details hidden>\n\nHush\n\n</details>",
        "<template>\n\n- 2026-02-24: Hush (Wen Luo)\n\n</template>",
    ];
    for (file, entry) in [
        ("README.md", "- %Y-%m-%d: TITLE HIDDEN (NAME)"),
        ("index.html", "<li>%Y-%m-%d: TITLE HIDDEN (NAME)</li>"),
        ("index.html", "<table><tr><td>%Y-%m-%d<td>NAME<td>TITLE HIDDEN</table>"),
    ] {
        let entries = crate::doubts::weeks(&entry.replace("HIDDEN", &in_lines.concat()));
        let entries = entries.join("\n").replace("</table>\n<table>", "\n");
        let text = format!("<h1>Seminar</h1>\n\n{entries}\n\n{}", blocks.join("\n\n"));
        let club = Club::new(&[(file, &text)]);
        club.run("build").exits(0);
        assert_eq!(club.holding("public", "Hush"), [""; 0], "{entry}");
        assert_eq!(columns(&club.catalog()["sessions"], "title"), crate::doubts::weeks("TITLE"));
    }
}

#[test]
fn hidden_parts_of_a_table_or_of_a_value_in_a_data_file_are_not_published() {
    let rows = "<tr><td>%Y-%m-%d<td>NAME<td>TITLE<div hidden>Hush</div><script>Hush</script><td hidden>Hush";
    let hidden_row = "<tr><td>2019-06-04<td>Ida Marn<td>Hush</tr>";
    let table = format!(
        "<table><tr><th>Date<th>Speaker<th>Title<th hidden>Notes</tr>\
        <tbody hidden>{hidden_row}</tbody><template>{hidden_row}</template>{}</table>",
        crate::doubts::weeks(rows).concat()
    );
    let data = "- date: %Y-%m-%d\n  speaker: NAME\n  title: TITLE <!-- Hush -->\n  notes: Tea. <span hidden>Hush</span>\n";
    for file in [("index.html", &table[..]), ("talks.yml", &crate::doubts::weeks(data).concat())] {
        let club = Club::new(&[file]);
        club.run("build").exits(0);
        assert_eq!(club.holding("public", "Hush"), [""; 0], "{}", file.0);
        assert_eq!(columns(&club.catalog()["sessions"], "title"), crate::doubts::weeks("TITLE"));
    }
}

#[test]
fn html_that_a_browser_hides_is_withheld_in_every_kind_of_file() {
    let repeated = |form: &str| crate::doubts::weeks(form).concat();
    let cards =
        "<h3>%Y-%m-%d</h3><p>Speaker: NAME<p>Title: TITLE<div class='note hidden'>Hush</div>";
    let items = "<li>%Y-%m-%d: TITLE (NAME)<li hidden>2019-06-04: Hush (Ida Marn)";
    let minutes =
        "## %Y-%m-%d\n\nSpeaker: NAME\n\nTitle: TITLE\n\n<p class=\"small d-none\">Hush</p>\n\n";
    let rows = "%Y-%m-%d,NAME,TITLE <!-- Hush -->,Tea. <span hidden>Hush</span>\n";
    let event = "BEGIN:VEVENT\nUID:%Y%m%d\nDTSTART:%Y%m%dT160000Z\nSUMMARY:TITLE\n\
        DESCRIPTION:<p>Tea.</p><span style=\"display:none\">Hush</span>\nEND:VEVENT\n";
    for (name, text) in [
        ("index.html", format!("<h1>Talks</h1>{}", repeated(cards))),
        ("index.html", format!("<h1>Talks</h1><ul>{}</ul>", repeated(items))),
        ("README.md", format!("# Talks\n\n{}", repeated(minutes))),
        ("talks.csv", format!("Date,Speaker,Title,Notes\n{}", repeated(rows))),
        ("talks.ics", format!("BEGIN:VCALENDAR\n{}END:VCALENDAR\n", repeated(event))),
        ("talks.rst", repeated("- %Y-%m-%d: TITLE (NAME)\n\n  .. todo:: Hush\n\n")),
    ] {
        let club = Club::new(&[(name, &text)]);
        club.run("build").exits(0);
        assert_eq!(club.holding("public", "Hush"), [""; 0], "{text}");
        let titles = columns(&club.catalog()["sessions"], "title");
        assert_eq!(titles, crate::doubts::weeks("TITLE"), "{text}");
    }
}

#[test]
fn an_event_that_is_marked_in_its_title_or_by_apple_stays_out() {
    let event = |day: u8, rest: &str| {
        format!(
            "BEGIN:VEVENT\nUID:{day}\nDTSTART:201903{day}T160000Z\nSUMMARY:{rest}\nEND:VEVENT\n"
        )
    };
    for private in ["[Private] Hush", "DRAFT: Hush", "Hush\nX-CALENDARSERVER-ACCESS:PRIVATE"] {
        let events = event(12, "Tides\nDESCRIPTION:<!-- Hush -->Tea.") + &event(19, private);
        let club =
            Club::new(&[("talks.ics", &format!("BEGIN:VCALENDAR\n{events}END:VCALENDAR\n"))]);
        club.run("build").exits(0);
        assert_eq!(club.holding("public", "Hush"), [""; 0], "{private}");
        assert_eq!(columns(&club.catalog()["sessions"], "title"), ["Tides"]);
    }
}

#[test]
fn a_no_under_a_label_for_publishing_hides_its_row() {
    for (label, yes, no) in
        [("OK to publish", "yes", "no"), ("Sichtbar", "ja", "nein"), ("是否公开", "是", "否")]
    {
        let table = format!("Date,Title,{label}\n2019-03-12,Tides,{yes}\n2019-03-19,Hush,{no}\n");
        let catalog = Club::new(&[("talks.csv", &table)]).catalog();
        assert_eq!(columns(&catalog["sessions"], "title"), ["Tides"], "{label}");
    }
}
