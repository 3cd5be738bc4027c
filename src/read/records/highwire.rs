//! The `citation_*` tags that publishers put in a paper's web page.

use crate::ident::{ArxivId, Doi, ids, links};
use crate::markup::html;
use crate::markup::inline::{self, Dialect};
use crate::model::{Kind, Mention, Work};
use crate::phrase::{dates, names};
use crate::text::{filled, pattern, split_keywords};

/// The paper that a page describes, if its tags give at least a title or a DOI.
pub fn read(page: &str) -> Option<Work> {
    let tokens = html::tokens(page);
    let mut work = Work::default();
    // These count only once all tags are seen.
    let mut last_page = None;
    let mut all_authors = "";
    let mut other_doi = None;
    for (name, value) in tokens.iter().filter_map(meta) {
        match name.as_str() {
            "dc.identifier" | "dc.identifier.doi" | "prism.doi" => {
                other_doi = other_doi.or(Doi::find(value))
            }
            "citation_authors" => all_authors = value,
            "citation_lastpage" => last_page = plain(value),
            _ => {
                if let Some(field) = name.strip_prefix("citation_") {
                    set_field(&mut work, field, value);
                }
            }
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

/// The name of a `<meta>` tag in lower case, and its content.
fn meta(token: &html::Token) -> Option<(String, &str)> {
    let html::Kind::Start(tag) = &token.kind else { return None };
    if tag.name != "meta" {
        return None;
    }
    let name = tag.attribute("name").or(tag.attribute("property"))?;
    Some((name.to_lowercase(), tag.attribute("content")?))
}

/// Takes the value of the tag `citation_<field>`.
fn set_field(work: &mut Work, field: &str, value: &str) {
    match field {
        "title" => work.title = inline::line(value, dialect_of(value)),
        "author" => work.authors.extend(authors(value)),
        "author_institution" => {
            if let Some(author) = work.authors.last_mut() {
                author.add_affiliation(value);
            }
        }
        "author_orcid" => {
            if let Some(author) = work.authors.last_mut() {
                author.orcid = ids::orcid(value);
            }
        }
        "publication_date" | "date" | "year" => work.year = dates::year_in(value).or(work.year),
        "online_date" => work.year = work.year.or(dates::year_in(value)),
        "journal_title" => {
            work.kind = Kind::Article;
            work.venue = plain(value);
        }
        "conference_title" | "conference" => {
            work.kind = Kind::Conference;
            work.venue = plain(value);
        }
        "inbook_title" | "book_title" if work.venue.is_none() => work.venue = plain(value),
        "volume" => work.volume = plain(value),
        "issue" => work.issue = plain(value),
        "firstpage" => work.pages = plain(value),
        "publisher" => work.publisher = plain(value),
        "doi" => work.doi = Doi::find(value),
        "arxiv_id" => work.arxiv = ArxivId::bare(value),
        "pmid" => work.pmid = ids::bare_pmid(value),
        "pdf_url" => work.pdf = links::web(value),
        "abstract" => work.summary = inline::prose(value, Dialect::Markup),
        "keywords" | "keyword" => work.keywords.extend(split_keywords(value)),
        _ => {}
    }
}

/// A value without its markup, unless nothing is left.
fn plain(value: &str) -> Option<String> {
    filled(&inline::plain(value, Dialect::Markup))
}

fn authors(list: &str) -> Vec<Mention> {
    names::parse_list(list, Dialect::Markup).0.into_iter().map(Mention::new).collect()
}

/// USENIX leaves BibTeX's braces in its titles.
fn dialect_of(title: &str) -> Dialect {
    if pattern!(r"\{\w").is_match(title) { Dialect::Tex } else { Dialect::Markup }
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
