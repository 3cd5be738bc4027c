//! The order in which the catalog is filled. Each stage has a type that only the stage before it
//! makes, so no step can read a part of the catalog that is still empty.

use std::collections::BTreeSet;
use std::mem::take;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::hidden::Hidden;
use super::library::{self, Memory};
use super::paper_of::PaperOf;
use super::public::Gate;
use super::{
    connections, corrections, dated_files, dated_notes, documents, lists, meetings, pointing,
    sessions, suggestions, titles, topics,
};
use crate::config::Config;
use crate::diagnostic::Diagnostic;
use crate::ident::SitePath;
use crate::model::{Catalog, Claims, Moves, Record, RecordId};

/// What all stages work with. Each takes its part out of the claims.
pub struct Job<'a> {
    claims: Claims,
    config: &'a Config,
    files: &'a BTreeSet<SitePath>,
    hidden: Hidden,
    gate: Gate,
    warnings: Vec<Diagnostic>,
}

/// The catalog has its papers, people, venues and years.
pub struct WithPapers<'a>(Job<'a>, Catalog, PaperOf);

/// It has its sessions too, with their presenters, terms and topics, and the suggestions.
pub struct WithSessions<'a>(Job<'a>, Catalog, PaperOf);

/// It has its notes, pages, reading lists and attachments too.
pub struct WithDocuments<'a>(Job<'a>, Catalog);

impl<'a> Job<'a> {
    pub fn new(mut claims: Claims, config: &'a Config, files: &'a BTreeSet<SitePath>) -> Self {
        let mut warnings = take(&mut claims.warnings);
        claims.meetings = meetings::without_repeats(take(&mut claims.meetings));
        let mut hidden = Hidden::take_out(&mut claims, &config.zone());
        let Claims { meetings, corrections, .. } = &mut claims;
        warnings.extend(corrections::apply(meetings, corrections, &config.zone(), &mut hidden));
        hidden.take_papers_of_notes(&mut claims, &config.zone());
        Self { claims, config, files, hidden, gate: Gate::new(config), warnings }
    }

    pub fn add_papers(mut self, memory: &mut Memory) -> WithPapers<'a> {
        let claims = &mut self.claims;
        admit_papers(claims, &mut self.gate);
        let cited =
            claims.records.extract_if(.., |record| record.work.extras.is_only_cited).collect();
        titles::recognise(&mut claims.meetings, &claims.records);
        titles::recognise_listed(&mut claims.meetings, &claims.items);
        let named = named_records(claims);
        let wanted: FxHashSet<RecordId> = named.iter().map(|record| record.id).collect();
        let records = with_named(take(&mut claims.records), named, &wanted);

        let mut catalog = library::catalog(records, self.config, memory, &mut self.warnings);
        catalog.cited = cited;
        catalog.parents = take(&mut claims.parents);
        let paper_of = PaperOf::new(&catalog.papers, &wanted);
        WithPapers(self, catalog, paper_of)
    }
}

impl<'a> WithPapers<'a> {
    pub fn add_sessions(self) -> WithSessions<'a> {
        let Self(mut job, mut catalog, paper_of) = self;
        let Job { claims, config, files, gate, warnings, .. } = &mut job;
        let meetings = take(&mut claims.meetings);
        let taggings =
            sessions::add(&mut catalog, meetings, &paper_of, config, files, gate, warnings);
        topics::add(&mut catalog, &taggings, &config.topics);
        catalog.suggestions = suggestions::merge(&claims.proposals, &catalog, &paper_of, gate);
        catalog.ballots = take(&mut claims.ballots);
        catalog.ballots.extend(claims.proposals.iter().rev().map(|one| one.place.clone()));
        WithSessions(job, catalog, paper_of)
    }
}

impl<'a> WithSessions<'a> {
    pub fn add_documents(self, find_moves: impl FnOnce(&Catalog) -> Moves) -> WithDocuments<'a> {
        let Self(mut job, mut catalog, paper_of) = self;
        let Job { claims, config, files, hidden, gate, warnings } = &mut job;
        let all = take(&mut claims.documents);
        let has_dated_notes = all.iter().any(|document| document.note_key().is_some());
        let slides = dated_files::unlinked(&catalog, files);
        let mut moves = Moves::default();
        if has_dated_notes || !slides.is_empty() {
            moves = find_moves(&catalog);
            dated_notes::follow_renamed(&mut moves, &all, &catalog);
        }
        let surroundings =
            documents::Surroundings { paper_of: &paper_of, config, files, hidden, moves };
        dated_files::add(&mut catalog, &slides, &surroundings, gate);
        documents::add(&mut catalog, all, &surroundings, gate, warnings);
        lists::add(&mut catalog, &claims.items, &paper_of);
        catalog.old_addresses = take(&mut claims.old_addresses);
        WithDocuments(job, catalog)
    }
}

impl WithDocuments<'_> {
    /// Adds what points at what, and what was withheld on the way.
    pub fn finish(self) -> (Catalog, Vec<Diagnostic>) {
        let Self(job, mut catalog) = self;
        catalog.pointing = pointing::find(&catalog);
        catalog.connections = connections::find(&catalog);
        catalog.hidden_days = job.hidden.days();
        catalog.withheld = job.gate.withheld;
        catalog.withheld.extend(job.claims.withheld);
        (catalog, job.warnings)
    }
}

/// Passes the papers that entries name through the gate. Those of reading lists join the records.
fn admit_papers(claims: &mut Claims, gate: &mut Gate) {
    for meeting in &mut claims.meetings {
        gate.papers(&mut meeting.agenda);
    }
    for proposal in &mut claims.proposals {
        gate.papers(&mut proposal.agenda);
    }
    for (_, agenda) in &mut claims.items {
        gate.papers(agenda);
        claims.records.extend(agenda.papers.iter().cloned());
    }
}

/// Adds those of the `named` records that are not there yet, each once.
fn with_named(
    mut records: Vec<Arc<Record>>,
    named: Vec<Arc<Record>>,
    named_ids: &FxHashSet<RecordId>,
) -> Vec<Arc<Record>> {
    let mut seen: FxHashSet<RecordId> =
        records.iter().map(|record| record.id).filter(|id| named_ids.contains(id)).collect();
    for record in named {
        if seen.insert(record.id) {
            records.push(record);
        }
    }
    records
}

/// The records by which meetings, suggestions, lists and notes name their papers.
fn named_records(claims: &Claims) -> Vec<Arc<Record>> {
    let mut records = Vec::new();
    for meeting in &claims.meetings {
        records.extend_from_slice(&meeting.agenda.papers);
    }
    for proposal in &claims.proposals {
        records.extend_from_slice(&proposal.agenda.papers);
    }
    for (_, agenda) in &claims.items {
        records.extend_from_slice(&agenda.papers);
    }
    for document in &claims.documents {
        records.extend(document.paper.clone());
    }
    records
}
