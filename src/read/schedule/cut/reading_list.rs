//! An undated list of papers: each item or line that names one is an entry.

use super::runs::Runs;
use crate::model::Shape;
use crate::read::input::{Options, is_among_lists};
use crate::read::meaning::Meaning;
use crate::read::schedule::listing::{Entry, Field, Label, Line, LineKind, Listing, Purpose};
use crate::read::schedule::meanings::link_words;
use crate::read::schedule::syntax::parsed::{Parsed, Syntax};
use crate::read::schedule::values::{paper_in_line, titles};
use crate::text::pattern;

/// How many lines of the file a title may stand above its links.
const TITLE_DISTANCE: usize = 4;

/// The lines that name a paper. They differ where a title stands above its links.
struct Head {
    first: usize,
    last: usize,
}

/// An entry's body is its line, unless that holds only its links, and what is written below it.
pub fn extract(page: &Parsed, _: &Options) -> Vec<Listing> {
    if !matches!(page.syntax, Syntax::Markdown | Syntax::Org | Syntax::Html) {
        return Vec::new();
    }
    let lines = &page.lines;
    let mut heads = linked_heads(lines);
    if is_among_lists(page.name) {
        add_other_items(lines, &mut heads);
    }
    heads.retain(|head| !is_cross_reference(&lines[head.first]));
    let mut runs = Runs::default();
    let mut done = 0;
    for (at, &Head { first, last }) in heads.iter().enumerate() {
        for line in &lines[done..first] {
            runs.pass(line);
        }
        let limit = heads.get(at + 1).map_or(lines.len(), |next| next.first);
        done = last + 1;
        while done < limit && is_below(&lines[first], &lines[done]) {
            done += 1;
        }
        let mut value = lines[first].cell.clone();
        let mut body = lines[first..done].to_vec();
        if first < last {
            value.append(&paper_in_line::labelled_links(&body.remove(last - first).cell));
        }
        let span = lines[first].span.start..lines[done - 1].span.end;
        let fields = vec![Field { label: Label::Headline, value }];
        let entry = Entry { line: lines[first].number, span, fields, body, ..Entry::default() };
        runs.add(Shape::List, &lines[first], entry);
    }
    for listing in &mut runs.listings {
        listing.purpose = Purpose::Readings;
    }
    runs.listings
}

/// A nested "See also" is part of the comment on the item above.
fn is_cross_reference(line: &Line) -> bool {
    let opening = pattern!(
        r"(?i)^\W*(?:see\b|cf\b|compare\b|also\b|related(?: \w+)?:|follow-?ups?:|siehe\b|voir\b)"
    );
    let lead = line.cell.parts.first().filter(|part| part.link.is_none());
    line.indent > 1 && lead.is_some_and(|part| opening.is_match(&part.text))
}

/// A head for each line with a paper's link or identifier.
fn linked_heads(lines: &[Line]) -> Vec<Head> {
    let mut heads = Vec::new();
    // The last line with words of its own, unless it has a paper already.
    let mut title = None;
    for (at, line) in lines.iter().enumerate() {
        // The "URL" of "URL: https://…" is no word of a title.
        let has_words = !link_words::is_label(&titles::own_words(&line.cell));
        if !names_paper(line) {
            let is_byline = titles::is_byline(&line.cell.text())
                || line.kind == LineKind::Text && !line.starts_block;
            if has_words && (title.is_none() || !is_byline) {
                title = Some(at);
            }
            continue;
        }
        let first = match title.take() {
            Some(above) if !has_words && is_title_of(&lines[above], line) => above,
            _ => at,
        };
        heads.push(Head { first, last: at });
    }
    heads
}

/// Whether a line links to a paper, or is an item with an identifier.
fn names_paper(line: &Line) -> bool {
    let links_paper = line.cell.links().any(|(text, address)| link_words::is_paper(text, address));
    match line.kind {
        LineKind::Quote => false,
        LineKind::Item if !links_paper => {
            let (_, identified) = titles::without_ids(&line.cell.lines(), Meaning::Title);
            !identified.is_empty()
        }
        _ => links_paper,
    }
}

/// Whether a line of links alone goes with the words above it. A bare address that is an item
/// stands for itself, unless it is nested under them.
fn is_title_of(above: &Line, links: &Line) -> bool {
    let is_bare =
        links.kind == LineKind::Item && links.cell.links().all(|(text, _)| text.is_empty());
    let is_nested = above.kind == LineKind::Item && above.indent < links.indent;
    above.number + TITLE_DISTANCE >= links.number && (!is_bare || is_nested)
}

/// In a file that is a list by its place, any item may be a paper, unless it heads or follows one.
fn add_other_items(lines: &[Line], heads: &mut Vec<Head>) {
    let mut is_linked = vec![false; lines.len()];
    for head in heads.iter() {
        is_linked[head.first..=head.last].fill(true);
    }
    // The last line that is a paper, while the lines below it go on.
    let mut owner: Option<&Line> = None;
    for (at, line) in lines.iter().enumerate() {
        if owner.is_some_and(|owner| is_below(owner, line)) {
            continue;
        }
        owner = None;
        if is_linked[at] {
            owner = Some(line);
        } else if line.kind == LineKind::Item {
            let children = lines[at + 1..].iter().take_while(|other| is_below(line, other)).count();
            if !is_linked[at..=at + children].contains(&true) {
                owner = Some(line);
                heads.push(Head { first: at, last: at });
            }
        }
    }
    heads.sort_by_key(|head| head.first);
}

/// Whether a line belongs to the one above, as a nested line or as more of its paragraph.
fn is_below(above: &Line, line: &Line) -> bool {
    let is_nested = above.kind == LineKind::Item && line.indent > above.indent + 1;
    let goes_on = matches!(line.kind, LineKind::Text | LineKind::Quote) && !line.starts_block;
    is_nested || goes_on
}
