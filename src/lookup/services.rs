//! How each service is asked, and how often it may be.

use std::time::Duration;

use serde_json::Value;

use super::context::{Lookup, variable};
use super::found::Reply;
use super::miss::Miss;
use crate::host::http::{Answer, Failure, Request};
use crate::ident::{Doi, links};
use crate::model::Work;
use crate::text::extend_unique;

pub struct Service {
    pub name: &'static str,
    /// The environment variable that overrides `base`.
    variable: &'static str,
    base: &'static str,
    accept: &'static str,
    /// Milliseconds between requests, from the service's documented limit.
    pace: u64,
}

const JSON: &str = "application/json";
const CROSSREF: Service = Service {
    name: "Crossref",
    variable: "PAPERCLUB_CROSSREF_URL",
    base: "https://api.crossref.org",
    accept: JSON,
    pace: 200,
};
/// Lists have a limit of their own.
const CROSSREF_SEARCH: Service = Service { name: "Crossref's search", pace: 1000, ..CROSSREF };
const OPENALEX: Service = Service {
    name: "OpenAlex",
    variable: "PAPERCLUB_OPENALEX_URL",
    base: "https://api.openalex.org",
    accept: JSON,
    pace: 100,
};
const DOI: Service = Service {
    name: "doi.org",
    variable: "PAPERCLUB_DOI_URL",
    base: "https://doi.org",
    accept: "application/vnd.citationstyles.csl+json",
    pace: 600,
};
pub const ARXIV: Service = Service {
    name: "arXiv",
    variable: "PAPERCLUB_ARXIV_URL",
    base: "https://export.arxiv.org",
    accept: "application/atom+xml",
    pace: 3000,
};
const PUBMED: Service = Service {
    name: "PubMed",
    variable: "PAPERCLUB_PUBMED_URL",
    base: "https://eutils.ncbi.nlm.nih.gov/entrez/eutils",
    accept: "text/plain",
    pace: 350,
};
pub const PMC: Service = Service {
    name: "PubMed Central",
    variable: "PAPERCLUB_PMC_URL",
    base: "https://pmc.ncbi.nlm.nih.gov",
    accept: JSON,
    pace: 350,
};
pub const SEMANTIC_SCHOLAR: Service = Service {
    name: "Semantic Scholar",
    variable: "PAPERCLUB_SEMANTICSCHOLAR_URL",
    base: "https://api.semanticscholar.org",
    accept: JSON,
    pace: 1000,
};
pub const ZOTERO: Service = Service {
    name: "Zotero",
    variable: "PAPERCLUB_ZOTERO_URL",
    base: "https://api.zotero.org",
    accept: JSON,
    pace: 200,
};

impl Service {
    /// The miss for a reply that is not what was asked for.
    pub fn unusable(&self) -> Miss {
        Miss::Failed(format!("{}: the reply is not the paper's record", self.name))
    }
}

