//! A spreadsheet with one paper a row, as paperclub, Zotero, Google Scholar and Notion export it.

use super::row::Row;
use crate::diagnostic::Place;
use crate::ident::{ArxivId, Doi, ids, links};
use crate::markup::inline::{self, Dialect};
use crate::model::{Format, Kind, Mention, Record, Work};
use crate::phrase::{dates, names, status};
use crate::privacy::marks;
use crate::read::meaning::Meaning;
use crate::read::records::cited;
use crate::read::schedule::syntax::cell::Cell;
use crate::text::{filled, fold, is_among, split_keywords};

/// The labels under which programs export where a paper appeared.
const VENUE: &[&str] = &[
    "venue",
    "journal",
    "journal book",
    "publication title",
    "source title",
    "booktitle",
    "publication",
    "conference",
];

const TITLE: &[&str] = &["title", "document title", "article title"];

/// Only a library's own export has these: PubMed's, Scopus's, IEEE's, and Web of Science's.
const EXPORTED: &[&str] =
    &["nihms id", "eid", "source title", "date added to xplore", "ut unique wos id"];

const KEYWORDS: &[&str] = &["topics", "keywords", "manual tags", "tags", "author keywords"];

/// Whether these are a bibliography's labels. `columns` are what they would mean in a schedule.
pub fn is_header(labels: &[String], columns: &[Option<Meaning>]) -> bool {
    // Notion calls the column of its pages' titles "Name".
    let is_notion = labels.first().is_some_and(|first| first == "name");
    let has_title = is_notion || has_any(labels, TITLE);
    if !has_title || !has_any(labels, &["author", "authors"]) {
        return false;
    }
    // A group may add a column of presenters to an export, and keep its schedule there.
    let is_exported = has_any(labels, &["item type"])
        || has_any(labels, EXPORTED) && !has_any(labels, &["presenter", "speaker", "date"]);
    let has_printing = has_any(labels, &["year", "publication year"])
        || is_notion && has_any(labels, &["link", "url", "doi"]);
    let is_schedule = columns.iter().flatten().any(|column| {
        matches!(column, Meaning::Date | Meaning::Presenter | Meaning::Proposer | Meaning::Votes)
    });
    is_exported || has_printing && !is_schedule
}

fn has_any(labels: &[String], wanted: &[&str]) -> bool {
    labels.iter().any(|label| wanted.contains(&label.as_str()))
}

/// Whether a row is marked as not for the site. Here, "Published" is said of the paper.
pub fn is_hidden(header: &Row, row: &Row) -> bool {
    let fields = Fields::new(header, row);
    let mut marked = fields.0.iter().filter(|(label, _)| label != "published");
    marked.any(|(label, cell)| marks::hides_entry(label, &cell.text()))
        || marks::is_tagged(&fields.text(TITLE))
}

/// `None` for Zotero's notes and attachments, and for a row that describes nothing, such as a total.
pub fn record(file: &Place, header: &Row, row: &Row) -> Option<Record> {
    let fields = Fields::new(header, row);
    let title = fields.get(TITLE).or_else(|| fields.get(&["name"])).unwrap_or_default();
    let work = work(&fields, &title);
    let is_blank = !title.contains(char::is_alphanumeric)
        && work.authors.is_empty()
        && work.reference().is_none();
    if is_blank || is_among(&fields.text(&["item type"]), "note attachment") {
        return None;
    }
    Some(Record::new(file.at_line(row.line), fields.get(&["key"]), Format::Spreadsheet, work))
}

fn work(fields: &Fields, title: &str) -> Work {
    // Scopus and Web of Science have a second column, with more than initials.
    let authors =
        fields.get(&["author full names"]).unwrap_or_else(|| fields.text(&["author", "authors"]));
    // A program writes "Van Kolm, Lise Anne" for one person, where a hand would mean two.
    let (authors, et_al) = if fields.get(&["key"]).is_some() || authors.contains(['\\', '{']) {
        names::parse_list(&authors, Dialect::Tex)
    } else {
        names::parse_typed_list(&authors)
    };
    let year = fields.get(&["year", "publication year"]);
    let venue = fields.get(VENUE).or_else(|| fields.get(&["conference name"]));
    let arxiv = fields.text(&["arxiv"]);
    let mut work = Work {
        kind: Kind::named(&fields.text(&["type", "item type", "document type"]).replace(' ', "-")),
        title: inline::line(title, Dialect::Markup),
        authors: authors.into_iter().map(Mention::new).collect(),
        et_al,
        year: year.and_then(|year| year.parse().ok().or(dates::year_in(&year))),
        venue: venue.filter(|venue| !status::is_placeholder(venue)),
        volume: fields.get(&["volume"]),
        issue: fields.get(&["issue", "number"]),
        pages: fields.get(&["pages"]).or_else(|| {
            Some(format!(
                "{}-{}",
                fields.get(&["page start", "start page"])?,
                fields.text(&["page end", "end page"])
            ))
        }),
        publisher: fields.get(&["publisher"]),
        doi: Doi::find(&fields.text(&["doi"])),
        arxiv: ArxivId::find(&arxiv).or_else(|| ArxivId::bare(&arxiv)),
        // A spreadsheet may group its digits.
        pmid: ids::bare_pmid(
            &fields
                .text(&["pmid", "pubmed id"])
                .trim_end_matches(".0")
                .replace([',', '.', ' ', '\u{202f}'], ""),
        ),
        pdf: links::web(&fields.text(&["pdf"])),
        summary: inline::prose(&fields.text(&["abstract", "abstract note"]), Dialect::Markup),
        keywords: split_keywords(&fields.text(KEYWORDS)),
        ..Work::default()
    };
    work.set_pmc(&fields.text(&["pmcid"]));
    work.references = cited::of_scopus(&fields.text(&["references"]));
    work.references.extend(cited::of_web_of_science(&fields.text(&["cited references"])));
    work.set_ids_from_note(&fields.text(&["extra"]));
    work.set_url(&fields.text(&["url", "link", "articleurl"]));
    work
}

/// One row's cells, each with its folded label.
struct Fields<'a>(Vec<(String, &'a Cell)>);

impl<'a> Fields<'a> {
    fn new(header: &Row, row: &'a Row) -> Self {
        let labels = header.cells.iter().map(|label| fold::words(&label.text()));
        Self(labels.zip(&row.cells).collect())
    }

    /// The leftmost value under one of these labels. A link counts as its address.
    fn get(&self, wanted: &[&str]) -> Option<String> {
        for (label, cell) in &self.0 {
            if !wanted.contains(&label.as_str()) {
                continue;
            }
            let typed: String =
                cell.parts.iter().map(|part| part.link.as_deref().unwrap_or(&part.text)).collect();
            if let Some(value) = filled(&typed) {
                return Some(value);
            }
        }
        None
    }

    /// As [`Self::get`], but empty where there is no value.
    fn text(&self, wanted: &[&str]) -> String {
        self.get(wanted).unwrap_or_default()
    }
}
