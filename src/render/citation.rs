//! A paper's reference line: plain, or in a CSL style.

use super::citer::Citer;
use crate::markup::rich::Rich;
use crate::model::Work;

/// A plain line names at most this many authors.
const MOST_AUTHORS: usize = 20;

/// In the citer's style if there is one. `et_al` is the theme's word.
pub fn reference(work: &Work, citer: Option<&Citer>, et_al: &str) -> Rich {
    let styled = citer.and_then(|citer| citer.cite(work));
    styled.unwrap_or_else(|| plain(work, et_al))
}

/// "Ida Marn and Wen Luo. 2021. Tides. Journal of Seas 3(2), 1–9. https://doi.org/…"
fn plain(work: &Work, et_al: &str) -> Rich {
    let mut line = Rich::default();
    add_sentence(&mut line, &Rich::literal(&authors(work, et_al)));
    if let Some(year) = work.year {
        add_sentence(&mut line, &Rich::literal(&year.to_string()));
    }
    if work.title.is_empty() {
        add_sentence(&mut line, &Rich::literal(&work.label()));
    } else {
        add_sentence(&mut line, &work.title);
    }
    add_sentence(&mut line, &Rich::literal(&where_printed(work)));
    if let Some(link) = work.link() {
        line.append(" ", &Rich::literal(&link));
    }
    line
}

/// Adds a part that is not empty, with a full stop unless it ends a sentence itself.
fn add_sentence(line: &mut Rich, part: &Rich) {
    if part.is_empty() {
        return;
    }
    let space = if line.is_empty() { "" } else { " " };
    line.append(space, part);
    if !part.plain().ends_with(['.', '?', '!']) {
        line.append(".", &Rich::default());
    }
}

/// "Ida Marn and Wen Luo", or "Ida Marn, Wen Luo et al."
fn authors(work: &Work, et_al: &str) -> String {
    let mut names: Vec<String> =
        work.authors.iter().take(MOST_AUTHORS).map(|author| author.name.display()).collect();
    if work.et_al || work.authors.len() > MOST_AUTHORS {
        return format!("{} {et_al}", names.join(", "));
    }
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
}

/// "Journal of Seas 3(2), 1–9". The publisher stands in for a venue.
fn where_printed(work: &Work) -> String {
    let venue = work.venue.as_deref().or(work.publisher.as_deref()).unwrap_or_default();
    let mut source = format!("{venue} {}", work.volume.as_deref().unwrap_or_default());
    if let Some(issue) = &work.issue {
        source += &format!("({issue})");
    }
    let mut parts = vec![source.trim(), work.pages.as_deref().unwrap_or_default()];
    parts.retain(|part| !part.is_empty());
    parts.join(", ")
}
