//! RIS, as reference managers and databases export it.

use super::tagged::Tagged;
use crate::diagnostic::Place;
use crate::ident::{ArxivId, Doi, ids, links};
use crate::markup::inline::{self, Dialect};
use crate::model::{Claims, Format, Kind, Mention, Record, Work};
use crate::phrase::dates;
use crate::phrase::names::Name;

/// Reads the record that the text starts with, and returns its length.
pub fn read(text: &str, place: Place, claims: &mut Claims) -> usize {
    let (tags, length) = Tagged::read(text);
    let (authors, et_al) = people(tags.all(&["AU", "A1"]));
    let page =
        |tag: &str| tags.text(&[tag]).filter(|page| page.contains(|c: char| c.is_ascii_digit()));
    let pages = [page("SP"), page("EP")].into_iter().flatten().collect::<Vec<_>>();
    let is_pubmed = tags.all(&["DP", "DB"]).any(|name| matches!(name, "NLM" | "PubMed"));
    let kind = Kind::named(tags.first(&["TY"]).unwrap_or_default());
    // Ovid lists the authors that a paper cites where others list its editors.
    let is_ovid = tags
        .all(&["DP", "DB", "L2", "UR"])
        .any(|text| text.contains("Ovid") || text.contains(".ovid."));
    let editor_tags: &[&str] =
        if is_ovid || kind == Kind::Article { &["ED"] } else { &["A2", "ED"] };
    let mut work = Work {
        kind,
        title: inline::line(
            tags.first(&["TI", "T1", "CT", "ST"]).unwrap_or_default(),
            Dialect::Markup,
        ),
        authors,
        et_al,
        editors: people(tags.all(editor_tags)).0,
        year: ["PY", "Y1", "DA"].iter().find_map(|tag| year(tags.first(&[tag])?)),
        venue: tags.text(&["JF", "T2", "JO", "BT", "JA", "J2"]),
        event: tags.text(&["C3"]).filter(|_| kind == Kind::Conference),
        volume: tags.text(&["VL"]),
        issue: tags.text(&["IS"]),
        pages: Some(pages.join("-")),
        publisher: tags.text(&["PB"]),
        doi: tags.all(&["DO", "DI", "M3"]).find_map(Doi::find),
        arxiv: tags.all(&["AN"]).find_map(ArxivId::find),
        pmid: tags
            .all(&["AN", "PMID"])
            .find_map(|id| ids::pmid(id).or(ids::bare_pmid(id).filter(|_| is_pubmed))),
        pdf: tags.all(&["L1"]).find_map(links::web),
        summary: inline::prose(tags.first(&["AB", "N2"]).unwrap_or_default(), Dialect::Markup),
        keywords: tags.all(&["KW"]).flat_map(|list| list.split(['\n', ';'])).map(keyword).collect(),
        ..Work::default()
    };
    work.set_ids_from_note(tags.first(&["M2"]).unwrap_or_default());
    tags.all(&["UR"]).flat_map(str::lines).for_each(|url| work.set_url(url));
    claims.add(Record::new(place, None, Format::Ris, work));
    length
}

fn year(text: &str) -> Option<i16> {
    let leading = text.split(['/', '-', ' ']).next().and_then(|year| year.parse().ok());
    leading.filter(|year| (100..3000).contains(year)).or_else(|| dates::year_in(text))
}

fn people<'a>(values: impl Iterator<Item = &'a str>) -> (Vec<Mention>, bool) {
    let (others, names): (Vec<_>, Vec<_>) = values
        .flat_map(str::lines)
        .flat_map(|line| line.split("; "))
        .partition(|name| name.starts_with("et al"));
    // A comma at the end marks a name that is not to be split.
    let name = |text: &str| match text.strip_suffix(',') {
        Some(group) if !group.contains(',') => Name::group(&inline::plain(group, Dialect::Markup)),
        _ => Name::parse(text, Dialect::Markup),
    };
    (names.into_iter().map(name).map(Mention::new).collect(), !others.is_empty())
}

/// Of a MeSH term with its qualifiers, "Boswellia/*chemistry", the term.
fn keyword(text: &str) -> String {
    let term = text.split('/').next().filter(|_| text.contains('*')).unwrap_or(text);
    inline::plain(term.trim().trim_start_matches('*'), Dialect::Markup)
}
