//! The kinds of line that give an entry its date.

use crate::config::Column;
use crate::phrase::dates;
use crate::read::input::Options;
use crate::read::schedule::date_in_line::{self, DatedLine};
use crate::read::schedule::listing::{Field, Label, Line, LineKind};
use crate::read::schedule::{labelled_lines, titles};
use crate::text::pattern;

/// What the label that a line starts with means, if it has a known one.
pub fn label_of(line: &Line, options: &Options) -> Option<Column> {
    let (label, value) = labelled_lines::cut_label(&line.cell, false, options)?;
    Some(labelled_lines::meaning_of(&label, &value, options)?.value)
}

/// "Date: March 17"
pub fn is_labelled(line: &Line, options: &Options) -> bool {
    label_of(line, options) == Some(Column::Date) && dates::find(&line.cell.text()).is_some()
}

/// "Tuesday, March 17, 4pm (online)"
pub fn alone(line: &Line) -> Option<DatedLine> {
    let dated = starting(line)?;
    let words = titles::own_words(&dated.rest);
    // "(online)", "at the reef lab" or "Room B12"
    let is_aside = pattern!(r"^(?:\(.*\)|(?:in|at|@) .{1,40}|(?i:room|online|zoom)\b.{0,30})$")
        .is_match(&words);
    (words.is_empty() || is_aside && line.kind == LineKind::Text).then_some(dated)
}

/// An item or a line that starts with its date, unless a sentence goes on from it.
pub fn starting(line: &Line) -> Option<DatedLine> {
    if !matches!(line.kind, LineKind::Item | LineKind::Text) {
        return None;
    }
    let dated = date_in_line::leading(&line.cell)?;
    let rest = dated.rest.text();
    let goes_on = line.kind == LineKind::Text
        && pattern!(r"^,? ?(?:we|was|is|will|the|there|and|a)\b").is_match(&rest);
    (!goes_on && !is_range(&dated)).then_some(dated)
}

/// "September 1 – December 15" is a term, not a meeting.
pub fn is_range(dated: &DatedLine) -> bool {
    let rest = dated.rest.text();
    let Some(dash) = pattern!(r"^(?:[-–—~]|to |until )\s*").find(&rest) else { return false };
    dates::earliest(&rest[dash.end()..])
        .is_some_and(|end| end.span.start == 0 && (!end.order_is_open || rest.contains('/')))
}

/// The fields of an entry whose first line holds its date.
pub fn fields(dated: DatedLine) -> Vec<Field> {
    vec![
        Field { label: Label::Date, value: dated.date },
        Field { label: Label::Headline, value: dated.rest },
    ]
}

/// The fields and the body of an entry whose title is its first line, with its date at `at`.
pub fn titled(lines: &[Line], at: usize, options: &Options) -> (Vec<Field>, Vec<Line>) {
    let mut fields = vec![Field { label: Label::Headline, value: lines[0].cell.clone() }];
    let mut body = lines[1..].to_vec();
    if let Some(dated) = alone(&lines[at])
        && !is_labelled(&lines[at], options)
    {
        body.remove(at - 1);
        fields.push(Field { label: Label::Date, value: dated.date });
        fields.push(Field::keyed("where", titles::without_brackets(&dated.rest)));
    }
    (fields, body)
}

/// Where the one date of a titled entry stands among its lines, if it is near the top.
pub fn below_title(lines: &[Line], options: &Options) -> Option<usize> {
    /// How many lines below the title the date may stand.
    const NEAR: usize = 6;
    let mut found = None;
    for (at, line) in lines.iter().enumerate().skip(1) {
        if is_labelled(line, options) || alone(line).is_some() {
            if found.is_some() || at > NEAR {
                return None;
            }
            found = Some(at);
        } else if found.is_none() && (at > NEAR || is_plain_heading(line, options)) {
            return None;
        }
    }
    found
}

/// A heading that starts a part of the text, unlike the field "### Speaker: Ida Marn".
fn is_plain_heading(line: &Line, options: &Options) -> bool {
    line.level().is_some() && !line.cell.text().contains(':') && label_of(line, options).is_none()
}
