//! What a line of Markdown or HTML is, by its look.

use crate::text::pattern;

/// 2 for "## Tides" and for "<h2>Tides</h2>".
pub fn level(line: &str) -> Option<usize> {
    let line = line.trim_start();
    if let Some(rest) = line.strip_prefix("<h") {
        return rest.get(..1)?.parse().ok();
    }
    let marks = line.len() - line.trim_start_matches('#').len();
    if marks > 0 { Some(marks) } else { None }
}

pub fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

/// Whether a line is an item of a list or a row of a table.
pub fn is_item(line: &str) -> bool {
    pattern!(r"^[\s>]*(?:[-*+•] |[0-9]+[.)] |\||</?(?:[uo]l|li|t[a-z]+)\b)").is_match(line)
}

/// A line without its bullet, its emphasis, its outer tags and its closing colon.
pub fn bare(line: &str) -> &str {
    let opening = pattern!(r"^(?:\s|[#>*_+•-]|: |[0-9]+[.)] |\[[ xX]\]|</?\w+(?: [^<>]*)?>)+");
    let mut text = &line[opening.find(line).map_or(0, |marks| marks.end())..];
    loop {
        text = text.trim_end().trim_end_matches(['*', '_', ':', '：', '#', ' ']);
        match text.rfind("</") {
            Some(tag) if text.ends_with('>') => text = &text[..tag],
            _ => return text,
        }
    }
}

/// The words of a heading, without its link and its number: "Tides" for "## [Tides](a.md)" and "## 二、Tides".
pub fn heading_words(line: &str) -> Option<&str> {
    level(line)?;
    let words = pattern!(r"^(?:\w{1,2}、)?\[?([^\[\]]+)(?:\]\([^()]*\))?$");
    Some(words.captures(bare(line))?.get(1)?.as_str())
}

/// "Ida Marn, Wen", but not "24 students" or "Healthy adults".
pub fn starts_with_name(value: &str) -> bool {
    const NAME_WORDS: usize = 4;
    let first = value.split([',', ';', '(', '&', '、', '，']).next().unwrap_or_default();
    let words: Vec<&str> = first.split_whitespace().take_while(|word| *word != "and").collect();
    let is_name = |word: &&str| {
        word.starts_with(|c: char| c.is_alphabetic() && !c.is_lowercase() || c == '@' || c == '[')
    };
    words.len() <= NAME_WORDS
        && words.first().is_some_and(is_name)
        && words.last().is_some_and(is_name)
}
