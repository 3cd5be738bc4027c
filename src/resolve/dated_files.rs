//! Gives a session the slides that were put among the files under its date.

use std::collections::BTreeSet;

use jiff::civil::Date;

use super::documents::Surroundings;
use super::public::Gate;
use crate::diagnostic::Place;
use crate::ident::{SitePath, links};
use crate::model::{
    Catalog, Material, MaterialKind, Session, SessionId, Status, Target, Withheld, dated_key,
};
use crate::phrase::dates;
use crate::privacy::Secret;
use crate::privacy::files::is_meant_for_meeting;
use crate::text::{extend_unique, fold};

/// The dated slides that nothing links to, each with its day.
pub fn unlinked<'a>(catalog: &Catalog, files: &'a BTreeSet<SitePath>) -> Vec<(&'a SitePath, Date)> {
    let mut known = BTreeSet::new();
    for material in catalog.sessions.iter().flat_map(|session| &session.materials) {
        known.insert(material.target.clone());
    }
    known.extend(
        catalog.papers.iter().filter_map(|paper| paper.work.local_pdf.clone()).map(Target::File),
    );
    let mut slides = Vec::new();
    for path in files.iter().filter(|path| links::is_file_of_slides(path)) {
        if !known.contains(&Target::File(path.clone())) {
            slides.extend(day_of(path).map(|day| (path, day)));
        }
    }
    slides
}

pub fn add(
    catalog: &mut Catalog,
    slides: &[(&SitePath, Date)],
    surroundings: &Surroundings,
    gate: &mut Gate,
) {
    let days: BTreeSet<Date> = slides.iter().map(|(_, day)| *day).collect();
    for &(path, day) in slides {
        let (key, place) = (dated_key(path, day), Place::file(path.clone()));
        if surroundings.is_of_hidden_talk(path, "", day, catalog) {
            gate.withheld.insert(Withheld { place, what: Secret::OfHiddenTalk });
            continue;
        }
        // If its session's new day has slides too, both files may have been renamed.
        let moved = surroundings.moves.of_note.get(&key).copied().filter(|id| {
            catalog[*id].status == Status::Scheduled && !days.contains(&catalog[*id].date)
        });
        let Some(id) = moved.or_else(|| session_of(path, day, catalog)) else { continue };
        if path.starts_with("static/") && has_file_named(&catalog[id], path.file_name()) {
            continue;
        }
        if !is_meant_for_meeting(path) {
            catalog.unlinked_slides.left_out.push(path.clone());
            continue;
        }
        catalog.unlinked_slides.published.push(path.clone());
        let target = Target::File(path.clone());
        let slides = Material { kind: MaterialKind::Slides, label: String::new(), target };
        let session = &mut catalog.sessions[id.0];
        extend_unique(&mut session.materials, [gate.material(&slides, &place)]);
        session.identity.notes.push(key);
    }
}

/// A deck may lie both among the sources and in `static/`.
fn has_file_named(session: &Session, name: &str) -> bool {
    let mut targets = session.materials.iter().map(|material| &material.target);
    targets.any(|target| matches!(target, Target::File(path) if path.file_name() == name))
}

fn day_of(path: &str) -> Option<Date> {
    path.rsplit('/').find_map(|part| dates::find(&part.replace('_', "-"))?.complete())
}

/// The only session on the day that a path names, or the only one of that day whose presenter it names too.
fn session_of(path: &str, day: Date, catalog: &Catalog) -> Option<SessionId> {
    let mut sessions = catalog.sessions_on(day);
    sessions.retain(|id| catalog[*id].status == Status::Scheduled);
    if sessions.len() > 1 {
        let words = fold::words(path);
        let is_named = |name: &&str| {
            fold::words(name).split(' ').any(|part| words.split(' ').any(|word| word == part))
        };
        sessions.retain(|id| catalog.presenter_names(&catalog[*id]).iter().any(is_named));
    }
    if let [only] = sessions[..] { Some(only) } else { None }
}
