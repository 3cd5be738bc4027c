//! Labels an entry with the roles that were found in it, as its writer could have.

use super::mapping::Mapping;
use super::parting::{self, Parted};
use super::picks::{self, Pick};
use super::roles::{PRESENTER, TITLE};
use super::slots::{Home, Value};
use super::{post_days, realign, stencils};
use crate::read::input::Options;
use crate::read::meaning::Meaning;
use crate::read::schedule::decided::Reason;
use crate::read::schedule::draft::Certainty;
use crate::read::schedule::listing::{Around, Entry, Field, Label, Line, LineKind};
use crate::read::schedule::syntax::cell::Cell;
use crate::read::schedule::values::{labelled_lines, paper_in_line, titles};

/// Returns how sure that is.
pub fn mark(entry: &mut Entry, mapping: &Mapping, options: &Options) -> Certainty {
    if let Some(name) = &mapping.date {
        post_days::mark(entry, name);
    }
    if mapping.strikes_mean_done {
        for field in &mut entry.fields {
            field.value.is_struck = false;
        }
    }
    let sample = realign::sample(entry, mapping, options);
    let (picks, certainty) = picks::choose(&sample, mapping, options.lessons.pins_at(entry.line));
    let values = &sample.row.values;
    // Where the title stands elsewhere, the words beside the date are something else. Above a
    // paper, they are still what the session is called.
    let has_other_title = values.iter().zip(&picks).any(|(value, pick)| {
        pick.is_main
            && value.meaning.is_none()
            && !value.is_headline()
            && !value.pieces.links_paper
            && value.slot.form.kind != "file's name"
    });
    let has_topic = values.iter().any(|value| {
        value.meaning == Some(Meaning::Title)
            && matches!(value.home, Home::Field(..))
            && !mapping.is_boilerplate(&value.cell.text())
    });
    let main = values.iter().zip(&picks).find(|(_, pick)| pick.is_main).map(|(value, _)| value);
    let mut remarks = Vec::new();
    // From the last, so that what is added moves no value that is still to come.
    for (value, pick) in values.iter().zip(&picks).rev() {
        // So is a line that most entries have below their title, such as a link to the abstract.
        let is_fixture = value.meaning == Some(Meaning::Title)
            && value.slot.nth > 0
            && !pick.is_main
            && !value.pieces.links_paper
            && mapping.is_boilerplate(&value.cell.text());
        // And so is "Sea Club #12", where a key gives the topic.
        let is_of_series = has_topic && mapping.is_boilerplate(&value.cell.text());
        let is_demoted = is_fixture
            || main.is_some_and(|main| is_beside(value, pick, main))
            || (has_other_title || is_of_series) && value.is_headline() && !value.cell.has_link();
        if pick.names.is_none() && !pick.is_main && !pick.is_settled && !is_demoted {
            continue;
        }
        let mut parted = parting::part(value, pick.names.as_ref(), pick.title.as_ref());
        parted.main.is_title = pick.is_settled;
        if is_demoted {
            parted.rest = std::mem::take(&mut parted.main);
        }
        if mapping.is_boilerplate(&parted.rest.text()) && !parted.rest.has_link() {
            parted.rest = Cell::default();
        }
        match value.home {
            Home::Field(at, line) => {
                remarks.extend(mark_field(entry, (at, line), value, pick, parted, options))
            }
            Home::Line(at) => mark_line(entry, at, value, pick, parted, options),
        }
    }
    entry.body.splice(0..0, remarks.into_iter().rev());
    certainty
}

/// Whether a value is another line in the unlabelled cell of the `main` title, and is set otherwise.
fn is_beside(value: &Value, pick: &Pick, main: &Value) -> bool {
    let (Home::Field(cell, _), Home::Field(titles_cell, _)) = (value.home, main.home) else {
        return false;
    };
    cell == titles_cell
        && main.is_unpublished
        && value.slot.form != main.slot.form
        && pick.names.is_none()
        && !value.cell.has_link()
        && !titles::is_byline(&value.cell.text())
}

