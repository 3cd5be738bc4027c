//! Cuts a script into strings, words and signs, without its comments.

use crate::diagnostic::{LineCounter, Place};
use crate::text::pattern;

pub struct Token {
    pub kind: Kind,
    pub line: usize,
}

#[derive(PartialEq)]
pub enum Kind {
    /// A string, without its quotes and escapes.
    Text(String),
    /// A name or a number.
    Word(String),
    Sign(char),
}

pub fn read(source: &str) -> Vec<Token> {
    // In order: two kinds of comment, three kinds of string, a number, a name, and any other sign.
    // A quote that is not closed on its line is an apostrophe in JSX, and so only a sign.
    let token = pattern!(
        r#"(?s)//[^\n]*|/\*.*?(?:\*/|$)|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\]|\\.)*`|[0-9][\w.]*|[\w$]+|\S"#
    );
    let mut lines = LineCounter::new(source.as_bytes(), Place::file("").at_line(1));
    let mut tokens = Vec::new();
    for found in token.find_iter(source) {
        let typed = found.as_str();
        let kind = match typed.chars().next().unwrap_or(' ') {
            '/' if typed.len() > 1 => continue,
            // A template that would have to be computed.
            '`' if typed.contains("${") => Kind::Sign('`'),
            '"' | '\'' | '`' if typed.len() > 1 => {
                Kind::Text(unescaped(&typed[1..typed.len() - 1]))
            }
            first if first.is_alphanumeric() || first == '_' || first == '$' => {
                Kind::Word(typed.to_owned())
            }
            sign => Kind::Sign(sign),
        };
        tokens.push(Token { kind, line: lines.place(found.start()).line });
    }
    tokens
}

fn unescaped(text: &str) -> String {
    // A run of "\u00e9" is taken whole, since two of them may make one character.
    let escape = pattern!(r"(?s)(?:\\u[0-9A-Fa-f]{4})+|\\.");
    escape.replace_all(text, |found: &regex::Captures| meaning(&found[0])).into_owned()
}

/// JSON's escapes are JavaScript's too. Any other stands for the sign after the backslash.
fn meaning(escape: &str) -> String {
    serde_json::from_str(&format!("\"{escape}\"")).unwrap_or_else(|_| escape[1..].replace('\n', ""))
}
