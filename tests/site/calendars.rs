//! Calendars as input.

use crate::club::{Club, article, calendar, catalog_of, columns};

fn sessions(text: impl AsRef<[u8]>, pointers: &str) -> Vec<String> {
    columns(&catalog_of("a.ics", text)["sessions"], pointers)
}

#[test]
fn a_series_keeps_its_hour_and_follows_its_exceptions() {
    let zone = "TZID=W. Europe Standard Time";
    let text = calendar(&[
        &format!(
            "UID:a\nSUMMARY:Club\nDTSTART;{zone}:20260317T160000\nRRULE:FREQ=WEEKLY;COUNT=5\nEXDATE;{zone}:20260324T160000"
        ),
        &format!(
            "UID:a\nRECURRENCE-ID;{zone}:20260407T160000\nDTSTART;{zone}:20260408T100000\nSUMMARY:Moved"
        ),
        &format!(
            "UID:a\nRECURRENCE-ID;{zone}:20260414T160000\nDTSTART;{zone}:20260414T160000\nSTATUS:CANCELLED"
        ),
    ]);
    assert_eq!(
        sessions(text, "start title status"),
        [
            "2026-03-17T15:00:00Z|Club|scheduled",
            "2026-03-31T14:00:00Z|Club|scheduled",
            "2026-04-08T08:00:00Z|Moved|scheduled",
            "2026-04-14T14:00:00Z|Club|cancelled"
        ]
    );
}

#[test]
fn a_custom_zone_is_read_from_the_file() {
    let zone = "BEGIN:VTIMEZONE\nTZID:Ours\nBEGIN:STANDARD\nDTSTART:16010101T000000\nTZOFFSETFROM:+0545\nTZOFFSETTO:+0545\nEND:STANDARD\nEND:VTIMEZONE\nBEGIN:VEVENT";
    assert_eq!(
        sessions(
            calendar(&["DTSTART;TZID=\"Ours\":20260317T160000"]).replace("BEGIN:VEVENT", zone),
            "start"
        ),
        ["2026-03-17T10:15:00Z"]
    );
}

#[test]
fn floating_times_are_in_the_sites_zone_and_whole_days_stay_days() {
    let events = [
        "DTSTART:20260317T160000\nDTEND:20260317T150000\nSUMMARY:Cancelled flights",
        "DTSTART;VALUE=DATE:20260320\nDTEND;VALUE=DATE:20260322",
    ];
    let club =
        Club::new(&[("site.toml", "timezone = 'Asia/Tokyo'"), ("a.ics", &calendar(&events))]);
    assert_eq!(
        columns(&club.catalog()["sessions"], "start end status"),
        ["2026-03-17T16:00:00+09:00||scheduled", "2026-03-20|2026-03-21|scheduled"]
    );
}

#[test]
fn an_endless_series_runs_to_the_horizon_or_to_the_asked_date() {
    let club = Club::new(&[
        ("site.toml", "horizon_days = 14"),
        ("a.ics", &calendar(&["DTSTART:20260224T150000Z\nRRULE:FREQ=WEEKLY"])),
    ]);
    assert_eq!(
        columns(&club.catalog()["sessions"], "url"),
        ["sessions/2026-02-24/", "sessions/2026-03-03/", "sessions/2026-03-10/"]
    );
    assert_eq!(
        columns(&club.run("export --from 2030-01-01 --to 2030-01-08").json()["sessions"], "start"),
        ["2030-01-01T15:00:00Z"]
    );
}

#[test]
fn what_cannot_be_read_is_a_warning_with_its_line() {
    for (lines, message) in [
        ("DTSTART;TZID=Mars:20260317T160000", "a.ics:3: the time zone `Mars` is unknown"),
        ("dtstart;tzid=Mars:20260317T160000", "a.ics:3: the time zone `Mars` is unknown"),
        ("DTSTART:20260317T160000Z\nRRULE:W1 TU #4", "the rule `W1 TU #4` is not supported"),
        ("DTSTART:tomorrow", "DTSTART `tomorrow` is not a date"),
        ("SUMMARY:When?", "has no start"),
    ] {
        Club::new(&[("a.ics", &calendar(&[lines]))]).run("check").exits(1).says(message);
    }
    let cut = calendar(&["DTSTART:20260317T160000Z"])
        .replace("END:VCALENDAR\n", "BEGIN:VEVENT\nDTSTART:2026");
    Club::new(&[("a.ics", &cut)])
        .run("build")
        .says("a.ics:6: the calendar breaks off")
        .says("1 session");
}

#[test]
fn text_survives_folds_charsets_and_quoted_printable() {
    let folded = [b"BEGIN:VCALENDAR\r\nBEGIN:VEVENT\r\nDTSTART:20260317T160000Z\r\nSUMMARY:Zo\xc3\r\n \xab\\, again\r\n".as_slice(), b"END:VEVENT\r\nEND:VCALENDAR"];
    assert_eq!(sessions(folded.concat(), "title"), ["Zoë, again"]);
    assert_eq!(
        sessions(
            calendar(&[
                "DTSTART:20260317T160000Z\nSUMMARY;CHARSET=SJIS;ENCODING=QUOTED-PRINTABLE:=8A=\n=43 E=3Dm"
            ]),
            "title"
        ),
        ["海 E=m"]
    );
}

