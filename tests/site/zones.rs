//! Times whose zone is unknown, ambiguous, or only a theme's sample.

use crate::club::{Club, calendar, columns};
use crate::corrections::{SECOND, correct, listing};
use crate::doubts::weeks;

fn table(time: &str) -> String {
    format!("Date,Time,Presenter\n2026-03-17,{time},Ida")
}

fn starts(club: &Club) -> Vec<String> {
    columns(&club.run("export").without_warnings().json()["sessions"], "start")
}

#[test]
fn a_time_in_no_known_zone_is_shown_as_typed_and_floats() {
    let event = calendar(&["UID:a\nDTSTART:20260324T090000Z\nSUMMARY:Reefs"]);
    let club = Club::new(&[("site.toml", ""), ("a.csv", &table("16:00-17:00")), ("b.ics", &event)]);
    club.run("build").without_warnings().says("a.csv:2: no time zone is known");
    let page = club.page("sessions/2026-03-17/");
    assert!(
        page.contains(">16:00–17:00<") && page.contains("dates=20260317T160000/20260317T170000&")
    );
    assert!(club.page("sessions/2026-03-24/").contains("09:00 UTC"));
    assert_eq!(starts(&club), ["2026-03-17T16:00:00", "2026-03-24T09:00:00Z"]);
    assert!(club.read("public/schedule.ics").contains("SEQUENCE:0\r\nDTSTART:20260317T160000\r\n"));
    club.write("site.toml", "timezone = 'UTC'");
    club.run("build").without_warnings();
    assert!(club.read("public/schedule.ics").contains("SEQUENCE:1\r\nDTSTART:20260317T160000Z"));
}

#[test]
fn the_sites_zone_settles_an_ambiguous_name() {
    for (zone, name, start) in [
        ("Asia/Shanghai", "CST", "16:00:00+08:00"),
        ("America/Chicago", "CST", "16:00:00-05:00"),
        ("America/New_York", "CST", "17:00:00-04:00"),
        ("Asia/Kolkata", "IST", "16:00:00+05:30"),
        ("Europe/Dublin", "IST", "16:00:00Z"),
        ("Asia/Jerusalem", "IST", "16:00:00+02:00"),
    ] {
        let settings = format!("timezone = '{zone}'");
        let club =
            Club::new(&[("site.toml", &settings), ("a.csv", &table(&format!("4pm {name}")))]);
        assert_eq!(starts(&club), [format!("2026-03-17T{start}")], "{zone}");
    }
    let club =
        Club::new(&[("site.toml", "timezone = 'Europe/Berlin'"), ("a.csv", &table("4pm IST"))]);
    club.run("check").exits(1).says("`IST` could mean several time zones");
}

#[test]
fn a_themes_sample_zone_is_not_the_groups() {
    for (settings, start) in [
        ("timezone: America/Los_Angeles # see the list of zones", "16:00:00"),
        ("theme: seaside\ntimezone: America/Toronto", "16:00:00"),
        ("theme: seaside\ntimezone: Europe/Paris", "16:00:00+01:00"),
        ("title: Sea club\ntimezone: America/Toronto", "16:00:00-04:00"),
    ] {
        let club = Club::new(&[("_config.yml", settings), ("a.csv", &table("16:00"))]);
        assert_eq!(starts(&club), [format!("2026-03-17T{start}")], "{settings}");
    }
}

/// Six talks at five in the afternoon, which is the next day in UTC.
fn evening_calendar(head: &str, start: &str, title: &str) -> String {
    let event = format!("BEGIN:VEVENT\nUID:%j\n{start}\nSUMMARY:{title}\nEND:VEVENT");
    format!("BEGIN:VCALENDAR\nVERSION:2.0\n{head}{}\nEND:VCALENDAR\n", weeks(&event).join("\n"))
}

const IN_THE_WEST: &str = "DTSTART;TZID=America/Los_Angeles:%Y%m%dT170000";

fn days(club: &Club) -> Vec<String> {
    let starts = columns(&club.catalog()["sessions"], "start");
    starts.iter().map(|start| start[.."2019-03-05".len()].to_owned()).collect()
}

