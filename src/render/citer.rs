//! References in a CSL style, as hayagriva writes them.

use hayagriva::archive::{self, ArchivedStyle};
use hayagriva::citationberg::json::Item;
use hayagriva::citationberg::{
    FontStyle, IndependentStyle, LayoutRenderingElement, Locale, NamesChild, Style as CslStyle,
};
use hayagriva::{
    BibliographyDriver, BibliographyRequest, CitationItem, CitationRequest, ElemChild,
};

use super::csl;
use super::digest::Digest;
use crate::config;
use crate::diagnostic::{Diagnostic, Outcome, Place, nearest};
use crate::markup::rich::{Builder, Rich, Style};
use crate::model::Work;
use crate::text::pattern;

/// A style, ready for use.
pub struct Citer {
    style: IndependentStyle,
    locales: Vec<Locale>,
    /// Of its name and its file.
    pub digest: u64,
}

impl Citer {
    /// `xml` is the content of the file, if `name` names one.
    pub fn new(name: &str, xml: Option<&str>) -> Outcome<Self> {
        let Some(mut style) = independent(load(name, xml)?) else {
            return Err(Place::file(name).says(
                "this style depends on one that is not bundled",
                "use the file of its parent style",
            ));
        };
        for definition in &mut style.macros {
            spell_out_names(&mut definition.children);
        }
        Ok(Self { style, locales: archive::locales(), digest: Digest::of(&(name, xml)) })
    }

    /// `None` if the style prints nothing for the work.
    pub(super) fn cite(&self, work: &Work) -> Option<Rich> {
        let item = csl::item(work, "item", |text| text.plain().to_owned());
        let item: Item = serde_json::from_value(item).ok()?;
        let mut driver = BibliographyDriver::new();
        driver.citation(CitationRequest::from_items(
            vec![CitationItem::with_entry(&item)],
            &self.style,
            &self.locales,
        ));
        let rendered = driver.finish(BibliographyRequest {
            style: &self.style,
            locale: None,
            locale_files: &self.locales,
        });
        let mut runs = Vec::new();
        match rendered.bibliography.and_then(|list| list.items.into_iter().next()) {
            Some(entry) => {
                // Mostly a number such as "[1]", which one reference does not need.
                collect(&mut runs, entry.first_field.as_slice());
                runs.retain(|run| run.text.contains(char::is_alphabetic));
                collect(&mut runs, &entry.content.0);
            }
            // Note styles have no bibliography: their citation is the whole reference.
            None => collect(&mut runs, &rendered.citations.first()?.citation.0),
        }
        let line = joined(&runs);
        if line.is_empty() { None } else { Some(line) }
    }
}

/// The style in `xml`, or without that the bundled one of this name.
fn load(name: &str, xml: Option<&str>) -> Outcome<CslStyle> {
    if let Some(xml) = xml {
        return CslStyle::from_xml(xml).map_err(|error| {
            Place::file(name)
                .says(format!("this is no CSL style: {error}"), "download the .csl file again")
        });
    }
    match ArchivedStyle::by_name(&name.to_lowercase()) {
        Some(bundled) => Ok(bundled.get()),
        None => Err(unknown_style(name)),
    }
}

fn unknown_style(name: &str) -> Diagnostic {
    let names = ArchivedStyle::all().iter().flat_map(|style| style.names()).copied();
    let example = nearest(name, names).unwrap_or("apa");
    let remedy = format!("name a bundled style such as \"{example}\", or a .csl file");
    Place::file(config::FILE).says(format!("unknown citation_style `{name}`"), remedy)
}

/// A journal's style is often only a pointer to a common one. `None` if that is not bundled.
fn independent(mut style: CslStyle) -> Option<IndependentStyle> {
    if let CslStyle::Dependent(pointer) = &style {
        style = ArchivedStyle::by_id(&pointer.parent_link.href)?.get();
    }
    match style {
        CslStyle::Independent(style) => Some(style),
        CslStyle::Dependent(_) => None,
    }
}

/// hayagriva prints nobody for a `<names>` that has a label but leaves its `<name>` implied.
fn spell_out_names(elements: &mut [LayoutRenderingElement]) {
    for element in elements {
        match element {
            LayoutRenderingElement::Names(names)
                if names.name().is_none() && names.label().is_some() =>
            {
                names.children.insert(0, NamesChild::Name(Default::default()));
            }
            LayoutRenderingElement::Group(group) => spell_out_names(&mut group.children),
            _ => {}
        }
    }
}

/// A stretch of text that is all in italics, or all upright.
struct Run {
    text: String,
    is_italic: bool,
}

/// hayagriva's own HTML is unescaped, so its tree is read instead.
fn collect(runs: &mut Vec<Run>, children: &[ElemChild]) {
    for child in children {
        let (text, is_italic) = match child {
            ElemChild::Text(run) | ElemChild::Link { text: run, .. } => {
                (run.text.clone(), run.formatting.font_style == FontStyle::Italic)
            }
            ElemChild::Markup(tex) => (format!("${tex}$"), false),
            ElemChild::Elem(element) => {
                collect(runs, &element.children.0);
                continue;
            }
            ElemChild::Transparent { .. } => continue,
        };
        match runs.last_mut() {
            Some(last) if last.is_italic == is_italic => last.text.push_str(&text),
            _ => runs.push(Run { text, is_italic }),
        }
    }
}

/// Without the doubled punctuation that hayagriva leaves: "Why?." and "(2021,)".
fn joined(runs: &[Run]) -> Rich {
    let mut line = Builder::default();
    let mut before = "";
    for run in runs {
        let mut text = run.text.as_str();
        if before.ends_with(['?', '!']) {
            text = text.strip_prefix(['.', ',']).unwrap_or(text);
        }
        if run.is_italic {
            line.open(Style::Italic);
        }
        // "?." keeps its question mark, and ", )" its parenthesis.
        line.push_str(&pattern!(r"([?!])[.,]|,\s*(\))").replace_all(text, "$1$2"));
        line.close(Style::Italic);
        before = text;
    }
    line.finish()
}
