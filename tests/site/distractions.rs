//! Entries have more than a date, a title and a presenter. What else they have must change none of those.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::club::{Club, columns};
use crate::corrections::{listing, talks, true_talks};
use crate::doubts::weeks;
use crate::patterns::{assert_all_read_back, in_readme};

/// Labels with their values. Some look like a term, a date or a title.
const OTHER_FIELDS: [(&str, &str); 7] = [
    ("Year", "195COUNT"),
    ("Published", "COUNT March 2011"),
    ("Pages", "COUNT-9"),
    ("Chapter", "COUNT.2"),
    ("Level", "COUNT/9"),
    ("Authors", "Fay Lund, Gus Imre"),
    ("Link", "LINK"),
];

/// A file's name, what opens an entry, a field with LABEL and VALUE, what parts two fields, and what ends an entry.
const LAYOUTS: [[&str; 5]; 8] = [
    ["README.md", "- ", "LABEL: VALUE", " <br>\n  ", "\n"],
    ["README.md", "- ", "**LABEL:** VALUE", "\n  - ", ""],
    ["README.md", "", "**LABEL:** VALUE", "\n\n", "\n\n---\n"],
    ["README.md", "### Meeting COUNT\n\n", "* LABEL: VALUE", "\n", "\n"],
    ["README.md", "### Meeting COUNT\n\n", "#### LABEL\n\nVALUE", "\n\n", "\n"],
    ["index.html", "<p>", "<b>LABEL:</b> VALUE", "<br>", "</p>"],
    ["index.html", "<dl>", "<dt>LABEL</dt><dd>VALUE</dd>", "", "</dl>"],
    [
        "index.html",
        "<div>",
        "<div><div class=a>LABEL:</div><div class=b>VALUE</div></div>",
        "",
        "</div>",
    ],
];

fn labelled_entry() -> impl Strategy<Value = (&'static str, String)> {
    let fields = subsequence(OTHER_FIELDS.to_vec(), 1..=3).prop_flat_map(|mut fields| {
        fields.extend([("Date", "%-d %B %Y"), ("Paper", "TITLE"), ("Presenter", "NAME")]);
        Just(fields).prop_shuffle()
    });
    (select(LAYOUTS.to_vec()), fields).prop_map(|([file, opening, field, between, end], fields)| {
        let mut lines = Vec::new();
        for (label, value) in fields {
            lines.push(field.replace("LABEL", label).replace("VALUE", value));
        }
        (file, format!("{opening}{}{end}", lines.join(between)))
    })
}

#[test]
fn labelled_fields_may_stand_in_any_order_among_others() {
    let mut runner = TestRunner::new(Config { rng_seed: RngSeed::Fixed(7), ..Config::default() });
    let entries: Vec<_> =
        (0..24).map(|_| labelled_entry().new_tree(&mut runner).unwrap().current()).collect();
    let templates: Vec<_> = entries
        .iter()
        .map(|(file, entry)| (*file, "<h1>Journal club</h1>\n\n", entry.as_str()))
        .collect();
    assert_all_read_back(&templates);
}

#[test]
fn other_lines_of_a_card_are_no_title_and_no_presenter() {
    assert_all_read_back(&in_readme(&[
        "NAME\n\n**TITLE**\n\n%-d %B %Y\n\n---\n",
        "### Paper COUNT - TITLE\n#### Date - %-d %B %Y\n#### Presenter - NAME\n",
        "### TITLE\nNAME\n\n%-d %B %Y\n\nHost: Gil Vorn\n",
        "### %b %-d: TITLE (NAME)\n[Notes](https://sea.example/COUNT) by Gil Vorn\n",
        "%-d %B %Y\n\nNAME\n\n**TITLE**\n\nSea Letters 12, 100 (2010)\n\nJoint work with Gil Vorn.\n\n---\n",
        "**TITLE**\n\n---\n\nDate: %-d %B %Y\n\nSpeaker: NAME\n",
        "## Seminar: %-d %B %Y\nPaper: TITLE\n\nDate: 201COUNT-05-11\n\nSpeaker: NAME\n",
        "- [TITLE](LINK), pp. 1-11 (NAME, %b %-d)",
    ]));
    assert_all_read_back(&[
        (
            "index.html",
            "<h1>Seminar</h1><ul>",
            "<li>Topic: TITLE<br>Speaker: NAME<br>Date: %F</li>",
        ),
        (
            "index.html",
            "<h1>Seminar 2023</h1><table>",
            "<tr><td>%B %-d<td>Seminar #COUNT<br>NAME<br><i>TITLE</i>",
        ),
        (
            "README.md",
            "# 2023\n|Paper date|When|Speaker|Title|\n|-|-|-|-|\n",
            "|March 201COUNT|%b %-d|NAME|TITLE|",
        ),
        (
            "README.md",
            "# 2023\n|Year|Date|Speaker|Title|\n|-|-|-|-|\n",
            "|201COUNT|%b %-d|NAME|TITLE|",
        ),
    ]);
}

