//! HTML as a list of tokens, each with its place in the source. html5ever does the parsing.

use std::cell::RefCell;
use std::ops::Range;

use html5ever::tokenizer::states::RawKind;
use html5ever::tokenizer::{self as parser, BufferQueue, TokenSink, TokenSinkResult, Tokenizer};

use crate::text::is_among;

#[derive(Debug, PartialEq)]
pub struct Token {
    pub kind: Kind,
    /// Its bytes in the source.
    pub span: Range<usize>,
}

#[derive(Debug, PartialEq)]
pub enum Kind {
    Start(Tag),
    /// With the tag's name in lower case.
    End(String),
    /// With its entities resolved.
    Text(String),
    /// A comment or a doctype.
    Unseen,
}

#[derive(Debug, PartialEq)]
pub struct Tag {
    /// In lower case, as the attributes' names are.
    pub name: String,
    pub attributes: Vec<(String, String)>,
    pub is_self_closing: bool,
}

impl Tag {
    /// `<br>`, `<img>` or `<span/>`
    pub fn lacks_end_tag(&self) -> bool {
        self.is_self_closing
            || is_among(&self.name, "img input br hr link meta source col embed area track")
    }

    /// Whether its style draws a line through the element.
    pub fn is_struck(&self) -> bool {
        self.attribute("style").is_some_and(|style| style.contains("line-through"))
    }

    pub fn attribute(&self, wanted: &str) -> Option<&str> {
        self.attributes.iter().find(|(name, _)| name == wanted).map(|(_, value)| value.as_str())
    }
}

/// The tokens, which cover the source without gaps. Tags are as written: none is implied or closed.
pub fn tokens(source: &str) -> Vec<Token> {
    let tokenizer = Tokenizer::new(Sink::default(), Default::default());
    let queue = BufferQueue::default();
    let mut tokens = Vec::new();
    let mut fed = 0;
    // html5ever tells no offsets. Fed up to each "<" and ">", it shows where each token ends.
    for piece in source.split_inclusive(['<', '>']) {
        queue.push_back(piece.into());
        let _ = tokenizer.feed(&queue);
        fed += piece.len();
        // A "<" that ends the piece is still waiting for what follows it.
        let end = if piece.ends_with('<') { fed - 1 } else { fed };
        for kind in tokenizer.sink.0.take() {
            push(&mut tokens, kind, end);
        }
    }
    tokenizer.end();
    for kind in tokenizer.sink.0.take() {
        push(&mut tokens, kind, fed);
    }
    // A tag that is never closed is kept as text, so that nothing is lost.
    let end = tokens.last().map_or(0, |last| last.span.end);
    if end < fed {
        push(&mut tokens, Kind::Text(source[end..].to_owned()), fed);
    }
    tokens
}

/// Adds a token that reaches from the last one to `end`. Text is joined to text before it.
fn push(tokens: &mut Vec<Token>, kind: Kind, end: usize) {
    if let (Some(Token { kind: Kind::Text(text), span }), Kind::Text(more)) =
        (tokens.last_mut(), &kind)
    {
        text.push_str(more);
        span.end = end;
        return;
    }
    let start = tokens.last().map_or(0, |last| last.span.end);
    tokens.push(Token { kind, span: start..end });
}

/// The opening tags alone.
pub fn tags(source: &str) -> Vec<Tag> {
    let mut tags = Vec::new();
    for token in tokens(source) {
        if let Kind::Start(tag) = token.kind {
            tags.push(tag);
        }
    }
    tags
}

/// Holds what html5ever has found since it was last emptied.
#[derive(Default)]
struct Sink(RefCell<Vec<Kind>>);

impl TokenSink for Sink {
    type Handle = ();

    fn process_token(&self, token: parser::Token, _line: u64) -> TokenSinkResult<()> {
        let mut next = TokenSinkResult::Continue;
        let kind = match token {
            parser::TagToken(tag) if tag.kind == parser::EndTag => Kind::End(tag.name.to_string()),
            parser::TagToken(tag) => {
                // A "<" inside these opens no tag.
                if matches!(&*tag.name, "script" | "style") && !tag.self_closing {
                    next = TokenSinkResult::RawData(RawKind::Rawtext);
                }
                let mut attributes = Vec::new();
                for attribute in tag.attrs {
                    attributes
                        .push((attribute.name.local.to_string(), attribute.value.to_string()));
                }
                let name = tag.name.to_string();
                Kind::Start(Tag { name, attributes, is_self_closing: tag.self_closing })
            }
            parser::CharacterTokens(text) => Kind::Text(text.to_string()),
            parser::CommentToken(_) | parser::DoctypeToken(_) => Kind::Unseen,
            _ => return next,
        };
        self.0.borrow_mut().push(kind);
        next
    }
}

/// How many tokens the element takes that the first one opens. One that is never closed takes all.
pub fn element_length(tokens: &[Token], name: &str) -> usize {
    let mut depth = 0;
    for (at, token) in tokens.iter().enumerate() {
        match &token.kind {
            Kind::Start(tag) if tag.name == name => depth += 1,
            Kind::End(closed) if closed == name => depth -= 1,
            _ => {}
        }
        if depth == 0 {
            return at + 1;
        }
    }
    tokens.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tokens_know_where_they_stand() {
        let source =
            "a &lt; é < b<A HREF=/x?a=1&amp;b title='>'>c</a><!-- <i> --><script>1<i</script><b";
        let pieces: Vec<&str> =
            tokens(source).into_iter().map(|token| &source[token.span]).collect();
        let link = "<A HREF=/x?a=1&amp;b title='>'>";
        assert_eq!(
            pieces,
            [
                "a &lt; é < b",
                link,
                "c",
                "</a>",
                "<!-- <i> -->",
                "<script>",
                "1<i",
                "</script>",
                "<b"
            ]
        );
        assert_eq!(tags(link)[0].attribute("href"), Some("/x?a=1&b"));
        assert_eq!(tokens(source)[0].kind, Kind::Text("a < é < b".to_owned()));
    }
}
