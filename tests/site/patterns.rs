//! One history, written by many templates, reads back the same. Changing a name changes nothing else.

use jiff::civil::{Date, date};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::club::{Club, columns};
use crate::doubts::{TALKS, weeks};
use crate::shapes::sessions;

const GIVEN: [&str; 8] = ["Ida", "Wen", "Odo", "Xiaoming", "Gregory", "Zoë", "Tam", "Ngozi"];
const FAMILY: [&str; 8] = ["Marn", "Luo", "van Brell", "Dorning", "Velk", "O'Hask", "Sorn", "Kalm"];
const TITLES: [&str; 12] = [
    "Tides of an Inner Sea",
    "Reefs at Night",
    "Dunes That Move",
    "Kelp in the Dark",
    "Salt Marshes in Winter",
    "Waves on a Shelf",
    "Mud of a Tidal Creek",
    "Spin Glasses",
    "Ant Colonies",
    "Why Gauges Drift",
    "Counting Crabs from Space",
    "Sand Under Pressure",
];
/// The weeks in which the group met, after its first meeting.
const WEEKS: [i64; 8] = [0, 1, 2, 4, 5, 6, 8, 9];
/// How many people take turns.
const MEMBERS: usize = 5;

#[derive(Clone, Debug)]
struct Talk {
    day: Date,
    name: String,
    title: &'static str,
}

fn history() -> impl Strategy<Value = Vec<Talk>> {
    let given = subsequence(GIVEN.to_vec(), MEMBERS).prop_shuffle();
    let family = subsequence(FAMILY.to_vec(), MEMBERS).prop_shuffle();
    let titles = subsequence(TITLES.to_vec(), WEEKS.len()).prop_shuffle();
    (given, family, titles, select(vec![5, 13, 21])).prop_map(|(given, family, titles, first)| {
        let mut talks = Vec::new();
        for (at, (week, title)) in WEEKS.into_iter().zip(titles).enumerate() {
            let day = date(2023, 9, first) + jiff::Span::new().weeks(week);
            let name = format!("{} {}", given[at % MEMBERS], family[at % MEMBERS]);
            talks.push(Talk { day, name, title });
        }
        talks
    })
}

/// A template has a date in `strftime`'s terms, and NAME, TITLE, LINK and COUNT.
fn filled(template: &str, talk: &Talk, at: usize) -> String {
    let text = talk.day.strftime(template).to_string();
    let link = format!("https://arxiv.org/abs/2101.0001{at}");
    let text = text.replace("LINK", &link).replace("COUNT", &(at + 1).to_string());
    text.replace("NAME", &talk.name).replace("TITLE", talk.title)
}

/// If `file` is a template too, each talk has a file of its own.
fn read_back(file: &str, head: &str, entry: &str, talks: &[Talk]) -> Vec<String> {
    let club = Club::new(&[("site.toml", "title = 'Sea reading group'")]);
    let mut text = head.to_owned();
    for (at, talk) in talks.iter().enumerate() {
        if file.contains('%') {
            club.write(&filled(file, talk, at), filled(entry, talk, at));
        } else {
            text += &(filled(entry, talk, at) + "\n");
            club.write(file, &text);
        }
    }
    sessions(&club.catalog())
}