#[test]
fn an_entry_starts_with_its_box_though_only_some_have_a_line_on_top() {
    for (file, entry, extra) in [
        (
            "index.html",
            "<article>EXTRA<h4>NAME</h4><h3>TITLE</h3><h5>%F</h5></article>",
            "<p>Invited talk</p>",
        ),
        ("README.md", "- EXTRA*TITLE*  \n  NAME  \n  %F", "![](a.jpg)  \n  "),
    ] {
        let mut text = "<h1>Sea seminar</h1>\n\n".to_owned();
        for (at, entry) in weeks(entry).iter().enumerate() {
            text += &(entry.replace("EXTRA", if at % 3 == 1 { "" } else { extra }) + "\n");
        }
        assert_eq!(talks(&Club::new(&[(file, &text)])), true_talks(), "{entry}");
    }
}

/// A site with a post for each week, which has this text.
fn posts(text: &str) -> Club {
    let club = Club::new(&[]);
    let post = format!("---\ntitle: TITLE\nspeaker: NAME\n---\n{text}\n");
    for (name, text) in weeks("_posts/%F-talk.md").iter().zip(weeks(&post)) {
        club.write(name, text);
    }
    club
}

/// The title and the identifiers of each paper of the first session.
fn first_papers(club: &Club) -> Vec<String> {
    let catalog = club.catalog();
    let mut papers = catalog["papers"].clone();
    let own = catalog["sessions"][0]["papers"].as_array().unwrap();
    papers.as_array_mut().unwrap().retain(|paper| own.contains(&paper["url"]));
    columns(&papers, "title doi arxiv pmid")
}

#[test]
fn a_paper_that_is_cited_in_passing_is_not_the_one_that_was_read() {
    const OWN: &str = "[Paper](https://arxiv.org/abs/2101.00%j)";
    for passing in [
        "See also: [Dunes at noon](https://arxiv.org/abs/1611.00001)",
        "For background, see [Lund 2016](https://arxiv.org/abs/1611.00001).",
        "We doubted it.\n\n**Last layer:** the same as in [Lund et al., 2016](https://arxiv.org/abs/1611.00001).",
    ] {
        let with_own = first_papers(&posts(&format!("{OWN}\n\n{passing}")));
        assert_eq!(with_own, ["Tides of an inner sea||2101.00064|"], "{passing}");
        assert_eq!(first_papers(&posts(passing)), [""; 0], "{passing}");
    }
}

#[test]
fn the_versions_of_one_paper_are_one_paper() {
    const CITED: &str = "Lund FA, Imre GC, et al. TITLE. _Sea Care Med_ **2017**;45;22-31. https://doi.org/10.5555/a%j";
    let pubmed = format!("{CITED}\n\nLinks: [PubMed](https://pubmed.ncbi.nlm.nih.gov/99000%j/)");
    for (text, ids) in [
        (
            "[journal](https://doi.org/10.5555/a%j), [preprint](https://arxiv.org/abs/2101.00%j)",
            "2101.00064|",
        ),
        (&pubmed, "|99000064"),
        (&format!("> {CITED}"), "|"),
        (&format!("__NAME__ reviewing {CITED}"), "|"),
    ] {
        assert_eq!(
            first_papers(&posts(text)),
            [format!("Tides of an inner sea|10.5555/a064|{ids}")],
            "{text}"
        );
    }
    let two = "[Paper 1](https://doi.org/10.5555/a%j), [Paper 2](https://arxiv.org/abs/2101.00%j)";
    assert_eq!(first_papers(&posts(two)).len(), 2);
}

#[test]
fn slides_are_no_paper() {
    let club = posts("Os slides estão disponíveis [aqui](https://sea.example/%j.pdf).");
    assert_eq!(first_papers(&club), [""; 0]);
    let table = listing("Date,Presenter,Title,Paper", "%F,NAME,TITLE,decks/%j.pptx");
    let club = Club::new(&[("talks.csv", &table), ("decks/064.pptx", "x")]);
    assert_eq!(first_papers(&club), [""; 0]);
    club.run("build").exits(0);
    assert!(club.page("sessions/2019-03-05/").contains("064.pptx"));
}