#[test]
fn an_event_with_an_abstract_is_a_talk_until_a_record_of_it_comes() {
    let event = calendar(&["DTSTART:20121113T223000Z\nSUMMARY:Tides - a view\nDESCRIPTION;ENCODING=QUOTED-PRINTABLE:ABSTRACT: Seas rise=0Aand fall."]).replace("2.0", "1.0");
    let club = Club::new(&[("talk.txt", &format!("{event}{}", event.trim_end()))]);
    let catalog = club.catalog();
    assert_eq!(
        columns(&catalog["papers"], "title authors abstract"),
        ["Tides - a view||Seas rise and fall."]
    );
    assert_eq!(columns(&catalog["sessions"], "papers"), columns(&catalog["papers"], "url"));
    club.write("a.bib", article("Tides: a view", ""));
    assert_eq!(
        columns(&club.catalog()["papers"], "authors year abstract"),
        ["Ida Marn|2021|Seas rise and fall."]
    );
}

#[test]
fn an_events_words_give_presenters_papers_and_topics() {
    let event = "DTSTART:20260317T160000Z\nSUMMARY:Club\nCATEGORIES:Seas,Salt\nDESCRIPTION:<b>Speakers:</b> Ida and Wen<br>We read \
        'tides of the inner sea' and <a href=\"https://arxiv.org/abs/2101.00011\">this</a> (doi:10.5555/x).";
    let catalog = Club::new(&[
        ("a.ics", &calendar(&[event])),
        ("a.bib", &article("Tides of the Inner Sea", "")),
    ])
    .catalog();
    assert_eq!(
        columns(&catalog["sessions"], "presenters topics papers"),
        [
            "Ida, Wen|Salt, Seas|papers/arxiv-2101-00011/, papers/10-5555-x/, papers/marn-2021-tides/"
        ]
    );
}

#[test]
fn a_row_and_an_event_for_one_meeting_are_one_session() {
    let events = [
        "UID:1\nDTSTART:20260317T160000Z\nSUMMARY:Club\nLOCATION:Oak",
        "UID:2\nDTSTART:20260324T160000Z\nSUMMARY:Seminar\nDESCRIPTION:Speaker: Odo",
    ];
    let club = Club::new(&[
        ("a.ics", &calendar(&events)),
        ("a.csv", "Date,Who,Topic\n2026-03-17,Ida,Tides\n2026-03-24,Wen,Reefs"),
    ]);
    assert_eq!(
        columns(&club.catalog()["sessions"], "start title presenters location"),
        [
            "2026-03-17T16:00:00Z|Tides|Ida|Oak",
            "2026-03-24|Reefs|Wen|",
            "2026-03-24T16:00:00Z|Seminar|Odo|"
        ]
    );
}

#[test]
fn calendars_that_overlap_give_the_latest_revision_and_lose_no_other_event() {
    let club = Club::new(&[
        (
            "a.ics",
            &calendar(&[
                "UID:1\nSEQUENCE:1\nDTSTART:20260318T160000Z\nSUMMARY:Moved",
                "UID:2\nDTSTART:20260401T160000Z\nSUMMARY:Ours",
            ]),
        ),
        (
            "b.ics",
            &calendar(&[
                "UID:1\nDTSTART:20260317T160000Z\nSUMMARY:Club",
                "UID:2\nDTSTART:20260402T160000Z\nSUMMARY:Theirs",
            ]),
        ),
    ]);
    assert_eq!(columns(&club.catalog()["sessions"], "title"), ["Moved", "Ours", "Theirs"]);
}

#[test]
fn producers_slips_do_not_lose_meetings() {
    let event = "UID:a\nDTSTART;TZID=/mozilla.org/20050126_1/Europe/Berlin:20260303T160000\nRRULE:FREQ=WEEKLY;UNTIL=20260310\nDURATION:PT1H";
    let ends = sessions(calendar(&[event]).replace('\n', " \n"), "end");
    assert_eq!(ends, ["2026-03-03T16:00:00Z", "2026-03-10T16:00:00Z"]);
}

#[test]
fn labels_may_stand_above_their_values_and_below_an_invitation() {
    for (description, expected) in [
        (
            r"Guest speaker:\nIda\nPapers:\n- Deep tides\n- High reefs: a view",
            "Ida|papers/deep-tides/, papers/high-reefs-view/",
        ),
        (
            r"Paper: Deep tides\nhttps://arxiv.org/abs/2101.00011\nReading: to be announced",
            "|papers/deep-tides/",
        ),
        (
            r"Odo is inviting you to a scheduled Zoom meeting.\nID 123\nSpeaker:Ida\nTitle: Deep tides\nAbstract: Wet.",
            "Ida|papers/deep-tides/",
        ),
    ] {
        let event = format!("DTSTART:20260317T160000Z\nSUMMARY:Club\nDESCRIPTION:{description}");
        assert_eq!(sessions(calendar(&[&event]), "presenters papers"), [expected]);
    }
}
