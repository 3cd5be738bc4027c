//! Turns identifiers and links into records that are saved in the site, so that builds stay offline.

mod arxiv;
mod cited;
mod linked;
mod memory;
mod miss;
mod pasted;
mod remote;
mod services;
mod title;
mod zotero;

use std::path::PathBuf;
use std::sync::Arc;

use jiff::civil::Date;

use crate::config::Config;
use crate::diagnostic::Outcome;
use crate::host::disk;
use crate::host::http::Client;
use crate::host::scan::Location;
use crate::ident::{ArxivId, Doi};
use crate::model::{Record, Work};
use crate::read::{self, Input, Options};
use crate::render::export;
use crate::text::{fold, privacy};
pub use memory::Memory;
pub use miss::Miss;
pub use title::is_searchable;

const RECORDS_FOLDER: &str = "records";

pub struct Lookup {
    client: Client,
    root: PathBuf,
    /// From the root.
    home: PathBuf,
    options: Options,
    arxiv: arxiv::Batches,
}

pub struct Found {
    pub work: Work,
    /// What its files are named after.
    pub reference: String,
    /// Names and contents.
    pub files: Vec<(String, String)>,
}

impl Found {
    fn new(reference: &str, replies: Vec<Reply>) -> Self {
        let work = replies[0].work.clone();
        let mut files = Vec::new();
        for reply in replies {
            files.push((format!("{}.{}", stem(reference), reply.ending), reply.text));
        }
        Self { work, reference: reference.to_owned(), files }
    }

    /// A work that needed no look-up.
    pub fn unsaved(work: Work) -> Self {
        Self { work, reference: String::new(), files: Vec::new() }
    }
}

fn variable(name: &str) -> Option<String> {
    crate::text::filled(&std::env::var(name).ok()?)
}

/// The start of the names of the files that are saved for a reference.
fn stem(reference: &str) -> String {
    let short = reference.split_once("://").map_or(reference, |(_, rest)| rest);
    format!("{}-{:06x}", fold::slug(short), fold::stable_hash(reference) >> 40)
}

/// Its DOI, unless that is arXiv's.
fn own_doi(work: &Work) -> Option<&Doi> {
    work.doi.as_ref().filter(|doi| !doi.is_of_arxiv())
}

fn openalex_doi(work: &Work) -> Option<Doi> {
    work.doi.clone().or_else(|| work.arxiv.as_ref().map(ArxivId::doi))
}

/// Whether OpenAlex can be asked about it.
pub fn has_supplement(work: &Work) -> bool {
    openalex_doi(work).is_some()
}

/// A work as CSL-JSON, with what CSL has no key for.
fn as_csl(work: &Work, reference: &str) -> serde_json::Value {
    let mut item = export::csl_item(work, &stem(reference), export::with_tags);
    if let Some(pdf) = &work.pdf {
        item["custom"]["pdf"] = pdf.as_str().into();
    }
    item
}

impl Lookup {
    pub fn new(location: &Location, config: &Config, today: Date) -> Outcome<Self> {
        Ok(Self {
            client: Client::new(variable("PAPERCLUB_CONTACT").as_deref()),
            root: location.root.clone(),
            home: location.home_of_new_files(config)?,
            options: Options::new(config, today),
            arxiv: arxiv::Batches::default(),
        })
    }

    /// What earlier runs could not find.
    pub fn memory(&self, today: Date) -> Outcome<Memory> {
        Memory::open(&self.root, &self.home.join(RECORDS_FOLDER), today)
    }

