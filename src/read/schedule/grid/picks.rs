//! Decides what to take out of each value of an entry, given the scores of its spans.

use std::ops::Range;

use super::looks::Look;
use super::mapping::{Mapping, Sample};
use super::roles::{HABIT, PRESENTER, Scores, TITLE};
use super::slots::{Home, Value};
use super::spans::{self, Span};
use super::{extent, limits, parting, pins};
use crate::phrase::presenters;
use crate::read::lessons::Pins;
use crate::read::meaning::Meaning;
use crate::read::schedule::draft::{Basis, Certainty};
use crate::read::schedule::values::titles;

/// What one value holds, as runs of its pieces.
#[derive(Clone, Default)]
pub struct Pick {
    pub names: Option<Range<usize>>,
    /// Its title, if that is to be cut out of other words.
    pub title: Option<Range<usize>>,
    /// Whether it is, or holds, the title of the entry.
    pub is_main: bool,
    /// Whether it holds the title of a further talk, beside that talk's presenter.
    pub is_further: bool,
    /// Whether nothing but a title is left of it once that is done.
    pub is_settled: bool,
}

struct Picker<'a> {
    values: &'a [Value],
    spans: &'a [Span],
    scores: Scores,
    mapping: &'a Mapping,
    sample: &'a Sample,
    picks: Vec<Pick>,
}

/// One pick for each value.
pub fn choose(sample: &Sample, mapping: &Mapping, pins: [&Pins; 2]) -> (Vec<Pick>, Certainty) {
    let (values, spans) = (&sample.row.values[..], &sample.spans[..]);
    let mut scores = Scores::new(sample, mapping);
    scores.add_pins(sample, pins);
    let may_present = limits::may_present(sample, mapping);
    let taught = taught_spans(sample, &scores, pins);
    let credited = if sample.row.has_presenter { None } else { limits::credited(sample) };
    let is_apart = |at: usize, other: usize| !spans[at].overlaps(&spans[other]);
    let (title, presenter) = match (taught[TITLE], taught[PRESENTER].or(credited)) {
        (Some(title), Some(name)) if is_apart(title, name) => (Some(title), Some(name)),
        (Some(title), _) => {
            (Some(title), scores.best(PRESENTER, |at| may_present[at] && is_apart(at, title)))
        }
        (None, Some(name)) => (scores.best(TITLE, |at| is_apart(at, name)), Some(name)),
        (None, None) => scores.best_pair(spans, &may_present),
    };
    let picks = vec![Pick::default(); values.len()];
    let mut picker = Picker { values, spans, scores, mapping, sample, picks };
    if let Some(presenter) = presenter {
        picker.take_names(presenter, title);
        picker.take_further_names(presenter, title);
    }
    if let Some(title) = title.filter(|title| picker.may_be_title(*title)) {
        picker.picks[spans[title].value].is_main = true;
        picker.take_title(title);
        picker.take_further_titles(title);
    }
    let mut certainty = picker.certainty(title, presenter, &may_present);
    certainty.bases = [picker.basis(TITLE, title), picker.basis(PRESENTER, presenter)];
    certainty.slots = [title, presenter].map(|at| Some(values[spans[at?].value].slot.digest));
    if credited.is_some() {
        (certainty.presenter, certainty.bases[PRESENTER]) = (1.0, Basis::Credit);
    }
    if let Some(at) = taught[TITLE] {
        let pieces = &values[spans[at].value].pieces;
        let words = titles::tidy(&pieces.text[extent::of_words(pieces, &spans[at].pieces)]);
        (certainty.title, certainty.bases[TITLE]) = (1.0, Basis::Taught(words));
    }
    if let Some(at) = taught[PRESENTER] {
        let pieces = &values[spans[at].value].pieces;
        let list = picker.picks[spans[at].value].names.as_ref().unwrap_or(&spans[at].pieces);
        let words = pieces.text[extent::of_words(pieces, list)].to_owned();
        (certainty.presenter, certainty.bases[PRESENTER]) = (1.0, Basis::Taught(words));
    }
    (picker.picks, certainty)
}

/// For each role, its best span, if a correction has shown that span's column to have the role.
fn taught_spans(sample: &Sample, scores: &Scores, pins: [&Pins; 2]) -> [Option<usize>; 2] {
    if pins.iter().all(|pins| pins.columns.is_empty()) {
        return [None, None];
    }
    let (title, presenter) = scores.best_pair(&sample.spans, &vec![true; sample.spans.len()]);
    let mut taught = [title, presenter];
    for (span, pins) in taught.iter_mut().zip(pins) {
        *span = span.filter(|at| pins.columns.contains(&pins::column(sample, &sample.spans[*at])));
    }
    taught
}

