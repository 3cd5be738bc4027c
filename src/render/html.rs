//! Users' text as HTML: escaped, with its styles, its math and its links.

use std::borrow::Cow;
use std::sync::LazyLock;

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};

use crate::ident::links;
use crate::limits;
use crate::markup::rich::{Piece, Rich, Style};

pub fn escape(text: &str) -> Cow<'_, str> {
    html_escape::encode_quoted_attribute(text)
}

pub fn tag_of(style: Style) -> &'static str {
    match style {
        Style::Italic | Style::Math => "i",
        Style::Bold => "b",
        Style::Code => "code",
        Style::Sub => "sub",
        Style::Sup => "sup",
    }
}

pub fn line(text: &Rich) -> String {
    if !text.is_styled() {
        return escape(text.plain()).into_owned();
    }
    let piece = |piece: Piece| match piece {
        Piece::Text(text) => escape(text).into_owned(),
        Piece::Open(style) => format!("<{}>", tag_of(style)),
        Piece::Close(style) => format!("</{}>", tag_of(style)),
        Piece::Math(tex) => math(tex, MathDisplay::Inline),
    };
    text.pieces().into_iter().map(piece).collect()
}

pub fn paragraphs(text: &Rich) -> String {
    if text.is_empty() {
        String::new()
    } else {
        format!("<p dir=\"auto\">{}</p>", line(text).replace("\n\n", "</p><p dir=\"auto\">"))
    }
}

/// Plain text with its web addresses as links.
pub fn linked(text: &str) -> String {
    let (mut html, mut done) = (String::new(), 0);
    for (start, address) in links::find_all(text) {
        if let Some(url) = links::web(address) {
            html += &format!(
                "{}<a href=\"{}\">{}</a>",
                escape(&text[done..start]),
                escape(&url),
                escape(address)
            );
            done = start + address.len();
        }
    }
    html + &escape(&text[done..])
}

/// Plain text that keeps its paragraphs and line breaks.
pub fn plain_paragraphs(text: &str) -> String {
    let paragraphs = text.split("\n\n").map(str::trim).filter(|paragraph| !paragraph.is_empty());
    paragraphs
        .map(|paragraph| format!("<p dir=\"auto\">{}</p>", linked(paragraph).replace('\n', "<br>")))
        .collect()
}

/// MathML, or the TeX itself where it cannot be converted.
pub fn math(tex: &str, display: MathDisplay) -> String {
    static CONVERTER: LazyLock<Option<LatexToMathML>> =
        LazyLock::new(|| LatexToMathML::new(MathCoreConfig::default()).ok());
    let is_modest = tex.len() <= limits::FORMULA_BYTES
        && tex.matches(['{', '\\']).count() <= 4 * limits::NESTING;
    let converted = CONVERTER
        .as_ref()
        .filter(|_| is_modest)
        .and_then(|converter| converter.convert_with_local_state(tex, display).ok());
    // The converter passes some of its input through unescaped.
    converted
        .map_or_else(|| format!("<code>{}</code>", escape(tex)), |result| sanitise(&result.mathml))
}

/// How a grammar's name for a piece of code starts, and the class that the piece gets.
pub const CODE_CLASSES: [(&str, &str); 7] = [
    ("comment", "comment"),
    ("string", "string"),
    ("constant", "constant"),
    ("keyword.operator", ""),
    ("keyword", "keyword"),
    ("storage", "keyword"),
    ("entity.name", "name"),
];

const MATHML: &str = "math mi mn mo ms mtext mspace mrow mfrac msqrt mroot mstyle mpadded mphantom msub msup \
    msubsup munder mover munderover mmultiscripts mprescripts mtable mtr mtd merror";
const MATHML_ATTRIBUTES: &str = "display displaystyle scriptlevel mathvariant stretchy symmetric largeop \
    movablelimits form lspace rspace minsize maxsize linethickness accent accentunder width height depth";

/// Keeps harmless HTML and MathML, and nothing that runs or that loads from another host.
pub fn sanitise(html: &str) -> String {
    static CLEANER: LazyLock<ammonia::Builder> = LazyLock::new(|| {
        let mut cleaner = ammonia::Builder::default();
        cleaner.link_rel(None).add_tags(MATHML.split(' ')).add_generic_attributes(["dir"]);
        for tag in MATHML.split(' ') {
            cleaner.add_tag_attributes(tag, MATHML_ATTRIBUTES.split_whitespace());
        }
        for tag in ["h2", "h3", "h4", "h5", "h6", "div", "span"] {
            cleaner.add_tag_attributes(tag, ["id"]);
        }
        let alerts = [
            "markdown-alert-note",
            "markdown-alert-tip",
            "markdown-alert-important",
            "markdown-alert-warning",
            "markdown-alert-caution",
        ];
        cleaner.add_allowed_classes("blockquote", alerts);
        cleaner.add_allowed_classes("span", CODE_CLASSES.map(|(_, class)| class));
        // Whatever an input was written as, it is a task's box.
        cleaner.add_tags(["input"]).add_tag_attributes("input", ["checked", "aria-label"]);
        cleaner.set_tag_attribute_value("input", "type", "checkbox");
        cleaner.add_tag_attributes("input", ["disabled"]);
        cleaner.add_allowed_classes("div", ["footnote-definition"]).attribute_filter(
            |_, attribute, value| {
                let is_remote =
                    value.contains(':') || value.trim_start().replace('\\', "/").starts_with("//");
                (attribute != "src" || !is_remote).then_some(value.into())
            },
        );
        cleaner
    });
    CLEANER.clean(html).to_string()
}

/// JSON that can stand inside a `<script>` element.
pub fn embedded_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default().replace('<', "\\u003c")
}
