//! A paper's reference line: plain, or in a CSL style.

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
use crate::diagnostic::{Outcome, Place, nearest};
use crate::markup::rich::{Builder, Rich, Style};
use crate::model::Work;
use crate::text::pattern;

/// A plain line names at most this many authors.
const MOST_AUTHORS: usize = 20;

pub struct Citer {
    style: IndependentStyle,
    locales: Vec<Locale>,
    /// Of its name and its file.
    pub digest: u64,
}

impl Citer {
    /// `xml` is the content of the file, if `name` names one.
    pub fn new(name: &str, xml: Option<&str>) -> Outcome<Self> {
        let style = match xml {
            Some(xml) => CslStyle::from_xml(xml).map_err(|error| {
                Place::file(name)
                    .says(format!("this is no CSL style: {error}"), "download the .csl file again")
            })?,
            None => ArchivedStyle::by_name(&name.to_lowercase())
                .map(ArchivedStyle::get)
                .ok_or_else(|| {
                    let names =
                        ArchivedStyle::all().iter().flat_map(|style| style.names()).copied();
                    let remedy = format!(
                        "name a bundled style such as \"{}\", or a .csl file",
                        nearest(name, names).unwrap_or("apa")
                    );
                    Place::file(config::FILE)
                        .says(format!("unknown citation_style `{name}`"), remedy)
                })?,
        };
        // A journal's style is often only a pointer to a common one.
        let style = match style {
            CslStyle::Dependent(pointer) => {
                ArchivedStyle::by_id(&pointer.parent_link.href).map(ArchivedStyle::get)
            }
            independent => Some(independent),
        };
        match style {
            Some(CslStyle::Independent(mut style)) => {
                style
                    .macros
                    .iter_mut()
                    .for_each(|definition| spell_out_names(&mut definition.children));
                Ok(Self { style, locales: archive::locales(), digest: Digest::of(&(name, xml)) })
            }
            _ => Err(Place::file(name).says(
                "this style depends on one that is not bundled",
                "use the file of its parent style",
            )),
        }
    }

    fn cite(&self, item: serde_json::Value) -> Option<Rich> {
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
                runs.retain(|(text, _)| text.contains(char::is_alphabetic));
                collect(&mut runs, &entry.content.0);
            }
            // Note styles have no bibliography: their citation is the whole reference.
            None => collect(&mut runs, &rendered.citations.first()?.citation.0),
        }
        Some(joined(&runs)).filter(|text| !text.is_empty())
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

/// Text, and whether it is in italics.
type Run = (String, bool);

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
        match runs.last_mut().filter(|(_, was_italic)| *was_italic == is_italic) {
            Some((before, _)) => before.push_str(&text),
            None => runs.push((text, is_italic)),
        }
    }
}

/// Without the doubled punctuation that hayagriva leaves: "Why?." and "(2021,)".
fn joined(runs: &[Run]) -> Rich {
    let mut line = Builder::default();
    let mut before = "";
    for (text, is_italic) in runs {
        let text =
            text.strip_prefix(['.', ',']).filter(|_| before.ends_with(['?', '!'])).unwrap_or(text);
        if *is_italic {
            line.open(Style::Italic);
        }
        line.push_str(&pattern!(r"([?!])[.,]|,\s*(\))").replace_all(text, "$1$2"));
        line.close(Style::Italic);
        before = text;
    }
    line.finish()
}

/// In the citer's style if there is one. `et_al` is the theme's word.
pub fn reference(work: &Work, citer: Option<&Citer>, et_al: &str) -> Rich {
    let styled =
        citer.and_then(|citer| citer.cite(csl::item(work, "item", |text| text.plain().to_owned())));
    styled.unwrap_or_else(|| plain(work, et_al))
}

/// "Ida Marn and Wen Luo. 2021. Tides. Journal of Seas 3(2), 1–9. https://doi.org/…"
fn plain(work: &Work, et_al: &str) -> Rich {
    let mut names: Vec<String> =
        work.authors.iter().take(MOST_AUTHORS).map(|author| author.name.display()).collect();
    let is_cut = work.et_al || work.authors.len() > MOST_AUTHORS;
    let last = names.pop_if(|_| !is_cut).unwrap_or_default();
    let authors = match () {
        () if is_cut => format!("{} {et_al}", names.join(", ")),
        () if names.is_empty() => last,
        () => format!("{} and {last}", names.join(", ")),
    };
    let numbering = format!(
        "{}{}",
        work.volume.as_deref().unwrap_or_default(),
        work.issue.as_ref().map(|issue| format!("({issue})")).unwrap_or_default()
    );
    let venue = format!(
        "{} {numbering}",
        work.venue.as_ref().or(work.publisher.as_ref()).map_or("", String::as_str)
    );
    let printing = [venue.trim(), work.pages.as_deref().unwrap_or_default()]
        .into_iter()
        .filter(|part| !part.is_empty());
    let title =
        if work.title.is_empty() { Rich::literal(&work.label()) } else { work.title.clone() };
    let year = work.year.map(|year| year.to_string()).unwrap_or_default();
    let mut line = Rich::default();
    for part in [
        Rich::literal(&authors),
        Rich::literal(&year),
        title,
        Rich::literal(&printing.collect::<Vec<_>>().join(", ")),
    ]
    .iter()
    .filter(|part| !part.is_empty())
    {
        line.append(if line.is_empty() { "" } else { " " }, part);
        line.append(
            if part.plain().ends_with(['.', '?', '!']) { "" } else { "." },
            &Rich::default(),
        );
    }
    if let Some(link) = work.link() {
        line.append(" ", &Rich::literal(&link));
    }
    line
}
