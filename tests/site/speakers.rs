//! Where a speaker's name starts and ends, and when one word is a name.

use crate::club::{Club, columns};
use crate::corrections::{listing, talks, true_talks};
use crate::doubts::weeks;

#[test]
fn a_file_that_is_called_after_its_speaker_has_no_title() {
    let club = Club::new(&[]);
    for (name, text) in weeks("_talks/%F-NAME.md").iter().zip(weeks("---\nspeaker: NAME\n---\n")) {
        club.write(&name.to_lowercase().replace(' ', "-"), text);
    }
    assert_eq!(talks(&club), weeks("%F|NAME|"));
}

#[test]
fn a_known_first_name_before_a_colon_presents() {
    let names = ["Hanna", "Xiaoming", "Priya", "Tomas", "Yuki", "Omar"];
    let systems = ["Mamba", "Kraken", "Zephyr", "Orca", "Narwhal", "Gannet"];
    for form in ["- %F: WORD: TITLE", "## %F\n\nWORD: TITLE\n"] {
        for (words, expected) in [(names, "%F|WORD|TITLE"), (systems, "%F||WORD: TITLE")] {
            let filled = |form| -> Vec<String> {
                weeks(form).iter().zip(words).map(|(row, word)| row.replace("WORD", word)).collect()
            };
            let club =
                Club::new(&[("README.md", &format!("# Seminar\n\n{}", filled(form).join("\n")))]);
            // An unknown word may be a rare name, and then a doubt is all that can be asked.
            if words == names || club.catalog()["sure"] == true {
                assert_eq!(talks(&club), filled(expected), "{form}");
            }
        }
    }
}

#[test]
fn a_first_name_need_not_be_a_common_one() {
    let names = ["Xolani", "Thandeka", "Eilidh", "Oluwaseun", "Tupac", "Keoni"];
    for form in ["- %F: TITLE - WORD", "- %F: TITLE (WORD)", "## %F\n\nTITLE\n\nWORD\n"] {
        let filled = |form| -> Vec<String> {
            weeks(form).iter().zip(names).map(|(row, name)| row.replace("WORD", name)).collect()
        };
        let club =
            Club::new(&[("README.md", &format!("# Seminar\n\n{}", filled(form).join("\n")))]);
        assert_eq!(talks(&club), filled("%F|WORD|TITLE"), "{form}");
    }
    let rota: Vec<String> =
        weeks("- %F: ").iter().zip(names).map(|(day, name)| format!("{day}{name}")).collect();
    let catalog =
        Club::new(&[("README.md", &format!("# Lab meetings\n\n{}", rota.join("\n")))]).catalog();
    assert!(catalog["sure"] == false || columns(&catalog["sessions"], "presenters") == names);
}

#[test]
fn a_slot_that_is_half_open_keeps_its_other_half() {
    for (form, last, expected) in [
        ("NAME - TITLE", "Fay Lund - ?", "Fay Lund|"),
        ("TITLE - NAME", "? - Fay Lund", "Fay Lund|"),
        ("TITLE by NAME", "Eels in rivers by TBD", "|Eels in rivers"),
        ("NAME presents TITLE", "TBD presents TBD", "|"),
    ] {
        let list = listing("# Seminar\n", &format!("- %F: {form}"));
        let club = Club::new(&[("README.md", &format!("{list}- 2019-04-16: {last}\n"))]);
        assert_eq!(talks(&club), [true_talks(), vec![format!("2019-04-16|{expected}")]].concat());
    }
}

#[test]
fn what_is_said_of_a_speaker_is_no_part_of_the_name() {
    for said in [
        "NAME on behalf of the lab",
        "NAME, 2nd year",
        "NAME. She works on tides.",
        "NAME, a student in our department who has just returned from the sea.",
    ] {
        let list = listing("# Seminar\n", &format!("## %F\n\nSpeaker: {said}\n\nTitle: TITLE\n"));
        assert_eq!(talks(&Club::new(&[("README.md", &list)])), true_talks(), "{said}");
    }
    for name in ["Jan Willem op den Kamp", "Maria Clara do Carmo da Silva"] {
        let table = format!("| Date | Speaker |\n|-|-|\n| 2019-03-05 | {name} |");
        assert_eq!(talks(&Club::new(&[("README.md", &table)])), [format!("2019-03-05|{name}|")]);
    }
    let table = listing("| Date | Paper | Format |\n|-|-|-|", "| %F | TITLE | Talk by NAME |");
    assert_eq!(talks(&Club::new(&[("README.md", &table)])), true_talks());
}

#[test]
fn a_name_takes_the_rest_of_its_brackets_out_of_the_title() {
    let list = listing(
        "# Journal club\n",
        "- %F: [Lund 2016](https://doi.org/10.5555/a%j) TITLE [ask NAME]",
    );
    let club = Club::new(&[("README.md", &list)]);
    club.run_with(&["correct", "--date", "2019-03-12", "--presenter", "Wen Luo"]).exits(0);
    assert_eq!(talks(&club), true_talks());
}

#[test]
fn a_pronoun_is_no_presenter() {
    let minutes =
        listing("# Talks", "## %Y-%m-%d: TITLE\n\nNAME gave a talk about it, and then sat down.\n");
    let club = Club::new(&[("README.md", &minutes.replace("Odo Brell", "We"))]);
    assert_eq!(
        talks(&club)[1..3],
        ["2019-03-12|Wen Luo|Reefs at night", "2019-03-19||Dunes that move"]
    );
}

#[test]
fn a_post_that_repeats_its_front_matter_is_one_session() {
    let post = "---\ntitle: Tides of an old inner sea\nspeaker:\n  name: Ida Marn\n---\n\n\
        Speaker: Ida Marn\n\nTitle: Tides of an old inner sea\n\nTime: Mar 5 2pm-5pm\n";
    let club = Club::new(&[("_posts/2019-03-05-ida.md", post)]);
    assert_eq!(talks(&club), ["2019-03-05T14:00:00|Ida Marn|Tides of an old inner sea"]);
}

#[test]
fn one_talk_in_two_files_may_have_its_speakers_longer_name_in_one() {
    let table =
        |name: &str| format!("Date,Speaker,Title\n2019-03-05,{name},Tides of an old inner sea");
    for (other, sessions) in
        [("Tomas Vale", 2), ("Tom Vale Sorn", 1), ("Pia Vale", 2), ("Tom Sorn", 2)]
    {
        let club = Club::new(&[("talks.csv", &table("Tom Vale")), ("seminar.csv", &table(other))]);
        assert_eq!(talks(&club).len(), sessions, "{other}");
    }
}

#[test]
fn two_entries_that_turn_out_to_be_one_talk_both_keep_their_address() {
    let list = "# Talks\n- 2019-03-05 18:00: Tides of an old inner sea, led by Ida Marn\n\
        - 2019-03-05 16:00: Tides of an old inner sea, led by Ida Marn\n";
    let club = Club::new(&[("site.toml", ""), ("content/talks.md", list)]);
    club.run("build").exits(0);
    let addresses = columns(&club.catalog()["sessions"], "url");
    club.write("content/talks.md", list.replace(" 18:00", ""));
    club.run("build").exits(0);
    assert_eq!((addresses.len(), talks(&club).len()), (2, 1));
    for address in addresses {
        assert!(club.read(&format!("public/{address}index.html")).contains("<html"), "{address}");
    }
}
