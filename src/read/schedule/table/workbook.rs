//! Workbooks: how far they may unpack, and the rows of Excel's.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, SheetVisible, Xlsx, XlsxError};

use super::ods;
use super::row::Row;
use super::sheet::{COLUMNS, put, too_many_cells};
use super::xlsx_looks::Looks;
use crate::limits;
use crate::read::schedule::cell::Cell;

/// The visible sheets' rows, each sheet under its name as a heading. `Err` holds the cause.
pub fn rows(bytes: &[u8]) -> Result<Vec<Row>, String> {
    let mut archive =
        zip::ZipArchive::new(Cursor::new(bytes)).map_err(|error| error.to_string())?;
    let mut room = limits::WORKBOOK_UNPACKED_BYTES;
    for index in 0..archive.len() {
        // The sizes that an archive states may be false.
        let entry = archive.by_index(index).map_err(|error| error.to_string())?;
        let size = io::copy(&mut entry.take(room + 1), &mut io::sink())
            .map_err(|error| error.to_string())?;
        room = room.checked_sub(size).ok_or(format!(
            "it unpacks to more than {} MiB",
            limits::WORKBOOK_UNPACKED_BYTES >> 20
        ))?;
    }
    if let Ok(content) = archive.by_name("content.xml") {
        return ods::rows(&io::read_to_string(content).map_err(|error| error.to_string())?);
    }
    xlsx_rows(bytes).map_err(|error| error.to_string())?.ok_or_else(too_many_cells)
}

fn xlsx_rows(bytes: &[u8]) -> Result<Option<Vec<Row>>, XlsxError> {
    let mut book = Xlsx::new(Cursor::new(bytes))?;
    let sheets = book.sheets_metadata().iter();
    let shown = sheets.filter(|sheet| {
        sheet.visible == SheetVisible::Visible && sheet.typ == calamine::SheetType::WorkSheet
    });
    let (mut rows, mut cells) = (Vec::new(), 0);
    for name in shown.map(|sheet| sheet.name.clone()).collect::<Vec<_>>() {
        let mut grid: BTreeMap<u32, Vec<Cell>> = BTreeMap::new();
        let looks = Looks::of_sheet(bytes, &name).unwrap_or_default();
        let mut reader = book.worksheet_cells_reader(&name)?;
        while let Some(cell) = reader.next_cell()? {
            let (line, column) = cell.get_position();
            if let Some(text) = text_of(cell.get_value())
                .filter(|_| (column as usize) < COLUMNS && !looks.is_hidden(column))
            {
                let mut cell = Cell::typed(&text);
                cell.is_struck |= looks.is_struck(line, column);
                cells += put(grid.entry(line).or_default(), column as usize, cell);
            }
            if cells > limits::WORKBOOK_CELLS {
                return Ok(None);
            }
        }
        drop(reader);
        for link in book.hyperlinks_by_sheet_name(&name)? {
            let (line, column) = link.range.start;
            let cell = grid.get_mut(&line).and_then(|row| row.get_mut(column as usize));
            if let Some((cell, target)) = cell.zip(link.target).filter(|_| !looks.is_hidden(column))
            {
                *cell = Cell { is_struck: cell.is_struck, ..Cell::linked(&cell.text(), &target) };
            }
        }
        // A cell merged downwards, such as one date for two papers, holds for each of its rows.
        for merged in book.merge_cells_by_sheet_name(&name)? {
            let (line, column) = merged.start;
            let Some(cell) = grid.get(&line).and_then(|row| row.get(column as usize)).cloned()
            else {
                continue;
            };
            for (_, row) in grid.range_mut(line..=merged.end.0.max(line)).take(100) {
                put(row, column as usize, cell.clone());
            }
        }
        rows.push(Row::heading(0, 0, &name));
        rows.extend(grid.into_iter().map(|(line, cells)| Row {
            line: line as usize + 1,
            cells,
            ..Row::default()
        }));
    }
    Ok(Some(rows))
}

fn text_of(value: &DataRef) -> Option<String> {
    Some(match value {
        DataRef::String(text) | DataRef::DateTimeIso(text) => text.clone(),
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => number.to_string(),
        DataRef::Bool(truth) => truth.to_string(),
        DataRef::DateTime(moment) if moment.as_f64() < 1.0 => {
            // Rounded, since 16:00 is stored as 0.66666.
            let minutes = (moment.as_f64() * 1440.0).round();
            format!("{:02}:{:02}", (minutes / 60.0).floor(), minutes % 60.0)
        }
        DataRef::DateTime(moment) if moment.as_f64() < 2_958_466.0 => {
            let (year, month, day, hour, minute, ..) = moment.to_ymd_hms_milli();
            format!("{year:04}-{month:02}-{day:02} {hour:02}:{minute:02}")
        }
        _ => return None,
    })
}