#[test]
fn a_short_citation_on_a_link_leaves_the_title_to_the_words_beside_it() {
    let text = listing(
        "# Club",
        "- %F [Lund, Imre, and Vorn. 2018.](https://doi.org/10.5555/a%j) TITLE. Presenter: NAME",
    );
    assert_eq!(talks(&Club::new(&[("README.md", &text)])), true_talks());
}

#[test]
fn nicknames_and_degrees_are_no_affiliations() {
    for (typed, shown) in [
        ("Wen (Wendy) Luo (Sea Institute)", "Sea Institute"),
        ("Wen Luo, PhD", ""),
        ("Wen Luo (TBD)", ""),
    ] {
        let club =
            Club::new(&[("a.csv", &format!("Date,Speaker,Title\n2019-03-05,\"{typed}\",Tides"))]);
        assert_eq!(
            columns(&club.catalog()["sessions"], "presenters affiliations"),
            [format!("Wen Luo|{shown}")]
        );
    }
    let club = Club::new(&[
        ("a.csv", "Date,Speaker,Title\n2019-03-05,Wen Luo (SI),Tides"),
        ("talks.yml", "- {date: 2019-03-05, speaker: Wen Luo (Sea Institute), title: Tides}"),
    ]);
    assert_eq!(columns(&club.catalog()["sessions"], "affiliations"), ["Sea Institute"]);
}

#[test]
fn a_labs_own_papers_are_not_what_it_reads() {
    let items = weeks("- [TITLE](https://arxiv.org/abs/2101.00%j)").join("\n");
    let table = listing("| Title | DOI |\n|-|-|", "| TITLE | 10.5555/a%j |");
    for (file, text, count) in [
        ("README.md", format!("# Sea lab\n## Publications\n### 2021\n{items}"), 0),
        ("publications.md", table.clone(), 0),
        ("research.md", items.clone(), 0),
        ("team/backlog.md", format!("## Publications to discuss\n{table}"), 6),
        ("README.md", format!("# Publications and more\n## To read\n### 2021\n{items}"), 6),
        ("content/research.md", items, 6),
        ("queue.md", table, 6),
    ] {
        let export = Club::new(&[(file, &text)]).run("export");
        assert_eq!(export.json()["papers"].as_array().unwrap().len(), count, "{file}: {text}");
        assert_eq!(export.stderr.contains("a lab's own publications"), count == 0, "{file}");
    }
}

#[test]
fn a_row_of_another_table_is_no_header_of_suggestions() {
    let text = "# Sea club\n\n| folder | purpose |\n|-|-|\n| [reading](reading/) | links to papers |\n| scripts | our tools |\n";
    assert_eq!(columns(&Club::new(&[("README.md", text)]).catalog()["papers"], "title"), [""; 0]);
}

#[test]
fn a_title_that_chains_its_papers_is_short_however_they_are_spelt() {
    let rows = listing(
        "Date,Presenter,Title,DOI",
        "2019-03-05,Ida Marn,TITLE of the northern shore.,10.5555/a%j",
    );
    let bib =
        crate::club::article("Tides of an Inner Sea of the Northern Shore", "doi = {10.5555/a064}");
    let catalog = Club::new(&[("talks.csv", &rows), ("a.bib", &bib)]).catalog();
    assert_eq!(
        columns(&catalog["sessions"], "title"),
        ["Tides of an Inner Sea of the Northern Shore (+5)"]
    );
}

#[test]
fn each_talk_of_one_day_keeps_its_title_and_its_presenter() {
    for (head, talk) in [
        ("- %F\n", "  - TITLE (NAME)\n"),
        ("**%F**\n\n", "1. *TITLE*, presented by NAME\n"),
        ("## %F\n\n", "- 14:00: NAME, \"TITLE\"\n"),
    ] {
        let (days, entries) = (weeks(head), weeks(talk));
        let mut text = "# Sea seminar\n\n".to_owned();
        for (day, pair) in days.iter().zip(entries.chunks(2)) {
            text += &format!("{day}{}\n", pair.concat());
        }
        let catalog = Club::new(&[("README.md", &text)]).catalog();
        assert_eq!(
            columns(&catalog["sessions"], "presenters title"),
            weeks("NAME|TITLE"),
            "{talk}"
        );
    }
}

