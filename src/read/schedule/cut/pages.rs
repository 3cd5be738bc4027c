//! The dated items, lines, headings and cards of a page, as listings.

use std::borrow::Cow;

use super::date_lines::{self, Mark, Position};
use super::fields;
use super::repeats::{self, Cut};
use super::runs::Runs;
use super::tree::{self, Node};
use crate::model::Shape;
use crate::phrase::{dates, times};
use crate::read::input::Options;
use crate::read::meaning::Meaning;
use crate::read::schedule::coverage::Coverage;
use crate::read::schedule::listing::{Entry, Field, Label, Line, LineKind, Listing};
use crate::read::schedule::syntax::parsed::Parsed;
use crate::read::schedule::values::{keys, titles};
use crate::read::schedule::when::date_forms;
use crate::text::{is_among, pattern};

pub fn extract(page: &Parsed, options: &Options) -> Vec<Listing> {
    let lines = fields::join_labels(with_months(&page.lines), options);
    let nodes = tree::nodes(&lines, options);
    let mut marks = marks(&nodes, options);
    let mut runs = Runs::default();
    let mut done = 0;
    for cut in repeats::cuts(&nodes, &marks) {
        let Some(mark) = marks[cut.dated].take() else { continue };
        let top = &nodes[cut.nodes.start];
        for line in &lines[done..top.index] {
            runs.pass(line);
        }
        done = end_of(&cut, &nodes, &lines);
        let own = with_other_fields_marked(&lines[top.index..done], &nodes[cut.nodes.clone()]);
        let entry = entry(own, nodes[cut.dated].index - top.index, mark, top);
        runs.add(if cut.has_heading { Shape::Headings } else { Shape::List }, top.line, entry);
    }
    runs.listings
}

fn marks(nodes: &[Node], options: &Options) -> Vec<Option<Mark>> {
    let mut marks = Vec::new();
    let date_field =
        nodes.iter().find(|node| node.is_field && node.skeleton.label == Some(Meaning::Date));
    // The indent of the last item that starts with a date, while its list goes on.
    let mut dated_indent = None;
    for node in nodes {
        let line = node.line;
        let mut mark = date_lines::mark(line, dated_indent == Some(line.indent), options);
        mark.take_if(|mark| is_of_other_field(mark, node, date_field));
        if dated_indent.is_none_or(|indent| line.indent <= indent) {
            let is_leading = mark.as_ref().is_some_and(|mark| mark.position == Position::Leading);
            dated_indent = is_leading.then_some(line.indent);
        }
        marks.push(mark);
    }
    marks
}

/// "Pages: 1-9" starts no entry, if most entries have such a line. Nor does "Due: 3 March", set like "Date".
fn is_of_other_field(mark: &Mark, node: &Node, date_field: Option<&Node>) -> bool {
    let is_like_date = date_field.is_some_and(|date| date.line.kind == node.line.kind);
    node.is_field
        && matches!(mark.position, Position::Heading | Position::Leading)
        && (is_like_date || !keys::holds_date(&mark.dated.date.text()))
}

/// The line at which an entry ends. An image below a list is the page's, and not the last item's.
fn end_of(cut: &Cut, nodes: &[Node], lines: &[Line]) -> usize {
    let top = &nodes[cut.nodes.start];
    let next = nodes.get(cut.nodes.end).map_or(lines.len(), |next| next.index);
    let mut end = nodes[cut.nodes.end - 1].index + 1;
    while end < next {
        let line = &lines[end];
        let is_own =
            line.kind == LineKind::Rule || !line.starts_block || line.indent > top.line.indent;
        if !is_own && top.line.kind == LineKind::Item {
            break;
        }
        end += 1;
    }
    end
}

/// A field such as "Pages: 1-9" is no title. Nor is "Level: easy", where a label gives the subject.
fn with_other_fields_marked(lines: &[Line], nodes: &[Node]) -> Vec<Line> {
    let mut lines = lines.to_vec();
    let has_subject = nodes.iter().any(|node| node.is_field && node.skeleton.names_subject());
    for node in nodes.iter().filter(|node| node.is_field && node.skeleton.label.is_none()) {
        let text = node.line.cell.text();
        let has_words =
            text.rsplit([':', '：']).next().unwrap_or_default().contains(char::is_alphabetic);
        lines[node.index - nodes[0].index].is_other_field = has_subject || !has_words;
    }
    lines
}

