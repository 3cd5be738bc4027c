//! A file as a flat run of short texts, whatever its syntax. Corrections look at these where the
//! words that they name are in no value of an entry.

use super::cell::Cell;
use super::parsed::{Parsed, Syntax};
use super::table::row::RowKind;
use crate::read::input::Options;
use crate::read::schedule::listing::{Line, LineKind, Strip};
use crate::read::schedule::meanings::labels;
use crate::read::schedule::values::labelled_lines::{self, Standing};
use crate::text::{pattern, stem};

/// A file with more lines is data.
const MOST: usize = 20_000;

/// The file's name, and then its lines and rows in order. `text` is the whole file. What stands
/// under a private label is left out.
pub fn of(page: &Parsed, text: &str, options: &Options) -> Vec<Strip> {
    let stem = stem(page.name);
    let mut strips =
        vec![Strip { line: 0, offset: 0, kind: "name".to_owned(), cell: Cell::plain(stem) }];
    match page.syntax {
        Syntax::Unread => {}
        Syntax::PlainText => strips.extend(as_typed(&page.visible, 1, 0, options)),
        Syntax::Yaml | Syntax::Toml | Syntax::Script => {
            strips.extend(as_typed(text, 1, 0, options))
        }
        _ => {
            strips.extend(as_typed(&text[..page.body_start], 1, 0, options));
            strips.extend(of_lines(&page.lines, options));
            strips.extend(of_rows(page, options));
        }
    }
    strips.retain(|strip| strip.cell.lines().contains(char::is_alphanumeric));
    strips.sort_by_key(|strip| (strip.line, strip.offset));
    strips.truncate(MOST);
    strips
}

/// The lines of a text that starts at this line and this offset, but for comments. A wide gap parts
/// columns, as a bar does.
fn as_typed(text: &str, line: usize, mut offset: usize, options: &Options) -> Vec<Strip> {
    let mut strips = Vec::new();
    for (line, typed) in (line..).zip(text.split_inclusive('\n').take(MOST)) {
        let cell = Cell::plain(&pattern!(r"\t\s*| {2,}").replace_all(typed.trim(), " | "));
        let label = labelled_lines::cut_label(&cell, false, options).map(|(label, _)| label);
        if !["%", "//", "# ", ";;"].iter().any(|mark| typed.trim_start().starts_with(mark))
            && !label.is_some_and(|label| labels::is_private(&label, options))
        {
            strips.push(Strip { line, offset, kind: "typed".to_owned(), cell });
        }
        offset += typed.len();
    }
    strips
}

fn of_lines(lines: &[Line], options: &Options) -> Vec<Strip> {
    let mut is_private = vec![false; lines.len()];
    for piece in labelled_lines::read(lines, options) {
        is_private[piece.index] |= piece.standing == Standing::Withheld;
    }
    let mut strips = Vec::new();
    for (line, _) in lines.iter().zip(is_private).filter(|(_, is_private)| !is_private) {
        if line.kind != LineKind::Opaque {
            let kind = format!("{:?} {}", line.kind, line.element);
            strips.push(Strip {
                line: line.number,
                offset: line.span.start,
                kind,
                cell: line.cell.clone(),
            });
        } else if !line.markdown.contains('|') {
            strips.extend(as_typed(&line.markdown, line.number, line.span.start, options));
        }
    }
    strips
}

/// Each row is one text, with a bar after each cell.
fn of_rows(page: &Parsed, options: &Options) -> Vec<Strip> {
    let mut strips = Vec::new();
    let mut is_private: Vec<bool> = Vec::new();
    for row in page.rows.iter().take(MOST).filter(|row| row.kind != RowKind::Heading) {
        let is_header = row.kind == RowKind::First || is_private.len() < 2;
        if is_header {
            is_private =
                row.cells.iter().map(|cell| labels::is_private(&cell.text(), options)).collect();
        }
        // In a row that does not fit its header, any cell may be the private one.
        if is_private.contains(&true) && row.cells.len() > is_private.len() {
            continue;
        }
        let mut joined = Cell::default();
        for (at, cell) in row.cells.iter().enumerate() {
            if is_private.get(at) != Some(&true) {
                joined.append(&cell.split_lines().swap_remove(0));
            }
            joined.append(&Cell::plain("|"));
        }
        let kind = if row.kind == RowKind::First { "header" } else { "row" };
        strips.push(Strip {
            line: row.line,
            offset: row.span.start,
            kind: kind.to_owned(),
            cell: joined,
        });
    }
    strips
}
