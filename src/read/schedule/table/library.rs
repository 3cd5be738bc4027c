//! A spreadsheet with one paper a row, as `export --format csv` and Zotero write it.

use super::row::Row;
use crate::config::Column;
use crate::diagnostic::Place;
use crate::model::{Format, Kind, Mention, Record, Work};
use crate::text::inline::{self, Dialect};
use crate::text::{dates, filled, fold, ids, links, names, split_keywords};

pub fn is_header(labels: &[String], columns: &[Option<Column>]) -> bool {
    let has = |names: &[&str]| labels.iter().any(|label| names.contains(&label.as_str()));
    let is_schedule = columns
        .iter()
        .flatten()
        .any(|column| matches!(column, Column::Date | Column::Presenter | Column::Proposer));
    has(&["title"])
        && has(&["author", "authors"])
        && (has(&["item type"]) || has(&["year"]) && !is_schedule)
}

pub fn record(file: &Place, header: &Row, row: &Row) -> Record {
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
    let (authors, et_al) = names::parse_list(&field(&["author", "authors"]), Dialect::Tex);
    let mut work = Work {
        kind: Kind::named(&field(&["type", "item type"])),
        title: inline::line(&field(&["title"]), Dialect::Markup),
        authors: authors.into_iter().map(Mention::new).collect(),
        et_al,
        year: get(&["year", "publication year"])
            .and_then(|year| year.parse().ok().or(dates::year_in(&year))),
        venue: get(&["venue", "journal", "publication title", "source title", "booktitle"]),
        volume: get(&["volume"]),
        issue: get(&["issue"]),
        pages: get(&["pages"]),
        publisher: get(&["publisher"]),
        doi: ids::doi(&field(&["doi"])),
        arxiv: ids::arxiv(&field(&["arxiv"])).or_else(|| ids::bare_arxiv(&field(&["arxiv"]))),
        pmid: ids::bare_pmid(&field(&["pmid"])),
        pdf: links::web(&field(&["pdf"])),
        summary: inline::prose(&field(&["abstract", "abstract note"]), Dialect::Markup),
        keywords: split_keywords(&field(&["topics", "keywords", "manual tags"])),
        ..Work::default()
    };
    work.set_url(&field(&["url", "link"]));
    Record::new(file.at_line(row.line), get(&["key"]), Format::Spreadsheet, work)
}
