//! Tells the sample bibliography that came with a theme, such as al-folio, from the group's own.

use std::sync::Arc;

use crate::model::Record;
use crate::text::tally::FEW;
use crate::text::{has_any_case, listed, vocabulary};

/// Whether a file lies where themes keep their samples, and has no other records than those.
pub fn are_themes_records(file: &str, records: &[Arc<Record>]) -> bool {
    let is_sample = |record: &Arc<Record>| {
        listed!("themes.sample_titles").opens(&vocabulary::folded(record.work.title.plain()))
    };
    // A group may well read one or two of those papers, but not keep them under the theme's names.
    let is_telling = records.len() > FEW || has_any_case(file, &["-distill.bib", "/cite.bib"]);
    has_any_case(file, &["bibliography/", "publication"])
        && is_telling
        && !records.is_empty()
        && records.iter().all(is_sample)
}
