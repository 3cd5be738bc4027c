//! The `citation_*` tags that publishers put in a paper's web page.

use crate::model::{Kind, Mention, Work};
use crate::text::inline::{self, Dialect};
use crate::text::{dates, html, ids, links, names, split_keywords};

/// The paper that a page describes, if its tags give at least a title.
pub fn read(page: &str) -> Option<Work> {
    let mut work = Work::default();
    let mut last_page = None;
    for tag in html::tags(page).iter().filter(|tag| tag.name == "meta") {
        let name =
            tag.attribute("name").or(tag.attribute("property")).unwrap_or_default().to_lowercase();
        let Some((field, value)) = name.strip_prefix("citation_").zip(tag.attribute("content"))
        else {
            continue;
        };
        let text = crate::text::filled(&inline::plain(value, Dialect::Markup));
        match (field, work.authors.last_mut()) {
            ("title", _) => work.title = inline::line(value, Dialect::Markup),
            ("author" | "authors", _) => {
                work.authors.extend(
                    names::parse_list(value, Dialect::Markup).0.into_iter().map(Mention::new),
                );
            }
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
            ("doi", _) => work.doi = ids::doi(value),
            ("arxiv_id", _) => work.arxiv = ids::bare_arxiv(value),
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
    (!work.title.is_empty()).then_some(work)
}