#[test]
fn a_papers_file_stays_private_though_a_word_near_it_is_slides() {
    for (file, entry) in [
        ("talks.csv", "%F,NAME,TITLE,pdfs/whole-slide-images.pdf"),
        ("README.md", "## %F: TITLE\n[Download](pdfs/whole-slide-images.pdf) (slides to follow)\n"),
        (
            "README.md",
            "## %F: TITLE\nNo slides, but you can get it [here](pdfs/whole-slide-images.pdf).\n",
        ),
    ] {
        let name =
            if file == "talks.csv" { "pdfs/whole-slide-images.pdf" } else { "pdfs/lund.pdf" };
        let head = if file == "talks.csv" { "Date,Presenter,Title,PDF" } else { "# Journal club" };
        let text = listing(head, &entry.replace("pdfs/whole-slide-images.pdf", name));
        let club = Club::new(&[(file, &text), (name, "%PDF hush")]);
        club.run("build").exits(0);
        assert_eq!(club.holding("public", "hush"), [""; 0], "{entry}");
    }
}

#[test]
fn the_only_paper_is_kept_however_it_is_introduced() {
    for text in [
        "We doubted it.\n\nThis is joint work, and is available at https://arxiv.org/abs/2101.00%j",
        "See [TITLE](https://arxiv.org/abs/2101.00%j)",
    ] {
        assert_eq!(first_papers(&posts(text)), ["Tides of an inner sea||2101.00064|"], "{text}");
    }
    let quoted = "> Lund, F., and Imre, G. (2019) showed that waves break early. We extend this.";
    assert_eq!(first_papers(&posts(quoted)), [""; 0]);
}

#[test]
fn a_posts_other_keys_change_neither_its_day_nor_its_presenter() {
    for keys in [
        "author: NAME\npaper_authors: Fay Lund, Gus Imre\n---\n",
        "host: Gil Vorn\n---\nSpeaker: NAME\n",
        "speaker: NAME\ndate: %F 08:43:59\n---\n",
    ] {
        let club = Club::new(&[("_config.yml", "title: Sea journal club")]);
        let post = format!("---\ntitle: TITLE\n{keys}");
        for (name, text) in weeks("_posts/%F-talk.md").iter().zip(weeks(&post)) {
            club.write(name, text);
        }
        assert_eq!(talks(&club), true_talks(), "{keys}");
    }
}

#[test]
fn who_came_is_withheld_to_the_last_name() {
    for (file, lines) in [
        ("README.md", "Attendees: Hush Vorn,\nHush Imre,\nHush Lund"),
        ("README.md", "Attendees\tHush Vorn, Hush Imre"),
        ("README.md", "| Present | Absent |\n|-|-|\n| Hush Vorn | Hush Imre |"),
        ("index.html", "<dl><dt>Attendees</dt><dd>Hush Vorn</dd><dd>Hush Imre</dd></dl>"),
        ("index.html", "<p class=attendees>Hush Vorn, Hush Imre</p>"),
    ] {
        let top = "<h2>%F</h2>\n\n<p>Speaker: NAME</p>\n\n<p>Title: TITLE</p>";
        let top = if file == "index.html" { top } else { "## %F\n\nSpeaker: NAME\n\nTitle: TITLE" };
        let club =
            Club::new(&[(file, &listing("", &format!("{top}\n\n{lines}\n\nWe doubted it.\n")))]);
        club.run("build").exits(0);
        assert_eq!(club.holding("public", "Hush"), [""; 0], "{lines}");
        assert_eq!(talks(&club), true_talks(), "{lines}");
        assert!(club.page("sessions/2019-03-05/").contains("We doubted it."), "{lines}");
    }
}

#[test]
fn naming_a_paper_that_was_read_keeps_its_details() {
    let club = posts(
        "Lund, F., & Imre, G. (2018). TITLE. Sea Letters, 3(2), 1-9. https://doi.org/10.5555/a%j",
    );
    club.run_with(&["correct", "--date", "2019-03-05", "--paper", "Tides of an inner sea"])
        .exits(0);
    assert_eq!(first_papers(&club), ["Tides of an inner sea|10.5555/a064||"]);
}

