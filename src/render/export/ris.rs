//! RIS, for reference managers.

use crate::model::{Kind, Mention, Work};
use crate::render::site::Site;
use crate::render::tagged::{as_text, with_tags};

pub fn library(site: &Site) -> String {
    site.catalog
        .papers
        .iter()
        .map(|paper| record(&paper.work, true) + "\n")
        .collect::<String>()
        .replace('\n', "\r\n")
}

/// `is_whole` adds the abstract and the keywords.
pub fn record(work: &Work, is_whole: bool) -> String {
    let mut record = String::new();
    let mut add = |tag: &str, value: &str| {
        if !value.is_empty() {
            record.extend([tag, "  - ", value, "\n"]);
        }
    };
    let text = |field: &Option<String>| field.as_deref().map(as_text).unwrap_or_default();
    let name = |Mention { name, .. }: &Mention| {
        as_text(&name.inverted()) + if name.is_group { "," } else { "" }
    };
    add("TY", work.kind.ris());
    add("TI", &with_tags(&work.title));
    work.authors.iter().for_each(|author| add("AU", &name(author)));
    add("AU", if work.et_al { "et al." } else { "" });
    for editor in &work.editors {
        add(if work.kind == Kind::Article { "ED" } else { "A2" }, &name(editor));
    }
    add("T2", &text(&work.venue));
    add("C3", &text(&work.event));
    add("PY", &work.year.map(|year| year.to_string()).unwrap_or_default());
    add("VL", &text(&work.volume));
    add("IS", &text(&work.issue));
    let (first, last) = work.page_range().unwrap_or_default();
    add("SP", first);
    add("EP", last.unwrap_or_default());
    add("PB", &text(&work.publisher));
    add("DO", work.doi.as_deref().unwrap_or_default());
    work.arxiv.iter().for_each(|id| add("AN", &format!("arXiv:{id}")));
    work.pmid.iter().for_each(|id| add("AN", &format!("PMID:{id}")));
    add("UR", &work.address().unwrap_or_default());
    if is_whole {
        add("L1", work.pdf.as_deref().unwrap_or_default());
        work.keywords.iter().for_each(|word| add("KW", &as_text(word)));
        add("AB", &with_tags(&work.summary).replace("\n\n", " "));
    }
    record + "ER  - \n"
}
