//! The catalog in other formats.

mod bibtex;
mod event_text;
mod ics;
mod json;
mod keys;
mod ris;
mod spreadsheet;
mod tex;

use rayon::prelude::*;
use serde_json::Value;

pub use super::csl::item as csl_item;
pub use super::tagged::with_tags;
pub use bibtex::{entry as bibtex_entry, library as bibtex};
pub use event_text::{details, headline, joined, presenters};
pub use ics::{calendar as ics, day as ics_day, time as ics_time};
pub use json::catalog as json;
pub use keys::key;
pub use ris::{library as ris, record as ris_record};
pub use spreadsheet::csv;

use super::citation;
use super::site::Site;

/// One reference a line.
pub fn text(site: &Site) -> String {
    let (citer, et_al) = (site.theme.citer.as_ref(), site.theme.words.get("et_al"));
    let papers = site.catalog.papers.par_iter();
    papers.map(|paper| citation::reference(&paper.work, citer, et_al).into_plain() + "\n").collect()
}

/// All papers, as pandoc and Zotero read them.
pub fn csl_json(site: &Site) -> String {
    let items: Vec<Value> = site
        .catalog
        .paper_ids()
        .map(|id| csl_item(&site.catalog[id].work, key(site, id), with_tags))
        .collect();
    format!("{:#}\n", Value::from(items))
}
