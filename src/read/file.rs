//! Reads one file, whatever it holds.

use std::sync::Arc;

use super::detect::{self, Layout};
use super::document::Prose;
use super::input::{Input, Options, Skipped};
use super::old_site::samples;
use super::records::bibtex::{self, Macros};
use super::records::opening::{self, Opening};
use super::records::{arxiv, csl_yaml, endnote, json, nbib, pubmed_xml, ris, web_of_science};
use super::role::Role;
use super::schedule::draft::Draft;
use super::schedule::file::Found;
use super::schedule::select::doubts::Unread;
use super::schedule::syntax::parsed::{self, Syntax};
use super::schedule::syntax::strips;
use super::source::Source;
use super::{calendar, notebook, old_site, private_files, schedule, unread};
use crate::diagnostic::{Diagnostic, Kind, LineCounter, Place};
use crate::ident::is_notebook;
use crate::limits;
use crate::model::{Claims, Document, Format};
use crate::privacy::{files, hidden_html};
use crate::text::{extend_unique, extension};

/// All that one file says by itself.
#[derive(Default)]
pub struct Reading {
    pub claims: Claims,
    /// What it lends to other BibTeX files, and needs from them.
    pub bibtex: bibtex::Shared,
    pub roles: Vec<Role>,
    /// Its listings, which are yet to be judged.
    pub found: Found,
    /// A note on its bytes, which matters only if the file is used.
    pub doubt: Option<Diagnostic>,
    /// Why it could not be parsed, if it could not.
    pub failure: Option<Diagnostic>,
    /// The message about its merge conflict, if it has one.
    pub conflict: Option<Diagnostic>,
    /// The warning that its end is hidden, if it is.
    pub cut_off: Option<Diagnostic>,
    /// Its text, if it is Markdown.
    pub prose: Option<Prose>,
    /// Its document, for when nothing is taken out of it.
    pub whole: Option<Result<Arc<Document>, Diagnostic>>,
}

impl Reading {
    fn skipped(why: Skipped) -> Self {
        Self { roles: vec![Role::Skipped(why)], ..Self::default() }
    }
}

/// The records in a file, read with no help from others.
pub fn read_alone(input: &Input, options: &Options) -> Claims {
    read(input, options, &Macros::new()).claims
}

/// `macros` are the BibTeX macros that other files lend to this one.
pub fn read(input: &Input, options: &Options, macros: &Macros) -> Reading {
    let reading = read_any(input, options, macros);
    if input.skipped.is_none() && !input.is_named && options.was_excluded(&input.name) {
        return left_out_by_old_site(input, &reading);
    }
    reading
}

/// Nothing of such a file is published. If its `reading` has dates or papers, the group is told so.
fn left_out_by_old_site(input: &Input, reading: &Reading) -> Reading {
    let mut skipped = Reading::skipped(Skipped::OldSite);
    let drafts = reading.found.listings.iter().flat_map(|listing| &listing.drafts);
    let entries =
        drafts.filter(|draft| draft.date.typed.is_some()).count() + reading.claims.meetings.len();
    if entries > 0 {
        let unread = Unread { place: input.place(), days: Vec::new(), entries, is_likely: false };
        skipped.found.unread = Some(unread);
    }
    if entries > 0 || !reading.claims.records.is_empty() {
        skipped.claims.notes.push(input.place().says(
            "nothing is read of this file, because the old site's settings leave it out",
            "to use it, name the file in `schedules` or `sources` in site.toml",
        ));
    }
    skipped
}

fn read_any(input: &Input, options: &Options, macros: &Macros) -> Reading {
    let mut reading = Reading::default();
    let is_named = input.is_named || options.names(&input.name) || options.asks_for(&input.name);
    if let Some(why) = input.skipped {
        return Reading::skipped(why);
    }
    if !is_named && old_site::is_machinery(&input.name, options.has_old_generator) {
        return reading;
    }
    let source = Source::new(input);
    if private_files::is_marked(&source, options) {
        return Reading::skipped(Skipped::PrivateText);
    }
    let mut is_input = input.is_named || detect::is_named_like_input(&input.name);
    match detect::layout(&source, options) {
        Layout::Listings(syntax) => {
            is_input |= syntax == Syntax::Workbook;
            read_listings(&source, syntax, options, &mut reading);
        }
        Layout::Documents => {
            is_input |= read_documents(&source, options, macros, &mut reading);
            if reading.roles.is_empty() {
                read_listings(
                    &source,
                    detect::syntax_by_name(&source, options),
                    options,
                    &mut reading,
                );
            }
            withdraw_format_warning(&mut reading);
            // A theme's template or a backup of a page was never meant as a record.
            if !is_input && !matches!(extension(&input.name), "" | "txt" | "json" | "xml") {
                reading.claims.warnings.retain(|warning| warning.kind != Kind::SavedPage);
            }
        }
    }
    let records = &reading.claims.records;
    if options.has_old_generator && !is_named && samples::are_themes_records(&input.name, records) {
        return left_out_as_sample(input);
    }
    if is_notebook(&input.name) {
        read_notebook(&source, options, &mut reading);
    }
    if reading.roles.is_empty() && private_files::is_register(&source, options) {
        reading.roles.push(Role::Register);
    }
    let has_given_nothing = reading.roles.is_empty()
        && reading.found.listings.is_empty()
        && reading.found.own_entry.is_none();
    if has_given_nothing && reading.claims.warnings.is_empty() {
        if is_input && unread::is_unrelated_table(&source) {
            reading.roles.push(Role::OtherTable);
        } else if is_input || detect::is_markdown_name(&input.name) {
            reading.claims.warnings.push(unread::nothing_found(&source));
        }
    }
    if reading.roles.is_empty() {
        unread::library(&source, &mut reading.claims);
    }
    if is_input || !has_given_nothing {
        reading.doubt = source.control_characters().or_else(|| source.guessed_encoding());
        reading.conflict = source.merge_conflict();
        reading.cut_off = reading.prose.as_ref().and_then(|_| source.unclosed_block());
    }
    reading
}

