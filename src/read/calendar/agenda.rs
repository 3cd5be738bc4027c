//! What an event's words say: its presenters, papers, topics and links.

use std::sync::Arc;

use super::event::{Event, decoded, parameter, unescape};
use crate::model::{Agenda, Format, Kind, Material, MaterialKind, Record, Target, Work};
use crate::read::input::Options;
use crate::text::inline::{self, Dialect};
use crate::text::rich::Rich;
use crate::text::{extend_unique, filled, links, markup, pattern, presenters, squeeze, status};

pub fn read(event: &Event, options: &Options) -> Agenda {
    let properties = event.properties;
    let line = |name| {
        properties.text(name).and_then(|text| filled(&squeeze(&options.publish.scrub(&text))))
    };
    let mut agenda = Agenda {
        title: line("SUMMARY").unwrap_or_default(),
        location: line("LOCATION"),
        description: description(event, options),
        ..Agenda::default()
    };
    for list in properties.lines("CATEGORIES").map(decoded) {
        let names = pattern!(r"(?:\\.|[^,;\\])+").find_iter(&list);
        extend_unique(
            &mut agenda.topics,
            names.filter_map(|name| filled(&options.publish.scrub(&unescape(name.as_str())))),
        );
    }
    if options.publish.attendees {
        let names = properties.lines("ATTENDEE").filter_map(|line| parameter(line, "CN"));
        agenda.attendees = names.filter_map(|name| filled(&options.publish.scrub(&name))).collect();
    }
    let mut works = Vec::new();
    let attached = properties.lines("URL").chain(properties.lines("ATTACH")).map(decoded);
    let attached: Vec<String> =
        attached.filter_map(|address| links::web(&options.publish.scrub(&address))).collect();
    let text = format!("{}\n{}", agenda.title, agenda.description);
    for (label, value) in labelled_lines(&text)
        .into_iter()
        .chain(attached.iter().map(|address| (String::new(), address.as_str())))
    {
        read_line(&label, value, &mut agenda, &mut works);
    }
    for address in attached {
        let is_new = |target: &Target| agenda.materials.iter().all(|known| known.target != *target);
        let target = Target::Web(address.clone());
        if is_new(&target) && works.iter().all(|work| work.url.as_ref() != Some(&address)) {
            agenda.materials.push(Material {
                kind: MaterialKind::Other,
                label: String::new(),
                target,
            });
        }
    }
    let record = |format, work| Arc::new(Record::new(event.place.clone(), None, format, work));
    agenda.papers = match talk(event, &agenda).filter(|_| works.is_empty()) {
        Some(talk) => vec![record(Format::Talk, talk)],
        None => works.into_iter().map(|work| record(Format::Link, work)).collect(),
    };
    agenda
}

fn description(event: &Event, options: &Options) -> String {
    let text = event
        .properties
        .text("DESCRIPTION")
        .or_else(|| event.properties.text("X-ALT-DESC"))
        .unwrap_or_default();
    let has_tags = text.match_indices('<').any(|(at, _)| markup::tag(&text[at..]).is_some());
    let text = if has_tags { markup::to_lines(&text) } else { text };
    // What conferencing tools append is for those invited: dial-in numbers, ids and codes.
    let invitation = pattern!(
        r"(?m)^(?:-::~:~|_{20,}\s*Microsoft Teams|.* is inviting you to a scheduled Zoom meeting)"
    );
    let end = invitation
        .find(&text)
        .filter(|_| !options.publish.meeting_passwords)
        .map_or(text.len(), |found| found.start());
    let is_about_meeting = pattern!(
        r"(?i)^\W*(?:speaker|presenter|paper|reading|title|abstract|slides)s?\s*:|arxiv|doi\.org"
    );
    let kept: Vec<&str> =
        text[end..].lines().filter(|line| is_about_meeting.is_match(line)).collect();
    options.publish.scrub(&format!("{}{}", &text[..end], kept.join("\n"))).trim().to_owned()
}

