//! What one file says about meetings, before the rest of the site has been heard.

use std::sync::Arc;

use super::decided::{Decided, Reason};
use super::grid::mapping::Mapping;
use super::listing::{Around, Entry, Purpose, Span};
use super::values::timing::Timing;
use super::when::date_field::DateField;
use super::when::several_dates::Further;
use crate::diagnostic::{Diagnostic, Place};
use crate::ident::{links, paper_links};
use crate::model::{Agenda, Shape, Status, Withheld, Work};
use crate::phrase::dates::TypedDate;
use crate::read::lessons::Example;
use crate::read::meaning::Meaning;

/// A listing with its meaning. Whether it is the group's schedule is still open.
#[derive(Debug)]
pub struct Understood {
    pub place: Place,
    pub shape: Shape,
    pub purpose: Purpose,
    /// What it stands under, the nearest first.
    pub headings: Vec<String>,
    /// The title of the page that it stands on.
    pub page_title: String,
    /// What must leave the page if it is taken, besides its entries.
    pub consumed: Vec<Span>,
    /// The line of the first row whose empty date was taken from the row above.
    pub first_filled: Option<usize>,
    pub drafts: Vec<Draft>,
    /// Whether `site.toml` asks for it, in `schedules` or by a correction of one of its entries.
    pub is_named: bool,
    /// Whether it gave meetings before a correction changed how it is read.
    pub is_kept: bool,
    /// Whether only a correction showed where its entries are.
    pub is_taught: bool,
    /// Whether a correction says that it is no schedule.
    pub is_dropped: bool,
    /// Whether it is a table whose headers say that it is a schedule.
    pub has_known_headers: bool,
    /// Whether its page says that a program made it.
    pub is_generated: bool,
    /// What each label in it means.
    pub labels: Vec<(String, Decided<Meaning>)>,
    /// The entries and lines that are kept off the site.
    pub withheld: Vec<Withheld>,
    /// The entries that are marked as hidden, and have a date.
    pub hidden: Vec<HiddenEntry>,
    /// The labels whose values are not published.
    pub left_out: Vec<String>,
    /// Whether a label such as "Amount" or "Grade" says that it may be no schedule.
    pub has_foreign_label: bool,
    /// Whether any of its entries or values are kept off the site.
    pub has_unpublished: bool,
    /// Whether any of those are known to be private.
    pub has_private: bool,
}

/// What is kept of an entry that gives no draft, so that no other file publishes its talk.
#[derive(Debug)]
pub struct HiddenEntry {
    pub takes_place: bool,
    pub line: usize,
    pub date: TypedDate,
    pub title: String,
    pub presenters: Vec<String>,
}

impl Understood {
    /// True too of a label that would not be kept: an empty one, or one too many.
    pub fn has_label(&self, label: &str) -> bool {
        const MOST: usize = 100;
        label.is_empty()
            || self.labels.len() >= MOST
            || self.labels.iter().any(|(known, _)| known == label)
    }

    pub fn has_example(&self) -> bool {
        self.drafts.iter().any(|draft| draft.example.is_some())
    }

    /// Whether a correction asks for it, since it would else give no session.
    pub fn is_called_for(&self) -> bool {
        self.is_taught
            || self
                .drafts
                .iter()
                .any(|draft| draft.example.is_some_and(|example| example.was_passed_over))
    }

    pub fn has_meaning(&self, column: Meaning) -> bool {
        self.labels.iter().any(|(_, meaning)| meaning.value == column)
    }

    pub fn add_label(&mut self, label: &str, meaning: Decided<Meaning>) {
        if !self.has_label(label) {
            self.labels.push((label.to_owned(), meaning));
        }
    }
}

/// Whether a work has an identifier, no link at all, or one that looks like a paper's.
fn is_sure_paper(work: &Work) -> bool {
    work.has_id()
        || work.url.as_ref().is_none_or(|url| paper_links::is_paper(url) || links::is_pdf(url))
}

/// How sure the roles in an entry are.
#[derive(Clone, Debug)]
pub struct Certainty {
    /// The chance, from 0 to 1, that its title is right, or that it rightly has none.
    pub title: f32,
    pub presenter: f32,
    /// An unknown label whose value got a role, and so is published.
    pub guessed_label: Option<String>,
    /// One whose value looks like a role that the entry lacks, and is not published.
    pub unread_label: Option<String>,
    /// Why it has this title, and why these presenters.
    pub bases: [Basis; 2],
    /// The digests of the slots in which they were found.
    pub slots: [Option<u64>; 2],
}

/// Why some words got their role.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Basis {
    #[default]
    Label,
    /// They follow "led by" or the like.
    Credit,
    /// Many entries of the listing have the role in the same place.
    Habit,
    /// Only their own look speaks for it.
    Look,
    /// These words stand where a corrected entry has the role.
    Taught(String),
}

impl Default for Certainty {
    fn default() -> Self {
        Self {
            title: 1.0,
            presenter: 1.0,
            guessed_label: None,
            unread_label: None,
            bases: Default::default(),
            slots: [None; 2],
        }
    }
}

/// An entry as it was found, with what was known of its listing.
#[derive(Debug)]
pub struct Source {
    pub entry: Entry,
    pub mapping: Arc<Mapping>,
    /// Empty unless there are corrections.
    pub around: Around,
}

/// A meeting whose date may still lack its year, or the order of its day and month.
#[derive(Debug)]
pub struct Draft {
    pub date: DateField,
    pub timing: Timing,
    pub span: Span,
    pub id: Option<String>,
    pub status: Status,
    pub agenda: Arc<Agenda>,
    /// As Markdown.
    pub notes: String,
    /// Who wrote the post.
    pub byline: Vec<String>,
    /// Whether a label, and not a guess, gave its presenter or its subject.
    pub is_labelled: bool,
    /// Whether its label says "Speaker" or the like, and not only "Name" or "Who".
    pub names_speaker: bool,
    pub certainty: Certainty,
    /// Only while the weights are fitted, or if there are corrections.
    pub source: Option<Arc<Source>>,
    /// What a correction says of it.
    pub example: Option<Example>,
    /// They count only if its listing is taken.
    pub warnings: Vec<Diagnostic>,
}

impl Draft {
    pub fn undated(place: Place, span: Span, agenda: Agenda) -> Self {
        let term = Reason::Default.gives(String::new());
        Self {
            date: DateField {
                place,
                text: String::new(),
                typed: None,
                further: Further::default(),
                order: None,
                is_year_first: false,
                year_in_prose: None,
                term,
                posted: None,
                is_stated: true,
                true_day: None,
            },
            timing: Timing::default(),
            span,
            id: None,
            status: Status::Open,
            agenda: Arc::new(agenda),
            notes: String::new(),
            byline: Vec::new(),
            is_labelled: false,
            names_speaker: false,
            certainty: Certainty::default(),
            source: None,
            example: None,
            warnings: Vec::new(),
        }
    }

    pub fn place(&self) -> &Place {
        &self.date.place
    }

    pub fn has_presenter(&self) -> bool {
        !self.agenda.presenters.is_empty()
    }

    pub fn has_paper(&self) -> bool {
        !self.agenda.papers.is_empty()
    }

    /// In a table any link is taken for a paper, a conference's home page too. These are sure.
    pub fn has_sure_paper(&self) -> bool {
        self.agenda.papers.iter().any(|paper| is_sure_paper(&paper.work))
    }

    pub fn has_subject(&self) -> bool {
        self.has_paper() || !self.agenda.title.is_empty()
    }
}
