//! A page's lines as a tree. Each line knows how wide the gap above it is, and it holds the lines
//! that follow until a gap is as wide as its own.

use super::{date_lines, fields};
use crate::phrase::dates;
use crate::read::input::Options;
use crate::read::meaning::Meaning;
use crate::read::schedule::listing::{Line, LineKind};
use crate::read::schedule::meanings::link_words;
use crate::read::schedule::values::{labelled_lines, titles};
use crate::read::schedule::when::years;
use crate::text::{is_among, pattern, vocabulary};

/// The ranks that follow the six of headings.
const AFTER_RULE: usize = 7;
const BOLD: usize = 8;
const PLAIN: usize = 9;

/// What parts a line from the one above. The smaller it sorts, the wider it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Gap {
    /// How many HTML elements stay open across it.
    pub depth: usize,
    rank: usize,
    /// A list lies below the paragraph that leads to it, and more of a paragraph below both.
    indent: usize,
}

impl Gap {
    pub fn is_rule(self) -> bool {
        self.rank == AFTER_RULE
    }
}

/// What a line looks like, apart from its words.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Skeleton {
    pub kind: LineKind,
    pub element: String,
    pub label: Option<Meaning>,
    /// Its label as it is typed, if most entries have it and it has no meaning.
    pub other_label: Option<String>,
    pub is_emphasised: bool,
    pub links_paper: bool,
}

impl Skeleton {
    pub fn names_subject(&self) -> bool {
        matches!(self.label, Some(Meaning::Title | Meaning::Paper))
    }

    pub fn has_label(&self) -> bool {
        self.label.is_some() || self.other_label.is_some()
    }

    /// Whether any line of prose would look the same.
    pub fn is_plain(&self) -> bool {
        !self.has_label() && !self.element.contains('.') && !self.is_emphasised && !self.links_paper
    }
}

pub struct Node<'a> {
    pub line: &'a Line,
    /// Which of the page's lines it is.
    pub index: usize,
    pub gap: Gap,
    pub skeleton: Skeleton,
    /// Whether it only names a term or a month, and so stands between entries.
    pub is_divider: bool,
    /// The indent of the item whose first words it has. A picture may stand before them.
    pub opens_item: Option<usize>,
    /// Whether most entries have its label.
    pub is_field: bool,
}

impl Node<'_> {
    /// Its gap, or that of a paragraph if it only goes on with one.
    pub fn opening_gap(&self) -> Gap {
        Gap { indent: indent_of(self.line), ..self.gap }
    }

    pub fn is_heading(&self) -> bool {
        self.line.level().is_some()
    }
}

/// A node for each line that has words. Rules and bare tags only widen the gap below them.
pub fn nodes<'a>(lines: &'a [Line], options: &Options) -> Vec<Node<'a>> {
    let mut nodes = Vec::new();
    let mut follows_rule = false;
    let mut starts_block = false;
    let mut depth = usize::MAX;
    let mut item: Option<&Line> = None;
    for (index, (line, field)) in lines.iter().zip(fields::find(lines, options)).enumerate() {
        depth = depth.min(line.depth);
        starts_block |= line.starts_block;
        follows_rule |= line.kind == LineKind::Rule;
        item = if line.kind == LineKind::Item {
            Some(line)
        } else {
            item.filter(|item| line.indent > item.indent)
        };
        if line.cell.is_empty() && line.kind != LineKind::Opaque {
            continue;
        }
        let is_field = field.is_some();
        let skeleton = skeleton(line, field, options);
        let is_bold = line.kind == LineKind::Text
            && starts_block
            && line.indent == 0
            && skeleton.is_emphasised
            && !skeleton.has_label();
        let rank = match line.level() {
            Some(level) => level,
            None if follows_rule => AFTER_RULE,
            None if is_bold => BOLD,
            None => PLAIN,
        };
        let goes_on = !starts_block && rank == PLAIN && line.kind != LineKind::Item;
        let opens_item = item.map(|item| item.indent);
        let indent = match item.take() {
            Some(item) if line.level().is_none() => indent_of(item),
            _ if goes_on => usize::MAX,
            _ => indent_of(line),
        };
        let gap = Gap { depth, rank, indent };
        let is_divider = !is_field && is_divider(line, &lines[index + 1..]);
        nodes.push(Node { line, index, gap, skeleton, is_divider, opens_item, is_field });
        (follows_rule, starts_block, depth) = (false, false, usize::MAX);
    }
    nodes
}

fn indent_of(line: &Line) -> usize {
    match line.kind {
        LineKind::Heading(_) => 0,
        LineKind::Item | LineKind::Quote | LineKind::Opaque => 2 * line.indent + 1,
        _ => 2 * line.indent,
    }
}

fn skeleton(line: &Line, field: Option<String>, options: &Options) -> Skeleton {
    let label = labelled_lines::label_of(line, options)
        .or_else(|| labelled_lines::label_alone(line, options));
    // "## Talk 3: Tides" opens an entry, and is no field of one.
    let is_numbered = label == Some(Meaning::Title)
        && line.level().is_some()
        && titles::without_number(&line.cell).text() != line.cell.text();
    Skeleton {
        kind: line.kind,
        element: line.element.clone(),
        label: if is_numbered { None } else { label },
        other_label: if matches!(label, None | Some(Meaning::Ignore)) { field } else { None },
        is_emphasised: line.cell.is_all_emphasised(),
        links_paper: line.cell.links().any(|(words, address)| link_words::is_paper(words, address)),
    }
}

/// "Schedule for Fall 2025" or "Fall '25", but not "Winter Meeting 2026".
fn heads_term(text: &str) -> bool {
    const BESIDE_TERM: &str = "schedule talks seminars meetings sessions for in of the";
    let words = vocabulary::folded(text);
    let is_of_term = |word: &str| years::TERM_WORDS.has(word);
    words.split(' ').any(is_of_term)
        && words.split(' ').all(|word| {
            is_of_term(word) || is_among(word, BESIDE_TERM) || vocabulary::is_number(word)
        })
        && years::of_term(text).is_some()
}

/// "Fall 2025", "March 2026" or "**2019**".
fn is_divider(line: &Line, below: &[Line]) -> bool {
    /// No term's name has more bytes.
    const LONGEST: usize = 48;
    let text = line.cell.text();
    if text.len() > LONGEST || line.cell.has_link() || date_lines::starting(line).is_some() {
        return false;
    }
    let words = vocabulary::folded(&text);
    let is_month = pattern!(r"^\p{L}+(?: [0-9]{4})?$").is_match(&words)
        && words.split(' ').next().and_then(dates::month).is_some();
    // With a speaker below it, "Spring 2027 schedule" is what a meeting is about.
    let mut below = below.iter().filter(|line| !line.cell.is_empty());
    let starts_entry = |next: &Line| next.level().is_some() || date_lines::starting(next).is_some();
    years::is_term(&text)
        || heads_term(&text) && below.next().is_some_and(starts_entry)
        || line.level().is_some() && is_month
}
