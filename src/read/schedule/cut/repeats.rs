//! Cuts a page into entries: the parts of its tree that repeat, with one date in each.
//!
//! Dated lines that look alike are a series. All entries of a series are cut the same way, so a
//! date may stand first, last or between.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::boxes;
use super::date_lines::{Mark, Position};
use super::tree::{Gap, Node, Skeleton};
use crate::read::meaning::Meaning;
use crate::read::schedule::listing::LineKind;
use crate::read::schedule::values::{keys, titles};
use crate::read::schedule::when::date_order;
use crate::text::tally::{FEW, commonest};

/// How many lines of an entry may stand above its date.
const ABOVE: usize = 8;
/// How many lines below a date are compared with those below the others.
const BELOW: usize = 40;

/// The nodes of one entry.
pub struct Cut {
    pub nodes: Range<usize>,
    /// The one that has its date.
    pub dated: usize,
    /// Whether most entries of its series start with a heading.
    pub has_heading: bool,
    /// Whether enough others are like it to show a pattern.
    is_repeated: bool,
}

/// The entries of a page, in order. `marks` has one for each node that has a date.
pub fn cuts(nodes: &[Node], marks: &[Option<Mark>]) -> Vec<Cut> {
    let mut alike: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (at, mark) in marks.iter().enumerate() {
        if let Some(mark) = mark {
            let Node { line, .. } = nodes[at];
            let form = (mark.position, line.kind, line.indent, &line.element);
            alike.entry(form).or_default().push(at);
        }
    }
    // An item that words its date otherwise is an entry if it keeps step with the rest of its list.
    let mut items: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for (at, Node { line, .. }) in nodes.iter().enumerate() {
        if line.kind == LineKind::Item && marks[at].is_some() {
            items.entry(line.indent).or_default().push(at);
        }
    }
    items.retain(|_, dated| are_in_step(dated, marks));
    let mut sure = Vec::new();
    let mut unsure = Vec::new();
    for ((position, kind, indent, _), dated) in alike {
        let series = Series { nodes, marks, dated };
        if position.is_sure() {
            sure.extend(series.cuts());
        } else if series.keeps_time(position)
            || kind == LineKind::Item && items.contains_key(&indent)
        {
            unsure.extend(series.cuts());
        }
    }
    let headed = sure
        .iter()
        .chain(&unsure)
        .filter(|cut| cut.is_repeated && nodes[cut.nodes.start].is_heading());
    let headed: BTreeSet<usize> = headed.map(|cut| cut.nodes.start).collect();
    // "## Part 2, from 13 July" is no entry, if entries with headings of their own stand under it.
    let heads_entries =
        |cut: &Cut| !cut.is_repeated && headed.range(cut.nodes.clone()).nth(1).is_some();
    for cut in &mut sure {
        end_notice(cut, &headed, nodes, marks);
    }
    sure.retain(|cut| !holds_a_list(cut, nodes, marks) && !heads_entries(cut));
    let mut is_taken = vec![false; nodes.len()];
    let mut taken = Vec::new();
    for mut cuts in [sure, unsure] {
        cuts.sort_by_key(|cut| (cut.nodes.start, usize::MAX - cut.nodes.end));
        for cut in cuts {
            if !is_taken[cut.nodes.clone()].contains(&true) {
                is_taken[cut.nodes.clone()].fill(true);
                taken.push(cut);
            }
        }
    }
    taken.sort_by_key(|cut| cut.nodes.start);
    taken
}

/// "## No talk on 6 May" ends at the next heading of its level that starts an entry, also if that
/// entry has its date elsewhere. Those that start with a heading are `headed`.
fn end_notice(cut: &mut Cut, headed: &BTreeSet<usize>, nodes: &[Node], marks: &[Option<Mark>]) {
    let has_words = marks[cut.dated].as_ref().is_some_and(|mark| !mark.is_bare);
    let level = nodes[cut.dated].line.level();
    let mut later = headed.range(cut.dated..cut.nodes.end).filter(|at| **at > cut.dated);
    if has_words && let Some(next) = later.find(|at| nodes[**at].line.level() <= level) {
        cut.nodes.end = *next;
    }
}

fn are_in_step(dated: &[usize], marks: &[Option<Mark>]) -> bool {
    let marks = dated.iter().flat_map(|at| &marks[*at]);
    date_order::are_in_step(&marks.map(|mark| mark.dated.date.text()).collect::<Vec<_>>())
}

