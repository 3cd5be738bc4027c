//! A paper's page.

use serde_json::json;
use tera::Value;

use super::{Draft, list, safe, summaries};
use crate::ident::{ArxivId, Doi, links};
use crate::model::{Kind, Paper, PaperId, Urls, Work};
use crate::render::connections::{Cited, Relation};
use crate::render::{Site, citation, export, html};
use crate::text::{extend_unique, shorten};

const CITED_BY: usize = 100;
const DESCRIPTION_LENGTH: usize = 200;

pub(super) fn paper(page: &mut Draft, id: PaperId) {
    let (site, catalog) = (page.site, &page.site.catalog);
    let (paper, work) = (&catalog[id], &*catalog[id].work);
    let authors = work.authors.iter().zip(&paper.authors).map(|(mention, person)| {
        let affiliations = list(&mention.affiliations, |text| text.as_str().into());
        fields! {
            name: mention.name.display(),
            url: &*site.urls.people[person.0],
            orcid: mention.orcid.as_deref(),
            affiliations: affiliations,
        }
    });
    let mut affiliations = Vec::new();
    extend_unique(
        &mut affiliations,
        work.authors.iter().flat_map(|mention| &mention.affiliations).take(100).map(String::as_str),
    );
    let key = export::key(site, id);
    let value = fields! {
        url: &*site.urls.papers[id.0],
        key: key,
        kind: work.kind.csl(),
        title: work.label(),
        title_html: summaries::title_html(work),
        authors: list(authors, |author| author),
        et_al: work.et_al,
        editors: list(&work.editors, |editor| editor.name.display().into()),
        affiliations: affiliations,
        year: work.year,
        year_url: work.year.map(Urls::year),
        venue: paper.venue.map(|venue| summaries::venue(site, venue)),
        published_in: work.venue.as_deref(),
        volume: work.volume.as_deref(),
        issue: work.issue.as_deref(),
        pages: work.pages.as_deref(),
        publisher: work.publisher.as_deref(),
        doi: work.doi.as_deref(),
        arxiv: work.arxiv.as_deref(),
        pmid: work.pmid.as_deref(),
        links: outside_links(page, work),
        abstract_text: work.summary.plain(),
        abstract_html: safe(&html::paragraphs(&work.summary)),
        topics: list(&paper.topics, |topic| summaries::topic(site, *topic)),
        retracted: work.retracted,
        unresolved: paper.is_unresolved(),
        sources: sources(paper),
        citation_html: safe(&html::line(&citation::reference(site, id))),
        bibtex: export::bibtex_entry(work, key, false),
        ris: export::ris_record(work, false),
    };
    page.set("paper", value);
    page.set("sessions", summaries::sessions(page, paper.sessions.iter().copied()));
    page.set("notes", page.notes(&paper.notes));
    let lists = list(&paper.lists, |id| {
        fields! { name: site.title_of_list(*id), url: &*site.urls.pages[&catalog[*id].document] }
    });
    page.set("lists", lists);
    page.set("highwire", highwire(work));
    page.set("json_ld", safe(&json_ld(site, id)));
    connections(page, id);
    page.title = work.label();
    page.description = shorten(&work.summary.plain().replace("\n\n", " "), DESCRIPTION_LENGTH);
}

fn sources(paper: &Paper) -> Value {
    // Only the file's name: its folders are the group's own business.
    let mut sources = Vec::new();
    extend_unique(
        &mut sources,
        paper.records.iter().map(|record| (record.format.name(), record.place.file.file_name())),
    );
    list(sources, |(format, file)| fields! { format: format, file: file })
}

fn pdf(work: &Work) -> Option<String> {
    work.pdf.clone().or_else(|| work.arxiv.as_ref().map(|id| format!("https://arxiv.org/pdf/{id}")))
}

fn outside_links(page: &Draft, work: &Work) -> Value {
    let own_copy = work
        .local_pdf
        .as_ref()
        .and_then(|path| page.site.urls.attachments.get(path))
        .filter(|_| page.site.config.publish.pdfs);
    let is_new = |url: &&String| {
        Work::from_reference(url)
            .is_none_or(|named| !named.has_id() || !url.contains("doi.org/") && named.doi.is_some())
            && work.pdf.as_ref() != Some(url)
    };
    let mut found = vec![
        ("pdf", own_copy.map(|url| format!("{}{url}", page.root)).or_else(|| pdf(work))),
        ("doi", work.doi.as_ref().map(Doi::link)),
        ("arxiv", work.arxiv.as_ref().map(ArxivId::link)),
        ("pubmed", work.pmid.as_deref().map(links::pubmed)),
        ("web_page", work.url.as_ref().filter(is_new).cloned()),
    ];
    for doi in work.versions.iter().filter(|doi| ArxivId::find(doi).is_none()) {
        found.push((
            if work.is_preprint() && !doi.is_of_preprint() {
                "published_version"
            } else {
                "preprint"
            },
            Some(doi.link()),
        ));
    }
    for companion in &work.extras.companions {
        found.push((companion.kind, Some(companion.url.clone())));
    }
    let links = found.into_iter().filter_map(|(kind, href)| Some((kind, href?)));
    list(
        links,
        |(kind, href)| fields! { kind: kind, label: page.site.theme.words.get(kind), href: href },
    )
}

