//! CSV with one paper a row, safe to open in a spreadsheet.

use super::keys::key;
use crate::ident::Doi;
use crate::model::Mention;
use crate::render::site::Site;
use crate::render::tagged::{as_text, keyword_list};

const HEADER: &str = "key type title authors year venue volume issue pages publisher doi arxiv \
    pmid url topics read abstract";

pub fn csv(site: &Site) -> String {
    let catalog = &site.catalog;
    let mut writer = csv::Writer::from_writer(Vec::new());
    // Writing to memory does not fail.
    let _ = writer.write_record(HEADER.split(' '));
    for id in catalog.paper_ids() {
        let work = &catalog[id].work;
        let name = |Mention { name, .. }: &Mention| {
            if name.is_group { format!("{{{}}}", name.family) } else { name.inverted() }
        };
        let authors: Vec<String> =
            work.authors.iter().map(name).chain(work.et_al.then(|| "et al.".to_owned())).collect();
        let read: Vec<String> = catalog
            .readings(id, site.today)
            .map(|session| catalog[session].date.to_string())
            .collect();
        let year = work.year.map(|year| year.to_string());
        // Spreadsheets would take a bare arXiv id for a number, and drop its last zero.
        let arxiv = work.arxiv.as_ref().map(|id| format!("arXiv:{id}"));
        let optional = [
            &year,
            &work.venue,
            &work.volume,
            &work.issue,
            &work.pages,
            &work.publisher,
            &work.doi.as_ref().map(Doi::to_string),
            &arxiv,
            &work.pmid,
            &work.url,
        ];
        let mut row = vec![
            key(site, id).to_owned(),
            work.kind.csl().to_owned(),
            as_text(work.title.plain()),
            authors.join("; "),
        ];
        row.extend(optional.map(|field| field.clone().unwrap_or_default()));
        row.extend([
            keyword_list(catalog[id].topics.iter().map(|topic| &catalog[*topic].name)),
            read.join("; "),
            as_text(work.summary.plain()),
        ]);
        let _ = writer.write_record(row.into_iter().map(inert));
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

/// A leading apostrophe keeps a cell from being run as a formula.
fn inert(cell: String) -> String {
    if cell.starts_with(['=', '+', '-', '@', '\'']) { format!("'{cell}") } else { cell }
}
