//! An undated list of papers: each item or line that links to one is an entry.

use super::runs::Runs;
use crate::model::Shape;
use crate::read::input::Options;
use crate::read::schedule::listing::{Field, Label, LineKind, Listing, Purpose};
use crate::read::schedule::parsed::{Parsed, Syntax};
use crate::read::schedule::{link_words, paper_in_line, titles};

pub fn extract(page: &Parsed, _: &Options) -> Vec<Listing> {
    if !matches!(page.syntax, Syntax::Markdown | Syntax::Org | Syntax::Html) {
        return Vec::new();
    }
    let mut runs = Runs::new(Shape::List);
    // The last line with words of its own, unless it has a paper already.
    let mut title = None;
    for (at, line) in page.lines.iter().enumerate() {
        let has_words = !titles::own_words(&line.cell).is_empty();
        let links_paper =
            line.cell.links().any(|(text, address)| link_words::is_paper(text, address));
        if !links_paper || line.kind == LineKind::Quote {
            runs.pass(line);
            let is_byline = titles::is_byline(&line.cell.text())
                || line.kind == LineKind::Text && !line.starts_block;
            if has_words && (title.is_none() || !is_byline) {
                title = Some(line);
            }
            continue;
        }
        let mut value = line.cell.clone();
        // A line of links alone goes with the title above it.
        if let Some(title) =
            title.take().filter(|title| !has_words && title.number + 4 >= line.number)
        {
            value = title.cell.clone();
            value.append(&paper_in_line::labelled_links(&line.cell));
        }
        runs.add(&page.lines[at..=at], vec![Field { label: Label::Headline, value }], Vec::new());
    }
    for listing in &mut runs.listings {
        listing.purpose = Purpose::Readings;
    }
    runs.listings
}
