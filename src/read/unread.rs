//! Explains text that looks like input and gave nothing, so that nothing is lost in silence.

use std::io::Cursor;

use regex::Regex;

use super::detect;
use super::records::json::FETCH_AGAIN;
use super::schedule::file::NAME_THE_COLUMNS;
use super::source::{self, Source};
use crate::diagnostic::{Diagnostic, Kind, Place};
use crate::model::Claims;
use crate::text::{extension, fold, has_any_case, is_among, listed, pattern};

/// How much of a text is searched for signs of its format.
const SEARCHED_BYTES: usize = 1 << 16;
/// How much of a table is searched for signs of papers.
const TABLE_TOP_BYTES: usize = 1 << 12;

/// Text outside any record: a whole file, or what stands between two records. Prose gives `None`.
pub fn stray(text: &str, place: &Place) -> Option<Diagnostic> {
    if text.trim_ascii().is_empty() {
        return None;
    }
    let text = &text[..text.floor_char_boundary(SEARCHED_BYTES)];
    for symptom in symptoms() {
        if let Some(found) = symptom.sign.find(text) {
            let message = place.within(text, found.start()).says(symptom.cause, symptom.remedy);
            return Some(Diagnostic { kind: symptom.kind, ..message });
        }
    }
    None
}

/// What gives away one kind of unread input, and what to tell the user of it.
struct Symptom {
    sign: &'static Regex,
    cause: &'static str,
    remedy: &'static str,
    kind: Kind,
}

/// In the order in which they are tried.
fn symptoms() -> [Symptom; 5] {
    [
        Symptom {
            sign: pattern!(r"(?im)^[ \t]*<(?:!doctype html|html)\b"),
            cause: "this is a saved HTML page, not a record, calendar or table",
            remedy: "the download gave a login or error page; export the file again, or use `paperclub add`",
            kind: Kind::SavedPage,
        },
        Symptom {
            sign: pattern!(r"(?m)^(?:Resource not found|Rate exceeded)\.?$"),
            cause: "this is a saved API error",
            remedy: FETCH_AGAIN,
            kind: Kind::Other,
        },
        Symptom {
            sign: pattern!(
                r#"(?im)^[ \t]*(?:title|author|year|journal)[ \t]*=[ \t]*(?:\{|".*",$|[0-9]{4},$)"#
            ),
            cause: "this BibTeX field is outside any entry, and is not read",
            remedy: "look above it for a } too many or a missing @; to leave lines out, start them with %",
            kind: Kind::Other,
        },
        Symptom {
            sign: pattern!(r"(?m)^(?:TI|T1|AU)  - "),
            cause: "this RIS line is outside any record, and is not read",
            remedy: "start each record with a TY line",
            kind: Kind::Other,
        },
        Symptom {
            sign: pattern!(
                r#"(?s)^\s*[\[{].*?(?:"(?i:doi|itemType|issued)"\s*:|"title"\s*:.{0,400}"authors"\s*:\s*\[.{0,400}"year")"#
            ),
            cause: "this JSON looks like records, but is in no format that is read",
            remedy: "export it as CSL-JSON, or add the file to `exclude` in site.toml",
            kind: Kind::UnknownFormat,
        },
    ]
}

/// Tells of a bibliography in a format that is not read. Outside `content/` that is only a note,
/// since a lab's own publications are often kept so.
pub fn library(source: &Source, claims: &mut Claims) {
    let Some(format) = library_format(source) else { return };
    let message = source.place().says(
        format!("this bibliography is in a format that is not read ({format})"),
        "export it as BibTeX, RIS or CSL-JSON, or add it to `exclude` in site.toml",
    );
    if source.input.is_named || source.name().starts_with("content/") || format != "YAML" {
        claims.warnings = vec![message];
    } else {
        claims.notes.push(message);
    }
}

/// The name of a bibliography's format, if it is one of those that are not read.
fn library_format(source: &Source) -> Option<&'static str> {
    let text = &source.text[..source.text.floor_char_boundary(SEARCHED_BYTES)];
    if is_among(extension(source.name()), "yml yaml") {
        return is_yaml_library(text).then_some("YAML");
    }
    if !text.trim_start().starts_with('<') {
        return None;
    }
    if text.contains("<rdf:RDF") && has_any_case(text, &["zotero", "/biblio", "/bibo/"]) {
        return Some("RDF");
    }
    // The outer elements of MODS, Word's sources, TEI, DBLP and MARCXML.
    let outer =
        pattern!(r"<(?:modsCollection|mods|b:Sources|listBibl|dblp|collection [^>]*MARC)\b");
    outer.is_match(text).then_some("XML")
}

/// Whether YAML has the keys of papers, and not those of talks.
fn is_yaml_library(text: &str) -> bool {
    pattern!(r"(?m)^[ -]+title:").is_match(text)
        && pattern!(r"(?m)^[ -]+authors?:").is_match(text)
        && has_key_of_publication(text)
        && !pattern!(r"(?mi)^[ -]+(?:speaker|presenter)s?:").is_match(text)
}

/// "  journal: Tides", "- type: article"
fn has_key_of_publication(yaml: &str) -> bool {
    pattern!(
        r"(?mi)^[ -]+(?:doi|issued|journal|publisher|container-title|serial-number|type: *(?:article|book|paper)\S*)(?::|$)"
    ).is_match(yaml)
}

/// Whether a table that gave nothing has no sign of being meant for the site.
pub fn is_unrelated_table(source: &Source) -> bool {
    let named_so = listed!("table.names");
    let text = &source.text[..source.text.floor_char_boundary(TABLE_TOP_BYTES)];
    let name = source.name();
    let file_name = name.rsplit('/').next().unwrap_or(name);
    let is_directly_in_content = name.starts_with("content/") && name.matches('/').count() == 1;
    let is_meant = source.input.is_named
        || named_so.is_inside(&fold::words(file_name))
        || is_directly_in_content
        || pattern!(r"(?i)arxiv|doi\.org|\b10\.[0-9]{4}/|<html").is_match(text);
    is_among(extension(name), "csv tsv xlsx ods") && !is_meant
}

/// For a file that was named, or is named like input, and gave neither data nor a warning.
pub fn nothing_found(source: &Source) -> Diagnostic {
    let (place, bytes) = (source.place(), &**source.input.bytes);
    let is_table = is_among(extension(source.name()), "csv tsv xlsx ods");
    if is_table && (!source::is_binary(bytes) || detect::is_workbook(Cursor::new(bytes))) {
        return place.says("no schedule was found in this table", NAME_THE_COLUMNS);
    }
    let remedy = "save it in a format that paperclub reads (text as UTF-8, workbooks as .xlsx or .ods), \
        or add it to `exclude` in site.toml";
    stray(&source.text, &place.at_line(1)).unwrap_or_else(|| {
        place.says("no record, event or schedule was found in this file", remedy)
    })
}
