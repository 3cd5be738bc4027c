//! The `citation_*` tags that publishers put in a paper's web page.

use crate::ident::{ArxivId, Doi, ids, links};
use crate::markup::html;
use crate::markup::inline::{self, Dialect};
use crate::model::{Kind, Mention, Work};
use crate::phrase::{dates, names};
use crate::text::split_keywords;

/// The paper that a page describes, if its tags give at least a title or a DOI.
pub fn read(page: &str) -> Option<Work> {
    let mut work = Work::default();
    let (mut last_page, mut all_authors, mut other_doi) = (None, "", None);
    let tokens = html::tokens(page);
    for token in &tokens {
        let html::Kind::Start(tag) = &token.kind else { continue };
        if tag.name != "meta" {
            continue;
        }
        let name =
            tag.attribute("name").or(tag.attribute("property")).unwrap_or_default().to_lowercase();
        if matches!(name.as_str(), "dc.identifier" | "dc.identifier.doi" | "prism.doi") {
            other_doi = other_doi.or(tag.attribute("content").and_then(Doi::find));
        }
        let Some((field, value)) = name.strip_prefix("citation_").zip(tag.attribute("content"))
        else {
            continue;
        };
        let text = crate::text::filled(&inline::plain(value, Dialect::Markup));
        match (field, work.authors.last_mut()) {
            ("title", _) => work.title = inline::line(value, dialect_of(value)),
            ("author", _) => work.authors.extend(authors(value)),
            ("authors", _) => all_authors = value,
            ("author_institution", Some(author)) => author.add_affiliation(value),
            ("author_orcid", Some(author)) => author.orcid = ids::orcid(value),
            ("publication_date" | "date" | "year", _) => {
                work.year = dates::year_in(value).or(work.year)
            }
            ("online_date", _) => work.year = work.year.or(dates::year_in(value)),
            ("journal_title", _) => (work.kind, work.venue) = (Kind::Article, text),
            ("conference_title" | "conference", _) => {
                (work.kind, work.venue) = (Kind::Conference, text)
            }
            ("inbook_title" | "book_title", _) => work.venue = work.venue.take().or(text),
            ("volume", _) => work.volume = text,
            ("issue", _) => work.issue = text,
            ("firstpage", _) => work.pages = text,
            ("lastpage", _) => last_page = text,
            ("publisher", _) => work.publisher = text,
            ("doi", _) => work.doi = Doi::find(value),
            ("arxiv_id", _) => work.arxiv = ArxivId::bare(value),
            ("pmid", _) => work.pmid = ids::bare_pmid(value),
            ("pdf_url", _) => work.pdf = links::web(value),
            ("abstract", _) => work.summary = inline::prose(value, Dialect::Markup),
            ("keywords" | "keyword", _) => work.keywords.extend(split_keywords(value)),
            _ => {}
        }
    }
    if let (Some(pages), Some(last)) = (&mut work.pages, last_page) {
        *pages = format!("{pages}–{last}");
    }
    if work.authors.is_empty() {
        work.authors = authors(all_authors);
    }
    if work.summary.is_empty() {
        work.summary = inline::prose(&shown_abstract(page, &tokens), Dialect::Markup);
    }
    work.doi = work.doi.or(other_doi);
    (!work.title.is_empty() || work.doi.is_some()).then_some(work)
}

fn authors(list: &str) -> Vec<Mention> {
    names::parse_list(list, Dialect::Markup).0.into_iter().map(Mention::new).collect()
}

/// USENIX leaves BibTeX's braces in its titles.
fn dialect_of(title: &str) -> Dialect {
    if crate::text::pattern!(r"\{\w").is_match(title) { Dialect::Tex } else { Dialect::Markup }
}

/// The source of a `<div id="abstract">` that holds nothing but text, as at CVF and PMLR.
fn shown_abstract(page: &str, tokens: &[html::Token]) -> String {
    for tokens in tokens.windows(3) {
        if let [html::Kind::Start(tag), html::Kind::Text(_), html::Kind::End(end)] =
            [&tokens[0].kind, &tokens[1].kind, &tokens[2].kind]
            && tag.attribute("id") == Some("abstract")
            && end == "div"
        {
            return page[tokens[1].span.clone()].trim().to_owned();
        }
    }
    String::new()
}
