//! Tells someone's own calendar from the group's, where the site has a schedule to compare it with.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;
use jiff::tz::TimeZone;

use crate::ident::SitePath;
use crate::model::{Claims, Meeting};
use crate::read::input::{Input, Options};
use crate::read::schedule::meanings::words;
use crate::read::schedule::when::rhythm;
use crate::text::vocabulary;

/// A calendar with no more titles is an invitation to one event or series, and nobody's diary.
const TITLES_OF_INVITATION: usize = 2;

/// Takes out the events of each calendar that has nothing to do with the listed meetings, and
/// returns those calendars.
pub fn leave_out(
    inputs: &[Input],
    zone: &TimeZone,
    options: &Options,
    claims: &mut Claims,
) -> BTreeSet<SitePath> {
    let mut listed = BTreeSet::new();
    let mut calendars: BTreeMap<&SitePath, Vec<&Meeting>> = BTreeMap::new();
    for meeting in &claims.meetings {
        if meeting.shape().is_some() {
            listed.insert(meeting.start.day(zone));
        } else {
            calendars.entry(&meeting.place.file).or_default().push(meeting);
        }
    }
    let mut foreign = BTreeSet::new();
    for input in inputs {
        let Some(events) = calendars.get(&input.name) else { continue };
        let is_meant = input.is_named
            || options.names(&input.name)
            || input.name.starts_with("content/")
            || words::MEETINGS.is_in(&vocabulary::folded(&input.name));
        if !listed.is_empty() && !is_meant && !are_the_groups(events, &listed, zone) {
            foreign.insert(input.name.clone());
            claims.notes.push(input.place().says(
                "this calendar is not read: the schedule is elsewhere, and these events seem to be something else",
                "if they are the group's meetings, name it in `schedules` in site.toml",
            ));
        }
    }
    claims.meetings.retain(|meeting| !foreign.contains(&meeting.place.file));
    foreign
}

/// Whether half of the events are plainly meetings, or they keep a weekday and change their title,
/// or the file is only an invitation.
fn are_the_groups(events: &[&Meeting], listed: &BTreeSet<Date>, zone: &TimeZone) -> bool {
    let mut plain = 0;
    let mut days = Vec::new();
    let mut titles = BTreeSet::new();
    for Meeting { agenda, start, .. } in events {
        let day = start.day(zone);
        let is_plain = listed.contains(&day)
            || !agenda.papers.is_empty()
            || !agenda.presenters.is_empty()
            || words::is_of_group(&vocabulary::folded(&agenda.title));
        plain += usize::from(is_plain);
        days.push(day);
        titles.insert(&agenda.title);
    }
    let is_series = 2 * titles.len() > days.len() && rhythm::usual_weekday(&days).is_some();
    2 * plain >= events.len() || is_series || titles.len() <= TITLES_OF_INVITATION
}