impl Lookup {
    pub(super) fn request(
        &mut self,
        service: &Service,
        path: &str,
        headers: &[(&'static str, String)],
    ) -> Result<Answer, Failure> {
        let base = variable(service.variable).unwrap_or(service.base.to_owned());
        self.client.get(&Request {
            url: &format!("{}{path}", base.trim_end_matches('/')),
            accept: service.accept,
            headers,
            service: service.name,
            pace: Duration::from_millis(service.pace),
            is_trusted: true,
        })
    }

    /// As `request`, without headers, and with a failure as a miss.
    pub(super) fn ask(&mut self, service: &Service, path: &str) -> Result<Answer, Miss> {
        self.request(service, path, &[]).map_err(|failure| Miss::from(service.name, &failure))
    }

    pub(super) fn ask_for_json(&mut self, service: &Service, path: &str) -> Result<Value, Miss> {
        serde_json::from_slice(&self.ask(service, path)?.body).map_err(|_| service.unusable())
    }

    /// The works that Crossref lists for a query, each as a reply.
    pub(super) fn search_crossref(&mut self, query: &str) -> Result<Vec<Reply>, Miss> {
        let list = self.ask_for_json(&CROSSREF_SEARCH, &format!("/works?{query}"))?;
        let items =
            list["message"]["items"].as_array().ok_or_else(|| CROSSREF_SEARCH.unusable())?;
        let mut replies = Vec::new();
        for item in items {
            let text = item.to_string();
            if let Some(reply) = self.accept(&text, "crossref.json", |work| work.doi.is_some()) {
                replies.push(reply);
            }
        }
        Ok(replies)
    }

    /// Crossref, then doi.org, which also answers for DataCite and other agencies.
    pub(super) fn by_doi(&mut self, doi: &Doi) -> Result<Reply, Miss> {
        // Such steps would lead to another part of the service.
        if doi.split('/').any(|step| step == "." || step == "..") {
            return Err(Miss::Unknown);
        }
        match self.by_crossref(doi) {
            Err(Miss::Unknown) => self.by_doi_org(doi),
            Err(first) => self.by_doi_org(doi).map_err(|_| first),
            found => found,
        }
    }

    /// A retired DOI redirects to its successor's record, which is saved with the alias in it.
    fn by_crossref(&mut self, doi: &Doi) -> Result<Reply, Miss> {
        let answer = self.ask(&CROSSREF, &format!("/works/{}", links::encode_path(doi)))?;
        let mut json: Value =
            serde_json::from_slice(&answer.body).map_err(|_| CROSSREF.unusable())?;
        let own = json["message"]["DOI"].as_str();
        if answer.was_redirected && own.is_some_and(|own| !own.eq_ignore_ascii_case(doi)) {
            let mut aliases = json["message"]["aliases"].as_array().cloned().unwrap_or_default();
            extend_unique(&mut aliases, [doi.to_string().into()]);
            json["message"]["aliases"] = aliases.into();
        }
        let has_doi =
            |work: &Work| work.doi.iter().chain(&work.extras.doi_aliases).any(|own| own == doi);
        self.accept(&json.to_string(), "crossref.json", has_doi).ok_or_else(|| CROSSREF.unusable())
    }

    pub(super) fn by_doi_org(&mut self, doi: &Doi) -> Result<Reply, Miss> {
        let text = self.ask(&DOI, &format!("/{}", links::encode_path(doi)))?.text();
        self.accept(&text, "doi.json", |work| work.doi.as_ref() == Some(doi))
            .ok_or_else(|| DOI.unusable())
    }

    /// `id` is a DOI, or OpenAlex's own.
    pub(super) fn by_openalex(&mut self, id: &str) -> Result<Reply, Miss> {
        let scheme = if id.starts_with("10.") { "doi:" } else { "" };
        let mut path = format!("/works/{scheme}{}", links::encode_path(id));
        if let Some(key) = variable("OPENALEX_API_KEY") {
            path += &format!("?api_key={}", links::encode_component(&key));
        }
        let text = self.ask(&OPENALEX, &path)?.text();
        let is_wanted = |work: &Work| scheme.is_empty() || work.doi.as_deref() == Some(id);
        self.accept(&text, "openalex.json", is_wanted).ok_or_else(|| OPENALEX.unusable())
    }

    pub(super) fn by_pmid(&mut self, pmid: &str) -> Result<Reply, Miss> {
        let path =
            format!("/efetch.fcgi?db=pubmed&id={pmid}&rettype=medline&retmode=text&tool=paperclub");
        let text = self.ask(&PUBMED, &path)?.text();
        let is_whole = |work: &Work| work.pmid.as_deref() == Some(pmid) && !work.title.is_empty();
        if let Some(reply) = self.accept(&text, "pubmed.nbib", is_whole) {
            return Ok(reply);
        }
        let is_unknown = text.trim().is_empty() || text.contains("Error occurred");
        if is_unknown { Err(Miss::Unknown) } else { Err(PUBMED.unusable()) }
    }
}