impl Picker<'_> {
    fn take_names(&mut self, name: usize, title: Option<usize>) {
        let Span { value, pieces, .. } = &self.spans[name];
        let title = title.map(|title| &self.spans[title]).filter(|title| title.value == *value);
        let taken = title.map_or(0..0, |title| title.pieces.clone());
        let list = extent::list_of_names(&self.values[*value].pieces, pieces.start, &taken);
        // A host presents only if nobody else does, which is settled later.
        if self.values[*value].meaning != Some(Meaning::Host) {
            self.picks[*value].names = Some(list);
        }
    }

    /// An entry with several talks has more lines like that of its presenter.
    fn take_further_names(&mut self, found: usize, title: Option<usize>) {
        let found = &self.spans[found];
        let top = &self.values[found.value];
        let starts_entry = self.values[0].slot.form == top.slot.form
            && self.values[0].pieces.all[0].look == found.look;
        for (at, span) in self.spans.iter().enumerate() {
            let value = &self.values[span.value];
            let is_alike = value.slot.form == top.slot.form
                && (span.marks, span.look) == (found.marks, found.look)
                && span.may_be_name(value)
                && title.is_none_or(|title| !self.spans[title].overlaps(span));
            // Below its paper, a line of names is as likely its authors.
            let next = self.values.get(span.value + 1).map(|next| &next.pieces);
            let heads_talk = starts_entry
                && next.is_some_and(|next| next.links_paper || next.all[0].look.of_person() == 0.0);
            let is_partner = span.value == found.value + 1 && value.slot.form.is_in_element();
            let are_below_titles = self.is_below_title(found) && self.is_below_title(span);
            let has_talk = are_below_titles
                || !found.is_whole(top) && span.value > found.value
                || heads_talk
                || is_partner;
            if is_alike && has_talk && self.picks[span.value].names.is_none() {
                self.take_names(at, None);
            }
        }
    }

    fn is_below_title(&self, span: &Span) -> bool {
        self.values[..span.value].last().is_some_and(|above| above.meaning == Some(Meaning::Title))
    }

    /// A label for titles says which value has the title. One for presenters keeps its first name.
    fn may_be_title(&self, span: usize) -> bool {
        let span = &self.spans[span];
        let value = &self.values[span.value];
        match value.meaning {
            Some(Meaning::Presenter) => {
                let words = &value.pieces.text[value.pieces.span(&span.pieces)];
                !self.sample.row.has_subject
                    && (span.pieces.start > 0 || value.slot.nth > 0)
                    && (words.contains(' ') || !presenters::is_affiliation(words))
            }
            Some(Meaning::Host | Meaning::Authors) => false,
            None if limits::is_text_under_title(&self.sample.row, value) => false,
            _ => !(value.is_unpublished && self.sample.row.has_subject),
        }
    }

    fn take_title(&mut self, at: usize) {
        let span = &self.spans[at];
        let value = &self.values[span.value];
        let names = self.picks[span.value].names.clone().unwrap_or_default();
        let is_habit = self.share(span, TITLE) >= HABIT;
        // A citation is taken apart later. A listing's habit overrules only one that is not in full.
        let cited = spans::cited_title(
            &parting::part(value, self.picks[span.value].names.as_ref(), None).main.lines(),
        );
        let is_cited = cited.is_some_and(|cited| {
            !is_habit
                || limits::is_full_citation(value)
                || spans::is_nearly(&cited, &value.pieces.span(&span.pieces))
        });
        if value.meaning != Some(Meaning::Presenter)
            && (is_cited || limits::is_read_whole(value, span))
        {
            return;
        }
        let mut rest: Vec<usize> = (0..value.pieces.all.len()).collect();
        rest.retain(|piece| !names.contains(piece) && !span.pieces.contains(piece));
        let is_apart = rest.iter().all(|piece| self.is_apart(span, *piece, &names));
        let is_cut = match value.meaning {
            Some(Meaning::Presenter) => true,
            _ if rest.is_empty() => !names.is_empty(),
            // Under a label, all is the title, unless the listing has a habit of adding to it.
            Some(Meaning::Title) => is_habit && is_apart,
            Some(Meaning::Paper) if !is_habit => {
                is_apart
                    && rest
                        .iter()
                        .any(|at| !matches!(value.pieces.all[*at].look, Look::Venue | Look::Year))
            }
            _ => is_apart || is_habit && !self.may_lack_name(span, &rest),
        };
        let pick = &mut self.picks[span.value];
        pick.title = if is_cut { Some(span.pieces.clone()) } else { None };
        pick.is_settled = is_cut || rest.is_empty();
    }

    fn basis(&self, role: usize, span: Option<usize>) -> Basis {
        let row = &self.sample.row;
        match span.map(|at| self.share(&self.spans[at], role)) {
            _ if role == TITLE && row.has_subject || role == PRESENTER && row.has_presenter => {
                Basis::Label
            }
            Some(share) if share >= HABIT => Basis::Habit,
            _ => Basis::Look,
        }
    }

    /// Whether another column of names came close at the first vote. The later votes hide that,
    /// since each entry then follows the others.
    fn was_close(&self, chosen: usize, rival: usize) -> bool {
        /// A column is a clear winner if it has so many times the votes.
        const LEAD: f32 = 6.0;
        let first_share = |at: usize| {
            let column = self.mapping.column(&self.sample.row, &self.spans[at]);
            column.map_or(0.0, |column| column.first_shares[PRESENTER])
        };
        first_share(chosen) < LEAD * first_share(rival)
    }

    fn share(&self, span: &Span, role: usize) -> f32 {
        self.mapping.column(&self.sample.row, span).map_or(0.0, |column| column.shares[role])
    }

    /// Whether a piece of a title's value is no part of that title.
    fn is_apart(&self, title: &Span, at: usize, names: &Range<usize>) -> bool {
        let pieces = &self.values[title.value].pieces;
        let piece = &pieces.all[at];
        // "Tides (Ida Marn, remote)" and "Tides - Ida Marn - bring tea"
        let is_beyond_names = !names.is_empty()
            && (names.start < at) == (title.pieces.start < names.start)
            && (title.pieces.start < at) == (title.pieces.start < names.start);
        is_beyond_names
            || pieces.is_open(at)
            || limits::is_apart(piece, &pieces.all[title.pieces.clone()])
            || self.mapping.is_boilerplate(&pieces.text[piece.span.clone()])
    }

    /// Whether the `rest` of a value stands where others have their presenter, as the first half of
    /// "Deep Seas: A Survey" does among "Ida: Tides" and "Wen: Reefs".
    fn may_lack_name(&self, title: &Span, rest: &[usize]) -> bool {
        let mut others = self
            .spans
            .iter()
            .filter(|span| span.value == title.value && rest.contains(&span.pieces.start));
        self.picks[title.value].names.is_none()
            && others.any(|span| self.share(span, PRESENTER) >= HABIT)
    }

    /// An entry with several papers has more lines like that of its first.
    fn take_further_titles(&mut self, first: usize) {
        let top = self.spans[first].value;
        for (at, value) in self.values.iter().enumerate() {
            let is_paper =
                value.pieces.links_paper || value.is_subject() || self.picks[at].names.is_some();
            if at == top || value.slot.form != self.values[top].slot.form || !is_paper {
                continue;
            }
            let names = self.picks[at].names.clone().unwrap_or_default();
            let is_free = |span: usize| {
                let Span { value, pieces, .. } = &self.spans[span];
                *value == at && (pieces.end <= names.start || names.end <= pieces.start)
            };
            if let Some(best) = self.scores.best(TITLE, is_free) {
                self.take_title(best);
                self.picks[at].is_further = !names.is_empty() && self.picks[top].names.is_some();
            }
        }
    }

    fn certainty(
        &self,
        title: Option<usize>,
        presenter: Option<usize>,
        may_present: &[bool],
    ) -> Certainty {
        let mut certainty = Certainty::default();
        let row = &self.sample.row;
        // Any name of the list would have given the same list. What is in the title is no rival.
        let mut names = Vec::new();
        let mut in_title = Vec::new();
        for (at, span) in self.spans.iter().enumerate() {
            let list = &self.picks[span.value].names;
            if list.as_ref().is_some_and(|list| list.contains(&span.pieces.start))
                || Some(at) == presenter
            {
                names.push(at);
            } else if !may_present[at]
                || span.look.of_person() == 0.0
                || title.is_some_and(|title| self.spans[title].overlaps(span))
            {
                in_title.push(at);
            }
        }
        if !row.has_presenter && !self.values.is_empty() {
            let others =
                if in_title.is_empty() { 0.0 } else { self.scores.chance(PRESENTER, &in_title) };
            certainty.presenter = self.scores.chance(PRESENTER, &names) + others;
            let mut rivals =
                (0..self.spans.len()).filter(|at| !names.contains(at) && !in_title.contains(at));
            if presenter.is_some_and(|chosen| rivals.any(|rival| self.was_close(chosen, rival))) {
                certainty.presenter = certainty.presenter.min(0.5);
            }
        }
        let lacks = |role| {
            if role == Meaning::Title {
                title.is_none() && !row.has_subject
            } else {
                presenter.is_none() && !row.has_presenter
            }
        };
        certainty.unread_label =
            row.unread.iter().find(|(role, _)| lacks(*role)).map(|(_, label)| label.clone());
        let is_plain = title.is_some_and(|title| {
            let span = &self.spans[title];
            let value = &self.values[span.value];
            limits::is_read_whole(value, span) || spans::cited_title(&value.pieces.text).is_some()
        });
        // A label settles it, and so does having no other words.
        let has_rivals =
            self.values.iter().any(|value| value.pieces.all.len() > 1) || self.values.len() > 1;
        if !is_plain && !row.has_subject && has_rivals {
            certainty.title = self.scores.chance(TITLE, title.as_slice());
        }
        for (value, pick) in self.values.iter().zip(&self.picks) {
            if value.is_guess()
                && (pick.is_main || pick.names.is_some())
                && matches!(value.home, Home::Field(..))
            {
                certainty.guessed_label = Some(value.slot.form.label.clone());
            }
        }
        certainty
    }
}
