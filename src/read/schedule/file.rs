//! Finds and interprets all the listings of one file.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::coverage::Coverage;
use super::cut::{SHAPES, pages, tables, taught};
use super::draft::Understood;
use super::grid::mapping::Mapping;
use super::grid::roles;
use super::listing::{Entry, Listing, Purpose, Span, Strip};
use super::meanings::words;
use super::select::doubts::Unread;
use super::select::folders::OwnEntry;
use super::syntax::cell::Cell;
use super::syntax::parsed::{Parsed, Syntax};
use super::syntax::table::header::Holds;
use super::syntax::table::library;
use super::syntax::table::ragged::Ragged;
use super::syntax::table::row::{Row, RowKind};
use super::syntax::table::sections::{self, Section};
use super::values::interpret::{self, Context};
use super::values::{hiding, list_table, private_words};
use super::when::{date_forms, date_order, years};
use crate::diagnostic::Place;
use crate::ident::{ArxivId, Doi};
use crate::model::{Claims, Withheld};
use crate::phrase::dates;
use crate::privacy::Secret;
use crate::read::input::{Options, is_home_page};
use crate::text::vocabulary;

/// The remedy for a table whose headers are not known.
pub const NAME_THE_COLUMNS: &str = "give it a header row such as Date, Presenter, Paper, or map its headers under \
    [columns] in site.toml; if it is not a schedule, add it to `exclude`";

/// What one file holds.
#[derive(Default)]
pub struct Found {
    pub listings: Vec<Understood>,
    /// The entry that the whole file is, if it is one. Its folder decides how to read it.
    pub own_entry: Option<OwnEntry>,
    pub year_in_prose: Option<i16>,
    pub unread: Option<Unread>,
    /// Empty unless there are corrections.
    pub strips: Arc<[Strip]>,
    /// The lines that have a date and are part of no entry.
    pub stray_lines: Vec<usize>,
    /// What leaves the page whatever becomes of the listings: hidden items, and tables of records or readings.
    pub withheld: Vec<Span>,
    /// Whether one of its tables holds records, as a reference manager exports them.
    pub has_library: bool,
}

/// Tables are read first, and then each other shape is looked for in the lines that remain.
pub fn read(
    mut page: Parsed,
    strips: Arc<[Strip]>,
    options: &Options,
    claims: &mut Claims,
) -> Found {
    date_forms::spell_out_in_rows(&mut page.rows);
    date_forms::spell_out_in_lines(&mut page.lines);
    let context = Context { strips: strips.clone(), ..context_of(&page, options) };
    let mut found = Found { year_in_prose: context.year_in_prose, strips, ..Found::default() };
    let mut read_tables: FxHashSet<Span> = FxHashSet::default();
    for section in sections::find_any(&page.rows, options) {
        let spans = tables_of(&section, &page.tables);
        read_tables.extend(spans.iter().cloned());
        for row in section.rows.iter().filter(|row| row.is_withheld(options)) {
            let place = context.file.at_line(row.line);
            claims.withheld.push(Withheld { place, what: Secret::HiddenRow });
        }
        if page.syntax == Syntax::Markdown && list_table::is_list(&section, page.name) {
            found.withheld.extend(spans);
            found.listings.extend(list_table::read(section, &context, options, &mut claims.notes));
        } else if let Some(mut listing) = tables::listing(&section, options) {
            private_words::take_out(&mut listing, options);
            let mapping = mapping_of(std::slice::from_ref(&listing), options);
            let mut table = interpret::listing(
                Listing { consumed: spans, ..listing },
                Some(&mapping),
                &context,
                options,
            );
            table.has_known_headers = section.header.holds != Holds::Dates;
            warn_of_ragged_rows(&section, page.syntax, &mut table);
            claims.notes.extend(list_table::note_on_dates(&section, &context.file));
            found.listings.push(table);
        } else {
            found.has_library = true;
            found.withheld.extend(spans);
            add_records(&section, &context.file, options, claims);
        }
    }
    let mut turned = Vec::new();
    for table in page.tables.iter().filter(|table| !read_tables.contains(table)) {
        let rows = rows_in(table, &page.rows);
        if let Some(lines) = tables::as_labelled_lines(rows, table, options) {
            turned.push((table.clone(), lines));
        } else if page.syntax == Syntax::Markdown && looks_like_schedule(rows) {
            let cause = "this table has dates and papers, but its headers are not known";
            claims.warn(&context.file.at_line(rows[0].line), cause, NAME_THE_COLUMNS);
        }
    }
    read_tables.extend(found.withheld.iter().cloned());
    let in_read_tables = Coverage::new(read_tables);
    page.lines.retain(|line| !in_read_tables.contains(line.span.start));
    let in_turned_tables = Coverage::new(turned.iter().map(|(table, _)| table.clone()));
    page.lines.retain(|line| !in_turned_tables.contains(line.span.start));
    page.lines.extend(turned.into_iter().flat_map(|(_, lines)| lines));
    page.lines.sort_by_key(|line| line.span.start);
    add_other_shapes(&page, &context, options, &mut found, claims);
    add_taught_entries(&context, options, &mut found);
    let strays = stray_dates(&page, &found);
    found.unread = unread_dates(&page, &found, &strays);
    if found.own_entry.is_none() {
        found.stray_lines = strays.into_iter().map(|(line, _)| line).collect();
    }
    found
}

