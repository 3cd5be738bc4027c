//! MathML in a title or an abstract. Letters with indices become styled text, and the rest TeX.

use super::html::{self, Kind};
use super::rich::{Builder, Style};
use crate::limits;
use crate::text::is_among;

/// A MathML element with all that is inside it.
#[derive(Default)]
pub struct Element {
    /// Without its prefix, such as "mml:".
    name: String,
    text: String,
    attributes: Vec<(String, String)>,
    children: Vec<Element>,
}

/// Elements that can be written without two-dimensional layout.
const FLAT: &str = "math mrow mi mn mo ms mtext mspace mstyle mpadded semantics msub msup mmultiscripts mprescripts none";

/// The tree of one `<math>` element. `None` if it nests too deeply.
pub fn parse(source: &str) -> Option<Element> {
    let mut open = vec![Element::default()];
    for token in html::tokens(source) {
        let closes = match token.kind {
            Kind::Start(tag) => {
                let name = tag.name.rsplit(':').next().unwrap_or_default().to_owned();
                open.push(Element { name, attributes: tag.attributes, ..Element::default() });
                tag.is_self_closing
            }
            Kind::End(_) => true,
            Kind::Text(text) => {
                // Invisible operators, such as "times", are dropped.
                let seen = text.chars().filter(|c| !matches!(c, '\u{2061}'..='\u{2064}'));
                open.last_mut()?.text.extend(seen);
                false
            }
            Kind::Unseen => false,
        };
        if open.len() > limits::NESTING {
            return None;
        }
        if closes && open.len() > 1 {
            let element = open.pop()?;
            if !element.name.starts_with("annotation") && element.name != "mphantom" {
                open.last_mut()?.children.push(element);
            }
        }
    }
    open.swap_remove(0).children.pop()
}

impl Element {
    /// Writes it as styled text if it can be, and else as TeX.
    pub fn write(&self, out: &mut Builder) {
        if self.is_flat(false) { self.write_flat(out) } else { out.math(&self.tex()) }
    }

    /// Whether it starts with an index that belongs to the word beside it, as the 2 of "CO₂".
    pub fn starts_with_index(&self) -> bool {
        let Some(first) = self.children.first() else { return false };
        let has_index = is_among(&self.name, "msub msup msubsup mmultiscripts");
        has_index && first.is_blank() || first.starts_with_index()
    }

    fn is_blank(&self) -> bool {
        self.text.trim().is_empty() && self.children.iter().all(Self::is_blank)
    }

    fn attribute(&self, wanted: &str) -> Option<&str> {
        self.attributes.iter().find(|(name, _)| name == wanted).map(|(_, value)| value.as_str())
    }

    /// Whether styles can show it. They cannot show an index on an index.
    fn is_flat(&self, is_in_index: bool) -> bool {
        let has_index = is_among(&self.name, "msub msup mmultiscripts");
        let has_font = matches!(self.attribute("mathvariant"), Some("double-struck" | "script"));
        if !is_among(&self.name, FLAT) || has_index && is_in_index || has_font {
            return false;
        }
        let mut children = self.children.iter().enumerate();
        children.all(|(at, child)| child.is_flat(is_in_index || has_index && at > 0))
    }

    fn write_flat(&self, out: &mut Builder) {
        let text = self.text.trim();
        match (self.name.as_str(), &self.children[..]) {
            ("mi", _) if text.chars().count() == 1 && self.attribute("mathvariant").is_none() => {
                out.open(Style::Italic);
                out.push_str(text);
                out.close(Style::Italic);
            }
            ("mtext", _) => out.push_str(&self.text),
            ("mspace", _) => out.push(' '),
            ("msub" | "msup", [base, index]) => {
                base.write_flat(out);
                index.write_as(if self.name == "msub" { Style::Sub } else { Style::Sup }, out);
            }
            ("mmultiscripts", [base, indices @ ..]) => {
                let (after, before) = part_indices(indices);
                write_pairs(before, out);
                base.write_flat(out);
                write_pairs(after, out);
            }
            (_, children) => {
                out.push_str(text);
                for child in children {
                    child.write_flat(out);
                }
            }
        }
    }

    fn write_as(&self, style: Style, out: &mut Builder) {
        out.open(style);
        self.write_flat(out);
        out.close(style);
    }