#[test]
fn the_day_on_which_a_post_goes_public_is_not_that_of_its_meeting() {
    let club = Club::new(&[("_config.yml", "title: Sea journal club")]);
    for (at, post) in weeks("title: TITLE\nspeaker: NAME\ndate: %F").iter().enumerate() {
        let monday = jiff::civil::date(2019, 3, 4) + jiff::Span::new().weeks(at as i64);
        club.write(
            &format!("_talks/talk{at}.md"),
            format!("---\n{post}\npublishDate: {monday}\n---\n"),
        );
    }
    assert_eq!(talks(&club), true_talks());
}

#[test]
fn a_passcode_is_withheld_however_its_label_is_set_off() {
    for (file, lines) in [
        ("index.html", "<p><span>Passcode</span><span>481516</span></p>"),
        ("index.html", "<p><span>Attendees</span> <span>Hush 481516, Hush Imre</span></p>"),
        ("index.html", "<p class=passcode>481516</p>"),
        ("README.md", "🔑 481516"),
        ("README.md", "- Password\n  - 481516"),
    ] {
        let top = "<h2>%F</h2>\n\n<p><span>Speaker</span><span>NAME</span></p><p>Title: TITLE</p>";
        let top = if file == "index.html" { top } else { "## %F\n\nSpeaker: NAME\n\nTitle: TITLE" };
        let club = Club::new(&[(file, &listing("", &format!("{top}\n\n{lines}\n")))]);
        club.run("build").exits(0);
        assert_eq!(club.holding("public", "481516"), [""; 0], "{lines}");
        assert_eq!(talks(&club), true_talks(), "{lines}");
    }
}

#[test]
fn an_hour_in_a_card_is_no_title() {
    let card = "<div class=card>\n<div class=day>\n%-d %B %Y\n</div>\n<div class=hour>\n13:00 UTC\n</div>\n\
        <div class=speaker>\nNAME\n</div>\n</div>\n";
    let club = Club::new(&[("README.md", &listing("# Seminar\n", card))]);
    assert_eq!(talks(&club), weeks("%FT13:00:00Z|NAME|"));
}

#[test]
fn a_line_between_headings_may_name_the_term() {
    let term = |name: &str| listing(name, "### %b %-d\n\nTITLE (NAME)\n");
    let page =
        format!("# Seminar\n\n{}\n{}", term("Spring '21\n"), term("Schedule for Spring 2019\n"));
    let club = Club::new(&[("README.md", &page)]);
    assert_eq!(talks(&club), [true_talks(), weeks("2021-%m-%d|NAME|TITLE")].concat());
}

#[test]
fn a_year_that_changes_each_week_is_that_of_the_paper() {
    let entry = "- date: %b %-d\n  title: TITLE\n  presenter: NAME\n  year: 19%d";
    let club = Club::new(&[("spring-2019.yml", &listing("", entry))]);
    assert_eq!(talks(&club), true_talks());
}

#[test]
fn the_end_of_a_meeting_is_never_its_start() {
    for keys in [
        "%F\n  time: 15:00\n  endTime: 16:00",
        "%F\n  end_time: 16:00\n  start_time: 15:00",
        "%F\n  end: 4:00pm\n  start: 3:00",
        "%F 15:00\n  end_time: 16:00",
    ] {
        let entries = listing("", &format!("- speaker: NAME\n  title: TITLE\n  date: {keys}"));
        let catalog = Club::new(&[("talks.yml", &entries)]).catalog();
        let expected = weeks("%FT15:00:00|%FT16:00:00");
        assert_eq!(columns(&catalog["sessions"], "start end"), expected, "{keys}");
    }
    for (headers, cells, expected) in [
        ("End | Start", "16:00 | 15:00", "%FT15:00:00|%FT16:00:00"),
        ("Time from | Time to", "15:00 | 16:00", "%FT15:00:00|%FT16:00:00"),
        ("Zeit von/bis", "15:00-16:00", "%FT15:00:00|%FT16:00:00"),
        ("Time | End", "15:00 | 2019-12-01", "%FT15:00:00|"),
        ("Time | Time zone", "15:00 | UTC", "%FT15:00:00Z|"),
        ("Time (UTC) | Time (CET)", "14:00 | 15:00", "%FT14:00:00Z|"),
    ] {
        let head = format!(
            "| Date | Speaker | {headers} |\n|-|-|-|{}",
            "-|".repeat(headers.matches('|').count())
        );
        let table = listing(&head, &format!("| %F | NAME | {cells} |"));
        let catalog = Club::new(&[("README.md", &table)]).catalog();
        assert_eq!(columns(&catalog["sessions"], "start end"), weeks(expected), "{headers}");
    }
}

