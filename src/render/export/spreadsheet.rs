//! CSV with one paper a row, safe to open in a spreadsheet.

use super::keys::key;
use crate::model::{PaperId, Work};
use crate::render::site::Site;
use crate::render::tagged::{as_text, keyword_list};

const HEADER: &str = "key type title authors year venue volume issue pages publisher doi arxiv \
    pmid url topics read abstract";

pub fn csv(site: &Site) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    // Writing to memory does not fail.
    let _ = writer.write_record(HEADER.split(' '));
    for id in site.catalog.paper_ids() {
        let _ = writer.write_record(row(site, id).into_iter().map(inert));
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

/// A cell for each word of [`HEADER`].
fn row(site: &Site, id: PaperId) -> Vec<String> {
    let catalog = &site.catalog;
    let work = &catalog[id].work;
    let days_read: Vec<String> =
        catalog.readings(id, site.today).map(|session| catalog[session].date.to_string()).collect();
    vec![
        key(site, id).to_owned(),
        work.kind.csl().to_owned(),
        as_text(work.title.plain()),
        authors(work),
        cell(&work.year),
        cell(&work.venue),
        cell(&work.volume),
        cell(&work.issue),
        cell(&work.pages),
        cell(&work.publisher),
        cell(&work.doi),
        // Spreadsheets would take a bare arXiv id for a number, and drop its last zero.
        work.arxiv.as_ref().map(|id| format!("arXiv:{id}")).unwrap_or_default(),
        cell(&work.pmid),
        cell(&work.url),
        keyword_list(catalog[id].topics.iter().map(|topic| &catalog[*topic].name)),
        days_read.join("; "),
        as_text(work.summary.plain()),
    ]
}

/// Empty for a field that the work lacks.
fn cell(field: &Option<impl ToString>) -> String {
    field.as_ref().map(ToString::to_string).unwrap_or_default()
}

/// "Marn, Ida; {Reef Survey}; et al."
fn authors(work: &Work) -> String {
    let mut names = Vec::new();
    for author in &work.authors {
        let name = &author.name;
        names.push(if name.is_group { format!("{{{}}}", name.family) } else { name.inverted() });
    }
    if work.et_al {
        names.push("et al.".to_owned());
    }
    names.join("; ")
}

/// A leading apostrophe keeps a cell from being run as a formula.
fn inert(cell: String) -> String {
    if cell.starts_with(['=', '+', '-', '@', '\'']) { format!("'{cell}") } else { cell }
}
