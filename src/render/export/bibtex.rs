//! BibTeX that LaTeX, pandoc and paperclub all read.

use super::keys::key;
use crate::ident::links;
use crate::markup::inline::{self, Dialect};
use crate::markup::rich::{Piece, Rich, Style};
use crate::model::{Kind, Mention, PaperId, Work};
use crate::render::site::Site;
use crate::render::tagged::keyword_list;

pub fn library(site: &Site, papers: impl Iterator<Item = PaperId>) -> String {
    papers.map(|id| entry(&site.catalog[id].work, key(site, id), true) + "\n").collect()
}

/// `is_whole` adds the abstract and the keywords.
pub fn entry(work: &Work, key: &str, is_whole: bool) -> String {
    let form = work.extras.bibtex.as_deref();
    let kind = entry_type(work);
    let mut entry = format!("@{kind}{{{key},\n");
    let mut add = |name: &str, value: &str| {
        if !value.is_empty() {
            entry.extend(["  ", name, " = {", value, "},\n"]);
        }
    };
    let text = |field: &Option<String>| field.as_deref().map(escape).unwrap_or_default();
    let verbatim = |field: Option<&str>| field.unwrap_or_default().replace(['{', '}', '\\'], "");
    add("title", &title(work));
    add("author", &names(&work.authors, work.et_al));
    add("editor", &names(&work.editors, false));
    if let Some((field, venue)) = venue(work, kind) {
        add(field, &escape(&venue));
    }
    add("eventtitle", &text(&work.event));
    add("year", &work.year.map(|year| year.to_string()).unwrap_or_default());
    add("volume", &text(&work.volume));
    add("number", &text(&work.issue));
    add("pages", &text(&work.pages).replace('–', "--"));
    let publisher_field = match work.kind {
        Kind::Thesis => "school",
        Kind::Report => "institution",
        _ => "publisher",
    };
    if copied(work, publisher_field).is_none()
        && copied(work, "institution") != work.publisher.as_ref()
    {
        add(publisher_field, &text(&work.publisher));
    }
    for (name, value) in form.iter().flat_map(|form| &form.fields) {
        add(name, &copied_value(value));
    }
    add("doi", &verbatim(work.doi.as_deref()));
    add("eprint", &verbatim(work.arxiv.as_deref()));
    add("archiveprefix", if work.arxiv.is_some() { "arXiv" } else { "" });
    add("pmid", &verbatim(work.pmid.as_deref()));
    add("url", &verbatim(work.address().as_deref()));
    add("note", if work.kind == Kind::Talk { "Talk" } else { "" });
    if is_whole {
        add("pdf", &verbatim(work.pdf.as_deref()));
        add("keywords", &escape(&keyword_list(work.keywords.iter())));
        add("abstract", &styled(&work.summary, false).replace("\n\n", " \\par "));
    }
    entry + "}\n"
}

/// The type that it was written with, else the one that its kind has.
fn entry_type(work: &Work) -> &str {
    match &work.extras.bibtex {
        Some(form)
            if form.kind.bytes().all(|byte| byte.is_ascii_lowercase()) && !form.kind.is_empty() =>
        {
            &form.kind
        }
        _ if work.is_preprint() && work.venue.is_some() => Kind::Article.bibtex(),
        _ => work.kind.bibtex(),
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

/// Braces the words, such as "RDMA", that its writer left for a style to put in lower case.
fn with_acronyms_braced(tex: &str) -> String {
    let mut words = Vec::new();
    let (mut depth, mut is_in_math) = (0, false);
    for word in tex.split(' ') {
        let is_bare =
            depth == 0 && !is_in_math && !word.contains(['{', '}', '$']) && !word.starts_with('\\');
        words.push(if is_bare && has_inner_capital(word) {
            format!("{{{word}}}")
        } else {
            word.to_owned()
        });
        depth = (depth + word.matches('{').count()).saturating_sub(word.matches('}').count());
        is_in_math ^= word.matches('$').count() % 2 == 1;
    }
    words.join(" ")
}

fn has_inner_capital(word: &str) -> bool {
    word.split('-').any(|part| part.chars().skip(1).any(char::is_uppercase))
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

fn copied<'a>(work: &'a Work, name: &str) -> Option<&'a String> {
    let (_, value) = work.extras.bibtex.as_ref()?.fields.iter().find(|(own, _)| *own == name)?;
    Some(value)
}

fn copied_value(text: &str) -> String {
    match links::web(text) {
        Some(url) if !text.contains(' ') => format!("\\url{{{url}}}"),
        _ => escape(text).replace('–', "--"),
    }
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
        if protects_case && has_inner_capital(word) {
            format!("{{{}}}", escape(word))
        } else {
            escape(word)
        }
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
