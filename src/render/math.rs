//! What GitHub's math has and the converter lacks: a note's own commands, and `\tag` in any formula.

use std::collections::BTreeMap;

use regex::Captures;

use crate::limits;
use crate::text::pattern;

/// A formula that calls more commands than this is taken to never end.
const MOST_CALLS: usize = 500;

/// The commands that a document has defined so far, by their names without the backslash.
#[derive(Default)]
pub struct Macros(BTreeMap<String, Definition>);

struct Definition {
    arguments: usize,
    /// With "#1" for the first argument.
    body: String,
}

impl Definition {
    /// `opening` is all of the definition that stands before its body.
    fn new(opening: &Captures, body: &str) -> Self {
        let arguments = if let Some(count) = opening.name("count") {
            count.as_str().parse().unwrap_or(0)
        } else if let Some(marks) = opening.name("marks") {
            marks.as_str().matches('#').count()
        } else {
            0
        };
        let is_operator = &opening["kind"] == "DeclareMathOperator";
        let body = if is_operator { format!("\\operatorname{{{body}}}") } else { body.to_owned() };
        Self { arguments, body }
    }

    /// The body with the arguments that `rest` starts with, and what follows them.
    /// `None` if one is missing, or if the body grows too long.
    fn call<'a>(&self, mut rest: &'a str) -> Option<(String, &'a str)> {
        let mut body = self.body.clone();
        for number in 1..=self.arguments {
            let (value, after) = argument(rest)?;
            body = body.replace(&format!("#{number}"), &format!("{{{value}}}"));
            rest = after;
            if body.len() > limits::FORMULA_BYTES {
                return None;
            }
        }
        Some((body, rest))
    }
}

impl Macros {
    /// Learns a formula's definitions, and returns the rest with its commands and tags written out.
    pub fn apply(&mut self, tex: &str) -> String {
        if tex.len() > limits::FORMULA_BYTES {
            return tex.to_owned();
        }
        let rest = self.learn(tex);
        with_tags_as_text(&self.expanded(&rest).unwrap_or(rest))
    }

    /// Returns the formula without its definitions.
    fn learn(&mut self, tex: &str) -> String {
        // `\newcommand{\tide}[2]`, `\def\tide#1#2`, `\DeclareMathOperator*{\reef}`
        let opening = pattern!(
            r"\\(?<kind>(?:re)?newcommand|providecommand|DeclareMathOperator|def\b)\*?\s*\{?\\(?<name>[A-Za-z]+)\}?\s*(?:\[(?<count>[0-9])\]|(?<marks>(?:#[0-9])+))?"
        );
        let mut kept = String::new();
        let mut rest = tex;
        while let Some(found) = opening.captures(rest) {
            let Some((body, after)) = argument(&rest[found.get_match().end()..]) else { break };
            self.0.insert(found["name"].to_owned(), Definition::new(&found, body));
            kept += &rest[..found.get_match().start()];
            rest = after;
        }
        kept + rest
    }

    /// `None` if a command lacks an argument, or if they go on calling one another.
    fn expanded(&self, tex: &str) -> Option<String> {
        let mut tex = tex.to_owned();
        // All before this offset is expanded.
        let mut done = 0;
        let mut calls = 0;
        // A command: `\tide`, `\|`
        while let Some(found) = pattern!(r"\\(?:[A-Za-z]+|.)").find_at(&tex, done) {
            let Some(definition) = self.0.get(&found.as_str()[1..]) else {
                done = found.end();
                continue;
            };
            let (body, rest) = definition.call(&tex[found.end()..])?;
            done = found.start();
            tex = format!("{}{body} {rest}", &tex[..done]);
            calls += 1;
            if calls > MOST_CALLS || tex.len() > limits::FORMULA_BYTES {
                return None;
            }
        }
        Some(tex)
    }
}

/// The group, the command or the letter that a text starts with, and what follows it.
fn argument(tex: &str) -> Option<(&str, &str)> {
    let tex = tex.trim_start();
    if !tex.starts_with('{') {
        // `\tide`, `\|` or `x`
        return Some(tex.split_at(pattern!(r"^(?:\\[A-Za-z]+|\\?.)").find(tex)?.end()));
    }
    let mut depth = 0;
    // A brace, or an escape such as `\{`, which opens nothing.
    for found in pattern!(r"\\.|[{}]").find_iter(tex) {
        match found.as_str() {
            "{" => depth += 1,
            "}" if depth == 1 => return Some((&tex[1..found.start()], &tex[found.end()..])),
            "}" => depth -= 1,
            _ => {}
        }
    }
    None
}

/// A tag follows its formula. As on GitHub, formulas without one get no number.
fn with_tags_as_text(tex: &str) -> String {
    // `\begin{align}`, which a star leaves without numbers.
    let numbered = pattern!(r"\\(begin|end)\{(equation|align|gather|multline)\}");
    let tex = numbered.replace_all(tex, r"\$1{$2*}");
    // `\tag*{A}` is printed bare, and `\tag{1}` in parentheses.
    let tex = pattern!(r"\\tag\*\s*\{([^{}]*)\}").replace_all(&tex, r"\qquad\text{$1}");
    pattern!(r"\\tag\s*\{([^{}]*)\}").replace_all(&tex, r"\qquad\text{($1)}").into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_hold_for_later_formulas_and_may_call_one_another() {
        let mut macros = Macros::default();
        assert_eq!(macros.apply(r"\newcommand{\R}{\mathbb{R}} \def\norm#1{\|#1\|_\R}").trim(), "");
        assert_eq!(macros.apply(r"\norm{x} \Re").replace(' ', ""), r"\|{x}\|_\mathbb{R}\Re");
    }

    #[test]
    fn a_command_that_never_ends_stays_as_typed() {
        assert_eq!(Macros::default().apply(r"\def\a{\a\a}\a"), r"\a");
        assert_eq!(Macros::default().apply(r"\def\a{\a}\a"), r"\a");
    }
}