    fn tex(&self) -> String {
        let parts: Vec<String> = self.children.iter().map(Self::tex).collect();
        let text = escape(self.text.trim());
        match (self.name.as_str(), &parts[..]) {
            ("mi", _) => self.identifier(&text),
            ("mtext" | "ms", _) => format!("\\text{{{}}}", escape(&self.text)),
            ("mspace", _) => "\\,".to_owned(),
            ("mfrac", [above, below]) => format!("\\frac{{{above}}}{{{below}}}"),
            ("msqrt", _) => format!("\\sqrt{{{}}}", parts.concat()),
            ("mroot", [base, degree]) => format!("\\sqrt[{degree}]{{{base}}}"),
            ("msub", [base, index]) => format!("{{{base}}}_{{{index}}}"),
            ("msup", [base, index]) => format!("{{{base}}}^{{{index}}}"),
            ("msubsup" | "munderover", [base, low, high]) => {
                format!("{{{base}}}_{{{low}}}^{{{high}}}")
            }
            ("munder", [base, low]) => format!("\\underset{{{low}}}{{{base}}}"),
            ("mover", [base, high]) => match accent(self.children[1].text.trim()) {
                Some(command) => format!("\\{command}{{{base}}}"),
                None => format!("\\overset{{{high}}}{{{base}}}"),
            },
            ("mmultiscripts", [base, ..]) => {
                let (after, before) = part_indices(&self.children[1..]);
                format!("{}{base}{}", tex_of_pairs(before), tex_of_pairs(after))
            }
            ("mfenced", _) => {
                let open = escape(self.attribute("open").unwrap_or("("));
                let close = escape(self.attribute("close").unwrap_or(")"));
                format!("{open}{}{close}", parts.join(","))
            }
            ("mtable", _) => format!("\\begin{{matrix}}{}\\end{{matrix}}", parts.join("\\\\")),
            ("mtr", _) => parts.join("&"),
            _ => text + &parts.concat(),
        }
    }

    /// The TeX of an `<mi>`, in the font that it asks for.
    fn identifier(&self, text: &str) -> String {
        match self.attribute("mathvariant") {
            Some("double-struck") => format!("\\mathbb{{{text}}}"),
            Some("script") => format!("\\mathcal{{{text}}}"),
            Some("bold") => format!("\\mathbf{{{text}}}"),
            None if text.chars().count() <= 1 => text.to_owned(),
            _ => format!("\\mathrm{{{text}}}"),
        }
    }
}

/// The indices of `<mmultiscripts>` that follow its base, and those that stand before it.
fn part_indices(indices: &[Element]) -> (&[Element], &[Element]) {
    match indices.iter().position(|index| index.name == "mprescripts") {
        Some(mark) => (&indices[..mark], &indices[mark + 1..]),
        None => (indices, &[]),
    }
}

/// Lower and upper indices come in turn.
fn write_pairs(indices: &[Element], out: &mut Builder) {
    for (at, index) in indices.iter().enumerate() {
        index.write_as(if at % 2 == 0 { Style::Sub } else { Style::Sup }, out);
    }
}

/// The indices of `<mmultiscripts>` as TeX: `{}_{1}^{2}`.
fn tex_of_pairs(indices: &[Element]) -> String {
    let mut tex = String::new();
    for pair in indices.chunks_exact(2) {
        tex += &format!("{{}}_{{{}}}^{{{}}}", pair[0].tex(), pair[1].tex());
    }
    tex
}

/// TeX's command for a mark that stands over a letter.
fn accent(mark: &str) -> Option<&'static str> {
    match mark {
        "¯" | "‾" | "_" | "\u{304}" | "\u{305}" => Some("overline"),
        "^" | "ˆ" | "\u{302}" => Some("hat"),
        "~" | "˜" | "\u{303}" => Some("tilde"),
        "→" | "\u{20d7}" => Some("vec"),
        "˙" | "." | "\u{307}" => Some("dot"),
        _ => None,
    }
}

/// Signs that have no escape in a formula give way to ones that look alike.
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        match c {
            '{' | '}' | '%' | '#' | '&' | '_' | '$' => escaped.extend(['\\', c]),
            '\\' => escaped.push('∖'),
            '~' => escaped.push('∼'),
            '^' => escaped.push('∧'),
            _ => escaped.push(c),
        }
    }
    escaped
}
