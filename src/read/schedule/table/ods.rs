//! OpenDocument spreadsheets. calamine reads them too, but drops their links.

use roxmltree::Node;

use super::row::Row;
use super::sheet::{self, COLUMNS};
use crate::limits;
use crate::read::schedule::cell::{Cell, Part};
use crate::read::xml::{self, attribute, children};
use crate::text::pattern;

pub fn rows(content: &str) -> Result<Vec<Row>, String> {
    let document = xml::parse(content).map_err(|(_, cause)| cause)?;
    let named = |node: &Node, name: &str| node.tag_name().name() == name;
    let styles_with = |property: &str, is_on: fn(&str) -> bool| {
        let has_it = |style: &Node| {
            style.children().any(|child| attribute(child, property).is_some_and(is_on))
        };
        let styles = document.descendants().filter(|node| named(node, "style")).filter(has_it);
        styles.map(|style| attribute(style, "name")).collect::<Vec<_>>()
    };
    let hidden = styles_with("display", |value| value == "false");
    let struck = styles_with("text-line-through-style", |value| value != "none");
    let sheets = document.descendants().filter(|node| named(node, "table"));
    let (mut rows, mut cell_count) = (Vec::new(), 0_usize);
    for sheet in sheets.filter(|sheet| !hidden.contains(&attribute(*sheet, "style-name"))) {
        rows.push(Row::heading(0, 0, attribute(sheet, "name").unwrap_or_default()));
        let columns = sheet.descendants().filter(|node| named(node, "table-column"));
        let repeated = |column| {
            std::iter::repeat_n(
                attribute(column, "visibility") == Some("collapse"),
                count(column, "number-columns-repeated"),
            )
        };
        let is_collapsed: Vec<bool> = columns.flat_map(repeated).take(COLUMNS).collect();
        let mut line = 1_usize;
        // For each column, a cell merged downwards and the last line it covers.
        let mut merged: Vec<Option<(Cell, usize)>> = vec![None; COLUMNS];
        for row in sheet.descendants().filter(|node| named(node, "table-row")) {
            let mut cells = cells(row, line, &mut merged, &struck);
            cells
                .iter_mut()
                .zip(&is_collapsed)
                .filter(|(_, is_collapsed)| **is_collapsed)
                .for_each(|(cell, _)| *cell = Cell::default());
            let repeats = count(row, "number-rows-repeated");
            cell_count = cell_count.saturating_add(cells.len().saturating_mul(repeats));
            if cell_count > limits::WORKBOOK_CELLS {
                return Err(sheet::too_many_cells());
            }
            if !cells.is_empty() {
                rows.extend((0..repeats).map(|repeat| Row {
                    line: line + repeat,
                    cells: cells.clone(),
                    ..Row::default()
                }));
            }
            line += repeats;
        }
    }
    Ok(rows)
}

fn count(node: Node, name: &str) -> usize {
    attribute(node, name)
        .and_then(|count| count.parse::<u32>().ok())
        .map_or(1, |count| count as usize)
}

fn cells(
    row: Node,
    line: usize,
    merged: &mut [Option<(Cell, usize)>],
    struck: &[Option<&str>],
) -> Vec<Cell> {
    let mut cells = Vec::new();
    let mut column = 0;
    for node in row.children().filter(|node| node.tag_name().name().ends_with("table-cell")) {
        let mut own = cell(node);
        own.is_struck |= struck.contains(&attribute(node, "style-name"));
        let end = COLUMNS.min(column + count(node, "number-columns-repeated"));
        for (at, above) in merged.iter_mut().enumerate().take(end).skip(column) {
            if above.as_ref().is_none_or(|(_, last)| *last < line) {
                *above = (!own.is_empty())
                    .then(|| (own.clone(), line + count(node, "number-rows-spanned") - 1));
            }
            if let Some((cell, _)) = above {
                sheet::put(&mut cells, at, cell.clone());
            }
        }
        column = end;
    }
    cells
}

fn cell(node: Node) -> Cell {
    let time = attribute(node, "time-value")
        .and_then(|time| pattern!(r"^PT([0-9]+)H([0-9]+)M").captures(time));
    let time = time.map(|time| format!("{:0>2}:{:0>2}", &time[1], &time[2]));
    if let Some(moment) = attribute(node, "date-value").or(time.as_deref()) {
        return Cell::plain(moment);
    }
    let mut parts = Vec::new();
    for piece in children(node, "p").flat_map(|paragraph| paragraph.descendants()) {
        let link = piece.ancestors().find_map(|node| attribute(node, "href")).map(str::to_owned);
        let text = match piece.tag_name().name() {
            "" => piece.text().unwrap_or_default(),
            "p" | "line-break" => "\n",
            "s" | "tab" => " ",
            _ => continue,
        };
        parts.push((Part { text: text.to_owned(), link }, false));
    }
    let cell = Cell::from_parts(parts);
    if cell.parts.iter().all(|part| part.link.is_none()) {
        Cell::typed(cell.lines().trim())
    } else {
        cell
    }
}
