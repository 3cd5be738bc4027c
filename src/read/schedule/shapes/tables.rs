//! Tables: each row is an entry, and the header labels its cells.

use std::sync::Arc;

use crate::model::Shape;
use crate::read::schedule::listing::{Entry, Field, Label, Listing, Purpose};
use crate::read::schedule::table::header::Holds;
use crate::read::schedule::table::sections::Section;

/// `None` for a table of bibliographic records.
pub fn listing(section: &Section) -> Option<Listing> {
    let purpose = match section.header.holds {
        Holds::Schedule => Purpose::Schedule,
        Holds::Suggestions => Purpose::Suggestions,
        Holds::Library => return None,
    };
    let headers: Vec<Arc<str>> =
        section.header_row.cells.iter().map(|cell| cell.text().into()).collect();
    let mut entries = Vec::new();
    for row in &section.rows {
        let mut fields = Vec::new();
        for (at, (header, cell)) in headers.iter().zip(&row.cells).enumerate() {
            fields.push(Field {
                label: Label::Header(header.clone(), section.header.meaning(at)),
                value: cell.clone(),
            });
        }
        entries.push(Entry {
            line: row.line,
            span: row.span.clone(),
            term: section.term.clone(),
            fields,
            body: Vec::new(),
        });
    }
    Some(Listing {
        purpose,
        line: section.header_row.line,
        date_header: section.header.hint.clone(),
        ..Listing::new(Shape::Table, vec![section.heading.clone()], entries)
    })
}