#[test]
fn a_number_or_a_date_is_no_part_of_a_title_or_a_name() {
    let entry = "- date: %F\n  title: TITLE\n  topic: 2\n  speaker: NAME · %-d %B %Y";
    assert_eq!(talks(&Club::new(&[("talks.yml", &listing("", entry))])), true_talks());
}

#[test]
fn a_papers_own_pdf_is_not_published_among_other_files() {
    let entry = "- date: %F\n  speaker: NAME\n  title: TITLE\n  files:\n    - {label: Paper, path: a.pdf}\n    \
        - {label: Handout, path: b.pdf}";
    let files =
        [("talks.yml", &*listing("", entry)), ("a.pdf", "%PDF hush"), ("b.pdf", "%PDF sand")];
    let club = Club::new(&files);
    club.run("build").exits(0);
    assert_eq!(club.holding("public", "%PDF"), ["files/b.pdf"]);
    club.write("site.toml", "[publish]\npdfs = true\n");
    club.run("build").exits(0);
    assert_eq!(club.holding("public", "%PDF").len(), 2);
}

#[test]
fn an_export_with_days_and_names_is_no_rota() {
    for (head, row) in [
        ("Question,Asker Name,Answer,Question Time", "Why?,Hush NAME,Live,%F 10:00"),
        ("Date,Who,Instrument,Hours", "%F,Hush NAME,Confocal,3"),
    ] {
        let club = Club::new(&[("export.csv", &listing(head, row))]);
        club.run("build").says("they may be private");
        assert_eq!(club.holding("public", "Hush"), [""; 0], "{head}");
        assert_eq!(club.catalog()["sure"], false);
    }
    let rota = Club::new(&[("rota.csv", &listing("Date,Who,Snacks", "%F,NAME,Figs"))]);
    assert_eq!(talks(&rota), weeks("%F|NAME|"));
}

#[test]
fn a_word_before_a_struck_title_calls_its_talk_off() {
    let table = "| Date | Title | Speaker |\n|-|-|-|\n| 2019-03-05 | Cancelled ~~Tides~~ | Ida Marn |\n\
        | 2019-03-12 | Skipped, due to the storm | |\n| 2019-03-19 | Skipping stones | Wen Luo |\n\
        | 2019-03-26 | :x::o::x: | Odo Brell |\n";
    assert_eq!(
        columns(&Club::new(&[("README.md", table)]).catalog()["sessions"], "status title"),
        [
            "cancelled|Tides",
            "break|Skipped, due to the storm",
            "scheduled|Skipping stones",
            "scheduled|"
        ]
    );
}

#[test]
fn a_dated_notice_between_the_talks_takes_none_of_them() {
    let mut entries = weeks(
        "<h4>TITLE</h4><p>NAME (Sea University)\n%B %-d %Y, (9:00 UTC)</p><p>We study the sea.</p>",
    );
    for (at, day) in [(4, "March 28"), (2, "March 14"), (1, "March 7")] {
        entries.insert(at, format!("<h4>There will be no seminar on {day} 2019.</h4>"));
    }
    let club = Club::new(&[("index.html", &format!("<h1>Seminar</h1>{}", entries.join("\n")))]);
    let mut held = talks(&club);
    held.retain(|talk| !talk.contains("no seminar"));
    assert_eq!(held, weeks("%Y-%m-%dT09:00:00Z|NAME|TITLE"));
}

#[test]
fn a_tag_that_each_entry_leaves_open_costs_the_first_nothing() {
    let entry =
        "<dl><dt><b>%-d %B %Y</b></dt><dd><p><i>TITLE</i> - NAME</p><p>We study the sea.</p></dd>";
    let club = Club::new(&[("index.html", &listing("<h1>Seminar</h1><h4>Schedule</h4>", entry))]);
    assert_eq!(talks(&club), true_talks());
}

#[test]
fn a_link_that_says_where_its_file_is_kept_is_no_title() {
    for label in ["pdf@sealib", "paper (sealib)"] {
        let entry = format!(
            "## %Y-%m-%d\nSpeaker: NAME\n\nTitle: TITLE\n\nPaper: [{label}](https://sea.example/%j.pdf)\n"
        );
        let club = Club::new(&[("README.md", &listing("# Talks", &entry))]);
        assert_eq!(talks(&club), true_talks(), "{label}");
        let papers = columns(&club.catalog()["papers"], "title");
        assert!(papers.len() == 6 && !papers.concat().contains("sealib"), "{papers:?}");
    }
}