/// The dates of a page that no listing has, each with its line.
fn stray_dates(page: &Parsed, found: &Found) -> Vec<(usize, String)> {
    let schedules = found.listings.iter().filter(|listing| listing.purpose == Purpose::Schedule);
    let mut spans = Vec::new();
    for listing in schedules {
        spans.extend(listing.drafts.iter().map(|draft| draft.span.clone()));
        // An entry that is withheld was read too.
        spans.extend_from_slice(&listing.consumed);
    }
    let entries = Coverage::new(spans);
    let mut strays = pages::stray_dates(&page.lines, &entries);
    for listing in found.listings.iter().filter(|listing| listing.is_taught) {
        let lines: BTreeSet<usize> =
            listing.drafts.iter().map(|draft| draft.place().line).collect();
        strays.retain(|(line, _)| !lines.contains(line));
    }
    strays
}

/// Those `strays`, where they could be meetings.
fn unread_dates(page: &Parsed, found: &Found, strays: &[(usize, String)]) -> Option<Unread> {
    let texts: Vec<String> = strays.iter().map(|(_, text)| text.clone()).collect();
    let is_of_group =
        words::is_of_group(&vocabulary::folded(&format!("{} {}", page.name, page.title)));
    let are_in_step = date_order::are_in_step(&texts);
    if found.own_entry.is_some() || !(are_in_step || is_of_group || is_home_page(page.name)) {
        return None;
    }
    let line = strays.first()?.0;
    let days = texts.iter().filter_map(|text| dates::find(text)?.complete()).collect();
    let is_likely = are_in_step && is_of_group;
    Some(Unread {
        place: Place::file(page.name).at_line(line),
        days,
        entries: strays.len(),
        is_likely,
    })
}

/// Reads a table of records, one a row.
fn add_records(section: &Section, file: &Place, options: &Options, claims: &mut Claims) {
    for row in section.rows.iter().filter(|row| !row.is_withheld(options)) {
        if library::is_hidden(section.header_row, row) {
            claims.withheld.push(Withheld { place: file.at_line(row.line), what: Secret::Entry });
            continue;
        }
        match library::record(file, section.header_row, row) {
            Some(record) => claims.add(record),
            None => claims.notes.push(file.at_line(row.line).says(
                "this row is a note, an attachment or something else that is not a paper, and is not published",
                "if it is a paper, give it a title, and an item type such as journalArticle",
            )),
        }
    }
}

/// Adds the listings that are no tables.
fn add_other_shapes(
    page: &Parsed,
    context: &Context,
    options: &Options,
    found: &mut Found,
    claims: &mut Claims,
) {
    for extract in SHAPES {
        let mut listings = extract(page, options);
        for listing in &mut listings {
            private_words::take_out(listing, options);
            if listing.purpose == Purpose::Readings {
                for item in hiding::take_marked_items(listing) {
                    let place = context.file.at_line(item.line);
                    claims.withheld.push(Withheld { place, what: Secret::Entry });
                    found.withheld.push(item.span);
                }
            }
        }
        if listings.first().is_some_and(|listing| listing.shape.is_file_each()) {
            found.own_entry =
                listings.into_iter().next().map(|own| OwnEntry::new(own, context.clone(), options));
            continue;
        }
        let mapping = mapping_of(&listings, options);
        for listing in listings {
            found.listings.push(interpret::listing(listing, Some(&mapping), context, options));
        }
    }
}

/// Adds the entries that only a correction shows, at the lines where no other starts.
fn add_taught_entries(context: &Context, options: &Options, found: &mut Found) {
    if options.lessons.date_rules.is_empty() {
        return;
    }
    let drafts = found.listings.iter().flat_map(|listing| &listing.drafts);
    let lines: BTreeSet<usize> =
        drafts.filter(|draft| draft.date.typed.is_some()).map(|draft| draft.place().line).collect();
    let mut listing = taught::listing(&context.strips, &options.lessons.date_rules);
    listing.entries.retain(|entry| !lines.contains(&entry.line));
    if !listing.entries.is_empty() {
        private_words::take_out(&mut listing, options);
        let understood = interpret::listing(listing, Some(&Arc::default()), context, options);
        found.listings.push(Understood { is_named: true, is_taught: true, ..understood });
    }
}

