//! What members proposed, and what the group's papers point to.

use tera::Value;

use super::draft::Draft;
use super::summaries;
use super::values::{fields, list, safe};
use crate::ident::{Doi, links};
use crate::model::{Catalog, Cited, Status, Suggestion, Work};
use crate::render::site::Site;
use crate::render::{edit_links, html, read_next};
use crate::text::{filled, fold};

/// Of the papers that cite a work to read next, so many are named.
const CITING_NAMED: usize = 4;

pub(super) fn suggestions(page: &mut Draft) {
    let (site, catalog) = (page.site, &page.site.catalog);
    // Where each has its one proposer, counts would say nothing.
    let is_ranked = catalog.suggestions.iter().any(|suggestion| suggestion.votes > 1);
    let suggestions =
        list(&catalog.suggestions, |suggestion| proposed(page, suggestion, is_ranked));
    page.set("suggestions", suggestions);
    page.set("suggest_url", edit_links::suggest(site));
    let works = read_next::all(site).into_iter().filter_map(|work| to_read(page, work));
    let works: Vec<Value> = works.take(read_next::SHOWN).collect();
    page.set("read_next", works);
    page.titled("suggestions");
}

/// An item of `suggestions`. Its votes are put in words only if the list `is_ranked`.
fn proposed(page: &Draft, suggestion: &Suggestion, is_ranked: bool) -> Value {
    let (catalog, words) = (&page.site.catalog, &page.site.theme.words);
    let sessions = suggestion.papers.iter().flat_map(|paper| &catalog[*paper].sessions).copied();
    let scheduled = sessions.filter(|id| catalog[*id].status == Status::Scheduled);
    let texts: Vec<&str> = suggestion.reasons.iter().map(|reason| reason.text.as_str()).collect();
    let votes_text = if is_ranked { Some(words.count("vote", suggestion.votes)) } else { None };
    fields! {
        title: own_title(catalog, suggestion),
        papers: summaries::papers(page, suggestion.papers.iter().copied()),
        proposers: suggestion.proposers.clone(),
        description_html: safe(&html::plain_paragraphs(&texts.join("\n\n"))),
        reasons: list(&suggestion.reasons, |reason| fields! {
            html: safe(&html::plain_paragraphs(&reason.text)),
            proposers: reason.proposers.clone(),
        }),
        votes: suggestion.votes,
        votes_text: votes_text,
        sessions: summaries::sessions(page, scheduled),
    }
}

/// A suggestion's title, unless it would only repeat that of one of its papers.
fn own_title<'a>(catalog: &Catalog, suggestion: &'a Suggestion) -> Option<&'a str> {
    let title = suggestion.title.as_str();
    let key = fold::title_key(title);
    let mut records = suggestion.papers.iter().flat_map(|paper| &catalog[*paper].records);
    if title.is_empty() || records.any(|record| record.title_key == key) {
        None
    } else {
        Some(title)
    }
}

/// `None` for a work of which only an id is known.
fn to_read(page: &Draft, work: Cited) -> Option<Value> {
    let (site, catalog) = (page.site, &page.site.catalog);
    let mut paper = None;
    let mut byline = None;
    let (text, href) = match work {
        Cited::Inside(id) => {
            paper = Some(summaries::paper(page, id));
            (catalog[id].work.label(), None)
        }
        Cited::LookedUp(at) => {
            let work = &catalog.cited[at].work;
            byline = filled(&byline_of(site, work));
            (work.label(), link(&work.doi, &work.openalex))
        }
        Cited::Outside(..) => {
            let reference = read_next::best_reference(site, work)?;
            (reference.text.clone()?, link(&reference.doi, &reference.openalex))
        }
    };
    let citing = site.catalog.connections.cited_by(work);
    Some(fields! {
        paper: paper,
        text: text,
        byline: byline,
        href: href,
        count_text: site.theme.words.count("cited_by", citing.len()),
        cited_by: summaries::papers(page, citing.iter().copied().take(CITING_NAMED)),
    })
}

/// Where to find a work that is not in the library.
fn link(doi: &Option<Doi>, openalex: &Option<String>) -> Option<String> {
    match (doi, openalex) {
        (Some(doi), _) => Some(doi.link()),
        (None, Some(id)) => Some(format!("https://openalex.org/{}", links::encode_component(id))),
        (None, None) => None,
    }
}

/// "Ida Marn, Wen Luo et al. · Sea Letters · 2021"
fn byline_of(site: &Site, work: &Work) -> String {
    let names: Vec<String> = work.authors.iter().map(|author| author.name.display()).collect();
    let others = if work.et_al { site.theme.words.get("et_al") } else { "" };
    let names = filled(&format!("{} {others}", names.join(", ")));
    let parts = [names, work.venue.clone(), work.year.map(|year| year.to_string())];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}
