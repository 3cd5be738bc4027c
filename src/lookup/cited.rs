//! The titles of works that the group's papers cite. They are saved so that they are no papers.

use super::context::Lookup;
use super::found::{Found, Reply, as_csl};
use super::miss::Miss;
use crate::ident::Doi;
use crate::model::Work;

/// Enough to tell which work it is.
const MOST_AUTHORS: usize = 3;

impl Lookup {
    /// `id` is a DOI, or OpenAlex's own.
    pub fn find_cited(&mut self, id: &str) -> Result<Found, Miss> {
        let asked = Doi::find(id);
        let is_doi = asked.is_some();
        let Work { title, authors, et_al, year, venue, doi, .. } = match &asked {
            Some(doi) => self.by_doi(doi)?.work,
            None => self.by_openalex(id)?.work,
        };
        if title.is_empty() {
            return Err(Miss::Unknown);
        }
        // References find it by the id that they give, even a retired one.
        let doi = asked.or(doi);
        let et_al = et_al || authors.len() > MOST_AUTHORS;
        let authors = authors.into_iter().take(MOST_AUTHORS).collect();
        let work = Work { title, authors, et_al, year, venue, doi, ..Work::default() };
        let mut item = as_csl(&work, id);
        item["custom"]["only_cited"] = true.into();
        if !is_doi {
            item["custom"]["openalex"] = id.into();
        }
        Ok(Found::new(id, vec![Reply { work, text: format!("{item}\n"), ending: "cited.json" }]))
    }
}