/// The roles in listings that are written alike.
fn mapping_of(listings: &[Listing], options: &Options) -> Arc<Mapping> {
    let schedules = listings.iter().filter(|listing| listing.purpose == Purpose::Schedule);
    let entries: Vec<&Entry> = schedules.flat_map(|listing| &listing.entries).collect();
    roles::choose(&entries, options)
}

/// A bar or a comma too many or too few moves a row's values under the wrong headers.
fn warn_of_ragged_rows(section: &Section, syntax: Syntax, table: &mut Understood) {
    let ragged = Ragged::new(section);
    for row in &section.rows {
        let is_long = row.typed_cells > section.header_row.typed_cells;
        let loss = if !ragged.doubtful_columns(row).is_empty() {
            "cells that may belong to a private column are left out"
        } else if ragged.has_surplus(row) && syntax != Syntax::Html {
            "its last cells are not read"
        } else {
            continue;
        };
        let (fault, remedy) = if is_long || row.typed_cells == section.header_row.typed_cells {
            (
                if is_long {
                    "has more cells than its header"
                } else {
                    "seems to have a cell split in two"
                },
                "write a bar inside a cell as \\|, put a cell that has commas in quotes, or add the missing header",
            )
        } else {
            (
                "has fewer cells than its header",
                "give it a cell for each column, even if that is empty",
            )
        };
        if let Ok(at) = table.drafts.binary_search_by_key(&row.line, |draft| draft.place().line) {
            let cause = format!("this row {fault}, so {loss}");
            let warning = table.drafts[at].place().says(cause, remedy);
            table.drafts[at].warnings.push(warning);
        }
    }
}

/// One table's rows as the interpreter sees them, one draft a row. For `add` and `plan`.
pub fn table(section: &Section, page: &Parsed, options: &Options) -> Option<Understood> {
    let context = Context { keeps_hidden: true, ..context_of(page, options) };
    Some(interpret::listing(tables::listing(section, options)?, None, &context, options))
}

fn context_of(page: &Parsed, options: &Options) -> Context {
    let mut outline = Vec::new();
    if options.sources_of(page.name).any(|source| source.under.is_some()) {
        for line in &page.lines {
            outline.extend(line.level().map(|level| (line.number, level, line.cell.text())));
        }
    }
    Context {
        file: Place::file(page.name),
        title: page.title.clone(),
        year_in_prose: years::in_prose(&page.title, &page.lines)
            .or_else(|| years::of_short_pair(page.name)),
        front_matter: page.front.term(),
        is_generated: page.is_generated,
        keeps_hidden: false,
        outline,
        strips: Arc::default(),
    }
}

/// The tables of a page that a section's rows stand in. `tables` are in order, and do not overlap.
fn tables_of(section: &Section, tables: &[Span]) -> Vec<Span> {
    let mut rows = vec![section.header_row];
    rows.extend(section.rows.first());
    rows.extend(section.rows.iter().filter(|row| row.kind == RowKind::Resumed));
    let mut found = BTreeSet::new();
    for row in rows {
        let at = tables.partition_point(|table| table.end <= row.span.start);
        if tables.get(at).is_some_and(|table| table.contains(&row.span.start)) {
            found.insert(at);
        }
    }
    found.into_iter().map(|at| tables[at].clone()).collect()
}

fn rows_in<'a>(table: &Span, rows: &'a [Row]) -> &'a [Row] {
    let start = rows.partition_point(|row| row.span.start < table.start);
    let end = rows.partition_point(|row| row.span.start < table.end);
    &rows[start..end]
}

/// Whether at least half of the rows, and at least one, look like sessions.
fn looks_like_schedule(rows: &[Row]) -> bool {
    let sessions = rows.iter().filter(|row| looks_like_session(row)).count();
    sessions > 0 && 2 * sessions >= rows.len()
}

fn looks_like_session(row: &Row) -> bool {
    let has_date = row.cells.iter().take(2).any(|cell| dates::find(&cell.text()).is_some());
    has_date && row.cells.iter().any(has_identifier)
}

fn has_identifier(cell: &Cell) -> bool {
    let text = cell.with_addresses();
    ArxivId::find(&text).is_some() || Doi::find(&text).is_some()
}
