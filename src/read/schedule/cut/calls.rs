//! Calls of a page's templates, each of which shows one meeting: `{% include talk.html date="…" %}`.

use super::data_fields::meaning;
use crate::diagnostic::{LineCounter, Place};
use crate::model::Shape;
use crate::phrase::dates;
use crate::read::input::Options;
use crate::read::meaning::Meaning;
use crate::read::schedule::listing::{Entry, Field, Listing};
use crate::read::schedule::syntax::cell::Cell;
use crate::read::schedule::syntax::parsed::Parsed;
use crate::text::pattern;

/// Jekyll's includes, Hugo's shortcodes, and components such as `<Talk date="…" />`.
pub fn extract(page: &Parsed, options: &Options) -> Vec<Listing> {
    if !page.visible.contains('=') {
        return Vec::new();
    }
    let call = pattern!(
        r#"(?:\{%-? *include +\S+|\{\{[<%] *[[:word:]]+|<[A-Z][a-z][[:word:]]*)((?:\s+[\w-]+ *= *"[^"]*")+)\s*(?:-?%\}|/?[>%]\}\}|/>)"#
    );
    let mut lines = LineCounter::new(page.visible.as_bytes(), Place::file("").at_line(1));
    let mut entries = Vec::new();
    for found in call.captures_iter(&page.visible) {
        let span = found.get_match().range();
        let mut entry = Entry { line: lines.place(span.start).line, span, ..Entry::default() };
        let mut has_date = false;
        for pair in pattern!(r#"([\w-]+) *= *"([^"]*)""#).captures_iter(&found[1]) {
            has_date |= meaning(&pair[1], options) == Some(Meaning::Date)
                && dates::find(&pair[2]).is_some();
            entry.fields.push(Field::keyed(&pair[1], Cell::typed(&pair[2])));
        }
        if has_date {
            entries.push(entry);
        }
    }
    if entries.is_empty() {
        Vec::new()
    } else {
        vec![Listing::new(Shape::Data, Vec::new(), entries)]
    }
}
