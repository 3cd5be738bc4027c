//! Tables: each row is an entry, and the header labels its cells.

use std::sync::Arc;

use crate::config::Column;
use crate::model::Shape;
use crate::read::schedule::listing::{Entry, Field, Label, Listing, Purpose};
use crate::read::schedule::table::choices::Choices;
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
    let is_vote = section.header.position(Column::Choice).is_some();
    let choices = Choices::new(&section.rows, &section.header.columns);
    let mut entries = Vec::new();
    for row in &section.rows {
        let mut fields = Vec::new();
        for (at, (header, cell)) in headers.iter().zip(&row.cells).enumerate() {
            fields.push(Field {
                label: Label::Header(header.clone(), section.header.meaning(at)),
                value: cell.clone(),
            });
        }
        let row_entries = if is_vote { votes(fields, &choices) } else { vec![fields] };
        for fields in row_entries {
            entries.push(Entry {
                line: row.line,
                span: row.span.clone(),
                term: section.term.clone(),
                fields,
                body: Vec::new(),
            });
        }
    }
    Some(Listing {
        purpose,
        line: section.header_row.line,
        date_header: section.header.hint.clone(),
        ..Listing::new(Shape::Table, vec![section.heading.clone()], entries)
    })
}

/// The fields of one entry for each paper that a form's row votes for or suggests besides.
fn votes(fields: Vec<Field>, choices: &Choices) -> Vec<Vec<Field>> {
    let mut entries = Vec::new();
    let mut common = Vec::new();
    let mut suggested = Vec::new();
    for field in fields {
        let Label::Header(header, meaning) = &field.label else { continue };
        match meaning.value {
            Column::Choice => {
                for value in choices.of(&field.value) {
                    let label = Label::Header(header.clone(), meaning.because.gives(Column::Paper));
                    entries.push(vec![Field { label, value }]);
                }
            }
            Column::Paper | Column::Title | Column::Link | Column::Authors => suggested.push(field),
            _ => common.push(field),
        }
    }
    entries.push(suggested);
    for fields in &mut entries {
        fields.extend(common.iter().cloned());
    }
    entries
}
