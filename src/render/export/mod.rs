//! The catalog in other formats.

mod bibtex;
mod csl;
mod event_text;
mod ics;
mod json;
mod ris;
mod spreadsheet;

use rustc_hash::FxHashMap;

pub use bibtex::{entry as bibtex_entry, library as bibtex};
pub use csl::{item as csl_item, list as csl_json};
pub use event_text::{details, headline, joined, presenters};
pub use ics::calendar as ics;
pub use json::catalog as json;
pub use ris::{library as ris, record as ris_record};
pub use spreadsheet::csv;

use super::{Site, citation, html};
use crate::markup::rich::{Piece, Rich};
use crate::markup::tags;
use crate::model::PaperId;
use crate::text::pattern;

/// One reference a line.
pub fn text(site: &Site) -> String {
    use rayon::prelude::*;
    (0..site.catalog.papers.len())
        .into_par_iter()
        .map(|id| citation::reference(site, PaperId(id)).into_plain() + "\n")
        .collect()
}

/// The group's own BibTeX key where it is usable and unique, else the paper's slug.
pub fn key(site: &Site, id: PaperId) -> &str {
    let keys = site.citation_keys.get_or_init(|| {
        let is_usable = |key: &&str| {
            key.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_:./+".contains(&byte))
        };
        let papers = site.catalog.papers.iter();
        let own: Vec<Option<&str>> = papers
            .map(|paper| {
                paper.records.iter().filter_map(|record| record.key.as_deref()).find(is_usable)
            })
            .collect();
        let slugs = site
            .urls
            .papers
            .iter()
            .map(|url| url.trim_start_matches("papers/").trim_end_matches('/'));
        // BibTeX ignores case in keys.
        let folded = |key: &str| crate::text::fold::stable_hash(&key.to_ascii_lowercase());
        let mut uses: FxHashMap<u64, usize> = FxHashMap::default();
        own.iter()
            .flatten()
            .copied()
            .chain(slugs.clone())
            .for_each(|key| *uses.entry(folded(key)).or_default() += 1);
        own.iter()
            .zip(slugs)
            .map(|(own, slug)| own.filter(|key| uses[&folded(key)] == 1).unwrap_or(slug).to_owned())
            .collect()
    });
    &keys[id.0]
}

/// Styles as the few HTML tags that RIS and CSL know. Text is escaped only where it would be taken for markup.
pub fn with_tags(text: &Rich) -> String {
    let piece = |piece: Piece| match piece {
        Piece::Text(text) => as_text(text),
        Piece::Open(style) => format!("<{}>", html::tag_of(style)),
        Piece::Close(style) => format!("</{}>", html::tag_of(style)),
        Piece::Math(tex) => format!("${tex}$"),
    };
    text.pieces().into_iter().map(piece).collect()
}

fn as_text(text: &str) -> String {
    if !text.contains(['<', '&']) {
        return text.to_owned();
    }
    let escape = |found: &regex::Captures| {
        let rest = &text[found.get(0).map_or(0, |sign| sign.start())..];
        match () {
            () if tags::tag(rest).is_some() => "&lt;".to_owned(),
            () if tags::entity(rest).is_some() => "&#38;".to_owned(),
            () => found[0].to_owned(),
        }
    };
    pattern!("[<&]").replace_all(text, escape).into_owned()
}

/// Semicolons part keywords, and one at the end says so where the only keyword holds a comma.
fn keyword_list<'a>(keywords: impl Iterator<Item = &'a String>) -> String {
    let list = keywords.map(|word| word.replace(';', ",")).collect::<Vec<_>>().join("; ");
    if list.contains(',') && !list.contains(';') { list + ";" } else { list }
}
