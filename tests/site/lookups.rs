//! `add` and `fetch`, against a stand-in for each service.

use crate::club::{Club, calendar, columns};
use crate::stand_in::{StandIn, crossref, ok, reply};

fn club() -> (Club, StandIn) {
    let mut club = Club::new(&[
        ("site.toml", "timezone = 'UTC'"),
        ("content/term.csv", "Date,Presenter,Paper\n"),
    ]);
    let stand_in = StandIn::serving(&mut club);
    (club, stand_in)
}

fn arxiv(ids: &[&str]) -> String {
    let entry = |id: &&str| {
        format!(
            "<entry><id>http://arxiv.org/abs/{id}v1</id><title>Tides</title><author><name>Ida Marn</name></author></entry>"
        )
    };
    format!(
        "<feed xmlns='http://www.w3.org/2005/Atom'>{}</feed>",
        ids.iter().map(entry).collect::<String>()
    )
}

/// For each service: its route, a reference that it answers for, and its record.
fn services(stand_in: &StandIn) -> [(&'static str, String, String); 5] {
    let page = r#"<html><meta name="citation_title" content="Tides"><meta content='Marn, Ida' name='citation_author'></html>"#;
    [
        ("/crossref/works/10.5555/a", "https://press.example/doi/full/10.5555/A".to_owned(), crossref("10.5555/a", "Tides")),
        ("/doi/10.5555/a", "doi:10.5555/a".to_owned(), r#"{"type":"dataset","DOI":"10.5555/A","title":"Tides","author":[{"family":"Marn","given":"Ida"}]}"#.to_owned()),
        ("/arxiv/api/query?id_list=math/0309136&", "https://arxiv.org/pdf/math.GT/0309136v2.pdf".to_owned(), arxiv(&["math/0309136"])),
        ("/pubmed/efetch.fcgi?db=pubmed&id=7&", "7".to_owned(), "\nPMID- 7\nTI  - Tides.\nFAU - Marn, Ida\nAD  - hush@lab.example\n".to_owned()),
        ("/page", format!("{}/page", stand_in.url), page.to_owned()),
    ]
}

/// Runs a check for each service at once, since each keeps its own slow pace.
fn for_each_service(check: impl Fn(&Club, &StandIn, &str, &str, &str) + Sync) {
    std::thread::scope(|scope| {
        for index in 0..5 {
            let check = &check;
            scope.spawn(move || {
                let (club, stand_in) = club();
                let (route, reference, record) = &services(&stand_in)[index];
                check(&club, &stand_in, route, reference, record);
            });
        }
    });
}

#[test]
fn each_service_gives_a_saved_record_even_when_it_throttles() {
    for_each_service(|club, stand_in, route, reference, record| {
        stand_in.on(route, &[reply(429, "Retry-After: 0\r\n", "slow down"), ok(record)]);
        club.run_with(&["add", reference, "--date", "2026-03-03", "--presenter", "Wen Luo"])
            .without_warnings();
        let catalog = club.run("export").without_warnings().json();
        assert_eq!(columns(&catalog["papers"], "title authors"), ["Tides|Ida Marn"], "{route}");
        assert_eq!(
            columns(&catalog["sessions"], "presenters papers/0"),
            [format!("Wen Luo|{}", columns(&catalog["papers"], "url")[0])]
        );
        assert_eq!(club.holding("", "hush"), [""; 0]);
        stand_in.on(route, &[ok(&record.replace("Tides", "Waves"))]);
        // A saved link is no more trusted than one in a table.
        if route == "/page" {
            return drop(club.run("fetch --refresh").exits(1).says("private or local address"));
        }
        club.run("fetch --refresh").exits(0);
        assert_eq!(columns(&club.catalog()["papers"], "title"), ["Waves"], "{route}");
    });
}

#[test]
fn a_bad_reply_changes_nothing() {
    for_each_service(|club, stand_in, route, reference, record| {
        let before = club.tree("");
        let truncated = ok(record)[..ok(record).len() - 20].to_owned();
        for answer in [
            reply(404, "", ""),
            truncated,
            ok("<!DOCTYPE html><title>Are you a robot?</title>"),
            reply(429, "Retry-After: 3600\r\n", ""),
        ] {
            stand_in.on(route, &[answer]);
            club.run_with(&["add", reference]).exits(1).says(reference);
            assert!(stand_in.requests().iter().filter(|path| path.starts_with(route)).count() <= 3);
            assert_eq!(club.tree(""), before);
        }
    });
}

#[test]
fn openalex_adds_an_abstract_where_it_answers_and_is_not_missed_where_it_does_not() {
    let work = r#"{"id":"https://openalex.org/W1","doi":"https://doi.org/10.5555/a","abstract_inverted_index":{"Wet.":[0]}}"#;
    let cut = ok(work)[..100].to_owned();
    for (answer, summary) in [
        (ok(work), "Wet."),
        (reply(404, "", ""), ""),
        (reply(429, "Retry-After: 0\r\n", ""), ""),
        (cut, ""),
        (ok("<html>"), ""),
    ] {
        let (club, stand_in) = club();
        stand_in.on("/crossref/", &[ok(&crossref("10.5555/a", "Tides"))]);
        stand_in.on("/openalex/works/doi:10.5555/a", &[answer]);
        club.run("add 10.5555/a").without_warnings();
        assert_eq!(
            columns(&club.catalog()["papers"], "title abstract"),
            [format!("Tides|{summary}")]
        );
    }
}

#[test]
fn fetch_resumes_asks_arxiv_once_and_keeps_good_files() {
    let (club, stand_in) = club();
    club.write("content/term.csv", "Date,Paper\n2026-03-03,10.5555/a\n2026-03-10,10.5555/b\n2026-03-17,2101.00011\n2026-03-24,2101.00012");
    stand_in.on("/crossref/works/10.5555/a", &[ok(&crossref("10.5555/a", "Reefs"))]);
    stand_in.on("/arxiv/", &[ok(&arxiv(&["2101.00011", "2101.00012"]))]);
    club.run("fetch")
        .exits(1)
        .says("term.csv:3: `10.5555/b` was not found")
        .says("Fetched 3 records, 1 failed");
    assert_eq!(stand_in.requests().iter().filter(|path| path.starts_with("/arxiv")).count(), 1);
    club.run("fetch").exits(1);
    assert_eq!(stand_in.requests(), ["/crossref/works/10.5555/b", "/doi/10.5555/b"]);
    club.run("build").exits(0);
    assert_eq!(stand_in.requests(), [""; 0]);
    let before = club.tree("content");
    stand_in.on("/", &[ok("<html>Down for maintenance</html>")]);
    club.run("fetch --refresh").exits(1);
    assert_eq!(club.tree("content"), before);
}

#[test]
fn a_link_in_a_table_never_reaches_loopback() {
    let (club, stand_in) = club();
    club.write("content/term.csv", format!("Date,Paper\n2026-03-03,{}/page", stand_in.url));
    club.run("fetch").exits(1).says("private or local address");
    assert_eq!(stand_in.requests(), [""; 0]);
}

#[test]
fn remote_files_are_saved_without_what_is_private() {
    let (mut club, stand_in) = club();
    club.variables.push(("SECRET".to_owned(), format!("{}/hush-token", stand_in.url)));
    club.write("site.toml", format!("timezone = 'UTC'\n[[remote]]\nname = 'Team'\nurl_env = 'SECRET'\n[[remote]]\nname = 'Sheet'\nurl = '{}/sheet'", stand_in.url));
    let events = [
        "UID:1\nDTSTART;TZID=Europe/Berlin:20260303T160000\nRRULE:FREQ=WEEKLY;COUNT=2\nSUMMARY:Club\nATTENDEE:mailto:hush@lab.example\nDESCRIPTION:Speaker: Ida\\nPasscode: hush",
        "UID:1\nRECURRENCE-ID;TZID=Europe/Berlin:20260310T160000\nDTSTART:20260311T150000Z\nCLASS:PRIVATE\nSUMMARY:hush",
        "UID:2\nDTSTART:20260304T150000Z\nCLASS:PRIVATE\nSUMMARY:hush",
    ];
    stand_in.on("/hush-token", &[ok(&calendar(&events)), ok("<html>Sign in</html>")]);
    stand_in.on("/sheet", &[reply(302, "Location: /data\r\n", "")]);
    stand_in.on("/data", &[ok("Spring 2026,,\nDate,Who,Email\nApr 7,Wen,hush@lab.example\n")]);
    club.run("fetch").without_warnings();
    assert_eq!(club.holding("", "hush"), [""; 0]);
    assert_eq!(
        columns(&club.catalog()["sessions"], "start presenters"),
        ["2026-03-03T15:00:00Z|Ida", "2026-04-07|Wen"]
    );
    let before = club.tree("");
    assert!(
        !club
            .run("fetch")
            .exits(1)
            .says("the remote `Team` is not updated")
            .stderr
            .contains("hush")
    );
    assert_eq!(club.tree(""), before);
    club.write("site.toml", "schedule = 'content/remote/sheet.csv'");
    club.run("add 10.5555/a --title Tides").exits(1).says("never edited");
}
