//! BibTeX that LaTeX, pandoc and paperclub all read.

use jiff::civil::Date;

use super::keys::key;
use super::tex::{braced, escape, styled, with_acronyms_braced};
use crate::ident::links;
use crate::markup::inline::{self, Dialect};
use crate::model::{Kind, Mention, PaperId, Work};
use crate::phrase::dates;
use crate::phrase::names::Name;
use crate::render::site::Site;
use crate::render::tagged::keyword_list;

pub fn library(site: &Site, papers: impl Iterator<Item = PaperId>) -> String {
    papers.map(|id| entry(&site.catalog[id].work, key(site, id), true) + "\n").collect()
}

/// `is_whole` adds the abstract and the keywords.
pub fn entry(work: &Work, key: &str, is_whole: bool) -> String {
    let kind = entry_type(work);
    let mut entry = Entry(format!("@{kind}{{{key},\n"));
    entry.add("title", &title(work));
    entry.add("author", &names(&work.authors, work.et_al));
    entry.add("editor", &names(&work.editors, false));
    add_printing(&mut entry, work, kind);
    if let Some(form) = &work.extras.bibtex {
        for (name, value) in &form.fields {
            // `month = oct` is a macro, and in braces it would be printed as "oct".
            let is_macro = *name == "month" && value.len() == 3;
            let month = if is_macro { dates::month(value) } else { None };
            match month.and_then(|month| Date::new(2000, month, 1).ok()) {
                Some(day) => entry.add(name, &day.strftime("%B").to_string()),
                None => entry.add(name, &copied_value(value)),
            }
        }
    }
    add_identifiers(&mut entry, work);
    if work.kind == Kind::Talk {
        entry.add("note", "Talk");
    }
    if is_whole {
        entry.add_verbatim("pdf", work.pdf.as_deref());
        entry.add("keywords", &escape(&keyword_list(work.keywords.iter())));
        entry.add("abstract", &styled(&work.summary, false).replace("\n\n", " \\par "));
    }
    entry.0 + "}\n"
}

/// An entry while it is written.
struct Entry(String);

impl Entry {
    /// An empty value gets no field.
    fn add(&mut self, name: &str, tex: &str) {
        if !tex.is_empty() {
            self.0.extend(["  ", name, " = {", tex, "},\n"]);
        }
    }

    /// The same for plain text that has yet to be escaped.
    fn add_text(&mut self, name: &str, text: Option<&str>) {
        if let Some(text) = text {
            self.add(name, &escape(text));
        }
    }

    /// Identifiers and addresses take no escapes, so they lose the signs that could unbalance the entry.
    fn add_verbatim(&mut self, name: &str, text: Option<&str>) {
        if let Some(text) = text {
            self.add(name, &text.replace(['{', '}', '\\'], ""));
        }
    }
}

/// Where and when it appeared.
fn add_printing(entry: &mut Entry, work: &Work, entry_type: &str) {
    if let Some((field, venue)) = venue(work, entry_type) {
        entry.add(field, &escape(&venue));
    }
    entry.add_text("eventtitle", work.event.as_deref());
    if let Some(year) = work.year {
        entry.add("year", &year.to_string());
    }
    entry.add_text("volume", work.volume.as_deref());
    entry.add_text("number", work.issue.as_deref());
    if let Some(pages) = &work.pages {
        entry.add("pages", &escape(pages).replace('–', "--"));
    }
    let publisher_field = match work.kind {
        Kind::Thesis => "school",
        Kind::Report => "institution",
        _ => "publisher",
    };
    let is_among_copied = copied(work, publisher_field).is_some()
        || copied(work, "institution") == work.publisher.as_ref();
    if !is_among_copied {
        entry.add_text(publisher_field, work.publisher.as_deref());
    }
}

fn add_identifiers(entry: &mut Entry, work: &Work) {
    entry.add_verbatim("doi", work.doi.as_deref());
    entry.add_verbatim("eprint", work.arxiv.as_deref());
    if work.arxiv.is_some() {
        entry.add("archiveprefix", "arXiv");
    }
    entry.add_verbatim("pmid", work.pmid.as_deref());
    entry.add_verbatim("url", work.address().as_deref());
}

/// The type that it was written with, else the one that its kind has.
fn entry_type(work: &Work) -> &str {
    if let Some(form) = &work.extras.bibtex
        && !form.kind.is_empty()
        && form.kind.bytes().all(|byte| byte.is_ascii_lowercase())
    {
        &form.kind
    } else if work.is_preprint() && work.venue.is_some() {
        Kind::Article.bibtex()
    } else {
        work.kind.bibtex()
    }
}

/// As it was written, unless another source gave a fuller one.
fn title(work: &Work) -> String {
    match work.extras.bibtex.as_ref().and_then(|form| form.title.as_ref()) {
        Some(tex) if inline::plain(tex, Dialect::Tex) == work.title.plain() => {
            with_acronyms_braced(tex)
        }
        _ => styled(&work.title, true),
    }
}

/// The field that holds the venue, and its value.
fn venue(work: &Work, entry_type: &str) -> Option<(&'static str, String)> {
    let venue = work.venue.clone()?;
    match (Kind::named(entry_type), &work.arxiv) {
        // Plain BibTeX styles print no `eprint`.
        (Kind::Article, Some(id)) if venue == "arXiv" => {
            Some(("journal", format!("arXiv preprint arXiv:{id}")))
        }
        (_, Some(_)) if venue == "arXiv" => None,
        (Kind::Conference | Kind::Chapter, _) => Some(("booktitle", venue)),
        _ if copied(work, "howpublished") == Some(&venue) => None,
        _ => Some(("journal", venue)),
    }
}

/// A field of the group's own entry that a `Work` has no place for, and that is written out again.
fn copied<'a>(work: &'a Work, name: &str) -> Option<&'a String> {
    let (_, value) = work.extras.bibtex.as_ref()?.fields.iter().find(|(own, _)| *own == name)?;
    Some(value)
}

/// The TeX for such a field.
fn copied_value(text: &str) -> String {
    match links::web(text) {
        Some(url) if !text.contains(' ') => format!("\\url{{{url}}}"),
        _ => escape(text).replace('–', "--"),
    }
}

/// "Marn, Ida and Luo, Wen and others"
fn names(people: &[Mention], et_al: bool) -> String {
    let mut names: Vec<String> = people.iter().map(|mention| name(&mention.name)).collect();
    if et_al {
        names.push("others".to_owned());
    }
    names.join(" and ")
}

/// "Marn, Ida", "Marn, Jr., Ida" or "{Reef Survey}"
fn name(name: &Name) -> String {
    if name.given.is_empty() {
        let would_be_split = name.is_group || name.family.contains(' ');
        return if would_be_split { braced(&name.family) } else { name_part(&name.family) };
    }
    let family = name_part(&name.family);
    let given = name_part(&name.given);
    if name.suffix.is_empty() {
        format!("{family}, {given}")
    } else {
        format!("{family}, {}, {given}", name_part(&name.suffix))
    }
}

/// In braces if it holds anything that parts names.
fn name_part(text: &str) -> String {
    let needs_braces = text.contains([',', ';', '&', '='])
        || text.split(' ').any(|word| word.eq_ignore_ascii_case("and"));
    if needs_braces { braced(text) } else { escape(text) }
}
