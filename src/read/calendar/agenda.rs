//! An event's title, room, text and topics. The interpreter finds its presenters and papers.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::event::{Event, Properties, decoded, parameter, unescape};
use crate::ident::links;
use crate::markup::inline::{self, Dialect};
use crate::markup::rich::Rich;
use crate::markup::tags;
use crate::model::{Agenda, Format, Kind, Lead, Material, MaterialKind, Record, Target, Work};
use crate::phrase::name_likeness::{self, Likeness};
use crate::phrase::presenters;
use crate::privacy::{Secret, hidden_html};
use crate::read::input::Options;
use crate::read::schedule::values::event_text;
use crate::text::{filled, is_among, pattern, squeeze};

pub fn read(event: &Event, options: &Options) -> Agenda {
    let properties = event.properties;
    let mut agenda = Agenda {
        title: one_line(properties, "SUMMARY").unwrap_or_default(),
        location: one_line(properties, "LOCATION"),
        description: description(event, options),
        topics: topics(properties),
        ..Agenda::default()
    };
    if options.publish.attendees {
        let names = properties.lines("ATTENDEE").filter_map(|line| parameter(line, "CN"));
        agenda.attendees = names.filter_map(|name| filled(&name)).collect();
    }
    let lines = properties.lines("URL").chain(properties.lines("ATTACH"));
    let attached: Vec<String> = lines.filter_map(|line| links::web(&decoded(line))).collect();
    let text =
        format!("{}\n\n{}\n\n-\n\n{}", agenda.title, agenda.description, attached.join("\n\n"));
    let named = event_text::read(&text, &event.place, options);
    agenda.presenters = named.presenters;
    agenda.affiliations = named.affiliations;
    part_speaker_from_title(&mut agenda);
    if agenda.presenters.is_empty() && is_among(&agenda.title, "tbd tba tbc") {
        agenda.lead = Lead::Wanted;
    }
    agenda.papers = named.papers;
    agenda.materials = named.materials;
    agenda.hosts = named.hosts;
    for address in attached {
        attach(address, &mut agenda);
    }
    if agenda.papers.is_empty()
        && let Some(talk) = talk(event, &agenda)
    {
        agenda.papers.push(Arc::new(Record::new(event.place.clone(), None, Format::Talk, talk)));
    }
    agenda
}

/// An event may be called after its speaker, and have "Title: Tides" and "by Ida Marn" in its text.
fn part_speaker_from_title(agenda: &mut Agenda) {
    let title = pattern!(r"(?im)^title: *(\S.*?)(?:[ \xa0]*\(?<?https?://\S+)? *$")
        .captures(&agenda.description);
    if let Some(title) = title
        && agenda.description.contains(&format!("by {}", agenda.title))
        && name_likeness::of_presenters(&agenda.title) == Likeness::Likely
    {
        agenda.presenters = presenters::split(&agenda.title);
        agenda.affiliations = presenters::affiliations(&agenda.title);
        agenda.title = title[1].to_owned();
    }
}

/// A property's text without its line breaks.
fn one_line<'a>(properties: Properties<'a>, name: &'a str) -> Option<String> {
    filled(&squeeze(&properties.text(name)?))
}

/// "tides" and "reefs", from "CATEGORIES:tides,reefs". An escaped comma is part of a name.
fn topics(properties: Properties) -> Vec<String> {
    let mut topics = Vec::new();
    let mut seen = BTreeSet::new();
    for list in properties.lines("CATEGORIES").map(decoded) {
        for name in pattern!(r"(?:\\.|[^,;\\])+").find_iter(&list) {
            if let Some(topic) = filled(&unescape(name.as_str()))
                && seen.insert(topic.clone())
            {
                topics.push(topic);
            }
        }
    }
    topics
}

/// Keeps an address as a material, unless the interpreter has found a place for it.
fn attach(address: String, agenda: &mut Agenda) {
    let is_paper = agenda.papers.iter().any(|paper| paper.work.url.as_ref() == Some(&address));
    let kind = if links::is_meeting(&address) { MaterialKind::Join } else { MaterialKind::Other };
    let target = Target::Web(address);
    if !is_paper && agenda.materials.iter().all(|known| known.target != target) {
        agenda.materials.push(Material { kind, label: String::new(), target });
    }
}

/// What the event holds that is left out whole.
pub fn secrets(event: &Event, options: &Options) -> Vec<Secret> {
    let mut secrets = Vec::new();
    let text = event.properties.text("DESCRIPTION").unwrap_or_default();
    if !options.publish.meeting_passwords && invitation().is_match(&text) {
        secrets.push(Secret::Invitation);
    }
    if !options.publish.attendees && event.properties.lines("ATTENDEE").next().is_some() {
        secrets.push(Secret::Attendees);
    }
    secrets
}

/// The start of what conferencing tools append for those invited: dial-in numbers, ids and codes.
fn invitation() -> &'static regex::Regex {
    pattern!(
        r"(?m)^(?:-::~:~|_{20,}\s*[^\n]{0,20}Microsoft.Teams|.* is inviting you to a scheduled Zoom meeting)"
    )
}

/// Plain text. Of an invitation at its end, only the lines about the meeting's subject stay.
fn description(event: &Event, options: &Options) -> String {
    let text = event
        .properties
        .text("DESCRIPTION")
        .or_else(|| event.properties.text("X-ALT-DESC"))
        .unwrap_or_default();
    let has_tags = tags::are_in(&text);
    let text = if has_tags { tags::to_lines(&hidden_html::blanked(&text)) } else { text };
    let end = match invitation().find(&text) {
        Some(found) if !options.publish.meeting_passwords => found.start(),
        _ => text.len(),
    };
    let is_about_meeting = pattern!(
        r"(?i)^\W*(?:speaker|presenter|paper|reading|title|abstract|slides)s?\s*:|arxiv|doi\.org"
    );
    let kept: Vec<&str> =
        text[end..].lines().filter(|line| is_about_meeting.is_match(line)).collect();
    format!("{}{}", &text[..end], kept.join("\n")).trim().to_owned()
}

/// An event whose description is marked as an abstract stands for a paper.
fn talk(event: &Event, agenda: &Agenda) -> Option<Work> {
    let marker = pattern!(r"(?im)^\s*abstract\s*(?::|—|$)").find(&agenda.description)?;
    let text = &agenda.description[marker.end()..];
    let stated_title =
        pattern!(r"(?im)^[ \t*•-]*title\s*[:：]\s*(\S.*)").captures(&agenda.description);
    let stated_title = stated_title.and_then(|found| found.get(1)).map(|title| title.as_str());
    let next_part = pattern!(
        r"(?im)^\s*(?:bio(?:graphy)?|about the speaker|speakers?|presenters?|host|zoom|slides|recording)\s*:"
    );
    let end = next_part.find(text).map_or(text.len(), |part| part.start());
    let summary = inline::prose(&text[..end], Dialect::Markup);
    let year = event.properties.raw("DTSTART").and_then(|start| start.get(..4)?.parse().ok());
    let work = Work {
        kind: Kind::Talk,
        title: Rich::literal(stated_title.unwrap_or(&agenda.title)),
        summary,
        year,
        ..Work::default()
    };
    (!work.title.is_empty() && !work.summary.is_empty()).then_some(work)
}
