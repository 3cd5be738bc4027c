//! reStructuredText as Markdown, line for line.

use crate::text::pattern;

/// Headings and links are turned. Comments and the lines around headings become empty, so that line numbers stay.
pub fn to_markdown(rst: &str) -> String {
    let linked = pattern!(r"`([^`<>]+?)\s<([^`<>\s]+)>`__?").replace_all(rst, as_link);
    let mut lines: Vec<String> = linked.lines().map(str::to_owned).collect();
    blank_comments(&mut lines);
    // A heading's level is that of the first one that is drawn in the same way.
    let mut styles = Vec::new();
    for at in 1..lines.len() {
        let Some(mark) = mark_of_rule(&lines[at]) else { continue };
        let title = lines[at - 1].trim().to_owned();
        let above = if at >= 2 { lines[at - 2].trim() } else { "" };
        let has_overline = above == lines[at].trim();
        if title.is_empty() || !above.is_empty() && !has_overline {
            continue;
        }
        if !styles.contains(&(mark, has_overline)) {
            styles.push((mark, has_overline));
        }
        let level = styles.iter().take_while(|style| **style != (mark, has_overline)).count();
        lines[at - 1] = format!("{} {title}", "#".repeat(level.min(4) + 2));
        lines[at].clear();
        if has_overline {
            lines[at - 2].clear();
        }
    }
    lines.join("\n") + "\n"
}

/// A link may be broken before its address. That break goes behind it.
fn as_link(found: &regex::Captures) -> String {
    let breaks = found[0].matches('\n').count() - found[1].matches('\n').count();
    format!("[{}]({}){}", &found[1], &found[2], "\n".repeat(breaks))
}

/// The "~" of "~~~~~".
fn mark_of_rule(line: &str) -> Option<char> {
    let line = line.trim_end();
    let mark = line.chars().next().filter(char::is_ascii_punctuation)?;
    if line.len() >= 3 && line.chars().all(|c| c == mark) { Some(mark) } else { None }
}

/// ".. not confirmed yet" is a comment, with all that is indented below it. ".. note::" is none,
/// but ".. todo::" is, since Sphinx leaves it out.
fn blank_comments(lines: &mut [String]) {
    let mut comment_indent = None;
    for line in lines.iter_mut().filter(|line| !line.trim().is_empty()) {
        let words = line.trim();
        let indent = line.len() - line.trim_start().len();
        if comment_indent.is_none_or(|top| indent <= top) {
            let is_comment = words == ".."
                || words.starts_with(".. ") && !words.contains("::")
                || words.starts_with(".. todo::");
            comment_indent = if is_comment { Some(indent) } else { None };
        }
        if comment_indent.is_some() {
            line.clear();
        }
    }
}