    /// Says which works `find` will be asked for.
    pub fn expect<'a>(&mut self, works: impl Iterator<Item = &'a Work>) {
        let unpublished = works.filter(|work| own_doi(work).is_none());
        self.arxiv.queue = unpublished.filter_map(|work| work.arxiv.clone()).collect();
    }

    /// `is_typed` is for a link that the user gave on the command line, which may be a private one.
    pub fn find(&mut self, named: &Work, is_typed: bool) -> Result<Found, Miss> {
        let doi = own_doi(named);
        let arxiv = named.arxiv.clone().or_else(|| ArxivId::find(named.doi.as_ref()?));
        let (reference, reply) = match (doi, &arxiv, &named.pmid, &named.url) {
            (Some(doi), ..) => (doi.to_string(), self.by_doi(doi)?),
            (_, Some(id), ..) => (format!("arXiv:{id}"), self.by_arxiv(id)?),
            (_, _, Some(pmid), _) => (format!("PMID:{pmid}"), self.by_pmid(pmid)?),
            (.., Some(url)) => (url.clone(), self.by_link(url, is_typed)?),
            _ => return Err(Miss::Unknown),
        };
        // Crossref adds references, where it answers.
        let further = match own_doi(&reply.work) {
            Some(found) if doi.is_none() => self.by_doi(found).ok(),
            _ => None,
        };
        Ok(Found::new(&reference, std::iter::once(reply).chain(further).collect()))
    }

    /// OpenAlex's record of a work that was saved under `reference`, for its abstract and topics.
    pub fn supplement(&mut self, reference: &str, work: &Work) -> Result<Found, Miss> {
        let doi = openalex_doi(work).ok_or(Miss::Unknown)?;
        Ok(Found::new(reference, vec![self.by_openalex(&doi)?]))
    }

    /// Returns the files' paths in the site.
    pub fn save(&self, found: &Found) -> Outcome<Vec<String>> {
        let save = |(name, text): &(String, String)| {
            let path = self.home.join(RECORDS_FOLDER).join(name);
            disk::write(&self.root.join(&path), text.as_bytes()).map(|_| path.display().to_string())
        };
        found.files.iter().map(save).collect()
    }

    /// What a record was looked up by, if it is one that `save` wrote.
    pub fn origin_of(&self, record: &Record) -> Option<Work> {
        let name = record.place.file.file_name();
        let Work { doi, arxiv, pmid, url, .. } = Work::clone(&record.work);
        let blank = Work::default;
        let mut ways = vec![
            Work { doi, ..blank() },
            Work { arxiv, ..blank() },
            Work { pmid, ..blank() },
            Work { url, ..blank() },
        ];
        for alias in &record.work.extras.doi_aliases {
            ways.push(Work { doi: Some(alias.clone()), ..blank() });
        }
        ways.into_iter().find(|way| {
            way.reference()
                .is_some_and(|reference| name.starts_with(&format!("{}.", stem(&reference))))
        })
    }

    /// A reply is worth saving only if it reads, without a warning, as the one record that was wanted.
    fn accept(
        &self,
        text: &str,
        ending: &'static str,
        is_wanted: impl Fn(&Work) -> bool,
    ) -> Option<Reply> {
        let text = match serde_json::from_str(text) {
            Ok(mut json) => {
                scrub(&mut json);
                format!("{json}\n")
            }
            Err(_) => privacy::without_emails(text),
        };
        let claims = read::read_alone(
            &Input::new("reply", Arc::new(text.clone().into_bytes()), true),
            &self.options,
        );
        match &claims.records[..] {
            [record] if claims.warnings.is_empty() && is_wanted(&record.work) => {
                Some(Reply { work: Work::clone(&record.work), text, ending })
            }
            _ => None,
        }
    }
}

/// One service's answer, as it will be saved.
struct Reply {
    work: Work,
    text: String,
    ending: &'static str,
}

/// Affiliations often end in an e-mail address.
fn scrub(json: &mut serde_json::Value) {
    match json {
        serde_json::Value::String(text) => *text = privacy::without_emails(text),
        serde_json::Value::Array(items) => items.iter_mut().for_each(scrub),
        serde_json::Value::Object(fields) => {
            // The words of an OpenAlex abstract are keys.
            fields.retain(|key, _| privacy::without_emails(key) == *key);
            fields.values_mut().for_each(scrub);
        }
        _ => {}
    }
}
