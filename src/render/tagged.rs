//! Text as reference managers take it.

use super::html;
use crate::markup::rich::{Piece, Rich};
use crate::markup::tags;

/// Styles as the few HTML tags that RIS and CSL know. Text is escaped only where it would be taken for markup.
pub fn with_tags(text: &Rich) -> String {
    let mut tagged = String::new();
    for piece in text.pieces() {
        match piece {
            Piece::Text(text) => tagged += &as_text(text),
            Piece::Open(style) => tagged += &format!("<{}>", html::tag_of(style)),
            Piece::Close(style) => tagged += &format!("</{}>", html::tag_of(style)),
            Piece::Math(tex) => tagged += &format!("${tex}$"),
        }
    }
    tagged
}

/// Escapes only what would be taken for a tag or an entity.
pub fn as_text(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for (at, sign) in text.char_indices() {
        if sign == '<' && tags::tag(&text[at..]).is_some() {
            escaped.push_str("&lt;");
        } else if sign == '&' && tags::entity(&text[at..]).is_some() {
            escaped.push_str("&#38;");
        } else {
            escaped.push(sign);
        }
    }
    escaped
}

/// Semicolons part keywords, and one at the end says so where the only keyword holds a comma.
pub fn keyword_list<'a>(keywords: impl Iterator<Item = &'a String>) -> String {
    let list = keywords.map(|word| word.replace(';', ",")).collect::<Vec<_>>().join("; ");
    if list.contains(',') && !list.contains(';') { list + ";" } else { list }
}
