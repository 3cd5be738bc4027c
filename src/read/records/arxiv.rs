//! The Atom replies of arXiv's API.

use roxmltree::Node;

use super::json::FETCH_AGAIN;
use crate::diagnostic::{LineCounter, Place};
use crate::ident::{ArxivId, Doi};
use crate::markup::inline::{self, Dialect};
use crate::model::{Claims, Format, Kind, Mention, Record, Work};
use crate::phrase::dates;
use crate::phrase::names::Name;
use crate::read::xml::{self, child_text, children};
use crate::text::{extend_unique, pattern};

/// Reads the feed that the text starts with, and returns its length.
pub fn read(rest: &str, place: &Place, claims: &mut Claims) -> usize {
    const END: &str = "</feed>";
    let length = rest.find(END).map_or(rest.len(), |at| at + END.len());
    let text = &rest[..length];
    // A blog's feed is no input.
    if !pattern!(r"arxiv\.org/(?:api|schemas)|<id>https?://arxiv\.org/abs").is_match(text) {
        return length;
    }
    let mut lines = LineCounter::new(text.as_bytes(), place.clone());
    for (start, source) in single_entry_feeds(text) {
        let place = lines.place(start);
        match xml::parse(&source) {
            Ok(feed) => {
                for node in children(feed.root_element(), "entry") {
                    read_entry(node, &place, claims);
                }
            }
            Err((_, cause)) => {
                claims.warn(&place, format!("this arXiv entry is broken XML: {cause}"), FETCH_AGAIN)
            }
        }
    }
    length
}

/// Each entry's offset, and the entry as a feed of its own, so that a broken one costs no other.
pub fn single_entry_feeds(feed: &str) -> Vec<(usize, String)> {
    let opening = pattern!(r"<feed[^>]{0,1000}>").find(feed).map_or("<feed>", |tag| tag.as_str());
    let starts: Vec<usize> =
        pattern!(r"<entry[\s>]").find_iter(feed).map(|tag| tag.start()).collect();
    let mut feeds = Vec::new();
    for (index, &start) in starts.iter().enumerate() {
        let next_start = starts.get(index + 1).copied().unwrap_or(feed.len());
        let source = &feed[start..next_start];
        let entry = source.split_inclusive("</entry>").next().unwrap_or(source);
        feeds.push((start, format!("{opening}\n{entry}\n</feed>\n")));
    }
    feeds
}

/// Adds an entry's record, or warns of the error that arXiv sent in its place.
fn read_entry(node: Node, place: &Place, claims: &mut Claims) {
    let id = child_text(node, "id");
    let summary = child_text(node, "summary");
    if id.contains("/api/errors") {
        let cause = format!("this is a saved API error from arXiv: {}", summary.trim());
        claims.warn(place, cause, FETCH_AGAIN);
        return;
    }
    let title = child_text(node, "title");
    let mut work = Work {
        kind: Kind::Preprint,
        title: inline::line(title, dialect_of(title)),
        authors: children(node, "author").map(author).collect(),
        year: dates::year_in(child_text(node, "published")),
        venue: Some("arXiv".to_owned()),
        doi: Doi::find(child_text(node, "doi")),
        arxiv: ArxivId::find(id),
        // arXiv starts a paragraph by indenting it.
        summary: inline::prose(
            &summary.trim().replace("\n  ", "\n\n").replace(" ~", " &#126;"),
            dialect_of(summary),
        ),
        ..Work::default()
    };
    for category in children(node, "primary_category").chain(children(node, "category")) {
        extend_unique(&mut work.extras.categories, category.attribute("term").map(str::to_owned));
    }
    claims.add(Record::new(place.clone(), None, Format::Arxiv, work));
}

/// Authors type TeX into some fields, and into others a "~" that means "about".
fn dialect_of(text: &str) -> Dialect {
    if text.contains('\\') { Dialect::Tex } else { Dialect::Markup }
}

fn author(node: Node) -> Mention {
    let mut mention = Mention::new(Name::parse(child_text(node, "name"), Dialect::Markup));
    for affiliation in children(node, "affiliation").filter_map(|child| child.text()) {
        mention.add_affiliation(affiliation);
    }
    mention
}