/// Gives an entry that is only a date the words that a correction's stencils show of it. As
/// fields, their links count too.
pub fn fill_by_stencils(entry: &mut Entry, around: &Around, options: &Options) {
    if entry.fields.len() == 1 && entry.body.is_empty() {
        for (role, meaning) in [(TITLE, Meaning::Title), (PRESENTER, Meaning::Presenter)] {
            let shown =
                stencils::shown(options.lessons.pins_at(entry.line)[role], role, around, true);
            entry.fields.extend(shown.map(|cell| inferred("", meaning, cell)));
        }
    }
}

/// Returns a line for the words that are left over, if there are any.
fn mark_field(
    entry: &mut Entry,
    (at, line): (usize, usize),
    value: &Value,
    pick: &Pick,
    Parted { names, mut main, mut rest }: Parted,
    options: &Options,
) -> Option<Line> {
    let label = &value.slot.form.label;
    let mut added = Vec::new();
    if let Some(names) = names {
        let is_all = titles::own_words(&main).is_empty() && !value.is_subject();
        added.push(inferred(if is_all { label } else { "" }, Meaning::Presenter, names));
    }
    if value.meaning == Some(Meaning::Presenter) {
        added.push(inferred("", Meaning::Title, main));
        main = std::mem::take(&mut rest);
    }
    let field = &mut entry.fields[at];
    if value.is_headline() {
        // What a headline has under labels stays.
        for labelled in &labelled_lines::split_at_labels(&field.value, options)[1..] {
            main.append(labelled);
        }
        field.value = main;
    } else {
        field.value.replace_line(line, main);
    }
    if value.is_unpublished && pick.is_main {
        *field = inferred(label, Meaning::Title, field.value.clone());
    }
    entry.fields.append(&mut added);
    remark(rest, value, 0)
}

fn mark_line(
    entry: &mut Entry,
    at: usize,
    value: &Value,
    pick: &Pick,
    parted: Parted,
    options: &Options,
) {
    let Parted { mut names, main, mut rest } = parted;
    let line = entry.body[at].clone();
    if value.meaning == Some(Meaning::Presenter) {
        names = Some(std::mem::take(&mut rest));
    }
    let role = match value.meaning {
        Some(Meaning::Title | Meaning::Paper) => value.meaning,
        _ if pick.is_main || pick.is_further => Some(Meaning::Title),
        _ => None,
    };
    let mut pieces = labelled_lines::split_at_labels(&line.cell, options);
    if value.is_subject() && names.is_none() && pick.title.is_none() {
        return;
    }
    let mut lines = Vec::new();
    // In a sentence, the names only announce the talk, and the sentence stays as it is.
    let is_sentence = role.is_none() && value.is_sentence();
    let mut own = if is_sentence || main.parts == line.cell.parts {
        Line { role, cell: if is_sentence { pieces.remove(0) } else { main }, ..line.clone() }
    } else {
        Line { role, ..line.with_cell(main) }
    };
    let is_first = pick.names.as_ref().is_none_or(|names| names.start == 0);
    // "Slides by" says nothing without its names.
    if role.is_none() && !is_sentence && !is_first && !titles::own_words(&own.cell).is_empty() {
        own.markdown = line.with_cell(value.cell.clone()).markdown;
    }
    let names = names.map(|names| Line { role: Some(Meaning::Presenter), ..line.with_cell(names) });
    lines.extend(names);
    lines.insert(if is_first { lines.len() } else { 0 }, own);
    lines.extend(remark(rest, value, line.number));
    for labelled in pieces.into_iter().skip(usize::from(!is_sentence)) {
        lines.push(Line { kind: LineKind::Text, ..line.with_cell(labelled) });
    }
    entry.body.splice(at..=at, lines);
}

/// A line for the words that stood beside a title in a `value`, unless they say nothing.
fn remark(rest: Cell, value: &Value, number: usize) -> Option<Line> {
    let words = titles::own_words(&rest);
    if titles::is_generic(&words) && !rest.has_link() {
        return None;
    }
    let cell = if rest.has_link() { rest } else { Cell::plain(&words) };
    let mut line = Line::default().with_cell(cell);
    if paper_in_line::has_gap(&words) {
        line.markdown = titles::trim(&value.cell.to_markdown()).to_owned();
    }
    Some(Line { role: Some(Meaning::Remark), starts_block: true, number, ..line })
}

/// A field whose meaning comes from its values.
fn inferred(label: &str, meaning: Meaning, value: Cell) -> Field {
    Field { label: Label::Header(label.into(), Reason::Content.gives(meaning)), value }
}