fn left_out_as_sample(input: &Input) -> Reading {
    let mut reading = Reading::default();
    reading.claims.notes.push(input.place().says(
        "these papers are the samples of the old site's theme, and are not published",
        "if the group reads them, name the file in `sources` in site.toml",
    ));
    reading
}

/// A notebook is read as the Markdown file that it could be. Only its prose is kept, for a session's notes.
fn read_notebook(source: &Source, options: &Options, reading: &mut Reading) {
    let markdown = notebook::as_markdown(&source.text, options.hides_code);
    let Some(markdown) = markdown.filter(|text| text.len() <= limits::PLAIN_TEXT_BYTES) else {
        return;
    };
    let input = Input::new(source.name(), Arc::new(markdown.into_bytes()), false);
    let source = Source::new(&input);
    if !private_files::is_marked(&source, options) {
        let mut as_page = Reading::default();
        read_listings(&source, Syntax::Markdown, options, &mut as_page);
        if as_page.roles == [Role::Markdown]
            && let Some(whole @ Ok(_)) = as_page.whole
        {
            (reading.prose, reading.whole) = (as_page.prose, Some(whole));
        }
    }
}

/// A schedule's papers can look like records in an unknown format. Presenters show that they are not.
fn withdraw_format_warning(reading: &mut Reading) {
    let mut drafts = reading.found.listings.iter().flat_map(|listing| &listing.drafts);
    if drafts.any(Draft::has_presenter) {
        reading.claims.warnings.retain(|warning| warning.kind != Kind::UnknownFormat);
    }
}

/// Reads what may be schedules or reading lists, and the prose around them.
fn read_listings(source: &Source, syntax: Syntax, options: &Options, reading: &mut Reading) {
    if syntax == Syntax::Markdown {
        reading.roles.push(Role::Markdown);
    } else if syntax == Syntax::Yaml {
        for record in csl_yaml::read(&source.text, &source.place()) {
            reading.claims.add(record);
            reading.roles = vec![Role::Records(Format::Csl)];
        }
        if !reading.roles.is_empty() {
            return;
        }
    }
    if syntax == Syntax::Unread
        && let Some(limit) = detect::limit_passed(source, options)
    {
        let cause =
            format!("no schedule is looked for in this file, which is over {} KiB", limit >> 10);
        let remedy = "split it if it holds one, or else add it to `exclude` in site.toml";
        reading.claims.notes.push(source.place().says(cause, remedy));
    }
    let is_readme = source.name().eq_ignore_ascii_case("README.md") && !source.input.is_named;
    let came_with_theme =
        is_readme && options.has_old_generator && old_site::is_theme_readme(&source.text);
    let warnings = &mut reading.claims.warnings;
    let page = match parsed::parse(source, syntax, options, warnings) {
        Ok(page) => page,
        Err(warning) => {
            reading.roles.push(Role::Unreadable);
            reading.failure = Some(warning.clone());
            warnings.push(warning);
            return;
        }
    };
    let hidden = match syntax {
        Syntax::Markdown => &hidden_html::spans(&source.text),
        _ => &page.hidden,
    };
    reading.claims.notes.extend(source.hidden_dates(hidden));
    let is_named = source.input.is_named || options.names_itself(source.name());
    if syntax == Syntax::Workbook && !is_named && private_files::rows_open_as_private(&page.rows) {
        *reading = Reading::skipped(Skipped::PrivateText);
        return;
    }
    let is_register = match syntax {
        Syntax::Markdown => {
            !is_named
                && private_files::is_register_page(source, page.front.get("title"), page.body_start)
        }
        Syntax::Workbook => private_files::rows_have_private_column(&page.rows, options),
        _ => false,
    };
    if is_register {
        reading.roles = vec![Role::Register];
    } else if came_with_theme {
        let cause = "this README seems to be a theme's, and is not published";
        reading
            .claims
            .notes
            .push(source.place().says(cause, "write what the home page should say into index.md"));
    } else if syntax == Syntax::Markdown {
        reading.prose = Some(Prose::read(
            source.place(),
            &page.visible,
            &page.front,
            page.body_start,
            options,
            warnings,
        ));
    }
    if let Some(first) = reading.prose.as_ref().and_then(|prose| prose.manual.first()) {
        let place = source.place().within(&source.text, first.start);
        let cause = "the README's instructions for developers are left off the home page";
        reading.claims.notes.push(place.says(cause, "to show it, write it into content/index.md"));
    }
    let strips = if options.has_corrections && !is_register {
        strips::of(&page, &source.text, options)
    } else {
        Vec::new()
    };
    reading.found = schedule::file::read(page, strips.into(), options, &mut reading.claims);
    let has_private = reading.found.listings.iter().any(|listing| listing.has_private);
    if has_private && reading.roles.is_empty() {
        reading.roles.push(Role::Register);
    }
    if reading.found.has_library {
        reading.roles.push(Role::Library);
    }
    if let Some(prose) = &reading.prose
        && reading.found.listings.iter().all(|listing| listing.consumed.is_empty())
    {
        reading.whole = Some(prose.without(&reading.found.withheld).map(Arc::new));
    }
}

