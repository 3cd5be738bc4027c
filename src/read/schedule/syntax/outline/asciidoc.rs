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
        let is_setting = line.starts_with(':') || line.rfind('[') == Some(0) && line.ends_with(']');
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
    if let Some(start) = table_start {
        join_rows(&mut lines[start..]);
    }
    lines.join("\n") + "\n"
}

/// A table's first line shows how many cells a row has. After that, each cell may have a line of
/// its own, and is moved up to the first line of its row. If the cells do not add up, one could land
/// in the wrong column, and so nothing is moved.
fn join_rows(lines: &mut [String]) {
    let count_cells = |row: &String| row.matches('|').count();
    let mut joined: Vec<String> = lines.iter().map(|line| with_plain_cells(line)).collect();
    let Some(mut row) = joined.iter().position(|line| !line.is_empty()) else { return };
    let width = count_cells(&joined[row]);
    for at in row + 1..joined.len() {
        if count_cells(&joined[row]) >= width && joined[at].contains('|') {
            row = at;
        } else if !joined[at].is_empty() {
            let line = std::mem::take(&mut joined[at]);
            joined[row] += &format!(" {line}");
        }
    }
    // ".2+|" reaches into the next row, and "3*|" repeats a cell.
    let is_even =
        |row: &String| count_cells(row) == width && !row.contains("+|") && !row.contains("*|");
    if width > 1 && joined.iter().all(|row| row.is_empty() || is_even(row)) {
        lines.clone_from_slice(&joined);
    }
}

/// "a|Tides" as "|Tides", and "3+|No meeting" as three cells.
fn with_plain_cells(line: &str) -> String {
    let Some(found) = pattern!(r"^(?:([1-9])\+)?[<^>]?[adehlms]?(\|[^|]*)$").captures(line) else {
        return line.to_owned();
    };
    let span = found.get(1).and_then(|digit| digit.as_str().parse().ok()).unwrap_or(1);
    found[2].to_owned() + &" |".repeat(span - 1)
}