#[test]
fn a_calendars_zone_is_the_sites_so_its_meetings_keep_their_days() {
    let in_utc = evening_calendar("X-WR-TIMEZONE:Asia/Tokyo\n", "DTSTART:%Y%m%dT230000Z", "TITLE");
    let club = Club::new(&[("talks.ics", &in_utc)]);
    assert_eq!(days(&club)[0], "2019-03-06");
    let club = Club::new(&[("talks.ics", &evening_calendar("", IN_THE_WEST, "TITLE"))]);
    assert_eq!(days(&club), weeks("%Y-%m-%d"));
}

#[test]
fn one_invitation_from_elsewhere_gives_the_site_no_zone() {
    let invitation = "BEGIN:VCALENDAR\nBEGIN:VEVENT\nDTSTART;TZID=Asia/Tokyo:20190604T170000\n\
        SUMMARY:Seminar: Fog\nEND:VEVENT\nEND:VCALENDAR\n";
    let table = listing("Date,Time,Title", "%Y-%m-%d,16:00,TITLE");
    let club = Club::new(&[("talks.csv", &table), ("seminar.ics", invitation)]);
    assert_eq!(columns(&club.catalog()["sessions"], "start")[0], "2019-03-05T16:00:00");
}

#[test]
fn a_post_joins_the_evening_meeting_of_its_day() {
    let table = listing("|Date|Title|\n|-|-|", "|%B %-d, %Y 5pm PT|TITLE|");
    let calendar = evening_calendar("", IN_THE_WEST, "Seminar: TITLE");
    for (name, text) in [("README.md", table), ("talks.ics", calendar)] {
        let club = Club::new(&[(name, &text)]);
        let posts = weeks("---\ntitle: TITLE\nspeaker: NAME\n---\nWe met.");
        for (path, post) in weeks("_posts/%Y-%m-%d-a.md").iter().zip(posts) {
            club.write(path, post);
        }
        assert_eq!(days(&club), weeks("%Y-%m-%d"), "{name}");
        assert_eq!(columns(&club.catalog()["sessions"], "presenters"), weeks("NAME"), "{name}");
    }
}

#[test]
fn a_correction_finds_an_evening_meeting_on_its_own_day() {
    let calendar = evening_calendar("", IN_THE_WEST, "Sea club ~ TITLE ~ NAME");
    let club = Club::new(&[("talks.ics", &calendar)]);
    correct(&club, SECOND).exits(0);
    assert_eq!(columns(&club.catalog()["sessions"], "presenters title"), weeks("NAME|TITLE"));
    let club = Club::new(&[("talks.csv", &listing("Date,Title", "%Y-%m-%d 5pm PT,TITLE"))]);
    correct(&club, "--date|2019-03-12|--drop|--listing").exits(0);
    assert_eq!(days(&club), [""; 0]);
}

#[test]
fn evening_times_with_offsets_stay_on_their_days() {
    for (starts, name) in [
        (["2024-10-29T18:00:00-07:00", "2024-11-05T18:00:00-08:00"], "America/Los Angeles"),
        (["2024-10-29T07:00:00+08:00", "2024-11-05T07:00:00+08:00"], "UTC+08"),
        (["2024-10-29T05:00:00+05:30", "2024-11-05T05:00:00+05:30"], "Asia/Kolkata"),
    ] {
        let club = Club::new(&[]);
        for (at, start) in starts.iter().enumerate() {
            let post = format!("---\ntitle: Tides {at}\nspeaker: Ida Marn\ndate: {start}\n---\n");
            club.write(&format!("content/talks/{at}.md"), post);
        }
        assert_eq!(columns(&club.catalog()["sessions"], "start"), starts);
        club.run("convert").exits(0);
        club.run("build").exits(0);
        assert!(club.page("schedule/").contains(name), "{name}");
    }
}

#[test]
fn sessions_that_a_zone_moves_to_another_day_keep_their_calendar_ids() {
    let rows = "Date,Speaker,Title\n2024-10-02 01:00 UTC,Ida Marn,Report\n2024-10-16 01:00 UTC,Ida Marn,Report";
    let club = Club::new(&[("content/a.csv", rows), ("site.toml", "")]);
    club.run("build").exits(0);
    let uids = columns(&club.catalog()["sessions"], "uid");
    club.write("site.toml", "timezone = 'America/Los_Angeles'");
    assert_eq!(club.catalog()["sessions"][0]["url"], "sessions/2024-10-01/");
    assert_eq!(columns(&club.catalog()["sessions"], "uid"), uids);
}
