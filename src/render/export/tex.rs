//! Text as TeX, for the fields of a BibTeX entry.

use crate::markup::rich::{Piece, Rich, Style};

/// `protects_case` braces the words, such as "iWARP", that a style must not put in lower case.
pub fn styled(text: &Rich, protects_case: bool) -> String {
    let mut tex = String::new();
    for piece in text.pieces() {
        match piece {
            Piece::Text(text) => tex += &words(text, protects_case),
            Piece::Open(style) => tex += opening(style),
            Piece::Close(_) => tex += "}",
            Piece::Math(math) if is_safe_math(math) => tex += &format!("${math}$"),
            Piece::Math(math) => tex += &escape(&format!("${math}$")),
        }
    }
    tex
}

/// Plain text, escaped word by word.
fn words(text: &str, protects_case: bool) -> String {
    let mut words = Vec::new();
    for word in text.split(' ') {
        let is_protected = protects_case && has_inner_capital(word);
        words.push(if is_protected { braced(word) } else { escape(word) });
    }
    words.join(" ")
}

/// The command for a style, up to its opening brace.
fn opening(style: Style) -> &'static str {
    match style {
        Style::Bold => "\\textbf{",
        Style::Code => "\\texttt{",
        Style::Sub => "\\textsubscript{",
        Style::Sup => "\\textsuperscript{",
        Style::Italic | Style::Math => "\\emph{",
    }
}

/// Whether a formula can be copied as it is, without ending its field or starting an entry.
fn is_safe_math(tex: &str) -> bool {
    has_balanced_braces(tex) && !tex.ends_with('\\') && !tex.contains(['$', '@'])
}

fn has_balanced_braces(tex: &str) -> bool {
    let mut depth: usize = 0;
    for c in tex.chars() {
        match c {
            '{' => depth += 1,
            '}' if depth == 0 => return false,
            '}' => depth -= 1,
            _ => {}
        }
    }
    depth == 0
}

/// Braces the words, such as "RDMA", that its writer left for a style to put in lower case.
pub fn with_acronyms_braced(tex: &str) -> String {
    let mut words = Vec::new();
    let mut depth = 0;
    let mut is_in_math = false;
    for word in tex.split(' ') {
        let has_markup = word.contains(['{', '}', '$']) || word.starts_with('\\');
        let is_bare = depth == 0 && !is_in_math && !has_markup;
        words.push(if is_bare && has_inner_capital(word) {
            format!("{{{word}}}")
        } else {
            word.to_owned()
        });
        depth = (depth + word.matches('{').count()).saturating_sub(word.matches('}').count());
        if word.matches('$').count() % 2 == 1 {
            is_in_math = !is_in_math;
        }
    }
    words.join(" ")
}

/// True of "RDMA" and "iWARP", but not of "Deep-Sea".
fn has_inner_capital(word: &str) -> bool {
    word.split('-').any(|part| part.chars().skip(1).any(char::is_uppercase))
}

/// Escaped and in braces, which keep BibTeX from splitting it or changing its case.
pub fn braced(text: &str) -> String {
    format!("{{{}}}", escape(text))
}

/// Plain text that TeX prints as it is.
pub fn escape(text: &str) -> String {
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