/// Reads records and calendars that follow one another. Returns whether any looked like input.
fn read_documents(
    source: &Source,
    options: &Options,
    macros: &Macros,
    reading: &mut Reading,
) -> bool {
    let Reading { claims, roles, .. } = reading;
    let (input, text) = (source.input, &*source.text);
    let mut lines = LineCounter::new(text.as_bytes(), input.place().at_line(1));
    let mut bibtex = bibtex::Reader::new(macros);
    let mut json = json::Reader::new(input.is_named || detect::is_named_like_input(&input.name));
    let mut is_input = false;
    let mut at = 0;
    while let Some((start, opening)) = opening::next(text, at) {
        claims.warnings.extend(unread::stray(&text[at..start], &lines.place(at)));
        let (rest, place) = (&text[start..], lines.place(start));
        let records_before = claims.records.len();
        let warnings_before = claims.warnings.len();
        let length = match opening {
            Opening::Bibtex => bibtex.entry(rest, place, claims),
            Opening::Json => json.value(rest, &place, claims),
            Opening::Ris => ris::read(rest, place, claims),
            Opening::Nbib => nbib::read(rest, place, claims),
            Opening::PubmedXml => pubmed_xml::read(rest, &place, claims),
            Opening::EndNote => endnote::read_tagged(rest, place, claims),
            Opening::EndNoteXml => endnote::read_xml(rest, &place, claims),
            Opening::WebOfScience => web_of_science::read(rest, place, claims),
            Opening::Atom => arxiv::read(rest, &place, claims),
            Opening::Calendar => {
                extend_unique(roles, [Role::Calendar]);
                read_calendar(source, start, &place, options, claims)
            }
        };
        is_input |= !matches!(opening, Opening::Json | Opening::Atom);
        let has_given_nothing =
            claims.records.len() == records_before && claims.warnings.len() == warnings_before;
        if opening == Opening::Json && !json.is_recovering() && has_given_nothing {
            claims.warnings.extend(unread::stray(&rest[..length], &lines.place(start)));
        }
        let new_records = &claims.records[records_before..];
        extend_unique(roles, new_records.iter().map(|record| Role::Records(record.format)));
        at = text.ceil_char_boundary(start + length.max(1));
    }
    claims.warnings.extend(unread::stray(&text[at..], &lines.place(at)));
    if !bibtex.is_empty() {
        extend_unique(roles, [Role::Records(Format::Bibtex)]);
    }
    reading.bibtex = bibtex.finish(&mut reading.claims);
    is_input
}

/// Reads the calendar at `start`, unless `site.toml` names other schedules. Returns its length.
fn read_calendar(
    source: &Source,
    start: usize,
    place: &Place,
    options: &Options,
    claims: &mut Claims,
) -> usize {
    let length = calendar::syntax::length(&source.text[start..]);
    let is_named = source.input.is_named || options.names_itself(source.name());
    if !is_named && files::names_private_calendar(source.name()) {
        let cause =
            "this calendar is not read: by its name, it lists leave or other private matters";
        claims
            .notes
            .push(place.says(cause, "if it has meetings, name it in `schedules` in site.toml"));
    } else if options.schedules.is_some() && !options.names(source.name()) {
        let cause = "this calendar is not read: `schedules` does not name it";
        let remedy = "add it to `schedules` in site.toml, or to `exclude`";
        if !options.converted.iter().any(|path| path.covers(source.name())) {
            claims.notes.push(place.says(cause, remedy));
        }
    } else {
        calendar::read(&source.saved_lines(start..start + length), place, options, claims);
    }
    length
}
