//! What the columns of one listing are like. Each entry is then read in their light.

use std::collections::{BTreeMap, BTreeSet};

use super::layout::Mark;
use super::looks::Look;
use super::pieces;
use super::post_days;
use super::seams::{Seam, Words};
use super::slots::{self, Row};
use super::spans::{self, Span};
use crate::read::input::Options;
use crate::read::meaning::Meaning;
use crate::read::schedule::listing::{Entry, Field, Label};
use crate::read::schedule::weights::{Sign, step};
use crate::text::tally::{FEW, commonest, share};

/// How many entries are compared. More would change no decision, and only cost time.
const SAMPLE: usize = 80;

/// Keyed by the marks before and after a span.
type ByMarks<T> = BTreeMap<(Mark, Mark), T>;

/// The spans that stand in the same slot, between the same marks.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Column {
    pub signs: Vec<Sign>,
    /// The share of the listing's entries that have it.
    pub coverage: f32,
    /// The look of at least half of its spans, if they share one.
    pub usual_look: Option<Look>,
    /// The share of its spans whose words recur in the listing.
    pub recurrence: f32,
    /// For each role, the share of entries that have it here.
    pub shares: [f32; 2],
    /// The same at the first vote, when no entry knew of the others' choices.
    pub first_shares: [f32; 2],
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mapping {
    /// How many entries were compared.
    pub entries: usize,
    /// By the digests of their slots.
    columns: BTreeMap<u64, ByMarks<Column>>,
    /// Likewise, for the slots that have one.
    seams: BTreeMap<u64, Seam>,
    /// For each role, the share of entries that seem not to have it.
    pub shares_without: [f32; 2],
    /// In how many entries the words with each digest stand, if in several.
    recurring: BTreeMap<u64, usize>,
    /// The key or mention that has a post's meeting day.
    pub date: Option<String>,
    /// Whether a date that is struck out is over, and not cancelled.
    pub strikes_mean_done: bool,
}

/// An entry as it is compared.
pub struct Sample {
    pub row: Row,
    pub spans: Vec<Span>,
}

impl Sample {
    pub fn new(entry: &Entry, mapping: &Mapping, options: &Options) -> Self {
        Self::of_row(slots::row(entry, options), &mapping.seams)
    }

    fn of_row(mut row: Row, seams: &BTreeMap<u64, Seam>) -> Self {
        for value in &mut row.values {
            if let Some(seam) = seams.get(&value.slot.digest) {
                value.pieces = pieces::cut(&value.cell, Some(*seam));
            }
        }
        Self { spans: spans::all(&row), row }
    }
}

impl Mapping {
    /// Measures the columns of some entries. Their shares are still to be added.
    pub fn measure(entries: &[&Entry], options: &Options) -> (Self, Vec<Sample>) {
        let entries: Vec<&Entry> =
            entries.iter().step_by(entries.len().div_ceil(SAMPLE).max(1)).copied().collect();
        let rows: Vec<Row> = entries.iter().map(|entry| slots::row(entry, options)).collect();
        let seams = seams_of(&rows);
        let mut samples: Vec<Sample> =
            rows.into_iter().map(|row| Sample::of_row(row, &seams)).collect();
        samples.retain(|sample| !sample.spans.is_empty());
        let mut mapping = Self {
            entries: samples.len(),
            seams,
            date: options.lessons.date_field.clone().or_else(|| post_days::choose(&entries)),
            strikes_mean_done: are_struck_when_done(&entries),
            ..Self::default()
        };
        if samples.len() < FEW {
            return (mapping, Vec::new());
        }
        let mut slots: BTreeMap<u64, ByMarks<BTreeMap<usize, &Span>>> = BTreeMap::new();
        for (at, Sample { row, spans }) in samples.iter().enumerate() {
            for span in spans {
                let slot = slots.entry(row.values[span.value].slot.digest).or_default();
                slot.entry(span.marks).or_default().entry(at).or_insert(span);
            }
            for digest in spans.iter().map(|span| span.digest).collect::<BTreeSet<_>>() {
                *mapping.recurring.entry(digest).or_default() += 1;
            }
        }
        mapping.recurring.retain(|_, entries| *entries > 1);
        for (slot, columns) in slots {
            let filled = columns.values().flat_map(BTreeMap::keys).collect::<BTreeSet<_>>().len();
            for (marks, spans) in columns {
                let column =
                    mapping.measure_column(&spans.into_values().collect::<Vec<_>>(), filled);
                let columns = mapping.columns.entry(slot).or_default();
                columns.insert(marks, column);
            }
        }
        (mapping, samples)
    }

