//! Markdown tables, line by line: people's tables are more ragged than the syntax allows.

use std::ops::Range;

use super::html;
use super::row::{Row, RowKind};
use crate::markup::templating;
use crate::read::schedule::cell::{self, Cell};
use crate::read::schedule::years;
use crate::text::pattern;

/// The rows and headings from `start` on, and where each table stands.
pub fn rows(text: &str, start: usize) -> (Vec<Row>, Vec<Range<usize>>) {
    let (mut rows, mut tables) = (Vec::new(), Vec::<Range<usize>>::new());
    if !text.contains('|') && !text.contains("<t") && !text.contains("<T") {
        return (rows, tables);
    }
    let definitions = cell::definitions(&text[start..]);
    let lines = visible_lines(text, start);
    let mut is_in_table = false;
    for (index, (number, span)) in lines.iter().enumerate() {
        if tables.last().is_some_and(|table| span.start < table.end) {
            continue;
        }
        if let Some((mut found, table)) = html::in_markdown(text, span.start, *number) {
            rows.append(&mut found);
            tables.push(table);
            is_in_table = false;
            continue;
        }
        let line = text[span.clone()].trim();
        let next = lines.get(index + 1).map_or("", |(_, span)| text[span.clone()].trim());
        let is_first = line.contains('|') && is_rule(next) && !is_rule(line);
        // An empty line ends a table for GitHub, but not for the person who goes on with its rows.
        let follows_row = tables.last().is_some_and(|table| table.end == span.start);
        if is_first || line.starts_with('|') || is_in_table && follows_row && line.contains('|') {
            let kind = match (is_first, std::mem::replace(&mut is_in_table, true)) {
                (true, _) => RowKind::First,
                (_, true) => RowKind::Plain,
                _ => RowKind::Resumed,
            };
            match tables.last_mut().filter(|_| kind == RowKind::Plain) {
                Some(table) => table.end = span.end,
                None => tables.push(span.clone()),
            }
            if !is_rule(line) {
                // Liquid has bars of its own.
                let source = &*templating::without_liquid(&text[span.clone()]);
                let cells = cell_spans(source)
                    .into_iter()
                    .map(|cell| source[cell].replace("\\|", "|").replace('\u{a0}', " "));
                let cells = cells.map(|cell| Cell::markdown(&cell, &definitions)).collect();
                rows.push(Row { line: *number, span: span.clone(), cells, kind });
            }
        } else if !line.is_empty() {
            is_in_table = false;
            let heading = Cell::markdown(line.trim_start_matches('#'), &definitions).text();
            // A short line above a table, such as "**Spring 2026**", heads it as well as "#" does.
            let is_label = heading.split(' ').count() <= 6
                && years::is_term_line(&heading)
                && !line.contains("://");
            let is_heading = pattern!(r"^(?:#|<[hH][1-6]\b)").is_match(line);
            rows.push(Row::heading(
                *number,
                span.start,
                if is_heading || is_label { &heading } else { "" },
            ));
        }
    }
    (rows, tables)
}

/// Numbers and spans of the lines outside code blocks and comments.
fn visible_lines(text: &str, start: usize) -> Vec<(usize, Range<usize>)> {
    let mut lines = Vec::new();
    let mut closer: Option<&str> = None;
    let mut offset = 0;
    for (index, line) in text.split_inclusive('\n').enumerate() {
        let span = offset..offset + line.len();
        offset = span.end;
        let trimmed = line.trim();
        if span.start < start {
            continue;
        }
        if let Some(end) = closer {
            closer.take_if(|_| trimmed.contains(end));
        } else if let Some(fence) =
            ["```", "~~~"].into_iter().find(|fence| trimmed.starts_with(fence))
        {
            closer = Some(fence)
                .filter(|fence| !trimmed[3..].trim_start_matches(['`', '~']).contains(fence));
        } else if trimmed.starts_with("<!--") {
            closer = Some("-->").filter(|end| !trimmed.contains(end));
        } else {
            lines.push((index + 1, span));
        }
    }
    lines
}

fn is_rule(line: &str) -> bool {
    line.contains('|') && pattern!(r"^[> ]*\|?(?:\s*:?[-–—]+:?\s*(?:\||$))+$").is_match(line)
}

/// Where each cell's source stands in a row's line.
pub fn cell_spans(line: &str) -> Vec<Range<usize>> {
    let line = line.trim_end();
    let mut spans = Vec::new();
    let mut start = 0;
    // A page's title, pasted as a link's words, often has a bar: "[Tides | Sea Letters](…)".
    let mut links = pattern!(r"\[[^\[\]]*\]\([^\s|]*\)").find_iter(line).peekable();
    for (at, _) in line.match_indices('|').filter(|(at, _)| !line[..*at].ends_with('\\')) {
        while links.next_if(|link| link.end() <= at).is_some() {}
        if links.peek().is_some_and(|link| link.start() < at) {
            continue;
        }
        if start > 0 || !line[..at].trim().is_empty() {
            spans.push(start..at);
        }
        start = at + 1;
    }
    spans.extend((start < line.len()).then_some(start..line.len()));
    spans
}
