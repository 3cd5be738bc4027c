//! XML, parsed only once its depth is known to be safe.

use roxmltree::{Document, Node};

use crate::limits;

/// On failure, the line (from 0) and the cause.
pub fn parse(text: &str) -> Result<Document<'_>, (usize, String)> {
    let mut depth = 0_usize;
    for tag in text.split('<').skip(1) {
        let head = tag.split('>').next().unwrap_or_default();
        if head.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !head.starts_with(['?', '!']) && !head.ends_with('/') {
            depth += 1;
        }
        if depth > limits::NESTING {
            return Err((0, format!("elements nest more than {} deep", limits::NESTING)));
        }
    }
    Document::parse(text)
        .map_err(|error| ((error.pos().row as usize).saturating_sub(1), error.to_string()))
}

/// The children with a name, in whatever namespace.
pub fn children<'a, 'i>(node: Node<'a, 'i>, name: &'a str) -> impl Iterator<Item = Node<'a, 'i>> {
    node.children().filter(move |child| child.tag_name().name() == name)
}

/// The text of the first such child that has any.
pub fn child_text<'a>(node: Node<'a, '_>, name: &'a str) -> &'a str {
    children(node, name).find_map(|child| child.text()).unwrap_or_default()
}

/// An attribute by its name, in whatever namespace.
pub fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.attributes().find(|attribute| attribute.name() == name).map(|attribute| attribute.value())
}
