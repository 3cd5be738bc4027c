//! BibTeX that LaTeX, pandoc and paperclub all read.

use super::{Site, key, keyword_list};
use crate::model::{Kind, Mention, Work};
use crate::text::rich::{Piece, Rich, Style};

pub fn library(site: &Site) -> String {
    site.catalog
        .paper_ids()
        .map(|id| entry(&site.catalog[id].work, key(site, id), true) + "\n")
        .collect()
}

/// `is_whole` adds the abstract and the keywords.
pub fn entry(work: &Work, key: &str, is_whole: bool) -> String {
    let (kind, venue_field) = match work.kind {
        Kind::Conference | Kind::Chapter => (work.kind, "booktitle"),
        Kind::Preprint if work.venue.is_some() => (Kind::Article, "journal"),
        kind => (kind, "journal"),
    };
    let publisher_field = match kind {
        Kind::Thesis => "school",
        Kind::Report => "institution",
        _ => "publisher",
    };
    let mut entry = format!("@{}{{{key},\n", kind.bibtex());
    let mut add = |name: &str, value: &str| {
        if !value.is_empty() {
            entry.extend(["  ", name, " = {", value, "},\n"]);
        }
    };
    let text = |field: &Option<String>| field.as_deref().map(escape).unwrap_or_default();
    let verbatim =
        |field: &Option<String>| field.as_deref().unwrap_or_default().replace(['{', '}', '\\'], "");
    add("title", &styled(&work.title, true));
    add("author", &names(&work.authors, work.et_al));
    add("editor", &names(&work.editors, false));
    add(venue_field, &text(&work.venue));
    add("eventtitle", &text(&work.event));
    add("year", &work.year.map(|year| year.to_string()).unwrap_or_default());
    add("volume", &text(&work.volume));
    add("number", &text(&work.issue));
    add("pages", &text(&work.pages).replace('–', "--"));
    add(publisher_field, &text(&work.publisher));
    add("doi", &verbatim(&work.doi));
    add("eprint", &verbatim(&work.arxiv));
    add("archiveprefix", if work.arxiv.is_some() { "arXiv" } else { "" });
    add("pmid", &verbatim(&work.pmid));
    add("url", &verbatim(&work.url));
    add("note", if kind == Kind::Talk { "Talk" } else { "" });
    if is_whole {
        add("pdf", &verbatim(&work.pdf));
        add("keywords", &escape(&keyword_list(work.keywords.iter())));
        add("abstract", &styled(&work.summary, false).replace("\n\n", " \\par "));
    }
    entry + "}\n"
}

fn names(people: &[Mention], et_al: bool) -> String {
    let part = |text: &str| {
        let needs_braces = text.contains([',', ';', '&', '='])
            || text.split(' ').any(|word| word.eq_ignore_ascii_case("and"));
        if needs_braces { format!("{{{}}}", escape(text)) } else { escape(text) }
    };
    let name =
        |Mention { name, .. }: &Mention| match (name.given.is_empty(), name.suffix.is_empty()) {
            (true, _) if name.is_group || name.family.contains(' ') => {
                format!("{{{}}}", escape(&name.family))
            }
            (true, _) => part(&name.family),
            (_, true) => format!("{}, {}", part(&name.family), part(&name.given)),
            _ => format!("{}, {}, {}", part(&name.family), part(&name.suffix), part(&name.given)),
        };
    people
        .iter()
        .map(name)
        .chain(et_al.then(|| "others".to_owned()))
        .collect::<Vec<_>>()
        .join(" and ")
}

/// `protects_case` braces the words, such as "iWARP", that a style must not put in lower case.
fn styled(text: &Rich, protects_case: bool) -> String {
    let word = |word: &str| {
        let has_inner_capital = protects_case
            && word.split('-').any(|part| part.chars().skip(1).any(char::is_uppercase));
        if has_inner_capital { format!("{{{}}}", escape(word)) } else { escape(word) }
    };
    let piece = |piece: Piece| match piece {
        Piece::Text(text) => text.split(' ').map(word).collect::<Vec<_>>().join(" "),
        Piece::Open(Style::Bold) => "\\textbf{".to_owned(),
        Piece::Open(Style::Code) => "\\texttt{".to_owned(),
        Piece::Open(Style::Sub) => "\\textsubscript{".to_owned(),
        Piece::Open(Style::Sup) => "\\textsuperscript{".to_owned(),
        Piece::Open(_) => "\\emph{".to_owned(),
        Piece::Close(_) => "}".to_owned(),
        Piece::Math(tex) if is_balanced(tex) => format!("${tex}$"),
        Piece::Math(tex) => escape(&format!("${tex}$")),
    };
    text.pieces().into_iter().map(piece).collect()
}

fn is_balanced(tex: &str) -> bool {
    let step = |depth: usize, c: char| {
        if c == '}' { depth.checked_sub(1) } else { Some(depth + usize::from(c == '{')) }
    };
    tex.chars().try_fold(0, step) == Some(0) && !tex.ends_with('\\') && !tex.contains(['$', '@'])
}

fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    let mut previous = ' ';
    for c in text.chars() {
        // An empty group keeps two signs from becoming a ligature, an entity or a new entry.
        if matches!((previous, c), ('-', '-') | ('\'', '\'') | ('&', 'a'..='z' | '#') | ('@', _)) {
            escaped.push_str("{}");
        }
        match c {
            '&' | '%' | '$' | '#' | '_' => escaped.extend(['\\', c]),
            '{' => escaped.push_str("\\textbraceleft{}"),
            '}' => escaped.push_str("\\textbraceright{}"),
            '\\' => escaped.push_str("\\textbackslash{}"),
            '~' => escaped.push_str("\\textasciitilde{}"),
            '^' => escaped.push_str("\\textasciicircum{}"),
            '`' => escaped.push_str("\\textasciigrave{}"),
            '<' => escaped.push_str("\\textless{}"),
            '>' => escaped.push_str("\\textgreater{}"),
            _ => escaped.push(c),
        }
        previous = c;
    }
    escaped
}
