//! The HTML and JATS tags and entities found in titles, abstracts, cells and calendars.

use super::html::{self, Kind};
use super::rich::Style;
use crate::text::{is_among, pattern};

/// What a known tag does to the text in or around it.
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
    /// The tag goes, and its content stays.
    None,
}

pub struct Tag<'a> {
    pub effect: Effect,
    pub closing: bool,
    /// Without its prefix, such as "jats:".
    pub name: &'a str,
    /// The whole tag, as it is written.
    pub source: &'a str,
}

/// The tag that `text` starts with. Unknown ones are text: `List<T>` is no markup.
pub fn tag(text: &str) -> Option<Tag<'_>> {
    // "<i>", "</jats:p>", "<a href=x>". The groups are the slash, the prefix and the name.
    let found = pattern!(
        r#"^<(/?)((?:[A-Za-z]+:)?)([A-Za-z][A-Za-z0-9-]*)(?:\s+[A-Za-z:-]+\s*=[^<>]*)?\s*/?>"#
    )
    .captures(text)?;
    let name = found.get(3)?.as_str();
    let is_namespaced = !found[2].is_empty();
    let effect = match effect(name) {
        Some(effect) => effect,
        None if is_namespaced => Effect::None,
        None => return None,
    };
    Some(Tag { effect, closing: !found[1].is_empty(), name, source: found.get(0)?.as_str() })
}

/// Whether a text has a known tag or a comment, and so is HTML.
pub fn are_in(text: &str) -> bool {
    text.contains("<!--") && text.contains("-->")
        || text.match_indices('<').any(|(at, _)| tag(&text[at..]).is_some())
}

/// `None` for a name that is not known.
fn effect(name: &str) -> Option<Effect> {
    Some(match name.to_ascii_lowercase().as_str() {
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
        _ if is_among(name, TRANSPARENT) => Effect::None,
        _ => return None,
    })
}

/// The tags that are known and do nothing.
const TRANSPARENT: &str = "span font u sc scp small big center underline ext-link uri xref list \
    inline-formula disp-formula formula tex tex-math alternatives named-content styled-content abstract \
    math mi mn mo mrow msub msup msubsup mfrac mtext semantics html body html-blob table tbody td th wbr";

/// The entity that `text` starts with: what it stands for, and its length.
pub fn entity(text: &str) -> Option<(String, usize)> {
    let source = pattern!(r"^&#?[A-Za-z0-9]{1,31};").find(text)?.as_str();
    let decoded = html_escape::decode_html_entities(source);
    (decoded != source).then(|| (decoded.into_owned(), source.len()))
}

/// HTML as lines of text, with each link's address after its words.
pub fn to_lines(source: &str) -> String {
    let mut text = String::new();
    let mut address: Option<String> = None;
    let mut is_hidden = false;
    for token in html::tokens(source) {
        let typed = &source[token.span];
        match (&token.kind, effect_of(&token.kind)) {
            (Kind::Start(_), Some(Effect::Hidden)) => is_hidden = true,
            (Kind::End(_), Some(Effect::Hidden)) => is_hidden = false,
            _ if is_hidden => {}
            (Kind::Text(words), _) => text.push_str(words),
            (Kind::Start(_) | Kind::End(_), None) => text.push_str(typed),
            (_, Some(Effect::Paragraph | Effect::Heading)) => text.push_str("\n\n"),
            (Kind::Start(_), Some(Effect::LineBreak)) => text.push('\n'),
            (Kind::Start(tag), Some(Effect::Link)) => {
                address = tag.attribute("href").map(str::to_owned)
            }
            (Kind::End(_), Some(Effect::Link)) => {
                if let Some(address) = address.take().filter(|address| !text.ends_with(address)) {
                    text.push_str(&format!(" {address} "));
                }
            }
            _ => {}
        }
    }
    text
}

/// What a token does to the text around it. `None` for text, and for a tag that is not known.
pub fn effect_of(token: &Kind) -> Option<Effect> {
    let name = match token {
        Kind::Start(tag) => &tag.name,
        Kind::End(name) => name,
        Kind::Text(_) | Kind::Unseen => return None,
    };
    // Any tag with a prefix is markup, but "<https://a.example>" is an address.
    match name.split_once(':') {
        Some((space, name)) if !is_among(space, "http https mailto") => {
            effect(name).or(Some(Effect::None))
        }
        _ => effect(name),
    }
}

/// Plain text as Markdown that shows it unchanged.
pub fn as_markdown(text: &str) -> String {
    pattern!(r"[\\`*_\[\]<>#|~&]").replace_all(text, r"\$0").into_owned()
}