/// The tags that Zotero and Google Scholar read.
fn highwire(work: &Work) -> Value {
    let venue_tag = match work.kind {
        Kind::Conference => "conference_title",
        Kind::Chapter => "inbook_title",
        _ => "journal_title",
    };
    let publisher_tag = match work.kind {
        Kind::Report => "technical_report_institution",
        Kind::Thesis => "dissertation_institution",
        _ => "publisher",
    };
    let (first, last) = work.page_range().unzip();
    let mut tags = vec![("title", Some(work.label()))];
    tags.extend(work.authors.iter().map(|author| ("author", Some(author.name.inverted()))));
    tags.extend([
        ("publication_date", work.year.map(|year| year.to_string())),
        (venue_tag, work.venue.clone()),
        ("volume", work.volume.clone()),
        ("issue", work.issue.clone()),
        ("firstpage", first.map(str::to_owned)),
        ("lastpage", last.flatten().map(str::to_owned)),
        (publisher_tag, work.publisher.clone()),
        ("doi", work.doi.as_ref().map(Doi::to_string)),
        ("arxiv_id", work.arxiv.as_ref().map(ArxivId::to_string)),
        ("pmid", work.pmid.clone()),
        ("pdf_url", pdf(work)),
        ("keywords", crate::text::filled(&work.keywords.join("; "))),
        ("abstract", crate::text::filled(work.summary.plain())),
    ]);
    list(
        tags.into_iter().filter_map(|(name, content)| Some((name, content?))),
        |(name, content)| fields! { name: name, content: content },
    )
}

fn json_ld(site: &Site, id: PaperId) -> String {
    let work = &site.catalog[id].work;
    let author = |mention: &crate::model::Mention| {
        json!({
            "@type": if mention.name.is_group { "Organization" } else { "Person" },
            "name": mention.name.display(),
        })
    };
    let mut data = json!({
        "@context": "https://schema.org",
        "@type": "ScholarlyArticle",
        "name": work.label(),
        "author": (!work.authors.is_empty()).then(|| work.authors.iter().map(author).collect::<Vec<_>>()),
        "datePublished": work.year.map(|year| year.to_string()),
        "sameAs": work.link(),
    });
    data.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, value| !value.is_null()));
    html::embedded_json(&data)
}

fn connections(page: &mut Draft, id: PaperId) {
    let (site, catalog) = (page.site, &page.site.catalog);
    let connections = site.connections();
    let inside = |cited: &Option<Cited>| {
        if let Some(Cited::Inside(paper)) = cited { Some(*paper) } else { None }
    };
    let mut cites = Vec::new();
    extend_unique(&mut cites, connections.cites(id).iter().filter_map(inside));
    let printed = catalog[id]
        .work
        .references
        .iter()
        .zip(connections.cites(id))
        .filter(|(reference, _)| reference.openalex.is_none());
    let references = list(printed, |(reference, cited)| {
        fields! {
            text: reference.text.as_deref(),
            doi: reference.doi.as_deref(),
            href: reference.doi.as_ref().map(Doi::link),
            paper: inside(cited).map(|paper| summaries::paper(site, paper)),
        }
    });
    page.set("references", references);
    page.set("cites", summaries::papers(site, cites));
    page.set(
        "cited_by",
        summaries::papers(
            site,
            connections.cited_by(Cited::Inside(id)).iter().copied().take(CITED_BY),
        ),
    );
    page.set(
        "related",
        list(connections.related(catalog, id), |(other, relation)| {
            fields! {
                paper: summaries::paper(site, other),
                reason: reason(site, &relation),
            }
        }),
    );
}

fn reason(site: &Site, relation: &Relation) -> String {
    const NAMED: usize = 3;
    let (catalog, words) = (&site.catalog, &site.theme.words);
    let mut reasons = Vec::new();
    if relation.references > 0 {
        reasons.push(words.count("shared_reference", relation.references));
    }
    let authors: Vec<String> =
        relation.authors.iter().take(NAMED).map(|id| catalog.name_of(&catalog[*id])).collect();
    let topics: Vec<String> =
        relation.topics.iter().take(NAMED).map(|id| catalog[*id].name.clone()).collect();
    for (word, names) in [("also_by", authors), ("also_on", topics)]
        .into_iter()
        .filter(|(_, names)| !names.is_empty())
    {
        reasons.push(words.get(word).replace("{names}", &names.join(", ")));
    }
    reasons.join(" · ")
}
