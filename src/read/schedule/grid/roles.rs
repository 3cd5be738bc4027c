//! Scores every span of an entry for each role, and picks the best.

use std::sync::{Arc, LazyLock};

use super::mapping::{Mapping, Sample};
use super::pins;
use super::slots::Value;
use super::spans::{self, Span};
use crate::read::input::Options;
use crate::read::lessons::Pins;
use crate::read::schedule::listing::Entry;
use crate::read::schedule::weights::{Evidence, Sign};
use crate::text::tally::FEW;
use crate::text::weights::Weights;

/// The places of the roles in each pair of scores.
pub const TITLE: usize = 0;
pub const PRESENTER: usize = 1;

/// If this share of a listing's entries have a role in one column, that is its habit.
pub const HABIT: f32 = 0.4;

static WEIGHTS: LazyLock<Weights<2>> =
    LazyLock::new(|| Weights::parse(include_str!("weights.tsv")));

/// What the columns of these entries hold. They are those of one file, or of one folder of posts.
pub fn choose(entries: &[&Entry], options: &Options) -> Arc<Mapping> {
    let (mut mapping, samples) = Mapping::measure(entries, options);
    let alone: Vec<Scores> = samples.iter().map(|sample| Scores::alone(sample, &mapping)).collect();
    // The entries vote for columns, first each by itself, and then knowing how the others voted.
    for _ in 0..2 {
        let votes = samples
            .iter()
            .zip(&alone)
            .map(|(sample, scores)| scores.clone().agreeing(sample, &mapping));
        let votes: Vec<Scores> = votes.collect();
        mapping.clear_shares();
        for (sample, scores) in samples.iter().zip(votes) {
            add_vote(sample, &scores, &mut mapping);
        }
    }
    Arc::new(mapping)
}

fn add_vote(Sample { row, spans }: &Sample, scores: &Scores, mapping: &mut Mapping) {
    let each = 1.0 / mapping.entries as f32;
    for role in [TITLE, PRESENTER] {
        let total = scores.total(role);
        mapping.shares_without[role] += each * (scores.of_none[role] - total).exp();
        for (span, score) in spans.iter().zip(&scores.of_spans) {
            if let Some(column) = mapping.column_mut(row, span) {
                column.shares[role] += each * (score[role] - total).exp();
            }
        }
    }
}

/// What it adds to a span's score that this share of entries has the role in its column. Where
/// nearly all do, that outweighs how the span looks: "Summer Field" among names is a name.
fn agreement(share: f32) -> f32 {
    2.0 * share + 10.0 * share.powi(4)
}

/// For each role, the log of the odds of each span, and of the entry's not having that role.
#[derive(Clone)]
pub struct Scores {
    pub of_spans: Vec<[f32; 2]>,
    pub of_none: [f32; 2],
}

impl Scores {
    pub fn new(sample: &Sample, mapping: &Mapping) -> Self {
        Self::alone(sample, mapping).agreeing(sample, mapping)
    }

    /// Adds what the other entries' choices say.
    fn agreeing(mut self, Sample { row, spans }: &Sample, mapping: &Mapping) -> Self {
        for role in [TITLE, PRESENTER] {
            self.of_none[role] += mapping.shares_without[role];
            for (span, score) in spans.iter().zip(&mut self.of_spans) {
                score[role] +=
                    mapping.column(row, span).map_or(0.0, |column| agreement(column.shares[role]));
            }
        }
        self
    }

    fn alone(sample: &Sample, mapping: &Mapping) -> Self {
        let Sample { row, spans } = sample;
        let mut of_spans = Vec::new();
        for spans in spans.chunk_by(|a, b| a.value == b.value) {
            let value = &row.values[spans[0].value];
            let of_value = WEIGHTS.sum(&spans::signs_of_value(row, spans[0].value));
            let (mut of_starts, mut of_ends) = (Vec::new(), Vec::new());
            for at in 0..spans[spans.len() - 1].pieces.end {
                of_starts.push(WEIGHTS.sum(&start_signs(value, at, mapping)));
                of_ends.push(WEIGHTS.sum(&end_signs(value, at, mapping)));
            }
            let cited = spans::cited_title(&value.pieces.text);
            for span in spans {
                let own = WEIGHTS.sum(&own_signs(sample, span, cited.as_ref(), mapping));
                let parts =
                    [of_value, of_starts[span.pieces.start], of_ends[span.pieces.end - 1], own];
                let mut score =
                    [TITLE, PRESENTER].map(|role| parts.iter().map(|part| part[role]).sum::<f32>());
                if !span.may_be_name(value) {
                    score[PRESENTER] = f32::NEG_INFINITY;
                }
                if !span.may_be_title(value) {
                    score[TITLE] = f32::NEG_INFINITY;
                }
                of_spans.push(score);
            }
        }
        Self { of_spans, of_none: WEIGHTS.sum(&signs_of_none(sample, mapping)) }
    }

    /// Adds what corrections have taught about each role.
    pub fn add_pins(&mut self, sample: &Sample, taught: [&Pins; 2]) {
        for (role, own) in taught.into_iter().enumerate() {
            if !own.weights.is_empty() {
                self.of_none[role] += pins::sum(own, &[pins::NONE]);
                for (span, score) in sample.spans.iter().zip(&mut self.of_spans) {
                    score[role] += pins::sum(own, &pins::traits(sample, span));
                }
            }
        }
    }

