//! Aligns an entry that has a piece or a line more than the others, by where its name stands.
//!
//! Columns are told by their place, so in "Tides - Ida Marn - bring tea" the last words fall into
//! the column in which the other entries have their names. Here they give way to the name.

use super::looks::Look;
use super::mapping::{Column, Mapping, Sample};
use super::roles::{HABIT, PRESENTER};
use super::slots::{Row, Slot};
use super::spans::Span;
use crate::read::input::Options;
use crate::read::schedule::listing::Entry;

/// An entry as it is compared with the others of its listing.
pub fn sample(entry: &Entry, mapping: &Mapping, options: &Options) -> Sample {
    let mut sample = Sample::new(entry, mapping, options);
    realign(&mut sample, mapping);
    sample
}

fn realign(sample: &mut Sample, mapping: &Mapping) {
    let Sample { row, spans } = sample;
    let Some((stray, names)) = stray_among_names(row, spans, mapping) else { return };
    let own = &spans[stray];
    // A column that is as usual and as full of names has others, such as the hosts.
    let is_name = |span: &Span| {
        let is_rival = |column: &Column| {
            column.coverage >= names.coverage && column.usual_look == names.usual_look
        };
        span.pieces.len() == 1
            && Some(span.look) == names.usual_look
            && !mapping.column(row, span).is_some_and(is_rival)
    };
    let is_in_same_value = |span: &Span| {
        span.value == own.value
            && !span.overlaps(own)
            && (span.marks.0 == own.marks.0 || span.marks.1 == own.marks.1)
            && mapping.column(row, span).is_none_or(|column| column.coverage < names.coverage)
    };
    let is_in_next_value = |span: &Span| {
        span.value == own.value + 1
            && span.marks == own.marks
            && row.values[span.value].slot.form == row.values[own.value].slot.form
    };
    if let Some(name) = spans.iter().position(|span| is_name(span) && is_in_same_value(span)) {
        (spans[name].marks, spans[stray].marks) = (spans[stray].marks, spans[name].marks);
    } else if spans.iter().any(|span| is_name(span) && is_in_next_value(span)) {
        skip_value(row, own.value);
    }
}

/// The span that stands in the listing's column of names, though it is everyday words, and that column.
fn stray_among_names<'a>(
    row: &Row,
    spans: &[Span],
    mapping: &'a Mapping,
) -> Option<(usize, &'a Column)> {
    let mut stray = None;
    for (at, span) in spans.iter().enumerate().filter(|(_, span)| span.pieces.len() == 1) {
        if let Some(column) = mapping.column(row, span)
            && column.shares[PRESENTER] >= HABIT
            && column.usual_look.is_some_and(|look| look.of_person() > 0.0)
        {
            // "wluo92" and "WL" may well be people.
            if !matches!(span.look, Look::Lower | Look::Capitalised | Look::FewWords | Look::Words)
            {
                return None;
            }
            stray = stray.or(Some((at, column)));
        }
    }
    stray
}

/// Takes the value `extra` out of the count, so that those of its form below it move up by one slot.
fn skip_value(row: &mut Row, extra: usize) {
    let form = row.values[extra].slot.form.clone();
    let mut above = 0;
    for (at, value) in row.values.iter_mut().enumerate() {
        if at == extra {
            value.slot = Slot::new(form.clone(), usize::MAX);
        } else if value.slot.form == form {
            value.slot = Slot::new(form.clone(), above);
            above += 1;
        }
    }
}
