//! RIS, for reference managers.

use crate::model::{Kind, Mention, Work};
use crate::render::site::Site;
use crate::render::tagged::{as_text, with_tags};

/// All papers, with the line ends that the format asks for.
pub fn library(site: &Site) -> String {
    let records: String =
        site.catalog.papers.iter().map(|paper| record(&paper.work, true) + "\n").collect();
    records.replace('\n', "\r\n")
}

/// `is_whole` adds the abstract and the keywords.
pub fn record(work: &Work, is_whole: bool) -> String {
    let mut lines = Lines::default();
    lines.add("TY", work.kind.ris());
    lines.add("TI", &with_tags(&work.title));
    add_people(&mut lines, work);
    add_printing(&mut lines, work);
    add_identifiers(&mut lines, work);
    if is_whole {
        lines.add("L1", work.pdf.as_deref().unwrap_or_default());
        for keyword in &work.keywords {
            lines.add("KW", &as_text(keyword));
        }
        lines.add("AB", &with_tags(&work.summary).replace("\n\n", " "));
    }
    lines.0 + "ER  - \n"
}

/// A record while it is written.
#[derive(Default)]
struct Lines(String);

impl Lines {
    /// An empty value gets no line.
    fn add(&mut self, tag: &str, value: &str) {
        if !value.is_empty() {
            self.0.extend([tag, "  - ", value, "\n"]);
        }
    }

    /// The same for plain text that has yet to be escaped.
    fn add_text(&mut self, tag: &str, text: Option<&str>) {
        if let Some(text) = text {
            self.add(tag, &as_text(text));
        }
    }
}

fn add_people(lines: &mut Lines, work: &Work) {
    for author in &work.authors {
        lines.add("AU", &name(author));
    }
    if work.et_al {
        lines.add("AU", "et al.");
    }
    let editor_tag = if work.kind == Kind::Article { "ED" } else { "A2" };
    for editor in &work.editors {
        lines.add(editor_tag, &name(editor));
    }
}

/// "Marn, Ida". A comma after a group's name keeps it from being split.
fn name(mention: &Mention) -> String {
    let name = as_text(&mention.name.inverted());
    if mention.name.is_group { name + "," } else { name }
}

/// Where and when it appeared.
fn add_printing(lines: &mut Lines, work: &Work) {
    lines.add_text("T2", work.venue.as_deref());
    lines.add_text("C3", work.event.as_deref());
    if let Some(year) = work.year {
        lines.add("PY", &year.to_string());
    }
    lines.add_text("VL", work.volume.as_deref());
    lines.add_text("IS", work.issue.as_deref());
    if let Some((first, last)) = work.page_range() {
        lines.add("SP", first);
        lines.add("EP", last.unwrap_or_default());
    }
    lines.add_text("PB", work.publisher.as_deref());
}

fn add_identifiers(lines: &mut Lines, work: &Work) {
    lines.add("DO", work.doi.as_deref().unwrap_or_default());
    if let Some(id) = &work.arxiv {
        lines.add("AN", &format!("arXiv:{id}"));
    }
    if let Some(id) = &work.pmid {
        lines.add("AN", &format!("PMID:{id}"));
    }
    lines.add("UR", &work.address().unwrap_or_default());
}