    /// The log of the sum of all odds for a role.
    fn total(&self, role: usize) -> f32 {
        let all = self.of_spans.iter().chain([&self.of_none]);
        all.map(|score| f64::from(score[role]).exp()).sum::<f64>().ln() as f32
    }

    /// From 0 to 1, how likely it is that one of these spans has a role, or else that none has.
    pub fn chance(&self, role: usize, spans: &[usize]) -> f32 {
        let total = self.total(role);
        if spans.is_empty() {
            return (self.of_none[role] - total).exp();
        }
        spans.iter().map(|at| (self.of_spans[*at][role] - total).exp()).sum()
    }

    /// The best of the spans that `fit` a role, if all of them together beat having none.
    pub fn best(&self, role: usize, fits: impl Fn(usize) -> bool) -> Option<usize> {
        let mut best = (f32::NEG_INFINITY, None);
        let mut odds = 0.0;
        for (at, score) in self.of_spans.iter().enumerate().filter(|(at, _)| fits(*at)) {
            odds += (score[role] - self.of_none[role]).exp();
            if score[role] > best.0 {
                best = (score[role], Some(at));
            }
        }
        if odds > 1.0 { best.1 } else { None }
    }

    pub fn of(&self, role: usize, span: Option<usize>) -> f32 {
        span.map_or(self.of_none[role], |at| self.of_spans[at][role])
    }

    /// The title and the presenter that score most together. They share no word.
    pub fn best_pair(
        &self,
        spans: &[Span],
        may_present: &[bool],
    ) -> (Option<usize>, Option<usize>) {
        let is_apart = |at: usize, other: Option<usize>| {
            other.is_none_or(|other| !spans[at].overlaps(&spans[other]))
        };
        let title_beside = |other| self.best(TITLE, |at| is_apart(at, other));
        let presenter_beside =
            |other| self.best(PRESENTER, |at| may_present[at] && is_apart(at, other));
        let (title, presenter) = (title_beside(None), presenter_beside(None));
        let pairs = [(title, presenter_beside(title)), (title_beside(presenter), presenter)];
        let [one, other] = pairs.map(|pair| self.of(TITLE, pair.0) + self.of(PRESENTER, pair.1));
        if one >= other { pairs[0] } else { pairs[1] }
    }
}

fn signs_of_none(sample: &Sample, mapping: &Mapping) -> Vec<Sign> {
    let mut signs = spans::signs_of_none(&sample.row);
    if mapping.entries >= FEW {
        signs.push(["column: none", "", ""]);
    }
    signs
}

/// The signs of the spans that start with the piece `first`. A series' name, as in "Sea Talk: Tides", recurs.
fn start_signs(value: &Value, first: usize, mapping: &Mapping) -> Vec<Sign> {
    let mut signs = spans::signs_of_start(&value.pieces.all, first);
    signs.push(["column: first piece recurs", recurrence(value, first, mapping), ""]);
    if first > 0 {
        signs.push(["column: piece before recurs", recurrence(value, first - 1, mapping), ""]);
    }
    signs
}

/// The signs of the spans that end with the piece `last`.
fn end_signs(value: &Value, last: usize, mapping: &Mapping) -> Vec<Sign> {
    let mut signs = spans::signs_of_end(value, last);
    signs.push(["column: last piece recurs", recurrence(value, last, mapping), ""]);
    if last + 1 < value.pieces.all.len() {
        signs.push(["column: piece after recurs", recurrence(value, last + 1, mapping), ""]);
    }
    signs
}

fn recurrence(value: &Value, piece: usize, mapping: &Mapping) -> &'static str {
    mapping.recurrence(value.pieces.all[piece].digest)
}

/// The signs that a span shares with no other of its entry.
fn own_signs(
    sample: &Sample,
    span: &Span,
    cited: Option<&std::ops::Range<usize>>,
    mapping: &Mapping,
) -> Vec<Sign> {
    let mut signs = spans::signs_of_span(&sample.row.values[span.value], span, cited);
    signs.push(["column: recurs", mapping.recurrence(span.digest), ""]);
    let is_repeat =
        sample.spans.iter().any(|other| other.digest == span.digest && other.value != span.value);
    if is_repeat {
        signs.push(["is in another value", sample.row.values[span.value].slot.form.kind, ""]);
    }
    if let Some(column) = mapping.column(&sample.row, span) {
        signs.extend(&column.signs);
    }
    signs
}

pub fn evidence(entry: &Entry, mapping: &Mapping, options: &Options) -> Evidence {
    let sample = &Sample::new(entry, mapping, options);
    let mut evidence = Evidence { none: signs_of_none(sample, mapping), spans: Vec::new() };
    for span in &sample.spans {
        let value = &sample.row.values[span.value];
        let signs = [
            spans::signs_of_value(&sample.row, span.value),
            start_signs(value, span.pieces.start, mapping),
            end_signs(value, span.pieces.end - 1, mapping),
            own_signs(sample, span, spans::cited_title(&value.pieces.text).as_ref(), mapping),
        ];
        let words = value.pieces.text[value.pieces.span(&span.pieces)].to_owned();
        evidence.spans.push((words, span.may_be_name(value), signs.concat()));
    }
    evidence
}
