//! A spreadsheet with one paper a row, as paperclub, Zotero, Google Scholar and Notion export it.

use super::row::Row;
use crate::config::Column;
use crate::diagnostic::Place;
use crate::ident::{ArxivId, Doi, ids, links};
use crate::markup::inline::{self, Dialect};
use crate::model::{Format, Kind, Mention, Record, Work};
use crate::phrase::{dates, names, status};
use crate::text::{filled, fold, is_among, split_keywords};

pub fn is_header(labels: &[String], columns: &[Option<Column>]) -> bool {
    let has = |names: &[&str]| labels.iter().any(|label| names.contains(&label.as_str()));
    let is_schedule = columns.iter().flatten().any(|column| {
        matches!(column, Column::Date | Column::Presenter | Column::Proposer | Column::Votes)
    });
    // Notion calls the column of its pages' titles "Name".
    let is_notion = labels.first().is_some_and(|first| first == "name");
    let has_printing =
        has(&["year", "publication year"]) || is_notion && has(&["link", "url", "doi"]);
    (has(&["title"]) || is_notion)
        && has(&["author", "authors"])
        && (has(&["item type"]) || has_printing && !is_schedule)
}

/// `None` for Zotero's notes and attachments, and for a row that describes nothing, such as a total.
pub fn record(file: &Place, header: &Row, row: &Row) -> Option<Record> {
    let get = |names: &[&str]| {
        let cells = header.cells.iter().zip(&row.cells);
        let mut named =
            cells.filter(|(label, _)| names.contains(&fold::words(&label.text()).as_str()));
        named.find_map(|(_, cell)| {
            filled(
                &cell
                    .parts
                    .iter()
                    .map(|part| part.link.as_deref().unwrap_or(&part.text))
                    .collect::<String>(),
            )
        })
    };
    let field = |names: &[&str]| get(names).unwrap_or_default();
    let authors = field(&["author", "authors"]);
    // A program writes "Van Kolm, Lise Anne" for one person, where a hand would mean two.
    let (authors, et_al) = if get(&["key"]).is_some() || authors.contains(['\\', '{']) {
        names::parse_list(&authors, Dialect::Tex)
    } else {
        names::parse_typed_list(&authors)
    };
    let title = get(&["title"]).or_else(|| get(&["name"])).unwrap_or_default();
    let mut work = Work {
        kind: Kind::named(&field(&["type", "item type"])),
        title: inline::line(&title, Dialect::Markup),
        authors: authors.into_iter().map(Mention::new).collect(),
        et_al,
        year: get(&["year", "publication year"])
            .and_then(|year| year.parse().ok().or(dates::year_in(&year))),
        venue: get(&[
            "venue",
            "journal",
            "publication title",
            "source title",
            "booktitle",
            "publication",
            "conference",
        ])
        .or_else(|| get(&["conference name"]))
        .filter(|venue| !status::is_placeholder(venue)),
        volume: get(&["volume"]),
        issue: get(&["issue", "number"]),
        pages: get(&["pages"]),
        publisher: get(&["publisher"]),
        doi: Doi::find(&field(&["doi"])),
        arxiv: ArxivId::find(&field(&["arxiv"])).or_else(|| ArxivId::bare(&field(&["arxiv"]))),
        pmid: ids::bare_pmid(&field(&["pmid"])),
        pdf: links::web(&field(&["pdf"])),
        summary: inline::prose(&field(&["abstract", "abstract note"]), Dialect::Markup),
        keywords: split_keywords(&field(&[
            "topics",
            "keywords",
            "manual tags",
            "tags",
            "author keywords",
        ])),
        ..Work::default()
    };
    work.set_ids_from_note(&field(&["extra"]));
    work.set_url(&field(&["url", "link", "articleurl"]));
    let is_blank = !title.contains(char::is_alphanumeric)
        && work.authors.is_empty()
        && work.reference().is_none();
    if is_blank || is_among(&field(&["item type"]), "note attachment") {
        return None;
    }
    Some(Record::new(file.at_line(row.line), get(&["key"]), Format::Spreadsheet, work))
}
