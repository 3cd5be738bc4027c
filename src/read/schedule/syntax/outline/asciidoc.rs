//! AsciiDoc as Markdown, line for line.

use crate::text::pattern;

/// Headings, links and tables are turned. Comments and settings become empty, so that line numbers stay.
pub fn to_markdown(asciidoc: &str) -> String {
    // "https://sea.example[Tides]" or "link:tides.pdf[Tides^]"
    let link = pattern!(r"(?:link:([^\s\[]+)|(https?://[^\s\[]+))\[([^\]\n]*?)\^?\]");
    let linked = link.replace_all(asciidoc, "[$3]($1$2)");
    let mut lines: Vec<String> = Vec::new();
    let mut is_in_comment = false;
    let mut table_start = None;
    for line in linked.lines().map(str::trim_end) {
        let is_fence = line.len() >= 4 && line.chars().all(|c| c == '/');
        is_in_comment ^= is_fence;
        // ":toc: left" or "[cols=3]"
        let is_setting = line.starts_with(':') || line.starts_with('[') && line.ends_with(']');
        let level = line.len() - line.trim_start_matches('=').len();
        if is_in_comment || line.starts_with("//") || is_setting {
            lines.push(String::new());
        } else if line.starts_with("|===") {
            match table_start.take() {
                Some(start) => join_rows(&mut lines[start..]),
                None => table_start = Some(lines.len() + 1),
            }
            lines.push(String::new());
        } else if level > 0 && line[level..].starts_with(' ') {
            lines.push("#".repeat(level) + &line[level..]);
        } else {
            lines.push(line.to_owned());
        }
    }
    lines.join("\n") + "\n"
}

/// A table's first line shows how many cells a row has. After that, each cell may have a line of
/// its own, and is moved up to the first line of its row.
fn join_rows(lines: &mut [String]) {
    let count_cells = |row: &String| row.matches('|').count();
    let Some(mut row) = lines.iter().position(|line| !line.is_empty()) else { return };
    let width = count_cells(&lines[row]);
    if width < 2 {
        return;
    }
    for at in row + 1..lines.len() {
        if count_cells(&lines[row]) >= width && lines[at].contains('|') {
            row = at;
        } else if !lines[at].is_empty() {
            let line = std::mem::take(&mut lines[at]);
            lines[row] += &format!(" {line}");
        }
    }
}
