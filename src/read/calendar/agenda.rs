//! What an event's words say: its presenters, papers, topics and links.

use std::sync::Arc;

use super::event::{Event, decoded, parameter, unescape};
use crate::model::{Agenda, Format, Kind, Material, MaterialKind, Record, Target, Work};
use crate::read::Options;
use crate::read::table::presenters;
use crate::text::inline::{self, Dialect};
use crate::text::rich::Rich;
use crate::text::{extend_unique, filled, links, markup, pattern, squeeze};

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
    for line in text.lines().chain(attached.iter().map(String::as_str)) {
        read_line(line, &mut agenda, &mut works);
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
    options.publish.scrub(&text[..end]).trim().to_owned()
}

fn read_line(line: &str, agenda: &mut Agenda, works: &mut Vec<Work>) {
    let labelled =
        pattern!(r"(?i)^[\s*•-]*(\p{L}[\p{L} ()]{1,20}?)\s*[:：]\s+(.*)$").captures(line);
    let label = labelled.as_ref().map_or(String::new(), |found| found[1].to_lowercase());
    let value =
        labelled.as_ref().and_then(|found| found.get(2)).map_or(line, |value| value.as_str());
    if pattern!(r"^(?:(?:speaker|presenter|(?:discussion )?lead(?:er)?)(?:s|\(s\))?|(?:presented|led) by|who)$").is_match(&label) {
        return extend_unique(&mut agenda.presenters, presenters(value));
    }
    let names_paper = pattern!(r"^(?:paper|reading|article)s?$").is_match(&label);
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
    let labelled_id =
        matches!(label.as_str(), "arxiv" | "pmid").then(|| format!("{label}:{words}"));
    found.extend(
        identifier
            .find_iter(labelled_id.as_ref().unwrap_or(&words))
            .filter_map(|id| Work::from_reference(id.as_str())),
    );
    let title = identifier.replace_all(&words, "");
    let title = title.trim_matches(|c: char| c.is_whitespace() || "\"“”()<>,.-–".contains(c));
    if names_paper && title.contains(' ') && found.len() <= 1 {
        found.resize_with(1, Work::default);
        found[0].title = Rich::literal(title);
    }
    extend_unique(works, found);
}

/// An event whose description is marked as an abstract stands for a paper.
fn talk(event: &Event, agenda: &Agenda) -> Option<Work> {
    let marker = pattern!(r"(?im)^\s*abstract\s*(?::|—|$)").find(&agenda.description)?;
    let text = &agenda.description[marker.end()..];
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
        title: Rich::literal(&agenda.title),
        summary,
        year,
        ..Work::default()
    };
    (!work.title.is_empty() && !work.summary.is_empty()).then_some(work)
}
