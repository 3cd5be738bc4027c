//! Learns from one entry, whose title or presenter is known, where the entries like it have theirs.

use super::mapping::{Mapping, Sample};
use super::roles::{PRESENTER, Scores};
use super::spans::Span;
use super::{pins, realign};
use crate::phrase::presenters;
use crate::read::input::Options;
use crate::read::lessons::Pins;
use crate::read::schedule::draft::Source;
use crate::text::fold;

/// By so much, the right span must beat every other of its entry.
const MARGIN: f32 = 8.0;
/// Each round puts it ahead of one rival.
const ROUNDS: usize = 12;

/// Changes `pins` no more than it takes for these `words` to get the role. Empty words say that
/// nothing has it. Returns the column in which they stand, if they are a span of the entry.
pub fn pin(
    source: &Source,
    role: usize,
    words: &str,
    pins: &mut Pins,
    options: &Options,
) -> Option<u64> {
    let sample = realign::sample(&source.entry, &source.mapping, options);
    let scores = Scores::new(&sample, &source.mapping);
    let right =
        if words.is_empty() { None } else { Some(span_with(&sample, &scores, role, words)?) };
    let traits_of = |span: Option<usize>| match span {
        Some(at) => pins::traits(&sample, &sample.spans[at]),
        None => vec![pins::NONE],
    };
    let own = traits_of(right);
    let mut rivals = Vec::new();
    for rival in (0..sample.spans.len()).map(Some).chain([None]).filter(|rival| *rival != right) {
        rivals.push((scores.of(role, rival), traits_of(rival)));
    }
    for _ in 0..ROUNDS {
        let scored = rivals.iter().map(|(score, traits)| (score + pins::sum(pins, traits), traits));
        let Some((best, theirs)) = scored.max_by(|a, b| a.0.total_cmp(&b.0)) else { break };
        let lack = best + MARGIN - scores.of(role, right) - pins::sum(pins, &own);
        let gaining: Vec<&u64> = own.iter().filter(|name| !theirs.contains(name)).collect();
        let losing: Vec<&u64> = theirs.iter().filter(|name| !own.contains(name)).collect();
        if lack <= 0.01 || gaining.is_empty() {
            break;
        }
        let step = lack / (gaining.len() + losing.len()) as f32;
        for (names, change) in [(gaining, step), (losing, -step)] {
            for name in names {
                *pins.weights.entry(*name).or_default() += change;
            }
        }
    }
    Some(right.map_or(pins::NONE, |at| pins::column(&sample, &sample.spans[at])))
}

/// The likeliest of the spans that are these words. "Dr Ida Marn" is the name "Ida Marn".
fn span_with(sample: &Sample, scores: &Scores, role: usize, words: &str) -> Option<usize> {
    let wanted = fold::compact(words);
    let is_wanted = |at: &usize| {
        let own = text_of(sample, &sample.spans[*at]);
        let is_name = role == PRESENTER
            && presenters::split(own)
                .iter()
                .any(|name| fold::compact(presenters::without_honorific(name)) == wanted);
        (is_name || fold::compact(own) == wanted) && scores.of(role, Some(*at)).is_finite()
    };
    let found = (0..sample.spans.len()).filter(is_wanted);
    found.max_by(|a, b| scores.of(role, Some(*a)).total_cmp(&scores.of(role, Some(*b))))
}

fn text_of<'a>(sample: &'a Sample, span: &Span) -> &'a str {
    let pieces = &sample.row.values[span.value].pieces;
    &pieces.text[pieces.span(&span.pieces)]
}

/// Whether two listings are written alike: most of the columns that are usual in one are so in the other.
pub fn are_alike(one: &Mapping, other: &Mapping) -> bool {
    let (own, theirs) = (one.usual_columns(), other.usual_columns());
    let shared = own.intersection(&theirs).count();
    3 * shared >= 2 * own.len().max(theirs.len()).max(1)
}
