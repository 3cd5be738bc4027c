//! Turns the drafts of a listing that was taken into meetings and suggestions.

use std::collections::BTreeSet;
use std::sync::Arc;

use jiff::civil::Date;

use super::draft::Draft;
use crate::model::{
    Agenda, Claims, MaterialKind, Meeting, Origin, Proposal, Shape, Status, Target,
};
use crate::read::document;
use crate::read::input::Options;
use crate::text::links;

/// The paths of all the site's files.
pub type Files<'a> = BTreeSet<&'a str>;

pub fn meeting(
    draft: &Draft,
    day: Date,
    shape: Shape,
    files: &Files,
    options: &Options,
) -> Meeting {
    let (start, end) = draft.timing.on(day);
    let mut agenda = draft.agenda.clone();
    for (at, material) in draft.agenda.materials.iter().enumerate() {
        if let Target::File(path) = &material.target
            && let Some(found) =
                located(path, shape == Shape::Data && material.kind == MaterialKind::Slides, files)
        {
            Arc::make_mut(&mut agenda).materials[at].target = Target::File(found);
        }
    }
    // A post stays a document even if nothing is left of it, so that links to it find the session.
    if !draft.notes.is_empty() || shape == Shape::Post {
        let notes = document::excerpt(draft.place(), &draft.notes, shape == Shape::Post, options);
        Arc::make_mut(&mut agenda).notes = Some(Arc::new(notes));
    }
    let origin = Origin::Listing { shape, id: draft.id.clone() };
    Meeting { place: draft.place().clone(), origin, start, end, status: draft.status, agenda }
}

/// An entry without a date suggests its paper or its title.
pub fn suggest(draft: &Draft, claims: &mut Claims) {
    if draft.has_subject() && draft.status != Status::Break {
        claims.proposals.push(Proposal { agenda: Agenda::clone(&draft.agenda) });
    }
}

/// The file that a link means, if it is not the one it names. Another generator made `talk.html` of `talk.md`, and served paths
/// from the site's root or from `static/`, wherever they were written.
fn located(path: &str, is_slides: bool, files: &Files) -> Option<String> {
    if files.contains(path) {
        return None;
    }
    let mut rest = path;
    loop {
        for name in links::source_names(rest) {
            for folder in ["", "static/", "public/", "docs/"] {
                if let Some(found) = files.get(format!("{folder}{name}").as_str()) {
                    return Some((*found).to_owned());
                }
            }
        }
        match rest.split_once('/') {
            Some((_, below)) if below.contains('/') => rest = below,
            _ => break,
        }
    }
    // A template may have put the folder before a bare name. It counts if only one deck has it.
    let name = path.rsplit('/').next().filter(|name| is_slides && name.contains('.'))?;
    let mut decks = files.iter().filter(|file| file.rsplit('/').next() == Some(name));
    decks.next().filter(|_| decks.next().is_none()).map(|file| (*file).to_owned())
}
