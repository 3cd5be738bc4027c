//! Joins the claims of all inputs into one catalog. The result does not depend on their order.

mod connections;
mod details;
mod documents;
mod duplicates;
pub mod hints;
pub mod likeness;
mod linked;
mod listings;
mod lists;
mod meetings;
mod merge;
mod naming;
mod paper_of;
mod people;
mod pointing;
mod presenters;
mod public;
mod sessions;
mod suggestions;
mod titles;
mod topics;
mod venues;

use std::collections::BTreeSet;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::config::Config;
use crate::diagnostic::Diagnostic;
use crate::ident::SitePath;
use crate::model::{Catalog, Claims, Moves, PaperId, Record, RecordId};
use paper_of::PaperOf;
use public::Gate;

/// `files` are those of the site that a link may name. `find_moves` asks the lock file about the sessions.
pub fn resolve(
    mut claims: Claims,
    config: &Config,
    files: &BTreeSet<SitePath>,
    find_moves: impl FnOnce(&Catalog) -> Moves,
) -> (Catalog, Vec<Diagnostic>) {
    let mut warnings = std::mem::take(&mut claims.warnings);
    let mut meetings = meetings::without_repeats(std::mem::take(&mut claims.meetings));
    let mut gate = Gate::new(config);
    for meeting in &mut meetings {
        gate.papers(&mut meeting.agenda);
    }
    for proposal in &mut claims.proposals {
        gate.papers(&mut proposal.agenda);
    }
    for (_, agenda) in &mut claims.items {
        gate.papers(agenda);
        claims.records.extend(agenda.papers.iter().cloned());
    }
    let cited = claims.records.extract_if(.., |record| record.work.extras.is_only_cited).collect();
    titles::recognise(&mut meetings, &claims.records);
    let agendas = meetings
        .iter()
        .map(|meeting| &*meeting.agenda)
        .chain(claims.proposals.iter().map(|proposal| &*proposal.agenda))
        .chain(claims.items.iter().map(|(_, agenda)| &**agenda));
    let notes = claims.documents.iter().filter_map(|document| document.paper.as_ref());
    let mut records = std::mem::take(&mut claims.records);
    let named: Vec<&Arc<Record>> = agendas.flat_map(|agenda| &agenda.papers).chain(notes).collect();
    let wanted: FxHashSet<RecordId> = named.iter().map(|record| record.id).collect();
    let mut seen: FxHashSet<RecordId> =
        records.iter().map(|record| record.id).filter(|at| wanted.contains(at)).collect();
    records.extend(named.into_iter().filter(|record| seen.insert(record.id)).cloned());

    let clusters = duplicates::cluster(records, &config.papers, &mut warnings);
    let leaders: Vec<_> = config
        .papers
        .iter()
        .filter_map(|rule| Some(naming::PaperName::new(rule.same.first()?)))
        .collect();
    let mut papers: Vec<_> =
        clusters.into_par_iter().map(|records| merge::paper(records, &leaders)).collect();
    papers.par_sort_unstable_by(|a, b| {
        let newest_first = b.work.year.cmp(&a.work.year);
        newest_first.then_with(|| {
            (a.title_key(), a.records[0].fingerprint)
                .cmp(&(b.title_key(), b.records[0].fingerprint))
        })
    });
    let paper_of = PaperOf::new(&papers, &wanted);

    let mut catalog = Catalog { papers, cited, parents: claims.parents, ..Catalog::default() };
    let venues = venues::identify(&catalog.papers, &config.venues);
    for (paper, venue) in catalog.papers.iter_mut().zip(venues.of_paper) {
        paper.venue = venue;
    }
    let people = people::identify(&catalog.papers, &venues.venues, &config.people);
    warnings.extend(people.warnings);
    for (paper, authors) in catalog.papers.iter_mut().zip(people.authors) {
        paper.authors = authors;
    }
    (catalog.people, catalog.venues) = (people.people, venues.venues);

    let taggings =
        sessions::add(&mut catalog, meetings, &paper_of, config, files, &mut gate, &mut warnings);
    topics::add(&mut catalog, &taggings, &config.topics);
    catalog.suggestions = suggestions::merge(&claims.proposals, &catalog, &paper_of, &mut gate);
    catalog.ballots = claims.ballots;
    catalog.ballots.extend(claims.proposals.iter().rev().map(|proposal| proposal.place.clone()));
    let has_dated_notes = claims.documents.iter().any(|document| document.note_key().is_some());
    let moves = if has_dated_notes { find_moves(&catalog) } else { Moves::default() };
    let surroundings = documents::Surroundings { paper_of: &paper_of, config, files, moves };
    documents::add(&mut catalog, claims.documents, &surroundings, &mut gate, &mut warnings);
    lists::add(&mut catalog, &claims.items, &paper_of);
    catalog.pointing = pointing::find(&catalog);
    catalog.connections = connections::find(&catalog);
    for (id, paper) in catalog.papers.iter().enumerate() {
        if let Some(year) = paper.work.year {
            catalog.years.entry(year).or_default().push(PaperId(id));
        }
    }
    catalog.withheld = gate.withheld;
    catalog.withheld.extend(claims.withheld);
    (catalog, warnings)
}
