//! The HTML and JATS tags and entities found in titles, abstracts, cells and calendars.

use super::is_among;
use super::rich::Style;

#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    Style(Style),
    Paragraph,
    LineBreak,
    /// A heading inside an abstract.
    Heading,
    /// Its content repeats what stands beside it.
    Hidden,
    Strike,
    Link,
    None,
}

pub struct Tag<'a> {
    pub effect: Effect,
    pub closing: bool,
    pub name: &'a str,
    pub source: &'a str,
}

/// The tag that `text` starts with. Unknown ones are text: `List<T>` is no markup.
pub fn tag(text: &str) -> Option<Tag<'_>> {
    let found = pattern!(
        r#"^<(/?)((?:[A-Za-z]+:)?)([A-Za-z][A-Za-z0-9-]*)(?:\s+[A-Za-z:-]+\s*=[^<>]*)?\s*/?>"#
    )
    .captures(text)?;
    let name = found.get(3)?.as_str();
    let effect = match name.to_ascii_lowercase().as_str() {
        "i" | "em" | "italic" | "cite" => Effect::Style(Style::Italic),
        "b" | "strong" | "bold" => Effect::Style(Style::Bold),
        "code" | "tt" | "monospace" => Effect::Style(Style::Code),
        "sub" | "inf" => Effect::Style(Style::Sub),
        "sup" => Effect::Style(Style::Sup),
        "p" | "div" | "sec" | "list-item" | "blockquote" | "ul" | "ol" => Effect::Paragraph,
        "br" | "li" | "break" | "tr" => Effect::LineBreak,
        "title" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => Effect::Heading,
        "annotation" | "annotation-xml" | "head" => Effect::Hidden,
        "s" | "del" | "strike" => Effect::Strike,
        "a" => Effect::Link,
        _ if !found[2].is_empty() || is_among(name, TRANSPARENT) => Effect::None,
        _ => return None,
    };
    Some(Tag { effect, closing: !found[1].is_empty(), name, source: found.get(0)?.as_str() })
}

const TRANSPARENT: &str = "span font u sc scp small big center underline ext-link uri xref list \
    inline-formula disp-formula formula tex tex-math alternatives named-content styled-content abstract \
    math mi mn mo mrow msub msup msubsup mfrac mtext semantics html body html-blob table tbody td th wbr";

/// The value of one attribute of a tag.
pub fn attribute(tag: &str, name: &str) -> Option<String> {
    pattern!(r#"([A-Za-z:-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))"#)
        .captures_iter(tag)
        .find(|found| found[1].eq_ignore_ascii_case(name))
        .and_then(|found| found.get(2).or(found.get(3)).or(found.get(4)))
        .map(|value| html_escape::decode_html_entities(value.as_str()).into_owned())
}

/// The entity that `text` starts with: what it stands for, and its length.
pub fn entity(text: &str) -> Option<(String, usize)> {
    let source = pattern!(r"^&#?[A-Za-z0-9]{1,31};").find(text)?.as_str();
    let decoded = html_escape::decode_html_entities(source);
    (decoded != source).then(|| (decoded.into_owned(), source.len()))
}

/// HTML as lines of text, with each link's address after its words.
pub fn to_lines(html: &str) -> String {
    let mut text = String::new();
    let mut address = None;
    let mut hidden = false;
    let mut rest = html;
    while let Some(c) = rest.chars().next() {
        let Some(tag) = (c == '<').then(|| tag(rest)).flatten() else {
            text.extend((!hidden).then_some(c));
            rest = &rest[c.len_utf8()..];
            continue;
        };
        rest = &rest[tag.source.len()..];
        match tag.effect {
            Effect::Paragraph | Effect::Heading => text.push_str("\n\n"),
            Effect::LineBreak if !tag.closing => text.push('\n'),
            Effect::Hidden => hidden = !tag.closing,
            Effect::Link if !tag.closing => address = attribute(tag.source, "href"),
            Effect::Link => {
                if let Some(address) = address.take().filter(|address| !text.ends_with(address)) {
                    text.push_str(&format!(" {address} "));
                }
            }
            _ => {}
        }
    }
    html_escape::decode_html_entities(&text).into_owned()
}