/// Whether an entry is mostly dated lines, each of which is then an entry of its own.
fn holds_a_list(cut: &Cut, nodes: &[Node], marks: &[Option<Mark>]) -> bool {
    /// This many dated lines are a list, however long the entry is.
    const MANY: usize = 6;
    // Under "17 March", "2.10" numbers a section or an exercise.
    let is_plain = |mark: &Mark| keys::holds_date(&mark.dated.date.text());
    let is_top_plain = marks[cut.dated].as_ref().is_some_and(is_plain);
    let mut dated = 0;
    for at in cut.nodes.clone().filter(|at| *at != cut.dated) {
        if let Some(mark) = &marks[at]
            && mark.position == Position::Leading
            && (is_plain(mark) || !is_top_plain)
        {
            dated += 1;
        }
    }
    dated >= 2 && 4 * dated > cut.nodes.len() && !has_list_as_annex(cut, nodes, marks)
        || dated >= MANY
}

/// Whether one of several dated headings has a title or a paper of its own, and other dates only under a further
/// heading such as "Action items".
fn has_list_as_annex(cut: &Cut, nodes: &[Node], marks: &[Option<Mark>]) -> bool {
    let own: Vec<usize> =
        (cut.dated + 1..cut.nodes.end).take_while(|at| !nodes[*at].is_heading()).collect();
    cut.is_repeated
        && nodes[cut.dated].is_heading()
        && own.iter().any(|at| nodes[*at].skeleton.names_subject())
        && own.iter().all(|at| marks[*at].is_none())
}

/// Dated lines that look alike.
struct Series<'a> {
    nodes: &'a [Node<'a>],
    marks: &'a [Option<Mark>],
    dated: Vec<usize>,
}