/// Each line's label in lower case, and its value. A label alone on a line holds for the list below it.
fn labelled_lines(text: &str) -> Vec<(String, &str)> {
    let mut lines = Vec::new();
    let (mut heading, mut is_first) = (String::new(), false);
    for line in text.lines() {
        let item = pattern!(r"^\s*(?:[*•-]|[0-9][.)])\s+").find(line);
        let line = &line[item.map_or(0, |mark| mark.end())..];
        if !std::mem::take(&mut is_first) && item.is_none() {
            heading.clear();
        }
        let labelled =
            pattern!(r"^\s*(\p{L}[\p{L} ()]{1,20}?)\s*[:：]\s*([^/].*)?$").captures(line);
        match labelled.filter(|found| {
            (heading.is_empty() || item.is_none()) && !found[1].to_lowercase().ends_with("arxiv")
        }) {
            Some(found) if found.get(2).is_none_or(|value| value.as_str().trim().is_empty()) => {
                (heading, is_first) = (found[1].to_lowercase(), true)
            }
            Some(found) => {
                lines.extend(found.get(2).map(|value| (found[1].to_lowercase(), value.as_str())))
            }
            None => lines.push((heading.clone(), line)),
        }
    }
    lines
}

fn read_line(label: &str, value: &str, agenda: &mut Agenda, works: &mut Vec<Work>) {
    if pattern!(r"^(?:(?:(?:guest |invited )?speaker|presenter|(?:discussion )?lead(?:er)?)(?:s|\(s\))?|(?:presented|led) by|who)$").is_match(label) {
        return extend_unique(&mut agenda.presenters, presenters::split(value));
    }
    let names_paper = pattern!(r"^(?:paper|reading|article)(?:s| title| link)?$").is_match(label);
    let mut found = Vec::new();
    let mut words = value.to_owned();
    for (_, address) in links::find_all(value) {
        words = words.replacen(address, " ", 1);
        let Some(url) = links::web(address) else { continue };
        let kind = match () {
            () if label == "slides" || links::is_slides(&url) => Some(MaterialKind::Slides),
            () if label == "recording" || label == "video" => Some(MaterialKind::Recording),
            () => None,
        };
        let is_paper = |work: &Work| work.has_id() || links::is_paper(&url) || names_paper;
        match kind {
            Some(kind) => extend_unique(
                &mut agenda.materials,
                [Material { kind, label: String::new(), target: Target::Web(url) }],
            ),
            None => found.extend(Work::from_reference(&url).filter(is_paper)),
        }
    }
    let identifier =
        pattern!(r"(?i)\b(?:(?:doi:\s*)?10\.[0-9]{4,9}/\S+|arxiv:\s*\S+|pmid:?\s*[0-9]+)");
    let labelled_id = label.ends_with("pmid").then(|| format!("pmid:{words}"));
    found.extend(
        identifier
            .find_iter(labelled_id.as_ref().unwrap_or(&words))
            .filter_map(|id| Work::from_reference(id.as_str())),
    );
    let title = identifier.replace_all(&words, "");
    let title = title.trim_matches(|c: char| c.is_whitespace() || "\"“”()<>,.-–".contains(c));
    if names_paper && title.contains(' ') && !status::is_placeholder(title) && found.len() <= 1 {
        found.resize_with(1, Work::default);
        found[0].title = Rich::literal(title);
    }
    match (works.last_mut(), &found[..]) {
        // A title on one line, and its link on the next.
        (Some(above), [link]) if above.reference().is_none() && link.title.is_empty() => {
            above.fill_from(link)
        }
        _ => extend_unique(works, found),
    }
}

/// An event whose description is marked as an abstract stands for a paper.
fn talk(event: &Event, agenda: &Agenda) -> Option<Work> {
    let marker = pattern!(r"(?im)^\s*abstract\s*(?::|—|$)").find(&agenda.description)?;
    let text = &agenda.description[marker.end()..];
    let stated_title = labelled_lines(&agenda.description)
        .into_iter()
        .find(|(label, _)| label == "title")
        .map(|(_, title)| title);
    let next_part = pattern!(
        r"(?im)^\s*(?:bio(?:graphy)?|about the speaker|speakers?|presenters?|host|zoom|slides|recording)\s*:"
    );
    let summary = inline::prose(
        &text[..next_part.find(text).map_or(text.len(), |part| part.start())],
        Dialect::Markup,
    );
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
