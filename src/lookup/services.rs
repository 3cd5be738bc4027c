//! How each service is asked, and how often it may be.

use std::time::Duration;

use super::{Lookup, Miss, Reply, variable};
use crate::host::http::Request;
use crate::model::Work;
use crate::read::records::{arxiv, highwire};
use crate::render::export;
use crate::text::{encoding, ids, links, pattern};

struct Service {
    name: &'static str,
    /// Overrides `base`.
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
const ARXIV: Service = Service {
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
const PAGE_PACE: Duration = Duration::from_secs(1);
const ARXIV_BATCH: usize = 50;

fn unusable(service: &Service) -> Miss {
    Miss::Failed(format!("{}: the reply is not the paper's record", service.name))
}

impl Lookup {
    fn ask(&mut self, service: &Service, path: &str) -> Result<String, Miss> {
        let url = format!(
            "{}{path}",
            variable(service.variable).as_deref().unwrap_or(service.base).trim_end_matches('/')
        );
        let request = Request {
            url: &url,
            accept: service.accept,
            service: service.name,
            pace: Duration::from_millis(service.pace),
            is_trusted: true,
        };
        self.client
            .get(&request)
            .map(|bytes| encoding::text_of(&bytes).into_owned())
            .map_err(|failure| Miss::from(service.name, &failure))
    }

    fn ask_for_doi(
        &mut self,
        service: &Service,
        path: &str,
        doi: &str,
        ending: &'static str,
    ) -> Result<Reply, Miss> {
        let text = self.ask(service, path)?;
        self.accept(&text, ending, |work| work.doi.as_deref() == Some(doi))
            .ok_or_else(|| unusable(service))
    }

    /// Crossref, then doi.org, which also answers for DataCite and other agencies.
    pub(super) fn by_doi(&mut self, doi: &str) -> Result<Reply, Miss> {
        let path = links::encode_path(doi);
        // Such steps would lead to another part of the service.
        if path.split('/').any(|step| step == "." || step == "..") {
            return Err(Miss::Unknown);
        }
        self.ask_for_doi(&CROSSREF, &format!("/works/{path}"), doi, "crossref.json").or_else(
            |first| {
                let second = self.ask_for_doi(&DOI, &format!("/{path}"), doi, "doi.json");
                second.map_err(|second| if matches!(first, Miss::Unknown) { second } else { first })
            },
        )
    }

    pub(super) fn by_openalex(&mut self, doi: &str) -> Result<Reply, Miss> {
        let key = variable("OPENALEX_API_KEY")
            .map(|key| format!("?api_key={}", links::encode_component(&key)));
        self.ask_for_doi(
            &OPENALEX,
            &format!("/works/doi:{}{}", links::encode_path(doi), key.unwrap_or_default()),
            doi,
            "openalex.json",
        )
    }

    pub(super) fn by_pmid(&mut self, pmid: &str) -> Result<Reply, Miss> {
        let text = self.ask(
            &PUBMED,
            &format!(
                "/efetch.fcgi?db=pubmed&id={pmid}&rettype=medline&retmode=text&tool=paperclub"
            ),
        )?;
        let is_whole = |work: &Work| work.pmid.as_deref() == Some(pmid) && !work.title.is_empty();
        let is_unknown = text.trim().is_empty() || text.contains("Error occurred");
        self.accept(&text, "pubmed.nbib", is_whole)
            .ok_or_else(|| if is_unknown { Miss::Unknown } else { unusable(&PUBMED) })
    }

    /// One request brings many, since arXiv allows one in three seconds.
    pub(super) fn by_arxiv(&mut self, id: &str) -> Result<Reply, Miss> {
        if !self.arxiv_replies.contains_key(id) {
            self.arxiv_queue.retain(|queued| queued != id);
            let mut batch: Vec<String> =
                self.arxiv_queue.drain(..self.arxiv_queue.len().min(ARXIV_BATCH - 1)).collect();
            batch.insert(0, id.to_owned());
            let feed = self.ask(
                &ARXIV,
                &format!("/api/query?id_list={}&max_results={}", batch.join(","), batch.len()),
            )?;
            if !feed.trim_end().ends_with("</feed>")
                && !pattern!(r"<feed[^>]*/>\s*$").is_match(&feed)
                || feed.contains("/api/errors")
            {
                return Err(unusable(&ARXIV));
            }
            self.arxiv_replies.extend(batch.into_iter().map(|id| (id, None)));
            for (_, entry) in arxiv::single_entry_feeds(&feed) {
                let own_id = pattern!("<id>([^<]*)</id>")
                    .captures(&entry)
                    .and_then(|found| ids::arxiv(&found[1]));
                self.arxiv_replies.extend(own_id.map(|own_id| (own_id, Some(entry))));
            }
        }
        let entry = self.arxiv_replies.get(id).and_then(Option::as_ref).ok_or(Miss::Unknown)?;
        self.accept(entry, "arxiv.xml", |work| !work.title.is_empty())
            .ok_or_else(|| unusable(&ARXIV))
    }

    /// Only the tags are saved, as CSL-JSON, under the link that they were found by.
    pub(super) fn by_page(&mut self, link: &str, is_typed: bool) -> Result<Reply, Miss> {
        let url = pattern!(r"(aclanthology\.org/.*)\.pdf$")
            .replace(link, "$1/")
            .replace("openreview.net/pdf?", "openreview.net/forum?");
        let host = url::Url::parse(&url)
            .ok()
            .and_then(|url| url.host_str().map(str::to_owned))
            .unwrap_or_default();
        if url.ends_with(".pdf") {
            return Err(Miss::NoTags);
        }
        let request = Request {
            url: &url,
            accept: "text/html",
            service: &host,
            pace: PAGE_PACE,
            is_trusted: is_typed,
        };
        let page = self.client.get(&request).map_err(|failure| Miss::from(&host, &failure))?;
        let work = Work {
            url: Some(link.to_owned()),
            ..highwire::read(&encoding::text_of(&page)).ok_or(Miss::NoTags)?
        };
        let mut item = export::csl_item(&work, &super::stem(link), export::with_tags);
        if let Some(pdf) = &work.pdf {
            item["custom"] = serde_json::json!({"pdf": pdf});
        }
        self.accept(&item.to_string(), "page.json", |_| true).ok_or(Miss::NoTags)
    }
}
