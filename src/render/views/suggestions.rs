//! What members proposed, and what the group's papers point to.

use super::{Draft, list, safe, summaries};
use crate::model::{PaperId, Status};
use crate::render::connections::Cited;
use crate::render::html;
use crate::text::{fold, links};

const READ_NEXT: usize = 25;
const CITING_NAMED: usize = 4;

pub(super) fn suggestions(page: &mut Draft) {
    let (site, catalog) = (page.site, &page.site.catalog);
    let suggestions = list(&catalog.suggestions, |suggestion| {
        let sessions =
            suggestion.papers.iter().flat_map(|paper| &catalog[*paper].sessions).copied();
        let is_a_papers_title = suggestion
            .papers
            .iter()
            .flat_map(|paper| &catalog[*paper].records)
            .any(|record| record.title_key == fold::title_key(&suggestion.title));
        fields! {
            title: Some(suggestion.title.as_str()).filter(|title| !title.is_empty() && !is_a_papers_title),
            papers: summaries::papers(site, suggestion.papers.iter().copied()),
            proposers: suggestion.proposers.clone(),
            description_html: safe(&html::plain_paragraphs(&suggestion.description)),
            sessions: summaries::sessions(page, sessions.filter(|id| catalog[*id].status == Status::Scheduled)),
        }
    });
    page.set("suggestions", suggestions);
    let connections = site.connections();
    // Where there is no schedule, the library is the list of what was read.
    let is_unread =
        |paper: PaperId| !catalog.sessions.is_empty() && catalog[paper].sessions.is_empty();
    let unread = connections
        .often_cited()
        .into_iter()
        .filter(|cited| !matches!(cited, Cited::Inside(paper) if !is_unread(*paper)));
    let read_next = list(unread.take(READ_NEXT), |cited| {
        let (paper, text, href) = match cited {
            Cited::Inside(paper) => {
                (Some(summaries::paper(site, paper)), catalog[paper].work.label(), None)
            }
            Cited::Outside(citing, at) => {
                let reference = &catalog[citing].work.references[at];
                let openalex = || {
                    reference
                        .openalex
                        .as_ref()
                        .map(|id| format!("https://openalex.org/{}", links::encode_component(id)))
                };
                let text = [&reference.text, &reference.doi, &reference.openalex]
                    .into_iter()
                    .flatten()
                    .next();
                (
                    None,
                    text.cloned().unwrap_or_default(),
                    reference.doi.as_deref().map(links::doi).or_else(openalex),
                )
            }
        };
        let citing = connections.cited_by(cited);
        fields! {
            paper: paper,
            text: text,
            href: href,
            count_text: site.theme.words.count("cited_by", citing.len()),
            cited_by: summaries::papers(site, citing.iter().copied().take(CITING_NAMED)),
        }
    });
    page.set("read_next", read_next);
    page.titled("suggestions");
}
