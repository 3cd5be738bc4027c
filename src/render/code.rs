//! Code blocks, with a class on each comment, string, number, keyword and name.

use std::sync::LazyLock;

use syntect::easy::ScopeRegionIterator;
use syntect::parsing::{ParseState, ScopeStack, SyntaxSet};

use super::html;
use super::sanitiser::CODE_CLASSES;
use crate::limits;

/// `info` is what follows the fence, such as "python" or "{r setup}". An unknown language stays plain.
pub fn highlighted(code: &str, info: &str) -> String {
    let mut words = info.split(|c: char| !c.is_alphanumeric() && c != '+' && c != '#');
    if code.len() <= limits::CODE_BYTES
        && let Some(language) = words.find(|word| !word.is_empty())
        && let Some(marked) = marked(code, language)
    {
        return marked;
    }
    html::escape(code).into_owned()
}

/// `None` if no grammar has that name, or if it fails on the code.
fn marked(code: &str, language: &str) -> Option<String> {
    static GRAMMARS: LazyLock<SyntaxSet> = LazyLock::new(SyntaxSet::load_defaults_newlines);
    let language = match language {
        "shell" | "console" => "sh",
        "typescript" | "ts" => "js",
        other => other,
    };
    let mut parser = ParseState::new(GRAMMARS.find_syntax_by_token(language)?);
    let mut scopes = ScopeStack::new();
    let mut page = String::new();
    for line in code.split_inclusive('\n') {
        let steps = parser.parse_line(line, &GRAMMARS).ok()?;
        for (text, step) in ScopeRegionIterator::new(&steps, line) {
            scopes.apply(step).ok()?;
            let class = class_of(&scopes);
            if class.is_empty() || text.trim().is_empty() {
                page += &html::escape(text);
            } else {
                page += &format!("<span class=\"{class}\">{}</span>", html::escape(text));
            }
        }
    }
    Some(page)
}

/// The innermost scope that has a class decides.
fn class_of(scopes: &ScopeStack) -> &'static str {
    for scope in scopes.as_slice().iter().rev() {
        let name = scope.build_string();
        if let Some((_, class)) = CODE_CLASSES.iter().find(|(start, _)| name.starts_with(start)) {
            return class;
        }
    }
    ""
}
