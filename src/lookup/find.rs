//! Chooses the service to ask for a work, by the identifiers that it has.

use super::context::Lookup;
use super::found::Found;
use super::miss::Miss;
use crate::ident::{ArxivId, Doi};
use crate::model::Work;

impl Lookup {
    /// Says which works `find` will be asked for.
    pub fn expect<'a>(&mut self, works: impl Iterator<Item = &'a Work>) {
        let unpublished = works.filter(|work| own_doi(work).is_none());
        self.arxiv.queue = unpublished.filter_map(|work| work.arxiv.clone()).collect();
    }

    /// `is_typed` is for a link that the user gave on the command line, which may be a private one.
    pub fn find(&mut self, named: &Work, is_typed: bool) -> Result<Found, Miss> {
        let doi = own_doi(named);
        let arxiv = named.arxiv.clone().or_else(|| ArxivId::find(named.doi.as_ref()?));
        let (reference, reply) = if let Some(doi) = doi {
            (doi.to_string(), self.by_doi(doi)?)
        } else if let Some(id) = &arxiv {
            (format!("arXiv:{id}"), self.by_arxiv(id)?)
        } else if let Some(pmid) = &named.pmid {
            (format!("PMID:{pmid}"), self.by_pmid(pmid)?)
        } else if let Some(url) = &named.url {
            (url.clone(), self.by_link(url, is_typed)?)
        } else {
            return Err(Miss::Unknown);
        };
        let mut replies = vec![reply];
        // Crossref adds references, where it answers.
        if doi.is_none()
            && let Some(found) = own_doi(&replies[0].work)
            && let Ok(further) = self.by_doi(found)
        {
            replies.push(further);
        }
        Ok(Found::new(&reference, replies))
    }

    /// OpenAlex's record of a work that was saved under `reference`, for its abstract and topics.
    pub fn supplement(&mut self, reference: &str, work: &Work) -> Result<Found, Miss> {
        let doi = openalex_doi(work).ok_or(Miss::Unknown)?;
        Ok(Found::new(reference, vec![self.by_openalex(&doi)?]))
    }
}

/// Its DOI, unless that is arXiv's.
fn own_doi(work: &Work) -> Option<&Doi> {
    work.doi.as_ref().filter(|doi| !doi.is_of_arxiv())
}

/// The DOI under which OpenAlex would have it.
fn openalex_doi(work: &Work) -> Option<Doi> {
    work.doi.clone().or_else(|| work.arxiv.as_ref().map(ArxivId::doi))
}

/// Whether OpenAlex can be asked about it.
pub fn has_supplement(work: &Work) -> bool {
    openalex_doi(work).is_some()
}
