//! The names of arXiv's categories, which `arxiv_categories.txt` lists.

use std::sync::LazyLock;

use crate::text::pattern;

/// Each category's code and name.
static ALL: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| {
    let lines = include_str!("arxiv_categories.txt").lines().filter(|line| !line.starts_with('#'));
    lines.filter_map(|line| line.split_once(' ')).collect()
});

/// The name of a category that is given as "cs.LG", as DataCite's "Machine Learning (cs.LG)" or as
/// Zotero's "Computer Science - Machine Learning".
pub fn name(text: &str) -> Option<&'static str> {
    if !text.contains(['.', '-']) {
        return None;
    }
    let zotero = pattern!(
        "^(?:Computer Science|Statistics|Mathematics|Physics|Astrophysics|Condensed Matter|Economics\
         |Quantitative (?:Biology|Finance)|Nonlinear Sciences|Electrical Engineering and Systems Science) - "
    );
    let own_name = zotero.find(text).map(|archive| &text[archive.end()..]);
    let bracketed = text.strip_suffix(')').and_then(|text| text.rsplit_once('('));
    let own_code = bracketed.map_or(text, |(_, code)| code);
    for (code, name) in ALL.iter() {
        if code.eq_ignore_ascii_case(own_code) || own_name == Some(name) {
            return Some(name);
        }
    }
    None
}
