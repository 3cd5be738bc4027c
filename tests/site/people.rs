//! Which names are one person.

use crate::club::{Club, article, catalog_of, columns};

fn people(settings: &str, lists: &[&str]) -> Vec<String> {
    let entries: String = lists
        .iter()
        .enumerate()
        .map(|(n, list)| article(&format!("Paper {n}"), &format!("author = {{{list}}}")))
        .collect();
    let mut names = columns(
        &Club::new(&[("site.toml", settings), ("a.bib", &entries)])
            .run("export")
            .without_warnings()
            .json()["people"],
        "name",
    );
    names.sort();
    names
}

#[test]
fn names_join_only_on_evidence() {
    assert_eq!(people("", &["Zoë Van Orlo*", "van orlo, Zoe"]), ["Zoë Van Orlo"]);
    assert_eq!(people("", &["Odo Tam Brell", "Brell, O. T."]), ["Odo Tam Brell"]);
    assert_eq!(people("", &["Odo Brell", "O. Brell"]), ["O. Brell", "Odo Brell"]);
    assert_eq!(
        people("", &["Odo Brell and Wen Luo", "O. Brell and Wen Luo"]),
        ["Odo Brell", "Wen Luo"]
    );
    assert_eq!(
        people("", &["Yi Tolve and Wen Luo", "Yu Tolve", "Y. Tolve and Wen Luo"]),
        ["Wen Luo", "Y. Tolve", "Yi Tolve", "Yu Tolve"]
    );
    assert_eq!(
        people("", &["Ida Marn and Odo Brell", "I. Marn and O. Brell"]),
        ["Ida Marn", "Odo Brell"]
    );
    assert_eq!(people("", &["Daniel Varnak and Wen Luo", "Daniela Varnak and Wen Luo"]).len(), 3);
    assert_eq!(people("", &["Wen Luo and Wen Luo"]), ["Wen Luo", "Wen Luo"]);
    assert_eq!(people("", &["O. T. Brell and Odo Tam Brell"]), ["O. T. Brell", "Odo Tam Brell"]);
}

#[test]
fn site_toml_and_orcids_decide_first() {
    assert_eq!(
        people("[[people]]\nname = 'Ida Luo'\naliases = ['Ida Marn']", &["Ida Marn", "Ida Luo"]),
        ["Ida Luo"]
    );
    assert_eq!(
        people(
            "[[people]]\nname = 'Wen Luo'\npapers = ['Paper1']",
            &["Wen Luo", "Wen Luo", "Wen Luo"]
        ),
        ["Wen Luo", "Wen Luo"]
    );
    let work = |n: u8, given: &str, orcid: u8| {
        format!(
            r#"{{"DOI":"10.5555/{n}","title":["T{n}"],"author":[{{"given":"{given}","family":"Luo","ORCID":"0000-0000-0000-000{orcid}"}}]}}"#
        )
    };
    let catalog = catalog_of(
        "a.json",
        [work(1, "Wen", 1), work(2, "Wen", 2), work(3, "Wendy", 2)].join("\n"),
    );
    assert_eq!(
        columns(&catalog["people"], "name orcid"),
        ["Wen Luo|0000-0000-0000-0001", "Wendy Luo|0000-0000-0000-0002"]
    );
}

#[test]
fn an_ambiguous_name_lists_its_candidates() {
    let entries = ["Yi", "Yu", "Y."]
        .map(|given| article(&format!("By {given}"), &format!("author = {{{given} Tolve}}")));
    let club = Club::new(&[("a.bib", &entries.concat())]);
    club.run("build").exits(0);
    assert!(
        ["authors/yi-tolve/", "authors/yu-tolve/"]
            .iter()
            .all(|url| club.page("authors/y-tolve/").contains(url))
    );
    assert!(
        club.run("check --suggest")
            .exits(0)
            .stdout
            .contains("[[people]]\nname = \"Yu Tolve\"\naliases = [\"Y. Tolve\"]")
    );
}

