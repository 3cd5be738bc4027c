//! Finds entries that each have a box of their own: an HTML element, an item, or the room between two rules.
//!
//! Such an entry starts where its box does, whatever its first line looks like.

use super::tree::Node;
use crate::text::tally::{FEW, commonest};

/// What a box starts with.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Opening {
    /// With the number of elements that stay open around it.
    Element(usize),
    /// With its indent.
    Item(usize),
    Rule,
}

impl Opening {
    fn is_at(self, node: &Node) -> bool {
        match self {
            Self::Element(depth) => node.gap.depth <= depth,
            Self::Item(indent) => node.opens_item == Some(indent),
            Self::Rule => node.gap.is_rule(),
        }
    }
}

/// Where the box of each of the `dated` nodes starts, if most have one. `free` has, for each, the
/// nodes that may belong to it, from its date upwards.
pub fn starts(nodes: &[Node], dated: &[usize], free: &[Vec<usize>]) -> Option<Vec<Option<usize>>> {
    let between = dated.windows(2).filter_map(|pair| opening(&nodes[pair[0] + 1..=pair[1]]));
    let (usual, count) = commonest(between)?;
    if dated.len() < FEW || 3 * count < 2 * (dated.len() - 1) {
        return None;
    }
    let mut starts: Vec<Option<usize>> =
        free.iter().map(|free| free.iter().copied().find(|at| usual.is_at(&nodes[*at]))).collect();
    if usual == Opening::Rule {
        // What stands above the first rule as it does above the others is the top of an entry.
        let above = |start: &Option<usize>| Some(&nodes[start.as_ref()?.checked_sub(1)?].skeleton);
        if above(&starts[0]).is_some() && above(&starts[0]) == above(&starts[1]) {
            return None;
        }
        // The first entry, and the first of each term, has no rule above it.
        let (first_line, _) = commonest(starts.iter().flatten().map(|at| &nodes[*at].skeleton))?;
        for (start, free) in starts.iter_mut().zip(free).filter(|(start, _)| start.is_none()) {
            let below_heading = free.iter().copied().take_while(|at| !nodes[*at].is_heading());
            *start = below_heading.filter(|at| nodes[*at].skeleton == *first_line).last();
        }
    }
    // Else the rules stand below the dates, and not between the entries.
    starts[0].is_some().then_some(starts)
}

/// The one place among these nodes at which a box can start, if there is just one.
fn opening(nodes: &[Node]) -> Option<Opening> {
    let depth = nodes.iter().map(|node| node.gap.depth).min()?;
    if nodes.len() > 1 && nodes.iter().filter(|node| node.gap.depth == depth).count() == 1 {
        return Some(Opening::Element(depth));
    }
    let widest = nodes.iter().min_by_key(|node| node.gap)?;
    if nodes.iter().filter(|node| node.gap == widest.gap).count() > 1 {
        None
    } else if widest.gap.is_rule() {
        Some(Opening::Rule)
    } else {
        widest.opens_item.map(Opening::Item)
    }
}
