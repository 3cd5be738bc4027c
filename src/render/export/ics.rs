//! Sessions as iCalendar. Times are in UTC, which needs no zone definitions and misleads no client.

use jiff::ZonedDateTime;

use super::event_text::{details, headline};
use crate::model::{SessionId, Status};
use crate::render::site::Site;
use crate::text::content_line::{escape, fold};

/// A calendar must have a component (RFC 5545, 3.6), and no client shows this one.
const UTC_ZONE: &str = "BEGIN:VTIMEZONE TZID:Etc/UTC BEGIN:STANDARD DTSTART:19700101T000000 \
    TZOFFSETFROM:+0000 TZOFFSETTO:+0000 END:STANDARD END:VTIMEZONE";

pub fn calendar(site: &Site, sessions: impl Iterator<Item = SessionId>) -> String {
    let name = escape(&site.config.title);
    let mut lines =
        ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//paperclub//EN"].map(str::to_owned).to_vec();
    lines.extend([
        format!("X-WR-CALNAME:{name}"),
        "REFRESH-INTERVAL;VALUE=DURATION:PT6H".to_owned(),
    ]);
    // A break is no appointment, but subscribers must hear of a session that became one.
    let is_listed = |id: &SessionId| {
        site.catalog[*id].status != Status::Break || site.urls.events[id.0].sequence > 0
    };
    let events: Vec<String> = sessions.filter(is_listed).flat_map(|id| event(site, id)).collect();
    if events.is_empty() {
        lines.extend(UTC_ZONE.split(' ').map(str::to_owned));
    }
    lines.extend(events);
    lines.push("END:VCALENDAR".to_owned());
    lines.iter().map(|line| fold(line)).collect()
}

fn event(site: &Site, id: SessionId) -> Vec<String> {
    let (session, event) = (&site.catalog[id], &site.urls.events[id.0]);
    let utc = |time: &ZonedDateTime| time.timestamp().strftime("%Y%m%dT%H%M%SZ").to_string();
    let mut lines = vec![
        "BEGIN:VEVENT".to_owned(),
        format!("UID:{}", event.uid),
        format!("DTSTAMP:{}T000000Z", event.revised.strftime("%Y%m%d")),
        format!("SEQUENCE:{}", event.sequence),
    ];
    if let Some(start) = &session.start {
        lines.push(format!("DTSTART:{}", utc(start)));
        lines.extend(session.end.as_ref().map(|end| format!("DTEND:{}", utc(end))));
    } else {
        lines.push(format!("DTSTART;VALUE=DATE:{}", session.date.strftime("%Y%m%d")));
        lines.extend(
            session
                .last_day
                .unwrap_or(session.date)
                .tomorrow()
                .map(|end| format!("DTEND;VALUE=DATE:{}", end.strftime("%Y%m%d"))),
        );
    }
    let status = match session.status {
        Status::Scheduled => "CONFIRMED",
        Status::Open => "TENTATIVE",
        Status::Cancelled | Status::Break => "CANCELLED",
    };
    lines.extend([
        format!("SUMMARY:{}", escape(&headline(site, session))),
        format!("STATUS:{status}"),
    ]);
    lines
        .extend(session.location.as_ref().map(|location| format!("LOCATION:{}", escape(location))));
    lines.extend(
        Some(details(site, id))
            .filter(|text| !text.is_empty())
            .map(|text| format!("DESCRIPTION:{}", escape(&text))),
    );
    lines.extend(site.absolute(&site.urls.sessions[id.0]).map(|url| format!("URL:{url}")));
    lines.push("END:VEVENT".to_owned());
    lines
}
