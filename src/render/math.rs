//! What GitHub's math has and the converter lacks: a note's own commands, and `\tag` in any formula.

use std::collections::BTreeMap;

use crate::limits;
use crate::text::pattern;

/// The commands that a document has defined so far, each with its number of arguments and its body.
#[derive(Default)]
pub struct Macros(BTreeMap<String, (usize, String)>);

impl Macros {
    /// Learns a formula's definitions, and returns the rest with its commands and tags written out.
    pub fn apply(&mut self, tex: &str) -> String {
        if tex.len() > limits::FORMULA_BYTES {
            return tex.to_owned();
        }
        let rest = self.learn(tex);
        with_tags_as_text(&self.expanded(&rest).unwrap_or(rest))
    }

    fn learn(&mut self, tex: &str) -> String {
        let opening = pattern!(
            r"\\(?<kind>(?:re)?newcommand|providecommand|DeclareMathOperator|def\b)\*?\s*\{?\\(?<name>[A-Za-z]+)\}?\s*(?:\[(?<count>[0-9])\]|(?<marks>(?:#[0-9])+))?"
        );
        let (mut kept, mut rest) = (String::new(), tex);
        while let Some(found) = opening.captures(rest) {
            let Some((body, after)) = argument(&rest[found.get_match().end()..]) else { break };
            let count = match (found.name("count"), found.name("marks")) {
                (Some(count), _) => count.as_str().parse().unwrap_or(0),
                (_, marks) => marks.map_or(0, |marks| marks.len() / 2),
            };
            let is_operator = &found["kind"] == "DeclareMathOperator";
            let body =
                if is_operator { format!("\\operatorname{{{body}}}") } else { body.to_owned() };
            self.0.insert(found["name"].to_owned(), (count, body));
            kept += &rest[..found.get_match().start()];
            rest = after;
        }
        kept + rest
    }

    /// `None` if a command lacks an argument, or if they go on calling one another.
    fn expanded(&self, tex: &str) -> Option<String> {
        const MOST_CALLS: usize = 500;
        let mut tex = tex.to_owned();
        // All before this offset is expanded.
        let mut done = 0;
        let mut calls = 0;
        while let Some(found) = pattern!(r"\\(?:[A-Za-z]+|.)").find_at(&tex, done) {
            let Some((count, body)) = self.0.get(&found.as_str()[1..]) else {
                done = found.end();
                continue;
            };
            let (mut body, mut rest) = (body.clone(), &tex[found.end()..]);
            for number in 1..=*count {
                let (value, after) = argument(rest)?;
                (body, rest) =
                    (body.replace(&format!("#{number}"), &format!("{{{value}}}")), after);
                if body.len() > limits::FORMULA_BYTES {
                    return None;
                }
            }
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
        return Some(tex.split_at(pattern!(r"^(?:\\[A-Za-z]+|\\?.)").find(tex)?.end()));
    }
    let mut depth = 0;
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
    let numbered = pattern!(r"\\(begin|end)\{(equation|align|gather|multline)\}");
    let tex = numbered.replace_all(tex, r"\$1{$2*}");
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
