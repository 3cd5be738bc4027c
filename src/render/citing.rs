//! `[@key]` in notes and pages, as a link to that paper.

use super::{Site, html};
use crate::ident::{ArxivId, Doi};
use crate::model::PaperId;
use crate::text::pattern;

/// `[@key]`, or several keys parted by semicolons.
pub fn citations() -> &'static regex::Regex {
    pattern!(r"\[(@[^\s\]]+(?:[;,] *@[^\s\]]+)*)\]")
}

pub fn keys(list: &str) -> impl Iterator<Item = &str> {
    list.split('@').map(|key| key.trim_end_matches([';', ',', ' '])).filter(|key| !key.is_empty())
}

/// Text as HTML, with its citations and bare addresses as links.
pub fn cited(site: &Site, text: &str, root: &str) -> String {
    let (mut page, mut done) = (String::new(), 0);
    for found in citations().find_iter(text) {
        let link = |key: &str| match cited_paper(site, key) {
            Some(id) => format!(
                "<a href=\"{root}{}\">{}</a>",
                site.urls.papers[id.0],
                html::escape(&short_citation(site, id))
            ),
            None => html::escape(&format!("[@{key}]")).into_owned(),
        };
        page += &html::linked(&text[done..found.start()]);
        page +=
            &keys(found.as_str().trim_matches(['[', ']'])).map(link).collect::<Vec<_>>().join("; ");
        done = found.end();
    }
    page + &html::linked(&text[done..])
}

/// By BibTeX key, by the last part of the paper's URL, or by DOI or arXiv id.
pub fn cited_paper(site: &Site, key: &str) -> Option<PaperId> {
    let (doi, arxiv, url) = (
        Doi::find(key),
        ArxivId::find(key).or_else(|| ArxivId::bare(key)),
        format!("papers/{key}/"),
    );
    site.catalog.paper_ids().find(|id| {
        let paper = &site.catalog[*id];
        site.urls.papers[id.0] == url
            || paper.records.iter().any(|record| record.key.as_deref() == Some(key))
            || doi.is_some() && paper.work.doi == doi
            || arxiv.is_some() && paper.work.arxiv == arxiv
    })
}

fn short_citation(site: &Site, id: PaperId) -> String {
    let work = &site.catalog[id].work;
    let names = match &work.authors[..] {
        [] => return work.label(),
        [only] if !work.et_al => only.name.family.clone(),
        [first, second] if !work.et_al => format!("{} & {}", first.name.family, second.name.family),
        [first, ..] => format!("{} {}", first.name.family, site.theme.words.get("et_al")),
    };
    work.year.map_or(names.clone(), |year| format!("{names} {year}"))
}
