//! Turns identifiers and links into records that are saved in the site, so that builds stay offline.

mod remote;
mod services;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use jiff::civil::Date;

use crate::config::Config;
use crate::diagnostic::{Diagnostic, Outcome};
use crate::host::disk;
use crate::host::http::{Client, Failure};
use crate::host::scan::Location;
use crate::model::{Record, Work};
use crate::read::{self, Input, Options};
use crate::text::{fold, privacy};

const RECORDS_FOLDER: &str = "records";

pub struct Lookup {
    client: Client,
    root: PathBuf,
    /// From the root.
    home: PathBuf,
    options: Options,
    /// arXiv ids that will be asked for, so that they can be asked for together.
    arxiv_queue: Vec<String>,
    /// `None` for an id that arXiv does not know.
    arxiv_replies: BTreeMap<String, Option<String>>,
}

pub struct Found {
    pub work: Work,
    /// Names and contents.
    pub files: Vec<(String, String)>,
}

pub enum Miss {
    Unknown,
    /// A page that answers, but describes no paper.
    NoTags,
    Failed(String),
}

impl Miss {
    fn from(service: &str, failure: &Failure) -> Self {
        if *failure == Failure::NotFound {
            Self::Unknown
        } else {
            Self::Failed(format!("{service}: {failure}"))
        }
    }

    pub fn explain(&self, reference: &str) -> Diagnostic {
        match self {
            Self::Unknown => Diagnostic::new(
                format!("`{reference}` was not found"),
                "check it for a typing mistake",
            ),
            Self::NoTags => Diagnostic::new(
                format!("the page `{reference}` has no citation tags"),
                "give the paper's DOI instead, or add the link with --title",
            ),
            Self::Failed(cause) => Diagnostic::new(
                format!("cannot look up `{reference}`: {cause}"),
                "if the cause may pass, try again later; else give the paper a record yourself, \
                    or use `add --title`",
            ),
        }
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

impl Lookup {
    pub fn new(location: &Location, config: &Config, today: Date) -> Outcome<Self> {
        Ok(Self {
            client: Client::new(variable("PAPERCLUB_CONTACT").as_deref()),
            root: location.root.clone(),
            home: location.home_of_new_files(config)?,
            options: Options::new(config, today),
            arxiv_queue: Vec::new(),
            arxiv_replies: BTreeMap::new(),
        })
    }

    /// Says which works `find` will be asked for.
    pub fn expect<'a>(&mut self, works: impl Iterator<Item = &'a Work>) {
        self.arxiv_queue = works.filter_map(|work| work.arxiv.clone()).collect();
    }

    /// `is_typed` is for a link that the user gave on the command line, which may be a private one.
    pub fn find(&mut self, named: &Work, is_typed: bool) -> Result<Found, Miss> {
        let doi = named.doi.as_ref().filter(|doi| !doi.starts_with("10.48550/"));
        let arxiv = named.arxiv.clone().or_else(|| crate::text::ids::arxiv(named.doi.as_ref()?));
        let (reference, reply) = match (doi, &arxiv, &named.pmid, &named.url) {
            (Some(doi), ..) => (doi.clone(), self.by_doi(doi)?),
            (_, Some(id), ..) => (format!("arXiv:{id}"), self.by_arxiv(id)?),
            (_, _, Some(pmid), _) => (format!("PMID:{pmid}"), self.by_pmid(pmid)?),
            (.., Some(url)) => (url.clone(), self.by_page(url, is_typed)?),
            _ => return Err(Miss::Unknown),
        };
        let work = reply.work.clone();
        let mut replies = vec![reply];
        // Further sources add references, abstracts and topics, where they answer.
        let found_doi = work.doi.clone().or_else(|| arxiv.map(|id| format!("10.48550/arxiv.{id}")));
        replies.extend(
            work.doi.as_ref().filter(|_| doi.is_none()).and_then(|doi| self.by_doi(doi).ok()),
        );
        replies.extend(found_doi.and_then(|doi| self.by_openalex(&doi).ok()));
        let files = replies
            .into_iter()
            .map(|reply| (format!("{}.{}", stem(&reference), reply.ending), reply.text));
        Ok(Found { work, files: files.collect() })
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
        let name = record.place.file.rsplit('/').next()?;
        let Work { doi, arxiv, pmid, url, .. } = Work::clone(&record.work);
        let blank = Work::default;
        let ways = [
            Work { doi, ..blank() },
            Work { arxiv, ..blank() },
            Work { pmid, ..blank() },
            Work { url, ..blank() },
        ];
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
