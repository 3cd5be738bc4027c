//! Everything that the inputs of a site claim.

use std::collections::BTreeMap;
use std::sync::Arc;

use jiff::tz::TimeZone;

use super::document::Document;
use super::meeting::{Agenda, HiddenTalk, Meeting, Proposal};
use super::public::Withheld;
use super::record::Record;
use crate::config::Correction;
use crate::diagnostic::{Diagnostic, Place};
use crate::ident::SitePath;

#[derive(Clone, Debug, Default)]
pub struct Claims {
    /// Bibliographic records. Those that rows, events and notes hold are not repeated here.
    pub records: Vec<Arc<Record>>,
    /// BibTeX entries that only lend fields.
    pub parents: Vec<Arc<Record>>,
    pub meetings: Vec<Meeting>,
    pub hidden: Vec<HiddenTalk>,
    /// The time zone of each calendar that has one for most of its events.
    pub zones: BTreeMap<SitePath, TimeZone>,
    /// What is left to do of `[[sessions]]`, once the readers have learnt from it.
    pub corrections: Vec<Correction>,
    pub proposals: Vec<Proposal>,
    /// The last line of each table of suggestions, even of an empty one.
    pub ballots: Vec<Place>,
    /// The items of reading lists. A document's marks count in this order.
    pub items: Vec<(Place, Arc<Agenda>)>,
    pub documents: Vec<Arc<Document>>,
    /// Each file's address on the old site.
    pub old_addresses: Vec<(SitePath, String)>,
    /// What readers left out whole. Words inside a text are withheld later.
    pub withheld: Vec<Withheld>,
    pub warnings: Vec<Diagnostic>,
    /// What was unsure or passed over. Unlike warnings, notes fail no check.
    pub notes: Vec<Diagnostic>,
}

impl Claims {
    pub fn add(&mut self, record: Record) {
        self.records.push(Arc::new(record));
    }

    pub fn warn(&mut self, place: &Place, cause: impl Into<String>, remedy: &str) {
        self.warnings.push(place.says(cause, remedy));
    }
}