/// The entry of these lines, whose date is in the one at `dated`.
fn entry(lines: Vec<Line>, dated: usize, mark: Mark, top: &Node) -> Entry {
    let span = lines[0].span.start..lines[lines.len() - 1].span.end;
    let mut entry = Entry { line: lines[0].number, span, ..Entry::default() };
    // In Markdown, lines with only a tag may stand between them.
    let has_words = |at: &usize| !lines[*at].cell.is_empty();
    let beside_date = [(0..dated).rfind(has_words), (dated + 1..lines.len()).find(has_words)];
    let is_labelled = mark.position == Position::Labelled;
    for (at, line) in lines.into_iter().enumerate() {
        let rest = &mark.dated.rest;
        if at == dated && !is_labelled {
            entry.fields.push(Field { label: Label::Date, value: mark.dated.date.clone() });
            if at == 0 {
                entry.fields.push(Field { label: Label::Headline, value: rest.clone() });
            } else if mark.is_bare && !rest.has_link() {
                entry.fields.push(Field::keyed("where", titles::without_brackets(rest)));
            } else {
                entry.body.push(line.with_cell(rest.clone()));
            }
        } else if beside_date.contains(&Some(at)) && is_only_time(&line) {
            entry.fields.push(Field::keyed("time", line.cell.clone()));
        } else if at == 0 && at != dated && top.skeleton.label.is_none() && !line.is_other_field {
            entry.fields.push(Field { label: Label::Headline, value: line.cell.clone() });
        } else {
            entry.body.push(line);
        }
    }
    entry
}

/// "4:00 PM EST" or "Tuesday, 16:00", beside the line with the date.
fn is_only_time(line: &Line) -> bool {
    let text = line.cell.text();
    let is_of_time = |word: &str| {
        word.len() <= 4 && word == word.to_uppercase()
            || is_among(word, "am pm to uhr noon")
            || dates::weekday(word).is_some()
    };
    !line.cell.has_link()
        && text.split(|c: char| !c.is_alphabetic()).all(is_of_time)
        && times::find(&text).is_some()
}

/// Under the heading "March", the item "17th: Tides" becomes "March 17th: Tides".
fn with_months(lines: &[Line]) -> Cow<'_, [Line]> {
    let mut completed = Cow::Borrowed(lines);
    let mut month = None;
    // "17th: " or "Tuesday 17 - "
    let day = pattern!(r"^\s*(?:(\p{L}+)[.,]* )?([0-9]{1,2})(?:st|nd|rd|th)?(?::| [-–—]) ");
    for (at, line) in lines.iter().enumerate() {
        let text = line.cell.text();
        if line.level().is_some() {
            month = date_forms::month_of_heading(&text);
        } else if let Some(month) = &month
            && line.kind == LineKind::Item
            && let Some(found) = day.captures(&line.cell.lines())
            && found.get(1).is_none_or(|word| dates::weekday(word.as_str()).is_some())
            && let Some(number) = found.get(2)
        {
            completed.to_mut()[at]
                .cell
                .replace(number.range(), &format!("{month} {}", number.as_str()));
        }
    }
    completed
}

/// The dates in lines that are part of none of these entries, each with its line's number.
pub fn stray_dates(lines: &[Line], entries: &Coverage) -> Vec<(usize, String)> {
    let mut strays = Vec::new();
    for line in lines.iter().filter(|line| !entries.contains(line.span.start)) {
        let text = if line.kind == LineKind::Opaque && line.markdown.contains('|') {
            line.markdown.clone()
        } else {
            line.cell.text()
        };
        if let Some(date) =
            dates::earliest(&text).filter(|date| keys::holds_date(&text[date.span.clone()]))
        {
            strays.push((line.number, text[date.span].to_owned()));
        }
    }
    strays
}