/// The names in a library of papers, each given by its authors and its journal, beside `crowd` other people.
fn people_in_journals(papers: &[(&str, &str)], crowd: usize) -> Vec<String> {
    let mut entries = String::new();
    for (n, (authors, journal)) in papers.iter().enumerate() {
        let fields = format!("author = {{{authors}}}, journal = {{{journal}}}");
        entries += &article(&format!("Paper {n}"), &fields);
    }
    let others: Vec<String> = (0..=crowd).map(|n| format!("Tam Velk{n}")).collect();
    entries += &article("Crowd", &format!("author = {{{}}}", others.join(" and ")));
    let mut names = columns(&catalog_of("a.bib", entries)["people"], "name");
    names.retain(|name| !name.starts_with("Tam Velk"));
    names.sort();
    names
}

#[test]
fn one_initial_and_a_rare_family_name_are_evidence_only_within_a_field() {
    let papers = |first, second| [("O. Brell", first), ("Odo Brell", second)];
    let both = ["O. Brell", "Odo Brell"];
    assert_eq!(people_in_journals(&papers("Sea Letters", "Sea Letters"), 400), ["Odo Brell"]);
    assert_eq!(people_in_journals(&papers("Sea Letters", "Stroke Letters"), 400), both);
    assert_eq!(people_in_journals(&papers("Nature", "Nature"), 400), both);
    assert_eq!(people_in_journals(&papers("Sea Letters", "Sea Letters"), 10), both);
}

#[test]
fn a_dropped_middle_initial_in_one_field_is_one_person() {
    for (family, journal, count) in
        [("Norvik", "Sea Letters", 1), ("Norvik", "Stroke Letters", 2), ("Smith", "Sea Letters", 2)]
    {
        let (full, short) = (format!("Raul G {family}"), format!("Raul {family}"));
        let names = people_in_journals(&[(&full, "Sea Letters"), (&short, journal)], 0);
        assert_eq!(names.len(), count, "{names:?}");
    }
}

#[test]
fn east_asian_names_keep_their_order_and_join_across_spellings() {
    assert_eq!(people("", &["林海舟", "林, 海舟", "林 海舟"]), ["林海舟"]);
    assert_eq!(people("", &["林海舟, 潘小潮, 高远帆"]).len(), 3);
    assert_eq!(people("", &["Hai-Zhou Lin", "Lin, Haizhou"]).len(), 1);
    assert_eq!(people("", &["潮田 波子 and Ida Marn", "波子 潮田 and Ida Marn"]).len(), 2);
    for other in ["Lin Haizhou", "H.-Z. Lin"] {
        let together = [format!("{other} and Ida Marn"), "Haizhou Lin and Ida Marn".to_owned()];
        assert_eq!(people("", &[&together[0], &together[1]]), ["Haizhou Lin", "Ida Marn"]);
        assert_eq!(people("", &[other, "Haizhou Lin"]).len(), 2);
    }
}

#[test]
fn possible_namesakes_point_to_each_other() {
    let names = ["Odo Brell", "O. Brell", "Lin Haizhou", "Haizhou Lin", "Ida Marn"];
    let entries = names.map(|name| article(name, &format!("author = {{{name}}}")));
    let club = Club::new(&[("a.bib", &entries.concat())]);
    club.run("build").exits(0);
    for (one, other) in [("odo-brell", "o-brell"), ("lin-haizhou", "haizhou-lin")] {
        for (from, to) in [(one, other), (other, one)] {
            let page = club.page(&format!("authors/{from}/"));
            assert_eq!(page.matches(&format!("authors/{to}/")).count(), 1, "{from}");
        }
    }
    assert!(!club.page("authors/ida-marn/").contains("Similar names"));
}

#[test]
fn common_family_names_need_more_evidence() {
    assert_eq!(people("", &["Wang", "Wang"]).len(), 2);
    for (short, full) in [("Jian Zhang", "Jian Wei Zhang"), ("Yang Li", "Li Yang")] {
        let lists = [short, full].map(|name| format!("{name} and Ida Marn"));
        assert_eq!(people("", &[&lists[0], &lists[1]]).len(), 3, "{short}");
    }
    for (journal, count) in [("Sea Letters", 1), ("Stroke Letters", 2)] {
        let papers = [("Kim, J. H.", "Sea Letters"), ("Kim, Jae Hyun", journal)];
        assert_eq!(people_in_journals(&papers, 0).len(), count);
    }
}
