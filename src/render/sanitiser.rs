//! Which of users' HTML may stand on a page.

use std::borrow::Cow;
use std::sync::LazyLock;

use ammonia::Builder;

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
/// The tags that links may point at: headings, footnotes and headings' second ids.
const TAGS_WITH_IDS: [&str; 7] = ["h2", "h3", "h4", "h5", "h6", "div", "span"];
/// For GitHub's alerts, such as `> [!NOTE]`.
const ALERT_CLASSES: [&str; 5] = [
    "markdown-alert-note",
    "markdown-alert-tip",
    "markdown-alert-important",
    "markdown-alert-warning",
    "markdown-alert-caution",
];

/// Keeps harmless HTML and MathML, and nothing that runs or that loads from another host.
pub fn sanitise(html: &str) -> String {
    static CLEANER: LazyLock<Builder> = LazyLock::new(cleaner);
    CLEANER.clean(html).to_string()
}

/// Ammonia's own rules, and what Markdown, math and code need besides.
fn cleaner() -> Builder<'static> {
    let mut cleaner = Builder::default();
    cleaner.link_rel(None).add_tags(MATHML.split(' ')).add_generic_attributes(["dir"]);
    for tag in MATHML.split(' ') {
        cleaner.add_tag_attributes(tag, MATHML_ATTRIBUTES.split_whitespace());
    }
    for tag in TAGS_WITH_IDS {
        cleaner.add_tag_attributes(tag, ["id"]);
    }
    cleaner.add_allowed_classes("blockquote", ALERT_CLASSES);
    cleaner.add_allowed_classes("span", CODE_CLASSES.map(|(_, class)| class));
    cleaner.add_allowed_classes("div", ["footnote-definition"]);
    // Whatever an input was written as, it is a task's box.
    cleaner.add_tags(["input"]).add_tag_attributes("input", ["checked", "aria-label", "disabled"]);
    cleaner.set_tag_attribute_value("input", "type", "checkbox");
    cleaner.attribute_filter(unless_remote_source);
    cleaner
}

/// An attribute's value, or `None` to drop a `src` that may name another host.
fn unless_remote_source<'a>(_tag: &str, attribute: &str, value: &'a str) -> Option<Cow<'a, str>> {
    if attribute == "src" && is_remote(value) { None } else { Some(value.into()) }
}

/// Browsers read a backslash as a slash.
fn is_remote(address: &str) -> bool {
    address.contains(':') || address.trim_start().replace('\\', "/").starts_with("//")
}