impl Series<'_> {
    /// Whether its dates follow one another as meetings do, and unlike those in citations.
    fn keeps_time(&self, position: Position) -> bool {
        if self.dated.len() < FEW {
            return position == Position::Trailing;
        }
        are_in_step(&self.dated, self.marks)
    }

    fn cuts(&self) -> Vec<Cut> {
        let starts = self.starts();
        let usual_gap = commonest(starts.iter().map(|at| self.nodes[*at].opening_gap()));
        let usual_lines = self.usual_lines(&starts);
        let headings = starts.iter().filter(|at| self.nodes[**at].is_heading()).count();
        let has_heading = 2 * headings >= starts.len();
        let depths: Vec<usize> =
            starts.iter().map(|at| self.nodes[*at].opening_gap().depth).collect();
        let is_sinking = depths.is_sorted() && depths.get(1) < depths.last();
        let mut cuts = Vec::new();
        for (number, (&start, &dated)) in starts.iter().zip(&self.dated).enumerate() {
            let next = starts.get(number + 1).copied().unwrap_or(self.nodes.len());
            // The first of a list may stand below a wider gap than the rest.
            let own_gap = self.nodes[start].opening_gap();
            let mut gap = usual_gap.map_or(own_gap, |(usual, _)| usual.max(own_gap));
            // After a tag that is never closed, each entry lies deeper than the one above.
            if is_sinking && let Some(below) = self.nodes.get(next) {
                gap = own_gap.max(below.opening_gap().min(gap));
            }
            let cut =
                Cut { nodes: start..next, dated, has_heading, is_repeated: starts.len() >= FEW };
            cuts.push(Cut { nodes: start..self.end(&cut, gap, &usual_lines), ..cut });
        }
        cuts
    }

    /// Where each entry starts: at the line that holds its date, or else at the date.
    fn starts(&self) -> Vec<usize> {
        let holders: Vec<Vec<usize>> = (0..self.dated.len()).map(|at| self.holders(at)).collect();
        let mut counts: BTreeMap<&Skeleton, usize> = BTreeMap::new();
        for holder in holders.iter().flatten() {
            *counts.entry(&self.nodes[*holder].skeleton).or_default() += 1;
        }
        let held = holders.iter().filter(|holders| !holders.is_empty()).count();
        let is_habit = self.dated.len() >= FEW && 3 * held >= 2 * self.dated.len();
        let leader = self.leader();
        let lines_above = self.lines_above();
        let boxes = self.boxes();
        let mut starts: Vec<usize> = Vec::new();
        for (number, &dated) in self.dated.iter().enumerate() {
            if let Some(start) = boxes.as_ref().and_then(|starts| starts[number]) {
                starts.push(start);
                continue;
            }
            let mut holders = holders[number].clone();
            // A dated heading starts its own entry, unless the pattern shows otherwise.
            let wants_title = self.is_bare(dated) && !self.is_dated_heading(dated);
            holders.retain(|holder| is_habit || wants_title && self.stands_out(*holder));
            // A title directly below a date that nothing holds is that date's.
            if let Some(&above) = starts.last()
                && above == self.dated[number - 1]
                && self.is_bare(above)
            {
                holders.retain(|holder| *holder > above + 2 || self.is_in_box(*holder, dated));
            }
            let holder = holders.into_iter().max_by_key(|at| counts[&self.nodes[*at].skeleton]);
            let led = || self.above(number).find(|at| Some(&self.nodes[*at].skeleton) == leader);
            let counted = lines_above.map(|count| dated - count);
            starts.push(holder.or(counted).or_else(led).unwrap_or(dated));
        }
        starts
    }

    fn boxes(&self) -> Option<Vec<Option<usize>>> {
        let mut free = Vec::new();
        for (number, dated) in self.dated.iter().enumerate() {
            free.push(std::iter::once(*dated).chain(self.above(number)).collect());
        }
        boxes::starts(self.nodes, &self.dated, &free)
    }

    /// The lines that may belong to an entry above its date, the nearest first.
    fn above(&self, number: usize) -> impl Iterator<Item = usize> {
        let dated = self.dated[number];
        let is_free = move |at: &usize| {
            let is_other_entry = self.is_dated(*at) || number > 0 && *at == self.dated[number - 1];
            !is_other_entry && !self.nodes[*at].is_divider
        };
        (dated.saturating_sub(ABOVE)..dated).rev().take_while(is_free)
    }

    /// The lines that hold an entry's date and no other of the series, the nearest first.
    fn holders(&self, number: usize) -> Vec<usize> {
        let dated = self.dated[number];
        let next = self.dated.get(number + 1).filter(|next| **next <= dated + BELOW);
        let parting = next.and_then(|next| (dated + 1..=*next).map(|at| self.nodes[at].gap).min());
        let mut gap = self.nodes[dated].gap;
        let mut is_below_heading = false;
        let mut holders = Vec::new();
        for at in self.above(number) {
            let node = &self.nodes[at];
            // "### Speaker: Ida Marn" is a field, and holds nothing.
            let is_field = node.is_heading()
                && node.skeleton.label.is_some()
                && !node.skeleton.names_subject();
            if node.gap >= gap
                || is_field
                    && (node.skeleton.label == Some(Meaning::Date)
                        || at > 0 && self.nodes[at - 1].is_heading())
            {
                continue;
            }
            let holds_next = parting.is_some_and(|parting| parting > node.gap);
            // Above one heading, only a habit tells an entry's own from that of its page.
            let is_too_high =
                is_below_heading && node.gap.depth == gap.depth && self.dated.len() < FEW;
            if holds_next || is_too_high {
                break;
            }
            let is_generic = self.dated.len() >= FEW
                && number == 0
                && titles::is_generic(&node.line.cell.text())
                && !node.line.cell.text().contains(char::is_numeric);
            if !is_generic {
                holders.push(at);
            }
            gap = node.gap;
            is_below_heading |= node.is_heading();
        }
        holders
    }

    /// How many lines each entry has above its date, if all have as many and the last date has none below it.
    fn lines_above(&self) -> Option<usize> {
        let (&first, &last) = (self.dated.first()?, self.dated.last()?);
        let count = self.dated.get(FEW - 1).map(|_| self.dated[1] - first - 1)?;
        let is_even = self.dated.windows(2).all(|pair| pair[1] - pair[0] - 1 == count);
        let ends_with_date = self.nodes.get(last + 1).is_none_or(Node::is_heading);
        let has_room =
            self.above(0).take_while(|at| !self.nodes[*at].is_heading()).count() >= count;
        (is_even && ends_with_date && has_room && count > 0).then_some(count)
    }

    /// Where nothing holds the dates, what the first line of each entry looks like if it is not the
    /// date. The ends tell: such lines stand above the first date, and not below the last.
    fn leader(&self) -> Option<&Skeleton> {
        let (first, last) = (self.dated[0], self.dated[self.dated.len() - 1]);
        let mut below_last = Vec::new();
        for node in self.nodes[last + 1..].iter().take(ABOVE) {
            if node.is_heading() || node.gap.depth < self.nodes[last].gap.depth {
                break;
            }
            below_last.push(&node.skeleton);
        }
        let mut above_second = self.dated.get(1).map(|_| self.above(1));
        let mut leader = None;
        for at in self.above(0) {
            let skeleton = &self.nodes[at].skeleton;
            let is_repeated = match &mut above_second {
                Some(above) => above.next().is_some_and(|at| self.nodes[at].skeleton == *skeleton),
                None => false,
            };
            let is_telling = !skeleton.is_plain() || self.dated.len() >= FEW && self.is_bare(first);
            let is_field = skeleton.has_label() && self.nodes[first].skeleton.label.is_some();
            let belongs = is_field || is_repeated && is_telling;
            // Of plain lines, only one can be told from the entry above.
            let is_lost =
                leader == Some(skeleton) && !self.nodes[at].is_field || self.nodes[at].is_heading();
            if !belongs || is_lost || below_last.contains(&skeleton) {
                break;
            }
            leader = Some(skeleton);
        }
        leader
    }

    /// The lines that follow the date in most entries, each with how often one entry has it at most.
    fn usual_lines(&self, starts: &[usize]) -> BTreeMap<&Skeleton, usize> {
        let mut counts: BTreeMap<&Skeleton, Vec<usize>> = BTreeMap::new();
        for (dated, next) in self.dated.iter().zip(&starts[1..]) {
            let mut own: BTreeMap<&Skeleton, usize> = BTreeMap::new();
            for at in (dated + 1..*next).take(BELOW) {
                if self.nodes[at].is_divider || self.is_dated(at) {
                    break;
                }
                *own.entry(&self.nodes[at].skeleton).or_default() += 1;
            }
            for (skeleton, count) in own {
                counts.entry(skeleton).or_default().push(count);
            }
        }
        let mut usual = BTreeMap::new();
        for (skeleton, counts) in counts {
            if counts.len() >= 2 && 2 * counts.len() > starts.len() - 1 {
                usual.insert(skeleton, counts.into_iter().max().unwrap_or(0));
            }
        }
        usual
    }

    /// Where an entry ends that may reach to the end of `cut`, and whose lines lie below `gap`.
    fn end(&self, cut: &Cut, gap: Gap, usual_lines: &BTreeMap<&Skeleton, usize>) -> usize {
        let top = &self.nodes[cut.nodes.start];
        let mut left = usual_lines.clone();
        let mut labels = BTreeSet::from([top.skeleton.label]);
        // A title below the date may hold the lines that follow it.
        let mut gap = gap;
        for at in cut.dated + 1..cut.nodes.end {
            let node = &self.nodes[at];
            let is_boxed = node.gap.depth > gap.depth;
            let is_nested = top.is_heading() || is_boxed || node.line.indent > top.line.indent;
            if node.is_divider && (!top.is_heading() || node.is_heading() || !is_boxed)
                || self.is_dated(at) && (!is_nested || self.is_dated_heading(at) && !is_boxed)
            {
                return at;
            }
            let is_usual = left.get_mut(&node.skeleton).is_some_and(count_down);
            let is_new_field = node.skeleton.label.is_some() && labels.insert(node.skeleton.label);
            if node.gap > gap {
                continue;
            }
            let is_field = is_new_field && (top.is_heading() || top.skeleton.label.is_some());
            let is_headed = cut.dated == cut.nodes.start && self.is_headed(cut.dated, at);
            if node.gap.depth < gap.depth || !is_usual && !is_field && !is_headed {
                return at;
            }
            if node.is_heading() {
                gap = gap.min(node.gap);
            }
        }
        cut.nodes.end
    }

    /// A date on a line of its own heads what follows, as a heading would.
    fn is_headed(&self, dated: usize, at: usize) -> bool {
        /// Headings down to this level start a part of the page, and are no title under a date.
        const SECTION_LEVEL: usize = 2;
        let (top, node) = (&self.nodes[dated], &self.nodes[at]);
        let is_bold = top.line.kind == LineKind::Text && top.skeleton.is_emphasised;
        if top.is_heading() || !self.is_bare(dated) && !is_bold {
            return false;
        }
        if let Some(level) = node.line.level() {
            return at == dated + 1 && level > SECTION_LEVEL;
        }
        let follows_rule = at > dated + 1 && node.gap.is_rule();
        // Where an item's lines are indented, one that is not stands after the list.
        let is_after_item = top.line.kind == LineKind::Item
            && (node.line.kind == LineKind::Item
                || self.nodes[dated + 1].line.indent > top.line.indent);
        !follows_rule && !is_after_item
    }

    /// Whether a line is there for its date, as that of an entry is.
    fn is_dated(&self, at: usize) -> bool {
        self.marks[at].as_ref().is_some_and(|mark| mark.position.is_sure())
    }

    fn is_dated_heading(&self, at: usize) -> bool {
        self.marks[at].as_ref().is_some_and(|mark| mark.position == Position::Heading)
    }

    /// Whether a line says nothing but when and where.
    fn is_bare(&self, at: usize) -> bool {
        self.marks[at].as_ref().is_some_and(|mark| mark.is_bare)
    }

    /// Whether a line looks like the start of an entry by itself.
    fn stands_out(&self, at: usize) -> bool {
        let Node { line, skeleton, .. } = &self.nodes[at];
        line.kind != LineKind::Text || !skeleton.is_plain()
    }

    /// Whether a line opens an element that holds the date.
    fn is_in_box(&self, holder: usize, dated: usize) -> bool {
        (holder + 1..=dated).all(|at| self.nodes[at].gap.depth > self.nodes[holder].gap.depth)
    }
}

/// Takes one off a count, unless it has none left.
fn count_down(count: &mut usize) -> bool {
    let had_one = *count > 0;
    *count = count.saturating_sub(1);
    had_one
}
