//! What a session's entries say besides its time and its subject: room, remarks, hosts and links.

use super::public::Gate;
use crate::config;
use crate::diagnostic::Place;
use crate::ident::links;
use crate::model::{Material, MaterialKind, Meeting, Session, Target};
use crate::text::{extend_unique, filled, remove_repeats};

/// `usual_room` is from `site.toml`, and counts if no entry names one.
pub fn add(session: &mut Session, group: &[Meeting], usual_room: Option<&str>, gate: &mut Gate) {
    let mut descriptions = Vec::new();
    for Meeting { agenda, place, .. } in group {
        if session.location.is_none() {
            let room = agenda.location.as_ref().map(|room| gate.text(room, place));
            session.location = room.filter(|room| !room.is_empty());
        }
        extend_unique(&mut descriptions, filled(&agenda.description));
        gate.texts(&agenda.remarks, place, &mut session.remarks);
        gate.texts(&agenda.hosts, place, &mut session.hosts);
        gate.texts(&agenda.attendees, place, &mut session.attendees);
        if session.bio.is_empty() {
            session.bio = gate.text(&agenda.bio, place);
        }
        session.photo = session.photo.take().or(agenda.photo.clone());
        for fact in &agenda.facts {
            extend_unique(&mut session.facts, [gate.fact(fact, place)]);
        }
        for material in &agenda.materials {
            session.materials.push(gate.material(material, place));
        }
    }
    remove_repeats(&mut session.materials);
    add_affiliations(session, group, gate);
    session.has_usual_room = session.location.is_none();
    if let (None, Some(room)) = (&session.location, usual_room) {
        session.location = Some(gate.text(room, &Place::file(config::FILE)));
    }
    let described = group.iter().find(|meeting| !meeting.agenda.description.is_empty());
    session.description =
        gate.text(&descriptions.join("\n\n"), &described.unwrap_or(&group[0]).place);
    if session.call().is_none()
        && let Some(call) = call_in_words(session)
    {
        session.materials.push(gate.material(&call, &group[0].place));
    }
}

/// Two files may spell one affiliation in two ways, so only the file that says most counts.
fn add_affiliations(session: &mut Session, group: &[Meeting], gate: &mut Gate) {
    let fullest = group.iter().rev().max_by_key(|entry| entry.agenda.affiliations.concat().len());
    let Some(fullest) = fullest else { return };
    for Meeting { agenda, place, .. } in group {
        if place.file == fullest.place.file {
            gate.texts(&agenda.affiliations, place, &mut session.affiliations);
        }
    }
}

/// A link to a video call in the session's room or its description.
fn call_in_words(session: &Session) -> Option<Material> {
    for text in session.location.iter().chain([&session.description]) {
        for (_, address) in links::find_all(text) {
            if links::is_meeting(address) && !links::is_video(address) {
                let target = Target::Web(links::web(address)?);
                return Some(Material { kind: MaterialKind::Join, label: String::new(), target });
            }
        }
    }
    None
}
