//! Slides under a dated name, or in a dated folder.

use crate::ident::links;
use crate::model::Shape;
use crate::read::input::Options;
use crate::read::schedule::listing::{Entry, Field, Label, Listing};
use crate::read::schedule::syntax::cell::Cell;
use crate::read::schedule::syntax::parsed::Parsed;
use crate::read::schedule::when::dated_names;
use crate::text::{extension, is_among};

pub fn extract(file: &Parsed, _: &Options) -> Vec<Listing> {
    if !is_among(extension(file.name), "pdf ppt pptx key odp ipynb doc docx odt tex") {
        return Vec::new();
    }
    let Some(named) = dated_names::read(file.name) else { return Vec::new() };
    let mut fields = vec![
        Field { label: Label::Date, value: Cell::plain(&named.date) },
        Field { label: Label::Headline, value: Cell::plain(&named.title) },
    ];
    if links::is_file_of_slides(file.name) {
        let address = format!("/{}", links::encode_path(file.name));
        fields.push(Field::keyed("slides", Cell::linked("slides", &address)));
    }
    vec![Listing::new(Shape::Slides, Vec::new(), vec![Entry { fields, ..Entry::default() }])]
}
