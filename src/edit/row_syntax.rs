//! How a row and its cells are written, in Markdown and in CSV.

use std::ops::Range;

use crate::markup::table;
use crate::text::{pattern, squeeze};

#[derive(Clone, Copy)]
pub enum Syntax {
    Markdown,
    Delimited(u8),
}

impl Syntax {
    /// The source of a cell with these words and this link.
    pub fn cell(self, words: &str, link: Option<&str>) -> String {
        let words = squeeze(words);
        match self {
            Self::Markdown => markdown_cell(&words, link),
            Self::Delimited(delimiter) => delimited_cell(&words, link, delimiter),
        }
    }

    /// A whole line from its cells' sources. In Markdown it is indented as the header is.
    pub fn row(self, cells: &[String], header_line: &str) -> String {
        match self {
            Self::Markdown => {
                let indent = &header_line[..header_line.len() - header_line.trim_start().len()];
                format!("{indent}| {} |\n", cells.join(" | "))
            }
            Self::Delimited(delimiter) => cells.join(&char::from(delimiter).to_string()) + "\n",
        }
    }

    /// Where each cell's source stands in a row's line.
    pub fn cell_spans(self, line: &str) -> Vec<Range<usize>> {
        match self {
            Self::Markdown => table::cell_spans(line),
            Self::Delimited(delimiter) => delimited_spans(line, delimiter),
        }
    }

    /// A row's line with new sources in some columns. Comments in those cells stay, and in
    /// Markdown so do their widths.
    pub fn with_cells(self, source: &str, values: &[(usize, String)]) -> String {
        let mut line = source.trim_end_matches('\n').to_owned();
        for (at, value) in values {
            while self.cell_spans(&line).len() <= *at {
                match self {
                    Self::Markdown => line.push_str(" |"),
                    Self::Delimited(delimiter) => line.push(char::from(delimiter)),
                }
            }
            let span = self.cell_spans(&line).swap_remove(*at);
            let mut cell = value.clone();
            for comment in pattern!("<!--.*?-->").find_iter(&line[span.clone()]) {
                cell += &format!(" {}", comment.as_str());
            }
            if matches!(self, Self::Markdown) {
                let width = span.len().saturating_sub(2);
                cell = format!(" {cell:width$} ");
            }
            line.replace_range(span, &cell);
        }
        line + "\n"
    }
}

pub fn markdown_cell(words: &str, link: Option<&str>) -> String {
    // A formula such as "$x_1$", or one sign that Markdown would take for markup.
    let special = pattern!(r"\$[^$|]+\$|[\\\[\]|*_<`~]");
    let words = special.replace_all(words, escaped);
    let Some(link) = link else { return words.into_owned() };
    let mut link = link.replace('|', "%7C");
    // A link may hold pairs of brackets, as many a DOI does, but no single one.
    if !pattern!(r"^[^()]*(?:\([^()]*\)[^()]*)*$").is_match(&link) || words.is_empty() {
        link = link.replace('(', "%28").replace(')', "%29");
    }
    if words.is_empty() { link } else { format!("[{words}]({link})") }
}

/// A sign gets a backslash, and a formula stays as it is.
fn escaped(found: &regex::Captures) -> String {
    let typed = &found[0];
    if typed.len() == 1 { format!("\\{typed}") } else { typed.to_owned() }
}

fn delimited_cell(words: &str, link: Option<&str>, delimiter: u8) -> String {
    // A spreadsheet program would run these as a formula.
    let guard = if words.starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    let text = format!("{guard}{words} {}", link.unwrap_or_default());
    if text.contains(['"', char::from(delimiter)]) {
        format!("\"{}\"", text.trim().replace('"', "\"\""))
    } else {
        text.trim().to_owned()
    }
}

fn delimited_spans(line: &str, delimiter: u8) -> Vec<Range<usize>> {
    let line = line.trim_end_matches('\n');
    let mut reader = csv_core::ReaderBuilder::new().delimiter(delimiter).build();
    let mut value = vec![0; line.len() + 1];
    let mut spans = Vec::new();
    let mut start = 0;
    loop {
        // A space would hide the quote of `a, "b, c"` from the reader.
        let rest = line[start..].trim_start_matches(' ');
        let (result, length, _) = reader.read_field(rest.as_bytes(), &mut value);
        if result != (csv_core::ReadFieldResult::Field { record_end: false }) {
            spans.push(start..line.len());
            return spans;
        }
        let next = line.len() - rest.len() + length;
        spans.push(start..next - 1);
        start = next;
    }
}
