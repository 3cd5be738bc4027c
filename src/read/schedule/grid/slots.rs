//! Aligns the values of entries: by their key or label, or else by their place among lines that look alike.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::looks::Look;
use super::pieces::{self, Pieces};
use crate::phrase::status;
use crate::privacy;
use crate::read::input::Options;
use crate::read::meaning::Meaning;
use crate::read::schedule::decided::Reason;
use crate::read::schedule::listing::{Entry, Field, Label, Line, LineKind};
use crate::read::schedule::meanings::{labels, words};
use crate::read::schedule::syntax::cell::Cell;
use crate::read::schedule::values::labelled_lines::{self, Labelled, Standing};
use crate::read::schedule::values::{keys, paper_in_line, titles};
use crate::text::{squeeze, vocabulary};

/// How many lines below its date an entry is aligned. The rest are notes.
const TOP_LINES: usize = 16;

/// The same place in each entry.
pub struct Slot {
    pub form: Form,
    /// How many values of this form stand above it, up to two.
    pub nth: usize,
    /// Of both, since a slot is looked up for each span.
    pub digest: u64,
}

impl Slot {
    /// For a value with so many of its form `above` it.
    pub fn new(form: Form, above: usize) -> Self {
        let nth = above.min(2);
        Self { digest: FxBuildHasher.hash_one((&form, nth)), form, nth }
    }
}

/// What values must share to be counted as first, second and so on.
#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub struct Form {
    /// "column", "headline", "item" and so on.
    pub kind: &'static str,
    pub label: String,
    /// The HTML element with its class, and how many others it stands in.
    element: (String, usize),
    is_emphasised: bool,
}

impl Form {
    pub fn is_in_element(&self) -> bool {
        !self.element.0.is_empty()
    }
}

/// Where an entry keeps a value.
#[derive(Clone, Copy, PartialEq)]
pub enum Home {
    /// A field, and one of its lines.
    Field(usize, usize),
    Line(usize),
}

pub struct Value {
    pub slot: Slot,
    pub home: Home,
    pub cell: Cell,
    pub pieces: Pieces,
    /// What its label means, if that is known.
    pub meaning: Option<Meaning>,
    /// What its label or its class comes close to, if that is not.
    pub hint: Option<Meaning>,
    /// Whether it stays off the site unless it gets a role.
    pub is_unpublished: bool,
}

impl Value {
    pub fn is_subject(&self) -> bool {
        matches!(self.meaning, Some(Meaning::Title | Meaning::Paper))
    }

    /// Whether it is the words beside the date, or a post's title.
    pub fn is_headline(&self) -> bool {
        matches!(self.slot.form.kind, "headline" | "post's title")
    }

    pub fn is_sentence(&self) -> bool {
        paper_in_line::is_sentence(&squeeze(&self.pieces.text))
    }

    /// Whether a role would publish it, though its label did not ask for that.
    pub fn is_guess(&self) -> bool {
        self.is_unpublished && self.hint.is_none() && !self.slot.form.label.is_empty()
    }
}

/// The values of one entry that may hold its presenter or its title.
#[derive(Default)]
pub struct Row {
    pub values: Vec<Value>,
    /// Whether a label gives these.
    pub has_presenter: bool,
    pub has_subject: bool,
    /// The unknown labels whose values look like a role, but may not get it.
    pub unread: Vec<(Meaning, String)>,
    /// Whether the entry is a whole file.
    pub is_post: bool,
    /// Whether it is an answer to a form, whose other questions may ask anything.
    is_form: bool,
    /// Whether any of its labels is known to be a presenter's or a subject's.
    has_known_role: bool,
}

pub fn row(entry: &Entry, options: &Options) -> Row {
    let is_post = entry.span.end == usize::MAX;
    let is_form = entry.fields.iter().any(|field| {
        matches!(&field.label, Label::Header(_, meaning) if matches!(meaning.value, Meaning::Form(_)))
    });
    let mut row = Row { is_post, is_form, ..Row::default() };
    for (at, field) in entry.fields.iter().enumerate() {
        row.add_field(field, at, options);
    }
    let top = &entry.body[..entry.body.len().min(4 * TOP_LINES)];
    let pieces = labelled_lines::read(top, options);
    for (at, piece) in pieces.iter().enumerate() {
        // Only the words before a line's second label are taken apart.
        let is_first = at == 0 || pieces[at - 1].index != piece.index;
        row.note(piece.meaning, piece.standing, &piece.value);
        if is_first && at < TOP_LINES && piece.standing == Standing::Own {
            row.add_line(&top[piece.index], piece);
        }
    }
    // Beside columns that are known, an unknown one holds something else, such as a hotel,
    // however it looks.
    let is_all_unknown = !row.has_known_role;
    for value in std::mem::take(&mut row.values) {
        let may_be_published = !value.is_unpublished
            || value.hint.is_some()
            || is_all_unknown && value.slot.form.kind == "column"
            || titles::has_linked_title(&value.cell);
        let look = value.pieces.all[0].look;
        if may_be_published {
            row.values.push(value);
        } else if look.of_person() > 0.0 {
            row.unread.push((Meaning::Presenter, value.slot.form.label));
        } else if look == Look::Words {
            row.unread.push((Meaning::Title, value.slot.form.label));
        }
    }
    row
}

impl Row {
    fn note(&mut self, meaning: Option<Meaning>, standing: Standing, cell: &Cell) {
        let is_subject = matches!(meaning, Some(Meaning::Title | Meaning::Paper));
        let is_presenter = meaning == Some(Meaning::Presenter);
        if standing == Standing::Own {
            self.has_known_role |= is_subject || is_presenter;
            self.has_subject |= is_subject && !titles::own_words(cell).is_empty();
            self.has_presenter |= is_presenter;
        }
    }

