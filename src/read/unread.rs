//! Explains text that looks like input and gave nothing, so that nothing is lost in silence.

use std::io::Cursor;

use super::detect;
use super::records::json::FETCH_AGAIN;
use super::source::{self, Source};
use crate::diagnostic::{Diagnostic, Place};
use crate::model::Claims;
use crate::text::{extension, is_among, pattern};

/// Text outside any record: a whole file, or what stands between two records. Prose gives `None`.
pub fn stray(text: &str, place: &Place) -> Option<Diagnostic> {
    if text.trim_ascii().is_empty() {
        return None;
    }
    let text = &text[..text.floor_char_boundary(1 << 16)];
    let export_again = "export it as RIS or BibTeX";
    let kinds = [
        (
            pattern!(r"(?im)^[ \t]*<(?:!doctype html|html)\b"),
            "this is a saved HTML page, not a record, calendar or table",
            "the download gave a login or error page; export the file again, or use `paperclub add`",
        ),
        (
            pattern!(r"(?m)^(?:Resource not found|Rate exceeded)\.?$"),
            "this is a saved API error",
            FETCH_AGAIN,
        ),
        (
            pattern!(r"(?m)^%0 \w|<xml>\s*<records>"),
            "this is EndNote's own format, which is not read",
            export_again,
        ),
        (
            pattern!(r"(?m)^PT [JBSP]\n[A-Z]{2} "),
            "this is Web of Science's own format, which is not read",
            export_again,
        ),
        (
            pattern!(r"<PubmedArticleSet"),
            "this is PubMed's XML, which is not read",
            "save it in the format called PubMed",
        ),
        (
            pattern!(
                r#"(?im)^[ \t]*(?:title|author|year|journal)[ \t]*=[ \t]*(?:\{|".*",$|[0-9]{4},$)"#
            ),
            "this BibTeX field is outside any entry, and is not read",
            "look above it for a } too many or a missing @; to leave lines out, start them with %",
        ),
        (
            pattern!(r"(?m)^(?:TI|T1|AU)  - "),
            "this RIS line is outside any record, and is not read",
            "start each record with a TY line",
        ),
        (
            pattern!(
                r#"(?s)^\s*[\[{].*?(?:"(?i:doi|itemType|issued)"\s*:|"title"\s*:.{0,400}"authors"\s*:\s*\[.{0,400}"year")"#
            ),
            "this JSON looks like records, but is in no format that is read",
            "export it as CSL-JSON, or add the file to `exclude` in site.toml",
        ),
    ];
    kinds.into_iter().find_map(|(sign, cause, remedy)| {
        Some(place.within(text, sign.find(text)?.start()).says(cause, remedy))
    })
}

/// Tells of a bibliography in a format that is not read. Outside `content/` that is only a note,
/// since a lab's own publications are often kept so.
pub fn library(source: &Source, claims: &mut Claims) {
    let text = &source.text[..source.text.floor_char_boundary(1 << 16)];
    let format = if is_among(extension(source.name()), "yml yaml") {
        let has = |keys: &regex::Regex| keys.is_match(text);
        let is_library = has(pattern!(r"(?m)^[ -]+title:"))
            && has(pattern!(r"(?m)^[ -]+authors?:"))
            && has(pattern!(
                r"(?mi)^[ -]+(?:doi|issued|journal|publisher|container-title|serial-number|type: *(?:article|book|paper)\S*)(?::|$)"
            ))
            && !has(pattern!(r"(?mi)^[ -]+(?:speaker|presenter)s?:"));
        is_library.then_some("YAML")
    } else if !text.trim_start().starts_with('<') {
        None
    } else if text.contains("<rdf:RDF") && pattern!("zotero|/biblio|/bibo/").is_match(text) {
        Some("RDF")
    } else {
        pattern!(r"<(?:modsCollection|mods|b:Sources|listBibl|dblp|collection [^>]*MARC)\b")
            .is_match(text)
            .then_some("XML")
    };
    let Some(format) = format else { return };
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

/// Whether a table that gave nothing has no sign of being meant for the site.
pub fn is_unrelated_table(source: &Source) -> bool {
    let named_so = pattern!(
        r"(?i)schedule|rota|session|talk|meeting|seminar|paper|reading|term|spring|fall|autumn|winter"
    );
    let text = &source.text[..source.text.floor_char_boundary(1 << 12)];
    let name = source.name();
    let is_meant = source.input.is_named
        || named_so.is_match(name.rsplit('/').next().unwrap_or(name))
        || name.starts_with("content/") && name.matches('/').count() == 1
        || pattern!(r"(?i)arxiv|doi\.org|\b10\.[0-9]{4}/|<html").is_match(text);
    is_among(extension(name), "csv tsv xlsx ods") && !is_meant
}

/// For a file that was named, or is named like input, and gave neither data nor a warning.
pub fn nothing_found(source: &Source) -> Diagnostic {
    let (place, bytes) = (source.place(), &**source.input.bytes);
    let is_table = is_among(extension(source.name()), "csv tsv xlsx ods");
    if is_table && (!source::is_binary(bytes) || detect::is_workbook(Cursor::new(bytes))) {
        return place
            .says("no schedule was found in this table", super::schedule::file::NAME_THE_COLUMNS);
    }
    let remedy = "save it in a format that paperclub reads (text as UTF-8, workbooks as .xlsx or .ods), \
        or add it to `exclude` in site.toml";
    stray(&source.text, &place.at_line(1)).unwrap_or_else(|| {
        place.says("no record, event or schedule was found in this file", remedy)
    })
}