/// Each template is a file's name, its head and an entry. Each gets a history of its own.
pub fn assert_all_read_back(templates: &[(&str, &str, &str)]) {
    let mut runner = TestRunner::new(Config { rng_seed: RngSeed::Fixed(20), ..Config::default() });
    let mut faults = Vec::new();
    for (file, head, entry) in templates {
        let talks = history().new_tree(&mut runner).unwrap().current();
        let mut renamed = talks.clone();
        // A name that is made of ordinary words.
        renamed[(0..talks.len()).new_tree(&mut runner).unwrap().current()].name =
            "Summer Field".to_owned();
        for talks in [talks, renamed] {
            let line = |talk: &Talk| format!("{}|scheduled|{}|{}", talk.day, talk.name, talk.title);
            let read = read_back(file, head, entry, &talks);
            if read != talks.iter().map(line).collect::<Vec<_>>() {
                let wrong =
                    read.iter().find(|session| !talks.iter().any(|talk| line(talk) == **session));
                faults
                    .push(format!("{entry:?} gave {} sessions, among them {wrong:?}", read.len()));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

pub fn in_readme(entries: &[&'static str]) -> Vec<(&'static str, &'static str, &'static str)> {
    entries.iter().map(|entry| ("README.md", "# Fall 2023\n\n", *entry)).collect()
}

#[test]
fn items_and_lines() {
    assert_all_read_back(&in_readme(&[
        "- %y%m%d NAME: TITLE",
        "- %m%d NAME - TITLE",
        "- [%y.%m.%d] TITLE (NAME)",
        "- %-m.%-d TITLE (NAME)",
        "- TITLE (NAME, %-m/%-d)",
        "- TITLE %Y-%m-%d NAME",
        "- NAME, %B %-d: [TITLE](LINK)",
        "COUNT. **[TITLE](LINK)** - NAME - %m/%d/%Y",
        "- Week COUNT: TITLE (%B %-d) - NAME",
        "- %b %-d: NAME will talk about TITLE",
        "- %b %-d: NAME (Sea University), *TITLE*",
        "- %b %-d: TITLE (Discussion leader: NAME)",
        "- %b %-d • NAME • TITLE",
        "- %b %-d (NAME)\n  - [TITLE](LINK)",
        "- TITLE\n  - NAME\n  - %Y-%m-%d",
        "- %B %-d\n- NAME\n- TITLE\n",
        "*%-d %B %Y*, \"TITLE\", NAME, Ph.D.\n",
        "%B %-d\tNAME\tTITLE",
        "- %-d-%b-%y: TITLE (NAME)",
        "- %b %-d '%y: TITLE, chosen by NAME",
        "- %b %-d (Presenter: NAME) TITLE",
        "- 📅 %b %-d 🎤 NAME 📄 [TITLE](LINK)",
        "- %B %-d\n  - Topic: TITLE\n  - Host: Gil Vorn\n  - Guest: NAME",
        "２０２３年%-m月%-d日 TITLE（NAME）",
    ]));
}

#[test]
fn words_that_tie_a_name_to_its_talk() {
    assert_all_read_back(&in_readme(&[
        "- %b %-d: NAME presented: TITLE",
        "- %b %-d: NAME leads discussion of TITLE",
        "- %b %-d: NAME is going to give a talk on TITLE",
        "- %b %-d: TITLE; discussion leader NAME",
        "- %b %-d: TITLE -- facilitator NAME",
        "- %b %-d: TITLE, discussion lead by NAME",
        "- %b %-d: TITLE (NAME presenting)",
        "- %b %-d: TITLE ~ NAME",
        "- %b %-d: TITLE (Vortrag von NAME)",
        "### %b %-d\nNAME will be telling us about *TITLE*.\n",
        "### %b %-d\nSpeaker: Thanks to NAME for volunteering!\n\nTitle: TITLE\n",
    ]));
}

#[test]
fn a_space_or_a_hyphen_parts_a_name_from_its_title_where_most_entries_have_one() {
    let read = |entry| sessions(&Club::new(&[("README.md", &weeks(entry).join("\n"))]).catalog());
    for entry in ["- %Y-%m-%d: NAME TITLE", "**%Y-%m-%d** TITLE NAME\n"] {
        assert_eq!(read(entry), weeks("%Y-%m-%d|scheduled|NAME|TITLE"), "{entry}");
    }
    let unnamed = read("- %Y-%m-%d: TITLE in Python");
    assert_eq!(unnamed, weeks("%Y-%m-%d|scheduled||TITLE in Python"));
    for name in ["slides/%Y%m%d-NAME-TITLE.pdf", "slides/%Y.%m.%d-TITLE-NAME.pptx"] {
        let club = Club::new(&[]);
        for file in weeks(name) {
            club.write(&file, "x");
        }
        assert_eq!(sessions(&club.catalog()), weeks("%Y-%m-%d|scheduled|NAME|TITLE"), "{name}");
    }
    // These hyphens are parts of words.
    assert_eq!(read("- %Y-%m-%d: Mei-NAME: TITLE"), weeks("%Y-%m-%d|scheduled|Mei-NAME|TITLE"));
    assert_eq!(read("- %Y-%m-%d: Half-TITLE - NAME"), weeks("%Y-%m-%d|scheduled|NAME|Half-TITLE"));
}

#[test]
fn six_digits_in_a_name_may_start_or_end_with_the_year() {
    assert_all_read_back(&[
        ("slides/%y%m%d_NAME_TITLE.pdf", "", "%%PDF"),
        ("slides/%d%m%y_NAME_TITLE.pdf", "", "%%PDF"),
        ("slides/%m%d%y_NAME_TITLE.pdf", "", "%%PDF"),
    ]);
    // A group that meets on the 15th of each month
    let club = Club::new(&[]);
    for (month, (name, title)) in ["2510", "2511", "2512", "2601", "2602"].iter().zip(TALKS) {
        club.write(&format!("slides/{month}15_{name}_{title}.pdf"), "%PDF");
    }
    assert!(sessions(&club.catalog())[0].starts_with("2025-10-15"));
}

#[test]
fn names_beside_a_year_or_et_al_are_authors_and_do_not_present() {
    for entry in [
        "- %Y-%m-%d: TITLE (Lund & Imre, 2018)",
        "### %Y-%m-%d: TITLE by Lund & Imre (2018)",
        "### %Y-%m-%d\nWe will read **TITLE** (2009) by _NAME_. It is short.\n",
        "### %Y-%m-%d\nNAME, *et al.* 2020\n\n[TITLE](https://arxiv.org/abs/2101.00%j)\n",
    ] {
        let catalog = Club::new(&[("README.md", &weeks(entry).join("\n"))]).catalog();
        assert_eq!(catalog["sessions"].as_array().unwrap().len(), TALKS.len(), "{entry}");
        for session in sessions(&catalog) {
            assert_eq!(session.split('|').nth(2), Some(""), "{entry} gave {session}");
        }
    }
}

#[test]
fn numbers_links_and_scripts_are_no_part_of_a_title_or_a_name() {
    const HEAD: &str = "# Fall 2023\n\n| Date | Speaker | Title |\n|-|-|-|\n";
    assert_all_read_back(&[
        (
            "README.md",
            "<script src='a.js' />\n<style>\np {}\n</STYLE>\n\n",
            "- %Y-%m-%d: TITLE (NAME)",
        ),
        ("README.md", HEAD, "| %b %-d | NAME | TITLE (see [details](#talk-COUNT)) |"),
        ("_posts/%Y-%m-%d-a.md", "", "---\ntitle: No.23-1COUNT TITLE\nspeaker: NAME\n---\n"),
        ("talks.yml", "", "- {date: %Y-%m-%d, speaker: {name: NAME, url: ida.html}, title: TITLE}"),
        ("README.md", "", "## %Y-%m-%d\n<script>\nSpeaker: Gil Vorn\n</script>\n\nNAME\n\nTITLE\n"),
    ]);
}

#[test]
fn what_stands_beside_a_title_or_a_name_in_a_cell() {
    const HEAD: &str = "# Fall 2023\n\n| Date | Speaker | Paper |\n|-|-|-|\n";
    assert_all_read_back(&[
        ("README.md", HEAD, "| %b %-d | NAME, engineer at Acme | TITLE<br>Fay Lund, Gus Imre |"),
        ("README.md", HEAD, "| %b %-d | NAME :tada: | [TITLE](LINK) [(our copy)](COUNT.pdf) |"),
        (
            "README.md",
            "# Fall 2023\n\n| Date | Details |\n|-|-|\n",
            "| %b %-d | Speaker: NAME<br>Title: TITLE |",
        ),
        ("_posts/%Y-%m-%d-a.md", "", "---\ntitle: TITLE\nspeaker: NAME\ntopics: [Oceans]\n---\n"),
    ]);
}

#[test]
fn pages_that_lay_an_entry_out_in_rows_boxes_or_fixed_type() {
    const HEAD: &str = "<h1>Seminar, Fall 2023</h1>\n";
    let (table, pre) = (format!("{HEAD}<table>\n"), format!("{HEAD}<pre>\n"));
    assert_all_read_back(&[
        ("index.html", &table, "<tr><td rowspan=2>%b %-d<td>NAME<tr><td><i>TITLE</i>"),
        ("index.html", &table, "<tr><td><img src=a.jpg><td>%B %-d, %Y<br>TITLE<br>NAME"),
        (
            "index.html",
            &table,
            "<tr><td colspan=2>%B %-d<tr><td>Speaker:<td>NAME<tr><td>Title:<td>TITLE",
        ),
        ("index.html", &pre, "%b %-d   NAME   TITLE"),
        (
            "index.html",
            HEAD,
            "<div><div><p>%-d</p><p>%b</p><p>%Y</p></div><h4>TITLE</h4><p>NAME</p></div>",
        ),
        ("README.md", "# Fall 2023\n\n", "#### %B\n- %A %-dth: TITLE (NAME)\n"),
        (
            "README.md",
            "# Fall 2023\n\n",
            "#### %B\n| Day | Speaker | Title |\n|-|-|-|\n| %-d | NAME | TITLE |\n",
        ),
        ("seminars/%y-%m-%d.md", "", "# TITLE\n\nPresenter: NAME"),
    ]);
}

#[test]
fn other_dates_on_the_page_give_no_sessions() {
    let papers = "## Suggested papers\n\n- 2019-03-04 [Fog](https://arxiv.org/abs/1903.00001)\n\
        - 2020-05-06 [Gulls](https://arxiv.org/abs/2005.00001)\n\
        - 2021-07-08 [Eels](https://arxiv.org/abs/2107.00001)\n\n## Fall 2023\n\n";
    let events = "## Related events\n\n- Oct 2, 2023: Sea Conference\n- Oct 21, 2023: Workshop on Kelp\n\
        - Dec 1, 2023: Winter school\n\n## Fall 2023\n\n";
    let minutes = "### %b %-d\nPresenter: NAME\n\nPaper: TITLE\n\n#### Action items\n\
        - Dec COUNT: send the draft\n- Dec 2COUNT: book a room\n";
    assert_all_read_back(&[
        (
            "README.md",
            "## September\n",
            "## %B %Y\n| Day | When | Speaker | Title |\n|-|-|-|-|\n| COUNT | %b %-d | NAME | TITLE |\n",
        ),
        ("README.md", papers, "- %b %-d: TITLE (NAME)"),
        ("README.md", events, "- %b %-d: TITLE (NAME)"),
        ("README.md", "# Fall 2023\n\n", minutes),
    ]);
}

#[test]
fn headings_and_blocks() {
    assert_all_read_back(&in_readme(&[
        "### %Y-%m-%d\nNAME\n\nTITLE\n",
        "### TITLE\nNAME - %B %-d, %Y\n\nWe read it with care.\n",
        "### TITLE\n#### Date\n%B %-d, %Y\n#### Speaker\nNAME\n",
        "### NAME - %b %-d\n**TITLE**\n\nWe doubted the gauge.\n",
        "### %b %-d\n#### TITLE\n##### NAME\n",
        "## %Y-%m-%d\nTITLE\n- paper: LINK\n- Lead: NAME\n- Some doubts on the gauge\n",
        "## TITLE\n### NAME\n#### %B %-d\n",
        "### Talk COUNT: TITLE\n**NAME**, TU Delft  \n%B %-d, %Y\n",
        "## Meeting COUNT\n**Date**: %B %-d\n\n**Agenda**: TITLE\n\n**Speaker**: NAME\n\n**Readings**: some notes\n",
        "**TITLE**  \nNAME, %B %-d, %Y\n",
        "TITLE\n\nNAME\n\n%B %-d, %Y\n",
        "**Title:** TITLE\n\n**Speaker:** NAME\n\n**Date:** %b %-d\n",
        "**Date:** %b %-d **Speaker:** NAME **Title:** TITLE\n",
        "<details><summary>%B %-d: TITLE</summary>\n\nSpeaker: NAME\n\n</details>\n",
        "{%% include talk.html date=\"%B %-d, %Y\" title=\"TITLE\" speaker=\"NAME\" %%}",
    ]));
}

#[test]
fn tables_with_any_headers_or_none() {
    let tables = [
        ("|Wk|On|Victim|What|\n|-|-|-|-|\n", "|COUNT|%Y-%m-%d|NAME|TITLE|"),
        ("| | | |\n|-|-|-|\n", "|%Y-%m-%d|NAME|[TITLE](LINK)|"),
        ("# 2023\n", "|%B %-d|TITLE|NAME|"),
        ("# 2023\n|Month|Day|Speaker|Title|\n|-|-|-|-|\n", "|%B|%-d|NAME|TITLE|"),
        ("|Paper|Presenter|Discussed on|\n|-|-|-|\n", "|[TITLE](LINK)|NAME|%Y-%m-%d|"),
        ("|Title|Presenter / Date|\n|-|-|\n", "|TITLE|NAME / %Y-%m-%d|"),
        (
            "|Paper|Date|Presenter|Meeting date|\n|-|-|-|-|\n",
            "|TITLE|2019-03-0COUNT|NAME|%Y-%m-%d|",
        ),
        ("|Date|Talk|\n|-|-|\n", "|%Y-%m-%d|Speaker: NAME<br>Title: TITLE|"),
        ("|Date|Topic|\n|-|-|\n", "|%Y-%m-%d|TITLE (presented by NAME)|"),
        ("|Date|Event|Speaker|Content|\n|-|-|-|-|\n", "|%Y-%m-%d|Seminar|NAME|TITLE|"),
        ("|Date / Speaker|Title|\n|-|-|\n", "|%Y-%m-%d<br>NAME|TITLE|"),
        ("|Date|Presenter & Paper|\n|-|-|\n", "|%Y-%m-%d|NAME: [TITLE](LINK)|"),
        ("|Date|Activity|Reader|\n|-|-|-|\n", "|%Y-%m-%d|TITLE|NAME from Sea University|"),
        ("|Date|Title|Speaker|\n|-|-|-|\n", "|%Y-%m-%d|TITLE<br>[slides](a.pdf)|NAME<br>MIT|"),
        (
            "|Date|Title|Speaker|\n|-|-|-|\n",
            "|%Y-%m-%d|TITLE<br>We study the sea.|**NAME** *Yale*|",
        ),
        ("|Date|Event|\n|-|-|\n", "|%Y-%m-%d|TITLE (NAME)|"),
        ("# 2023\n", "|Date|%B %-d|\n|-|-|\n|Speaker|NAME|\n|Title|TITLE|\n"),
        ("# 2023\n", "### %B %-d\n|Speaker|Title|\n|-|-|\n|NAME|TITLE|\n"),
        ("# 2023\n|Speaker|Paper|\n|-|-|\n", "|**%B %-d**||\n|NAME|[TITLE](LINK)|"),
    ];
    assert_all_read_back(&tables.map(|(head, row)| ("README.md", head, row)));
}

#[test]
fn cards_data_and_files() {
    let page = "<h1>Fall 2023</h1>";
    assert_all_read_back(&[
        (
            "index.html",
            page,
            "<div class=talk><div class=title>TITLE</div><div class=speaker>NAME</div><div class=date>%B %-d</div></div>",
        ),
        ("index.html", page, "<div><p>NAME<h4>TITLE</h4><p>%B %-d</div>"),
        (
            "index.html",
            page,
            "<div><div><div>%b</div><div>%-d</div></div><div><h4>TITLE</h4><p>NAME</div></div>",
        ),
        ("index.html", page, "<dt>%B %-d<dd>NAME: TITLE"),
        ("talks.yml", "", "- {talkdate: %Y-%m-%d, guest: NAME, teaser: TITLE}"),
        ("talks.yml", "", "- {date: %Y-%m-%d, first_name: NAME, last_name: '', title: TITLE}"),
        ("talks.yml", "", "- {date: %Y-%m-%d, talks: [{title: TITLE, authors: [{name: NAME}]}]}"),
        ("talks.csv", "", "%Y-%m-%d,NAME,TITLE"),
        ("term.papers", "", "%-d %B %Y\nTITLE\nNAME\n"),
        ("slides/%Y-%m-%d_NAME_TITLE.pdf", "", "%%PDF"),
        ("_talks/%y%m%d.md", "", "---\ndate: %Y-%m-%d\nname: NAME\nteaser: TITLE\n---\nWe met."),
        (
            "_posts/%Y-%m-%d-a.md",
            "",
            "---\ntitle: \"Journal club COUNT: TITLE\"\n---\nNAME\n\nWe met.",
        ),
    ]);
}

#[test]
fn a_citation_gives_one_paper_wherever_it_stands_and_however_it_is_linked() {
    let citations = [
        "Marn, I., Goh, S. M., & Luo, W. (2015). TITLE. *Sea Letters*, 115(10), 21-59.",
        "TITLE. Marn et al. (2015) Coast Dynamics",
    ];
    let links = ["[doi:DOI](https://doi.org/DOI)", "[DOI](https://doi.org/DOI)", "doi:DOI"];
    let entries = [
        "- %Y-%m-%d: CITED, presented by NAME",
        "## %Y-%m-%d\n**Presenter:** NAME\n\n**Paper:** CITED\n",
        "## %Y-%m-%d (NAME)\n\nThis week we read:\n\n- CITED\n",
    ];
    for entry in entries {
        for citation in citations {
            for link in links {
                let cited = format!("{citation} {}", link.replace("DOI", "10.5555/sea%j"));
                let text = weeks(&entry.replace("CITED", &cited)).join("\n");
                let catalog = Club::new(&[("README.md", &text)]).catalog();
                let mut found = columns(&catalog["papers"], "doi title");
                found.sort();
                assert_eq!(found.len(), TALKS.len(), "{entry} {cited}");
                assert_eq!(found[0], "10.5555/sea064|Tides of an inner sea", "{entry} {cited}");
            }
        }
    }
}

#[test]
fn asciidoc_gives_its_tables_and_links_but_not_its_comments() {
    let head =
        "= Sea club\n:toc: left\n\n== 2019\n\n[cols=3]\n|===\n|Date |Speaker |Paper\n\n3+|Spring\n";
    let comments = "// 2019-05-07: Hush (Ida Marn)\n////\n|2019-05-14 |Ida Marn |Hush\n////\n";
    for row in
        ["|%b %-d |NAME |TITLE\n", "|%b %-d\n|NAME\na|https://arxiv.org/abs/2101.00%j[TITLE^]\n\n"]
    {
        let text = format!("{head}{}{comments}|===\n", weeks(row).concat());
        let club = Club::new(&[("README.adoc", &text)]);
        assert_eq!(sessions(&club.catalog()), weeks("%Y-%m-%d|scheduled|NAME|TITLE"), "{row}");
        club.run("build").exits(0);
        assert_eq!(club.holding("public", "Hush"), [""; 0]);
    }
}

#[test]
fn a_table_without_a_header_may_have_its_dates_in_rows_of_their_own() {
    let rows = weeks("<tr><th colspan=2>%Y-%m-%d<tr><td>NAME<td>TITLE").join("\n");
    let read = sessions(&Club::new(&[("index.html", &format!("<table>{rows}"))]).catalog());
    assert_eq!(read.len(), TALKS.len());
    assert_eq!(read[0], "2019-03-05|scheduled|Ida Marn|Tides of an inner sea");
}

#[test]
fn rows_and_fixed_type_keep_their_secrets() {
    for (head, entry) in [
        (
            "<table>",
            "<tr><td rowspan=2>%B %-d, %Y<td>NAME</tr><tr><td>TITLE</tr><tr style='display:none'><td>hush77</tr>",
        ),
        (
            "<table>",
            "<tr><td>%B %-d, %Y<td>NAME<td>TITLE</tr><tr style='display:none'><td>hush77</tr>",
        ),
        ("", "<h3>%B %-d, %Y</h3><p>Speaker: NAME</p><pre>Passcode    hush77</pre>"),
        (
            "",
            "<h3>%B %-d, %Y</h3><p>Speaker: NAME</p><pre>The password is\nhush77 as always.</pre>",
        ),
    ] {
        let page = format!("<h1>Seminar</h1>{head}\n{}", weeks(entry).join("\n"));
        let club = Club::new(&[("index.html", &page)]);
        club.run("build").exits(0);
        assert_eq!(sessions(&club.catalog()).len(), TALKS.len(), "{entry}");
        assert_eq!(club.holding("public", "hush77"), [""; 0], "{entry}");
    }
}

#[test]
fn a_french_title_keeps_its_question_mark() {
    let entries = weeks("- %Y-%m-%d : NAME, « TITLE ? », salle 12").join("\n");
    let club = Club::new(&[("README.md", &format!("# Séminaire\n{entries}"))]);
    assert_eq!(columns(&club.catalog()["sessions"], "title"), weeks("TITLE ?"));
}