    /// A column has at most one of `spans` from each entry. So many entries have its slot `filled`.
    fn measure_column(&self, spans: &[&Span], filled: usize) -> Column {
        const COVERAGES: [f32; 4] = [0.15, 0.4, 0.7, 0.9];
        let coverage = share(spans.len(), self.entries);
        let mut signs = vec![
            ["column: coverage", step(coverage, &COVERAGES), ""],
            ["column: slot's coverage", step(share(filled, self.entries), &COVERAGES), ""],
        ];
        if spans.len() < FEW {
            signs.push(["column: too few", "", ""]);
            return Column { signs, coverage, ..Column::default() };
        }
        let of_spans = |count: usize| share(count, spans.len());
        let people =
            spans.iter().map(|span| span.look.of_person()).sum::<f32>() / spans.len() as f32;
        let distinct =
            of_spans(spans.iter().map(|span| span.digest).collect::<BTreeSet<_>>().len());
        let again =
            of_spans(spans.iter().filter(|span| self.recurring.contains_key(&span.digest)).count());
        let wordy = of_spans(spans.iter().filter(|span| span.look == Look::Words).count());
        let given = of_spans(spans.iter().filter(|span| span.has_given_name).count());
        let names = step(people, &[0.3, 0.55]);
        signs.extend([
            ["column: names", step(people, &[0.1, 0.3, 0.5, 0.7, 0.9]), ""],
            ["column: distinct", step(distinct, &[0.25, 0.5, 0.75, 0.95]), ""],
            ["column: many words", step(wordy, &[0.1, 0.4, 0.8]), ""],
            ["column: names, coverage", names, step(coverage, &[0.3, 0.7])],
            ["column: names, recurrence", names, step(again, &[0.1, 0.5])],
        ]);
        if given > 0.3 {
            signs.push(["given name", "in column", step(given, &[0.6])]);
        }
        let usual = commonest(spans.iter().map(|span| span.look));
        let usual_look = usual.filter(|(_, count)| 2 * count >= spans.len()).map(|(look, _)| look);
        Column { signs, coverage, usual_look, recurrence: again, ..Column::default() }
    }

    /// The columns that most entries have.
    pub fn usual_columns(&self) -> BTreeSet<(u64, (Mark, Mark))> {
        let mut usual = BTreeSet::new();
        for (slot, columns) in &self.columns {
            for (marks, _) in columns.iter().filter(|(_, column)| column.coverage > 0.5) {
                usual.insert((*slot, *marks));
            }
        }
        usual
    }

    pub fn clear_shares(&mut self) {
        self.shares_without = [0.0; 2];
        for column in self.columns.values_mut().flat_map(BTreeMap::values_mut) {
            column.first_shares = std::mem::take(&mut column.shares);
        }
    }

    pub fn column(&self, row: &Row, span: &Span) -> Option<&Column> {
        self.columns.get(&row.values[span.value].slot.digest)?.get(&span.marks)
    }

    pub fn column_mut(&mut self, row: &Row, span: &Span) -> Option<&mut Column> {
        self.columns.get_mut(&row.values[span.value].slot.digest)?.get_mut(&span.marks)
    }

    /// Whether most entries have these words, as they have the name of their series.
    pub fn is_boilerplate(&self, text: &str) -> bool {
        self.is_in_most(pieces::digest(text))
    }

    fn is_in_most(&self, digest: u64) -> bool {
        self.recurring.get(&digest).is_some_and(|count| *count > FEW && 2 * count >= self.entries)
    }

    /// Members take turns again and again, which authors and titles do not.
    pub fn recurrence(&self, digest: u64) -> &'static str {
        if self.entries < FEW {
            ""
        } else if self.is_in_most(digest) {
            "most"
        } else {
            step(self.recurring.get(&digest).copied().unwrap_or(1), &[1, 2])
        }
    }
}

/// By the digests of their slots. What a label calls a title or a name is not taken apart on so little.
fn seams_of(rows: &[Row]) -> BTreeMap<u64, Seam> {
    let mut slots: BTreeMap<u64, Vec<Words>> = BTreeMap::new();
    for value in rows.iter().flat_map(|row| &row.values).filter(|value| value.meaning.is_none()) {
        slots.entry(value.slot.digest).or_default().push((&value.pieces.text, &value.pieces.words));
    }
    let mut seams = BTreeMap::new();
    for (slot, values) in slots {
        if let Some(seam) = Seam::of(&values) {
            seams.insert(slot, seam);
        }
    }
    seams
}

/// A group that strikes out most of its dates does so once a meeting is over.
fn are_struck_when_done(entries: &[&Entry]) -> bool {
    let struck = entries.iter().filter(|entry| entry.fields.iter().any(is_struck_date)).count();
    struck > FEW && 2 * struck > entries.len()
}

fn is_struck_date(field: &Field) -> bool {
    let is_date = match &field.label {
        Label::Header(_, meaning) => meaning.value == Meaning::Date,
        label => matches!(label, Label::Date),
    };
    is_date && field.value.is_struck
}