    fn add_field(&mut self, Field { label, value: cell }: &Field, at: usize, options: &Options) {
        let home = Home::Field(at, 0);
        let (kind, label, meaning) = match label {
            Label::Headline => return self.add_headline("headline", home, cell, options),
            Label::Title => return self.add_headline("post's title", home, cell, options),
            Label::FileName => ("file's name", "", None),
            Label::Header(header, meaning) if meaning.because == Reason::Default => {
                ("column", &**header, None)
            }
            Label::Header(header, meaning) => ("column", &**header, Some(*meaning)),
            Label::Key(key) if keys::is_timing(key) => return,
            Label::Key(key) => ("key", key.as_str(), labels::of_key(key, options)),
            _ => return,
        };
        let is_set = meaning.is_some_and(|meaning| meaning.because == Reason::Setting);
        let mut meaning = meaning.map(|meaning| meaning.value);
        self.note(meaning, Standing::Own, cell);
        // "Material" is what was read, where no other column says that.
        if meaning == Some(Meaning::Notes) && !is_set && hint_of(label) == Some(Meaning::Title) {
            meaning = None;
        }
        let may_have_role = match meaning {
            Some(Meaning::Title | Meaning::Paper | Meaning::Presenter) => true,
            // A post's author is judged with its folder.
            Some(Meaning::Authors) => !self.is_post && !is_set,
            Some(_) => false,
            None => !self.is_form && is_open_to_roles(label, options),
        };
        if may_have_role {
            // Columns without a header differ only by their place.
            let element =
                (String::new(), if label.is_empty() && kind == "column" { at } else { 0 });
            let form = Form { kind, label: label.to_owned(), element, ..Form::default() };
            let is_unpublished = meaning.is_none() && kind != "file's name";
            for (line, cell) in cell.split_lines().iter().enumerate().take(TOP_LINES) {
                self.add(form.clone(), Home::Field(at, line), cell, meaning, is_unpublished);
            }
        }
    }

    fn add_headline(&mut self, kind: &'static str, home: Home, cell: &Cell, options: &Options) {
        for (at, piece) in labelled_lines::split_at_labels(cell, options).into_iter().enumerate() {
            let line = Line { cell: piece, ..Line::default() };
            let meaning = labelled_lines::label_of(&line, options);
            let meaning =
                if meaning == Some(Meaning::Host) { Some(Meaning::Presenter) } else { meaning };
            self.note(meaning, Standing::Own, &line.cell);
            if at == 0 && !matches!(meaning, Some(Meaning::Presenter | Meaning::Ignore)) {
                let form = Form { kind, ..Form::default() };
                self.add(form, home, &titles::without_number(&line.cell), None, false);
            }
        }
    }

    fn add_line(&mut self, line: &Line, Labelled { index, label, meaning, value, .. }: &Labelled) {
        let may_have_role = match meaning {
            None | Some(Meaning::Title | Meaning::Paper | Meaning::Presenter | Meaning::Host) => {
                true
            }
            Some(Meaning::Description) => labels::as_fallback(label).is_some(),
            _ => false,
        };
        let kind = match line.kind {
            LineKind::Heading(_) => "heading",
            LineKind::Item => "item",
            LineKind::Quote => "quote",
            _ => "text",
        };
        if may_have_role {
            let element = (line.element.clone(), line.nesting);
            let form = Form { kind, label: label.clone(), element, ..Form::default() };
            self.add(form, Home::Line(*index), &titles::without_number(value), *meaning, false);
        }
    }

    fn add(
        &mut self,
        form: Form,
        home: Home,
        cell: &Cell,
        meaning: Option<Meaning>,
        is_unpublished: bool,
    ) {
        let text = cell.text();
        let is_off = status::says_no_meeting(&text) || status::names_holiday(&text);
        if is_off || status::is_placeholder(&text) {
            return;
        }
        let pieces = pieces::cut(cell, None);
        if pieces.all.is_empty() {
            return;
        }
        let form = Form { is_emphasised: cell.is_all_emphasised(), ..form };
        let class = form.element.0.split_once('.').map_or("", |(_, class)| class);
        let hint = hint_of(if form.label.is_empty() { class } else { &form.label });
        let above = self.values.iter().filter(|above| above.slot.form == form).count();
        let (slot, cell) = (Slot::new(form, above), cell.clone());
        self.values.push(Value { slot, home, cell, pieces, meaning, hint, is_unpublished });
    }
}

fn hint_of(label: &str) -> Option<Meaning> {
    let label = vocabulary::folded(label);
    if label.is_empty() {
        None
    } else if label == "name" {
        // It heads people and titles alike.
        Some(Meaning::Unknown)
    } else if labels::may_head_people(&label) {
        Some(Meaning::Presenter)
    } else if labels::may_head_subjects(&label) {
        Some(Meaning::Title)
    } else {
        None
    }
}

/// What is private, someone's remarks or a generator's setting gets no role, however it looks.
fn is_open_to_roles(label: &str, options: &Options) -> bool {
    let words = vocabulary::folded(label);
    let is_remark = privacy::labels::may_head_remarks(&words) || words::REASON.is_in(&words);
    let is_other = words::NOT_A_SESSION.is_in(&words)
        || labels::of_header(label, options)
            .is_some_and(|meaning| meaning.value == Meaning::Ignore);
    let is_setting = words.split(' ').any(|word| words::MACHINERY.has(word))
        && !words::MEETINGS.is_in(&words)
        && !labels::may_head_people(&words);
    privacy::labels::secret_in(label).is_none() && !is_remark && !is_other && !is_setting
}
